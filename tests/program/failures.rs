//! Each way of failing has a clear message, its exit code and its record, and leaves nothing running.

use serde_json::json;

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column, dead_address, kite_puzzle},
    stand_in::{Reply, StandIn},
};

in_both_browsers!(firefox in long runs: a_missing_browser, a_dead_address);
in_both_browsers!(firefox in long runs: a_refusal_with_no_page, a_refused_submission);

fn a_missing_browser(browser: &str) {
    let sandbox = Sandbox::new().with("BROWSER_BINARY", "/nowhere/browser");
    sandbox
        .run(&format!("play logic --rounds 5 --browser {browser}"))
        .expect(2)
        .says("no browser: /nowhere/browser")
        .says("apt install");
    sandbox.run(&format!("doctor --browser {browser}")).expect(2).says("FAILED browser").says("apt install");
    assert_eq!(column(&sandbox.log(), "outcome"), ["error"]);
}

fn a_dead_address(browser: &str) {
    let (sandbox, address) = (Sandbox::new(), dead_address());
    let run = sandbox.run(&format!("play logic --rounds 5 --browser {browser} --url {address}"));
    run.expect(2).says(&format!("cannot reach {address}init.php: Connection refused"));
    assert_eq!(column(&sandbox.log(), "outcome"), ["error"]);
    assert_eq!(column(&sandbox.log(), "target"), ["url"]);
}

#[test]
fn a_page_without_the_grid() {
    let sandbox = Sandbox::new().with("DEADLINES_ELEMENT", "2").with("SAVED_PAGES", "1");
    let site = StandIn::changing(&sandbox, "play.php", || Reply::page("<h1>Back soon</h1>"));
    let rounds = sandbox.run(&site.play("--rounds 2")).expect(1).says("`table#puzzletable`").json();
    assert_eq!(column(&rounds, "outcome"), ["error"; 2]);
    let saved = column(&rounds, "reason")
        .into_iter()
        .map(|reason| std::fs::read_to_string(reason.split("saved as ").nth(1).unwrap()).ok());
    assert_eq!(saved.map(|html| html.map(|html| html.contains("Back soon"))).collect::<Vec<_>>(), [None, Some(true)]);
}

/// With an empty body, browsers show an error page of their own.
fn a_refusal_with_no_page(browser: &str) {
    let sandbox = Sandbox::new();
    let site = StandIn::changing(&sandbox, "init2.php", || Reply::status(429, &[], ""));
    let rounds = sandbox.run(&site.play(&format!("--browser {browser}"))).expect(1).says("answered 429").json();
    assert_eq!(column(&rounds, "outcome"), ["blocked"]);
}

fn a_refused_submission(browser: &str) {
    let sandbox = Sandbox::new().with("DEADLINES_VERDICT", "2");
    let site = StandIn::changing(&sandbox, "hints/solve.php", || Reply::status(429, &[], "Slow down"));
    let rounds =
        sandbox.run(&site.play(&format!("--browser {browser}"))).expect(1).says("solve.php answered 429").json();
    assert_eq!(column(&rounds, "outcome"), ["blocked"]);
    assert_eq!(site.requests_for("hints/solve.php").len(), 1);
}

#[test]
fn a_mismatched_driver() {
    let sandbox = Sandbox::new();
    // The real driver, and a browser that reports another version and that it therefore cannot drive.
    let browser = sandbox.write_script("old-chromium", "echo Chromium 99.0.4844.51");
    let sandbox = sandbox.with("BROWSER_BINARY", &browser);
    sandbox
        .run("play logic")
        .expect(2)
        .says("does not match the browser's, 99.0.4844.51")
        .says("install ChromeDriver 99");
    sandbox.run("doctor").expect(2).says("FAILED driver");
}

#[test]
fn a_driver_that_dies_has_its_last_words_reported() {
    let sandbox = Sandbox::new();
    let driver = sandbox.write_script("driver", "echo 'libnss3.so: cannot open' >&2; exit 1");
    sandbox.with("BROWSER_DRIVER", &driver).run("play logic").expect(2).says("libnss3.so: cannot open");
}

#[test]
fn a_browser_that_dies_as_it_starts_is_started_again() {
    let sandbox = Sandbox::new();
    let real = ["chromium", "google-chrome"].into_iter().find_map(|name| which::which(name).ok()).unwrap();
    let browser = sandbox
        .write_script("flaky", &format!("[ -e died ] || {{ touch died; exit 9; }}\nexec {} \"$@\"", real.display()));
    sandbox.with("BROWSER_BINARY", &browser).run("farm --listen 127.0.0.1:0 --rounds 1 --size 3x4").expect(0);
}

#[test]
fn a_driver_that_never_answers() {
    let sandbox = Sandbox::new().with("DEADLINES_START", "0.5");
    let driver = sandbox.write_script("driver", "sleep 600");
    sandbox.with("BROWSER_DRIVER", &driver).run("play logic").expect(2).says("deadlines.start");
}

#[test]
fn a_dead_webdriver_server() {
    Sandbox::new()
        .run(&format!("play logic --webdriver {}", dead_address()))
        .expect(2)
        .says("no chrome session from the WebDriver server");
}

#[test]
fn an_address_that_never_answers() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let sandbox = Sandbox::new().with("DEADLINES_PAGE", "2").with("RETRIES_TRIES", "1");
    sandbox
        .run(&format!("play logic --url http://{}", silent.local_addr().unwrap()))
        .expect(2)
        .says("did not load in 2 s");
}

#[test]
fn contradictory_clues() {
    let (sandbox, mut puzzle) = (Sandbox::new(), kite_puzzle());
    puzzle["clues"].as_array_mut().unwrap().push(json!("Dov's kite isn't coral."));
    sandbox.write("corpus.jsonl", puzzle.to_string());
    sandbox.run("play --corpus corpus.jsonl").expect(1).says("contradict each other").says("clue 4").says("clue 7");
    assert_eq!(column(&sandbox.log(), "outcome"), ["unsolved"]);
}

#[test]
fn an_overlay_is_named() {
    let sandbox = Sandbox::new().with("DEADLINES_ELEMENT", "2");
    let site = StandIn::changing(&sandbox, "play.php", Reply::wall);
    sandbox.run(&site.play("")).expect(1).says("covered by div#wall");
}

#[test]
fn a_silent_judge_leaves_the_round_unconfirmed_and_is_not_asked_twice() {
    let sandbox = Sandbox::new().with("DEADLINES_VERDICT", "2");
    let site = StandIn::changing(&sandbox, "hints/solve.php", || Reply::status(500, &[], ""));
    let rounds = sandbox.run(&site.play("")).expect(1).says("the page is saved as").json();
    assert_eq!(column(&rounds, "outcome"), ["unconfirmed"]);
    assert_eq!(site.requests_for("hints/solve.php").len(), 1);
}

#[test]
fn a_page_that_hangs_costs_one_round() {
    let sandbox = Sandbox::new().with("DEADLINES_CALL", "4").with("DEADLINES_ELEMENT", "2");
    let first = std::sync::Once::new();
    let site = StandIn::changing(&sandbox, "play.php", move || {
        let mut reply = Reply::Pass;
        first.call_once(|| reply = Reply::adding("<script>addEventListener('mouseup', () => { for (;;); })</script>"));
        reply
    });
    assert_eq!(column(&sandbox.run(&site.play("--rounds 2")).expect(1).json(), "outcome"), ["error", "won"]);
}

#[test]
fn wrong_flags_are_refused_with_the_choices() {
    let sandbox = Sandbox::new();
    sandbox.write("unsolved.jsonl", kite_puzzle().to_string().replace("solution", "notes"));
    for (line, words) in [
        ("play chess", "choose from logic"),
        ("play --size 9x8", "3x4, 3x5"),
        ("play --difficulty brutal", "easy, moderate"),
        ("play --browser lynx", "neither chrome nor firefox"),
        ("play --url localhost:80", "starts with http"),
        ("play --live --corpus unsolved.jsonl", "cannot be used with"),
        ("play --corpus absent.jsonl", "cannot read absent.jsonl"),
        ("play --corpus unsolved.jsonl", "no whole `solution`"),
        ("stats --since someday", "2h or 7d"),
    ] {
        sandbox.run(line).expect(2).says(words);
    }
    assert!(!sandbox.path("data").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_window_without_a_display_is_explained() {
    let sandbox = Sandbox::new().with("RETRIES_TRIES", "1");
    sandbox.run("play logic --headed --browser chrome").expect(2).says("--headed needs a display");
}
