//! skribbl, its like, and hangman, for `solve`.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{Answer, Detail, Options, Solvable, Solver, json_switch, json_texts_or_none, read_word_list};
use crate::{
    files::Document,
    human,
    puzzles::skribbl::{Clues, Guesses, Prompts},
    settings::Settings,
    sites,
};

/// For people. JSON has them all.
const MOST_SHOWN: usize = 30;

pub struct Skribbl;

impl Solvable for Skribbl {
    fn name(&self) -> &'static str {
        "skribbl"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["words", "wrong", "close", "hangman"]
    }

    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        Clues::split(text)
    }

    fn argument_test(&self) -> Option<fn(&str) -> bool> {
        Some(|argument| Clues::new(argument).is_ok())
    }

    fn solver(&self, _: &Settings, options: &Options, _: Detail) -> Result<Solver> {
        let mut prompts = Prompts::english();
        if let Some(file) = &options.words {
            prompts = Prompts::parse(&read_word_list(file)?);
            ensure!(!prompts.is_empty(), "{} has no words", file.display());
        }
        let options = options.clone();
        Ok(Box::new(move |document| match clues(document, &options) {
            Ok(clues) => answer(&clues, clues.solve(&prompts)),
            Err(why) => Answer::Invalid(why.to_string()),
        }))
    }
}

fn clues(document: &Document<'_>, options: &Options) -> Result<Clues> {
    let (mut clues, json) = match document {
        Document::Json(json) => {
            (Clues::new(json["pattern"].as_str().context("`pattern` must be a text, such as \"_um_k_n\"")?)?, json)
        }
        Document::Plain(text) => (text.parse()?, &Value::Null),
        Document::Html(html) => {
            (Clues::new(&sites::skribbl::read_saved_page(html).map_err(anyhow::Error::msg)?)?, &Value::Null)
        }
        other => anyhow::bail!(other.why_unfit()),
    };
    let listed = |field| json_texts_or_none(json, field).map_err(anyhow::Error::msg);
    listed("wrong")?.iter().chain(&options.wrong).try_for_each(|guess| clues.add_wrong(guess))?;
    listed("close")?.iter().chain(&options.close).try_for_each(|guess| clues.add_close(guess))?;
    if options.is_hangman || json_switch(json, "hangman").map_err(anyhow::Error::msg)? == Some(true) {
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
