//! A level, and how presses change its state.

use serde::{Deserialize, Serialize};

use super::{Button, button::LARGEST};
use crate::puzzles::ParseError;

const MAX_BUTTONS: usize = 16;
const MAX_MOVES: u32 = 1000;

/// After each press, a digit that reaches one place drops out, and is added at a lower one. The units are place 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Portal {
    /// Where digits go in.
    pub from: u32,
    /// Where they come out.
    pub to: u32,
}

impl Portal {
    fn apply(self, number: i64) -> i64 {
        let (mut size, entry) = (number.abs(), 10i64.pow(self.from));
        while size >= entry {
            size = size / entry / 10 * entry + size % entry + size / entry % 10 * 10i64.pow(self.to);
        }
        size * number.signum()
    }
}

/// Turn one number into another, within some moves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Level {
    pub(crate) start: i64,
    pub(crate) goal: i64,
    pub(crate) moves: u32,
    pub(crate) buttons: Vec<Button>,
    pub(crate) portal: Option<Portal>,
}

/// What a player does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Press {
    /// A move: a tap on the button at this place in the level's list.
    Tap(usize),
    /// Holding `Store`, which is free.
    Hold,
}

/// A press, and what came of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What was done.
    pub press: Press,
    /// The button's label as it read then; for `Store`, `HOLD` or `PASTE`.
    pub name: String,
    /// The number on the screen afterwards.
    pub number: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub number: i32,
    boost: u32,
    stored: Option<i32>,
}

impl Level {
    /// There may be up to 16 buttons and 1,000 moves.
    pub fn new(
        start: i64,
        goal: i64,
        moves: u32,
        buttons: Vec<Button>,
        portal: Option<Portal>,
    ) -> Result<Self, ParseError> {
        let fault = match portal {
            _ if [start, goal].iter().any(|number| !(-LARGEST..=LARGEST).contains(number)) => {
                "the start and the goal may have up to six digits".into()
            }
            _ if !(1..=MAX_BUTTONS).contains(&buttons.len()) => format!("a level has from 1 to {MAX_BUTTONS} buttons"),
            _ if moves > MAX_MOVES => format!("a level may have up to {MAX_MOVES} moves"),
            _ if buttons.iter().any(|button| button.to_string().parse().as_ref() != Ok(button)) => {
                "a button's number may have up to six digits".into()
            }
            Some(Portal { from, to }) if from > 5 || to >= from => {
                "a portal leads from a place up to 5 to a lower one, where the units are 0".into()
            }
            _ => return Ok(Self { start, goal, moves, buttons, portal }),
        };
        Err(ParseError::new(fault))
    }

    /// In the order that [`Press::Tap`] counts them.
    pub fn buttons(&self) -> &[Button] {
        &self.buttons
    }

    /// What each press does, up to the first that the game would refuse.
    pub fn replay(&self, presses: &[Press]) -> Vec<Step> {
        let step = |state: &mut State, &press: &Press| {
            let name = match press {
                Press::Hold => "HOLD".into(),
                Press::Tap(index) if *self.buttons.get(index)? == Button::Store => "PASTE".into(),
                Press::Tap(index) => self.buttons[index].boosted(state.boost).to_string(),
            };
            *state = self.after(*state, press)?;
            Some(Step { press, name, number: state.number.into() })
        };
        presses.iter().scan(self.first_state(), step).collect()
    }

    /// Whether the presses end on the goal, within the level's moves.
    pub fn is_won_by(&self, presses: &[Press]) -> bool {
        let moves = || presses.iter().filter(|&&press| press != Press::Hold).count();
        moves() <= self.moves as usize && {
            let steps = self.replay(presses);
            steps.len() == presses.len() && steps.last().map_or(self.start, |step| step.number) == self.goal
        }
    }

    pub(super) fn first_state(&self) -> State {
        State { number: self.start as i32, boost: 0, stored: None }
    }

    pub(super) fn after(&self, state: State, press: Press) -> Option<State> {
        let Press::Tap(index) = press else {
            return self.buttons.contains(&Button::Store).then_some(State { stored: Some(state.number), ..state });
        };
        let (button, boost) = match &self.buttons[index] {
            // A minus sign is no digit.
            Button::Store => (Button::Append(state.stored.filter(|&stored| stored >= 0)?.to_string()), state.boost),
            // Beyond this, every button that it changes gives an error or 0.
            button @ Button::Boost(more) => (button.clone(), (state.boost + more).min(4 * LARGEST as u32)),
            button => (button.boosted(state.boost), state.boost),
        };
        let number = button.apply(state.number.into())?;
        Some(State { number: self.portal.map_or(number, |portal| portal.apply(number)) as i32, boost, ..state })
    }
}
