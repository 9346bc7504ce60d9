//! The little that a page needs of a browser. Tests put a fake in its place.

use std::time::Duration;

use async_trait::async_trait;
use serde_json::Value;
use url::Url;

use super::{Action, Approach, BrowserError, Detail, Markup, Pace, Selector, Survey, Target};
use crate::vision::Picture;

/// Every call has a deadline.
#[async_trait]
pub trait Window: Send + Sync {
    /// Sets out for a page, and does not wait for it.
    async fn goto(&self, url: &Url) -> Result<(), BrowserError>;

    async fn url(&self) -> Result<Url, BrowserError>;

    /// Calls a JavaScript function in the page. An alert or a navigation can cut a call off, so the function must
    /// bear being called again.
    async fn call(&self, function: &str, arguments: Vec<Value>) -> Result<Value, BrowserError>;

    async fn survey(&self, wanted: &[(&Selector, Detail)]) -> Result<Survey, BrowserError>;

    /// Waits until the latest surveys would find something else, for `longest` at most. False if the page cannot tell.
    /// Its checks are `gap` apart at least, and what changes with no event is checked at each `tick`.
    async fn watch(&self, gap: Duration, tick: Duration, longest: Duration) -> Result<bool, BrowserError>;

    /// The first match of any of its choices that shows, with nothing over it.
    async fn uncovered(&self, any: &Selector) -> Result<Option<Target>, BrowserError>;

    /// Scrolls to each target and uncovers it. If one is missing or stays covered, no action from there on is made.
    async fn perform(&self, actions: &[Action], pace: Pace) -> Result<(), BrowserError>;

    /// Closes one dialog or advert that may be in the way of `target`, if it is time to look for one.
    async fn dismiss(&self, approach: &mut Approach, target: &Selector) -> Result<(), BrowserError>;

    /// All of an element, however large, in the screen's pixels. With `uncovers`, what lies over it is dismissed first.
    async fn picture(&self, surface: &Selector, uncovers: bool) -> Result<Picture, BrowserError>;

    /// A screenshot with a numbered ring on each target that is in view.
    async fn screenshot(&self, marked: &[Target]) -> Result<Vec<u8>, BrowserError>;

    /// Makes the window taller by so many CSS pixels, as far as the screen allows.
    async fn grow(&self, height: u32) -> Result<(), BrowserError>;

    async fn markup(&self) -> Result<Markup, BrowserError>;

    async fn cookie_values(&self) -> Result<Vec<String>, BrowserError>;

    /// Goes into a frame that a script returned. Scripts and selectors are then that frame's.
    async fn enter(&self, frame: Value) -> Result<(), BrowserError>;

    async fn leave_frames(&self) -> Result<(), BrowserError>;
}
