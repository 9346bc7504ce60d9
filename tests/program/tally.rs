//! Holding a test's ledger to the arcade's own count of wins, and to the rounds that were played.

use std::{collections::BTreeMap, fs, path::Path};

use itertools::Itertools;
use rusqlite::{Connection, OpenFlags};
use serde_json::Value;

use crate::sandbox::Sandbox;

/// The two must be equal, but for rounds that ended with no verdict, whose win the arcade may have granted unseen.
/// Only rounds from the second `since` on count.
pub fn assert_wins_were_granted(ledger: &Path, win_log: &Path, since: i64) {
    let lines = fs::read_to_string(win_log).unwrap_or_default();
    let (granted, rounds) = (lines.lines().counts(), rounds(ledger, since).unwrap_or_default());
    for game in granted.keys().copied().chain(rounds.keys().map(String::as_str)) {
        let (granted, (won, unjudged)) =
            (granted.get(game).map_or(0, |&count| count), rounds.get(game).copied().unwrap_or_default());
        assert!(
            (won..=won + unjudged).contains(&granted),
            "{game}: {won} wins are logged and {unjudged} rounds have no verdict, but the arcade granted {granted}"
        );
    }
}

/// The ledger is whole, has each round as it was reported, and has one record for each round that began.
pub fn assert_no_round_is_lost(sandbox: &Sandbox, reported: &[Value]) {
    let (log, ledger) = (sandbox.log(), Connection::open(sandbox.path("data/ledger.sqlite")).unwrap());
    assert_eq!(ledger.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
    assert_eq!(reported.iter().find(|round| !log.contains(round)), None);
    let begun = ledger.query_row("SELECT seq FROM sqlite_sequence WHERE name = 'flights'", [], |row| row.get(0));
    assert_eq!(begun, Ok(log.len() as u32));
}

fn rounds(ledger: &Path, since: i64) -> rusqlite::Result<BTreeMap<String, (usize, usize)>> {
    let query = "SELECT game, sum(outcome = 'won'), sum(outcome IN ('unconfirmed', 'interrupted'))
        FROM (SELECT game, outcome, started_at FROM rounds UNION ALL SELECT game, 'interrupted', started_at FROM flights)
        WHERE started_at >= ? GROUP BY game";
    let ledger = Connection::open_with_flags(ledger, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let mut query = ledger.prepare(query)?;
    let counts =
        |row: &rusqlite::Row<'_>| Ok((row.get(0)?, (row.get::<_, u32>(1)? as usize, row.get::<_, u32>(2)? as usize)));
    query.query_map([since], counts)?.collect()
}
