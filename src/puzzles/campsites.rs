//! Campsites, or Tents and Trees: give each tree a tent of its own, above, below or beside it. No two tents touch, even
//! at a corner, and each row and column has as many as its count says.

#[cfg(test)]
mod tests;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, Puzzle, ToEnter, Variant,
    drawing::{Drawing, Drawings, middle},
    engine::{Clue, Draft, Model, Takes},
    grid_game::shuffled_cells,
    json, quoted,
    typed::table::{BLANKS, Table, after_name, is_number},
};

const TREE: char = 'T';
const TENT: char = 'C';

const TREES: Table = Table { is_cell: |cell| cell.eq_ignore_ascii_case("t"), blanks: BLANKS, most: 100 };
const WITH_COUNTS: Table = Table { is_cell: |cell| (TREES.is_cell)(cell) || is_count(cell), ..TREES };

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Campsites {
    trees: Grid<char>,
    /// Of each row, and then of each column. One may be left out.
    counts: Vec<Option<usize>>,
}

fn is_count(text: &str) -> bool {
    text == "?" || is_number(text)
}

impl Puzzle for Campsites {
    /// The counts are on two lines with names, or else on either side of the grid and above or below it.
    fn from_text(text: &str) -> Result<Self, ParseError> {
        let mut counts = [None, None];
        let mut rows = WITH_COUNTS.rows(text, |line| {
            let mut named = [&["rows"][..], &["columns", "cols"]].map(|names| after_name(line, names)).into_iter();
            let found = counts.iter_mut().find_map(|own| Some((own, named.next()??)));
            found.map(|(own, list)| *own = Some(WITH_COUNTS.cells(list))).is_some()
        })?;
        if counts[1].is_none() {
            let are_counts = |cells: &[String]| cells.iter().filter(|cell| is_count(cell)).count() > 1;
            let ends = [rows.len().saturating_sub(1), 0].into_iter();
            let end = ends.into_iter().find(|&end| rows.get(end).is_some_and(|row| are_counts(&row.cells)));
            counts[1] = end.map(|end| rows.remove(end).cells.into_iter().filter(|cell| !cell.is_empty()).collect());
        }
        if counts[0].is_none() {
            let is_left = rows.iter().any(|row| row.cells.first().is_some_and(|cell| is_count(cell)));
            let own = rows.iter_mut().map(|row| {
                let at = if is_left { 0 } else { row.cells.len().saturating_sub(1) };
                let has_count = row.cells.get(at).is_some_and(|cell| is_count(cell));
                let fault = || ParseError::line_has(row.number, "no count of its tents; write `?` if it has none");
                has_count.then(|| row.cells.remove(at)).ok_or_else(fault)
            });
            counts[0] = Some(own.try_collect()?);
        }
        let ([rows, columns], cells) = (counts.map(Option::unwrap_or_default), TREES.grid(&rows)?);
        Self::from_clues(&Clues { rows, columns, ..Clues::in_cells(cells) })
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let cells = TREES.read_json(json, "grid")?;
        let counts = |field, length| match json[field] {
            Value::Null => Ok(vec![String::new(); length]),
            _ => json::list(json, field).map(|counts| counts.iter().map(json::plain).collect()),
        };
        let (rows, columns) = (counts("rows", cells.height())?, counts("columns", cells.width())?);
        Self::from_clues(&Clues { rows, columns, ..Clues::in_cells(cells) })
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        super::grid_game::draw(self, play)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        super::grid_game::tests::samples::<Self>()
    }
}

impl GridPuzzle for Campsites {
    const NAME: &'static str = "campsites";
    const OTHER_NAME: Option<&'static str> = Some("tents");
    const SIZES: &'static [(usize, usize)] = &[(5, 10), (10, 10), (10, 15), (15, 15), (15, 20), (20, 20)];
    const DIFFICULTIES: &'static [&'static str] = &["easy", "challenging"];

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        Pitched::finished(variant, [Takes::Propagation, Takes::Search][variant.hardness], rng).puzzle()
    }

    fn from_clues(clues: &Clues) -> Result<Self, ParseError> {
        let counts = clues.of_lines(|text| match text {
            _ if text.is_empty() || text == "?" || BLANKS.contains(&text) => Ok(None),
            _ => text
                .parse::<u16>()
                .map(|count| Some(count.into()))
                .map_err(|_| ParseError::new(format!("{} is no count", quoted(text)))),
        });
        let trees = TREES.read(&clues.cells)?.map(|cell| if cell.is_empty() { '.' } else { TREE });
        Ok(Self { trees, counts: counts?.concat() })
    }

    fn clues(&self) -> Clues {
        let mut rows = self.counts.iter().map(|count| count.map_or("?".into(), |own| own.to_string())).collect_vec();
        Clues { columns: rows.split_off(self.trees.height()), rows, ..Clues::of_signs(&self.trees) }
    }

    fn to_json(&self) -> Value {
        let (rows, columns) = self.counts.split_at(self.trees.height());
        json!({ "grid": self.trees.row_texts(), "rows": rows, "columns": columns })
    }

    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        self.model().solve(budget)
    }

    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        let (tents, mut owners) = (answer.cells_with(TENT).collect_vec(), answer.map(|_| None));
        let count = |line: Vec<Cell>| line.into_iter().filter(|&cell| answer[cell] == TENT).count();
        answer.map(|&sign| if sign == TENT { '.' } else { sign }) == self.trees
            && answer.lines().map(count).zip(&self.counts).all(|(count, own)| own.is_none_or(|own| own == count))
            && tents.iter().all(|&tent| answer.touching(tent).all(|cell| answer[cell] != TENT))
            && tents.len() == answer.cells_with(TREE).count()
            && tents.iter().all(|&tent| finds_tree(tent, answer, &mut owners, &mut Vec::new()))
    }

    fn draw_cell(drawing: &mut Drawing, cell: Cell, clue: &str, sign: char) -> bool {
        if !clue.is_empty() {
            drawing.figure(cell, [(-0.06, 0.1), (0.06, 0.1), (0.06, 0.42), (-0.06, 0.42)], "dark");
            let (x, y) = middle(cell);
            drawing.disc((x, y - 0.1), 0.62, "green");
        } else if sign == TENT {
            let corners = [(0.0, -0.34), (0.42, 0.34), (0.12, 0.34), (0.0, 0.04), (-0.12, 0.34), (-0.42, 0.34)];
            drawing.figure(cell, corners, "orange");
        }
        true
    }

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter {
        ToEnter::Marks(answer.cells_with(TENT).collect())
    }

    fn drawn(sign: char) -> char {
        if sign == TENT { '▲' } else { sign }
    }
}

/// Gives a tent a free tree, or one whose tent can move on to another.
fn finds_tree(tent: Cell, answer: &Grid<char>, owners: &mut Grid<Option<Cell>>, tried: &mut Vec<Cell>) -> bool {
    for tree in answer.neighbours(tent).filter(|&cell| answer[cell] == TREE) {
        if !tried.contains(&tree) {
            tried.push(tree);
            if owners[tree].is_none_or(|other| finds_tree(other, answer, owners, tried)) {
                owners[tree] = Some(tent);
                return true;
            }
        }
    }
    false
}

impl Campsites {
    fn model(&self) -> Model {
        let (trees, mut model) = (&self.trees, Model::new(self.trees.clone()));
        let tents =
            model.signs(TENT, |cell| trees[cell] != TREE && trees.neighbours(cell).any(|own| trees[own] == TREE));
        // For each cell, the facts that it has the tent of one tree or another.
        let mut ties = trees.map(|_| Vec::new());
        for tree in trees.cells_with(TREE) {
            let places = trees.neighbours(tree).filter(|&cell| trees[cell] != TREE);
            let own = places.map(|cell| *ties[cell].push_mut(model.helper())).collect_vec();
            model.clue(Clue::At("tree", tree), |model| model.exactly(1, own));
        }
        ties.iter().for_each(|(cell, own)| model.split(tents[cell], own.iter().copied()));
        model.apart(&tents);
        let (rows, columns) = self.counts.split_at(trees.height());
        for (counts, name) in [(rows, "the rows' counts"), (columns, "the columns' counts")] {
            let Some(total) = counts.iter().copied().sum() else { continue };
            model.same_total((total, name), (trees.cells_with(TREE).count(), "the trees"));
        }
        for ((place, line), &count) in trees.lines().enumerate().zip(&self.counts) {
            let (Some(count), clue) = (count, Clue::of_line("count", place, trees.height())) else { continue };
            model.clue(clue, |model| model.exactly(count, line.into_iter().map(|cell| tents[cell])));
        }
        model
    }
}

/// An answer, with the tree of each tent.
struct Pitched {
    answer: Grid<char>,
    pairs: Vec<(Cell, Cell)>,
}

impl Pitched {
    /// Adds pairs until a fifth of the cells are trees, or there is no room.
    fn fill(&mut self, rng: &mut Rng) {
        for tent in shuffled_cells(&self.answer, rng) {
            let answer = &mut self.answer;
            let has_room = answer[tent] == '.' && answer.touching(tent).all(|cell| answer[cell] != TENT);
            let tree = rng.choice(answer.neighbours(tent).filter(|&cell| answer[cell] == '.').collect_vec());
            if let Some(tree) = tree.filter(|_| has_room && self.pairs.len() * 5 < answer.values().len()) {
                (answer[tent], answer[tree]) = (TENT, TREE);
                self.pairs.push((tent, tree));
            }
        }
    }

    fn puzzle(&self) -> Campsites {
        let count = |line: Vec<Cell>| Some(line.into_iter().filter(|&cell| self.answer[cell] == TENT).count());
        let trees = self.answer.map(|&sign| if sign == TENT { '.' } else { sign });
        Campsites { counts: trees.lines().map(count).collect(), trees }
    }
}

impl Draft for Pitched {
    fn new(variant: Variant, rng: &mut Rng) -> Self {
        let mut draft = Self { answer: variant.filled_with('.'), pairs: Vec::new() };
        draft.fill(rng);
        draft
    }

    fn model(&self) -> Model {
        self.puzzle().model()
    }

    fn mend(&mut self, doubtful: Cell, rng: &mut Rng) -> bool {
        let Some(place) = self.pairs.iter().position(|&(tent, _)| tent == doubtful) else { return false };
        let (tent, tree) = self.pairs.swap_remove(place);
        (self.answer[tent], self.answer[tree]) = ('.', '.');
        if rng.u8(..4) > 0 {
            self.fill(rng);
        }
        true
    }
}
