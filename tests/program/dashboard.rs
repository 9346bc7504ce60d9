//! The dashboard's pages, API and metrics.

use serde_json::{Value, json};
use thirtyfour::Key;

use crate::{
    ledger::{with_rounds, with_stored_ledger},
    sandbox::{Sandbox, column, kite_puzzle},
    visitor::{LAPTOP, PHONE, Visitor},
    web::{get, send},
};

const MARKUP: &str = "<img src=x onerror=document.title=1>";

#[test]
fn a_person_on_a_phone_follows_a_farm_to_a_failed_round() {
    let good = kite_puzzle().to_string().replace("Dov", MARKUP);
    let bad = good.replace("is coral", &format!("is spicier than {MARKUP}"));
    let sandbox = Sandbox::new()
        .with("GAMES_LOGIC_DAILY_CAP", "2")
        .with("FARM_BACKOFF", "0")
        .with("SITES_LOGIC_CHECK_HASH", "false");
    sandbox.write("corpus.jsonl", format!("{good}\n{bad}"));
    let (mut farm, dashboard) = sandbox.farm("--corpus corpus.jsonl");
    farm.wait_for("round 2: ");

    let visitor = Visitor::new();
    visitor.resize(PHONE);
    visitor.go(&dashboard);
    for words in ["Some rounds fail", "bundled arcade", "50.0% of 2", "idle", "daily cap"] {
        visitor.sees(words);
    }
    visitor.clicks(".games .success", "50.0%").sees("Failures by cause");
    visitor.clicks("a", "1 unsolved").sees("1 round").clicks(".rounds td", "unsolved").sees("None was found");
    visitor.waits_for("document.querySelector('img').naturalWidth === 1280").audits("failed-round");
    visitor
        .clicks("a", "page.html")
        .waits_for(r#"document.querySelector('pre').textContent.includes('id="puzzletable"')"#);

    visitor.go(&format!("{dashboard}rounds")).types("[name=outcome]", "won").clicks("button", "Filter").sees("1 round");
    visitor.clicks(".rounds .number", " s");
    for words in [MARKUP, "80 ft", "How the clues were read"] {
        visitor.sees(words);
    }
}

#[test]
fn the_first_screen_has_the_verdict_and_trouble_first_and_updates_in_place() {
    let (sandbox, add) = with_rounds();
    let (_server, dashboard) = sandbox.dashboard();
    let visitor = Visitor::new();
    visitor.go(&dashboard).sees("Needs attention").sees("wordle is paused after 5 failures").audits("overview");
    for (size, rows) in [(PHONE, 5), (LAPTOP, 12)] {
        visitor.resize(size);
        let bottom = format!("document.querySelectorAll('.games tbody tr')[{rows}].getBoundingClientRect().bottom");
        assert!(visitor.eval(&bottom).as_f64().unwrap() < size.1.into(), "{size:?}");
    }
    let first = visitor.eval("document.querySelector('.games tbody tr').innerText").to_string();
    assert!(first.contains("wordle") && first.contains("5 tiles do not take their letters"), "{first}");

    // The row that has the focus goes to the top.
    visitor.resize(PHONE);
    visitor.tabs_to("#arcade-vectors a").eval("window.before = scrollY");
    (0..5).for_each(|_| add("vectors", "5x5", "error", 0, 1.0));
    visitor.sees("vectors, wordle");
    let kept = "[document.activeElement.textContent, before > 0, Math.abs(scrollY - before) < 150]";
    assert_eq!(visitor.eval(kept), json!(["vectors", true, true]));

    visitor.go(&dashboard).tabs_to("#arcade-wordle .why a").presses(Key::Enter).sees("5 rounds").audits("rounds");
    visitor.go(&format!("{dashboard}rounds?since=someday&game=logic")).sees("since: write today").audits("bad-filter");
    assert_eq!(visitor.eval("[...new FormData(document.forms[0]).values()].join()"), "logic,,,someday,");

    visitor.turn_scripts_off();
    visitor.go(&dashboard).clicks("button", "Pause all").sees("paused by you");
}

#[test]
fn a_games_page_has_its_days_variants_and_causes_and_its_figures_agree() {
    let (sandbox, _) = with_rounds();
    let (_server, dashboard) = sandbox.dashboard();
    let visitor = Visitor::new();
    visitor.go(&format!("{dashboard}?since=7d")).tabs_to("#arcade-logic a").presses(Key::Enter).sees("By day");
    visitor.audits("game");
    let texts =
        |css: &str| visitor.eval(&format!("[...document.querySelectorAll('{css}')].map((own) => own.textContent)"));
    assert_eq!(texts(".causes b"), json!(["3", "1"]));
    assert_eq!(
        texts("#tables section:last-child td:nth-child(-n + 3)"),
        json!(["3x4 easy", "4", "1", "4x7 easy", "4", "3"])
    );
    // The interrupted round is no failure, and the median of three wins is the middle one.
    assert_eq!(texts(".figures dd").as_array().unwrap()[..4], ["42.8%", "8", "2 won", "2.0 s"]);

    let stats = &sandbox.run("stats --json --game logic --since 7d").json()[0];
    assert_eq!([&stats["success_rate"], &stats["uninterrupted_success_rate"]], [3.0 / 8.0, 3.0 / 7.0]);
    let drawn = "[...document.querySelectorAll('.chart title')].flatMap((own) => own.textContent.split(': ')[1].match(/\\d+/g))";
    assert_eq!(visitor.eval(&format!("{drawn}.reduce((sum, count) => sum + Number(count), 0)")), stats["rounds"]);
    assert_eq!(texts(".chart .interrupted").as_array().unwrap().len(), 1);
    visitor.clicks(".causes .outcome", "error").sees("9 cells do not take their marks");
}

#[test]
fn the_api_and_the_metrics_agree_with_the_commands() {
    let sandbox = with_stored_ledger().0.with("FARM_HOSTS", "farm.example");
    let (_server, dashboard) = sandbox.dashboard();
    let json = |path: &str| get(&format!("{dashboard}{path}")).json();
    assert_eq!(json("api/stats"), Value::from(sandbox.run("stats --json").json()));
    assert_eq!(json("api/rounds"), Value::from_iter(sandbox.log().into_iter().rev()));
    let ids = |query: &str| {
        json(&format!("api/rounds?{query}"))
            .as_array()
            .unwrap()
            .iter()
            .map(|round| round["id"].clone())
            .collect::<Value>()
    };
    assert_eq!(ids("game=Logic&target=arcade&outcome=won&before=4&limit=1&since="), json!([3]));
    assert_eq!(column(&[json("api/rounds/2")], "outcome"), ["lost"]);
    get(&format!("{dashboard}rounds?limit=2&target=arcade"))
        .says("href=\"/rounds?before=3&#38;limit=2&#38;target=arcade\"");
    let metrics = get(&format!("{dashboard}metrics"))
        .says("puzzlehand_rounds_total{game=\"logic\",target=\"arcade\",outcome=\"won\"} 3");
    metrics.says("puzzlehand_win_seconds{game=\"logic\",target=\"arcade\",percentile=\"50\"} 2.0");

    for (path, status, words) in [
        ("", 200, "75.0%"),
        ("?since=7d", 200, "No round has ended"),
        ("?since=2020-01-01", 200, "75.0%"),
        ("?until=never", 400, "<form"),
        ("games/logic?target=live", 200, "1 blocked"),
        ("games/wordle", 404, "No round of wordle"),
        ("watch", 200, "No farm is running"),
        ("watch/1/picture.png", 404, "no such browser"),
        ("rounds?outcome=lost&outcome=blocked", 200, "2 rounds"),
        ("healthz", 200, "ok"),
        ("rounds/2", 200, "No puzzle is kept"),
        ("rounds/99", 404, "no such round"),
        ("rounds/2/files/..%2F..%2Fledger.sqlite", 404, "no such file"),
        ("rounds?outcome=great", 400, "choose from won"),
        ("rounds?game=%3Cb%3E", 400, "&#60;b&#62;"),
        ("api/rounds?limit=1001", 400, "up to 1000"),
        ("api/stats?since=someday", 400, "2h or 7d"),
    ] {
        let reply = get(&format!("{dashboard}{path}")).says(words);
        assert_eq!(reply.status, status, "{path}");
        assert!(reply.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"));
    }
    let status_as = |host| send(|client| client.get(&dashboard).header("host", host)).unwrap().status;
    assert_eq!(["puzzlehand:8770", "[::1]", "Farm.example", "other.example"].map(status_as), [200, 200, 200, 403]);
    sandbox.write("data/ledger.sqlite", [b'x'; 4096]);
    assert_eq!(get(&format!("{dashboard}healthz")).says("not a database").status, 503);
}
