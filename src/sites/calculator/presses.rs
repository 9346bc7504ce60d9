//! The presses that win a level, each checked on the screen before the next.

use std::time::Duration;

use super::{Config, face::Face};
use crate::{
    browser::{Action, Target},
    puzzles::calculator::{Button, Level, Press, Step},
    sites::{
        Halt,
        round::{Goal, Move},
    },
};

/// Holding is free, and not every page shows what it has stored.
const HOLD_TRIES: usize = 2;

pub(super) struct Presses {
    presses: Vec<PlannedPress>,
    /// How many have been made, and how often the last of those.
    made: usize,
    tries: usize,
    patience: Duration,
}

struct PlannedPress {
    step: Step,
    /// Its place among the page's keys.
    key: usize,
    action: Action,
    moves_left: i64,
}

impl Presses {
    /// `keys` has each button's place among the page's keys.
    pub fn new(config: &Config, level: &Level, keys: &[usize], steps: Vec<Step>, patience: Duration) -> Self {
        let store = level.buttons().iter().position(|button| *button == Button::Store).unwrap_or(0);
        let mut moves_left = i64::from(level.moves);
        let plan = |step: Step| {
            let key = keys[if let Press::Tap(button) = step.press { button } else { store }];
            let target = Target::nth(&config.selectors.keys, key);
            let action = match step.press {
                Press::Hold => Action::Hold(target, Duration::from_millis(config.options.hold_ms)),
                // Each costs a move.
                _ => Action::PressOnce(target),
            };
            moves_left -= i64::from(step.press != Press::Hold);
            PlannedPress { step, key, action, moves_left }
        };
        Self { presses: steps.into_iter().map(plan).collect(), made: 0, tries: 0, patience }
    }

    /// How many are seen to have landed. The count of moves tells of one that leaves the screen as it was.
    fn landed(&self, face: &Face<'_>) -> Result<usize, Halt> {
        let Some(PlannedPress { step: Step { press, name, number, .. }, key, moves_left, .. }) = self.latest() else {
            return Ok(0);
        };
        let (screen, moves) = (face.screen().ok(), face.moves().ok());
        if *press == Press::Hold {
            let is_stored = face.label(*key).is_some_and(|label| label.contains(&number.abs().to_string()));
            return Ok(self.made - usize::from(!is_stored && self.tries < HOLD_TRIES));
        }
        // After the last, a page may put its verdict in place of either figure.
        let is_over = self.made == self.presses.len() && screen.is_none_or(|screen| screen == *number);
        if is_over || (screen, moves) == (Some(*number), Some(*moves_left)) {
            return Ok(self.made);
        }
        let [screen, moves] = [screen, moves].map(|own| own.map_or("no number".into(), |own| own.to_string()));
        Err(Halt::Page(format!(
            "after {name} the page should show {number} with {moves_left} moves left, but shows {screen} with {moves}"
        )))
    }

    fn latest(&self) -> Option<&PlannedPress> {
        self.presses.get(self.made.checked_sub(1)?)
    }
}

impl Goal<Face<'_>> for Presses {
    fn moves(&self, face: &Face<'_>) -> Result<Vec<Move>, Halt> {
        Ok(self.presses[self.landed(face)?..].iter().map(|press| vec![press.action.clone()]).collect())
    }

    fn note_made(&mut self, face: &Face<'_>, _: usize) {
        let is_again = self.landed(face).is_ok_and(|landed| landed < self.made);
        (self.made, self.tries) = if is_again { (self.made, self.tries + 1) } else { (self.made + 1, 1) };
    }

    fn at_once(&self, _: &Face<'_>, _: bool) -> usize {
        1
    }

    fn echo(&self, _: &Face<'_>) -> Duration {
        if self.latest().is_some_and(|latest| latest.step.press == Press::Hold) {
            Duration::ZERO
        } else {
            self.patience
        }
    }

    fn stuck(&self, _: &Face<'_>, _: usize) -> Result<(), Halt> {
        Err(Halt::Page("the keys do not answer (setting sites.calculator.selectors.keys)".into()))
    }
}
