//! Pages that are hostile by accident.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
    web::get,
};

in_both_browsers!(every_fault_on_a_page_is_overcome);
in_both_browsers!(firefox in long runs: a_configured_button_in_a_frame_is_pressed_and_a_kept_profile_remembers);

fn every_fault_on_a_page_is_overcome(browser: &str) {
    let faults = "consent, consent-frame, advert, overlay, shift, alert, tab, endless";
    let sandbox =
        Sandbox::new().with("ARCADE_CHAOS_RATE", "1").with("ARCADE_CHAOS_FAULTS", faults).with("RETRIES_TRIES", "1");
    let (_arcade, address) = sandbox.arcade("--chaos --seed 3");
    sandbox.run(&format!("play logic --rounds 4 --size 3x5 --browser {browser} --url {address}")).expect(0);
    let tally = get(&format!("{address}../tally.json")).json();
    assert_eq!(tally["wins"]["logic"], 4, "{tally}");
    // A dialog that opens in the middle of a batch can take one of its clicks.
    assert!(tally["chaos"]["accepted"].as_u64() <= Some(1), "{tally}");
    assert_eq!(tally["chaos"]["faults"].as_object().unwrap().len(), 8);
    assert!(tally["chaos"]["declined"].as_u64() > Some(0));
}

fn a_configured_button_in_a_frame_is_pressed_and_a_kept_profile_remembers(browser: &str) {
    let dialog = r#"<iframe id=ask sandbox=allow-scripts style="position:fixed;inset:0;width:100%;height:100%"
        srcdoc="<b id=nein onclick='parent.postMessage(0, `*`)'>Nein danke</b>"></iframe>
        <script>if (document.cookie.includes('chosen') && localStorage.chosen) ask.remove();
        onmessage = () => { localStorage.chosen = 1; document.cookie = 'chosen=1; max-age=999'; ask.remove(); }</script>"#;
    let sandbox = Sandbox::new().with("DEADLINES_ELEMENT", "3").with("RETRIES_TRIES", "1");
    let site = StandIn::changing(&sandbox, "init.php", || Reply::adding(dialog));
    let play = site.play(&format!("--browser {browser} --keep-profile"));
    sandbox.write("mended.toml", "dismiss.decline.selectors = ['#nein']");
    sandbox.run(&format!("{play} --config mended.toml")).expect(0);
    sandbox.run(&play).expect(0);
    if browser == "chrome" {
        sandbox.run(&play.replace("--keep-profile", "")).expect(1).says("covered by iframe#ask");
    }
}

/// Plays with these additions to the three pages, and returns the outcome and the buttons that were pressed.
fn presses(additions: [String; 3]) -> (String, Vec<String>) {
    let sandbox = Sandbox::new()
        .with("RETRIES_TRIES", "1")
        .with("DEADLINES_ELEMENT", "4")
        .with("DISMISS_CLOSE_SELECTORS", "a:contains(x)");
    let site = StandIn::start(&sandbox, move |request| {
        let page = ["init.php", "init2.php", "play.php"].iter().position(|path| *path == request.path);
        page.map_or(Reply::Pass, |page| Reply::adding(&additions[page]))
    });
    let rounds = sandbox.run(&site.play("")).says("`a:contains(x)` is not valid CSS").json();
    let pressed = site
        .requests()
        .into_iter()
        .filter_map(|request| Some(request.path.strip_prefix("pressed/")?.replace("%20", " ")));
    (column(&rounds, "outcome").concat(), pressed.collect())
}

fn button(label: &str) -> String {
    format!("<button onclick=\"fetch('pressed/{label}'); this.closest('.layer')?.remove()\">{label}</button>")
}

fn layer(content: &[&str]) -> String {
    format!("<div class=layer style='position:fixed;inset:0;background:#fff'>{}</div>", content.concat())
}

#[test]
fn each_kind_of_dialog_gets_the_most_sparing_answer() {
    // The page's own button and an advert's link have the words, but are none of the dialog's.
    let only_accepts =
        [button("Decline"), layer(&["Cookies! <a href='pressed/advert'>Close</a>", &button("OK")])].concat();
    let in_shadow = format!(
        "<div><template shadowrootmode=open>{}</template></div>",
        layer(&[&button("Accept"), &button("Refuse")])
    );
    let slow_second_page = layer(&[
        "Cookies? <button onclick='setTimeout(() => second.hidden = false, 800)'>Cookies Settings</button>",
        &button("Accept all"),
        &format!("<p id=second hidden>{}</p>", button("Confirm choices")),
    ]);
    assert_eq!(
        presses([only_accepts, in_shadow, slow_second_page]),
        ("won".into(), ["OK", "Refuse", "Confirm choices"].map(String::from).into())
    );
}

#[test]
fn it_clicks_no_advert_and_agrees_to_no_terms() {
    let overlay = "<div style='position:fixed;inset:0' onclick=\"fetch('pressed/overlay')\"></div>".to_owned();
    let sticky = "<div style='position:fixed;bottom:0;z-index:9;cursor:pointer' onclick=\"fetch('pressed/advert')\">Pencils <span>Skip</span></div>";
    let terms = layer(&["You accept our terms of service.", &button("I agree")]);
    assert_eq!(presses([overlay, String::new(), [sticky, &terms].concat()]), ("error".into(), Vec::new()));
}

#[test]
fn a_challenge_over_the_board_is_neither_closed_nor_clicked_through() {
    let challenge = "<div style='position:fixed;inset:0'></div>
        <div style='position:fixed;top:0;width:200px;height:120px'><div class=h-captcha></div>
        <button onclick=\"fetch('touched')\">Close</button></div>";
    let sandbox = Sandbox::new().with("DEADLINES_ELEMENT", "2");
    let site = StandIn::changing(&sandbox, "play.php", || Reply::adding(challenge));
    assert_eq!(column(&sandbox.run(&site.play("")).expect(1).json(), "outcome"), ["blocked"]);
    assert!(site.requests_for("touched").is_empty() && site.requests_for("hints/solve.php").is_empty());
}

#[test]
fn faults_before_the_deal_are_retried_within_the_round() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let stall = format!("<script src='http://{}/'></script>", silent.local_addr().unwrap());
    let sandbox = Sandbox::new().with("DEADLINES_PAGE", "4").with("RETRIES_TRIES", "4").with("RETRIES_PAUSE", "0");
    let deals = AtomicUsize::new(0);
    let site = StandIn::start(&sandbox, move |request| match (&*request.path, deals.load(Relaxed)) {
        ("play.php", earlier) => match deals.fetch_add(1, Relaxed) {
            0 => Reply::status(502, &[], "Bad gateway"),
            // The second is the request that reads the header.
            1 | 2 => Reply::status(429, &[("retry-after", "2")], "Too many requests"),
            _ if earlier == 3 => Reply::adding(&stall),
            _ => Reply::Pass,
        },
        // A form works without the end of its page.
        ("init2.php", 4) => Reply::adding(&stall),
        _ => Reply::Pass,
    });
    assert_eq!(column(&sandbox.run(&site.play("")).expect(0).json(), "outcome"), ["won"]);
    let (starts, deals) = (site.requests_for("init.php"), site.requests_for("play.php"));
    assert_eq!(starts.len(), 4);
    assert!(starts[2].at - deals[2].at >= Duration::from_secs(2));
}
