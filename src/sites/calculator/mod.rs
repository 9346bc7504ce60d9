//! Calculator: open a level, read it, and press the buttons, checking the screen after each.

mod config;
mod face;

use std::time::Duration;

use itertools::Itertools;
use serde_json::json;

pub use self::config::Config;
use super::{Halt, LevelNumber, Phase, Player, Round, Verdict};
use crate::{
    browser::{BrowserError, Page},
    puzzles::calculator::{Button, Press, Step},
};

/// Holding is free, and not every page shows what it has stored.
const HOLD_TRIES: usize = 2;

pub struct CalculatorPlayer {
    pub config: Config,
}

#[async_trait::async_trait]
impl Player for CalculatorPlayer {
    type Variant = LevelNumber;

    fn strategy(&self) -> &'static str {
        "shortest"
    }

    async fn play(&self, asked: &LevelNumber, round: &mut Round<'_>) -> Result<(), Halt> {
        let (page, Config { options, selectors }) = (round.site.page, &self.config);
        let number = asked.0.to_string();
        round.site.open(&options.entry.replace("{level}", &number), None).await?;
        let is_ready = || async { Ok(self.config.read(page).await?.level().is_ok()) };
        let waited = page.wait_until(&selectors.keys, Duration::ZERO, is_ready).await;
        let face = self.config.read(page).await?;
        let (level, keys) = face.level().map_err(Halt::Page)?;
        waited?;

        round.begin_reading().await?;
        round.progress.variant = face.level_number().map_or(*asked, LevelNumber).to_string();
        round.progress.puzzle = Some(level.to_json());
        let (store, mut moves_left) = (level.buttons().iter().position(|button| *button == Button::Store), level.moves);
        let steps = round.solve(move || level.solve()).await?.map_err(|why| Halt::Unsolved(why.to_string()))?;
        let names = json!(steps.iter().map(|step| &step.name).collect_vec());
        round.progress.add_to_puzzle("presses", names);
        let moves = steps.iter().filter(|step| step.press != Press::Hold).count();
        round.progress.details = Some(json!({ "moves": moves, "allowed": moves_left }));

        let key = |step: &Step| keys[if let Press::Tap(button) = step.press { button } else { store.unwrap_or(0) }];
        let marked = async {
            let mut targets = Vec::new();
            for step in &steps {
                targets.push(page.single_out(&selectors.keys, key(step)).await?);
            }
            page.screenshot_marking(&targets).await
        };
        round.begin_entry(format!("read {}, and solved it in {moves} moves", round.progress.variant), marked).await?;
        for (index, step) in steps.iter().enumerate() {
            if step.press == Press::Hold {
                self.hold(page, key(step), step.number).await?;
                continue;
            }
            page.click(&page.single_out(&selectors.keys, key(step)).await?).await?;
            moves_left -= 1;
            if index + 1 < steps.len() {
                self.check(page, step, moves_left).await?;
            }
        }
        round.progress.submitted = true;
        round.phase(Phase::Wait);
        let verdict = page.poll(round.site.settings.deadlines.verdict, || self.verdict(page)).await?;
        round.progress.verdict = Some(verdict.ok_or_else(|| BrowserError::Missing(selectors.won.clone()))?);
        Ok(())
    }
}

impl CalculatorPlayer {
    async fn hold(&self, page: &Page, key: usize, number: i64) -> Result<(), BrowserError> {
        let length = Duration::from_millis(self.config.options.hold_ms);
        for _ in 0..HOLD_TRIES {
            page.hold_down(&page.single_out(&self.config.selectors.keys, key).await?, length).await?;
            if self.config.read(page).await?.label(key).is_some_and(|label| label.contains(&number.abs().to_string())) {
                break;
            }
        }
        Ok(())
    }

    /// The count of moves tells that a press has landed, even one that leaves the screen as it was.
    async fn check(&self, page: &Page, Step { name, number, .. }: &Step, moves_left: u32) -> Result<(), Halt> {
        let seen = || async { self.config.read(page).await.map(|face| (face.screen().ok(), face.moves().ok())) };
        let has_landed = || async { Ok(seen().await? == (Some(*number), Some(moves_left.into()))) };
        if page.comes_true(page.patience(), has_landed).await? {
            return Ok(());
        }
        let (screen, moves) = seen().await?;
        let [screen, moves] =
            [screen, moves].map(|number| number.map_or("no number".into(), |number| number.to_string()));
        Err(Halt::Page(format!(
            "after {name} the page should show {number} with {moves_left} moves left, but shows {screen} with {moves}"
        )))
    }

    async fn verdict(&self, page: &Page) -> Result<Option<Verdict>, BrowserError> {
        let selectors = &self.config.selectors;
        Ok(if page.shows(&selectors.won).await? {
            Some(Verdict::Won)
        } else if page.shows(&selectors.lost).await? {
            Some(Verdict::Lost(page.text(&selectors.lost).await?.join(" ")))
        } else {
            None
        })
    }
}
