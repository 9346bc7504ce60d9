//! Names the clues at fault in a puzzle that has no answer.

use std::fmt;

use itertools::Itertools;

use super::{Model, Search, propagate::Broken};
use crate::puzzles::{Budget, Cell, NoSolution};

/// For all the clues that are tried.
const MOST_STEPS: u64 = Search::MOST_STEPS / 4;

/// With more suspects than this, the rest are only counted.
const MOST_NAMED: usize = 3;

/// Each has what the game calls it, such as "count" or "cage".
#[derive(Debug, Clone, Copy)]
pub(in crate::puzzles) enum Clue {
    Row(&'static str, usize),
    Column(&'static str, usize),
    At(&'static str, Cell),
}

impl Clue {
    /// For the lines of a grid of this height, as they are counted by `Grid::lines`.
    pub fn of_line(noun: &'static str, line: usize, height: usize) -> Self {
        if line < height { Self::Row(noun, line) } else { Self::Column(noun, line - height) }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(noun, row) => write!(formatter, "the {noun} of row {}", row + 1),
            Self::Column(noun, column) => write!(formatter, "the {noun} of column {}", column + 1),
            Self::At(noun, (row, column)) => write!(formatter, "the {noun} in row {}, column {}", row + 1, column + 1),
        }
    }
}

impl Model {
    /// Leaves out each clue in turn, beginning near the rule at which propagation fails.
    pub fn fault(&self, budget: &Budget) -> NoSolution {
        let broken = self.propagate(&(0..0)).err().map(|Broken(rule)| rule);
        let near = self.clues.iter().sorted_by_key(|(_, rules)| rules.start.abs_diff(broken.unwrap_or(0)));
        let (mut steps, mut suspects) = (0, Vec::<&Clue>::new());
        for (clue, rules) in near {
            if steps >= MOST_STEPS || suspects.len() > MOST_NAMED || budget.is_spent() {
                break;
            }
            let mut search = Search::without(rules.clone(), self, budget);
            suspects.extend(matches!(search.next(MOST_STEPS / 8), Ok(Some(_))).then_some(clue));
            steps += search.steps();
        }
        let own = self.clues.iter().find(|(_, rules)| broken.is_some_and(|rule| rules.contains(&rule)));
        let others = if suspects.len() > MOST_NAMED { ", among others" } else { "" };
        let named = suspects.iter().take(MOST_NAMED).join(", or ");
        let blame = match own {
            _ if !named.is_empty() => Some(format!("it would have one without {named}{others}")),
            Some((clue, _)) => Some(format!("{clue} does not fit the rest")),
            None => None,
        };
        let reasons = self.known_fault.iter().cloned().chain(blame);
        let reason = reasons.reduce(|one, other| format!("{one}; {other}"));
        NoSolution::Impossible(
            reason.unwrap_or("its clues do not fit together, and no single one was found at fault".into()),
        )
    }
}
