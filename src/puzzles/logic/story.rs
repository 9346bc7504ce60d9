//! The categories of a puzzle that is told as a story, with no lists of its own.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::Category;

const COUNTS: [&str; 11] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// A label of a list in a sentence has at most so many words.
const MAX_WORDS: usize = 4;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid pattern")
}

/// How the zebra puzzle and its kin bring in their labels, which only the clues name. The first group is the label.
static FRAMES: LazyLock<Vec<(&str, Regex)>> = LazyLock::new(|| {
    let activities = [
        ("Drinks", "drinks?|drinking", "drunk", "drinker"),
        ("Smokes", "smokes?|smoking", "smoked", "smoker"),
        (
            "Pets",
            "keeps?|owns?|rears?|raises?|breeds?|man with|person with|house with|has",
            "kept|owned|reared",
            "owner|keeper",
        ),
        ("Pastimes", "plays?|enjoys?", "played", "player"),
        ("Food", "eats?", "eaten", "eater"),
        ("Vehicles", "drives?|rides?", "driven|ridden", "driver|rider"),
        ("Clothes", "wears?|wearing", "worn", "wearer"),
        ("Plants", "grows?", "grown", "grower"),
    ];
    let (label, article) = (r"([\w'-]+(?: [\w'-]+)??)", "(?:(?i:an?|the) )?");
    let end = r"(?:[.,?;]|$| (?:as|and|but|who|lives|is|in|next|on|has|keeps|owns|rears|raises|drinks|smokes|plays|eats|drives|wears)\b)";
    let frames = activities.into_iter().flat_map(|(name, verb, passive, doer)| {
        [
            (name, format!(r"\b(?:{verb}) {article}{label}{end}")),
            (name, format!(r"(?:^|where ){article}{label} (?:is|are) (?:{passive})\b")),
            (name, format!(r"\b(?i:the) {label} (?:{doer})\b")),
        ]
    });
    let others = [
        ("Colours", r"\b(?i:the|an?) ([a-z]+) (?:house|one\b[.,]?$)".to_owned()),
        ("People", r"(?:^The|\bthe) ([A-Z][a-z]+)(?: man| woman| person)?(?:[.,]|'s| (?:lives|is|has|keeps|owns|rears|raises|drinks|smokes|plays|eats|drives|wears|grows|rides|enjoys|does)\b)".to_owned()),
    ];
    frames.chain(others).map(|(name, pattern)| (name, regex(&pattern))).collect()
});

/// Words that a frame can catch and that are never labels.
static NO_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)\b(?:houses?|neighbou?rs?|first|second|third|fourth|fifth|sixth|last|middle|cent(?:er|re|ral)|next|same|left|right|leftmost|rightmost|the|an?|who|what|which|different|certain|one)\b",
    )
});

/// The places in a row, if the story numbers them.
pub(super) fn numbered_places(story: &str, size: usize) -> Option<Category> {
    static NUMBERED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i-u)\bnumbered (?:from )?1 ?(?:to|through|-) ?([0-9]+)\b"));
    (NUMBERED.captures(story)?[1].parse() == Ok(size)).then(|| places(story, size))
}

/// Named as the story names them.
pub(super) fn places(story: &str, size: usize) -> Category {
    let nouns = ["House", "Seat", "Floor", "Room", "Lane"];
    let name = nouns.into_iter().find(|noun| story.to_lowercase().contains(&format!(" {}s", noun.to_lowercase())));
    Category::new(name.unwrap_or("Place"), (1..=size).map(|place| place.to_string()))
}

/// Whether it puts its people in a row.
pub(super) fn has_a_row(story: &str) -> bool {
    static ROW: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i-u)\b(?:in a (?:row|line|queue)|side by side|next to|next door|left of|right of|(?:first|last|middle) (?:house|seat|place))\b",
        )
    });
    ROW.is_match(story)
}

/// Whether it ranks its people in any way.
pub(super) fn has_an_order(clues: &str) -> bool {
    static ORDER: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?i-u)\b(?:before|after|ahead|behind|above|below|between|beat|first|last|left|right)\b")
    });
    has_a_row(clues) || ORDER.is_match(clues)
}

/// The lists that its sentences have, such as "a gecko, a pony or a toad", of the commonest length.
pub(super) fn lists(story: &str, clues: &[String]) -> Vec<Category> {
    static BREAK: LazyLock<Regex> = LazyLock::new(|| regex(r"[.!?](?:\s|$)|[;:()\n—–]| - "));
    let clues = clues.join(" ").to_lowercase();
    let mut found = Vec::new();
    let mut before = "";
    for stretch in BREAK.split(story).map(str::trim).filter(|stretch| !stretch.is_empty()) {
        found.extend(list(stretch, before, &clues));
        before = stretch;
    }
    let size = found
        .iter()
        .map(|category| category.items().len())
        .counts()
        .into_iter()
        .max_by_key(|&(size, count)| (count, size));
    found.retain(|category| Some(category.items().len()) == size.map(|(size, _)| size));
    found
}

/// The first and the last label run into the sentence, and are cut to look like those between them.
fn list(stretch: &str, before: &str, clues: &str) -> Option<Category> {
    static LAST_JOINT: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.*, [^,]+?),? (?:and|or) (.+)$"));
    let joined = LAST_JOINT.captures(stretch)?;
    let parts = joined.get(1)?.as_str().split(", ").map(|part| part.split(' ').collect_vec()).collect_vec();
    let start = parts.iter().rposition(|part| part.len() > MAX_WORDS).unwrap_or(0).min(parts.len() - 2);
    // In "three friends, Ann, Ben and Cy" the list begins after the comma.
    let counts_the_rest = parts[start].iter().any(|word| count(word) == Some(parts.len() - start));
    let start = start + usize::from(counts_the_rest && parts.len() - start > 2);
    let inner = parts[start + 1..].iter().map(|part| without_article(part)).collect_vec();
    let (opening, closing) = (&parts[start], joined.get(2)?.as_str().split(',').next()?.split(' ').collect_vec());
    let closing = without_article(&closing);
    let is_capitalised = |word: &&&str| word.starts_with(char::is_uppercase);
    let are_names = inner.iter().all(|label| label.first().is_some_and(|word| is_capitalised(&word)));
    let usual = inner.iter().map(|label| label.len()).min()?.max(1);
    let is_in_clues = |words: &[&str]| clues.contains(&words.join(" ").to_lowercase());

    let after_article = opening.iter().rposition(|word| is_article(word)).map(|at| opening.len() - at - 1);
    let first = match after_article {
        _ if are_names => {
            opening.iter().rev().take_while(is_capitalised).count().min(inner.iter().map(|label| label.len()).max()?)
        }
        Some(length @ 1..=MAX_WORDS) if is_article(parts[start + 1][0]) => length,
        _ if opening.len() <= MAX_WORDS && !before.is_empty() && start == 0 && opening.len() <= usual + 1 => {
            opening.len()
        }
        _ => usual.min(opening.len()),
    };
    let last = match are_names {
        true => closing.iter().take_while(is_capitalised).count(),
        false if closing.len() <= usual + 1 => closing.len(),
        false => (usual..=MAX_WORDS.min(closing.len()))
            .rev()
            .find(|&length| is_in_clues(&closing[..length]))
            .unwrap_or(usual),
    };
    let (lead_in, first) = opening.split_at(opening.len() - first);
    let labels = [first].into_iter().chain(inner).chain([&closing[..last]]).map(|words| words.join(" ")).collect_vec();
    let is_used = labels.iter().any(|label| clues.contains(&label.to_lowercase()));
    let before = start.checked_sub(1).map_or_else(|| before.split(' ').collect(), |last| parts[last].clone());
    let lead_in = if lead_in.iter().all(|word| is_article(word)) { before } else { lead_in.to_vec() };
    (is_used && labels.iter().all(|label| !label.is_empty())).then(|| Category::new(name(&lead_in, are_names), labels))
}

fn count(word: &str) -> Option<usize> {
    word.parse().ok().or(COUNTS.iter().position(|count| count.eq_ignore_ascii_case(word)).map(|place| place + 2))
}

fn is_article(word: &str) -> bool {
    matches!(word.to_lowercase().as_str(), "a" | "an" | "the")
}

fn without_article<'a, 'b>(words: &'a [&'b str]) -> &'a [&'b str] {
    &words[usize::from(words.len() > 1 && is_article(words[0]))..]
}

/// The last noun before a list, as in "keeps one pet:" and "the colours are".
fn name(lead_in: &[&str], are_names: bool) -> String {
    let is_slight = |word: &&&str| {
        is_article(word) || matches!(**word, "are" | "were" | "is" | "was" | "of" | "either" | "named" | "called")
    };
    let follows_count = lead_in.iter().any(|word| COUNTS.contains(&word.to_lowercase().as_str()));
    let noun = lead_in
        .iter()
        .rev()
        .find(|word| !is_slight(word))
        .filter(|word| word.chars().all(char::is_alphabetic) && !word.is_empty());
    match noun {
        Some(noun)
            if !(are_names
                && (follows_count || lead_in.len() < 2 || !noun.ends_with('s') && !lead_in.contains(&"different"))) =>
        {
            noun.chars().take(1).flat_map(char::to_uppercase).chain(noun.chars().skip(1)).collect()
        }
        _ if are_names => "Name".to_owned(),
        _ => "Thing".to_owned(),
    }
}

/// For a riddle that says how many houses there are, and names its labels only in its clues. One label of a category
/// may go unnamed.
pub(super) fn from_clues(story: &str, clues: &[String]) -> Option<Vec<Category>> {
    static HOUSES: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i-u)\b(\w+) (?:\w+ )?houses\b"));
    let told = [story, &clues.join(" ")].join(" ");
    let size = HOUSES
        .captures_iter(&told)
        .find_map(|found| found[0].split(' ').find_map(count))
        .filter(|size| (2..=32).contains(size))?;
    let sentences = || clues.iter().flat_map(|clue| clue.split_inclusive('?')).map(str::trim);
    let found = FRAMES.iter().flat_map(|(name, frame)| {
        // The word that ends one label may begin the next frame, so each match is looked for from the last label on.
        sentences().flat_map(move |sentence| {
            let next = |from| frame.captures_at(sentence, from)?.get(1);
            std::iter::successors(next(0), move |label| next(label.end())).map(move |label| (*name, label.as_str()))
        })
    });
    let stem = |label: &str| label.to_lowercase().trim_end_matches('s').to_owned();
    let found = found.filter(|(_, label)| !NO_LABEL.is_match(label)).unique_by(|(_, label)| stem(label)).collect_vec();
    let names =
        found.iter().map(|&(name, _)| name).unique().sorted_by_key(|&name| (name != "People", name != "Colours"));
    let categories = names.map(|name| {
        let mut labels = found.iter().filter(|(own, _)| *own == name).map(|&(_, label)| label.to_owned()).collect_vec();
        labels.extend((labels.len() + 1 == size).then(|| format!("unnamed in {name}")));
        Category::new(name, labels)
    });
    let categories = std::iter::once(places(" houses", size)).chain(categories).collect_vec();
    (categories.len() > 1).then_some(categories)
}
