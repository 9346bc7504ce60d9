//! Clearing up after processes that were killed. Whatever a living one owns is never touched.

use anyhow::Result;

use crate::{
    browser::Leftover,
    ledger::Ledger,
    owner::{Census, Owner},
    settings::Settings,
};

/// Opens the data folder for playing, beside any other processes that use it.
pub async fn open_data_folder(settings: &Settings) -> Result<(Ledger, Owner)> {
    let data_dir = settings.data_dir()?;
    let ledger = Ledger::open(&data_dir)?;
    let owner = Owner::register(&data_dir)?;
    recover(&ledger, settings).await?;
    Ok((ledger, owner))
}

pub(super) async fn recover(ledger: &Ledger, settings: &Settings) -> Result<()> {
    let census = Census::take(&settings.data_dir()?)?;
    let interrupted = ledger.interrupt_all_but(&census.living);
    // Even if the ledger cannot be written: stray browsers may be what fills the disk.
    for departed in census.into_departed() {
        for leftover in departed.notes.iter().filter_map(|note| Leftover::from_note(note)) {
            leftover.clear_away(&settings.browser).await;
        }
        departed.forget();
    }
    if let count @ 1.. = interrupted? {
        tracing::warn!("an earlier run was killed; rounds now recorded as interrupted: {count}");
    }
    Ok(())
}
