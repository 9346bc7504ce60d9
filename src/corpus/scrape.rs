//! Collects puzzles without a browser. Each is stored as it comes, so a scrape can stop at any time.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use tokio_util::sync::CancellationToken;

use crate::{
    conduct::Conduct,
    ledger::{Ledger, Source},
    puzzles::logic::Variant,
    settings::Settings,
    sites::{
        Halt, Site, http,
        logic::{Config, Fetcher, corpus_entry},
    },
};

/// After this many known puzzles in a row, the site's pool is taken to be used up.
const MAX_REPEATS: u32 = 200;
const MAX_FAILURES: u32 = 5;

/// How often progress shows in the log, where there is no terminal for the bar.
const LOG_EVERY: u32 = 100;

pub struct Scrape<'a> {
    pub settings: &'a Settings,
    pub ledger: &'a Ledger,
    pub site: &'a Site,
    pub source: Source,
    /// How many puzzles the corpus should have from this source.
    pub count: u32,
}

#[derive(Debug, Default)]
pub struct Scraped {
    pub new: u32,
    pub repeats: u32,
    pub stored: u32,
    /// Why it ended short of the count, if it did.
    pub halt: Option<Halt>,
}

impl Scraped {
    /// Whether `halt` means that there is no site to scrape, and not a passing fault.
    pub fn never_reached_site(&self, halt: &Halt) -> bool {
        matches!(halt, Halt::Unreachable(_)) && self.new + self.repeats == 0
    }
}

impl Scrape<'_> {
    /// Asks for the `variants` in turn.
    pub async fn run(&self, variants: &[Variant], stop: &CancellationToken) -> Result<Scraped> {
        let mut scraped = Scraped { stored: self.ledger.count_puzzles(self.source)?, ..Scraped::default() };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} puzzles, {msg}, {eta} left")?;
        let bar = ProgressBar::new(self.count.into()).with_style(style).with_position(scraped.stored.into());
        let ended = stop.run_until_cancelled(self.collect(variants, &mut scraped, &bar)).await;
        bar.finish_and_clear();
        Ok(Scraped { halt: ended.transpose()?.unwrap_or(Some(Halt::Interrupted)), ..scraped })
    }

    async fn collect(&self, variants: &[Variant], scraped: &mut Scraped, bar: &ProgressBar) -> Result<Option<Halt>> {
        let (settings, address) = (self.settings, &self.site.address);
        let (http, config) = (http::client(address, settings)?, Config::load(settings)?);
        let mut fetcher = Fetcher { http: &http, address, config: &config, conduct: &settings.conduct, entry: None };
        let mut conduct = Conduct::new(settings, settings.conduct.request_pause)?;
        // A seeded arcade starts by dealing again all that an earlier scrape stored.
        let patience = MAX_REPEATS + if self.source == Source::Arcade { scraped.stored } else { 0 };
        let (mut repeats, mut failures) = (0, 0);
        for &variant in variants.iter().cycle() {
            if scraped.stored >= self.count {
                break;
            }
            let fetch = async |pause: Duration| fetcher.new_puzzle(variant, pause).await;
            let record = match conduct.visit(self.ledger, &http, self.site, fetch).await? {
                (Ok(record), _) => record,
                (Err(halt), is_paused) => {
                    failures += 1;
                    if is_paused || scraped.never_reached_site(&halt) || failures == MAX_FAILURES {
                        return Ok(Some(halt));
                    }
                    bar.suspend(|| tracing::warn!("{halt}; trying again"));
                    continue;
                }
            };
            let is_new = self.ledger.keep(self.source, &corpus_entry(&record, None))?;
            (failures, repeats) = (0, if is_new { 0 } else { repeats + 1 });
            scraped.new += u32::from(is_new);
            scraped.repeats += u32::from(!is_new);
            scraped.stored += u32::from(is_new);
            bar.set_position(scraped.stored.into());
            bar.set_message(format!("{} repeats", scraped.repeats));
            if bar.is_hidden() && is_new && scraped.stored.is_multiple_of(LOG_EVERY) {
                tracing::info!("{} of {} puzzles", scraped.stored, self.count);
            }
            if repeats == patience {
                return Ok(Some(Halt::Page(format!(
                    "the last {repeats} puzzles were all known, so the site seems to have no more"
                ))));
            }
        }
        Ok(None)
    }
}
