//! A game in its own types, and the one way from any document to its answer.

use anyhow::{Result, bail};
use serde_json::Value;

use super::{Answer, Detail, FlagSet, Guessing, Options, Solvable, Solver, Unreadable};
use crate::{
    files::Document,
    puzzles::{Budget, Cancelled, Puzzle, drawing::Drawings},
    settings::Settings,
};

/// Those of every game that has [`Guessing`].
const GUESSING_FLAGS: [&str; 3] = ["all", "secret", "seed"];

/// What a game implements, to be [`Solvable`].
pub(super) trait TypedGame: Sync + 'static {
    const NAME: &'static str;

    /// What most people call it.
    const OTHER_NAME: Option<&'static str> = None;

    /// The flags that it takes and the command acts on, such as `--hint`.
    const COMMAND_FLAGS: &'static [&'static str] = &[];

    const GUESSING: Option<&'static dyn Guessing> = None;

    type Flags: FlagSet;

    type Puzzle: Puzzle;

    /// What is made once for any number of puzzles, such as a dictionary.
    type Setup: Send + Sync;

    fn set_up(settings: &Settings, options: &Options, detail: Detail) -> Result<Self::Setup>;

    fn answer(setup: &Self::Setup, puzzle: Self::Puzzle, budget: &Budget) -> Result<Answer, NoAnswer>;

    fn read_page(_: &Self::Setup, _html: &str) -> Result<Self::Puzzle, Unreadable> {
        Err(Unreadable::NoPageReader)
    }

    /// A picture may show more than a puzzle, or only part of one, and its answer says so.
    fn answer_picture(_: &Self::Setup, _file: &[u8], _: &Budget) -> Result<Answer, NoAnswer> {
        Err(Unreadable::NoPictureReader.into())
    }

    fn generate(_size: &str, _: &Options) -> Result<Answer> {
        bail!("{} takes no --generate", Self::NAME)
    }

    fn flags(options: &Options) -> Self::Flags {
        Self::Flags::read(options)
    }
}

pub(super) enum NoAnswer {
    Unreadable(Unreadable),
    Cancelled,
}

impl<Why: Into<Unreadable>> From<Why> for NoAnswer {
    fn from(why: Why) -> Self {
        Self::Unreadable(why.into())
    }
}

impl From<Cancelled> for NoAnswer {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl<G: TypedGame> Solvable for G {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn is_called(&self, name: &str) -> bool {
        [G::NAME].into_iter().chain(G::OTHER_NAME).any(|own| own.eq_ignore_ascii_case(name))
    }

    fn takes(&self, flag: &str) -> bool {
        let is_for_guessing = G::GUESSING.is_some() && GUESSING_FLAGS.contains(&flag);
        G::Flags::NAMES.contains(&flag) || G::COMMAND_FLAGS.contains(&flag) || is_for_guessing
    }

    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        G::Puzzle::split(text)
    }

    fn argument_test(&self) -> Option<fn(&str) -> bool> {
        G::Puzzle::ARGUMENT_TEST
    }

    fn solver(&self, settings: &Settings, options: &Options, detail: Detail) -> Result<Solver> {
        let setup = G::set_up(settings, options, detail)?;
        Ok(Box::new(move |document, budget| match answer::<G>(&setup, document, budget) {
            Ok(answer) => answer,
            Err(NoAnswer::Unreadable(why)) => Answer::Invalid(why),
            Err(NoAnswer::Cancelled) => Answer::unsolved(Cancelled, Value::Null),
        }))
    }

    fn draw(&self, document: &Document<'_>, play: &Value) -> Option<Drawings> {
        // An answer gives its words with their places, which no puzzle does.
        let mut seen = play.clone();
        seen.as_object_mut().map(|fields| fields.shift_remove("words"));
        read::<G::Puzzle>(document).ok().or_else(|| G::Puzzle::from_json(&seen).ok())?.draw(play)
    }

    fn guessing(&self) -> Option<&dyn Guessing> {
        G::GUESSING
    }

    fn generate(&self, size: &str, options: &Options) -> Result<Answer> {
        <G as TypedGame>::generate(size, options)
    }

    #[cfg(test)]
    fn samples(&self) -> Vec<String> {
        G::Puzzle::samples()
    }
}

fn answer<G: TypedGame>(setup: &G::Setup, document: &Document<'_>, budget: &Budget) -> Result<Answer, NoAnswer> {
    budget.unless_spent(())?;
    match document {
        Document::Picture(file) => G::answer_picture(setup, file, budget),
        Document::Html(html) => G::answer(setup, G::read_page(setup, html)?, budget),
        written => G::answer(setup, read(written)?, budget),
    }
}

/// From text or JSON, which need no settings.
pub(super) fn read<P: Puzzle>(document: &Document<'_>) -> Result<P, Unreadable> {
    match document {
        Document::Json(json) => Ok(P::from_json(json)?),
        Document::Plain(text) => Ok(P::from_text(text)?),
        Document::Html(_) => Err(Unreadable::NoPageReader),
        Document::Picture(_) => Err(Unreadable::NoPictureReader),
        Document::Malformed(why) => Err(Unreadable::Malformed(why.clone())),
    }
}
