//! `puzzlehand play`

use std::num::NonZeroUsize;

use anyhow::Result;

use super::{
    Exit, output,
    place::{Engagement, SiteArgs},
    stats,
};
use crate::{
    farm::{self, Worker},
    games::Options,
    ledger::{Ledger, Outcome, RoundRecord, Tally},
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// The games to play [default: all]
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    /// Rounds of each game [default: 1, or every puzzle of --corpus]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroUsize>,

    /// For logic: clues, or hash, which uses no clue and reaches up to 4x5 [default: clues]
    #[arg(long)]
    strategy: Option<String>,

    #[command(flatten)]
    pub place: SiteArgs,

    /// Print one JSON object for each round, instead of the table
    #[arg(long)]
    json: bool,
}

pub async fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let stop = farm::stop_on_signals()?;
    let options = Options { strategy: args.strategy.clone(), ..args.place.options() };
    let (engagements, _arcade) = args.place.engage(&args.games, &options, settings).await?;
    let ledger = Ledger::open(&settings.data_dir()?)?;
    let mut worker = Worker::new(settings, &ledger, stop)?;
    let mut tally = Tally::default();
    let exits = async {
        let mut exits = Vec::new();
        for engagement in engagements {
            exits.push(play_game(args, engagement, &mut worker, &mut tally).await?);
        }
        anyhow::Ok(exits)
    }
    .await;
    worker.close_browser().await;

    let exits = exits?;
    let all_are = |wanted| exits.iter().all(|&exit| exit == wanted);
    let exit = [Exit::AllWell, Exit::CouldNotRun].into_iter().find(|&exit| all_are(exit)).unwrap_or(Exit::SomeFailed);
    if !args.json && exit != Exit::CouldNotRun {
        stats::print_table(&tally.summaries())?;
    }
    Ok(exit)
}

async fn play_game(args: &Args, engagement: Engagement, worker: &mut Worker<'_>, tally: &mut Tally) -> Result<Exit> {
    let Engagement { venue, variants, default_rounds } = engagement;
    let rounds = args.rounds.map_or(default_rounds, NonZeroUsize::get);
    tracing::info!("playing {} ({}) at {}", venue.game, venue.target, venue.site.address.0);
    let mut exit = Exit::AllWell;
    for (index, variant) in variants.take(rounds).enumerate() {
        let Some(played) = worker.play(&venue, variant).await? else { return Ok(Exit::SomeFailed) };
        tally.add(&played.record);
        if args.json {
            output::json(&played.record)?;
        }
        if played.could_not_run && index == 0 {
            output::complain(played.record.reason.as_deref().unwrap_or_default());
            return Ok(Exit::CouldNotRun);
        }
        report(&played.record);
        if played.record.outcome != Outcome::Won {
            exit = Exit::SomeFailed;
        }
        if played.is_paused {
            break;
        }
    }
    Ok(exit)
}

fn report(RoundRecord { id, game, target, variant, outcome, reason, ms, .. }: &RoundRecord) {
    let line = format!("round {id}: {game} {variant} ({target}) {outcome} in {}", output::seconds(ms.total));
    match reason {
        Some(reason) => tracing::warn!("{line}: {}", output::printable(reason)),
        None => tracing::info!("{line}"),
    }
}
