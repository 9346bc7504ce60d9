//! Which rounds a question is about.

use std::{collections::BTreeSet, str::FromStr};

use jiff::Timestamp;
use strum::IntoEnumIterator;

use super::{Kind, Outcome, Target};
use crate::human::{self, NotAChoice};

#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub game: Option<String>,
    pub target: Option<Target>,
    pub page: Option<String>,
    pub outcomes: Option<Outcomes>,
    /// Rounds that started from the one time on, and before the other.
    pub since: Option<Timestamp>,
    pub until: Option<Timestamp>,
    /// Only ids between these. Ids rise in the order that rounds end.
    pub after: Option<i64>,
    pub before: Option<i64>,
    /// Only this many of the latest.
    pub limit: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
#[error("the span ends before it begins; a day counts from its start, so one day is from it until the next")]
pub struct EmptySpan;

impl Filter {
    pub fn of(game: &str, target: Target) -> Self {
        Self { game: Some(game.to_owned()), target: Some(target), ..Self::default() }
    }

    /// For the rounds of a page whatever was found on it, or else of a game.
    pub fn of_subject(Kind { game, target, page }: &Kind) -> Self {
        Self { game: page.is_none().then(|| game.clone()), page: page.clone(), ..Self::of(game, *target) }
    }

    pub fn ending_in(self, outcomes: impl IntoIterator<Item = Outcome>) -> Self {
        Self { outcomes: Some(Outcomes(outcomes.into_iter().collect())), ..self }
    }

    /// For one that a person wrote.
    pub fn checked(self) -> Result<Self, EmptySpan> {
        if self.since.zip(self.until).is_some_and(|(since, until)| until <= since) { Err(EmptySpan) } else { Ok(self) }
    }

    pub(super) fn seconds(&self) -> [i64; 2] {
        [self.since.unwrap_or(Timestamp::MIN), self.until.unwrap_or(Timestamp::MAX)].map(|time| time.as_second())
    }

    /// For `?1` to `?4` of [`Self::TEST`].
    pub(super) fn values(&self) -> [Option<String>; 4] {
        let outcomes = self.outcomes.as_ref().map(|own| own.0.iter().map(|outcome| format!("<{outcome}>")).collect());
        [self.game.clone(), self.target.map(|target| target.to_string()), self.page.clone(), outcomes]
    }

    /// SQL for all but the times and the ids.
    pub(super) const TEST: &str =
        "(?1 IS NULL OR game = ?1) AND (?2 IS NULL OR target = ?2) AND (?3 IS NULL OR page = ?3)
        AND (?4 IS NULL OR instr(?4, '<' || outcome || '>'))";
}

#[derive(Debug, Clone, PartialEq)]
pub struct Outcomes(BTreeSet<Outcome>);

impl Outcomes {
    pub const FAILED: &str = "failed";
}

#[derive(Debug, thiserror::Error)]
#[error("{0}, or {failed}; put commas between several", failed = Outcomes::FAILED)]
pub struct NotOutcomes(NotAChoice);

/// As `lost,error`, or `failed` for every kind of failure.
impl FromStr for Outcomes {
    type Err = NotOutcomes;

    fn from_str(text: &str) -> Result<Self, NotOutcomes> {
        let mut outcomes = BTreeSet::new();
        for name in text.trim().trim_end_matches(',').split(',').map(str::trim) {
            match name.eq_ignore_ascii_case(Self::FAILED) {
                true => outcomes.extend(Outcome::iter().filter(|outcome| outcome.is_failure())),
                false => outcomes.extend([human::choice::<Outcome>(name).map_err(NotOutcomes)?]),
            }
        }
        Ok(Self(outcomes))
    }
}
