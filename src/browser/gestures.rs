//! The mouse's actions, as WebDriver takes them.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use thirtyfour::{
    Key,
    common::command::{Actions, Command},
};

use super::{BrowserError, Page, error::within};
use crate::settings::BrowserKind;

/// Behind another tab, Chrome draws a frame a second, and each move waits for one.
const SLOWEST_MOVE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

/// One batch of the mouse's actions.
#[derive(Default)]
pub(super) struct Gestures {
    actions: Vec<Value>,
    longest: Duration,
}

impl Gestures {
    pub fn move_to(&mut self, Point { x, y }: Point) -> &mut Self {
        // Without a duration, each move would take a quarter of a second.
        self.add(json!({ "type": "pointerMove", "origin": "viewport", "x": x, "y": y, "duration": 0 }), SLOWEST_MOVE)
    }

    pub fn press(&mut self) -> &mut Self {
        self.add(json!({ "type": "pointerDown", "button": 0 }), Duration::ZERO)
    }

    pub fn release(&mut self) -> &mut Self {
        self.add(json!({ "type": "pointerUp", "button": 0 }), Duration::ZERO)
    }

    pub fn pause(&mut self, length: Duration) -> &mut Self {
        if length.is_zero() {
            self
        } else {
            self.add(json!({ "type": "pause", "duration": length.as_millis() }), length)
        }
    }

    fn mouse(&self) -> Value {
        json!({ "type": "pointer", "id": "mouse", "parameters": { "pointerType": "mouse" }, "actions": self.actions })
    }

    /// ChromeDriver waits for the last action of each step, and a move takes until the next frame. So this follows each
    /// move with the release of a key that is not down, which WebDriver defines to do nothing.
    fn idle_keyboard(&self) -> Value {
        let beside = |action: &Value| match action["type"].as_str() {
            Some("pointerMove") => json!({ "type": "keyUp", "value": Key::Shift.value() }),
            _ => json!({ "type": "pause" }),
        };
        json!({ "type": "key", "id": "keyboard", "actions": self.actions.iter().map(beside).collect::<Vec<_>>() })
    }

    fn add(&mut self, action: Value, longest: Duration) -> &mut Self {
        self.actions.push(action);
        self.longest += longest;
        self
    }
}

impl Page {
    /// Clicks each point so many times, in one batch.
    pub(super) async fn press(
        &self,
        clicks: impl IntoIterator<Item = (Point, usize)>,
        pause: Duration,
    ) -> Result<(), BrowserError> {
        let mut gestures = Gestures::default();
        for (point, times) in clicks {
            (0..times).fold(gestures.move_to(point), |gestures, _| gestures.press().release().pause(pause));
        }
        let hurry = (self.kind == BrowserKind::Chrome && pause.is_zero()).then(|| gestures.idle_keyboard());
        self.act([gestures.mouse()].into_iter().chain(hurry).collect(), gestures.longest).await
    }

    pub(super) async fn perform(&self, gestures: Gestures) -> Result<(), BrowserError> {
        self.act(vec![gestures.mouse()], gestures.longest).await
    }

    /// Sends the actions of some devices, which keep in step.
    pub(super) async fn act(&self, devices: Vec<Value>, longest: Duration) -> Result<(), BrowserError> {
        let command = Command::PerformActions(Actions::from(json!(devices)));
        match within(self.deadlines.call + longest, self.session.cmd(command)).await {
            // An alert can cut a batch short. Callers check what landed in any case.
            Ok(_) | Err(BrowserError::Script(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
