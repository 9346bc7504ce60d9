//! Pixels to grids, glyphs and colours. Pure: no async, no I/O, no browser.

mod blobs;
pub mod circuits;
mod colour;
mod glyphs;
mod lattice;
mod lines;
mod picture;
mod plane;
pub mod screen;
pub mod word_search;

pub use self::{blobs::Area, colour::Colour, lines::read_text, picture::Picture};

/// Across and down, in pixels.
pub type Spot = (f32, f32);

/// The value that this share of some values do not exceed. There must be at least one.
fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}
