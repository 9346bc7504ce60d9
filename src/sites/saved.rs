//! A site's selectors, tried on a saved page.

use scraper::{ElementRef, Html};

use crate::browser::{BrowserError, Selector};

/// What `take` makes of each element that matches.
pub(super) fn select<T>(html: &str, selector: &Selector, take: impl Fn(ElementRef<'_>) -> T) -> Result<Vec<T>, String> {
    let page = Html::parse_document(html);
    let choices = selector.choices.iter().filter_map(|choice| scraper::Selector::parse(choice).ok());
    let found =
        choices.map(|choice| page.select(&choice).map(&take).collect::<Vec<_>>()).find(|found| !found.is_empty());
    found.ok_or_else(|| BrowserError::Missing(selector.clone()).to_string())
}
