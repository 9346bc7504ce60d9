//! Clicking elements with the real pointer.
//!
//! WebDriver's actions go to a point, not to an element, and report success even when an overlay
//! takes the click. So every target is scrolled into view, hit-tested and uncovered first.

use std::time::{Duration, Instant};

use serde::Deserialize;

use super::{
    BrowserError, Page, Selector,
    dismiss::Approach,
    gestures::{Gestures, Point},
};

const SETTLE: Duration = Duration::from_millis(20);

/// An element, and how many times to click it.
#[derive(Debug, Clone)]
pub struct Clicks {
    pub target: Selector,
    pub times: usize,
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
}
