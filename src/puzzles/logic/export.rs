//! What a puzzle's clues were read as, for benchmarks to hand to another solver.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Constraint, Heuristics, Item, Puzzle, Unsolved,
    constraint::{Comparison, members},
    doubt::Readings,
};
use crate::puzzles::Budget;

impl Puzzle {
    /// One JSON object for each clue: its `kind`, and its `items` as `[category, index]`. An ordering also has
    /// its `axis`, and the `places` there that its items may have together.
    #[doc(hidden)]
    pub fn constraints_as_json(&self) -> Result<Vec<Value>, Unsolved> {
        let readings = Readings::new(self, Heuristics::shipped());
        Ok(Budget::in_full(|budget| readings.prove(budget))?.constraints.into_iter().map(to_json).collect())
    }
}

fn to_json(constraint: &Constraint) -> Value {
    let (kind, places) = match constraint {
        Constraint::Same(..) => ("same", Value::Null),
        Constraint::Different(..) | Constraint::Neither(..) | Constraint::AllDifferent(_) | Constraint::Nothing => {
            ("different", Value::Null)
        }
        Constraint::Either(..) => ("either", Value::Null),
        Constraint::Pair(..) => ("pair", Value::Null),
        Constraint::Compare(Comparison { below, .. }) => {
            let pairs = (0..below.len()).flat_map(|high| members(below[high]).map(move |low| [high, low]));
            ("ordering", pairs.collect())
        }
        Constraint::Between(between) => {
            let triples = (0..between.ranks.len()).permutations(3);
            ("ordering", triples.filter(|places| between.fits([places[1], places[0], places[2]])).collect())
        }
    };
    let items = constraint.items().iter().map(|&Item { category, index }| [category, index]).collect_vec();
    json!({ "kind": kind, "items": items, "axis": constraint.axis(), "places": places })
}
