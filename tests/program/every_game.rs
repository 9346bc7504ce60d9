//! The rules that every game in the registry is held to. A new game needs no line here.

use std::{fs, sync::LazyLock};

use itertools::Itertools;

use crate::{
    in_both_browsers,
    project::{in_project, read},
    sandbox::{Sandbox, column, wait_until},
    stand_in::{Reply, StandIn},
    visitor::{PHONE, Visitor},
    web::get,
};

/// As the program itself lists them.
pub static GAMES: LazyLock<Vec<String>> = LazyLock::new(|| registered("play"));

pub fn registered(command: &str) -> Vec<String> {
    let said = Sandbox::new().run(&format!("{command} chess")).expect(2).err;
    let games = said.split_once("choose from ").unwrap().1.trim().split(", ").map(str::to_owned).collect_vec();
    assert!(games.len() > 10, "{said}");
    games
}

pub fn with_small_boards() -> Sandbox {
    let variants = [
        ("LOGIC", "3x4"),
        ("WORDTWIST", "4x4"),
        ("CIRCUITS", "5x5"),
        ("WORD_SEARCH", "easy"),
        ("PICNIC", "4x4"),
        ("CAMPSITES", "5x10"),
        ("STAR_BATTLE", "8x8"),
        ("NUMBERGRIDS", "5x5"),
        ("CALCUDOKU", "4x4"),
        ("LASERGRIDS", "7x7"),
        ("NUMBERLINKS", "5x5"),
        ("VECTORS", "5x5"),
        ("MINESWEEPER", "9x9"),
    ];
    let sandbox = Sandbox::new().with("ARCADE_PRE_ROLL", "0").with("ARCADE_TEMPO", "0.2");
    variants
        .into_iter()
        .fold(sandbox, |sandbox, (game, variant)| sandbox.with(&format!("GAMES_{game}_VARIANTS"), variant))
}

#[test]
fn each_has_a_site_config_that_a_user_can_copy_and_change() {
    let (sandbox, folder) = (Sandbox::new(), in_project("config/sites"));
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!(
        files.filter(|name| name != "page.toml").sorted().collect_vec(),
        GAMES.iter().map(|game| format!("{game}.toml")).sorted().collect_vec()
    );
    for game in &*GAMES {
        sandbox.write(&format!("config/puzzlehand/sites/{game}.toml"), read(&format!("config/sites/{game}.toml")));
    }
    let doctor = sandbox.with("BROWSER_BINARY", "/nowhere").run("doctor").says("ok     settings");
    GAMES.iter().fold(doctor, |doctor, game| doctor.says(&format!("sites/{game}.toml repeats the shipped")));
}

#[test]
fn each_has_a_page_in_the_arcade() {
    let sandbox = Sandbox::new();
    let mut arcade = sandbox.start("arcade --listen 127.0.0.1:0");
    let root = arcade.wait_for("The arcade is at ");
    let index = get(&root).text;
    for game in &*GAMES {
        let link = index
            .split("href=\"")
            .filter_map(|rest| rest.split('"').next())
            .find(|link| link.starts_with(&format!("play/{game}/")));
        let page = get(&format!("{root}{}", link.unwrap_or_else(|| panic!("the arcade has no link to {game}"))));
        assert_eq!(page.status, 200, "{game}");
        assert_eq!(get(&format!("{root}{game}/")).says("</html>").status, 200, "{game}");
        page.says("</html>");
    }
}

#[test]
fn each_kind_of_input_wins_in_firefox() {
    let line = "circuits word-search wordle sudoku numberlinks --rounds 1 --seed 1 --browser firefox";
    assert_eq!(column(&with_small_boards().farm(line).0.finish().expect(0).json(), "outcome"), ["won"; 5]);
}

in_both_browsers!(firefox in long runs: each_wins_a_round_and_shows_on_the_dashboard);

/// All the while, someone watches.
fn each_wins_a_round_and_shows_on_the_dashboard(browser: &str) {
    let sandbox = with_small_boards().with("GAMES_DEFAULT_PAUSE", "1h");
    let (farm, root) = sandbox.farm(&format!("--seed 1 --browser {browser}"));
    let json = |path: &str| get(&format!("{root}api/{path}")).json();
    for count in 1..=GAMES.len() {
        wait_until(|| get(&format!("{root}watch")).status == 200 && farm.said().contains(&format!("round {count}: ")));
    }
    assert!(get(&format!("{root}watch/1/picture.png")).text.contains("PNG"));
    let rounds = sandbox.log();
    assert_eq!(column(&rounds, "game"), *GAMES);
    assert_eq!(column(&rounds, "outcome"), vec!["won"; GAMES.len()]);
    assert_eq!(fs::read_to_string(sandbox.path("granted.txt")).unwrap().lines().collect_vec(), *GAMES);

    let scores =
        get(&format!("{}../tally.json", json("status")["games"][0]["address"].as_str().unwrap())).json()["scores"]
            .clone();
    assert_eq!(scores.as_object().unwrap().len(), 5);
    let page_of = |game: &str| format!("{root}rounds/{}", 1 + GAMES.iter().position(|own| own == game).unwrap());
    for (game, round) in GAMES.iter().zip(&rounds) {
        assert_eq!(round["score"], scores[game], "{game}");
        let page = get(&page_of(game)).text;
        let drawings = page.split("<svg class=\"drawing\"").skip(1).map(|own| own.split_once("</svg>").unwrap().0);
        let shapes = drawings.map(|own| own.split_once('>').unwrap().1).collect_vec();
        assert!(
            shapes.len() == 2 && shapes[0] != shapes[1] && shapes.iter().all(|own| own.contains("<rect")),
            "{page}"
        );
    }
    let puzzle_of = |game: &str| get(&page_of(game).replace("rounds", "api/rounds")).json()["puzzle"].clone();
    let code = puzzle_of("gumball")["guess"].as_str().unwrap().len();
    assert_eq!(get(&page_of("gumball")).text.matches("<text class=\"green").count(), code);
    assert!(!get(&page_of("wacky")).text.split_once("id=\"answer\"").unwrap().1.contains("class=\"dark"));
    get(&page_of("wordtwist")).says("Refused: ").says(puzzle_of("wordtwist")["refused"][0].as_str().unwrap());

    if browser == "chrome" {
        let visitor = Visitor::new();
        visitor.go(&root).sees("All is well").audits("farm");
        for game in &*GAMES {
            visitor.go(&page_of(game)).resize(PHONE);
            visitor.sees("Answer");
            if game == "wordtwist" || std::env::var_os("SCREENSHOTS").is_some() {
                visitor.audits(&format!("round-{game}"));
            }
        }
    }
}

#[test]
fn each_reports_an_error_on_a_blank_page_and_names_a_setting() {
    let sandbox = Sandbox::new().with("RETRIES_TRIES", "1").with("DEADLINES_ELEMENT", "0.2");
    let sandbox = sandbox.with("SITES_WORD_SEARCH_PRE_ROLL", "0").with("SITES_WORDLE_ADVERT", "0");
    let blank = StandIn::start(&sandbox, |_| Reply::page("<!DOCTYPE html><title>Blank</title>"));
    // Only the live addresses let one run play many games, so they are all made the stand-in's.
    let sandbox = GAMES.iter().fold(sandbox, |sandbox, game| sandbox.with_address(game, &blank.address));
    let rounds = sandbox.run(&format!("play {} --live --json", GAMES.join(" "))).expect(1).json();
    assert_eq!(column(&rounds, "game"), *GAMES);
    for (round, game) in rounds.iter().zip(&*GAMES) {
        let is_found_by_looking = round["outcome"] == "unsolved" && round["reason"].to_string().contains("no puzzle");
        assert!(
            is_found_by_looking
                || round["outcome"] == "error" && round["reason"].to_string().contains(&format!("sites.{game}.")),
            "on a blank page, {game} must end in `error` and name a setting sites.{game}.…: {round}"
        );
    }
}

#[test]
fn each_has_a_dry_run_that_marks_the_board_and_enters_nothing() {
    // Getting to a board takes only clicks on these, and a click on a canvas that shows no board yet.
    const WATCH: &str = "<script>
        const tell = () => fetch('/entered');
        addEventListener('keydown', tell, true);
        addEventListener('pointerdown', ({ target }) => {
          if (target.localName === 'canvas' ? window.isDealt : !target.closest('input[type=submit], a, .sheet, #fides-banner-container')) tell();
        }, true);
        const ask = fetch;
        window.fetch = (address, ...rest) => ask(address, ...rest).finally(() => (window.isDealt ||= /deals/.test(address)));
        </script>";
    for game in &*GAMES {
        let sandbox = with_small_boards().with("ARCADE_QUIRKS", "images");
        let site = StandIn::of(game, &sandbox, |_| Reply::Append(WATCH.into()));
        sandbox.run(&format!("doctor {game} --url {}", site.address)).expect(0).says("clicks.png");
        assert!(site.requests_for("entered").is_empty() && sandbox.log().is_empty(), "{game}");
        assert_eq!(fs::read_to_string(sandbox.path("granted.txt")).unwrap(), "");
        if game == "calculator" {
            sandbox.run(&format!("play {game} --url {}", site.address)).expect(0);
            assert!(!site.requests_for("entered").is_empty(), "the page's watch sees nothing");
        }
    }
}

#[test]
fn games_played_by_their_pixels_clear_what_covers_them() {
    let sandbox = with_small_boards().with("ARCADE_CHAOS_RATE", "1").with("ARCADE_CHAOS_FAULTS", "consent,advert");
    sandbox.farm("circuits word-search --rounds 1 --chaos --seed 1").0.finish().expect(0);
}

#[test]
fn games_of_many_moves_close_a_dialog_that_comes_in_mid_game() {
    const DIALOG: &str = r#"<script>
        let moves = 0;
        const ask = () => ++moves === 2 && document.body.insertAdjacentHTML("beforeend", `
            <div id=asking role=dialog style="position: fixed; inset: 0; z-index: 99; display: grid; place-content: center; background: #0008">
            <p style="background: white">May we and 812 partners store cookies?
            <button onclick="fetch('accepted'); asking.remove()">Accept all</button>
            <button onclick="fetch('declined'); asking.remove()">Reject all</button></div>`);
        addEventListener("click", ask);
        addEventListener("keyup", ask);
        addEventListener("keydown", (event) => window.asking && event.stopImmediatePropagation(), true);
        </script>"#;
    for game in ["minesweeper", "2048"] {
        let sandbox = with_small_boards().with("RETRIES_TRIES", "1");
        let site = StandIn::of(game, &sandbox, |_| Reply::Append(DIALOG.into()));
        sandbox.run(&format!("play {game} --seed 1 --url {}", site.address)).expect(0);
        assert_eq!([site.requests_for("declined").len(), site.requests_for("accepted").len()], [1, 0], "{game}");
    }
}

#[test]
fn minesweeper_opens_no_mine_when_the_page_shifts_between_clicks() {
    const BANNERS: &str = r#"<script>
        let clicks = 0;
        document.documentElement.style.overflowAnchor = "none";
        addEventListener("click", () => ++clicks % 3 === 0 && (document.body.style.paddingTop = `${clicks % 2 * 33}px`));
        </script>"#;
    for browser in ["chrome", "firefox"] {
        let sandbox = with_small_boards().with("RETRIES_TRIES", "1");
        let site = StandIn::of("minesweeper", &sandbox, |_| Reply::Append(BANNERS.into()));
        sandbox.run(&format!("play minesweeper --seed 1 --browser {browser} --url {}", site.address)).expect(0);
    }
}

#[test]
fn a_won_2048_is_logged_with_its_winning_tile() {
    let round =
        Sandbox::new().with("ARCADE_GOAL_TILE", "32").run("play 2048 --json --seed 1").expect(0).json().remove(0);
    assert_eq!(round["details"]["highest_tile"], 32);
}
