//! The list of rounds.

use askama::Template;
use axum::{
    extract::{Query, State},
    response::Response,
};
use strum::IntoEnumIterator;
use url::form_urlencoded;

use super::{Problem, Shared, search::Search};
use crate::{
    games::GAMES,
    human,
    ledger::{Outcome, RoundRecord, Target},
    server::render,
};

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
