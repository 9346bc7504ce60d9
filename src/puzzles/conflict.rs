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
    /// Their places in the history, from 0.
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
            if !others.is_empty() && !is_possible(&others.iter().map(|&index| history[index].clone()).collect_vec()) {
                turns = others;
            }
        }
        let named = turns.iter().map(|&index| format!("{turn} {} ({})", index + 1, history[index])).join(" and ");
        let together = if turns.len() > 1 { " together" } else { "" };
        Self { turns, message: format!("no {secret} fits {named}{together}") }
    }
}
