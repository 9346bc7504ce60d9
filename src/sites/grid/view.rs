//! Seeing a grid game's board: in its elements, or in a picture if the site config names no cells.

use std::time::Instant;

use async_trait::async_trait;

use super::Config;
use crate::{
    browser::{BrowserError, Detail, Selector, Target},
    puzzles::{Grid, GridPuzzle, ParseError},
    sites::{
        Halt, PageError, Round,
        pixels::Surface,
        round::{Sight, Signs, View},
        saved,
    },
    vision::{Board, Picture},
};

pub(super) struct Cells {
    /// With `.` for an empty cell.
    pub signs: Grid<char>,
    /// Row by row.
    pub targets: Vec<Target>,
}

pub(super) struct GridView<'a> {
    config: &'a Config,
    game: &'static str,
    surface: Surface<'a>,
    /// The board's width and height.
    size: (usize, usize),
}

impl<'a> GridView<'a> {
    /// Waits for a board, and reads its puzzle.
    pub async fn find<P: GridPuzzle>(config: &'a Config, round: &mut Round<'_>) -> Result<(Self, P), Halt> {
        let (page, selectors) = (round.site.page, &config.selectors);
        let mut view = Self { config, game: P::NAME, surface: Surface::new(&selectors.board), size: (0, 0) };
        let board = if selectors.cells.is_empty() {
            view.find_in_pictures::<P>(round).await?
        } else {
            let board = || async {
                Ok::<_, BrowserError>(Board::of_elements(&page.elements(&selectors.cells, Detail::Look).await?))
            };
            page.wait_until(&selectors.cells, Default::default(), || async { Ok(board().await?.is_some()) }).await?;
            board().await?
        };
        let board = board.ok_or_else(|| view.no_board())?;
        view.size = (board.width(), board.height());
        let unlike = |why| Halt::Page(format!("{why}, as read from {}", view.place()));
        let puzzle = puzzle_on(&board).map_err(unlike)?;
        Ok((view, puzzle))
    }

    async fn find_in_pictures<P: GridPuzzle>(&mut self, round: &mut Round<'_>) -> Result<Option<Board>, Halt> {
        let since = Instant::now();
        loop {
            let is_last_look = since.elapsed() >= round.site.page.patience();
            let board = self
                .surface
                .read_first(round, |picture| in_picture(picture, |board| puzzle_on::<P>(board).is_ok()))
                .await?;
            if board.is_some() || is_last_look {
                return Ok(board);
            }
            self.surface.try_another(round, since).await?;
        }
    }

    fn place(&self) -> &Selector {
        let selectors = &self.config.selectors;
        if selectors.cells.is_empty() { &selectors.board } else { &selectors.cells }
    }
}

#[async_trait]
impl View for GridView<'_> {
    type Board = Cells;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Cells>, Halt> {
        let (Config { options, selectors }, size) = (self.config, self.size);
        let signs =
            Signs { won: Some(&selectors.won), text: Some((&selectors.results, &options.phrases)), ..Signs::default() };
        let (said, [cells]) = signs.look(round.site.page, [(&selectors.cells, Detail::Look)]).await?;
        let is_ours = move |board: &Board| (board.width(), board.height()) == size;
        let board = match selectors.cells.is_empty() {
            true => self.surface.read_again(round, &said, move |picture| in_picture(picture, is_ours)).await?,
            false => Board::of_elements(&cells).filter(is_ours),
        };
        let cells = |board: Board| Cells {
            signs: board.map(|cell| cell.text.chars().next().unwrap_or('.')),
            targets: self.surface.targets(&board, &selectors.cells),
        };
        Ok(Sight { board: board.map(cells), said })
    }

    fn no_board(&self) -> Halt {
        Halt::Page(format!("no board of {} can be seen in {}", self.game, self.place()))
    }

    fn no_verdict(&self) -> Halt {
        let (won, game) = (&*self.config.selectors.won, self.game);
        Halt::Page(format!("nothing on the page matches {won}, and no line has any of sites.{game}.lost_words"))
    }
}

impl Config {
    /// A saved page has no layout, so its board is taken to be a square whose cells come row by row.
    pub(crate) fn read_saved_page<P: GridPuzzle>(&self, html: &str) -> Result<P, PageError> {
        let texts = saved::select(html, &self.selectors.cells, |cell| {
            cell.attr("value").map_or_else(|| cell.text().collect(), str::to_owned).trim().to_owned()
        })?;
        let texts = Grid::new(texts.len().isqrt(), texts).filter(|texts| texts.width() == texts.height());
        let texts =
            texts.ok_or_else(|| PageError::Unexpected(format!("{} does not hold a square", self.selectors.cells)))?;
        Ok(P::from_board(&texts, &[])?)
    }
}

fn in_picture(picture: &Picture, is_wanted: impl Fn(&Board) -> bool) -> Option<Board> {
    Board::ruled(picture, |board| Some(board.with_digits(picture)).filter(&is_wanted))
}

fn puzzle_on<P: GridPuzzle>(board: &Board) -> Result<P, ParseError> {
    P::from_board(&board.map(|cell| cell.text.clone()), &board.walled_regions())
}
