//! Puzzle Baron's grid games: choose, start, read, solve, fill the cells, submit. Each brings its rules and a site config.

mod config;
mod view;

use std::marker::PhantomData;

use itertools::Itertools;

pub use self::config::Config;
use self::{
    config::Input,
    view::{Cells, GridView},
};
use super::{
    Halt, Opening, Player, Round, Verdict,
    round::{Goal, Move, Submission, SubmitButton},
};
use crate::{
    browser::{Action, Button, ENTER},
    puzzles::{Grid, GridPuzzle, GridSolution},
};

pub struct GridPlayer<P> {
    config: Config,
    rules: PhantomData<P>,
}

impl<P> GridPlayer<P> {
    pub fn new(config: Config) -> Self {
        Self { config, rules: PhantomData }
    }
}

#[async_trait::async_trait]
impl<P: GridPuzzle> Player for GridPlayer<P> {
    type Variant = P::Variant;

    fn strategy(&self) -> &'static str {
        if self.config.selectors.cells.is_empty() { "pixels" } else { "markup" }
    }

    async fn play(&self, variant: &P::Variant, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let (site, Config { options, selectors }) = (round.site, &self.config);
        let entry = options.entries.get(&variant.to_string());
        let entry = entry.ok_or_else(|| Halt::Page(format!("sites.{}.entries lacks {variant}", P::NAME)))?;
        let start = Some(&selectors.start).filter(|start| !start.is_empty());
        site.open(entry, start).await?;
        if let Some(start) = start {
            site.follow(start, None).await?;
        }
        let dealt = round.deal(opening);

        round.begin_reading().await?;
        let (view, puzzle) = GridView::find::<P>(&self.config, round).await?;
        round.notes().puzzle = Some(puzzle.to_json());
        let own = puzzle.clone();
        let solved = round.solve(move |budget| own.solve_within(budget)).await?;
        let GridSolution { grid, is_unique } =
            solved.map_err(|why| Halt::Unsolved(format!("as it was read, {why}")))?;
        // The site's puzzles have one solution, so a clue has been missed.
        if !is_unique || !puzzle.check(&grid) {
            return Err(Halt::Unsolved("as it was read, the puzzle does not have just one solution".into()));
        }
        round.notes().add_to_puzzle("solution", grid.row_texts());

        let variants = P::variants();
        let place = variants.iter().position(|own| own == variant).unwrap_or(0);
        let submission = Submission {
            findings: format!("read and solved a {}x{} board", grid.width(), grid.height()),
            paces: options.paces.clone(),
            bulk: Some(place as f64 / (variants.len() - 1).max(1) as f64),
            button: Some(SubmitButton::new(&selectors.submit)),
        };
        round.submit(dealt, view, Answer { game: P::NAME, grid, input: &options.input }, submission).await
    }
}

struct Answer<'a> {
    game: &'static str,
    grid: Grid<char>,
    input: &'a [Input],
}

impl Answer<'_> {
    /// The cells that do not show their sign, counted row by row.
    fn wrong(&self, cells: &Cells) -> impl Iterator<Item = usize> {
        self.grid.values().iter().zip(cells.signs.values()).positions(|(wanted, shown)| wanted != shown)
    }
}

impl Goal<Cells> for Answer<'_> {
    fn moves(&self, cells: &Cells) -> Result<Vec<Move>, Halt> {
        let action = |cell: usize, input: Input| match input {
            Input::Click => Action::Click(cells.targets[cell].clone(), Button::Left),
            Input::RightClick => Action::Click(cells.targets[cell].clone(), Button::Right),
            Input::Type => Action::Keys(self.grid.values()[cell].into()),
            Input::Enter => Action::Keys(ENTER.into()),
        };
        Ok(self.wrong(cells).map(|cell| self.input.iter().map(|&input| action(cell, input)).collect()).collect())
    }

    fn stuck(&self, cells: &Cells, _: usize) -> Result<(), Halt> {
        let (count, game) = (self.wrong(cells).count(), self.game);
        Err(Halt::Page(format!("{count} cells do not take their sign (settings sites.{game}.input and paces)")))
    }
}
