//! `puzzlehand report`

use std::{
    collections::BTreeMap,
    env::consts,
    io::{Cursor, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Exit, output, replay::Saved};
use crate::{
    farm::snapshot,
    files,
    ledger::Target,
    settings::Settings,
    sites::{Site, page},
};

#[derive(clap::Args)]
pub struct Args {
    /// The round's number, as `log` shows it
    round: i64,

    /// Where to write the archive [default: puzzlehand-round-<ROUND>.zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let Saved { round, puzzle, files } = Saved::load(args.round, settings)?;
    // Of the settings only the site's go in: others hold secrets, such as the webhook.
    let is_page = round.target == Target::Page;
    let mut site: Value = settings.site(if is_page { page::Config::SHIPPED.0 } else { &round.game })?;
    if !is_page {
        site["address"] =
            Site::live(settings, &round.game)?.map(|site| site.address.to_string()).unwrap_or_default().into();
    }
    let about = json!({
        "version": env!("CARGO_PKG_VERSION"), "system": consts::OS, "processor": consts::ARCH,
        "browser": settings.browser.kind.to_string(), "site": site,
    });
    let texts = [("round.json", json!(round)), ("about.json", about)]
        .into_iter()
        .chain(puzzle.map(|puzzle| (snapshot::PUZZLE, puzzle)));
    let mut contents: BTreeMap<_, _> =
        texts.map(|(name, json)| (name.to_owned(), format!("{json:#}\n").into_bytes())).collect();
    for (name, path) in files {
        contents.insert(name, std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?);
    }

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in &contents {
        archive.start_file(format!("round-{}/{name}", round.id), SimpleFileOptions::default())?;
        archive.write_all(content)?;
    }
    let path = args.out.clone().unwrap_or_else(|| format!("puzzlehand-round-{}.zip", round.id).into());
    files::replace(&path, archive.finish()?.into_inner())?;
    tracing::info!(
        "packed {} files, without cookies; the pages are the site's, so look before you share them",
        contents.len()
    );
    output::line(&path.display().to_string())?;
    Ok(Exit::AllWell)
}
