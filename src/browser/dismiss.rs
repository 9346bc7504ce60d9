//! Clearing away what comes between a player and the page: dialogs, adverts and stray tabs.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use thirtyfour::WebElement;

use super::{BrowserError, Page, Selector, capture::MAX_FRAME_DEPTH, error::within};
use crate::settings::{DismissSettings, Settings};

/// Looking through a page and its frames is slow, so it is not done at every poll.
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// A site may shield its page for a moment on purpose.
const BARE_LAYER_PATIENCE: Duration = Duration::from_secs(1);

/// A dialog that comes back each time must not hold a round for ever.
const MAX_PRESSES: usize = 6;

#[derive(Debug, Serialize)]
pub(super) struct Dismissal {
    buttons: DismissSettings,
    challenge_elements: Vec<String>,
    challenge_phrases: Vec<String>,
    #[serde(skip)]
    person_wait: Duration,
}

impl From<&Settings> for Dismissal {
    fn from(settings: &Settings) -> Self {
        Self {
            buttons: settings.dismiss.clone(),
            challenge_elements: settings.conduct.challenge_elements.clone(),
            challenge_phrases: settings.conduct.challenge_phrases.clone(),
            person_wait: settings.person_wait(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Decline,
    Close,
    Options,
    Accept,
}

/// What one document has to offer.
#[derive(Deserialize)]
struct Offer {
    button: Option<(Value, Kind)>,
    /// Each frame that shows, and whether it floats over the page.
    frames: Vec<(Value, bool)>,
}

/// A wait for an element, during which whatever may be in its way is dismissed.
pub(super) struct Approach<'a> {
    page: &'a Page,
    since: Instant,
    looked: Instant,
    presses: usize,
}

impl<'a> Approach<'a> {
    pub fn new(page: &'a Page) -> Self {
        Self { page, since: Instant::now(), looked: Instant::now(), presses: 0 }
    }

    /// The time runs anew after each dismissal.
    pub fn is_overdue(&self) -> bool {
        self.since.elapsed() >= self.page.deadlines.element
    }

    pub async fn clear_the_way(&mut self, target: &Selector) -> Result<(), BrowserError> {
        if self.looked.elapsed() < LOOK_EVERY || self.presses == MAX_PRESSES {
            return Ok(());
        }
        let cleared = async {
            Ok(self.page.dismiss().await?
                || self.since.elapsed() >= BARE_LAYER_PATIENCE
                    && self.page.run(include_str!("scripts/pierce.js"), (target,)).await?)
        };
        match cleared.await {
            Ok(true) => (self.since, self.presses) = (Instant::now(), self.presses + 1),
            // The dialog or its frame went away by itself.
            Ok(false) | Err(BrowserError::Script(_)) => {}
            Err(error) => return Err(error),
        }
        self.looked = Instant::now();
        Ok(())
    }
}

impl Page {
    /// Presses the best button that there is. Says whether there was one.
    async fn dismiss(&self) -> Result<bool, BrowserError> {
        let mut pressed = Ok(false);
        // A frame's way to decline comes before the page's way to accept.
        for may_accept in [false, true] {
            if matches!(pressed, Ok(false)) {
                pressed = self.dismiss_within(0, false, may_accept).await;
                self.leave_frames().await?;
            }
        }
        pressed
    }

    async fn dismiss_within(&self, depth: usize, floats: bool, may_accept: bool) -> Result<bool, BrowserError> {
        let Offer { button, frames } = self.run(include_str!("scripts/offer.js"), (&self.dismissal, floats)).await?;
        if let Some((button, kind)) = button.filter(|&(_, kind)| may_accept || kind != Kind::Accept) {
            let button = self.element(button)?;
            if kind == Kind::Close || !self.is_answered_by_person(&button).await {
                tracing::debug!("dismissing a dialog: {kind:?}");
                within(self.deadlines.call, button.click()).await?;
            }
            return Ok(true);
        }
        for (frame, floats) in frames.into_iter().filter(|_| depth < MAX_FRAME_DEPTH) {
            self.enter(frame).await?;
            if Box::pin(self.dismiss_within(depth + 1, floats, may_accept)).await? {
                return Ok(true);
            }
            self.leave_frame().await?;
        }
        Ok(false)
    }

    async fn is_answered_by_person(&self, button: &WebElement) -> bool {
        let patience = self.dismissal.person_wait;
        if patience.is_zero() {
            return false;
        }
        tracing::info!("answer the dialog in the window within {} s (setting dismiss.person_wait)", patience.as_secs());
        let is_gone =
            || async { Ok((!within(self.deadlines.call, button.is_displayed()).await.unwrap_or(false)).then_some(())) };
        matches!(self.poll(patience, is_gone).await, Ok(Some(())))
    }

    /// A tab that an advert opened takes the focus, and browsers slow down the one behind it.
    pub(super) async fn close_stray_tabs(&self) -> Result<(), BrowserError> {
        let mut tabs = within(self.deadlines.call, self.session.windows()).await?;
        tabs.retain(|tab| *tab != self.tab);
        if tabs.is_empty() {
            return Ok(());
        }
        for tab in tabs {
            // It may have closed itself.
            if within(self.deadlines.call, self.session.switch_to_window(tab)).await.is_ok() {
                within(self.deadlines.call, self.session.close_window()).await.ok();
            }
        }
        within(self.deadlines.call, self.session.switch_to_window(self.tab.clone())).await
    }
}
