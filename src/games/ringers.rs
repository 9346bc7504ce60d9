//! Ringers, for `solve`.

use std::{borrow::Cow, path::PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, NoAnswer, Options, TypedGame, dictionary, flags};
use crate::{
    puzzles::{
        Budget, Dictionary, ParseError, Puzzle, json,
        ringers::{Rings, Solution},
    },
    settings::Settings,
};

const MOST_SOLUTIONS: usize = 20;

pub struct Ringers;

flags! {
    struct Flags {
        words: Option<PathBuf> = "words",
        svg: Option<PathBuf> = "svg",
    }
}

impl Puzzle for Rings {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|_| false);

    fn from_text(text: &str) -> Result<Self, ParseError> {
        text.parse()
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Self::new(&json::texts(json, "rings")?)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"rings": ["cd", "oa", "tg"]}"#.into()]
    }
}

impl TypedGame for Ringers {
    const NAME: &'static str = "ringers";
    const COMMAND_FLAGS: &'static [&'static str] = &["generate", "seed"];

    type Flags = Flags;
    type Puzzle = Rings;
    type Setup = (Cow<'static, Dictionary>, Flags);

    fn set_up(_: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        let flags = Self::flags(options);
        Ok((dictionary(flags.words.as_deref())?, flags))
    }

    fn answer((dictionary, flags): &Self::Setup, rings: Rings, budget: &Budget) -> Result<Answer, NoAnswer> {
        let solutions = rings.solve_within(dictionary, MOST_SOLUTIONS, budget)?;
        let turns = solutions.first().map_or(&[][..], |solution| &solution.turns);
        Ok(answer(&solutions).with_svg(flags.svg.is_some().then(|| rings.turned(turns).to_svg())))
    }

    fn generate(size: &str, options: &Options) -> Result<Answer> {
        let numbers = size.split(['x', 'X', '×']).map(|number| number.trim().parse().ok()).collect_tuple();
        let (words, length) = numbers
            .and_then(|(words, length)| Option::zip(words, length))
            .context("--generate takes the number of words and their length, as in 4x5")?;
        let flags = Self::flags(options);
        let dictionary = dictionary(flags.words.as_deref())?;
        let rings = Rings::generate(words, length, &dictionary, options.seed)?;
        let words = rings.solve(&dictionary, 1).pop().map(|solution| solution.words);
        let answer = Answer::solved(json!({ "rings": rings.rings(), "words": words }));
        Ok(answer.with_lines(rings.rings().to_vec()).with_svg(flags.svg.is_some().then(|| rings.to_svg())))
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
