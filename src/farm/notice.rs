//! Where a farm plays, how to change that, and what rate to expect: for the log and the dashboard.

use crate::{ledger::Target, settings::Settings};

pub struct Notice {
    pub place: &'static str,
    pub how_to_switch: &'static str,
    pub rate: String,
}

impl Notice {
    pub fn new(target: Target, is_paced: bool, settings: &Settings) -> Self {
        let (place, how_to_switch) = match target {
            Target::Arcade => {
                ("Playing the bundled arcade, not the real sites.", "Set PUZZLEHAND_LIVE=true to play those.")
            }
            Target::Live => {
                ("Playing the LIVE sites.", "For the bundled arcade, set PUZZLEHAND_LIVE=false and give no --live.")
            }
            Target::Url => ("Playing the address given by --url.", "Leave that out for the bundled arcade."),
            Target::Page => {
                ("Playing pages by looking at them.", "They are given by --page, or by [pages] in the config.")
            }
        };
        let conduct = &settings.conduct;
        let hourly = |hold: std::time::Duration| (3600.0 / (hold + conduct.pause).as_secs_f64().max(3.0)).round();
        let paced = format!(
            "{} to {} rounds an hour on each site with timed puzzles, since answers are held to spare people's records",
            hourly(conduct.hold_largest),
            hourly(conduct.hold_smallest)
        );
        let rate = match is_paced {
            true => format!("Expect {paced}."),
            false => format!("Expect up to about 1,800 rounds an hour from each worker here; live, {paced}."),
        };
        Self { place, how_to_switch, rate }
    }
}
