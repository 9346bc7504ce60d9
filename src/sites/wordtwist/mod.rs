//! Puzzle Baron's Wordtwist: open a board, start the clock, read the letters, type words, finish.

mod choice;
mod config;
mod tally;
mod typing;

use std::{
    borrow::Cow,
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::Itertools;
use serde_json::json;

pub use self::config::{Config, Size};
use self::typing::{RepliesView, Words};
use super::{
    Halt, Opening, Player, Round, Verdict,
    config::Paces,
    round::{Submission, SubmitButton},
};
use crate::{
    browser::{BrowserError, Detail, Page, Selector, poll},
    puzzles::{Dictionary, wordtwist::Board},
    vision::{self, Element},
};

/// Whatever has no element inside it.
const LEAVES: &str = "body :not(:has(*))";

#[derive(
    Debug, Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Strategy {
    #[default]
    Dictionary,
    /// Only the words that the site's own data lists for the board.
    Endpoint,
}

pub struct WordtwistPlayer {
    pub config: Config,
    pub dictionary: Arc<Cow<'static, Dictionary>>,
    pub strategy: Strategy,
}

#[async_trait::async_trait]
impl Player for WordtwistPlayer {
    type Variant = Size;

    fn strategy(&self) -> &'static str {
        self.strategy.into()
    }

    async fn play(&self, size: &Size, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let (page, selectors) = (round.site.page, &self.config.selectors);
        self.open_board(round, &size.entry).await?;
        let dealt = round.deal(opening);
        let board = self.start_clock(page).await?;
        let clock = self.time_left(page).await?.unwrap_or(size.clock);
        let stop_at = Instant::now() + clock.saturating_sub(self.config.options.margin);

        round.begin_reading().await?;
        let rows = board.rows().iter().map(|row| row.concat()).collect_vec();
        let size = board.size();
        round.notes().variant = size.clone();
        round.notes().puzzle = Some(json!({ "board": rows }));
        let (id, listed) = self.board_data(page).await?;
        let (dictionary, known) = (Arc::clone(&self.dictionary), Arc::clone(&round.known_words));
        let words =
            round.solve(move |budget| choice::words(&board, &dictionary, &known, listed.as_deref(), budget)).await?;
        let best = words.iter().take(10).map(|word| json!({ "word": word.word, "points": word.points })).collect_vec();
        round.notes().puzzle = Some(json!({ "board": rows, "board_id": id, "best": best }));

        let (is_paced, paces) = (round.site.is_paced, &self.config.options.paces.0);
        let submission = Submission {
            findings: format!("read a {size} board, and found {} words", words.len()),
            paces: Paces(paces[usize::from(is_paced && paces.len() > 1)..].to_vec()),
            bulk: None,
            button: Some(SubmitButton { confirm: Some(&selectors.confirm), ..SubmitButton::new(&selectors.finish) }),
        };
        let modest_score = is_paced.then(|| round.site.settings.conduct.modest_score.into());
        let goal = Words { config: &self.config, words: &words, stop_at, modest_score, tries: Default::default() };
        round.allow(clock);
        round.submit(dealt, RepliesView::new(&self.config, &words), goal, submission).await
    }
}

/// The letters of the tiles that a selector names, or else of any square of them on the page.
async fn letters(page: &Page, tiles: &Selector) -> Result<Option<Board>, BrowserError> {
    let is_tile = |tile: &Element| {
        tile.shown_text.eq_ignore_ascii_case("qu")
            || matches!(tile.shown_text.as_bytes(), [sign] if sign.is_ascii_alphabetic())
    };
    for tiles in [tiles, &Selector::of(LEAVES)] {
        let elements = page.elements(tiles, Detail::Look).await?;
        let is_square = |board: &vision::Board| board.width() == board.height() && (4..=6).contains(&board.width());
        if let Some(board) = vision::Board::among(&elements, is_tile).find(is_square) {
            return Ok(square(&board.values().iter().map(|cell| cell.text.clone()).collect_vec()));
        }
    }
    Ok(None)
}

/// A board from the text of each tile.
fn square(tiles: &[String]) -> Option<Board> {
    let side = Some(tiles.len().isqrt()).filter(|&side| side > 1 && side * side == tiles.len())?;
    Board::from_rows(&tiles.chunks(side).map(|row| row.join(" ")).collect_vec()).ok()
}

impl WordtwistPlayer {
    async fn open_board(&self, round: &Round<'_>, entry: &str) -> Result<(), Halt> {
        let (site, page, selectors) = (round.site, round.site.page, &self.config.selectors);
        site.open(entry, Some(&selectors.board_link)).await?;
        site.follow(&selectors.board_link, None).await?;
        if !selectors.frame.is_empty() {
            page.wait_for(&selectors.frame).await?;
            let address: String = page.run("(choices) => findAll(choices)[0].src", (&selectors.frame,)).await?;
            site.open(&address, None).await?;
        }
        match page.wait_for(&selectors.start).await {
            Err(missing @ BrowserError::Missing(_)) => Err(Halt::Page(format!(
                "{missing}; if the game is in a frame, name that in sites.wordtwist.selectors.frame"
            ))),
            found => Ok(found?),
        }?;
        // The button shows once the board's data has come.
        let loaded = || async {
            let has_failed = page.shows(&selectors.load_error).await?;
            Ok((has_failed || page.shows(&selectors.start).await?).then_some(has_failed))
        };
        match poll(site.settings.deadlines.page, loaded).await? {
            Some(true) => Err(Halt::Page("the page says that it could not load the board".into())),
            _ => Ok(()),
        }
    }

    /// A button that shows before it works is clicked again.
    async fn start_clock(&self, page: &Page) -> Result<Board, Halt> {
        const TRIES: u32 = 3;
        let selectors = &self.config.selectors;
        for number in 1..=TRIES {
            if number == 1 || page.shows(&selectors.start).await? {
                page.press(&selectors.start).await?;
            }
            if let Some(board) = poll(page.patience() / 2, || letters(page, &selectors.tiles)).await? {
                return page.wait_for(&selectors.field).await.map(|()| board).map_err(Halt::from);
            }
        }
        Err(Halt::Page(format!("no square of letters shows in {}, or anywhere else", selectors.tiles)))
    }

    async fn time_left(&self, page: &Page) -> Result<Option<Duration>, BrowserError> {
        let text = page.whole_text().await?;
        let seconds = self.config.options.patterns.clock.captures(&text).and_then(|found| {
            let [minutes, seconds] = [1, 2].map(|part| found.get(part)?.as_str().parse::<u8>().ok().map(u64::from));
            Some(minutes? * 60 + seconds?)
        });
        Ok(seconds.filter(|&seconds| seconds > 0).map(Duration::from_secs))
    }

    /// The board's id, and its word list if the strategy takes that.
    async fn board_data(&self, page: &Page) -> Result<(String, Option<Vec<String>>), Halt> {
        let Config { options, selectors } = &self.config;
        let addresses = if self.strategy == Strategy::Endpoint { &options.board_data[..] } else { &[] };
        let (id, listed): (_, Option<_>) =
            page.run(include_str!("board_data.js"), (&selectors.board_id, addresses)).await?;
        if self.strategy == Strategy::Endpoint && listed.is_none() {
            return Err(Halt::Page("no address in sites.wordtwist.board_data gave a word list".into()));
        }
        Ok((id, listed))
    }
}
