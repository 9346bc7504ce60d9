//! `puzzlehand learn`

mod report;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use self::report::{Adoption, Report};
use super::{Exit, logging, output};
use crate::{
    corpus, files,
    games::logic::heuristics::{self, Files, over_shipped},
    ledger::{Ledger, Source},
    puzzles::logic::{
        Heuristics, Record, VocabularyFile,
        learn::{Changes, Learned, Score, learn, split_by_theme},
    },
    settings::Settings,
};

/// One theme in this many is held out, to measure how well what is learned carries over.
const HOLD_OUT_EVERY: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Learn from these puzzles [default: the stored corpus]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Also write what is learned to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Use nothing written about English, to learn another language or site. Use the result with --heuristics
    #[arg(long)]
    from_scratch: bool,

    /// Which stored puzzles count: any of live, import, url and arcade
    #[arg(long, value_delimiter = ',', default_value = "live,import", value_parser = super::corpus::source)]
    source: Vec<Source>,

    /// Do not offer the result to later runs
    #[arg(long)]
    no_adopt: bool,

    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let in_use = Files::read(settings)?;
    let base = in_use.compile(in_use.own.as_ref().filter(|file| !file.stands_alone))?;
    let (mut given, mut complaints) = (Vec::new(), Vec::new());
    for path in &args.files {
        complaints.extend(corpus::read_file(&files::PuzzleFile::read(path)?, settings, |record, _| {
            given.push(record);
            Ok(())
        })?);
    }
    logging::complain_of_all(&complaints);
    // A file that stands alone would take English from every later run.
    let may_adopt = !args.no_adopt && !args.from_scratch;
    let needs_stored = args.files.is_empty() || may_adopt;
    let ledger = needs_stored.then(|| Ledger::open_to_read(&settings.data_dir()?)).transpose()?;
    let stored = ledger.map(|ledger| corpus::stored(&ledger, &args.source)).transpose()?.unwrap_or_default();
    let records = corpus::distinct(if args.files.is_empty() { &stored } else { &given });
    let or_others = if args.source.contains(&Source::Arcade) { "" } else { ", or add `--source arcade,url`" };
    ensure!(
        !records.is_empty(),
        "there are no puzzles to learn from: name a file, or use `corpus import` or `corpus scrape --live`{or_others}"
    );

    tracing::info!("learning from {} puzzles", records.len());
    let learned = learn_showing_progress("learning", &records, &base, args)?;
    let file = &learned.file;
    if let Some(path) = &args.out {
        files::replace(path, file.to_toml())?;
    }
    let (kept, held_out) = split_by_theme(&records, HOLD_OUT_EVERY);
    let kept = if held_out.is_empty() { &[] } else { &kept[..] };
    let from_kept = learn_showing_progress("testing on held-out themes", kept, &base, args)?.file;
    let judges = if stored.is_empty() { records.clone() } else { stored.iter().collect() };
    let report = Report {
        themes: records.iter().map(|record| record.theme()).unique().count(),
        own: Score::of(&records, &base.with_only(file)?),
        held_out: Score::of(&held_out, &base.with_only(&from_kept)?),
        held_out_with_lexicon: Score::of(&held_out, &in_use.compile_alone(&from_kept)?),
        changes: (!args.from_scratch)
            .then(|| Changes::between(&over_shipped(in_use.own.as_ref()), &over_shipped(Some(file)))),
        adoption: match &args.out {
            out if args.from_scratch => Adoption::StandsAlone(out.clone()),
            _ if may_adopt && !file.is_empty() => offer(file, &in_use, &judges, settings)?,
            _ => Adoption::NotOffered,
        },
        learned,
    };
    if args.json {
        output::json(&report.to_json())?
    } else {
        report.lines().iter().try_for_each(|line| output::line(line))?
    }
    Ok(if complaints.is_empty() { Exit::AllWell } else { Exit::SomeFailed })
}

fn learn_showing_progress(task: &'static str, records: &[&Record], base: &Heuristics, args: &Args) -> Result<Learned> {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>4} {prefix}: {wide_msg}")?;
    let bar = ProgressBar::new(100).with_style(style).with_prefix(task);
    let learned = learn(records, base, args.from_scratch, &|pass, share| {
        let percent = (share * 100.0) as u64;
        if percent != bar.position() {
            bar.set_message(pass);
            bar.set_position(percent);
        }
    });
    bar.finish_and_clear();
    Ok(learned)
}

/// Leaves the file for later runs, unless it does worse on the `judges` than the one in use.
fn offer(learned: &VocabularyFile, in_use: &Files, judges: &[&Record], settings: &Settings) -> Result<Adoption> {
    let score = |file| in_use.compile(file).map(|heuristics| Score::of(judges, &heuristics));
    let (new, in_use) = (score(Some(learned))?, score(in_use.own.as_ref())?);
    if new.is_worse_than(&in_use) {
        return Ok(Adoption::Worse { new, in_use });
    }
    let path = heuristics::adopted_path(settings)?;
    files::replace(&path, learned.to_toml())?;
    Ok(Adoption::Adopted(path))
}
