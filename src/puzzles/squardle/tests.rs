use fastrand::Rng;
use itertools::{Itertools, iproduct};
use strum::IntoEnumIterator;

use super::{
    board::{ALL, Cells},
    boards::{Boards, entries},
    finish::{Finish, Spellings},
    *,
};
use crate::puzzles::{Budget, wordle::Lists};

/// ```text
/// a b c d e
/// f . g . a
/// a h i h j
/// k . l . m
/// n o p q a
/// ```
const BOARD: &str = "abcde ahihj nopqa afakn cgilp eajma";

fn word(text: &str) -> Word {
    text.parse().unwrap()
}

fn board() -> Board {
    BOARD.parse().unwrap()
}

/// With two letters at the crossings, a few words make many boards.
fn random_words(count: usize, rng: &mut Rng) -> Vec<Word> {
    let mut letter = |at: usize| b'a' + rng.u8(..if at.is_multiple_of(2) { 2 } else { 7 });
    (0..count).map(|_| Word(std::array::from_fn(&mut letter))).sorted().dedup().collect()
}

fn every_board(words: &[Word]) -> Vec<Board> {
    let with_rows = |rows: [&Word; 3]| {
        let columns =
            [0, 2, 4].map(|at| words.iter().filter(move |word| (0..3).all(|row| word.0[2 * row] == rows[row].0[at])));
        let [left, middle, right] = columns.map(Vec::from_iter);
        iproduct!(left, middle, right)
            .filter_map(|(left, middle, right)| {
                Board::new([rows[0], rows[1], rows[2], left, middle, right].map(|word| *word)).ok()
            })
            .collect_vec()
    };
    iproduct!(words, words, words).flat_map(|rows| with_rows(rows.into())).collect()
}

#[test]
fn hints_count_copies_without_using_them_up() {
    for (line, turn) in [
        (0, "abcde G G G G G / G W W W W"),
        (0, "zaapj B Y01 Y01 W R10 / B O21 G W W"),
        (2, "hghlh Y02 W Y02 W Y02 / W G Y02 G W"),
        (4, "aaaaa O11 Y01 Y01 Y01 G / O21 G O21 R20 G"),
        (2, "bdkfm W W W W R10 / Y01 W W W W"),
    ] {
        let judged = board().judge(Line::new(line).unwrap(), word(&turn[..5]));
        assert_eq!(judged.to_string(), turn);
    }
}

#[test]
fn solved_lines_are_skipped_and_the_first_five_words_earn_a_guess() {
    let (mut turns, mut standings) = (Vec::new(), Vec::new());
    for guess in ["abcde", "zzzzz", "nopqa", "afakn", "ahihj", "eajma", "zzzzz", "cgilp"] {
        turns.push(board().judge(Standing::after(&turns).line.unwrap(), word(guess)));
        let Standing { line, guesses_left, .. } = Standing::after(&turns);
        standings.push((line.map(Line::index), guesses_left));
    }
    let lines = [Some(2), Some(4), Some(0), Some(2), Some(4), Some(2), Some(2), None];
    assert_eq!(standings, lines.into_iter().zip([10, 9, 9, 9, 9, 9, 8, 7]).collect_vec());
}

#[test]
fn the_boards_that_fit_are_those_that_brute_force_finds() {
    let (mut rng, mut several, mut none) = (Rng::with_seed(1), 0, 0);
    for _ in 0..3 {
        let words = random_words(11, &mut rng);
        let (all, entries) = (every_board(&words), entries(&words));
        for round in 0..40 {
            let secret = rng.choice(&all).unwrap();
            let mut turns = (0..round % 4)
                .map(|_| secret.judge(Line::ALL[rng.usize(..3)], Word(std::array::from_fn(|_| b'a' + rng.u8(..8)))))
                .collect_vec();
            for turn in &mut turns {
                (0..rng.usize(..12))
                    .for_each(|_| [&mut turn.row, &mut turn.column][rng.usize(..2)][rng.usize(..5)] = Hint::Unknown);
                if rng.u8(..5) == 0 {
                    turn.row[rng.usize(..5)] =
                        rng.choice(["G", "W", "B", "Y", "Y2", "R", "R2", "O"]).unwrap().parse().unwrap();
                }
            }
            let fits = |board: &&Board| {
                turns.iter().all(|turn| {
                    let truth = board.judge(turn.line, turn.guess);
                    turn.hints().zip(truth.hints()).all(|(seen, truth)| seen.2 == Hint::Unknown || seen == truth)
                })
            };
            let expected = all.iter().filter(fits).map(Board::words).sorted().collect_vec();
            let found = Boards::fitting(&turns, &entries, 100_000, 0, &Budget::full());
            assert_eq!(
                found.sample.iter().map(|(board, _)| board.words()).sorted().collect_vec(),
                expected,
                "{turns:?}"
            );
            assert!(found.is_complete && found.count == expected.len() as f64);
            several += usize::from(!turns.is_empty() && expected.len() > 1);
            none += usize::from(expected.is_empty());
        }
    }
    assert!(several > 20 && none > 10, "{several} {none}");
}

#[test]
fn a_sample_estimates_how_many_boards_there_are() {
    let entries = entries(&random_words(16, &mut Rng::with_seed(2)));
    let [all, some] = [1_000_000, 400].map(|room| Boards::fitting(&[], &entries, room, 0, &Budget::full()));
    assert!(all.is_complete && !some.is_complete && some.sample.len() == 400);
    assert!((some.count / all.count - 1.0).abs() < 0.25, "{} {}", some.count, all.count);
}

#[test]
fn a_known_board_takes_as_few_guesses_as_trying_every_word_does() {
    let (mut rng, mut lengths) = (Rng::with_seed(3), Vec::new());
    let words = random_words(60, &mut rng);
    let spellings = Spellings::new(&words);
    for (board, _) in Boards::fitting(&[], &entries(&words), 30, 0, &Budget::full()).sample {
        let (open, last) = (ALL & rng.u32(..), Line::ALL[rng.usize(..3)]);
        let hits = Line::ALL.map(|line| words.iter().map(|&word| open & board.hits(line, word)).unique().collect_vec());
        let (mut states, mut fewest) = (vec![(open, last)], 0);
        while states.iter().all(|&(open, _)| open != 0) {
            let after = |&(open, last): &(Cells, Line)| {
                let line = last.next(!open).unwrap();
                hits[line.index() / 2].iter().map(move |hits| (open & !hits, line))
            };
            (states, fewest) = (states.iter().flat_map(after).unique().collect(), fewest + 1);
        }
        assert_eq!(Finish::new(&board, &spellings).guesses(open, last), fewest, "{board} {open:b} {last:?}");
        lengths.push(fewest);
    }
    assert!((3..=5).all(|length| lengths.contains(&length)), "{lengths:?}");
}

#[test]
fn both_strategies_win_generated_boards_with_legal_words() {
    let lists = Lists::new(random_words(12, &mut Rng::with_seed(4)), vec![word("cdefg")]).unwrap();
    let boards = (0..3).map(|seed| Board::generate(&lists, seed).unwrap()).collect_vec();
    assert!(boards.iter().map(Board::words).all_unique());
    for strategy in Strategy::iter() {
        let player = Player::new(&lists, strategy).opening(Some(word("cdefg")));
        for board in &boards {
            let turns = player.play(board);
            assert_eq!((turns[0].guess, Standing::after(&turns).line), (word("cdefg"), None), "{board}");
            assert!(turns.iter().all(|turn| lists.takes(turn.guess)));
            let end = player.advise(&turns).unwrap();
            assert_eq!((end.guess, end.boards, end.likeliest), (None, 1, *board));
        }
    }
}

#[test]
fn a_word_outside_the_answers_is_sought_among_the_guesses() {
    let words = board().words();
    let player = Player::new(&Lists::new(words[..5].into(), words.into()).unwrap(), Strategy::Lookahead);
    assert!(player.advise(&[]).unwrap().is_beyond_answers);
    assert_eq!(Standing::after(&player.play(&board())).line, None);
}

#[test]
fn a_conflict_names_only_the_turns_that_clash() {
    let player = Player::new(&Lists::new(board().words().into(), Vec::new()).unwrap(), Strategy::Greedy);
    let conflict = |text| player.advise(&parse_turns(text).unwrap()).unwrap_err();
    let pair = conflict("abzzz ?G??? ?????\nzzzzz BBBBB BBBBB\nzzzzz BBBBB BBBBB\nafzzz ?G??? ?????");
    assert_eq!(pair.turns(), [0, 3]);
    assert!(pair.to_string().starts_with("no board fits turn 1 (abzzz ? G ? ? ? / ? ? ? ? ?) and turn 4 ("), "{pair}");
    assert_eq!(conflict("zzzzz BBBBB BBBBB\nahihj GGGGG GGGGG").turns(), [1]);
}

#[test]
fn lists_that_make_no_board_are_blamed_and_not_a_turn() {
    let lists = Lists::new(board().words()[..5].into(), Vec::new()).unwrap();
    assert_eq!(Board::generate(&lists, 0), None);
    for text in ["", "zzzzz BBBBB BBBBB"] {
        let conflict = Player::new(&lists, Strategy::Greedy).advise(&parse_turns(text).unwrap()).unwrap_err();
        assert_eq!(conflict.to_string(), "no board can be made from the word lists");
    }
}

#[test]
fn turns_are_the_same_however_they_are_typed() {
    let clean = "geese B Y02 O11 W G / B R10 O21 ? G\nclout G G B B B / R10 W B W Y01";
    for text in [
        clean,
        "Tuesday's Squardle\r\n\r\nGEESE BY2OWG BRO21?G\r\n\r\nCLOUT GGBBB RWBWY\r\n",
        "guess,row,column\n\"geese\",\"b y2 o w g\",\"b r o21 ? g\"\nclout,gg...,rw.wy",
        "1. geese: .y2owg | .r1o21?g\n2) clout\tgg…\trwbwy",
        "geese by2owg bro21?g / clout ggbbb rwbwy",
    ] {
        let turns = parse_turns(text).unwrap_or_else(|why| panic!("{text}: {why}"));
        assert_eq!((turns.iter().join("\n").as_str(), turns[1].line.index()), (clean, 2));
    }
    assert_eq!("ABCDE,AHIHJ,NOPQA\r\n\r\nafakn / cgilp / eajma".parse(), Ok(board()));
}

#[test]
fn bad_text_says_what_is_wrong() {
    let turn = "clout bbbbb bbbbb\n";
    assert_eq!(parse_turns(&turn.repeat(MAX_TURNS)).unwrap().len(), MAX_TURNS);
    for (text, words) in [
        (format!("raise\n{turn}"), "line 1: raise has 0 hints"),
        (format!("1. raise B W G\n{turn}"), "line 1: raise has 3 hints"),
        (format!("rase bbbbb bbbbb\n{turn}"), "line 1: \"rase\" is not a word"),
        (format!("{turn}raise bbbbb bbxbb"), "line 2: \"x\" is not a hint"),
        ("señor bbbbb bbbbb".into(), "other than A to Z"),
        ("raise ggggg ggggg\n".repeat(4), "line 4: the board was already solved"),
        (turn.repeat(MAX_TURNS + 1), "up to 30 turns"),
    ] {
        assert!(
            parse_turns(&text).is_err_and(|why| why.to_string().contains(words)),
            "{text}: {:?}",
            parse_turns(&text)
        );
    }
    for (text, words) in [
        (&BOARD[6..], "six words"),
        (&BOARD.replace("cgilp", "xgilp"), "abcde does not fit"),
        (&"aaaaa ".repeat(6), "must differ"),
    ] {
        assert!(text.parse::<Board>().unwrap_err().to_string().contains(words), "{text}");
    }
}

#[test]
fn random_text_is_refused_or_read_as_it_would_be_written() {
    let pieces = [
        "raise gwb?y ",
        "gwb?y ",
        "clout gwb?y ry2o.g ",
        "ro21y2.g ",
        "ñandu ",
        "O",
        "9",
        "…",
        "\n",
        "\r",
        "/",
        "é",
        "1.",
        "\0",
    ];
    let (mut rng, mut read) = (Rng::with_seed(5), 0);
    for _ in 0..2000 {
        let text: String = (0..rng.usize(..5)).map(|_| rng.choice(pieces).unwrap()).collect();
        assert!(text.parse::<Board>().is_err(), "{text}");
        if let Ok(turns) = parse_turns(&text) {
            read += turns.len();
            assert_eq!(parse_turns(&turns.iter().join("\n")), Ok(turns), "{text}");
        }
    }
    assert!(read > 10, "{read}");
}
