//! The page in a browser's window: looking at it, and waiting for it.

use std::{
    ops::Deref,
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{Action, Approach, Arrival, BrowserError, Detail, Pace, Selector, Target, Window, capture::SOURCE, tab};
use crate::vision::Element;

const POLL: Duration = Duration::from_millis(20);

/// Each look costs the browser some milliseconds of work, so a long wait looks less often.
const SLOWEST_POLL: Duration = Duration::from_millis(120);

/// A wait for a change ends after this in any case, so that its caller can see to its own clocks.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub struct Page {
    window: Arc<dyn Window>,
    patience: Duration,
}

impl Deref for Page {
    type Target = dyn Window;

    fn deref(&self) -> &Self::Target {
        &*self.window
    }
}

/// Between two looks, in a wait that began then.
pub async fn pause_after(since: Instant) {
    tokio::time::sleep((since.elapsed() / 4).clamp(POLL, SLOWEST_POLL)).await
}

/// Repeats `look` until it sees something, or the time is up.
pub async fn poll<T, Look>(patience: Duration, mut look: impl FnMut() -> Look) -> Result<Option<T>, BrowserError>
where
    Look: Future<Output = Result<Option<T>, BrowserError>>,
{
    let since = Instant::now();
    loop {
        let is_last_look = since.elapsed() >= patience;
        match look().await {
            // A script also fails when its page is replaced under it.
            Ok(None) | Err(BrowserError::Script(_)) if !is_last_look => pause_after(since).await,
            seen => return seen,
        }
    }
}

impl Page {
    pub fn new(window: Arc<dyn Window>, patience: Duration) -> Self {
        Self { window, patience }
    }

    /// How long an element may take to appear.
    pub fn patience(&self) -> Duration {
        self.patience
    }

    /// [`Window::call`], with types. `arguments` is a tuple, or `()`.
    pub async fn run<T: DeserializeOwned>(&self, function: &str, arguments: impl Serialize) -> Result<T, BrowserError> {
        tab::run(&*self.window, function, arguments).await
    }

    /// As [`pause_after`], between looks that are only surveys. The page itself watches for them to change, which
    /// costs far less than asking it. It ends at about `patience` from `since`, if not before.
    pub async fn await_change(&self, since: Instant, patience: Duration) -> Result<(), BrowserError> {
        let (waited, longest) = (since.elapsed(), patience.saturating_sub(since.elapsed()).min(LONGEST_WAIT));
        match self.window.watch((waited / 8).min(SLOWEST_POLL), SLOWEST_POLL, longest).await {
            Ok(true) => {}
            Ok(false) | Err(BrowserError::Script(_)) => pause_after(since).await,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub async fn user_agent(&self) -> Result<String, BrowserError> {
        self.run("() => navigator.userAgent", ()).await
    }

    pub async fn source(&self) -> Result<String, BrowserError> {
        self.run(SOURCE, ()).await
    }

    pub async fn whole_text(&self) -> Result<String, BrowserError> {
        self.run("() => document.body.innerText", ()).await
    }

    /// Leaves a word for the next round on this page. The page keeps it, since any worker's browser may come to a round.
    pub async fn leave_note(&self, note: Option<&str>) -> Result<(), BrowserError> {
        self.run("(note) => { window.puzzlehandNote = note; }", (note,)).await
    }

    /// What the last round left, which is then gone.
    pub async fn take_note(&self) -> Result<Option<String>, BrowserError> {
        self.run("() => { const note = window.puzzlehandNote; window.puzzlehandNote = null; return note || null; }", ())
            .await
    }

    pub async fn arrival(&self) -> Result<Arrival, BrowserError> {
        Ok(self.survey(&[]).await?.arrival)
    }

    pub async fn elements(&self, selector: &Selector, detail: Detail) -> Result<Vec<Element>, BrowserError> {
        Ok(self.survey(&[(selector, detail)]).await?.matches.pop().unwrap_or_default())
    }

    /// How many elements match. An invalid selector matches none.
    pub async fn count_matches(&self, selectors: &[Selector]) -> Result<Vec<usize>, BrowserError> {
        let script = "(all) => all.map((choices) => { try { return findAll(choices).length; } catch { return 0; } })";
        self.run(script, (selectors,)).await
    }

    /// The largest boxes in an element that show only a part of what they hold.
    pub async fn scrolling_boxes(&self, outer: &Selector) -> Result<Vec<Selector>, BrowserError> {
        let boxes: Vec<String> = self.run(include_str!("scripts/scrolling_boxes.js"), (outer,)).await?;
        Ok(boxes.into_iter().map(|css| Selector { choices: vec![css], ..outer.clone() }).collect())
    }

    pub async fn has(&self, selector: &Selector) -> Result<bool, BrowserError> {
        Ok(!self.elements(selector, Detail::Presence).await?.is_empty())
    }

    /// Whether its first match is laid out, opaque and not hidden. It may still be covered.
    pub async fn shows(&self, selector: &Selector) -> Result<bool, BrowserError> {
        Ok(self.elements(selector, Detail::Presence).await?.first().is_some_and(|element| element.is_shown))
    }

    pub async fn is_uncovered(&self, any: &Selector) -> Result<bool, BrowserError> {
        Ok(self.uncovered(any).await?.is_some())
    }

    /// For a wait of the caller's own, in which it dismisses what is in the way.
    pub fn approach(&self) -> Approach {
        Approach::new(self.patience)
    }

    /// For a control that commits nothing.
    pub async fn press(&self, control: &Selector) -> Result<(), BrowserError> {
        self.perform(&[Action::Press(Target::first(control))], Pace::default()).await
    }

    pub async fn wait_for(&self, selector: &Selector) -> Result<(), BrowserError> {
        self.wait_until(selector, Duration::ZERO, || self.has(selector)).await
    }

    pub async fn wait_to_show(&self, selector: &Selector) -> Result<(), BrowserError> {
        self.wait_until(selector, Duration::ZERO, || self.shows(selector)).await
    }

    /// Waits for `target` to be as `is_ready` wants it, for `extra` longer than usual, and dismisses dialogs meanwhile.
    pub async fn wait_until<Look: Future<Output = Result<bool, BrowserError>>>(
        &self,
        target: &Selector,
        extra: Duration,
        is_ready: impl Fn() -> Look,
    ) -> Result<(), BrowserError> {
        let (mut approach, since) = (Approach::new(self.patience), Instant::now());
        loop {
            let is_last_look = approach.is_overdue() && since.elapsed() >= extra;
            match is_ready().await? {
                true => return Ok(()),
                false if is_last_look => return Err(BrowserError::Missing(target.clone())),
                false => self.dismiss(&mut approach, target).await?,
            }
            tokio::time::sleep((since.elapsed() / 8).clamp(POLL, SLOWEST_POLL)).await;
        }
    }

    /// Picks the option of a `<select>` that has this value.
    pub async fn choose(&self, select: &Selector, value: &str) -> Result<(), BrowserError> {
        if self.run(include_str!("scripts/choose.js"), (select, value)).await? {
            return Ok(());
        }
        let choices = select.choices.iter().map(|choice| format!("{choice} option[value='{value}']")).collect();
        Err(BrowserError::Missing(Selector { choices, ..select.clone() }))
    }
}
