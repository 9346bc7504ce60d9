//! No browser, driver or profile outlives the program.

use rustix::process::{Signal, kill_process};

use crate::{
    in_both_browsers,
    running::Running,
    sandbox::{Sandbox, column, wait_until},
    stand_in::{Reply, StandIn},
};

in_both_browsers!(a_signal_in_mid_round, a_signal_while_the_browser_starts, a_killed_driver_costs_one_round);

/// Starts rounds whose first play page stays covered, so that the round is sure to be in flight.
fn stuck_in_a_round(browser: &str) -> (Sandbox, StandIn, Running) {
    let sandbox = Sandbox::new().with("DEADLINES_ELEMENT", "50").with("RETRIES_TRIES", "1");
    let first = std::sync::Once::new();
    let site = StandIn::changing(&sandbox, "play.php", move || {
        let mut reply = Reply::Pass;
        first.call_once(|| reply = Reply::wall());
        reply
    });
    let program = sandbox.start(&site.play(&format!("--rounds 2 --browser {browser}")));
    wait_until(|| !site.requests_for("play.js").is_empty());
    (sandbox, site, program)
}

fn a_signal_in_mid_round(browser: &str) {
    let signal = if browser == "chrome" { Signal::INT } else { Signal::TERM };
    let (sandbox, _site, program) = stuck_in_a_round(browser);
    assert!(!cfg!(target_os = "linux") || sandbox.browser_processes().len() > 2);
    program.signal(signal);
    program.finish().expect(1);
    sandbox.assert_nothing_left();
    assert_eq!(column(&sandbox.log(), "outcome"), ["interrupted"]);
}

fn a_signal_while_the_browser_starts(browser: &str) {
    let sandbox = Sandbox::new();
    let program = sandbox.start(&format!("play logic --browser {browser}"));
    wait_until(|| sandbox.path("tmp").read_dir().unwrap().next().is_some());
    program.signal(Signal::TERM);
    program.finish().expect(1);
    sandbox.assert_nothing_left();
}

fn a_killed_driver_costs_one_round(browser: &str) {
    let (sandbox, _site, program) = stuck_in_a_round(browser);
    let (driver, _) = sandbox.browser_processes().into_iter().find(|(_, line)| line.contains("driver --port")).unwrap();
    kill_process(driver, Signal::KILL).unwrap();
    assert_eq!(column(&program.finish().expect(1).json(), "outcome"), ["error", "won"]);
    sandbox.assert_nothing_left();
}
