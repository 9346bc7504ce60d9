//! Arithmetic on the values that items have in one category: sums, ratios, bounds and parity.

use super::{Item, constraint::close};

/// A weighted sum of values, and what it must come to. "Twice as old" has the weights 1 and -2, and comes to 0.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Relation {
    pub terms: Vec<(f64, Item)>,
    pub axis: usize,
    /// The value of each of the axis's items.
    pub values: Vec<f64>,
    pub total: Total,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Total {
    Is(Bound, f64),
    Odd,
    Even,
}

/// How an amount stands to a limit. It is shown as the sign that a formula has for it.
#[derive(Debug, Clone, Copy, Default, PartialEq, strum::Display, strum::EnumString)]
pub(crate) enum Bound {
    #[default]
    #[strum(serialize = "=")]
    Exactly,
    #[strum(serialize = ">=")]
    AtLeast,
    #[strum(serialize = "<=")]
    AtMost,
    #[strum(serialize = ">")]
    Over,
    #[strum(serialize = "<")]
    Under,
}

impl Bound {
    pub fn admits(self, amount: f64, limit: f64) -> bool {
        match self {
            _ if close(amount, limit) => !matches!(self, Self::Over | Self::Under),
            Self::Exactly => false,
            Self::AtLeast | Self::Over => amount > limit,
            Self::AtMost | Self::Under => amount < limit,
        }
    }

    /// What goes before an amount in English.
    pub fn words(self) -> &'static str {
        match self {
            Self::Exactly => "",
            Self::AtLeast => "at least ",
            Self::AtMost => "at most ",
            Self::Over => "over ",
            Self::Under => "under ",
        }
    }
}

impl Relation {
    /// Whether its items may have these items of the axis.
    pub fn fits(&self, places: &[usize]) -> bool {
        // Kept apart, so that rounding is judged against the amounts and not against their difference.
        let (mut added, mut taken) = (0.0, 0.0);
        for (&(weight, _), &place) in self.terms.iter().zip(places) {
            *(if weight < 0.0 { &mut taken } else { &mut added }) += weight.abs() * self.values[place];
        }
        match self.total {
            Total::Is(bound, total) => bound.admits(added, taken + total),
            Total::Odd => close((added - taken).rem_euclid(2.0), 1.0),
            Total::Even => (added - taken).rem_euclid(2.0) == 0.0,
        }
    }
}
