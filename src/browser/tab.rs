//! A real browser's tab, over WebDriver.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use async_trait::async_trait;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use thirtyfour::{WebDriver, WebElement, WindowHandle};
use url::Url;

use super::{
    Action, Approach, BrowserError, Detail, Markup, Pace, Selector, Survey, Target, Window, devtools,
    dismiss::Dismissal, error::within, survey::AWAIT_CHANGE,
};
use crate::{
    settings::{BrowserKind, Deadlines},
    vision::Picture,
};

const SCRIPT_TRIES: usize = 3;

/// Functions that every script may call.
pub(super) const HELPERS: &str = concat!(
    include_str!("scripts/helpers.js"),
    include_str!("scripts/geometry.js"),
    include_str!("scripts/visibility.js"),
    include_str!("scripts/arrival.js"),
);

pub(super) struct Tab {
    pub session: WebDriver,
    pub kind: BrowserKind,
    pub handle: WindowHandle,
    pub deadlines: Deadlines,
    pub dismissal: Dismissal,
    pub has_devtools: bool,
    /// How many frames deep its scripts may be running.
    pub depth: AtomicUsize,
}

/// [`Window::call`], with types. `arguments` is a tuple, or `()`.
pub(super) async fn run<T: DeserializeOwned>(
    window: &dyn Window,
    function: &str,
    arguments: impl Serialize,
) -> Result<T, BrowserError> {
    let arguments = match serde_json::to_value(arguments)? {
        Value::Array(arguments) => arguments,
        _ => Vec::new(),
    };
    Ok(T::deserialize(window.call(function, arguments).await?)?)
}

impl Tab {
    pub async fn run<T: DeserializeOwned>(&self, function: &str, arguments: impl Serialize) -> Result<T, BrowserError> {
        run(self, function, arguments).await
    }

    /// An element that a script returned.
    pub fn element(&self, json: Value) -> Result<WebElement, BrowserError> {
        Ok(WebElement::from_json(json, self.session.handle().clone())?)
    }

    pub async fn leave_frame(&self) -> Result<(), BrowserError> {
        within(self.deadlines.call, self.session.enter_parent_frame()).await?;
        self.depth.store(self.depth.load(Relaxed).saturating_sub(1), Relaxed);
        Ok(())
    }
}

#[async_trait]
impl Window for Tab {
    async fn goto(&self, url: &Url) -> Result<(), BrowserError> {
        within(self.deadlines.page, self.session.goto(url.as_str())).await
    }

    async fn url(&self) -> Result<Url, BrowserError> {
        within(self.deadlines.call, self.session.current_url()).await
    }

    async fn call(&self, function: &str, arguments: Vec<Value>) -> Result<Value, BrowserError> {
        if self.has_devtools
            && self.depth.load(Relaxed) == 0
            && let Some(value) = devtools::call(&self.session, self.deadlines.call, function, &arguments).await?
        {
            return Ok(value);
        }
        // In a list, because a call that was cut off answers null.
        let script = format!(
            "{HELPERS}\nconst value = ({function}\n).apply(null, arguments);
            return value instanceof Promise ? value.then((kept) => [kept]) : [value];"
        );
        let mut tries = 1..SCRIPT_TRIES;
        loop {
            let reply = within(self.deadlines.call, self.session.execute(script.as_str(), arguments.clone())).await;
            match reply.and_then(|reply| Ok(<(Value,)>::deserialize(reply.json())?)) {
                Err(BrowserError::Script(_)) if tries.next().is_some() => {}
                result => return result.map(|(value,)| value),
            }
        }
    }

    async fn survey(&self, wanted: &[(&Selector, Detail)]) -> Result<Survey, BrowserError> {
        self.survey_frames(wanted).await
    }

    async fn watch(&self, gap: Duration, tick: Duration, longest: Duration) -> Result<bool, BrowserError> {
        self.run(AWAIT_CHANGE, [gap, tick, longest].map(|time| time.as_millis() as u64)).await
    }

    async fn uncovered(&self, any: &Selector) -> Result<Option<Target>, BrowserError> {
        let found: Option<(String, usize)> = self.run(include_str!("scripts/uncovered.js"), (any,)).await?;
        Ok(found.map(|(choice, index)| Target::nth(&Selector { choices: vec![choice], ..any.clone() }, index)))
    }

    async fn perform(&self, actions: &[Action], pace: Pace) -> Result<(), BrowserError> {
        self.make_all(actions, pace).await
    }

    async fn dismiss(&self, approach: &mut Approach, target: &Selector) -> Result<(), BrowserError> {
        approach.clear_the_way(self, target).await
    }

    async fn picture(&self, surface: &Selector, uncovers: bool) -> Result<Picture, BrowserError> {
        self.join_screenshots(surface, uncovers).await
    }

    async fn screenshot(&self, marked: &[Target]) -> Result<Vec<u8>, BrowserError> {
        self.screenshot_with_rings(marked).await
    }

    async fn grow(&self, height: u32) -> Result<(), BrowserError> {
        let now = within(self.deadlines.call, self.session.get_window_rect()).await?;
        let size = (now.width as u32, now.height as u32 + height);
        within(self.deadlines.call, self.session.set_window_rect(now.x as _, now.y as _, size.0, size.1)).await
    }

    async fn markup(&self) -> Result<Markup, BrowserError> {
        self.markup_with_frames().await
    }

    async fn cookie_values(&self) -> Result<Vec<String>, BrowserError> {
        let cookies = within(self.deadlines.call, self.session.get_all_cookies()).await?;
        Ok(cookies.into_iter().map(|cookie| cookie.value).collect())
    }

    async fn enter(&self, frame: Value) -> Result<(), BrowserError> {
        self.depth.fetch_add(1, Relaxed);
        within(self.deadlines.call, self.element(frame)?.enter_frame()).await
    }

    async fn leave_frames(&self) -> Result<(), BrowserError> {
        within(self.deadlines.call, self.session.enter_default_frame()).await?;
        self.depth.store(0, Relaxed);
        Ok(())
    }
}
