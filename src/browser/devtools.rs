//! What Chrome needs beyond WebDriver to bear a page's alerts and stray tabs.

use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use thirtyfour::{RequestData, SessionId, WebDriver, common::command::FormatRequestData};

use super::error::within;

const HUSH: &str = concat!("(", include_str!("scripts/hush.js"), ")(true)");

#[derive(Debug)]
struct Call(&'static str, Value);

impl FormatRequestData for Call {
    fn format_request(&self, session: &SessionId) -> RequestData {
        let request = RequestData::new(Method::POST, format!("session/{session}/goog/cdp/execute"));
        request.add_body(json!({ "cmd": self.0, "params": self.1 }))
    }
}

/// A server may not pass these on, and most pages play well without them.
pub(super) async fn prepare(session: &WebDriver, deadline: Duration) {
    let calls = [
        Call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": HUSH })),
        // Behind another tab, each pointer move would wait 5 s for a frame.
        Call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })),
    ];
    for call in calls {
        if let Err(error) = within(deadline, session.cmd(call)).await {
            tracing::debug!("a DevTools call failed: {error}");
        }
    }
}
