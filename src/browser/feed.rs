//! A canvas's own pixels, frame by frame. A screenshot takes longer than a quick game's whole step.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Serialize;
use serde_json::Value;

use super::{BrowserError, Page, Selector, capture::MAX_FRAME_DEPTH, surface::decode};
use crate::vision::{Colour, Picture};

/// While it is open, the page's scripts and selectors are those of the canvas's frame.
pub struct Feed<'a> {
    page: &'a Page,
}

/// A few points in the middle of each cell of a grid.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Probe {
    /// The grid's left, top, right and bottom, in the canvas's pixels.
    pub place: [f32; 4],
    pub columns: usize,
    pub rows: usize,
    /// Each way in a cell, and how many of those are kept.
    pub points: usize,
    pub kept: usize,
}

impl<'a> Feed<'a> {
    /// Of the canvas that is the element, or is inside it. `None` if there is none whose pixels may be read.
    pub async fn open(page: &'a Page, element: &Selector) -> Result<Option<Self>, BrowserError> {
        let mut within = Some(element);
        for _ in 0..=MAX_FRAME_DEPTH {
            match page.run(include_str!("scripts/find_canvas.js"), (within.take(),)).await? {
                Value::Bool(true) => return Ok(Some(Self { page })),
                Value::Bool(false) => break,
                frame => page.enter(frame).await?,
            }
        }
        page.leave_frames().await.map(|()| None)
    }

    pub async fn close(self) -> Result<(), BrowserError> {
        self.page.leave_frames().await
    }

    pub async fn picture(&self) -> Result<Picture, BrowserError> {
        // WebGL keeps its pixels only until the frame is shown.
        let script = "() => new Promise((resolve) => window.requestAnimationFrame(() =>
            resolve(window.puzzlehandCanvas.toDataURL().split(',')[1])))";
        decode(decoded(self.page.run(script, ()).await?)?).await
    }

    /// The points of each cell in turn, as soon as they differ from the last that it gave. `None` if they do not.
    pub async fn next(&self, probe: Probe, patience: Duration) -> Result<Option<Vec<Colour>>, BrowserError> {
        let bytes: Option<String> =
            self.page.run(include_str!("scripts/probe.js"), (probe, patience.as_millis() as u64)).await?;
        let colours = |bytes: Vec<u8>| bytes.as_chunks().0.iter().copied().map(Colour).collect();
        bytes.map(|bytes| decoded(bytes).map(colours)).transpose()
    }
}

fn decoded(text: String) -> Result<Vec<u8>, BrowserError> {
    BASE64_STANDARD.decode(text).map_err(|error| BrowserError::Script(error.to_string()))
}
