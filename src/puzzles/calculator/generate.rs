//! Made-up levels, whose goal is where a random walk ends.

use fastrand::Rng;
use itertools::Itertools;

use super::{Button, Level, Portal, Press};

/// The kinds of button, and then the portal.
const FEATURES: usize = 18;

impl Level {
    /// A level that can be won. Numbers that follow each other bring each kind of button in turn, and then a portal.
    pub fn generate(number: usize, seed: u64) -> Self {
        let (mut rng, feature) = (Rng::with_seed(seed), (number + FEATURES - 1) % FEATURES);
        loop {
            if let Some(level) = attempt(feature, &mut rng) {
                return level;
            }
        }
    }
}

fn attempt(feature: usize, rng: &mut Rng) -> Option<Level> {
    let mut kinds = vec![feature % (FEATURES - 1), rng.usize(..3)];
    kinds.extend((0..rng.usize(1..=3)).map(|_| rng.usize(..FEATURES - 1)));
    let buttons = kinds.into_iter().unique().map(|kind| button(kind, rng)).collect_vec();
    let portal = (feature == FEATURES - 1).then(|| Portal { from: rng.u32(2..=3), to: rng.u32(..2) });
    let mut level = Level::new(rng.i64(0..100), 0, rng.u32(3..=6), buttons, portal).ok()?;

    let mut presses = Vec::new();
    for _ in 0..level.moves {
        presses.extend((level.buttons.contains(&Button::Store) && rng.bool()).then_some(Press::Hold));
        presses.push(Press::Tap(rng.usize(..level.buttons.len())));
    }
    let steps = level.replay(&presses);
    level.goal = steps.last()?.number;
    let is_plain = !presses.contains(&Press::Tap(0))
        || level.goal == level.start
        || portal.is_some() && Level { portal: None, ..level.clone() }.is_won_by(&presses);
    rng.shuffle(&mut level.buttons);
    (steps.len() == presses.len() && !is_plain).then_some(level)
}

fn button(kind: usize, rng: &mut Rng) -> Button {
    match kind {
        0 => Button::Add(rng.u32(1..=12)),
        1 => Button::Subtract(rng.u32(1..=9)),
        2 => Button::Multiply(rng.i32(2..=7) * if rng.u8(..4) == 0 { -1 } else { 1 }),
        3 => Button::Divide(rng.i32(2..=5)),
        4 => Button::Delete,
        5 => Button::Append(rng.u8(..=12).to_string()),
        6 => Button::Replace(rng.u8(1..=4).to_string(), rng.u8(5..=20).to_string()),
        7 => Button::Power(rng.u32(2..=3)),
        8 => Button::Negate,
        9 => Button::Reverse,
        10 => Button::Sum,
        11 => Button::ShiftLeft,
        12 => Button::ShiftRight,
        13 => Button::Mirror,
        14 => Button::Boost(rng.u32(1..=3)),
        15 => Button::Store,
        _ => Button::Inv10,
    }
}
