//! The query that filters rounds, in pages and in the API.

use std::fmt::Display;

use serde::Deserialize;

use super::Problem;
use crate::{address, games, human, ledger::Filter};

const PAGE_SIZE: u32 = 50;
const MAX_LIMIT: u32 = 1000;

/// As a form sends it: an empty field is no filter.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Search {
    pub game: String,
    pub target: String,
    page: String,
    pub outcome: String,
    pub since: String,
    before: String,
    limit: String,
}

impl Search {
    pub fn filter(&self) -> Result<Filter, Problem> {
        let game = |name: &str| games::recorded_name(name).map(str::to_owned);
        Ok(Filter {
            game: field("game", &self.game, game)?,
            target: field("target", &self.target, human::choice)?,
            page: field("page", &self.page, address::web_url)?.as_ref().map(address::shown),
            outcome: field("outcome", &self.outcome, human::choice)?,
            since: field("since", &self.since, human::moment)?,
            before: field("before", &self.before, |id| id.parse().map_err(|_| "write a round's number"))?,
            ..Filter::default()
        })
    }

    pub fn limit(&self) -> Result<u32, Problem> {
        let parse = |text: &str| {
            text.parse().ok().filter(|&limit| limit <= MAX_LIMIT).ok_or(format!("write a number up to {MAX_LIMIT}"))
        };
        Ok(field("limit", &self.limit, parse)?.unwrap_or(PAGE_SIZE))
    }

    pub fn fields(&self) -> [(&'static str, &str); 6] {
        [
            ("game", &self.game),
            ("target", &self.target),
            ("page", &self.page),
            ("outcome", &self.outcome),
            ("since", &self.since),
            ("limit", &self.limit),
        ]
    }
}

fn field<T, Advice: Display>(
    name: &str,
    text: &str,
    parse: impl Fn(&str) -> Result<T, Advice>,
) -> Result<Option<T>, Problem> {
    let value = Some(text.trim()).filter(|text| !text.is_empty()).map(parse).transpose();
    value.map_err(|advice| Problem::bad_request(format!("{name}: {advice}")))
}
