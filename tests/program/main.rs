//! Runs the real program, with real browsers, in a scratch folder.

mod any_page;
mod arcade;
mod calculator;
mod choosing;
mod circuits;
mod clean_up;
mod completions;
mod conduct;
mod corpus;
mod cron;
mod dashboard;
mod diagnose;
mod endurance;
mod every_game;
mod explain;
mod failures;
mod false_guesses;
mod false_wins;
mod farm;
mod grid;
mod grid_games;
mod grid_solve;
mod guessing;
mod hash;
mod hostile;
mod install;
mod invented_language;
mod keeping_going;
mod learn;
mod learn_from_scratch;
mod ledger;
mod lies;
mod logic_elsewhere;
mod logic_report;
mod long_runs;
mod manual;
mod mastermind;
mod mending;
mod no_puzzle;
mod other_forms;
mod other_parties;
mod people;
mod pictures;
mod play;
mod project;
mod questions;
mod real_data;
mod records;
mod recovery;
mod running;
mod sandbox;
mod screen_advice;
mod screen_games;
mod settings;
mod solve;
mod solve_page;
mod squardle;
mod stand_in;
mod steering;
mod sudoku;
mod sudoku_solve;
mod tally;
#[cfg(target_os = "linux")]
mod terminal;
mod troubles;
mod typed;
mod upgrade;
mod usage;
mod variants;
mod visitor;
mod watching;
mod web;
mod word_search;
mod wordle;
mod wordtwist;
mod zoo;

/// Makes one test for each browser from a function that takes the browser's name.
macro_rules! in_both_browsers {
    // Firefox's start costs three times as much, so `make long-runs` has these.
    (firefox in long runs: $($test:ident),+ $(,)?) => {
        $($crate::in_both_browsers!(@ $test, #[ignore = "long run"] long_run_in_firefox);)+
    };
    ($($test:ident),+ $(,)?) => {
        $($crate::in_both_browsers!(@ $test, firefox);)+
    };
    (@ $test:ident, $(#[$when:meta])? $firefox:ident) => {
        mod $test {
            #[test]
            fn chrome() {
                super::$test("chrome");
            }

            #[test]
            $(#[$when])?
            fn $firefox() {
                super::$test("firefox");
            }
        }
    };
}
pub(crate) use in_both_browsers;
