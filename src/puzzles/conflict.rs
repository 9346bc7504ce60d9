//! Feedback that nothing fits, narrowed down to the turns that clash.

use std::fmt::Display;

use itertools::Itertools;

/// Some turns of a guessing game that cannot all be right, though without any one of them the rest can.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Conflict {
    turns: Vec<usize>,
    message: String,
}

impl Conflict {
    /// Their places in the history, from 0. There are none if the word lists allow no game at all.
    pub fn turns(&self) -> &[usize] {
        &self.turns
    }

    /// `secret` and `turn` are the game's words for those things.
    pub(super) fn among<T: Clone + Display>(
        history: &[T],
        secret: &str,
        turn: &str,
        is_possible: impl Fn(&[T]) -> bool,
    ) -> Self {
        let mut turns = (0..history.len()).collect_vec();
        for dropped in (0..history.len()).rev() {
            let others = turns.iter().copied().filter(|&index| index != dropped).collect_vec();
            if !is_possible(&others.iter().map(|&index| history[index].clone()).collect_vec()) {
                turns = others;
            }
        }
        let named = turns.iter().map(|&index| format!("{turn} {} ({})", index + 1, history[index])).join(" and ");
        let message = match turns.len() {
            0 => format!("no {secret} can be made from the word lists"),
            1 => format!("no {secret} fits {named}"),
            _ => format!("no {secret} fits {named} together"),
        };
        Self { turns, message }
    }
}
