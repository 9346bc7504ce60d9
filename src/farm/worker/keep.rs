//! What is kept of a round: its record, its puzzle and perhaps a snapshot.

use anyhow::Result;
use tokio::time::timeout;

use super::{Readiness, Worker};
use crate::{
    farm::snapshot::{self, Snapshot},
    ledger::{Filter, Outcome, RoundRecord, Source, Target},
    sites::{Halt, Notes, Progress, SavedPage, Trail},
};

impl Worker<'_> {
    pub(super) fn deserves_snapshot(&self, record: &RoundRecord, halt: Option<&Halt>) -> Result<bool> {
        Ok(match record.outcome {
            _ if self.settings.saved_pages == 0 => false,
            Outcome::Won if record.target == Target::Live => {
                let wins = Filter::of(&record.game, record.target).ending_in([Outcome::Won]);
                self.ledger.count_rounds(&wins)? < self.settings.saved_wins
            }
            Outcome::Won | Outcome::Completed => false,
            _ => !matches!(halt, Some(Halt::Interrupted | Halt::Unreachable(_) | Halt::AlreadyPlayed)),
        })
    }

    /// Has what the browser can still give in a short time, and the earlier stages in any case.
    pub(super) async fn take_snapshot(
        &self,
        readiness: &Readiness,
        trail: &Trail,
        progress: &Progress,
    ) -> (Snapshot, Vec<SavedPage>) {
        let mut snapshot = Snapshot::default();
        if let (Some(browser), Some(console)) = (self.browser.current(), readiness.console) {
            let look = timeout(self.settings.deadlines.element * 2, snapshot.look(browser, console, trail));
            self.stop.abort.run_until_cancelled(look).await;
        }
        let stages = trail.take();
        snapshot.add(&stages, progress, trail);
        (snapshot, stages)
    }

    pub(super) fn store(
        &self,
        mut record: RoundRecord,
        notes: &Notes,
        snapshot: Option<Snapshot>,
    ) -> Result<RoundRecord> {
        self.ledger.record(&mut record)?;
        if let Some(puzzle) = &notes.puzzle {
            self.ledger.attach_puzzle(&record, puzzle, self.settings.saved_puzzles)?;
        }
        self.ledger.remember(record.subject(), record.target, &notes.rulings)?;
        let source = record.target.into();
        if let Some(mut corpus_entry) = notes.corpus_entry.clone()
            && (source != Source::Arcade || self.ledger.count_puzzles(source)? < self.settings.arcade.corpus_limit)
        {
            corpus_entry.json["verdict"] = record.outcome.to_string().into();
            self.ledger.keep(source, &corpus_entry)?;
        }
        let name = snapshot::name(record.started_at, &record.id.to_string());
        match snapshot.map_or(Ok(None), |snapshot| {
            snapshot.lasting(record.outcome == Outcome::Won).save(self.settings, record.target, &name)
        }) {
            Ok(None) => {}
            Ok(page) => {
                record.reason = record.reason.take().map(|reason| snapshot::cite(reason, page.as_deref()));
                self.ledger.amend_reason(&record)?;
            }
            Err(error) => tracing::warn!("round {} has no snapshot: {error:#}", record.id),
        }
        Ok(record)
    }
}
