//! Ringers, for `solve`.

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::json;

use super::{Answer, Detail, Options, Solvable, Solver, dictionary, json_texts};
use crate::{
    files::Document,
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
        let (dictionary, draws) = (dictionary(options.words.as_deref())?, options.svg.is_some());
        Ok(Box::new(move |document| {
            let rings = match document {
                Document::Json(json) => {
                    json_texts(json, "rings").and_then(|rings| Rings::new(&rings).map_err(|why| why.to_string()))
                }
                Document::Plain(text) => text.parse::<Rings>().map_err(|why| why.to_string()),
                other => Err(other.why_unfit()),
            };
            rings.map_or_else(Answer::Invalid, |rings| {
                let solutions = rings.solve(&dictionary, MOST_SOLUTIONS);
                let turns = solutions.first().map_or(&[][..], |solution| &solution.turns);
                answer(&solutions).with_svg(draws.then(|| rings.turned(turns).to_svg()))
            })
        }))
    }

    fn generate(&self, size: &str, options: &Options) -> Result<Answer> {
        let numbers = size.split(['x', 'X', '×']).map(|number| number.trim().parse().ok()).collect_tuple();
        let (words, length) = numbers
            .and_then(|(words, length)| Option::zip(words, length))
            .context("--generate takes the number of words and their length, as in 4x5")?;
        let dictionary = dictionary(options.words.as_deref())?;
        let rings = Rings::generate(words, length, &dictionary, options.seed)?;
        let words = rings.solve(&dictionary, 1).pop().map(|solution| solution.words);
        let answer = Answer::solved(json!({ "rings": rings.rings(), "words": words }));
        Ok(answer.with_lines(rings.rings().to_vec()).with_svg(options.svg.is_some().then(|| rings.to_svg())))
    }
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
    Answer::solved(json!({ "words": words, "turns": turns, "others": others }))
        .with_lines(lines)
        .with_lines(others.iter().map(|words| format!("Or: {}", words.join(" "))))
}
