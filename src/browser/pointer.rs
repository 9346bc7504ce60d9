//! Real pointer input, in batches.
//!
//! WebDriver's actions go to a point, not to an element, and report success even when an overlay
//! takes the click. So every target is scrolled into view, hit-tested and uncovered first.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use thirtyfour::{
    Key,
    common::command::{Actions, Command},
};

use super::{BrowserError, Page, Selector, dismiss::Approach, error::within};
use crate::settings::BrowserKind;

const SETTLE: Duration = Duration::from_millis(20);

/// Behind another tab, Chrome draws a frame a second, and each move waits for one.
const SLOWEST_MOVE: Duration = Duration::from_secs(1);

/// An element, and how many times to click it.
#[derive(Debug, Clone)]
pub struct Clicks {
    pub target: Selector,
    pub times: usize,
}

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

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Aim {
    At(Point),
    Obstacle(String),
    Missing,
}

impl Page {
    /// Clicks one element once it has stopped moving, and again only if the click missed it.
    pub async fn click(&self, target: &Selector) -> Result<(), BrowserError> {
        let mut give_up = None;
        loop {
            let point = self.points(&[target], true).await?[0];
            let give_up = *give_up.get_or_insert_with(|| Instant::now() + self.deadlines.element);
            self.run::<()>(include_str!("scripts/watch_click.js"), (target,)).await?;
            self.press([(point, 1)], Duration::ZERO).await?;
            // The flag is gone, or the script fails, if the click has already replaced the page.
            match self.run("() => window.puzzlehandAwaitsClick === true", ()).await {
                Ok(true) if Instant::now() < give_up => {}
                Ok(true) => {
                    return Err(BrowserError::Unclickable {
                        selector: target.clone(),
                        obstacle: "not receiving clicks".into(),
                    });
                }
                Ok(false) | Err(BrowserError::Script(_)) => return Ok(()),
                Err(error) => return Err(error),
            }
        }
    }

    /// Makes all the clicks in order, in as few batches as the window has room for.
    pub async fn click_all(&self, mut clicks: &[Clicks], pause: Duration) -> Result<(), BrowserError> {
        // The first goes alone, since that is the click on which adverts open their tabs.
        let mut most = 1;
        while !clicks.is_empty() {
            let mut points = self.points(&clicks.iter().map(|click| &click.target).collect::<Vec<_>>(), false).await?;
            points.truncate(std::mem::replace(&mut most, usize::MAX));
            let (batch, rest) = clicks.split_at(points.len());
            self.press(points.into_iter().zip(batch.iter().map(|click| click.times)), pause).await?;
            clicks = rest;
        }
        Ok(())
    }

    /// Presses on an element, and lets go after a while.
    pub async fn hold_down(&self, target: &Selector, length: Duration) -> Result<(), BrowserError> {
        let mut gestures = Gestures::default();
        gestures.move_to(self.points(&[target], true).await?[0]).press().pause(length).release();
        self.perform(gestures).await
    }

    /// Whether any match of any of its choices shows, with nothing over it.
    pub async fn is_uncovered(&self, any: &Selector) -> Result<bool, BrowserError> {
        Ok(self.uncovered(any).await?.is_some())
    }

    /// Clicks the first such match, and says whether there was one.
    pub async fn click_uncovered(&self, any: &Selector) -> Result<bool, BrowserError> {
        let Some(point) = self.uncovered(any).await? else { return Ok(false) };
        self.close_stray_tabs().await?;
        self.press([(point, 1)], Duration::ZERO).await.map(|()| true)
    }

    async fn uncovered(&self, any: &Selector) -> Result<Option<Point>, BrowserError> {
        self.run(include_str!("scripts/uncovered.js"), (any,)).await
    }

    /// Whether it is there and not hidden. It may still be covered.
    pub async fn shows(&self, target: &Selector) -> Result<bool, BrowserError> {
        self.run(
            "(choices) => findAll(choices).slice(0, 1).some((one) => one.getBoundingClientRect().width > 0)",
            (target,),
        )
        .await
    }

    /// Uncovers the first target, and scrolls to show as many of the others as fit.
    pub(super) async fn bring_into_view(&self, targets: &[Selector]) -> Result<(), BrowserError> {
        if targets.is_empty() {
            Ok(())
        } else {
            self.points(&targets.iter().collect::<Vec<_>>(), false).await.map(drop)
        }
    }

    async fn aim(&self, targets: &[&Selector]) -> Result<Vec<Aim>, BrowserError> {
        self.run(include_str!("scripts/aim.js"), (targets,)).await
    }

    /// Where to click the first target, and as many of the next as can be clicked now.
    async fn points(&self, targets: &[&Selector], must_be_still: bool) -> Result<Vec<Point>, BrowserError> {
        self.close_stray_tabs().await?;
        let (mut approach, mut earlier) = (Approach::new(self), Vec::new());
        loop {
            let is_last_look = approach.is_overdue();
            let aims = self.aim(targets).await?;
            let points: Vec<_> =
                aims.iter().map_while(|aim| if let Aim::At(point) = aim { Some(*point) } else { None }).collect();
            let selector = targets[0].clone();
            match aims.into_iter().next() {
                Some(Aim::At(_)) if !must_be_still || points == earlier || is_last_look => return Ok(points),
                Some(Aim::Obstacle(obstacle)) if is_last_look => {
                    return Err(BrowserError::Unclickable { selector, obstacle });
                }
                _ if is_last_look => return Err(BrowserError::Missing(selector)),
                Some(Aim::At(_)) => {}
                _ => approach.clear_the_way(&selector).await?,
            }
            earlier = points;
            tokio::time::sleep(SETTLE).await;
        }
    }

    async fn press(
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
