//! Hundreds of rounds in a row, for `make long-runs`.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::{
    grid_solve::GRID_GAMES,
    sandbox::{Sandbox, column},
    web::get,
};

fn in_a_row(game: &str, flags: &str, count: usize, least_won: usize) {
    in_a_row_in("chrome", game, flags, count, least_won);
}

fn in_a_row_in(browser: &str, game: &str, flags: &str, count: usize, least_won: usize) {
    let sandbox = Sandbox::new();
    let (_arcade, address) = sandbox.arcade_of(game, "--seed 1");
    let line = format!("{game} --browser {browser} --workers 2 --seed 1 --rounds {count} --url {address} {flags}");
    let rounds = sandbox.farm(&line).0.finish().json();
    let (won, others): (Vec<_>, Vec<_>) = rounds.iter().partition(|round| round["outcome"] == "won");
    let mut times: Vec<_> = won.iter().map(|round| round["ms"]["total"].as_f64().unwrap()).collect();
    times.sort_by(f64::total_cmp);
    let variants: BTreeSet<_> = column(&rounds, "variant").into_iter().collect();
    println!(
        "{game} {variants:?}: won {} of {count}; median {} ms, slowest {} ms",
        won.len(),
        times[times.len() / 2],
        times[times.len() - 1]
    );
    others.iter().for_each(|round| println!("{round}"));
    assert_eq!(get(&format!("{address}../tally.json")).json()["wins"][game], won.len());
    assert!(won.len() >= least_won);
}

#[test]
#[ignore = "takes about 7 minutes"]
fn long_run_of_500_hard_word_searches() {
    in_a_row("word-search", "--difficulty hard", 500, 500);
}

#[test]
#[ignore = "takes about 4 minutes"]
fn long_run_of_30_maniac_word_searches() {
    in_a_row("word-search", "--difficulty maniac", 30, 27);
}

#[test]
#[ignore = "takes about 7 minutes"]
fn long_run_of_200_circuits() {
    in_a_row("circuits", "", 200, 200);
}

#[test]
#[ignore = "takes about a minute"]
fn long_run_of_50_sudokus_in_both_browsers() {
    for browser in ["chrome", "firefox"] {
        in_a_row_in(browser, "sudoku", "", 50, 50);
    }
}

/// Each with the share of its rounds that it must win, in hundredths.
fn grid_games() -> impl Iterator<Item = (&'static str, usize)> {
    GRID_GAMES.map(|game| (game, 100)).into_iter().chain([("cryptograms", 90)])
}

#[test]
#[ignore = "takes about 9 minutes"]
fn long_run_of_each_grid_game_in_chrome() {
    grid_games().for_each(|(game, least_won)| in_a_row(game, "", 100, least_won));
}

#[test]
#[ignore = "takes about 4 minutes"]
fn long_run_of_each_grid_game_in_firefox() {
    grid_games().for_each(|(game, share)| in_a_row_in("firefox", game, "", 20, share / 5));
}

#[test]
#[ignore = "takes about 5 minutes"]
fn long_run_of_the_grid_games_in_chaos() {
    let sandbox = Sandbox::new().with("DEADLINES_VERDICT", "4");
    let line = format!("{} --chaos --workers 2 --seed 2 --rounds 30", grid_games().map(|(game, _)| game).join(" "));
    let mut rounds = sandbox.farm(&line).0.finish().json();
    rounds.retain(|round| round["outcome"] != "blocked");
    let (won, others): (Vec<_>, Vec<_>) = rounds.iter().partition(|round| round["outcome"] == "won");
    others.iter().for_each(|round| println!("{round}"));
    // A server error can swallow an answer, which is never sent twice.
    let swallowed = others.iter().filter(|round| round["reason"].to_string().contains("in place of a verdict")).count();
    println!("won {} of {} unblocked rounds; a server error took {swallowed} answers", won.len(), rounds.len());
    assert!(won.len() * 100 >= (rounds.len() - swallowed) * 97);
}

#[test]
#[ignore = "takes about 4 minutes"]
fn long_run_of_the_games_of_turns() {
    in_a_row("wordle", "", 100, 100);
    in_a_row("wordle", "--hard", 100, 100);
    in_a_row("squardle", "", 100, 100);
    in_a_row("calculator", "", 180, 180);
}
