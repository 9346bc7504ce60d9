//! Formulas that do sums, as `[Nora].age + [Bram].age >= 2 * [Cleo].age` and `odd([Nora].house)` do.

use itertools::Itertools;

use super::{Reader, formal::scale_named};
use crate::puzzles::logic::{
    Constraint, Item,
    relation::{Bound, Total},
};

/// One side of an equation.
struct Side<'a> {
    /// The weight of each mention, and the category named after it.
    terms: Vec<(f64, &'a str)>,
    constant: f64,
}

/// The skeleton has `@` for each item.
pub(super) fn read(reader: &Reader<'_>, skeleton: &str, items: &[Item]) -> Option<Constraint> {
    let called = |name| skeleton.strip_prefix(name)?.trim_start().strip_prefix('(')?.strip_suffix(')');
    let (terms, total) = match (called("odd"), called("even")) {
        (Some(sum), _) => (side(sum).filter(|side| side.constant == 0.0)?.terms, Total::Odd),
        (_, Some(sum)) => (side(sum).filter(|side| side.constant == 0.0)?.terms, Total::Even),
        _ => {
            let (left, right) = skeleton.split_at(skeleton.find(['<', '>', '='])?);
            let (sign, right) = right.split_at(if right[1..].starts_with('=') { 2 } else { 1 });
            let (left, right) = (side(left)?, side(right)?);
            let moved = right.terms.into_iter().map(|(weight, axis)| (-weight, axis));
            (
                left.terms.into_iter().chain(moved).collect(),
                Total::Is(sign.parse::<Bound>().ok()?, right.constant - left.constant),
            )
        }
    };
    let scales: Vec<_> = terms.iter().map(|(_, name)| scale_named(reader, name)).collect::<Option<_>>()?;
    let is_whole = terms.len() == items.len() && scales.iter().map(|scale| scale.category).all_equal();
    let terms = terms.iter().zip(items).map(|(&(weight, _), &item)| (weight, item)).collect();
    Some(Constraint::Relation(scales.first().filter(|_| is_whole)?.relation(terms, total)))
}

fn side(text: &str) -> Option<Side<'_>> {
    let number =
        |text: &str| text.trim().replace([',', '$'], "").parse::<f64>().ok().filter(|number| number.is_finite());
    let mut side = Side { terms: Vec::new(), constant: 0.0 };
    // Only with spaces around it is a dash a minus sign, since the name of a category may have one.
    for (place, term) in text.split('+').flat_map(|added| added.split(" - ").enumerate()) {
        let (factor, term) = match term.split_once('*') {
            Some((before, after)) => number(before).zip(Some(after)).or(number(after).zip(Some(before)))?,
            None => (1.0, term),
        };
        let factor = if place == 0 { factor } else { -factor };
        match term.trim().strip_prefix("@.") {
            Some(axis) => side.terms.push((factor, axis)),
            None => side.constant += factor * number(term)?,
        }
    }
    Some(side)
}
