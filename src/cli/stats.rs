//! `puzzlehand stats`

use anyhow::Result;
use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{Exit, filter::FilterArgs, output};
use crate::{
    human,
    ledger::{Ledger, Outcome, Summary},
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: FilterArgs,

    /// Print one JSON object for each game and target
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let filter = args.filter.filter()?;
    let summaries = Ledger::open_to_read(&settings.data_dir()?)?.summaries(&filter)?;
    if args.json {
        summaries.iter().try_for_each(output::json)?
    } else {
        print_table(&summaries)?
    }
    Ok(Exit::AllWell)
}

pub fn print_table(summaries: &[Summary]) -> Result<()> {
    if summaries.is_empty() {
        return Ok(output::line("No rounds.")?);
    }
    let occurs = |outcome: &Outcome| summaries.iter().any(|summary| summary.outcomes[outcome] > 0);
    let outcomes: Vec<_> = Outcome::iter().filter(|outcome| *outcome <= Outcome::Lost || occurs(outcome)).collect();
    let header =
        ["game", "target", "rounds"].map(String::from).into_iter().chain(outcomes.iter().map(Outcome::to_string));
    let header: Vec<_> = header.chain(["success", "won by", "median win", "last played"].map(String::from)).collect();
    let row = |summary: &Summary| {
        let mut row = vec![
            summary.game.clone(),
            summary.page.clone().unwrap_or(summary.target.to_string()),
            summary.rounds.to_string(),
        ];
        row.extend(outcomes.iter().map(|outcome| summary.outcomes[outcome].to_string()));
        row.push(human::percent(summary.success_rate));
        row.push(
            summary
                .strategies
                .iter()
                .map(|(name, record)| format!("{name} {}/{}", record.won, record.rounds))
                .join("\n"),
        );
        row.extend([summary.median_ms.map(human::seconds).unwrap_or_default(), human::local_time(summary.last_played)]);
        row
    };
    Ok(output::table(&header, summaries.iter().map(row))?)
}
