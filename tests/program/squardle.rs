//! Squardle in a browser.

use crate::{
    sandbox::Sandbox,
    stand_in::{Reply, StandIn},
};

#[test]
fn wins_on_the_page_of_2022_which_refuses_a_word_and_drops_keys() {
    let sandbox =
        Sandbox::new().with("ARCADE_QUIRKS", "original-page,other-words,slow-input").with("DEADLINES_ELEMENT", "2");
    let sandbox = sandbox.with("SITES_SQUARDLE_START", "togglePage('game'); startGame(true)");
    let round = sandbox.run("play squardle --json --seed 1").expect(0).json().remove(0);
    assert_eq!(round["details"]["refused"], 1);
    sandbox.run("replay 1").expect(0).says("Solved in");
}

#[test]
fn a_loss_counts_whenever_the_page_says_so() {
    let sandbox = Sandbox::new();
    let site = StandIn::of("squardle", &sandbox, |request| match &*request.path {
        "squardle/play.js" => {
            Reply::Edit("[reply, \"\", guesses + 1]", "[{ ...reply, left: 1 - guesses }, '', guesses + 1]".into())
        }
        _ => Reply::Pass,
    });
    let round = sandbox.run(&format!("play squardle --json --url {}", site.address)).expect(1).json().remove(0);
    assert!(round["outcome"] == "lost" && round["details"]["guesses"] == 2, "{round}");
}

#[test]
fn goes_on_with_a_game_that_has_begun_and_does_without_hints_that_it_cannot_see() {
    let sandbox = Sandbox::new();
    let site = StandIn::of("squardle", &sandbox, |request| match &*request.path {
        "squardle/play.js" => Reply::Edit(
            "  Arcade.onKey(press);",
            "Arcade.onKey(press); typed = 'fjord'; await submit();
             new MutationObserver(() => document.querySelectorAll('#small_4_2_1').forEach((hint) => hint.remove()))
                 .observe(squares, { childList: true });"
                .into(),
        ),
        _ => Reply::Pass,
    });
    // So that the first look is at a board with that guess on it.
    let sandbox = sandbox.with("SITES_SQUARDLE_SELECTORS_BOARD", "#small_0_0_0");
    sandbox.run(&format!("play squardle --url {}", site.address)).expect(0);
    let mut dashboard = sandbox.start("dashboard --listen 127.0.0.1:0");
    let root = dashboard.wait_for("ashboard is at ");
    let turns = crate::web::get(&format!("{root}api/rounds/1")).json()["puzzle"]["turns"].take();
    assert!(turns[0]["guess"] == "fjord" && turns.to_string().contains('?'), "{turns}");
    crate::web::get(&format!("{root}rounds/1")).says("The board after each turn").says("The six words");
}
