//! Games on a page that puzzlehand has never met.

use anyhow::{Result, ensure};
use itertools::Itertools;
use url::Url;

use super::{Plan, find_solvable};
use crate::{
    settings::Settings,
    sites::page::{self, Config, PagePlayer},
};

/// What the ledger has for the game of a page on which none was found.
pub const UNKNOWN: &str = "unknown";

/// The game's own name, if it can be played by looking.
pub fn find(name: &str) -> Result<&'static str> {
    let game = find_solvable(name)?.name();
    ensure!(
        page::games().contains(&game),
        "{game} cannot be played on any page; choose from {}",
        page::games().join(", ")
    );
    Ok(game)
}

/// With no game, it plays whichever it finds.
pub fn plan(address: &Url, game: Option<&'static str>, settings: &Settings) -> Result<Plan> {
    Ok(Plan::new(PagePlayer::new(Config::load(settings)?, address, game, &settings.data_dir()?)?, vec![String::new()]))
}

/// For a game whose only player is the one that looks. Its page is asked for each size in turn.
pub(super) fn plan_for_site(game: &'static str, sizes: Vec<String>, settings: &Settings) -> Result<Plan> {
    Ok(Plan::new(PagePlayer::of_site(Config::load(settings)?, game), sizes))
}

pub(super) const WHY_NOT_LIVE: &str = "no site's page is known (--page plays any)";
