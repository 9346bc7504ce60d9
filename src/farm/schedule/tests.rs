use itertools::Itertools;
use jiff::{SignedDuration, tz::TimeZone};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use super::*;

/// So many seconds after 23:00, where the day ends two hours before UTC's.
fn at(second: i64) -> ZonedDateTime {
    let start: Timestamp = "2026-03-02T21:00:00Z".parse().unwrap();
    (start + SignedDuration::from_secs(second)).to_zoned_datetime(TimeZone::fixed(jiff::tz::offset(2)))
}

fn until(second: i64) -> Claim {
    Claim::Wait(Some(at(second).timestamp()))
}

/// Games with the default settings, but for these.
fn schedule(games: impl IntoIterator<Item = Value>) -> Schedule {
    let defaults: Value = toml::from_str(include_str!("../../../config/default.toml")).unwrap();
    let slots = games.into_iter().map(|changes| {
        let mut rules = defaults["games"]["default"].clone();
        rules.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        Slot::new(serde_json::from_value(rules).unwrap(), false, None, &at(0))
    });
    Schedule { slots: slots.collect(), limits: serde_json::from_value(defaults["farm"].clone()).unwrap() }
}

impl Schedule {
    #[track_caller]
    fn play(&mut self, second: i64, streak: Streak) -> usize {
        let Claim::Game(index) = self.claim(&at(second)) else { panic!("nothing is ready at {second} s") };
        self.finish(index, streak, Duration::ZERO, at(second).timestamp());
        index
    }
}

fn failed(failures: u32) -> Streak {
    Streak { failures, ..Streak::default() }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(40) })]

    #[test]
    fn each_cycle_gives_every_game_its_weight(weights in vec(1..9usize, 1..6)) {
        let mut schedule = schedule(weights.iter().map(|weight| json!({ "weight": weight })));
        for _ in 0..2 {
            let counts = (0..weights.iter().sum()).map(|_| schedule.play(0, failed(0))).counts();
            prop_assert_eq!(&(0..weights.len()).map(|index| counts[&index]).collect_vec(), &weights);
        }
    }
}

#[test]
fn failures_back_off_then_pause_and_a_probe_that_wins_ends_it() {
    let (mut schedule, mut now) = (schedule([json!({})]), 0);
    for (failures, rest) in (1..).zip([1, 2, 4, 8, 600, 600]) {
        schedule.play(now, failed(failures));
        now += rest;
        assert_eq!(schedule.claim(&at(now - 1)), until(now));
    }
    assert_eq!([(); 2].map(|()| schedule.claim(&at(now))), [Claim::Game(0), Claim::Wait(None)]);
    schedule.finish(0, failed(0), Duration::ZERO, at(now).timestamp());
    assert_eq!([(); 2].map(|()| schedule.claim(&at(now))), [Claim::Game(0), Claim::Game(0)]);
}

#[test]
fn other_games_play_while_one_is_paused_and_it_earns_no_credit() {
    let mut schedule = schedule([json!({}), json!({})]);
    assert_eq!(schedule.play(0, Streak { unconfirmed: 3, ..Streak::default() }), 0);
    assert!((1..600).all(|second| schedule.play(second, failed(0)) == 1));
    assert_eq!((0..10).filter(|_| schedule.play(600, failed(0)) == 0).count(), 5);
}

#[test]
fn a_pause_runs_from_the_end_of_a_round_and_allows_one_at_a_time() {
    let mut schedule = schedule([json!({ "pause": 30 })]);
    assert_eq!([(); 2].map(|()| schedule.claim(&at(0))), [Claim::Game(0), Claim::Wait(None)]);
    schedule.finish(0, failed(0), Duration::ZERO, at(5).timestamp());
    assert_eq!(schedule.claim(&at(5)), until(35));
}

#[test]
fn the_daily_cap_counts_rounds_in_flight_and_lasts_until_local_midnight() {
    let mut schedule = schedule([json!({ "daily_cap": 3 })]);
    schedule.slots[0].played_today = 2;
    assert_eq!([(); 2].map(|()| schedule.claim(&at(0))), [Claim::Game(0), until(3600)]);
}

#[test]
fn each_firing_allows_its_rounds_and_missed_ones_do_not_add_up() {
    let mut schedule = schedule([json!({ "cron": "*/15 23 * * *", "cron_rounds": 2 })]);
    assert_eq!(schedule.claim(&at(0)), until(900));
    assert_eq!([(); 3].map(|()| schedule.claim(&at(2000))), [Claim::Game(0), Claim::Game(0), until(2700)]);
}

#[test]
fn a_site_that_is_paused_holds_no_worker() {
    let mut schedule = schedule([json!({}), json!({})]);
    schedule.slots[0].site_pause = Some(Pause { until: at(3600).timestamp(), refusal: None });
    assert!((0..5).all(|second| schedule.play(second, failed(0)) == 1));
}

#[test]
fn a_firing_that_the_cap_blocks_is_not_played_after_midnight() {
    let mut schedule = schedule([json!({ "cron": "30 23 * * *", "daily_cap": 1 })]);
    schedule.slots[0].played_today = 1;
    assert_eq!(schedule.claim(&at(1800)), until(3600));
    schedule.slots[0].played_today = 0;
    assert_eq!(schedule.claim(&at(3600)), until(1800 + 86_400));
}

#[test]
fn one_workers_win_does_not_cut_short_the_rest_that_the_site_asked_of_another() {
    let mut schedule = schedule([json!({})]);
    assert_eq!([(); 2].map(|()| schedule.claim(&at(0))), [Claim::Game(0), Claim::Game(0)]);
    schedule.finish(0, failed(1), Duration::from_secs(30), at(1).timestamp());
    schedule.finish(0, failed(0), Duration::ZERO, at(2).timestamp());
    assert_eq!(schedule.claim(&at(2)), until(31));
}

#[test]
fn a_round_that_a_user_asks_for_comes_first_and_waits_only_for_the_site() {
    let mut schedule = schedule([json!({ "weight": 9 }), json!({ "cron": "0 12 * * *", "daily_cap": 1 })]);
    (schedule.slots[1].played_today, schedule.slots[1].is_paused_by_user) = (1, true);
    schedule.slots[1].is_asked_for = true;
    assert_eq!([(); 2].map(|()| schedule.play(0, failed(0))), [1, 0]);
    schedule.slots[1].is_asked_for = true;
    schedule.slots[1].site_pause = Some(Pause { until: at(30).timestamp(), refusal: None });
    assert_eq!([29, 30].map(|second| schedule.play(second, failed(0))), [0, 1]);
}

#[test]
fn resuming_ends_a_pause_after_failures_and_new_rules_shorten_a_rest() {
    let mut schedule = schedule([json!({ "pause": "5m" })]);
    schedule.play(0, failed(5));
    assert_eq!(schedule.claim(&at(1)), until(600));
    schedule.slots[0].resume();
    schedule.play(1, failed(0));
    schedule.slots[0].resume();
    assert_eq!(schedule.claim(&at(2)), until(301));
    let rules = GameSettings { pause: Duration::from_secs(10), ..schedule.slots[0].rules.clone() };
    schedule.slots[0].change_rules(rules, &at(2));
    assert_eq!(schedule.claim(&at(2)), until(11));
}
