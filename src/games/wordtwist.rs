//! Puzzle Baron's Wordtwist, and Boggle for `solve`.

use std::{borrow::Cow, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, Unreadable, choose, dictionary, flags,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::{
        Budget, Dictionary, Grid, ParseError, Puzzle,
        drawing::{Drawing, Drawings, middle},
        json,
        wordtwist::{Board, Scoring, Word},
    },
    settings::Settings,
    sites::wordtwist::{Config, WordtwistPlayer},
};

pub struct Wordtwist;

flags! {
    struct Flags {
        size: Option<String> = "size",
        strategy: Option<String> = "strategy",
        words: Option<PathBuf> = "words",
        scoring: Option<String> = "scoring",
    }
}

impl Puzzle for Board {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|_| false);

    fn from_text(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        match &json["board"] {
            Value::String(text) => Self::parse(text),
            _ => Self::from_rows(&json::texts(json, "board")?),
        }
    }

    fn split(text: &str) -> Vec<&str> {
        Board::split(text)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let rows = self.rows();
        let tiles = Grid::new(rows.first()?.len(), rows.concat())?.map(|tile| ("white", tile.clone()));
        let puzzle = Drawing::of_tiles(format!("The board, {}", self.size()), &tiles);
        let (accepted, best) = (json::texts_or_none(play, "accepted").ok()?, &play["best"][0]["word"]);
        let word = accepted.iter().max_by_key(|word| word.len()).map(String::as_str);
        let word = word.or(best.as_str()).or(play["words"][0]["word"].as_str());
        let found = word.and_then(|word| self.solve(&Dictionary::parse(word), Scoring::default()).pop());
        let answer = found.map(|Word { word, path, .. }| {
            let mut drawing = Drawing::new(format!("One of the best words: {word}"));
            tiles.cells().for_each(|cell| drawing.tile(middle(cell), 1.0, "white", ""));
            drawing.line(path.iter().copied().map(middle), 0.3, "yellow");
            drawing.disc(middle(path[0]), 0.74, "yellow");
            tiles.iter().for_each(|(cell, (_, tile))| drawing.sign(cell, "white", tile));
            drawing
        });
        Some(Drawings { puzzle, answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        [r#"{"board": ["CA", ["T", "Qu"]]}"#, super::tests::BOARD_PAGE, "Two boards\ncat/dog/pig\nCATDOGPIG 4"]
            .map(String::from)
            .into()
    }
}

impl TypedGame for Wordtwist {
    const NAME: &'static str = "wordtwist";
    const OTHER_NAME: Option<&'static str> = Some("boggle");

    type Flags = Flags;
    type Puzzle = Board;
    type Setup = (Config, Cow<'static, Dictionary>, Scoring);

    fn set_up(settings: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        let (config, Flags { words, scoring, .. }) = (Config::load(settings)?, Self::flags(options));
        let dictionary = dictionary(words.as_deref().or(config.word_list()))?;
        let parse = |name: &str| {
            name.parse().ok().with_context(|| format!("there is no scoring {name:?}; choose from wordtwist, boggle"))
        };
        Ok((config, dictionary, scoring.as_deref().map_or(Ok(Scoring::default()), parse)?))
    }

    fn answer((_, dictionary, scoring): &Self::Setup, board: Board, budget: &Budget) -> Result<Answer, NoAnswer> {
        Ok(answer(&board, &board.solve_within(dictionary, *scoring, budget)?))
    }

    fn read_page((config, ..): &Self::Setup, html: &str) -> Result<Board, Unreadable> {
        config.read_saved_page(html).map_err(Unreadable::because)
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
        let (config, Flags { size, strategy, .. }) = (Config::load(settings)?, Self::flags(options));
        let variants = choose::variants(Self::NAME, config.sizes(), size.as_deref(), options)?;
        let strategy = choose::strategy(Self::NAME, strategy.as_deref())?;
        let dictionary = Arc::new(dictionary(config.word_list())?);
        Ok(Plan::new(WordtwistPlayer { config, dictionary, strategy }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::wordtwist::pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let row = |best: &Value| vec![best["word"].as_str().unwrap_or_default().to_owned(), best["points"].to_string()];
        let header = vec!["Best words".to_owned(), "Least points".to_owned()];
        let answer = puzzle["best"].as_array().map(|best| [header].into_iter().chain(best.iter().map(row)).collect());
        Some(PuzzleView {
            drawing: drawing(&Board::from_json(puzzle).ok()?),
            answer: answer.unwrap_or_default(),
            word_lists: [("Refused", "refused"), ("Accepted", "accepted")]
                .into_iter()
                .filter_map(|(heading, field)| Some((heading, json::texts(puzzle, field).ok()?)))
                .collect(),
            ..PuzzleView::default()
        })
    }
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
