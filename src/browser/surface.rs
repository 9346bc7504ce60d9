//! An element that is played by its pixels: a frame, a canvas or the whole page. It may be larger
//! than the window. Positions are those of its picture, whatever the scroll and the pixel ratio.

use std::time::Duration;

use serde::Deserialize;

use super::{
    BrowserError, Page, Selector,
    gestures::{Gestures, Point},
};
use crate::vision::{Area, Picture, Spot};

/// In CSS pixels. A page can be endless, and a board is near its start.
const FURTHEST: f32 = 5000.0;

/// A pointer that moves less than this between two points is not seen to jump.
const DRAG_STEP: Duration = Duration::from_millis(50);

/// A press and a release: a click if they are at one spot, and otherwise a drag.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub from: Spot,
    pub to: Spot,
}

impl Stroke {
    pub fn click(spot: Spot) -> Self {
        Self { from: spot, to: spot }
    }
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub struct Pace {
    /// How long the button stays down.
    #[serde(default)]
    pub press_ms: u32,
    /// After each stroke.
    #[serde(default)]
    pub pause_ms: u32,
}

impl Pace {
    /// Besides what the browser itself needs.
    pub fn time_for(self, strokes: usize) -> Duration {
        (milliseconds(self.press_ms) + milliseconds(self.pause_ms)) * strokes as u32
    }
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

/// In CSS pixels.
#[derive(Deserialize)]
struct View {
    /// The element's corner, in the window.
    origin: [f32; 2],
    size: [f32; 2],
    /// The left, top, right and bottom of what shows, from that corner.
    seen: [f32; 4],
    ratio: f32,
    is_covered: bool,
}

impl View {
    fn point(&self, (x, y): Spot) -> Point {
        let [x, y] = [self.origin[0] + x / self.ratio, self.origin[1] + y / self.ratio].map(|at| at.round() as i32);
        Point { x, y }
    }

    fn shows(&self, stroke: &Stroke) -> bool {
        let is_within =
            |at: f32, axis: usize| (self.seen[axis] + 1.0..self.seen[axis + 2] - 1.0).contains(&(at / self.ratio));
        [stroke.from, stroke.to].iter().all(|&(x, y)| is_within(x, 0) && is_within(y, 1))
    }
}

#[derive(Clone, Copy)]
pub struct Surface<'a> {
    pub page: &'a Page,
    pub element: &'a Selector,
    /// Whatever covers it is dismissed first.
    pub uncovers: bool,
}

impl<'a> Surface<'a> {
    pub fn new(page: &'a Page, element: &'a Selector) -> Self {
        Self { page, element, uncovers: true }
    }

    /// From as many screenshots as it takes.
    pub async fn picture(&self) -> Result<Picture, BrowserError> {
        let mut view = self.view([0.0, 0.0, FURTHEST, FURTHEST]).await?;
        let (size, ratio) = (view.size.map(|side| side.min(FURTHEST)), view.ratio);
        let pixels = |length: f32| (length * ratio).round() as usize;
        let (mut whole, mut corner) = (Picture::blank(pixels(size[0]).max(1), pixels(size[1]).max(1)), [0.0; 2]);
        loop {
            let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| pixels(view.origin[side % 2] + view.seen[side]));
            let file = self.page.screenshot().await?;
            let window = tokio::task::spawn_blocking(move || Picture::decode(&file)).await;
            let window = window.map_err(|error| error.to_string()).flatten().map_err(BrowserError::Driver)?;
            let part = window.crop(Area { left, top, right: right.max(left), bottom: bottom.max(top) });
            whole.paste(&part, (pixels(view.seen[0]), pixels(view.seen[1])));
            let has_more = |axis: usize| (corner[axis] + 1.0..size[axis] - 1.0).contains(&view.seen[axis + 2]);
            corner = match (has_more(0), has_more(1)) {
                (true, _) => [view.seen[2], corner[1]],
                (false, true) => [0.0, view.seen[3]],
                (false, false) => return Ok(whole),
            };
            view = self.view([corner[0], corner[1], size[0], size[1]]).await?;
        }
    }

    /// Makes the strokes in order, in as few batches as the window has room for.
    pub async fn perform(&self, mut strokes: &[Stroke], pace: Pace) -> Result<(), BrowserError> {
        self.page.close_stray_tabs().await?;
        let ratio = self.page.pixel_ratio().await?;
        while let [first, ..] = strokes {
            let mut view = self.view(bounds(strokes, ratio)).await?;
            if !view.shows(first) {
                view = self.view(bounds(&[*first], ratio)).await?;
            }
            let (batch, rest) = strokes.split_at(strokes.iter().take_while(|stroke| view.shows(stroke)).count());
            if batch.is_empty() {
                let obstacle = "too large for the window (settings browser.window_width and window_height)".into();
                return Err(BrowserError::Unclickable { selector: self.element.clone(), obstacle });
            }
            let mut gestures = Gestures::default();
            batch.iter().for_each(|stroke| add_stroke(&mut gestures, &view, *stroke, pace));
            self.page.perform(gestures).await?;
            strokes = rest;
        }
        Ok(())
    }

    /// Moves the pointer off whatever it may be lighting up.
    pub async fn park_pointer(&self) -> Result<(), BrowserError> {
        let mut gestures = Gestures::default();
        gestures.move_to(Point { x: 0, y: 0 });
        self.page.perform(gestures).await
    }

    /// A screenshot with a numbered ring on each spot.
    pub async fn screenshot_marking(&self, spots: &[Spot]) -> Result<Vec<u8>, BrowserError> {
        let clicks: Vec<_> = spots.iter().copied().map(Stroke::click).collect();
        let view = self.view(bounds(&clicks, self.page.pixel_ratio().await?)).await?;
        self.page.screenshot_with_rings(&spots.iter().map(|&spot| view.point(spot)).collect::<Vec<_>>()).await
    }

    async fn view(&self, wanted: [f32; 4]) -> Result<View, BrowserError> {
        let look = async || {
            let view: Option<View> = self.page.run(include_str!("scripts/view.js"), (self.element, wanted)).await?;
            view.ok_or_else(|| BrowserError::Missing(self.element.clone()))
        };
        let view = look().await?;
        if !(view.is_covered && self.uncovers) {
            return Ok(view);
        }
        let covered = Selector { choices: vec!["[data-puzzlehand-covered]".into()], setting: None };
        match self.page.bring_into_view(&[covered]).await {
            Err(BrowserError::Unclickable { obstacle, .. }) => {
                Err(BrowserError::Unclickable { selector: self.element.clone(), obstacle })
            }
            Ok(()) | Err(BrowserError::Missing(_)) => look().await,
            Err(error) => Err(error),
        }
    }
}

/// In CSS pixels, with a margin.
fn bounds(strokes: &[Stroke], ratio: f32) -> [f32; 4] {
    const MARGIN: f32 = 8.0;
    let spots = strokes.iter().flat_map(|stroke| [stroke.from, stroke.to]).map(|(x, y)| (x / ratio, y / ratio));
    spots.fold([FURTHEST, FURTHEST, 0.0, 0.0], |[left, top, right, bottom], (x, y)| {
        [left.min(x - MARGIN), top.min(y - MARGIN), right.max(x + MARGIN), bottom.max(y + MARGIN)]
    })
}

fn add_stroke(gestures: &mut Gestures, view: &View, Stroke { from, to }: Stroke, pace: Pace) {
    let press = milliseconds(pace.press_ms);
    gestures.move_to(view.point(from)).press();
    if from == to {
        gestures.pause(press);
    } else {
        // ChromeDriver makes a slow move as one jump at its end, so the steps are made here.
        let steps = (press.div_duration_f32(DRAG_STEP) as u32).max(2);
        for share in (1..=steps).map(|step| step as f32 / steps as f32) {
            let spot = (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
            gestures.move_to(view.point(spot)).pause(press / steps);
        }
    }
    gestures.release().pause(milliseconds(pace.pause_ms));
}
