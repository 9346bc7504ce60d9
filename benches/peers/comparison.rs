//! One line of the results.

use std::{fmt, time::Duration};

pub struct Comparison {
    pub work: String,
    pub ours: Duration,
    pub peer: &'static str,
    pub theirs: Duration,
    /// How many times as fast ours should be. `None` for a line that only informs.
    pub target: Option<f64>,
    /// What else was seen, such as how many answers were right.
    pub remark: String,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { work, ours, peer, theirs, target, remark } = self;
        let ratio = theirs.div_duration_f64(*ours);
        let verdict = target.map_or_else(String::new, |target| {
            format!("{} {target:.3}x", if ratio >= target { "meets" } else { "MISSES" }).replace(".000", "")
        });
        write!(f, "{ratio:>6.1}x {verdict:<13} {work}: {ours:.1?} against {theirs:.1?} for {peer}. {remark}")
    }
}
