use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::puzzles::Dictionary;

#[test]
fn a_board_is_the_same_however_it_is_typed() {
    let clean = Board::from_rows(&["QuATS", "ERIN", "LODE", "SNAP"]).unwrap();
    for text in [
        "quats\nerin\nlode\nsnap",
        "Quats\r\nErin\r\n\r\nLode\r\nSnap\r\n",
        "My board\n\nQu A T S\nE R I N\nL O D E\nS N A P",
        "Wordtwist\nQU,A,T,S,\nE,R,I,N,\nL,O,D,E,\nS,N,A,P,\n,,,,",
        "| Qu | A | T | S |\n|---|---|---|---|\n| E | R | I | N |\n| L | O | D | E |\n| S | N | A | P |",
        "QUATS / ERIN / LODE / SNAP",
        "quats erin lode snap",
        "quatserinlodesnap\t312",
        "Qu A T S E R I N L O D E S N A P",
    ] {
        assert_eq!(Board::parse(text).as_ref(), Ok(&clean), "{text}");
    }
    assert_eq!(Board::parse("Quat\nErin\nLode\nSnap").unwrap().rows()[0], ["Q", "U", "A", "T"]);
}

#[test]
fn a_cube_may_have_two_letters_or_none() {
    for text in ["# Th E\nA N M\nX Y Z", "#,th,e\r\na,n,m\r\nx,y,z", "# Cubes\n#ThE\nANM\nXYZ"] {
        let board = Board::parse(text).unwrap();
        assert_eq!(board.rows()[0], ["#", "Th", "E"], "{text}");
        let dictionary = Dictionary::new(["them", "than", "hem", "tan"]);
        let words = board.solve(&dictionary, Scoring::Boggle).into_iter().map(|found| found.word).collect_vec();
        assert_eq!((words, board.score(&dictionary, Scoring::Boggle)), (vec!["THAN".into(), "THEM".into()], 2));
    }
    assert_eq!(Board::parse("ThE\nANM\nXYZ").unwrap().rows()[0], ["T", "H", "E"]);
}

#[test]
fn a_bad_board_says_what_is_wrong() {
    for (text, words) in [
        ("ABC\nDEFG\nHIJK", "row 2 has 4 tiles"),
        ("ABCD\nEF3H", "'3' is not a letter"),
        ("ABCDEFGHIJK", "11 letters make no board"),
        ("", "no letters"),
        (&"ABCDEFGHI\n".repeat(9), "up to 8 rows"),
    ] {
        assert!(Board::parse(text).unwrap_err().to_string().contains(words), "{text}");
    }
}

#[test]
fn a_bare_q_is_qu_in_boggle_and_either_in_wordtwist() {
    let words = |board, scoring| {
        let found = Board::parse(board).unwrap().solve(&Dictionary::new(["qat", "quat"]), scoring);
        found.into_iter().map(|found| found.word).collect_vec()
    };
    assert_eq!(words("QA/TX", Scoring::Wordtwist), ["QUAT", "QAT"]);
    assert_eq!(words("QA/TX", Scoring::Boggle), ["QUAT"]);
    assert_eq!(words("QuA/TX", Scoring::Wordtwist), ["QUAT"]);
}

#[test]
fn any_walk_is_found_and_every_path_spells_its_word() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let (width, height) = (rng.usize(2..=8), rng.usize(2..=8));
        let rows = (0..height).map(|_| (0..width).map(|_| rng.char('A'..='E')).collect::<String>()).collect_vec();
        let touch = |one: Cell, other: Cell| one.0.abs_diff(other.0).max(one.1.abs_diff(other.1)) == 1;
        let spell = |path: &[Cell]| path.iter().map(|&(row, column)| &rows[row][column..=column]).join("");
        let mut walk = vec![(rng.usize(..height), rng.usize(..width))];
        for _ in 0..7 {
            let free = itertools::iproduct!(0..height, 0..width).filter(|cell| !walk.contains(cell));
            walk.extend(rng.choice(free.filter(|&cell| touch(cell, walk[walk.len() - 1])).collect_vec()));
        }
        let others = (0..50).map(|_| (0..rng.usize(3..7)).map(|_| rng.char('A'..='E')).collect());
        let dictionary = Dictionary::new(others.chain([spell(&walk)]));
        let found = Board::from_rows(&rows).unwrap().solve(&dictionary, Scoring::Boggle);
        assert!(
            found.iter().any(|found| found.word == spell(&walk)) && found.iter().map(|found| &found.word).all_unique()
        );
        assert!(found.is_sorted_by(|one, other| one.points >= other.points));
        for Word { word, path, .. } in found {
            assert!(
                spell(&path) == word && path.iter().all_unique() && path.is_sorted_by(|&one, &other| touch(one, other))
            );
        }
    }
}

/// Whether the rest of a word can be traced on from a path, by the rules alone.
fn can_trace(rows: &[Vec<String>], scoring: Scoring, rest: &str, path: &[Cell]) -> bool {
    let touches =
        |cell: &Cell| path.last().is_none_or(|last| last.0.abs_diff(cell.0).max(last.1.abs_diff(cell.1)) == 1);
    let mut free = itertools::iproduct!(0..rows.len(), 0..rows[0].len()).filter(touches);
    rest.is_empty()
        || free.any(|cell| {
            let readings = match (rows[cell.0][cell.1].as_str(), scoring) {
                ("Q", Scoring::Wordtwist) => ["Q", "QU"],
                ("Q" | "Qu", _) => ["QU"; 2],
                (letter, _) => [letter; 2],
            };
            let mut rests = readings.into_iter().dedup().filter_map(|reading| rest.strip_prefix(reading));
            !path.contains(&cell) && rests.any(|rest| can_trace(rows, scoring, rest, &[path, &[cell]].concat()))
        })
}

#[test]
fn the_words_and_the_score_are_those_of_tracing_each_word_by_itself() {
    const TILES: [&str; 8] = ["A", "H", "O", "U", "Z", "Q", "Qu", "#"];
    let (mut rng, mut scored) = (Rng::with_seed(2), 0);
    for scoring in [Scoring::Wordtwist, Scoring::Boggle].repeat(30) {
        let (width, height) = (rng.usize(1..=8), rng.usize(1..=8));
        let mut tiles = |count, between| (0..count).map(|_| rng.choice(TILES).unwrap()).join(between);
        let board = Board::from_rows(&(0..height).map(|_| tiles(width, " ")).collect_vec()).unwrap();
        let words = (0..60).map(|word| tiles(2 + word % 5, "").to_uppercase().replace('#', "A")).unique().collect_vec();
        let (dictionary, rows) = (Dictionary::new(&words), board.rows());
        let points = |word: &&String| scoring.points(word.len(), width * height);
        let expected = words.iter().filter(|word| points(word) > 0 && can_trace(&rows, scoring, word, &[]));
        let (expected, found) = (expected.sorted().collect_vec(), board.solve(&dictionary, scoring));
        assert_eq!(found.iter().map(|found| &found.word).sorted().collect_vec(), expected, "{rows:?}");
        assert_eq!(board.score(&dictionary, scoring), expected.iter().map(points).sum::<u32>(), "{rows:?}");
        scored += expected.len();
    }
    assert!(scored > 300, "{scored}");
}
