//! `puzzlehand status`

use anyhow::Result;

use super::{Exit, output};
use crate::{
    farm::{Report, Status, Tone},
    ledger::Ledger,
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let data_dir = settings.data_dir()?;
    let report = Report::new(&Ledger::open_to_read(&data_dir)?, settings, Status::published(&data_dir))?;
    if args.json {
        output::json(&report)?
    } else {
        print(&report)?
    }
    Ok(if report.tone == Tone::Bad { Exit::SomeFailed } else { Exit::AllWell })
}

fn print(Report { verdict, reason, rows, farms, .. }: &Report) -> Result<()> {
    output::line(&format!("{verdict}: {reason}."))?;
    for (worker, number) in farms.iter().flat_map(|farm| &farm.workers).zip(1..) {
        output::line(&format!("Worker {number}: {}", worker.words()))?;
    }
    if !rows.is_empty() {
        output::line("")?;
        let place = |place: &str| if output::is_terminal() { place.to_owned() } else { output::narrow(place) };
        let cells = rows.iter().map(|row| vec![row.kind.game.clone(), place(row.kind.place()), row.words()]);
        output::table(&["game", "target", "state"], cells)?;
    }
    for (row, reason) in rows.iter().filter_map(|row| Some((row, row.reason.as_ref()?))) {
        let round = row.round.map(|id| format!(", round {id}")).unwrap_or_default();
        output::line(&format!("{}{round}: {reason}", row.kind.subject()))?;
    }
    Ok(())
}
