//! The screen games in a browser. In `make test` their clocks run slowly, so that a busy machine loses no round.

use itertools::Itertools;
use serde_json::Value;

use crate::{
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
    web::get,
};

fn slow() -> Sandbox {
    Sandbox::new().with("ARCADE_TEMPO", "0.2")
}

#[test]
fn the_originals_have_no_live_site() {
    for game in ["gumball", "picnic", "wacky", "booger"] {
        let sandbox = Sandbox::new().with(&format!("SITES_{game}_ADDRESS").to_uppercase(), "");
        sandbox.run(&format!("play {game} --live")).expect(2).says("runs only in a desktop client");
    }
}

/// The game is small, far down the page, in a frame inside a frame, and beside something yellow.
#[test]
fn an_unfamiliar_page_is_described_in_config_and_played_level_after_level() {
    let sandbox = slow().with("ARCADE_QUIRKS", "strict").with("RETRIES_TRIES", "1").with("SITES_WACKY_LOAD", "3");
    let site = StandIn::of("wacky", &sandbox, |request| {
        match &*request.path {
        "fun/memory.html" => Reply::page(
            "<iframe width=200 height=90></iframe><p style='height:1100px'>Welcome!</p>
             <iframe name=stage src=inner.html width=1000 height=500 style='border:0'></iframe>",
        ),
        "fun/inner.html" => Reply::page(
            "<body style='margin:0;background:gold'>
             <iframe src='/game?level=2' width=640 height=480 style='border:0;margin:10px 0 0 300px;display:block'></iframe>",
        ),
        _ => Reply::Pass,
    }
    });
    let line = format!("play wacky --json --url {}/fun/memory.html", site.address);
    sandbox.run(&line).expect(1).says("sites.wacky.selectors.frame").says("sites.wacky.rectangle");
    let config = "query = ''\nrectangle = [0.3, 0.02, 0.94, 0.98]\nload = 30\nselectors.frame = '[name=stage]'";
    sandbox.write("config/puzzlehand/sites/wacky.toml", config);
    let rounds = sandbox.with("SITES_WACKY_LOAD", "30").run(&format!("{line} --rounds 2")).expect(0).json();
    assert_eq!(column(&rounds, "variant"), ["level 2", "level 3"]);
    assert_eq!(site.requests_for("fun/memory.html").len(), 2, "the second level follows on the same page");
}

#[test]
fn gumball_waits_for_slow_balls_and_types_again_what_was_dropped() {
    let sandbox = slow()
        .with("ARCADE_QUIRKS", "slow-input,unknown-results")
        .with("ARCADE_DELAYS", "1.5")
        .with("DEADLINES_ELEMENT", "2");
    let run =
        sandbox.run("play gumball --json --seed 1").expect(1).says("TOPMARKS").says("sites.gumball.banner.won_words");
    assert_eq!(column(&run.json(), "outcome"), ["unconfirmed"]);
    let replayed = sandbox.run("replay 1 --json").expect(0).json().remove(0);
    assert_eq!(replayed["won"], true);
}

#[test]
fn ants_that_ignore_the_keys_are_lost_even_where_only_screenshots_show_them() {
    let sandbox = Sandbox::new().with("ARCADE_TEMPO", "0.3");
    let site = StandIn::of("picnic", &sandbox, |request| match &*request.path {
        "game" => {
            Reply::adding("<script>onkeydown = null; CanvasRenderingContext2D.prototype.getImageData = null;</script>")
        }
        _ => Reply::Pass,
    });
    let round =
        sandbox.run(&format!("play picnic --json --size 4x4 --url {}", site.address)).expect(1).json().remove(0);
    assert!(round["outcome"] == "lost" && round["details"]["keys"] != 0, "{round}");
}

#[test]
fn a_level_that_begins_again_is_not_won_at_the_second_try() {
    let sandbox = slow();
    let site = StandIn::of("booger", &sandbox, |request| match &*request.path {
        "game.js" => {
            Reply::Edit("newTarget(), sumsLeft - 1]", "newTarget(), sumsLeft === 18 ? SUMS : sumsLeft - 1]".into())
        }
        _ => Reply::Pass,
    });
    let run = sandbox.run(&format!("play booger --json --url {}", site.address)).expect(1).says("began again");
    assert_eq!(column(&run.json(), "outcome"), ["unconfirmed"]);
}

/// Plays in an arcade of its own, whose count of wins must agree.
fn long_run(game: &str, sandbox: Sandbox, flags: &str) -> Vec<Value> {
    let sandbox = sandbox.with("ARCADE_DELAYS", "1");
    let (_arcade, address) = sandbox.arcade_of(game, "--seed 1");
    let rounds = sandbox.run(&format!("play {game} --json --browser chrome --url {address} {flags}")).json();
    for round in &rounds {
        let seconds = round["ms"]["total"].as_f64().unwrap() / 1000.0;
        println!(
            "{game} {}: {} in {seconds:.1} s, {} {}",
            round["variant"], round["outcome"], round["details"], round["reason"]
        );
    }
    assert_eq!(get(&format!("{address}../tally.json")).json()["wins"][game], wins(&rounds));
    rounds
}

fn wins(rounds: &[Value]) -> usize {
    rounds.iter().filter(|round| round["outcome"] == "won").count()
}

#[test]
#[ignore = "takes about 7 minutes"]
fn long_run_of_all_30_gumball_levels() {
    let rounds = long_run("gumball", Sandbox::new(), "--rounds 30");
    assert_eq!((wins(&rounds), column(&rounds, "variant").iter().unique().count()), (30, 30));
}

#[test]
#[ignore = "takes about 12 minutes"]
fn long_run_of_20_wacky_levels_with_no_needless_turn() {
    assert_eq!(wins(&long_run("wacky", Sandbox::new().with("ARCADE_QUIRKS", "strict"), "--rounds 20")), 20);
}

#[test]
#[ignore = "takes about 4 minutes, and needs a quiet machine"]
fn long_run_of_booger_at_ever_faster_paces() {
    let at = |tempo: f64| {
        let sandbox = Sandbox::new().with("ARCADE_TEMPO", &tempo.to_string()).with("SITES_BOOGER_QUERY", "level=10");
        let won = wins(&long_run("booger", sandbox.with("SITES_BOOGER_LEVELS", "1"), "--rounds 10"));
        println!("a row every {:.2} s: won {won} of 10", 1.75 / tempo);
        won
    };
    // The last is near the limit of a machine with two cores.
    let won = [1.0, 3.0, 4.0].map(at);
    assert!(won.iter().zip([10, 9, 3]).all(|(&won, least)| won >= least), "{won:?}");
}

#[test]
#[ignore = "takes about 8 minutes, and needs a quiet machine"]
fn long_run_of_a_full_picnic_on_hard() {
    assert_eq!(wins(&long_run("picnic", Sandbox::new(), "--size 26x18 --difficulty hard")), 1);
}
