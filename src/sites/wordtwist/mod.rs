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
use self::{
    config::Selectors,
    typing::{RepliesView, Words},
};
use super::{
    Halt, Opening, Player, Round, Verdict, Visit,
    config::Paces,
    css,
    mend::GRACE,
    round::{Submission, SubmitButton},
};
use crate::{
    browser::{BrowserError, Detail, Page, Selector, poll},
    puzzles::{Dictionary, wordtwist::Board},
    vision::{self, Element, rect},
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
        let (page, mut config) = (round.site.page, self.config.clone());
        config.selectors.start = self.open_board(round, &size.entry).await?;
        let dealt = round.deal(opening);
        let board = start_clock(round.site, &mut config.selectors).await?;
        let (config, selectors) = (&config, &config.selectors);
        let clock = self.time_left(page).await?.unwrap_or(size.clock);
        let stop_at = Instant::now() + clock.saturating_sub(self.config.options.margin);

        round.begin_reading().await?;
        let rows = board.rows().iter().map(|row| row.concat()).collect_vec();
        let size = board.size();
        round.notes().variant = size.clone();
        round.notes().puzzle = Some(json!({ "board": rows }));
        let (id, listed) = self.board_data(round.site).await?;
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
        let goal = Words { config, words: &words, stop_at, modest_score, tries: Default::default() };
        round.allow(clock);
        round.submit(dealt, RepliesView::new(config, &words), goal, submission).await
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

/// A button that shows before it works is clicked again. The game's selectors are then mended.
async fn start_clock(site: &Visit<'_>, selectors: &mut Selectors) -> Result<Board, Halt> {
    const TRIES: u32 = 3;
    let page = site.page;
    for number in 1..=TRIES {
        if number == 1 || page.shows(&selectors.start).await? {
            page.press(&selectors.start).await?;
        }
        if let Some(board) = poll(page.patience() / 2, || letters(page, &selectors.tiles)).await? {
            let has_field =
                poll(GRACE, || async { Ok(page.has(&selectors.field).await?.then_some(())) }).await?.is_some();
            let are_lost = [!page.has(&selectors.tiles).await?, !has_field];
            let found = if are_lost.contains(&true) { tiles_and_field(page).await? } else { Default::default() };
            for ((selector, is_lost), css) in
                [&mut selectors.tiles, &mut selectors.field].into_iter().zip(are_lost).zip(found)
            {
                css.filter(|_| is_lost).into_iter().for_each(|css| site.replace(selector, css));
            }
            page.wait_for(&selectors.field).await?;
            site.mend(&mut selectors.finish, true).await?;
            if !page.has(&selectors.confirm).await? {
                site.widen(&mut selectors.confirm);
            }
            site.widen(selectors.results.as_mut());
            return Ok(board);
        }
    }
    Err(Halt::Page(format!("no square of letters shows in {}, or anywhere else", selectors.tiles)))
}

/// Selectors for a square of letters, and for the nearest field that is not further from it than its own width.
async fn tiles_and_field(page: &Page) -> Result<[Option<String>; 2], BrowserError> {
    let (scene, html) = (Arc::new(page.scene(true).await?), page.source().await?);
    let Some(board) = scene.boards().into_iter().find(|board| square(board.texts().values()).is_some()) else {
        return Ok([None, None]);
    };
    let near = rect::grown(board.bounds(), rect::size(board.bounds()).0);
    let fields = scene.parts.iter().positions(|part| {
        part.is_field && part.is_shown && part.rect[1] > board.bounds()[1] && rect::overlap(part.rect, near)
    });
    let field = fields.min_by_key(|&part| rect::distance(scene.parts[part].rect, board.bounds()) as u32);
    Ok([board.parts.values().iter().flatten().copied().collect(), Vec::from_iter(field)]
        .map(|parts| css::for_parts(&html, &scene, &parts)))
}

/// A board from the text of each tile.
fn square(tiles: &[String]) -> Option<Board> {
    let side = Some(tiles.len().isqrt()).filter(|&side| side > 1 && side * side == tiles.len())?;
    Board::from_rows(&tiles.chunks(side).map(|row| row.join(" ")).collect_vec()).ok()
}

impl WordtwistPlayer {
    /// Returns the selector of its start button.
    async fn open_board(&self, round: &Round<'_>, entry: &str) -> Result<Selector, Halt> {
        let (site, page, selectors) = (round.site, round.site.page, &self.config.selectors);
        site.open(entry, Some(&selectors.board_link)).await?;
        site.follow(&selectors.board_link, None).await?;
        if !selectors.frame.is_empty() {
            page.wait_for(&selectors.frame).await?;
            let address: String = page.run("(choices) => findAll(choices)[0].src", (&selectors.frame,)).await?;
            site.open(&address, None).await?;
        }
        let start = match site.find(&selectors.start).await {
            Err(Halt::Browser(missing @ BrowserError::Missing(_))) => Err(Halt::Page(format!(
                "{missing}; if the game is in a frame, name that in sites.wordtwist.selectors.frame"
            ))),
            found => found,
        }?;
        // The button shows once the board's data has come.
        let loaded = || async {
            let has_failed = page.shows(&selectors.load_error).await?;
            Ok((has_failed || page.shows(&start).await?).then_some(has_failed))
        };
        match poll(site.settings.deadlines.page, loaded).await? {
            Some(true) => Err(Halt::Page("the page says that it could not load the board".into())),
            _ => Ok(start),
        }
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
    async fn board_data(&self, site: &Visit<'_>) -> Result<(String, Option<Vec<String>>), Halt> {
        let Config { options, selectors } = &self.config;
        let addresses = if self.strategy == Strategy::Endpoint { &options.board_data[..] } else { &[] };
        addresses.iter().flat_map(|path| site.address.0.join(path)).try_for_each(|url| site.permit(&url))?;
        let (id, listed): (_, Option<_>) =
            site.page.run(include_str!("board_data.js"), (&selectors.board_id, addresses)).await?;
        if self.strategy == Strategy::Endpoint && listed.is_none() {
            return Err(Halt::Page("no address in sites.wordtwist.board_data gave a word list".into()));
        }
        Ok((id, listed))
    }
}
