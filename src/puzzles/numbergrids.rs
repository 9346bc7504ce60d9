//! Numbergrids, or nonograms: fill cells so that each row and column has runs of the given lengths, in their order and
//! with gaps between them.

#[cfg(test)]
mod tests;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Budget, Cell, Clues, Grid, GridPuzzle, GridSolution, NoSolution, ParseError, Puzzle, ToEnter, Variant,
    drawing::{Drawing, Drawings},
    engine::{Clue, Draft, LONGEST_LINE, Model, Takes},
    json, quoted,
    typed::{
        check_size,
        table::{BLANKS, after_name, is_number},
    },
    typed_lines,
};

const FILLED: char = '#';

type Lengths = Vec<usize>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Numbergrids {
    rows: Vec<Lengths>,
    columns: Vec<Lengths>,
}

/// An empty line's clue is 0, a dash or nothing.
fn lengths(text: &str) -> Result<Lengths, ParseError> {
    let words = text.split(|sign: char| sign.is_whitespace() || ",;\"[]".contains(sign));
    let words = words.filter(|word| !word.is_empty() && !BLANKS.contains(word));
    let length = |word: &str| {
        let length = word.strip_suffix(".0").unwrap_or(word).parse::<u16>().map(usize::from);
        length.map_err(|_| ParseError::new(format!("{} is no length", quoted(word))))
    };
    words.map(length).filter(|length| *length != Ok(0)).take(LONGEST_LINE).collect()
}

impl Puzzle for Numbergrids {
    /// Each list is under its name, with a clue on each line or slashes between them. Other lines with words are notes.
    fn from_text(text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        let (mut lists, mut current) = ([Vec::new(), Vec::new()], None);
        for (mut line, number) in typed_lines(text).zip(1..) {
            let names = [&["rows"][..], &["columns", "cols"]].map(|names| after_name(line, names));
            if let Some((list, Some(rest))) = names.into_iter().find_position(Option::is_some) {
                (current, line) = (Some(list), rest);
            } else if line.chars().take_while(|sign| sign.is_alphabetic()).count() > 2 {
                current = None;
            }
            for clue in line.split(['/', '|']).filter(|_| !line.is_empty()).take(LONGEST_LINE + 1) {
                match current {
                    Some(list) => lists[list].push(lengths(clue).map_err(|why| why.on_line(number))?),
                    None if is_number(clue) && lists.iter().any(|list| !list.is_empty()) => {
                        return Err(ParseError::line_has(number, "a clue that is under neither `rows` nor `columns`"));
                    }
                    None => {}
                }
            }
        }
        Self::new(lists)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let read = |field, noun| json::entries(noun, json::list(json, field)?, |clue| lengths(&json::plain(clue)));
        Self::new([read("rows", "row")?, read("columns", "column")?])
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        super::grid_game::draw(self, play)
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        super::grid_game::tests::samples::<Self>()
    }
}

impl GridPuzzle for Numbergrids {
    const NAME: &'static str = "numbergrids";
    const OTHER_NAME: Option<&'static str> = Some("nonogram");
    const SIZES: &'static [(usize, usize)] = &[(5, 5), (10, 10), (15, 15), (20, 20), (25, 25)];
    const DIFFICULTIES: &'static [&'static str] = &["very-easy", "easy", "moderate", "challenging", "fiendish"];

    fn generate(variant: Variant, rng: &mut Rng) -> Self {
        let takes = if variant.hardness < 4 { Takes::Propagation } else { Takes::Search };
        Self::of(&Picture::finished(variant, takes, rng).0)
    }

    fn from_clues(clues: &Clues) -> Result<Self, ParseError> {
        Self::new(clues.of_lines(lengths)?)
    }

    fn clues(&self) -> Clues {
        let text = |lengths: &Lengths| lengths.iter().pad_using(1, |_| &0).join(" ");
        let [rows, columns] = [&self.rows, &self.columns].map(|list| list.iter().map(text).collect());
        Clues { rows, columns, ..Clues::of_signs(&self.blank()) }
    }

    fn to_json(&self) -> Value {
        json!({ "rows": self.rows, "columns": self.columns })
    }

    fn search(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        self.model().solve(budget)
    }

    fn obeys_rules(&self, answer: &Grid<char>) -> bool {
        Self::of(answer) == *self && answer.values().iter().all(|sign| [FILLED, '.'].contains(sign))
    }

    fn draw_cell(drawing: &mut Drawing, cell: Cell, _: &str, sign: char) -> bool {
        if sign == FILLED {
            drawing.square(cell, "entered");
        }
        true
    }

    fn to_enter(&self, answer: &Grid<char>) -> ToEnter {
        ToEnter::Marks(answer.cells_with(FILLED).collect())
    }

    fn drawn(sign: char) -> char {
        if sign == FILLED { '█' } else { sign }
    }
}

impl Numbergrids {
    fn new([rows, columns]: [Vec<Lengths>; 2]) -> Result<Self, ParseError> {
        if rows.is_empty() || columns.is_empty() {
            return Err(ParseError::new("a puzzle needs a list of clues named `rows`, and one named `columns`"));
        } else if rows.len().max(columns.len()) > LONGEST_LINE {
            return Err(ParseError::new(format!("a grid may have up to {LONGEST_LINE} rows and columns")));
        }
        Ok(Self { rows, columns })
    }

    fn of(picture: &Grid<char>) -> Self {
        let lengths = |line: Vec<Cell>| {
            let runs = line.into_iter().map(|cell| picture[cell]).dedup_with_count();
            runs.filter(|&(_, sign)| sign == FILLED).map(|(length, _)| length).collect()
        };
        let mut rows = picture.lines().map(lengths).collect_vec();
        Self { columns: rows.split_off(picture.height()), rows }
    }

    fn blank(&self) -> Grid<char> {
        Grid::from_fn(self.columns.len(), self.rows.len(), |_| '.')
    }

    fn model(&self) -> Model {
        let mut model = Model::new(self.blank());
        let filled = model.signs(FILLED, |_| true);
        let total = |clues: &[Lengths]| clues.iter().flatten().sum();
        model.same_total((total(&self.rows), "the rows' runs"), (total(&self.columns), "the columns'"));
        for ((place, line), lengths) in filled.lines().enumerate().zip(self.rows.iter().chain(&self.columns)) {
            let clue = Clue::of_line("clue", place, self.rows.len());
            model.clue(clue, |model| model.runs(lengths, line.into_iter().map(|cell| filled[cell])));
        }
        model
    }
}

struct Picture(Grid<char>);

impl Draft for Picture {
    /// Blurred noise makes shapes, and so long runs. A harder picture is less blurred, and has fewer filled cells.
    fn new(variant: Variant, rng: &mut Rng) -> Self {
        let (blur, share) = [(0.9, 0.66), (0.7, 0.6), (0.45, 0.56), (0.25, 0.53), (0.2, 0.47)][variant.hardness];
        let noise = variant.filled_with(()).map(|()| rng.f32() - 0.5);
        let field = noise.map_cells(|cell, own| own + blur * noise.touching(cell).map(|near| noise[near]).sum::<f32>());
        let sorted = field.values().iter().copied().sorted_by(f32::total_cmp).collect_vec();
        let limit = sorted[(share * sorted.len() as f32) as usize];
        Self(field.map(|&own| if own < limit { FILLED } else { '.' }))
    }

    fn model(&self) -> Model {
        Numbergrids::of(&self.0).model()
    }

    fn mend(&mut self, doubtful: Cell, _: &mut Rng) -> bool {
        std::mem::replace(&mut self.0[doubtful], FILLED) != FILLED
    }
}
