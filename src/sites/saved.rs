//! A site's selectors, tried on a saved page.

use itertools::Itertools;
use scraper::{ElementRef, Html};

use super::PageError;
use crate::{browser::Selector, vision::Element};

/// The matches of the first choice that has any.
pub(super) fn find<'a>(page: &'a Html, selector: &Selector) -> Result<Vec<ElementRef<'a>>, PageError> {
    find_in(page.root_element(), selector)
}

/// The same, among an element and what it holds.
pub(super) fn find_in<'a>(outer: ElementRef<'a>, selector: &Selector) -> Result<Vec<ElementRef<'a>>, PageError> {
    let mut complaint = PageError::Missing(selector.clone());
    for (css, words) in selector.parts() {
        let has_words = |own: &ElementRef<'_>| {
            let captions = || own.text().chain(["value", "alt"].into_iter().filter_map(|name| own.attr(name)));
            words.is_empty() || captions().collect::<String>().to_lowercase().contains(&words)
        };
        // What a shadow root held is saved inside its host.
        let css = scraper::Selector::parse(&css.replace(">>>", " ")).ok();
        match css.map(|css| outer.descendent_elements().filter(|own| css.matches(own) && has_words(own)).collect_vec())
        {
            Some(found) if !found.is_empty() => return Ok(found),
            Some(_) => {}
            None => complaint = PageError::InvalidSelector(selector.clone()),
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
