//! `puzzlehand doctor`

use std::{collections::BTreeMap, net::Ipv4Addr, time::Duration};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use tokio_util::sync::CancellationToken;

use super::{
    Exit, output,
    place::{Obeys, SiteArgs},
};
use crate::{
    browser::{BrowserError, Installation, Launch, Network},
    farm::{
        self, DryRun, GameSite, Notifier, Stop, Worker,
        snapshot::{FINDINGS, MARKED_SCREENSHOT},
    },
    games::{self, GAMES, Game, Options, logic::heuristics},
    human,
    ledger::{Filter, Target},
    owner::Owner,
    settings::{self, Override, Settings},
    sites::{Mends, Site, page},
};

#[derive(clap::Args)]
pub struct Args {
    /// Also make a dry run of these games: read and solve a board, and enter nothing
    #[arg(value_name = "GAME")]
    games: Vec<String>,

    #[command(flatten)]
    pub place: SiteArgs,

    /// Write the settings that a changed site needs to your site config, for that address alone
    #[arg(long, conflicts_with = "page")]
    fix: bool,

    /// Send a test message to farm.webhook
    #[arg(long)]
    alert: bool,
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
        Self::print(mark, subject, &text)
    }

    fn print(mark: &str, subject: &str, text: &str) -> Result<()> {
        Ok(output::line(&format!("{mark:<7}{subject:<13}{text}"))?)
    }

    fn require(&mut self, subject: &str, result: Result<String>) -> Result<()> {
        self.note(subject, result, Exit::CouldNotRun)
    }
}

pub async fn run(args: &Args, settings: Result<Settings>) -> Result<Exit> {
    let stop = Stop::on_signals(Duration::ZERO)?;
    let mut checks = Checklist(Exit::AllWell);
    let settings = match settings {
        Ok(settings) => settings,
        Err(error) => return checks.require("settings", Err(error)).map(|()| checks.0),
    };
    checks.require("settings", describe_settings(&settings))?;
    overrides(&settings).iter().try_for_each(|line| Checklist::print("note", "override", line))?;

    let opened = farm::open_data_folder(&settings, &stop).await;
    let folder = match &opened {
        Ok(_) => settings.data_dir().map(|folder| folder.display().to_string()),
        Err(error) => Err(anyhow!("{error:#}. Mend that, or set PUZZLEHAND_DATA_DIR to another folder")),
    };
    checks.require("data folder", folder)?;
    if let Ok((ledger, _)) = &opened {
        let rounds = ledger.check().and_then(|()| ledger.count_rounds(&Filter::default()));
        checks.require("ledger", rounds.map(|rounds| format!("whole, with {}", human::counted(rounds, "round"))))?;
    }
    if let Some(fault) = human::time_zone_fault() {
        checks.require("time zone", Err(anyhow!(fault)))?;
    }
    if args.alert {
        let notifier = Notifier { settings: &settings, pauses_games: false };
        let sent = notifier.alert("this is a test of the alerts", serde_json::json!({ "event": "test" })).await;
        checks.require("alert", sent.map(|()| "a test message is sent".to_owned()))?;
    }

    let has_programs = settings.browser.webdriver.is_some() || check_programs(&settings, &mut checks).await?;
    let (true, Ok((ledger, owner))) = (has_programs, &opened) else { return Ok(checks.0) };
    checks.require("session", try_session(&settings, owner, &stop.abort).await)?;
    if checks.0 == Exit::AllWell && (!args.games.is_empty() || args.place.names_a_place()) {
        let games = args.place.choose(&args.games, &settings, false)?;
        let mut arcade = None;
        let game_sites = args.place.plan(&games, &settings, &None, Obeys::Nothing, &mut arcade).await?;
        let mut worker = Worker::new(&settings, ledger, owner, &stop)?;
        for game_site in &game_sites {
            let dry_run = worker.dry_run(game_site).await;
            worker.close_browser().await;
            if let Ok(dry_run) = &dry_run {
                show_dry_run(dry_run, &settings)?;
            }
            let game = dry_run.as_ref().map_or(game_site.game, |dry_run| dry_run.game);
            let mends = dry_run.as_ref().map(|dry_run| dry_run.mends.clone()).unwrap_or_default();
            let findings = dry_run.and_then(|dry_run| dry_run.findings);
            checks.note(
                game,
                findings.map(|findings| format!("{findings} ({})", game_site.target)),
                Exit::SomeFailed,
            )?;
            check_mends(&mut checks, game_site, mends, args.fix, &settings)?;
        }
    }
    Ok(checks.0)
}

fn check_mends(
    checks: &mut Checklist,
    game_site: &GameSite,
    mends: Mends,
    may_fix: bool,
    settings: &Settings,
) -> Result<()> {
    for selector in &mends.wanting {
        checks.note("selector", Err(anyhow!("nothing matches {selector}, or looks like it")), Exit::SomeFailed)?;
    }
    if mends.changes.is_empty() {
        return Ok(());
    }
    let (game, block) = (game_site.game, settings::block(&game_site.site.address, mends.changes)?);
    let mended = match game_site.target {
        Target::Arcade => Err(anyhow!(
            "sites.{game} does not fit the arcade, which needs what follows; is an override meant for one address?"
        )),
        _ if may_fix => settings.add_block(game, &block).map(|path| format!("added this to {}", path.display())),
        _ => Err(anyhow!("the site has changed; add this to sites/{game}.toml, or give --fix")),
    };
    checks.note("site config", mended, Exit::SomeFailed)?;
    Ok(output::line(&format!("\n{block}"))?)
}

fn show_dry_run(DryRun { game, matches, puzzle, snapshot, .. }: &DryRun, settings: &Settings) -> Result<()> {
    if !matches.is_empty() {
        output::line(&format!(
            "\nMatches of sites.{}.selectors at each stage. Marks and verdicts have none in a dry run.",
            game
        ))?;
        let header =
            ["selector", "CSS"].into_iter().chain(matches.iter().map(|(stage, _)| stage.as_str())).collect_vec();
        let rows = Site::selectors(settings, game)?.into_iter().enumerate().map(|(index, (name, selector))| {
            let counts = matches.iter().map(|(_, counts)| counts[index].to_string());
            [name, selector.choices.join("\n")].into_iter().chain(counts).collect()
        });
        output::table(&header, rows)?;
    }
    puzzle.as_ref().and_then(|puzzle| games::find(game).ok()?.view(puzzle)).as_ref().map_or(Ok(()), output::puzzle)?;
    if let Some(folder) = snapshot {
        output::line(&format!("The pages are saved in {}", folder.display()))?;
        let pictures = [("The clicks that it would make", MARKED_SCREENSHOT), ("What it took for the board", FINDINGS)];
        for (what, path) in
            pictures.map(|(what, name)| (what, folder.join(name))).iter().filter(|(_, path)| path.exists())
        {
            output::line(&format!("{what}: {}", path.display()))?;
        }
        output::line("")?;
    }
    Ok(())
}

fn describe_settings(settings: &Settings) -> Result<String> {
    let options = |game: &dyn Game| Ok(Options::default().with_variants(settings.game(game.name())?.variants));
    games::plans(GAMES, false, settings, options)?;
    page::Config::load(settings)?;
    for (name, _) in settings.pages()? {
        settings.rules(&format!("pages.{name}"))?;
    }
    let files = settings.files.iter().map(|file| file.display()).join(", ");
    Ok(if files.is_empty() { "no config file".to_owned() } else { files })
}

/// What an upgrade will not change, since the user has set it.
fn overrides(settings: &Settings) -> Vec<String> {
    let (mut lines, mut repeats) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for Override { key, value, shipped, source } in settings.overrides() {
        match shipped {
            Some(shipped) => lines.push(format!("{key} = {value:?} in {source}; shipped: {shipped:?}")),
            None if settings.files.iter().any(|file| *file == source) => repeats.entry(source).or_default().push(key),
            None => {}
        }
    }
    lines.extend(repeats.iter().map(|(source, keys)| {
        let more = if keys.len() > 1 { format!(" and {} more", keys.len() - 1) } else { String::new() };
        format!("{source} repeats the shipped {}{more}, which an upgrade will then not change", keys[0])
    }));
    let adopted =
        heuristics::adopted_path(settings).ok().filter(|path| path.exists() && settings.heuristics.learned.is_none());
    lines.extend(adopted.map(|path| format!("{}, from `learn`, adds to the shipped heuristics", path.display())));
    lines
}

/// Says whether there are programs to start a session with.
async fn check_programs(settings: &Settings, checks: &mut Checklist) -> Result<bool> {
    let found = match Installation::find(settings).await {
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

async fn try_session(settings: &Settings, owner: &Owner, stop: &CancellationToken) -> Result<String> {
    let launch = Launch { settings, owner, network: &Network::Only(url::Host::Ipv4(Ipv4Addr::LOCALHOST)) };
    let browser = match stop.run_until_cancelled(launch.start()).await.context("stopped")? {
        Err(BrowserError::NoRoom(why)) => return Ok(format!("not tried: {why} now, so a run would wait")),
        started => started?,
    };
    let agent = browser.page().user_agent().await;
    browser.close().await;
    Ok(agent?)
}
