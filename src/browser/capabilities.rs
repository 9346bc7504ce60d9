//! What each browser is asked for at the start of a session.

use std::path::Path;

use serde_json::{Map, Value, json};
use thirtyfour::Capabilities;

use crate::settings::{BrowserKind, BrowserSettings};

pub(super) fn build(
    settings: &BrowserSettings,
    binary: Option<&Path>,
    offline: bool,
    user_agent: Option<&str>,
) -> Capabilities {
    let (vendor_key, mut options) = match settings.kind {
        BrowserKind::Chrome => ("goog:chromeOptions", chrome(settings, offline, user_agent)),
        BrowserKind::Firefox => ("moz:firefoxOptions", firefox(settings, offline, user_agent)),
    };
    if let Some(binary) = binary {
        options["binary"] = binary.to_string_lossy().into();
    }
    let entries = [
        ("browserName", settings.kind.to_string().into()),
        // Pages with adverts may never finish loading, and the board does not wait for them.
        ("pageLoadStrategy", "eager".into()),
        ("unhandledPromptBehavior", "dismiss".into()),
        (vendor_key, options),
    ];
    entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect::<Map<_, _>>().into()
}

fn chrome(settings: &BrowserSettings, offline: bool, user_agent: Option<&str>) -> Value {
    let always = [
        "--no-first-run",
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-smooth-scrolling",
        // Containers give /dev/shm too little room.
        "--disable-dev-shm-usage",
    ];
    let sometimes = [
        (!settings.headed).then_some("--headless=new"),
        // Chrome will not start as root with its sandbox on.
        rustix::process::geteuid().is_root().then_some("--no-sandbox"),
        offline.then_some("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
    ];
    let mut args: Vec<String> = always.into_iter().chain(sometimes.into_iter().flatten()).map(str::to_owned).collect();
    args.push(format!("--window-size={},{}", settings.window_width, settings.window_height));
    args.extend(user_agent.map(|agent| format!("--user-agent={agent}")));
    json!({ "args": args })
}

fn firefox(settings: &BrowserSettings, offline: bool, user_agent: Option<&str>) -> Value {
    let mut args = vec![format!("--width={}", settings.window_width), format!("--height={}", settings.window_height)];
    args.extend((!settings.headed).then(|| "--headless".to_owned()));
    let mut prefs = json!({ "network.dns.disabled": offline, "general.smoothScroll": false });
    if let Some(agent) = user_agent {
        prefs["general.useragent.override"] = agent.into();
    }
    json!({ "args": args, "prefs": prefs })
}
