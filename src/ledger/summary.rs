//! Success per game and target. Serialised, a summary is a line of `stats --json`.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Serialize;
use strum::IntoEnumIterator;

use super::{Outcome, RoundRecord, Target};

#[derive(Debug, Serialize)]
pub struct Summary {
    pub game: String,
    pub target: Target,
    pub rounds: u32,
    #[serde(flatten)]
    pub outcomes: BTreeMap<Outcome, u32>,
    /// Rounds won, as a share of all rounds, from 0 to 1.
    pub success_rate: f64,
    /// Of the rounds won.
    pub median_ms: Option<f64>,
    pub last_played: Timestamp,
    pub strategies: BTreeMap<String, Record>,
    #[serde(skip)]
    winning_times: Vec<f64>,
}

#[derive(Debug, Default, Serialize)]
pub struct Record {
    pub rounds: u32,
    pub won: u32,
}

/// Adds rounds up into summaries.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<(String, Target), Summary>);

impl Tally {
    pub fn add(&mut self, round: &RoundRecord) {
        let summary = self.0.entry((round.game.clone(), round.target)).or_insert_with(|| Summary {
            game: round.game.clone(),
            target: round.target,
            rounds: 0,
            outcomes: Outcome::iter().map(|outcome| (outcome, 0)).collect(),
            success_rate: 0.0,
            median_ms: None,
            last_played: round.started_at,
            strategies: BTreeMap::new(),
            winning_times: Vec::new(),
        });
        summary.rounds += 1;
        let strategy = summary.strategies.entry(round.strategy.clone()).or_default();
        strategy.rounds += 1;
        strategy.won += u32::from(round.outcome == Outcome::Won);
        *summary.outcomes.entry(round.outcome).or_default() += 1;
        summary.last_played = summary.last_played.max(round.started_at);
        summary.winning_times.extend((round.outcome == Outcome::Won).then_some(round.ms.total));
    }

    pub fn summaries(self) -> Vec<Summary> {
        let finish = |mut summary: Summary| {
            summary.winning_times.sort_by(f64::total_cmp);
            summary.median_ms = summary.winning_times.get(summary.winning_times.len() / 2).copied();
            summary.success_rate = f64::from(summary.outcomes[&Outcome::Won]) / f64::from(summary.rounds);
            summary
        };
        self.0.into_values().map(finish).collect()
    }
}
