//! Pixels and pages' elements to boards, glyphs and colours. Pure: no async, no I/O, no browser.

mod blobs;
mod board;
pub mod circuits;
mod colour;
mod digits;
mod element;
mod glyphs;
mod ink;
mod lines;
mod look;
mod photo;
mod picture;
mod plane;
pub mod print;
pub mod rect;
pub mod scene;
pub mod screen;
pub mod word_search;

pub use self::{
    blobs::Area,
    board::{Board, EvenCells, SeenCell},
    colour::Colour,
    element::Element,
    ink::Ink,
    lines::read_text,
    look::Look,
    photo::digit_squares,
    picture::{Picture, PictureError},
    scene::{Scene, SeenBoard},
};

/// Across and down, in pixels.
pub type Spot = (f32, f32);

/// Left, top, right and bottom.
pub type Rect = [f32; 4];

/// The value that this share of some values do not exceed. There must be at least one.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}
