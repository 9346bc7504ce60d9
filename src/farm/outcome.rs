//! Turning how far a round got, and what stopped it, into its outcome.

use crate::{
    ledger::Outcome,
    sites::{Halt, Progress, Step},
};

/// With the reason, unless it was won. The site's word stands, whatever went wrong after it was given.
pub(super) fn judge(progress: &Progress, halt: Option<&Halt>) -> (Outcome, Option<String>) {
    let outcome = match (progress.step(), halt) {
        (Step::Judged(verdict), _) => {
            let reason = verdict.loss().map(|words| format!("the site said: {words}"));
            return (if verdict.is_win() { Outcome::Won } else { Outcome::Lost }, reason);
        }
        (_, Some(Halt::Interrupted)) => Outcome::Interrupted,
        (_, Some(Halt::Blocked(_))) => Outcome::Blocked,
        (Step::Committed, _) => Outcome::Unconfirmed,
        (_, Some(Halt::Unsolved(_))) => Outcome::Unsolved,
        _ => Outcome::Error,
    };
    (outcome, halt.map(ToString::to_string))
}
