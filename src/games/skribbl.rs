//! skribbl, its like, and hangman, for `solve`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{Answer, Detail, NoAnswer, Options, TypedGame, Unreadable, flags, read_word_list};
use crate::{
    human,
    puzzles::{
        Budget, ParseError, Puzzle, json,
        skribbl::{Clues, Guesses, Prompts},
    },
    settings::Settings,
    sites,
};

/// For people. JSON has them all.
const MOST_SHOWN: usize = 30;

pub struct Skribbl;

flags! {
    struct Flags {
        words: Option<PathBuf> = "words",
        wrong: Vec<String> = "wrong",
        close: Vec<String> = "close",
        is_hangman: bool = "hangman",
    }
}

impl Puzzle for Clues {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|argument| Self::new(argument).is_ok());

    fn from_text(text: &str) -> Result<Self, ParseError> {
        text.parse()
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let pattern =
            json["pattern"].as_str().ok_or_else(|| json::must_be("pattern", r#"a text, such as "_um_k_n""#))?;
        let (wrong, close) = (json::texts_or_none(json, "wrong")?, json::texts_or_none(json, "close")?);
        with_guesses(Self::new(pattern)?, &wrong, &close, json::switch(json, "hangman")? == Some(true))
    }

    fn split(text: &str) -> Vec<&str> {
        Clues::split(text)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![
            r#"{"pattern": "c__", "wrong": ["o"], "close": ["cut"], "hangman": true}"#.into(),
            format!("<div class=hints><div class=container>{}", super::tests::tiles("<div class=hint>%</div>", "c__")),
            "Mine\nc__\nwrong: cut\n_o_".into(),
        ]
    }
}

impl TypedGame for Skribbl {
    const NAME: &'static str = "skribbl";

    type Flags = Flags;
    type Puzzle = Clues;
    type Setup = (Prompts, Flags);

    fn set_up(_: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        let (mut prompts, flags) = (Prompts::english(), Self::flags(options));
        if let Some(file) = &flags.words {
            prompts = Prompts::parse(&read_word_list(file)?);
            ensure!(!prompts.is_empty(), "{} has no words", file.display());
        }
        Ok((prompts, flags))
    }

    fn answer((prompts, flags): &Self::Setup, clues: Clues, _: &Budget) -> Result<Answer, NoAnswer> {
        let clues = with_guesses(clues, &flags.wrong, &flags.close, flags.is_hangman)?;
        Ok(answer(&clues, clues.solve(prompts)))
    }

    fn read_page(_: &Self::Setup, html: &str) -> Result<Clues, Unreadable> {
        Ok(Clues::new(&sites::skribbl::read_saved_page(html).map_err(Unreadable::because)?)?)
    }
}

fn with_guesses(mut clues: Clues, wrong: &[String], close: &[String], is_hangman: bool) -> Result<Clues, ParseError> {
    wrong.iter().try_for_each(|guess| clues.add_wrong(guess))?;
    close.iter().try_for_each(|guess| clues.add_close(guess))?;
    if is_hangman {
        clues.set_hangman();
    }
    Ok(clues)
}

fn answer(clues: &Clues, Guesses { candidates, letter }: Guesses) -> Answer {
    let (object, count) = (json!({ "candidates": candidates, "letter": letter }), candidates.len());
    let heading = match count {
        0 => return Answer::unsolved(format!("nothing in the word list fits {}", clues.pattern()), object),
        1 => None,
        2..=MOST_SHOWN => Some(format!("{count} fit {}:", clues.pattern())),
        _ => Some(format!("{} fit {}; the first {MOST_SHOWN}:", human::count(count as u64), clues.pattern())),
    };
    let advice = letter.filter(|_| count > 1).map(|letter| format!("In hangman, try {}", letter.to_uppercase()));
    Answer::solved(object).with_lines(heading.into_iter().chain(candidates.into_iter().take(MOST_SHOWN)).chain(advice))
}
