//! The query that filters rounds, in pages and in the API.

use std::{collections::BTreeMap, convert::Infallible, fmt::Display};

use askama::Template;
use axum::{
    extract::FromRequestParts,
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response},
};
use strum::IntoEnumIterator;
use url::form_urlencoded;

use super::Problem;
use crate::{
    address, games, human,
    ledger::{Filter, Grouping, Kind, Outcome, Outcomes, Target},
    server::render,
};

const PAGE_SIZE: u32 = 50;
const MAX_LIMIT: u32 = 1000;

/// Each with its `since` and its `until`.
const RANGES: [(&str, &str, &str); 6] = [
    ("Today", "today", ""),
    ("Yesterday", "yesterday", "today"),
    ("24 h", "24h", ""),
    ("7 days", "7d", ""),
    ("30 days", "30d", ""),
    ("All", "", ""),
];

/// As a form sends it: an empty field is no filter, and one that is repeated is a list.
#[derive(Clone, Default)]
pub(super) struct Search {
    path: String,
    fields: BTreeMap<String, String>,
}

impl<State: Sync> FromRequestParts<State> for Search {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, _: &State) -> Result<Self, Infallible> {
        let mut fields = BTreeMap::<_, String>::new();
        for (name, value) in form_urlencoded::parse(request.uri.query().unwrap_or_default().as_bytes()) {
            if !value.trim().is_empty() {
                let known = fields.entry(name.into_owned()).or_default();
                known.extend([if known.is_empty() { "" } else { "," }, value.trim()]);
            }
        }
        Ok(Self { path: request.uri.path().to_owned(), fields })
    }
}

/// The form again, for a filter that cannot be read.
#[derive(Template)]
#[template(path = "dashboard/pages/bad_search.html")]
struct BadSearch<'a> {
    search: &'a Search,
    message: String,
}

impl Search {
    pub fn filter(&self) -> Result<Filter, Problem> {
        let filter = Filter {
            game: self.field("game", |name| games::recorded_name(name).map(str::to_owned))?,
            target: self.field("target", human::choice)?,
            page: self.field("page", address::web_url)?.as_ref().map(address::shown),
            outcomes: self.field("outcome", str::parse)?,
            since: self.field("since", human::moment)?,
            until: self.field("until", human::moment)?,
            before: self.field("before", |id| id.parse().map_err(|_| "write a round's number"))?,
            ..Filter::default()
        };
        filter.checked().map_err(|advice| Problem::bad_request(format!("until: {advice}")))
    }

    pub fn limit(&self) -> Result<u32, Problem> {
        let parse = |text: &str| {
            text.parse().ok().filter(|&limit| limit <= MAX_LIMIT).ok_or(format!("write a number up to {MAX_LIMIT}"))
        };
        Ok(self.field("limit", parse)?.unwrap_or(PAGE_SIZE))
    }

    pub fn grouping(&self) -> Result<Option<Grouping>, Problem> {
        self.field("by", human::choice)
    }

    pub fn get(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", String::as_str)
    }

    /// An empty value takes the field away.
    pub fn with(&self, name: &str, value: impl Display) -> Self {
        let mut changed = self.clone();
        changed.fields.insert(name.to_owned(), value.to_string());
        changed.fields.retain(|_, value| !value.is_empty());
        changed
    }

    /// The same time and outcomes, for one game or page.
    pub fn about(&self, Kind { game, target, page }: &Kind) -> Self {
        let game = if page.is_some() { "" } else { game };
        self.with("game", game).with("target", target).with("page", page.as_deref().unwrap_or_default())
    }

    /// The address of another page, with this query.
    pub fn link(&self, path: &str) -> String {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.fields).finish();
        format!("{path}?{query}").trim_end_matches('?').to_owned()
    }

    pub fn game_link(&self, kind: &Kind) -> String {
        self.about(kind).with("game", "").link(&format!("/games/{}", kind.game))
    }

    /// Each with its link, and whether it is the one that shows.
    pub fn ranges(&self) -> [(&'static str, String, bool); 6] {
        RANGES.map(|(name, since, until)| {
            let is_shown =
                self.get("since").eq_ignore_ascii_case(since) && self.get("until").eq_ignore_ascii_case(until);
            (name, self.with("since", since).with("until", until).with("before", "").link(&self.path), is_shown)
        })
    }

    /// Each list's field and its choices. What was asked for is among them, even if it is a list or a mistake.
    pub fn menus(&self) -> [(&'static str, Vec<String>); 3] {
        let outcomes = [Outcomes::FAILED].into_iter().chain(Outcome::iter().map(Into::into));
        let menus: [(_, Vec<&str>); 3] = [
            ("game", games::GAMES.iter().map(|game| game.name()).collect()),
            ("target", Target::iter().map(Into::into).collect()),
            ("outcome", outcomes.collect()),
        ];
        menus.map(|(name, choices)| {
            let own = Some(self.get(name))
                .filter(|own| !choices.iter().chain(&[""]).any(|known| known.eq_ignore_ascii_case(own)));
            (name, choices.into_iter().chain(own).map(str::to_owned).collect())
        })
    }

    pub fn respond(&self, page: Result<impl Template, Problem>) -> Response {
        match page {
            Ok(page) => render(&page),
            Err(Problem { status: status @ StatusCode::BAD_REQUEST, message }) => {
                (status, render(&BadSearch { search: self, message })).into_response()
            }
            Err(problem) => problem.into_response(),
        }
    }

    fn field<T, Advice: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, Advice>,
    ) -> Result<Option<T>, Problem> {
        let value = self.fields.get(name).map(|text| parse(text)).transpose();
        value.map_err(|advice| Problem::bad_request(format!("{name}: {advice}")))
    }
}
