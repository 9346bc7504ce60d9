//! Wordle in a browser.

use serde_json::json;

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
    web::get,
};

in_both_browsers!(firefox in long runs: wins_on_the_original_page_against_other_word_lists);

/// The page refuses our opener, has an answer outside our list, and is in hard mode.
fn wins_on_the_original_page_against_other_word_lists(browser: &str) {
    let sandbox = Sandbox::new().with("ARCADE_QUIRKS", "original-page,other-words,hard-mode");
    let (_arcade, address) = sandbox.arcade_of("wordle", "--seed 2");
    let rounds =
        sandbox.run(&format!("play wordle --json --rounds 2 --browser {browser} --url {address}")).expect(0).json();
    let refused: Vec<_> = rounds.iter().map(|round| &round["details"]["refused"]).collect();
    assert_eq!(refused, [1, 0], "a refused word is remembered");
    assert!(column(&rounds, "variant").contains(&"hard"));
    assert_eq!(get(&format!("{address}../tally.json")).json()["wins"]["wordle"], 2);
}

#[test]
fn a_finished_board_is_already_played() {
    for quirks in ["daily,slow-input", "daily,original-page"] {
        let sandbox = Sandbox::new().with("ARCADE_QUIRKS", quirks);
        sandbox.run("play wordle --rounds 3 --seed 1").expect(0).says("wordle (arcade): already played");
        assert_eq!(column(&sandbox.log(), "outcome"), ["won", "unsolved"]);
        assert_eq!(sandbox.log()[1]["reason"], "today's puzzle is already played");
    }
}

#[test]
fn the_live_site_gets_one_round_a_day_even_from_a_new_browser() {
    let sandbox = Sandbox::new();
    let site = StandIn::of("wordle", &sandbox, |_| Reply::Pass);
    let sandbox = sandbox.with("SITES_WORDLE_ADDRESS", &site.address);
    sandbox.run("play wordle --live --hard").expect(0).says("prohibiting automated use");
    let requests = site.requests().len();
    sandbox.run("play wordle --live").expect(0).says("wordle (live): already played");
    sandbox.farm("wordle --live --rounds 2").0.finish().expect(0).says("already played");
    let (mut farm, dashboard) = sandbox.farm("wordle --live");
    farm.wait_for("already played");
    crate::sandbox::wait_until(|| {
        get(&format!("{dashboard}api/status")).json()["games"][0]["waiting"] == "already_played"
    });
    assert_eq!((column(&sandbox.log(), "variant"), site.requests().len()), (vec!["hard"], requests));
}

#[test]
fn a_loss_is_logged_and_replays_from_inside_the_shadow_roots() {
    let sandbox = Sandbox::new()
        .with("ARCADE_QUIRKS", "original-page")
        .with("SITES_WORDLE_PATHS", "gone.html,games/wordle/index.html");
    let site = StandIn::of("wordle", &sandbox, |request| match &*request.path {
        "games/wordle/original.js" => Reply::Edit("[1, 2, 3, 4, 5, 6]", "[1]".into()),
        _ => Reply::Pass,
    });
    let round = sandbox.run(&format!("play wordle --json --url {}", site.address)).expect(1).json().remove(0);
    assert_eq!((&round["outcome"], &round["details"]["guesses"]), (&json!("lost"), &json!(1)));
    sandbox.run("replay 1").expect(0).says("page.html").says(" S  A  L  E  T ");
}
