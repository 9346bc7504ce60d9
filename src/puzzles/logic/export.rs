//! What a puzzle's clues were read as, for benchmarks to hand to another solver.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Constraint, Heuristics, Item, Puzzle, Unsolved,
    constraint::{Count, members},
    doubt::Readings,
};
use crate::puzzles::Budget;

impl Puzzle {
    /// One JSON object for each clue: its `kind`, and its `items` as `[category, index]`. An ordering also has
    /// its `axis`, and the `places` there that its items may have together. A `count` has `parts` instead, and
    /// the `counts` of them that may be true.
    #[doc(hidden)]
    pub fn constraints_as_json(&self) -> Result<Vec<Value>, Unsolved> {
        let readings = Readings::new(self, Heuristics::shipped());
        let constraints = Budget::in_full(|budget| readings.prove(budget))?.constraints;
        Ok(constraints.into_iter().map(|constraint| to_json(constraint, self.items_per_category())).collect())
    }
}

fn to_json(constraint: &Constraint, size: usize) -> Value {
    let (kind, places) = match constraint {
        Constraint::Same(..) => ("same", Value::Null),
        Constraint::Different(..) | Constraint::Neither(..) | Constraint::AllDifferent(_) | Constraint::Nothing => {
            ("different", Value::Null)
        }
        Constraint::Either(..) => ("either", Value::Null),
        Constraint::Pair(..) => ("pair", Value::Null),
        Constraint::Count(Count { parts, allowed }) => {
            let (parts, counts) = (parts.iter().map(|part| to_json(part, size)), members(*allowed));
            return json!({ "kind": "count", "parts": parts.collect_vec(), "counts": counts.collect_vec() });
        }
        Constraint::Compare(_) | Constraint::Between(_) | Constraint::Relation(_) => {
            let placings = constraint.items().into_iter().map(|_| 0..size).multi_cartesian_product();
            ("ordering", placings.filter(|places| constraint.fits(places)).collect())
        }
    };
    let items = constraint.items().iter().map(|&Item { category, index }| [category, index]).collect_vec();
    json!({ "kind": kind, "items": items, "axis": constraint.axis(), "places": places })
}
