//! How a finger plays each game. Each play reloads the page on its way, and returns what the end must say.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Person;

const PAGE: &str = "document.documentElement.outerHTML";
const FRAME: &str = "document.querySelector('iframe[src]')";
const WON: &str = "You won.";

pub fn play(game: &str, person: &Person) -> &'static str {
    match game {
        "logic" => logic(person),
        "wordtwist" => wordtwist(person),
        "circuits" => circuits(person),
        "word-search" => word_search(person),
        "wordle" => guess(person, 6, "[...document.querySelectorAll('.row .tile')].map((own) => own.dataset.state)"),
        "squardle" => guess(person, 10, "[...document.querySelectorAll('.small img')].map((own) => own.src)"),
        "calculator" => calculator(person),
        "cryptograms" => cryptogram(person),
        "2048" => twenty48(person),
        "minesweeper" => minesweeper(person),
        "gumball" | "picnic" | "wacky" | "booger" => screen_game(game, person),
        _ => grid_game(game, person),
    }
}

/// Makes a move that needs the arcade's answer.
pub fn ask_the_judge(game: &str, person: &Person) {
    match game {
        "calculator" => press_the_answer(person),
        "wacky" => taps_frame(person, (600.0, 450.0), (1200.0, 900.0)),
        _ => enter_word(person),
    }
}

fn nth(css: &str, index: usize) -> String {
    format!("document.querySelectorAll({})[{index}]", json!(css))
}

fn taps_nth(person: &Person, css: &str, index: usize) {
    person.visitor.touches(&[nth(css, index)]);
}

fn taps_label(person: &Person, css: &str, label: &str) {
    let find = format!("[...document.querySelectorAll('{css}')].find((own) => own.textContent === {})", json!(label));
    person.visitor.touches(&[find]);
}

fn in_frame((x, y): (f64, f64), (width, height): (f64, f64)) -> String {
    format!("{FRAME}, {}, {}", x / width, y / height)
}

fn taps_frame(person: &Person, point: (f64, f64), stage: (f64, f64)) {
    person.visitor.touches(&[in_frame(point, stage)]);
}

/// Goes through some moves, with a reload after the first.
fn with_reload<T>(person: &Person, moves: impl IntoIterator<Item = T>, shown: &str, mut act: impl FnMut(T)) {
    let fresh = person.visitor.eval(&format!("JSON.stringify({shown})"));
    for (index, own) in moves.into_iter().enumerate() {
        act(own);
        if index == 0 {
            person.visitor.waits_for(&format!("JSON.stringify({shown}) !== {fresh}"));
            person.keeps(shown);
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn logic(person: &Person) -> &'static str {
    let answer = person.solves("logic", PAGE);
    let rows = list(&answer["solution"]).iter().zip(1..);
    let matches = rows.flat_map(|(labels, row)| [('B', &labels[1]), ('C', &labels[2])].map(|own| (row, own)));
    with_reload(person, matches, "puzzletable.innerHTML", |(row, (letter, label))| {
        let column = person.visitor.eval(&format!("label{}_ary.indexOf({label}) + 1", letter.to_ascii_lowercase()));
        let cell = format!("#A{row}{letter}{column}");
        person.taps(&cell).taps(&cell);
    });
    WON
}

fn wordtwist(person: &Person) -> &'static str {
    person.taps(".begin");
    let tiles = "[...document.querySelectorAll('.tiles tr')].map((row) => [...row.cells].map((own) => own.innerText).join(' '))";
    let answer = person.solves("wordtwist", &format!("{tiles}.join('\\n')"));
    let words = list(&answer["words"]).iter().map(|own| own.as_str().or(own["word"].as_str()).unwrap().to_uppercase());
    let words = words.filter(|word| !word.contains('Q')).sorted_by_key(String::len).take(3);
    with_reload(person, words, "document.querySelector('.total').innerText", |word| {
        word.chars().for_each(|letter| taps_label(person, ".tiles td", &letter.to_string()));
        person.taps(".add");
    });
    person.taps(".finish").taps(".yes").is_told("You found 3 of").is_told("The answer");
    WON
}

fn circuits(person: &Person) -> &'static str {
    let answer = person.solves("circuits", "ans.value");
    let [board, solution] = ["board", "solution"].map(|name| {
        answer[name].as_str().unwrap().split_once(':').unwrap().1.chars().map(|wires| wires.to_digit(16).unwrap())
    });
    let turns = |(wires, wanted): (u32, u32)| (0..4).find(|turns| (wires * 17) >> turns & 15 == wanted).unwrap();
    let taps = board.zip(solution).map(turns).enumerate().flat_map(|(tile, turns)| vec![tile; turns]);
    with_reload(person, taps, "ans.value", |tile| taps_nth(person, ".circuit > div", tile));
    WON
}

/// Each word is dragged from its last letter, which a bot's page would refuse.
fn word_search(person: &Person) -> &'static str {
    const STAGE: (f64, f64) = (560.0, 800.0);
    taps_frame(person, (280.0, 630.0), STAGE);
    let puzzle = format!("{FRAME}.contentWindow.eval('People').memory.game.puzzle");
    let dealt = person.visitor.waits_for(&puzzle).eval(&puzzle);
    let pitch = 405.0 / list(&dealt["rows"]).len() as f64;
    let along = |place: &Value| (place.as_f64().unwrap() + 0.5) * pitch;
    with_reload(person, list(&dealt["words"]), &puzzle, |word| {
        let ends =
            ["to", "from"].map(|end| in_frame((79.0 + along(&word[end][1]), 109.0 + along(&word[end][0])), STAGE));
        person.visitor.touches(&ends);
    });
    WON
}

fn enter_word(person: &Person) {
    person.visitor.waits_for("document.querySelector('[data-key]')");
    "fuzzy↵".chars().for_each(|key| _ = person.visitor.touches(&[nth(&format!("[data-key={key}]"), 0)]));
}

fn guess(person: &Person, guesses: usize, hints: &str) -> &'static str {
    let is_judged = "!document.querySelector('.typed, [data-state=tbd], [data-animation^=flip]')";
    with_reload(person, 0..guesses, hints, |_| {
        person.visitor.waits_for(is_judged);
        enter_word(person);
        person.visitor.waits_for(is_judged);
    });
    person.is_told("The answer");
    "You lost."
}

fn press_the_answer(person: &Person) {
    for label in person.text("document.querySelector('.calculator').dataset.answer").split(", ") {
        taps_label(person, ".keys button", label);
    }
}

fn calculator(person: &Person) -> &'static str {
    with_reload(person, [0], "document.querySelector('.window').innerText", |key| {
        taps_nth(person, ".keys button", key)
    });
    let is_explained = "[...keys.children].slice(0, -1).every((key) => document.querySelector('.rules').innerText.includes(key.innerText))";
    assert_eq!(person.visitor.eval(is_explained), true);
    person.taps(".clear");
    press_the_answer(person);
    WON
}

fn cryptogram(person: &Person) -> &'static str {
    person.taps("#gameform [type=submit]").is_told("not right yet");
    let open = std::iter::from_fn(|| Some(person.text("ans.value")).filter(|own| own.is_empty() || own.contains('_')));
    with_reload(person, open, "ans.value", |before| {
        person.taps(".hint").visitor.waits_for(&format!("ans.value !== {}", json!(before)));
    });
    WON
}

fn until_the_end(person: &Person) -> impl Iterator<Item = usize> {
    (0..300).take_while(|_| !person.has_ended())
}

fn twenty48(person: &Person) -> &'static str {
    let board = "document.querySelector('main [style*=touch-action]')";
    let tiles =
        "[...document.querySelectorAll('[style*=translate]')].map((own) => own.style.transform + own.innerText).sort()";
    with_reload(
        person,
        until_the_end(person),
        &format!("[...new Set({tiles}.map((own) => own.split(')')[0]))]"),
        |turn| {
            let (x, y) = [(0.5, 0.9), (0.1, 0.5), (0.5, 0.1), (0.9, 0.5)][turn % 4];
            person.visitor.touches(&[board.to_owned(), format!("{board}, {x}, {y}")]);
        },
    );
    WON
}

fn minesweeper(person: &Person) -> &'static str {
    let board = "[...document.querySelectorAll('main *')].find((own) => own.children.length === 81)";
    with_reload(person, until_the_end(person), &format!("{board}.innerText"), |cell| {
        let [x, y] = [cell % 9, cell / 9].map(|place| (place as f64 + 0.5) / 9.0);
        person.visitor.touches(&[format!("{board}, {x}, {y}")]);
    });
    "You lost."
}

fn screen_game(game: &str, person: &Person) -> &'static str {
    let taps = |point| taps_frame(person, point, (1200.0, 900.0));
    let moves = format!("{FRAME}.contentWindow.eval('People').memory.moves");
    taps((600.0, 450.0));
    person.visitor.waits_for(&format!("{moves}.length > 1"));
    person.keeps(&format!("{moves}[0]"));
    person.visitor.poses(&format!("{game}-paused"));
    taps((600.0, 450.0));
    let mut rng = fastrand::Rng::with_seed(1);
    for turn in until_the_end(person) {
        match game {
            "gumball" => taps_label(person, ".own-keys button", "0"),
            "picnic" => taps_label(person, ".own-keys button", ["→", "↑"][turn % 2]),
            "wacky" => taps(([420.0, 760.0][rng.usize(..2)], [330.0, 680.0][rng.usize(..2)])),
            _ => taps((400.0, 147.0)),
        }
    }
    if game == "wacky" { WON } else { "You lost." }
}

fn grid_game(game: &str, person: &Person) -> &'static str {
    const CELLS: &str = ".square, #sudoku div";
    let answer = person.solves(game, PAGE);
    let signs = |row: &Value| match row.as_str() {
        Some(signs) => signs.chars().map(String::from).collect_vec(),
        None => list(row).iter().map(Value::to_string).collect(),
    };
    let rows = list(&answer["solution"]).iter().map(signs).collect_vec();
    let (width, signs) = (rows[0].len(), rows.concat());
    let clues = person.visitor.eval("GridPage.clues.cells.flat()");
    let strokes = match game {
        "numberlinks" => paths(&signs, width, &clues),
        "vectors" => arrows(&signs, width),
        _ => (0..signs.len())
            .filter(|&cell| signs[cell] != "." && (game == "calcudoku" || clues[cell] == ""))
            .map(|cell| vec![cell])
            .collect(),
    };
    with_reload(person, strokes, "document.querySelector('.board').innerHTML", |cells| {
        person.visitor.touches(&cells.iter().map(|&cell| nth(CELLS, cell)).collect_vec());
        match game {
            "sudoku" | "calcudoku" => taps_label(person, ".pad button", &signs[cells[0]]),
            "star-battle" => taps_nth(person, CELLS, cells[0]),
            _ => {}
        }
    });
    WON
}

fn paths(numbers: &[String], width: usize, clues: &Value) -> Vec<Vec<usize>> {
    let are_beside =
        |one: usize, other: usize| (one / width).abs_diff(other / width) + (one % width).abs_diff(other % width) == 1;
    let path = |start: usize| {
        let mut path = vec![start];
        while let Some(next) = (0..numbers.len()).find(|cell| {
            numbers[*cell] == numbers[start] && are_beside(*cell, path[path.len() - 1]) && !path.contains(cell)
        }) {
            path.push(next);
        }
        path
    };
    (0..numbers.len()).filter(|&cell| clues[cell] != "").unique_by(|&cell| &numbers[cell]).map(path).collect()
}

/// From its source to each cell.
fn arrows(signs: &[String], width: usize) -> Vec<Vec<usize>> {
    let arrow = |cell: usize| {
        let back = [width as isize, -1, -(width as isize), 1]["^>v<".find(&signs[cell])?];
        let source =
            std::iter::successors(Some(cell), |own| own.checked_add_signed(back)).find(|&own| signs[own] == "o");
        Some(vec![source?, cell])
    };
    (0..signs.len()).filter_map(arrow).sorted_by_key(|ends| ends[0].abs_diff(ends[1])).collect()
}
