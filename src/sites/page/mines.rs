//! Minesweeper: open what is safe, read what that shows, and guess only when nothing is.

use std::{convert::Infallible, time::Duration};

use itertools::Itertools;
use serde_json::json;

use super::{
    config::Labels,
    finish::{Ending, Judge, Standing},
    view::{Play, Seen},
};
use crate::{
    browser::Action,
    puzzles::{
        Budget, Cell, Grid,
        minesweeper::{Advice, Field},
    },
    sites::{
        Halt,
        round::{ECHO, End, View},
    },
    vision::{Look, SeenBoard, rect},
};

/// The rows, columns and mines of the boards that most pages have.
const USUAL: [(usize, usize, usize); 5] = [(8, 8, 10), (9, 9, 10), (16, 16, 40), (16, 30, 99), (30, 16, 99)];

/// The share of a cell that opening it changes at least, and as a rule.
const SLIGHTEST_OPENING: f32 = 0.06;
const OPENING: f32 = 0.22;

/// Any click may open the rest, and a dialog must not get the next. So near the end they go one by one.
const LAST_CELLS: usize = 8;
const MOST_AT_ONCE: usize = 12;

/// For cells that open in a wave.
const SETTLING: Duration = Duration::from_secs(2);
const PASS_TIME: Duration = Duration::from_secs(2);

/// A way to play, as a recipe has it.
const BESIDE_NUMBERS: &str = "click, guessing beside numbers";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Tile {
    Shut,
    Open(u8),
    /// A flag or a mine.
    Figure,
}

#[derive(Clone)]
struct Minefield {
    start: Grid<Look>,
    /// In all, if the page says or the size suggests it.
    mines: Option<usize>,
    clicked: Vec<Cell>,
    /// The last click, if it may have been on a mine.
    guess: Option<Cell>,
    /// As they were before the last clicks.
    tiles: Grid<Tile>,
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
    fn read(&self, board: &SeenBoard) -> Grid<Tile> {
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

    fn field(tiles: &Grid<Tile>, mines: Option<usize>) -> Field {
        Field { numbers: tiles.map(|&tile| if let Tile::Open(number) = tile { Some(number) } else { None }), mines }
    }

    /// A count that does not fit was not that of the mines.
    fn advice(&self, tiles: &Grid<Tile>, budget: &Budget) -> Option<Advice> {
        [self.mines, None].into_iter().dedup().find_map(|mines| Self::field(tiles, mines).advise(budget).ok())
    }

    /// Whether cells that were open now show something else, as under a dialog or in a new game.
    fn is_hidden(&self, board: &Seen, tiles: &Grid<Tile>) -> bool {
        let is_lost = |(cell, &tile): (Cell, &Tile)| matches!(tile, Tile::Open(1..)) && tiles[cell] != tile;
        board.cover().is_some() || self.tiles.iter().filter(|&own| is_lost(own)).count() > 2
    }

    fn standing(&self, board: &Seen) -> Standing {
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
    fn may_be_won(&self, board: &Seen) -> bool {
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
fn count_of_mines(board: &SeenBoard) -> Option<usize> {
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

pub(super) async fn play(play: &mut Play<'_, '_>) -> Result<Infallible, End> {
    let mut board = play.watch(SETTLING, |board| board.is_still).await?;
    let mut field = Minefield {
        start: board.looks().clone(),
        mines: count_of_mines(&board),
        clicked: Vec::new(),
        guess: None,
        tiles: board.cells.map(|_| Tile::Shut),
    };
    let (mut guesses, way) = (0, if play.view.recipe.input == BESIDE_NUMBERS { BESIDE_NUMBERS } else { "click" });
    let flags = loop {
        let (tiles, own) = (field.read(&board), field.clone());
        let is_hidden = field.is_hidden(&board, &tiles);
        let rows = Minefield::field(&tiles, None).signs().row_texts();
        let (seen, has_blown_up) = (tiles.clone(), field.clicked.iter().any(|&cell| tiles[cell] == Tile::Figure));
        let advise = move |budget: &Budget| {
            let mut advice = own.advice(&seen, budget)?;
            let beside = advice
                .guess
                .filter(|_| way == BESIDE_NUMBERS)
                .and_then(|_| Minefield::field(&seen, own.mines).guess_beside_numbers(budget));
            advice.guess = advice.guess.map(|(cell, risk)| (beside.unwrap_or(cell), risk));
            Some(advice)
        };
        let advice = play.round.solve(move |budget| budget.unless_spent(advise(budget))).await?;
        let Some(Advice { safe, mines, guess }) = advice.filter(|_| !is_hidden && !has_blown_up) else {
            let own = field.clone();
            let mut ending =
                Ending::begin(
                    play,
                    None,
                    move |board| if own.may_be_won(board) { Standing::Gone } else { Standing::Lacking },
                )
                .await?;
            ending.watch(play, play.view.config.silence).await?;
            return Err(match has_blown_up || tiles.cells_with(Tile::Figure).count() > 2 {
                _ if is_hidden => play.unconfirmed(play.view.no_verdict()),
                true => play.concede("a mine went off"),
                false => Halt::Unsolved("the numbers, as they were read, contradict each other".into()).into(),
            });
        };
        play.round.notes().puzzle = Some(json!({ "grid": rows, "mines": field.mines }));
        let unopened = tiles.values().iter().filter(|tile| !matches!(tile, Tile::Open(_))).count();
        let undecided = unopened.saturating_sub(field.mines.unwrap_or(0).max(mines.len()));
        let is_near_end = undecided <= LAST_CELLS;
        let most = if is_near_end { 1 } else { MOST_AT_ONCE.min(undecided - LAST_CELLS) };
        let cells = safe.into_iter().chain(guess.map(|own| own.0)).take(most).collect_vec();
        field.tiles = tiles;
        if cells.is_empty() {
            break mines;
        }
        guesses += usize::from(guess.is_some() && !field.clicked.is_empty());
        play.round.notes().add_to_details("guesses", guesses);
        let is_first = field.clicked.is_empty();
        field.clicked.extend(&cells);
        field.guess = guess.map(|own| own.0);

        // If a guess far from any number is the round's last move, the next round makes none.
        let is_far =
            !is_first && guess.is_some() && !field.tiles.touching(cells[0]).any(|cell| field.tiles[cell] != Tile::Shut);
        if !is_first {
            play.view.recipe.input = if is_far { BESIDE_NUMBERS } else { way }.into();
        }
        let own = field.clone();
        play.believe_win_if(move |board| board.is_none_or(|board| own.may_be_won(board)));
        play.round.allow(PASS_TIME);
        play.turn(&cells.iter().map(|&cell| board.click(cell)).collect_vec(), is_near_end.then_some(0.0)).await?;
        let shut =
            |board: &Seen| field.read(board).cells_with(Tile::Shut).filter(|cell| cells.contains(cell)).collect_vec();
        play.watch(ECHO, |board| shut(board).is_empty()).await?;
        board = play.watch(SETTLING, |board| board.is_still).await?;
        let dropped = shut(&board);
        field.clicked.retain(|cell| !dropped.contains(cell));
        if !play.note_landing(dropped.len() * 2 < cells.len()) {
            return Err(Halt::Page("the board was read, but a click does not open a cell".into()).into());
        } else if is_first && dropped.is_empty() {
            super::note_input(play, way);
        }
    };

    let own = field.clone();
    let mut ending = Ending::begin(play, Some(board), move |board| own.standing(board)).await?;
    flag(play, &mut ending, flags, &field.start).await?;
    ending.conclude(play).await
}

/// Some pages wait for the flags. A plain click would set a mine off, so no way is tried that the page does not offer.
async fn flag(
    play: &mut Play<'_, '_>,
    ending: &mut Ending<impl Judge>,
    mut mines: Vec<Cell>,
    start: &Grid<Look>,
) -> Result<(), End> {
    let is_bare = |board: &Seen, cell: Cell| board.looks()[cell].is_like(&start[cell]);
    let has_shift = play.view.scene.words.iter().any(|word| word.text.to_lowercase().contains("shift"));
    let mut ways: Vec<fn(&Seen, Cell) -> Action> = vec![Seen::right_click];
    ways.extend(has_shift.then_some(Seen::shift_click as fn(&Seen, Cell) -> Action));
    let (mut is_proven, mut has_tried_mode) = (false, false);
    while let Some(board) = ending.whole_board().cloned() {
        mines.retain(|&cell| is_bare(&board, cell));
        if ways.is_empty()
            && !mines.is_empty()
            && !std::mem::replace(&mut has_tried_mode, true)
            && switch_to_flags(play).await?
        {
            ways.push(Seen::click);
        }
        let (Some(way), Some(&first)) = (ways.first(), mines.first()) else { break };
        let cells = &mines[..if is_proven { mines.len() } else { 1 }];
        play.risk(&cells.iter().map(|&cell| way(&board, cell)).collect_vec(), None).await?;
        ending.watch(play, ECHO / 2).await?;
        let is_lost = |&cell: &Cell| ending.board.as_ref().is_some_and(|board| is_bare(board, cell));
        if !is_proven && is_lost(&first) {
            ways.remove(0);
        } else if std::mem::replace(&mut is_proven, true) && !play.note_landing(!cells.iter().any(is_lost)) {
            return Err(play.unconfirmed(Halt::Page("some mines could not be flagged".into())));
        }
    }
    Ok(())
}

/// Presses a button that makes clicks put flags, and says whether there was one that showed the change.
async fn switch_to_flags(play: &mut Play<'_, '_>) -> Result<bool, End> {
    let switch = |play: &Play<'_, '_>| {
        let (controls, labels) = (play.view.all_controls(), &play.view.config.labels);
        let own = controls.labelled(&labels.flag_mode, labels).find(|own| own.is_button)?.clone();
        Some(((own.name, play.view.scene.parts[own.part].class.clone()), own.target))
    };
    let Some((before, target)) = switch(play) else { return Ok(false) };
    play.risk(&[Action::Press(target)], None).await?;
    play.glance().await?;
    Ok(switch(play).is_some_and(|(now, _)| now != before))
}
