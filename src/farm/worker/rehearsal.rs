//! A dry run: a round up to the point where it would enter its answer.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use jiff::Timestamp;
use serde_json::Value;

use super::Worker;
use crate::{
    farm::{Venue, snapshot},
    sites::{Halt, Site, Trail},
};

/// What a dry run found.
pub struct Rehearsal {
    pub findings: Result<String>,
    /// Each stage's name, and how often each of the site's selectors matched there.
    pub matches: Vec<(String, Vec<usize>)>,
    pub puzzle: Option<Value>,
    pub snapshot: Option<PathBuf>,
}

impl Worker<'_> {
    /// Reads and solves a board, enters nothing and records nothing.
    pub async fn rehearse(&mut self, venue: &Venue, variant: String) -> Result<Rehearsal> {
        let mut admission = self.admit(venue, &variant).await?.ok_or(Halt::Interrupted)?;
        let trail = Trail::new(
            &venue.site.address,
            Site::selectors(self.settings, venue.game)?.into_iter().map(|(_, selector)| selector).collect(),
        );
        let mut progress = self.progress(venue, variant)?;
        let halt = self.run(venue, &mut admission, &trail, &mut progress, true).await;
        self.begin_pause(&admission, halt.as_ref())?;
        let (snapshot, stages) = self.take_snapshot(&admission, &trail, &progress).await;
        let saved = snapshot.save(
            self.settings,
            venue.target,
            &snapshot::name(Timestamp::now(), &format!("{}-dry-run", venue.game)),
        )?;
        let findings = match halt {
            Some(Halt::Rehearsed(findings)) => Ok(findings),
            Some(halt @ Halt::AlreadyPlayed) => Ok(halt.to_string()),
            halt => {
                Err(anyhow!(snapshot::cite(halt.map(|halt| halt.to_string()).unwrap_or_default(), saved.as_deref())))
            }
        };
        Ok(Rehearsal {
            findings,
            matches: stages.into_iter().map(|stage| (stage.name, stage.matches)).collect(),
            puzzle: progress.puzzle,
            snapshot: saved.map(|page| page.with_file_name("")),
        })
    }
}
