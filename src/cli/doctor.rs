//! `puzzlehand doctor`

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use tokio_util::sync::CancellationToken;

use super::{Exit, output, place::SiteArgs};
use crate::{
    browser::{Browser, Installation, Network},
    farm::{self, Worker},
    games::{GAMES, Options},
    ledger::Ledger,
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// Also make a dry run of these games: read and solve a board, and enter nothing
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    #[command(flatten)]
    pub place: SiteArgs,
}

/// Prints each check as it is made, and remembers the worst.
struct Checklist(Exit);

impl Checklist {
    fn note(&mut self, subject: &str, result: Result<String>, if_failed: Exit) -> Result<()> {
        let (mark, text) = match result {
            Ok(text) => ("ok", text),
            Err(error) => {
                self.0 = self.0.max(if_failed);
                ("FAILED", format!("{error:#}"))
            }
        };
        Ok(output::line(&format!("{mark:<7}{subject:<13}{text}"))?)
    }

    fn require(&mut self, subject: &str, result: Result<String>) -> Result<()> {
        self.note(subject, result, Exit::CouldNotRun)
    }
}

pub async fn run(args: &Args, settings: Result<Settings>) -> Result<Exit> {
    let stop = farm::stop_on_signals()?;
    let mut checks = Checklist(Exit::AllWell);
    let settings = match settings {
        Ok(settings) => settings,
        Err(error) => return checks.require("settings", Err(error)).map(|()| checks.0),
    };
    checks.require("settings", describe_settings(&settings))?;

    let opened = settings.data_dir().and_then(|folder| Ok((Ledger::open(&folder)?, folder)));
    let folder = opened.as_ref().map(|(_, folder)| folder.display().to_string());
    checks.require(
        "data folder",
        folder.map_err(|error| anyhow!("{error:#}. Mend that, or set PUZZLEHAND_DATA_DIR to another folder")),
    )?;

    if settings.browser.webdriver.is_some() || check_programs(&settings, &mut checks).await? {
        checks.require("session", try_session(&settings, &stop).await)?;
    }
    if let (Exit::AllWell, Ok((ledger, _))) = (checks.0, &opened)
        && !(args.games.is_empty() && args.place.is_arcade())
    {
        let (engagements, _arcade) = args.place.engage(&args.games, &args.place.options(), &settings).await?;
        let mut worker = Worker::new(&settings, ledger, stop)?;
        for mut engagement in engagements {
            let (venue, variant) = (&engagement.venue, engagement.variants.next().unwrap_or_default());
            let findings =
                worker.rehearse(venue, variant).await.map(|findings| format!("{findings} ({})", venue.target));
            worker.close_browser().await;
            checks.note(venue.game, findings, Exit::SomeFailed)?;
        }
    }
    Ok(checks.0)
}

fn describe_settings(settings: &Settings) -> Result<String> {
    for game in GAMES {
        game.plan(settings, &Options::default())?;
    }
    let files = settings.files.iter().map(|file| file.display()).join(", ");
    Ok(if files.is_empty() { "no config file".to_owned() } else { files })
}

/// Says whether there are programs to start a session with.
async fn check_programs(settings: &Settings, checks: &mut Checklist) -> Result<bool> {
    let found = match Installation::find(&settings.browser) {
        Ok(found) => found,
        Err(error) => return checks.require("browser", Err(error.into())).map(|()| false),
    };
    let versions = found.versions().await;
    let describe = |path: &std::path::Path, version: &Option<String>| {
        format!("{}, version {}", path.display(), version.as_deref().unwrap_or("unknown"))
    };
    checks.require("browser", Ok(describe(&found.browser, &versions.browser)))?;
    let mismatch = versions.mismatch();
    checks.require(
        "driver",
        mismatch.clone().map_or_else(|| Ok(describe(&found.driver, &versions.driver)), |advice| Err(anyhow!(advice))),
    )?;
    Ok(mismatch.is_none())
}

async fn try_session(settings: &Settings, stop: &CancellationToken) -> Result<String> {
    let start = Browser::start(&settings.browser, settings.deadlines, Network::Offline);
    let browser = stop.run_until_cancelled(start).await.context("stopped")??;
    let agent = browser.page().user_agent().await;
    browser.close().await;
    Ok(agent?)
}
