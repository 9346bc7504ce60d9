//! `solve` for the screen games: captures of the originals, and typed boards.

use image::{RgbImage, imageops};
use itertools::Itertools;
use puzzlehand::puzzles::picnic::{Board, Planner, Strategy};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column, shared_data};

/// Each labelled capture of a game with its answer: as it is, and then at another scale, as a JPEG of a larger desktop.
fn captures(game: &str) -> Vec<(Value, Value)> {
    let Some(labels) = shared_data("screen-games/labels.jsonl") else { return Vec::new() };
    let (sandbox, mut files, mut expected) = (Sandbox::new(), Vec::new(), Vec::new());
    for label in std::fs::read_to_string(&labels).unwrap().lines().map(|line| line.parse::<Value>().unwrap()) {
        let name = label["file"].as_str().unwrap();
        if name.starts_with(game) && label["state"].is_object() {
            let capture = image::open(labels.with_file_name(name)).unwrap().into_rgb8();
            let (width, height) = (capture.width() * 660 / capture.height(), 660);
            let mut desktop = RgbImage::from_pixel(width + 150, height + 110, [60, 62, 70].into());
            imageops::replace(&mut desktop, &imageops::resize(&capture, width, height, imageops::Triangle), 97, 71);
            let copy = sandbox.path(name).with_extension("jpg");
            desktop.save(&copy).unwrap();
            files.extend([labels.with_file_name(name), copy]);
            expected.extend([label.clone(), label]);
        }
    }
    let answers = sandbox.run(&format!("solve {game} --json {}", files.iter().map(|file| file.display()).join(" ")));
    let pairs = expected.into_iter().zip_eq(answers.expect(0).json()).collect_vec();
    for (label, answer) in &pairs {
        for figure in
            ["score", "level", "sums_left", "target"].into_iter().filter(|figure| label["state"][figure].is_u64())
        {
            assert_eq!(answer[figure], label["state"][figure], "{figure} of {}", label["file"]);
        }
    }
    assert!(!pairs.is_empty());
    pairs
}

#[test]
fn gumball_counts_only_balls_that_have_come_to_rest() {
    for (label, answer) in captures("gumball") {
        let (state, mut history) = (&label["state"], answer["history"].as_array().unwrap().clone());
        if state["secret"].is_string() {
            assert_eq!(history.pop(), Some(json!([state["secret"], 6, 0])), "{label}");
        }
        assert_eq!((&json!(history), &answer["rolling"]), (&state["guess_green_red"], &state["rolling"]), "{label}");
        assert_eq!((&answer["won"], &answer["budget"]), (&json!(state["secret"].is_string()), &json!(8)), "{label}");
        let seconds = answer["seconds"].as_u64().unwrap();
        assert_eq!(format!("{}:{:02}", seconds / 60, seconds % 60), state["time"]);
    }
}

#[test]
fn picnic_finds_the_head_and_a_safe_way_on() {
    for (label, answer) in captures("picnic") {
        assert_eq!((&answer["cells"], &answer["difficulty"]), (&label["grid"], &json!("easy")));
        assert_eq!((&answer["head"], &answer["safe"]), (&json!([16, 10]), &json!(true)));
    }
}

#[test]
fn wacky_tells_the_faces_apart() {
    for (label, answer) in captures("wacky") {
        assert_eq!(answer["seconds"], label["state"]["time"]);
        let grid = answer["grid"].to_string();
        match label["grid"].as_array() {
            Some(rows) => assert_eq!(grid, json!(rows).to_string().replace(['D', 'P'], "A").replace(['F', 'H'], "B")),
            None => assert_eq!((grid.matches('?').count(), grid.matches('.').count()), (42, 22)),
        }
    }
}

/// The answer for a capture, once `change` has been at it.
fn altered(game: &str, name: &str, change: impl FnOnce(&mut RgbImage)) -> Option<Value> {
    let (mut capture, sandbox) =
        (image::open(shared_data(&format!("screen-games/{name}.png"))?).unwrap().into_rgb8(), Sandbox::new());
    change(&mut capture);
    capture.save(sandbox.path("altered.png")).unwrap();
    sandbox.run(&format!("solve {game} --json altered.png")).json().pop()
}

#[test]
fn one_small_face_is_known_again_across_the_board() {
    let copy_pig = |capture: &mut RgbImage| {
        let pig = imageops::crop_imm(capture, 242, 244, 36, 36).to_image();
        imageops::replace(capture, &pig, 461, 427);
    };
    let Some(answer) = altered("wacky", "wacky-l20-f16", copy_pig) else { return };
    assert_eq!(answer["clicks"], json!([[4, 3], [9, 9]]));
}

#[test]
fn a_pointer_beside_a_row_is_no_box_and_one_on_a_digit_is_no_digit() {
    let with_pointer = |left| {
        altered("gumball", "gumball-f30", |capture| {
            imageops::replace(capture, &RgbImage::from_pixel(11, 16, [0; 3].into()), left, 88);
            imageops::replace(capture, &RgbImage::from_pixel(9, 14, [255; 3].into()), left + 1, 89);
        })
    };
    let Some((beside, over)) = with_pointer(470).zip(with_pointer(373)) else { return };
    assert_eq!(beside["history"], json!([["112234", 0, 0], ["589580", 2, 2]]));
    assert!(over["error"].as_str().unwrap().starts_with("row 1 reads as ?"), "{over}");
}

#[test]
fn a_wallpaper_in_the_landmarks_colour_is_passed_over() {
    let on_wallpaper = |capture: &mut RgbImage| {
        let mut desktop = RgbImage::from_pixel(1280, 960, [248, 205, 85].into());
        imageops::replace(&mut desktop, &RgbImage::from_pixel(660, 500, [90; 3].into()), 290, 190);
        imageops::replace(&mut desktop, capture, 300, 200);
        *capture = desktop;
    };
    assert!(altered("wacky", "wacky-l13-f61", on_wallpaper).is_none_or(|answer| answer["level"] == 13));
}

#[test]
fn booger_makes_the_target_of_tiles_that_have_settled() {
    for (label, answer) in captures("booger") {
        assert!(label["grid"].is_null() || answer["grid"] == label["grid"], "{answer}");
        let cells = |field: &str| serde_json::from_value::<Vec<(usize, usize)>>(answer[field].clone()).unwrap();
        let value = |(row, column): (usize, usize)| {
            answer["grid"][row].as_str().unwrap()[column..=column].parse::<u64>().unwrap()
        };
        assert_eq!([cells("picked"), cells("clicks")].concat().into_iter().map(value).sum::<u64>(), answer["target"]);
        assert_eq!(cells("picked").is_empty(), label["note"] != "selected tiles are grey");
    }
}

#[test]
fn another_games_picture_is_no_board() {
    let Some(folder) = shared_data("screen-games") else { return };
    let pictures = ["gumball-f30", "picnic-easy", "wacky-l13-f61", "booger-f30", "wacky-background"];
    for game in ["gumball", "picnic", "wacky", "booger"] {
        let others = pictures.iter().filter(|name| !name.starts_with(game) || name.ends_with("background"));
        let files = others.map(|name| folder.join(format!("{name}.png")).display().to_string()).join(" ");
        let answers = Sandbox::new().run(&format!("solve {game} --json {files}")).expect(1).json();
        assert_eq!(column(&answers, "status").into_iter().dedup().collect_vec(), ["invalid"], "{game}");
    }
}

#[test]
fn gumball_takes_any_rules() {
    let lines = [
        json!({ "digits": 4, "symbols": 6, "repeats": true, "budget": 7, "history": [] }),
        json!({ "digits": 3, "symbols": 3, "repeats": false, "history": [["012", 0, 3], ["120", 0, 3]] }),
        json!({ "digits": 3, "history": [["111", 0, 0], ["222", 1, 0], ["112", 2, 0]] }),
        json!({ "digits": 4, "history": [["111", 0, 0]] }),
        json!({ "digits": 7, "history": [] }),
    ];
    let sandbox = Sandbox::new();
    let answers = sandbox.pipe("solve gumball --json --strategy knuth", lines.iter().join("\n")).expect(1).json();
    assert_eq!(column(&answers, "status"), ["solved", "solved", "unsolved", "invalid", "invalid"]);
    assert_eq!(column(&answers, "guess")[..2], ["0011", "201"]);
    assert_eq!((&answers[0]["remaining"], &answers[2]["conflict"]), (&json!(1296), &json!([0, 2])));
    sandbox
        .run("solve gumball 012: 0 green, 3 reds --level 1")
        .expect(0)
        .says("2 codes remain: 120, 201")
        .says("with 11 left");
    sandbox.run("solve gumball --all --digits 2 --symbols 3 --budget 1").expect(1).says("1 of 9 won");
    sandbox.run("solve gumball --secret 112 --no-repeats").expect(2).says("112 is not a code of this game");
}

#[test]
fn typed_boards_get_advice() {
    let sandbox = Sandbox::new();
    sandbox.pipe("solve picnic", ">H..\n....\n.F..\n....").expect(0).says("Go down 2");
    sandbox.pipe("solve wacky", "? A .\nB ? A").expect(0).says("? [A] .").says("Turn the pair");
    sandbox.pipe("solve booger", "target 5\n2..\n1..\n235").expect(0).says("[2] 3  5");
    let none = json!({ "grid": [[2, 2]], "target": 3 }).to_string();
    sandbox.pipe("solve booger --json", none).expect(1).says("no tiles make 3");
}

#[test]
#[ignore = "long run"]
fn long_run_of_the_picnic_planner_on_full_boards() {
    let steps = |strategy, seed| {
        let (mut board, mut planner, mut rng) =
            (Board::start(26, 18).unwrap(), Planner::new(strategy), fastrand::Rng::with_seed(seed));
        let step = |_: &usize| {
            board.lay_food(rng.u64(..));
            planner.steer(&board).is_some_and(|way| board.step(way))
        };
        let steps = (0..).take_while(step).count();
        assert!(board.is_full(), "{board}");
        steps
    };
    let [plain, short] = [Strategy::Cycle, Strategy::Shortcuts]
        .map(|strategy| (0..50).map(|seed| steps(strategy, seed)).sum::<usize>() / 50);
    println!("a mean of {short} steps with shortcuts, and {plain} along one cycle");
    assert!(short * 10 <= plain * 6);
}
