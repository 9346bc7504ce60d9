//! `puzzlehand learn`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Exit, logging, output};
use crate::{
    corpus, files,
    games::logic::heuristics,
    human,
    ledger::{Ledger, Source},
    puzzles::logic::{
        Heuristics, Record, VocabularyFile,
        learn::{Score, learn, split_by_theme},
    },
    settings::Settings,
};

/// One theme in this many is held out, to measure how well what is learned carries over.
const HOLD_OUT_EVERY: usize = 5;
const UNSOLVED_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Learn from these puzzles [default: the stored corpus]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Also write what is learned to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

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

struct Report {
    themes: usize,
    learned: VocabularyFile,
    /// With what was learned and nothing else.
    own: Score,
    held_out: Score,
    held_out_with_lexicon: Score,
    adoption: Adoption,
}

enum Adoption {
    /// It was not asked for, or nothing was learned.
    NotOffered,
    Adopted(PathBuf),
    Worse {
        new: Score,
        in_use: Score,
    },
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let in_use = heuristics::load(settings)?;
    let (mut given, mut complaints) = (Vec::new(), Vec::new());
    for path in &args.files {
        complaints.extend(corpus::read_file(&files::PuzzleFile::read(path)?, settings, |record, _| {
            given.push(record);
            Ok(())
        })?);
    }
    logging::complain_of_all(&complaints);
    let needs_stored = args.files.is_empty() || !args.no_adopt;
    let ledger = needs_stored.then(|| Ledger::open_to_read(&settings.data_dir()?)).transpose()?;
    let stored = ledger.map(|ledger| corpus::stored(&ledger, &args.source)).transpose()?.unwrap_or_default();
    let records = corpus::distinct(if args.files.is_empty() { &stored } else { &given });
    let or_others = if args.source.contains(&Source::Arcade) { "" } else { ", or add `--source arcade,url`" };
    ensure!(
        !records.is_empty(),
        "there are no puzzles to learn from: name a file, or use `corpus import` or `corpus scrape --live`{or_others}"
    );

    tracing::info!("learning from {} puzzles", records.len());
    let learned = learn(&records, &in_use);
    if let Some(path) = &args.out {
        files::replace(path, learned.to_toml())?;
    }
    let (kept, held_out) = split_by_theme(&records, HOLD_OUT_EVERY);
    let from_kept = learn(&kept, &in_use);
    let judges = if stored.is_empty() { records.clone() } else { stored.iter().collect() };
    let report = Report {
        themes: records.iter().map(|record| record.theme()).unique().count(),
        own: Score::of(&records, &in_use.with_only(&learned)?),
        held_out: Score::of(&held_out, &in_use.with_only(&from_kept)?),
        held_out_with_lexicon: Score::of(&held_out, &in_use.with_learned(&from_kept)?),
        adoption: if args.no_adopt || learned == VocabularyFile::default() {
            Adoption::NotOffered
        } else {
            offer(&learned, &in_use, &judges, settings)?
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

/// Leaves the file for later runs, unless it does worse on the `judges` than the one in use.
fn offer(learned: &VocabularyFile, in_use: &Heuristics, judges: &[&Record], settings: &Settings) -> Result<Adoption> {
    let (new, in_use) = (Score::of(judges, &in_use.with_learned(learned)?), Score::of(judges, in_use));
    if new.is_worse_than(&in_use) {
        return Ok(Adoption::Worse { new, in_use });
    }
    let path = heuristics::adopted_path(settings)?;
    files::replace(&path, learned.to_toml())?;
    Ok(Adoption::Adopted(path))
}

impl Report {
    fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("Learned from {} puzzles in {} themes:", self.own.puzzles, self.themes)];
        let kinds = self.learned.contents().into_iter();
        lines.extend(kinds.map(|(kind, entries)| format!("  {kind} ({}): {}", entries.len(), entries.join(", "))));
        lines.push(format!("With only those words: {}.", summary(&self.own)));
        lines.extend(self.own.unsolved.iter().take(UNSOLVED_SHOWN).map(|why| format!("  {why}")));
        lines.extend(
            self.own
                .unsolved
                .len()
                .checked_sub(UNSOLVED_SHOWN + 1)
                .map(|more| format!("  and {} more; --json lists them all", more + 1)),
        );
        lines.extend(match self.held_out.puzzles {
            0 => vec![format!("Nothing was held out: that takes {HOLD_OUT_EVERY} themes.")],
            _ => vec![
                format!("On one theme in {HOLD_OUT_EVERY}, held out of a second run: {}.", summary(&self.held_out)),
                format!("The same with the lexicon, if that is in use: {}.", summary(&self.held_out_with_lexicon)),
            ],
        });
        lines.extend(match &self.adoption {
            Adoption::NotOffered => None,
            Adoption::Adopted(path) => Some(format!("Later runs will use it, from {}.", path.display())),
            Adoption::Worse { new, in_use } => Some(format!(
                "Later runs will not use it: it does worse ({}) than the heuristics in use ({}).",
                summary(new),
                summary(in_use)
            )),
        });
        lines
    }

    fn to_json(&self) -> Value {
        let score = |score: &Score| json!({ "puzzles": score.puzzles, "solved": score.solved, "confirmed": score.confirmed, "wrong": score.wrong });
        json!({
            "themes": self.themes,
            "learned": self.learned.contents().into_iter().map(|(kind, entries)| (kind.to_owned(), json!(entries))).collect::<serde_json::Map<_, _>>(),
            "training": score(&self.own),
            "unsolved": self.own.unsolved.iter().map(ToString::to_string).collect_vec(),
            "held_out": score(&self.held_out),
            "held_out_with_lexicon": score(&self.held_out_with_lexicon),
            "adopted": matches!(self.adoption, Adoption::Adopted(_)),
        })
    }
}

fn summary(Score { puzzles, solved, confirmed, wrong, .. }: &Score) -> String {
    let share = human::percent(*solved as f64 / *puzzles as f64);
    format!("{solved} of {puzzles} solved, {share}; {confirmed} confirmed by a solution or a hash, and {wrong} wrong")
}
