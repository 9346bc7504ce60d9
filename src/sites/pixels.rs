//! Looking for a board in the pictures of a part of a page.

use std::{sync::Arc, time::Instant};

use super::{
    Halt, Round,
    round::{Said, read_off_thread},
};
use crate::{
    browser::{BrowserError, Selector, Target, pause_after},
    vision::{Board, Picture},
};

/// The part of a page whose picture has the board.
pub(super) struct Surface<'a> {
    /// As the site config names it.
    outer: &'a Selector,
    /// That, or a scrolling box inside it.
    current: Selector,
    /// What the page said when its board was last seen.
    said: Option<Said>,
}

impl<'a> Surface<'a> {
    pub fn new(outer: &'a Selector) -> Self {
        Self { outer, current: outer.clone(), said: None }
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

    /// `None` also if the surface has gone. Once the page has `said` something new, what lies over the board may be
    /// the results, and is not dismissed.
    pub async fn read_again<T: Send + 'static>(
        &mut self,
        round: &Round<'_>,
        said: &Said,
        reader: impl FnOnce(&Picture) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>, Halt> {
        let may_be_over = self.said.as_ref().is_some_and(|earlier| said.adds_to(earlier));
        let board = match round.site.page.picture(&self.current, !may_be_over).await {
            Ok(picture) => read_off_thread(move || reader(&picture)).await?,
            Err(BrowserError::Missing(_)) => None,
            Err(error) => return Err(error.into()),
        };
        if board.is_some() {
            self.said = Some(said.clone());
        }
        Ok(board)
    }

    /// After a picture that had no whole board: goes on to the next scrolling box, or from the last to the outside.
    /// The search began at `since`.
    pub async fn try_another(&mut self, round: &Round<'_>, since: Instant) -> Result<(), Halt> {
        pause_after(since).await;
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
