//! Actions as WebDriver takes them: a list for the mouse and one for the keyboard, which keep in step.

use std::time::Duration;

use itertools::iproduct;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use thirtyfour::Key;

use super::{Action, BACKSPACE, Button, ENTER, Pace};

/// Behind another tab, Chrome draws a frame a second, and each move waits for one.
const SLOWEST_MOVE: Duration = Duration::from_secs(1);

/// What a busy browser may need for one key.
pub(super) const SLOWEST_KEY: Duration = Duration::from_millis(50);

/// A pointer that moves less than this between two points is not seen to jump.
const DRAG_STEP: Duration = Duration::from_millis(50);

/// Of the window, in CSS pixels.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Default)]
pub(super) struct Batch {
    /// What the mouse and the keyboard each do in one step.
    steps: Vec<[Option<Value>; 2]>,
    pointer: Option<Point>,
    /// ChromeDriver waits for the last action of each step, and a move takes until the next frame. So each move is
    /// followed by the release of a key that is not down, which WebDriver defines to do nothing.
    skips_frames: bool,
    pub longest: Duration,
}

impl Batch {
    pub fn new(skips_frames: bool) -> Self {
        Self { skips_frames, ..Self::default() }
    }

    /// `points` are where its targets are.
    pub fn add(&mut self, action: &Action, points: &[Point], pace: Pace) {
        match action {
            Action::Click(_, button) => self.click(points[0], *button, pace.press()),
            Action::ShiftClick(_) => {
                let shift = |kind: &str| [None, Some(json!({ "type": kind, "value": Key::Shift.value() }))];
                self.move_to(points[0]);
                self.steps.push(shift("keyDown"));
                self.click(points[0], Button::Left, pace.press());
                self.steps.push(shift("keyUp"));
            }
            Action::GuardedClick(_) | Action::Press(_) | Action::PressOnce(_) => {
                self.click(points[0], Button::Left, pace.press())
            }
            Action::Hold(_, length) => self.click(points[0], Button::Left, *length),
            Action::Drag(..) => self.drag(points, pace.press()),
            Action::ParkPointer => self.move_to(Point { x: 0, y: 0 }),
            Action::Keys(text) | Action::TypeInto(_, text) => text.chars().for_each(|sign| self.tap(sign, pace)),
            Action::Pause(length) => self.pause(*length),
        }
        self.pause(pace.pause());
    }

    /// Only the devices that have something to do.
    pub fn devices(&self) -> Value {
        let devices = [
            json!({ "type": "pointer", "id": "mouse", "parameters": { "pointerType": "mouse" } }),
            json!({ "type": "key", "id": "keyboard" }),
        ];
        let is_used = |(index, _): &(usize, Value)| self.steps.iter().any(|step| step[*index].is_some());
        let with_actions = |(index, mut device): (usize, Value)| {
            let action = |step: &[Option<Value>; 2]| step[index].clone().unwrap_or_else(|| json!({ "type": "pause" }));
            device["actions"] = self.steps.iter().map(action).collect();
            device
        };
        devices.into_iter().enumerate().filter(is_used).map(with_actions).collect()
    }

    fn click(&mut self, point: Point, button: Button, length: Duration) {
        self.move_to(point);
        self.button("pointerDown", button);
        self.pause(length);
        self.button("pointerUp", button);
    }

    fn drag(&mut self, points: &[Point], length: Duration) {
        // Moves within one frame reach the page as one, which would leave out points.
        let skips_frames = std::mem::take(&mut self.skips_frames);
        self.move_to(points[0]);
        self.button("pointerDown", Button::Left);
        // ChromeDriver makes a slow move as one jump at its end, so the steps are made here.
        let legs = points.len() as u32 - 1;
        let steps = (length.div_duration_f32(DRAG_STEP) as u32).max(2).div_ceil(legs) as i32;
        for (&[from, to], step) in iproduct!(points.array_windows(), 1..=steps) {
            self.move_to(Point {
                x: from.x + (to.x - from.x) * step / steps,
                y: from.y + (to.y - from.y) * step / steps,
            });
            self.pause(length / (legs * steps as u32));
        }
        self.button("pointerUp", Button::Left);
        self.skips_frames = skips_frames;
    }

    fn move_to(&mut self, point: Point) {
        if self.pointer.replace(point) != Some(point) {
            // Without a duration, each move would take a quarter of a second.
            let step =
                json!({ "type": "pointerMove", "origin": "viewport", "x": point.x, "y": point.y, "duration": 0 });
            let idle = self.skips_frames.then(|| json!({ "type": "keyUp", "value": Key::Shift.value() }));
            self.steps.push([Some(step), idle]);
            self.longest += SLOWEST_MOVE;
        }
    }

    fn button(&mut self, kind: &str, button: Button) {
        self.steps.push([Some(json!({ "type": kind, "button": button as u8 })), None]);
    }

    fn tap(&mut self, sign: char, pace: Pace) {
        self.steps.extend(["keyDown", "keyUp"].map(|kind| [None, Some(json!({ "type": kind, "value": key(sign) }))]));
        self.longest += SLOWEST_KEY;
        self.pause(pace.after_key());
    }

    fn pause(&mut self, length: Duration) {
        if !length.is_zero() {
            // With the device that last acted, so that the other need not be sent.
            let mut step = [None, None];
            let device = usize::from(self.steps.last().is_none_or(|[mouse, _]| mouse.is_none()));
            step[device] = Some(json!({ "type": "pause", "duration": length.as_millis() }));
            self.steps.push(step);
            self.longest += length;
        }
    }
}

/// WebDriver's code for a sign of a text to type.
pub(super) fn key(sign: char) -> char {
    match sign {
        _ if ENTER.contains(sign) => Key::Enter.value(),
        _ if BACKSPACE.contains(sign) => Key::Backspace.value(),
        _ => sign,
    }
}
