//! Looking for a board in the pictures of a part of a page.

use std::sync::Arc;

use super::{Halt, Round, round::read_off_thread};
use crate::{
    browser::{BrowserError, Selector, Target},
    vision::{Board, Picture},
};

/// The part of a page whose picture has the board.
pub(super) struct Surface<'a> {
    /// As the site config names it.
    outer: &'a Selector,
    /// That, or a scrolling box inside it.
    current: Selector,
}

impl<'a> Surface<'a> {
    pub fn new(outer: &'a Selector) -> Self {
        Self { outer, current: outer.clone() }
    }

    /// The first reading, whose picture is kept for a snapshot.
    pub async fn read_first<T: Send + 'static>(
        &self,
        round: &mut Round<'_>,
        reader: impl FnOnce(&Picture) -> T + Send + 'static,
    ) -> Result<T, Halt> {
        let picture = round.site.page.picture(&self.current, true).await?;
        round.read_picture(Arc::new(picture), reader).await
    }

    /// `None` also if the surface has gone. What lies over it is dismissed only if it `uncovers`.
    pub async fn read_again<T: Send + 'static>(
        &self,
        round: &Round<'_>,
        uncovers: bool,
        reader: impl FnOnce(&Picture) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>, Halt> {
        match round.site.page.picture(&self.current, uncovers).await {
            Ok(picture) => read_off_thread(move || reader(&picture)).await,
            Err(BrowserError::Missing(_)) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// After a picture that had no whole board: goes on to the next scrolling box, or from the last to the outside.
    pub async fn try_another(&mut self, round: &Round<'_>) -> Result<(), Halt> {
        let boxes = round.site.page.scrolling_boxes(self.outer).await?;
        let next = boxes.iter().position(|own| *own == self.current).map_or(0, |index| index + 1);
        self.current = boxes.into_iter().nth(next).unwrap_or_else(|| self.outer.clone());
        Ok(())
    }

    /// Where to click each cell, row by row. `cells` is the selector of a board that was found among elements.
    pub fn targets(&self, board: &Board, cells: &Selector) -> Vec<Target> {
        let targets = board.values().iter().map(|cell| match cell.element {
            Some(index) => Target::nth(cells, index),
            None => Target::spot(&self.current, cell.middle()),
        });
        targets.collect()
    }
}
