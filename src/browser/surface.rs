//! The picture of an element that is played by its pixels: a frame, a canvas or the whole page. It may be larger
//! than the window, or than a scrolling box around it.

use serde::Deserialize;

use super::{BrowserError, Selector, Target, Window, tab::Tab};
use crate::vision::{Area, Picture, Spot};

/// In CSS pixels. A page can be endless, and a board is near its start.
const FURTHEST: f32 = 5000.0;

/// What one screenshot would have of a surface, in CSS pixels.
#[derive(Deserialize)]
struct PartInView {
    /// The picture's corner, in the window.
    origin: [f32; 2],
    size: [f32; 2],
    /// The left, top, right and bottom of what shows, from that corner.
    seen: [f32; 4],
    ratio: f32,
    /// A spot of the picture that something lies over.
    covered: Option<Spot>,
}

impl Tab {
    pub(super) async fn join_screenshots(&self, surface: &Selector, uncovers: bool) -> Result<Picture, BrowserError> {
        let mut view = self.scroll_to(surface, [0.0, 0.0, FURTHEST, FURTHEST], uncovers).await?;
        let (size, ratio) = (view.size.map(|side| side.min(FURTHEST)), view.ratio);
        let pixels = |length: f32| (length * ratio).round() as usize;
        let (mut whole, mut corner) = (Picture::blank(pixels(size[0]).max(1), pixels(size[1]).max(1)), [0.0; 2]);
        loop {
            let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| pixels(view.origin[side % 2] + view.seen[side]));
            let window = decode(self.screenshot(&[]).await?).await?;
            let part = window.crop(Area { left, top, right: right.max(left), bottom: bottom.max(top) });
            whole.paste(&part, (pixels(view.seen[0]), pixels(view.seen[1])));
            let has_more = |axis: usize| (corner[axis] + 1.0..size[axis] - 1.0).contains(&view.seen[axis + 2]);
            corner = match (has_more(0), has_more(1)) {
                (true, _) => [view.seen[2], corner[1]],
                (false, true) => [0.0, view.seen[3]],
                (false, false) => return Ok(whole),
            };
            view = self.scroll_to(surface, [corner[0], corner[1], size[0], size[1]], uncovers).await?;
        }
    }

    async fn scroll_to(
        &self,
        surface: &Selector,
        wanted: [f32; 4],
        uncovers: bool,
    ) -> Result<PartInView, BrowserError> {
        let look = || async {
            let view: Option<PartInView> = self.run(include_str!("scripts/view.js"), (surface, wanted)).await?;
            view.ok_or_else(|| BrowserError::Missing(surface.clone()))
        };
        let view = look().await?;
        let Some(spot) = view.covered.filter(|_| uncovers) else { return Ok(view) };
        self.points(&[&Target::spot(surface, spot)], 1, false).await?;
        look().await
    }
}

/// Off the async threads.
pub(super) async fn decode(file: Vec<u8>) -> Result<Picture, BrowserError> {
    let picture = tokio::task::spawn_blocking(move || Picture::decode(&file)).await;
    picture.map_err(|error| BrowserError::Driver(error.to_string()))?.map_err(BrowserError::Picture)
}
