//! Runs the real program, with real browsers, in a scratch folder.

mod arcade;
mod calculator;
mod circuits;
mod clean_up;
mod conduct;
mod corpus;
mod cron;
mod dashboard;
mod diagnose;
mod endurance;
mod every_game;
mod explain;
mod failures;
mod farm;
mod grid;
mod guessing;
mod hash;
mod hostile;
mod install;
mod learn;
mod ledger;
mod mastermind;
mod pictures;
mod play;
mod real_data;
mod records;
mod recovery;
mod running;
mod sandbox;
mod screen_advice;
mod screen_games;
mod settings;
mod solve;
mod squardle;
mod stand_in;
#[cfg(target_os = "linux")]
mod terminal;
mod typed;
mod variants;
mod web;
mod word_search;
mod wordle;
mod wordtwist;

/// Makes one test for each browser from a function that takes the browser's name.
macro_rules! in_both_browsers {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn chrome() {
                super::$test("chrome");
            }

            #[test]
            fn firefox() {
                super::$test("firefox");
            }
        }
    )+};
}
pub(crate) use in_both_browsers;

/// The same, but `make long-runs` has the one in Firefox, whose start costs three times as much.
macro_rules! mostly_in_chrome {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn chrome() {
                super::$test("chrome");
            }

            #[test]
            #[ignore = "long run"]
            fn long_run_in_firefox() {
                super::$test("firefox");
            }
        }
    )+};
}
pub(crate) use mostly_in_chrome;
