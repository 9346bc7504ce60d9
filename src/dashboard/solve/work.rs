//! From what a visitor gave to the HTML of each answer.

use std::io::{self, Cursor};

use anyhow::{Context, Result, ensure};
use askama::Template;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    files::{Piece, Source},
    games::{self, Answer, Detail, Options, Solvable},
    puzzles::{Budget, drawing::Drawing},
    settings::Settings,
};

const MAX_PUZZLES: usize = 10;

/// A larger drawing would stall the visitor's browser.
const MOST_SHAPES: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub settings: toml::Table,
    /// `None` for whichever it is.
    pub game: Option<String>,
    pub words: String,
}

#[derive(Serialize, Deserialize)]
pub(super) enum News {
    /// The game that it was taken for.
    Game(String),
    /// As HTML.
    Answer(String),
    Complaint(String),
}

#[derive(Default)]
pub(super) struct Findings {
    pub game: Option<String>,
    pub answers: Vec<String>,
    pub complaint: Option<String>,
}

#[derive(Template)]
#[template(path = "dashboard/pages/answer.html")]
struct Shown {
    answer: Answer,
    drawing: Option<Drawing>,
}

impl Findings {
    pub fn add(&mut self, news: News) {
        match news {
            News::Game(game) => self.game = Some(game),
            News::Answer(html) => self.answers.push(html),
            News::Complaint(complaint) => self.complaint = Some(complaint),
        }
    }
}

impl News {
    pub fn complaint(error: &anyhow::Error) -> Self {
        Self::Complaint(without_flags(&format!("{error:#}")))
    }
}

/// Messages end in advice for the command line, which is of no use here.
pub(super) fn without_flags(message: &str) -> String {
    let names_flag =
        |clause: &&str| clause.split(' ').any(|word| word.starts_with("--") && word.contains(char::is_alphabetic));
    let mut clauses = message.split("; ");
    clauses.next().into_iter().chain(clauses.filter(|clause| !names_flag(clause))).join("; ")
}

impl Task {
    pub fn run(&self, source: &[u8], tell: impl Fn(News) -> io::Result<()>) -> Result<()> {
        let settings = Settings::from_table(&self.settings)?;
        let list = tempfile::NamedTempFile::new()?;
        std::fs::write(&list, &self.words)?;
        let options =
            Options::default().with("words", &(!self.words.trim().is_empty()).then(|| list.path().to_owned()));
        let pieces = |game: &dyn Solvable| {
            let source = Source { bytes: Box::new(Cursor::new(source)), known_length: source.len() as u64 };
            let pieces = games::pieces(game, source)?.take(MAX_PUZZLES + 1).collect_vec();
            ensure!(pieces.len() <= MAX_PUZZLES, "This page takes up to {MAX_PUZZLES} puzzles at once.");
            Ok(pieces)
        };
        let solver = |game: &dyn Solvable| {
            let solver = game.solver(&settings, &options, Detail::Explanation)?;
            anyhow::Ok(move |piece: &Piece| solver(&piece.document(), &Budget::full()).renumbered(piece))
        };
        let show =
            |game, piece: &Piece, answer| anyhow::Ok(tell(News::Answer(Shown::new(game, piece, answer).render()?))?);

        if let Some(game) = self.game.as_deref().map(games::find_solvable).transpose()? {
            let (pieces, solve) = (pieces(game)?, solver(game)?);
            drop(list);
            return pieces.iter().try_for_each(|piece| show(game, piece, solve(piece)));
        }
        let (game, answers) =
            games::recognise(source, |game| Some(pieces(game).ok()?.iter().map(solver(game).ok()?).collect()))
                .context(
                    "This is no puzzle of any game here, as it stands. Choose its game, to be told what is amiss.",
                )?;
        tell(News::Game(game.name().to_owned()))?;
        pieces(game)?.iter().zip(answers).try_for_each(|(piece, answer)| show(game, piece, answer))
    }
}

impl Shown {
    /// Lines that may be broken, as those of a board may not.
    fn has_prose(&self) -> bool {
        let (Answer::Solved { lines, .. } | Answer::Unsolved { lines, .. }) = &self.answer else { return false };
        lines
            .iter()
            .filter(|line| line.split(' ').filter(|word| word.matches(char::is_lowercase).count() > 1).count() > 2)
            .count()
            * 2
            > lines.len()
    }

    fn new(game: &dyn Solvable, piece: &Piece, answer: Answer) -> Self {
        let drawings = match &answer {
            Answer::Solved { fields, .. } | Answer::Unsolved { fields, .. } => {
                game.draw(&piece.document(), &Value::Object(fields.clone()))
            }
            Answer::Invalid(_) => None,
        };
        let drawing = drawings.map(|own| own.answer.unwrap_or(own.puzzle));
        Self { answer, drawing: drawing.filter(|own| (1..MOST_SHAPES).contains(&own.shapes.len())) }
    }
}
