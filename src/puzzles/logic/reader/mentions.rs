//! Which of a clue's possible mentions are real.
//!
//! Ordinary words can look like labels ("first scoop", "4 years older"), and two categories can
//! share one. Each such spot offers choices at a cost, and the reader tries the cheapest ways of
//! choosing first. A form has a fixed number of mentions, so most wrong ways fit no form.

use std::{cmp::Reverse, ops::Range};

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::{
    label::{Column, Figure, related},
    matching::{Fit, Match, Matcher},
    quantity::Quantity,
    tokens::Kind,
};
use crate::puzzles::logic::{Heuristics, Item, constraint::Items};

/// The dearest way of choosing that is tried: enough to pass over three exact matches.
pub(crate) const MAX_COST: u8 = 6;

/// More ways than this at one cost would be guessing, and slow.
const MAX_WAYS: usize = 200;

/// A run of tokens, and the items that it may stand for, each at a cost. `None` is no mention.
struct Spot {
    run: Range<usize>,
    choices: Choices,
}

type Choices = SmallVec<[(Option<Item>, u8); 2]>;

/// Matches of the same tokens, best first.
type Rivals = SmallVec<[Match; 1]>;

/// A clue in lower case with `@` for each mention, and the items mentioned, in order.
pub(crate) struct Skeleton {
    pub text: String,
    pub items: Items,
}

impl Skeleton {
    pub fn new(text: String, items: Items) -> Self {
        Self { text: tidied(text), items }
    }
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
    pub fn skeletons(&self, cost: u8) -> Option<impl Iterator<Item = Skeleton>> {
        (!self.are_too_many(cost)).then(|| {
            let mut chosen = SmallVec::<[Option<Item>; 8]>::new();
            // How many spots are decided, the choice for the last of them, and what is left to spend.
            let mut stack = SmallVec::<[(usize, Option<Item>, u8); 8]>::from_slice(&[(0, None, cost)]);
            std::iter::from_fn(move || {
                loop {
                    let (decided, choice, to_spend) = stack.pop()?;
                    if let Some(earlier) = decided.checked_sub(1) {
                        chosen.truncate(earlier);
                        chosen.push(choice);
                    }
                    match self.spots.get(decided) {
                        Some(spot) => {
                            for &(item, price) in spot.choices.iter().rev().filter(|(_, price)| *price <= to_spend) {
                                stack.push((decided + 1, item, to_spend - price));
                            }
                        }
                        None if to_spend == 0 => return Some(self.skeleton(&chosen)),
                        None => {}
                    }
                }
            })
        })
    }

    /// With each spot's cheapest choice, and a mention where that is only a little dearer than none.
    pub fn likeliest(&self) -> Skeleton {
        let choice =
            |spot: &Spot| spot.choices.iter().min_by_key(|&&(item, price)| price + u8::from(item.is_none()))?.0;
        self.skeleton(&self.spots.iter().map(choice).collect_vec())
    }

    fn are_too_many(&self, cost: u8) -> bool {
        let mut ways_by_cost = [0; MAX_COST as usize + 1];
        ways_by_cost[0] = 1;
        self.spots.iter().any(|spot| {
            for total in (0..=cost).rev() {
                let spent_before = spot.choices.iter().filter_map(|&(_, price)| total.checked_sub(price));
                ways_by_cost[usize::from(total)] = spent_before.map(|spent| ways_by_cost[usize::from(spent)]).sum();
            }
            ways_by_cost.iter().sum::<usize>() > MAX_WAYS
        })
    }

    fn skeleton(&self, chosen: &[Option<Item>]) -> Skeleton {
        let clue = self.matcher.clue;
        let (mut text, mut copied) = (String::with_capacity(clue.lower().len()), 0);
        for (spot, _) in self.spots.iter().zip(chosen).filter(|(_, item)| item.is_some()) {
            let span = clue.span(&spot.run);
            text.push_str(&clue.lower()[copied..span.start]);
            text.push('@');
            copied = span.end;
        }
        text.push_str(&clue.lower()[copied..]);
        Skeleton::new(text, chosen.iter().flatten().copied().collect())
    }
}

/// Without quotation marks, a final full stop or spare spaces.
fn tidied(mut text: String) -> String {
    if text.as_bytes().contains(&b'"') {
        text = text.replace('"', "");
    }
    text.truncate(text.trim_end_matches(['.', '!', ' ']).len());
    // With no early exit, many bytes are tested at once.
    let pairs = text.as_bytes().iter().zip(text.as_bytes().iter().skip(1));
    let has_spare_space = pairs.fold(false, |found, (&byte, &next)| {
        found | (next < b' ') | (byte == b' ') & ((next == b' ') | (next == b','))
    });
    if has_spare_space || text.starts_with(char::is_whitespace) {
        return text.split_whitespace().join(" ").replace(" ,", ",");
    }
    text
}

/// The longest matches that do not overlap, in order, each with its equally good rivals.
fn longest(mut matches: Vec<Match>) -> Vec<Rivals> {
    matches.sort_by_key(|found| (found.fit == Fit::Approximate, Reverse(found.run.len()), found.fit));
    let mut groups: Vec<Rivals> = Vec::with_capacity(matches.len());
    for found in matches {
        match groups.iter_mut().find(|group| group[0].run.start < found.run.end && found.run.start < group[0].run.end) {
            None => groups.push(smallvec![found]),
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

fn choices(matcher: &Matcher<'_>, groups: &[Rivals], index: usize) -> Choices {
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
    let cued = if group.len() > 1 { cued_categories(matcher, groups, index) } else { Vec::new() };
    let price = |found: &Match| match cued.is_empty() {
        true => taking + u8::from(found.fit > *fit),
        false => taking + 2 * u8::from(!cued.contains(&found.item.category)),
    };
    group.iter().map(|found| (Some(found.item), price(found))).chain(passing.map(|cost| (None, cost))).collect()
}

/// Of the categories that share a label, those that the words around it point to. The closer the words, the surer.
fn cued_categories(matcher: &Matcher<'_>, groups: &[Rivals], index: usize) -> Vec<usize> {
    let (clue, Heuristics { grammar, vocabulary, .. }) = (matcher.clue, matcher.heuristics);
    let rivals = groups[index].iter().map(|found| found.item.category).unique().collect_vec();
    let those = |test: &dyn Fn(&Column<'_>) -> bool| {
        rivals.iter().copied().filter(|&category| test(&matcher.columns[category])).collect_vec()
    };
    let is_of_people = |column: &Column<'_>| grammar.questions.people.is_match(column.name.lower());
    let named_by = |nearby: &[&str]| {
        let is_own = |word: &&str| those(&|column| column.words().contains(word)).len() == 1;
        those(&|column| column.words().filter(is_own).any(|word| nearby.iter().any(|near| related(word, near))))
    };
    let Match { run, item, .. } = &groups[index][0];
    if matcher.columns[item.category].labels[item.index].figure.is_some() {
        return named_by(&nearby_words(matcher, groups, index));
    }
    let after_last = index.checked_sub(1).map_or(0, |last| groups[last][0].run.end);
    let before = (after_last.max(run.start.saturating_sub(4))..run.start).map(|at| clue.at(at)).collect_vec();
    let said_of_it = before.iter().copied().filter(|word| !related(word, "name")).collect_vec();
    let signs = [
        those(&|column| vocabulary.cues(&before.join(" "), column.name.lower())),
        named_by(&said_of_it),
        named_by(&nearby_words(matcher, groups, index)),
        // A name that stands alone is that of one of the people.
        those(&|column| {
            is_of_people(column)
                && clue.is_capitalised(run.start)
                && !matches!(before.last(), Some(&("the" | "a" | "of" | "named" | "called" | "with")))
        }),
    ];
    signs.into_iter().find(|categories| !categories.is_empty()).unwrap_or_default()
}

/// An amount between two mentions with a comparison after it, as in "Rex is 4 years older than…", or
/// after both, as in "…by 4 years".
fn is_offset(matcher: &Matcher<'_>, groups: &[Rivals], index: usize) -> bool {
    let (Match { run, item, .. }, clue, heuristics) = (&groups[index][0], matcher.clue, matcher.heuristics);
    let figure = &matcher.columns[item.category].labels[item.index].figure;
    let compares_with = |next: &Rivals| {
        let between = &clue.lower()[clue.span(run).end..clue.span(&next[0].run).start];
        between.contains(" than ")
            || heuristics.grammar.link.preposition.is_match(between)
            || !heuristics.vocabulary.comparatives(between).is_empty()
    };
    let trails = || index > 1 && [1, 2].iter().any(|back| clue.at(run.start.saturating_sub(*back)) == "by");
    index > 0
        && heuristics.grammar.is_english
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
fn is_surely_meant(matcher: &Matcher<'_>, groups: &[Rivals], index: usize) -> bool {
    let Match { run, item, .. } = &groups[index][0];
    let label = &matcher.columns[item.category].labels[item.index];
    // With no grammar, nothing else tells the offset "4 years" from the label.
    let may_be_an_offset = |figure: &Figure| {
        let is_bare =
            matches!(figure.quantity, Quantity::Number(_) | Quantity::Ordinal(_)) && figure.run.len() == run.len();
        is_bare || !matcher.heuristics.grammar.is_english
    };
    let is_slight = label.figure.as_ref().is_some_and(may_be_an_offset) || label.tokens.lower().len() == 1;
    let casts_doubt = |other: &Match| {
        let touches = other.run.end == run.start || other.run.start == run.end;
        other.run != *run && other.fit <= Fit::Respelled && (touches || other.item == *item)
    };
    !is_slight && !groups.iter().any(|group| casts_doubt(&group[0]))
}

/// The word before a spot and the few after it, short of the next spot or punctuation.
fn nearby_words<'a>(matcher: &Matcher<'a>, groups: &[Rivals], index: usize) -> Vec<&'a str> {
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn tidying_skips_only_what_changes_nothing() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..3000 {
            let text: String =
                (0..rng.usize(..8)).filter_map(|_| rng.choice("aaa  ,.!\"\n".chars().collect_vec())).collect();
            let plain = text.replace('"', "").trim_end_matches(['.', '!', ' ']).split_whitespace().join(" ");
            assert_eq!(tidied(text.clone()), plain.replace(" ,", ","), "{text:?}");
        }
    }
}
