//! A guessing game's assistant, for a person who is playing it elsewhere.

use std::io::{self, Write};

use anyhow::Result;

use crate::{
    cli::{Exit, output},
    files::Document,
    games::{Answer, Solver, Unreadable},
    puzzles::Budget,
};

const COMMANDS: &str = "If you played another word, type that first. `undo` takes back the last turn,\n\
                        `fix 2 ...` corrects the second, and `quit` ends.";

struct Assistant<'a> {
    solver: &'a Solver,
    /// Each guess, and the feedback as it was typed.
    turns: Vec<(String, String)>,
    answer: Answer,
}

/// Why an entry changed nothing.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("Use `fix` or `undo` first.")]
    InConflict,
    #[error("After `fix`, type the number of a turn so far, and then what you saw.")]
    NoSuchTurn,
    #[error("There is nothing to undo.")]
    NothingToUndo,
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("{why}\nIf you played {entry}, type what you saw after it, on the same line.")]
    MayBeGuess { why: Unreadable, entry: String },
}

pub fn run(legend: &str, solver: &Solver) -> Result<Exit> {
    let help = format!("{legend}\n{COMMANDS}\n");
    output::line(&help)?;
    let mut assistant = Assistant { solver, turns: Vec::new(), answer: solver(&Document::Plain(""), &Budget::full()) };
    assistant.show()?;
    while !matches!(&assistant.answer, Answer::Solved { fields, .. } if fields["won"] == true) {
        write!(io::stdout(), "> ").and_then(|()| io::stdout().flush())?;
        let Some(line) = io::stdin().lines().next().transpose()? else { break };
        let changed = match line.trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => break,
            "" | "help" | "?" => {
                output::line(&help)?;
                continue;
            }
            "undo" | "u" => assistant.undo(),
            entry => match entry.strip_prefix("fix ") {
                Some(correction) => assistant.fix(correction),
                None => assistant.add(entry),
            },
        };
        changed.map_or_else(|why| output::line(&why.to_string()), |()| assistant.show())?;
    }
    Ok(if matches!(assistant.answer, Answer::Solved { .. }) { Exit::AllWell } else { Exit::SomeFailed })
}

impl Assistant<'_> {
    fn show(&self) -> io::Result<()> {
        match &self.answer {
            Answer::Unsolved { why, .. } => output::line(&format!("Look again: {why}.\nUse `fix` or `undo`.")),
            answer => output::answer(answer),
        }
    }

    fn add(&mut self, entry: &str) -> Result<(), Refusal> {
        let Answer::Solved { fields, .. } = &self.answer else { return Err(Refusal::InConflict) };
        let guess = fields["guess"].as_str().unwrap_or_default().to_owned();
        self.set(self.turns.len(), guess, entry)
    }

    fn fix(&mut self, correction: &str) -> Result<(), Refusal> {
        let (number, entry) = correction.trim().split_once(' ').unwrap_or_default();
        let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let index = index.filter(|&index| index < self.turns.len());
        let index = index.ok_or(Refusal::NoSuchTurn)?;
        self.set(index, self.turns[index].0.clone(), entry.trim())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let (_, earlier) = self.turns.split_last().ok_or(Refusal::NothingToUndo)?;
        Ok(self.adopt(earlier.to_vec())?)
    }

    /// The entry is the feedback for `guess`, or another guess and its feedback.
    fn set(&mut self, index: usize, guess: String, entry: &str) -> Result<(), Refusal> {
        let own = entry.split_once(' ').filter(|(word, _)| word.chars().count() == guess.chars().count());
        let mut put = |guess: &str, feedback: &str| {
            let later = self.turns.get(index + 1..).unwrap_or_default();
            self.adopt([&self.turns[..index], &[(guess.to_owned(), feedback.to_owned())], later].concat())
        };
        put(&guess, entry).or_else(|why| match own {
            Some((guess, feedback)) => Ok(put(guess, feedback)?),
            None if entry.len() == guess.len() && entry.chars().all(char::is_alphanumeric) => {
                Err(Refusal::MayBeGuess { why, entry: entry.to_owned() })
            }
            None => Err(why.into()),
        })
    }

    /// Turns that cannot be read change nothing. Turns in conflict are kept, since any of them may be the wrong one.
    fn adopt(&mut self, turns: Vec<(String, String)>) -> Result<(), Unreadable> {
        // With a title, the first turn cannot be taken for one.
        let lines = turns.iter().map(|(guess, feedback)| format!("\n{guess} {feedback}"));
        let text: String = (!turns.is_empty()).then(|| "Turns so far".to_owned()).into_iter().chain(lines).collect();
        match (self.solver)(&Document::Plain(&text), &Budget::full()) {
            Answer::Invalid(Unreadable::Puzzle(why)) => Err(why.without_place().into()),
            Answer::Invalid(why) => Err(why),
            answer => {
                (self.turns, self.answer) = (turns, answer);
                Ok(())
            }
        }
    }
}
