//! The rule that a line has runs of given lengths, as an automaton with a bit for each state.
//!
//! For the runs 2 and 1 the states are `. # # . # .`. Each cell of the line goes on to the next state, or stays in a `.`.

use smallvec::SmallVec;

/// Its states fit a [`States`], with room to spare.
pub(in crate::puzzles) const LONGEST_LINE: usize = 120;

pub(super) type States = u128;

#[derive(Debug, Clone, Copy)]
pub(super) struct Runs {
    pub filled: States,
    pub gaps: States,
}

impl Runs {
    pub fn new(lengths: &[usize]) -> Self {
        let (mut runs, mut count) = (Self { filled: 0, gaps: 1 }, 1);
        for &length in lengths {
            // With no state, no line fits.
            if length.saturating_add(count) > LONGEST_LINE + 1 {
                return Self { filled: 0, gaps: 0 };
            }
            runs.filled |= ((1 << length) - 1) << count;
            runs.gaps |= 1 << (count + length);
            count += length + 1;
        }
        runs
    }

    pub fn after(self, states: States) -> States {
        states << 1 | states & self.gaps
    }

    pub fn before(self, states: States) -> States {
        states >> 1 | states & self.gaps
    }

    /// For each cell, the states that it has in some way to fill the line. `None` if there is no way.
    pub fn states(self, line: impl Iterator<Item = Option<bool>>) -> Option<SmallVec<[States; 32]>> {
        let mut reached = 1;
        let forwards = line.map(|cell| {
            let allowed =
                cell.map_or(self.filled | self.gaps, |is_filled| if is_filled { self.filled } else { self.gaps });
            reached = self.after(reached) & allowed;
            reached
        });
        let mut states = SmallVec::from_iter(forwards);
        let mut useful = self.before(1 << self.gaps.checked_ilog2()?);
        for own in states.iter_mut().rev() {
            *own &= useful;
            useful = self.before(*own);
        }
        (useful != 0).then_some(states)
    }

    /// Whether a cell that has one of these states is filled, if they agree.
    pub fn value(self, states: States) -> Option<bool> {
        let (may_be_filled, may_be_empty) = (states & self.filled != 0, states & self.gaps != 0);
        (may_be_filled != may_be_empty).then_some(may_be_filled)
    }
}
