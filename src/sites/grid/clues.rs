//! A board's clues, from the elements of a live page or of a saved one.

use itertools::Itertools;
use scraper::{ElementRef, Html};

use super::Config;
use crate::{
    browser::Selector,
    puzzles::{Cell, Clues, Grid, GridPuzzle},
    sites::{PageError, saved},
};

/// A cell's text and its classes.
pub(super) type Markup = (String, String);

/// In the order of a grid's sides.
const SIDES: [char; 4] = ['t', 'r', 'b', 'l'];

impl Config {
    /// Of the rows' clues, the columns' clues and the caption.
    pub(super) fn margins(&self) -> [&Selector; 3] {
        [&self.selectors.row_clues, &self.selectors.column_clues, &self.selectors.caption]
    }

    /// `seen_regions` are those that the board's look gives, for when its classes give none.
    pub(super) fn clues(&self, cells: &Grid<Markup>, seen_regions: Vec<Vec<Cell>>, margins: [Vec<String>; 3]) -> Clues {
        let clue = |(text, classes): &Markup| {
            let mut known = self.options.clue_classes.iter().filter(|_| text.parse::<u32>().is_err());
            let own = known.find(|own| classes.split_whitespace().contains(&*own.class));
            own.map_or(text, |own| &own.clue).clone()
        };
        let [mut rows, mut columns, caption] = margins;
        for (list, count) in [(&mut rows, cells.height()), (&mut columns, cells.width())] {
            // The corner between the two lists may be taken for a clue.
            let has_corner = list.len() == count + 1;
            list.pop_if(|last| has_corner && last.is_empty());
        }
        let regions = self.regions(cells).unwrap_or(seen_regions);
        Clues { cells: cells.map(clue), regions, rows, columns, caption: caption.join(" ") }
    }

    fn regions(&self, cells: &Grid<Markup>) -> Option<Vec<Vec<Cell>>> {
        let walls = cells.map(|(_, classes)| {
            let mut numbers =
                classes.split_whitespace().filter_map(|class| class.strip_prefix(&self.options.wall_class));
            numbers.find_map(|number| self.options.walls.get(number.parse::<usize>().ok()?.checked_sub(1)?))
        });
        let has_wall = |one, other| {
            let mut sides = SIDES.iter().enumerate().filter(|&(side, _)| cells.beside(one, side) == Some(other));
            sides.any(|(_, &letter)| walls[one].is_some_and(|own| own.contains(letter)))
        };
        walls
            .values()
            .iter()
            .any(Option::is_some)
            .then(|| cells.regions(|one, other| !has_wall(one, other) && !has_wall(other, one)))
    }

    /// A saved page has no layout. Its cells come row by row, and its columns' clues or its table tell the width.
    pub(crate) fn read_saved_page<P: GridPuzzle>(&self, html: &str) -> Result<P, PageError> {
        let page = Html::parse_document(html);
        let text = |own: &ElementRef<'_>| {
            let parts = own.attr("value").into_iter().chain(own.text()).map(str::trim);
            parts.filter(|part| !part.is_empty()).join("\n")
        };
        let found = saved::find(&page, &self.selectors.cells)?;
        let margins: [Vec<_>; 3] =
            self.margins().map(|own| saved::find(&page, own).iter().flatten().map(text).collect());
        let row_of = |cell: &ElementRef<'_>| {
            cell.ancestors()
                .find(|own| own.value().as_element().is_some_and(|tag| tag.name() == "tr"))
                .map(|row| row.id())
        };
        let in_table = found.iter().map(row_of).dedup_with_count().map(|(count, _)| count).all_equal_value().ok();
        let in_table = in_table.filter(|width| (2..found.len()).contains(width));
        let width = in_table.or(Some(margins[1].len()).filter(|&count| count > 0)).unwrap_or(found.len().isqrt());
        let cells = found.iter().map(|own| (text(own), own.attr("class").unwrap_or_default().to_owned()));
        let no_grid = || PageError::Unexpected(format!("{} does not make whole rows", self.selectors.cells));
        let cells = Grid::new(width, cells.collect()).ok_or_else(no_grid)?;
        Ok(P::from_clues(&self.clues(&cells, Vec::new(), margins))?)
    }
}
