//! The flags that `stats` and `log` share.

use anyhow::Result;
use jiff::Timestamp;
use url::Url;

use crate::{
    address, games, human,
    ledger::{Filter, Outcomes, Target},
};

#[derive(clap::Args)]
pub struct FilterArgs {
    /// Only this game
    #[arg(long)]
    game: Option<String>,

    /// Only arcade, live, url or page
    #[arg(long, value_parser = human::choice::<Target>)]
    target: Option<Target>,

    /// Only the rounds that were played on this page
    #[arg(long, value_name = "URL", value_parser = address::web_url)]
    page: Option<Url>,

    /// Only rounds that ended so: one outcome, several as lost,error, or failed for every kind of failure
    #[arg(long)]
    outcome: Option<Outcomes>,

    /// Only rounds from this time on: today, yesterday, 2h, 7d, 2026-12-01 or 2026-12-01T09:00Z
    #[arg(long, value_name = "WHEN", value_parser = human::moment)]
    since: Option<Timestamp>,

    /// Only rounds before this time; a day counts from its start
    #[arg(long, value_name = "WHEN", value_parser = human::moment)]
    until: Option<Timestamp>,
}

impl FilterArgs {
    pub fn filter(&self) -> Result<Filter> {
        let game = self.game.as_deref().map(games::recorded_name).transpose()?.map(str::to_owned);
        let filter = Filter {
            game,
            target: self.target,
            page: self.page.as_ref().map(address::shown),
            outcomes: self.outcome.clone(),
            since: self.since,
            until: self.until,
            ..Filter::default()
        };
        Ok(filter.checked()?)
    }
}
