//! Finding a grid game's cells and clues by looking, when the names in its site config match nothing.

use std::{sync::Arc, time::Instant};

use itertools::{Itertools, iproduct};
use parking_lot::Mutex;
use serde_json::json;

use super::{Config, config::ClueClass, view::Reading};
use crate::{
    browser::{BrowserError, Detail, Selector},
    puzzles::{Budget, GridPuzzle},
    sites::{Halt, Visit, css, mend::GRACE, page::without_clue_cells},
    vision::{Scene, SeenBoard, rect},
};

const MOST_BOARDS: usize = 4;

impl Config {
    /// As it has to be for the page that is open.
    pub(super) async fn mended<P: GridPuzzle>(&self, site: &Visit<'_>) -> Result<Self, Halt> {
        let (since, found) = (Instant::now(), Mutex::new(None));
        let is_settled = || async {
            if self.selectors.cells.is_empty() || !self.has_lost_a_name(site).await? {
                return Ok(true);
            }
            let config = if since.elapsed() >= GRACE { self.by_looking::<P>(site).await? } else { None };
            // With its cells in place, the reader can say better what is wrong.
            let may_go_on =
                config.is_some() || since.elapsed() >= 2 * GRACE && site.page.has(&self.selectors.cells).await?;
            *found.lock() = config;
            Ok(may_go_on)
        };
        site.page.wait_until(&self.selectors.cells, Default::default(), is_settled).await?;
        let mut config =
            found.into_inner().inspect(|found| self.note_changes(found, site)).unwrap_or_else(|| self.clone());
        site.mend(&mut config.selectors.submit, self.options.self_submit.is_zero()).await?;
        site.mend(config.selectors.results.as_mut(), true).await?;
        config.selectors.won.iter_mut().for_each(|won| site.widen(won.as_mut()));
        Ok(config)
    }

    fn board_selectors(&self) -> [&Selector; 4] {
        let [rows, columns, caption] = self.margins();
        [&self.selectors.cells, rows, columns, caption]
    }

    async fn has_lost_a_name(&self, site: &Visit<'_>) -> Result<bool, BrowserError> {
        let classes = self.options.clue_classes.iter().map(|own| Selector::of(&format!(".{}", own.class)));
        let all =
            self.board_selectors().into_iter().filter(|own| !own.is_empty()).cloned().chain(classes).collect_vec();
        // Only the driver can look into a frame of another site.
        let is_framed = all[0].choices.iter().any(|css| css.contains(">>>"));
        let wanted = all.iter().map(|own| (own, Detail::Presence)).collect_vec();
        Ok(!is_framed && site.page.survey(&wanted).await?.matches.iter().any(Vec::is_empty))
    }

    /// The first lattice of the page that reads as a puzzle with a solution.
    async fn by_looking<P: GridPuzzle>(&self, site: &Visit<'_>) -> Result<Option<Self>, BrowserError> {
        let (scene, html) = (Arc::new(site.page.scene(true).await?), site.page.source().await?);
        let counts = site.page.count_matches(&self.board_selectors().map(Clone::clone)).await?;
        let boards = scene
            .boards()
            .into_iter()
            .take(MOST_BOARDS)
            .flat_map(|board| [without_clue_cells(&board), Some(board)])
            .flatten();
        for board in boards.unique_by(|board| board.parts.values().to_vec()).collect_vec() {
            let mut config = self.clone();
            let own = &mut config.selectors;
            let found = [cells(&board), beside(&board, 0), beside(&board, 1), caption(&board)];
            for ((selector, parts), &count) in
                [&mut own.cells, &mut own.row_clues, &mut own.column_clues, &mut own.caption]
                    .into_iter()
                    .zip(found)
                    .zip(&counts)
            {
                if count == 0
                    && !selector.is_empty()
                    && let Some(css) = css::for_parts(&html, &scene, &parts)
                {
                    selector.choices = vec![css];
                }
            }
            let Some(reading) = Reading::of(&config, site.page).await? else { continue };
            let is_puzzle = |config: &Self| {
                let solution =
                    reading.puzzle::<P>(config).ok().and_then(|puzzle| puzzle.search_once(&Budget::full()).ok());
                solution.is_some_and(|own| own.grid.values().iter().any(|&sign| sign != '.'))
            };
            if let Some(config) = config.with_each_clue_class(&reading).into_iter().find(is_puzzle) {
                return Ok(Some(config));
            }
        }
        Ok(None)
    }

    /// As it is if its class of a clue is there, and else with each class that only some cells have.
    fn with_each_clue_class(self, reading: &Reading) -> Vec<Self> {
        let counts = reading
            .classes()
            .values()
            .iter()
            .flat_map(|own| own.split_whitespace().map(str::to_owned).collect_vec())
            .counts();
        let [ClueClass { class, clue }] = &self.options.clue_classes[..] else { return vec![self] };
        let rare = counts
            .iter()
            .filter(|&(_, &count)| count * 2 <= reading.classes().values().len())
            .map(|(name, _)| name)
            .sorted();
        let names = if counts.contains_key(class) { vec![class] } else { rare.collect() };
        let with = |name: &String| {
            let mut config = self.clone();
            config.options.clue_classes = vec![ClueClass { class: name.clone(), clue: clue.clone() }];
            config
        };
        names.into_iter().map(with).collect()
    }

    fn note_changes(&self, found: &Self, site: &Visit<'_>) {
        for (old, new) in
            self.board_selectors().into_iter().zip(found.board_selectors()).filter(|(old, new)| old != new)
        {
            site.replace(&mut old.clone(), new.choices[0].clone());
        }
        if found.options.clue_classes != self.options.clue_classes {
            site.trail
                .mends()
                .changes
                .insert(format!("sites.{}.clue_classes", self.game), json!(found.options.clue_classes));
        }
    }
}

/// The innermost that fill their cells, since those have the classes and the borders.
fn cells(board: &SeenBoard) -> Vec<usize> {
    let scene = &board.scene;
    let only_child = |&part: &usize| {
        let child = scene.parts.iter().positions(|own| own.parent == Some(part)).exactly_one().ok()?;
        (rect::size(scene.parts[child].rect).0 > 0.7 * rect::size(scene.parts[part].rect).0).then_some(child)
    };
    let outermost = board.parts.values().iter().flatten().copied().collect_vec();
    std::iter::successors(Some(outermost), |parts| parts.iter().map(only_child).collect())
        .take(3)
        .last()
        .unwrap_or_default()
}

/// One element for each row, or for each column, in line with it and just outside the board.
fn beside(board: &SeenBoard, axis: usize) -> Vec<usize> {
    let (scene, bounds): (&Scene, _) = (&board.scene, board.bounds());
    let count = [board.cells.height(), board.cells.width()][axis];
    let line_of = |part: usize| {
        let own = scene.parts[part].rect;
        let (middle, is_after) = (<[f32; 2]>::from(rect::middle(own))[1 - axis], own[axis] > bounds[axis]);
        let gap = if is_after { own[axis] - bounds[axis + 2] } else { bounds[axis] - own[axis + 2] };
        let is_in_line = |&line: &usize| {
            let cell = board.cells[if axis == 0 { (line, 0) } else { (0, line) }];
            (cell[1 - axis]..cell[3 - axis]).contains(&middle)
                && own[3 - axis] - own[1 - axis] < 1.6 * (cell[3 - axis] - cell[1 - axis])
        };
        (0..count).find(is_in_line).filter(|_| (-3.0..board.pitch().0).contains(&gap)).map(|line| (line, is_after))
    };
    let placed = (0..scene.parts.len()).filter_map(|part| Some((part, line_of(part)?))).collect_vec();
    let families =
        iproduct!(placed.iter().map(|&(part, _)| scene.lineage(part).count()).unique().sorted(), [false, true]);
    let mut members = families.map(|(depth, side)| {
        placed.iter().filter(|&&(part, (_, own))| own == side && scene.lineage(part).count() == depth).collect_vec()
    });
    let has_clues = |family: &Vec<&(usize, (usize, bool))>| {
        family.iter().map(|own| own.1.0).eq(0..count)
            && scene.words.iter().any(|word| family.iter().any(|own| scene.is_within(word.part, own.0)))
    };
    members.find(has_clues).into_iter().flatten().map(|own| own.0).collect()
}

/// The nearest line above the board.
fn caption(board: &SeenBoard) -> Vec<usize> {
    let bounds = board.bounds();
    let above = board
        .scene
        .lines()
        .into_iter()
        .filter(|line| line.rect[3] <= bounds[1] && line.rect[0] < bounds[2] && line.rect[2] > bounds[0]);
    Vec::from_iter(above.max_by_key(|line| line.rect[3] as u32).map(|line| line.part))
}
