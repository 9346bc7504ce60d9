//! A site's selectors, tried on a saved page.

use scraper::{ElementRef, Html};

use super::PageError;
use crate::{browser::Selector, vision::Element};

/// The matches of the first choice that has any.
pub(super) fn find<'a>(page: &'a Html, selector: &Selector) -> Result<Vec<ElementRef<'a>>, PageError> {
    let mut complaint = PageError::Missing(selector.clone());
    for choice in &selector.choices {
        // What a shadow root held is saved inside its host.
        match scraper::Selector::parse(&choice.replace(">>>", " ")).map(|css| page.select(&css).collect::<Vec<_>>()) {
            Ok(found) if !found.is_empty() => return Ok(found),
            Ok(_) => {}
            Err(_) => complaint = PageError::InvalidSelector(selector.clone()),
        }
    }
    Err(complaint)
}

/// What `take` makes of each element that matches.
pub(super) fn select<T>(
    html: &str,
    selector: &Selector,
    take: impl Fn(ElementRef<'_>) -> T,
) -> Result<Vec<T>, PageError> {
    Ok(find(&Html::parse_document(html), selector)?.into_iter().map(take).collect())
}

/// What each selector matches, as a live page would give it.
pub(super) fn elements<const N: usize>(html: &str, selectors: [&Selector; N]) -> [Vec<Element>; N] {
    let describe = |element: ElementRef<'_>| Element {
        text: element.text().collect::<String>().trim().to_owned(),
        attributes: element.value().attrs().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        html: element.html(),
        // A saved page has no styles to hide it by.
        is_shown: true,
        ..Element::default()
    };
    let page = Html::parse_document(html);
    selectors.map(|selector| find(&page, selector).into_iter().flatten().map(describe).collect())
}
