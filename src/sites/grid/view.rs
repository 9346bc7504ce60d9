//! Seeing a grid game's board: in its elements, or in a picture if the site config names no cells.

use std::{collections::BTreeSet, time::Instant};

use async_trait::async_trait;
use itertools::Itertools;

use super::{Config, config::Input};
use crate::{
    browser::{Action, BrowserError, Button, Detail, ENTER, Page, Selector, Target},
    puzzles::{Grid, GridPuzzle, ParseError},
    sites::{
        Halt, Round,
        pixels::Surface,
        round::{Sight, Signs, View},
    },
    vision::{Board, Element, Picture, SeenCell},
};

pub(super) type Cells = Grid<ShownCell>;

#[derive(Clone)]
pub(super) struct ShownCell {
    pub text: String,
    pub traits: BTreeSet<String>,
    pub target: Target,
}

impl ShownCell {
    pub fn action(&self, input: Input, sign: char) -> Action {
        match input {
            Input::Click => Action::Click(self.target.clone(), Button::Left),
            Input::RightClick => Action::Click(self.target.clone(), Button::Right),
            Input::Type => Action::Keys(sign.into()),
            Input::Enter => Action::Keys(ENTER.into()),
        }
    }
}

/// All that a puzzle is read from.
pub(super) struct Reading {
    board: Board,
    elements: Vec<Element>,
    margins: [Vec<String>; 3],
}

impl Reading {
    /// `None` unless the cells stand in rows and columns.
    pub async fn of(config: &Config, page: &Page) -> Result<Option<Self>, BrowserError> {
        let [rows, columns, caption] = config.margins().map(|own| (own, Detail::Look));
        let mut found =
            page.survey(&[(&config.selectors.cells, Detail::Traits), rows, columns, caption]).await?.matches;
        let elements = found.remove(0);
        let margins = [0, 1, 2].map(|place| found[place].iter().map(|own| own.shown_text.clone()).collect());
        Ok(Board::of_elements(&elements).map(|board| Self { board, elements, margins }))
    }

    pub fn classes(&self) -> Grid<String> {
        let classes = |cell: &SeenCell| self.elements[cell.element?].attributes.get("class").cloned();
        self.board.map(|cell| classes(cell).unwrap_or_default())
    }

    pub fn puzzle<P: GridPuzzle>(&self, config: &Config) -> Result<P, ParseError> {
        let markup = self.classes().map_cells(|cell, classes| (self.board[cell].text.clone(), classes.clone()));
        P::from_clues(&config.clues(&markup, self.board.walled_regions(), self.margins.clone()))
    }
}

pub(super) struct GridView<'a> {
    config: &'a Config,
    surface: Surface<'a>,
    /// The board's rows and columns.
    size: (usize, usize),
}

impl<'a> GridView<'a> {
    /// Waits for a board, and reads its cells and its puzzle.
    pub async fn find<P: GridPuzzle>(config: &'a Config, round: &mut Round<'_>) -> Result<(Self, Cells, P), Halt> {
        let (page, selectors) = (round.site.page, &config.selectors);
        let mut view = Self { config, surface: Surface::new(&selectors.board), size: (0, 0) };
        let reading = if selectors.cells.is_empty() && P::HAS_PLAIN_DIGITS {
            let board = view.find_in_pictures::<P>(round).await?;
            board.map(|board| Reading { board, elements: Vec::new(), margins: Default::default() })
        } else {
            let has_board = || async { Ok(Reading::of(config, page).await?.is_some()) };
            page.wait_until(&selectors.cells, Default::default(), has_board).await?;
            Reading::of(config, page).await?
        };
        let reading = reading.ok_or_else(|| view.no_board())?;
        view.size = reading.board.size();
        let puzzle = reading.puzzle(config).map_err(|why| {
            let places = [view.place()].into_iter().chain(config.margins()).filter(|own| !own.is_empty());
            Halt::Page(format!("{why}, as read from {}", places.format(" and ")))
        })?;
        let cells = view.cells(&reading.board, &reading.elements);
        Ok((view, cells, puzzle))
    }

    async fn find_in_pictures<P: GridPuzzle>(&mut self, round: &mut Round<'_>) -> Result<Option<Board>, Halt> {
        let since = Instant::now();
        loop {
            let is_last_look = since.elapsed() >= round.site.page.patience();
            let is_puzzle = |board: &Board| P::from_clues(&board.clues()).is_ok();
            let board = self.surface.read_first(round, move |picture| in_picture(picture, is_puzzle)).await?;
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

    fn cells(&self, board: &Board, elements: &[Element]) -> Cells {
        let targets = self.surface.targets(board, &self.config.selectors.cells);
        board.map_cells(|(row, column), cell| ShownCell {
            text: cell.text.clone(),
            traits: cell.element.map(|index| elements[index].traits.clone()).unwrap_or_default(),
            target: targets[row * board.width() + column].clone(),
        })
    }
}

#[async_trait]
impl View for GridView<'_> {
    type Board = Cells;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Cells>, Halt> {
        let (Config { options, selectors, .. }, size) = (self.config, self.size);
        let text = Some((&selectors.results, &options.phrases));
        let signs = Signs { won: selectors.won.as_ref(), text, ..Signs::default() };
        let (said, [elements]) = signs.look(round.site.page, [(&selectors.cells, Detail::Traits)]).await?;
        let is_ours = move |board: &Board| board.size() == size;
        let board = match selectors.cells.is_empty() {
            true => self.surface.read_again(round, &said, move |picture| in_picture(picture, is_ours)).await?,
            false => Board::of_elements(&elements).filter(is_ours),
        };
        Ok(Sight { board: board.map(|board| self.cells(&board, &elements)), said })
    }

    fn only_surveys(&self) -> bool {
        !self.config.selectors.cells.is_empty()
    }

    fn no_board(&self) -> Halt {
        Halt::Page(format!("no board of {} can be seen in {}", self.config.game, self.place()))
    }

    fn no_verdict(&self) -> Halt {
        let Config { game, options, selectors } = self.config;
        match &selectors.won {
            Some(won) => Halt::Page(format!(
                "nothing on the page matches {}, and no line has any of sites.{game}.lost_words",
                **won
            )),
            None if options.empty_input.as_ref().is_some_and(Vec::is_empty) => Halt::Page(format!(
                "{}, or the page wants its empty cells marked (setting sites.{game}.empty_input)",
                Halt::no_phrase(game)
            )),
            None => Halt::no_phrase(game),
        }
    }
}

fn in_picture(picture: &Picture, is_wanted: impl Fn(&Board) -> bool) -> Option<Board> {
    Board::ruled(picture, |board| Some(board.with_digits(picture)).filter(&is_wanted))
}
