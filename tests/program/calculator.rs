//! Calculator in a browser.

use itertools::Itertools;
use serde_json::Value;

use crate::{
    sandbox::{Sandbox, column, shared_data},
    stand_in::{Reply, StandIn},
    web::get,
};

/// Between them they need every kind of button, and a portal.
const LEVELS: &str = "\
start 14 goal -7 moves 3 buttons +7 x-2 /6
start 5 goal 153 moves 4 buttons x^2 Mirror 2=>1 <Shift
start 94 goal 113 moves 4 buttons 31 << Inv10 Shift>
start 7 goal 1414 moves 3 buttons [+]1 x1 Store
start 78 goal -6 moves 3 buttons SUM -9 +/-
start 95 goal 36 moves 2 buttons 4 Reverse portal 2 to 0
";

#[test]
fn plays_each_level_of_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("levels.txt", LEVELS);
    let rounds = sandbox.run("play --corpus levels.txt --json").expect(0).json();
    assert_eq!(column(&rounds, "variant"), (1..=6).map(|number| format!("level {number}")).collect_vec());
    sandbox.run("replay 4").expect(0).says("HOLD");
    sandbox.run("play calculator --corpus levels.txt --level 7").expect(2).says("choose from level 1 to level 6");
    sandbox.write("levels.txt", LEVELS.replace("Mirror", "Miror"));
    sandbox.run("play --corpus levels.txt").expect(2).says("cannot deal level 2 of levels.txt");
    sandbox.with("SITES_CALCULATOR_ADDRESS", "").run("play calculator --live").expect(2).says("has no live site");
}

#[test]
fn stops_where_the_page_has_other_rules() {
    let sandbox = Sandbox::new().with("DEADLINES_ELEMENT", "1");
    let site = StandIn::of("calculator", &sandbox, |request| match &*request.path {
        "rules.js" => Reply::Edit("* Number(digits);", "* Number(digits) + 1;".into()),
        _ => Reply::Pass,
    });
    let run =
        sandbox.run(&format!("play calculator --json --url {}", site.address)).expect(1).says("the page should show");
    assert_eq!(column(&run.json(), "outcome"), ["error"]);
    sandbox.run("replay 1").expect(0).says("board.html").says("moves");
}

#[test]
#[ignore = "takes about 6 minutes"]
fn long_run_of_all_199_levels_in_both_browsers() {
    let Some(levels) = shared_data("calculator/levels.jsonl") else { return };
    for browser in ["chrome", "firefox"] {
        let sandbox = Sandbox::new();
        let (_arcade, address) = sandbox.arcade_of("calculator", &format!("--corpus {}", levels.display()));
        let line = format!("play calculator --json --rounds 199 --browser {browser} --url {address}");
        let rounds = sandbox.run(&line).expect(0).json();
        let moves = |round: &Value| round["details"]["moves"].as_u64().unwrap();
        assert_eq!(rounds.iter().map(moves).sum::<u64>(), 864);
        assert_eq!(get(&format!("{address}../tally.json")).json()["wins"]["calculator"], 199);
    }
}
