//! What users stored with an earlier version opens whole. `stored/` has an example of each format.

use std::fs;

use serde_json::json;

use crate::{
    ledger::with_stored_ledger,
    sandbox::{Sandbox, column, dead_address, kite_puzzle},
};

#[test]
fn a_stored_ledger_takes_new_rounds_and_keeps_its_own() {
    let (sandbox, _) = with_stored_ledger();
    let before = sandbox.log();
    assert_eq!(sandbox.run("corpus export").expect(0).out, "");
    sandbox.run(&format!("play logic --webdriver {}", dead_address())).expect(2);
    let after = sandbox.log();
    assert_eq!((&after[..5], after.len()), (&before[..], 6));
}

#[test]
fn a_ledger_is_backed_up_before_it_is_upgraded_or_else_left_alone() {
    let (sandbox, _) = with_stored_ledger();
    let (ledger, backup) = (sandbox.path("data/ledger.sqlite"), sandbox.path("data/ledger-format-1.sqlite"));
    let (bytes, rounds) = (fs::read(&ledger).unwrap(), sandbox.log());
    sandbox.write("kites.json", kite_puzzle().to_string());

    fs::create_dir(&backup).unwrap();
    sandbox.run("corpus import kites.json").expect(2).says("not upgraded").says("ledger-format-1.sqlite");
    assert_eq!(fs::read(&ledger).unwrap(), bytes);
    fs::remove_dir(&backup).unwrap();

    sandbox.run("corpus import kites.json").expect(0).says("its backup is");
    assert!(!sandbox.run("corpus import kites.json").expect(0).err.contains("backup"));
    assert_eq!(sandbox.path("data").read_dir().unwrap().count(), 3, "the ledger, its lock and its backup");
    fs::rename(&backup, &ledger).unwrap();
    let version =
        rusqlite::Connection::open(&ledger).unwrap().pragma_query_value(None, "user_version", |row| row.get(0));
    assert_eq!((version, sandbox.log()), (Ok(1), rounds));
}

#[test]
fn a_newer_or_damaged_ledger_is_refused_untouched() {
    let (sandbox, connection) = with_stored_ledger();
    connection.pragma_update(None, "user_version", 99).unwrap();
    let newer = fs::read(sandbox.path("data/ledger.sqlite")).unwrap();
    for (content, words) in [(newer, "from a newer puzzlehand"), (vec![b'x'; 4096], "not a database")] {
        sandbox.write("data/ledger.sqlite", &content);
        sandbox.run("play").expect(2).says(words);
        sandbox.run("stats").expect(2).says(words);
        assert_eq!(fs::read(sandbox.path("data/ledger.sqlite")).unwrap(), content);
    }
}

#[test]
fn a_stored_corpus_and_learned_file_open_whole() {
    let (sandbox, connection) = with_stored_ledger();
    connection.execute_batch(include_str!("stored/ledger-2.sql")).unwrap();
    sandbox.write("data/learned.toml", include_str!("stored/learned-1.toml"));
    let exported = sandbox.run("corpus export").expect(0);
    assert_eq!(column(&exported.json(), "source"), ["live"]);
    assert_eq!(
        sandbox.pipe("solve logic --json", &exported.out).expect(0).json()[0]["solution"],
        exported.json()[0]["solution"]
    );
    sandbox.pipe("corpus import -", &exported.out).expect(0).says("0 new, 1 already known");
}

#[test]
fn a_ledger_of_format_3_opens_whole() {
    let (sandbox, connection) = with_stored_ledger();
    let before = (sandbox.log(), sandbox.run("stats --json").json());
    connection
        .execute_batch(concat!(include_str!("stored/ledger-2.sql"), include_str!("stored/ledger-3.sql")))
        .unwrap();
    assert_eq!((sandbox.log(), sandbox.run("stats --json").json()), before);
    sandbox.run("replay 4").expect(0).says("Cleo");
    sandbox.with("BROWSER_BINARY", "/nowhere").run("doctor").says("recorded as interrupted: 1");
}

#[test]
fn a_ledger_of_format_4_opens_whole() {
    let (sandbox, connection) = with_stored_ledger();
    let later =
        [include_str!("stored/ledger-2.sql"), include_str!("stored/ledger-3.sql"), include_str!("stored/ledger-4.sql")];
    connection.execute_batch(&later.concat()).unwrap();
    let log = sandbox.log();
    assert_eq!((log.len(), &log[5]["score"], &log[5]["details"]["accepted_share"]), (6, &json!(9), &json!(0.5)));
}

#[test]
fn ledgers_of_formats_5_and_6_open_whole_and_count_by_page() {
    let (sandbox, connection) = with_stored_ledger();
    let later =
        [include_str!("stored/ledger-2.sql"), include_str!("stored/ledger-3.sql"), include_str!("stored/ledger-4.sql")];
    connection.execute_batch(&later.concat()).unwrap();
    let before = sandbox.run("stats --json").json();
    connection.execute_batch(include_str!("stored/ledger-5.sql")).unwrap();
    let (pages, others): (Vec<_>, Vec<_>) =
        sandbox.run("stats --json").json().into_iter().partition(|own| own["target"] == "page");
    assert_eq!(others, before);
    assert_eq!(column(&pages, "page"), ["http://localhost/a", "http://localhost/b"]);
    assert_eq!(
        (&pages[0]["completed"], &pages[0]["won"], &pages[0]["streak"]["wins"]),
        (&json!(1), &json!(1), &json!(2))
    );
    assert_eq!(sandbox.run("log --json --page http://localhost/b").json().len(), 1);

    let answers = || ["log --json", "stats --json", "stats --json --by variant"].map(|line| sandbox.run(line).json());
    let before = answers();
    connection.execute_batch(include_str!("stored/ledger-6.sql")).unwrap();
    assert_eq!(answers(), before);
    assert_eq!(sandbox.run("play logic --scheduled").expect(0).says("paused").out, "No rounds.\n");
}

#[test]
fn a_page_saved_with_an_older_format_replays() {
    let (sandbox, connection) = with_stored_ledger();
    let (_arcade, address) = sandbox.arcade("");
    sandbox.write("data/pages/arcade/20200102T000003.123/page.html", crate::arcade::deal(&address, "1").1);
    let reason = "no; the page is saved as /moved/since/pages/arcade/20200102T000003.123/page.html";
    connection.execute("UPDATE rounds SET reason = ? WHERE id = 2", [reason]).unwrap();
    sandbox.run("replay 2").expect(0);
}

#[test]
fn stored_config_and_heuristics_files_open_whole() {
    let sandbox = Sandbox::new().with("HEURISTICS_GRAMMAR", "grammar.toml").with("HEURISTICS_LEXICON", "lexicon.toml");
    sandbox.write("config/puzzlehand/config.toml", include_str!("stored/config-1.toml"));
    sandbox.write("grammar.toml", include_str!("stored/grammar-1.toml"));
    sandbox.write("lexicon.toml", include_str!("stored/learned-1.toml"));
    let solved = sandbox.pipe("solve logic --json", kite_puzzle().to_string()).expect(0).json();
    assert_eq!(solved[0]["solution"], kite_puzzle()["solution"]);
    sandbox.with("BROWSER_BINARY", "/nowhere").run("doctor").says("ok     settings");
}

#[test]
fn heuristics_files_of_format_2_open_whole() {
    let sandbox = Sandbox::new().with("HEURISTICS_GRAMMAR", "grammar.toml");
    sandbox.write("grammar.toml", include_str!("stored/grammar-2.toml"));
    sandbox.write("learned.toml", include_str!("stored/learned-2.toml"));
    let solved = |flags: &str, clues: &str| {
        let puzzle = format!("Spots: 1, 2, 3\nFliers: Bram, Cleo, Nora\n{clues}");
        sandbox.pipe(&format!("solve logic --json {flags}"), puzzle).expect(0).json()[0]["solution"].clone()
    };
    let rows = json!([["1", "Nora"], ["2", "Bram"], ["3", "Cleo"]]);
    assert_eq!(solved("", "1. Bram, who is in spot 2, stands before Cleo."), rows);
    assert_eq!(solved("--heuristics learned.toml", "1. Ul Bramka zorp Noddy.\n2. Cleo zorp Bram."), rows);
}

#[test]
fn a_stored_export_imports_whole() {
    let (sandbox, stored) = (Sandbox::new(), include_str!("stored/corpus-1.jsonl"));
    sandbox.pipe("corpus import -", stored).expect(0).says("1 new");
    let (before, after) =
        (serde_json::from_str::<serde_json::Value>(stored).unwrap(), sandbox.run("corpus export").json());
    for field in ["story", "categories", "clues", "difficulty", "hash", "solution"] {
        assert!(!before[field].is_null() && before[field] == after[0][field], "{field}");
    }
}

#[test]
fn doctor_lists_the_overrides_and_keeps_their_secrets() {
    let sandbox =
        Sandbox::new().with("BROWSER_BINARY", "/nowhere").with("DEADLINES_PAGE", "40").with("FARM_WORKERS", "1");
    let config = "deadlines.page = 30\nfarm.webhook = 'http://me:hunter2@localhost/t0ken'\ngames.wordle.weight = 3";
    sandbox.write("config/puzzlehand/config.toml", config);
    sandbox.write("config/puzzlehand/sites/logic.toml", "selectors.submit = ['#send', '#go']");
    sandbox.write("data/learned.toml", include_str!("stored/learned-1.toml"));
    let said = [
        r#"deadlines.page = "40" in PUZZLEHAND_DEADLINES_PAGE; shipped: "20""#,
        r#"farm.webhook = "http://localhost/…" in "#,
        r#"games.wordle.weight = "3" in "#,
        r##"sites.logic.selectors.submit = "#send, #go" in "##,
        r##"sites/logic.toml; shipped: "#submit_button""##,
        "learned.toml, from `learn`, adds to",
    ];
    let said = said.into_iter().fold(sandbox.run("doctor"), |doctor, words| doctor.says(words)).out;
    assert!(["hunter2", "t0ken", "farm.workers", r#"= "30""#].iter().all(|hidden| !said.contains(hidden)), "{said}");
}
