//! Going on when a configured selector matches nothing, and noting the setting that would mend it.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use serde_json::Value;

use super::{Halt, Visit};
use crate::browser::{BrowserError, Selector};

/// A selector gets so long to match before anything is looked for in its place.
pub(super) const GRACE: Duration = Duration::from_millis(400);

/// What a round has found out about its site config.
#[derive(Debug, Clone, Default)]
pub struct Mends {
    /// Each setting's new value, by its whole key.
    pub changes: BTreeMap<String, Value>,
    /// The selectors that a round needs, that match nothing, and for which nothing else was found.
    pub wanting: Vec<Selector>,
}

impl Visit<'_> {
    /// Waits for what a selector names, or for the one thing that a fallback of its name does.
    pub async fn find(&self, selector: &Selector) -> Result<Selector, Halt> {
        let (since, found) = (Instant::now(), Mutex::new(None));
        let is_found = || async {
            let now = match self.page.has(selector).await? {
                true => Some(selector.clone()),
                false if since.elapsed() >= GRACE.min(self.page.patience()) => self.by_fallback(selector).await?,
                false => None,
            };
            Ok(now.map(|now| *found.lock() = Some(now)).is_some())
        };
        self.page.wait_until(selector, Duration::ZERO, is_found).await?;
        Ok(found.into_inner().unwrap_or_default())
    }

    /// The same without waiting, for a selector that is used later. One that `is_needed` is noted if it stays unmatched.
    pub(super) async fn mend(&self, selector: &mut Selector, is_needed: bool) -> Result<(), BrowserError> {
        if selector.is_empty() || self.page.has(selector).await? {
            return Ok(());
        }
        match self.by_fallback(selector).await? {
            Some(found) => *selector = found,
            None => self.trail.mends().wanting.extend(is_needed.then(|| selector.clone())),
        }
        Ok(())
    }

    /// For what shows only at the end, and so cannot be tried now. Once other names have changed, its own may have too.
    pub(super) fn widen(&self, selector: &mut Selector) {
        let fallbacks = self.fallbacks(selector);
        if !self.trail.mends().changes.is_empty() && fallbacks.iter().any(|own| !selector.choices.contains(own)) {
            selector.choices.extend(fallbacks);
            self.note_mend(selector);
        }
    }

    pub(super) fn replace(&self, selector: &mut Selector, css: String) {
        selector.choices = vec![css];
        self.note_mend(selector);
    }

    fn note_mend(&self, Selector { choices, setting }: &Selector) {
        self.trail.mends().changes.extend(setting.clone().map(|setting| (setting, choices.clone().into())));
    }

    /// A fallback that matches several things is no help, since pressing the wrong one may send some form.
    async fn by_fallback(&self, selector: &Selector) -> Result<Option<Selector>, BrowserError> {
        let candidates: Vec<_> = self.fallbacks(selector).iter().map(|css| Selector::of(css)).collect();
        let counts = if candidates.is_empty() { Vec::new() } else { self.page.count_matches(&candidates).await? };
        let found = candidates.into_iter().zip(counts).find(|&(_, count)| count == 1);
        Ok(found
            .map(|(own, _)| Selector { choices: own.choices, ..selector.clone() })
            .inspect(|own| self.note_mend(own)))
    }

    /// Those for its game, or else for any selector of its name.
    fn fallbacks(&self, selector: &Selector) -> Vec<String> {
        let Some([_, game, _, name]) =
            selector.setting.as_ref().and_then(|key| <[&str; 4]>::try_from(Vec::from_iter(key.split('.'))).ok())
        else {
            return Vec::new();
        };
        let mut all: BTreeMap<String, Vec<String>> = self.settings.site("page.fallbacks").unwrap_or_default();
        all.remove(&format!("{game}_{name}")).or_else(|| all.remove(name)).unwrap_or_default()
    }
}
