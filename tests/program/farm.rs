//! The daemon: workers, the schedule, failure streaks and stopping.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use itertools::Itertools;
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::{
    running::Running,
    sandbox::{Sandbox, column, wait_until},
    stand_in::{Reply, StandIn},
    web::get,
};

fn messages(site: &StandIn) -> Vec<Value> {
    site.requests_for("hook").iter().map(|request| serde_json::from_str(&request.body).unwrap()).collect()
}

#[test]
fn a_failing_game_is_paused_probed_and_reported_once_each_way() {
    let (sandbox, is_down) = (Sandbox::new(), Arc::new(AtomicBool::new(true)));
    let (switch, refuse_first_message) = (Arc::clone(&is_down), AtomicBool::new(true));
    let site = StandIn::start(&sandbox, move |request| match &*request.path {
        "hook" => Reply::status(if refuse_first_message.swap(false, Relaxed) { 500 } else { 200 }, &[], ""),
        "init.php" if switch.load(Relaxed) => Reply::status(500, &[], "Down"),
        _ => Reply::Pass,
    });
    let sandbox = sandbox.with("FARM_WEBHOOK", &format!("{}/hook", site.address)).with("RETRIES_TRIES", "1");
    let sandbox = sandbox.with("FARM_FAILURE_LIMIT", "3").with("FARM_BACKOFF", "0.2").with("FARM_PROBE", "1");
    let line = format!("logic --size 3x4 --url {}", site.address);

    let (farm, dashboard) = sandbox.farm(&line);
    wait_until(|| sandbox.log().len() >= 5);
    assert_eq!(get(&format!("{dashboard}healthz")).json(), json!({ "status": "ok", "paused": ["logic"] }));
    get(&format!("{dashboard}metrics")).says("puzzlehand_game_paused{game=\"logic\",target=\"url\"} 1");
    let log = farm.stop(Signal::TERM).expect(0).says("cannot notify farm.webhook").err;
    assert!(!log.contains("/hook"), "the webhook's address is a secret");
    let gaps =
        site.requests_for("init.php").into_iter().tuple_windows().map(|(one, next)| (next.at - one.at).as_secs_f64());
    assert!(gaps.zip([0.2, 0.4, 1.0, 1.0]).all(|(gap, least)| gap >= least));

    // A restart does not repeat the alert.
    let (mut farm, _) = sandbox.farm(&line);
    farm.wait_for("(url) error in");
    is_down.store(false, Relaxed);
    wait_until(|| column(&sandbox.log(), "outcome").ends_with(&["won"; 2]));
    farm.stop(Signal::INT).expect(0);
    // The first is the one that the webhook refused.
    assert_eq!(column(&messages(&site), "event"), ["paused", "paused", "recovered"]);
    assert_eq!(messages(&site)[0]["streak"]["failures"], 3);
    sandbox.assert_nothing_left();
}

#[test]
fn unconfirmed_rounds_have_a_limit_of_their_own() {
    let sandbox =
        Sandbox::new().with("DEADLINES_VERDICT", "0.2").with("FARM_UNCONFIRMED_LIMIT", "2").with("FARM_BACKOFF", "0");
    let site = StandIn::changing(&sandbox, "hints/solve.php", || Reply::page("WHATEVER"));
    let (mut farm, dashboard) = sandbox.farm(&format!("logic --size 3x4 --url {}", site.address));
    farm.wait_for("is paused after 2 unconfirmed rounds");
    assert_eq!(get(&format!("{dashboard}api/status")).json()["games"][0]["waiting"], "paused");
    get(&dashboard).says("paused after 2 failures, next in");
    // The probe is ten minutes off, so the worker has no need of its browser.
    wait_until(|| sandbox.browser_processes().is_empty());
    assert_eq!(column(&farm.stop(Signal::TERM).expect(0).json(), "outcome"), ["unconfirmed"; 2]);
}

#[test]
fn a_game_keeps_to_its_variants_its_schedule_and_its_daily_cap() {
    // A zone in which it is now about noon, so that the day cannot end during the test.
    let hour = jiff::Timestamp::now().as_second() / 3600 % 24;
    let sandbox = Sandbox::new().with_variable("TZ", &format!("NOON{:+}", hour - 12));
    let rules = "[games.default]\ndaily_cap = 2\n[games.logic]\nvariants = ['3x4 Easy']\ncron = '*/2 * * * * *'";
    sandbox.write("config/puzzlehand/config.toml", rules);
    for _restart in 0..2 {
        let (farm, dashboard) = sandbox.farm("logic");
        wait_until(|| {
            sandbox.log().len() >= 2
                && get(&format!("{dashboard}api/status")).json()["games"][0]["waiting"] == "daily_cap"
        });
        farm.stop(Signal::TERM).expect(0).says("bundled arcade").says("PUZZLEHAND_LIVE=true").says("rounds an hour");
    }
    assert_eq!(column(&sandbox.log(), "variant"), ["3x4 easy"; 2]);

    let sandbox = sandbox.with("GAMES_LOGIC_DAILY_CAP", "0").with("GAMES_LOGIC_CRON", "0 0 * * *");
    let (_farm, dashboard) = sandbox.farm("logic");
    assert_eq!(get(&format!("{dashboard}api/status")).json()["games"][0]["waiting"], "cron");
}

#[test]
fn a_signal_lets_a_round_finish_within_the_grace_and_a_second_cuts_it_off() {
    let (sandbox, is_covered) =
        (Sandbox::new().with("FARM_GRACE", "80").with("DEADLINES_ELEMENT", "50"), Arc::new(AtomicBool::new(false)));
    let switch = Arc::clone(&is_covered);
    let site =
        StandIn::changing(&sandbox, "play.php", move || if switch.load(Relaxed) { Reply::wall() } else { Reply::Pass });
    let in_flight = |sandbox: &Sandbox| {
        let (before, (farm, _)) =
            (site.requests_for("play.js").len(), sandbox.farm(&format!("logic --url {}", site.address)));
        wait_until(|| site.requests_for("play.js").len() > before);
        farm.signal(Signal::TERM);
        farm
    };
    in_flight(&sandbox).finish().expect(0);

    is_covered.store(true, Relaxed);
    let mut farm = in_flight(&sandbox);
    farm.wait_for("stopping");
    farm.stop(Signal::INT).expect(0);
    let sandbox = sandbox.with("FARM_GRACE", "0.3");
    in_flight(&sandbox).finish().expect(0);
    assert_eq!(column(&sandbox.log(), "outcome"), ["won", "interrupted", "interrupted"]);
    sandbox.assert_nothing_left();
}

#[cfg(target_os = "linux")]
#[test]
fn in_a_terminal_q_stops_after_the_current_puzzle() {
    let (sandbox, mut terminal) = (Sandbox::new(), crate::terminal::Terminal::new());
    let site = StandIn::start(&sandbox, |_| Reply::Pass);
    let farm =
        Running::start(terminal.command(&sandbox, &format!("farm logic --listen 127.0.0.1:0 --url {}", site.address)));
    wait_until(|| !site.requests_for("init.php").is_empty());
    terminal.press("q");
    farm.finish().expect(0).says("stopping after the current puzzle");
    assert_eq!(column(&sandbox.log(), "outcome"), ["won"]);
    assert!(terminal.has_its_usual_modes());
}

#[test]
fn a_flag_stops_at_the_first_failure() {
    let sandbox = Sandbox::new().with("RETRIES_TRIES", "1");
    let site = StandIn::changing(&sandbox, "init.php", || Reply::status(500, &[], "Down"));
    for command in ["farm --listen 127.0.0.1:0", "play --rounds 9"] {
        let run = sandbox.run(&format!("{command} logic --json --stop-on-failure --url {}", site.address));
        assert_eq!(column(&run.expect(1).json(), "outcome"), ["error"]);
    }
}

#[test]
fn a_live_farm_says_so_and_keeps_away_after_a_challenge() {
    let sandbox = Sandbox::new().with("LIVE", "true").with("CONDUCT_ALWAYS", "true").with("DEADLINES_ELEMENT", "0.5");
    let site = StandIn::start(&sandbox, |request| match &*request.path {
        "init.php" => Reply::page("<div class=cf-turnstile></div>"),
        _ => Reply::page(""),
    });
    let sandbox =
        sandbox.with("SITES_LOGIC_ADDRESS", &site.address).with("FARM_WEBHOOK", &format!("{}/hook", site.address));
    let (farm, dashboard) = sandbox.farm("logic --workers 2");
    wait_until(|| !messages(&site).is_empty());
    wait_until(|| get(&format!("{dashboard}api/status")).json()["games"][0]["waiting"] == "keeping_away");
    assert_eq!(get(&format!("{dashboard}healthz")).json()["paused"], json!(["logic"]));
    get(&dashboard).says("LIVE").says("6 to 30 rounds an hour");
    let rounds = farm.stop(Signal::TERM).expect(0).says("Playing the LIVE sites").json();
    assert_eq!((column(&rounds, "target"), column(&rounds, "outcome")), (vec!["live"], vec!["blocked"]));
    assert_eq!(site.requests_for("init.php").len(), 1);
}

#[test]
fn what_keeps_it_from_starting_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for (setting, value, words) in [
        ("FARM_LISTEN", &*taken.local_addr().unwrap().to_string(), "the dashboard cannot listen on"),
        ("FARM_WORKERS", "0", "farm.workers"),
        ("FARM_WEBHOOK", "hooks.example", "starts with http"),
        ("GAMES_DEFAULT_ENABLED", "false", "no game is enabled"),
        ("GAMES_LOGIC_VARIANTS", "3x4, 9x9", "games.logic.variants has \"9x9\""),
        ("GAMES_LOGIC_CRON", "every day", "not a cron schedule"),
        ("GAMES_LOGIC_CRON", "0 0 30 2 *", "not a cron schedule"),
        ("GAMES_DEFAULT_WEIGHT", "0", "weight"),
        ("ARCADE_CHAOS_FAULTS", "locusts", "choose from consent"),
        ("BROWSER_BINARY", "/nowhere/browser", "no browser"),
    ] {
        Sandbox::new()
            .with("FARM_LISTEN", "127.0.0.1:0")
            .with(setting, value)
            .run("farm --chaos")
            .expect(2)
            .says(words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_outlives_a_hangup_under_nohup_and_takes_empty_variables_as_unset() {
    let sandbox = Sandbox::new().with("LIVE", "").with("FARM_WORKERS", "").with("LOG_FORMAT", "Text");
    let mut farm = Running::start(sandbox.command_under(&["nohup"], "farm --listen 127.0.0.1:0 --rounds 1 --size 3x4"));
    farm.wait_for("the dashboard is at");
    farm.stop(Signal::HUP).expect(0).says("(arcade) won");
}
