//! The zoo's pages, each played with no game named, and judged by the page itself.

use itertools::{Itertools, iproduct};
use serde_json::Value;

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column},
    web::get,
};

const GAMES: [&str; 9] =
    ["sudoku", "campsites", "numbergrids", "calcudoku", "lasergrids", "word-search", "wordle", "2048", "minesweeper"];

pub fn is_success(round: &Value) -> bool {
    round["outcome"] == "won" || round["outcome"] == "completed"
}

/// Farms a round of each page, in order. The zoo's own record must bear out each success.
fn farm(pages: &[String], flags: &str) -> Vec<Value> {
    let sandbox = Sandbox::new().without_the_arcades_judge().with("ARCADE_GOAL_TILE", "64");
    let (_arcade, zoo) = sandbox.arcade_of("zoo", "");
    let sections = pages.iter().enumerate().map(|(place, page)| format!("[pages.p{place:03}]\nurl = '{zoo}{page}'\n"));
    sandbox.write("config/puzzlehand/config.toml", sections.collect::<String>());
    let rounds = sandbox.farm(&format!("--rounds 1 {flags}")).0.finish().json();
    assert_eq!(rounds.len(), pages.len());
    let granted = get(&format!("{zoo}record.json")).json();
    for round in rounds.iter().filter(|round| is_success(round)) {
        let page = round["page"]
            .as_str()
            .unwrap()
            .strip_prefix(&zoo)
            .unwrap()
            .split("/?")
            .next()
            .unwrap()
            .trim_end_matches('/');
        assert!(granted["won"].as_array().unwrap().contains(&page.into()), "a false win: {round}");
        assert!(page.starts_with(round["game"].as_str().unwrap()), "{round}");
    }
    assert_eq!(granted["cheated"], Value::Array(Vec::new()));
    rounds
}

fn assert_all_won(pages: &[&str], browser: &str) {
    let rounds = farm(&pages.iter().map(|&page| page.to_owned()).collect_vec(), browser);
    assert!(rounds.iter().all(is_success), "{}", rounds.iter().filter(|round| !is_success(round)).join("\n"));
    assert!(column(&rounds, "target").iter().all(|&target| target == "page"));
}

#[test]
fn each_game_is_found_among_elements() {
    assert_all_won(
        &[
            "sudoku/1/?markup=boxes&entry=pad-before&start=name&verdict=alert&drops_within_ms=0",
            "campsites/2/?markup=table&marking=cycle-back&check=button&giveaway=Solve&drops_within_ms=0",
            "numbergrids/4/?markup=components&start=help&verdict=none&drops_within_ms=0",
            "calcudoku/2/?markup=inputs&host=srcdoc&start=gallery&drops_within_ms=0",
            "lasergrids/5/?markup=svg&needs_blanks=true&verdict=hidden&drops_within_ms=0",
            "word-search/2/?markup=buttons&selecting=ends&ticker=true&drops_within_ms=0",
            "wordle/2/?markup=grid&palette=contrast&naive_colours=true&reveal_ms=0&drops_within_ms=0",
            "2048/2/?markup=sliding&keeps_parents=true&verdict=game-over&drops_within_ms=0",
            "minesweeper/2/?markup=floats&waits_for_flags=true&flagging=right-click&drops_within_ms=0",
        ],
        "",
    );
}

#[test]
fn a_tent_that_looks_a_little_unlike_the_first_is_not_taken_for_grass() {
    assert_all_won(&["campsites/7037/?marking=cycle-back&needs_blanks=true"], "");
}

in_both_browsers!(firefox in long runs: boards_are_found_on_a_canvas);

fn boards_are_found_on_a_canvas(browser: &str) {
    let pages = [
        "calcudoku/1/?markup=canvas&entry=pad-after&pad=drawn&start=drawn&verdict=drawn&drops_within_ms=0",
        "numbergrids/4/?markup=canvas&needs_blanks=true&check=none&verdict=glow&flashes=true&drops_within_ms=0",
        "word-search/5/?markup=canvas&below_fold=true&drops_within_ms=0",
        "minesweeper/1/?markup=canvas&verdict=alert&drops_within_ms=0",
    ];
    assert_all_won(&pages, &format!("--browser {browser}"));
}

/// No seed from this one on was looked at while the player was made.
const FRESH: usize = 8000;

#[test]
#[ignore = "takes about 15 minutes"]
fn long_run_of_500_fresh_zoo_pages() {
    let pages = iproduct!(FRESH.., GAMES).take(500).map(|(seed, game)| format!("{game}/{seed}/")).collect_vec();
    let rounds = farm(&pages, "--workers 3");
    rounds.iter().filter(|round| !is_success(round)).for_each(|round| println!("{round}"));
    let of_elements = rounds.iter().filter(|round| round["strategy"] == "elements");
    let times = of_elements.filter_map(|round| round["details"]["finding_ms"].as_u64()).sorted().collect_vec();
    let won = rounds.iter().filter(|round| is_success(round)).count();
    println!(
        "won {won} of 500; finding took {} ms at the median, and {} at 90%",
        times[times.len() / 2],
        times[times.len() * 9 / 10]
    );
    assert!(won >= 485);
}
