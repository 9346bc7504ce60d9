//! Surveying a whole page, of which nothing is known.

use serde_json::Value;

use super::{BrowserError, Page, Selector, Target};
use crate::vision::{Scene, Spot};

/// Adverts bring many frames, and a game's is among the largest.
const MOST_FRAMES: usize = 2;
const SMALLEST_FRAME: f32 = 200.0;

const SCRIPT: &str = concat!(
    "(isQuick) => {",
    include_str!("scripts/hush.js"),
    include_str!("scripts/describe.js"),
    include_str!("scripts/scene.js"),
    "hush(false); return scene(isQuick); }"
);

impl Page {
    /// A quick one does not tell what lies over what.
    pub async fn scene(&self, is_quick: bool) -> Result<Scene, BrowserError> {
        let (mut scene, mut frames) = self.scene_here(is_quick).await?;
        let side = |part: usize| {
            let [left, top, right, bottom] = scene.parts[part].rect;
            (right - left).min(bottom - top)
        };
        frames.retain(|&(_, part)| side(part) >= SMALLEST_FRAME);
        frames.sort_by(|one, other| side(other.1).total_cmp(&side(one.1)));
        for (frame, part) in frames.into_iter().take(MOST_FRAMES) {
            // A frame may go at any time, and can still be looked at as a picture.
            if self.enter(frame).await.is_ok() {
                let inside = self.scene_here(is_quick).await;
                self.leave_frames().await?;
                inside.into_iter().for_each(|(inside, _)| scene.add_frame(part, inside));
            }
        }
        Ok(scene)
    }

    async fn scene_here(&self, is_quick: bool) -> Result<(Scene, Vec<(Value, usize)>), BrowserError> {
        let (json, frames): (String, _) = self.run(SCRIPT, (is_quick,)).await?;
        Ok((serde_json::from_str(&json)?, frames))
    }

    /// Those of earlier pages in this tab.
    pub async fn forget_alerts(&self) -> Result<(), BrowserError> {
        self.run("() => { try { window.sessionStorage.removeItem('puzzlehandAlerts'); } catch {} }", ()).await
    }

    /// Takes short animations to their ends, so that the next move need not wait for them.
    pub async fn skip_animations(&self) -> Result<(), BrowserError> {
        self.run(include_str!("scripts/skip_animations.js"), ()).await
    }
}

impl Target {
    /// A spot of a scene, which lies in this part.
    pub fn in_scene(scene: &Scene, part: usize, (x, y): Spot) -> Self {
        let part = scene.outside_frames(part);
        let [left, top, ..] = scene.parts[part].extent();
        Self::spot(&Selector::of(&scene.path(part)), (x - left, y - top))
    }
}
