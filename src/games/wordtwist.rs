//! Puzzle Baron's Wordtwist, and Boggle for `solve`.

use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, Exhibit, Game, Options, Plan, Solvable, Solver, choose, dictionary, json_texts};
use crate::{
    arcade::{self, GamePages, Quirks},
    files::Document,
    puzzles::wordtwist::{Board, Scoring, Word},
    settings::Settings,
    sites::wordtwist::{Config, WordtwistPlayer},
};

pub struct Wordtwist;

impl Solvable for Wordtwist {
    fn name(&self) -> &'static str {
        "wordtwist"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["size", "strategy", "words", "scoring"]
    }

    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        Board::split(text)
    }

    fn solver(&self, settings: &Settings, options: &Options, _: Detail) -> Result<Solver> {
        let config = Config::load(settings)?;
        let dictionary = dictionary(options.words.as_deref().or(config.word_list()))?;
        let parse = |name: &str| {
            name.parse().ok().with_context(|| format!("there is no scoring {name:?}; choose from wordtwist, boggle"))
        };
        let scoring = options.scoring.as_deref().map_or(Ok(Scoring::default()), parse)?;
        Ok(Box::new(move |document| {
            let board = match document {
                Document::Json(json) => board_of(json),
                Document::Plain(text) => Board::parse(text).map_err(|why| why.to_string()),
                Document::Html(html) => config.read_saved_page(html),
                other => Err(other.why_unfit()),
            };
            board.map_or_else(Answer::Invalid, |board| answer(&board, &board.solve(&dictionary, scoring)))
        }))
    }
}

impl Game for Wordtwist {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/wordtwist.toml")
    }

    fn is_live_by_default(&self) -> bool {
        true
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let config = Config::load(settings)?;
        let variants = choose::variants(self.name(), config.sizes(), options.size.as_deref(), options)?;
        let strategy = options.strategy(self.name())?;
        let dictionary = Arc::new(dictionary(config.word_list())?);
        Ok(Plan::new(WordtwistPlayer { config, dictionary, strategy }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::wordtwist::pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let row = |best: &Value| vec![best["word"].as_str().unwrap_or_default().to_owned(), best["points"].to_string()];
        let header = vec!["Best words".to_owned(), "Least points".to_owned()];
        let answer = puzzle["best"].as_array().map(|best| [header].into_iter().chain(best.iter().map(row)).collect());
        Some(Exhibit {
            drawing: drawing(&board_of(puzzle).ok()?),
            answer: answer.unwrap_or_default(),
            ..Exhibit::default()
        })
    }
}

fn board_of(json: &Value) -> Result<Board, String> {
    let board = match &json["board"] {
        Value::String(text) => Board::parse(text),
        _ => Board::from_rows(&json_texts(json, "board")?),
    };
    board.map_err(|why| why.to_string())
}

fn drawing(board: &Board) -> Vec<String> {
    board.rows().iter().map(|row| row.iter().map(|tile| format!("{tile:<2}")).join(" ").trim_end().to_owned()).collect()
}

fn answer(board: &Board, words: &[Word]) -> Answer {
    let total: u32 = words.iter().map(|word| word.points).sum();
    let row = |Word { word, points, path }: &Word| {
        vec![word.clone(), points.to_string(), path.iter().map(|(row, column)| format!("{row},{column}")).join(" ")]
    };
    let header = ["Word", "Points", "Path (row,column from 0)"].map(str::to_owned).into();
    Answer::solved(json!({ "words": words, "total": total }))
        .with_lines(drawing(board))
        .with_lines([format!("{} words, {total} points", words.len())])
        .with_table([header].into_iter().chain(words.iter().map(row)))
}
