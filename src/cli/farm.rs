//! `puzzlehand farm`

use std::{num::NonZeroUsize, sync::Arc};

use anyhow::{Result, ensure};

use super::{Exit, dashboard::ListenArgs, keys::Keys, logging, output, place::Obeys, play::RoundArgs};
use crate::{
    dashboard,
    farm::{self, Farm, Notice, Orders, Stop},
    ledger::RoundRecord,
    settings::{Settings, Watch},
};

#[derive(clap::Args)]
pub struct Args {
    /// The games to play, or pages of the config [default: all that are enabled]
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    /// How many rounds to play at once, each in its own browser [default: 1]
    #[arg(long, value_name = "N")]
    workers: Option<NonZeroUsize>,

    #[command(flatten)]
    listen: ListenArgs,

    /// Stop after this many rounds of each game [default: never]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroUsize>,

    #[command(flatten)]
    round: RoundArgs,
}

impl Args {
    pub fn settings(&self) -> Vec<(&'static str, Option<String>)> {
        let workers = ("farm.workers", self.workers.map(|workers| workers.to_string()));
        [self.round.place.settings(), self.listen.settings(), vec![workers]].concat()
    }
}

pub async fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let stop = Stop::on_signals(settings.farm.grace)?;
    let RoundArgs { ref strategy, ref place, stop_on_failure, json } = args.round;
    let obeys = if args.games.is_empty() { Obeys::VariantsAndEnabled } else { Obeys::Variants };
    let (watch, mut arcade) = (Watch::new(settings), None);
    let mut plan = async |settings: &Settings| {
        place.plan(&place.choose(&args.games, settings, true)?, settings, strategy, obeys, &mut arcade).await
    };
    let game_sites = plan(settings).await?;
    ensure!(!game_sites.is_empty(), "no game is enabled; name one, or set games.<game>.enabled");
    let (ledger, owner) = farm::open_data_folder(settings, &stop).await?;

    let report = if json { log_and_print } else { log };
    let orders = Orders { rounds: args.rounds, stop_on_failure, report };
    let farm = Arc::new(Farm::new(settings, game_sites, orders, (&ledger, owner), stop.clone())?);
    let dashboard = dashboard::start(settings, Some(Arc::clone(&farm)), &stop).await?;

    let Notice { place, how_to_switch, rate } = farm.notice();
    tracing::info!("{place} {how_to_switch}");
    tracing::info!("{rate}");
    tracing::info!("the dashboard is at {}", dashboard.server.root);
    for game_site in farm.game_sites() {
        tracing::info!("playing {} ({}) at {}", game_site.game, game_site.target, game_site.site.address);
    }
    let _keys = Keys::listen(&stop);
    let all_won = farm.run(&ledger, watch, plan).await;
    dashboard.close().await;
    let all_won = all_won?;
    // A daemon that is told to stop has done its job, whatever it lost on the way.
    Ok(if all_won || args.rounds.is_none() && !stop_on_failure { Exit::AllWell } else { Exit::SomeFailed })
}

fn log(round: &RoundRecord) -> Result<()> {
    logging::round(round);
    Ok(())
}

fn log_and_print(round: &RoundRecord) -> Result<()> {
    log(round).and_then(|()| output::json(round))
}
