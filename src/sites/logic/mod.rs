//! Puzzle Baron's logic puzzles: choose, start, read, solve, mark the grid, submit.

mod config;
mod fetch;
mod grid;
mod layout;
mod mend;
mod page;

use std::sync::Arc;

use self::grid::{MarksView, TrueCells};
pub use self::{config::Config, fetch::Fetcher, page::PlayPage};
use super::{
    Halt, Opening, Player, Round, Verdict,
    round::{Submission, SubmitButton},
};
use crate::{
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

    async fn play(&self, &variant: &Variant, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        self.start_puzzle(round, variant).await?;
        let dealt = round.deal(opening);
        mend::wait_for_grid(round.site, &self.config.selectors.grid).await?;

        round.begin_reading().await?;
        let (html, labels): (String, _) = round.site.page.run(include_str!("read.js"), ()).await?;
        let page = PlayPage::parse(&html, labels, &self.config)?;
        let mut record = Record { difficulty: Some(variant.difficulty), ..page.record };
        let size = Size::of(&record.puzzle);
        round.notes().variant = Variant { size, ..variant }.to_string();
        round.notes().puzzle = Some(record.to_json());
        round.notes().corpus_entry = Some(corpus_entry(&record, None));

        let (strategy, heuristics, puzzle) = (self.config.strategy, Arc::clone(&self.heuristics), record.clone());
        let (solution, strategy) = round
            .solve(move |budget| strategy.solve_within(&puzzle, &heuristics, budget))
            .await?
            .found
            .map_err(|why| Halt::Unsolved(why.to_string()))?;
        round.notes().strategy = strategy.into();
        record.solution = Some(solution.clone());
        round.notes().puzzle = Some(record.to_json());
        if record.hash.is_some() {
            round.notes().corpus_entry = Some(corpus_entry(&record, Some("hash")));
        }

        let config @ Config { selectors, .. } = &self.config.mended(round.site, page.found, size).await?;
        let [smallest, .., largest] = Size::OFFERED.map(|size| size.marks() as f64);
        let submission = Submission {
            findings: format!("read and solved a {size} puzzle of {} clues", record.puzzle.clues().len()),
            paces: config.paces(),
            bulk: Some((size.marks() as f64 - smallest) / (largest - smallest)),
            // A full grid makes the page slide to the Answers tab, where the button is.
            button: Some(SubmitButton { tab: Some(&selectors.answers_tab), ..SubmitButton::new(&selectors.submit) }),
        };
        let goal = TrueCells { config, wanted: grid::true_cells(solution.assignment()) };
        let verdict = round.submit(dealt, MarksView(config), goal, submission).await?;
        if verdict.is_win() {
            round.notes().corpus_entry = Some(corpus_entry(&record, Some("verdict")));
        }
        Ok(verdict)
    }
}

/// A puzzle for the corpus, with what bears its solution out.
pub fn corpus_entry(record: &Record, solution_by: Option<&str>) -> CorpusEntry {
    let mut json = record.to_json();
    json["solution_by"] = solution_by.into();
    CorpusEntry { fingerprint: record.fingerprint(), json }
}

impl LogicPlayer {
    async fn start_puzzle(&self, round: &Round<'_>, variant: Variant) -> Result<(), Halt> {
        let (site, config, selectors) = (round.site, &self.config.options, &self.config.selectors);
        site.open(&config.entry, Some(&selectors.create)).await?;
        site.choose(&selectors.size, &config.sizes[&variant.size.to_string()]).await?;
        site.choose(&selectors.difficulty, &config.difficulties[&variant.difficulty.to_string()]).await?;
        site.follow(&selectors.create, Some(&selectors.start)).await?;
        site.follow(&selectors.start, None).await
    }
}
