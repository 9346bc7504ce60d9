//! Star Battle: give each row, column and region the same number of stars. No two stars touch, even at a corner.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;
use regex::Regex;
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, Puzzle, ToEnter, Variant,
    drawing::{Drawing, Drawings},
    engine::{Clue, Draft, Fact, Model, Search, Takes},
    grid_game::shuffled_cells,
    json,
    typed::table::{Table, is_label},
};

const STAR: char = '*';

/// What Puzzle Baron's boards have.
const USUAL_STARS: usize = 2;

/// For a region of each row.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

const LABELS: Table = Table { is_cell: is_label, blanks: &[], most: LETTERS.len() };

static STARS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\bstars?[\s:=,;]+([0-9]+)\b|\b([0-9]+)[\s-]*(?:stars?\b|★)").expect("valid pattern")
});

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StarBattle {
    /// Numbered in the order in which they begin.
    regions: Grid<usize>,
    stars: usize,
}

impl Puzzle for StarBattle {
    fn from_text(text: &str) -> Result<Self, ParseError> {
        let mut stars = None;
        let rows = LABELS.rows(text, |line| {
            let number = STARS.captures(line).map(|found| found.extract::<1>().1[0]);
            number.map(|number| stars = number.parse().ok()).is_some()
        })?;
        let labels = LABELS.grid(&rows)?;
        Self::new(
            &labels,
            stars.ok_or_else(|| ParseError::new("say how many stars a row has, in a line like `2 stars`"))?,
        )
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let labels = LABELS.read_json(json, "regions")?;
        Self::new(&labels, json::count(json, "stars")?.ok_or_else(|| json::must_be("stars", "given"))?)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        super::grid_game::draw(self, play)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        super::grid_game::tests::samples::<Self>()
    }
}

impl GridPuzzle for StarBattle {
    const NAME: &'static str = "star-battle";
    const SIZES: &'static [(usize, usize)] = &[(8, 8), (10, 10), (12, 12)];
    const DIFFICULTIES: &'static [&'static str] = &[];

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        let draft = Sky::finished(variant, Takes::Either, rng).puzzle;
        Self::new(&draft.regions.map(usize::to_string), USUAL_STARS).expect("a draft has a region for each row")
    }

    fn from_clues(clues: &Clues) -> Result<Self, ParseError> {
        let stars = Some(clues.caption.matches('★').count()).filter(|&stars| stars > 0);
        Self::new(&LABELS.read(&clues.owners().map(usize::to_string))?, stars.unwrap_or(USUAL_STARS))
    }

    fn clues(&self) -> Clues {
        let caption = format!("{} in each row, column and region", "★".repeat(self.stars));
        Clues { regions: self.groups(), caption, ..Clues::of_signs(&self.regions.map(|_| '.')) }
    }

    fn to_json(&self) -> Value {
        json!({ "regions": self.regions.map(|&region| LETTERS[region].into()).row_texts(), "stars": self.stars })
    }

    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        self.model().solve(budget)
    }

    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        let (stars, side) = (answer.cells_with(STAR).collect_vec(), answer.width());
        let is_even =
            |unit: &dyn Fn(&Cell) -> usize| stars.iter().counts_by(unit).values().all(|&own| own == self.stars);
        stars.len() == side * self.stars
            && stars.len() + answer.cells_with('.').count() == side * side
            && is_even(&|star| star.0)
            && is_even(&|star| star.1)
            && is_even(&|&star| self.regions[star])
            && stars.iter().all(|&star| answer.touching(star).all(|cell| answer[cell] != STAR))
    }

    fn draw_cell(drawing: &mut Drawing, cell: Cell, _: &str, sign: char) -> bool {
        let corner = |step: u8| {
            let (across, up) = (f32::from(step) * std::f32::consts::PI / 5.0).sin_cos();
            let reach = if step.is_multiple_of(2) { 0.42 } else { 0.18 };
            (across * reach, -up * reach)
        };
        if sign == STAR {
            drawing.figure(cell, (0..10).map(corner), "orange");
        }
        true
    }

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter {
        ToEnter::Marks(answer.cells_with(STAR).collect())
    }

    fn drawn(sign: char) -> char {
        if sign == STAR { '★' } else { sign }
    }
}

impl StarBattle {
    /// Letter case tells regions apart only on a board that has too many for one alphabet.
    fn new(labels: &Grid<String>, stars: usize) -> Result<Self, ParseError> {
        let (height, width) = labels.size();
        let labels = labels.map(|label| if height <= 26 { label.to_uppercase() } else { label.clone() });
        let names = labels.values().iter().unique().collect_vec();
        if height != width || names.len() != width {
            let what = format!("{height} rows, {width} columns and {} regions", names.len());
            return Err(ParseError::new(format!("the board has {what}, and needs as many of each")));
        } else if !(1..=width).contains(&stars) {
            return Err(ParseError::new(format!("a row of {width} cells cannot have {stars} stars")));
        }
        Ok(Self { regions: labels.map(|label| names.iter().take_while(|&&name| name != label).count()), stars })
    }

    fn groups(&self) -> Vec<Vec<Cell>> {
        (0..self.regions.width()).map(|region| self.regions.cells_with(region).collect()).collect()
    }

    fn model(&self) -> Model {
        let (mut model, stars) = lines_model(&self.regions, self.stars);
        for cells in self.groups() {
            let own = cells.iter().map(|&cell| stars[cell]);
            model.clue(Clue::At("region that begins", cells[0]), |model| model.exactly(self.stars, own));
        }
        model
    }
}

/// All the rules but that of the regions.
fn lines_model<T>(board: &Grid<T>, count: usize) -> (Model, Grid<Fact>) {
    let mut model = Model::new(board.map(|_| '.'));
    let stars = model.signs(STAR, |_| true);
    model.apart(&stars);
    stars.lines().for_each(|line| model.exactly(count, line.into_iter().map(|cell| stars[cell])));
    (model, stars)
}

struct Sky {
    puzzle: StarBattle,
    answer: Grid<char>,
}

impl Sky {
    /// Some answer, which has a few stars that were placed by chance.
    fn stars(board: &Grid<()>, rng: &mut Rng) -> Option<Grid<char>> {
        let (mut model, stars) = lines_model(board, USUAL_STARS);
        shuffled_cells(board, rng).into_iter().take(board.width() - 7).for_each(|cell| model.any([stars[cell]]));
        Search::new(&model, &Budget::full()).next(Search::MOST_STEPS).ok()?
    }

    /// Small regions leave less doubt, so every other one gives up what cells it can.
    fn pare(&mut self, rng: &mut Rng) {
        for cell in shuffled_cells(&self.answer, rng).repeat(2) {
            let (before, is_small) = (self.puzzle.clone(), |puzzle: &StarBattle| puzzle.regions[cell] % 2 == 1);
            if is_small(&before) && self.mend(cell, rng) && is_small(&self.puzzle) {
                self.puzzle = before;
            }
        }
    }

    /// Joins neighbouring groups of cells, so that none gets too many stars.
    fn regions(answer: &Grid<char>, rng: &mut Rng) -> Option<Grid<usize>> {
        let mut groups = answer.map_cells(|(row, column), _| row * answer.width() + column);
        let mut stars = answer.values().iter().map(|&sign| usize::from(sign == STAR)).collect_vec();
        for is_last_pass in [false, false, false, true, true] {
            for cell in shuffled_cells(answer, rng) {
                for other in answer.neighbours(cell) {
                    let (own, theirs) = (groups[cell], groups[other]);
                    let may_grow = stars[own] == 1 || is_last_pass && stars[own] > 0;
                    if own != theirs && may_grow && stars[own] + stars[theirs] <= USUAL_STARS {
                        stars[own] += stars[theirs];
                        groups = groups.map(|&group| if group == theirs { own } else { group });
                    }
                }
            }
        }
        Some(StarBattle::new(&groups.map(usize::to_string), USUAL_STARS).ok()?.regions)
    }
}

impl Draft for Sky {
    fn new(variant: Variant, rng: &mut Rng) -> Self {
        loop {
            let Some(answer) = Self::stars(&variant.filled_with(()), rng) else { continue };
            if let Some(regions) = (0..20).find_map(|_| Self::regions(&answer, rng)) {
                let mut draft = Self { puzzle: StarBattle { regions, stars: USUAL_STARS }, answer };
                draft.pare(rng);
                return draft;
            }
        }
    }

    fn model(&self) -> Model {
        self.puzzle.model()
    }

    /// Gives a star of another answer to the nearest other region, with the cells between them and any that they cut off.
    fn mend(&mut self, doubtful: Cell, rng: &mut Rng) -> bool {
        let mut regions = self.puzzle.regions.clone();
        let ways = (0..4).filter_map(|side| {
            let ray = [doubtful].into_iter().chain(regions.ray(doubtful, side));
            let cells = ray.clone().take_while(|&cell| regions[cell] == regions[doubtful]).collect_vec();
            let new = regions[ray.into_iter().nth(cells.len())?];
            cells.iter().all(|&cell| self.answer[cell] != STAR).then_some((cells, new))
        });
        let Some((cells, new)) = ways.min_by_key(|(cells, _)| (cells.len(), rng.u8(..))) else { return false };
        cells.into_iter().for_each(|cell| regions[cell] = new);
        let parts = regions.regions(|one, other| regions[one] == regions[other]);
        let (kept, cut_off): (Vec<_>, Vec<_>) =
            parts.iter().partition(|cells| cells.iter().any(|&cell| self.answer[cell] == STAR));
        cut_off.into_iter().flatten().for_each(|&cell| regions[cell] = new);
        (kept.len() == regions.width()).then(|| self.puzzle.regions = regions).is_some()
    }
}
