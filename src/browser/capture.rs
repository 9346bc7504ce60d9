//! What a page shows, taken down for a person to look at later.

use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::Value;

use super::{BrowserError, Target, Window, error::within, tab::Tab};

/// Adverts can bring dozens of frames, each inside another.
const MAX_FRAMES: usize = 12;
const FRAME_TIME: Duration = Duration::from_secs(2);
pub(super) const MAX_FRAME_DEPTH: usize = 2;

pub(super) const SOURCE: &str = "() => document.documentElement.outerHTML";

/// A document's HTML as it stands, and that of its frames.
#[derive(Debug, Clone, Default)]
pub struct Markup {
    pub html: String,
    pub frames: Vec<String>,
}

impl Tab {
    pub(super) async fn markup_with_frames(&self) -> Result<Markup, BrowserError> {
        let (html, has_frames): (String, bool) = self.run(include_str!("scripts/markup.js"), ()).await?;
        let mut frames = Vec::new();
        if has_frames {
            // Frames come and go, and the page is worth having without one.
            self.collect_frames(1, Instant::now() + FRAME_TIME, &mut frames).await.ok();
            self.leave_frames().await?;
        }
        Ok(Markup { html, frames })
    }

    async fn collect_frames(
        &self,
        depth: usize,
        give_up: Instant,
        sources: &mut Vec<String>,
    ) -> Result<(), BrowserError> {
        for frame in self.run::<Vec<Value>>(include_str!("scripts/frames.js"), ()).await? {
            if sources.len() >= MAX_FRAMES || Instant::now() >= give_up {
                break;
            } else if let Value::String(html) = frame {
                sources.push(html);
            } else if self.enter(frame).await.is_ok() {
                sources.extend(self.run(SOURCE, ()).await);
                if depth < MAX_FRAME_DEPTH {
                    Box::pin(self.collect_frames(depth + 1, give_up, sources)).await?;
                }
                self.leave_frame().await?;
            }
        }
        Ok(())
    }

    pub(super) async fn screenshot_with_rings(&self, targets: &[Target]) -> Result<Vec<u8>, BrowserError> {
        let screenshot = || within(self.deadlines.call, self.session.screenshot_as_png());
        if targets.is_empty() {
            return screenshot().await;
        }
        let points = self.points(&targets.iter().collect_vec(), 1, false).await?;
        self.run::<()>(include_str!("scripts/mark.js"), (points,)).await?;
        let picture = screenshot().await;
        self.run::<()>("() => document.querySelector('puzzlehand-marks').remove()", ()).await?;
        picture
    }
}
