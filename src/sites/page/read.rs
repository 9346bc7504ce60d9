//! Saying whether a lattice is the board of some game, and reading its puzzle. Pure.

use itertools::Itertools;
use serde_json::Value;

use super::{
    bank::WordHunt,
    cages, keys, margins,
    marks::{MarkKind, Marking},
    twenty48,
};
use crate::{
    puzzles::{
        Budget, Clues, Grid, GridPuzzle, ToEnter, calcudoku::Calcudoku, campsites::Campsites, lasergrids::Lasergrids,
        numbergrids::Numbergrids, sudoku::Sudoku,
    },
    vision::{Colour, SeenBoard, quantile},
};

/// No Sudoku with fewer has one solution.
const FEWEST_GIVENS: usize = 17;

/// Of a Wordle, in CSS pixels. Five smaller boxes in a row may be anything.
const SMALLEST_TILE: f32 = 30.0;

/// How far the ground of a tree or a wall is from that of an empty cell.
const OTHER_GROUND: u8 = 45;

pub(super) struct Found {
    pub game: &'static str,
    pub board: SeenBoard,
    pub task: Task,
    /// As `solve` takes it, with the answer.
    pub puzzle: Option<Value>,
}

pub(super) enum Task {
    /// What each cell is to show.
    Signs(Grid<char>),
    Marks(Marking),
    Words(WordHunt),
    Wordle,
    Tiles,
    Mines,
}

/// What a reader has to go by.
#[derive(Clone, Copy)]
pub(super) struct Context<'c> {
    /// The page or the user names the game, so that less of a board is proof enough.
    pub is_named: bool,
    pub budget: &'c Budget,
}

type Reader = fn(&SeenBoard, Context<'_>) -> Option<Found>;

/// Those of blank boards come last, as any blank lattice suits them.
pub(super) const READERS: [(&str, Reader); 9] = [
    (Sudoku::NAME, sudoku),
    ("2048", tiles),
    ("word-search", WordHunt::read),
    (Numbergrids::NAME, numbergrids),
    (Campsites::NAME, campsites),
    (Lasergrids::NAME, lasergrids),
    (Calcudoku::NAME, calcudoku),
    ("wordle", wordle),
    ("minesweeper", minesweeper),
];

impl Found {
    pub fn new(game: &'static str, board: &SeenBoard, task: Task) -> Self {
        Self { game, board: board.clone(), task, puzzle: None }
    }
}

/// A misread board seldom has a solution, and hardly ever just one. Many pages deal puzzles with several, though.
fn solved<P: GridPuzzle>(
    board: &SeenBoard,
    clues: &Clues,
    may_have_several: bool,
    kind: MarkKind,
    budget: &Budget,
) -> Option<Found> {
    let puzzle = P::from_clues(clues).ok()?;
    let solution = if may_have_several { puzzle.search_once(budget) } else { puzzle.search(budget) }.ok()?;
    (puzzle.check(&solution.grid) && (may_have_several || solution.is_unique == Some(true))).then_some(())?;
    let task = match puzzle.to_enter(&solution.grid) {
        ToEnter::Signs(cells) if !cells.is_empty() => Task::Signs(solution.grid.clone()),
        ToEnter::Marks(cells) if !cells.is_empty() => {
            let others = clues.cells.cells_with(String::new()).filter(|cell| !cells.contains(cell)).collect();
            Task::Marks(Marking { kind, wanted: cells, others })
        }
        _ => return None,
    };
    let mut json = puzzle.to_json();
    json.as_object_mut()?.extend(puzzle.answer_json(&solution.grid).as_object()?.clone());
    Some(Found { puzzle: Some(json), ..Found::new(P::NAME, board, task) })
}

/// Pages show an empty cell in several ways.
pub(super) fn without_filler(text: &str) -> &str {
    if matches!(text, "0" | "." | "-" | "_" | "·" | "\u{200b}") { "" } else { text }
}

fn sudoku(board: &SeenBoard, Context { budget, .. }: Context<'_>) -> Option<Found> {
    let cells =
        Some(board).filter(|board| board.cells.size() == (9, 9))?.texts().map(|text| without_filler(text).to_owned());
    let givens = cells.values().iter().filter(|text| !text.is_empty()).collect_vec();
    (givens.len() >= FEWEST_GIVENS && givens.iter().all(|text| text.parse::<u8>().is_ok())).then_some(())?;
    solved::<Sudoku>(board, &Clues::in_cells(cells), true, MarkKind::Fill, budget)
}

fn calcudoku(board: &SeenBoard, Context { is_named, budget }: Context<'_>) -> Option<Found> {
    // A misread clue is told by there being no solution.
    let solve =
        |clues: &Clues, may_have_several| solved::<Calcudoku>(board, clues, may_have_several, MarkKind::Fill, budget);
    cages::read(board).find_map(|clues| {
        solve(&clues, is_named || !board.is_drawn).or_else(|| solve(&cages::with_any_operation(&clues), false))
    })
}

fn numbergrids(board: &SeenBoard, Context { budget, .. }: Context<'_>) -> Option<Found> {
    let board = margins::without_clue_cells(board)?;
    let clues = margins::read(&board).find(|clues| margins::sum(&clues.rows) == margins::sum(&clues.columns))?;
    // Trees stand in a board that has the same margins.
    (board.texts().values().iter().all(String::is_empty) && figures(&board).cells_with(true).count() < 2)
        .then_some(())?;
    let found = solved::<Numbergrids>(&board, &clues, true, MarkKind::Fill, budget)?;
    let has_runs = clues.rows.iter().chain(&clues.columns).any(|clue| clue.contains(' '));
    (has_runs || board.picture.is_some()).then_some(found)
}

fn campsites(board: &SeenBoard, Context { budget, .. }: Context<'_>) -> Option<Found> {
    (board.picture.is_some() && board.cells.width().min(board.cells.height()) >= 4).then_some(())?;
    // A tree that is drawn may pass for a digit, so the whole lattice is tried too.
    [Some(board.clone()), margins::without_clue_cells(board)].into_iter().flatten().find_map(|board| {
        let cells = figures(&board).map(|&is_tree| if is_tree { "T".to_owned() } else { String::new() });
        let mut clues =
            margins::read(&board).map(|clues| Clues { cells: cells.clone(), ..margins::nearest_only(clues) });
        clues.find_map(|clues| solved::<Campsites>(&board, &clues, true, MarkKind::Tent, budget))
    })
}

fn lasergrids(board: &SeenBoard, Context { is_named, budget }: Context<'_>) -> Option<Found> {
    (board.picture.is_some() && board.cells.width().min(board.cells.height()) >= 4).then_some(())?;
    let (texts, looks) = (board.texts(), board.looks());
    let numbered = texts.iter().filter(|(_, text)| !text.is_empty()).map(|(cell, _)| looks[cell].ground).collect_vec();
    let grounds =
        looks.values().iter().map(|look| look.ground).filter(|own| numbered.iter().all(|wall| !own.is_like(*wall)));
    let floor = commonest(grounds).filter(|_| numbered.len() >= if is_named { 1 } else { 4 })?;
    let is_wall = |ground: Colour| numbered.iter().any(|wall| wall.distance(ground) < floor.distance(ground));
    let cells =
        texts.map_cells(
            |cell, text| if text.is_empty() && is_wall(looks[cell].ground) { "#".to_owned() } else { text.clone() },
        );
    cells.values().iter().all(|text| matches!(text.as_str(), "" | "#" | "0" | "1" | "2" | "3" | "4")).then_some(())?;
    solved::<Lasergrids>(board, &Clues::in_cells(cells), is_named, MarkKind::Lamp, budget)
}

fn tiles(board: &SeenBoard, Context { is_named, .. }: Context<'_>) -> Option<Found> {
    let tiles =
        Some(board).filter(|board| board.cells.size() == (4, 4)).and_then(|board| twenty48::read(board, None))?;
    let values = tiles.tiles().values().iter().copied().filter(|&tile| tile > 0).collect_vec();
    let is_fresh = values.len() <= 3 && values.iter().all(|&tile| tile <= 4);
    let is_open = values.iter().all(|&tile| tile < twenty48::GOAL) && tiles.best_slide().is_some();
    (is_open && (is_named || is_fresh)).then(|| Found::new("2048", board, Task::Tiles))
}

fn wordle(board: &SeenBoard, Context { is_named, .. }: Context<'_>) -> Option<Found> {
    let (rows, columns) = board.cells.size();
    // Such a board gains a row with each guess.
    let is_first_row = rows == 1 && board.pitch().0 >= SMALLEST_TILE * board.scene.ratio;
    (columns == 5 && (rows >= 4 || is_first_row) && rows <= 12 && is_blank(board, 0)).then_some(())?;
    (is_named || rows >= 5 && keys::keyboard(board).is_some()).then(|| Found::new("wordle", board, Task::Wordle))
}

fn minesweeper(board: &SeenBoard, Context { is_named, .. }: Context<'_>) -> Option<Found> {
    let ((rows, columns), (across, down)) = (board.cells.size(), board.pitch());
    let is_field = rows.min(columns) >= 5 && rows * columns != 30 && (0.7..1.4).contains(&(across / down));
    // A page may mark a cell that is safe to begin with.
    (is_named && is_field && !super::wordle::has_fields(board) && is_blank(board, 2))
        .then(|| Found::new("minesweeper", board, Task::Mines))
}

/// Whether all its cells but so many look alike, with nothing to read in them.
fn is_blank(board: &SeenBoard, odd: usize) -> bool {
    let texts = board.texts().values();
    let has_text = texts.iter().filter(|text| text.contains(char::is_alphanumeric)).count() > odd;
    board.picture.is_some() && !board.is_drawn && !has_text && figures(board).cells_with(true).count() <= odd
}

/// The cells that stand out from the usual one, by a word, a drawing or their ground.
fn figures(board: &SeenBoard) -> Grid<bool> {
    let (looks, words) = (board.looks(), board.words());
    let usual = commonest(looks.values().iter().map(|look| look.ground)).unwrap_or_default();
    let plainest = quantile(looks.values().iter().map(|look| look.figure), 0.4);
    let are_all_worded = words.values().iter().all(|words| !words.is_empty());
    looks.map_cells(|cell, look| {
        look.figure > plainest + 0.09
            || look.ground.distance(usual) > OTHER_GROUND
            || !are_all_worded && !words[cell].is_empty()
    })
}

fn commonest(colours: impl Iterator<Item = Colour>) -> Option<Colour> {
    let colours = colours.collect_vec();
    colours
        .iter()
        .copied()
        .unique_by(|own| own.0)
        .max_by_key(|own| colours.iter().filter(|other| other.distance(*own) < 12).count())
}
