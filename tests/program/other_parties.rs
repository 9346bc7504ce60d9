//! What we assume of pages, monitors, chats, proxies and browsers, against what each is documented to do.

use std::io::Write;

use axum::response::IntoResponse;
use serde_json::{Value, json};

use crate::{
    conduct::live_site,
    running::Running,
    sandbox::{Sandbox, column, dead_address, skip},
    stand_in::{Reply, StandIn},
};

#[test]
fn an_ordinary_page_that_has_changed_is_no_ban_and_a_ban_keeps_the_first_error() {
    const ORDINARY: &str = "<h1>Puzzles</h1><p>Just a moment while your game loads</p>
        <iframe src='recaptcha/api2/aframe' width=0 height=0 style='display: none'></iframe>
        <div class=g-recaptcha data-size=invisible></div><p hidden>Access denied</p>
        <iframe src='recaptcha/api2/anchor' style='position: fixed; right: -186px; width: 256px; height: 60px'></iframe>";
    let article =
        format!("<p>Are you sure that you are human?</p><div class=g-recaptcha></div>{}", "<p>Words.".repeat(400));
    let covered =
        format!("{article}<div style='position: fixed; inset: 0; background: white'>Verify you are human</div>");
    for (page, outcome) in [(ORDINARY.to_owned(), "error"), (article, "error"), (covered, "blocked")] {
        let is_fetched_too = page == ORDINARY;
        let (sandbox, _site) =
            live_site(move |path| Reply::page(if path == "init.php" { page.clone() } else { String::new() }));
        let sandbox = sandbox.with("RETRIES_TRIES", "1").with("DEADLINES_ELEMENT", "0.2");
        let rounds = sandbox.run("play logic --live --json").expect(1).says("nothing on the page matches").json();
        assert_eq!(column(&rounds, "outcome"), [outcome]);
        if is_fetched_too {
            let page = ORDINARY.rsplit_once("<iframe").unwrap().0.replace("class=g-recaptcha", "");
            let (sandbox, _site) = live_site(move |_| Reply::page(page.clone()));
            assert!(
                !sandbox
                    .with("FARM_FAILURE_LIMIT", "1")
                    .run("corpus scrape --live --count 1")
                    .err
                    .contains("challenge")
            );
        }
    }
}

#[test]
fn robots_txt_is_asked_about_the_addresses_that_are_really_requested() {
    for (game, rule, forbidden) in [
        ("logic", "/*?", "play.php?u2="),
        ("sudoku", "/*?d=", "init.php?d="),
        ("circuits", "/play.php?", "play.php?u2="),
        ("wordtwist", "/boarddata.php", "boarddata.php"),
        ("word-search", "/sites/default/files/public_games", "public_games"),
    ] {
        let sandbox = Sandbox::new().with("CONDUCT_ALWAYS", "true");
        let site = StandIn::of(game, &sandbox, move |request| match &*request.path {
            "robots.txt" => Reply::page(format!("User-agent: *\nDisallow: {rule}")),
            _ => Reply::Pass,
        });
        sandbox
            .run(&format!("play {game} --url {}", site.address))
            .expect(1)
            .says("robots.txt forbids")
            .says(forbidden);
        assert!(site.requests().iter().all(|own| !format!("{}?{}", own.path, own.query).contains(forbidden)), "{game}");
    }
}

#[test]
fn an_alert_suits_each_service_and_survives_a_redirect() {
    let sandbox = Sandbox::new().with("BROWSER_BINARY", "/nowhere");
    let service = StandIn::start(&sandbox, |request| {
        let json: Value = serde_json::from_str(&request.body).unwrap_or_default();
        let needs = |field: &str| Reply::status(if json[field].is_string() { 200 } else { 400 }, &[], "");
        match &*request.path {
            "message" => needs("message"),
            "services/slack" => needs("text"),
            "api/webhooks/discord" => needs("content"),
            "topic" => Reply::status(if request.body.starts_with("puzzlehand: ") { 200 } else { 400 }, &[], ""),
            "moved" => Reply::status(301, &[("location", "/message?token=secret")], ""),
            _ => Reply::status(404, &[], ""),
        }
    });
    let hook = |sandbox: Sandbox, path: &str| sandbox.with("FARM_WEBHOOK", &format!("{}/{path}", service.address));
    sandbox.run("doctor --alert").says("FAILED alert").says("no farm.webhook");
    let sandbox = hook(sandbox, "secret");
    assert!(!sandbox.run("doctor --alert").says("FAILED alert").says("404").out.contains("secret"));
    let sandbox = ["message?token=secret", "services/slack", "api/webhooks/discord", "moved"].iter().fold(
        sandbox,
        |sandbox, path| {
            let sandbox = hook(sandbox, path);
            sandbox.run("doctor --alert").says("ok     alert");
            sandbox
        },
    );
    assert_eq!(service.requests_for("message").len(), 2);
    hook(sandbox, "topic").with("FARM_WEBHOOK_FORMAT", "text").run("doctor --alert").says("ok     alert");
}

#[test]
fn uptime_kuma_is_told_up_or_down_and_a_monitor_that_is_down_sends_no_mail() {
    let sandbox = Sandbox::new();
    let kuma = StandIn::start(&sandbox, |_| Reply::page("{}"));
    let line = format!("play calculator --quiet --ping {}/api/push/key?status=up&msg=OK&ping=", kuma.address);
    sandbox.run(&line).expect(0);
    let run = sandbox.run(&format!("play calculator --quiet --ping {}", dead_address())).expect(0);
    assert_eq!(run.out + &*run.err, "");
    sandbox.with("BROWSER_BINARY", "/nowhere").run(&line).expect(2);
    let pushes: Vec<_> = kuma.requests().iter().map(|own| format!("{}?{}", own.path, own.query)).collect();
    assert_eq!(
        pushes,
        ["api/push/key?status=up&msg=OK&ping=", "api/push/key?status=down&msg=not+every+round+was+won&ping="]
    );
}

crate::in_both_browsers!(firefox in long runs: the_arcade_is_reached_by_any_name_whatever_proxy_is_set);

fn the_arcade_is_reached_by_any_name_whatever_proxy_is_set(browser: &str) {
    let name = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default().trim().to_owned();
    if name.is_empty() || std::net::ToSocketAddrs::to_socket_addrs(&(&*name, 0)).is_err() {
        return skip("this machine has no name of its own");
    }
    let sandbox = Sandbox::new().with("ARCADE_LISTEN", "0.0.0.0:0").with("ARCADE_HOST", &name);
    let sandbox =
        ["HTTP_PROXY", "http_proxy"].iter().fold(sandbox, |own, variable| own.with_variable(variable, &dead_address()));
    sandbox.run(&format!("play calculator --browser {browser}")).expect(0);
}

#[test]
fn a_driver_that_resets_tmpdir_leaves_no_profile_behind() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("other")).unwrap();
    let script = format!(
        "TMPDIR={} exec {} \"$@\"",
        sandbox.path("other").display(),
        which::which("chromedriver").unwrap().display()
    );
    let driver = sandbox.write_script("driver", &script);
    let sandbox = sandbox.with("BROWSER_DRIVER", &driver);
    let (mut farm, _) = sandbox.farm("calculator --browser chrome");
    farm.wait_for("round 1: ");
    let files = |folder: &str| walkdir::WalkDir::new(sandbox.path(folder)).into_iter().flatten();
    assert_eq!(
        ["other", "tmp"].map(|folder| files(folder).any(|file| file.file_name() == "Preferences")),
        [false, true]
    );
}

#[test]
fn a_snaps_driver_is_not_paired_with_another_browser() {
    let sandbox = Sandbox::new();
    sandbox.write_script("bin/chromedriver", "exec /snap/bin/chromium.chromedriver \"$@\"");
    let browser = sandbox.write_script("bin/google-chrome", "echo Google Chrome 7.0.1");
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let doctor = sandbox.with_variable("PATH", &path).run("doctor --keep-profile");
    doctor.says(&format!("{browser}, version 7.0.1")).says("install ChromeDriver 7").says("browser.binary");
}

#[test]
fn the_headless_shell_is_preferred_if_it_fits() {
    let sandbox = Sandbox::new();
    let full = sandbox.write_script("bin/chromium", "echo Chromium 7.0.1");
    sandbox.write_script("bin/chromedriver", "echo ChromeDriver 7.0.1");
    let shell = |version| sandbox.write_script("bin/chromium-headless-shell", &format!("echo Chromium {version}"));
    let doctor = |flags: &str| {
        let mut command = sandbox.command(&format!("doctor {flags}"));
        command.env("PATH", sandbox.path("bin"));
        Running::start(command).finish()
    };
    let fitting = format!("{}, version", shell("7.0.1"));
    doctor("").says(&fitting);
    for flags in ["--headed", "--keep-profile"] {
        doctor(flags).says(&format!("{full}, version"));
    }
    shell("6.0.1");
    doctor("").says(&format!("{full}, version"));
}

#[test]
fn a_matching_driver_is_downloaded_once() {
    let sandbox = Sandbox::new();
    let (browser, driver) = (which::which("chromium").unwrap(), which::which("chromedriver").unwrap());
    let said = std::process::Command::new(&browser).arg("--version").output().unwrap().stdout;
    let version = String::from_utf8(said).unwrap().split(' ').nth(1).unwrap().to_owned();
    let store = StandIn::start(&sandbox, move |_| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        zip.start_file("chromedriver-linux64/chromedriver", zip::write::SimpleFileOptions::default()).unwrap();
        write!(zip, "#!/bin/sh\nexec {} \"$@\"\n", driver.display()).unwrap();
        Reply::Own(zip.finish().unwrap().into_inner().into_response())
    });
    let downloads =
        ["linux64", "linux-arm64", "mac-arm64", "mac-x64"].map(|own| json!({ "platform": own, "url": store.address }));
    let index = json!({ "versions": [{ "version": version, "downloads": { "chromedriver": downloads } }] });
    let mirror = StandIn::start(&sandbox, move |_| Reply::page(index.to_string()));
    let sandbox = sandbox.with("BROWSER_DRIVER", "download").with("BROWSER_MIRROR", &mirror.address);
    sandbox.run("doctor").expect(0).says("downloading a driver").says("drivers/");
    let asked = mirror.requests().len();
    sandbox.run("doctor").expect(0);
    assert_eq!((store.requests().len(), mirror.requests().len()), (1, asked));
}

#[test]
fn a_mistyped_time_zone_and_a_config_folder_that_cannot_be_read_are_named() {
    let sandbox = Sandbox::new().with("BROWSER_BINARY", "/nowhere").with_variable("TZ", "Europe/Pariss");
    sandbox.run("stats").expect(0).says("Europe/Pariss");
    sandbox.run("doctor").says("FAILED time zone");
    // Root can read any folder, but not one that is a link to itself.
    std::fs::create_dir(sandbox.path("config")).unwrap();
    std::os::unix::fs::symlink("puzzlehand", sandbox.path("config/puzzlehand")).unwrap();
    sandbox.run("stats").expect(2).says("config.toml");
}

#[test]
fn failures_do_not_displace_the_snapshot_of_a_first_live_win() {
    let (sandbox, site) = live_site(|_| Reply::Pass);
    let sandbox = sandbox.with("SAVED_PAGES", "1").with("RETRIES_TRIES", "1").with("DEADLINES_ELEMENT", "0.5");
    sandbox.run("play logic --live --size 3x4").expect(0);
    let sandbox = sandbox.with("SITES_LOGIC_ADDRESS", &format!("{}/gone/", site.address));
    sandbox.run("play logic --live --rounds 2").expect(1);
    let kept =
        sandbox.path("data/pages/live").read_dir().unwrap().map(|own| own.unwrap().file_name().into_string().unwrap());
    let rounds: std::collections::BTreeSet<_> = kept.map(|name| name.rsplit('-').next().unwrap().to_owned()).collect();
    assert_eq!(Vec::from_iter(rounds), ["1", "3"]);
}
