//! `puzzlehand log`

use std::{io, time::Duration};

use anyhow::Result;

use super::{Exit, filter::FilterArgs, output};
use crate::{
    farm::Stop,
    human,
    ledger::{Filter, Ledger, RoundRecord, Timings},
    settings::Settings,
};

const TABLE_LIMIT: u32 = 20;
const FOLLOW_POLL: Duration = Duration::from_millis(500);

const CSV_HEADER: [&str; 17] = [
    "id",
    "game",
    "target",
    "variant",
    "strategy",
    "started_at",
    "outcome",
    "reason",
    "score",
    "open_ms",
    "read_ms",
    "solve_ms",
    "enter_ms",
    "hold_ms",
    "wait_ms",
    "total_ms",
    "page",
];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: FilterArgs,

    /// Only the latest N rounds [default: 20 for people, all in JSON or CSV]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,

    /// Then print each new round as it ends, until stopped
    #[arg(long, short)]
    follow: bool,

    /// Print one JSON object for each round
    #[arg(long)]
    json: bool,

    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let limit = args.limit.or((!args.json && !args.csv).then_some(TABLE_LIMIT));
    let filter = Filter { limit, ..args.filter.filter()? };
    let ledger = Ledger::open_to_read(&settings.data_dir()?)?;
    let print: fn(RoundRecord) -> Result<()> = match args {
        Args { json: true, .. } => |round| output::json(&round),
        Args { csv: true, .. } => print_csv(CSV_HEADER).map(|()| |round| print_csv(csv_row(round)))?,
        Args { follow: true, .. } => print_line,
        _ => return print_table(&ledger, &filter).map(|()| Exit::AllWell),
    };
    if args.follow {
        super::block_on(follow(filter, print, settings))?;
    } else {
        ledger.for_each_round(&filter, print)?;
    }
    Ok(Exit::AllWell)
}

async fn follow(mut filter: Filter, print: fn(RoundRecord) -> Result<()>, settings: &Settings) -> Result<()> {
    let stop = Stop::on_signals(Duration::ZERO)?.finish;
    while !stop.is_cancelled() {
        // Opened anew each time, as it may yet be made or upgraded.
        let ledger = Ledger::open_to_read(&settings.data_dir()?)?;
        let last = ledger.last_round_id()?;
        ledger.for_each_round(&Filter { before: Some(last + 1), ..filter.clone() }, print)?;
        (filter.after, filter.limit) = (Some(last), None);
        stop.run_until_cancelled(tokio::time::sleep(FOLLOW_POLL)).await;
    }
    Ok(())
}

fn columns(round: &RoundRecord) -> [String; 8] {
    [
        round.id.to_string(),
        human::local_time(round.started_at),
        round.game.clone(),
        round.page.clone().unwrap_or(round.target.to_string()),
        round.variant.clone(),
        round.strategy.clone(),
        round.outcome.to_string(),
        human::seconds(round.ms.total),
    ]
}

/// Without the strategy, the seconds and most of an address.
fn narrow_columns(round: &RoundRecord) -> [String; 7] {
    let [id, _, game, target, variant, _, outcome, time] = columns(round);
    [id, human::in_local_time(round.started_at, "%m-%d %H:%M"), game, output::narrow(&target), variant, outcome, time]
}

fn print_table(ledger: &Ledger, filter: &Filter) -> Result<()> {
    let is_wide = output::is_terminal();
    let (mut rows, mut reasons) = (Vec::new(), Vec::new());
    ledger.for_each_round(filter, |round| {
        rows.push(if is_wide { columns(&round).into() } else { narrow_columns(&round).into() });
        reasons.extend(round.reason.map(|reason| format!("Round {}: {reason}", round.id)));
        Ok(())
    })?;
    if rows.is_empty() {
        output::line("No rounds.")?;
    } else {
        let mut header = vec!["round", "started", "game", "target", "variant", "strategy", "outcome", "time"];
        header.retain(|&name| is_wide || name != "strategy");
        output::table(&header, rows)?;
    }
    Ok(reasons.iter().try_for_each(|reason| output::line(reason))?)
}

fn print_line(round: RoundRecord) -> Result<()> {
    let [id, started, game, target, variant, _, outcome, time] = columns(&round);
    let reason = round.reason.unwrap_or_default().replace('\n', " ");
    let line = format!("{id:>6}  {started}  {game:<11} {target:<6}  {variant:<16} {outcome:<11} {time:>7}  {reason}");
    Ok(output::line(line.trim_end())?)
}

fn csv_row(round: RoundRecord) -> Vec<String> {
    let RoundRecord { id, game, target, variant, strategy, started_at, outcome, reason, score, ms, page, .. } = round;
    let Timings { open, read, solve, enter, hold, wait, total } = ms;
    let words = [
        game,
        target.to_string(),
        variant,
        strategy,
        started_at.to_string(),
        outcome.to_string(),
        reason.unwrap_or_default(),
    ];
    let figures = [open, read, solve, enter, hold, wait, total].map(|ms| ms.to_string());
    let score = score.map(|score| score.to_string()).unwrap_or_default();
    [
        &[id.to_string()][..],
        &words.map(|text| as_spreadsheet_text(&text)),
        &[score],
        &figures,
        &[page.unwrap_or_default()],
    ]
    .concat()
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_spreadsheet_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", human::printable(text))
}

fn print_csv(cells: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<()> {
    // Every text is quoted, so that it stays one cell in a spreadsheet that splits at semicolons too.
    let mut row = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    row.write_record(cells)?;
    Ok(io::Write::write_all(&mut io::stdout(), &row.into_inner()?)?)
}
