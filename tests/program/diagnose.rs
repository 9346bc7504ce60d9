//! Dry runs, snapshots, `replay` and `report`.

use std::{collections::BTreeMap, fs, io::Read, path::Path};

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column, kite_puzzle},
    stand_in::{Reply, StandIn},
};

const SECRET: &str = "5ecret+of=the-session";

in_both_browsers!(firefox in long runs: a_failed_round_is_saved_replayed_and_packed_without_cookies);

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().flatten().map(|file| file.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn a_failed_round_is_saved_replayed_and_packed_without_cookies(browser: &str) {
    let extras = format!(
        "<iframe sandbox srcdoc='far&#45;away'></iframe><iframe srcdoc='near&#45;by'></iframe><input value={SECRET}>
        <script>document.cookie = 'session=' + encodeURIComponent('{SECRET}'); console.error('the page ' + 'complains', document.cookie)</script>"
    );
    let sandbox = Sandbox::new().with("FARM_WEBHOOK", "http://127.0.0.1:1/hook-token");
    let site = StandIn::changing(&sandbox, "play.php", move || Reply::adding(&extras));
    sandbox.write("wrong/sites/logic.toml", "selectors.category_names = 'body'");
    sandbox.write("wrong/config.toml", "");
    let run = sandbox
        .run(&site.play(&format!("--browser {browser} --config wrong/config.toml")).replace("//", "//me:hunter2@"))
        .expect(1);
    let reason =
        column(&run.says("`body` (setting sites.logic.selectors.category_names)").json(), "reason")[0].to_owned();
    let folder = Path::new(reason.split("saved as ").nth(1).unwrap()).parent().unwrap();
    let stages =
        ["1-init", "2-init2", "3-board.frame-1", "3-board.frame-2", "3-board"].map(|stage| format!("{stage}.html"));
    let last = ["console.txt", "page.frame-1.html", "page.frame-2.html", "page.html", "page.png"].map(String::from);
    assert_eq!(names(folder), [stages, last].concat());

    let requests = site.requests().len();
    sandbox.run("replay 1 --config wrong/config.toml").expect(1).says("sites.logic.selectors.category_names");
    assert_eq!(sandbox.run("replay 1 --json").expect(0).json()[0]["solution"].as_array().unwrap().len(), 4);
    assert_eq!(site.requests().len(), requests);

    sandbox.run("report 1").expect(0).says("puzzlehand-round-1.zip");
    let mut archive = zip::ZipArchive::new(fs::File::open(sandbox.path("puzzlehand-round-1.zip")).unwrap()).unwrap();
    let mut packed = BTreeMap::new();
    for name in names(folder).into_iter().chain(["round.json".into(), "about.json".into()]) {
        let mut bytes = Vec::new();
        archive.by_name(&format!("round-1/{name}")).unwrap().read_to_end(&mut bytes).unwrap();
        packed.insert(name, String::from_utf8_lossy(&bytes).into_owned());
    }
    assert_eq!(packed.len(), archive.len());
    assert!(
        packed.values().all(|text| ["5ecret", "hook-token", "hunter2"].iter().all(|secret| !text.contains(secret)))
    );
    for (name, words) in [
        ("console.txt", "the page complains"),
        ("page.frame-1.html", "far-away"),
        ("page.frame-2.html", "near-by"),
        ("page.html", "[secret]"),
        ("about.json", "#clue_holder"),
    ] {
        assert!(packed[name].contains(words), "{name}: {}", packed[name]);
    }
}

#[test]
fn snapshots_stay_under_the_cap_and_the_oldest_go_first() {
    let sandbox = Sandbox::new().with("SAVED_MEGABYTES", "1").with("RETRIES_TRIES", "1").with("DEADLINES_ELEMENT", "1");
    let site = StandIn::changing(&sandbox, "init.php", || {
        Reply::page(format!("<h1>Moved</h1><!--{}-->", "x".repeat(400_000)))
    });
    sandbox.run(&site.play("--rounds 3")).expect(1);
    let kept = names(&sandbox.path("data/pages/url"));
    assert_eq!(kept.iter().map(|name| name.split_once('-').unwrap().1).collect::<Vec<_>>(), ["2", "3"]);
    sandbox.run("replay 1").expect(2).says("dropped");
    sandbox.run("report 4").expect(2).says("there is no round 4");
}

#[test]
fn the_first_live_wins_are_saved_and_recent_rounds_replay_from_their_puzzles() {
    let sandbox = Sandbox::new().with("SAVED_WINS", "1").with("SAVED_PUZZLES", "1");
    let site = StandIn::start(&sandbox, |_| Reply::Pass);
    let sandbox = sandbox.with("SITES_LOGIC_ADDRESS", &site.address);
    sandbox.run("play --live --size 3x4 --rounds 3").expect(0);
    let [only] = &names(&sandbox.path("data/pages/live"))[..] else { panic!("not one snapshot") };
    assert!(names(&sandbox.path("data/pages/live").join(only)).contains(&"puzzle.json".into()));
    sandbox.run("replay 1").expect(0).says("3-board.html");
    sandbox.run("replay 2").expect(2);
    sandbox.run("replay 3 --explain").expect(0).says("the puzzle as it was read").says("How the clues were read");
}

#[test]
fn a_live_dry_run_shows_matches_the_puzzle_and_its_clicks_and_neither_holds_nor_submits() {
    let sandbox =
        Sandbox::new().with("CONDUCT_ALWAYS", "true").with("CONDUCT_PAUSE", "0").with("DEADLINES_ELEMENT", "1");
    let site = StandIn::changing(&sandbox, "play.php", || {
        Reply::adding("<script>onmouseup = () => fetch('clicked')</script>")
    });
    let sandbox = sandbox.with("SITES_LOGIC_ADDRESS", &site.address);
    let row = |report: &str, name: &str| {
        let cells = report.lines().find(|line| line.starts_with(&format!("{name} "))).unwrap().split("  ");
        cells.filter_map(|cell| cell.trim().parse().ok()).collect::<Vec<u32>>()
    };
    let run = sandbox.run("doctor --live logic --size 4x4").expect(0).says("read and solved a 4x4 puzzle");
    let report = run.says("The puzzle as read").says("  1. ").out;
    assert_eq!([row(&report, "create"), row(&report, "category_names")], [[1, 0, 0, 0], [0, 0, 4, 4]]);
    let marked = Path::new(report.split_once("would make: ").unwrap().1.lines().next().unwrap());
    assert!(fs::read(marked).unwrap().starts_with(b"\x89PNG"));
    assert_ne!(fs::read(marked).unwrap(), fs::read(marked.with_file_name("page.png")).unwrap());
    assert!(site.requests_for("clicked").is_empty() && site.requests_for("hints/solve.php").is_empty());
    assert!(sandbox.log().is_empty());

    sandbox.write("config/puzzlehand/sites/page.toml", "fallbacks.start = []");
    let run = sandbox.with("SITES_LOGIC_SELECTORS_START", "#go").run("doctor --live logic").expect(1);
    let report = run.says("`#go` (setting sites.logic.selectors.start); the page is saved as").out;
    assert_eq!(row(&report, "start"), [0, 0, 0]);
}

#[test]
fn a_corpus_can_come_from_a_pipe_and_the_arcade_adds_to_the_stored_one_only_up_to_a_limit() {
    let sandbox = Sandbox::new().with("ARCADE_CORPUS_LIMIT", "0");
    sandbox.pipe("play --corpus -", kite_puzzle().to_string()).expect(0);
    assert_eq!(sandbox.run("corpus export").expect(0).out, "");
}

#[test]
fn a_page_that_its_game_cannot_read_gives_way_to_the_puzzle_as_it_was_read() {
    let (sandbox, ledger) = crate::ledger::with_stored_ledger();
    ledger.execute_batch(concat!(include_str!("stored/ledger-2.sql"), include_str!("stored/ledger-3.sql"))).unwrap();
    let as_booger = r#"UPDATE rounds SET game = 'booger', strategy = 'lowest', reason = 'no; the page is saved as /old/page.html';
        UPDATE puzzles SET puzzle = '{"grid": ["23"], "target": 5}'"#;
    ledger.execute_batch(as_booger).unwrap();
    sandbox.write("data/pages/live/old/page.html", "<canvas></canvas>");
    sandbox.run("replay 4").expect(0).says("booger has no reader for that").says("For 5, click");
}
