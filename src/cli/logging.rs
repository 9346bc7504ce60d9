//! The log on standard error, as text or as JSON lines.

use std::{
    io::{self, IsTerminal, Write},
    sync::OnceLock,
};

use tracing_subscriber::{
    EnvFilter,
    fmt::format::{Writer, debug_fn},
};

use crate::{
    human,
    ledger::{Outcome, RoundRecord},
    settings::Format,
};

const COMPLAINTS_SHOWN: usize = 20;

static FORMAT: OnceLock<Format> = OnceLock::new();

pub fn start(format: Format, is_quiet: bool) {
    let usual = if is_quiet { "puzzlehand=warn" } else { "puzzlehand=info" };
    let lines = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(usual)))
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    if *FORMAT.get_or_init(|| format) == Format::Json {
        return lines.json().flatten_event(true).init();
    }
    // The other fields repeat the message, for programs. It may quote a site, so it is kept to one line.
    let lines = lines.fmt_fields(debug_fn(|line: &mut Writer<'_>, field, value| match field.name() {
        "message" => line.write_str(&human::printable(&format!("{value:?}")).replace('\n', " ")),
        _ => Ok(()),
    }));
    if io::stderr().is_terminal() { lines.without_time().init() } else { lines.with_ansi(false).init() }
}

/// Reports an error. If standard error is closed, there is nowhere left to say so.
pub fn complain(message: &str) {
    if FORMAT.get() == Some(&Format::Json) {
        tracing::error!("{message}");
    } else {
        writeln!(io::stderr(), "puzzlehand: {}", human::printable(message)).ok();
    }
}

pub fn complain_of_all(messages: &[String]) {
    messages.iter().take(COMPLAINTS_SHOWN).for_each(|message| complain(message));
    if messages.len() > COMPLAINTS_SHOWN {
        complain(&format!("and {} more like these", messages.len() - COMPLAINTS_SHOWN));
    }
}

pub fn round(RoundRecord { id, game, target, variant, outcome, reason, score, details, ms, .. }: &RoundRecord) {
    let score = score.map(|score| format!(", scoring {score}")).unwrap_or_default();
    let details = details.as_ref().map(|details| format!(" ({})", human::details(details))).unwrap_or_default();
    let line =
        format!("round {id}: {game} {variant} ({target}) {outcome} in {}{score}{details}", human::seconds(ms.total));
    let reason = reason.as_deref().unwrap_or_default();
    match outcome {
        Outcome::Won | Outcome::Completed => {
            tracing::info!(round = id, game, %target, %outcome, ms = ms.total, "{line}")
        }
        _ => tracing::warn!(round = id, game, %target, %outcome, ms = ms.total, "{line}: {reason}"),
    }
}
