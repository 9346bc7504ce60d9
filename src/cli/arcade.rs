//! `puzzlehand arcade`

use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Result;

use super::{Exit, output};
use crate::{
    address,
    arcade::{Arcade, Chaos, Quirks, zoo},
    farm::Stop,
    files::PuzzleFile,
    games::{self, GAMES, Game, Options},
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen; port 0 takes any free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8780", value_parser = address::socket)]
    listen: SocketAddr,

    #[command(flatten)]
    deals: DealArgs,
}

/// What the arcade deals, whichever command starts it.
#[derive(clap::Args)]
pub struct DealArgs {
    /// Deal the logic puzzles or Calculator levels of this file, instead of made-up ones
    #[arg(long, value_name = "FILE")]
    corpus: Option<PathBuf>,

    /// Deal the same puzzles every time
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Make the arcade as hostile as real pages: dialogs, overlays, stalls, refusals and challenges
    #[arg(long)]
    chaos: bool,
}

impl DealArgs {
    pub fn with_corpus(&self, options: Options) -> Result<Options> {
        Ok(options.with("corpus", &self.corpus.as_deref().map(PuzzleFile::read).transpose()?.map(Arc::new)))
    }

    pub fn needs_arcade(&self) -> bool {
        self.corpus.is_some() || self.chaos
    }

    pub async fn start_arcade(
        &self,
        listen: SocketAddr,
        host: Option<&str>,
        games: &[&dyn Game],
        settings: &Settings,
        options: &Options,
    ) -> Result<Arcade> {
        let mut pages = games::arcade_pages(games, settings, options)?;
        pages.push(zoo::pages(options.seed, Quirks::new(&settings.arcade)?, settings.arcade.goal_tile));
        let chaos = self.chaos.then(|| Chaos::new(&settings.arcade, options.seed)).transpose()?;
        let mut fair = settings.clone();
        fair.arcade = fair.arcade.for_people();
        let for_people = games::arcade_pages(games, &fair, options)?;
        Arcade::start(listen, host, pages, for_people, chaos, settings.arcade.win_log.as_deref()).await
    }
}

pub async fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let stop = Stop::on_signals(Duration::ZERO)?;
    let options = args.deals.with_corpus(Options::seeded(args.deals.seed))?;
    let arcade = args.deals.start_arcade(args.listen, None, GAMES, settings, &options).await?;
    output::line(&format!("The arcade is at {}", arcade.root()))?;
    for game in GAMES {
        tracing::info!("to play it: puzzlehand play {} --url {}", game.name(), arcade.address_of(game.name()));
    }
    stop.finish.cancelled().await;
    Ok(Exit::AllWell)
}
