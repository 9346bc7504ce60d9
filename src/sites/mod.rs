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
pub mod level;
pub mod logic;
pub mod picnic;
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

pub use self::{
    countdown::countdown,
    halt::{Halt, Refusal},
    round::{Progress, Round, Verdict},
    site::Site,
    stopwatch::Phase,
    trail::{Stage, Trail},
    visit::Visit,
    vocabulary::ListFiles,
};

#[async_trait::async_trait]
pub trait Adapter: Send + Sync {
    /// The name of its way of playing, for the ledger.
    fn strategy(&self) -> &'static str;

    /// Plays one board, and tells `round` each phase and the site's verdict as they come.
    async fn play(&self, round: &mut Round<'_>) -> Result<(), Halt>;
}
