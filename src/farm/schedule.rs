//! Which game to play next, and when. Pure: the time and the ledger's figures are passed in.

use std::time::Duration;

use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};

use super::alerts::is_ailing;
use crate::{
    ledger::{Pause, Streak},
    settings::{FarmSettings, GameSettings},
};

const LATEST_START: Duration = Duration::from_secs(300);

/// Why a game cannot begin a round now.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Wait {
    #[strum(to_string = "playing")]
    Playing,
    #[strum(to_string = "resting")]
    Resting,
    #[strum(to_string = "backing off after a failure")]
    BackingOff,
    #[strum(to_string = "paused after failures")]
    Paused,
    #[strum(to_string = "paused by you")]
    PausedByUser,
    #[strum(to_string = "keeping away from the site")]
    KeepingAway,
    #[strum(to_string = "at its daily cap")]
    DailyCap,
    #[strum(to_string = "already played today")]
    AlreadyPlayed,
    #[strum(to_string = "waiting for its schedule")]
    Cron,
    #[strum(to_string = "finished")]
    Finished,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Hold {
    pub why: Wait,
    /// `None` if no time will end it.
    pub until: Option<Timestamp>,
}

impl Hold {
    /// Whether the rounds of a firing would otherwise be played long after it, outside the schedule.
    fn outlasts_firing(self, now: Timestamp) -> bool {
        let is_long = self.until.is_some_and(|until| until.duration_since(now).unsigned_abs() > LATEST_START);
        matches!(self.why, Wait::DailyCap | Wait::AlreadyPlayed | Wait::PausedByUser)
            || is_long && matches!(self.why, Wait::Paused | Wait::KeepingAway)
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Claim {
    Game(usize),
    /// Until then, or until a round ends.
    Wait(Option<Timestamp>),
    AllFinished,
}

#[derive(Debug)]
pub(super) struct Slot {
    pub rules: GameSettings,
    /// The site takes one round at a time.
    pub is_paced: bool,
    pub streak: Streak,
    /// Rounds that have ended today, in any process.
    pub played_today: u32,
    /// The site is not to be visited before this.
    pub site_pause: Option<Pause>,
    pub is_paused_by_user: bool,
    /// A user wants one round now. Only the site can say no to that.
    pub is_asked_for: bool,
    /// The config no longer has it.
    pub is_dropped: bool,
    rounds_left: Option<usize>,
    in_flight: u32,
    rest: Option<(Wait, Timestamp)>,
    /// Its one puzzle of the day is played.
    done_until: Option<Timestamp>,
    next_firing: Option<Timestamp>,
    /// Rounds that the latest firing still allows.
    due: u32,
    credit: i64,
}

#[derive(Debug)]
pub(super) struct Schedule {
    pub slots: Vec<Slot>,
    pub limits: FarmSettings,
}

impl Slot {
    pub fn new(rules: GameSettings, is_paced: bool, rounds: Option<usize>, now: &ZonedDateTime) -> Self {
        Self {
            next_firing: next_firing(&rules, now),
            rules,
            is_paced,
            streak: Streak::default(),
            played_today: 0,
            site_pause: None,
            is_paused_by_user: false,
            is_asked_for: false,
            is_dropped: false,
            rounds_left: rounds,
            in_flight: 0,
            rest: None,
            done_until: None,
            due: 0,
            credit: 0,
        }
    }

    pub fn is_paused(&self, limits: &FarmSettings, now: Timestamp) -> bool {
        let is_refused = self.site_pause.as_ref().is_some_and(|pause| pause.refusal.is_some() && pause.until > now);
        is_ailing(self.streak, limits) || is_refused || self.is_paused_by_user
    }

    /// Ends the wait that follows a failure or a refusal.
    pub fn resume(&mut self) {
        self.rest.take_if(|(why, _)| *why != Wait::Resting);
    }

    pub fn change_rules(&mut self, rules: GameSettings, now: &ZonedDateTime) {
        if rules.cron != self.rules.cron {
            (self.next_firing, self.due) = (next_firing(&rules, now), 0);
        }
        if let Some((Wait::Resting, until)) = &mut self.rest {
            *until = *until - self.rules.pause + rules.pause;
        }
        self.rules = rules;
    }

    /// Firings that are missed, as while a round is slow or the machine sleeps, do not add up.
    fn notice_firing(&mut self, now: &ZonedDateTime) {
        if self.next_firing.is_some_and(|time| time <= now.timestamp()) {
            (self.due, self.next_firing) = (self.rules.cron_rounds.get(), next_firing(&self.rules, now));
        }
    }
}

fn next_firing(rules: &GameSettings, now: &ZonedDateTime) -> Option<Timestamp> {
    Some(rules.cron.as_ref()?.find_next_occurrence(now, false).ok()?.timestamp())
}

fn midnight(now: &ZonedDateTime) -> Timestamp {
    now.tomorrow().and_then(|day| day.start_of_day()).map_or(Timestamp::MAX, |start| start.timestamp())
}

impl Schedule {
    /// Takes the games that are ready in turn, each as often as its weight says.
    pub fn claim(&mut self, now: &ZonedDateTime) -> Claim {
        self.slots.iter_mut().for_each(|slot| slot.notice_firing(now));
        let holds: Vec<_> = self.slots.iter().map(|slot| self.hold(slot, now)).collect();
        for (slot, hold) in self.slots.iter_mut().zip(&holds) {
            if hold.is_some_and(|hold| hold.outlasts_firing(now.timestamp())) {
                (slot.due, slot.is_asked_for) = (0, false);
            }
        }
        let ready: Vec<_> = (0..holds.len()).filter(|&index| holds[index].is_none()).collect();
        let weight = |slot: &Slot| i64::from(slot.rules.weight.get());
        let total: i64 = ready.iter().map(|&index| weight(&self.slots[index])).sum();
        ready.iter().for_each(|&index| self.slots[index].credit += weight(&self.slots[index]));
        let urgency = |&index: &usize| (self.slots[index].is_asked_for, self.slots[index].credit);
        let Some(index) = ready.into_iter().rev().max_by_key(urgency) else {
            if self.slots.iter().all(|slot| slot.rounds_left.is_some_and(|left| left == 0 || slot.is_dropped)) {
                return Claim::AllFinished;
            }
            return Claim::Wait(holds.into_iter().flatten().filter_map(|hold| hold.until).min());
        };
        let slot = &mut self.slots[index];
        slot.credit -= total;
        slot.in_flight += 1;
        slot.due = slot.due.saturating_sub(u32::from(!std::mem::take(&mut slot.is_asked_for)));
        slot.rounds_left = slot.rounds_left.map(|left| left - 1);
        Claim::Game(index)
    }

    /// A round has ended with this streak, and its site has asked for this much rest.
    pub fn finish(&mut self, index: usize, streak: Streak, asked: Duration, now: Timestamp) {
        let (slot, limits) = (&mut self.slots[index], &self.limits);
        let setback = match streak.setbacks() {
            0 => (Duration::ZERO, Wait::Resting),
            _ if is_ailing(streak, limits) => (limits.probe, Wait::Paused),
            count => {
                (limits.backoff.saturating_mul(2u32.saturating_pow(count - 1)).min(limits.probe), Wait::BackingOff)
            }
        };
        // What the site asked of another worker stands, however this round went.
        let owed = slot
            .rest
            .filter(|&(why, _)| why == Wait::KeepingAway)
            .and_then(|(_, until)| until.duration_since(now).try_into().ok());
        let owed = owed.unwrap_or_default();
        let rests = [(slot.rules.pause, Wait::Resting), (asked.max(owed), Wait::KeepingAway), setback];
        let longest = rests.into_iter().max_by_key(|&(length, _)| length);
        slot.rest = longest.and_then(|(length, why)| Some((why, now.checked_add(length).ok()?)));
        slot.streak = streak;
        slot.in_flight -= 1;
    }

    /// A game has no more puzzles today. A run of so many rounds does not wait for tomorrow's.
    pub fn finish_day(&mut self, index: usize, now: &ZonedDateTime) {
        let slot = &mut self.slots[index];
        (slot.done_until, slot.rounds_left) = (Some(midnight(now)), slot.rounds_left.map(|_| 0));
        slot.in_flight -= 1;
    }

    /// What keeps a game from beginning a round. Of several things, the one that lasts longest.
    pub fn hold(&self, slot: &Slot, now: &ZonedDateTime) -> Option<Hold> {
        let rules = &slot.rules;
        let plays_alone = slot.is_paced || !rules.pause.is_zero() || is_ailing(slot.streak, &self.limits);
        if slot.rounds_left == Some(0) || slot.is_dropped {
            return Some(Hold { why: Wait::Finished, until: None });
        } else if slot.is_paused_by_user && !slot.is_asked_for {
            return Some(Hold { why: Wait::PausedByUser, until: None });
        } else if plays_alone && slot.in_flight > 0 {
            return Some(Hold { why: Wait::Playing, until: None });
        }
        let is_capped = rules.daily_cap > 0 && slot.played_today + slot.in_flight >= rules.daily_cap;
        let (sites_rest, own_rest) = (
            slot.rest.filter(|&(why, _)| why == Wait::KeepingAway),
            slot.rest.filter(|&(why, _)| why != Wait::KeepingAway),
        );
        let sites = [
            slot.done_until.map(|until| (Wait::AlreadyPlayed, until)),
            sites_rest,
            slot.site_pause
                .as_ref()
                .map(|pause| (if pause.refusal.is_some() { Wait::KeepingAway } else { Wait::Resting }, pause.until)),
        ];
        let own = [
            own_rest,
            is_capped.then(|| (Wait::DailyCap, midnight(now))),
            (rules.cron.is_some() && slot.due == 0).then(|| (Wait::Cron, slot.next_firing.unwrap_or(Timestamp::MAX))),
        ];
        let (why, until) = sites
            .into_iter()
            .chain(own.into_iter().filter(|_| !slot.is_asked_for))
            .flatten()
            .filter(|&(_, until)| until > now.timestamp())
            .max_by_key(|&(_, until)| until)?;
        Some(Hold { why, until: Some(until) })
    }
}

#[cfg(test)]
mod tests;
