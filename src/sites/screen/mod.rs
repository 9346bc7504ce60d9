//! What the screen games' adapters share. They see only pixels, and send only mouse and key input.

mod config;
mod start;

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::Itertools;

pub use self::config::Config;
use super::{Halt, Phase, Round, Verdict, heading};
use crate::{
    browser::{BrowserError, Feed, Stroke, Surface},
    vision::{
        Area, Picture, Spot,
        screen::{SeenGame, Stage, Transform},
    },
};

/// The middle of the bar of figures, where a click does nothing.
const HARMLESS: Spot = (600.0, 8.0);

/// How far a channel of a banner may be from its colour, which may shade from one side to the other.
const BANNER_SHADING: u8 = 56;

/// Why a level's play stops.
pub(super) enum End {
    Verdict(Verdict),
    Halt(Halt),
}

impl<T: Into<Halt>> From<T> for End {
    fn from(halt: T) -> Self {
        Self::Halt(halt.into())
    }
}

pub(super) struct Screen<'a> {
    config: &'a Config,
    surface: Surface<'a>,
    /// In place of screenshots.
    pub feed: Option<Feed<'a>>,
    /// Of the game's rectangle, in the surface's picture.
    corner: Spot,
    /// Where the stage was last seen in that rectangle.
    transform: Option<Transform>,
    level: Option<u32>,
    /// What to tell the page's next round, after a win.
    next: Option<String>,
    signs: Signs,
    /// How often input has not landed.
    pub setbacks: usize,
}

/// Signs of an end that one picture is not enough for.
#[derive(Default)]
struct Signs {
    unknown_since: Option<Instant>,
    has_seen_next_level: bool,
}

impl Screen<'_> {
    /// The board, as soon as one shows. A verdict ends the play.
    pub async fn look<Board: Send + 'static>(
        &mut self,
        round: &mut Round<'_>,
        reader: impl Fn(&Picture) -> Option<SeenGame<Board>> + Copy + Send + 'static,
    ) -> Result<Board, End> {
        let (game, words) = (self.config.game, &self.config.options.banner);
        loop {
            let (reading, banner) = self.glance(round, reader).await?;
            let is_next_level = reading
                .as_ref()
                .and_then(|reading| reading.level)
                .zip(self.level)
                .is_some_and(|(now, first)| now == first + 1);
            let was_next_level = std::mem::replace(&mut self.signs.has_seen_next_level, is_next_level);
            let verdict =
                banner.as_ref().and_then(|lines| heading::verdict(lines, &words.won_words, &words.lost_words));
            if let Some(verdict) = verdict.or((is_next_level && was_next_level).then_some(Verdict::Won)) {
                return Err(End::Verdict(verdict));
            } else if let Some(reading) = reading.filter(|_| banner.is_none() && !is_next_level) {
                self.signs.unknown_since = None;
                return Ok(reading.board);
            } else if self.signs.unknown_since.get_or_insert_with(Instant::now).elapsed() > self.surface.page.patience()
            {
                round.progress.submitted = true;
                return Err(Halt::Page(match banner {
                    Some(lines) => format!(
                        "the banner says {:?}, which is not in sites.{game}.banner.won_words or lost_words",
                        lines.join(" ")
                    ),
                    None => format!("the board has gone, and no banner shows (setting sites.{game}.banner)"),
                })
                .into());
            }
        }
    }

    /// The first board that passes a test, or the first that is seen after the time is up.
    pub async fn watch<Board: Send + 'static>(
        &mut self,
        round: &mut Round<'_>,
        reader: impl Fn(&Picture) -> Option<SeenGame<Board>> + Copy + Send + 'static,
        patience: Duration,
        test: impl Fn(&Board) -> bool,
    ) -> Result<Board, End> {
        let since = Instant::now();
        loop {
            let is_last_look = since.elapsed() >= patience;
            let board = self.look(round, reader).await?;
            if is_last_look || test(&board) {
                return Ok(board);
            }
        }
    }

    /// For when there is nothing left to do.
    pub async fn await_verdict<Board: Send + 'static>(
        &mut self,
        round: &mut Round<'_>,
        reader: impl Fn(&Picture) -> Option<SeenGame<Board>> + Copy + Send + 'static,
    ) -> Result<Infallible, End> {
        round.progress.submitted = true;
        round.phase(Phase::Wait);
        self.watch(round, reader, round.site.settings.deadlines.verdict, |_| false).await?;
        Err(Halt::Page(format!("no banner shows (setting sites.{}.banner)", self.config.game)).into())
    }

    /// Spots are on the stage.
    pub async fn click(&self, spots: impl IntoIterator<Item = Spot>) -> Result<(), BrowserError> {
        let strokes = self.pixels(spots).into_iter().map(Stroke::click).collect_vec();
        self.surface.perform(&strokes, self.config.options.paces.after(self.setbacks)).await
    }

    /// Gives the game the keyboard.
    pub async fn focus(&self) -> Result<(), BrowserError> {
        self.click([HARMLESS]).await
    }

    pub async fn press(&self, keys: &str) -> Result<(), BrowserError> {
        self.surface.page.tap_keys(keys, self.config.options.paces.after(self.setbacks).time_for(1)).await
    }

    /// Begins the input, or ends a dry run with `findings` and a ring on each spot.
    pub async fn begin_entry(&self, round: &mut Round<'_>, findings: String, spots: Vec<Spot>) -> Result<(), Halt> {
        round.begin_entry(findings, self.surface.screenshot_marking(&self.pixels(spots))).await
    }

    /// From now on, looks at the canvas itself if that can be done. Clicks are then not possible.
    pub async fn open_feed(&mut self) -> Result<(), BrowserError> {
        self.feed = Feed::open(self.surface.page, &self.config.frame).await?;
        Ok(())
    }

    /// Where the stage is in the latest picture.
    pub fn transform(&self) -> Option<Transform> {
        self.transform
    }

    /// For input that has had no effect.
    pub fn deaf(&self, input: &str) -> End {
        Halt::Page(format!("the game does not answer {input} (setting sites.{}.paces)", self.config.game)).into()
    }

    pub async fn finish(mut self, round: &mut Round<'_>, played: Result<Infallible, End>) -> Result<(), Halt> {
        let closed = if let Some(feed) = self.feed.take() { feed.close().await } else { Ok(()) };
        let Err(end) = played;
        match end {
            End::Halt(halt) => Err(halt),
            End::Verdict(verdict) => match (round.progress.verdict.insert(verdict), closed?) {
                (Verdict::Won, ()) => Ok(self.surface.page.leave_note(self.next.as_deref()).await?),
                _ => Ok(()),
            },
        }
    }

    fn pixels(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<Spot> {
        let pixels = spots.into_iter().filter_map(|spot| Some(self.transform?.pixel(spot)));
        pixels.map(|(x, y)| (x + self.corner.0, y + self.corner.1)).collect()
    }

    /// What one picture shows: a board, and the lines of a banner.
    async fn glance<Board: Send + 'static>(
        &mut self,
        round: &mut Round<'_>,
        reader: impl Fn(&Picture) -> Option<SeenGame<Board>> + Send + 'static,
    ) -> Result<(Option<SeenGame<Board>>, Option<Vec<String>>), Halt> {
        let (options, last_frame) = (Arc::clone(&self.config.options), self.transform);
        let picture = match &self.feed {
            Some(feed) => feed.picture().await?,
            None => {
                let whole = self.surface.picture().await?;
                let size = [whole.area().width(), whole.area().height()];
                let [left, top, right, bottom] =
                    [0, 1, 2, 3].map(|side| (options.rectangle[side] * size[side % 2] as f32) as usize);
                self.corner = (left as f32, top as f32);
                whole.crop(Area { left, top, right: right.max(left + 1), bottom: bottom.max(top + 1) })
            }
        };
        let sight = round.look(picture, move |picture| {
            let (reading, banner) = (reader(picture), &options.banner);
            let stage = reading
                .as_ref()
                .map(|reading| reading.transform)
                .or(last_frame)
                .map(|frame| Stage { picture, transform: frame });
            let has_banner = |stage: &Stage<'_>| {
                stage.share(banner.place, |colour| colour.distance(banner.colour) <= BANNER_SHADING) > 0.6
            };
            (reading, stage.filter(has_banner).map(|stage| stage.text(banner.place)))
        });
        let (reading, banner) = sight.await?;
        if let Some(reading) = &reading {
            self.transform = Some(reading.transform);
            round.progress.score = reading.score.map(i64::from).or(round.progress.score);
        }
        Ok((reading, banner))
    }
}
