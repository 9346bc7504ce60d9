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
    relation::Bound,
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
        Self::bounded(measure, Bound::Exactly, difference, said)
    }

    /// `None` if no two values are so far apart.
    fn bounded(measure: &Measure, bound: Bound, limit: f64, said: &str) -> Option<Self> {
        let below = Comparison::table_where(&measure.values, |difference| bound.admits(difference, limit));
        let gap = || Gap::Exact([bound.words(), said].concat());
        below.iter().any(|&fitting| fitting != 0).then(|| Self { gap: gap(), below, assumption: None })
    }

    pub fn in_steps(scale: &Scale, steps: f64) -> Option<Self> {
        Self::in_bounded_steps(scale, Bound::Exactly, steps)
    }

    pub fn in_bounded_steps(scale: &Scale, bound: Bound, steps: f64) -> Option<Self> {
        Self::bounded(
            &scale.steps(),
            bound,
            steps,
            &format!("{steps} {}", if steps > 1.0 { "places" } else { "place" }),
        )
    }

    /// With neither item the larger.
    pub fn either_way(self) -> Self {
        let gap = if let Gap::Exact(size) = self.gap { Gap::Apart(size) } else { self.gap };
        Self { gap, below: Comparison::either_way(&self.below), ..self }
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
        let (is_english, in_steps) = (heuristics.grammar.is_english, self.measures(Unit::STEPS));
        match scale.shape {
            Shape::List if is_english && self.unit.is_some() && !in_steps => return Vec::new(),
            // Its labels are amounts that could not be read, so a step may be any number of what the clue counts.
            Shape::List if !is_english && column.has_digits() => return self.in_unknown_unit(&scale.steps(), ""),
            Shape::List if !is_english => {
                return Vec::from_iter(Sizing::exact(&scale.steps(), self.amount, &self.said));
            }
            _ => {}
        }
        let on = |measure: &Measure| {
            let converted = self.factor(measure, column, heuristics);
            let factors = converted.into_iter().chain((!is_english && self.counts_the_labels(column)).then_some(1.0));
            let mut amounts = factors.flat_map(|factor| [self.amount * factor, self.bare_amount * factor]);
            amounts.find_map(|amount| Sizing::bounded(measure, self.bound, amount, &self.said))
        };
        let known = scale.measures.iter().find_map(on).or_else(|| in_steps.then(|| on(&scale.steps()))?);
        // A date's offset fits as days and as months alike, so fitting proves nothing there.
        let may_fit_by_chance = scale.measures.len() > 1 && (is_english || scale.shape != Shape::Clock);
        if known.is_none() && !is_english && !self.next_word.is_empty()
            || self.has_unknown_unit(column, heuristics) && (known.is_none() || may_fit_by_chance)
        {
            let likeliest = scale.measures.iter().max_set_by_key(|measure| measure.is_evenly_spaced());
            let likeliest = likeliest.into_iter().take(if is_english { usize::MAX } else { 1 });
            let measured = likeliest.filter(|measure| measure.unit.is_some() || !is_english);
            return measured
                .flat_map(|measure| {
                    self.in_unknown_unit(measure, measure.unit.as_ref().map_or(Unit::LABELS, |own| &own.measures))
                })
                .collect();
        }
        known.into_iter().collect()
    }

    fn measures(&self, what: &str) -> bool {
        self.unit.as_ref().is_some_and(|unit| unit.measures == what)
    }

    /// How many of a measure's units one of its own is.
    pub fn factor(&self, measure: &Measure, column: &Column, heuristics: &Heuristics) -> Option<f64> {
        Some(match (&self.unit, &measure.unit) {
            (Some(said), Some(own)) => (said.measures == own.measures).then(|| said.size / own.size)?,
            (Some(said), None) if said.measures == Unit::LABELS => said.size,
            // "30 minutes" where the labels are bare and the category is called Hours.
            (Some(said), None) => (heuristics.vocabulary.unit(column.name.lower()))
                .filter(|(_, named)| named.measures == said.measures)
                .map_or(1.0, |(_, named)| said.size / named.size),
            (None, _) => 1.0,
        })
    }

    fn counts_the_labels(&self, column: &Column) -> bool {
        column.labels[0].suffix().split(' ').any(|own| related(own, &self.next_word))
    }

    fn has_unknown_unit(&self, column: &Column, heuristics: &Heuristics) -> bool {
        let word = &self.next_word;
        self.unit.is_none()
            && self.bound == Bound::Exactly
            && !(self.may_be_absent
                || word.is_empty()
                || heuristics.grammar.words.is_filler(word)
                || self.counts_the_labels(column))
            && heuristics.vocabulary.comparatives(word).is_empty()
    }

    /// Units are whole multiples or fractions of each other.
    fn in_unknown_unit(&self, measure: &Measure, measures: &str) -> Vec<Sizing> {
        let sizings = measure.differences().into_iter().filter_map(|difference| {
            let factor = difference / self.amount;
            let ratio = factor.max(1.0 / factor);
            let unit = Unit::new(measures, factor * measure.unit.as_ref().map_or(1.0, |own| own.size));
            let sizing = Sizing::exact(measure, difference, &self.said).filter(|_| close(ratio, ratio.round()))?;
            Some(Sizing { assumption: Some(Assumption::Unit { word: self.next_word.clone(), unit }), ..sizing })
        });
        sizings.collect()
    }
}
