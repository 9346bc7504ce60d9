//! A breadth-first search over every state that a level can reach.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::{Level, Press, Step, level::State};
use crate::puzzles::{Budget, Cancelled};

/// About 200 MB and a few seconds. The game's own levels need up to some tens of thousands.
const MAX_STATES: usize = 3_000_000;

/// Why there are no presses to give.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoSolution {
    /// A proof by exhaustion.
    #[error("no solution{}: all {states} states that can be reached were tried, and none shows the goal",
        if *.in_any_moves { " in any number of moves" } else { " within the level's moves" })]
    Proven {
        /// How many different states the level's moves can reach.
        states: usize,
        /// More moves would reach no others.
        in_any_moves: bool,
    },
    /// The search was given up.
    #[error("there is no solution of up to {moves} moves, and longer ones are beyond the limit of {MAX_STATES} states")]
    TooLarge {
        /// How far it got.
        moves: u32,
    },
}

/// A state, and how it was first reached.
struct Node {
    state: State,
    parent: u32,
    is_held: bool,
    button: u8,
}

impl Level {
    /// A solution in the fewest moves. It holds `Store` only where it must.
    pub fn solve(&self) -> Result<Vec<Step>, NoSolution> {
        Budget::in_full(|budget| self.solve_within(budget))
    }

    pub(crate) fn solve_within(&self, budget: &Budget) -> Result<Result<Vec<Step>, NoSolution>, Cancelled> {
        let mut nodes = vec![Node { state: self.first_state(), parent: 0, is_held: false, button: 0 }];
        let (mut seen, mut layer) = (FxHashSet::from_iter([self.first_state()]), 0..1);
        if self.start == self.goal {
            return Ok(Ok(Vec::new()));
        }
        for moves in 0..self.moves {
            for (parent, is_held, button) in iproduct!(layer.clone(), [false, true], 0..self.buttons.len()) {
                budget.unless_spent(())?;
                let before =
                    if is_held { self.after(nodes[parent].state, Press::Hold) } else { Some(nodes[parent].state) };
                let Some(state) =
                    before.and_then(|state| self.after(state, Press::Tap(button))).filter(|&state| seen.insert(state))
                else {
                    continue;
                };
                nodes.push(Node { state, parent: parent as u32, is_held, button: button as u8 });
                if i64::from(state.number) == self.goal {
                    return Ok(Ok(self.replay(&path_to_last(&nodes))));
                } else if nodes.len() > MAX_STATES {
                    return Ok(Err(NoSolution::TooLarge { moves }));
                }
            }
            layer = layer.end..nodes.len();
        }
        Ok(Err(NoSolution::Proven { states: nodes.len(), in_any_moves: layer.is_empty() }))
    }
}

fn path_to_last(nodes: &[Node]) -> Vec<Press> {
    let back = std::iter::successors(Some(nodes.len() - 1), |&index| Some(nodes[index].parent as usize));
    let path = back.take_while(|&index| index > 0).map(|index| &nodes[index]).collect_vec();
    path.iter()
        .rev()
        .flat_map(|node| node.is_held.then_some(Press::Hold).into_iter().chain([Press::Tap(node.button.into())]))
        .collect()
}
