//! The dashboard's pages, API and metrics.

use std::process::{Command, Stdio};

use serde_json::{Value, json};
use thirtyfour::prelude::*;

use crate::{
    arcade::deal,
    ledger::with_stored_ledger,
    running::Running,
    sandbox::{Sandbox, column, free_port, kite_puzzle, wait_until},
    solve::kite_text,
    stand_in::{Reply, StandIn},
    web::{get, post, send},
};

const MARKUP: &str = "<img src=x onerror=document.title=1>";

fn serve(sandbox: &Sandbox) -> (Running, String) {
    let mut server = sandbox.start("dashboard --listen 127.0.0.1:0");
    let address = server.wait_for("The dashboard is at ");
    (server, address)
}

fn in_browser(browse: impl AsyncFnOnce(&WebDriver) -> WebDriverResult<()>) {
    let (sandbox, port) = (Sandbox::new(), free_port());
    let mut driver =
        Command::new(which::which("chromedriver").or_else(|_| which::which("chromium.chromedriver")).unwrap());
    driver.arg(format!("--port={port}")).env("TMPDIR", sandbox.path("tmp")).stdout(Stdio::null());
    let _driver = Running::start(driver);
    wait_until(|| std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
    let mut wanted = DesiredCapabilities::chrome();
    let flags = ["--headless=new", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
    for flag in flags.into_iter().chain(rustix::process::geteuid().is_root().then_some("--no-sandbox")) {
        wanted.add_arg(flag).unwrap();
    }
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let client = crate::web::client().pool_max_idle_per_host(0).build().unwrap();
        let browser =
            WebDriver::builder(format!("http://127.0.0.1:{port}"), wanted).client(client).connect().await.unwrap();
        browse(&browser).await.unwrap();
        browser.quit().await.unwrap();
    });
}

/// Waits for a page that has these words, and checks that it fits the window and holds no markup of a site's.
async fn sees(browser: &WebDriver, words: &str) -> WebDriverResult<()> {
    browser.query(By::XPath(format!("//main[contains(., '{words}')]"))).first().await?;
    let faults =
        "return [document.documentElement.scrollWidth > innerWidth, document.querySelector('script, [onerror]')]";
    assert_eq!(browser.execute(faults, []).await?.json(), &json!([false, null]), "on the page with {words}");
    Ok(())
}

#[test]
fn a_person_on_a_phone_follows_a_farm_to_a_failed_round_and_solves_a_puzzle() {
    let good = kite_puzzle().to_string().replace("Dov", MARKUP);
    let bad = good.replace("is coral", &format!("is spicier than {MARKUP}"));
    let sandbox = Sandbox::new()
        .with("GAMES_LOGIC_DAILY_CAP", "2")
        .with("FARM_BACKOFF", "0")
        .with("SITES_LOGIC_CHECK_HASH", "false");
    sandbox.write("corpus.jsonl", format!("{good}\n{bad}"));
    let (mut farm, dashboard) = sandbox.farm("--corpus corpus.jsonl");
    farm.wait_for("round 2: ");

    in_browser(async |browser| {
        let click = async |by| browser.find(by).await?.click().await;
        browser.set_window_rect(0, 0, 390, 800).await?;
        browser.goto(&dashboard).await?;
        for words in ["bundled arcade", "50.0% of 2 won", "1 not won", "idle", "daily cap"] {
            sees(browser, words).await?;
        }
        assert!(!browser.find_all(By::Css(".chart rect.failed")).await?.is_empty());
        click(By::LinkText("1 unsolved")).await?;
        sees(browser, "1 round").await?;
        click(By::LinkText("2")).await?;
        sees(browser, "None was found").await?;
        assert_eq!(browser.find(By::Css("img")).await?.prop("naturalWidth").await?.as_deref(), Some("1280"));
        click(By::LinkText("page.html")).await?;
        browser.query(By::XPath("//pre[contains(., 'id=\"puzzletable\"')]")).first().await?;

        browser.goto(format!("{dashboard}rounds")).await?;
        click(By::XPath("//option[.='won']")).await?;
        click(By::Css("button")).await?;
        sees(browser, "1 round").await?;
        click(By::LinkText("1")).await?;
        for words in [MARKUP, "80 ft", "How the clues were read"] {
            sees(browser, words).await?;
        }

        click(By::LinkText("Solve")).await?;
        browser.query(By::Css("textarea")).first().await?.send_keys(kite_text()).await?;
        click(By::Css("button")).await?;
        sees(browser, "Deduction").await
    });
}

#[test]
fn the_api_and_the_metrics_agree_with_the_commands() {
    let sandbox = with_stored_ledger().0.with("FARM_HOSTS", "farm.example");
    let (_server, dashboard) = serve(&sandbox);
    let json = |path: &str| get(&format!("{dashboard}{path}")).json();
    assert_eq!(json("api/stats"), Value::from(sandbox.run("stats --json").json()));
    assert_eq!(json("api/rounds"), Value::from_iter(sandbox.log().into_iter().rev()));
    let ids = |query: &str| {
        json(&format!("api/rounds?{query}"))
            .as_array()
            .unwrap()
            .iter()
            .map(|round| round["id"].clone())
            .collect::<Value>()
    };
    assert_eq!(ids("game=Logic&target=arcade&outcome=won&before=4&limit=1&since="), json!([3]));
    assert_eq!(column(&[json("api/rounds/2")], "outcome"), ["lost"]);
    get(&format!("{dashboard}rounds?limit=2&target=arcade"))
        .says("href=\"/rounds?target=arcade&#38;limit=2&#38;before=3\"");
    let metrics = get(&format!("{dashboard}metrics"))
        .says("puzzlehand_rounds_total{game=\"logic\",target=\"arcade\",outcome=\"won\"} 3");
    metrics.says("puzzlehand_win_seconds{game=\"logic\",target=\"arcade\",percentile=\"50\"} 2.0");

    for (path, status, words) in [
        ("", 200, "75.0%"),
        ("?since=7d", 200, "No round has ended"),
        ("?since=2020-01-01", 200, "75.0%"),
        ("healthz", 200, "ok"),
        ("rounds/2", 200, "No puzzle is kept"),
        ("rounds/99", 404, "no such round"),
        ("rounds/2/files/..%2F..%2Fledger.sqlite", 404, "no such file"),
        ("rounds?outcome=great", 400, "choose from won"),
        ("rounds?game=%3Cb%3E", 400, "&#60;b&#62;"),
        ("api/rounds?limit=1001", 400, "up to 1000"),
        ("api/stats?since=someday", 400, "2h or 7d"),
    ] {
        let reply = get(&format!("{dashboard}{path}")).says(words);
        assert_eq!(reply.status, status, "{path}");
        assert!(reply.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'"));
    }
    let status_as = |host| send(|client| client.get(&dashboard).header("host", host)).unwrap().status;
    assert_eq!(["puzzlehand:8770", "[::1]", "Farm.example", "other.example"].map(status_as), [200, 200, 200, 403]);
    sandbox.write("data/ledger.sqlite", [b'x'; 4096]);
    assert_eq!(get(&format!("{dashboard}healthz")).says("not a database").status, 503);
}

#[test]
fn the_solve_page_fetches_only_from_the_configured_site() {
    let sandbox = Sandbox::new();
    let stranger = StandIn::start(&sandbox, |_| Reply::Pass);
    let elsewhere = format!("{}/init.php", stranger.address);
    let target = elsewhere.clone();
    let site = StandIn::changing(&sandbox, "away", move || Reply::status(302, &[("location", &target)], ""));
    let sandbox = sandbox.with("SITES_LOGIC_ADDRESS", &site.address);
    let (_server, dashboard) = serve(&sandbox);
    let solve = |puzzle: &str| post(&format!("{dashboard}solve"), &[("game", "logic"), ("puzzle", puzzle)]);

    let (id, html) = deal(&format!("{}/", site.address), "1");
    solve(&format!(" {}/play.php?u2={id}\r\n", site.address)).says("Deduction");
    solve(&html).says("Deduction");
    solve(&elsewhere).says("fetches only from");
    solve(&elsewhere.replace("//", &format!("//{}@", &site.address["http://".len()..]))).says("fetches only from");
    solve(&format!("{}/away", site.address)).says("302");
    assert!(stranger.requests().is_empty());

    solve("</textarea><b>").says("Not a puzzle").says("&#60;/textarea&#62;");
    assert_eq!(solve(&"x".repeat(2 << 20)).status, 413);
    let forged = send(|client| {
        client.post(format!("{dashboard}solve")).header("sec-fetch-site", "cross-site").form(&[("puzzle", "")])
    });
    assert_eq!(forged.unwrap().status, 403);
}
