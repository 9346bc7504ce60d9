//! Cool Math's Word Search, and any word search for `solve`.

use std::{collections::HashSet, path::PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{
    Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, Unreadable, choose, flags, read_word_list,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::{
        self, Budget, Grid, ParseError,
        drawing::{Drawing, Drawings, middle, tint},
        json,
        word_search::{Difficulty, Finding, Placement, Puzzle},
    },
    settings::Settings,
    sites::word_search::{Config, Scene, WordSearchPlayer},
    vision::{Picture, word_search::SeenPuzzle},
};

pub struct WordSearch;

flags! {
    struct Flags {
        difficulty: Option<String> = "difficulty",
        words: Option<PathBuf> = "words",
    }
}

impl puzzles::Puzzle for Puzzle {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let words = json::texts_or_none(json, "words")?;
        Self::new(&json::texts(json, "grid")?, &words)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let (letters, places) = (Grid::of_rows(&self.rows())?, places(self, play));
        let drawing = |caption: String, places: &[Placement]| {
            let mut drawing = Drawing::new(caption);
            letters.cells().for_each(|cell| drawing.tile(middle(cell), 1.0, "white", ""));
            for (&Placement { from, to }, index) in places.iter().zip(0..) {
                drawing.line([from, to].map(middle), 0.7, tint(index));
            }
            letters.iter().for_each(|(cell, letter)| drawing.sign(cell, "white", &letter.to_string()));
            drawing
        };
        let answer = (!places.is_empty()).then(|| drawing("Each word that was found is marked".into(), &places));
        Some(Drawings {
            puzzle: drawing(format!("The grid, {} by {}", letters.height(), letters.width()), &[]),
            answer,
        })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"grid": ["CAT", ["O", "X", 1]], "words": ["cat", "ox"]}"#.into()]
    }
}

impl TypedGame for WordSearch {
    const NAME: &'static str = "word-search";

    type Flags = Flags;
    type Puzzle = Puzzle;
    type Setup = (Config, Option<Vec<String>>);

    fn set_up(settings: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        let config = Config::load(settings)?;
        let list = Self::flags(options).words.as_deref().map(read_word_list).transpose()?;
        Ok((config, list.as_deref().map(Puzzle::parse_words).transpose().context("--words")?))
    }

    fn answer((_, words): &Self::Setup, own: Puzzle, budget: &Budget) -> Result<Answer, NoAnswer> {
        let puzzle = words.as_ref().map(|words| Puzzle::new(&own.rows(), words)).transpose()?.unwrap_or(own);
        Ok(answer(puzzle.rows(), puzzle.solve_within(budget)?, &[]))
    }

    fn answer_picture((config, words): &Self::Setup, file: &[u8], budget: &Budget) -> Result<Answer, NoAnswer> {
        solve_picture(file, words.as_deref(), config, budget)
    }
}

impl Game for WordSearch {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/word-search.toml")
    }

    fn is_live_by_default(&self) -> bool {
        true
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let all = Difficulty::iter().collect();
        let variants = choose::variants(Self::NAME, all, Self::flags(options).difficulty.as_deref(), options)?;
        Ok(Plan::new(WordSearchPlayer { config: Config::load(settings)? }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::word_search::pages(options.seed, Quirks::new(&settings.arcade)?, settings.arcade.pre_roll))
    }

    fn view(&self, json: &Value) -> Option<PuzzleView> {
        let puzzle = <Puzzle as puzzles::Puzzle>::from_json(json).ok()?;
        let (rows, findings) = (puzzle.rows(), puzzle.solve());
        let answer = if findings.is_empty() { Vec::new() } else { table(&findings) };
        let letters = Grid::of_rows(&rows)?;
        let word = |place: Placement| place.cells().map(|cell| letters.get(cell)).collect::<Option<String>>();
        let missing = findings.into_iter().filter(|finding| finding.placements.is_empty()).map(|own| own.word);
        let word_lists = vec![
            ("Found", places(&puzzle, json).into_iter().filter_map(word).collect()),
            ("Not found", missing.collect()),
        ];
        Some(PuzzleView { drawing: drawing(&rows, |_| true), answer, word_lists, ..PuzzleView::default() })
    }
}

/// Those that `solve` gave or the list's words have, and those that a round guessed.
fn places(puzzle: &Puzzle, play: &Value) -> Vec<Placement> {
    let listed = |field: &str| {
        let end = |entry: &Value, name: &str| serde_json::from_value(entry[name].clone()).ok();
        let place = |entry| Some(Placement { from: end(entry, "from")?, to: end(entry, "to")? });
        play[field].as_array().into_iter().flatten().filter_map(place).collect_vec()
    };
    let own = || puzzle.solve().iter().filter_map(|finding| finding.placements.first().copied()).collect();
    [Some(listed("words")).filter(|given| !given.is_empty()).unwrap_or_else(own), listed("guessed")].concat()
}

fn solve_picture(file: &[u8], words: Option<&[String]>, config: &Config, budget: &Budget) -> Result<Answer, NoAnswer> {
    let picture = Picture::decode(file).map_err(Unreadable::because)?;
    let reading = match config.scene(&picture) {
        Scene::Menu(menu) => Err(format!("there is no puzzle, only the game's menu, with {} chosen", menu.chosen)),
        Scene::Dialog(dialog) => {
            Err(format!("there is no puzzle, only the game's dialog, which says: {}", config.wording(&dialog)))
        }
        Scene::Other => {
            SeenPuzzle::new(&picture, words).ok_or_else(|| "there is no grid of letters in this picture".into())
        }
    };
    let reading = reading.map_err(Unreadable::because)?;
    Ok(match reading.puzzle() {
        Ok(puzzle) => {
            let doubts = reading.bank.iter().filter(|entry| entry.is_doubtful).map(|entry| entry.word.as_str());
            answer(puzzle.rows(), puzzle.solve_within(budget)?, &doubts.collect_vec())
        }
        Err(why) => {
            let rows = reading.grid.rows();
            Answer::unsolved(why, json!({ "grid": rows })).with_lines(drawing(&rows, |_| true))
        }
    })
}

/// `doubts` are the words that may have been misread.
fn answer(rows: Vec<String>, findings: Vec<Finding>, doubts: &[&str]) -> Answer {
    let entry = |Finding { word, placements }: &Finding| {
        let (Placement { from, to }, others) = placements.split_first()?;
        let mut entry = json!({ "word": word, "from": from, "to": to });
        if !others.is_empty() {
            entry["also"] = json!(others);
        }
        Some(entry)
    };
    let (placed, missing): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| !finding.placements.is_empty());
    let (doubtful, sure): (Vec<_>, Vec<_>) = placed.into_iter().partition(|own| doubts.contains(&own.word.as_str()));
    let mut found = json!({ "grid": rows, "words": sure.into_iter().filter_map(entry).collect_vec() });
    let mut faults = Vec::new();
    for (field, fault, words) in [("missing", "not in the grid", missing), ("doubtful", "not sure of", doubtful)] {
        if !words.is_empty() {
            found[field] = words.iter().map(|finding| finding.word.as_str()).collect();
            faults.push(format!("{fault}: {}", words.iter().map(|finding| &finding.word).join(", ")));
        }
    }
    if findings.is_empty() {
        faults.push("there is no list of words to find; give one with --words".to_owned());
    }
    if !faults.is_empty() {
        return Answer::unsolved(faults.join("; "), found).with_lines(drawing(&rows, |_| true));
    }
    let used: HashSet<_> = findings.iter().flat_map(|finding| finding.placements[0].cells()).collect();
    Answer::solved(found).with_lines(drawing(&rows, |cell| used.contains(&cell))).with_table(table(&findings))
}

fn drawing(rows: &[String], shows: impl Fn((usize, usize)) -> bool) -> Vec<String> {
    let sign = |row, (column, letter)| if shows((row, column)) { letter } else { '·' };
    rows.iter()
        .enumerate()
        .map(|(row, letters)| letters.chars().enumerate().map(|cell| sign(row, cell)).join(" "))
        .collect()
}

fn table(findings: &[Finding]) -> Vec<Vec<String>> {
    let place = |Placement { from, to }: &Placement| format!("{},{} to {},{}", from.0, from.1, to.0, to.1);
    let rows =
        findings.iter().map(|finding| vec![finding.word.clone(), finding.placements.iter().map(place).join(", or ")]);
    [vec!["Word".to_owned(), "Place (row,column from 0)".to_owned()]].into_iter().chain(rows).collect()
}
