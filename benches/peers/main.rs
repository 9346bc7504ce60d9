//! Runs our code beside each peer, on the same inputs, and prints the ratios. Run by `make bench`, which installs the peers.
//!
//! `cargo bench --bench peers -- NAME…` runs only the named comparisons.

mod boggle;
mod circuits;
mod comparison;
mod grid_games;
mod logic;
mod round;
#[path = "../tools/mod.rs"]
mod tools;
mod word_search;
mod wordle;

use std::env;

use anyhow::Result;

use self::comparison::Comparison;

type Compare = fn() -> Result<Vec<Comparison>>;

const COMPARISONS: &[(&str, Compare)] = &[
    ("round", round::compare),
    ("logic", logic::compare),
    ("circuits", circuits::compare),
    ("grid-games", grid_games::compare),
    ("word-search", word_search::compare),
    ("boggle", boggle::compare),
    ("wordle", wordle::compare),
];

fn main() -> Result<()> {
    // Every peer gets one thread, and so does our library.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let names: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (_, compare) in COMPARISONS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|it| it == name)) {
        compare()?.iter().for_each(|comparison| println!("{comparison}"));
    }
    Ok(())
}
