//! Puzzle Baron's logic puzzles.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::{Map, json};

use super::{Answer, Game, Options, Plan, Solver};
use crate::{
    arcade::{self, Booth},
    files::{self, Document, MAX_PUZZLE_FILE_BYTES},
    puzzles::logic::{Difficulty, Heuristics, Puzzle, Record, Size, Solution, Variant},
    settings::Settings,
    sites::logic::{Config, LogicAdapter, PlayPage},
};

const MAX_HEURISTICS_BYTES: u64 = 1 << 20;

pub struct Logic;

impl Game for Logic {
    fn name(&self) -> &'static str {
        "logic"
    }

    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/logic.toml")
    }

    fn solver(&self, settings: &Settings) -> Result<Solver> {
        let (config, heuristics) = (Config::load(settings)?, heuristics(settings)?);
        Ok(Box::new(move |document| solve(document, &config, &heuristics).unwrap_or_else(Answer::Invalid)))
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let adapter =
            Box::new(LogicAdapter { config: Config::load(settings)?, heuristics: Arc::new(heuristics(settings)?) });
        let offered = variants(options)?;
        let (variants, rounds) = match &options.corpus {
            Some(path) => {
                let variant = |record: &Record| offered.iter().copied().find(|&variant| fits(record, variant));
                let variants = dealable(path)?.0.iter().filter_map(variant).collect_vec();
                ensure!(!variants.is_empty(), "{} has no puzzle of that size and difficulty", path.display());
                let rounds = variants.len();
                (variants, rounds)
            }
            None => {
                let mut variants = offered;
                Rng::with_seed(options.seed).shuffle(&mut variants);
                (variants, 1)
            }
        };
        Ok(Plan {
            adapter,
            variants: Box::new(variants.into_iter().cycle().map(|variant| variant.to_string())),
            rounds,
        })
    }

    fn booth(&self, options: &Options) -> Result<Booth> {
        let (corpus, left_out) = options.corpus.as_deref().map(dealable).transpose()?.unwrap_or_default();
        if let Some(first) = left_out.first() {
            tracing::warn!("the arcade leaves out {} of the corpus's puzzles; the first: {first}", left_out.len());
        }
        Ok(arcade::logic::booth(options.seed, corpus))
    }
}

fn heuristics(settings: &Settings) -> Result<Heuristics> {
    let text = |file: &Option<_>, shipped: &str| {
        let read = |path: &Path| {
            files::read_text(path, MAX_HEURISTICS_BYTES).with_context(|| format!("cannot read {}", path.display()))
        };
        Option::<std::path::PathBuf>::as_deref(file).map_or_else(|| Ok(shipped.to_owned()), read)
    };
    let (grammar, vocabulary) = (&settings.heuristics.grammar, &settings.heuristics.vocabulary);
    Heuristics::new(&text(grammar, Heuristics::GRAMMAR)?, &text(vocabulary, Heuristics::VOCABULARY)?)
        .context("the file of heuristics.grammar or heuristics.vocabulary is not valid")
}

/// Fails if the document is not a puzzle.
fn solve(document: &Document<'_>, config: &Config, heuristics: &Heuristics) -> Result<Answer, String> {
    let puzzle = match document {
        Document::Html(html) => {
            let page = PlayPage::parse(html, None, config)?;
            return Ok(answer(&page.puzzle, page.solve(heuristics)));
        }
        Document::Json(json) => Record::from_json(json).map(|record| record.puzzle),
        Document::Plain(text) => Puzzle::parse(text),
        Document::Malformed(why) => return Err(why.clone()),
    };
    let puzzle = puzzle.map_err(|why| why.to_string())?;
    Ok(answer(&puzzle, puzzle.solve_with(heuristics).map_err(|why| why.to_string())))
}

fn answer(puzzle: &Puzzle, result: Result<Solution, String>) -> Answer {
    result.map_or_else(Answer::Unsolved, |solution| {
        let header = puzzle.categories().iter().map(|category| category.name().to_owned()).collect();
        Answer::Solved {
            fields: Map::from_iter([("solution".to_owned(), json!(solution.rows()))]),
            table: std::iter::once(header).chain(solution.rows().iter().cloned()).collect(),
        }
    })
}

/// The variants that the options leave open.
fn variants(options: &Options) -> Result<Vec<Variant>> {
    let size: Option<Size> = options.size.as_deref().map(str::parse).transpose().map_err(|why: String| anyhow!(why))?;
    let difficulty: Option<Difficulty> =
        options.difficulty.as_deref().map(str::parse).transpose().map_err(|why: String| anyhow!(why))?;
    let sizes = size.map_or(Size::OFFERED.to_vec(), |size| vec![size]);
    let difficulties = difficulty.map_or(Difficulty::ALL.to_vec(), |difficulty| vec![difficulty]);
    Ok(iproduct!(sizes, difficulties).map(|(size, difficulty)| Variant { size, difficulty }).collect())
}

fn fits(record: &Record, variant: Variant) -> bool {
    Size::of(&record.puzzle) == variant.size && record.difficulty.is_none_or(|own| own == variant.difficulty)
}

/// The puzzles of a file that the arcade can deal and judge, and why it cannot deal each other one.
fn dealable(path: &Path) -> Result<(Vec<Record>, Vec<String>)> {
    let text =
        files::read_text(path, MAX_PUZZLE_FILE_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    let check = |document| {
        let record = match document {
            Document::Json(json) => Record::from_json(&json).map_err(|why| why.to_string())?,
            Document::Malformed(why) => return Err(why),
            _ => return Err("it is not JSON".to_owned()),
        };
        Size::of(&record.puzzle).to_string().parse::<Size>()?;
        record.solution.is_some().then_some(record).ok_or_else(|| "it has no whole `solution` to judge by".to_owned())
    };
    let checked = files::documents(&text)
        .zip(1..)
        .map(|(document, number)| check(document).map_err(|why| format!("puzzle {number}: {why}")));
    let (records, left_out): (Vec<_>, Vec<_>) = checked.partition_result();
    ensure!(
        !records.is_empty(),
        "{} has no puzzle to deal; {}",
        path.display(),
        left_out.first().map_or("", String::as_str)
    );
    Ok((records, left_out))
}
