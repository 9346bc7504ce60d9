//! From a page that has just loaded to a board that can be played.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::Itertools;

use super::{
    config::Config,
    controls::{Controls, is_label},
    find::{Search, Wanted},
    gates::{Gates, OWN_START, Step},
    read::Found,
    recipe::Recipe,
};
use crate::{
    browser::{Action, BrowserError, Selector, pause_after},
    sites::{Halt, Round},
    vision::{Scene, SeenBoard, scene::Survey},
};

/// A page gets so long to show a board when there is nothing left to try.
const LAST_WAIT: Duration = Duration::from_secs(3);

/// No step is begun after this.
const LONGEST: Duration = Duration::from_secs(8);

/// Room under a board for its pad or its keyboard, in CSS pixels.
const BELOW_BOARD: f32 = 160.0;

pub(super) struct Start<'s> {
    pub config: &'s Config,
    pub recipe: &'s Recipe,
    pub only: Option<&'s str>,
    pub gates: Gates,
    /// The latest look.
    pub search: Option<Search>,
}

impl Start<'_> {
    pub async fn find_board(&mut self, round: &mut Round<'_>) -> Result<Found, Halt> {
        let (page, began, labels) = (round.site.page, Instant::now(), &self.config.labels);
        let (mut since, mut approach, mut has_grown, mut earlier) = (began, page.approach(), false, None);
        loop {
            let is_last_look = since.elapsed() >= LAST_WAIT;
            let scene = match page.scene(false).await {
                // A step may have led to another page.
                Err(BrowserError::Script(_)) if !is_last_look => continue,
                scene => Arc::new(scene?),
            };
            let wanted = Wanted::new(self.only, &self.recipe.game, self.config, &scene);
            let search = self.search.insert(
                Search::make(Some(page), Survey { scene: Arc::clone(&scene), pictures: Vec::new() }, &wanted).await?,
            );
            round.keep_survey(search.survey());
            round.show_page().await;
            let board = search.found.as_ref().map(|found| &found.board);
            let canvas = || scene.pictures().into_iter().find(|&part| scene.parts[part].tag == "canvas");
            if let Some(height) = lack_of_room(&scene, board, canvas(), self.config).filter(|_| !has_grown) {
                has_grown = true;
                page.grow(height).await?;
                pause_after(since).await;
                continue;
            }

            let cover = board.map_or_else(|| search.boards.iter().find_map(SeenBoard::cover), SeenBoard::cover);
            let is_ready = board.is_some() && cover.is_none();
            let is_due = since.elapsed() >= OWN_START;
            let captions = if is_ready || !is_due && self.recipe.start.is_empty() {
                Vec::new()
            } else {
                search.captions().await?
            };
            let controls = Controls::of(&scene, &captions);
            let step = match self.gates.of_recipe(&self.recipe.start, &controls, page).await? {
                Some(step) => Some(step),
                None if is_ready => self.gates.beginning(&scene, &controls, labels),
                None if !is_due || began.elapsed() > LONGEST => None,
                None => {
                    if self.gates.taken.is_empty()
                        && let Some(refusal) = round.site.refusal().await.filter(|_| search.boards.is_empty())
                    {
                        return Err(Halt::Blocked(refusal));
                    }
                    let is_game = search.is_named || board.is_some();
                    let closing = cover
                        .filter(|_| is_game)
                        .and_then(|layer| self.gates.closing(&scene, layer, &controls, labels, true));
                    closing.or_else(|| self.gates.starting(&scene, &controls, labels, is_game))
                }
            };
            if !is_ready {
                let holder = search.boards.first().map_or(0, |board| board.holder);
                page.dismiss(&mut approach, &Selector::of(&scene.path(holder))).await?;
            }
            if let Some(step) = step.filter(|step: &Step| is_ready || !step.answers_consent(&scene, round)) {
                for control in step.actions.iter().flat_map(Action::targets) {
                    round.site.permit_press(control).await?;
                }
                self.gates.take(step, page, &scene, labels, !is_ready && (search.is_named || board.is_some())).await?;
                tokio::time::sleep(round.site.crawl_delay).await;
                since = Instant::now();
                continue;
            }

            // A board may be dealt cell by cell, or still be sliding in.
            let now =
                search.found.as_ref().filter(|_| is_ready).map(|found| (found.puzzle.clone(), found.board.bounds()));
            let is_known = self.gates.taken.is_empty() && !self.recipe.input.is_empty();
            let is_steady = std::mem::replace(&mut earlier, now) == earlier || is_known || is_last_look;
            match search.found.take_if(|_| is_ready && is_steady) {
                Some(found) => return Ok(found),
                None if is_last_look => return Err(self.why_not(round).await),
                None => pause_after(since).await,
            }
        }
    }

    /// How far it got.
    async fn why_not(&self, round: &Round<'_>) -> Halt {
        if let Some(refusal) = round.site.refusal().await {
            return Halt::Blocked(refusal);
        }
        let Some(search) = &self.search else { return Halt::Overdue };
        let is_played = |board: &SeenBoard| {
            board.cells.size() == (6, 5) && board.texts().values()[..5].iter().all(|text| !text.is_empty())
        };
        if self.recipe.game == "wordle" && search.boards.iter().any(is_played) {
            return Halt::AlreadyPlayed;
        }
        let sizes =
            search.boards.iter().map(|board| board.cells.size()).filter(|size| size.0.min(size.1) > 2).unique().take(3);
        let seen = match (&search.found, sizes.map(|(rows, columns)| format!("{rows}x{columns}")).join(", ")) {
            (Some(found), _) => format!("the {} board stays covered", found.game),
            (None, sizes) if sizes.is_empty() => {
                "there is no puzzle on the page: nothing on it is laid out as a board".to_owned()
            }
            (None, sizes) => format!(
                "there is no puzzle on the page: its lattices ({sizes}) read as {}",
                self.only.map_or("no game".into(), |game| format!("no {game}"))
            ),
        };
        let tried = self
            .gates
            .taken
            .iter()
            .map(|name| if !is_label(name) { "a control without a label".into() } else { format!("{name:?}") })
            .join(", ");
        Halt::Unsolved(if tried.is_empty() { seen } else { format!("{seen}, after pressing {tried}") })
    }
}

/// In CSS pixels. Some pages take clicks wrongly once they are scrolled, and none is quicker for it.
fn lack_of_room(scene: &Scene, board: Option<&SeenBoard>, canvas: Option<usize>, config: &Config) -> Option<u32> {
    let bottoms = board
        .map(|board| board.bounds()[3] + BELOW_BOARD * scene.ratio)
        .into_iter()
        .chain(canvas.map(|part| scene.parts[part].rect[3]));
    let end = scene.parts.iter().filter(|part| part.is_shown).map(|part| part.rect[3]).fold(0.0, f32::max);
    let needed = (bottoms.reduce(f32::max)?.min(end) / scene.ratio).min(config.tallest_window as f32);
    let lack = needed - scene.window[1] / scene.ratio;
    (lack > 4.0).then_some(lack as u32 + 24)
}
