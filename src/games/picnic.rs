//! Picnic.

use anyhow::Result;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Detail, Game, NoAnswer, NotOffered, Options, Plan, PuzzleView, TypedGame, choose, flags, screen};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::{
        Budget, ParseError, Puzzle,
        drawing::{Drawing, Drawings, middle},
        json,
        picnic::{Board, DIFFICULTIES, Direction, Patch, Planner, Strategy},
    },
    settings::{Settings, list},
    sites::{
        picnic::{PicnicPlayer, Variant},
        screen::Config,
    },
    vision::screen::{
        SeenGame,
        picnic::{Blanket, read},
    },
};

/// The most steps that an answer looks ahead.
const LONGEST_ROUTE: usize = 60;

pub struct Picnic;

flags! {
    struct Flags {
        size: Option<String> = "size",
        difficulty: Option<String> = "difficulty",
        strategy: Option<String> = "strategy",
    }
}

#[derive(Deserialize)]
struct Sizes {
    #[serde(deserialize_with = "list")]
    sizes: Vec<String>,
}

impl Puzzle for Board {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        text.parse()
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        json::grid(json, str::parse)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let blanket = |caption: &str, board: &Self| {
            let mut drawing = Drawing::new(caption);
            board.patches.cells().for_each(|cell| drawing.square(cell, "paper"));
            board.patches.cells_with(Patch::Food).for_each(|cell| drawing.disc(middle(cell), 0.5, "red"));
            drawing.line(board.trail.iter().copied().map(middle), 0.45, "entered");
            drawing.disc(middle(board.head()), 0.75, "dark");
            drawing
        };
        let legend = "The trail of ants, with a large dot for its head, and red food";
        let start = json::texts(play, "start").ok().and_then(|rows| rows.join("\n").parse::<Self>().ok());
        let route = json::texts(play, "route").ok().map(|ways| {
            let ways = ways.iter().filter_map(|name| Direction::ALL.into_iter().find(|way| way.to_string() == *name));
            let mut cells = vec![self.head()];
            ways.for_each(|way| cells.push(way.from(cells[cells.len() - 1])));
            let mut drawing = blanket("The yellow line is the way to the next food", self);
            drawing.line(cells.into_iter().map(middle), 0.2, "yellow");
            drawing
        });
        let last = (start.is_some() || play["won"] == true).then(|| blanket("The last step that was seen", self));
        Some(Drawings { puzzle: blanket(legend, start.as_ref().unwrap_or(self)), answer: route.or(last) })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"grid": [">H..", "..F."]}"#.into()]
    }
}

impl TypedGame for Picnic {
    const NAME: &'static str = "picnic";

    type Flags = Flags;
    type Puzzle = Board;
    type Setup = Strategy;

    fn set_up(_: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        strategy(options)
    }

    fn answer(strategy: &Strategy, board: Board, _: &Budget) -> Result<Answer, NoAnswer> {
        Ok(answer(&board, *strategy))
    }

    fn answer_picture(strategy: &Self::Setup, file: &[u8], _: &Budget) -> Result<Answer, NoAnswer> {
        screen::answer_picture(file, "Picnic", read, |seen| Ok(answer_blanket(seen, *strategy)))
    }
}

impl Game for Picnic {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/picnic.toml")
    }

    fn why_not_live(&self) -> &'static str {
        screen::WHY_NOT_LIVE
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let config = Config::load(settings, Self::NAME)?;
        let variants = variants(settings.site::<Sizes>(Self::NAME)?.sizes, options)?;
        Ok(Plan::new(PicnicPlayer { config, strategy: strategy(options)? }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::screen::PICNIC.pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let drawing = screen::drawing(&json::texts(puzzle, "grid").ok()?, &[]);
        Some(PuzzleView { drawing, ..PuzzleView::default() })
    }
}

fn strategy(options: &Options) -> Result<Strategy> {
    Ok(choose::strategy(Picnic::NAME, Picnic::flags(options).strategy.as_deref())?)
}

/// Only the first size and the first difficulty, unless others are asked for: a full board takes minutes.
fn variants(sizes: Vec<String>, options: &Options) -> Result<Vec<Variant>, NotOffered> {
    fn one<T: Clone + std::fmt::Display>(all: &[T], name: Option<&str>) -> Result<T, NotOffered> {
        let first = all.first().map(T::to_string);
        Ok(choose::variants(Picnic::NAME, all.to_vec(), name.or(first.as_deref()), &Options::default())?.remove(0))
    }
    let variant =
        |size, difficulty| Ok(Variant { size: one(&sizes, size)?, difficulty: one(&DIFFICULTIES, difficulty)? });
    let Flags { size, difficulty, .. } = Picnic::flags(options);
    if size.is_some() || difficulty.is_some() || options.variants.is_empty() {
        return Ok(vec![variant(size.as_deref(), difficulty.as_deref())?]);
    }
    let mut variants = Vec::new();
    for name in &options.variants {
        let (sizes, others): (Vec<_>, Vec<_>) =
            name.split_whitespace().partition(|word| word.starts_with(char::is_numeric));
        let unknown = |NotOffered(why)| NotOffered(format!("games.picnic.variants has {name:?}, and {why}"));
        variants.push(variant(sizes.first().copied(), others.first().copied()).map_err(unknown)?);
    }
    Ok(variants)
}

fn answer_blanket(SeenGame { board: blanket, .. }: &SeenGame<Blanket>, strategy: Strategy) -> Answer {
    let answer = match &blanket.game {
        Some(board) => answer(board, strategy),
        None => Answer::unsolved(
            "the ants make no single trail",
            json!({ "cells": cells(&blanket.patches, blanket.grid.columns) }),
        ),
    };
    answer.with_fields(json!({ "difficulty": blanket.difficulty }))
}

fn cells(patches: &[Patch], width: usize) -> Vec<String> {
    patches.chunks(width).map(|row| row.iter().map(|&patch| ['.', 'F', 'A'][patch as usize]).collect()).collect()
}

/// The steps to the next food.
fn answer(board: &Board, strategy: Strategy) -> Answer {
    let (mut later, mut planner, mut route, mut is_safe) = (board.clone(), Planner::new(strategy), Vec::new(), false);
    while later.trail.len() == board.trail.len()
        && route.len() < LONGEST_ROUTE
        && let Some(way) = planner.steer(&later).filter(|&way| later.step(way))
    {
        route.push(way.to_string());
        is_safe = planner.is_safe();
    }
    let (rows, head) = (board.rows(), board.head());
    let drawing = screen::drawing(&rows, &[head]);
    let read = json!({ "grid": rows, "cells": cells(board.patches.values(), board.patches.width()), "head": head });
    let Some(first) = route.first() else {
        let why = if board.is_full() { "the board is full" } else { "no cell is free beside the head" };
        return Answer::unsolved(why, read).with_lines(drawing);
    };
    let legs = route.iter().dedup_with_count().map(|(count, way)| format!("{way} {count}")).join(", ");
    Answer::solved(read)
        .with_fields(json!({ "move": first, "route": route, "safe": is_safe }))
        .with_lines(drawing)
        .with_lines([format!("Go {legs}")])
        .with_lines((!is_safe).then(|| "No way to fill the board was found, so that only keeps room.".to_owned()))
}
