//! Success per game and target. Serialised, a summary is a line of `stats --json`.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;
use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};
use serde::Serialize;
use strum::IntoEnumIterator;

use super::{Filter, Ledger, Outcome, Streak, Target, tallies::Tally};

#[derive(Debug, Serialize)]
pub struct Summary {
    pub game: String,
    pub target: Target,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    pub rounds: u32,
    #[serde(flatten)]
    pub outcomes: BTreeMap<Outcome, u32>,
    /// Rounds won or completed, as a share of all rounds, from 0 to 1.
    pub success_rate: f64,
    /// Of those rounds.
    pub median_ms: Option<f64>,
    pub p90_ms: Option<f64>,
    pub p99_ms: Option<f64>,
    pub last_played: Timestamp,
    pub strategies: BTreeMap<String, Record>,
    /// As it stands now, whatever the filter.
    pub streak: Streak,
}

#[derive(Debug, Default, Serialize)]
pub struct Record {
    pub rounds: u32,
    pub won: u32,
}

impl Ledger {
    pub fn summaries(&self, filter: &Filter) -> Result<Vec<Summary>> {
        // One view of the ledger, so that the counts and the times agree.
        let _view = self.connection.unchecked_transaction()?;
        let tallies = self.tallies(filter)?;
        let groups = tallies
            .chunk_by(|one, other| (&one.game, one.target, &one.page) == (&other.game, other.target, &other.page));
        groups.map(|group| self.summary(group, filter)).try_collect()
    }

    fn summary(&self, tallies: &[Tally], filter: &Filter) -> Result<Summary> {
        let Tally { game, target, page, last_started, .. } = &tallies[0];
        let mut outcomes: BTreeMap<_, _> = Outcome::iter().map(|outcome| (outcome, 0)).collect();
        let (mut strategies, mut last_played) = (BTreeMap::<_, Record>::new(), *last_started);
        for tally in tallies {
            *outcomes.entry(tally.outcome).or_default() += tally.rounds;
            let record = strategies.entry(tally.strategy.clone()).or_default();
            record.rounds += tally.rounds;
            record.won += if tally.outcome.is_success() { tally.rounds } else { 0 };
            last_played = last_played.max(tally.last_started);
        }
        let (rounds, won) = (outcomes.values().sum(), outcomes[&Outcome::Won] + outcomes[&Outcome::Completed]);
        let percentile = |percent: u32| {
            // Counted from the slowest win, which is the nearer end.
            let slower = (i64::from(won) - 1) - i64::from(won) * i64::from(percent) / 100;
            let mut query = self.connection.prepare_cached(
                "SELECT total_ms FROM rounds INDEXED BY wins_by_time
                 WHERE outcome IN ('won', 'completed') AND game = ? AND target = ? AND page IS ? AND started_at >= ?
                 ORDER BY total_ms DESC LIMIT ? OFFSET ?",
            )?;
            let values = params![game, target.to_string(), page, filter.values().3, won.min(1), slower];
            query.query_row(values, |row| row.get(0)).optional()
        };
        Ok(Summary {
            game: game.clone(),
            target: *target,
            page: page.clone(),
            rounds,
            outcomes,
            success_rate: f64::from(won) / f64::from(rounds),
            median_ms: percentile(50)?,
            p90_ms: percentile(90)?,
            p99_ms: percentile(99)?,
            last_played,
            strategies,
            streak: self.streak(page.as_ref().unwrap_or(game), *target)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::ledger::{RoundRecord, Timings};

    fn round((is_live, outcome, second, ms): (bool, usize, i64, u16)) -> RoundRecord {
        RoundRecord {
            id: 0,
            game: "logic".into(),
            target: if is_live { Target::Live } else { Target::Arcade },
            page: None,
            variant: String::new(),
            strategy: "clues".into(),
            started_at: Timestamp::from_second(second).unwrap(),
            outcome: Outcome::iter().nth(outcome).unwrap_or(Outcome::Won),
            reason: None,
            score: None,
            details: None,
            ms: Timings { total: ms.into(), ..Timings::default() },
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        /// Times are multiples of 20 minutes, around the end of the first 30 days, so that many fall on an edge.
        #[test]
        fn tallies_agree_with_counting_the_rounds(
            drawn in vec((any::<bool>(), 0..12usize, (2060..2280i64).prop_map(|step| step * 1200), any::<u16>()), 0..80),
            since in (4120..4560i64).prop_map(|step| step * 600),
            pruned in 0..10usize,
        ) {
            let (ledger, mut all) = (Ledger::in_memory().unwrap(), drawn.into_iter().map(round).collect_vec());
            all.iter_mut().for_each(|round| ledger.record(round).unwrap());
            ledger.connection.execute("DELETE FROM rounds WHERE id <= ?", [pruned as i64]).unwrap();
            let since = Timestamp::from_second(since).unwrap();
            let kept = all.iter().skip(pruned).filter(|round| round.started_at >= since).collect_vec();

            let summaries = ledger.summaries(&Filter { since: Some(since), ..Filter::default() }).unwrap();
            prop_assert_eq!(summaries.iter().map(|summary| summary.rounds as usize).sum::<usize>(), kept.len());
            let latest = ledger.latest_rounds(&Filter { since: Some(since), ..Filter::default() }, 9).unwrap();
            prop_assert_eq!(latest.iter().collect_vec(), kept.iter().copied().rev().take(9).collect_vec());
            for summary in summaries {
                let own = kept.iter().filter(|round| round.target == summary.target);
                let wins = own.filter(|round| round.outcome.is_success()).map(|round| round.ms.total);
                let times = wins.sorted_by(f64::total_cmp).collect_vec();
                prop_assert_eq!((summary.outcomes[&Outcome::Won] + summary.outcomes[&Outcome::Completed]) as usize, times.len());
                prop_assert_eq!(summary.median_ms, times.get(times.len() / 2).copied());
                prop_assert_eq!(summary.p90_ms, times.get(times.len() * 9 / 10).copied());

                let latest = all.iter().rev().filter(|round| round.target == summary.target).map(|round| round.outcome);
                let latest = latest.filter(|&outcome| outcome != Outcome::Interrupted).collect_vec();
                let since_win = latest.iter().take_while(|&&outcome| !outcome.is_success()).collect_vec();
                let unconfirmed = since_win.iter().filter(|outcome| ***outcome == Outcome::Unconfirmed).count() as u32;
                let wins = latest.iter().take_while(|&&outcome| outcome.is_success()).count() as u32;
                prop_assert_eq!(summary.streak, Streak { wins, unconfirmed, failures: since_win.len() as u32 - unconfirmed });
            }
        }
    }
}
