//! The list of rounds.

use askama::Template;
use axum::{extract::State, response::Response};

use super::{Shared, search::Search};
use crate::{human, ledger::RoundRecord};

#[derive(Template)]
#[template(path = "dashboard/pages/rounds.html")]
struct Rounds {
    search: Search,
    total: u32,
    rounds: Vec<RoundRecord>,
    /// The next page, if there is one.
    older: Option<String>,
}

pub(super) async fn page(State(dashboard): Shared, search: Search) -> Response {
    let asked = search.clone();
    let list = dashboard.read(move |_, ledger| {
        let (filter, limit) = (search.filter()?, search.limit()?);
        let mut rounds = ledger.latest_rounds(&filter, limit + 1)?;
        let next = (rounds.len() > limit as usize).then(|| rounds.pop()).flatten();
        let older = next.map(|next| search.with("before", next.id + 1).link("/rounds"));
        Ok(Rounds { total: ledger.count_rounds(&filter)?, search, rounds, older })
    });
    asked.respond(list.await)
}
