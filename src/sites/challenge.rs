//! Telling a challenge or a ban from a page that has merely changed.

use scraper::Html;

use super::{Halt, PageError, Refusal};
use crate::settings::ConductSettings;

/// As much of a page's text as a challenge would take up.
const OPENING_CHARS: usize = 600;

/// What to make of a page that lacks what was expected: a challenge, or else the `problem`.
pub(super) fn unexpected(html: &str, problem: PageError, conduct: &ConductSettings) -> Halt {
    find(html, conduct, true).map_or(problem.into(), Halt::Blocked)
}

/// Challenges and bans say little, so a phrase deep in a long page is some other text.
/// Without `by_phrase` only elements count, as on a page that may well say "too many requests".
pub(super) fn find(html: &str, conduct: &ConductSettings, by_phrase: bool) -> Option<Refusal> {
    let page = Html::parse_document(html);
    let is_code = |name: &str| matches!(name, "script" | "style");
    let visible = page.tree.nodes().filter(|node| {
        !node
            .parent()
            .and_then(|parent| parent.value().as_element().map(|element| is_code(element.name())))
            .unwrap_or(false)
    });
    let words = visible.filter_map(|node| node.value().as_text()).flat_map(|text| text.split_whitespace());
    let opening =
        words.flat_map(|word| word.chars().chain([' '])).take(OPENING_CHARS).collect::<String>().to_lowercase();
    let has =
        |css: &&String| scraper::Selector::parse(css).is_ok_and(|selector| page.select(&selector).next().is_some());
    let sign = conduct.challenge_elements.iter().find(has).or_else(|| {
        conduct.challenge_phrases.iter().find(|phrase| by_phrase && opening.contains(&phrase.to_lowercase()))
    });
    sign.map(|sign| Refusal::firm(format!("the site shows a challenge or a ban (the page has \"{sign}\")")))
}
