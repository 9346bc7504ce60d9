//! `puzzlehand dashboard`

use std::{net::SocketAddr, time::Duration};

use anyhow::Result;

use super::{Exit, output};
use crate::{address, dashboard, farm::Stop, ledger::Ledger, settings::Settings};

#[derive(clap::Args)]
pub struct ListenArgs {
    /// Where the dashboard listens; port 0 takes any free one [default: 127.0.0.1:8770]
    #[arg(long, value_name = "ADDR", value_parser = address::socket)]
    listen: Option<SocketAddr>,
}

impl ListenArgs {
    pub fn settings(&self) -> Vec<(&'static str, Option<String>)> {
        vec![("farm.listen", self.listen.map(|listen| listen.to_string()))]
    }
}

pub async fn run(settings: &Settings) -> Result<Exit> {
    let stop = Stop::on_signals(Duration::ZERO)?;
    // Or each page would upgrade a copy of an older one. A ledger that cannot be written is still shown.
    if Ledger::exists(&settings.data_dir()?) {
        Ledger::open(&settings.data_dir()?).ok();
    }
    let dashboard = dashboard::start(settings, None, &stop).await?;
    output::line(&format!("The dashboard is at {}", dashboard.server.root))?;
    stop.finish.cancelled().await;
    dashboard.close().await;
    Ok(Exit::AllWell)
}
