//! The rules for live sites, forced on against stand-ins. Times are checked only as lower bounds.

use std::time::Duration;

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
};

const LIVE: &str = "play --live --json --size 3x4";

in_both_browsers!(a_live_round_is_declared_and_held);

pub fn live_site(script: impl Fn(&str) -> Reply + Send + Sync + 'static) -> (Sandbox, StandIn) {
    let sandbox =
        Sandbox::new().with("CONDUCT_ALWAYS", "true").with("CONDUCT_PAUSE", "0").with("CONDUCT_REQUEST_PAUSE", "0");
    let sandbox = sandbox.with("CONDUCT_HOLD_SMALLEST", "0").with("CONDUCT_HOLD_LARGEST", "0");
    let site = StandIn::start(&sandbox, move |request| script(&request.path));
    (sandbox.with("SITES_LOGIC_ADDRESS", &site.address), site)
}

fn gap(site: &StandIn, (from, nth_from): (&str, usize), (to, nth_to): (&str, usize)) -> Duration {
    site.requests_for(to)[nth_to].at.saturating_duration_since(site.requests_for(from)[nth_from].at)
}

fn a_live_round_is_declared_and_held(browser: &str) {
    // The page submits itself as soon as the grid is full, so only a hold before the last mark works.
    let (sandbox, site) = live_site(|path| match path {
        "play.js" => Reply::Edit("slideToAnswers();", "{ slideToAnswers(); ask(SUBMIT); }".into()),
        _ => Reply::Pass,
    });
    let sandbox = sandbox.with("CONDUCT_HOLD_SMALLEST", "4").with("CONDUCT_HOLD_LARGEST", "500");
    let rounds = sandbox.run(&format!("{LIVE} --browser {browser}")).expect(0).says("conduct.hold_smallest").json();
    assert_eq!(column(&rounds, "target"), ["live"]);
    assert!(rounds[0]["ms"]["hold"].as_f64().unwrap() > 0.0);
    assert!(gap(&site, ("play.php", 0), ("hints/solve.php", 0)) >= Duration::from_secs(4));
    assert_eq!(site.requests_for("hints/solve.php").len(), 1);

    let requests = site.requests();
    assert_eq!(requests[0].path, "robots.txt");
    let product = concat!("puzzlehand/", env!("CARGO_PKG_VERSION"));
    assert!(requests.iter().all(|request| request.user_agent.ends_with(product)), "{requests:#?}");
    assert!(requests[1].user_agent.starts_with("Mozilla/5.0"));
}

#[test]
fn the_largest_board_is_held_longest() {
    let (sandbox, site) = live_site(|_| Reply::Pass);
    sandbox.with("CONDUCT_HOLD_LARGEST", "5").run("play --live --size 4x7").expect(0);
    assert!(gap(&site, ("play.php", 0), ("hints/solve.php", 0)) >= Duration::from_secs(5));
}

#[test]
fn overlapping_runs_take_turns_and_keep_the_pause() {
    let (sandbox, site) = live_site(|_| Reply::Pass);
    let sandbox = sandbox.with("CONDUCT_PAUSE", "6");
    for run in [sandbox.start(LIVE), sandbox.start(LIVE)] {
        run.finish().expect(0);
    }
    assert!(gap(&site, ("gameover.php", 0), ("robots.txt", 1)) >= Duration::from_secs(6));
}

#[test]
fn robots_txt_that_forbids_any_page_stops_the_round_before_it_starts() {
    let (sandbox, site) = live_site(|path| match path {
        "robots.txt" => Reply::page("User-agent: *\nAllow: /\n\nUser-agent: puzzlehand\nDisallow: /hints/"),
        _ => Reply::Pass,
    });
    let rounds = sandbox.run(&format!("{LIVE} --rounds 3")).expect(1).says("robots.txt forbids").json();
    assert_eq!(column(&rounds, "outcome"), ["blocked"]);
    assert_eq!(site.requests().len(), 1);
}

#[test]
fn robots_txt_that_cannot_be_had_forbids_everything() {
    let (sandbox, site) = live_site(|_| Reply::status(503, &[], ""));
    assert_eq!(column(&sandbox.run(LIVE).expect(1).json(), "outcome"), ["blocked"]);
    assert_eq!(site.requests().len(), 1);
}

#[test]
fn crawl_delay_spaces_the_pages() {
    let (sandbox, site) =
        live_site(|path| if path == "robots.txt" { Reply::page("User-agent: *\nCrawl-delay: 2") } else { Reply::Pass });
    sandbox.run(LIVE).expect(0);
    assert!(gap(&site, ("init2.php", 0), ("play.php", 0)) >= Duration::from_secs(2));
}

#[test]
fn a_short_retry_after_is_waited_out() {
    let (sandbox, site) = live_site(|path| {
        if path == "init.php" { Reply::status(429, &[("retry-after", "5")], "Slow down") } else { Reply::Pass }
    });
    let rounds = sandbox.with("RETRIES_LONGEST_WAIT", "4").run(&format!("{LIVE} --rounds 2")).expect(1).json();
    assert_eq!(column(&rounds, "outcome"), ["blocked"; 2]);
    // Each round asks twice: the browser, then the request that reads the header.
    assert!(gap(&site, ("init.php", 1), ("init.php", 2)) >= Duration::from_secs(5));
}

#[test]
fn a_long_retry_after_or_a_challenge_pauses_the_site_for_later_runs_too() {
    type Refusal = fn() -> Reply;
    let refusals: [(Refusal, &str); 3] = [
        (
            || Reply::status(503, &[("retry-after", "Fri, 01 Jan 2100 00:00:00 GMT")], "Closed"),
            "paused until 2100-01-01",
        ),
        (|| Reply::status(403, &[], "No"), "answered 403"),
        (
            || Reply::page("<title>Just a moment...</title><button onclick=\"fetch('touched')\">I am human</button>"),
            "challenge",
        ),
    ];
    for (refusal, words) in refusals {
        let (sandbox, site) = live_site(move |path| if path == "init2.php" { refusal() } else { Reply::Pass });
        let sandbox = sandbox.with("DEADLINES_ELEMENT", "2");
        sandbox.run(&format!("{LIVE} --rounds 3")).expect(1);
        let requests = site.requests().len();
        sandbox.run(LIVE).expect(1).says(words);
        assert_eq!(site.requests().len(), requests);
        assert!(site.requests_for("touched").is_empty());
        assert_eq!(column(&sandbox.log(), "outcome"), ["blocked"; 2]);
    }
}

#[test]
fn a_live_scrape_is_paced_and_declared() {
    let (sandbox, site) = live_site(|_| Reply::Pass);
    let sandbox = sandbox.with("CONDUCT_REQUEST_PAUSE", "0.4");
    sandbox.run("corpus scrape --live --count 2").expect(0).says("2 puzzles from live");
    let requests = site.requests();
    let paths: Vec<_> = requests.iter().map(|request| &request.path).collect();
    assert_eq!(paths, ["robots.txt", "init.php", "init2.php", "play.php", "init2.php", "play.php"]);
    assert!(requests[1..].windows(2).all(|pair| pair[1].at - pair[0].at >= Duration::from_millis(399)));
    assert!(requests.iter().all(|request| request.user_agent.starts_with("puzzlehand/")));
}

#[test]
fn a_scrape_stops_at_a_challenge_and_play_keeps_away_too() {
    let (sandbox, site) =
        live_site(|path| if path == "play.php" { Reply::page("<div class=cf-turnstile></div>") } else { Reply::Pass });
    sandbox.run("corpus scrape --live --count 9").expect(1).says("challenge");
    sandbox.run(LIVE).expect(1).says("is paused until");
    sandbox.run(&format!("solve logic {}/play.php?u2=1", site.address)).expect(2).says("is paused until");
    assert_eq!(site.requests().len(), 4);
}

#[test]
fn a_page_from_an_address_has_the_limits_of_a_saved_one() {
    let (sandbox, site) =
        live_site(|path| if path == "play.php" { Reply::page("<div>".repeat(100_000)) } else { Reply::Pass });
    sandbox.run(&format!("solve logic {}/play.php?u2=1", site.address)).expect(2).says("nested 2000 deep");
}

#[test]
fn a_retry_abandons_no_dealt_puzzle_and_obeys_any_retry_after() {
    let (sandbox, site) =
        live_site(|path| if path == "play.php" { Reply::page("<h1>Moved</h1>") } else { Reply::Pass });
    sandbox.with("DEADLINES_ELEMENT", "1").run(LIVE).expect(1);
    assert_eq!(site.requests_for("play.php").len(), 1);

    let (sandbox, site) = live_site(|path| {
        if path == "init.php" { Reply::status(502, &[("retry-after", "3600")], "Down") } else { Reply::Pass }
    });
    let run = sandbox
        .with("SITES_LOGIC_ADDRESS", &site.address.replace("//", "//me:hunter2@"))
        .run(LIVE)
        .expect(1)
        .says("is paused until");
    assert!(!format!("{run:?}").contains("hunter2"));
    assert_eq!(site.requests_for("init.php").len(), 2);
}
