//! Puzzle Baron's Circuits: choose, start, read the board, turn the tiles until it reads as solved, submit.

mod config;
mod ending;
mod markup;
mod sight;

use std::time::{Duration, Instant};

use itertools::{Itertools, iproduct};
use serde_json::json;

pub use self::config::{Config, Size};
use self::ending::Ending;
use super::{Halt, Phase, Player, Round};
use crate::{
    browser::{Page, Stroke, Surface},
    puzzles::circuits::Board,
    vision::{Spot, circuits::SeenCircuit},
};

/// Passes that mend too little move on to the next pace. This many are allowed at the slowest.
const POOR_PASSES: usize = 3;

/// What a busy browser may need for a click, besides the pace.
const CLICK_TIME: Duration = Duration::from_millis(100);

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

    async fn play(&self, size: &Size, round: &mut Round<'_>) -> Result<(), Halt> {
        self.start_puzzle(round, size).await?;
        let started = Instant::now();

        round.begin_reading().await?;
        let (mut reading, solution) = self.read_and_solve(round).await?;
        let goal = solution.board();
        round.progress.puzzle = Some(json!({ "board": reading.board.to_string(), "solution": goal.to_string() }));

        let (page, surface) = (round.site.page, self.surface(round.site.page));
        let to_turn = spots(&reading, solution.clicks(), 1);
        let findings = format!("read and solved a {} board, which needs {} turns", goal.size(), solution.turns());
        round.begin_entry(findings, surface.screenshot_marking(&to_turn)).await?;
        if round.site.is_paced {
            // Before any turn, since a dropped one makes it unknown which will complete the board.
            let [smallest, largest] = KNOWN_TILES;
            round.hold(started, (reading.middles.len() as f64 - smallest) / (largest - smallest)).await?;
            reading = self.read_again(round, goal, None).await?.ok_or_else(|| self.no_board())?;
        }
        let mut ending = Ending::new(&self.config, page).await?;
        self.turn_tiles(round, reading, goal, &mut ending).await?;
        self.submit(round, &ending).await
    }
}

/// A tile that needs several clicks gets one on each lap, since it may ignore clicks while it turns.
fn spots(reading: &SeenCircuit, clicks: &[u8], laps: u8) -> Vec<Spot> {
    let turns = iproduct!(0..laps, reading.middles.iter().zip(clicks));
    turns.filter(|&(lap, (_, &clicks))| clicks > lap).map(|(_, (&middle, _))| middle).collect()
}

impl CircuitsPlayer {
    fn surface<'a>(&'a self, page: &'a Page) -> Surface<'a> {
        Surface::new(page, &self.config.selectors.board)
    }

    async fn start_puzzle(&self, round: &mut Round<'_>, size: &Size) -> Result<(), Halt> {
        let (site, options, selectors) = (round.site, &self.config.options, &self.config.selectors);
        let steps = [&selectors.create, &selectors.start].map(|step| Some(step).filter(|step| !step.is_empty()));
        site.open(&options.entry, steps[0]).await?;
        if let Some(create) = steps[0] {
            site.page.wait_for(create).await?;
            // Any size will do if the form lacks this one. The round is logged with the size as read.
            let wanted = (&selectors.size, &round.progress.variant, &size.value);
            match site.page.run::<Option<String>>(include_str!("size.js"), wanted).await? {
                Some(value) => site.page.choose(&selectors.size, &value).await?,
                None => tracing::debug!("{} does not offer {}", selectors.size, round.progress.variant),
            }
            site.follow(create, steps[1]).await?;
        }
        match steps[1] {
            Some(start) if options.start_loads_page => site.follow(start, None).await,
            Some(start) => Ok(site.page.click(start).await?),
            None => Ok(()),
        }
    }

    /// Each pass clicks by what the last reading showed. That also mends a page that turns anticlockwise.
    async fn turn_tiles(
        &self,
        round: &mut Round<'_>,
        mut reading: SeenCircuit,
        goal: &Board,
        ending: &mut Ending<'_>,
    ) -> Result<(), Halt> {
        let paces = &self.config.options.paces;
        let (mut poor_passes, mut fewest_wrong) = (0, usize::MAX);
        loop {
            let clicks = reading.board.clicks_to(goal).unwrap_or_default();
            let wrong = clicks.iter().filter(|&&clicks| clicks > 0).count();
            if wrong == 0 {
                return Ok(());
            }
            round.progress.submitted = false;
            poor_passes += usize::from(wrong > fewest_wrong / 3 * 2);
            fewest_wrong = fewest_wrong.min(wrong);
            if poor_passes == paces.0.len() + POOR_PASSES {
                return Err(Halt::Page(format!(
                    "{wrong} tiles do not turn when clicked (setting sites.circuits.paces)"
                )));
            }
            let (pace, strokes) = (paces.after(poor_passes), spots(&reading, &clicks, 3));
            round.allow(pace.time_for(strokes.len()) + CLICK_TIME * strokes.len() as u32);
            let (surface, strokes) =
                (self.surface(round.site.page), strokes.into_iter().map(Stroke::click).collect_vec());
            let (most, last) = strokes.split_at(strokes.len() - 1);
            // The page may submit itself: at the last click, or sooner if it turns anticlockwise.
            round.progress.submitted = true;
            surface.perform(most, pace).await?;
            if ending.note_chatter().await? {
                surface.perform(last, pace).await?;
            }
            match self.read_again(round, goal, Some(ending)).await? {
                Some(now) => reading = now,
                None => return Ok(()),
            }
        }
    }

    async fn submit(&self, round: &mut Round<'_>, ending: &Ending<'_>) -> Result<(), Halt> {
        let (page, options, selectors) = (round.site.page, &self.config.options, &self.config.selectors);
        round.phase(Phase::Wait);
        let verdict = async |patience| page.poll(patience, || ending.verdict()).await;
        round.progress.verdict = verdict(options.self_submit).await?;
        if round.progress.verdict.is_some() {
            return Ok(());
        }
        round.site.trail.capture(page, "entered").await?;
        let has_button = page.shows(&selectors.submit).await?;
        round.progress.submitted = true;
        if has_button {
            page.click(&selectors.submit).await?;
        }
        round.progress.verdict = verdict(round.site.settings.deadlines.verdict).await?;
        let button = if has_button { String::new() } else { format!(", and there was no button {}", selectors.submit) };
        let unseen = || Halt::Page(format!("no verdict has any of sites.circuits.won_words or lost_words{button}"));
        round.progress.verdict.as_ref().map(drop).ok_or_else(unseen)
    }
}
