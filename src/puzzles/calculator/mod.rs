//! Calculator: The Game. Reach a number in a few moves, with a few odd buttons.
//!
//! ```
//! use puzzlehand::puzzles::calculator::Level;
//!
//! let level: Level = "start 0 goal 21 moves 4 buttons +6 Reverse".parse()?;
//! let names: Vec<_> = level.solve()?.into_iter().map(|step| step.name).collect();
//! assert_eq!(names, ["+6", "+6", "Reverse"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod button;
mod generate;
mod level;
mod search;
#[cfg(test)]
mod tests;
mod text;

pub use button::Button;
pub use level::{Level, Portal, Press, Step};
pub use search::NoSolution;
