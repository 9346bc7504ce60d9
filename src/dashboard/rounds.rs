//! The list of rounds, and the query that filters it.

use askama::Template;
use axum::{
    extract::{Query, State},
    response::Response,
};
use serde::Deserialize;
use strum::IntoEnumIterator;
use url::form_urlencoded;

use super::{Problem, Shared};
use crate::{
    games::{self, GAMES},
    human,
    ledger::{Filter, Outcome, RoundRecord, Target},
    server::render,
};

const PAGE_SIZE: u32 = 50;
const MAX_LIMIT: u32 = 1000;

/// As a form sends it: an empty field is no filter.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    game: String,
    target: String,
    outcome: String,
    pub since: String,
    before: String,
    limit: String,
}

impl Search {
    pub fn filter(&self) -> Result<Filter, Problem> {
        let game = |name: &str| games::find(name).map(|game| game.name().to_owned()).map_err(|error| error.to_string());
        Ok(Filter {
            game: field("game", &self.game, game)?,
            target: field("target", &self.target, human::choice)?,
            outcome: field("outcome", &self.outcome, human::choice)?,
            since: field("since", &self.since, human::moment)?,
            before: field("before", &self.before, |id| id.parse().map_err(|_| "write a round's number".into()))?,
            ..Filter::default()
        })
    }

    pub fn limit(&self) -> Result<u32, Problem> {
        let parse = |text: &str| {
            text.parse().ok().filter(|&limit| limit <= MAX_LIMIT).ok_or(format!("write a number up to {MAX_LIMIT}"))
        };
        Ok(field("limit", &self.limit, parse)?.unwrap_or(PAGE_SIZE))
    }

    fn fields(&self) -> [(&'static str, &str); 5] {
        [
            ("game", &self.game),
            ("target", &self.target),
            ("outcome", &self.outcome),
            ("since", &self.since),
            ("limit", &self.limit),
        ]
    }
}

fn field<T>(name: &str, text: &str, parse: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, Problem> {
    let value = Some(text.trim()).filter(|text| !text.is_empty()).map(parse).transpose();
    value.map_err(|advice| Problem::bad_request(format!("{name}: {advice}")))
}

#[derive(Template)]
#[template(path = "dashboard/pages/rounds.html")]
struct Rounds {
    search: Search,
    total: u32,
    rounds: Vec<RoundRecord>,
    /// The query for the next page, if there is one.
    older: Option<String>,
}

pub(super) async fn page(State(dashboard): Shared, Query(search): Query<Search>) -> Result<Response, Problem> {
    let list = dashboard.read(move |_, ledger| {
        let (filter, limit) = (search.filter()?, search.limit()?);
        let mut rounds = ledger.latest_rounds(&filter, limit + 1)?;
        let older = (rounds.len() > limit as usize).then(|| rounds.pop()).flatten().map(|next| {
            let mut query = form_urlencoded::Serializer::new(String::new());
            query.extend_pairs(search.fields().into_iter().filter(|(_, value)| !value.is_empty()));
            query.append_pair("before", &(next.id + 1).to_string()).finish()
        });
        Ok(Rounds { total: ledger.count_rounds(&filter)?, search, rounds, older })
    });
    Ok(render(&list.await?))
}

impl Rounds {
    /// Each list's field, its value, and its choices.
    fn menus(&self) -> [(&'static str, &str, Vec<String>); 3] {
        [
            ("game", &self.search.game, GAMES.iter().map(|game| game.name().to_owned()).collect()),
            ("target", &self.search.target, Target::iter().map(|target| target.to_string()).collect()),
            ("outcome", &self.search.outcome, Outcome::iter().map(|outcome| outcome.to_string()).collect()),
        ]
    }
}
