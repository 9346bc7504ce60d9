//! Operation Gumball's panel of guesses and balls.

use itertools::Itertools;

use super::{EvenCells, Playfield, Rect, SeenGame, channels, is_yellow, playfield::Landmark};
use crate::vision::{Colour, Picture};

const PANEL: Rect = [668.0, 155.0, 1132.0, 815.0];
const LANDMARK: Landmark =
    Landmark { has: |colour| colour.is_like(Colour([0x7d, 0xce, 0xfb])), place: PANEL, is_ruled: false };
const SCORE: Rect = [148.0, 22.0, 284.0, 70.0];
const LEVEL: Rect = [450.0, 22.0, 514.0, 70.0];
const CLOCK: Rect = [742.0, 22.0, 824.0, 70.0];
const DIALOG: Rect = [30.0, 645.0, 615.0, 718.0];
const WINDOW: Rect = [160.0, 546.0, 410.0, 582.0];

/// The middle of the first row, and how far apart rows and boxes are.
const FIRST_ROW: f32 = 179.0;
const ROW_PITCH: f32 = 44.0;
const BOX_PITCH: f32 = 32.0;
const MOST_ROWS: usize = 15;

/// Where the first ball comes to rest, and how far apart the others lie.
const FIRST_BALL: f32 = 929.0;
const BALL_PITCH: f32 = 30.0;

#[derive(Debug, Clone)]
pub struct Panel {
    /// How many a code has.
    pub digits: usize,
    /// All of them, so as many as there are guesses.
    pub rows: Vec<Row>,
    /// The dialog says so, or the machine's window shows the last guess.
    pub is_won: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    /// A box with something in it that is no digit has `?`.
    pub typed: String,
    pub greens: u8,
    pub reds: u8,
    /// A ball is on its way. One that is not may still be about to come.
    pub is_rolling: bool,
}

pub fn read(picture: &Picture) -> Option<SeenGame<Panel>> {
    Playfield::candidates(picture, &LANDMARK).find_map(read_playfield)
}

fn read_playfield(playfield: Playfield<'_>) -> Option<SeenGame<Panel>> {
    // Down several rows, since the mouse's pointer is white too.
    let white =
        playfield.runs([PANEL[0] + 4.0, FIRST_ROW - 13.0, 905.0, FIRST_ROW + 5.0 * ROW_PITCH], 0, 60.0, is_white);
    let (left, right) = (white.first()?.start - 1.0, white.last()?.end + 1.0);
    let boxes = EvenCells::filling([left, 0.0, right, BOX_PITCH], BOX_PITCH)?;
    let boxes = EvenCells {
        corner: (left, FIRST_ROW - ROW_PITCH / 2.0),
        pitch: (boxes.pitch.0, ROW_PITCH),
        rows: MOST_ROWS,
        ..boxes
    };
    let inside = |cell| boxes.part(cell, [0.14, 0.19, 0.86, 0.81]);
    let rows = (0..MOST_ROWS).take_while(|&row| playfield.share(inside((row, 0)), is_white) > 0.25).map(|row| {
        let filled = (0..boxes.columns)
            .map(|column| inside((row, column)))
            .take_while(|&rect| playfield.share(rect, is_ink) > 0.04);
        let sign = |rect| {
            playfield
                .digit(rect, |colour| !Colour::luma(colour))
                .filter(|_| playfield.share(rect, is_black) < 0.03)
                .map_or('?', |digit| char::from(b'0' + digit))
        };
        Row { typed: filled.map(sign).collect(), ..balls(&playfield, boxes.middle((row, 0)).1) }
    });
    let rows = Some(rows.collect_vec()).filter(|rows| !rows.is_empty())?;
    let last_guess = rows.iter().rfind(|row| row.typed.len() == boxes.columns).and_then(|row| row.typed.parse().ok());
    let is_praised = playfield.share(DIALOG, is_yellow) > 0.6 && playfield.text(DIALOG).concat().contains("REAT");
    Some(SeenGame {
        transform: playfield.transform,
        score: playfield.number(SCORE),
        score_place: SCORE,
        level: playfield.number(LEVEL),
        seconds: playfield.number(CLOCK).map(|clock| clock / 100 * 60 + clock % 100),
        board: Panel {
            digits: boxes.columns,
            rows,
            is_won: is_praised || last_guess.is_some() && playfield.number(WINDOW) == last_guess,
        },
    })
}

fn balls(playfield: &Playfield<'_>, middle: f32) -> Row {
    let tray = [900.0, middle - 12.0, 1104.0, middle - 3.0];
    let [greens, reds] = [is_green, is_red].map(|test| {
        // A ball's highlight can cut it in two.
        let runs = playfield.runs(tray, 0, 2.0, test).into_iter();
        let balls = runs
            .coalesce(|one, next| if next.end - one.start < 25.0 { Ok(one.start..next.end) } else { Err((one, next)) });
        balls.filter(|ball| ball.end - ball.start >= 5.0).map(|ball| (ball.start + ball.end) / 2.0).collect_vec()
    });
    let is_rolling = greens
        .iter()
        .chain(&reds)
        .zip(0_u8..)
        .any(|(x, slot)| (x - FIRST_BALL - BALL_PITCH * f32::from(slot)).abs() > 6.0);
    Row { greens: greens.len() as u8, reds: reds.len() as u8, is_rolling, ..Row::default() }
}

fn is_white(colour: Colour) -> bool {
    colour.0.iter().all(|&channel| channel > 200)
}

fn is_ink(colour: Colour) -> bool {
    Colour::luma(colour) < 130
}

/// As the pointer's outline is. Digits are blue.
fn is_black(colour: Colour) -> bool {
    let [red, green, blue] = channels(colour);
    red.max(green) < 90 && blue < red + 14
}

fn is_green(colour: Colour) -> bool {
    let [red, green, blue] = channels(colour);
    green > red + 25 && green > blue + 40
}

fn is_red(colour: Colour) -> bool {
    let [red, green, blue] = channels(colour);
    red > green + 50 && red > blue + 40
}
