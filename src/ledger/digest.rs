//! A short report in plain text, for a weekly mail.

use anyhow::Result;
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use super::{Counts, Filter, Kind, Ledger};
use crate::human::{self, counted, shortened};

const WEEK: SignedDuration = SignedDuration::from_hours(7 * 24);
const MOST_CAUSES: usize = 5;

/// What mail programs show without breaking it.
const WIDTH: usize = 72;
const NAME_WIDTH: usize = 34;

impl Ledger {
    /// Of the week up to the filter's end, if that has no start.
    pub fn digest(&self, filter: &Filter) -> Result<String> {
        // The second that has just begun counts too.
        let until = filter.until.unwrap_or(Timestamp::now() + SignedDuration::from_secs(1));
        let since = filter.since.unwrap_or(until.saturating_sub(WEEK)?);
        let earlier = since.saturating_sub(until.duration_since(since))?;
        let within = |since, until| Filter { since: Some(since), until: Some(until), ..filter.clone() };
        let (now, before, causes) = self.in_one_view(|| {
            let own = within(since, until);
            Ok((self.counts(&own)?, self.counts(&within(earlier, since))?, self.causes(&own, MOST_CAUSES)?))
        })?;

        let [since, until] = [since, until].map(|time| human::in_local_time(time, "%Y-%m-%d %H:%M"));
        let mut lines = vec![format!("puzzlehand, from {since} to {until}"), String::new()];
        let [all, all_before] = [&now, &before].map(|counts| counts.values().sum::<Counts>());
        lines.push(format!("{}.", totals(&all)));
        lines.push(format!("The span before: {}.", totals(&all_before).to_lowercase()));
        lines.extend(change(&all, Some(&all_before)).map(|points| format!("The change in success: {points} points.")));

        let row = |[name, rounds, failed, success, change]: [&str; 5]| {
            format!("{name:NAME_WIDTH$} {rounds:>9} {failed:>8} {success:>8} {change:>8}").trim_end().to_owned()
        };
        if !now.is_empty() {
            lines.extend([String::new(), row(["game", "rounds", "failed", "success", "change"])]);
        }
        lines.extend(now.iter().map(|(kind, counts)| {
            let [rounds, failed] = [counts.rounds(), counts.failures()].map(human::count);
            let (success, change) = (counts.success().map(human::percent), change(counts, before.get(kind)));
            row([&name(kind), &rounds, &failed, &success.unwrap_or_default(), &change.unwrap_or_default()])
        }));
        let silent = before.keys().filter(|kind| !now.contains_key(kind)).map(|kind| format!("  {}", name(kind)));
        lines.extend(section("Played before, and not in this span:", silent));

        let causes = causes.iter().flat_map(|cause| {
            let rounds = counted(cause.rounds, "round");
            let heading = format!("  {rounds} of {}, such as {}", name(&cause.kind), cause.round);
            [heading, format!("    {}: {}", cause.outcome, cause.reason.replace('\n', " "))]
        });
        lines.extend(section("The chief causes of failure:", causes));
        Ok(lines.iter().map(|line| human::printable(&shortened(line, WIDTH)) + "\n").collect())
    }
}

fn section(heading: &str, lines: impl Iterator<Item = String>) -> Vec<String> {
    let lines = lines.collect_vec();
    if lines.is_empty() { lines } else { [vec![String::new(), heading.to_owned()], lines].concat() }
}

fn name(kind: &Kind) -> String {
    shortened(&format!("{} ({})", kind.game, kind.place().rsplit("://").next().unwrap_or_default()), NAME_WIDTH)
}

fn totals(counts: &Counts) -> String {
    let interrupted = Some(counts.interrupted()).filter(|&rounds| rounds > 0);
    let parts = [
        Some(if counts.rounds() == 0 { "No rounds".to_owned() } else { counted(counts.rounds(), "round") }),
        counts.success().map(|share| format!("{} won", human::percent(share))),
        interrupted.map(|rounds| format!("{} interrupted", human::count(rounds))),
    ];
    parts.iter().flatten().join(", ")
}

/// In points of success.
fn change(now: &Counts, before: Option<&Counts>) -> Option<String> {
    Some(format!("{:+.1}", (now.success()? - before?.success()?) * 100.0))
}
