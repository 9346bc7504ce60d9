//! What the size of a comparison comes to on a scale.

use itertools::Itertools;

use super::{
    Assumption,
    label::{Column, related},
    measure::{Measure, Shape},
    offset::Offset,
    scale::Scale,
};
use crate::puzzles::logic::{
    Heuristics,
    constraint::{Comparison, Gap, Mask, close},
    heuristics::Unit,
};

/// One size of a comparison, on one scale.
#[derive(Clone)]
pub(crate) struct Sizing {
    pub gap: Gap,
    pub below: Vec<Mask>,
    pub assumption: Option<Assumption>,
}

impl Sizing {
    pub fn vague(scale: &Scale) -> Self {
        Self { gap: Gap::Vague, below: Comparison::table(&scale.measures[0].values, None), assumption: None }
    }

    fn exact(measure: &Measure, difference: f64, said: &str) -> Option<Self> {
        let below = Comparison::table(&measure.values, Some(difference));
        below.iter().any(|&fitting| fitting != 0).then(|| Self {
            gap: Gap::Exact(said.to_owned()),
            below,
            assumption: None,
        })
    }

    /// Every size that some words could have, if they are an offset.
    pub fn for_unknown_phrase(scale: &Scale, words: &str) -> Vec<Self> {
        let measure = if scale.measures[0].unit.is_some() { scale.measures[0].clone() } else { scale.steps() };
        let sizings = measure.differences().into_iter().filter_map(|difference| {
            let size = measure.unit.as_ref().map(|own| Unit::new(&own.measures, difference * own.size))?;
            Some(Self {
                assumption: Some(Assumption::Offset { words: words.to_owned(), size }),
                ..Self::exact(&measure, difference, words)?
            })
        });
        sizings.collect()
    }
}

impl Offset {
    /// What it may come to on a scale: nothing if no two values are so far apart, and several things
    /// if its unit is unknown.
    pub fn sizings(&self, scale: &Scale, column: &Column, heuristics: &Heuristics) -> Vec<Sizing> {
        let in_steps = self.unit.as_ref().is_some_and(|unit| unit.measures == Unit::STEPS);
        if scale.shape == Shape::List && self.unit.is_some() && !in_steps {
            return Vec::new();
        }
        let on = |measure: &Measure| {
            let factor = match (&self.unit, &measure.unit) {
                (Some(said), Some(own)) => (said.measures == own.measures).then(|| said.size / own.size)?,
                // "30 minutes" where the labels are bare and the category is called Hours.
                (Some(said), None) => (heuristics.vocabulary.unit(column.name.lower()))
                    .filter(|(_, named)| named.measures == said.measures)
                    .map_or(1.0, |(_, named)| said.size / named.size),
                (None, _) => 1.0,
            };
            [self.amount, self.bare_amount]
                .into_iter()
                .find_map(|amount| Sizing::exact(measure, amount * factor, &self.said))
        };
        let known = scale.measures.iter().find_map(on).or_else(|| in_steps.then(|| on(&scale.steps()))?);
        // A date's offset fits as days and as months alike, so fitting proves nothing there.
        if self.has_unknown_unit(column, heuristics) && (known.is_none() || scale.measures.len() > 1) {
            let likeliest = scale.measures.iter().max_set_by_key(|measure| measure.is_evenly_spaced());
            return likeliest.into_iter().flat_map(|measure| self.in_unknown_unit(measure)).collect();
        }
        known.into_iter().collect()
    }

    fn has_unknown_unit(&self, column: &Column, heuristics: &Heuristics) -> bool {
        let word = &self.next_word;
        let counts_the_labels = || column.labels[0].suffix().split(' ').any(|own| related(own, word));
        self.unit.is_none()
            && !(self.may_be_absent
                || word.is_empty()
                || heuristics.grammar.words.is_filler(word)
                || counts_the_labels())
            && heuristics.vocabulary.comparatives(word).is_empty()
    }

    /// Units are whole multiples or fractions of each other.
    fn in_unknown_unit(&self, measure: &Measure) -> Vec<Sizing> {
        let Some(own) = &measure.unit else { return Vec::new() };
        let sizings = measure.differences().into_iter().filter_map(|difference| {
            let factor = difference / self.amount;
            let ratio = factor.max(1.0 / factor);
            let unit = Unit::new(&own.measures, factor * own.size);
            let sizing = Sizing::exact(measure, difference, &self.said).filter(|_| close(ratio, ratio.round()))?;
            Some(Sizing { assumption: Some(Assumption::Unit { word: self.next_word.clone(), unit }), ..sizing })
        });
        sizings.collect()
    }
}
