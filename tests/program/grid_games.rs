//! The grid games and cryptograms in a browser, on pages that differ from what we guess of the sites.

use crate::{
    every_game::with_small_boards,
    false_guesses::is_mended_in_config_alone,
    grid_solve::GRID_GAMES,
    running::Run,
    sandbox::{Sandbox, column},
    stand_in::{Reply, Request, StandIn},
};

/// A farm keeps to the small boards that the sandbox allows.
fn win_each(sandbox: &Sandbox, games: &[&str]) {
    let rounds = sandbox.farm(&format!("{} --rounds 1 --seed 1", games.join(" "))).0.finish().expect(0).json();
    assert_eq!(column(&rounds, "game"), games);
}

/// With some HTML added to the game's page.
fn play_with(sandbox: &Sandbox, game: &str, html: &'static str) -> Run {
    let reply = move |request: &Request| if request.path == "play.php" { Reply::adding(html) } else { Reply::Pass };
    let site = StandIn::of(game, sandbox, reply);
    sandbox.farm(&format!("{game} --rounds 1 --seed 1 --url {}", site.address)).0.finish()
}

#[test]
fn another_finish_and_other_marks_need_no_change_of_config() {
    let sandbox = with_small_boards().with("ARCADE_QUIRKS", "other-finish,other-marks,single-letters");
    win_each(&sandbox, &[&GRID_GAMES[..], &["cryptograms"]].concat());
}

#[test]
fn dropped_clicks_keys_and_drags_are_made_again() {
    win_each(
        &with_small_boards().with("ARCADE_QUIRKS", "slow-input"),
        &["star-battle", "calcudoku", "vectors", "cryptograms"],
    );
}

#[test]
fn stray_marks_and_lines_are_mended_when_the_page_shifts_under_the_pointer() {
    let shift = "<script>let presses = 0; addEventListener('mouseup', () => {
        if (++presses === 3) document.body.insertAdjacentHTML('afterbegin', '<div style=\"height: 47px\"></div>');
        }); document.documentElement.style.overflowAnchor = 'none';</script>";
    for game in ["campsites", "lasergrids", "numberlinks", "vectors"] {
        play_with(&with_small_boards(), game, shift).expect(0);
    }
}

#[test]
fn a_round_is_logged_with_the_size_that_the_site_dealt() {
    let rounds =
        Sandbox::new().with("ARCADE_QUIRKS", "other-sizes").run("play calcudoku --json --size 9x9 --difficulty easy");
    assert_eq!(column(&rounds.expect(0).json(), "variant"), ["4x4 easy"]);
}

#[test]
fn other_names_and_words_are_mended_in_config() {
    let mends = [("won_words", "['well played']")];
    is_mended_in_config_alone("vectors", "--size 5x5", "other-ids,unknown-results", &mends);
    let mends = [
        ("selectors.words", "'.new-word'"),
        ("selectors.signs", "'.new-cletter, .symbol'"),
        ("selectors.fields", "'td input'"),
    ];
    is_mended_in_config_alone("cryptograms", "", "other-ids", &mends);
}

#[test]
fn a_page_that_wants_its_empty_cells_marked_is_mended_in_config() {
    let sandbox = with_small_boards().with("ARCADE_QUIRKS", "marked-empties").with("DEADLINES_VERDICT", "1");
    sandbox.run("play numbergrids --size 5x5").expect(1).says("sites.numbergrids.empty_input");
    sandbox.write("config/puzzlehand/sites/numbergrids.toml", "empty_input = ['right-click']");
    win_each(&sandbox, &["numbergrids"]);
}

#[test]
fn a_refused_answer_is_lost_and_replays_from_the_saved_page() {
    let spoil = "<script>gameform.submit = () => { gameform.ans.value = ''; HTMLFormElement.prototype.submit.call(gameform); }</script>";
    for game in GRID_GAMES {
        let sandbox = with_small_boards();
        play_with(&sandbox, game, spoil).expect(1).says("That answer is not correct.");
        sandbox.run("replay 1").expect(0).says("board.html").says("the only solution");
    }
}

#[test]
fn a_server_error_in_place_of_the_verdict_is_named_and_the_answer_is_not_sent_again() {
    let sandbox = Sandbox::new().with("DEADLINES_VERDICT", "1");
    let broken = |request: &Request| {
        if request.path == "gameover.php" { Reply::status(502, &[], "<h1>Oops</h1>") } else { Reply::Pass }
    };
    let site = StandIn::of("vectors", &sandbox, broken);
    let run = sandbox.run(&format!("play vectors --size 5x5 --json --url {}", site.address)).expect(1);
    assert_eq!(column(&run.says("answered 502 in place of a verdict").json(), "outcome"), ["unconfirmed"]);
    assert_eq!(site.requests_for("gameover.php").len(), 1);
}

#[test]
fn a_doubtful_cryptogram_is_not_entered() {
    let word = |word: &str| {
        let letters: String = word.chars().map(|own| format!("<td><input><div class=cletter>{own}</div>")).collect();
        format!("<div class=word><table><tr>{letters}</table></div>")
    };
    let page = format!(
        "{}<script>onkeydown = () => fetch('/entered')</script>",
        "UIF DBU".split(' ').map(word).collect::<String>()
    );
    let sandbox = Sandbox::new();
    let site = StandIn::start(&sandbox, move |_| Reply::page(page.clone()));
    let rounds = sandbox
        .run(&format!("play cryptograms --json --url {}", site.address))
        .expect(1)
        .says("chance to be right")
        .json();
    assert!(column(&rounds, "outcome") == ["unsolved"] && site.requests_for("entered").is_empty());
}
