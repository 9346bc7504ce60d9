//! Puzzle Baron's grid games: choose, start, read, solve, enter, submit. Each brings its rules and a site config.

mod clues;
mod config;
mod lines;
mod marks;
mod mend;
mod signs;
mod view;

use std::marker::PhantomData;

use itertools::Itertools;
use serde_json::Value;

pub use self::config::Config;
use self::{lines::Lines, marks::Marks, signs::Signs, view::GridView};
use super::{
    Halt, Opening, Player, Round, Verdict,
    round::{Submission, SubmitButton},
};
use crate::puzzles::{GridPuzzle, GridSolution, ToEnter, Variant};

pub struct GridPlayer<P> {
    config: Config,
    rules: PhantomData<P>,
}

impl<P: GridPuzzle> GridPlayer<P> {
    pub fn new(config: Config) -> Self {
        Self { config, rules: PhantomData }
    }

    async fn start_puzzle(&self, variant: Variant, round: &Round<'_>) -> Result<(), Halt> {
        let (site, selectors, (entry, values)) = (round.site, &self.config.selectors, self.config.way_to(variant)?);
        let steps = [&selectors.create, &selectors.start].into_iter().filter(|step| !step.is_empty()).collect_vec();
        site.open(&entry, steps.first().copied()).await?;
        for (field, value) in [&selectors.size, &selectors.difficulty].into_iter().zip(values) {
            if !field.is_empty() {
                site.choose(field, &value).await?;
            }
        }
        for (place, step) in steps.iter().enumerate() {
            site.follow(step, steps.get(place + 1).copied()).await?;
        }
        Ok(())
    }

    /// From 0 for the site's smallest board to 1 for its largest, or else by the difficulty.
    fn bulk(variant: Variant) -> f64 {
        let area = |&(rows, columns): &(usize, usize)| (rows * columns) as f64;
        match variant.size.zip(P::SIZES.iter().map(area).minmax().into_option()) {
            Some((size, (least, most))) => (area(&size) - least) / (most - least),
            None => variant.hardness as f64 / (P::DIFFICULTIES.len().max(2) - 1) as f64,
        }
    }
}

#[async_trait::async_trait]
impl<P: GridPuzzle> Player for GridPlayer<P> {
    type Variant = Variant;

    fn strategy(&self) -> &'static str {
        if self.config.selectors.cells.is_empty() { "pixels" } else { "markup" }
    }

    async fn play(&self, &variant: &Variant, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        self.start_puzzle(variant, round).await?;
        let dealt = round.deal(opening);

        round.begin_reading().await?;
        let config @ Config { options, selectors, .. } = &self.config.mended::<P>(round.site).await?;
        let (view, start, puzzle) = GridView::find::<P>(config, round).await?;
        // What the site's values mean is mostly a guess, so the round is logged with the size as read.
        let variant = Variant { size: variant.size.and(Some(start.size())), ..variant };
        (round.notes().variant, round.notes().puzzle) = (variant.to_string(), Some(puzzle.to_json()));
        let (own, needs_proof) = (puzzle.clone(), !options.may_have_several_solutions);
        let solve = if needs_proof { P::search } else { P::search_once };
        let solved = round.solve(move |budget| budget.unless_spent(solve(&own, budget))).await?;
        let GridSolution { grid, is_unique } =
            solved.map_err(|why| Halt::Unsolved(format!("as it was read, {why}")))?;
        // Where the site's puzzles have one solution, a clue has been missed.
        if needs_proof && is_unique != Some(true) || !puzzle.check(&grid) {
            return Err(Halt::Unsolved("as it was read, the puzzle does not have just one solution".into()));
        }
        if let Value::Object(fields) = puzzle.answer_json(&grid) {
            fields.into_iter().for_each(|(field, value)| round.notes().add_to_puzzle(&field, value));
        }

        let self_submit = Some(options.self_submit).filter(|time| !time.is_zero());
        let submission = Submission {
            findings: format!("read and solved a {}x{} board", grid.height(), grid.width()),
            paces: options.paces.clone(),
            bulk: Some(Self::bulk(variant)),
            button: Some(SubmitButton { self_submit, ..SubmitButton::new(&selectors.submit) }),
        };
        match puzzle.to_enter(&grid) {
            ToEnter::Signs(cells) => {
                round.submit(dealt, view, Signs::new(config, start, grid, cells), submission).await
            }
            ToEnter::Marks(cells) => round.submit(dealt, view, Marks::new(config, &start, cells), submission).await,
            ToEnter::Lines(lines) => round.submit(dealt, view, Lines::new(config, start, lines), submission).await,
        }
    }
}
