//! One adapter for each game, and the round that they all play through.
//!
//! An adapter knows its site's pages and nothing else. It cannot tell the arcade from the live
//! site, and it leaves deadlines, pacing and logging to the runner.

pub mod booger;
pub mod calculator;
mod challenge;
pub mod circuits;
mod config;
mod countdown;
pub mod gumball;
mod halt;
mod heading;
pub mod http;
mod level;
pub mod logic;
pub mod picnic;
mod player;
mod round;
mod saved;
pub mod screen;
mod site;
pub mod skribbl;
pub mod squardle;
mod stopwatch;
mod trail;
mod visit;
mod vocabulary;
pub mod wacky;
pub mod word_search;
pub mod wordle;
pub mod wordtwist;

pub(crate) use self::player::{Player, Rotation, rotation};
pub use self::{
    countdown::countdown,
    halt::{Halt, Refusal},
    level::LevelNumber,
    round::{Progress, Round, Verdict},
    site::Site,
    stopwatch::Phase,
    trail::{SavedPage, Trail},
    visit::Visit,
    vocabulary::ListFiles,
};
