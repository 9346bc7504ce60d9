//! One game on one target, or one page: its success and time by day and by variant, and why it fails.

use askama::Template;
use axum::{
    Extension,
    extract::{Path, State},
    response::Response,
};
use itertools::Itertools;
use jiff::{Timestamp, tz::TimeZone};

use super::{
    Problem, Shared,
    chart::{Bar, Chart, Timeline},
    guard::MaySteer,
    search::Search,
};
use crate::{
    farm::Row,
    games, human,
    ledger::{Cause, Filter, Grouping, Kind, RoundRecord, Summary, Unit},
};

const MOST_CAUSES: usize = 12;
const LATEST_ROUNDS: u32 = 8;

#[derive(Template)]
#[template(path = "dashboard/pages/game.html")]
struct GamePage {
    search: Search,
    may_steer: bool,
    row: Row,
    /// The same game elsewhere.
    others: Vec<Kind>,
    /// Of the game that was won most, if a page has had several.
    summary: Option<Summary>,
    chart: Chart,
    variants: Vec<Bar>,
    causes: Vec<Cause>,
    rounds: Vec<RoundRecord>,
}

pub(super) async fn page(
    State(dashboard): Shared,
    Extension(MaySteer(may_steer)): Extension<MaySteer>,
    Path(name): Path<String>,
    search: Search,
) -> Response {
    let asked = search.clone();
    let page = dashboard.read(move |dashboard, ledger| {
        let game = games::recorded_name(&name).map_err(|why| Problem::not_found(&format!("{why:#}")))?;
        let (asked, mut rows) = (search.filter()?, dashboard.report(ledger)?.rows);
        rows.retain(|row| row.kind.game == game || row.kind.page.is_some() && row.kind.page == asked.page);
        let is_asked_for = |Row { kind, .. }: &Row| {
            asked.target.is_none_or(|own| own == kind.target) && (asked.page.is_none() || asked.page == kind.page)
        };
        let index = rows.iter().position(is_asked_for);
        let row =
            rows.remove(index.ok_or_else(|| Problem::not_found(&format!("No round of {game} was played there yet.")))?);

        let Filter { game, target, page, .. } = Filter::of_subject(&row.kind);
        let filter = Filter { game, target, page, ..asked };
        let shortest = if search.grouping()? == Some(Grouping::Week) { Unit::Week } else { Unit::Day };
        Ok(ledger.in_one_view(|| {
            let variants = ledger.parts(&filter, Grouping::Variant)?.into_iter();
            Ok(GamePage {
                summary: ledger.summaries(&filter)?.into_iter().max_by_key(|own| own.counts.successes()),
                chart: Timeline::new(ledger, &filter, shortest, Timestamp::now(), &TimeZone::system())?.chart(|_| true),
                variants: variants.map(|part| Bar { name: part.name, counts: part.counts }).collect(),
                causes: ledger.causes(&filter, MOST_CAUSES)?,
                rounds: ledger.latest_rounds(&filter, LATEST_ROUNDS)?,
                others: rows.into_iter().map(|other| other.kind).collect(),
                search,
                may_steer,
                row,
            })
        })?)
    });
    asked.respond(page.await)
}

impl GamePage {
    fn times(&self) -> Vec<(&'static str, String)> {
        let times =
            self.summary.iter().flat_map(|own| [("Median", own.median_ms), ("90%", own.p90_ms), ("99%", own.p99_ms)]);
        times.filter_map(|(name, ms)| Some((name, human::seconds(ms?)))).collect()
    }

    /// The latest first.
    fn periods(&self) -> Vec<&Bar> {
        self.chart.bars.iter().rev().filter(|bar| bar.counts.rounds() > 0).collect_vec()
    }

    /// The failures that the list of causes has no room for.
    fn other_failures(&self) -> u32 {
        self.chart.total().failures() - self.causes.iter().map(|cause| cause.rounds).sum::<u32>()
    }
}
