//! `puzzlehand pause` and `puzzlehand resume`

use anyhow::Result;

use super::{Exit, output};
use crate::{farm::steering, ledger::Ledger, settings::Settings};

#[derive(clap::Args)]
pub struct Args {
    /// Games, or pages by their name in the config or their address [default: all]
    #[arg(value_name = "GAME")]
    games: Vec<String>,
}

pub fn pause(args: &Args, settings: &Settings) -> Result<Exit> {
    args.for_each(settings, "paused; a round in flight is finished first", steering::pause)
}

pub fn resume(args: &Args, settings: &Settings) -> Result<Exit> {
    args.for_each(settings, "resumed", |ledger, subject| {
        steering::resume(ledger, settings, subject, |why| Ok(output::line(why)?))
    })
}

impl Args {
    /// One wrong name leaves all as it was.
    fn for_each(
        &self,
        settings: &Settings,
        done: &str,
        steer: impl Fn(&Ledger, Option<&str>) -> Result<()>,
    ) -> Result<Exit> {
        let named = self.games.iter().map(|name| steering::subject(name, settings).map(Some));
        let subjects = if self.games.is_empty() { vec![None] } else { named.collect::<Result<_>>()? };
        let ledger = Ledger::open(&settings.data_dir()?)?;
        for subject in subjects {
            steer(&ledger, subject.as_deref())?;
            output::line(&format!("{} is {done}.", subject.as_deref().unwrap_or("Everything")))?;
        }
        Ok(Exit::AllWell)
    }
}
