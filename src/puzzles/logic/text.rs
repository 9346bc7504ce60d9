//! The plain form of a puzzle, as people type or paste it.
//!
//! ```text
//! Kite day
//!
//! Heights: 40 feet, 60 feet, 80 feet
//! Fliers: Nora, Omar, Pia
//!
//! 1. Nora's kite flew 40 feet higher than Pia's.
//! ```

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{Category, InvalidPuzzle, Puzzle};

/// "1.", "1)", "(1)", "#1", "Clue 1:" or a bullet. "1.5 million" and "9:00" are not numbering.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:(?i-u:clue) ?)?[#(]?[0-9]{1,4}(?:[.):]+(?: |$)|[.)]+(?P<glued>[A-Za-z])| - )|^[-*•] ")
        .expect("valid pattern")
});

pub(super) fn parse(text: &str) -> Result<Puzzle, InvalidPuzzle> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(|line| line.trim().replace('\u{a0}', " "));
    let lines = lines.filter(|line| !line.is_empty()).collect_vec();

    // A title or a story can hold a colon and commas too, so take the longest run of equal lists.
    let categories = lines.iter().map(|line| category(line)).collect_vec();
    let runs = categories
        .iter()
        .enumerate()
        .chunk_by(|(_, category)| category.as_ref().map(|category| category.items().len()));
    let runs =
        runs.into_iter().filter(|(size, _)| size.is_some()).map(|(_, run)| run.map(|(line, _)| line).collect_vec());
    let Some(run) = runs.collect_vec().into_iter().rev().max_by_key(Vec::len) else {
        return Err(InvalidPuzzle("no categories found: write each on a line, as `Colours: red, green, blue`".into()));
    };
    // A list next to the run is a category of the wrong size, which `Puzzle::new` will name.
    let is_list = |line: &usize| categories[*line].is_some() && !lines[*line].ends_with('.');
    let start = (0..run[0]).rev().take_while(is_list).last().unwrap_or(run[0]);
    let last = run[run.len() - 1];
    let end = (last + 1..lines.len()).take_while(is_list).last().unwrap_or(last) + 1;
    Puzzle::new(categories[start..end].iter().flatten().cloned().collect(), clues(&lines[end..]))
}

fn category(line: &str) -> Option<Category> {
    let line = line.trim_start_matches(['-', '*', '•', ' ']);
    if NUMBERING.is_match(line) {
        return None;
    }
    let (name, list) = line.split_once([':', '\t'])?;
    let items = match ['\t', '|', ';'].into_iter().find(|&separator| list.trim().contains(separator)) {
        Some(separator) => list.split(separator).collect_vec(),
        // With a space after the commas, "$1,500" is one label.
        None => list.split(if list.contains(", ") { ", " } else { "," }).collect_vec(),
    };
    let items =
        items.into_iter().map(|item| item.trim().trim_end_matches(',')).filter(|item| !item.is_empty()).collect_vec();
    (items.len() > 1).then(|| Category::new(name.trim_matches(['*', ' ']), items))
}

/// Numbered clues may run over several lines; others take a line each.
fn clues(lines: &[String]) -> Vec<String> {
    let is_heading = |line: &&String| line.trim_matches([':', '#', '*', ' ']).eq_ignore_ascii_case("clues");
    let lines = lines.iter().filter(|line| !is_heading(line));
    if !lines.clone().any(|line| NUMBERING.is_match(line)) {
        return lines.cloned().collect();
    }
    let mut clues: Vec<String> = Vec::new();
    for line in lines {
        match clues.last_mut() {
            _ if NUMBERING.is_match(line) => clues.push(NUMBERING.replace(line, "$glued").into_owned()),
            Some(clue) => clue.extend([" ", line]),
            None => {}
        }
    }
    clues
}
