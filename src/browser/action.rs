//! All input to a page, as plain data.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Selector;
use crate::vision::Spot;

/// How they are written in a text to type.
pub const ENTER: &str = "\n";
pub const BACKSPACE: &str = "\x08";
pub const DELETE: &str = "\u{e017}";
pub const TAB: &str = "\u{e004}";
pub const ESCAPE: &str = "\u{e00c}";
/// Up, right, down and left.
pub const ARROWS: [&str; 4] = ["\u{e013}", "\u{e014}", "\u{e015}", "\u{e012}"];

/// What a drag waits for at each point, in a browser that is busy.
const FRAME: Duration = Duration::from_millis(50);

/// Where the pointer is to go.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Target {
    pub selector: Selector,
    /// Among the selector's matches.
    pub index: usize,
    /// In the element's picture. `None` for the element's middle.
    pub spot: Option<Spot>,
}

impl Target {
    pub fn first(selector: &Selector) -> Self {
        Self::nth(selector, 0)
    }

    pub fn nth(selector: &Selector, index: usize) -> Self {
        Self { selector: selector.clone(), index, spot: None }
    }

    pub fn spot(surface: &Selector, spot: Spot) -> Self {
        Self { spot: Some(spot), ..Self::first(surface) }
    }
}

/// As WebDriver numbers them.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    Left = 0,
    Right = 2,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    /// Nothing checks that it lands, so the board must be read back.
    Click(Target, Button),
    /// The same with the Shift key down.
    ShiftClick(Target),
    /// A click that could not be taken back. It is dropped if the page has shifted since it was aimed.
    GuardedClick(Target),
    /// A click on a control, once that has stopped moving. It is made again until it is seen to land.
    Press(Target),
    /// The same for a control that commits. Unless the click is seen to land on something else, it is not made again.
    PressOnce(Target),
    /// From the first, through each of the others.
    Drag(Vec<Target>),
    Hold(Target, Duration),
    /// Moves the pointer off whatever it may be lighting up.
    ParkPointer,
    /// Typed wherever the focus is.
    Keys(String),
    /// Typed into a field. For a long text this is several times quicker.
    TypeInto(Selector, String),
    Pause(Duration),
}

impl Action {
    pub fn click(target: Target) -> Self {
        Self::Click(target, Button::Left)
    }

    /// The places that the pointer must be able to reach.
    pub fn targets(&self) -> Vec<&Target> {
        match self {
            Self::Click(target, _)
            | Self::ShiftClick(target)
            | Self::GuardedClick(target)
            | Self::Press(target)
            | Self::PressOnce(target)
            | Self::Hold(target, _) => {
                vec![target]
            }
            Self::Drag(targets) => targets.iter().collect(),
            Self::ParkPointer | Self::Keys(_) | Self::TypeInto(..) | Self::Pause(_) => Vec::new(),
        }
    }
}

/// How slowly actions are made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Pace {
    /// How long the button stays down.
    pub press_ms: u32,
    /// After each action.
    #[serde(alias = "word_ms")]
    pub pause_ms: u32,
    /// After each key.
    pub key_ms: u32,
}

impl Pace {
    pub fn press(self) -> Duration {
        Duration::from_millis(self.press_ms.into())
    }

    pub fn pause(self) -> Duration {
        Duration::from_millis(self.pause_ms.into())
    }

    pub fn after_key(self) -> Duration {
        Duration::from_millis(self.key_ms.into())
    }

    /// Besides what the browser itself needs.
    pub fn time_for(self, action: &Action) -> Duration {
        self.pause()
            + match action {
                Action::Keys(text) | Action::TypeInto(_, text) => self.after_key() * text.chars().count() as u32,
                Action::Hold(_, length) | Action::Pause(length) => *length,
                Action::Drag(targets) => self.press() + FRAME * targets.len() as u32,
                _ => self.press(),
            }
    }
}
