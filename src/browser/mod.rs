//! Chrome and Firefox over WebDriver: starting them, driving a page, and leaving nothing behind.

mod capabilities;
mod driver;
mod error;
mod install;
mod page;
mod pointer;
mod selector;

use std::time::Duration;

use thirtyfour::{TimeoutConfiguration, WebDriver, common::command::Command};
use url::Url;

use self::driver::Driver;
pub use self::{
    error::BrowserError,
    install::Installation,
    page::{Arrival, Page},
    pointer::Clicks,
    selector::Selector,
};
use crate::settings::{BrowserSettings, Deadlines};

/// A browser that does not quit in this time is killed, or left to its server's own timeout.
const QUIT_DEADLINE: Duration = Duration::from_secs(4);

/// How a browser presents itself to the network.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Network {
    /// Resolves no host names, so that not even the browser's own services leave the machine.
    Offline,
    Plain,
    /// Its user agent ends in [`PRODUCT`].
    Declared,
}

/// How puzzlehand names itself in a user agent.
pub const PRODUCT: &str = concat!("puzzlehand/", env!("CARGO_PKG_VERSION"));

/// A browser session. Dropping it kills a local browser at once; [`Browser::close`] is gentler.
pub struct Browser {
    page: Page,
    driver: Option<Driver>,
    network: Network,
}

impl Browser {
    pub async fn start(
        settings: &BrowserSettings,
        deadlines: Deadlines,
        network: Network,
    ) -> Result<Self, BrowserError> {
        let browser = Self::launch(settings, deadlines, network, None).await?;
        if network != Network::Declared {
            return Ok(browser);
        }
        // Neither browser can add to its user agent, only replace it at launch, so ask one first.
        let own = browser.page.user_agent().await;
        browser.close().await;
        Self::launch(settings, deadlines, network, Some(&format!("{} {PRODUCT}", own?))).await
    }

    async fn launch(
        settings: &BrowserSettings,
        deadlines: Deadlines,
        network: Network,
        user_agent: Option<&str>,
    ) -> Result<Self, BrowserError> {
        let (server, local) = match &settings.webdriver {
            Some(address) => (address.0.clone(), None),
            None => {
                let installation = Installation::find(settings)?;
                let driver = Driver::start(&installation, deadlines.start).await?;
                (driver.address(), Some((installation, driver)))
            }
        };
        let binary = local.as_ref().and_then(|(installation, _)| installation.browser_to_launch());
        let wanted = capabilities::build(settings, binary, network == Network::Offline, user_agent);
        match (connect(&server, wanted, deadlines).await, local) {
            (Ok(page), local) => Ok(Self { page, driver: local.map(|(_, driver)| driver), network }),
            (Err(error), Some((installation, driver))) => {
                let advice = installation.versions().await.mismatch().unwrap_or_else(|| driver.log_tail());
                Err(BrowserError::Start(format!("{} did not start: {error}. {advice}", installation.browser.display())))
            }
            (Err(error), None) => {
                let server = server.origin().ascii_serialization();
                Err(BrowserError::Start(format!(
                    "no {} session from the WebDriver server at {server}: {error}",
                    settings.kind
                )))
            }
        }
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    pub fn network(&self) -> Network {
        self.network
    }

    pub async fn close(self) {
        if !matches!(
            tokio::time::timeout(QUIT_DEADLINE, self.page.session.cmd(Command::DeleteSession)).await,
            Ok(Ok(_))
        ) {
            tracing::debug!("the browser did not quit when asked");
        }
        let driver = self.driver;
        tokio::task::spawn_blocking(|| drop(driver)).await.ok();
    }
}

async fn connect(server: &Url, wanted: thirtyfour::Capabilities, deadlines: Deadlines) -> Result<Page, BrowserError> {
    // No client-wide timeout: each call has its own, and a session's start needs a long one.
    let client = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).build();
    let client = client.map_err(|error| BrowserError::Start(error.to_string()))?;
    let session =
        error::within(deadlines.start, WebDriver::builder(server.as_str(), wanted).client(client).connect()).await?;
    // Left to itself, thirtyfour would quit a dropped session by blocking the runtime.
    session.clone().leak().ok();
    // A new session has thirtyfour's timeouts, whatever the capabilities asked for.
    let timeouts = TimeoutConfiguration::new(Some(deadlines.call), Some(deadlines.page), Some(Duration::ZERO));
    error::within(deadlines.call, session.update_timeouts(timeouts)).await?;
    Ok(Page { session, deadlines })
}
