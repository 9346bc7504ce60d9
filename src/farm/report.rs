//! Is it well? One verdict, and the state of each game and page, for `status` and the dashboard alike.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use strum::IntoEnumIterator;

use super::{GameStatus, Status, WorkerStatus, alerts::is_ailing, schedule::Wait};
use crate::{
    address,
    human::{self, counted},
    ledger::{Filter, Kind, Ledger, Outcome, Pause, Streak, Switches, Target, without_paths},
    settings::Settings,
    sites::Site,
};

/// Failures of a game that nothing has played for this long are no trouble now. A weekly job is within it.
const MEMORY: SignedDuration = SignedDuration::from_hours(8 * 24);
const MOST_NAMED: usize = 3;

/// The worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Tone {
    Bad,
    Wary,
    Good,
    /// Nothing is going on.
    Quiet,
}

#[derive(Serialize)]
pub struct Report {
    pub tone: Tone,
    pub verdict: String,
    pub reason: String,
    /// Trouble first.
    #[serde(rename = "games")]
    pub rows: Vec<Row>,
    pub farms: Vec<Status>,
}

/// A game on one target, or a page with whatever games were found on it.
#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub kind: Kind,
    pub tone: Tone,
    pub state: String,
    /// When that state ends.
    pub until: Option<Timestamp>,
    /// What the site or the latest failure said.
    pub reason: Option<String>,
    /// That failure.
    pub round: Option<i64>,
    pub streak: Streak,
    pub last_played: Option<Timestamp>,
    /// By a user, by failures or by its site, so that `resume` has something to do.
    pub paused: bool,
    /// A running farm has it.
    pub farmed: bool,
    /// The one that has turned it away.
    #[serde(skip)]
    pub(super) paused_host: Option<String>,
}

struct Facts<'a> {
    ledger: &'a Ledger,
    settings: &'a Settings,
    farms: &'a [Status],
    switches: Switches,
    refusals: Vec<(String, Pause)>,
}

impl Report {
    pub fn new(ledger: &Ledger, settings: &Settings, farms: Vec<Status>) -> Result<Self> {
        let facts =
            Facts { ledger, settings, farms: &farms, switches: ledger.switches()?, refusals: ledger.refusals()? };
        let mut kinds = BTreeMap::new();
        let farmed = farms.iter().flat_map(|farm| &farm.games).map(|own| (kind_of(own), None));
        let played = ledger.last_played()?.into_iter().sorted_by_key(|&(_, time)| time);
        for (kind, time) in farmed.chain(played.map(|(kind, time)| (kind, Some(time)))) {
            let known = kinds.entry((kind.subject().to_owned(), kind.target)).or_insert((kind.clone(), time));
            known.1 = time.max(known.1);
            if kind.game != crate::games::page::UNKNOWN {
                known.0 = kind;
            }
        }
        let mut rows: Vec<_> = kinds.into_values().map(|(kind, time)| facts.row(kind, time)).try_collect()?;
        rows.sort_by_key(|row| (row.tone.min(Tone::Good), !row.farmed, row.tone));
        let (tone, verdict, reason) = facts.verdict(&rows);
        Ok(Self { tone, verdict: verdict.into(), reason, rows, farms })
    }
}

impl Row {
    pub fn can_play_now(&self) -> bool {
        self.farmed && self.paused_host.is_none()
    }

    /// As "2 failures; resting, next in 40 s".
    pub fn words(&self) -> String {
        let next = self.until.map(|until| format!(", next in {}", human::distance(until)));
        let is_failing = self.tone == Tone::Wary && self.round.is_some();
        let failures = is_failing.then(|| format!("{}; ", counted(self.streak.setbacks(), "failure")));
        format!("{}{}{}", failures.unwrap_or_default(), self.state, next.unwrap_or_default())
    }
}

fn kind_of(GameStatus { game, target, page, .. }: &GameStatus) -> Kind {
    Kind { game: game.clone(), target: *target, page: page.clone() }
}

impl Facts<'_> {
    fn row(&self, kind: Kind, last_played: Option<Timestamp>) -> Result<Row> {
        let (subject, streak) = (kind.subject(), self.ledger.streak(kind.subject(), kind.target)?);
        let is_own = |game: &&GameStatus| kind_of(game).shares_subject(&kind);
        let farmed = self.farms.iter().find_map(|farm| Some((farm, farm.games.iter().find(is_own)?)));
        let is_current = farmed.is_some() || last_played.is_some_and(|time| time + MEMORY > Timestamp::now());
        let failures = Filter::of_subject(&kind).ending_in(Outcome::iter().filter(|outcome| outcome.is_failure()));
        let failure = match streak.setbacks() {
            1.. if is_current => self.ledger.latest_rounds(&failures, 1)?.pop(),
            _ => None,
        };
        let reason = failure.as_ref().and_then(|round| round.reason.as_deref()).map(without_paths);
        let refusal = self.refusal(&kind, farmed.map(|(_, game)| game), reason.as_deref());

        let worker = farmed.and_then(|(farm, _)| farm.workers.iter().find(|own| own.subject() == Some(subject)));
        let (waiting, until) = farmed.map_or((None, None), |(_, game)| (game.waiting, game.until));
        let (is_switched_off, is_ailing) = (self.switches.is_paused(subject), is_ailing(streak, &self.settings.farm));
        let in_a_row = counted(streak.setbacks(), "failure");
        let usual = if failure.is_some() { Tone::Wary } else { Tone::Good };
        let (tone, state, until) = match (refusal, worker, waiting) {
            (Some((_, pause)), ..) => (Tone::Bad, "paused by its site".into(), Some(pause.until)),
            _ if is_switched_off && is_current && worker.is_none() => {
                (Tone::Wary, Wait::PausedByUser.to_string(), None)
            }
            (_, Some(_), _) if is_ailing => (Tone::Bad, format!("trying again after {in_a_row}"), None),
            _ if is_ailing && is_current => (Tone::Bad, format!("paused after {in_a_row}"), until),
            (_, Some(worker), _) if worker.doing.is_open_ended() => (usual, worker.doing.words().into(), None),
            (_, Some(_), _) => (usual, Wait::Playing.to_string(), None),
            (_, _, Some(why)) if why != Wait::PausedByUser && why != Wait::Playing => (usual, why.to_string(), until),
            _ if farmed.is_some() => (usual, "waiting for a worker".into(), None),
            _ => (
                if failure.is_some() { usual } else { Tone::Quiet },
                format!("played {} ago", last_played.map(human::distance).unwrap_or_default()),
                None,
            ),
        };
        Ok(Row {
            tone,
            state,
            until: until.filter(|&until| until < Timestamp::MAX),
            reason: refusal.and_then(|(_, pause)| pause.refusal.clone()).or(reason),
            round: failure.map(|round| round.id),
            streak,
            last_played,
            paused: is_switched_off || refusal.is_some() || farmed.is_some() && is_ailing,
            farmed: farmed.is_some(),
            paused_host: refusal.map(|(host, _)| host.clone()),
            kind,
        })
    }

    /// The ledger has no address of a round that was given `--url`, but its reason quotes the refusal.
    fn refusal(&self, kind: &Kind, farmed: Option<&GameStatus>, reason: Option<&str>) -> Option<&(String, Pause)> {
        let live = || Some(Site::live(self.settings, &kind.game).ok()??.address.to_string());
        self.refusals.iter().find(|(host, pause)| {
            let address = farmed.map(|game| game.address.clone()).or(kind.page.clone());
            match address.or_else(|| (kind.target == Target::Live).then(live).flatten()) {
                Some(address) => address::web_url(&address).is_ok_and(|url| url.host_str() == Some(host)),
                None => reason.zip(pause.refusal.as_deref()).is_some_and(|(reason, said)| reason.contains(said)),
            }
        })
    }

    fn verdict(&self, rows: &[Row]) -> (Tone, &'static str, String) {
        let about = |test: &dyn Fn(&Row) -> bool| {
            let own = rows.iter().filter(|row| test(row)).collect_vec();
            let named = own.iter().take(MOST_NAMED).map(|row| row.kind.subject()).join(", ");
            match own[..] {
                [] => None,
                [only] if only.paused || only.tone == Tone::Bad => Some(format!("{named} is {}", only.state)),
                [_] => Some(format!("the last round of {named} failed")),
                _ if own.len() > MOST_NAMED => Some(format!("{named} and {} more", own.len() - MOST_NAMED)),
                _ => Some(named),
            }
        };
        let farms = || self.farms.iter();
        let workers = farms().map(|farm| farm.workers.len() as u32).sum();
        let waiting = farms().find_map(|farm| WorkerStatus::all_wait_for_grid(&farm.workers));
        let all_paused = self.switches.are_all_paused().then(|| "no round begins until you resume".to_owned());
        let stopping = farms().any(|farm| farm.stopping).then(|| "the rounds in flight are being finished".to_owned());
        let farmed = rows.iter().filter(|row| row.farmed).count() as u32;
        let running = farms().next().map(|farm| {
            let (workers, games) = (counted(workers, "worker"), counted(farmed, "game"));
            format!("{workers} on {games}, running for {}", human::distance(farm.started_at))
        });
        let idle = match rows.iter().filter_map(|row| row.last_played).max() {
            Some(time) => format!("the last round was played {} ago", human::distance(time)),
            None => "no round has been played yet".to_owned(),
        };
        let named = Some(self.switches.named().join(", ")).filter(|names| !names.is_empty());
        let verdicts = [
            (Tone::Bad, "The farm is not well", farms().find_map(|farm| farm.trouble.clone())),
            (Tone::Bad, "Needs attention", about(&|row| row.tone == Tone::Bad)),
            (Tone::Wary, "The config is not in force", farms().find_map(|farm| farm.config.clone())),
            (Tone::Wary, "Stopping", stopping),
            (Tone::Wary, "Paused", all_paused),
            (Tone::Wary, "Waiting for the Grid", waiting.map(|_| "it has no room for a browser".to_owned())),
            (Tone::Wary, "Some rounds fail", about(&|row| row.tone == Tone::Wary && !row.paused)),
            (Tone::Wary, "Partly paused", about(&|row| row.tone == Tone::Wary).or(named)),
            (
                Tone::Wary,
                "Nothing to play",
                running.as_ref().filter(|_| farmed == 0).map(|_| "no game is enabled".into()),
            ),
            (Tone::Good, "All is well", running),
        ];
        let first = verdicts.into_iter().find_map(|(tone, verdict, reason)| Some((tone, verdict, reason?)));
        first.unwrap_or((Tone::Quiet, "No farm is running", idle))
    }
}
