//! A small grid game to copy from. It is built only for its tests; see docs/internals/adding-a-game.md.

use std::{marker::PhantomData, time::Duration};

use anyhow::{Result, bail};

use crate::{
    arcade::{Arcade, grid::Skin},
    farm::{self, Attempt, GameSite, Stop, Worker},
    games::{self, Game, Options, grid::GridGame},
    ledger::{Outcome, Target},
    puzzles::template::Rooks,
    settings::Settings,
    sites::Site,
};

const GAME: GridGame<Rooks> = GridGame {
    site_config: include_str!("site.toml"),
    skin: Skin { title: "Rooks", script: include_str!("skin.js"), style: include_str!("skin.css"), names_sides: false },
    rules: PhantomData,
};

#[tokio::test(flavor = "multi_thread")]
async fn it_wins_a_round_in_the_arcade() -> Result<()> {
    let (folder, options, stop) = (tempfile::tempdir()?, Options::default(), Stop::on_signals(Duration::ZERO)?);
    let (config, sites) =
        (folder.path().join("config.toml"), [games::site_configs(), vec![("rooks", GAME.site_config)]]);
    std::fs::write(&config, "")?;
    let settings =
        &Settings::load(Some(&config), &sites.concat(), &[("data_dir", folder.path().display().to_string())])?;
    let pages = vec![GAME.arcade_pages(settings, &options)?];
    let arcade = Arcade::start("127.0.0.1:0".parse()?, None, pages, Vec::new(), None, None).await?;
    let site = Site::at(arcade.address_of("rooks"), settings, "rooks")?;
    let game_site = GameSite::new("rooks", Target::Arcade, site, GAME.plan(settings, &options)?, settings)?;

    let (ledger, owner) = farm::open_data_folder(settings, &stop).await?;
    let mut worker = Worker::new(settings, &ledger, &owner, &stop)?;
    let Attempt::Played(played) = worker.play(&game_site).await? else { bail!("no round was played") };
    worker.close_browser().await;
    assert_eq!(played.record.outcome, Outcome::Won, "{:?}", played.record.reason);
    Ok(())
}
