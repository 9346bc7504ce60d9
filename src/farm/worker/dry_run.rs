//! A dry run: a round up to the point where it would enter its answer.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use jiff::Timestamp;
use serde_json::Value;

use super::Worker;
use crate::{
    farm::{GameSite, snapshot},
    sites::{Halt, Mends, Progress, Site, Trail},
};

/// What a dry run found.
pub struct DryRun {
    pub game: &'static str,
    pub findings: Result<String>,
    /// Each stage's name, and how often each of the site's selectors matched there.
    pub matches: Vec<(String, Vec<usize>)>,
    pub mends: Mends,
    pub puzzle: Option<Value>,
    pub snapshot: Option<PathBuf>,
}

impl Worker<'_> {
    /// Reads and solves a board, enters nothing and records nothing.
    pub async fn dry_run(&mut self, game_site: &GameSite) -> Result<DryRun> {
        let turn = game_site.next_in_rotation();
        let variant = game_site.rotation.variant_name(turn);
        let mut readiness = self.get_ready(game_site, &variant).await?.ok_or(Halt::Interrupted)?;
        let selectors =
            if game_site.page().is_some() { Vec::new() } else { Site::selectors(self.settings, game_site.game)? };
        let trail = Trail::new(&game_site.site.address, selectors.into_iter().map(|(_, selector)| selector).collect());
        let mut progress = Progress::new(variant, game_site.rotation.strategy());
        let halt = self.run(game_site, turn, &mut readiness, &trail, &mut progress, true).await?;
        self.begin_pause(&readiness, halt.as_ref())?;
        let (snapshot, stages) = self.take_snapshot(&readiness, &trail, &progress).await;
        let saved = snapshot.save(
            self.settings,
            game_site.target,
            &snapshot::name(Timestamp::now(), &format!("{}-dry-run", game_site.game)),
        )?;
        let findings = match halt {
            Some(Halt::DryRunOver(findings)) => Ok(findings),
            Some(halt @ Halt::AlreadyPlayed) => Ok(halt.to_string()),
            halt => {
                let reason = snapshot::blame_script(
                    halt.map(|halt| halt.to_string()).unwrap_or_default(),
                    snapshot.script_error(),
                );
                Err(anyhow!(snapshot::cite(reason, saved.as_deref())))
            }
        };
        Ok(DryRun {
            game: progress.notes.game.unwrap_or(game_site.game),
            findings,
            matches: stages
                .into_iter()
                .filter(|stage| !stage.matches.is_empty())
                .map(|stage| (stage.name, stage.matches))
                .collect(),
            mends: trail.mends().clone(),
            puzzle: progress.notes.puzzle,
            snapshot: saved.map(|page| page.with_file_name("")),
        })
    }
}
