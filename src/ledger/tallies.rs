//! Counting rounds without reading them: whole hours and days are already counted in `tallies`.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::{Row, params};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer, ser::SerializeMap};
use strum::IntoEnumIterator;

use super::{Filter, Ledger, Outcome, Target, parsed};

/// In seconds: 30 days, a day and an hour.
const SPANS: [i64; 3] = [2_592_000, 86_400, 3600];

/// What a tally's label is.
#[derive(Debug, Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Facet {
    Strategy,
    Variant,
    /// Only rounds with a reason have one.
    Cause,
}

/// Rounds of different kinds are never counted together.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Kind {
    pub game: String,
    pub target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
}

impl Kind {
    /// What its streak and its words are kept under: its page, or else its game.
    pub fn subject(&self) -> &str {
        self.page.as_deref().unwrap_or(&self.game)
    }

    /// A page is one subject, whichever games were found on it.
    pub fn shares_subject(&self, other: &Self) -> bool {
        (self.subject(), self.target) == (other.subject(), other.target)
    }

    /// Its page, or else its target.
    pub fn place(&self) -> &str {
        self.page.as_deref().unwrap_or(self.target.into())
    }
}

/// The rounds that have all of these in common.
pub(super) struct Tally {
    pub kind: Kind,
    pub label: String,
    pub outcome: Outcome,
    pub rounds: u32,
    pub total_ms: f64,
    pub last_started: Timestamp,
    /// No round of them has an id outside these.
    pub first_round: i64,
    pub last_round: i64,
}

impl Tally {
    fn of_none(row: &Row<'_>) -> Result<Self> {
        let page = row.get::<_, Option<String>>(2)?.filter(|page| !page.is_empty());
        Ok(Self {
            kind: Kind { game: row.get(0)?, target: parsed(row, "target")?, page },
            label: row.get(3)?,
            outcome: parsed(row, "outcome")?,
            rounds: 0,
            total_ms: 0.0,
            last_started: Timestamp::MIN,
            first_round: i64::MAX,
            last_round: 0,
        })
    }

    fn add(&mut self, row: &Row<'_>) -> Result<()> {
        self.total_ms += row.get::<_, f64>(5)?;
        self.rounds += row.get::<_, u32>(6)?;
        self.last_started = self.last_started.max(Timestamp::from_second(row.get(7)?)?);
        (self.first_round, self.last_round) = (self.first_round.min(row.get(8)?), self.last_round.max(row.get(9)?));
        Ok(())
    }
}

/// How some rounds ended.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Counts {
    outcomes: BTreeMap<Outcome, u32>,
    success_ms: f64,
}

impl Counts {
    pub(super) fn add(&mut self, tally: &Tally) {
        *self.outcomes.entry(tally.outcome).or_default() += tally.rounds;
        self.success_ms += if tally.outcome.is_success() { tally.total_ms } else { 0.0 };
    }

    pub fn of(&self, outcome: Outcome) -> u32 {
        self.sum(|own| own == outcome)
    }

    pub fn rounds(&self) -> u32 {
        self.sum(|_| true)
    }

    pub fn successes(&self) -> u32 {
        self.sum(Outcome::is_success)
    }

    pub fn failures(&self) -> u32 {
        self.sum(Outcome::is_failure)
    }

    pub fn interrupted(&self) -> u32 {
        self.of(Outcome::Interrupted)
    }

    /// From 0 to 1, of the rounds that were not interrupted.
    pub fn success(&self) -> Option<f64> {
        ratio(self.successes().into(), self.rounds() - self.interrupted())
    }

    /// Of the successes.
    pub fn mean_ms(&self) -> Option<f64> {
        ratio(self.success_ms, self.successes()).map(|ms| (ms * 100.0).round() / 100.0)
    }

    /// Those that occur.
    pub fn outcomes(&self) -> impl Iterator<Item = (Outcome, u32)> {
        self.outcomes.clone().into_iter()
    }

    fn sum(&self, counts: impl Fn(Outcome) -> bool) -> u32 {
        self.outcomes().filter(|&(outcome, _)| counts(outcome)).map(|(_, rounds)| rounds).sum()
    }
}

fn ratio(sum: f64, rounds: u32) -> Option<f64> {
    (rounds > 0).then(|| sum / f64::from(rounds))
}

impl<'a> std::iter::Sum<&'a Self> for Counts {
    fn sum<Parts: Iterator<Item = &'a Self>>(parts: Parts) -> Self {
        parts.fold(Self::default(), |mut all, part| {
            part.outcomes().for_each(|(outcome, rounds)| *all.outcomes.entry(outcome).or_default() += rounds);
            Self { success_ms: all.success_ms + part.success_ms, ..all }
        })
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("rounds", &self.rounds())?;
        Outcome::iter().try_for_each(|outcome| fields.serialize_entry(&outcome, &self.of(outcome)))?;
        fields.serialize_entry("success_rate", &ratio(self.successes().into(), self.rounds()))?;
        fields.serialize_entry("uninterrupted_success_rate", &self.success())?;
        fields.serialize_entry("mean_ms", &self.mean_ms())?;
        fields.end()
    }
}

/// Cuts a range of seconds into as few whole spans as it can. What is left at the ends has none.
fn cut(from: i64, to: i64, spans: &[i64]) -> Vec<(Option<i64>, i64, i64)> {
    let Some((&span, shorter)) = spans.split_first() else {
        return Vec::from_iter((from < to).then_some((None, from, to)));
    };
    match ((from + span - 1).div_euclid(span) * span, to.div_euclid(span) * span) {
        (first, last) if first < last => {
            [cut(from, first, shorter), vec![(Some(span), first, last)], cut(last, to, shorter)].concat()
        }
        _ => cut(from, to, shorter),
    }
}

impl Ledger {
    /// Goes by all of the filter but its ids and its limit.
    pub(super) fn tallies(&self, filter: &Filter, facet: Facet) -> Result<Vec<Tally>> {
        let ([game, target, page, outcomes], [since, until]) = (filter.values(), filter.seconds());
        let (name, mut tallies, mut key) = (<&str>::from(facet), FxHashMap::<Vec<u8>, Tally>::default(), Vec::new());
        for (span, from, to) in cut(since, until, &SPANS) {
            let source = match span {
                Some(span) => format!(
                    "rounds, last_started, first_round, last_round FROM tallies
                     WHERE span = {span} AND start >= ?5 AND start < ?6 AND rounds > 0"
                ),
                None => "1, started_at, id, id FROM facets WHERE started_at >= ?5 AND started_at < ?6".to_owned(),
            };
            let mut query = self.connection.prepare_cached(&format!(
                "SELECT game, target, page, label, outcome, total_ms, {source} AND facet = '{name}' AND {}",
                Filter::TEST
            ))?;
            // GROUP BY would sort them all, which takes several times as long.
            let mut rows = query.query(params![game, target, page, outcomes, from, to])?;
            while let Some(row) = rows.next()? {
                key.clear();
                for column in 0..5 {
                    key.extend(row.get_ref(column)?.as_bytes_or_null()?.unwrap_or_default().iter().chain(&[0]));
                }
                match tallies.get_mut(&key) {
                    Some(tally) => tally.add(row)?,
                    None => tallies.entry(key.clone()).or_insert(Tally::of_none(row)?).add(row)?,
                }
            }
        }
        Ok(tallies.into_values().collect())
    }

    pub fn counts(&self, filter: &Filter) -> Result<BTreeMap<Kind, Counts>> {
        let mut counts = BTreeMap::<_, Counts>::new();
        self.tallies(filter, Facet::Strategy)?
            .iter()
            .for_each(|own| counts.entry(own.kind.clone()).or_default().add(own));
        Ok(counts)
    }

    /// When a round of each kind last began.
    pub fn last_played(&self) -> Result<HashMap<Kind, Timestamp>> {
        let tallies = self.tallies(&Filter::default(), Facet::Strategy)?.into_iter();
        Ok(tallies.map(|tally| (tally.kind, tally.last_started)).into_grouping_map().max())
    }

    pub fn count_rounds(&self, filter: &Filter) -> Result<u32> {
        Ok(self.counts(filter)?.values().map(Counts::rounds).sum())
    }
}
