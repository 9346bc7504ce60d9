//! States the rules of Numberlinks for the engine.
//!
//! Each cell has a shape, and its path's number in binary, which cells that are joined share. An answer is neat if no
//! path runs beside itself. Most puzzles have a neat answer, which is far easier to find, and is looked for first.
//!
//! Any other answer can be made neat by short cuts, which leave cells unused. So a neat answer that fills the board is the
//! only one of any kind if no other neat one is found when cells may stay unused.

use itertools::{Itertools, iproduct};

use super::Numberlinks;
use crate::puzzles::{
    Budget, Cell, Grid, NoSolution,
    engine::{Clue, Fact, Model, Search},
    grid_game::JOINTS,
};

/// Showing that there is no other answer costs far more than finding one, so it has a limit of its own.
const MOST_PROOF_STEPS: u64 = 2_000_000;

/// Which answers a model has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// The neat ones that fill the board.
    Full,
    /// The neat ones with no unused cell inside a corner, which most puzzles that need not be filled have.
    Tight,
    Neat,
    /// All that the puzzle allows.
    Any,
}

pub(super) fn any_answer(puzzle: &Numberlinks, budget: &Budget) -> Result<Grid<char>, NoSolution> {
    let quarter = Search::MOST_STEPS / 4;
    let find = |scope, steps| Search::new(&model(puzzle, scope), budget).next(steps).ok()?;
    let unfilled = || find(Scope::Tight, 2 * quarter).or_else(|| find(Scope::Neat, quarter));
    let neat = if puzzle.must_fill { find(Scope::Full, 3 * quarter) } else { unfilled() };
    match neat.map_or_else(|| Search::new(&model(puzzle, Scope::Any), budget).first(quarter), Ok) {
        Err(NoSolution::Impossible(_)) if puzzle.must_fill && unfilled().is_some() => {
            Err(NoSolution::Impossible("its paths cannot fill the board; if they need not, set `fill` to no".into()))
        }
        found => found,
    }
}

/// `None` if that cannot be told within the limit.
pub(super) fn is_only_answer(puzzle: &Numberlinks, grid: &Grid<char>, budget: &Budget) -> Option<bool> {
    let other = |scope| {
        let model = model(puzzle, scope);
        let mut search = Search::new(&model, budget);
        let first = search.next(MOST_PROOF_STEPS)?;
        if first.as_ref() == Some(grid) { search.next(MOST_PROOF_STEPS) } else { Ok(first) }
    };
    let is_full = |answer: &Grid<char>| !answer.values().contains(&'.');
    match other(Scope::Neat) {
        Ok(None) if is_full(grid) => Some(true),
        Ok(Some(second)) if is_full(&second) || !puzzle.must_fill => Some(false),
        Ok(_) => other(Scope::Any).ok().map(|second| second.is_none()),
        Err(_) => None,
    }
}

pub(super) fn model(puzzle: &Numberlinks, scope: Scope) -> Model {
    let (is_neat, must_fill) = (scope != Scope::Any, scope == Scope::Full || scope == Scope::Any && puzzle.must_fill);
    let (ends, mut model) = (&puzzle.ends, Model::new(puzzle.ends.map(|_| '.')));
    // For each cell, whether a line leaves it on each side.
    let mut links = ends.map(|_| [Fact::FALSE; 4]);
    let pairs = iproduct!(ends.cells(), [1, 2]).filter_map(|(cell, side)| Some((cell, side, ends.beside(cell, side)?)));
    for (cell, side, next) in pairs.clone() {
        links[cell][side] = model.helper();
        links[next][side ^ 2] = links[cell][side];
    }

    let unused = ends.map(|&number| if must_fill || number != 0 { Fact::FALSE } else { model.helper() });
    let shapes = ends.map_cells(|cell, &number| {
        let fits = |sides: usize| {
            sides.count_ones() == if number == 0 { 2 } else { 1 }
                && (0..4).all(|side| sides >> side & 1 == 0 || links[cell][side] != Fact::FALSE)
        };
        let own: [Fact; 16] =
            std::array::from_fn(|sides| if fits(sides) { model.sign(cell, JOINTS[sides]) } else { Fact::FALSE });
        model.split(!unused[cell], own);
        for (side, &link) in links[cell].iter().enumerate() {
            model.split(link, (0..16).filter(|sides| sides >> side & 1 == 1).map(|sides| own[sides]));
        }
        own
    });

    let numbers = ends.values().iter().filter(|&&number| number != 0).unique().collect_vec();
    let width = numbers.len().next_power_of_two().ilog2();
    let bits = ends.map(|_| (0..width).map(|_| model.helper()).collect_vec());
    for (place, &number) in numbers.into_iter().enumerate() {
        let own = ends.cells_with(number).collect_vec();
        model.clue(Clue::At("number", own[0]), |model| {
            for (&cell, bit) in iproduct!(&own, 0..width as usize) {
                model.any([if place >> bit & 1 == 1 { bits[cell][bit] } else { !bits[cell][bit] }]);
            }
        });
    }
    for (cell, side, next) in pairs {
        for (&one, &other) in bits[cell].iter().zip(&bits[next]) {
            model.any([!links[cell][side], !one, other]);
            model.any([!links[cell][side], one, !other]);
        }
    }

    if is_neat {
        // Inside each corner lies a number or a corner of the same shape. Anything else would join two of its cells.
        // An unused cell may, but a corner that could be folded up into it would only repeat an answer.
        for (cell, side) in iproduct!(ends.cells(), 0..4) {
            let (next_side, corner) = ((side + 1) % 4, 1 << side | 1 << ((side + 1) % 4));
            let Some(inner) = ends.beside(cell, side).and_then(|next| ends.beside(next, next_side)) else { continue };
            model.any([!shapes[cell][corner], !links[inner][side ^ 2]]);
            model.any([!shapes[cell][corner], !links[inner][next_side ^ 2]]);
            if ends[inner] == 0 {
                let may_be_unused = if inner.0 > cell.0 && scope == Scope::Neat { unused[inner] } else { Fact::FALSE };
                model.any([!shapes[cell][corner], shapes[inner][corner], may_be_unused]);
            }
        }
    }
    let ends = ends.clone();
    model.veto(move |answer| vetoed(&ends, answer, is_neat));
    model
}

/// Each loop, and in a neat answer each path that runs beside itself.
fn vetoed(ends: &Grid<usize>, answer: &Grid<char>, is_neat: bool) -> Vec<Vec<Cell>> {
    let sides = answer.map(|sign| JOINTS.iter().position(|own| own == sign).unwrap_or(0));
    let are_joined =
        |one, other| (0..4).any(|side| sides[one] >> side & 1 == 1 && answer.beside(one, side) == Some(other));
    let mut groups = answer.regions(are_joined);
    groups.retain(|cells| {
        let touches = |&cell: &Cell| {
            answer.neighbours(cell).any(|other| !are_joined(cell, other) && cells.binary_search(&other).is_ok())
        };
        cells.len() > 1 && cells.iter().all(|&cell| ends[cell] == 0) || is_neat && cells.iter().any(touches)
    });
    groups
}
