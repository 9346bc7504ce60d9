//! Chrome and Firefox over WebDriver: starting them, driving a page, and leaving nothing behind.

mod action;
mod aim;
mod batch;
mod capabilities;
mod capture;
mod devtools;
mod dismiss;
mod download;
mod driver;
mod error;
mod feed;
mod input;
mod install;
mod launch;
mod leftover;
mod page;
mod profile;
mod remote;
mod scene;
mod scratch;
mod selector;
mod surface;
mod survey;
mod tab;
mod versions;
mod window;

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use thirtyfour::common::command::Command;

pub use self::{
    action::{ARROWS, Action, BACKSPACE, Button, DELETE, ENTER, ESCAPE, Pace, TAB, Target},
    capture::Markup,
    dismiss::Approach,
    error::{BrowserError, Obstacle},
    feed::{Feed, Probe},
    install::Installation,
    launch::{Launch, Network},
    leftover::Leftover,
    page::{Page, pause_after, poll},
    selector::Selector,
    survey::{Arrival, Detail, Survey},
    window::Window,
};
use self::{driver::Driver, profile::LastingProfile, tab::Tab};
use crate::{owner::Note, settings::BrowserKind};

/// A browser that does not quit in this time is killed, or left to its server's own timeout.
const QUIT_DEADLINE: Duration = Duration::from_secs(4);

/// How puzzlehand names itself in a user agent.
pub const PRODUCT: &str = concat!("puzzlehand/", env!("CARGO_PKG_VERSION"));

/// A browser session. Dropping it kills a local browser at once; [`Browser::close`] is gentler.
pub struct Browser {
    page: Page,
    tab: Arc<Tab>,
    network: Network,
    driver: Option<Driver>,
    profile: Option<LastingProfile>,
    /// Of a session on a server that is not ours.
    _note: Option<Note>,
}

/// A point in the console's output.
#[derive(Debug, Clone, Copy)]
pub struct ConsoleMark {
    time: Timestamp,
    log_length: u64,
}

impl Browser {
    pub fn page(&self) -> &Page {
        &self.page
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn console_mark(&self) -> ConsoleMark {
        ConsoleMark { time: Timestamp::now(), log_length: self.driver.as_ref().map_or(0, Driver::log_length) }
    }

    /// Firefox has no command for its console but prints it, so that of a remote one cannot be had.
    pub async fn console_since(&self, mark: ConsoleMark) -> Option<String> {
        if self.tab.kind == BrowserKind::Firefox {
            return Some(self.driver.as_ref()?.log_from(mark.log_length));
        }
        let entries = error::within(self.tab.deadlines.call, self.tab.session.browser_log()).await.ok()?;
        let entries = entries.iter().filter(|entry| entry.timestamp >= mark.time.as_millisecond());
        Some(entries.map(|entry| format!("{} {}\n", entry.level, entry.message)).collect())
    }

    pub async fn close(self) {
        let has_quit = error::within(QUIT_DEADLINE, self.tab.session.cmd(Command::DeleteSession)).await.is_ok();
        let (driver, profile) = (self.driver, self.profile.filter(|_| has_quit));
        let finish = || {
            if let Some(Err(error)) = profile.map(LastingProfile::give_back) {
                tracing::warn!("cannot keep the browser's profile: {error}");
            }
            drop(driver);
        };
        tokio::task::spawn_blocking(finish).await.ok();
    }
}
