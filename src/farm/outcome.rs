//! Turning how far a round got, and what stopped it, into its outcome.

use crate::{
    ledger::Outcome,
    sites::{Halt, Progress, Verdict},
};

/// With the reason, unless it was won. The site's word stands, whatever went wrong after it was given.
pub(super) fn judge(progress: &Progress, halt: Option<&Halt>) -> (Outcome, Option<String>) {
    let outcome = match (&progress.verdict, halt) {
        (Some(Verdict::Won), _) => return (Outcome::Won, None),
        (Some(Verdict::Lost(words)), _) => return (Outcome::Lost, Some(format!("the site said: {words}"))),
        (None, None) => {
            return (Outcome::Unconfirmed, Some("the answer went in, but no verdict was recognised".into()));
        }
        (None, Some(Halt::Interrupted)) => Outcome::Interrupted,
        (None, Some(Halt::Blocked(_))) => Outcome::Blocked,
        (None, Some(_)) if progress.submitted => Outcome::Unconfirmed,
        (None, Some(Halt::Unsolved(_))) => Outcome::Unsolved,
        (None, Some(_)) => Outcome::Error,
    };
    (outcome, halt.map(ToString::to_string))
}
