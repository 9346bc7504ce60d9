//! Puzzle Baron's logic puzzles.

pub mod heuristics;
mod solve;

use std::sync::Arc;

use anyhow::{Error, Result, bail, ensure};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use serde_json::Value;

use self::solve::LogicSolver;
use super::{Detail, Exhibit, Game, Options, Plan, Solvable, Solver, Unfit};
use crate::{
    arcade::{self, GamePages, Quirks},
    corpus,
    files::PuzzleFile,
    puzzles::logic::{Difficulty, PageHash, Record, Size, Strategy, Variant},
    settings::Settings,
    sites::logic::{Config, LogicPlayer},
};

pub struct Logic;

impl Solvable for Logic {
    fn name(&self) -> &'static str {
        "logic"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["size", "difficulty", "strategy", "corpus", "hint"]
    }

    fn solver(&self, settings: &Settings, options: &Options, detail: Detail) -> Result<Solver> {
        let solver =
            LogicSolver { config: config(settings, options)?, heuristics: heuristics::load(settings)?, detail };
        Ok(Box::new(move |document| solver.answer(document)))
    }
}

impl Game for Logic {
    fn site_config(&self) -> &'static str {
        include_str!("../../../config/sites/logic.toml")
    }

    fn is_live_by_default(&self) -> bool {
        true
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let variants = variants(settings, options)?;
        let rounds = if options.corpus.is_some() { variants.len() } else { 1 };
        let adapter =
            LogicPlayer { config: config(settings, options)?, heuristics: Arc::new(heuristics::load(settings)?) };
        Ok(Plan { rounds, ..Plan::new(adapter, variants) })
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        let (corpus, left_out) =
            options.corpus.as_deref().map(|file| dealable(file, settings)).transpose()?.unwrap_or_default();
        if let Some(first) = left_out.first() {
            tracing::warn!("the arcade leaves out {} of the corpus's puzzles; the first: {first}", left_out.len());
        }
        Ok(arcade::logic::pages(options.seed, Quirks::new(&settings.arcade)?, corpus))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let Record { puzzle, story, solution, .. } = Record::from_json(puzzle).ok()?;
        let categories =
            puzzle.categories().iter().map(|category| vec![category.name().to_owned(), category.items().join(" · ")]);
        Some(Exhibit {
            story,
            board: std::iter::once(vec!["Category".to_owned(), "Items".to_owned()]).chain(categories).collect(),
            clues: puzzle.clues().to_vec(),
            answer: solution.map(|solution| solve::table(&puzzle, &solution)).unwrap_or_default(),
            ..Exhibit::default()
        })
    }
}

fn config(settings: &Settings, options: &Options) -> Result<Config> {
    Ok(Config::load(settings)?.with_strategy(options.strategy(Logic.name())?))
}

/// What to ask the site for, in turn: that of each corpus puzzle, or else each that the options allow.
pub fn variants(settings: &Settings, options: &Options) -> Result<Vec<Variant>> {
    let size: Option<Size> = options.size.as_deref().map(str::parse).transpose().map_err(Unfit)?;
    let difficulty: Option<Difficulty> = options.difficulty.as_deref().map(str::parse).transpose().map_err(Unfit)?;
    let mut sizes = size.map_or(Size::OFFERED.to_vec(), |size| vec![size]);
    if options.strategy::<Strategy>(Logic.name())? == Strategy::Hash {
        PageHash::check_reach(sizes[0]).map_err(Error::msg)?;
        sizes.retain(|&size| PageHash::check_reach(size).is_ok());
    }
    let difficulties = difficulty.map_or(Difficulty::ALL.to_vec(), |difficulty| vec![difficulty]);
    let mut allowed =
        iproduct!(sizes, difficulties).map(|(size, difficulty)| Variant { size, difficulty }).collect_vec();
    if size.is_none() && difficulty.is_none() && !options.variants.is_empty() {
        let names = |name: &String, variant: &Variant| {
            name.split_whitespace()
                .all(|word| variant.to_string().split(' ').any(|part| part.eq_ignore_ascii_case(word)))
        };
        if let Some(unknown) = options.variants.iter().find(|name| !allowed.iter().any(|variant| names(name, variant)))
        {
            bail!(Unfit(format!(
                "games.logic.variants has {unknown:?}; write a size, a difficulty or both, as \"4x7 challenging\""
            )));
        }
        allowed.retain(|variant| options.variants.iter().any(|name| names(name, variant)));
    }
    let Some(file) = &options.corpus else {
        Rng::with_seed(options.seed).shuffle(&mut allowed);
        return Ok(allowed);
    };
    let variant = |record: &Record| allowed.iter().copied().find(|&variant| fits(record, variant));
    let variants = dealable(file, settings)?.0.iter().filter_map(variant).collect_vec();
    ensure!(!variants.is_empty(), "{} has no puzzle of that size and difficulty", file.path.display());
    Ok(variants)
}

fn fits(record: &Record, variant: Variant) -> bool {
    Size::of(&record.puzzle) == variant.size && record.difficulty.is_none_or(|own| own == variant.difficulty)
}

/// The puzzles of a file that the arcade can deal and judge, and why it cannot deal each other one.
fn dealable(file: &PuzzleFile, settings: &Settings) -> Result<(Vec<Record>, Vec<String>)> {
    let (mut records, mut left_out) = (Vec::new(), Vec::new());
    let malformed = corpus::read_file(file, settings, |record, _| {
        match Size::of(&record.puzzle) {
            size if !Size::OFFERED.contains(&size) => left_out.push(format!("the site has no size {size}")),
            _ if record.solution.is_none() => left_out.push("a puzzle has no whole `solution` to judge by".to_owned()),
            _ => records.push(record),
        }
        Ok(())
    })?;
    let left_out = [malformed, left_out].concat();
    let why = left_out.first().map_or("it is empty", String::as_str);
    ensure!(!records.is_empty(), Unfit(format!("{} has no puzzle to deal: {why}", file.path.display())));
    Ok((records, left_out))
}
