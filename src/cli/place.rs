//! The flags that say where, what and in which browser to play.

use std::net::Ipv4Addr;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::arcade::DealArgs;
use crate::{
    address::Address,
    arcade::Arcade,
    farm::Venue,
    games::{self, GAMES, Options, Plan},
    ledger::Target,
    settings::Settings,
    sites::Site,
};

#[derive(clap::Args)]
pub struct PlaceArgs {
    /// Play the real sites, not the bundled arcade
    #[arg(long, conflicts_with_all = ["url", "corpus"])]
    live: bool,

    /// Play one game at this address, which stands for the site's own
    #[arg(long, value_name = "BASE", conflicts_with = "corpus")]
    url: Option<Address>,

    /// The board's size; for logic 3x4, 3x5, 4x4, 4x5, 4x6 or 4x7 [default: all in turn]
    #[arg(long)]
    size: Option<String>,

    /// For logic: easy, moderate or challenging [default: all in turn]
    #[arg(long)]
    difficulty: Option<String>,

    #[command(flatten)]
    deals: DealArgs,

    /// chrome (also Chromium) or firefox
    #[arg(long)]
    browser: Option<String>,

    /// Use this Selenium Grid or WebDriver server, instead of starting a driver
    #[arg(long, value_name = "URL")]
    webdriver: Option<String>,

    /// Show the browser's window
    #[arg(long)]
    headed: bool,
}

/// One game, ready to play.
pub struct Engagement {
    pub venue: Venue,
    pub variants: Box<dyn Iterator<Item = String>>,
    pub default_rounds: usize,
}

impl PlaceArgs {
    /// The settings that these flags override.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let flags = [
            ("browser.kind", self.browser.clone()),
            ("browser.webdriver", self.webdriver.clone()),
            ("browser.headed", self.headed.then(|| true.to_string())),
        ];
        flags.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    pub fn is_arcade(&self) -> bool {
        !self.live && self.url.is_none()
    }

    /// Readies the named games, or all of them. The arcade, if one is started, lasts until it is dropped.
    pub async fn engage(&self, names: &[String], settings: &Settings) -> Result<(Vec<Engagement>, Option<Arcade>)> {
        let games =
            if names.is_empty() { GAMES.to_vec() } else { names.iter().map(|name| games::find(name)).try_collect()? };
        let games = games.into_iter().unique_by(|game| game.name()).collect_vec();
        ensure!(self.url.is_none() || games.len() == 1, "--url is one game's address, so name one game");
        let options = Options { size: self.size.clone(), difficulty: self.difficulty.clone(), ..self.deals.options() };

        let mut arcade = None;
        if self.is_arcade() {
            let booths = games.iter().map(|game| game.booth(&options)).try_collect()?;
            arcade = Some(Arcade::start((Ipv4Addr::LOCALHOST, 0).into(), booths).await?);
        }
        let engagements = games.iter().map(|game| {
            let site: Site = settings.site(game.name())?;
            let (target, address) = match (&arcade, &self.url) {
                (Some(arcade), _) => (Target::Arcade, arcade.address_of(game.name())),
                (None, Some(url)) => (Target::Url, url.clone()),
                (None, None) => (Target::Live, site.address),
            };
            let Plan { adapter, variants, rounds } = game.plan(settings, &options)?;
            let venue = Venue::new(game.name(), target, Site { address, ..site }, adapter, settings)?;
            Ok(Engagement { venue, variants, default_rounds: rounds })
        });
        Ok((engagements.collect::<Result<_>>()?, arcade))
    }
}
