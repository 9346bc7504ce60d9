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

use super::{Category, InvalidPuzzle, Puzzle, story};
use crate::puzzles::typed::{check_size, unfenced_lines};

/// "1.", "1)", "(1)", "#1" or "Clue 1:". "1.5 million" and "9:00" are not numbering.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?:(?i-u:clue) ?)?[#(]?[0-9]{1,4}(?:[.):]+(?:[ \t]|$)|[.)]+(?P<glued>[A-Za-z\["])| - |\t)"#)
        .expect("valid pattern")
});

/// "Unit: grand = 1,000"
static UNIT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?i-u:units?)\b:? *(?:1 +)?(?P<word>[^=]*?) *= *\$?(?P<size>[^ ]*?)\.?$").expect("valid pattern")
});

const BULLETS: [char; 4] = ['-', '*', '•', '#'];

/// A category's name and labels, before they are checked.
type List<'a> = (&'a str, Vec<&'a str>);

pub(super) fn parse(text: &str) -> Result<Puzzle, InvalidPuzzle> {
    check_size(text).map_err(InvalidPuzzle)?;
    let text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
    let text = unfenced_lines(&text).map(cell_text).join("\n");
    let (units, lines): (Vec<_>, Vec<_>) = text.split('\n').partition(|line| UNIT.is_match(line));
    let filled = lines.iter().copied().filter(|line| !line.is_empty()).collect_vec();

    let on_lines = lists_on_lines(&filled).map(|(lists, end)| (lists, &filled[end..]));
    let in_blocks = || lists_in_blocks(&lines).map(|(lists, end)| (lists, &lines[end..]));
    let listed = on_lines.clone().filter(|(lists, _)| lists.len() > 1).or_else(in_blocks);
    let (categories, clues, rows) = match (listed, told_as_a_story(&filled), on_lines) {
        (Some((lists, rest)), _, _) | (None, None, Some((lists, rest))) => {
            let story = filled.iter().take_while(|line| !line.contains(lists[0].0) || lists[0].0.is_empty()).join(" ");
            let (clues, rows) = (clues(rest), lists.iter().map(|list| list.0).collect_vec());
            (with_places(lists, &story, &clues), clues, rows)
        }
        (None, Some((categories, clues)), _) => (categories, clues, Vec::new()),
        (None, None, None) => {
            return Err(InvalidPuzzle::new(
                "no categories found: write each on a line, as `Colours: red, green, blue`",
            ));
        }
    };
    // Places that were added come first, and have the line of the first list.
    let rows = rows.first().filter(|_| categories.len() > rows.len()).into_iter().chain(&rows).copied().collect_vec();
    let puzzle =
        Puzzle::new(categories, &clues).map_err(|InvalidPuzzle(why)| InvalidPuzzle(why.at_row(&text, &rows)))?;
    if clues.is_empty() {
        return Err(InvalidPuzzle::new("no clues found: write them below the categories"));
    }
    units.into_iter().filter_map(|line| UNIT.captures(line)).try_fold(puzzle, |puzzle, unit| {
        let size = unit["size"].replace(',', "").parse().unwrap_or_default();
        puzzle.with_unit(&unit["word"], size).map_err(|why| InvalidPuzzle(why.0.at_line(&text, &unit[0])))
    })
}

/// Places are a category if the story numbers them, or if there is only one list and the clues put it in order.
fn with_places(mut lists: Vec<List<'_>>, story: &str, clues: &[String]) -> Vec<Category> {
    split_final_ands(&mut lists);
    let size = lists[0].1.len();
    let categories = lists.iter().map(|(name, items)| Category::new(name, items)).collect_vec();
    let has_places = lists
        .iter()
        .any(|(_, items)| items.iter().any(|item| item.contains('1') || item.eq_ignore_ascii_case("first")));
    let places = match &categories[..] {
        [_] if story::has_an_order(&clues.join(" ")) => Some(story::places(story, size)),
        _ => story::numbered_places(story, size).filter(|_| !has_places),
    };
    places.into_iter().chain(categories).collect()
}

/// The categories and the clues, where sentences give the lists, or only the clues name the labels.
fn told_as_a_story(lines: &[&str]) -> Option<(Vec<Category>, Vec<String>)> {
    let is_listed =
        |line: &&str| NUMBERING.is_match(line) || is_clues_heading(line) || line.starts_with(['-', '*', '•']);
    let is_long =
        |line: &&str| line.contains(". ") || line.contains(',') || line.ends_with(':') || !line.ends_with(['.', '?']);
    // Einstein's riddle numbers its rules too, above a heading.
    let start = lines.iter().position(|line| is_clues_heading(line)).or(lines.iter().position(is_listed));
    let (told, rest) = lines.split_at(start.or(lines.iter().position(|line| !is_long(line)))?);
    let (told, mut clues) = (told.join("\n"), clues(rest));
    let asked = told.split_inclusive(['.', '?', ':', '\n']).map(str::trim).filter(|sentence| sentence.ends_with('?'));
    clues.extend(asked.map(str::to_owned));
    let lists = story::lists(&told, &clues);
    let all_told = [told.as_str(), &clues.join(" ")].join(" ");
    let has_places = story::has_a_row(&all_told) || lists.len() == 1 && story::has_an_order(&all_told);
    let places = lists.first().filter(|_| has_places).map(|list| story::places(&told, list.items().len()));
    let listed = places.into_iter().chain(lists).collect_vec();
    let is_one_line = || {
        listed.len() == 2
            && has_places
            && lines.iter().any(|line| list(line).is_some_and(|(name, _)| !name.contains(". ")))
    };
    match listed.len() {
        2.. if is_one_line() => None,
        2.. => Some((listed, clues)),
        _ => Some((story::from_clues(&told, &clues)?, clues)),
    }
}

/// A spreadsheet quotes a line that has a comma, doubles its own quotation marks, and pads it with empty cells.
fn cell_text(line: &str) -> String {
    let line = line.trim();
    if line.chars().all(|sign| ",;\"".contains(sign)) {
        return String::new();
    }
    let quoted = line.trim_end_matches([',', ';']).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let quoted =
        quoted.filter(|inner| !inner.replace("\"\"", "").contains('"') && inner.contains([',', ';', '"', '.', ':']));
    quoted.map_or_else(|| line.to_owned(), |inner| inner.trim().replace("\"\"", "\""))
}

/// `Name: a, b, c` on each line. Also returns the number of the line after them.
fn lists_on_lines<'a>(lines: &[&'a str]) -> Option<(Vec<List<'a>>, usize)> {
    // A title or a story can hold a colon and commas too, so take the longest run of equal lists.
    let lists = lines.iter().map(|line| list(line)).collect_vec();
    let runs = lists.iter().enumerate().chunk_by(|(_, list)| list.as_ref().map(|(_, items)| items.len()));
    let runs =
        runs.into_iter().filter(|(size, _)| size.is_some()).map(|(_, run)| run.map(|(line, _)| line).collect_vec());
    let run = runs.collect_vec().into_iter().rev().max_by_key(Vec::len)?;
    // A list of about that size beside the run is a category with a slip, which `Puzzle::new` will name.
    let size = lists[run[0]].as_ref()?.1.len();
    let is_near = |line: &usize| {
        let is_sentence = lines[*line].ends_with('.') && !lines[run[0]].ends_with('.');
        lists[*line].as_ref().is_some_and(|(_, items)| items.len().abs_diff(size) <= 1 && !is_sentence)
    };
    let start = (0..run[0]).rev().take_while(is_near).last().unwrap_or(run[0]);
    let last = run[run.len() - 1];
    let end = (last + 1..lines.len())
        .take_while(|line| is_near(line) || lists[*line].is_some() && !lines[*line].ends_with('.'))
        .last()
        .unwrap_or(last)
        + 1;
    Some((lists[start..end].iter().flatten().cloned().collect(), end))
}

fn list(line: &str) -> Option<List<'_>> {
    let line = line.trim_start_matches(BULLETS).trim_start();
    let (name, items) = line.split_once([':', '\t'])?;
    let is_time =
        name.ends_with(|last: char| last.is_ascii_digit()) && items.starts_with(|first: char| first.is_ascii_digit());
    let items = split_items(items.trim_start_matches('*'));
    (items.len() > 1 && !is_time && !name.starts_with('[') && !NUMBERING.is_match(line))
        .then_some((name.trim_matches(['*', ' ']), items))
}

fn split_items(list: &str) -> Vec<&str> {
    let items = match ['\t', '|', ';'].into_iter().find(|&separator| list.trim().contains(separator)) {
        Some(separator) => list.split(separator).collect_vec(),
        // With a space after the commas, "$1,500" is one label.
        None => list.split(if list.contains(", ") { ", " } else { "," }).collect_vec(),
    };
    let mut items = items
        .into_iter()
        .map(|item| item.trim().trim_end_matches(',').trim_matches('`'))
        .filter(|item| !item.is_empty())
        .collect_vec();
    // A full stop ends the list, unless its labels are like "5 ft.".
    if let [first, .., last] = &mut items[..]
        && !first.ends_with('.')
    {
        *last = last.strip_suffix('.').unwrap_or(last);
    }
    items
}

/// "Red, green and blue". A label may hold an "and" of its own, so only a list that is one short is split.
fn split_final_ands(lists: &mut [List<'_>]) {
    let all_end_so = lists.iter().all(|(_, items)| items[items.len() - 1].contains(" and "));
    let size = lists.iter().map(|(_, items)| items.len()).max().unwrap_or(0) + usize::from(all_end_so);
    for (_, items) in lists {
        let splits = items.len() + 1 == size;
        let last = items.pop().unwrap_or_default();
        match last.rsplit_once(" and ").filter(|_| splits) {
            Some(both) => items.extend(<[_; 2]>::from(both)),
            None => items.push(last.strip_prefix("and ").unwrap_or(last)),
        }
    }
}

/// A name on a line of its own with its labels below, as a page's grid pastes.
fn lists_in_blocks<'a>(lines: &[&'a str]) -> Option<(Vec<List<'a>>, usize)> {
    let clues_start = lines.iter().position(|line| NUMBERING.is_match(line) || is_clues_heading(line))?;
    let mut blocks: Vec<Vec<&str>> = Vec::new();
    for (before, &line) in
        std::iter::once(&"").chain(lines).zip(&lines[..clues_start]).filter(|(_, line)| !line.is_empty())
    {
        match blocks.last_mut() {
            Some(block) if !before.is_empty() && !line.ends_with(':') => {
                block.push(line.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(' ')).unwrap_or(line))
            }
            _ => blocks.push(vec![line.trim_matches(BULLETS).trim_matches([':', '*', ' '])]),
        }
    }
    let items = |block: &[&'a str]| if let [_, list] = block { split_items(list) } else { block[1..].to_vec() };
    let mut lists =
        blocks.iter().map(|block| (block[0], items(block))).filter(|(_, items)| items.len() > 1).collect_vec();
    let is_prose = |(_, items): &List<'_>| items.iter().any(|item| item.split(' ').count() > 8);
    lists.retain(|list| !is_prose(list));
    (lists.len() > 1).then_some((lists, clues_start))
}

fn is_clues_heading(line: &str) -> bool {
    let heading = line.trim_matches([':', '#', '*', ' ']).to_lowercase();
    matches!(heading.trim_start_matches("the "), "clues" | "hints" | "facts" | "active clues")
}

/// A numbered clue may run over several lines; others take a line each.
fn clues(lines: &[&str]) -> Vec<String> {
    let lines = lines.iter().filter(|line| !line.is_empty() && !is_clues_heading(line));
    let first_numbered = lines.clone().position(|line| NUMBERING.is_match(line));
    let mut clues: Vec<String> = Vec::new();
    // Only what stands above clue 1 is sure to be no clue.
    let starts_at_one = |first: &usize| {
        lines
            .clone()
            .nth(*first)
            .and_then(|line| NUMBERING.find(line))
            .is_some_and(|number| number.as_str().matches(char::is_numeric).eq(["1"]))
    };
    for line in lines.clone().skip(first_numbered.filter(starts_at_one).unwrap_or(0)) {
        let is_question = line.ends_with('?');
        match clues.last_mut() {
            _ if NUMBERING.is_match(line) => clues.push(NUMBERING.replace(line, "$glued").into_owned()),
            Some(clue) if first_numbered.is_some() && !is_question && !ends_sentence(clue) => clue.extend([" ", line]),
            _ => clues.push(line.trim_start_matches(BULLETS).to_owned()),
        }
    }
    clues
}

/// "Mrs." at the end of a line does not.
fn ends_sentence(text: &str) -> bool {
    let last = text.rsplit(' ').next().unwrap_or_default().to_lowercase();
    last.ends_with(['.', '!', '?']) && !matches!(last.as_str(), "mr." | "mrs." | "ms." | "dr." | "st." | "mt.")
}
