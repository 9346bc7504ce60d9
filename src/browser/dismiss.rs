//! Clearing away what comes between a player and the page: dialogs, adverts and stray tabs.

use std::{
    sync::Once,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use thirtyfour::WebElement;

use super::{BrowserError, Selector, Window, capture::MAX_FRAME_DEPTH, error::within, poll, tab::Tab};
use crate::settings::{DismissSettings, Settings};

/// Looking through a page and its frames is slow, so it is not done at every poll.
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// A site may shield its page for a moment on purpose.
const BARE_LAYER_PATIENCE: Duration = Duration::from_secs(1);

/// A dialog that comes back each time must not hold a round for ever.
const MAX_PRESSES: usize = 6;

/// The time that a dialog gets to show its second page, before we settle for accepting on the first.
const SECOND_PAGE_PATIENCE: Duration = Duration::from_secs(2);

static WARN_OF_INVALID: Once = Once::new();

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

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Decline,
    Close,
    Options,
    Confirm,
    Accept,
}

#[derive(Serialize)]
struct Search<'a> {
    target: &'a Selector,
    /// In order of preference.
    kinds: &'a [Kind],
    /// Marks the buttons that were pressed, since none is pressed twice in one approach.
    approach: u32,
}

/// What one document has to offer.
#[derive(Deserialize)]
struct Offer {
    button: Option<(Value, Kind)>,
    frames: Vec<Frame>,
    invalid: Vec<String>,
}

#[derive(Deserialize)]
struct Frame {
    frame: Value,
    /// For the script, when it runs in that frame.
    place: Value,
}

/// A wait for an element, during which whatever may be in its way is dismissed.
pub struct Approach {
    patience: Duration,
    id: u32,
    since: Instant,
    looked: Instant,
    pressed: Vec<Kind>,
}

impl Approach {
    pub(super) fn new(patience: Duration) -> Self {
        Self { patience, id: fastrand::u32(..), since: Instant::now(), looked: Instant::now(), pressed: Vec::new() }
    }

    /// The time runs anew after each dismissal.
    pub(super) fn is_overdue(&self) -> bool {
        self.since.elapsed() >= self.patience
    }

    pub(super) async fn clear_the_way(&mut self, tab: &Tab, target: &Selector) -> Result<(), BrowserError> {
        if self.looked.elapsed() < LOOK_EVERY || self.pressed.len() == MAX_PRESSES {
            return Ok(());
        }
        match self.dismiss(tab, target).await {
            Ok(Some(kind)) => {
                self.since = Instant::now();
                self.pressed.push(kind);
            }
            // The dialog or its frame went away by itself.
            Ok(None) | Err(BrowserError::Script(_)) => {}
            Err(error) => return Err(error),
        }
        self.looked = Instant::now();
        Ok(())
    }

    async fn dismiss(&self, tab: &Tab, target: &Selector) -> Result<Option<Kind>, BrowserError> {
        let is_opening = self.pressed.last() == Some(&Kind::Options) && self.since.elapsed() < SECOND_PAGE_PATIENCE;
        // A frame's way to decline comes before the page's way to accept. The second look is for
        // every kind too, since a dialog may arrive between the two.
        let all: &[_] = &[Kind::Decline, Kind::Close, Kind::Options, Kind::Confirm, Kind::Accept];
        for kinds in [&all[..all.len() - 1]].into_iter().chain((!is_opening).then_some(all)) {
            let pressed = tab.press_best(&Search { target, kinds, approach: self.id }, Value::Null, 0).await;
            tab.leave_frames().await?;
            if let Some(kind) = pressed? {
                return Ok(Some(kind));
            }
        }
        let is_pierced = self.since.elapsed() >= BARE_LAYER_PATIENCE
            && tab.run(include_str!("scripts/pierce.js"), (target,)).await?;
        Ok(is_pierced.then_some(Kind::Close))
    }
}

impl Tab {
    /// Looks in the current document, and then in its frames.
    async fn press_best(&self, search: &Search<'_>, place: Value, depth: usize) -> Result<Option<Kind>, BrowserError> {
        let Offer { button, frames, invalid } =
            self.run(include_str!("scripts/offer.js"), (&self.dismissal, search, place)).await?;
        if let Some(selector) = invalid.first() {
            WARN_OF_INVALID.call_once(|| {
                tracing::warn!(
                    "`{selector}` is not valid CSS (settings dismiss.*.selectors or conduct.challenge_elements)"
                )
            });
        }
        if let Some((json, kind)) = button {
            let button = self.element(json.clone())?;
            if kind == Kind::Close || !self.is_answered_by_person(&button).await {
                within(self.deadlines.call, button.click()).await?;
                // This fails if the button has gone, which is as it should be.
                self.run::<()>("(button, id) => { button.puzzlehandPressedIn = id; }", (json, search.approach))
                    .await
                    .ok();
            }
            return Ok(Some(kind));
        }
        for Frame { frame, place } in frames.into_iter().filter(|_| depth < MAX_FRAME_DEPTH) {
            self.enter(frame).await?;
            if let Some(kind) = Box::pin(self.press_best(search, place, depth + 1)).await? {
                return Ok(Some(kind));
            }
            self.leave_frame().await?;
        }
        Ok(None)
    }

    async fn is_answered_by_person(&self, button: &WebElement) -> bool {
        let patience = self.dismissal.person_wait;
        if patience.is_zero() {
            return false;
        }
        tracing::info!("answer the dialog in the window within {} s (setting dismiss.person_wait)", patience.as_secs());
        let is_gone =
            || async { Ok((!within(self.deadlines.call, button.is_displayed()).await.unwrap_or(false)).then_some(())) };
        matches!(poll(patience, is_gone).await, Ok(Some(())))
    }

    /// A tab that an advert opened takes the focus, and browsers slow down the one behind it.
    pub(super) async fn close_stray_tabs(&self) -> Result<(), BrowserError> {
        let mut tabs = within(self.deadlines.call, self.session.windows()).await?;
        tabs.retain(|tab| *tab != self.handle);
        if tabs.is_empty() {
            return Ok(());
        }
        for tab in tabs {
            // It may have closed itself.
            if within(self.deadlines.call, self.session.switch_to_window(tab)).await.is_ok() {
                within(self.deadlines.call, self.session.close_window()).await.ok();
            }
        }
        within(self.deadlines.call, self.session.switch_to_window(self.handle.clone())).await
    }
}
