//! Finding the grid's cells and marks by trying them, when their ids and classes have changed.

use std::time::Instant;

use itertools::Itertools;
use scraper::Html;

use super::{
    Config,
    grid::{NAME, cell, cell_id},
    layout,
};
use crate::{
    browser::{Action, BrowserError, Detail, Pace, Selector, Target, poll},
    puzzles::logic::{Item, Size},
    sites::{Halt, Visit, mend::GRACE, round::ECHO},
};

/// Until the page has a grid, by its selector or by its shape.
pub(super) async fn wait_for_grid(site: &Visit<'_>, grid: &Selector) -> Result<(), BrowserError> {
    let since = Instant::now();
    let has_grid = || async {
        let has_shape = |html: String| !layout::grid(&Html::parse_document(&html)).is_empty();
        Ok(site.page.has(grid).await? || since.elapsed() >= GRACE && has_shape(site.page.source().await?))
    };
    site.page.wait_until(grid, Default::default(), has_grid).await
}

impl Config {
    /// As it has to be for the page that is open. `found` is what reading that took in place of some selectors.
    pub(super) async fn mended(
        &self,
        site: &Visit<'_>,
        found: Vec<(Selector, String)>,
        size: Size,
    ) -> Result<Self, Halt> {
        let mut config = self.clone();
        let selectors = &mut config.selectors;
        for (mut selector, css) in found {
            site.replace(if selector == selectors.grid { &mut selectors.grid } else { &mut selector }, css);
        }
        let names = itertools::iproduct!(0..size.items, 1..size.categories, 0..size.items);
        let names = names.map(|(row, category, index)| cell_id(row, Item::new(category, index))).collect_vec();
        let classes = [&selectors.marked_true, &selectors.marked_false]
            .map(|own| own.choices.first().cloned().unwrap_or_default());
        let name_cells = async |cells: &Selector| {
            site.page.run::<[bool; 2]>(include_str!("name_cells.js"), (cells, &names, NAME, &classes)).await
        };
        let [has_cells, are_styled] = name_cells(&selectors.cells).await?;
        if !has_cells {
            let grid = selectors.grid.choices.iter().map(|grid| format!("{grid} {}", layout::CELLS)).join(", ");
            site.replace(&mut selectors.cells, grid);
            name_cells(&selectors.cells).await?;
        }
        if !are_styled || !has_cells {
            learn_marks(site, &cell(&names[0]), [&mut selectors.marked_false, &mut selectors.marked_true]).await?;
        }
        site.mend(&mut selectors.answers_tab, false).await?;
        site.mend(&mut selectors.submit, true).await?;
        site.widen(selectors.results_text.as_mut());
        Ok(config)
    }
}

/// Clicks a cell round from blank to blank, and takes the class that it gains for each mark whose selector misses it.
async fn learn_marks(site: &Visit<'_>, cell: &Selector, marks: [&mut Selector; 2]) -> Result<(), Halt> {
    let page = site.page;
    let classes = || async {
        Ok::<_, BrowserError>(
            page.elements(cell, Detail::Attributes).await?.first().and_then(|own| own.attributes.get("class").cloned()),
        )
    };
    let click = async || {
        let before = classes().await?;
        page.perform(&[Action::click(Target::first(cell))], Pace::default()).await?;
        let now = poll(ECHO, || async { Ok(classes().await?.filter(|now| Some(now) != before.as_ref())) }).await?;
        let is_new = |class: &&str| !before.iter().flat_map(|own| own.split_whitespace()).contains(class);
        Ok::<_, BrowserError>(now.and_then(|now| now.split_whitespace().find(is_new).map(str::to_owned)))
    };
    for mark in marks {
        let count = page.elements(mark, Detail::Presence).await?.len();
        let Some(class) = click().await? else { return Ok(()) };
        if page.elements(mark, Detail::Presence).await?.len() == count {
            site.replace(mark, format!("[class~='{}']", class.replace(['\'', '\\'], "")));
        }
    }
    Ok(click().await.map(drop)?)
}
