//! The front page: is it well, and how is each game doing?

use askama::Template;
use axum::{Extension, extract::State, response::Response};
use jiff::{Timestamp, tz::TimeZone};

use super::{
    Shared,
    chart::{Chart, Timeline},
    guard::MaySteer,
    search::Search,
};
use crate::{
    farm::{Notice, Report, Row, Tone},
    human,
    ledger::{Counts, Kind, RoundRecord, Unit},
};

const LATEST_ROUNDS: u32 = 8;

#[derive(Template)]
#[template(path = "dashboard/pages/overview.html")]
struct Overview {
    search: Search,
    may_steer: bool,
    report: Report,
    notice: Option<Notice>,
    is_any_paused: bool,
    are_all_paused: bool,
    lines: Vec<Line>,
    rounds: Vec<RoundRecord>,
}

struct Line {
    row: Row,
    counts: Counts,
    median: String,
    chart: Chart,
}

pub(super) async fn page(
    State(dashboard): Shared,
    Extension(MaySteer(may_steer)): Extension<MaySteer>,
    search: Search,
) -> Response {
    let asked = search.clone();
    let overview = dashboard.read(move |dashboard, ledger| {
        let (filter, mut report, switches) = (search.filter()?, dashboard.report(ledger)?, ledger.switches()?);
        let (summaries, timeline) = ledger.in_one_view(|| {
            let timeline = Timeline::new(ledger, &filter, Unit::Hour, Timestamp::now(), &TimeZone::system())?;
            Ok((ledger.summaries(&filter)?, timeline))
        })?;
        let is_any_paused = report.rows.iter().any(|row| row.paused) || switches.are_all_paused();
        let is_narrowed = filter.game.is_some() || filter.target.is_some() || filter.page.is_some();
        let lines = std::mem::take(&mut report.rows).into_iter().filter_map(|row| {
            let is_own = |kind: &Kind| kind.shares_subject(&row.kind);
            let own = || summaries.iter().filter(|summary| is_own(&summary.kind));
            let counts: Counts = own().map(|summary| &summary.counts).sum();
            let median_ms = own().max_by_key(|summary| summary.counts.successes()).and_then(|own| own.median_ms);
            let is_shown = counts.rounds() > 0 || !is_narrowed && (row.farmed || row.tone < Tone::Good);
            let chart = is_shown.then(|| timeline.chart(is_own))?;
            Some(Line { row, counts, median: median_ms.map_or("–".into(), human::seconds), chart })
        });
        Ok(Overview {
            lines: lines.collect(),
            notice: dashboard.farm.as_ref().map(|farm| farm.notice()),
            rounds: ledger.latest_rounds(&filter, LATEST_ROUNDS)?,
            are_all_paused: switches.are_all_paused(),
            is_any_paused,
            search,
            may_steer,
            report,
        })
    });
    asked.respond(overview.await)
}
