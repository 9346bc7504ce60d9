//! Taking a history to whatever advises on words of its length.

use crate::puzzles::{
    Budget, Cancelled, Conflict,
    wordle::{
        Adviser, Word,
        any_length::{self, AnyRow},
    },
};

pub(in crate::games) struct Advisers {
    /// For normal mode and for hard mode, unless the list's words have another length.
    pub of_five: Option<[Adviser; 2]>,
    /// The user's answers, and that other length.
    pub list: Option<String>,
    pub length: Option<usize>,
}

pub(super) struct Advice {
    pub guess: String,
    pub remaining: Vec<String>,
    pub is_beyond_answers: bool,
    pub is_proven: bool,
}

impl Advisers {
    pub(super) fn advise(
        &self,
        history: &[AnyRow],
        is_hard: bool,
        budget: &Budget,
    ) -> Result<Result<Advice, Conflict>, Cancelled> {
        // The game's word for a win stands, even for an answer that no list has.
        let won = history.iter().find(|row| row.is_won()).filter(|won| history.iter().all(|row| row.agrees_with(won)));
        if let Some(guess) = won.map(AnyRow::guess) {
            return Ok(Ok(Advice { remaining: vec![guess.clone()], guess, is_beyond_answers: false, is_proven: true }));
        }
        let rows: Option<Vec<_>> = history.iter().map(AnyRow::of_five).collect();
        let Some((advisers, rows)) = self.of_five.as_ref().zip(rows) else {
            let length = history.first().map(|row| row.letters.len()).or(self.length).unwrap_or_default();
            return Ok(any_length::advise(history, length, self.list.as_deref()).map(|(guess, remaining)| Advice {
                guess,
                is_beyond_answers: false,
                is_proven: remaining.len() <= 2,
                remaining,
            }));
        };
        Ok(advisers[usize::from(is_hard)].advise_within(&rows, budget)?.map(|advice| Advice {
            guess: advice.guess.to_string(),
            remaining: advice.remaining.iter().map(Word::to_string).collect(),
            is_beyond_answers: advice.is_beyond_answers,
            is_proven: advice.is_proven,
        }))
    }
}
