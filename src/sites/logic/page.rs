//! Reading a play page's HTML, from the browser or from a saved file.

use std::{collections::BTreeMap, sync::LazyLock};

use itertools::Itertools;
use regex::{Captures, Regex};
use scraper::Html;

use super::{
    Config,
    grid::cell_items,
    layout::{self, Finder},
};
use crate::{
    browser::Selector,
    puzzles::logic::{Category, Fact, PageHash, Puzzle, Record, Size, Strategy},
    sites::{PageError, css, saved::find},
};

/// `labelb_ary[0] = "Foxy Roxy";`
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"label([b-z])_ary\[([0-9]+)\] *= *(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')"#)
        .expect("valid pattern")
});
static ESCAPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:\\u[0-9a-fA-F]{4})+|\\x[0-9a-fA-F]{2}|\\.").expect("valid pattern"));

static DIGEST: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)MD5\s*\(\s*gridcheck\s*\)\s*[!=]==?\s*['"]([0-9a-f]{32})['"]"#).expect("valid pattern")
});
static MAGIC: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?-u)\bmagic\s*=\s*['"]?([0-9]+)"#).expect("valid pattern"));

#[derive(Debug, Clone)]
pub struct PlayPage {
    /// Without a hash if the page has none, or the settings say not to use it.
    pub record: Record,
    /// What a player had marked when the page was saved.
    pub marks: Vec<Fact>,
    /// Each selector that matched nothing, with one for what was read in its place.
    pub(super) found: Vec<(Selector, String)>,
}

impl PlayPage {
    /// `evaluated` holds the label arrays as a browser sees them. Without it they are read from
    /// the script's source, which is the only other place that names the second category's items.
    pub fn parse(html: &str, evaluated: Option<Vec<Vec<String>>>, config: &Config) -> Result<Self, PageError> {
        let (page, selectors) = (Html::parse_document(html), &config.selectors);
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        let mut texts = |selector: &Selector, by_shape: Finder, is_needed: bool| {
            let elements = find(&page, selector).unwrap_or_else(|problem| {
                let elements = if selector.is_empty() { Vec::new() } else { by_shape(&page) };
                found.extend(css::for_elements(&page, &elements).map(|css| (selector.clone(), css)));
                missing.extend((is_needed && elements.is_empty()).then_some(problem));
                elements
            });
            elements.iter().map(|element| element.text().collect::<String>()).collect_vec()
        };
        let has_grid = !texts(&selectors.grid, layout::grid, true).is_empty();
        let first_items = texts(&selectors.first_category_items, layout::first_category_items, has_grid);
        let names = texts(&selectors.category_names, layout::category_names, has_grid);
        let clues = texts(&selectors.clues, layout::clues, has_grid && config.strategy != Strategy::Hash);
        let story = texts(&selectors.story, layout::story, false).into_iter().next().unwrap_or_default();
        if !missing.is_empty() {
            let opening = if has_grid { "" } else { "this is not a logic puzzle's play page: " };
            return Err(PageError::Unexpected(format!("{opening}{}", missing.iter().join("; "))));
        }
        let scripts = page.root_element().descendent_elements().filter(|element| element.value().name() == "script");
        let script: String = scripts.flat_map(|script| script.text().chain(["\n"])).collect();

        let arrays = evaluated.unwrap_or_else(|| label_arrays(&script));
        // With three categories, the fourth array holds one empty string.
        let arrays = arrays.iter().filter(|labels| labels.iter().any(|label| !label.is_empty()));
        let arrays = arrays.map(|labels| {
            labels.iter().filter(|label| !label.is_empty()).map(|label| unescape_entities(label)).collect()
        });
        let items = std::iter::once(first_items).chain(arrays).collect_vec();
        if names.len() != items.len() {
            return Err(PageError::Unexpected(format!(
                "the page names {} categories, but has labels for {} (see {}, and labelb_ary in its script)",
                names.len(),
                items.len(),
                selectors.category_names
            )));
        }
        if items.iter().flatten().chain(&clues).any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(PageError::Unexpected("a label or a clue is not UTF-8 text".into()));
        }
        let categories = names.iter().zip(items).map(|(name, items)| Category::new(name, items)).collect();
        let puzzle = Puzzle::new(categories, clues.iter().map(|clue| without_number(clue)))
            .map_err(|error| PageError::Unexpected(error.to_string()))?;
        let marked = [(&selectors.marked_true, true), (&selectors.marked_false, false)];
        let marks = marked.into_iter().flat_map(|(selector, same)| {
            find(&page, selector).unwrap_or_default().into_iter().map(move |cell| (cell, same))
        });
        let marks = marks.filter_map(|(cell, same)| {
            let (subject, object) = cell_items(cell.attr("id")?, Size::of(&puzzle))?;
            Some(Fact { subject, object, same })
        });
        let hash = hash(&script).filter(|_| config.options.check_hash);
        Ok(Self {
            found,
            marks: marks.collect(),
            record: Record { story: story.split_whitespace().join(" "), hash, ..puzzle.into() },
        })
    }
}

fn hash(script: &str) -> Option<PageHash> {
    PageHash::new(&DIGEST.captures(script)?[1], &MAGIC.captures(script)?[1])
}

fn without_number(clue: &str) -> &str {
    let rest = clue.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
    rest.strip_prefix('.').filter(|rest| rest.starts_with(char::is_whitespace)).unwrap_or(clue)
}

fn label_arrays(script: &str) -> Vec<Vec<String>> {
    let mut arrays: BTreeMap<String, BTreeMap<u32, String>> = BTreeMap::new();
    for found in LABEL.captures_iter(script) {
        if let (Ok(index), Some(literal)) = (found[2].parse(), found.get(3).or(found.get(4))) {
            arrays.entry(found[1].to_owned()).or_default().insert(index, unescape_script(literal.as_str()));
        }
    }
    arrays.into_values().map(|labels| labels.into_values().collect()).collect()
}

fn unescape_script(literal: &str) -> String {
    // JSON has JavaScript's escapes, except for \x and needless ones such as \'.
    let character = |found: &Captures<'_>| {
        serde_json::from_str(&format!("\"{}\"", found[0].replace("\\x", "\\u00")))
            .unwrap_or_else(|_| found[0][1..].to_owned())
    };
    ESCAPE.replace_all(literal, character).into_owned()
}

/// The page puts its labels into HTML, so they may hold entities such as `&amp;`.
fn unescape_entities(label: &str) -> String {
    if !label.contains('&') {
        return label.to_owned();
    }
    Html::parse_fragment(&label.replace('<', "&lt;")).root_element().text().collect()
}
