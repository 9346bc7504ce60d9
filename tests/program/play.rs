//! Rounds that reach a verdict.

use std::{collections::BTreeSet, process::Stdio};

use serde_json::json;

use crate::{
    in_both_browsers,
    running::Running,
    sandbox::{Sandbox, column, free_port, kite_puzzle, wait_until},
    stand_in::{Reply, StandIn},
};

in_both_browsers!(plays_with_an_empty_environment);
in_both_browsers!(
    firefox in long runs: wins_every_size, mends_marks_that_the_page_dropped, plays_in_a_window_smaller_than_the_grid
);

fn wins_every_size(browser: &str) {
    let sandbox = Sandbox::new();
    let (_arcade, address) = sandbox.arcade("--seed 1");
    let rounds = sandbox
        .run(&format!("play logic --json --rounds 6 --difficulty challenging --browser {browser} --url {address}"));
    let rounds = rounds.expect(0).json();
    assert_eq!(column(&rounds, "outcome"), ["won"; 6]);
    let variants: BTreeSet<_> = column(&rounds, "variant").into_iter().map(str::to_owned).collect();
    assert_eq!(variants, ["3x4", "3x5", "4x4", "4x5", "4x6", "4x7"].map(|size| format!("{size} challenging")).into());
    assert_eq!(sandbox.log(), rounds);
}

fn mends_marks_that_the_page_dropped(browser: &str) {
    let sandbox = Sandbox::new();
    // Swallows three clicks, and marks a cell unasked.
    let faults = "<script>let clicks = 0;
        addEventListener('mouseup', (event) => {
          if (event.isTrusted && [2, 5, 6].includes(++clicks)) event.stopPropagation();
        }, true);
        addEventListener('DOMContentLoaded', () => [1, 2].forEach(() => C1B1.dispatchEvent(new Event('mouseup'))));</script>";
    let site = StandIn::changing(&sandbox, "play.php", || Reply::adding(faults));
    sandbox.run(&site.play(&format!("--browser {browser}"))).expect(0);
    assert_eq!(site.requests_for("hints/solve.php").len(), 1);
    assert_eq!(site.requests_for("gameover.php").len(), 1);
}

#[test]
fn a_page_sees_a_move_before_each_cells_clicks_and_no_key() {
    let sandbox = Sandbox::new();
    // Any key, or a press where the pointer has not moved to, stops the game.
    let strict = "<script>let hovered;
        addEventListener('mousemove', ({ target }) => { hovered = target; });
        addEventListener('mousedown', ({ target }) => { if (target !== hovered) boardactive = false; });
        ['keydown', 'keyup'].forEach((kind) => addEventListener(kind, () => { boardactive = false; }));</script>";
    let site = StandIn::changing(&sandbox, "play.php", || Reply::adding(strict));
    sandbox.run(&site.play("--seed 1")).expect(0);
}

fn plays_in_a_window_smaller_than_the_grid(browser: &str) {
    let sandbox = Sandbox::new().with("BROWSER_WINDOW_WIDTH", "520").with("BROWSER_WINDOW_HEIGHT", "330");
    sandbox.run(&format!("play logic --size 4x7 --seed 2 --browser {browser}")).expect(0);
}

fn plays_with_an_empty_environment(browser: &str) {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("play --size 3x4 --seed 3 --browser {browser}"));
    command.env_remove("PATH").env_remove("HOME").stdin(Stdio::null());
    Running::start(command).finish().expect(0);
    sandbox.assert_nothing_left();
}

#[test]
fn a_round_has_the_documented_fields_and_shows_in_the_tables() {
    let sandbox = Sandbox::new().with("ARCADE_DELAYS", "1");
    let table = sandbox.run("play --size 3x5 --difficulty Easy --seed 4").expect(0).out;
    assert!(table.lines().any(|row| ["logic", "arcade", "100.0%"].iter().all(|cell| row.contains(cell))), "{table}");

    let mut round = sandbox.log().remove(0);
    let (ms, started) = (round["ms"].take(), round["started_at"].take());
    let expected = json!({"id": 1, "game": "logic", "target": "arcade", "variant": "3x5 easy", "strategy": "clues",
        "started_at": null, "outcome": "won", "reason": null, "score": null, "ms": null});
    assert_eq!(round, expected);
    assert_eq!(started.as_str().unwrap().len(), "2026-12-25T10:00:00Z".len());
    let phases = ["open", "read", "solve", "enter", "wait"].map(|phase| ms[phase].as_f64().unwrap());
    assert!(phases.iter().all(|&phase| phase > 0.0), "{ms}");
    assert!((phases.iter().sum::<f64>() - ms["total"].as_f64().unwrap()).abs() < 0.1, "{ms}");
    sandbox.run("log").expect(0).says("3x5 easy");
}

#[test]
fn a_wrong_answer_is_stopped_by_the_hash_or_else_lost() {
    let mut puzzle = kite_puzzle();
    (puzzle["solution"][0][1], puzzle["solution"][1][1]) = (json!("Dov"), json!("Cleo"));
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", puzzle.to_string());
    sandbox.run("play --corpus corpus.jsonl").expect(1).says("does not match the page's hash");

    let sandbox = sandbox.with("SITES_LOGIC_CHECK_HASH", "false");
    sandbox.run("play --corpus corpus.jsonl").expect(1).says("Your solution is not correct.");
    assert_eq!(column(&sandbox.log(), "outcome"), ["unsolved", "lost"]);
}

#[test]
fn labels_that_look_like_code_stay_text() {
    let puzzle =
        kite_puzzle().to_string().replace("Dov", r#"</script><img src=x>D'ov \"Q\" & Co"#).replace("Cleo", "Cléo");
    let sandbox = Sandbox::new();
    sandbox.write("corpus.jsonl", puzzle);
    sandbox.run("play --corpus corpus.jsonl").expect(0);
}

#[test]
fn mends_marks_that_a_shifting_layout_sent_astray() {
    let sandbox = Sandbox::new();
    // The board drops by a row after each of these clicks.
    let shifts = "<script>let clicks = 0, drop = 0; document.documentElement.style.overflowAnchor = 'none';
        addEventListener('mouseup', () => {
          if ([4, 10, 20].includes(++clicks)) container.style.paddingTop = `${(drop += 33)}px`;
        });</script>";
    let site = StandIn::changing(&sandbox, "play.php", || Reply::adding(shifts));
    sandbox.run(&site.play("--seed 1")).expect(0);
}

#[test]
fn opens_the_answers_tab_itself_if_the_page_does_not() {
    let sandbox = Sandbox::new().with("DEADLINES_ELEMENT", "2");
    let site = StandIn::changing(&sandbox, "play.js", || Reply::Edit(")) slideToAnswers();", "));".into()));
    sandbox.run(&site.play("")).expect(0);
}

#[test]
fn a_changed_page_is_mended_in_site_config_alone() {
    let sandbox = Sandbox::new().with("RETRIES_TRIES", "1").with("DEADLINES_ELEMENT", "2");
    let site = StandIn::changing(&sandbox, "init.php", || Reply::Edit("Create", "Deal".into()));
    sandbox.run(&site.play("")).expect(1).says("sites.logic.selectors.create");
    sandbox.write("config/puzzlehand/sites/logic.toml", "[selectors]\ncreate = '[name=DealPuzzle]'");
    sandbox.run(&site.play("")).expect(0);
}

#[test]
fn uses_a_running_webdriver_server_and_ends_its_sessions() {
    let (sandbox, elsewhere, port) = (Sandbox::new().with("BROWSER_ROUNDS", "1"), Sandbox::new(), free_port());
    let mut driver = std::process::Command::new(
        which::which("chromedriver").or_else(|_| which::which("chromium.chromedriver")).unwrap(),
    );
    let scratch = elsewhere.path("tmp/puzzlehand-server");
    std::fs::create_dir(&scratch).unwrap();
    driver.args([&format!("--port={port}"), "--url-base=wd/hub"]).env("TMPDIR", scratch).stdout(Stdio::null());
    let _driver = Running::start(driver);
    wait_until(|| std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());

    sandbox.run(&format!("play --size 3x4 --rounds 2 --webdriver http://127.0.0.1:{port}/wd/hub")).expect(0);
    let has_browser = || elsewhere.browser_processes().iter().any(|(_, line)| !line.contains("chromedriver"));
    wait_until(|| !has_browser());

    // A run that is killed leaves its session to the next.
    let sandbox = sandbox.with("BROWSER_WEBDRIVER", &format!("http://127.0.0.1:{port}/wd/hub"));
    let site = StandIn::changing(&sandbox, "play.php", Reply::wall);
    let doomed = sandbox.start(&site.play(""));
    wait_until(|| !site.requests_for("play.js").is_empty());
    doomed.stop(rustix::process::Signal::KILL);
    assert!(has_browser());
    sandbox.run("doctor").expect(0);
    wait_until(|| !has_browser());
}
