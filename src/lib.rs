//! Plays web puzzles unattended in a real browser, and logs each verdict.
//!
//! The library's public face is [`puzzles`]: each puzzle's own types, with `parse` and `solve`.

// Each module imports only from those below it.
#[cfg(test)]
mod template;

mod cli;

mod dashboard;

mod farm;

mod games;

mod corpus;

mod conduct;

mod sites;

mod arcade;

mod ledger;

mod browser;

mod vision;

pub mod puzzles;

mod settings;

mod address;
mod files;
mod https;
mod human;
#[cfg(test)]
mod mangle;
mod owner;
mod server;

#[doc(hidden)]
pub use cli::run;
