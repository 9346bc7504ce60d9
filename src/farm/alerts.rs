//! Telling people who are not watching: the webhook's two messages, and the pings of a cron run.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use reqwest::{ClientBuilder, Response, StatusCode, header::LOCATION, redirect::Policy};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;
use url::Url;

use super::worker::Played;
use crate::{
    address::Address,
    ledger::{Ledger, Outcome, Streak},
    settings::{FarmSettings, Format, Settings},
    sites::http,
};

const DEADLINE: Duration = Duration::from_secs(5);
const MAX_REDIRECTS: usize = 3;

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
        if self.settings.farm.webhook.is_none() {
            return Ok(());
        }
        let fields = json!({
            "event": if is_down { "paused" } else { "recovered" },
            "game": round.game, "target": round.target, "streak": streak, "round": round,
        });
        let send = async { self.alert(&text, fields).await.inspect_err(|error| tracing::warn!("{error}")).is_ok() };
        if abort.run_until_cancelled(send).await != Some(true) {
            // So that the next round sends it.
            ledger.set_alerted(round.subject(), round.target, !is_down)?;
        }
        Ok(())
    }

    /// Each service wants the sentence in a field of its own. The error has no address, which is a secret.
    pub async fn alert(&self, text: &str, mut fields: Value) -> Result<()> {
        let (farm, text) = (&self.settings.farm, format!("puzzlehand: {text}"));
        let mut url = farm.webhook.clone().context("there is no farm.webhook to send an alert to")?;
        ["text", "content", "message"].into_iter().for_each(|field| fields[field] = text.clone().into());
        let send = async {
            // A client that follows a 301 or a 302 by itself makes a GET of it, and the alert is lost.
            for _ in 0..=MAX_REDIRECTS {
                let request = self.client(&url).redirect(Policy::none()).build()?.post(url.clone());
                let request = if farm.webhook_format == Format::Json {
                    request.json(&fields)
                } else {
                    request.body(text.clone())
                };
                let reply =
                    request.send().await.and_then(Response::error_for_status).map_err(reqwest::Error::without_url)?;
                // "See Other" says that it has arrived.
                if !reply.status().is_redirection() || reply.status() == StatusCode::SEE_OTHER {
                    return Ok(());
                }
                url = url.join(reply.headers().get(LOCATION).context("a redirect leads nowhere")?.to_str()?)?;
            }
            bail!("it redirects too often")
        };
        send.await.map_err(|error| anyhow!("cannot notify farm.webhook: {}", error.root_cause()))
    }

    /// A failure is only logged. Unless the run has failed too, that is not worth a mail from cron.
    pub async fn ping(&self, stage: Ping) {
        let Some(url) = self.settings.ping_url.clone().and_then(|url| stage.address(url)) else { return };
        let send = async { self.client(&url).build()?.get(url.clone()).send().await?.error_for_status() };
        if let Err(error) = send.await {
            let complaint =
                format!("cannot notify ping_url: {}", anyhow::Error::from(error.without_url()).root_cause());
            if stage == Ping::Failure { tracing::warn!("{complaint}") } else { tracing::info!("{complaint}") }
        }
    }

    fn client(&self, url: &Url) -> ClientBuilder {
        http::builder(&Address(url.clone()), self.settings).timeout(DEADLINE)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ping {
    Start,
    Success,
    Failure,
}

impl Ping {
    /// Uptime Kuma has one path, and no word for a start. Others go by Healthchecks.
    fn address(self, mut url: Url) -> Option<Url> {
        let is_kuma = url.path().contains("/api/push/");
        let path = |step| format!("{}/{step}", url.path().trim_end_matches('/'));
        match self {
            Self::Start if is_kuma => return None,
            _ if is_kuma => {
                let (status, message) =
                    if self == Self::Success { ("up", "OK") } else { ("down", "not every round was won") };
                let others = url.query_pairs().into_owned().filter(|(name, _)| name != "status" && name != "msg");
                let others: Vec<_> = others.collect();
                url.query_pairs_mut().clear().extend_pairs([("status", status), ("msg", message)]).extend_pairs(others);
            }
            Self::Start => url.set_path(&path("start")),
            Self::Failure => url.set_path(&path("fail")),
            Self::Success => {}
        }
        Some(url)
    }
}
