//! The screen games. Each has a fixed layout on a playfield of 1200 by 900, wherever and however large that is in a picture.
//! The places and colours in their readers are measured on captures of the originals.

pub mod booger;
pub mod gumball;
pub mod picnic;
mod playfield;
pub mod wacky;

pub use self::playfield::{Playfield, Transform};
use super::{Colour, EvenCells, Rect};

/// What a picture of a game shows. A figure is `None` if it could not be read, or if the game has none.
#[derive(Debug, Clone)]
pub struct SeenGame<Board> {
    pub transform: Transform,
    pub score: Option<u32>,
    /// On the playfield. The last score shows there when a banner hides the board.
    pub score_place: Rect,
    pub level: Option<u32>,
    pub seconds: Option<u32>,
    pub board: Board,
}

fn channels(colour: Colour) -> [i16; 3] {
    colour.0.map(i16::from)
}

/// Or orange, as each game's bar of figures is.
fn is_yellow(colour: Colour) -> bool {
    let [red, green, blue] = channels(colour);
    red > 200 && green > 85 && blue < 160 && green > blue + 30
}
