//! The next guess after any history, and whole games.

use std::sync::OnceLock;

use itertools::Itertools;

use super::{
    Board, Line, Standing, Turn, Word,
    board::ALL,
    boards::{Boards, Entry, entries},
    finish::Spellings,
    plan::Outlook,
};
use crate::puzzles::{Budget, Cancelled, Conflict, wordle::Lists};

const OPENER: Word = Word(*b"raise");
const GREEDY_OPENERS: [Word; 3] = [Word(*b"crane"), Word(*b"mould"), Word(*b"fight")];

/// How many boards are kept in view. A sample can miss the few that fit, so a larger one is tried next.
const ROOMS: [usize; 2] = [4000, 60_000];

/// Twice what the game allows.
pub(crate) const MAX_TURNS: usize = 30;

/// How a guess is chosen.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::EnumIter, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Strategy {
    /// Weighs every legal word by the guesses that it leaves to make, and by what it tells.
    #[default]
    Lookahead,
    /// CRANE, MOULD and FIGHT, and then always a word of the likeliest board.
    Greedy,
}

/// A way to play.
pub struct Player {
    strategy: Strategy,
    opener: Option<Word>,
    guesses: Vec<Word>,
    /// The words of a board.
    answers: Vec<Entry>,
    /// Any guess in their place, for when no board of answers fits.
    other_answers: OnceLock<Vec<Entry>>,
    /// An opening move does without them.
    spellings: OnceLock<Spellings>,
}

/// What to guess next.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The word to play, and where it will be laid. `None` if every cell is green.
    pub guess: Option<(Word, Line)>,
    /// How many boards fit. Above a few thousand it is an estimate.
    pub boards: u64,
    /// One of the likeliest.
    pub likeliest: Board,
    /// No board of listed answers fits, so other words were let in.
    pub is_beyond_answers: bool,
}

impl Player {
    /// Words with letters other than A to Z are left out.
    pub fn new(lists: &Lists, strategy: Strategy) -> Self {
        let guesses: Vec<_> = lists.guesses().iter().copied().filter(|word| word.0.is_ascii()).collect();
        let (other_answers, spellings) = Default::default();
        Self { strategy, opener: None, guesses, answers: entries(lists.answers()), other_answers, spellings }
    }

    /// With another first guess.
    pub fn opening(self, opener: Option<Word>) -> Self {
        Self { opener, ..self }
    }

    /// The history may have any guesses.
    pub fn advise(&self, turns: &[Turn]) -> Result<Advice, Conflict> {
        Budget::in_full(|budget| self.advise_within(turns, budget))
    }

    pub(crate) fn advise_within(&self, turns: &[Turn], budget: &Budget) -> Result<Result<Advice, Conflict>, Cancelled> {
        budget.unless_spent(self.advice(turns, budget))
    }

    fn advice(&self, turns: &[Turn], budget: &Budget) -> Result<Advice, Conflict> {
        let Some((boards, is_beyond_answers)) = self.boards(turns, budget) else {
            return Err(Conflict::among(turns, "board", "turn", |turns| self.boards(turns, budget).is_some()));
        };
        let likeliest = boards.sample[0].0;
        // The same as the green hints, unless some were not seen.
        let green = turns.iter().fold(0, |green, turn| green | likeliest.hits(turn.line, turn.guess));
        let guess = Standing::with(turns, green).line.map(|line| {
            let opener = match self.strategy {
                Strategy::Lookahead => turns.is_empty().then_some(OPENER),
                Strategy::Greedy => GREEDY_OPENERS.get(turns.len()).copied(),
            };
            let opener = opener.filter(|word| self.guesses.binary_search(word).is_ok());
            let guess = self.opener.filter(|_| turns.is_empty()).or(opener).unwrap_or_else(|| match self.strategy {
                Strategy::Lookahead => {
                    let spellings = self.spellings.get_or_init(|| Spellings::new(&self.guesses));
                    Outlook { boards: &boards, turns, line, guesses: &self.guesses, spellings, budget }.best()
                }
                Strategy::Greedy => {
                    let [across, down] = [0, 3].map(|first| likeliest.words()[first + line.index() / 2]);
                    let fresh = |word| (likeliest.hits(line, word) & ALL & !green).count_ones();
                    if fresh(down) > fresh(across) { down } else { across }
                }
            });
            (guess, line)
        });
        Ok(Advice { guess, boards: boards.count.round() as u64, likeliest, is_beyond_answers })
    }

    /// The turns until the game is won or lost. They stop short if the board has a word that is in neither list.
    pub fn play(&self, secret: &Board) -> Vec<Turn> {
        let mut turns = Vec::new();
        while let Standing { line: Some(line), guesses_left: 1.., .. } = Standing::after(&turns)
            && let Ok(Advice { guess: Some((guess, _)), .. }) = self.advise(&turns)
        {
            turns.push(secret.judge(line, guess));
        }
        turns
    }

    fn boards(&self, turns: &[Turn], budget: &Budget) -> Option<(Boards, bool)> {
        let search = |entries: &[Entry]| some_boards(turns, entries, ROOMS, 0, budget);
        let beyond = || search(self.other_answers.get_or_init(|| entries(&self.guesses))).map(|boards| (boards, true));
        search(&self.answers).map(|boards| (boards, false)).or_else(beyond)
    }
}

fn some_boards(turns: &[Turn], entries: &[Entry], rooms: [usize; 2], seed: u64, budget: &Budget) -> Option<Boards> {
    let mut tries = rooms
        .into_iter()
        .take_while(|_| !budget.is_spent())
        .map(|room| Boards::fitting(turns, entries, room, seed, budget));
    tries.find(|boards| boards.is_complete || !boards.sample.is_empty()).filter(|boards| !boards.sample.is_empty())
}

impl Board {
    /// A random board of the lists' answers, with much the odds that the game gives it. `None` if there is none.
    pub fn generate(lists: &Lists, seed: u64) -> Option<Self> {
        let boards = some_boards(&[], &entries(lists.answers()), [ROOMS[0] / 4, ROOMS[1]], seed, &Budget::full())?;
        let mut rest = fastrand::Rng::with_seed(seed).f32();
        let drawn = boards.sample.iter().find_or_last(|(_, chance)| {
            rest -= chance;
            rest < 0.0
        });
        drawn.map(|&(board, _)| board)
    }
}
