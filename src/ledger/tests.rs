use itertools::Itertools;
use jiff::Timestamp;
use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};
use strum::IntoEnumIterator;

use super::*;

/// Times are multiples of 20 minutes, around the end of the first 30 days, so that many fall on an edge.
pub fn some_time() -> impl Strategy<Value = Timestamp> {
    (2060..2280i64).prop_map(|step| Timestamp::from_second(step * 1200).unwrap())
}

pub fn some_round(time: impl Strategy<Value = Timestamp>) -> impl Strategy<Value = RoundRecord> {
    (any::<bool>(), 0..12usize, time, any::<u16>()).prop_map(|(is_live, outcome, started_at, ms)| {
        let outcome = Outcome::iter().nth(outcome).unwrap_or(Outcome::Won);
        RoundRecord {
            id: 0,
            game: "logic".into(),
            target: if is_live { Target::Live } else { Target::Arcade },
            page: None,
            variant: format!("level {}", ms % 3),
            strategy: "clues".into(),
            started_at,
            outcome,
            reason: (!outcome.is_success()).then(|| format!("{ms} {}", ["cells", "clues"][usize::from(ms % 2)])),
            score: None,
            details: None,
            ms: Timings { total: ms.into(), ..Timings::default() },
        }
    })
}

pub fn config() -> ProptestConfig {
    ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn tallies_agree_with_counting_the_rounds(
        mut all in vec(some_round(some_time()), 0..80),
        since in some_time(),
        until in option::of(some_time()),
        outcomes in option::of(prop::sample::select(vec!["failed", "won", "Lost, completed"])),
        pruned in 0..10usize,
    ) {
        let ledger = Ledger::in_memory().unwrap();
        all.iter_mut().for_each(|round| ledger.record(round).unwrap());
        ledger.connection.execute("DELETE FROM rounds WHERE id <= ?", [pruned as i64]).unwrap();
        let passes = |round: &&RoundRecord| {
            let is_named = |names: &str| names.to_lowercase().contains(&round.outcome.to_string());
            (since..until.unwrap_or(Timestamp::MAX)).contains(&round.started_at)
                && outcomes.is_none_or(|names| is_named(names) || names == "failed" && round.outcome.is_failure())
        };
        let kept = all.iter().skip(pruned).filter(passes).collect_vec();
        let outcomes = outcomes.map(|names| names.parse().unwrap());
        let filter = Filter { since: Some(since), until, outcomes, ..Filter::default() };

        let summaries = ledger.summaries(&filter).unwrap();
        prop_assert_eq!(summaries.iter().map(|summary| summary.counts.rounds() as usize).sum::<usize>(), kept.len());
        let latest = ledger.latest_rounds(&filter, 9).unwrap();
        prop_assert_eq!(latest.iter().collect_vec(), kept.iter().copied().rev().take(9).collect_vec());
        let mut listed = Vec::new();
        let list = |round| {
            listed.push(round);
            Ok(())
        };
        ledger.for_each_round(&filter, list).unwrap();
        prop_assert_eq!(&listed.iter().collect_vec(), &kept);

        for summary in summaries {
            let own = kept.iter().filter(|round| round.target == summary.kind.target);
            let wins = own.filter(|round| round.outcome.is_success()).map(|round| round.ms.total);
            let times = wins.sorted_by(f64::total_cmp).collect_vec();
            prop_assert_eq!(summary.counts.successes() as usize, times.len());
            let median = times.get(times.len() / 2).map(|upper| (upper + times[(times.len() - 1) / 2]) / 2.0);
            prop_assert_eq!((summary.median_ms, summary.p90_ms), (median, times.get(times.len() * 9 / 10).copied()));

            for by in Grouping::iter() {
                let parts = ledger.parts(&filter, by).unwrap();
                let own = parts.iter().filter(|part| part.kind == summary.kind).map(|part| &part.counts);
                prop_assert_eq!(&own.sum::<Counts>(), &summary.counts);
            }
            let causes = ledger.causes(&filter, usize::MAX).unwrap();
            let causes = causes.iter().filter(|cause| cause.kind == summary.kind).collect_vec();
            prop_assert_eq!(causes.iter().map(|cause| cause.rounds).sum::<u32>(), summary.counts.failures());
            prop_assert!(causes.iter().counts_by(|cause| cause.outcome).into_values().all(|count| count <= 2));

            let latest = all.iter().rev().filter(|round| round.target == summary.kind.target).map(|round| round.outcome);
            let latest = latest.filter(|&outcome| outcome != Outcome::Interrupted).collect_vec();
            let since_win = latest.iter().take_while(|&&outcome| !outcome.is_success()).collect_vec();
            let unconfirmed = since_win.iter().filter(|outcome| ***outcome == Outcome::Unconfirmed).count() as u32;
            let wins = latest.iter().take_while(|&&outcome| outcome.is_success()).count() as u32;
            prop_assert_eq!(summary.streak, Streak { wins, unconfirmed, failures: since_win.len() as u32 - unconfirmed });
        }
    }
}

#[test]
fn one_game_can_be_resumed_while_all_are_paused() {
    let ledger = Ledger::in_memory().unwrap();
    let after = |subject, is_paused| {
        ledger.switch(subject, is_paused).unwrap();
        ["logic", "wordle"].map(|game| ledger.switches().unwrap().is_paused(game))
    };
    assert_eq!(after(Some("logic"), true), [true, false]);
    assert_eq!(after(None, true), [true, true]);
    assert_eq!(after(Some("logic"), false), [false, true]);
    assert_eq!(after(Some("logic"), true), [true, true]);
    assert_eq!(after(None, false), [false, false]);
}
