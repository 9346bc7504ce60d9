//! `config/sites/logic.toml`.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::{
    browser::{Pace, Selector},
    puzzles::logic::Strategy,
    settings::Settings,
    sites::{
        config::{Paces, selectors},
        round::{Phrases, Signs, VerdictSelector},
    },
};

#[derive(Debug, Clone)]
pub struct Config {
    pub(super) options: Options,
    pub(super) selectors: Selectors,
    phrases: Phrases,
    pub strategy: Strategy,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Options {
    pub entry: String,
    pub results: String,
    pub check_hash: bool,
    pub click_pause_ms: u32,
    pub slow_click_pause_ms: u32,
    pub sizes: HashMap<String, String>,
    pub difficulties: HashMap<String, String>,
}

#[derive(Debug, Clone, Deserialize)]
pub(super) struct Selectors {
    pub size: Selector,
    pub difficulty: Selector,
    pub create: Selector,
    pub start: Selector,
    pub grid: Selector,
    pub cells: Selector,
    pub category_names: Selector,
    pub first_category_items: Selector,
    pub clues: Selector,
    pub story: Selector,
    pub marked_true: Selector,
    pub marked_false: Selector,
    pub answers_tab: Selector,
    pub submit: Selector,
    right: VerdictSelector,
    wrong: VerdictSelector,
    pub results_text: VerdictSelector,
}

impl Config {
    pub fn load(settings: &Settings) -> Result<Self> {
        let options: Options = settings.site("logic")?;
        ensure!(
            !options.results.trim().is_empty(),
            "sites.logic.results is blank, and a verdict cannot be told without it"
        );
        Ok(Self {
            options,
            phrases: settings.site("logic")?,
            selectors: selectors(settings, "logic")?,
            strategy: Strategy::default(),
        })
    }

    pub(super) fn signs(&self) -> Signs<'_> {
        let Selectors { right, wrong, results_text, .. } = &self.selectors;
        let (text, results_page) = (Some((results_text, &self.phrases)), Some(self.options.results.as_str()));
        Signs { won: Some(right), lost: Some(wrong), text, results_page, ..Signs::default() }
    }

    pub(super) fn paces(&self) -> Paces<Pace> {
        let pauses = [self.options.click_pause_ms, self.options.slow_click_pause_ms];
        Paces(pauses.map(|pause_ms| Pace { pause_ms, ..Pace::default() }).into())
    }

    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }
}
