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
use self::typing::Typist;
use super::{Halt, Phase, Player, Round, Verdict};
use crate::{
    browser::{BrowserError, Page},
    puzzles::{Dictionary, wordtwist::Board},
};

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

    async fn play(&self, size: &Size, round: &mut Round<'_>) -> Result<(), Halt> {
        let (page, selectors) = (round.site.page, &self.config.selectors);
        self.open_board(round, &size.entry).await?;
        round.progress.is_dealt = true;
        let board = self.start_clock(page).await?;
        let clock = self.time_left(page).await?.unwrap_or(size.clock);
        let stop_at = Instant::now() + clock.saturating_sub(self.config.options.margin);

        round.begin_reading().await?;
        let rows = board.rows().iter().map(|row| row.concat()).collect_vec();
        round.progress.variant = board.size();
        round.progress.puzzle = Some(json!({ "board": rows }));
        let (id, listed) = self.board_data(page).await?;
        let (dictionary, known) = (Arc::clone(&self.dictionary), Arc::clone(&round.progress.known_words));
        let words = round.solve(move || choice::words(&board, &dictionary, &known, listed.as_deref())).await?;
        let best = words.iter().take(10).map(|word| json!({ "word": word.word, "points": word.points })).collect_vec();
        round.progress.puzzle = Some(json!({ "board": rows, "board_id": id, "best": best }));

        let findings = format!("read a {} board, and found {} words", round.progress.variant, words.len());
        let targets = [selectors.field.clone(), selectors.finish.clone()];
        round.begin_entry(findings, page.screenshot_marking(&targets)).await?;
        round.allow(clock);
        let typed = Typist::new(&self.config, page).type_words(round, &words, stop_at).await;
        round.phase(Phase::Wait);
        // The page submits itself when its clock runs out, and typing then fails.
        if !page.has(&selectors.results).await? {
            typed?;
            round.site.trail.capture(page, "entered").await?;
            page.click(&selectors.finish).await?;
            round.progress.submitted = true;
            self.confirm(round).await?;
        }
        round.progress.verdict = Some(Verdict::Won);
        // The last words may have counted after our last look. A far higher figure is someone's record.
        if let Some(count) = round.progress.score {
            let last = self.config.score_near(count, &page.whole_text().await?);
            round.progress.score = last.filter(|last| (count..=count + count / 10).contains(last)).or(Some(count));
        }
        Ok(())
    }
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
        match page.poll(site.settings.deadlines.page, loaded).await? {
            Some(true) => Err(Halt::Page("the page says that it could not load the board".into())),
            _ => Ok(()),
        }
    }

    /// A button that shows before it works is clicked again.
    async fn start_clock(&self, page: &Page) -> Result<Board, Halt> {
        const TRIES: u32 = 3;
        let selectors = &self.config.selectors;
        let letters =
            || async { Ok(square(&page.run::<Vec<_>>(include_str!("tiles.js"), (&selectors.tiles,)).await?)) };
        for number in 1..=TRIES {
            if number == 1 || page.shows(&selectors.start).await? {
                page.click(&selectors.start).await?;
            }
            if let Some(board) = page.poll(page.patience() / 2, letters).await? {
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

    async fn confirm(&self, round: &Round<'_>) -> Result<(), Halt> {
        let (page, selectors, deadlines) = (round.site.page, &self.config.selectors, round.site.settings.deadlines);
        let results = || async { Ok(page.has(&selectors.results).await?.then_some(())) };
        let asked =
            || async { Ok(results().await?.map(|()| false).or(page.shows(&selectors.confirm).await?.then_some(true))) };
        let was_asked = page.poll(deadlines.element, asked).await?;
        if was_asked == Some(true) {
            page.click(&selectors.confirm).await?;
        }
        let unseen = || match was_asked {
            Some(_) => BrowserError::Missing(selectors.results.clone()).into(),
            None => Halt::Page(format!("nothing on the page matches {} or {}", selectors.confirm, selectors.results)),
        };
        page.poll(deadlines.verdict, results).await?.ok_or_else(unseen)
    }
}
