//! Word Search: `solve` on text, and rounds in the arcade.

use serde_json::json;

use crate::{
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
};

#[test]
fn finds_words_and_names_those_that_are_not_there() {
    let sandbox = Sandbox::new();
    let lines = [
        json!({ "grid": ["owl", "xxw", "zoo"], "words": ["Owl", "zoo"] }),
        json!({ "grid": ["owl", "xxw", "zoo"], "words": ["zoo", "yak"] }),
        json!({ "grid": ["owl", "xx"], "words": ["owl"] }),
    ];
    let answers =
        sandbox.pipe("solve word-search --json", lines.map(|line| format!("{line}\n")).concat()).expect(1).json();
    let zoo = json!({ "word": "zoo", "from": [2, 0], "to": [2, 2] });
    let owl = json!({ "word": "Owl", "from": [0, 0], "to": [0, 2], "also": [{ "from": [2, 2], "to": [0, 2] }] });
    let grid = ["OWL", "XXW", "ZOO"];
    assert_eq!(answers[0], json!({ "status": "solved", "grid": grid, "words": [owl, zoo] }));
    assert_eq!(
        answers[1],
        json!({ "status": "unsolved", "error": "not in the grid: yak", "grid": grid, "words": [zoo], "missing": ["yak"] })
    );
    assert_eq!(answers[2]["error"], "the grid is ragged: row 2 has 2 letters, and row 1 has 3");
    sandbox.pipe("solve word-search", "OWL\nXXW\nZOO\n\nzoo").expect(0).says("· · ·\nZ O O").says("2,0 to 2,2");
}

fn play(site: &StandIn, flags: &str) -> String {
    format!("play word-search --json --url {} {flags}", site.address)
}

#[test]
fn wins_each_difficulty_on_one_page() {
    let sandbox = Sandbox::new().with("ARCADE_PRE_ROLL", "1");
    let site = StandIn::of("word-search", &sandbox, |_| Reply::Pass);
    let rounds = sandbox.run(&play(&site, "--rounds 4 --seed 1")).expect(0).json();
    let dealt = site.requests().into_iter().filter_map(|request| Some(request.path.strip_prefix("deals/")?.to_owned()));
    assert_eq!(dealt.collect::<Vec<_>>(), column(&rounds, "variant"));
    assert_eq!(site.requests().iter().filter(|request| request.path.starts_with("finds/")).count(), 4);
    assert_eq!(site.requests_for("0-word-search").len(), 1);
}

#[test]
fn passes_a_gate_and_tries_the_other_placement_in_a_small_window_at_a_high_pixel_ratio() {
    let sandbox =
        Sandbox::new().without_the_arcades_judge().with("ARCADE_PRE_ROLL", "0").with("BROWSER_PIXEL_RATIO", "2");
    let sandbox = sandbox.with("BROWSER_WINDOW_WIDTH", "560").with("BROWSER_WINDOW_HEIGHT", "400");
    sandbox.write("config/puzzlehand/sites/word-search.toml", "gates = [[0.5, 0.95]]");
    let puzzle = json!({ "title": "Twice", "rows": ["KINGXQZ", "BJVWQXA", "GNIKZJP", "WQVXJBR", "ZXBQWVO", "JWZBXQN", "QVJZBWX"], "words": [
        { "word": "APRON", "from": [1, 6], "to": [5, 6] }, { "word": "KING", "from": [2, 3], "to": [2, 0] },
    ] });
    let site = StandIn::of("word-search", &sandbox, move |request| match request.path.as_str() {
        "deals/hard" => Reply::page(json!({ "id": "own", "puzzle": puzzle }).to_string()),
        "0-word-search/play" => {
            Reply::adding("<button style='position:fixed;inset:0;width:100%' onclick='this.remove()'>Play</button>")
        }
        _ => Reply::Pass,
    });
    sandbox.run(&play(&site, "--difficulty hard --rounds 2")).expect(0);
    assert_eq!(site.requests_for("finds/own").len(), 2);
}

#[test]
fn a_clock_that_runs_out_is_a_loss_and_leaves_a_picture_to_replay() {
    let sandbox = Sandbox::new().with("ARCADE_PRE_ROLL", "0").with("ARCADE_QUIRKS", "slow-input");
    let site = StandIn::of("word-search", &sandbox, |request| match request.path.as_str() {
        "game.js" => Reply::Edit("CLOCK_MS = 150000", "CLOCK_MS = 5000".into()),
        _ => Reply::Pass,
    });
    let rounds = sandbox.run(&play(&site, "--difficulty maniac")).expect(1).says("the site said: time's up").json();
    assert_eq!(column(&rounds, "outcome"), ["lost"]);
    let replayed = sandbox.run("replay 1 --json").expect(1).says("board.png").json();
    assert_eq!(replayed[0]["grid"].as_array().unwrap().len(), 10);
}

#[test]
fn a_word_of_the_bank_that_never_counts_holds_up_no_other_and_hides_no_win() {
    for place in [0, 2] {
        let mut words = vec![
            json!({ "word": "APRON", "from": [1, 6], "to": [5, 6] }),
            json!({ "word": "WHARF", "from": [6, 0], "to": [6, 4] }),
        ];
        words.insert(place, json!({ "word": "KING", "from": [9, 9], "to": [9, 9] }));
        let rows = ["KINGXQZ", "BJVWQXA", "GXQKZJP", "WQVXJBR", "ZXBQWVO", "JWZBXQN", "WHARFWX"];
        let deal = json!({ "id": "own", "puzzle": { "title": "Spare", "rows": rows, "words": words } });
        let sandbox = Sandbox::new().without_the_arcades_judge().with("ARCADE_PRE_ROLL", "0");
        let site = StandIn::of("word-search", &sandbox, move |request| match request.path.as_str() {
            "deals/hard" => Reply::page(deal.to_string()),
            "game.js" => Reply::Edit(
                "every((word) => word.colour)",
                "every((word) => word.colour || word.word === 'KING')".into(),
            ),
            _ => Reply::Pass,
        });
        sandbox.run(&play(&site, "--difficulty hard")).expect(0);
        assert_eq!(site.requests_for("finds/own").len(), 1);
    }
}
