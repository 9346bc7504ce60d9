//! One player for each game, and the round that they all play through.
//!
//! A player knows its site's pages and nothing else. It cannot tell the arcade from the live
//! site, and it leaves deadlines, pacing and logging to the runner.

pub mod booger;
pub mod calculator;
mod challenge;
pub mod circuits;
mod config;
mod countdown;
pub mod cryptograms;
mod css;
pub mod grid;
pub mod gumball;
mod halt;
pub mod http;
mod level;
pub mod logic;
mod mend;
pub mod page;
mod page_error;
pub mod picnic;
mod pixels;
mod player;
mod round;
mod saved;
pub mod screen;
mod site;
pub mod skribbl;
pub mod squardle;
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
    mend::Mends,
    page_error::PageError,
    round::{Frame, Notes, Onlooker, Opening, Phase, Progress, Round, Runner, Step, Verdict, show_page},
    site::Site,
    trail::{SavedPage, Trail},
    visit::{Permits, Visit},
    vocabulary::ListFiles,
};
