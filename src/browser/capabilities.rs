//! What each browser is asked for at the start of a session.

use std::{env, path::Path};

use serde_json::{Map, Value, json};
use thirtyfour::Capabilities;
use url::Host;

use super::Network;
use crate::settings::{BrowserKind, BrowserSettings};

#[derive(Clone, Copy)]
pub(super) struct Wishes<'a> {
    pub settings: &'a BrowserSettings,
    pub network: &'a Network,
    pub user_agent: Option<&'a str>,
    pub binary: Option<&'a Path>,
    pub profile: Option<&'a Path>,
}

impl Wishes<'_> {
    pub fn capabilities(&self) -> Capabilities {
        let mut wanted = Map::from_iter([
            ("browserName".into(), self.settings.kind.to_string().into()),
            // A page may never finish loading, or even parsing, so we do the waiting ourselves.
            ("pageLoadStrategy".into(), "none".into()),
            ("unhandledPromptBehavior".into(), "dismiss".into()),
        ]);
        let (vendor_key, mut options) = match self.settings.kind {
            BrowserKind::Chrome => {
                wanted.insert("goog:loggingPrefs".into(), json!({ "browser": "ALL" }));
                ("goog:chromeOptions", self.chrome())
            }
            BrowserKind::Firefox => ("moz:firefoxOptions", self.firefox()),
        };
        if let Some(binary) = self.binary {
            options["binary"] = binary.to_string_lossy().into();
        }
        wanted.insert(vendor_key.into(), options);
        wanted.into()
    }

    /// Chrome's. It will not start as root with that on.
    pub fn has_sandbox(&self) -> bool {
        self.settings.kind == BrowserKind::Chrome && self.settings.sandbox && !rustix::process::geteuid().is_root()
    }

    pub fn lack_of_display(&self) -> Option<String> {
        let has_display =
            cfg!(target_os = "macos") || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some());
        (self.settings.headed && !has_display).then(|| "--headed needs a display, and DISPLAY is not set".to_owned())
    }

    fn chrome(&self) -> Value {
        let always = [
            "--no-first-run",
            "--disable-gpu",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-smooth-scrolling",
            // No round goes back, and keeping old pages costs time and memory.
            "--disable-back-forward-cache",
            // Nor is it worth making a page's frame anew for each document, or keeping a process in reserve.
            "--disable-features=RenderDocument,SpareRendererForSitePerProcess",
            // Otherwise the pages of about six rounds pile up before any is freed.
            "--js-flags=--initial-old-space-size=8",
            // Containers give /dev/shm too little room.
            "--disable-dev-shm-usage",
        ];
        let settings = self.settings;
        let mut args: Vec<String> = always.map(str::to_owned).into();
        args.extend((!settings.headed).then(|| "--headless=new".to_owned()));
        if !self.has_sandbox() {
            // Without it, processes of their own for drawing, for the network and for forking would guard nothing.
            let fewer_processes = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2", "--no-zygote"];
            args.push("--no-sandbox".to_owned());
            args.extend(fewer_processes.map(Into::into));
        }
        args.push(format!("--window-size={},{}", settings.window_width, settings.window_height));
        args.extend(
            (settings.pixel_ratio > 0.0).then(|| format!("--force-device-scale-factor={}", settings.pixel_ratio)),
        );
        args.extend(self.user_agent.map(|agent| format!("--user-agent={agent}")));
        args.extend(self.profile.map(|folder| format!("--user-data-dir={}", folder.display())));
        if let Network::Only(host) = self.network {
            let host = host.to_string().replace(['[', ']'], "");
            args.push(format!("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {host}"));
            // `HTTP_PROXY` is for the internet. The headless shell does not know `--no-proxy-server`.
            args.push("--proxy-server=direct://".to_owned());
        }
        if let Some((host, port)) = &settings.proxy {
            args.extend([format!("--proxy-server=socks5://{host}:{port}"), "--proxy-bypass-list=<-loopback>".into()]);
        }
        // With a profile of ours it would begin on its new-tab page, which is slow and calls home.
        let prefs = json!({ "session.restore_on_startup": 4, "session.startup_urls": ["about:blank"] });
        // The driver would turn the pop-up blocker off.
        json!({ "args": args, "prefs": prefs, "excludeSwitches": ["disable-popup-blocking"] })
    }

    fn firefox(&self) -> Value {
        let settings = self.settings;
        let mut args =
            vec![format!("--width={}", settings.window_width), format!("--height={}", settings.window_height)];
        args.extend((!settings.headed).then(|| "--headless".to_owned()));
        args.extend(self.profile.into_iter().flat_map(|folder| ["-profile".into(), folder.display().to_string()]));
        let mut prefs = json!({
            "network.dns.disabled": matches!(self.network, Network::Only(Host::Ipv4(_) | Host::Ipv6(_))),
            "general.smoothScroll": false,
            "browser.sessionhistory.max_total_viewers": 0,
            "dom.disable_open_during_load": true,
            "devtools.console.stdout.content": true,
        });
        if matches!(self.network, Network::Only(_)) {
            prefs["network.proxy.type"] = 0.into();
        }
        if settings.pixel_ratio > 0.0 {
            prefs["layout.css.devPixelsPerPx"] = settings.pixel_ratio.to_string().into();
        }
        if let Some(agent) = self.user_agent {
            prefs["general.useragent.override"] = agent.into();
        }
        if let Some((host, port)) = &settings.proxy {
            let own = [("type", json!(1)), ("socks", json!(host)), ("socks_port", json!(port))];
            let switches = ["socks_remote_dns", "allow_hijacking_localhost"].map(|name| (name, json!(true)));
            own.into_iter().chain(switches).for_each(|(name, value)| prefs[format!("network.proxy.{name}")] = value);
        }
        json!({ "args": args, "prefs": prefs })
    }
}
