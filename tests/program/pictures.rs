//! `solve` on pictures: the real ones in `../shared/data`, and bad ones.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbImage, imageops};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column, shared_data};

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut file = Vec::new();
    picture.into().write_to(&mut Cursor::new(&mut file), ImageFormat::Png).unwrap();
    file
}

fn solve(game: &str, picture: impl AsRef<[u8]>) -> Value {
    Sandbox::new().pipe(&format!("solve {game} --json"), picture).json().remove(0)
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(|text| text.as_str().unwrap()).collect()
}

fn words_found(answer: &Value) -> Vec<&str> {
    column(answer["words"].as_array().unwrap(), "word").into_iter().sorted().collect()
}

fn bank(label: &Value) -> String {
    texts(label).iter().map(|word| word.to_uppercase().replace([' ', '-'], "")).sorted().join(" ")
}

#[test]
fn reads_the_real_word_searches() {
    let Some(labels) = shared_data("word-search/labels.jsonl") else { return };
    let (mut letters, mut wrong) = (0, 0);
    for line in std::fs::read_to_string(&labels).unwrap().lines() {
        let label: Value = serde_json::from_str(line).unwrap();
        let name = label["file"].as_str().unwrap();
        let answer = solve("word-search", std::fs::read(labels.with_file_name(name)).unwrap());
        if label["grid"].is_null() {
            let seen = if name.contains("menu") { "menu, with hard chosen" } else { "dialog, which says: solved" };
            assert!(answer["error"].as_str().unwrap().contains(seen), "{name}: {answer}");
            continue;
        }
        let [expected, read] = [&label, &answer].map(|side| texts(&side["grid"]).join("\n"));
        let misread = expected.chars().zip_eq(read.chars()).filter(|(expected, read)| expected != read).count();
        if name.starts_with("coolmath") {
            assert_eq!(read, expected, "{name}");
        } else {
            (letters, wrong) = (letters + expected.replace('\n', "").len(), wrong + misread);
        }
        if label["note"].as_str().is_some_and(|note| note.contains("bank is not in the picture")) {
            assert!(answer["error"].as_str().unwrap().contains("no list of words"), "{name}: {answer}");
        } else {
            let bank = bank(label.get("unfound").unwrap_or(&label["word_bank"]));
            assert_eq!((words_found(&answer).join(" "), &answer["status"]), (bank, &json!("solved")));
        }
    }
    println!("{wrong} of the other pictures' {letters} letters were misread");
    assert!(letters > 1000 && wrong * 200 <= letters);
}

#[test]
fn a_word_search_is_the_same_at_any_size_and_in_any_surroundings() {
    let Some(path) = shared_data("word-search/coolmath-science.jpg") else { return };
    let (capture, expected) = (image::open(&path).unwrap(), solve("word-search", std::fs::read(&path).unwrap()));
    let scaled = |width| capture.resize(width, u32::MAX, imageops::Triangle);
    let (mut screen, mut negative) = (RgbImage::from_pixel(1500, 1000, [20, 30, 60].into()), capture.grayscale());
    imageops::overlay(&mut screen, &capture.to_rgb8(), 400, 250);
    negative.invert();
    for (index, picture) in [scaled(430), scaled(2600), screen.into(), negative].into_iter().enumerate() {
        assert_eq!(solve("word-search", png(picture)), expected, "{index}");
    }
}

#[test]
fn reads_the_hard_word_searches() {
    let Some(labels) = shared_data("word-search-hard/labels.jsonl") else { return };
    for line in std::fs::read_to_string(&labels).unwrap().lines() {
        let label: Value = serde_json::from_str(line).unwrap();
        let name = label["file"].as_str().unwrap();
        let answer = solve("word-search", std::fs::read(labels.with_file_name(name)).unwrap());
        assert_eq!((&answer["status"], &answer["grid"]), (&json!("solved"), &label["grid"]), "{name}: {answer}");
        assert_eq!(words_found(&answer).join(" "), bank(&label["words"]), "{name}");
    }
}

/// On a sheet large enough to hold it at any angle.
fn turned(picture: &RgbImage, degrees: f32) -> RgbImage {
    let ((sine, cosine), side) = (degrees.to_radians().sin_cos(), picture.width() + picture.height());
    RgbImage::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|own| own as f32 - side as f32 / 2.0);
        let across = x * cosine - y * sine + picture.width() as f32 / 2.0;
        let down = x * sine + y * cosine + picture.height() as f32 / 2.0;
        imageops::interpolate_bilinear(picture, across, down).unwrap_or([255; 3].into())
    })
}

#[test]
fn a_word_search_is_the_same_turned_grainy_or_faint() {
    let Some(path) = shared_data("word-search/coolmath-science.jpg") else { return };
    let (capture, expected) =
        (image::open(&path).unwrap().into_rgb8(), solve("word-search", std::fs::read(&path).unwrap()));
    let (mut grainy, mut faint, mut rng) = (capture.clone(), capture.clone(), fastrand::Rng::with_seed(1));
    for pixel in grainy.pixels_mut() {
        let grain = rng.i8(-40..40);
        pixel.0 = pixel.0.map(|own| own.saturating_add_signed(grain));
    }
    faint.iter_mut().for_each(|own| *own = 160 + *own / 3);
    let pictures = [turned(&capture, -30.0), turned(&capture, 13.0), turned(&capture, 30.0), grainy, faint];
    for (index, picture) in pictures.into_iter().enumerate() {
        let answer = solve("word-search", png(picture));
        assert_eq!((&answer["grid"], words_found(&answer)), (&expected["grid"], words_found(&expected)), "{index}");
    }
}

#[test]
fn a_missing_letter_or_word_in_a_picture_is_named() {
    let Some(path) = shared_data("word-search/coolmath-science.jpg") else { return };
    let capture = image::open(&path).unwrap().into_rgb8();
    let with_cell = |cell: RgbImage| {
        let mut picture = capture.clone();
        // Over the K of BEAKER.
        imageops::overlay(&mut picture, &cell, 229, 154);
        solve("word-search", png(picture))
    };
    let ragged = with_cell(RgbImage::from_pixel(32, 32, [255; 3].into()));
    assert_eq!(ragged["error"], "the grid is ragged: there is no letter in row 2, column 4");
    let cut = solve("word-search", png(imageops::crop_imm(&capture, 0, 0, 665, 602).to_image()));
    assert!(cut["error"].as_str().unwrap().contains("edge cuts through the list"), "{cut}");
    let changed = with_cell(imageops::crop_imm(&capture, 472, 113, 32, 32).to_image());
    assert_eq!((&changed["error"], &changed["grid"][1]), (&json!("not in the grid: BEAKER"), &json!("BEACERCJLJ")));
    assert_eq!(changed["missing"], json!(["BEAKER"]));
}

#[test]
fn a_word_that_a_blot_cuts_short_is_named_as_doubtful() {
    let Some(path) = shared_data("word-search/coolmath-science.jpg") else { return };
    for (left, top, width, rest) in [(582, 91, 17, "INSTEIN"), (582, 346, 23, "TOM")] {
        let mut picture = image::open(&path).unwrap().into_rgb8();
        imageops::overlay(&mut picture, &RgbImage::from_pixel(width, 25, [90, 88, 78].into()), left, top);
        let answer = solve("word-search", png(picture));
        assert_eq!((&answer["error"], &answer["doubtful"]), (&json!(format!("not sure of: {rest}")), &json!([rest])));
        assert_eq!(words_found(&answer).len(), 11);
    }
}

#[test]
fn a_list_of_words_stands_in_for_the_bank() {
    let Some(path) = shared_data("word-search/web-appspot.png") else { return };
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", "Words:\r\ngrandstanded, Expurgating\r\n");
    let answer =
        sandbox.run(&format!("solve word-search {} --words words.txt --json", path.display())).expect(0).json();
    assert_eq!(answer[0]["words"][0], json!({ "word": "grandstanded", "from": [9, 3], "to": [9, 14] }));
}

/// From the sides with a wire, row by row.
fn game_id(rows: &Value) -> String {
    let digit = |sides: &str| sides.chars().map(|side| 1 << "ENWS".find(side).unwrap()).sum::<u8>();
    let rows = rows.as_array().unwrap().iter().map(texts).collect_vec();
    format!("{}x{}:{:x}", rows[0].len(), rows.len(), rows.concat().into_iter().map(digit).format(""))
}

#[test]
fn reads_the_real_circuits_exactly_at_any_size() {
    let Some(labels) = shared_data("circuits/boards.json") else { return };
    let boards: Value = serde_json::from_slice(&std::fs::read(&labels).unwrap()).unwrap();
    for (name, board, state) in [
        ("5x5-start.jpg", 0, "start"),
        ("5x5-solved.jpg", 0, "solved"),
        ("11x19-start.png", 1, "start"),
        ("11x19-solved.png", 1, "solved"),
        ("11x19-mid-game.png", 1, "mid-game"),
    ] {
        let (board, capture) = (&boards["boards"][board], image::open(labels.with_file_name(name)).unwrap());
        for percent in [60, 100, 170] {
            let answer =
                solve("circuits", png(capture.resize(capture.width() * percent / 100, u32::MAX, imageops::Triangle)));
            assert_eq!(answer["solution"], game_id(&board["solved"]), "{name} at {percent}%: {answer}");
            assert!(board.get(state).is_none_or(|rows| answer["board"] == game_id(rows)), "{name} at {percent}%");
        }
    }
}

#[test]
fn a_picture_with_no_puzzle_or_too_many_pixels_is_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise = png(RgbImage::from_fn(300, 200, |_, _| [rng.u8(..); 3].into()));
    let chessboard =
        png(RgbImage::from_fn(320, 320, |x, y| [if (x / 40 + y / 40) % 2 == 0 { 0 } else { 255 }; 3].into()));
    let dots = png(RgbImage::from_fn(1300, 1300, |x, y| [if x % 12 < 6 && y % 12 < 6 { 0 } else { 255 }; 3].into()));
    // A GIF's header is all that it takes to claim a size.
    let oversized =
        [&b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;"[..]].concat();
    for game in ["word-search", "circuits"] {
        for (picture, words) in [
            (&noise[..], "in this picture"),
            (&chessboard, "in this picture"),
            (&dots, "in this picture"),
            (&png(RgbImage::new(1, 1)), "in this picture"),
            (&noise[..noise.len() / 2], "cannot be decoded"),
            (&oversized, "65535x65535, and the limit is 50 million pixels"),
        ] {
            let answer = solve(game, picture);
            assert!(
                answer["status"] == "invalid" && answer["error"].as_str().unwrap().contains(words),
                "{game}: {answer}"
            );
        }
    }
    assert!(solve("wordtwist", &noise)["error"].as_str().unwrap().contains("not read from pictures"));
}
