//! Turning how far a round got, and what stopped it, into its outcome.

use itertools::Itertools;

use crate::{
    ledger::{Outcome, Target},
    sites::{Halt, Progress, Step},
};

/// With the reason, unless it was won. The site's word stands, whatever went wrong after it was given.
pub(super) fn judge(progress: &Progress, halt: Option<&Halt>, target: Target) -> (Outcome, Option<String>) {
    let outcome = match (progress.step(), halt) {
        (Step::Judged(verdict), _) => {
            return match (verdict.loss(), verdict.is_unspoken()) {
                (Some(words), false) => (Outcome::Lost, Some(format!("the site said: {words}"))),
                (Some(why), true) => (Outcome::Lost, Some(why.to_owned())),
                (None, false) => (Outcome::Won, None),
                (None, true) if target == Target::Page => (Outcome::Completed, None),
                (None, true) => {
                    (Outcome::Unconfirmed, Some("the board is finished, but the site gave no verdict".into()))
                }
            };
        }
        (_, Some(Halt::Interrupted)) => Outcome::Interrupted,
        (_, Some(Halt::Blocked(_))) => Outcome::Blocked,
        (Step::Committed, _) => Outcome::Unconfirmed,
        (_, Some(Halt::Unsolved(_) | Halt::AlreadyPlayed)) => Outcome::Unsolved,
        _ => Outcome::Error,
    };
    let quotes = progress.reply().iter().map(|line| format!("{line:?}")).join(", ");
    let is_quoted = outcome == Outcome::Unconfirmed && !quotes.is_empty();
    (outcome, halt.map(|halt| if is_quoted { format!("{halt}; the page said: {quotes}") } else { halt.to_string() }))
}
