//! Telling a challenge or a ban from a page that has merely changed.
//!
//! Ordinary pages have hidden CAPTCHAs, and adverts that ask for a moment. A challenge can be seen, and stands in the
//! content's place: it is all that the page has, or it lies over the page.

use itertools::Itertools;
use scraper::{ElementRef, Html};
use serde::Deserialize;

use super::{Halt, PageError, Refusal};
use crate::{browser::Page, settings::ConductSettings};

/// More text than this is content.
const LONGEST_CHALLENGE: usize = 1200;

/// What shows of a page, or of a layer over it.
#[derive(Deserialize)]
struct Sight {
    title: String,
    text: String,
    /// Those of `conduct.challenge_elements` that match.
    elements: Vec<String>,
}

impl Sight {
    fn of_markup(html: &str, conduct: &ConductSettings) -> Self {
        let page = Html::parse_document(html);
        let hides = |element: ElementRef<'_>| {
            let style = element.attr("style").unwrap_or_default().replace(' ', "");
            matches!(element.value().name(), "head" | "script" | "style" | "noscript" | "template")
                || element.attr("hidden").is_some()
                || element.attr("width") == Some("0")
                || ["display:none", "visibility:hidden"].iter().any(|rule| style.contains(rule))
        };
        let shows =
            |element: ElementRef<'_>| !hides(element) && !element.ancestors().filter_map(ElementRef::wrap).any(hides);
        let select =
            |css: &str| scraper::Selector::parse(css).map(|own| page.select(&own).collect_vec()).unwrap_or_default();
        let texts = page.tree.nodes().filter(|node| node.parent().and_then(ElementRef::wrap).is_some_and(shows));
        Self {
            title: select("title").iter().flat_map(ElementRef::text).collect(),
            text: texts.filter_map(|node| node.value().as_text()).map(|text| &**text).join("\n"),
            elements: conduct
                .challenge_elements
                .iter()
                .filter(|css| select(css).into_iter().any(shows))
                .cloned()
                .collect(),
        }
    }

    fn refusal(&self, conduct: &ConductSettings, by_phrase: bool) -> Option<Refusal> {
        let lines = [&self.title, &self.text].into_iter().flat_map(|text| text.lines());
        let lines = lines.map(|line| line.split_whitespace().join(" ").to_lowercase()).collect_vec();
        let has = |line: &str, phrase: &String| line.contains(&phrase.to_lowercase());
        let said = |phrase: &&String| {
            let is_harmless = |line: &str| conduct.harmless_phrases.iter().any(|own| has(line, own));
            by_phrase && lines.iter().any(|line| has(line, phrase) && !is_harmless(line))
        };
        let sign = self.elements.first().or_else(|| conduct.challenge_phrases.iter().find(said))?;
        (lines.iter().map(String::len).sum::<usize>() <= LONGEST_CHALLENGE)
            .then(|| Refusal::firm(format!("the site shows a challenge or a ban (the page has \"{sign}\")")))
    }
}

/// What to make of a fetched page that lacks what was expected: a challenge, or else the `problem`.
pub(super) fn unexpected(html: &str, problem: PageError, conduct: &ConductSettings) -> Halt {
    match Sight::of_markup(html, conduct).refusal(conduct, true) {
        Some(refusal) => Halt::Blocked(refusal.after(&problem)),
        None => problem.into(),
    }
}

/// Without `by_phrase` only elements count, as on a page that may well say "too many requests".
pub(super) async fn find(page: &Page, conduct: &ConductSettings, by_phrase: bool) -> Option<Refusal> {
    let sights: Vec<Sight> = page.run(include_str!("challenge.js"), (&conduct.challenge_elements,)).await.ok()?;
    sights.iter().find_map(|sight| sight.refusal(conduct, by_phrase))
}
