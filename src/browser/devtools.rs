//! What Chrome needs beyond WebDriver to bear a page's alerts and stray tabs, and to run scripts cheaply.

use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};
use thirtyfour::{RequestData, SessionId, WebDriver, common::command::FormatRequestData};

use super::{BrowserError, error::within, tab::HELPERS};

const HUSH: &str = concat!("(", include_str!("scripts/hush.js"), ")(true)");

/// WebDriver's mark of an element, which only the driver can turn back into one.
const ELEMENT_KEY: &str = "element-6066-11e4-a52e-4f735466cecf";

#[derive(Debug)]
struct Call(&'static str, Value);

impl FormatRequestData for Call {
    fn format_request(&self, session: &SessionId) -> RequestData {
        let request = RequestData::new(Method::POST, format!("session/{session}/goog/cdp/execute"));
        request.add_body(json!({ "cmd": self.0, "params": self.1 }))
    }
}

/// Says whether the server passed these on. Most pages play well without them.
pub(super) async fn prepare(session: &WebDriver, deadline: Duration) -> bool {
    let offer = include_str!("scripts/quick_call.js");
    let offer = format!("if (window === window.top) (() => {{ {HELPERS}\n{offer}\nofferQuickCalls(); }})()");
    let calls = [
        Call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": HUSH })),
        Call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": offer })),
        // Behind another tab, each pointer move would wait 5 s for a frame.
        Call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true })),
    ];
    let mut has_worked = true;
    for call in calls {
        if let Err(error) = within(deadline, session.cmd(call)).await {
            tracing::debug!("a DevTools call failed: {error}");
            has_worked = false;
        }
    }
    has_worked
}

/// Calls a function in the top document, at a third of WebDriver's cost. `None` if that gave no plain data, for any reason.
pub(super) async fn call(
    session: &WebDriver,
    deadline: Duration,
    function: &str,
    arguments: &[Value],
) -> Result<Option<Value>, BrowserError> {
    let expression = format!("puzzlehandCall({}, {})", json!(function), json!(arguments));
    if expression.contains(ELEMENT_KEY) {
        return Ok(None);
    }
    let call = Call("Runtime.evaluate", json!({ "expression": expression, "awaitPromise": true }));
    match within(deadline, session.cmd(call)).await {
        Err(late @ BrowserError::Late(_)) => Err(late),
        reply => Ok(reply.ok().and_then(|reply| {
            let reply = reply.value_json().ok().filter(|reply| reply["exceptionDetails"].is_null())?;
            serde_json::from_str(reply["result"]["value"].as_str()?).map(|(value,)| value).ok()
        })),
    }
}
