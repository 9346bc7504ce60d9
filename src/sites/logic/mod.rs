//! Puzzle Baron's logic puzzles: choose, start, read, solve, mark the grid, submit.

mod config;
mod fetch;
mod grid;
mod page;

use std::{sync::Arc, time::Instant};

use itertools::Itertools;
use serde::Deserialize;

pub use self::{config::Config, fetch::Fetcher, page::PlayPage};
use super::{Halt, Phase, Player, Round, Verdict};
use crate::{
    browser::{BrowserError, Page, Selector},
    ledger::CorpusEntry,
    puzzles::logic::{Heuristics, Record, Size, Variant},
};

pub struct LogicPlayer {
    pub config: Config,
    pub heuristics: Arc<Heuristics>,
}

#[async_trait::async_trait]
impl Player for LogicPlayer {
    type Variant = Variant;

    fn strategy(&self) -> &'static str {
        self.config.strategy.into()
    }

    async fn play(&self, &variant: &Variant, round: &mut Round<'_>) -> Result<(), Halt> {
        self.start_puzzle(round, variant).await?;
        let started = Instant::now();

        round.begin_reading().await?;
        let (html, labels): (String, _) = round.site.page.run(include_str!("read.js"), ()).await?;
        let page = PlayPage::parse(&html, labels, &self.config).map_err(Halt::Page)?;
        let mut record = Record { difficulty: Some(variant.difficulty), ..page.record };
        let size = Size::of(&record.puzzle);
        round.progress.variant = Variant { size, ..variant }.to_string();
        round.progress.puzzle = Some(record.to_json());
        round.progress.corpus_entry = Some(corpus_entry(&record, None));

        let (strategy, heuristics, puzzle) = (self.config.strategy, Arc::clone(&self.heuristics), record.clone());
        let (solution, strategy) = round
            .solve(move || strategy.solve(&puzzle, &heuristics))
            .await?
            .map_err(|why| Halt::Unsolved(why.to_string()))?;
        round.progress.strategy = strategy.into();
        record.solution = Some(solution.clone());
        round.progress.puzzle = Some(record.to_json());
        if record.hash.is_some() {
            round.progress.corpus_entry = Some(corpus_entry(&record, Some("hash")));
        }

        let cells = grid::true_cells(solution.assignment());
        let findings = format!("read and solved a {size} puzzle of {} clues", record.puzzle.clues().len());
        let targets = cells.iter().map(|cell| Selector::id(cell)).collect_vec();
        round.begin_entry(findings, round.site.page.screenshot_marking(&targets)).await?;
        self.enter(round, &cells, started, size).await?;
        self.submit(round).await?;
        if round.progress.verdict == Some(Verdict::Won) {
            round.progress.corpus_entry = Some(corpus_entry(&record, Some("verdict")));
            self.reach_results(round).await?;
        }
        Ok(())
    }
}

/// A puzzle for the corpus, with what bears its solution out.
pub fn corpus_entry(record: &Record, solution_by: Option<&str>) -> CorpusEntry {
    let mut json = record.to_json();
    json["solution_by"] = solution_by.into();
    CorpusEntry { fingerprint: record.fingerprint(), json }
}

impl LogicPlayer {
    async fn start_puzzle(&self, round: &mut Round<'_>, variant: Variant) -> Result<(), Halt> {
        let (site, config, selectors) = (round.site, &self.config.options, &self.config.selectors);
        site.open(&config.entry, Some(&selectors.create)).await?;
        site.page.choose(&selectors.size, &config.sizes[&variant.size.to_string()]).await?;
        site.page.choose(&selectors.difficulty, &config.difficulties[&variant.difficulty.to_string()]).await?;
        site.follow(&selectors.create, Some(&selectors.start)).await?;
        site.follow(&selectors.start, None).await?;
        round.progress.is_dealt = true;
        Ok(site.page.wait_for(&selectors.grid).await?)
    }

    async fn enter(&self, round: &mut Round<'_>, cells: &[String], started: Instant, size: Size) -> Result<(), Halt> {
        if round.site.is_paced {
            // Held short of the last mark, in case a full grid ever submits itself.
            grid::mark(round.site.page, &self.config, &cells[..cells.len() - 1]).await?;
            let [smallest, .., largest] = Size::OFFERED.map(|size| size.marks() as f64);
            round.hold(started, (size.marks() as f64 - smallest) / (largest - smallest)).await?;
        }
        grid::mark(round.site.page, &self.config, cells).await
    }

    async fn submit(&self, round: &mut Round<'_>) -> Result<(), Halt> {
        let (page, selectors, deadlines) = (round.site.page, &self.config.selectors, round.site.settings.deadlines);
        round.phase(Phase::Wait);
        // A full grid makes the page slide to the Answers tab, where the button is.
        let ready = || async { Ok(page.shows(&selectors.submit).await? || self.sign(page).await?.is_some()) };
        if !page.comes_true(deadlines.element, ready).await? && page.shows(&selectors.answers_tab).await? {
            page.click(&selectors.answers_tab).await?;
        }
        round.site.trail.capture(page, "entered").await?;
        let has_submitted_itself = self.sign(page).await?.is_some();
        round.progress.submitted = true;
        if !has_submitted_itself && let Err(error) = page.click(&selectors.submit).await {
            round.progress.submitted = !matches!(error, BrowserError::Missing(_) | BrowserError::Unclickable { .. });
            return Err(error.into());
        }

        round.progress.verdict = page.poll(deadlines.verdict, || self.sign(page)).await?.map(|sign| match sign {
            Sign::Right | Sign::Results => Verdict::Won,
            Sign::Wrong(words) => Verdict::Lost(words),
        });
        Ok(())
    }

    /// The site records a win when the page posts itself to the results, 1.3 s after saying so.
    async fn reach_results(&self, round: &Round<'_>) -> Result<(), BrowserError> {
        let page = round.site.page;
        let results = || async { Ok(self.sign(page).await?.filter(|sign| matches!(sign, Sign::Results))) };
        page.poll(round.site.settings.deadlines.verdict, results).await.map(drop)
    }

    async fn sign(&self, page: &Page) -> Result<Option<Sign>, BrowserError> {
        let Config { selectors, options, .. } = &self.config;
        page.run(include_str!("verdict.js"), (&selectors.right, &selectors.wrong, &options.results)).await
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sign {
    Right,
    Wrong(String),
    Results,
}
