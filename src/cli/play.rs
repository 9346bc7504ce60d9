//! `puzzlehand play`

use std::{num::NonZeroUsize, time::Duration};

use anyhow::Result;

use super::{
    Exit,
    keys::Keys,
    logging, output,
    place::{Choice, Obeys, SiteArgs},
    stats,
};
use crate::{
    farm::{self, Attempt, GameSite, Notifier, Ping, Stop, Worker},
    ledger::{Filter, Ledger},
    owner,
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// The games to play, or pages of the config [default: all that take the flags given]
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    /// Rounds of each game [default: 1, or every puzzle of --corpus]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroUsize>,

    #[command(flatten)]
    round: RoundArgs,

    /// Play what a farm would: obey the config's enabled, variants and daily_cap, and `pause`
    #[arg(long)]
    scheduled: bool,

    /// Print nothing unless something goes wrong, as cron would mail it
    #[arg(long, short)]
    pub quiet: bool,

    /// Exit at once if a run of the same games, also given this flag, is still going
    #[arg(long)]
    skip_if_running: bool,

    /// Request URL/start at the start, then URL on success or URL/fail on failure; Uptime Kuma gets status=up or down
    #[arg(long, value_name = "URL")]
    ping: Option<String>,
}

/// The flags that `play` and `farm` share.
#[derive(clap::Args)]
pub struct RoundArgs {
    /// For logic clues or hash; for wordtwist dictionary or endpoint; for wordle optimal, entropy, minimax or random;
    /// for squardle lookahead or greedy; for gumball best, knuth or entropy; for picnic shortcuts or cycle
    /// [default: the first]
    #[arg(long)]
    pub strategy: Option<String>,

    #[command(flatten)]
    pub place: SiteArgs,

    /// Begin no more rounds once one is not won
    #[arg(long)]
    pub stop_on_failure: bool,

    /// Print one JSON object for each round
    #[arg(long)]
    pub json: bool,
}

impl Args {
    pub fn settings(&self) -> Vec<(&'static str, Option<String>)> {
        [self.round.place.settings(), vec![("ping_url", self.ping.clone())]].concat()
    }
}

pub async fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let (stop, games, notifier) = (
        Stop::on_signals(Duration::ZERO)?,
        args.round.place.choose(&args.games, settings, args.scheduled)?,
        Notifier { settings, pauses_games: false },
    );
    let name = format!("{}-{}", args.round.place.target(settings), games.name());
    let lock = args
        .skip_if_running
        .then(|| owner::try_lock(&settings.data_dir()?.join(format!("runs/{name}.lock"))))
        .transpose();
    if let Ok(Some(None)) = lock {
        // With no ping, so that a run that is stuck for good still raises the alarm.
        tracing::info!("skipped, because an earlier run is still going");
        return Ok(Exit::AllWell);
    }
    notifier.ping(Ping::Start).await;
    let exit = match lock {
        Ok(_held) => play_all(args, &games, settings, &stop).await,
        Err(error) => Err(error),
    };
    notifier.ping(if matches!(exit, Ok(Exit::AllWell)) { Ping::Success } else { Ping::Failure }).await;
    exit
}

struct Run<'a> {
    args: &'a Args,
    settings: &'a Settings,
    stop: &'a Stop,
    ledger: &'a Ledger,
    worker: Worker<'a>,
    own_rounds: Ledger,
}

async fn play_all(args: &Args, games: &Choice, settings: &Settings, stop: &Stop) -> Result<Exit> {
    let RoundArgs { strategy, place, .. } = &args.round;
    let (obeys, mut arcade) = (if args.scheduled { Obeys::VariantsAndEnabled } else { Obeys::Nothing }, None);
    let game_sites = place.plan(games, settings, strategy, obeys, &mut arcade).await?;
    let (ledger, owner) = farm::open_data_folder(settings, stop).await?;
    let _keys = Keys::listen(stop);
    let worker = Worker::new(settings, &ledger, &owner, stop)?;
    let mut run = Run { args, settings, stop, ledger: &ledger, worker, own_rounds: Ledger::in_memory()? };
    let exits = async {
        let mut exits = Vec::new();
        for game_site in game_sites {
            exits.push(run.play_game(game_site).await?);
        }
        anyhow::Ok(exits)
    }
    .await;
    run.worker.close_browser().await;

    let exits = exits?;
    let all_are = |wanted| exits.iter().all(|&exit| exit == wanted);
    let exit = [Exit::AllWell, Exit::CouldNotRun].into_iter().find(|&exit| all_are(exit)).unwrap_or(Exit::SomeFailed);
    if !args.round.json && (exit == Exit::SomeFailed || exit == Exit::AllWell && !args.quiet) {
        stats::print_table(&run.own_rounds.summaries(&Filter::default())?)?;
    }
    Ok(exit)
}

impl Run<'_> {
    fn reason_to_skip(&self, game_site: &GameSite) -> Result<Option<&'static str>> {
        if !self.args.scheduled {
            return Ok(None);
        } else if self.ledger.switches()?.is_paused(&game_site.subject()) {
            return Ok(Some("paused, until `puzzlehand resume`"));
        }
        let cap = self.settings.rules(&game_site.section)?.daily_cap;
        Ok((cap > 0 && game_site.played_today(self.ledger)? >= cap).then_some("at its daily cap"))
    }

    async fn play_game(&mut self, game_site: GameSite) -> Result<Exit> {
        let Self { args, stop, .. } = *self;
        tracing::info!("playing {} ({}) at {}", game_site.game, game_site.target, game_site.site.address);
        let (mut exit, mut rest) = (Exit::AllWell, Duration::ZERO);
        for index in 0..args.rounds.map_or(game_site.default_rounds, NonZeroUsize::get) {
            stop.finish.run_until_cancelled(tokio::time::sleep(rest)).await;
            if let Some(why) = self.reason_to_skip(&game_site)? {
                tracing::info!("{} ({}): {why}", game_site.subject(), game_site.target);
                break;
            }
            let played = match self.worker.play(&game_site).await? {
                Attempt::Played(played) => played,
                Attempt::AlreadyPlayed(round) => {
                    round.iter().filter(|_| args.round.json).try_for_each(output::json)?;
                    tracing::info!("{} ({}): already played today", game_site.game, game_site.target);
                    break;
                }
                // A signal cuts the run short. `q` is how a person says that it is complete.
                Attempt::Stopped => return Ok(if stop.abort.is_cancelled() { Exit::SomeFailed } else { exit }),
            };
            self.own_rounds.record(&mut played.record.clone())?;
            if args.round.json {
                output::json(&played.record)?;
            }
            let could_not_run = index == 0 && (played.lacks_browser || played.lacks_site);
            match &played.record.reason {
                Some(reason) if could_not_run => logging::complain(reason),
                _ => logging::round(&played.record),
            }
            Notifier { settings: self.settings, pauses_games: false }
                .after_round(self.ledger, &played, &stop.abort)
                .await?;
            if !played.record.outcome.is_success() {
                exit = if could_not_run { Exit::CouldNotRun } else { Exit::SomeFailed };
                if args.round.stop_on_failure {
                    stop.finish.cancel();
                }
            }
            if could_not_run || played.is_paused {
                break;
            }
            rest = played.rest;
        }
        Ok(exit)
    }
}
