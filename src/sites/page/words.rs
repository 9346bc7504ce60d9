//! Marking the words of a word search, in whichever way the page takes one.

use std::{convert::Infallible, sync::Arc, time::Duration};

use itertools::Itertools;

use super::{
    bank::WordHunt,
    finish::{Ending, Standing},
    view::{Play, Seen},
};
use crate::{
    browser::{Action, ENTER},
    puzzles::Cell,
    sites::{
        Halt,
        round::{End, Goal, Move},
    },
};

/// Some pages light up a wrong word for a moment too.
const TRIAL_ECHO: Duration = Duration::from_millis(700);

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
enum Way {
    #[strum(to_string = "drag")]
    Drag,
    #[strum(to_string = "click both ends")]
    Ends,
    #[strum(to_string = "click each letter")]
    Letters,
    #[strum(to_string = "click each letter, then enter")]
    LettersThenEnter,
}

#[derive(Clone)]
struct Words {
    hunt: Arc<WordHunt>,
    start: Seen,
    way: Way,
    /// The key, or the button that the page has for it.
    enter: Action,
    /// The list does not show which words are found, so their cells must.
    goes_by_cells: bool,
    /// How often each word has been marked.
    tries: Vec<usize>,
    /// A click may have been lost, so that the page takes a word's start for the end of another.
    is_out_of_step: bool,
    has_made_all: bool,
}

impl Words {
    /// A word may lie in several places, of which the page knows one.
    fn place(&self, word: usize, tries: usize) -> &[Cell] {
        let places = &self.hunt.words[word].places;
        &places[tries % places.len()]
    }

    fn is_lit(&self, word: usize, board: &Seen) -> bool {
        let is_lit = |place: &Vec<_>| place.iter().all(|&cell| !board.looks()[cell].is_like(&self.start.looks()[cell]));
        self.hunt.words[word].places.iter().any(is_lit)
    }

    fn is_ours(&self, board: &Seen) -> bool {
        board.is_drawn || board.texts() == self.start.texts()
    }

    fn left(&self, board: &Seen) -> Vec<usize> {
        let ticked = self.hunt.ticked(&self.start, board);
        let is_found =
            |word: usize| self.tries[word] > 0 && (ticked[word] || self.goes_by_cells && self.is_lit(word, board));
        (0..self.tries.len()).filter(|&word| !is_found(word)).collect()
    }

    /// Once every word has been tried.
    fn standing(&self, board: &Seen) -> Standing {
        let tried = Self { tries: vec![1; self.tries.len()], ..self.clone() };
        match tried.left(board).len() {
            _ if !self.is_ours(board) || self.goes_by_cells && board.cover().is_some() => Standing::Gone,
            0 if self.hunt.missing.is_empty() => Standing::Whole,
            1 => Standing::Lacking,
            _ => Standing::Gone,
        }
    }

    fn steps(&self, board: &Seen, word: usize, is_first: bool) -> Move {
        let cells = self.place(word, self.tries[word]);
        let (clicks, ends) =
            (cells.iter().map(|&cell| board.click(cell)), [cells[cells.len() - 1], cells[0], cells[cells.len() - 1]]);
        match self.way {
            Way::Drag => vec![Action::Drag(cells.iter().map(|&cell| board.target(cell)).collect())],
            Way::Ends => ends
                .into_iter()
                .skip(usize::from(!(is_first && self.is_out_of_step)))
                .map(|cell| board.click(cell))
                .collect(),
            Way::Letters => clicks.collect(),
            Way::LettersThenEnter => clicks.chain([self.enter.clone()]).collect(),
        }
    }

    async fn probe(&mut self, play: &mut Play<'_, '_>, mut board: Seen) -> Result<Seen, End> {
        let word = (0..self.tries.len()).min_by_key(|&word| self.hunt.words[word].places.len()).unwrap_or(0);
        let ways = play.view.recipe.ways::<Way>().into_iter().flat_map(|way| [(way, false), (way, true)]);
        for (way, is_again) in ways.filter(|&(way, is_again)| !is_again || matches!(way, Way::Drag | Way::Ends)) {
            (self.way, self.is_out_of_step) = (way, is_again);
            let mut actions = self.steps(&board, word, true);
            if is_again && way == Way::Drag {
                play.slow_down();
                play.slow_down();
            } else if way != Way::Drag {
                actions = Itertools::intersperse(actions.into_iter(), Action::Pause(TRIAL_ECHO / 8)).collect();
            }
            play.act(&actions).await?;
            (self.tries[word], self.is_out_of_step) = (self.tries[word] + 1, false);
            board = play.watch(TRIAL_ECHO, |board| !self.left(board).contains(&word)).await?;
            self.goes_by_cells =
                self.left(&board).contains(&word) && matches!(way, Way::Drag | Way::Ends) && self.is_lit(word, &board);
            if !self.left(&board).contains(&word) {
                return Ok(board);
            }
            play.speed_up();
        }
        Err(Halt::Page(format!(
            "the board was read, but takes {} neither by a drag nor by clicks",
            self.hunt.words[word].word
        ))
        .into())
    }
}

impl Goal<Seen> for Words {
    fn moves(&self, board: &Seen) -> Result<Vec<Move>, Halt> {
        if self.has_made_all && self.standing(board) == Standing::Gone {
            return Ok(Vec::new());
        } else if !self.is_ours(board) {
            return Err(Halt::Page("the board has changed into another".into()));
        }
        Ok(self.left(board).into_iter().enumerate().map(|(place, word)| self.steps(board, word, place == 0)).collect())
    }

    fn note_made(&mut self, board: &Seen, count: usize) {
        let left = self.left(board);
        self.has_made_all = count == left.len();
        left[..count].iter().for_each(|&word| self.tries[word] += 1);
    }

    fn note_seen(&mut self, board: &Seen) {
        self.is_out_of_step = self.left(board).iter().any(|&word| self.tries[word] > 1);
    }

    fn stuck(&self, board: &Seen, _: usize) -> Result<(), Halt> {
        let left = self.left(board).into_iter().map(|word| &self.hunt.words[word].word).join(", ");
        Err(Halt::Page(format!("the page does not take {left} by \"{}\"", self.way)))
    }
}

pub(super) async fn play(play: &mut Play<'_, '_>, hunt: WordHunt) -> Result<Infallible, End> {
    let start = play.watch(TRIAL_ECHO, |board| board.is_still).await?;
    let (tries, missing) = (vec![0; hunt.words.len()], hunt.missing.join(", "));
    let (controls, labels) = (play.view.all_controls(), &play.view.config.labels);
    let button = controls.labelled(&labels.check, labels).find(|own| own.is_button);
    let enter = button.map_or(Action::Keys(ENTER.into()), |own| Action::click(own.target.clone()));
    let mut goal = Words {
        hunt: Arc::new(hunt),
        start: start.clone(),
        way: Way::Drag,
        enter,
        goes_by_cells: false,
        tries,
        is_out_of_step: false,
        has_made_all: false,
    };
    play.end_dry_run(&goal.moves(&start)?.concat()).await?;
    let board = goal.probe(play, start).await?;
    super::note_input(play, goal.way);
    // A picture costs time, in which a page may go on to its next puzzle.
    play.view.needs.looks = goal.goes_by_cells;
    let words = goal.clone();
    let judge = move |board: &Seen| words.standing(board);
    let board = super::fill_in(play, &mut goal, board, judge.clone()).await?;
    match Ending::begin(play, board, judge).await?.conclude(play).await {
        Err(End::Halted(Halt::Page(_))) if !missing.is_empty() => {
            Err(Halt::Page(format!("{missing} could not be found in the grid as it was read")).into())
        }
        ended => ended,
    }
}
