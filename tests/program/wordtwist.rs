//! Wordtwist: `solve`, and rounds in the arcade.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    sandbox::{Sandbox, column, shared_data},
    stand_in::{Reply, StandIn},
    web::get,
};

#[test]
fn scores_the_real_boggle_boards_exactly() {
    let Some(words) = shared_data("boggle/enable2k.txt") else { return };
    let files = ["scored_enable2k.tsv", "reference_enable2k.tsv"].map(|name| words.with_file_name(name));
    let line = format!(
        "solve wordtwist --json --scoring boggle --words {} {}",
        words.display(),
        files.iter().map(|file| file.display()).join(" ")
    );
    let answers = Sandbox::new().run(&line).expect(0).out;
    let totals =
        answers.lines().map(|answer| answer.rsplit_once("\"total\":").unwrap().1.trim_end_matches('}')).collect_vec();
    let expected = files.map(|file| std::fs::read_to_string(file).unwrap()).concat();
    assert_eq!(totals, expected.lines().map(|line| line.split_once('\t').unwrap().1).collect_vec());
    assert_eq!(totals.len(), 3004);
}

#[test]
fn lists_words_with_their_paths_from_any_form() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", "tie\nquiet\nzoo\n");
    let expected = json!({ "status": "solved", "total": 6, "words": [
        { "word": "QUIET", "points": 4, "path": [[0, 0], [0, 1], [1, 1], [1, 0]] },
        { "word": "TIE", "points": 2, "path": [[1, 0], [0, 1], [1, 1]] },
    ] });
    let page = "<table id=board><tr><td>Qu<td>I<tr><td>T<td><b>E</b></table>";
    for input in [r#"{"board": ["QuI", "TE"]}"#, r#"{"board": [["qu", "i"], ["t", "e"]]}"#, "QUI\nTE", page] {
        assert_eq!(
            sandbox.pipe("solve wordtwist --json --words words.txt", input).expect(0).json(),
            std::slice::from_ref(&expected)
        );
    }
    let lines =
        sandbox.pipe("solve wordtwist --json", "board,score\nstreaedlp,1\nstreaed,2\nperslatesind,3").expect(1).json();
    assert_eq!(column(&lines, "status"), ["solved", "invalid", "solved"]);
    sandbox.write("words.txt", "1 2 3");
    sandbox.run("solve wordtwist --words words.txt").expect(2).says("has no words");
    sandbox.run("solve wordtwist --scoring scrabble").expect(2).says("choose from wordtwist, boggle");
}

fn stored<T: rusqlite::types::FromSql>(sandbox: &Sandbox, query: &str) -> Vec<T> {
    let ledger = rusqlite::Connection::open(sandbox.path("data/ledger.sqlite")).unwrap();
    ledger.prepare(query).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn takes_all_the_points_that_its_dictionary_allows() {
    points_taken(2);
}

#[test]
#[ignore = "takes about 4 minutes"]
fn long_run_of_60_boards() {
    points_taken(60);
}

fn points_taken(count: usize) {
    let sandbox = Sandbox::new();
    let (_arcade, address) = sandbox.arcade_of("wordtwist", "--seed 1");
    let rounds =
        sandbox.run(&format!("play wordtwist --json --seed 1 --rounds {count} --url {address}")).expect(0).json();
    let (mut taken, mut allowed, mut in_all) = (0, 0, 0);
    for (round, puzzle) in rounds.iter().zip_eq(stored::<String>(&sandbox, "SELECT puzzle FROM puzzles ORDER BY round"))
    {
        let id = serde_json::from_str::<Value>(&puzzle).unwrap()["board_id"].as_str().unwrap().to_owned();
        let listed = get(&format!("{address}boarddata.php?uid={id}")).json()["wordList"].take();
        let ours = sandbox.pipe("solve wordtwist --json", puzzle).json().remove(0);
        let points = |entry: &Value| entry["points"].as_u64().unwrap_or(0);
        allowed += column(ours["words"].as_array().unwrap(), "word")
            .into_iter()
            .map(|word| points(&listed[word]))
            .sum::<u64>();
        in_all += listed.as_object().unwrap().values().map(points).sum::<u64>();
        taken += round["score"].as_u64().unwrap();
        assert!((0.8..=1.0).contains(&round["details"]["accepted_share"].as_f64().unwrap()), "{round}");
    }
    let slowest = rounds.iter().map(|round| round["ms"]["total"].as_f64().unwrap()).fold(0.0, f64::max);
    println!(
        "took {taken} points of the {allowed} that the dictionary allows, and {in_all} in all; the slowest round {slowest} ms"
    );
    assert!(taken * 100 >= allowed * 99 && taken <= allowed);
    assert_eq!((column(&rounds, "variant").iter().unique().count(), sandbox.log()), (2, rounds));
}

#[test]
fn learns_the_sites_words_for_that_target_alone() {
    let sandbox = Sandbox::new();
    let play = |flags: &str| {
        sandbox.run(&format!("play wordtwist --json --size 4x4 --seed 3 {flags}")).expect(0).json().remove(0)
    };
    let (first, second) = (play(""), play(""));
    assert!(first["details"]["accepted_share"].as_f64() < Some(1.0) && second["details"]["accepted_share"] == 1.0);
    assert_eq!((&second["score"], &second["details"]["words"]), (&first["score"], &first["details"]["accepted"]));

    // The same board elsewhere, where only the plain list answers.
    let (_arcade, address) = sandbox.arcade_of("wordtwist", "--seed 3");
    let hashed = play(&format!("--url {address} --strategy endpoint"));
    assert_eq!((&hashed["score"], &hashed["details"]["accepted_share"]), (&first["score"], &json!(1.0)));
    assert_eq!(stored::<String>(&sandbox, "SELECT DISTINCT target FROM words WHERE NOT accepted"), ["arcade"]);
}

#[test]
fn a_plain_list_adds_words_that_the_dictionary_lacks() {
    let sandbox = Sandbox::new().with("SITES_WORDTWIST_WORDS", "words.txt");
    sandbox.write("words.txt", "zzz");
    // The page's own request goes by another name, and the newer address is gone.
    let site = StandIn::of("wordtwist", &sandbox, |request| match request.path.as_str() {
        "play.js" => Reply::Edit(
            "show(\"#loader\", false);",
            "show(\"#loader\", false); setTimeout(() => performance.clearResourceTimings(), 50);".into(),
        ),
        _ => Reply::Pass,
    });
    let sandbox = sandbox.with("SITES_WORDTWIST_BOARD_DATA", "gone.php?uid={id}, boarddata.php?uid={id}");
    let round = sandbox
        .run(&format!("play wordtwist --json --size 4x4 --strategy endpoint --url {}", site.address))
        .expect(0)
        .json();
    assert!(round[0]["details"]["accepted"].as_u64() >= Some(80) && round[0]["strategy"] == "endpoint", "{round:?}");
}

#[test]
fn replies_that_cannot_be_read_teach_nothing() {
    let sandbox = Sandbox::new().with("ARCADE_QUIRKS", "other-replies");
    let site = StandIn::of("wordtwist", &sandbox, |request| match request.path.as_str() {
        "gameover.php" => Reply::Edit(" points.", " stars.".into()),
        _ => Reply::Pass,
    });
    let run = sandbox.run(&format!("play wordtwist --json --size 4x4 --url {}", site.address));
    let round = run.expect(0).says("score is estimate").json().remove(0);
    // The site gave no score, and our own sum is none.
    let details = &round["details"];
    assert!(
        round["score"].is_null() && details["estimate"].as_u64() > Some(100) && details["accepted"].is_null(),
        "{round}"
    );
    assert_eq!(stored::<String>(&sandbox, "SELECT word FROM words"), [""; 0]);
}

#[test]
fn stops_at_a_modest_score_where_the_conduct_rules_apply() {
    let sandbox = Sandbox::new().with("CONDUCT_ALWAYS", "true").with("CONDUCT_MODEST_SCORE", "40");
    let round = sandbox.run("play wordtwist --json --size 5x5 --seed 3").expect(0).json().remove(0);
    assert!((40..70).contains(&round["score"].as_u64().unwrap()), "{round}");
}

#[test]
fn a_clock_that_runs_out_ends_the_round_with_the_best_words_in() {
    let sandbox = Sandbox::new().with("SITES_WORDTWIST_MARGIN", "0").with("ARCADE_QUIRKS", "slow-input");
    let site = StandIn::of("wordtwist", &sandbox, |request| match request.path.as_str() {
        "play.php" => Reply::Edit("data-seconds=\"180\"", "data-seconds=\"4\"".into()),
        _ => Reply::Pass,
    });
    sandbox.run(&format!("play wordtwist --size 5x5 --url {}", site.address)).expect(0);
    let claims = site.requests_for("gameover.php");
    let lengths = claims[0].body.split("%7C%7C").skip(1).map(|entry| entry.find('%').unwrap()).collect_vec();
    assert!(claims.len() == 1 && (1..100).contains(&lengths.len()) && lengths[0] >= 6, "{lengths:?}");
}

#[test]
fn late_replies_and_a_score_with_a_comma_change_nothing() {
    let play = |script: Option<&'static str>| {
        let sandbox = Sandbox::new();
        let site = StandIn::of("wordtwist", &sandbox, move |request| match script {
            Some(script) if request.path == "play.js" => {
                Reply::Edit("part(\".reply\").textContent = text;", script.into())
            }
            _ => Reply::Pass,
        });
        let mut round =
            sandbox.run(&format!("play wordtwist --json --size 4x4 --url {}", site.address)).expect(0).json().remove(0);
        assert!(round["score"].as_u64() > Some(1000));
        (
            round["score"].take(),
            round["details"].take(),
            stored::<String>(&sandbox, "SELECT word || accepted FROM words"),
        )
    };
    let late = "setTimeout(() => { part('.reply').textContent = text; part('.total').textContent = `SCORE: ${total.toLocaleString('en')}`; }, 150);";
    assert_eq!(play(Some(late)), play(None));
}
