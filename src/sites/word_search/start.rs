//! From wherever the browser is to a new puzzle: the advert, the menu, or the last round's dialog.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::Itertools;
use parking_lot::Mutex;

use super::{Config, Scene, WordSearchPlayer, scene::Menu};
use crate::{
    browser::{Action, BrowserError, Page, Selector, Target},
    puzzles::word_search::Difficulty,
    sites::{Halt, Phase, Round, css},
    vision::{Picture, Spot, rect, scene::Part, word_search::SeenPuzzle},
};

const LOOK_EVERY: Duration = Duration::from_millis(60);

/// A button that has had no effect for this long is pressed again, more slowly.
const BUTTON_PATIENCE: Duration = Duration::from_millis(1200);
const MOST_PRESSES: usize = 4;

/// Less of the picture than this changes while a clock ticks.
const STILL: f32 = 0.001;

/// In pixels, of its height.
const SMALLEST_GAME: f32 = 200.0;

impl WordSearchPlayer {
    /// Returns the puzzle's first picture, and what it shows.
    pub(super) async fn start_puzzle(
        config: &Config,
        round: &mut Round<'_>,
        wanted: Difficulty,
    ) -> Result<(Arc<Picture>, SeenPuzzle), Halt> {
        let (page, options) = (round.site.page, &config.options);
        let last_won = page.take_note().await?.and_then(|note| note.parse::<Difficulty>().ok());
        round.allow(options.load);
        let (frame, give_up) = (&config.selectors.frame, Instant::now() + options.load);
        let click = |spot| [Action::click(Target::spot(frame, spot))];
        let (mut earlier, mut pressed, mut presses) = (None::<Arc<Picture>>, None::<(Spot, Instant)>, 0);
        let mut gates = options.gates.iter().cycle();
        while Instant::now() < give_up && presses < MOST_PRESSES {
            let picture = Arc::new(page.picture(frame, true).await?);
            let own = config.clone();
            let button = match round.read_picture(Arc::clone(&picture), move |picture| own.scene(picture)).await? {
                Scene::Menu(menu) => Some(Self::next_button(config, &menu, wanted)),
                Scene::Dialog(dialog) if last_won == Some(wanted) => Some(dialog.new_puzzle),
                Scene::Dialog(dialog) => Some(dialog.home),
                Scene::Other => None,
            };
            let is_still = earlier.is_some_and(|earlier| earlier.change(&picture, picture.area()) < STILL);
            match (button, pressed) {
                (Some(button), Some((last, when))) if is_near(button, last) && when.elapsed() < BUTTON_PATIENCE => {}
                (Some(button), _) => {
                    presses = if pressed.is_some_and(|(last, _)| is_near(button, last)) { presses + 1 } else { 0 };
                    page.perform(&click(button), options.paces.after(presses)).await?;
                    pressed = Some((button, Instant::now()));
                }
                (None, _) if is_still => {
                    round.phase(Phase::Read);
                    if let Some(reading) =
                        round.read_picture(Arc::clone(&picture), |picture| SeenPuzzle::new(picture, None)).await?
                    {
                        return Ok((picture, reading));
                    }
                    round.phase(Phase::Open);
                    let (width, height) = (picture.area().width() as f32, picture.area().height() as f32);
                    match gates.next().filter(|_| pressed.is_none()) {
                        Some([x, y]) => page.perform(&click((x * width, y * height)), options.paces.after(1)).await?,
                        None => page.perform(&[Action::ParkPointer], options.paces.after(0)).await?,
                    }
                }
                (None, _) => {}
            }
            earlier = Some(picture);
            tokio::time::sleep(LOOK_EVERY).await;
        }
        Err(Halt::Page(match presses {
            MOST_PRESSES => "the game does not answer a click (settings sites.word-search.menu and paces)".to_owned(),
            _ => format!(
                "no menu or puzzle shows in {} (settings sites.word-search.gates, colours and load)",
                config.selectors.frame
            ),
        }))
    }

    /// Stays on the page if the last round has left it ready. Returns the site config as it has to be there.
    pub(super) async fn open_game(&self, round: &Round<'_>) -> Result<Config, Halt> {
        let (site, options, selectors) = (round.site, &self.config.options, &self.config.selectors);
        let note = site.page.take_note().await?;
        if note.is_some() && site.address.contains(&site.page.url().await?) {
            site.page.leave_note(note.as_deref()).await?;
        } else {
            // The address may be that of the game's own page.
            let is_entry = site.address.0.path().trim_end_matches('/').ends_with(&options.entry);
            let entry = if is_entry { site.address.0.as_str().trim_end_matches('/') } else { &options.entry };
            site.open(entry, Some(&selectors.frame)).await?;
            round.allow(options.pre_roll);
        }
        let config = Mutex::new(self.config.clone());
        let is_over = || async {
            if site.page.shows(&selectors.proceed).await? {
                site.page.press(&selectors.proceed).await?;
            }
            if site.page.has(&selectors.frame).await? {
                return site.page.shows(&selectors.frame).await;
            }
            Ok(self
                .frame_with_game(site.page)
                .await?
                .map(|css| site.replace(&mut config.lock().selectors.frame, css))
                .is_some())
        };
        site.page.wait_until(&selectors.frame, options.pre_roll, is_over).await?;
        Ok(config.into_inner())
    }

    /// A selector for the frame or the canvas that shows the game's menu or its dialog, which an advert's does not.
    async fn frame_with_game(&self, page: &Page) -> Result<Option<String>, BrowserError> {
        let scene = page.scene(true).await?;
        let is_large = |part: &Part| {
            part.is_shown && matches!(part.tag.as_str(), "iframe" | "canvas") && rect::size(part.rect).1 > SMALLEST_GAME
        };
        for part in scene.parts.iter().positions(is_large).filter(|&part| scene.places(part).is_some()).collect_vec() {
            let picture = page.picture(&Selector::of(&scene.path(part)), false).await;
            if picture.is_ok_and(|picture| !matches!(self.config.scene(&picture), Scene::Other)) {
                return Ok(css::for_parts(&page.source().await?, &scene, &[part]));
            }
        }
        Ok(None)
    }

    fn next_button(config: &Config, menu: &Menu, wanted: Difficulty) -> Spot {
        match menu.switches_on.first() {
            _ if menu.chosen != wanted => menu.spot(config.options.menu.place_of(wanted)),
            Some(&off) if wanted != Difficulty::Maniac => off,
            _ => menu.play,
        }
    }
}

fn is_near(one: Spot, other: Spot) -> bool {
    (one.0 - other.0).hypot(one.1 - other.1) < 10.0
}
