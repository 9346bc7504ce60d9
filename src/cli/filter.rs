//! The flags that `stats` and `log` share.

use anyhow::Result;
use jiff::{Span, Timestamp, ZonedDateTime, civil::DateTime, tz::TimeZone};

use crate::{
    games,
    ledger::{Filter, Ledger, RoundRecord},
    settings::Settings,
};

#[derive(clap::Args)]
pub struct FilterArgs {
    /// Only this game
    #[arg(long)]
    game: Option<String>,

    /// Only rounds from this time on: 2h, 7d, 2026-12-01 or 2026-12-01T09:00Z
    #[arg(long, value_name = "WHEN", value_parser = moment)]
    since: Option<Timestamp>,
}

impl FilterArgs {
    pub fn for_each_round(
        &self,
        settings: &Settings,
        limit: Option<u32>,
        visit: impl FnMut(RoundRecord) -> Result<()>,
    ) -> Result<()> {
        let game = self.game.as_deref().map(games::find).transpose()?.map(|game| game.name().to_owned());
        let ledger = Ledger::open_to_read(&settings.data_dir()?)?;
        ledger.map_or(Ok(()), |ledger| ledger.for_each_round(&Filter { game, since: self.since, limit }, visit))
    }
}

/// A time with its zone, a local date or time, or how long ago.
fn moment(text: &str) -> Result<Timestamp, String> {
    let local = |_| text.parse::<DateTime>()?.to_zoned_datetime(TimeZone::system());
    let ago = |_| ZonedDateTime::now().checked_sub(text.to_lowercase().parse::<Span>()?.abs());
    let moment = text.parse().or_else(|error| local(error).or_else(ago).map(|time| time.timestamp()));
    moment.map_err(|_| "write a span such as 2h or 7d, or a date as 2026-12-01".to_owned())
}
