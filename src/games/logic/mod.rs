//! Puzzle Baron's logic puzzles.

pub mod heuristics;
mod report;
mod solve;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde::Deserialize;
use serde_json::Value;

use self::solve::LogicSolver;
use super::{
    Answer, Detail, Game, NoAnswer, NotOffered, Options, Plan, PuzzleView, TypedGame, Unreadable, choose, flags,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    corpus,
    files::PuzzleFile,
    puzzles::{
        Budget, ParseError, Puzzle,
        drawing::Drawings,
        logic::{self, Difficulty, Fact, PageHash, Record, Size, Strategy, Variant},
    },
    settings::Settings,
    sites::logic::{Config, LogicPlayer, PlayPage},
};

pub struct Logic;

flags! {
    struct Flags {
        size: Option<String> = "size",
        difficulty: Option<String> = "difficulty",
        strategy: Option<String> = "strategy",
        corpus: Option<Arc<PuzzleFile>> = "corpus",
    }
}

/// With the marks that a player has made in a saved page.
pub(super) struct MarkedPuzzle {
    record: Record,
    marks: Vec<Fact>,
}

impl Puzzle for MarkedPuzzle {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        Ok(Self { record: logic::Puzzle::parse(text).map_err(|why| why.0)?.into(), marks: Vec::new() })
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Ok(Self { record: Record::from_json(json).map_err(|why| why.0)?, marks: Vec::new() })
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let (puzzle, rows) = (&self.record.puzzle, Vec::<Vec<String>>::deserialize(&play["solution"]).ok());
        let answer = rows.map(|rows| puzzle.grid("Each dot is a match", &rows));
        Some(Drawings { puzzle: puzzle.grid("The grid", &[]), answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        let samples = [
            r#"{"categories": [{"name": "A", "items": [1, 2]}, {"name": "B", "items": ["Cleo", "Dov"]}], "clues": ["Dov is 1."],
                "units": {"k": 9}, "solution": [[1, "Dov"], [2, "Cleo"]], "difficulty": "easy"}"#,
            r#"{"categories": [{"items": [1, 2]}, {"items": ["Cleo", "Dov"]}], "clues": [],
                "hash": {"md5": "0123456789abcdef0123456789abcdef", "magic": "12"}}"#,
            r#"<table id=puzzletable><tr><td class=labelboxh id=labelleftA1>1<td class=labelboxh id=labelleftA2>2</table>
                <table id=answergrid><tr><td class=answergrid_head>A<td class=answergrid_head>B</table>
                <div id=clue_holder><div class=clue>1. Dov is 1.</div></div><div class="gridbox markedtrue" id=A1B2></div>
                <script>labelb_ary[0] = "Cl\u00e9o &amp;"; labelb_ary[1] = 'D\x6fv';</script>"#,
        ];
        samples.map(String::from).into()
    }
}

impl TypedGame for Logic {
    const NAME: &'static str = "logic";
    const COMMAND_FLAGS: &'static [&'static str] = &["hint"];

    type Flags = Flags;
    type Puzzle = MarkedPuzzle;
    type Setup = LogicSolver;

    fn set_up(settings: &Settings, options: &Options, detail: Detail) -> Result<Self::Setup> {
        Ok(LogicSolver { config: config(settings, options)?, heuristics: heuristics::load(settings)?, detail })
    }

    fn answer(solver: &LogicSolver, puzzle: MarkedPuzzle, budget: &Budget) -> Result<Answer, NoAnswer> {
        Ok(solver.answer(&puzzle.record, &puzzle.marks, budget)?)
    }

    fn read_page(solver: &Self::Setup, html: &str) -> Result<MarkedPuzzle, Unreadable> {
        let page = PlayPage::parse(html, None, &solver.config).map_err(Unreadable::because)?;
        Ok(MarkedPuzzle { record: page.record, marks: page.marks })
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
        let rounds = if Self::flags(options).corpus.is_some() { variants.len() } else { 1 };
        let player =
            LogicPlayer { config: config(settings, options)?, heuristics: Arc::new(heuristics::load(settings)?) };
        Ok(Plan { rounds, ..Plan::new(player, variants) })
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        let (corpus, left_out) = Self::flags(options)
            .corpus
            .as_deref()
            .map(|file| dealable(file, settings))
            .transpose()?
            .unwrap_or_default();
        if let Some(first) = left_out.first() {
            tracing::warn!("the arcade leaves out {} of the corpus's puzzles; the first: {first}", left_out.len());
        }
        Ok(arcade::logic::pages(options.seed, Quirks::new(&settings.arcade)?, corpus))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let Record { puzzle, story, solution, .. } = Record::from_json(puzzle).ok()?;
        let categories =
            puzzle.categories().iter().map(|category| vec![category.name().to_owned(), category.items().join(" · ")]);
        Some(PuzzleView {
            story,
            board: std::iter::once(vec!["Category".to_owned(), "Items".to_owned()]).chain(categories).collect(),
            clues: puzzle.clues().to_vec(),
            answer: solution.map(|solution| solve::table(&puzzle, &solution)).unwrap_or_default(),
            ..PuzzleView::default()
        })
    }
}

fn strategy(options: &Options) -> Result<Strategy> {
    Ok(choose::strategy(Logic::NAME, Logic::flags(options).strategy.as_deref())?)
}

fn config(settings: &Settings, options: &Options) -> Result<Config> {
    Ok(Config::load(settings)?.with_strategy(strategy(options)?))
}

/// What to ask the site for, in turn: that of each corpus puzzle, or else each that the options allow.
pub fn variants(settings: &Settings, options: &Options) -> Result<Vec<Variant>> {
    let (flags, not_offered) = (Logic::flags(options), |why: ParseError| NotOffered(why.to_string()));
    let size: Option<Size> = flags.size.as_deref().map(str::parse).transpose().map_err(not_offered)?;
    let difficulty: Option<Difficulty> =
        flags.difficulty.as_deref().map(str::parse).transpose().map_err(not_offered)?;
    let mut sizes = size.map_or(Size::OFFERED.to_vec(), |size| vec![size]);
    if strategy(options)? == Strategy::Hash {
        PageHash::check_reach(sizes[0])?;
        sizes.retain(|&size| PageHash::check_reach(size).is_ok());
    }
    let difficulties = difficulty.map_or(Difficulty::ALL.to_vec(), |difficulty| vec![difficulty]);
    let mut allowed =
        iproduct!(sizes, difficulties).map(|(size, difficulty)| Variant { size, difficulty }).collect_vec();
    if size.is_none() && difficulty.is_none() && !options.variants.is_empty() {
        let names = |name: &String, variant: &Variant| choose::has_parts(variant, name);
        if let Some(unknown) = options.variants.iter().find(|name| !allowed.iter().any(|variant| names(name, variant)))
        {
            bail!(NotOffered(format!(
                "games.logic.variants has {unknown:?}; write a size, a difficulty or both, as \"4x7 challenging\""
            )));
        }
        allowed.retain(|variant| options.variants.iter().any(|name| names(name, variant)));
    }
    let Some(file) = &flags.corpus else {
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
    ensure!(!records.is_empty(), NotOffered(format!("{} has no puzzle to deal: {why}", file.path.display())));
    Ok((records, left_out))
}
