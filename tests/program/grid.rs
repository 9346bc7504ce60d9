//! A real Selenium Grid on loopback: a hub and two nodes of one slot each.
#![cfg(target_os = "linux")]

use std::{
    path::Path,
    process::{Command, Stdio},
};

use rustix::process::{Signal, kill_process};
use serde_json::Value;

use crate::{
    running::Running,
    sandbox::{Sandbox, column, free_port, skip, wait_until},
    stand_in::{Reply, StandIn},
    visitor::Visitor,
    web::{get, send},
};

const JAR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/selenium-server.jar");

/// The least that a node takes.
const SESSION_TIMEOUT: u32 = 10;

/// A server and all that it started.
struct Server {
    java: Running,
    home: Sandbox,
}

impl Server {
    fn start(role: &str, port: u16, bus: [u16; 2], flags: &[&str]) -> Self {
        let home = Sandbox::new();
        let scratch = home.path("tmp/puzzlehand-server");
        std::fs::create_dir(&scratch).unwrap();
        let mut java = Command::new("java");
        java.args([
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-jar",
            JAR,
            role,
            "--host",
            "127.0.0.1",
            "--tracing",
            "false",
        ]);
        java.args(["--port", &port.to_string(), "--publish-events", &format!("tcp://127.0.0.1:{}", bus[0])]);
        java.args(["--subscribe-events", &format!("tcp://127.0.0.1:{}", bus[1])]).args(flags);
        java.env("TMPDIR", scratch).env("SE_OFFLINE", "true").env("SE_AVOID_STATS", "true").stdout(Stdio::null());
        Self { java: Running::start(java), home }
    }

    fn node(hub: &str, bus: [u16; 2]) -> Self {
        let driver = format!("webdriver-executable={}", which::which("chromedriver").unwrap().display());
        let slot = [
            "--driver-configuration",
            "display-name=chrome",
            r#"stereotype={"browserName":"chrome"}"#,
            "max-sessions=1",
            &driver,
        ];
        let flags =
            ["--grid-url", hub, "--detect-drivers", "false", "--selenium-manager", "false", "--heartbeat-period", "2"];
        Self::start(
            "node",
            free_port(),
            bus,
            &[&flags[..], &["--session-timeout", &SESSION_TIMEOUT.to_string()], &slot].concat(),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.java.signal(Signal::KILL);
        wait_until(|| {
            self.home.browser_processes().into_iter().filter(|&(id, _)| kill_process(id, Signal::KILL).is_ok()).count()
                == 0
        });
    }
}

/// The session, if any, in each slot of the nodes that are up.
fn slots(hub: &str) -> Vec<Value> {
    let Ok(status) = send(|client| client.get(format!("{hub}/status"))) else { return Vec::new() };
    let nodes = status.json()["value"]["nodes"].as_array().cloned().unwrap_or_default();
    nodes
        .iter()
        .filter(|node| node["availability"] == "UP")
        .map(|node| node["slots"][0]["session"]["sessionId"].clone())
        .collect()
}

fn a_farm_with_no_node_says_that_it_is_not_well(hub: &str) {
    let sandbox = Sandbox::new().with("BROWSER_WEBDRIVER", hub).with("DEADLINES_TURN", "1s");
    let (_farm, dashboard) = sandbox.farm("logic wordle");
    let visitor = Visitor::new();
    visitor.go(&dashboard).sees("The farm is not well").sees("the Grid has had room for no worker").audits("unwell");
    let states = visitor.eval("[...document.querySelectorAll('.games .words')].map((own) => own.textContent)");
    assert_eq!(states, serde_json::json!(["waiting for room on the Grid", "waiting for a worker"]));
    assert_eq!(get(&format!("{dashboard}healthz")).says("the Grid").status, 503);
    wait_until(|| sandbox.run("status").code == 1);
}

#[test]
fn a_farm_waits_for_room_holds_answers_and_outlives_a_node() {
    if !Path::new(JAR).exists() || which::which("java").is_err() {
        return skip("there is no Selenium server; `scripts/install.sh grid` fetches it");
    }
    let (port, bus) = (free_port(), [free_port(), free_port()]);
    let hub = format!("http://127.0.0.1:{port}");
    let _hub = Server::start("hub", port, bus, &["--session-request-timeout", "15", "--healthcheck-interval", "10"]);
    wait_until(|| send(|client| client.get(format!("{hub}/status"))).is_ok());
    a_farm_with_no_node_says_that_it_is_not_well(&hub);
    let (_kept, lost) = (Server::node(&hub, bus), Server::node(&hub, bus));
    wait_until(|| slots(&hub).len() == 2);

    // The arcade is on every interface and has a name, as it must for nodes on other machines.
    let sandbox = Sandbox::new()
        .with("BROWSER_WEBDRIVER", &hub)
        .with("ARCADE_LISTEN", "0.0.0.0:0")
        .with("ARCADE_HOST", "localhost");
    let sandbox = sandbox.with("BROWSER_ROUNDS", "2").with("FARM_BACKOFF", "0").with("DEADLINES_CALL", "8");
    let (mut farm, dashboard) = sandbox.farm("--workers 3 --size 3x4");
    farm.wait_for("has no room");
    wait_until(|| get(&format!("{dashboard}api/status")).text.contains("waiting_for_grid"));
    wait_until(|| sandbox.log().len() >= 2);
    assert!(column(&sandbox.log(), "outcome").iter().all(|&outcome| outcome == "won"), "{}", farm.said());

    wait_until(|| lost.home.browser_processes().iter().any(|(_, line)| line.contains("--type=renderer")));
    drop(lost);
    let before = sandbox.log().len();
    wait_until(|| sandbox.log().len() >= before + 3);
    let failed = sandbox.log().into_iter().filter(|round| round["outcome"] != "won").count();
    assert!(failed <= 1, "{}", farm.said());

    // A killed farm's session is ended by the next run, whose hold then outlasts the node's timeout.
    farm.stop(Signal::KILL);
    let site = StandIn::start(&sandbox, |_| Reply::Pass);
    let sandbox =
        sandbox.with("CONDUCT_ALWAYS", "true").with("CONDUCT_HOLD_SMALLEST", &(SESSION_TIMEOUT + 5).to_string());
    assert_eq!(column(&sandbox.run(&site.play("")).expect(0).json(), "outcome"), ["won"]);
    wait_until(|| slots(&hub).contains(&Value::Null));
}
