//! Ringers, for `solve`.

use std::{
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::json;

use super::{Answer, Detail, Options, Solvable, Solver, fields, input::dictionary, json_texts};
use crate::{
    files::{self, Document},
    puzzles::ringers::{Rings, Solution},
    settings::Settings,
};

const MOST_SOLUTIONS: usize = 20;

pub struct Ringers;

impl Solvable for Ringers {
    fn name(&self) -> &'static str {
        "ringers"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["words", "generate", "seed", "svg"]
    }

    fn argument_test(&self) -> Option<fn(&str) -> bool> {
        Some(|_| false)
    }

    fn solver(&self, _: &Settings, options: &Options, _: Detail) -> Result<Solver> {
        let (dictionary, svg, count) =
            (dictionary(options.words.as_deref())?, options.svg.clone(), AtomicUsize::new(1));
        Ok(Box::new(move |document| {
            let number = count.fetch_add(1, Relaxed);
            let rings = match document {
                Document::Json(json) => {
                    json_texts(json, "rings").and_then(|rings| Rings::new(&rings).map_err(|why| why.to_string()))
                }
                Document::Plain(text) => text.parse::<Rings>().map_err(|why| why.to_string()),
                other => Err(other.why_unfit()),
            };
            let solved = rings.and_then(|rings| {
                let solutions = rings.solve(&dictionary, MOST_SOLUTIONS);
                let turned = rings.turned(solutions.first().map_or(&[], |solution| &solution.turns));
                draw(&turned, svg.as_deref(), number).map_err(|error| format!("{error:#}"))?;
                Ok(answer(&solutions))
            });
            solved.unwrap_or_else(Answer::Invalid)
        }))
    }

    fn generate(&self, size: &str, options: &Options) -> Result<Answer> {
        let numbers = size.split(['x', 'X', '×']).map(|number| number.trim().parse().ok()).collect_tuple();
        let (words, length) = numbers
            .and_then(|(words, length)| Option::zip(words, length))
            .context("--generate takes the number of words and their length, as in 4x5")?;
        let dictionary = dictionary(options.words.as_deref())?;
        let rings = Rings::generate(words, length, &dictionary, options.seed)?;
        draw(&rings, options.svg.as_deref(), 1)?;
        let words = rings.solve(&dictionary, 1).pop().map(|solution| solution.words);
        let fields = fields(json!({ "rings": rings.rings(), "words": words }));
        Ok(Answer::Solved { fields, tiles: Vec::new(), lines: rings.rings().to_vec(), table: Vec::new() })
    }
}

/// Each puzzle after the first gets a file with its number.
fn draw(rings: &Rings, path: Option<&Path>, number: usize) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let numbered = path.with_file_name(format!("{}-{number}.svg", path.file_stem().unwrap_or_default().display()));
    files::replace(if number == 1 { path } else { &numbered }, rings.to_svg())
}

fn answer(solutions: &[Solution]) -> Answer {
    let Some((Solution { words, turns }, others)) = solutions.split_first() else {
        return Answer::unsolved(
            "no way to turn the rings makes every spoke a word; --words takes another list",
            json!({}),
        );
    };
    let others = others.iter().map(|other| &other.words).collect_vec();
    let lines = [
        words.join(" ").to_uppercase(),
        format!("From the outside in, turn the rings clockwise by: {}", turns.iter().join(" ")),
    ];
    Answer::Solved {
        fields: fields(json!({ "words": words, "turns": turns, "others": others })),
        tiles: Vec::new(),
        lines: lines.into_iter().chain(others.iter().map(|words| format!("Or: {}", words.join(" ")))).collect(),
        table: Vec::new(),
    }
}
