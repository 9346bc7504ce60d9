//! What became of each word that was typed.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::config::Patterns;
use crate::{ledger::Rulings, puzzles::wordtwist::Word};

/// One press of Enter.
#[derive(Debug, Deserialize)]
pub(super) struct Entry {
    typed: String,
    /// Each piece of text that appeared before the next.
    replies: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fate {
    /// It was in the field, whole, at an Enter.
    Sent,
    Refused,
    Accepted(i64),
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    /// With our own estimate of its points. A word that never went in whole has none.
    fates: HashMap<String, (Fate, u32)>,
}

impl Tally {
    /// `offered` has each word that has been typed, with its estimated points.
    pub fn note(&mut self, entries: &[Entry], offered: &HashMap<String, u32>, patterns: &Patterns) {
        for Entry { typed, replies } in entries {
            let typed = typed.trim().to_uppercase();
            if let Some(&estimate) = offered.get(&typed) {
                let (fate, _) = self.fates.entry(typed.clone()).or_insert((Fate::Sent, estimate));
                if *fate == Fate::Sent && replies.iter().any(|reply| patterns.refused.is_match(reply)) {
                    *fate = Fate::Refused;
                }
            }
            // An acceptance names its word, so it counts however late it comes.
            for reply in replies {
                let Some((word, points)) = acceptance(reply, patterns) else { continue };
                // The total reads just like the reply to the word SCORE.
                let is_total = patterns.score.is_match(reply) && word != typed;
                if let Some((fate, _)) = self.fates.get_mut(&word).filter(|_| !is_total) {
                    *fate = Fate::Accepted(if let Fate::Accepted(own) = *fate { own.min(points) } else { points });
                }
            }
        }
    }

    /// Until a word is seen to be accepted, silence may only mean that we cannot read the replies.
    pub fn has_landed(&self, word: &Word) -> bool {
        self.fates.get(&word.word).is_some_and(|&(fate, _)| fate != Fate::Sent || !self.is_readable())
    }

    pub fn is_empty(&self) -> bool {
        self.fates.is_empty()
    }

    /// By the page's replies, or else by our own estimate.
    pub fn points(&self) -> i64 {
        let is_readable = self.is_readable();
        let points = self.fates.values().map(|&(fate, estimate)| match fate {
            Fate::Accepted(points) => points,
            Fate::Sent if !is_readable => estimate.into(),
            _ => 0,
        });
        points.sum()
    }

    pub fn rulings(&self) -> Rulings {
        let ruled = self.fates.iter().filter(|(_, (fate, _))| *fate != Fate::Sent);
        let rulings = ruled.map(|(word, (fate, _))| (word.clone(), *fate != Fate::Refused));
        if self.is_readable() { rulings.collect() } else { Rulings::new() }
    }

    pub fn details(&self, has_sites_score: bool) -> Value {
        let accepted = self.is_readable().then(|| self.accepted());
        let share = accepted.map(|accepted| (accepted as f64 / self.fates.len() as f64 * 1e4).round() / 1e4);
        json!({
            "words": self.fates.len(), "accepted": accepted, "accepted_share": share,
            "score_is_estimate": !has_sites_score && accepted.is_none(),
        })
    }

    fn accepted(&self) -> usize {
        self.fates.values().filter(|(fate, _)| matches!(fate, Fate::Accepted(_))).count()
    }

    fn is_readable(&self) -> bool {
        self.fates.values().any(|(fate, _)| matches!(fate, Fate::Accepted(_)))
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
        let (mut tally, entries) = (Tally::default(), Vec::<Entry>::deserialize(entries).unwrap());
        tally.note(&entries, &offered, &config["patterns"].clone().try_into().unwrap());
        tally
    }

    #[test]
    fn only_a_word_that_went_in_whole_and_was_answered_is_ruled_on() {
        let tally = tally(json!([
            { "typed": "score", "replies": ["Invalid word"] },
            { "typed": "timer", "replies": ["TIMER: 01:59"] },
            { "typed": "cor", "replies": ["Invalid word"] },
            { "typed": "rote", "replies": [] },
            { "typed": "", "replies": ["ROTE: 5", "SCORE: 5"] },
        ]));
        assert_eq!(tally.rulings(), Rulings::from([("SCORE".into(), false), ("ROTE".into(), true)]));
        assert_eq!((tally.points(), &tally.details(false)["accepted_share"]), (5, &json!(0.3333)));
    }

    #[test]
    fn unreadable_replies_teach_nothing_and_leave_an_estimate() {
        let tally =
            tally(json!([{ "typed": "core", "replies": ["Nice!"] }, { "typed": "rote", "replies": ["Invalid word"] }]));
        assert_eq!((tally.rulings(), tally.points()), (Rulings::new(), 3));
        assert_eq!(
            tally.details(false),
            json!({ "words": 2, "accepted": null, "accepted_share": null, "score_is_estimate": true })
        );
    }
}
