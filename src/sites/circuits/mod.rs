//! Puzzle Baron's Circuits: choose, start, read the board, turn the tiles until it reads as solved, submit.

mod config;
mod markup;
mod view;

use itertools::{Itertools, iproduct};

pub use self::config::{Config, Size};
use self::view::{CircuitView, Tiles};
use super::{
    Halt, Opening, Player, Round, Verdict,
    round::{Goal, Move, Submission, SubmitButton},
};
use crate::browser::Action;

/// The smallest and largest boards that the site is known to have.
const KNOWN_TILES: [f64; 2] = [25.0, 209.0];

pub struct CircuitsPlayer {
    pub config: Config,
}

#[async_trait::async_trait]
impl Player for CircuitsPlayer {
    type Variant = Size;

    fn strategy(&self) -> &'static str {
        if self.config.reads_markup() { "markup" } else { "pixels" }
    }

    async fn play(&self, size: &Size, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let Config { options, selectors } = &self.config;
        self.start_puzzle(round, size).await?;
        let dealt = round.deal(opening);
        round.begin_reading().await?;
        let view = CircuitView::read_and_solve(&self.config, round).await?;
        let mut submit = selectors.submit.clone();
        round.site.mend(&mut submit, false).await?;
        let (goal, turns, [smallest, largest]) = (view.solution.board(), view.solution.turns(), KNOWN_TILES);
        round.notes().add_to_puzzle("solution", goal.to_string());

        let submission = Submission {
            findings: format!("read and solved a {} board, which needs {turns} turns", goal.size()),
            paces: options.paces.clone(),
            bulk: Some((view.solution.clicks().len() as f64 - smallest) / (largest - smallest)),
            button: Some(SubmitButton { self_submit: Some(options.self_submit), ..SubmitButton::new(&submit) }),
        };
        round.submit(dealt, view, EveryTileRight, submission).await
    }
}

/// Each pass clicks by what the last reading showed. That also mends a page that turns anticlockwise.
struct EveryTileRight;

impl Goal<Tiles> for EveryTileRight {
    /// A tile that needs several clicks gets one on each lap, since it may ignore clicks while it turns. One tile
    /// is left for the last move, so that no other can complete the board whichever way they turn.
    fn moves(&self, Tiles { clicks, targets }: &Tiles) -> Result<Vec<Move>, Halt> {
        let click = |tile: usize| Action::click(targets[tile].clone());
        let wrong = clicks.iter().positions(|&clicks| clicks > 0).collect_vec();
        let Some(&last) = wrong.iter().min_by_key(|&&tile| clicks[tile]) else { return Ok(Vec::new()) };
        let others = iproduct!(0..3, wrong).filter(|&(lap, tile)| tile != last && clicks[tile] > lap);
        Ok(others.map(|(_, tile)| vec![click(tile)]).chain([vec![click(last); clicks[last].into()]]).collect())
    }

    fn stuck(&self, tiles: &Tiles, _: usize) -> Result<(), Halt> {
        let wrong = tiles.clicks.iter().filter(|&&clicks| clicks > 0).count();
        Err(Halt::Page(format!("{wrong} tiles do not turn when clicked (setting sites.circuits.paces)")))
    }
}

impl CircuitsPlayer {
    async fn start_puzzle(&self, round: &Round<'_>, size: &Size) -> Result<(), Halt> {
        let (site, options, selectors) = (round.site, &self.config.options, &self.config.selectors);
        let steps = [&selectors.create, &selectors.start].map(|step| Some(step).filter(|step| !step.is_empty()));
        site.open(&options.entry, steps[0]).await?;
        if let Some(create) = steps[0] {
            let (create, mut sizes) = (&site.find(create).await?, selectors.size.clone());
            site.mend(&mut sizes, false).await?;
            // Any size will do if the form lacks this one. The round is logged with the size as read.
            let wanted = (&sizes, &size.name, &size.value);
            match site.page.run::<Option<String>>(include_str!("size.js"), wanted).await? {
                Some(value) => site.page.choose(&sizes, &value).await?,
                None => tracing::debug!("{} does not offer {size}", selectors.size),
            }
            site.follow(create, steps[1]).await?;
        }
        match steps[1] {
            Some(start) if options.start_loads_page => site.follow(start, None).await,
            Some(start) => Ok(site.page.press(&site.find(start).await?).await?),
            None => Ok(()),
        }
    }
}
