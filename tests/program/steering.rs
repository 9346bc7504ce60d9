//! Pausing, resuming and reloading a running farm, and who may.

use rustix::process::Signal;
use serde_json::{Value, json};
use thirtyfour::Key;

use crate::{
    sandbox::{Sandbox, column, wait_until},
    stand_in::{Reply, StandIn},
    visitor::Visitor,
    web::{get, post, send},
};

const CONFIG: &str = "config/puzzlehand/config.toml";

fn status(sandbox: &Sandbox) -> Value {
    sandbox.start("status --json").finish().json().remove(0)
}

fn is_idle(dashboard: &str) -> bool {
    get(&format!("{dashboard}api/status")).json()["workers"][0]["doing"] == "idle"
}

#[test]
fn a_farm_is_paused_resumed_and_asked_for_a_round_by_command_and_by_button() {
    let sandbox = Sandbox::new().with("GAMES_LOGIC_VARIANTS", "3x4").with("GAMES_DEFAULT_PAUSE", "1h");
    sandbox.run("status").expect(0).says("No farm is running");
    sandbox.run("pause logic chess").expect(2).says("no game \"chess\"");
    sandbox.run("pause").expect(0);
    let (mut farm, dashboard) = sandbox.farm("logic calculator");
    let visitor = Visitor::new();
    visitor.go(&dashboard).sees("no round begins until you resume").audits("paused");
    sandbox.start("status").finish().expect(0).says("Paused").says("Worker 1: idle").says("paused by you");

    sandbox.start("resume Calculator").finish().expect(0);
    assert!(farm.wait_for("round 1: ").starts_with("calculator"));
    visitor.sees("logic is paused by you").sees("resting, next in ");
    visitor.tabs_to("#arcade-calculator [formaction='/play-now']").presses(Key::Enter);
    assert!(farm.wait_for("round 2: ").starts_with("calculator"));
    assert_eq!(visitor.sees("100.0% of 2").eval("document.activeElement.textContent"), "Play one now");

    visitor.clicks("#arcade-logic button", "Resume").sees("All is well");
    assert!(farm.wait_for("round 3: ").starts_with("logic"));
    visitor.clicks("#arcade-logic button", "Pause").sees("logic is paused by you");
    wait_until(|| status(&sandbox)["farms"][0]["games"][0]["waiting"] == "paused_by_user");

    // A dashboard of its own steers the farm too.
    let (_server, other) = sandbox.dashboard();
    post(&format!("{other}play-now"), &[("game", "logic")]).says("logic is paused by you");
    assert!(farm.wait_for("round 4: ").starts_with("logic"));
    farm.stop(Signal::TERM).expect(0);
    assert_eq!((&status(&sandbox)["farms"], sandbox.log().len()), (&json!([]), 4));
}

#[test]
fn resume_says_why_a_site_was_paused_and_lifts_that() {
    let sandbox =
        Sandbox::new().with("CONDUCT_ALWAYS", "true").with("CONDUCT_PAUSE", "0").with("CONDUCT_HOLD_SMALLEST", "0");
    let is_first = std::sync::atomic::AtomicBool::new(true);
    let site = StandIn::changing(&sandbox, "init.php", move || {
        match is_first.swap(false, std::sync::atomic::Ordering::Relaxed) {
            true => Reply::status(403, &[], "Go away"),
            false => Reply::Pass,
        }
    });
    sandbox.run(&site.play("")).expect(1);
    sandbox.run("status").expect(1).says("logic is paused by its site").says("403 Forbidden");
    let (_server, dashboard) = sandbox.dashboard();
    get(&dashboard).says("paused by its site").says("403 Forbidden").says("/rounds?game=logic&#38;outcome=failed");

    let (mut farm, _) = sandbox.farm(&format!("logic --size 3x4 --rounds 1 --url {}", site.address));
    assert!(!sandbox.start("resume http://localhost/other").finish().expect(0).out.contains("lifted"));
    assert_eq!(status(&sandbox)["farms"][0]["games"][0]["waiting"], "keeping_away");
    sandbox.start("resume logic").finish().expect(0).says("403 Forbidden. That pause is lifted.");
    assert!(farm.wait_for("round 2: ").contains(" won "));
}

#[test]
fn a_changed_config_takes_effect_between_rounds_and_a_broken_one_does_not() {
    let sandbox = Sandbox::new();
    let config =
        |more: &str| sandbox.write(CONFIG, format!("games.default = {{ enabled = false, pause = '1h' }}\n{more}"));
    config("games.calculator.enabled = true");
    let (mut farm, dashboard) = sandbox.farm("");
    farm.wait_for("round 1: calculator");
    let visitor = Visitor::new();
    visitor.go(&dashboard).sees("1 worker on 1 game");

    config("games.logic = { enabled = true, variants = ['3x5 easy'] }\nfarm.workers = 2");
    assert_eq!(
        farm.wait_for("this has changed: "),
        "games.calculator.enabled, games.logic.enabled, games.logic.variants"
    );
    farm.wait_for("round 2: logic 3x5 easy (arcade) won");
    visitor.sees("needs a restart for farm.workers");

    for (broken, words) in
        [("games.logic.pause = 'soon'", "line 2"), ("games.logic = { enabled = true, variants = ['9x9'] }", "\"9x9\"")]
    {
        config(&format!("{broken}\ngames.wordle.enabled = true"));
        visitor.sees("the old settings stay").sees(words);
        assert!(farm.said().contains(words));
        assert_eq!(
            column(get(&format!("{dashboard}api/status")).json()["games"].as_array().unwrap(), "game"),
            ["logic"]
        );
    }
    config("games.logic = { enabled = true, variants = ['3x4 easy'], pause = '10ms', daily_cap = 2 }");
    farm.wait_for("round 3: logic 3x4 easy (arcade) won");
    visitor.sees("All is well").sees("at its daily cap");
    wait_until(|| is_idle(&dashboard));
    assert_eq!(farm.stop(Signal::TERM).expect(0).json().len(), 3);
    sandbox.assert_nothing_left();
}

#[test]
fn a_scheduled_run_obeys_the_config_and_a_pause() {
    let sandbox = Sandbox::new();
    let config = "games.default.enabled = false\ngames.calculator.enabled = true\n\
        games.logic = { enabled = true, variants = ['3x5 easy'], daily_cap = 1 }";
    sandbox.write(CONFIG, config);
    sandbox.run("pause calculator").expect(0);
    let rounds = sandbox.run("play --scheduled --rounds 2 --json").expect(0).says("at its daily cap").json();
    assert_eq!(column(&rounds, "variant"), ["3x5 easy"]);
    for games in ["", "wordle"] {
        let run = sandbox.run(&format!("play {games} --scheduled --quiet")).expect(0);
        assert_eq!((run.out + &*run.err, sandbox.log().len()), (String::new(), 1));
    }
}

#[test]
fn only_a_local_visitor_or_one_with_the_password_steers_and_no_other_sites_page() {
    let press = |dashboard: &str, path: &str, headers: &[(&str, &str)]| {
        let request =
            |client: reqwest::Client| client.post(format!("{dashboard}{path}")).form(&[("url", "no address")]);
        let reply = send(|client| headers.iter().fold(request(client), |own, &(name, value)| own.header(name, value)));
        reply.unwrap().status
    };
    let sandbox = Sandbox::new().with("FARM_HOSTS", "farm.example");
    let (_server, dashboard) = sandbox.dashboard();
    for path in ["pause", "resume", "play-now", "play"] {
        for header in [
            ("sec-fetch-site", "same-site"),
            ("origin", "http://127.0.0.1:1"),
            ("origin", "null"),
            ("host", "farm.example"),
            ("x-forwarded-for", "192.0.2.1"),
        ] {
            assert_eq!(press(&dashboard, path, &[header]), 403, "{path}, {header:?}");
        }
    }
    assert_eq!(status(&sandbox)["verdict"], "No farm is running");
    assert_eq!(press(&dashboard, "pause", &[("origin", dashboard.trim_end_matches('/'))]), 200);
    assert_eq!(status(&sandbox)["verdict"], "Paused");

    let everywhere = |sandbox: &Sandbox| {
        let mut server = sandbox.start("dashboard --listen 0.0.0.0:0");
        (server.wait_for("The dashboard is at "), server)
    };
    let (dashboard, _server) = everywhere(&sandbox);
    assert_eq!(press(&dashboard, "resume", &[]), 403);
    assert!(!get(&dashboard).says("farm.password").text.contains("formaction"));
    // As docker-compose.yml has it.
    let sandbox = sandbox.with("FARM_PUBLISHED_ON", "127.0.0.1");
    let (dashboard, _server) = everywhere(&sandbox);
    assert_eq!(press(&dashboard, "resume", &[]), 200);

    let sandbox = sandbox.with("FARM_PUBLISHED_ON", "0.0.0.0").with("FARM_PASSWORD", "a:b é");
    let (dashboard, _server) = everywhere(&sandbox);
    let with = |password: &str, path: &str| {
        send(|client| client.get(format!("{dashboard}{path}")).basic_auth("me", Some(password))).unwrap().status
    };
    for path in ["", "api/rounds", "metrics", "watch/1/picture.png", "solve"] {
        assert_eq!([get(&format!("{dashboard}{path}")).status, with("a:b", path)], [401; 2], "{path}");
    }
    assert_eq!([get(&format!("{dashboard}healthz")).status, with("a:b é", "")], [200; 2]);
    let password = ("authorization", "Basic OmE6YiDDqQ==");
    assert_eq!(
        [&[][..], &[password], &[password, ("origin", "null")]].map(|own| press(&dashboard, "pause", own)),
        [401, 200, 403]
    );
    assert!(!sandbox.with("BROWSER_BINARY", "/nowhere").run("doctor").says("farm.password").out.contains("a:b"));
}
