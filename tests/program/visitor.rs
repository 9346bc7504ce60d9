//! A person at the dashboard or in the arcade, in a real browser.

use std::{
    os::unix::process::CommandExt,
    process::{Command, Stdio},
};

use rustix::process::{Signal, kill_process_group};
use serde_json::{Value, json};
use thirtyfour::prelude::*;
use tokio::runtime::Runtime;

use crate::{
    project::in_project,
    running::Running,
    sandbox::{Sandbox, free_port, skip, wait_until},
    web::{client, send},
};

pub const LAPTOP: (u32, u32) = (1280, 800);
pub const PHONE: (u32, u32) = (390, 720);

pub struct Visitor {
    browser: WebDriver,
    runtime: Runtime,
    driver_address: String,
    driver: Running,
    _home: Sandbox,
}

impl Drop for Visitor {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{:?}", self.runtime.block_on(self.browser.execute("return document.body.innerText", [])));
        }
        self.runtime.block_on(self.browser.clone().quit()).ok();
        // Quitting ends only the script that Debian starts the headless shell with.
        kill_process_group(self.driver.id(), Signal::KILL).ok();
    }
}

impl Visitor {
    pub fn new() -> Self {
        let (home, port) = (Sandbox::new(), free_port());
        let mut driver =
            Command::new(which::which("chromedriver").or_else(|_| which::which("chromium.chromedriver")).unwrap());
        driver.arg(format!("--port={port}")).env("TMPDIR", home.path("tmp")).stdout(Stdio::null()).process_group(0);
        let driver = Running::start(driver);
        wait_until(|| std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
        let mut wanted = DesiredCapabilities::chrome();
        let flags = ["--headless=new", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
        for flag in flags.into_iter().chain(rustix::process::geteuid().is_root().then_some("--no-sandbox")) {
            wanted.add_arg(flag).unwrap();
        }
        if let Ok(shell) = which::which("chromium-headless-shell") {
            wanted.set_binary(shell.to_str().unwrap()).unwrap();
        }
        let (runtime, driver_address) = (Runtime::new().unwrap(), format!("http://127.0.0.1:{port}"));
        let connect =
            WebDriver::builder(&driver_address, wanted).client(client().pool_max_idle_per_host(0).build().unwrap());
        let browser = runtime.block_on(async { connect.connect().await }).unwrap();
        let visitor = Self { browser, runtime, driver_address, driver, _home: home };
        visitor.resize(LAPTOP);
        visitor
    }

    pub fn resize(&self, (width, height): (u32, u32)) {
        let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn with_a_phone() -> Self {
        let visitor = Self::new();
        visitor.resize(PHONE);
        visitor.devtools("Emulation.setTouchEmulationEnabled", json!({ "enabled": true }));
        visitor
    }

    /// Draws a finger through some points. Each is an expression for an element, and perhaps for shares of its width and height.
    #[track_caller]
    pub fn touches(&self, points: &[String]) -> &Self {
        let points = points.iter().map(|point| format!("[{point}]")).collect::<Vec<_>>().join(", ");
        let spots = self.eval(&format!(
            "((all) => (all[0][0].scrollIntoView({{ block: 'center' }}), all.map(([own, x = 0.5, y = 0.5]) => {{
                const box = own.getBoundingClientRect();
                return {{ x: box.x + x * box.width, y: box.y + y * box.height }};
            }})))([{points}])"
        ));
        let touch =
            |kind, points| self.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": points }));
        for (index, spot) in spots.as_array().unwrap().iter().enumerate() {
            touch(if index == 0 { "touchStart" } else { "touchMove" }, json!([spot]));
        }
        // A finger that lifts in mid-stroke flings the page, and the next tap would only stop that.
        if let [_, .., last] = &spots.as_array().unwrap()[..] {
            std::thread::sleep(std::time::Duration::from_millis(110));
            touch("touchMove", json!([last]));
        }
        touch("touchEnd", json!([]));
        self
    }

    pub fn reloads(&self) -> &Self {
        self.runtime.block_on(self.browser.refresh()).unwrap();
        self
    }

    /// Saves a screenshot, if the variable SCREENSHOTS names a folder.
    pub fn poses(&self, name: &str) {
        if let Ok(folder) = std::env::var("SCREENSHOTS") {
            self.runtime.block_on(self.browser.screenshot(format!("{folder}/{name}.png").as_ref())).unwrap();
        }
    }

    pub fn turn_scripts_off(&self) {
        self.devtools("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    }

    pub fn go(&self, address: &str) -> &Self {
        self.runtime.block_on(self.browser.goto(address)).unwrap();
        self
    }

    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        self.runtime.block_on(self.browser.execute(format!("return {expression}"), [])).unwrap().json().clone()
    }

    #[track_caller]
    pub fn waits_for(&self, expression: &str) -> &Self {
        let holds = || self.runtime.block_on(self.browser.execute(format!("return Boolean({expression})"), []));
        wait_until(|| holds().is_ok_and(|reply| reply.json() == true));
        self
    }

    /// Waits for these words, and checks that the page fits the window and holds no markup of a site's.
    #[track_caller]
    pub fn sees(&self, words: &str) -> &Self {
        self.waits_for(&format!("document.querySelector('main').innerText.includes({})", json!(words)));
        let faults =
            "[document.documentElement.scrollWidth > innerWidth, document.querySelector('main script, [onerror]')]";
        assert_eq!(self.eval(faults), json!([false, null]), "on the page with {words}");
        self
    }

    /// Clicks the middle of the first element that shows and has this text, on whatever lies on top there.
    #[track_caller]
    pub fn clicks(&self, css: &str, text: &str) -> &Self {
        let find = format!(
            "[...document.querySelectorAll({})].find((own) => own.offsetWidth && own.textContent.includes({}))",
            json!(css),
            json!(text)
        );
        self.waits_for(&find);
        let middle = self.eval(&format!(
            "((own) => (own.scrollIntoView({{ block: 'nearest' }}), own.getBoundingClientRect()))({find})"
        ));
        let [x, y] = [("x", "width"), ("y", "height")]
            .map(|(start, length)| (middle[start].as_f64().unwrap() + middle[length].as_f64().unwrap() / 2.0) as i64);
        self.runtime.block_on(self.browser.action_chain().move_to(x, y).click().perform()).unwrap();
        self
    }

    pub fn types(&self, css: &str, text: &str) -> &Self {
        self.runtime.block_on(async { self.browser.find(By::Css(css)).await?.send_keys(text).await }).unwrap();
        self
    }

    pub fn presses(&self, key: Key) -> &Self {
        self.runtime.block_on(self.browser.action_chain().send_keys(key).perform()).unwrap();
        self
    }

    /// Presses Tab until an element that matches has the focus.
    #[track_caller]
    pub fn tabs_to(&self, css: &str) -> &Self {
        let is_there =
            || self.presses(Key::Tab).eval(&format!("document.activeElement.matches({})", json!(css))) == true;
        assert!((0..80).any(|_| is_there()), "the keyboard cannot reach {css}");
        self
    }

    /// Checks the page's fit, and has axe-core check it, light on a laptop and dark on a phone. If the variable
    /// SCREENSHOTS names a folder, it does all four ways and saves them there.
    #[track_caller]
    pub fn audits(&self, name: &str) -> &Self {
        let (axe, folder) = (std::fs::read_to_string(in_project("target/axe.js")), std::env::var("SCREENSHOTS"));
        match &axe {
            Ok(axe) => drop(self.runtime.block_on(self.browser.execute(axe.as_str(), [])).unwrap()),
            Err(_) => skip("there is no axe-core; `scripts/install.sh axe` fetches it"),
        }
        let ways = [(PHONE, "dark"), (LAPTOP, "light"), (PHONE, "light"), (LAPTOP, "dark")];
        for (size, scheme) in ways.into_iter().take(if folder.is_ok() { 4 } else { 2 }).rev() {
            self.resize(size);
            self.devtools(
                "Emulation.setEmulatedMedia",
                json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] }),
            );
            self.poses(&format!("{name}-{}-{scheme}", size.0));
            self.sees("");
            let serious =
                "axe.run().then(({ violations }) => violations.filter(({ impact }) => /serious|critical/.test(impact))
                .map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]))";
            assert_eq!(axe.as_ref().map_or(json!([]), |_| self.eval(serious)), json!([]), "{name}, {size:?}, {scheme}");
        }
        self.resize(LAPTOP);
        self
    }

    fn devtools(&self, command: &str, parameters: Value) {
        let address = format!("{}/session/{}/goog/cdp/execute", self.driver_address, self.browser.session_id());
        let reply = send(|client| client.post(address).json(&json!({ "cmd": command, "params": parameters })));
        assert_eq!(reply.unwrap().status, 200);
    }
}
