//! `puzzlehand log`

use anyhow::Result;

use super::{Exit, filter::FilterArgs, output};
use crate::settings::Settings;

const TABLE_LIMIT: u32 = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: FilterArgs,

    /// Only the latest N rounds [default: 20 in a table, all in JSON]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,

    /// Print one JSON object for each round
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    if args.json {
        args.filter.for_each_round(settings, args.limit, |round| output::json(&round))?;
        return Ok(Exit::AllWell);
    }
    let (mut rows, mut reasons) = (Vec::new(), Vec::new());
    args.filter.for_each_round(settings, args.limit.or(Some(TABLE_LIMIT)), |round| {
        reasons.extend(round.reason.map(|reason| format!("Round {}: {reason}", round.id)));
        rows.push(vec![
            round.id.to_string(),
            output::local_time(round.started_at),
            round.game,
            round.target.to_string(),
            round.variant,
            round.strategy,
            round.outcome.to_string(),
            output::seconds(round.ms.total),
        ]);
        Ok(())
    })?;
    if rows.is_empty() {
        output::line("No rounds.")?;
    } else {
        output::table(&["round", "started", "game", "target", "variant", "strategy", "outcome", "time"], rows)?;
    }
    reasons.iter().try_for_each(|reason| output::line(reason))?;
    Ok(Exit::AllWell)
}
