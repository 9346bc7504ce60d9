//! Sudoku in a browser, and with it the player and the page that all grid games share.

use std::path::Path;

use image::{RgbImage, imageops};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
};

in_both_browsers!(firefox in long runs: plays_in_a_frame_of_the_same_site_or_another, plays_fields_in_a_shadow_root_by_the_right_button);

fn with_config(sandbox: Sandbox, config: &str) -> Sandbox {
    sandbox.write("config/puzzlehand/sites/sudoku.toml", config);
    sandbox
}

fn changing(
    sandbox: &Sandbox,
    path: &'static str,
    reply: impl Fn() -> Reply + Send + Sync + 'static,
) -> (StandIn, String) {
    let site = StandIn::of("sudoku", sandbox, move |request| if request.path == path { reply() } else { Reply::Pass });
    let line = format!("play sudoku --json --url {}", site.address);
    (site, line)
}

#[test]
fn wins_each_difficulty_from_elements_and_from_pixels() {
    for (config, strategy) in [("", "markup"), ("selectors.cells = []", "pixels")] {
        let sandbox = with_config(Sandbox::new(), config);
        let rounds = sandbox.run("play sudoku --json --rounds 4 --seed 1").expect(0).json();
        assert_eq!(
            column(&rounds, "variant").into_iter().sorted().collect_vec(),
            ["difficult", "easy", "insane", "medium"]
        );
        assert_eq!(column(&rounds, "strategy"), [strategy; 4]);
    }
}

#[test]
fn a_refusal_is_lost_and_replays_from_the_saved_page() {
    let sandbox = Sandbox::new();
    let (_site, line) =
        changing(&sandbox, "grid.js", || Reply::Edit("u: deal, ans", "u: deal, ans: ans.replace('1', '2')".into()));
    sandbox.run(&line).expect(1).says("the site said: That answer is not correct.");
    sandbox.run("replay 1").expect(0).says("board.html").says("the only solution");
}

#[test]
fn a_board_with_other_boxes_is_not_played_by_the_usual_rules() {
    // Walls along every row make nine regions of nine.
    let rows = "<style>.board td.border { display: none; } .board td div { border-bottom: 3px solid; }</style>";
    let sandbox = Sandbox::new();
    let (site, line) = changing(&sandbox, "play.php", || Reply::adding(rows));
    sandbox.run(&line).expect(1).says("boxes are not the usual");
    assert!(site.requests_for("check.php").is_empty());
}

/// As a page of an open book is, so that its columns are of unlike widths.
fn bent(picture: &RgbImage, crest: f32) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let across = x as f32 + 16.0 * ((x as f32 - crest) / 160.0).cos();
        imageops::interpolate_bilinear(picture, across, y as f32).unwrap_or([255; 3].into())
    })
}

#[test]
fn a_screenshot_or_a_photo_is_solved() {
    let shadow =
        "<div style='position: fixed; inset: 0; background: linear-gradient(70deg, #0009, #fd82 60%, #0000)'></div>";
    for (look, over) in [
        ("", ""),
        (
            "transform: perspective(700px) rotateX(24deg) rotateZ(-9deg); filter: blur(0.7px); font-family: serif",
            shadow,
        ),
        ("transform: perspective(900px) rotateY(-20deg) rotateZ(98deg)", shadow),
        ("transform: rotate(5deg); filter: invert(1)", ""),
    ] {
        // With the wrong thing for its cells, the round fails and leaves a picture of the page.
        let page =
            format!("<style>.board {{ margin: 60px; {look} }} .board td div {{ font-family: inherit }}</style>{over}");
        let sandbox = with_config(Sandbox::new().with("DEADLINES_ELEMENT", "0.5"), "selectors.cells = 'body'");
        let (_site, line) = changing(&sandbox, "play.php", move || Reply::adding(&page));
        sandbox.run(&line).expect(1);
        let files = WalkDir::new(sandbox.path("data")).into_iter().map(|entry| entry.unwrap().into_path());
        let picture = files.filter(|path| path.ends_with("page.png")).exactly_one().ok().unwrap();
        let solve =
            |path: &Path| sandbox.run(&format!("solve sudoku --json {}", path.display())).expect(0).json().remove(0);
        let seen = solve(&picture);
        sandbox.write("config/puzzlehand/sites/sudoku.toml", "");
        assert_eq!(seen["solution"], solve(&picture.with_extension("html"))["solution"], "{look}");
        if look.is_empty() {
            for crest in [0.0, 250.0, 500.0, 750.0] {
                bent(&image::open(&picture).unwrap().into_rgb8(), crest).save(sandbox.path("bent.png")).unwrap();
                assert_eq!(solve(&sandbox.path("bent.png"))["solution"], seen["solution"], "{crest}");
            }
        }
    }
}

/// The frame is smaller than the page in it.
fn plays_in_a_frame_of_the_same_site_or_another(browser: &str) {
    let config = "[selectors]
        cells = '#game >>> div[id^=box]'
        submit = '#game >>> .sidebutton'
        won = '#game >>> #widgetresponse a'
        results = '#game >>> #widgetresponse'";
    for host in ["127.0.0.1", "localhost"] {
        let sandbox = with_config(Sandbox::new().with("ARCADE_QUIRKS", "other-frame"), config);
        let script = format!("<script>if (window.game) game.src = game.src.replace('127.0.0.1', '{host}')</script>");
        let (_site, line) = changing(&sandbox, "play.php", move || Reply::adding(&script));
        sandbox.run(&format!("{line} --difficulty easy --browser {browser}")).expect(0);
    }
}

/// A field opens to the right button, and passes its digit on at Enter if it still has the focus.
fn plays_fields_in_a_shadow_root_by_the_right_button(browser: &str) {
    let fields = "<script>
        const root = container_left.appendChild(Object.assign(document.createElement('div'), { id: 'fields' })).attachShadow({ mode: 'open' });
        root.innerHTML = '<div style=\"display: grid; grid: repeat(9, 34px) / repeat(9, 34px)\"></div>';
        sudoku.hidden = true;
        for (const cell of sudoku.querySelectorAll('div')) {
          const field = Object.assign(document.createElement('input'), { value: cell.textContent, readOnly: true });
          field.oncontextmenu = (event) => { event.preventDefault(); field.readOnly = false; field.focus(); };
          field.onkeydown = ({ key }) => { if (key === 'Enter') cell.textContent = field.value; };
          root.firstChild.append(field);
        }
        </script>";
    let sandbox =
        with_config(Sandbox::new(), "input = ['right-click', 'type', 'enter']\nselectors.cells = '#fields >>> input'");
    let (_site, line) = changing(&sandbox, "play.php", || Reply::adding(fields));
    sandbox.run(&format!("{line} --difficulty easy --browser {browser}")).expect(0);
}
