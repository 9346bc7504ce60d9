//! The parts of a play page by their shapes alone, for when their ids and classes have changed.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use scraper::{ElementRef, Html, Selector};

/// The smallest grid has 27.
const FEWEST_CELLS: usize = 24;

static NUMBERED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\s*(\d+)\.\s+\S").expect("valid pattern"));

pub(super) type Finder = for<'a> fn(&'a Html) -> Vec<ElementRef<'a>>;

/// Of a grid.
pub(super) const CELLS: &str = "td > div";

fn select<'a>(outer: ElementRef<'a>, css: &str) -> Vec<ElementRef<'a>> {
    outer.select(&Selector::parse(css).expect("valid selector")).collect()
}

fn has_text(element: &ElementRef<'_>) -> bool {
    element.text().any(|text| !text.trim().is_empty())
}

fn innermost_tables(page: &Html) -> impl Iterator<Item = ElementRef<'_>> {
    select(page.root_element(), "table").into_iter().filter(|&table| select(table, "table").is_empty())
}

/// The table with the most boxes in its cells.
pub(super) fn grid(page: &Html) -> Vec<ElementRef<'_>> {
    let boxes = |&table: &ElementRef<'_>| select(table, CELLS).len();
    Vec::from_iter(innermost_tables(page).max_by_key(boxes).filter(|table| boxes(table) >= FEWEST_CELLS))
}

/// The rows of the table that has a heading for each category, and under the first its items.
fn answer_table(page: &Html) -> Vec<Vec<ElementRef<'_>>> {
    let rows = |table| select(table, "tr").into_iter().map(|row| row.child_elements().collect_vec()).collect_vec();
    let is_one = |rows: &Vec<Vec<ElementRef<'_>>>| {
        let has_cells = rows.iter().all(|row| row.len() == rows[0].len() && row.len() >= 3 && has_text(&row[0]));
        has_cells && rows.len() > 3 && rows[0].iter().all(has_text) && !select(rows[1][1], "div").is_empty()
    };
    innermost_tables(page).map(rows).find(is_one).unwrap_or_default()
}

pub(super) fn category_names(page: &Html) -> Vec<ElementRef<'_>> {
    answer_table(page).into_iter().next().unwrap_or_default()
}

pub(super) fn first_category_items(page: &Html) -> Vec<ElementRef<'_>> {
    answer_table(page).into_iter().skip(1).map(|row| row[0]).collect()
}

/// The longest run of siblings that are numbered from 1. The page has each clue a second time, for when it is used.
pub(super) fn clues(page: &Html) -> Vec<ElementRef<'_>> {
    let number =
        |own: &ElementRef<'_>| NUMBERED.captures(&own.text().take(4).collect::<String>())?[1].parse::<usize>().ok();
    let runs = page.root_element().descendent_elements().map(|outer| {
        let numbered = outer.child_elements().filter_map(|own| Some((own, number(&own)?)));
        numbered.zip(1..).take_while(|((_, own), next)| own == next).map(|((own, _), _)| own).collect_vec()
    });
    runs.max_by_key(Vec::len).filter(|run| run.len() > 1).unwrap_or_default()
}

/// The paragraphs of the panel whose tab says so.
pub(super) fn story(page: &Html) -> Vec<ElementRef<'_>> {
    let is_tab = |link: &ElementRef<'_>| link.text().collect::<String>().trim().eq_ignore_ascii_case("story");
    let id = select(page.root_element(), "a[href^='#']")
        .into_iter()
        .find(is_tab)
        .and_then(|link| link.attr("href")?.strip_prefix('#'));
    let panel = page.root_element().descendent_elements().find(|own| id.is_some() && own.attr("id") == id);
    panel.map(|panel| select(panel, "p")).unwrap_or_default()
}
