//! The flags that say where, what and in which browser to play.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use url::Url;

use super::arcade::DealArgs;
use crate::{
    address::{self, Address},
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

    /// Play the puzzle on this page by looking at it, whatever site it is on
    #[arg(long, value_name = "URL", value_parser = address::web_url,
        conflicts_with_all = ["url", "live", "corpus", "chaos", "size", "difficulty", "hard", "level"])]
    page: Option<Url>,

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

/// What the names on a command line stand for.
pub struct Choice {
    pub games: Vec<&'static dyn Game>,
    pub pages: Vec<PageChoice>,
    pub are_named: bool,
}

pub struct PageChoice {
    url: Url,
    game: Option<&'static str>,
    /// Of the settings that say when a farm plays it.
    section: String,
}

/// What a run takes from each game's section of the config.
#[derive(Clone, Copy, PartialEq)]
pub enum Obeys {
    Nothing,
    Variants,
    VariantsAndEnabled,
}

impl Choice {
    /// The same for any two runs of the same games and pages.
    pub fn name(&self) -> String {
        let pages = self.pages.iter().map(|page| format!("{:x}", md5::compute(page.url.as_str())));
        self.games.iter().map(|game| game.name().to_owned()).chain(pages).sorted().join("+")
    }
}

impl SiteArgs {
    pub fn names_a_place(&self) -> bool {
        self.live || self.url.is_some() || self.page.is_some()
    }

    /// With no name, a farm that `takes_pages` plays those of the config in place of the arcade.
    pub fn choose(&self, names: &[String], settings: &Settings, takes_pages: bool) -> Result<Choice> {
        let are_named = !names.is_empty();
        if let Some(url) = self.page.clone() {
            ensure!(names.len() <= 1, "--page is one game's page, so name one game or none");
            let game = names.first().map(|name| games::page::find(name)).transpose()?;
            return Ok(Choice {
                games: Vec::new(),
                pages: vec![PageChoice { url, game, section: "pages.-".into() }],
                are_named,
            });
        }
        let is_wanted = |name: &str| match are_named {
            true => {
                names.iter().any(|own| own.eq_ignore_ascii_case(name))
                    && (games::find(name).is_err() || !self.names_a_place())
            }
            false => takes_pages && self.url.is_none() && !self.deals.needs_arcade(),
        };
        let listed = settings.pages()?.into_iter().filter(|(name, _)| is_wanted(name)).collect_vec();
        let others = names
            .iter()
            .filter(|name| !listed.iter().any(|own| own.0.eq_ignore_ascii_case(name)))
            .cloned()
            .collect_vec();
        let has_games = !others.is_empty() || listed.is_empty() || !are_named && self.target(settings) == Target::Live;
        let pages = listed.into_iter().map(|(name, page)| {
            let game = Some(page.game).filter(|game| !game.is_empty()).map(|game| games::page::find(&game)).transpose();
            anyhow::Ok(PageChoice {
                url: page.url,
                game: game.with_context(|| format!("setting pages.{name}.game"))?,
                section: format!("pages.{name}"),
            })
        });
        Ok(Choice {
            games: if has_games { self.games(&others, settings)? } else { Vec::new() },
            pages: pages.try_collect()?,
            are_named,
        })
    }

    /// The named games, or else all of them. An address with no name is the first game's.
    pub fn games(&self, names: &[String], settings: &Settings) -> Result<Vec<&'static dyn Game>> {
        ensure!(self.page.is_none(), "only play, farm and doctor take --page");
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
        if self.target(settings) != Target::Arcade || games.is_empty() {
            return Ok(None);
        }
        let (listen, host) = settings.in_browsers_reach();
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

    /// Readies some games. An `arcade` is started if one is needed and there is none yet.
    pub async fn plan(
        &self,
        Choice { games: all, pages, are_named }: &Choice,
        settings: &Settings,
        strategy: &Option<String>,
        schedule: Obeys,
        arcade: &mut Option<Arcade>,
    ) -> Result<Vec<GameSite>> {
        let is_on = |section: &str| {
            schedule != Obeys::VariantsAndEnabled || settings.rules(section).map_or(true, |rules| rules.enabled)
        };
        let games = &all.iter().copied().filter(|game| is_on(&format!("games.{}", game.name()))).collect_vec();
        let variants = |game: &dyn Game| match schedule {
            Obeys::Nothing => Ok(Vec::new()),
            _ => settings.game(game.name()).map(|rules| rules.variants),
        };
        ensure!(self.url.is_none() || all.len() == 1, "--url is one game's address, so name one game");
        let browser = &settings.browser;
        ensure!(
            !browser.keep_profile || browser.webdriver.is_none(),
            "a browser on a WebDriver server cannot keep its profile here"
        );
        let address = |game: &dyn Game| {
            self.locate(game, None, settings).ok().filter(|_| self.target(settings) != Target::Arcade)
        };
        let settings = &settings.at(games.iter().filter_map(|&game| Some((game.name(), address(game)?.address))))?;
        let options = self.options(strategy)?;
        let plans =
            games::plans(games, *are_named, settings, |game| Ok(options.clone().with_variants(variants(game)?)))?;
        if arcade.is_none() {
            // A farm's config may yet enable the others.
            let planned = plans.iter().map(|&(game, _)| game).collect_vec();
            let served = if schedule == Obeys::Nothing || plans.is_empty() { &planned } else { all };
            *arcade = self.start_arcade(served, settings, &options).await?;
        }
        let game_sites = plans.into_iter().map(|(game, plan)| {
            let site = self.locate(game, arcade.as_ref(), settings)?;
            GameSite::new(game.name(), self.target(settings), site, plan, settings)
        });
        ensure!(
            pages.is_empty() || !games.is_empty() || strategy.is_none(),
            "a page that is played by looking takes no --strategy"
        );
        let pages = pages.iter().filter(|page| is_on(&page.section));
        let pages = pages.map(|PageChoice { url, game, section }| GameSite::of_page(url, *game, section, settings));
        game_sites.chain(pages).collect()
    }
}
