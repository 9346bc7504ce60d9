//! The front page: each game's success, and what the workers are doing.

use anyhow::Result;
use askama::Template;
use axum::{
    extract::{Query, State},
    response::Response,
};
use itertools::Itertools;
use jiff::Timestamp;

use super::{Problem, Shared, chart::Chart, search::Search};
use crate::{
    farm::{GameStatus, Notice, Status},
    human,
    ledger::{Filter, Ledger, Outcome, RoundRecord, Span, Summary},
    server::render,
};

const LATEST_ROUNDS: u32 = 8;
/// A week of hours.
const MOST_BARS: u32 = 168;

#[derive(Template)]
#[template(path = "dashboard/pages/overview.html")]
struct Overview {
    farm: Option<(Notice, Status)>,
    since: String,
    cards: Vec<Card>,
    rounds: Vec<RoundRecord>,
}

struct Card {
    summary: Summary,
    chart: Chart,
}

pub(super) async fn page(State(dashboard): Shared, Query(search): Query<Search>) -> Result<Response, Problem> {
    let overview = dashboard.read(move |dashboard, ledger| {
        let filter = Filter { since: search.filter()?.since, ..Filter::default() };
        let farm = dashboard.farm.as_ref().map(|farm| (farm.notice(), farm.status()));
        let cards = ledger.summaries(&filter)?.into_iter().map(|summary| Card::new(summary, filter.since, ledger));
        let mut cards = cards.collect::<Result<Vec<_>>>()?;
        cards.sort_by_key(|card| farm.as_ref().is_none_or(|(_, status)| status.target != card.summary.target));
        let rounds = ledger.latest_rounds(&Filter::default(), LATEST_ROUNDS)?;
        Ok(Overview { farm, since: search.since, cards, rounds })
    });
    Ok(render(&overview.await?))
}

impl Overview {
    fn state(&self, game: &GameStatus) -> String {
        match (game.waiting, game.until.filter(|&until| until < Timestamp::MAX)) {
            (Some(why), Some(until)) => format!("{}; next round in {}", why, human::distance(until)),
            (Some(why), None) => why.to_string(),
            (None, _) => "playing".to_owned(),
        }
    }
}

impl Card {
    fn new(summary: Summary, since: Option<Timestamp>, ledger: &Ledger) -> Result<Self> {
        let end = since.map_or(summary.last_played, |_| Timestamp::now());
        let history = |span, count| ledger.history(&summary, span, count, end);
        let played_for = |span, count| {
            anyhow::Ok(history(span, count)?.iter().skip_while(|period| period.rounds == 0).count() as u32)
        };
        let hours = match since {
            Some(since) => end.duration_since(since).as_hours().clamp(1, i64::from(MOST_BARS) * 30 * 24) as u32,
            None => match played_for(Span::ThirtyDays, MOST_BARS)? {
                months @ 4.. => months * 30 * 24,
                _ => played_for(Span::Day, MOST_BARS)? * 24,
            },
        };
        let bars = [Span::Hour, Span::Day, Span::ThirtyDays].map(|span| (span, hours.div_ceil(span as u32 / 3600)));
        let (span, count) = bars.into_iter().find(|&(_, count)| count <= MOST_BARS).unwrap_or(bars[2]);
        Ok(Self { chart: Chart::new(&history(span, count)?, span), summary })
    }

    fn streak(&self) -> String {
        let streak = self.summary.streak;
        match streak.failures + streak.unconfirmed {
            0 => format!("{} won", human::count(streak.wins)),
            setbacks => format!("{} not won", human::count(setbacks)),
        }
    }

    fn times(&self) -> [(&'static str, String); 3] {
        let Summary { median_ms, p90_ms, p99_ms, .. } = self.summary;
        [("Median", median_ms), ("90%", p90_ms), ("99%", p99_ms)]
            .map(|(name, ms)| (name, ms.map_or("–".into(), human::seconds)))
    }

    fn outcomes(&self) -> Vec<(Outcome, String)> {
        let occurring = self.summary.outcomes.iter().filter(|&(_, &count)| count > 0);
        occurring.map(|(&outcome, &count)| (outcome, human::count(count))).collect_vec()
    }
}
