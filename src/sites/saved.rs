//! A site's selectors, tried on a saved page.

use scraper::{ElementRef, Html};

use crate::browser::{BrowserError, Element, Selector};

/// What `take` makes of each element that matches.
pub(super) fn select<T>(html: &str, selector: &Selector, take: impl Fn(ElementRef<'_>) -> T) -> Result<Vec<T>, String> {
    select_in(&Html::parse_document(html), selector, take)
}

fn select_in<T>(page: &Html, selector: &Selector, take: impl Fn(ElementRef<'_>) -> T) -> Result<Vec<T>, String> {
    // What a shadow root held is saved inside its host.
    let choices =
        selector.choices.iter().filter_map(|choice| scraper::Selector::parse(&choice.replace(">>>", " ")).ok());
    let found =
        choices.map(|choice| page.select(&choice).map(&take).collect::<Vec<_>>()).find(|found| !found.is_empty());
    found.ok_or_else(|| BrowserError::Missing(selector.clone()).to_string())
}

/// What each selector matches, as a live page would give it.
pub(super) fn elements<const N: usize>(html: &str, selectors: [&Selector; N]) -> [Vec<Element>; N] {
    let describe = |element: ElementRef<'_>| Element {
        text: element.text().collect::<String>().trim().to_owned(),
        attributes: element.value().attrs().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
        html: element.html(),
    };
    let page = Html::parse_document(html);
    selectors.map(|selector| select_in(&page, selector, describe).unwrap_or_default())
}
