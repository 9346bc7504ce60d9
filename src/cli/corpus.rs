//! `puzzlehand corpus`

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};

use super::{Exit, logging, output, place::SiteArgs};
use crate::{
    corpus::{self, Scrape},
    farm::Stop,
    games::logic::{self, Logic},
    ledger::{Ledger, Source},
    settings::Settings,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Collect puzzles from a site, without a browser
    #[command(mut_args = hide_if_for_play)]
    Scrape {
        /// Stop when the corpus has this many puzzles from that site; run it again to resume
        #[arg(long, value_name = "N")]
        count: u32,

        #[command(flatten)]
        site: Box<SiteArgs>,
    },
    /// Add puzzles from JSON Lines, typed text or saved pages
    Import {
        /// - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Write the stored puzzles as JSON Lines
    Export {
        /// Where to write them [default: standard output]
        file: Option<PathBuf>,

        /// Only these of live, import, url and arcade
        #[arg(long, value_delimiter = ',', value_parser = source)]
        source: Vec<Source>,
    },
}

/// It takes all that `play` does, so that one list of flags serves both, but these have no effect.
fn hide_if_for_play(flag: clap::Arg) -> clap::Arg {
    let is_for_play =
        ["hard", "level", "browser", "webdriver", "headed", "keep_profile"].contains(&flag.get_id().as_str());
    flag.hide(is_for_play)
}

pub fn source(name: &str) -> Result<Source, &'static str> {
    name.parse().map_err(|_| "choose from live, import, url, arcade")
}

pub async fn run(command: &Command, settings: &Settings) -> Result<Exit> {
    match command {
        Command::Scrape { count, site } => scrape(*count, site, settings).await,
        Command::Import { files } => import(files, settings),
        Command::Export { file, source } => {
            export(file.as_deref(), if source.is_empty() { &Source::ALL } else { source }, settings)
        }
    }
}

async fn scrape(count: u32, args: &SiteArgs, settings: &Settings) -> Result<Exit> {
    let (stop, options) = (Stop::on_signals(Duration::ZERO)?.abort, args.options(&None)?);
    let variants = logic::variants(settings, &options)?;
    let arcade = args.start_arcade(&[&Logic], settings, &options).await?;
    let (target, site) = (args.target(settings), args.locate(&Logic, arcade.as_ref(), settings)?);
    let ledger = Ledger::open(&settings.data_dir()?)?;
    tracing::info!("scraping logic ({target}) at {}", site.address);
    let scraped =
        Scrape { settings, ledger: &ledger, site: &site, source: target.into(), count }.run(&variants, &stop).await?;
    output::line(&format!(
        "{} new, {} repeated; the corpus has {} puzzles from {target}.",
        scraped.new, scraped.repeats, scraped.stored
    ))?;
    let Some(halt) = &scraped.halt else { return Ok(Exit::AllWell) };
    logging::complain(&halt.to_string());
    Ok(if scraped.never_reached_site(halt) { Exit::CouldNotRun } else { Exit::SomeFailed })
}

fn import(files: &[PathBuf], settings: &Settings) -> Result<Exit> {
    let ledger = Ledger::open(&settings.data_dir()?)?;
    let mut exit = Exit::AllWell;
    for path in files {
        let imported = corpus::import(&ledger, path, settings)?;
        logging::complain_of_all(&imported.complaints);
        let bad = imported.complaints.len();
        output::line(&format!(
            "{}: {} new, {} already known, {bad} not puzzles.",
            path.display(),
            imported.new,
            imported.known
        ))?;
        if bad > 0 {
            exit = Exit::SomeFailed;
        }
    }
    Ok(exit)
}

fn export(file: Option<&Path>, sources: &[Source], settings: &Settings) -> Result<Exit> {
    let ledger = Ledger::open_to_read(&settings.data_dir()?)?;
    let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(match file.filter(|&path| path != "-") {
        Some(path) => Box::new(File::create(path).with_context(|| format!("cannot write {}", path.display()))?),
        None => Box::new(io::stdout()),
    });
    corpus::export(&ledger, sources, |puzzle| Ok(writeln!(out, "{puzzle}")?))?;
    out.flush()?;
    Ok(Exit::AllWell)
}
