//! Finding the point of the window at which a target can be clicked.
//!
//! WebDriver's actions go to a point, not to an element, and report success even when an overlay
//! takes the click. So every target is scrolled into view, hit-tested and uncovered first.

use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::{BrowserError, Obstacle, Selector, Target, Window, batch::Point, dismiss::Approach, tab::Tab};

const SETTLE: Duration = Duration::from_millis(20);

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Aim {
    At(Point),
    Obstacle(Obstacle),
    Missing,
    Framed(Box<ForeignFrame>),
}

#[derive(Debug, Deserialize)]
struct ForeignFrame {
    frame: Value,
    /// The selector up to the frame, and from there on.
    outer: String,
    inner: String,
    /// The width of its border.
    inset: (f32, f32),
}

impl Tab {
    /// Where each target can be clicked now, if it can. It waits until the first `together` all can.
    pub(super) async fn points(
        &self,
        targets: &[&Target],
        together: usize,
        must_be_still: bool,
    ) -> Result<Vec<Option<Point>>, BrowserError> {
        let (mut approach, mut earlier) = (Approach::new(self.deadlines.element), Vec::new());
        loop {
            let is_last_look = approach.is_overdue();
            let aims = self.aim(targets, together).await?;
            let points =
                aims.iter().map(|aim| if let Aim::At(point) = aim { Some(*point) } else { None }).collect_vec();
            let fault = aims.into_iter().zip(targets).take(together).find(|(aim, _)| !matches!(aim, Aim::At(_)));
            match fault {
                None if !must_be_still || points == earlier || is_last_look => return Ok(points),
                None => {}
                Some((Aim::Obstacle(obstacle), target)) if is_last_look => {
                    let is_too_large = together > 1 && obstacle == Obstacle::OutOfView;
                    let obstacle = if is_too_large { Obstacle::TooLarge } else { obstacle };
                    return Err(BrowserError::Unclickable { selector: target.selector.clone(), obstacle });
                }
                Some((_, target)) if is_last_look => return Err(BrowserError::Missing(target.selector.clone())),
                // For a whole page or a framed element, that is the part of this document that is hidden.
                Some((Aim::Obstacle(Obstacle::CoveredBy(_)), _)) => {
                    self.dismiss(&mut approach, &Selector::of("[data-puzzlehand-covered]")).await?
                }
                Some((_, target)) => self.dismiss(&mut approach, &target.selector).await?,
            }
            earlier = points;
            tokio::time::sleep(SETTLE).await;
        }
    }

    /// It may leave out the last of the targets, but never the first.
    async fn aim(&self, targets: &[&Target], together: usize) -> Result<Vec<Aim>, BrowserError> {
        let mut aims: Vec<Aim> = self.run(include_str!("scripts/aim.js"), (targets, together)).await?;
        let Some(Aim::Framed(foreign)) = aims.pop_if(|aim| matches!(aim, Aim::Framed(_))) else { return Ok(aims) };

        // Found from inside, each target is a spot on the frame.
        let ForeignFrame { frame, outer, inner, inset } = *foreign;
        let alike = targets.iter().take_while(|target| target.selector == targets[0].selector);
        let alike = alike.map(|&target| Target { selector: Selector::of(&inner), ..target.clone() }).collect_vec();
        self.enter(frame).await?;
        let inside = Box::pin(self.aim(&alike.iter().collect_vec(), together)).await;
        self.leave_frame().await?;
        let (inside, ratio) = (inside?, self.run::<f32>("() => window.devicePixelRatio", ()).await?);
        let spots = inside.iter().map_while(|aim| match aim {
            Aim::At(Point { x, y }) => Some(((*x as f32 + inset.0) * ratio, (*y as f32 + inset.1) * ratio)),
            _ => None,
        });
        let spots = spots.map(|spot| Target::spot(&Selector::of(&outer), spot)).collect_vec();
        if spots.len() < together {
            return Ok(inside);
        }
        Box::pin(self.aim(&spots.iter().collect_vec(), together)).await
    }
}
