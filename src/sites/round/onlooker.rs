//! Someone who watches a round being played.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::Phase;
use crate::{browser::Page, vision::Picture};

pub trait Onlooker: Sync {
    /// With its length, if that is known.
    fn begin(&self, phase: Phase, length: Option<Duration>);

    fn wants_frame(&self) -> bool;

    /// `cost` is how long it held up the play.
    fn show(&self, frame: Option<Frame>, cost: Duration);
}

#[derive(Clone)]
pub enum Frame {
    Screenshot(Vec<u8>),
    /// One that the player took for itself.
    Seen(Arc<Picture>),
}

impl Frame {
    pub fn into_png(self) -> Option<Vec<u8>> {
        match self {
            Self::Screenshot(png) => Some(png),
            Self::Seen(picture) => picture.to_png(),
        }
    }
}

/// Takes a screenshot if one is wanted, and says how long that took. A driver makes one call at a time, so this is
/// done between the player's own calls, and only where the page can wait.
pub async fn show_page(page: &Page, onlooker: &dyn Onlooker) -> Duration {
    let since = Instant::now();
    if onlooker.wants_frame() {
        let screenshot = page.screenshot(&[]).await.ok();
        onlooker.show(screenshot.map(Frame::Screenshot), since.elapsed());
    }
    since.elapsed()
}
