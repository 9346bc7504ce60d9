//! A WebDriver server that is not ours, such as a Selenium Grid.

use std::time::Duration;

use reqwest::Client;
use serde_json::Value;

use super::QUIT_DEADLINE;
use crate::{address::Address, https};

const STATUS_DEADLINE: Duration = Duration::from_secs(10);

/// Less than any server keeps a connection for, so that no call is sent on one that is just being closed.
const IDLE_TIME: Duration = Duration::from_secs(1);

/// No client-wide timeout: each call has its own, and a session's start needs a long one.
pub(super) fn client() -> reqwest::Result<Client> {
    https::client().no_proxy().pool_idle_timeout(IDLE_TIME).build()
}

/// Whether the server could start a session now. `None` if it does not say.
pub(super) async fn has_room(server: &Address) -> Option<bool> {
    let reply = client().ok()?.get(server.0.join("status").ok()?).timeout(STATUS_DEADLINE).send().await.ok()?;
    reply.json::<Value>().await.ok()?["value"]["ready"].as_bool()
}

pub(super) async fn end_session(server: &Address, id: &str) {
    if let (Ok(client), Ok(url)) = (client(), server.0.join(&format!("session/{id}"))) {
        client.delete(url).timeout(QUIT_DEADLINE).send().await.ok();
    }
}
