//! `puzzlehand arcade`

use std::{net::SocketAddr, net::ToSocketAddrs, path::PathBuf};

use anyhow::Result;

use super::{Exit, output};
use crate::{
    arcade::Arcade,
    farm,
    games::{GAMES, Options},
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen; port 0 takes any free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8780", value_parser = socket)]
    listen: SocketAddr,

    #[command(flatten)]
    deals: DealArgs,
}

/// What the arcade deals, whichever command starts it.
#[derive(clap::Args)]
pub struct DealArgs {
    /// Deal the logic puzzles of this JSON Lines file, instead of made-up ones
    #[arg(long, value_name = "FILE")]
    corpus: Option<PathBuf>,

    /// Deal the same puzzles every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl DealArgs {
    pub fn options(&self) -> Options {
        Options {
            corpus: self.corpus.clone(),
            seed: self.seed.unwrap_or_else(|| fastrand::u64(..)),
            ..Options::default()
        }
    }
}

pub async fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let (stop, options) = (farm::stop_on_signals()?, args.deals.options());
    let booths = GAMES.iter().map(|game| game.booth(settings, &options)).collect::<Result<_>>()?;
    let arcade = Arcade::start(args.listen, booths).await?;
    output::line(&format!("The arcade is at {}", arcade.root))?;
    for game in GAMES {
        tracing::info!("to play it: puzzlehand play {} --url {}", game.name(), arcade.address_of(game.name()).0);
    }
    stop.cancelled().await;
    Ok(Exit::AllWell)
}

fn socket(text: &str) -> Result<SocketAddr, &'static str> {
    text.to_socket_addrs().ok().and_then(|mut found| found.next()).ok_or("write a host and a port, as 127.0.0.1:8780")
}
