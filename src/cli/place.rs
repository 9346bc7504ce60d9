//! The flags that say where, what and in which browser to play.

use std::net::Ipv4Addr;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::arcade::DealArgs;
use crate::{
    address::Address,
    arcade::Arcade,
    farm::Venue,
    games::{self, GAMES, Game, Options, Plan},
    ledger::Target,
    settings::Settings,
    sites::Site,
};

/// Which site to visit, and what to ask it for.
#[derive(clap::Args)]
pub struct SiteArgs {
    /// Use the real sites, not the bundled arcade
    #[arg(long, conflicts_with_all = ["url", "corpus"])]
    live: bool,

    /// Use this address, which stands for one game's own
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

impl SiteArgs {
    /// The settings that these flags override.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let flags = [
            ("browser.kind", self.browser.clone()),
            ("browser.webdriver", self.webdriver.clone()),
            ("browser.headed", self.headed.then(|| true.to_string())),
        ];
        flags.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    pub fn options(&self) -> Options {
        Options { size: self.size.clone(), difficulty: self.difficulty.clone(), ..self.deals.options() }
    }

    pub fn is_arcade(&self) -> bool {
        !self.live && self.url.is_none()
    }

    /// Starts the arcade, if that is where to go. It lasts until it is dropped.
    pub async fn start_arcade(
        &self,
        games: &[&dyn Game],
        settings: &Settings,
        options: &Options,
    ) -> Result<Option<Arcade>> {
        if !self.is_arcade() {
            return Ok(None);
        }
        let booths = games.iter().map(|game| game.booth(settings, options)).try_collect()?;
        Arcade::start((Ipv4Addr::LOCALHOST, 0).into(), booths).await.map(Some)
    }

    pub fn locate(&self, game: &dyn Game, arcade: Option<&Arcade>, settings: &Settings) -> Result<(Target, Site)> {
        let site: Site = settings.site(game.name())?;
        Ok(match (arcade, &self.url) {
            (Some(arcade), _) => (Target::Arcade, Site { address: arcade.address_of(game.name()), ..site }),
            (None, Some(url)) => (Target::Url, Site { address: url.clone(), ..site }),
            (None, None) => (Target::Live, site),
        })
    }

    /// Readies the named games, or all of them.
    pub async fn engage(
        &self,
        names: &[String],
        options: &Options,
        settings: &Settings,
    ) -> Result<(Vec<Engagement>, Option<Arcade>)> {
        let games =
            if names.is_empty() { GAMES.to_vec() } else { names.iter().map(|name| games::find(name)).try_collect()? };
        let games = games.into_iter().unique_by(|game| game.name()).collect_vec();
        ensure!(self.url.is_none() || games.len() == 1, "--url is one game's address, so name one game");
        let arcade = self.start_arcade(&games, settings, options).await?;
        let engagements = games.iter().map(|&game| {
            let (target, site) = self.locate(game, arcade.as_ref(), settings)?;
            let Plan { adapter, variants, rounds } = game.plan(settings, options)?;
            Ok(Engagement {
                venue: Venue::new(game.name(), target, site, adapter, settings)?,
                variants,
                default_rounds: rounds,
            })
        });
        Ok((engagements.collect::<Result<_>>()?, arcade))
    }
}
