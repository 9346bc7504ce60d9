//! The entry loop and the watcher, by way of real players on fake pages.

use std::time::Instant;

use fastrand::Rng;
use itertools::Itertools;
use url::Url;

use super::{
    Said, Step,
    fake::{self, FakeSite, Played, setting_of, shown},
    verdict::{Message, Source, Watcher},
};
use crate::{
    browser::{Action, Pace},
    puzzles::{Grid, GridPuzzle, sudoku::Sudoku},
    sites::{
        Halt, LevelNumber,
        calculator::{self, CalculatorPlayer},
        grid::{self, GridPlayer},
    },
    vision::Element,
};

/// Is told each key and each press of Submit before the page is, and says whether the page gets it too.
type Fault = Box<dyn FnMut(&mut SudokuPage, &Action) -> bool + Send>;

struct SudokuPage {
    puzzle: Sudoku,
    cells: Grid<char>,
    chosen: usize,
    document: usize,
    has_board: bool,
    has_button: bool,
    won: Option<Element>,
    results: String,
    /// When each key came, and at what pace.
    keys: Vec<(Instant, Pace)>,
    /// Whether each answer was right.
    answers: Vec<bool>,
    fault: Option<Fault>,
}

impl SudokuPage {
    fn new(fault: impl FnMut(&mut Self, &Action) -> bool + Send + 'static) -> Self {
        let puzzle = Sudoku::generate(Sudoku::variants()[0], &mut Rng::with_seed(1));
        let (cells, results, fault) = (puzzle.signs(), String::new(), Some(Box::new(fault) as _));
        let (keys, answers) = (Vec::new(), Vec::new());
        Self {
            puzzle,
            cells,
            chosen: 0,
            document: 0,
            has_board: true,
            has_button: true,
            won: None,
            results,
            keys,
            answers,
            fault,
        }
    }

    fn empty_cells(&self) -> usize {
        self.cells.values().iter().filter(|&&sign| sign == '.').count()
    }

    async fn played(self, changes: &[(&'static str, &str)], dry_run: bool) -> Played<Self> {
        let settings = fake::settings("sudoku", include_str!("../../../config/sites/sudoku.toml"), changes);
        let player = GridPlayer::<Sudoku>::new(grid::Config::load(&settings, "sudoku").unwrap());
        fake::play(&player, &Sudoku::variants()[0], self, &settings, dry_run).await
    }
}

impl FakeSite for SudokuPage {
    fn document(&self) -> usize {
        self.document
    }

    fn open(&mut self, _: &Url) {
        self.document += 1;
    }

    fn elements(&mut self, setting: &str) -> Vec<Element> {
        let cell = |((row, column), sign): ((usize, usize), &char)| Element {
            rect: [column, row, column + 1, row + 1].map(|edge| 40.0 * edge as f32),
            ..shown(&sign.to_string().replace('.', ""))
        };
        match setting {
            "start" => vec![shown("Start")],
            "cells" if self.has_board => self.cells.iter().map(cell).collect(),
            "submit" if self.has_button => vec![shown("Submit")],
            "won" => Vec::from_iter(self.won.clone()),
            "results" => vec![shown(&self.results)],
            _ => Vec::new(),
        }
    }

    fn take(&mut self, action: &Action, pace: Pace) {
        match action {
            Action::Press(start) if setting_of(&start.selector) == "start" => return self.document += 1,
            Action::Click(cell, _) => return self.chosen = cell.index,
            Action::Keys(_) => self.keys.push((Instant::now(), pace)),
            Action::PressOnce(_) => self.answers.push(self.puzzle.check(&self.cells)),
            other => panic!("{other:?}"),
        }
        let mut fault = self.fault.take().unwrap();
        match (fault(self, action), action) {
            (false, _) => {}
            (true, Action::Keys(key)) => self.cells[(self.chosen / 9, self.chosen % 9)] = key.parse().unwrap(),
            (true, _) => self.won = Some(shown("Play again")),
        }
        self.fault = Some(fault);
    }
}

async fn play(fault: impl FnMut(&mut SudokuPage, &Action) -> bool + Send + 'static) -> Played<SudokuPage> {
    SudokuPage::new(fault).played(&[], false).await
}

/// With a judge that does this in place of its job.
async fn play_judged(judge: fn(&mut SudokuPage)) -> Played<SudokuPage> {
    play(move |page, action| matches!(action, Action::Keys(_)) || (judge(page), false).1).await
}

impl<S> Played<S> {
    /// As the ledger would have it, and why.
    fn outcome(&self) -> (&'static str, String) {
        let why = self.result.as_ref().err().map(Halt::to_string).unwrap_or_default();
        match self.progress.step() {
            Step::Judged(verdict) => {
                (if verdict.is_win() { "won" } else { "lost" }, verdict.loss().unwrap_or_default().into())
            }
            Step::Committed => ("unconfirmed", why),
            _ => ("error", why),
        }
    }
}

#[tokio::test]
async fn an_answer_that_lands_is_entered_once_and_submitted_once() {
    let (empty, played) = (SudokuPage::new(|_, _| true).empty_cells(), play(|_, _| true).await);
    assert_eq!((played.outcome().0, played.site.keys.len(), &played.site.answers[..]), ("won", empty, &[true][..]));
}

#[tokio::test]
async fn keys_that_are_dropped_or_go_astray_are_mended_before_the_one_submission() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let played = play(move |page, action| {
            let clues = page.puzzle.signs();
            if rng.u8(..20) == 0 {
                page.chosen = rng.choice(clues.values().iter().positions(|&clue| clue == '.').collect_vec()).unwrap();
            }
            !matches!(action, Action::Keys(_)) || rng.u8(..5) > 0
        });
        let played = played.await;
        assert_eq!((played.outcome().0, &played.site.answers[..]), ("won", &[true][..]), "seed {seed}");
    }
}

#[tokio::test]
async fn a_page_that_needs_a_slow_pace_gets_it() {
    let played = play(|page, _| page.keys.last().unwrap().1.pause_ms >= 200).await;
    let pauses = played.site.keys.iter().map(|(_, pace)| pace.pause_ms).dedup().collect_vec();
    assert_eq!((played.outcome().0, pauses), ("won", vec![0, 60, 200]));
}

#[tokio::test]
async fn a_page_that_was_only_busy_is_not_slowed_for() {
    let played = play(|page, _| page.keys.len() > 81 - 38).await;
    assert!(played.outcome().0 == "won" && played.site.keys.iter().all(|(_, pace)| *pace == Pace::default()));
}

#[tokio::test]
async fn a_cell_that_takes_nothing_stops_the_round_unsubmitted() {
    let mut deaf = None;
    let played = play(move |page, _| *deaf.get_or_insert(page.chosen) != page.chosen).await;
    let why = "1 cells do not take their sign (settings sites.sudoku.input and paces)";
    assert_eq!((played.outcome(), played.site.answers.len()), (("error", why.into()), 0));
}

#[tokio::test]
async fn a_board_that_cannot_be_read_back_is_not_submitted() {
    let played = play(|page, _| {
        page.has_board = page.empty_cells() > 1;
        true
    });
    let played = played.await;
    assert_eq!((played.outcome().0, played.site.answers.len()), ("error", 0));
    assert!(played.outcome().1.contains("no board of sudoku can be seen"));
}

#[tokio::test]
async fn a_dry_run_marks_each_empty_cell_and_enters_nothing() {
    let played = SudokuPage::new(|_, _| true).played(&[], true).await;
    assert!(matches!(played.result, Err(Halt::DryRunOver(_))));
    assert_eq!((played.site.keys.len(), played.site.answers.len()), (0, 0));
    assert_eq!(played.progress.marked().unwrap().len(), played.site.empty_cells());
}

#[tokio::test]
async fn the_hold_comes_before_the_move_that_completes_the_board_even_after_mending() {
    let (started, hold) = (Instant::now(), std::time::Duration::from_secs(2));
    let page = SudokuPage::new(move |page, _| {
        assert!(page.empty_cells() > 1 || started.elapsed() >= hold, "the board was completed early");
        page.keys.len() != 5
    });
    let mut played = page.played(&[("conduct.always", "true"), ("conduct.hold_smallest", "2")], false).await;
    assert!(played.outcome().0 == "won" && played.progress.stop_the_clock().hold > 0.0);
}

#[tokio::test]
async fn a_page_that_submits_itself_is_not_submitted_again() {
    let played = play(|page, _| {
        if page.empty_cells() == 1 {
            (page.document, page.has_board, page.won) = (9, false, Some(shown("Play again")));
        }
        true
    });
    let played = played.await;
    assert_eq!((played.outcome().0, played.site.answers.len()), ("won", 0));
}

#[tokio::test]
async fn a_missing_button_is_an_error_since_nothing_was_submitted() {
    let mut page = SudokuPage::new(|_, _| true);
    page.has_button = false;
    let (outcome, why) = page.played(&[], false).await.outcome();
    assert!(outcome == "error" && why.contains("sites.sudoku.selectors.submit"), "{why}");
}

#[tokio::test]
async fn anything_less_than_a_whole_win_is_none_and_is_not_submitted_again() {
    type Judge = fn(&mut SudokuPage);
    let judges: [(Judge, &str); 6] = [
        (|page| page.won = Some(shown("Play again")), "won"),
        (|_| {}, "unconfirmed"),
        (|page| page.won = Some(Element { is_shown: false, ..shown("Play again") }), "unconfirmed"),
        (|page| page.won = Some(Element { shown_text: String::new(), ..shown("Play again") }), "unconfirmed"),
        (|page| (page.won, page.cells) = (Some(shown("Play again")), page.puzzle.signs()), "unconfirmed"),
        (|page| (page.won, page.results) = (Some(shown("Play again")), "Sorry, no.".into()), "lost"),
    ];
    for (index, (judge, outcome)) in judges.into_iter().enumerate() {
        let played = play_judged(judge).await;
        assert_eq!((played.outcome().0, played.site.answers.len()), (outcome, 1), "judge {index}");
    }
}

#[tokio::test]
async fn a_sign_that_shows_before_the_button_is_pressed_is_not_believed() {
    for cells_left in [81, 1] {
        let played = play(move |page, action| {
            if page.empty_cells() <= cells_left {
                page.won = Some(shown(&format!("Player {} has won", page.keys.len() + page.answers.len())));
            }
            matches!(action, Action::Keys(_))
        });
        let played = played.await;
        assert_eq!((played.outcome().0, played.site.answers.len()), ("unconfirmed", 1));
    }
}

/// Goes from 0 to 4 by `+2`.
struct CalculatorPage {
    presses: i64,
    /// How many of them it takes.
    most_taken: i64,
    document: usize,
}

impl FakeSite for CalculatorPage {
    fn document(&self) -> usize {
        self.document
    }

    fn open(&mut self, _: &Url) {
        self.document += 1;
    }

    fn elements(&mut self, setting: &str) -> Vec<Element> {
        let taken = self.presses.min(self.most_taken);
        let text = match setting {
            "moves" => (2 - taken).to_string(),
            "goal" => "4".into(),
            "places" => (2 * taken).to_string(),
            "keys" => "+2".into(),
            // Even for a press that it dropped.
            "won" if self.presses == 2 => "You win!".into(),
            _ => return Vec::new(),
        };
        vec![shown(&text)]
    }

    fn take(&mut self, _: &Action, _: Pace) {
        self.presses += 1;
    }
}

#[tokio::test]
async fn a_last_move_that_commits_is_made_once_and_only_after_the_others_have_landed() {
    let settings = fake::settings("calculator", include_str!("../../../config/sites/calculator.toml"), &[]);
    let player = CalculatorPlayer { config: calculator::Config::load(&settings).unwrap() };
    for (most_taken, outcome, presses) in [(2, "won", 2), (1, "unconfirmed", 2), (0, "error", 1)] {
        let page = CalculatorPage { presses: 0, most_taken, document: 0 };
        let played = fake::play(&player, &LevelNumber(1), page, &settings, false).await;
        assert_eq!((played.outcome().0, played.site.presses), (outcome, presses));
    }
}

#[test]
fn whatever_a_page_says_a_win_has_every_condition() {
    let (mut rng, mut wins) = (Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let (mut watcher, mut before_commit, mut after_commit, mut latest) =
            (Watcher::default(), None, Vec::new(), Vec::new());
        let mut all = Vec::new();
        for look in 0..6 {
            if look > 0 && before_commit.is_none() && rng.bool() {
                watcher.commit();
                before_commit = Some(all.clone());
            }
            let message = |rng: &mut Rng| Message {
                is_win: rng.u8(..4) > 0,
                source: [Source::Element, Source::Text][rng.usize(..2)],
                words: rng.u8(..3).to_string(),
                stands_alone: true,
            };
            if rng.bool() {
                latest = (0..rng.usize(..3)).map(|_| message(&mut rng)).collect();
            }
            all.extend(latest.clone());
            after_commit.extend(before_commit.iter().flat_map(|_| latest.clone()));
            let (said, agrees) = (Said { messages: latest.clone(), ..Said::default() }, rng.u8(..4) > 0);
            let Some(verdict) = watcher.judge(said, true, agrees) else { continue };
            let old: &Vec<Message> = before_commit.as_ref().expect("a verdict needs a commit");
            let has_new_loss = after_commit.iter().any(|message| !message.is_win && !old.contains(message));
            let is_first_of_its_kind = |win: &Message| !old.iter().any(|old| old.is_win && old.source == win.source);
            assert_eq!(verdict.is_win(), !has_new_loss);
            assert!(!verdict.is_win() || agrees && latest.iter().any(|own| own.is_win && is_first_of_its_kind(own)));
            wins += usize::from(verdict.is_win());
            break;
        }
    }
    assert!(wins > 1000, "{wins}");
}

#[test]
fn a_glimpse_of_a_win_counts_unless_an_error_page_follows() {
    for is_error_page in [false, true] {
        let mut watcher = Watcher::default();
        watcher.judge(Said::default(), true, true);
        watcher.commit();
        assert_eq!(watcher.judge(Said::default().with_board_signs(Some("Yes".into()), None), true, true), None);
        let next = Said { document: "next".into(), failure: is_error_page.then_some(500), ..Said::default() };
        assert_eq!(watcher.judge(next, false, true).is_some_and(|verdict| verdict.is_win()), !is_error_page);
    }
}
