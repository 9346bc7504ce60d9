//! One round on a page that a visitor of the dashboard has named, in a browser of its own.

use std::net::Ipv4Addr;

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;
use url::Url;

use super::{Activity, Attempt, GameSite, Stop, Worker, open_data_folder};
use crate::{conduct::Proxy, ledger::RoundRecord, settings::Settings};

pub struct Trial {
    pub url: Url,
    pub activity: Activity,
    game: Option<&'static str>,
    /// Its round, or why there was none.
    ending: Mutex<Option<Result<RoundRecord, String>>>,
}

impl Trial {
    /// With no game, it plays whichever the page has.
    pub fn new(url: Url, game: Option<&'static str>) -> Self {
        Self { url, game, activity: Activity::new(), ending: Mutex::default() }
    }

    pub fn ending(&self) -> Option<Result<RoundRecord, String>> {
        self.ending.lock().clone()
    }

    pub async fn run(&self, settings: Settings, stop: &Stop) {
        let ending = self.play(settings, stop).await;
        *self.ending.lock() = Some(ending.map_err(|error| format!("{error:#}")));
    }

    async fn play(&self, mut settings: Settings, stop: &Stop) -> Result<RoundRecord> {
        let (ip, host) = match (&settings.browser.webdriver, settings.in_browsers_reach()) {
            (Some(_), (listen, host)) => (listen.ip(), host),
            (None, _) => (Ipv4Addr::LOCALHOST.into(), None),
        };
        let proxy = Proxy::start((ip, 0).into(), &settings.farm.private_pages).await?;
        let own: Url = format!("http://{}", proxy.address).parse()?;
        let host = host.or(own.host_str().map(str::to_owned)).context("the proxy has no address")?;
        settings.browser.proxy = Some((host, proxy.address.port()));
        // The page is a stranger's, and the kept cookies are the user's.
        settings.browser.keep_profile = false;

        let game_site = GameSite::of_page(&self.url, self.game, "pages.-", &settings)?;
        let (ledger, owner) = open_data_folder(&settings, stop).await?;
        let mut worker = Worker::new(&settings, &ledger, &owner, stop)?.showing(self.activity.clone());
        let attempt = worker.play(&game_site).await;
        self.activity.want_frame_now();
        worker.show_page().await;
        worker.close_browser().await;
        match attempt? {
            Attempt::Played(played) => Ok(played.record),
            Attempt::AlreadyPlayed(round) => Ok(*round.context("today's puzzle is already played")?),
            Attempt::Stopped => bail!("the program was told to stop"),
        }
    }
}
