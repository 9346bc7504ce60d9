//! Why a page, live or saved, gives no puzzle.

use super::Halt;
use crate::{browser::Selector, puzzles::ParseError};

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("nothing on the page matches {0}")]
    Missing(Selector),
    #[error("{0} is not valid CSS")]
    InvalidSelector(Selector),
    /// What was read is no puzzle by the game's rules.
    #[error(transparent)]
    Puzzle(#[from] ParseError),
    /// It is not as its site config describes it.
    #[error("{0}")]
    Unexpected(String),
}

impl From<PageError> for Halt {
    fn from(error: PageError) -> Self {
        Self::Page(error.to_string())
    }
}
