//! Runs the real program, with real browsers, in a scratch folder.

mod arcade;
mod clean_up;
mod conduct;
mod corpus;
mod explain;
mod failures;
mod hash;
mod install;
mod learn;
mod ledger;
mod play;
mod real_data;
mod sandbox;
mod settings;
mod solve;
mod stand_in;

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
