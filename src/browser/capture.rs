//! What a page shows, taken down for a person to look at later.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;
use thirtyfour::WebElement;

use super::{BrowserError, Page, Selector, error::within};

/// Adverts can bring dozens of frames, each inside another.
const MAX_FRAMES: usize = 12;
const FRAME_TIME: Duration = Duration::from_secs(2);
pub(super) const MAX_FRAME_DEPTH: usize = 2;

/// A document's HTML as it stands, and that of its frames.
#[derive(Debug, Clone)]
pub struct Markup {
    pub html: String,
    pub frames: Vec<String>,
}

impl Page {
    pub async fn source(&self) -> Result<String, BrowserError> {
        self.run("() => document.documentElement.outerHTML", ()).await
    }

    pub async fn markup(&self) -> Result<Markup, BrowserError> {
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
                sources.extend(self.source().await);
                if depth < MAX_FRAME_DEPTH {
                    Box::pin(self.collect_frames(depth + 1, give_up, sources)).await?;
                }
                self.leave_frame().await?;
            }
        }
        Ok(())
    }

    /// An element that a script returned.
    pub(super) fn element(&self, json: Value) -> Result<WebElement, BrowserError> {
        Ok(WebElement::from_json(json, self.session.handle().clone())?)
    }

    pub(super) async fn enter(&self, frame: Value) -> Result<(), BrowserError> {
        within(self.deadlines.call, self.element(frame)?.enter_frame()).await
    }

    pub(super) async fn leave_frame(&self) -> Result<(), BrowserError> {
        within(self.deadlines.call, self.session.enter_parent_frame()).await
    }

    pub async fn leave_frames(&self) -> Result<(), BrowserError> {
        within(self.deadlines.call, self.session.enter_default_frame()).await
    }

    pub async fn screenshot(&self) -> Result<Vec<u8>, BrowserError> {
        within(self.deadlines.call, self.session.screenshot_as_png()).await
    }

    /// A screenshot with a numbered ring on each target.
    pub async fn screenshot_marking(&self, targets: &[Selector]) -> Result<Vec<u8>, BrowserError> {
        self.bring_into_view(targets).await?;
        self.screenshot_with_rings(targets).await
    }

    /// `targets` are selectors, or points of the window.
    pub(super) async fn screenshot_with_rings(
        &self,
        targets: &[impl Serialize + Sync],
    ) -> Result<Vec<u8>, BrowserError> {
        self.run::<()>(include_str!("scripts/mark.js"), (targets,)).await?;
        let picture = self.screenshot().await;
        self.run::<()>("() => document.getElementById('puzzlehand-marks').remove()", ()).await?;
        picture
    }

    /// How many elements match. An invalid selector matches none.
    pub async fn count_matches(&self, selectors: &[Selector]) -> Result<Vec<usize>, BrowserError> {
        let script = "(all) => all.map((choices) => { try { return findAll(choices).length; } catch { return 0; } })";
        self.run(script, (selectors,)).await
    }

    pub async fn cookie_values(&self) -> Result<Vec<String>, BrowserError> {
        let cookies = within(self.deadlines.call, self.session.get_all_cookies()).await?;
        Ok(cookies.into_iter().map(|cookie| cookie.value).collect())
    }
}
