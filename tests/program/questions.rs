//! Everyday questions, put to `stats`, `log` and the API alike.

use jiff::{ZonedDateTime, tz::TimeZone};
use serde_json::{Value, json};

use crate::{ledger::with_rounds, sandbox::column, web::get};

#[test]
fn the_commands_and_the_api_take_the_same_times_and_outcomes() {
    // Where it is now about noon, so that today does not end during the test.
    let hour = ZonedDateTime::now().with_time_zone(TimeZone::UTC).hour();
    let sandbox = with_rounds().0.with_variable("TZ", &format!("NOON{}:15", hour - 12));
    let (_server, dashboard) = sandbox.dashboard();
    for (flags, outcomes) in [
        ("--since today", &["interrupted", "won"][..]),
        ("--since Yesterday --until today", &["won"]),
        ("--until 7d", &["won", "won"]),
        ("--outcome failed", &["error", "error", "lost", "error"]),
        ("--outcome lost,interrupted --until yesterday", &["lost"]),
    ] {
        let rounds = sandbox.run(&format!("log --json --game logic {flags}")).expect(0).json();
        assert_eq!(column(&rounds, "outcome"), outcomes, "{flags}");
        let stats = sandbox.run(&format!("stats --json --game logic {flags}")).expect(0).json();
        assert_eq!(stats[0]["rounds"], outcomes.len(), "{flags}");
        let query = format!("game=logic{}", format!(" {flags}").replace(" --", "&").replace(' ', "="));
        assert_eq!(get(&format!("{dashboard}api/stats?{query}")).json(), Value::from(stats));
        assert_eq!(get(&format!("{dashboard}api/rounds?{query}")).json(), Value::from_iter(rounds.into_iter().rev()));
        get(&format!("{dashboard}rounds?{query}")).says(&format!("<h1>{} round", outcomes.len()));
    }
    assert_eq!(sandbox.run("stats --json --game logic --until 7d").json()[0]["median_ms"], 6000.0);
    sandbox.run("log --since today --until yesterday").expect(2).says("ends before it begins");
    sandbox.run("stats --outcome lost,bad").expect(2).says("or failed");

    for by in ["day", "week", "variant"] {
        let parts = sandbox.run(&format!("stats --json --game logic --by {by}")).expect(0).json();
        assert_eq!(parts.iter().map(|part| part["rounds"].as_u64().unwrap()).sum::<u64>(), 10);
        assert!(parts.len() > 1 && column(&parts, by).is_sorted_by(|one, other| one < other), "{parts:?}");
        assert_eq!(get(&format!("{dashboard}api/stats?game=logic&by={by}")).json(), Value::from(parts));
    }
    let today = &sandbox.run("stats --json --game logic --by day --since today").json()[0];
    assert_eq!([&today["success_rate"], &today["uninterrupted_success_rate"], &today["mean_ms"]], [0.5, 1.0, 6000.0]);
    assert_eq!(get(&format!("{dashboard}api/stats?by=week&since=today&outcome=lost")).json(), json!([]));
}

#[test]
fn a_summary_has_the_chief_causes_and_the_change_and_tables_in_a_pipe_are_narrow() {
    let (sandbox, _) = with_rounds();
    let summary = sandbox.run("stats --summary --game logic").expect(0);
    for words in
        ["8 rounds, 42.8% won, 1 interrupted.", "before: 2 rounds, 100.0% won", "-57.1 points", "3 rounds of logic"]
    {
        assert!(summary.out.contains(words), "{}", summary.out);
    }
    assert!(summary.out.find("9 cells do not").unwrap() < summary.out.find("the site said: no").unwrap());
    let (_server, dashboard) = sandbox.dashboard();
    get(&format!("{dashboard}api/summary?game=logic")).says("-57.1 points");

    for line in ["stats", "stats --by day", "stats --summary", "log", "status"] {
        let out = sandbox.run(line).out;
        assert!(out.lines().count() > 20 && out.lines().all(|line| line.is_ascii() && line.len() <= 80), "{out}");
    }
}
