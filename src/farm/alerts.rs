//! Telling people who are not watching: the webhook's two messages, and the pings of a cron run.

use std::time::Duration;

use anyhow::Result;
use reqwest::{Client, RequestBuilder};
use serde_json::json;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::worker::Played;
use crate::{
    address::Address,
    ledger::{Ledger, Outcome, Streak},
    settings::{FarmSettings, Settings},
    sites::http,
};

const DEADLINE: Duration = Duration::from_secs(5);

/// Whether a streak has reached one of its limits.
pub(super) fn is_ailing(streak: Streak, limits: &FarmSettings) -> bool {
    streak.failures >= limits.failure_limit.get() || streak.unconfirmed >= limits.unconfirmed_limit.get()
}

pub struct Notifier<'a> {
    pub settings: &'a Settings,
    /// A daemon does. A cron run plays on, as each is a probe.
    pub pauses_games: bool,
}

impl Notifier<'_> {
    /// Sends the alert or the recovery message, if this round calls for one.
    pub async fn after_round(&self, ledger: &Ledger, played: &Played, abort: &CancellationToken) -> Result<()> {
        let (round, streak) = (&played.record, played.streak);
        let is_down = is_ailing(streak, &self.settings.farm) || played.is_paused;
        let calls_for_one = round.outcome.is_success() || is_down && round.outcome != Outcome::Interrupted;
        if !calls_for_one || !ledger.set_alerted(round.subject(), round.target, is_down)? {
            return Ok(());
        }
        let state = if self.pauses_games { "is paused after" } else { "has had" };
        let news = match streak {
            _ if !is_down => "has recovered".to_owned(),
            _ if played.is_paused => "is paused, because the site refused or challenged us".to_owned(),
            Streak { failures, .. } if failures >= self.settings.farm.failure_limit.get() => {
                format!("{state} {failures} failures")
            }
            Streak { unconfirmed, .. } => format!("{state} {unconfirmed} unconfirmed rounds"),
        };
        // A chat would obey markup in a site's own words, so those stay in `round`.
        let text = format!("{} ({}) {news}; see round {}", round.subject(), round.target, round.id);
        if is_down {
            tracing::warn!("{text}")
        } else {
            tracing::info!("{text}")
        }
        let Some(webhook) = &self.settings.farm.webhook else { return Ok(()) };
        let text = format!("puzzlehand: {text}");
        let message = json!({
            "event": if is_down { "paused" } else { "recovered" },
            "game": round.game, "target": round.target, "text": text, "content": text, "streak": streak, "round": round,
        });
        let send = self.send("farm.webhook", webhook, |client| client.post(webhook.clone()).json(&message));
        if abort.run_until_cancelled(send).await != Some(true) {
            // So that the next round sends it.
            ledger.set_alerted(round.subject(), round.target, !is_down)?;
        }
        Ok(())
    }

    /// Requests the ping address, with `step` added to its path.
    pub async fn ping(&self, step: Option<&str>) {
        let Some(mut url) = self.settings.ping_url.clone() else { return };
        if let Some(step) = step {
            url.set_path(&format!("{}/{step}", url.path().trim_end_matches('/')));
        }
        self.send("ping_url", &url, |client| client.get(url.clone())).await;
    }

    /// Says whether it arrived. A failure is only logged, and without the address, which is a secret.
    async fn send(&self, setting: &str, url: &Url, request: impl FnOnce(Client) -> RequestBuilder) -> bool {
        let send = async {
            let client = http::builder(&Address(url.clone()), self.settings).timeout(DEADLINE).build()?;
            request(client).send().await?.error_for_status()
        };
        let failure = send.await.err().map(|error| anyhow::Error::from(error.without_url()));
        failure.inspect(|error| tracing::warn!("cannot notify {setting}: {}", error.root_cause())).is_none()
    }
}
