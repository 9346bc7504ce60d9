//! `puzzlehand stats`

use anyhow::Result;
use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{Exit, filter::FilterArgs, output};
use crate::{
    human,
    ledger::{Counts, Grouping, Kind, Ledger, Outcome, Part, Summary},
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: FilterArgs,

    /// Give each day, week or variant of a game its own line
    #[arg(long, value_name = "WHAT", value_parser = human::choice::<Grouping>)]
    by: Option<Grouping>,

    /// Print a short report for a mail, with the chief causes of failure [default span: 7d]
    #[arg(long, conflicts_with_all = ["by", "json"])]
    summary: bool,

    /// Print one JSON object for each line
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let (filter, ledger) = (args.filter.filter()?, Ledger::open_to_read(&settings.data_dir()?)?);
    match (args.by, args.json) {
        _ if args.summary => output::plain(&ledger.digest(&filter)?)?,
        (Some(by), true) => ledger.parts(&filter, by)?.iter().try_for_each(|part| output::json(&part.to_json()))?,
        (Some(by), false) => print_parts(&ledger.parts(&filter, by)?, by)?,
        (None, true) => ledger.summaries(&filter)?.iter().try_for_each(output::json)?,
        (None, false) => print_table(&ledger.summaries(&filter)?)?,
    }
    Ok(Exit::AllWell)
}

/// A heading, and its cell in one row.
type Cell = (String, String);

pub fn print_table(summaries: &[Summary]) -> Result<()> {
    let all = summaries.iter().map(|summary| &summary.counts).sum();
    print(summaries.iter().map(|summary| {
        let records = summary.strategies.iter().map(|(name, own)| format!("{name} {}/{}", own.won, own.rounds));
        let mut row = cells(&summary.kind, &summary.counts, &all);
        row.push(time("median", summary.median_ms));
        if output::is_terminal() {
            row.push(("won by".into(), records.format("\n").to_string()));
            row.push(("last played".into(), human::local_time(summary.last_played)));
        }
        row
    }))
}

fn print_parts(parts: &[Part], by: Grouping) -> Result<()> {
    let all = parts.iter().map(|part| &part.counts).sum();
    print(parts.iter().map(|Part { name, kind, counts, .. }| {
        let mut row = cells(kind, counts, &all);
        row.retain(|(heading, _)| heading != "won" || output::is_terminal());
        [vec![(by.to_string(), name.clone())], row, vec![time("mean", counts.mean_ms())]].concat()
    }))
}

/// `all` are the counts of the whole table, which has no column for what never happened.
fn cells(kind: &Kind, counts: &Counts, all: &Counts) -> Vec<Cell> {
    let (place, figures) = if output::is_terminal() {
        let outcomes = Outcome::iter().filter(|&outcome| outcome <= Outcome::Lost || all.of(outcome) > 0);
        (kind.place().to_owned(), outcomes.map(|outcome| (outcome.into(), counts.of(outcome))).collect())
    } else {
        let interrupted = (all.interrupted() > 0).then(|| ("interrupted", counts.interrupted()));
        let figures = [("won", counts.successes()), ("failed", counts.failures())].into_iter().chain(interrupted);
        (output::narrow(kind.place()), figures.collect_vec())
    };
    let names = [("game", kind.game.clone()), ("target", place), ("rounds", counts.rounds().to_string())];
    let figures = figures.into_iter().map(|(name, rounds)| (name, rounds.to_string()));
    let success = ("success", counts.success().map(human::percent).unwrap_or_default());
    names.into_iter().chain(figures).chain([success]).map(|(name, text)| (name.to_owned(), text)).collect()
}

fn time(name: &str, ms: Option<f64>) -> Cell {
    (name.to_owned(), ms.map(human::seconds).unwrap_or_default())
}

fn print(rows: impl Iterator<Item = Vec<Cell>>) -> Result<()> {
    let (mut headers, rows): (Vec<Vec<_>>, Vec<Vec<_>>) = rows.map(|row| row.into_iter().unzip()).unzip();
    Ok(headers.pop().map_or_else(|| output::line("No rounds."), |header| output::table(&header, rows))?)
}
