//! `puzzlehand backup` and `puzzlehand restore`

use std::path::PathBuf;

use anyhow::Result;

use super::{Exit, output};
use crate::{
    human,
    ledger::{Filter, Ledger},
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// The backup
    file: PathBuf,
}

pub fn back_up(Args { file }: &Args, settings: &Settings) -> Result<Exit> {
    Ledger::open_to_read(&settings.data_dir()?)?.back_up(file)?;
    Ok(Exit::AllWell)
}

pub fn restore(Args { file }: &Args, settings: &Settings) -> Result<Exit> {
    let old = Ledger::restore(&settings.data_dir()?, file)?;
    let rounds = Ledger::open(&settings.data_dir()?)?.count_rounds(&Filter::default())?;
    output::line(&format!("The ledger is restored, with {}.", human::counted(rounds, "round")))?;
    old.map_or(Ok(()), |old| output::line(&format!("The one that was there is kept as {}", old.display())))?;
    Ok(Exit::AllWell)
}
