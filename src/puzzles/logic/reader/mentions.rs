//! Which of a clue's possible mentions are real.
//!
//! Ordinary words can look like labels ("first scoop", "4 years older"), and two categories can
//! share one. Each such spot offers choices at a cost, and the reader tries the cheapest ways of
//! choosing first. A form has a fixed number of mentions, so most wrong ways fit no form.

use std::{cmp::Reverse, ops::Range};

use itertools::Itertools;

use super::{
    label::related,
    matching::{Fit, Match, Matcher},
    tokens::Kind,
};
use crate::puzzles::logic::Item;

/// The dearest way of choosing that is tried: enough to pass over three exact matches.
pub(crate) const MAX_COST: u8 = 6;

/// More ways than this at one cost would be guessing, and slow.
const MAX_WAYS: usize = 200;

/// A run of tokens, and the items that it may stand for, each at a cost. `None` is no mention.
struct Spot {
    run: Range<usize>,
    choices: Vec<(Option<Item>, u8)>,
}

/// A clue in lower case with `@` for each mention, and the items mentioned, in order.
pub(crate) struct Skeleton {
    pub text: String,
    pub items: Vec<Item>,
}

pub(crate) struct Spots<'a> {
    matcher: &'a Matcher<'a>,
    spots: Vec<Spot>,
}

impl<'a> Spots<'a> {
    pub fn new(matcher: &'a Matcher<'a>, matches: Vec<Match>) -> Self {
        let groups = longest(matches);
        let spot = |index: usize| Spot { run: groups[index][0].run.clone(), choices: choices(matcher, &groups, index) };
        Self { matcher, spots: (0..groups.len()).map(spot).collect() }
    }

    /// The skeletons whose choices cost exactly `cost`, or `None` if there are too many.
    pub fn skeletons(&self, cost: u8) -> Option<Vec<Skeleton>> {
        let mut ways = vec![(Vec::new(), 0)];
        for spot in &self.spots {
            let extended =
                ways.iter().cartesian_product(&spot.choices).filter(|((_, spent), (_, price))| spent + price <= cost);
            ways = extended
                .map(|((chosen, spent), &(item, price))| ([&chosen[..], &[item]].concat(), spent + price))
                .collect();
            if ways.len() > MAX_WAYS {
                return None;
            }
        }
        Some(ways.iter().filter(|(_, spent)| *spent == cost).map(|(chosen, _)| self.skeleton(chosen)).collect())
    }

    fn skeleton(&self, chosen: &[Option<Item>]) -> Skeleton {
        let clue = self.matcher.clue;
        let (mut text, mut copied) = (String::new(), 0);
        for (spot, _) in self.spots.iter().zip(chosen).filter(|(_, item)| item.is_some()) {
            let span = clue.span(&spot.run);
            text.extend([&clue.lower()[copied..span.start], "@"]);
            copied = span.end;
        }
        text.push_str(&clue.lower()[copied..]);
        text.retain(|character| character != '"');
        let text = text.trim_end_matches(['.', '!', ' ']).split_whitespace().join(" ").replace(" ,", ",");
        Skeleton { text, items: chosen.iter().flatten().copied().collect() }
    }
}

/// The longest matches that do not overlap, in order, each with its equally good rivals.
fn longest(mut matches: Vec<Match>) -> Vec<Vec<Match>> {
    matches.sort_by_key(|found| (found.fit == Fit::Approximate, Reverse(found.run.len()), found.fit));
    let mut groups: Vec<Vec<Match>> = Vec::new();
    for found in matches {
        match groups.iter_mut().find(|group| group[0].run.start < found.run.end && found.run.start < group[0].run.end) {
            None => groups.push(vec![found]),
            Some(group) => {
                // Within a category the better fit is right; between categories it is only likelier.
                let beaten = |rival: &Match| {
                    rival.item == found.item || rival.item.category == found.item.category && rival.fit < found.fit
                };
                if group[0].run == found.run && !group.iter().any(beaten) {
                    group.push(found);
                }
            }
        }
    }
    groups.sort_by_key(|group| group[0].run.start);
    groups
}

fn choices(matcher: &Matcher<'_>, groups: &[Vec<Match>], index: usize) -> Vec<(Option<Item>, u8)> {
    let group = &groups[index];
    let Match { run, fit, .. } = &group[0];
    let (taking, passing) = match fit {
        _ if is_offset(matcher, groups, index) => (1, Some(0)),
        _ if is_in_category_name(matcher, run) => (2, Some(0)),
        Fit::Doubtful | Fit::Approximate => (1, Some(0)),
        Fit::OtherCase => (0, Some(1)),
        _ if is_surely_meant(matcher, groups, index) => (0, None),
        _ => (0, Some(2)),
    };
    let nearby = nearby_words(matcher, groups, index);
    let is_cued = |found: &Match| {
        let is_own = |word: &&str| {
            group.iter().filter(|rival| matcher.columns[rival.item.category].words().contains(word)).count() == 1
        };
        let column = &matcher.columns[found.item.category];
        column.words().filter(is_own).any(|word| nearby.iter().any(|near| related(word, near)))
    };
    let any_cued = group.len() > 1 && group.iter().any(is_cued);
    let price =
        |found: &Match| taking + if any_cued { 2 * u8::from(!is_cued(found)) } else { u8::from(found.fit > *fit) };
    group.iter().map(|found| (Some(found.item), price(found))).chain(passing.map(|cost| (None, cost))).collect()
}

/// An amount between two mentions with a comparison after it, as in "Rex is 4 years older than…", or
/// after both, as in "…by 4 years".
fn is_offset(matcher: &Matcher<'_>, groups: &[Vec<Match>], index: usize) -> bool {
    let (Match { run, item, .. }, clue, heuristics) = (&groups[index][0], matcher.clue, matcher.heuristics);
    let figure = &matcher.columns[item.category].labels[item.index].figure;
    let compares_with = |next: &Vec<Match>| {
        let between = &clue.lower()[clue.span(run).end..clue.span(&next[0].run).start];
        between.contains(" than ")
            || heuristics.grammar.link.preposition.is_match(between)
            || !heuristics.vocabulary.comparatives(between).is_empty()
    };
    let trails = || index > 1 && [1, 2].iter().any(|back| clue.at(run.start.saturating_sub(*back)) == "by");
    index > 0
        && figure.as_ref().is_some_and(|figure| figure.quantity.amount().is_some())
        && groups.get(index + 1).map_or_else(trails, compares_with)
}

/// The "first" of "first scoop", where a category is called First Scoop.
fn is_in_category_name(matcher: &Matcher<'_>, run: &Range<usize>) -> bool {
    matcher.columns.iter().map(|column| &column.name).filter(|name| name.len() > run.len()).any(|name| {
        let mut starts = run.end.saturating_sub(name.len())..=run.start;
        starts.any(|start| (0..name.len()).all(|offset| related(name.at(offset), matcher.clue.at(start + offset))))
    })
}

/// To pass over a label's very words would misread a clue that says more than any form can hold.
/// Numbers and single letters turn up for other reasons, and so does a label that comes twice or
/// touches another, as "Park" does in "Elm Park".
fn is_surely_meant(matcher: &Matcher<'_>, groups: &[Vec<Match>], index: usize) -> bool {
    let Match { run, item, .. } = &groups[index][0];
    let label = &matcher.columns[item.category].labels[item.index];
    let is_slight =
        label.figure.as_ref().is_some_and(|figure| figure.run.len() == run.len()) || label.tokens.lower().len() == 1;
    let casts_doubt = |other: &Match| {
        let touches = other.run.end == run.start || other.run.start == run.end;
        other.run != *run && other.fit <= Fit::Respelled && (touches || other.item == *item)
    };
    !is_slight && !groups.iter().any(|group| casts_doubt(&group[0]))
}

/// The word before a spot and the few after it, short of the next spot or punctuation.
fn nearby_words<'a>(matcher: &Matcher<'a>, groups: &[Vec<Match>], index: usize) -> Vec<&'a str> {
    let (run, clue) = (&groups[index][0].run, matcher.clue);
    let limit = groups.get(index + 1).map_or(clue.len(), |next| next[0].run.start);
    let after = (run.end..limit).filter(|&at| clue.at(at) != "-");
    let after =
        after.take_while(|&at| clue.is(at, Kind::Word) && !matcher.heuristics.grammar.words.is_filler(clue.at(at)));
    let after: Vec<_> = after.take(2).map(|at| clue.at(at)).collect();
    let names_column = |word: &&str| matcher.columns.iter().any(|column| column.words().any(|own| related(own, word)));
    if after.iter().any(names_column) {
        after
    } else {
        run.start.checked_sub(1).map(|at| clue.at(at)).into_iter().collect()
    }
}
