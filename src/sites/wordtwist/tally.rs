//! What became of each word that was typed.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::config::Patterns;
use crate::{ledger::Rulings, puzzles::wordtwist::Word};

/// One press of Enter.
#[derive(Debug, Deserialize)]
pub(super) struct Typed {
    typed: String,
    /// Each piece of text that appeared before the next.
    replies: Vec<String>,
}

/// From the least known to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    /// It was in the field, whole, at an Enter, and nothing came of that.
    Ignored,
    /// Some text appeared that we cannot read.
    Answered,
    Refused,
    Accepted(i64),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tally {
    /// With our own estimate of its points. A word that never went in whole has none.
    fates: HashMap<String, (Fate, u32)>,
    /// A reply has come after the next word was typed.
    pub replies_late: bool,
}

impl Tally {
    /// Takes in one batch's entries, as often as they grow. `offered` has each word that may be typed,
    /// with its estimated points.
    pub fn note(&mut self, entries: &[Typed], offered: &HashMap<String, u32>, patterns: &Patterns) {
        let words: Vec<_> = entries.iter().map(|entry| entry.typed.trim().to_uppercase()).collect();
        for (word, &estimate) in words.iter().filter_map(|word| offered.get_key_value(word)) {
            self.fates.entry(word.clone()).or_insert((Fate::Ignored, estimate));
        }
        // The reply to the word SCORE reads just like the total.
        let is_like_total = |word: &str| patterns.score.is_match(&format!("{word}: 1"));
        for (typed, entry) in words.iter().zip(entries) {
            for (word, points) in entry.replies.iter().filter_map(|reply| acceptance(reply, patterns)) {
                let is_total = is_like_total(&word) && (word != *typed || self.replies_late);
                if let Some((fate, _)) = self.fates.get_mut(&word).filter(|_| !is_total) {
                    self.replies_late |= word != *typed;
                    *fate = Fate::Accepted(if let Fate::Accepted(own) = *fate { own.min(points) } else { points });
                }
            }
        }

        // A refusal names no word. Late ones can only be counted, and must cover all that were not accepted.
        let refusals = |entry: &Typed| entry.replies.iter().filter(|reply| patterns.refused.is_match(reply)).count();
        let unaccepted = words.iter().filter(|word| !matches!(self.fates.get(*word), Some((Fate::Accepted(_), _))));
        let are_all_refused =
            entries.iter().map(refusals).sum::<usize>() >= unaccepted.filter(|word| !is_like_total(word)).count();
        for (word, entry) in words.iter().zip(entries) {
            let is_refused =
                if self.replies_late { are_all_refused && !is_like_total(word) } else { refusals(entry) > 0 };
            let is_answered = entry.replies.iter().any(|reply| !patterns.clock.is_match(reply));
            let seen = if is_refused {
                Fate::Refused
            } else if is_answered {
                Fate::Answered
            } else {
                Fate::Ignored
            };
            self.fates.entry(word.clone()).and_modify(|(fate, _)| *fate = seen.max(*fate));
        }
    }

    /// Those of some words that have not had the best reply that this page is known to give.
    pub fn not_landed<'a>(&self, words: impl Iterator<Item = &'a Word>) -> Vec<&'a Word> {
        let enough = self.least_that_counts();
        words.filter(|word| self.fates.get(&word.word).is_none_or(|&(fate, _)| fate < enough)).collect()
    }

    fn least_that_counts(&self) -> Fate {
        match self.fates.values().map(|&(fate, _)| fate).max() {
            Some(Fate::Accepted(_)) => Fate::Refused,
            Some(Fate::Answered | Fate::Refused) => Fate::Answered,
            _ => Fate::Ignored,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.fates.is_empty()
    }

    /// By the page's replies, or else by our own estimate.
    pub fn points(&self) -> i64 {
        let enough = self.least_that_counts();
        let points = self.fates.values().map(|&(fate, estimate)| match fate {
            Fate::Accepted(points) => points,
            Fate::Ignored | Fate::Answered if fate >= enough => estimate.into(),
            _ => 0,
        });
        points.sum()
    }

    pub fn rulings(&self) -> Rulings {
        let ruled = self.fates.iter().filter(|(_, (fate, _))| *fate >= Fate::Refused);
        let rulings = ruled.map(|(word, (fate, _))| (word.clone(), *fate != Fate::Refused));
        if self.is_readable() { rulings.collect() } else { Rulings::new() }
    }

    /// Our own sum is no score, so where the site gave none it is among these.
    pub fn details(&self, has_sites_score: bool) -> Value {
        let accepted = self.is_readable().then(|| self.accepted());
        let share = accepted.map(|accepted| (accepted as f64 / self.fates.len() as f64 * 1e4).round() / 1e4);
        json!({
            "words": self.fates.len(), "accepted": accepted, "accepted_share": share,
            "score_is_estimate": !has_sites_score, "estimate": (!has_sites_score).then(|| self.points()),
        })
    }

    fn accepted(&self) -> usize {
        self.fates.values().filter(|(fate, _)| matches!(fate, Fate::Accepted(_))).count()
    }

    fn is_readable(&self) -> bool {
        self.accepted() > 0
    }
}

fn acceptance(reply: &str, patterns: &Patterns) -> Option<(String, i64)> {
    let found = patterns.accepted.captures(reply)?;
    Some((found.get(1)?.as_str().to_uppercase(), found.get(2)?.as_str().parse::<u32>().ok()?.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(entries: Value) -> Tally {
        let config: toml::Table = include_str!("../../../config/sites/wordtwist.toml").parse().unwrap();
        let offered = ["SCORE", "TIMER", "CORE", "ROTE"].map(|word| (word.to_owned(), 3)).into();
        let (mut tally, entries) = (Tally::default(), Vec::<Typed>::deserialize(entries).unwrap());
        tally.note(&entries, &offered, &config["patterns"].clone().try_into().unwrap());
        tally
    }

    #[test]
    fn only_a_word_that_went_in_whole_and_was_answered_is_ruled_on() {
        let tally = tally(json!([
            { "typed": "score", "replies": ["Invalid word"] },
            { "typed": "timer", "replies": ["TIMER: 01:59"] },
            { "typed": "cor", "replies": ["Invalid word"] },
            { "typed": "rote", "replies": ["ROTE: 5", "SCORE: 5"] },
        ]));
        assert_eq!(tally.rulings(), Rulings::from([("SCORE".into(), false), ("ROTE".into(), true)]));
        assert_eq!((tally.points(), &tally.details(false)["accepted_share"]), (5, &json!(0.3333)));
    }

    #[test]
    fn late_refusals_count_only_if_there_is_one_for_each_word_left() {
        let rulings = |replies: &[&str]| {
            let early = ["score", "core", "rote"].map(|word| json!({ "typed": word, "replies": [] }));
            tally(early.into_iter().chain([json!({ "typed": "timer", "replies": replies })]).collect()).rulings()
        };
        let some = ["SCORE: 4", "CORE: 3", "SCORE: 7", "Invalid word"];
        assert_eq!(rulings(&some), Rulings::from([("CORE".into(), true)]));
        let all = [("CORE".into(), true), ("ROTE".into(), false), ("TIMER".into(), false)];
        assert_eq!(rulings(&[&some[..], &["Invalid word"]].concat()), Rulings::from(all));
    }

    #[test]
    fn silence_after_a_refusal_is_a_word_that_did_not_land() {
        let tally = tally(
            json!([{ "typed": "core", "replies": ["Invalid word"] }, { "typed": "rote", "replies": ["TIMER: 01:59"] }]),
        );
        let words = ["CORE", "ROTE"].map(|word| Word { word: word.into(), points: 3, path: Vec::new() });
        assert_eq!(tally.not_landed(words.iter()), [&words[1]]);
    }

    #[test]
    fn unreadable_replies_teach_nothing_and_leave_an_estimate() {
        let tally =
            tally(json!([{ "typed": "core", "replies": ["Nice!"] }, { "typed": "rote", "replies": ["Invalid word"] }]));
        assert_eq!((tally.rulings(), tally.points()), (Rulings::new(), 3));
        assert_eq!(
            tally.details(false),
            json!({ "words": 2, "accepted": null, "accepted_share": null, "score_is_estimate": true, "estimate": 3 })
        );
    }
}
