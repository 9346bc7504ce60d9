//! The dashboard's Solve page.

use std::{io::Write, net::TcpStream};

use base64::{Engine, prelude::BASE64_STANDARD};
use regex::Regex;
use thirtyfour::Key;

use crate::{
    arcade::deal,
    every_game::registered,
    project::read,
    running::Running,
    sandbox::{Sandbox, shared_data, wait_until},
    solve::kite_text,
    stand_in::{Reply, StandIn},
    visitor::{PHONE, Visitor},
    web::{get, post, send},
};

fn solvers_of(server: &Running) -> usize {
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.id().as_raw_nonzero())).unwrap().flatten();
    let children = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
    children.map(|ids| ids.split_whitespace().count()).sum()
}

#[test]
fn each_game_has_an_example_that_is_known_for_its_own_and_solved() {
    let sandbox = Sandbox::new();
    let (_server, dashboard) = sandbox.dashboard();
    let notations: toml::Table = read("src/games/notations.toml").parse().unwrap();
    let (form, flag) = (get(&format!("{dashboard}solve")).text, Regex::new(r" --[a-z]").unwrap());
    for game in registered("solve") {
        let own = notations["notation"].as_array().unwrap().iter().find(|own| own["game"].as_str() == Some(&game));
        let example = own.unwrap_or_else(|| panic!("notations.toml lacks {game}"))["example"].as_str().unwrap();
        assert!(form.contains(&format!("/solve?example={game}\"")));
        let page = post(&format!("{dashboard}solve"), &[("puzzle", &example.replace('\n', "\r\n"))]);
        let page = page.says(&format!("taken for <b>{game}</b>")).says("<h2>Answer</h2>").text;
        assert_eq!(page.contains("<svg"), !["ringers", "skribbl"].contains(&&*game), "{game}");
        assert!(!flag.is_match(&page), "{page}");
    }
    for (game, puzzle, words) in [
        ("word-search", "CAT\nOXE\nWEB", "no list of words"),
        ("ringers", "qx\nzz\nxq", "no way to turn"),
        ("", "MOLEQB\nSEAOTA\nOWLSKD\n\nmole\nbadger", "<polyline"),
        ("", "Fliers: Bram, Cleo, Dov\nKites: amber, coral, plum\n1. Dov's kite is coral.", "settle this much"),
        ("", "? ! ? !! 7", "Choose its game"),
    ] {
        let page = post(&format!("{dashboard}solve"), &[("game", game), ("puzzle", puzzle)]).says(words).text;
        assert!(!flag.is_match(&page) && !page.contains("<h2>Answer"), "{page}");
    }
}

#[test]
fn a_person_solves_by_keyboard_and_by_upload_drop_and_paste() {
    let sandbox = Sandbox::new();
    let (_server, dashboard) = sandbox.dashboard();
    let visitor = Visitor::new();
    visitor.go(&format!("{dashboard}solve")).audits("solve").types("textarea", &kite_text());
    visitor.tabs_to("#question button").presses(Key::Enter).sees("taken for logic").sees("Deduction").audits("solved");

    visitor.resize(PHONE);
    visitor.go(&format!("{dashboard}solve")).types("select", "wordtwist").clicks("#notation a", "Example");
    visitor.waits_for("document.querySelector('textarea').value").clicks("button", "Solve").sees(" points");
    let bottom = "document.querySelector('#result pre').getBoundingClientRect().bottom";
    assert!(visitor.eval(bottom).as_f64().unwrap() < PHONE.1.into());

    let Some(picture) = shared_data("word-search/web-friends.png") else { return };
    let picture = picture.canonicalize().unwrap();
    let file = format!(
        "((given) => (given.items.add(new File([Uint8Array.from(atob('{}'), (sign) => sign.charCodeAt(0))], 'a.png')), given))(new DataTransfer())",
        BASE64_STANDARD.encode(std::fs::read(&picture).unwrap())
    );
    for event in [
        format!("DragEvent('drop', {{ dataTransfer: {file} }})"),
        format!("ClipboardEvent('paste', {{ clipboardData: {file} }})"),
    ] {
        visitor.go(&format!("{dashboard}solve")).eval(&format!("document.dispatchEvent(new {event})"));
        visitor.sees("taken for word-search").waits_for("document.querySelector('#result polyline')");
    }
    visitor.turn_scripts_off();
    visitor.go(&format!("{dashboard}solve")).types("[type=file]", picture.to_str().unwrap());
    visitor.clicks("button", "Solve").sees("taken for word-search");
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_solve_blocks_no_other_and_ends_with_its_visitor_or_its_deadline() {
    // Reading this word list never ends.
    let sandbox = Sandbox::new().with("SITES_WORDTWIST_WORDS", "endless").with("DEADLINES_SOLVE", "1h");
    assert!(std::process::Command::new("mkfifo").arg(sandbox.path("endless")).status().unwrap().success());
    let (server, dashboard) = sandbox.dashboard();
    let mut visitor = TcpStream::connect(dashboard.trim_start_matches("http://").trim_end_matches('/')).unwrap();
    let (kind, form) = ("content-type: application/x-www-form-urlencoded", "game=wordtwist&puzzle=CATDOGPIG");
    write!(
        visitor,
        "POST /solve HTTP/1.1\r\nhost: localhost\r\n{kind}\r\ncontent-length: {}\r\n\r\n{form}",
        form.len()
    )
    .unwrap();
    wait_until(|| solvers_of(&server) == 1);
    post(&format!("{dashboard}solve"), &[("game", "skribbl"), ("puzzle", "-um-k=n")]).says("pumpkin");
    assert_eq!(solvers_of(&server), 1);
    drop(visitor);
    wait_until(|| solvers_of(&server) == 0);

    let sandbox = sandbox.with("DEADLINES_SOLVE", "500ms");
    let (server, dashboard) = sandbox.dashboard();
    post(&format!("{dashboard}solve"), &[("game", "wordtwist"), ("puzzle", "CATDOGPIG")]).says("stopped after 0.5 s");
    wait_until(|| solvers_of(&server) == 0);
}

#[test]
fn it_fetches_only_from_the_configured_site() {
    let sandbox = Sandbox::new();
    let stranger = StandIn::start(&sandbox, |_| Reply::Pass);
    let elsewhere = format!("{}/init.php", stranger.address);
    let target = elsewhere.clone();
    let site = StandIn::changing(&sandbox, "away", move || Reply::status(302, &[("location", &target)], ""));
    let sandbox = sandbox.with("SITES_LOGIC_ADDRESS", &site.address);
    let (_server, dashboard) = sandbox.dashboard();
    let solve = |puzzle: &str| post(&format!("{dashboard}solve"), &[("game", "logic"), ("puzzle", puzzle)]);

    let (id, html) = deal(&format!("{}/", site.address), "1");
    for puzzle in [format!(" {}/play.php?u2={id}\r\n", site.address), html] {
        solve(&puzzle).says("Deduction");
        post(&format!("{dashboard}solve"), &[("puzzle", &puzzle)]).says("Deduction");
    }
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
