//! Failures, grouped by what their reasons have in common.

use std::{cmp::Reverse, sync::LazyLock};

use anyhow::Result;
use itertools::Itertools;
use regex::Regex;

use super::{
    Filter, Kind, Ledger, Outcome,
    tallies::{Facet, Tally},
};

const LONGEST_CAUSE: usize = 80;

/// The files that a reason points to.
static PATHS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s); the page is saved as .*| \(recipe .*").expect("valid pattern"));

/// What differs from one puzzle to the next: a quotation, a query, a number, or a list of words in capitals.
static PARTICULARS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)"(\\.|[^"\\])*"|\?\S+|\S*[0-9]\S*(, \S*[0-9]\S*)*|[A-Z]{3,}(, [A-Z]{3,})*|; the page said: .*"#)
        .expect("valid pattern")
});

pub struct Cause {
    pub kind: Kind,
    pub outcome: Outcome,
    pub rounds: u32,
    /// The latest of them, and its reason.
    pub round: i64,
    pub reason: String,
}

pub fn without_paths(reason: &str) -> String {
    PATHS.replace(reason, "").into_owned()
}

/// The same for two reasons that differ only in their particulars.
pub(super) fn cause_of(reason: &str) -> String {
    let general = PARTICULARS.replace_all(&without_paths(reason), "…").into_owned();
    general.trim_end_matches('…').chars().take(LONGEST_CAUSE).collect()
}

impl Ledger {
    /// The commonest first, and no more than `most`.
    pub fn causes(&self, filter: &Filter, most: usize) -> Result<Vec<Cause>> {
        self.in_one_view(|| {
            let failures = self.tallies(filter, Facet::Cause)?.into_iter().filter(|tally| tally.outcome.is_failure());
            let commonest = failures.sorted_by_key(|tally| Reverse((tally.rounds, tally.last_round))).take(most);
            let causes = commonest.map(|Tally { kind, outcome, label: cause, rounds, last_round: round, .. }| {
                let reason = self.round(round)?.and_then(|round| round.reason).unwrap_or(cause);
                Ok(Cause { kind, outcome, rounds, round, reason: without_paths(&reason) })
            });
            causes.collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasons_that_differ_only_in_their_particulars_have_one_cause() {
        let groups = [
            &["no drag counted for CAT", "no drag counted for MOLE, OWL; the page is saved as /a/1/page.html"][..],
            &["3 cells do not take their digits", "12 cells do not take their digits (recipe /a/b.toml)"],
            &["http://localhost/play.php?u=ab answered 500", "http://localhost/play.php?u=cd answered 502"],
            &["clue 3 is unread: \"Ann isn't \\\"it\\\".\"", "clue 11 is unread: \"Bo is.\""],
            &["no verdict shows", "no verdict shows; the page said: \"Hm\", \"Well\""],
            &["nothing on the page matches #submit"],
            &["nothing on the page matches #board"],
        ];
        let causes = groups.map(|reasons| reasons.iter().copied().map(cause_of).all_equal_value().unwrap());
        assert!(causes.iter().all_unique(), "{causes:?}");
    }
}
