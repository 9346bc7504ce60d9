//! Reading a minefield: which cells are open, what they show, and how many mines there are.

use itertools::Itertools;

use crate::{
    puzzles::{
        Budget, Cell, Grid,
        minesweeper::{Advice, Field},
    },
    sites::page::{config::Labels, finish::Standing, view::Seen},
    vision::{Look, SeenBoard, rect},
};

/// The rows, columns and mines of the boards that most pages have.
const USUAL: [(usize, usize, usize); 5] = [(8, 8, 10), (9, 9, 10), (16, 16, 40), (16, 30, 99), (30, 16, 99)];

/// The share of a cell that opening it changes at least, and as a rule.
const SLIGHTEST_OPENING: f32 = 0.06;
const OPENING: f32 = 0.22;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Tile {
    Shut,
    Open(u8),
    /// A flag or a mine.
    Figure,
}

#[derive(Clone)]
pub(super) struct Minefield {
    pub start: Grid<Look>,
    /// In all, if the page says or the size suggests it.
    pub mines: Option<usize>,
    pub clicked: Vec<Cell>,
    /// The last click, if it may have been on a mine.
    pub guess: Option<Cell>,
    /// As they were before the last clicks.
    pub tiles: Grid<Tile>,
}

impl Minefield {
    fn tile(&self, board: &SeenBoard, cell: Cell) -> Tile {
        let (look, start, text) = (&board.looks()[cell], &self.start[cell], &board.texts()[cell]);
        if look.change(start) < SLIGHTEST_OPENING && look.figure < start.figure + 0.03 {
            return Tile::Shut;
        } else if !text.is_empty() && !board.is_drawn {
            return text.parse().ok().filter(|&number| number <= 8).map_or(Tile::Figure, Tile::Open);
        }
        let Some(chances) = board.ink(rect::scaled(board.cells[cell], 0.92)).and_then(|ink| ink.middle_digit()) else {
            return Tile::Open(0);
        };
        let (chance, number) =
            chances.into_iter().zip(0..9).fold((0.0, 0), |best, own| if own.0 > best.0 { own } else { best });
        if chance > 0.3 && (number > 0 || chance > 0.9) { Tile::Open(number) } else { Tile::Figure }
    }

    /// A cell is open only if a click opened it, perhaps by way of blanks. Anything else that has changed has been
    /// lit up, flagged or blown up, however much that may look like a digit.
    pub fn read(&self, board: &SeenBoard) -> Grid<Tile> {
        let seen = board.cells.map_cells(|cell, _| self.tile(board, cell));
        let mut tiles =
            seen.map(|&tile| if matches!(tile, Tile::Shut | Tile::Open(0)) { Tile::Shut } else { Tile::Figure });
        // A slight change may be the edge of a neighbour, and a true blank opens all around it.
        let is_doubtful = |cell: Cell| {
            board.looks()[cell].change(&self.start[cell]) < OPENING
                && seen.touching(cell).any(|other| seen[other] == Tile::Shut)
        };
        let mut open = self.clicked.clone();
        while let Some(cell) = open.pop() {
            match seen[cell] {
                Tile::Open(0) if is_doubtful(cell) || tiles[cell] == Tile::Open(0) => continue,
                Tile::Open(0) => open.extend(seen.touching(cell)),
                Tile::Open(_) if self.guess == Some(cell) && is_odd(board, &seen, cell) => continue,
                _ => {}
            }
            tiles[cell] = seen[cell];
        }
        tiles
    }

    pub fn field(tiles: &Grid<Tile>, mines: Option<usize>) -> Field {
        Field { numbers: tiles.map(|&tile| if let Tile::Open(number) = tile { Some(number) } else { None }), mines }
    }

    /// A count that does not fit was not that of the mines.
    pub fn advice(&self, tiles: &Grid<Tile>, budget: &Budget) -> Option<Advice> {
        [self.mines, None].into_iter().dedup().find_map(|mines| Self::field(tiles, mines).advise(budget).ok())
    }

    /// Whether cells that were open now show something else, as under a dialog or in a new game.
    pub fn is_hidden(&self, board: &Seen, tiles: &Grid<Tile>) -> bool {
        let is_lost = |(cell, &tile): (Cell, &Tile)| matches!(tile, Tile::Open(1..)) && tiles[cell] != tile;
        board.cover().is_some() || self.tiles.iter().filter(|&own| is_lost(own)).count() > 2
    }

    pub fn standing(&self, board: &Seen) -> Standing {
        let tiles = self.read(board);
        if self.is_hidden(board, &tiles) {
            return Standing::Gone;
        }
        let is_all_open = self.clicked.iter().all(|&cell| matches!(tiles[cell], Tile::Open(_)));
        let is_cleared = || {
            self.advice(&tiles, &Budget::full()).is_some_and(|advice| advice.safe.is_empty() && advice.guess.is_none())
        };
        if is_all_open && is_cleared() { Standing::Whole } else { Standing::Lacking }
    }

    /// Cells that no number touches may be mines, if the page says that it is won.
    pub fn may_be_won(&self, board: &Seen) -> bool {
        let tiles = self.read(board);
        let touches_number = |cell| tiles.touching(cell).any(|other| matches!(tiles[other], Tile::Open(_)));
        let is_cleared = |advice: Advice| {
            tiles.iter().all(|(cell, tile)| {
                matches!(tile, Tile::Open(_)) || advice.mines.contains(&cell) || !touches_number(cell)
            })
        };
        self.is_hidden(board, &tiles) || Self::field(&tiles, None).advise(&Budget::full()).is_ok_and(is_cleared)
    }
}

/// Whether a cell looks unlike all others that were read as its number, as a mine would.
fn is_odd(board: &SeenBoard, seen: &Grid<Tile>, cell: Cell) -> bool {
    let (look, mut others) =
        (&board.looks()[cell], seen.cells_with(seen[cell]).filter(|&other| other != cell).peekable());
    let is_like = |other: &Look| other.ground.is_like(look.ground) && (other.figure - look.figure).abs() < 0.05;
    board.texts()[cell].parse::<u8>().is_err() | board.is_drawn
        && others.peek().is_some()
        && !others.any(|other| is_like(&board.looks()[other]))
}

/// A likely number in a line about mines, or else alone near the board, or else that of a usual board.
pub(super) fn count_of_mines(board: &SeenBoard) -> Option<usize> {
    let ((rows, columns), about) =
        (board.cells.size(), Labels(["mines", "mine", "bombs", "flags", "marked", "left"].map(String::from).into()));
    let is_likely = |count: &usize| (rows * columns / 14..=rows * columns * 3 / 10).contains(count);
    let near = rect::grown(board.bounds(), 5.0 * board.pitch().1);
    let lines = board.scene.lines().into_iter().filter(|line| rect::overlap(line.rect, near) && line.text.len() < 50);
    let lines =
        lines.filter(|line| board.scene.lineage(line.part).take(3).all(|part| !board.scene.parts[part].is_pressable));
    let lines = lines.filter(|line| {
        about.place_in(&line.text).is_some() || !line.text.contains(char::is_alphabetic) && !line.text.contains(':')
    });
    let counts = lines.flat_map(|line| {
        line.text
            .split(|sign: char| !sign.is_ascii_digit())
            .filter_map(|own| own.parse().ok())
            .filter(is_likely)
            .collect_vec()
    });
    let usual = USUAL.iter().find(|own| (own.0, own.1) == (rows, columns)).map(|own| own.2);
    counts.unique().at_most_one().ok().flatten().or(usual)
}
