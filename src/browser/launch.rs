//! Starting a session, with a driver of our own or on a server.

use std::{sync::Arc, time::Duration};

use itertools::Itertools;
use thirtyfour::{Capabilities, TimeoutConfiguration, WebDriver};
use url::{Host, Url};

use super::{
    Browser, BrowserError, Driver, Installation, LastingProfile, Leftover, PRODUCT, Page, capabilities::Wishes,
    devtools, error::within, remote, tab::Tab,
};
use crate::{
    address::Address,
    owner::Owner,
    settings::{BrowserKind, Settings},
};

/// How a browser presents itself to the network.
#[derive(Debug, Clone, PartialEq)]
pub enum Network {
    /// Reaches this host alone, so that not even the browser's own services leave the machine.
    Only(Host),
    Plain,
    /// Its user agent ends in [`PRODUCT`].
    Declared,
}

pub struct Launch<'a> {
    pub settings: &'a Settings,
    pub owner: &'a Owner,
    pub network: &'a Network,
}

impl Launch<'_> {
    pub async fn start(&self) -> Result<Browser, BrowserError> {
        let browser = self.session(None).await?;
        if *self.network != Network::Declared {
            return Ok(browser);
        }
        // Neither browser can add to its user agent, only replace it at launch, so ask one first.
        let own = browser.page.user_agent().await;
        browser.close().await;
        self.session(Some(&format!("{} {PRODUCT}", own?))).await
    }

    async fn session(&self, user_agent: Option<&str>) -> Result<Browser, BrowserError> {
        let settings = &self.settings.browser;
        let wishes = Wishes { settings, network: self.network, user_agent, binary: None, profile: None };
        match &settings.webdriver {
            Some(server) => self.remote(server, wishes).await,
            None => self.local(wishes).await,
        }
    }

    async fn local(&self, wishes: Wishes<'_>) -> Result<Browser, BrowserError> {
        let settings = wishes.settings;
        let installation = Installation::find(self.settings).await?;
        let driver = Driver::start(&installation, self.owner, self.settings.deadlines.start).await?;
        let folder = driver.scratch().join("profile");
        let borrow = || anyhow::Ok(LastingProfile::borrow(settings, &self.settings.data_dir()?, &folder)?);
        let profile = settings.keep_profile.then(borrow).transpose();
        let profile =
            profile.map_err(|error| BrowserError::Start(format!("cannot copy the kept profile: {error:#}")))?;
        // ChromeDriver would make one under `TMPDIR`, which snap and macOS set for themselves.
        let has_folder = profile.is_some() || settings.kind == BrowserKind::Chrome && installation.takes_profile();
        let wishes =
            Wishes { binary: installation.browser_to_launch(), profile: has_folder.then_some(&*folder), ..wishes };
        let connected = async { self.tab(self.connect(&driver.address(), wishes.capabilities()).await?).await };
        match connected.await {
            Ok(tab) => Ok(Browser { driver: Some(driver), profile, ..self.browser(tab) }),
            Err(error) => {
                let advice = installation.versions().await.mismatch().or_else(|| wishes.lack_of_display());
                let advice = advice
                    .unwrap_or_else(|| installation.snap_advice().into_iter().chain([driver.log_tail()]).join(". "));
                let sandbox = if wishes.has_sandbox() { ". In a container, try browser.sandbox = false" } else { "" };
                let (browser, error) = (installation.browser.display(), error.to_string());
                Err(BrowserError::Start(format!(
                    "{browser} did not start: {}. {advice}{sandbox}",
                    error.trim_end_matches('.')
                )))
            }
        }
    }

    async fn remote(&self, server: &Address, wishes: Wishes<'_>) -> Result<Browser, BrowserError> {
        let (kind, origin) = (wishes.settings.kind, server.origin());
        let failed = |why: String| {
            BrowserError::Start(format!("no {kind} session from the WebDriver server at {origin}: {why}"))
        };
        let full =
            || BrowserError::NoRoom(format!("the WebDriver server at {origin} has no room for a {kind} session"));
        let has_room = remote::has_room(server).await;
        if has_room == Some(false) {
            return Err(full());
        }
        let session = match self.connect(&server.0, wishes.capabilities()).await {
            Ok(session) => session,
            // Another client took the place, or it is for another browser, and a Grid queued the request.
            Err(BrowserError::Late(_)) if has_room.is_some() => return Err(full()),
            Err(BrowserError::QueueFailed(_)) => return Err(full()),
            Err(error) => return Err(failed(error.to_string())),
        };
        let note = Leftover::Session { origin: origin.clone(), id: session.session_id().to_string() }.note(self.owner);
        let tab = self.tab(session).await.map_err(|error| failed(error.to_string()))?;
        Ok(Browser { _note: note.ok(), ..self.browser(tab) })
    }

    async fn connect(&self, server: &Url, wanted: Capabilities) -> Result<WebDriver, BrowserError> {
        let client = remote::client().map_err(|error| BrowserError::Start(error.to_string()))?;
        let connect = WebDriver::builder(server.as_str(), wanted).client(client).connect();
        let session = within(self.settings.deadlines.start, connect).await?;
        // Left to itself, thirtyfour would quit a dropped session by blocking the runtime.
        session.clone().leak().ok();
        Ok(session)
    }

    async fn tab(&self, session: WebDriver) -> Result<Tab, BrowserError> {
        let deadlines = self.settings.deadlines;
        // A new session has thirtyfour's timeouts, whatever the capabilities asked for. Ours come first.
        let later = Some(deadlines.call.max(deadlines.page) + Duration::from_secs(2));
        within(deadlines.call, session.update_timeouts(TimeoutConfiguration::new(later, later, Some(Duration::ZERO))))
            .await?;
        let kind = self.settings.browser.kind;
        let has_devtools = kind == BrowserKind::Chrome && devtools::prepare(&session, deadlines.call).await;
        let handle = within(deadlines.call, session.window()).await?;
        Ok(Tab { session, kind, handle, deadlines, dismissal: self.settings.into(), has_devtools, depth: 0.into() })
    }

    fn browser(&self, tab: Tab) -> Browser {
        let tab = Arc::new(tab);
        Browser {
            page: Page::new(Arc::clone(&tab) as _, tab.deadlines.element),
            tab,
            network: self.network.clone(),
            driver: None,
            profile: None,
            _note: None,
        }
    }
}
