//! Cool Math's Word Search, and any word search for `solve`.

use std::collections::HashSet;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{
    Answer, Detail, Exhibit, Game, Options, Plan, Solvable, Solver, choose, json_texts, json_texts_or_none,
    read_word_list,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    files::Document,
    puzzles::word_search::{Difficulty, Finding, Placement, Puzzle},
    settings::Settings,
    sites::{
        Verdict,
        word_search::{Config, Scene, WordSearchPlayer},
    },
    vision::{Picture, word_search::SeenPuzzle},
};

pub struct WordSearch;

impl Solvable for WordSearch {
    fn name(&self) -> &'static str {
        "word-search"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["difficulty", "words"]
    }

    fn solver(&self, settings: &Settings, options: &Options, _: Detail) -> Result<Solver> {
        let config = Config::load(settings)?;
        let list = options.words.as_deref().map(read_word_list).transpose()?;
        let words = list.as_deref().map(Puzzle::parse_words).transpose().context("--words")?;
        Ok(Box::new(move |document| {
            let puzzle = match document {
                Document::Json(json) => puzzle_of(json),
                Document::Plain(text) => Puzzle::parse(text).map_err(|why| why.to_string()),
                Document::Picture(file) => {
                    return solve_picture(file, words.as_deref(), &config).unwrap_or_else(Answer::Invalid);
                }
                other => Err(other.why_unfit()),
            };
            let puzzle = puzzle.and_then(|own| match &words {
                Some(words) => Puzzle::new(&own.rows(), words).map_err(|why| why.to_string()),
                None => Ok(own),
            });
            puzzle.map_or_else(Answer::Invalid, |puzzle| answer(&puzzle))
        }))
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
        let variants = choose::variants(self.name(), all, options.difficulty.as_deref(), options)?;
        Ok(Plan::new(WordSearchPlayer { config: Config::load(settings)? }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::word_search::pages(options.seed, Quirks::new(&settings.arcade)?, settings.arcade.pre_roll))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let puzzle = puzzle_of(puzzle).ok()?;
        let (rows, findings) = (puzzle.rows(), puzzle.solve());
        let answer = if findings.is_empty() { Vec::new() } else { table(&findings) };
        Some(Exhibit { drawing: drawing(&rows, |_| true), answer, ..Exhibit::default() })
    }
}

fn puzzle_of(json: &Value) -> Result<Puzzle, String> {
    let words = json_texts_or_none(json, "words")?;
    Puzzle::new(&json_texts(json, "grid")?, &words).map_err(|why| why.to_string())
}

fn solve_picture(file: &[u8], words: Option<&[String]>, config: &Config) -> Result<Answer, String> {
    let picture = Picture::decode(file)?;
    let reading = match config.scene(&picture) {
        Scene::Menu(menu) => Err(format!("there is no puzzle, only the game's menu, with {} chosen", menu.chosen)),
        Scene::Dialog(dialog) => {
            let is_solved = dialog.verdict == Some(Verdict::Won);
            Err(format!(
                "there is no puzzle, only the game's dialog, which says: {}",
                if is_solved { "solved" } else { &dialog.heading }
            ))
        }
        Scene::Other => {
            SeenPuzzle::new(&picture, words).ok_or_else(|| "there is no grid of letters in this picture".into())
        }
    }?;
    Ok(reading.puzzle().map_or_else(
        |why| {
            let rows = reading.grid.rows();
            Answer::unsolved(why, json!({ "grid": rows })).with_lines(drawing(&rows, |_| true))
        },
        |puzzle| answer(&puzzle),
    ))
}

fn answer(puzzle: &Puzzle) -> Answer {
    let (rows, findings) = (puzzle.rows(), puzzle.solve());
    let entry = |Finding { word, placements }: &Finding| {
        let (Placement { from, to }, others) = placements.split_first()?;
        let mut entry = json!({ "word": word, "from": from, "to": to });
        if !others.is_empty() {
            entry["also"] = json!(others);
        }
        Some(entry)
    };
    let found = json!({ "grid": rows, "words": findings.iter().filter_map(entry).collect_vec() });
    let missing =
        findings.iter().filter(|finding| finding.placements.is_empty()).map(|finding| &finding.word).join(", ");
    let why = match missing.as_str() {
        _ if findings.is_empty() => "there is no list of words to find; give one with --words".to_owned(),
        "" => {
            let used: HashSet<_> = findings.iter().flat_map(|finding| finding.placements[0].cells()).collect();
            let marked = drawing(&rows, |cell| used.contains(&cell));
            return Answer::solved(found).with_lines(marked).with_table(table(&findings));
        }
        _ => format!("not in the grid: {missing}"),
    };
    Answer::unsolved(why, found).with_lines(drawing(&rows, |_| true))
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
