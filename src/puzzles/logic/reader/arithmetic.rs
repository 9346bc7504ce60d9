//! Clues that do sums: parity, ratios, limits and totals.

use itertools::Itertools;

use super::{Reader, Reading, label::related, offset::Offset, scale::Scale, tokens::Tokens};
use crate::puzzles::logic::{
    Constraint, Item,
    heuristics::{Direction, FormKind, Outline, Polarity},
    relation::{Bound, Relation, Total},
};

pub(super) fn read(reader: &Reader<'_>, outline: &Outline<'_>, items: &[Item]) -> Vec<Reading> {
    let polarity = reader.heuristics.vocabulary.polarity(&outline.text);
    if matches!(polarity, Polarity::Unsure(_)) || !items.iter().all_unique() {
        return Vec::new();
    }
    let scales = match (outline.form.kind, items) {
        (FormKind::Limit, &[_, limit]) => {
            reader.scales().iter().filter(|scale| scale.category == limit.category).collect()
        }
        (FormKind::Parity, _) if !reader.scales().iter().any(|scale| is_named_alone(reader, &outline.text, scale)) => {
            reader.scales().iter().max_set_by_key(|scale| scale.is_position)
        }
        _ => scales_for(reader, &outline.text),
    };
    let on_scale = |scale: &Scale| match outline.form.kind {
        FormKind::Parity => {
            scale.parity(items, if outline.has("odd") || outline.has("different") { Total::Odd } else { Total::Even })
        }
        FormKind::Ratio => ratio(reader, outline, items, scale),
        FormKind::Limit => limit(reader, outline, items, scale),
        _ => sum(reader, outline, items, scale),
    };
    scales
        .into_iter()
        .filter_map(on_scale)
        .map(|constraint| constraint.negated_if(polarity == Polarity::Negative).into())
        .collect()
}

fn ratio(reader: &Reader<'_>, outline: &Outline<'_>, items: &[Item], scale: &Scale) -> Option<Constraint> {
    let (&first, &second) = items.iter().collect_tuple()?;
    let factor = Offset::first(&outline.text, reader.heuristics)?.amount;
    possible(scale.relation(vec![(1.0, first), (-factor, second)], Total::Is(outline.bound(), 0.0)))
}

/// "Scored at least 20", where 20 may be a label, and "is older than 25", where it is not.
fn limit(reader: &Reader<'_>, outline: &Outline<'_>, items: &[Item], scale: &Scale) -> Option<Constraint> {
    let values = &scale.measures[0].values;
    let limit = match items {
        [_, label] => values[label.index],
        _ => amount(reader, outline, scale)?,
    };
    let bound = match (outline.bound(), &reader.heuristics.vocabulary.comparatives(&outline.text)[..]) {
        (Bound::Exactly, [only]) => match only.direction(&scale.context) {
            Direction::Known { larger } => [Bound::Under, Bound::Over][usize::from(larger)],
            _ => return None,
        },
        (Bound::Exactly, _) => return None,
        (bound, _) => bound,
    };
    // A limit that rules nothing out is about something else.
    let tells = !values.iter().all(|&value| bound.admits(value, limit));
    possible(scale.relation(vec![(1.0, items[0])], Total::Is(bound, limit))).filter(|_| tells)
}

/// Mentions with "and" between them are added up. That gives two sides, or one side and a number.
fn sum(reader: &Reader<'_>, outline: &Outline<'_>, items: &[Item], scale: &Scale) -> Option<Constraint> {
    let gaps = outline.signs.split('@').skip(1).take(items.len() - 1);
    let (first_side, total) =
        match gaps.positions(|gap| !gap.contains("and") && !gap.trim().is_empty()).at_most_one().ok()? {
            Some(gap) => (gap + 1, 0.0),
            None if outline.has("#") => (items.len(), amount(reader, outline, scale)?),
            None => (items.len() - 1, 0.0),
        };
    let terms = items.iter().enumerate().map(|(place, &item)| (if place < first_side { 1.0 } else { -1.0 }, item));
    possible(scale.relation(terms.collect(), Total::Is(outline.bound(), total)))
}

fn amount(reader: &Reader<'_>, outline: &Outline<'_>, scale: &Scale) -> Option<f64> {
    let offset = Offset::first(&outline.text, reader.heuristics)?;
    Some(offset.amount * offset.factor(&scale.measures[0], &reader.columns[scale.category], reader.heuristics)?)
}

/// `None` if no values fit, which shows that another category is meant. Long sums are not checked.
fn possible(relation: Relation) -> Option<Constraint> {
    let mut placings = relation.terms.iter().map(|_| 0..relation.values.len()).multi_cartesian_product();
    (relation.terms.len() > 3 || placings.any(|places| relation.fits(&places)))
        .then_some(Constraint::Relation(relation))
}

/// Whether a word of the text is the category's own, other than as the noun after a mention.
pub(super) fn is_named_alone(reader: &Reader<'_>, text: &str, scale: &Scale) -> bool {
    let (tokens, words) = (Tokens::of_skeleton(text), &reader.heuristics.grammar.words);
    let mut said = (0..tokens.len())
        .filter(|&index| index == 0 || tokens.at(index - 1) != "@" || index == 1 && tokens.at(0) == "@");
    said.any(|index| {
        reader.columns[scale.category].words().any(|own| !words.is_filler(own) && related(own, tokens.at(index)))
    })
}

/// The scales that a clue's words point to, or else those of amounts, or else all.
pub(super) fn scales_for<'a>(reader: &'a Reader<'_>, text: &str) -> Vec<&'a Scale> {
    reader.scales().iter().max_set_by_key(|scale| {
        let is_pointed_to =
            is_named_alone(reader, text, scale) || reader.heuristics.vocabulary.cues(text, &scale.context);
        (is_pointed_to, !scale.is_position)
    })
}
