//! Pausing, resuming and asking for a round. All of it goes through the ledger, and so to every farm that shares it.
//!
//! A `subject` is a game or a page's address, and `None` is all of them.

use anyhow::Result;

use super::{Report, Status};
use crate::{
    address, games, human,
    ledger::{Ledger, Request, Target},
    settings::Settings,
    sites::Site,
};

/// Of a game's name, a page's name in the config, or an address.
pub fn subject(name: &str, settings: &Settings) -> Result<String> {
    let listed = settings.pages()?.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    match listed.map(|(_, page)| page.url).or(address::web_url(name).ok()) {
        Some(url) => Ok(address::shown(&url)),
        None => Ok(games::find(name)?.name().to_owned()),
    }
}

pub fn pause(ledger: &Ledger, subject: Option<&str>) -> Result<()> {
    ledger.all_at_once(|| ledger.switch(subject, true))
}

pub fn ask_for_round(ledger: &Ledger, subject: &str) -> Result<()> {
    ledger.all_at_once(|| ledger.request(Request::Play, Some(subject)))
}

/// Lifts every kind of pause. `say` is told why each site was paused, before that is lifted.
pub fn resume(
    ledger: &Ledger,
    settings: &Settings,
    subject: Option<&str>,
    mut say: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let report = Report::new(ledger, settings, Status::published(&settings.data_dir()?))?;
    let rows = report.rows.iter().filter(|row| Some(row.kind.subject()) == subject);
    let mut hosts: Vec<_> = rows.filter_map(|row| row.paused_host.clone()).collect();
    // Collecting a corpus can get a site paused on which no round was ever played.
    if !report.rows.iter().any(|row| row.kind.target == Target::Live && Some(row.kind.subject()) == subject) {
        let live = subject.and_then(|game| Site::live(settings, game).ok()?);
        hosts.extend(live.and_then(|site| site.address.0.host_str().map(str::to_owned)));
    }
    for (host, pause) in ledger.refusals()?.into_iter().filter(|(host, _)| subject.is_none() || hosts.contains(host)) {
        let (until, why) = (human::local_time(pause.until), pause.refusal.unwrap_or_default());
        say(&format!("{host} was paused until {until}, because {why}. That pause is lifted."))?;
        ledger.all_at_once(|| ledger.lift_pause(&host))?;
    }
    ledger.all_at_once(|| ledger.switch(subject, false).and_then(|()| ledger.request(Request::Resume, subject)))
}
