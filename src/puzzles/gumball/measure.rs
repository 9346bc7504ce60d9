//! What a class of secrets costs, judged by its size alone.

use super::Rules;

/// What a lost game adds to a total of guesses: more than any plan can save.
pub(super) const LOSS: u64 = 1 << 24;

/// The guesses left when there is no budget, or it has run out.
pub(super) const UNLIMITED: u8 = u8::MAX;

/// The guesses left after one more.
pub(super) fn after(left: u8) -> u8 {
    if left == UNLIMITED { left } else { left - 1 }
}

/// A way to score a guess by its classes. Lower is better.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// The largest class.
    Largest,
    /// The information still missing.
    Entropy,
    /// Roughly what the classes will cost, with this many guesses left for each.
    Estimate(u8),
    /// The least that they can cost.
    Floor(u8),
}

impl Measure {
    pub fn weight(self, rules: &Rules, size: usize) -> u64 {
        let count = size as f64;
        let spread = || count * count.ln();
        match self {
            _ if size == 0 => 0,
            Self::Largest => size as u64,
            Self::Entropy => (spread() * 1e6) as u64,
            Self::Estimate(left) => {
                let guesses = count + 0.42 * (count - 1.0) + 0.4 * spread();
                // With one guess left or none, the losses are certain, and nothing makes up for them.
                let penalty = if left <= 1 { 1e6 } else { 100.0 };
                ((guesses + penalty * losses(rules, count, left)) * 1e3) as u64
            }
            Self::Floor(left) => floor(rules, size, left),
        }
    }

    /// Adds a class's weight to a score.
    #[inline(always)]
    pub fn join(self, score: u64, weight: u64) -> u64 {
        if matches!(self, Self::Largest) { score.max(weight) } else { score + weight }
    }
}

/// How many kinds of feedback a wrong guess can get.
pub(super) fn branches(rules: &Rules) -> usize {
    (rules.digits() + 1) * (rules.digits() + 2) / 2 - 2
}

/// The cost if every guess could be right, and split the rest into as many classes as there are.
pub(super) fn floor(rules: &Rules, size: usize, left: u8) -> u64 {
    let (mut cost, mut unfound, mut found, mut depth) = (0, size as u64, 1, 0);
    while unfound > 0 {
        cost += if depth == left { unfound * (LOSS + 1) } else { unfound };
        unfound = unfound.saturating_sub(found);
        (found, depth) = (found * branches(rules) as u64, depth + 1);
    }
    cost
}

/// Roughly how many secrets of a class will be lost: few, until it nears what the guesses left can tell apart.
fn losses(rules: &Rules, count: f64, left: u8) -> f64 {
    let branches = branches(rules) as f64;
    // Classes are uneven, so each further guess is worth about a third of them.
    let reach = || 0.8 * branches * (branches / 3.0).max(1.0).powi(i32::from(left) - 2);
    match left {
        UNLIMITED => 0.0,
        0 => count,
        1 => count - 1.0,
        2 => count - count / (1.0 + (count / branches).powi(2)).sqrt(),
        _ => count - count / (1.0 + (count / reach()).powi(4)).sqrt().sqrt(),
    }
}
