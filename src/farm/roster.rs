//! The games of a farm, each with its place in the schedule, kept up to date with the config and the ledger.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use anyhow::Result;
use jiff::ZonedDateTime;

use super::{
    GameSite, GameStatus,
    schedule::{Schedule, Slot},
};
use crate::{
    conduct::Conduct,
    ledger::{Ledger, Request},
    settings::Settings,
};

/// A game keeps its index for good, since a round of it may be in flight when the config drops it.
pub(super) struct Roster {
    pub game_sites: Vec<Arc<GameSite>>,
    pub schedule: Schedule,
    /// Of each game. `None` is without end.
    rounds: Option<usize>,
    last_request: i64,
}

impl Roster {
    pub fn new(settings: &Settings, rounds: Option<usize>, ledger: &Ledger) -> Result<Self> {
        let schedule = Schedule { slots: Vec::new(), limits: settings.farm.clone() };
        let mut roster = Self { game_sites: Vec::new(), schedule, rounds, last_request: 0 };
        // What was asked of an earlier farm is not for this one.
        ledger.new_requests(&mut roster.last_request)?;
        Ok(roster)
    }

    /// Changes nothing if it fails.
    pub fn replace(&mut self, game_sites: Vec<GameSite>, settings: &Settings) -> Result<()> {
        let rules: Vec<_> = game_sites.iter().map(|own| settings.rules(&own.section)).collect::<Result<_>>()?;
        let (now, slots) = (ZonedDateTime::now(), &mut self.schedule.slots);
        self.schedule.limits = settings.farm.clone();
        slots.iter_mut().for_each(|slot| slot.is_dropped = true);
        for (new, rules) in game_sites.into_iter().zip(rules) {
            let is_same = |old: &Arc<GameSite>| old.section == new.section && old.subject() == new.subject();
            let Some(index) = self.game_sites.iter().position(is_same) else {
                slots.push(Slot::new(rules, new.site.is_paced, self.rounds, &now));
                self.game_sites.push(new.into());
                continue;
            };
            slots[index].change_rules(rules, &now);
            (slots[index].is_dropped, slots[index].is_paced) = (false, new.site.is_paced);
            new.rounds_begun.store(self.game_sites[index].rounds_begun.load(Relaxed), Relaxed);
            self.game_sites[index] = new.into();
        }
        Ok(())
    }

    /// Takes in what rounds and users have written, in any process.
    pub fn refresh(&mut self, ledger: &Ledger) -> Result<()> {
        ledger.in_one_view(|| {
            let (switches, requests) = (ledger.switches()?, ledger.new_requests(&mut self.last_request)?);
            for (game_site, slot) in self.game_sites.iter().zip(&mut self.schedule.slots) {
                let subject = game_site.subject();
                for (request, _) in requests.iter().filter(|(_, own)| own.as_ref().is_none_or(|own| *own == subject)) {
                    match request {
                        Request::Resume => slot.resume(),
                        Request::Play => slot.is_asked_for = !slot.is_dropped,
                    }
                }
                slot.is_paused_by_user = switches.is_paused(&subject);
                slot.streak = ledger.streak(&subject, game_site.target)?;
                if slot.rules.daily_cap > 0 {
                    slot.played_today = game_site.played_today(ledger)?;
                }
                slot.site_pause =
                    if slot.is_paced { Conduct::pause_of(ledger, &game_site.site.address)? } else { None };
            }
            Ok(())
        })
    }

    /// Those that the config has now.
    pub fn current(&self) -> impl Iterator<Item = (&Arc<GameSite>, &Slot)> {
        self.game_sites.iter().zip(&self.schedule.slots).filter(|(_, slot)| !slot.is_dropped)
    }

    pub fn statuses(&self) -> Vec<GameStatus> {
        let now = ZonedDateTime::now();
        let status = |(game_site, slot): (&Arc<GameSite>, &Slot)| {
            let hold = self.schedule.hold(slot, &now);
            GameStatus {
                game: game_site.game.to_owned(),
                target: game_site.target,
                address: game_site.site.address.to_string(),
                page: game_site.page(),
                paused: slot.is_paused(&self.schedule.limits, now.timestamp()),
                waiting: hold.map(|hold| hold.why),
                until: hold.and_then(|hold| hold.until),
            }
        };
        self.current().map(status).collect()
    }
}
