//! The flags that say where, what and in which browser to play.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::arcade::DealArgs;
use crate::{
    address::Address,
    arcade::Arcade,
    farm::GameSite,
    games::{self, GAMES, Game, Options},
    ledger::Target,
    settings::Settings,
    sites::Site,
};

/// Which site to visit, and what to ask it for.
#[derive(clap::Args)]
pub struct SiteArgs {
    /// Use the real sites, not the bundled arcade
    #[arg(long, conflicts_with_all = ["url", "corpus", "chaos"])]
    pub live: bool,

    /// Play one game at this address, in place of its site's
    #[arg(long, value_name = "BASE", conflicts_with_all = ["corpus", "chaos"])]
    pub url: Option<Address>,

    /// For logic 3x4 to 4x7, for wordtwist 4x4 or 5x5, for circuits 5x5 to 11x19, for picnic 4x4 to 26x18; for a
    /// grid game its rows and columns, as 10x10 [default: all in turn; for picnic 8x6]
    #[arg(long)]
    size: Option<String>,

    /// For logic easy, moderate or challenging; for word-search easy, medium, hard or maniac; for picnic easy, medium
    /// or hard; for sudoku easy, medium, difficult or insane; for calcudoku and lasergrids easy, moderate or
    /// challenging; for campsites easy or challenging; for numbergrids very-easy, easy, moderate, challenging or fiendish
    /// [default: all in turn; for picnic easy]
    #[arg(long)]
    difficulty: Option<String>,

    /// For wordle: keep to the rules of hard mode
    #[arg(long)]
    hard: bool,

    /// For calculator, gumball, wacky and booger: the level to begin with [default: 1]
    #[arg(long, value_name = "N")]
    level: Option<usize>,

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

    /// Keep cookies from one browser to the next; with --headed, consent dialogs are left to you
    #[arg(long)]
    keep_profile: bool,
}

impl SiteArgs {
    /// The named games, or else all of them. An address with no name is the first game's.
    pub fn games(&self, names: &[String], settings: &Settings) -> Result<Vec<&'static dyn Game>> {
        let games = match names {
            [] if self.url.is_some() => GAMES[..1].to_vec(),
            [] if self.target(settings) == Target::Live => {
                GAMES.iter().copied().filter(|game| game.is_live_by_default()).collect()
            }
            [] => GAMES.to_vec(),
            _ => names.iter().map(|name| games::find(name)).try_collect()?,
        };
        Ok(games.into_iter().unique_by(|game| game.name()).collect())
    }

    /// The settings that these flags override.
    pub fn settings(&self) -> Vec<(&'static str, Option<String>)> {
        let switch = |is_on: bool| is_on.then(|| true.to_string());
        vec![
            ("live", switch(self.live)),
            ("browser.kind", self.browser.clone()),
            ("browser.webdriver", self.webdriver.clone()),
            ("browser.headed", switch(self.headed)),
            ("browser.keep_profile", switch(self.keep_profile)),
        ]
    }

    pub fn options(&self, strategy: &Option<String>) -> Result<Options> {
        let options = Options::seeded(self.deals.seed)
            .with("size", &self.size)
            .with("difficulty", &self.difficulty)
            .with("level", &self.level)
            .with("hard", &self.hard)
            .with("strategy", strategy);
        self.deals.with_corpus(options)
    }

    /// A flag that only the arcade has overrides the setting `live`.
    pub fn target(&self, settings: &Settings) -> Target {
        match self.url {
            Some(_) => Target::Url,
            None if settings.live && !self.deals.needs_arcade() => Target::Live,
            None => Target::Arcade,
        }
    }

    /// Starts the arcade, if that is where to go. It lasts until it is dropped.
    pub async fn start_arcade(
        &self,
        games: &[&dyn Game],
        settings: &Settings,
        options: &Options,
    ) -> Result<Option<Arcade>> {
        if self.target(settings) != Target::Arcade {
            return Ok(None);
        }
        let facing =
            settings.browser.webdriver.as_ref().filter(|server| !server.is_loopback()).and_then(interface_facing);
        let own = facing.unwrap_or(Ipv4Addr::LOCALHOST.into());
        let listen = settings.arcade.listen.unwrap_or(SocketAddr::new(own, 0));
        let host = settings
            .arcade
            .host
            .clone()
            .or_else(|| (listen.ip().is_unspecified() && own.is_ipv4()).then(|| own.to_string()));
        self.deals.start_arcade(listen, host.as_deref(), games, settings, options).await.map(Some)
    }

    pub fn locate(&self, game: &dyn Game, arcade: Option<&Arcade>, settings: &Settings) -> Result<Site> {
        let name = game.name();
        match (arcade, &self.url) {
            (Some(arcade), _) => {
                Ok(Site { is_paced: settings.conduct.always, ..Site::at(arcade.address_of(name), settings, name)? })
            }
            (None, Some(url)) => Site::at(url.clone(), settings, name),
            (None, None) => Site::live(settings, name)?.with_context(|| {
                format!(
                    "{name} has no live site, as {}; leave out --live, or give a page with --url",
                    game.why_not_live()
                )
            }),
        }
    }

    /// Readies some games, each with the `variants` that it is to keep to.
    pub async fn plan(
        &self,
        games: &[&'static dyn Game],
        are_named: bool,
        settings: &Settings,
        strategy: &Option<String>,
        variants: impl Fn(&dyn Game) -> Result<Vec<String>>,
    ) -> Result<(Vec<GameSite>, Option<Arcade>)> {
        ensure!(self.url.is_none() || games.len() == 1, "--url is one game's address, so name one game");
        let browser = &settings.browser;
        ensure!(
            !browser.keep_profile || browser.webdriver.is_none(),
            "a browser on a WebDriver server cannot keep its profile here"
        );
        let options = self.options(strategy)?;
        let plans =
            games::plans(games, are_named, settings, |game| Ok(options.clone().with_variants(variants(game)?)))?;
        let arcade = self.start_arcade(&plans.iter().map(|&(game, _)| game).collect_vec(), settings, &options).await?;
        let game_sites = plans.into_iter().map(|(game, plan)| {
            let site = self.locate(game, arcade.as_ref(), settings)?;
            GameSite::new(game.name(), self.target(settings), site, plan, settings)
        });
        Ok((game_sites.collect::<Result<_>>()?, arcade))
    }
}

/// This machine's address as a server on another one sees it. Connecting a UDP socket sends nothing.
fn interface_facing(server: &Address) -> Option<IpAddr> {
    let peer = server.0.socket_addrs(|| None).ok()?.into_iter().min_by_key(SocketAddr::is_ipv6)?;
    let socket = UdpSocket::bind(if peer.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" }).ok()?;
    socket.connect(peer).and_then(|()| socket.local_addr()).map(|own| own.ip()).ok()
}
