//! Calculator: open a level, read it, and press the buttons, checking the screen after each.

mod config;
mod face;
mod presses;

use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

pub use self::config::Config;
use self::{face::FaceView, presses::Presses};
use super::{Halt, LevelNumber, Opening, Player, Round, Verdict, config::Paces, round::Submission};
use crate::{browser::Pace, puzzles::calculator::Press};

pub struct CalculatorPlayer {
    pub config: Config,
}

#[async_trait::async_trait]
impl Player for CalculatorPlayer {
    type Variant = LevelNumber;

    fn strategy(&self) -> &'static str {
        "shortest"
    }

    async fn play(&self, asked: &LevelNumber, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let (page, Config { options, selectors }) = (round.site.page, &self.config);
        let number = asked.0.to_string();
        round.site.open(&options.entry.replace("{level}", &number), None).await?;
        let is_ready = || async { Ok(self.config.read(page).await?.1.level().is_ok()) };
        let waited = page.wait_until(&selectors.keys, Duration::ZERO, is_ready).await;
        let (_, face) = self.config.read(page).await?;
        let (level, keys) = face.level()?;
        waited?;

        let dealt = round.deal(opening);
        round.begin_reading().await?;
        let number = face.level_number().map_or(*asked, LevelNumber);
        round.notes().variant = number.to_string();
        round.notes().puzzle = Some(level.to_json());
        let puzzle = level.clone();
        let steps = round
            .solve(move |budget| puzzle.solve_within(budget))
            .await?
            .map_err(|why| Halt::Unsolved(why.to_string()))?;
        round.notes().add_to_puzzle("presses", json!(steps.iter().map(|step| &step.name).collect_vec()));
        let moves = steps.iter().filter(|step| step.press != Press::Hold).count();
        round.notes().details = Some(json!({ "moves": moves, "allowed": level.moves }));

        let findings = format!("read {number}, and solved it in {moves} moves");
        let submission = Submission { findings, paces: Paces(vec![Pace::default()]), bulk: None, button: None };
        let goal = Presses::new(&self.config, &level, &keys, steps, page.patience());
        round.submit(dealt, FaceView(&self.config), goal, submission).await
    }
}
