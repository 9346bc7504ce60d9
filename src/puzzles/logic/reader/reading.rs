//! What the reader makes of a clue.

use itertools::Itertools;

use super::Assumption;
use crate::puzzles::logic::Constraint;

/// One thing that a clue may mean.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Reading {
    pub constraint: Constraint,
    pub assumptions: Vec<Assumption>,
}

/// Everything that a clue may mean, and how far that can be relied on.
#[derive(Debug, Clone, Default)]
pub(crate) struct Clue {
    /// None, if it is unread.
    pub readings: Vec<Reading>,
    pub source: Source,
    pub trust: Trust,
    /// It says more than its readings do.
    pub is_partial: bool,
    /// The words that were passed over without being known.
    pub unknown_words: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Source {
    Learned,
    #[default]
    Written,
    Formula,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trust {
    #[default]
    Firm,
    /// Unknown words of English are taken for "goes with".
    Assumed,
    /// It rests on a likeness of spelling, or on words that could mean anything. Only a puzzle that is read whole and
    /// has exactly one solution can vouch for it.
    Guessed,
}

impl From<Constraint> for Reading {
    fn from(constraint: Constraint) -> Self {
        Self { constraint, assumptions: Vec::new() }
    }
}

impl Reading {
    pub fn conflicts_with(&self, other: &Self) -> bool {
        self.assumptions.iter().cartesian_product(&other.assumptions).any(|(own, other)| own.conflicts_with(other))
    }

    pub fn negated(self) -> Self {
        Self { constraint: self.constraint.negated(), ..self }
    }
}

impl Clue {
    /// `None` if there are no readings.
    pub fn new(readings: Vec<Reading>, source: Source) -> Option<Self> {
        (!readings.is_empty()).then(|| Self { readings, source, ..Self::default() })
    }

    pub fn is_read(&self) -> bool {
        !self.readings.is_empty()
    }

    pub fn is_whole(&self) -> bool {
        self.is_read() && !self.is_partial
    }

    /// Whether its unknown words give no ground to overrule it: they are only nouns, or it is a denial.
    pub fn is_plain(&self) -> bool {
        let denies = matches!(self.readings[..], [Reading { constraint: Constraint::Different(..), .. }]);
        self.trust == Trust::Assumed && (self.unknown_words.is_empty() || denies)
    }

    /// Whether it may say that two items go together, or that they do not.
    pub fn may_match_up(&self) -> bool {
        self.readings
            .iter()
            .any(|reading| matches!(reading.constraint, Constraint::Same(..) | Constraint::Different(..)))
    }

    /// With the readings of another way to take the same clue.
    pub fn or(mut self, mut other: Self) -> Self {
        other.readings.retain(|reading| !self.readings.contains(reading));
        self.readings.append(&mut other.readings);
        self.with_doubts_of(&other)
    }

    pub fn with_doubts_of(mut self, other: &Self) -> Self {
        (self.source, self.trust) = (self.source.max(other.source), self.trust.max(other.trust));
        self.is_partial |= other.is_partial;
        self.unknown_words = self.unknown_words.into_iter().chain(other.unknown_words.clone()).unique().collect();
        self
    }
}
