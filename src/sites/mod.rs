//! One adapter for each game, and the round that they all play through.
//!
//! An adapter knows its site's pages and nothing else. It cannot tell the arcade from the live
//! site, and it leaves deadlines, pacing and logging to the runner.

pub mod circuits;
mod config;
mod countdown;
mod halt;
pub mod http;
pub mod logic;
mod round;
mod saved;
mod stopwatch;
mod trail;
mod visit;
pub mod word_search;
pub mod wordtwist;

pub use self::{
    config::Site,
    countdown::countdown,
    halt::{Halt, Refusal},
    round::{Progress, Round, Verdict},
    stopwatch::Phase,
    trail::{Stage, Trail},
    visit::Visit,
};

#[async_trait::async_trait]
pub trait Adapter: Send + Sync {
    /// The name of its way of playing, for the ledger.
    fn strategy(&self) -> &'static str;

    /// Plays one board, and tells `round` each phase and the site's verdict as they come.
    async fn play(&self, round: &mut Round<'_>) -> Result<(), Halt>;
}
