//! What the screen games' players share. They see only pixels, and send only mouse and key input.

mod config;
mod start;

use std::{convert::Infallible, sync::Arc};

use async_trait::async_trait;

pub use self::config::Config;
pub(super) use self::start::{start, start_level};
use super::{
    Halt, Round, Verdict,
    round::{End, Entry, Sight, View},
};
use crate::{
    browser::{Action, BrowserError, Feed, Page, Target},
    vision::{
        Area, Picture, Rect, Spot,
        screen::{Playfield, SeenGame, Transform},
    },
};

/// The middle of the bar of figures, where a click does nothing.
const HARMLESS: Spot = (600.0, 8.0);

/// How far a channel of a banner may be from its colour, which may shade from one side to the other.
const BANNER_SHADING: u8 = 56;

pub(super) type Reader<Board> = Arc<dyn Fn(&Picture) -> Option<SeenGame<Board>> + Send + Sync>;

pub(super) type ScreenEntry<'r, 'a, Board> = Entry<'r, 'a, ScreenView<'r, Board>>;

pub(super) struct ScreenView<'a, Board> {
    config: &'a Config,
    page: &'a Page,
    pub reader: Reader<Board>,
    /// In place of screenshots.
    pub feed: Option<Feed<'a>>,
    /// Of the game's rectangle, in the frame's picture.
    corner: Spot,
    /// Where the playfield was last seen in that rectangle.
    pub transform: Option<Transform>,
    score_place: Option<Rect>,
    level: Option<u32>,
    /// What to tell the page's next round, after a win.
    next: Option<String>,
    /// The lines of the banner that last showed.
    banner: Option<Vec<String>>,
}

#[async_trait]
impl<Board: Send + Sync + 'static> View for ScreenView<'_, Board> {
    type Board = Board;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Board>, Halt> {
        let seen = self.read(round).await?;
        // A click that was on its way can dismiss a banner, and the game then goes on to the next level.
        let next_level =
            seen.as_ref().and_then(|seen| seen.level).filter(|&now| Some(now) == self.level.map(|first| first + 1));
        let said = self.config.options.banner.phrases.in_heading(self.banner.as_deref().unwrap_or_default());
        Ok(Sight {
            board: seen.filter(|_| self.banner.is_none() && next_level.is_none()).map(|seen| seen.board),
            said: said.with_board_signs(next_level.map(|level| format!("level {level} has begun")), None),
        })
    }

    fn can_wait(&self) -> bool {
        false
    }

    fn no_board(&self) -> Halt {
        let game = self.config.game;
        Halt::Page(match &self.banner {
            Some(lines) if self.config.options.banner.phrases.praise_in(lines) => {
                format!(
                    "the banner says {:?} before the level is finished (setting sites.{game}.banner)",
                    lines.join(" ")
                )
            }
            Some(lines) => format!(
                "the banner says {:?}, which is not in sites.{game}.banner.won_words or lost_words",
                lines.join(" ")
            ),
            None => format!("the board has gone, and no banner shows (setting sites.{game}.banner)"),
        })
    }

    fn no_verdict(&self) -> Halt {
        match self.banner {
            Some(_) => self.no_board(),
            None => Halt::Page(format!("no banner shows (setting sites.{}.banner)", self.config.game)),
        }
    }
}

impl<Board: Send + Sync + 'static> ScreenView<'_, Board> {
    /// Spots are on the playfield.
    pub fn clicks(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<Action> {
        let pixels = spots.into_iter().filter_map(|spot| Some(self.transform?.pixel(spot)));
        pixels.map(|pixel| self.click_pixel(pixel)).collect()
    }

    /// Gives the game the keyboard.
    pub fn focus(&self) -> Vec<Action> {
        self.clicks([HARMLESS])
    }

    /// From now on, looks at the canvas itself if that can be done. Clicks are then not possible.
    pub async fn open_feed(&mut self) -> Result<(), BrowserError> {
        self.feed = Feed::open(self.page, &self.config.frame).await?;
        Ok(())
    }

    /// In the game's rectangle.
    fn click_pixel(&self, (x, y): Spot) -> Action {
        Action::click(Target::spot(&self.config.frame, (x + self.corner.0, y + self.corner.1)))
    }

    /// Takes one picture, and notes any banner in it.
    async fn read(&mut self, round: &mut Round<'_>) -> Result<Option<SeenGame<Board>>, Halt> {
        let (options, reader, last) = (Arc::clone(&self.config.options), Arc::clone(&self.reader), self.transform);
        let picture = match &self.feed {
            Some(feed) => feed.picture().await?,
            None => {
                let whole = self.page.picture(&self.config.frame, true).await?;
                let size = [whole.area().width(), whole.area().height()];
                let [left, top, right, bottom] =
                    [0, 1, 2, 3].map(|side| (options.rectangle[side] * size[side % 2] as f32) as usize);
                self.corner = (left as f32, top as f32);
                whole.crop(Area { left, top, right: right.max(left + 1), bottom: bottom.max(top + 1) })
            }
        };
        let score_place = self.score_place;
        let reading = round.read_picture(Arc::new(picture), move |picture| {
            let (seen, banner) = (reader(picture), &options.banner);
            let playfield =
                seen.as_ref().map(|seen| seen.transform).or(last).map(|transform| Playfield { picture, transform });
            let has_banner = |playfield: &Playfield<'_>| {
                playfield.share(banner.place, |colour| colour.distance(banner.colour) <= BANNER_SHADING) > 0.6
            };
            let covered = playfield.filter(has_banner);
            let last_score = || covered.as_ref()?.number(score_place?);
            let score = seen.as_ref().and_then(|seen| seen.score).or_else(last_score);
            (seen, score, covered.map(|playfield| playfield.text(banner.place)))
        });
        let (seen, score);
        (seen, score, self.banner) = reading.await?;
        round.show_picture();
        round.notes().score = score.map(i64::from).or(round.notes().score);
        if let Some(seen) = &seen {
            (self.transform, self.score_place) = (Some(seen.transform), Some(seen.score_place));
        }
        Ok(seen)
    }
}

/// For input that has had no effect.
pub(super) fn deaf(config: &Config, input: &str) -> Halt {
    Halt::Page(format!("the game does not answer {input} (setting sites.{}.paces)", config.game))
}

pub(super) async fn finish<Board: Send + Sync + 'static>(
    entry: ScreenEntry<'_, '_, Board>,
    played: Result<Infallible, End>,
) -> Result<Verdict, Halt> {
    let ScreenView { page, feed, next, .. } = entry.view;
    let closed = if let Some(feed) = feed { feed.close().await } else { Ok(()) };
    let verdict = End::of(played)?;
    closed?;
    if verdict.is_win() {
        page.leave_note(next.as_deref()).await?;
    }
    Ok(verdict)
}
