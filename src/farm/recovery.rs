//! Clearing up after processes that were killed. Whatever a living one owns is never touched.

use anyhow::Result;

use super::Stop;
use crate::{
    browser::Leftover,
    ledger::{Finished, Ledger, Patience},
    owner::{Census, Owner},
    settings::Settings,
};

/// Opens the data folder for playing, beside any other processes that use it. A lock is waited out, for a time.
pub async fn open_data_folder(settings: &Settings, stop: &Stop) -> Result<(Ledger, Owner)> {
    let data_dir = settings.data_dir()?;
    let ledger = Ledger::open(&data_dir)?.with_patience(&Patience::new(Some(settings.deadlines.turn), &stop.abort))?;
    let owner = Owner::register(&data_dir)?;
    recover(&ledger, settings).await?;
    Ok((ledger, owner))
}

pub(super) async fn recover(ledger: &Ledger, settings: &Settings) -> Result<()> {
    let census = Census::take(&settings.data_dir()?)?;
    let notes = census.departed.iter().flat_map(|departed| &departed.notes);
    let finished: Vec<Finished> = notes.flat_map(|note| serde_json::from_str(note)).collect();
    let interrupted = ledger.interrupt_all_but(&census.living, &finished);
    // Even if the ledger cannot be written: stray browsers may be what fills the disk.
    for departed in census.into_departed() {
        for leftover in departed.notes.iter().filter_map(|note| Leftover::from_note(note)) {
            leftover.clear_away(&settings.browser).await;
        }
        if interrupted.is_ok() {
            departed.forget();
        }
    }
    if let count @ 1.. = interrupted? {
        tracing::warn!("an earlier run was killed; rounds now recorded as interrupted: {count}");
    }
    Ok(())
}
