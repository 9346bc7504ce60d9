//! The live pictures of workers, and "Play a page".

use std::time::Duration;

use rustix::process::Signal;
use thirtyfour::Key;

use crate::{
    sandbox::{Sandbox, wait_until},
    stand_in::{Reply, StandIn},
    visitor::Visitor,
    web::{get, post},
};

#[test]
fn a_worker_is_watched_through_a_hold_and_no_picture_is_taken_before_that() {
    let sandbox = Sandbox::new().with("CONDUCT_ALWAYS", "true").with("CONDUCT_HOLD_SMALLEST", "12s");
    let (mut farm, dashboard) = sandbox.farm("logic --size 3x4");
    let visitor = Visitor::new();
    wait_until(|| get(&format!("{dashboard}api/status")).text.contains("holding"));
    std::thread::sleep(Duration::from_secs(1));
    assert!(!get(&format!("{dashboard}watch")).says("holding the answer, ").says(" s left").text.contains("<img"));

    visitor.go(&format!("{dashboard}watch")).waits_for("document.querySelector('img').naturalWidth === 1280");
    visitor.eval("window.first = document.querySelector('img').src");
    visitor.waits_for("document.querySelector('img').src !== first").audits("watch");
    assert!(farm.wait_for("round 1: ").contains(" won "));
    visitor.sees("next round in ");
}

crate::in_both_browsers!(firefox in long runs: a_pasted_page_is_played_and_cannot_lead_to_an_unlisted_address);

fn a_pasted_page_is_played_and_cannot_lead_to_an_unlisted_address(browser: &str) {
    let sandbox = Sandbox::new().without_the_arcades_judge().with("SITES_PAGE_SILENCE", "0.3");
    let unlisted = StandIn::start(&sandbox, |_| Reply::page("Secret"));
    let elsewhere = unlisted.address.clone();
    let site = StandIn::start(&sandbox, move |request| match request.path.as_str() {
        "away" => Reply::status(302, &[("location", &elsewhere)], ""),
        _ => Reply::page(format!("{}<img src='{elsewhere}/picture'>", crate::any_page::SUDOKU)),
    });
    let sandbox = sandbox.with("FARM_PRIVATE_PAGES", &site.address["http://".len()..]).with("BROWSER_KIND", browser);
    let sandbox = sandbox.with("RETRIES_TRIES", "1");
    let (server, dashboard) = sandbox.dashboard();
    let refused = post(&format!("{dashboard}play"), &[("url", &unlisted.address)]);
    assert_eq!(refused.says("is a private address").says("<form").status, 400);

    let visitor = Visitor::new();
    visitor.go(&format!("{dashboard}play")).types("[name=url]", &site.address).presses(Key::Enter);
    visitor.sees("completed sudoku 9x9").waits_for("document.querySelector('img').naturalWidth > 1000").audits("play");
    visitor.clicks("a", "See round 1").sees("The solved board");

    post(&format!("{dashboard}play"), &[("url", &format!("{}/away", site.address))]);
    wait_until(|| sandbox.log().len() == 2);
    assert!(!site.requests_for("away").is_empty() && unlisted.requests().is_empty());

    wait_until(|| post(&format!("{dashboard}play"), &[("url", &site.address)]).status == 200);
    post(&format!("{dashboard}play"), &[("url", &site.address)]).says("another page is being played");
    server.stop(Signal::TERM).expect(0);
    sandbox.assert_nothing_left();
}
