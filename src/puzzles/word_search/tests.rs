use fastrand::Rng;

use super::*;
use crate::puzzles::Dictionary;

#[test]
fn a_puzzle_is_the_same_however_it_is_typed() {
    let clean = Puzzle::new(&["MOLEX", "SEAOX", "QWERT", "ZOWLS"], &["mole", "sea ox", "owl"]).unwrap();
    for text in [
        "MOLEX\nSEAOX\nQWERT\nZOWLS\n\nmole\nsea ox\nowl",
        "molex\r\nseaox\r\nqwert\r\nzowls\r\nmole\r\nsea ox\r\nowl\r\n",
        "Animals\nMOLEX\nSEAOX\nQWERT\nZOWLS\nWords: mole, sea ox, owl",
        "My zoo puzzle\n\nMOLEX\n\nSEAOX\n\nQWERT\n\nZOWLS\n\nWORDS\n\n1. mole\n\n2. sea ox\n\n3. owl",
        "MOLEX\nSEAOX\n\nQWERT\nZOWLS\n\n- mole\n- sea ox\n- owl",
        "ZOO,,,,\nM,O,L,E,X\nS,E,A,O,X\n,,,,\nQ,W,E,R,T\nZ,O,W,L,S\n,,,,\nmole,sea ox,,,\nowl,,,,",
        "```\nM O L E X\nS E A O X\nQ W E R T\nZ O W L S\nmole    sea ox    owl\n```",
    ] {
        assert_eq!(Puzzle::parse(text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_shape_is_the_same_however_it_is_typed() {
    let clean = Puzzle::new(&["..F..", ".DOX.", "BWXZQ", ".LKJ."], &["fox"]).unwrap();
    assert_eq!(clean.solve()[0].placements, [Placement { from: (0, 2), to: (2, 2) }]);
    for text in [
        "A kite\r\n    F\r\n  D O X\r\nB W X Z Q\r\n  L K J\r\nWords: fox\r\n",
        "  f\n dox\nbwxzq\n lkj\n\nfox\n(Words run in any direction.)",
        ",,F,,\n,D,O,X,\nB,W,X,Z,Q\n,L,K,J,\n,,,,\nfox,,,,",
        ". . F . .\n. D O X .\nB W X Z Q\n. L K J .\nfox",
    ] {
        assert_eq!(Puzzle::parse(text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn accents_count_only_where_a_word_is_there_with_them() {
    let puzzle = Puzzle::new(&["ANOXX", "AÑOXX", "OEUFX", "CAFÉX"], &["año", "œuf", "cafe", "ано"]).unwrap();
    let rows = |finding: Finding| finding.placements.iter().map(|place| place.from.0).collect_vec();
    assert_eq!(puzzle.solve().into_iter().map(rows).collect_vec(), [vec![1], vec![2], vec![3], vec![]]);
}

#[test]
fn a_bad_grid_says_what_is_wrong() {
    for (text, words) in [
        ("MOLEX\nSEAO\nQWERT\n\nmole", "row 2 has 4 letters"),
        ("MOLE\nSEAOX\nQWERT\n\nmole", "row 2 has 5 letters, and row 1 has 4"),
        ("MOLEX\nSEAOX\nQWER\nWords: mole", "row 3 has 4 letters"),
        ("M O L E\nS E A\nmole", "row 2 has 3 letters"),
        ("just some prose", "no grid"),
        (&"AB\n".repeat(201), "up to 200 rows"),
    ] {
        assert!(Puzzle::parse(text).unwrap_err().to_string().contains(words), "{text}");
    }
}

#[test]
fn finds_every_placement_and_no_other() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let (height, width, length) = (rng.usize(1..6), rng.usize(1..6), rng.usize(1..5));
        let mut text = |length| (0..length).map(|_| rng.char('A'..='C')).collect::<String>();
        let (rows, word) = ((0..height).map(|_| text(width)).collect_vec(), text(length));
        let puzzle = Puzzle::new(&rows, &[&word]).unwrap();
        let is_straight = |(from, to): &(Cell, Cell)| {
            let (down, across) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
            down == across || down.min(across) == 0
        };
        let runs = iproduct!(puzzle.grid.cells(), puzzle.grid.cells().collect_vec()).filter(is_straight);
        let spells_it = |run: &Placement| run.cells().map(|cell| puzzle.grid[cell]).eq(word.chars());
        let expected = runs.map(|(from, to)| Placement { from, to }).filter(spells_it).count();
        let found = puzzle.solve().remove(0).placements;
        assert!(found.len() == expected.min(MOST_PLACEMENTS) && found.iter().all(spells_it), "{rows:?} {word}");
    }
}

#[test]
fn guesses_put_long_words_first_and_names_before_filler() {
    let puzzle = Puzzle::new(&["QLANTERNZ", "XJVKQWZPF", "ZNOTSNIWQ", "KQXZJCATV"], &[""; 0]).unwrap();
    let guesses = puzzle.guesses_within(Dictionary::english(), &crate::puzzles::Budget::full()).unwrap();
    let rank = |wanted: &str| guesses.iter().position(|(word, _)| word == wanted).unwrap();
    assert!(rank("LANTERN") == 0 && rank("WINSTON") < 20 && rank("CAT") < rank("XJVK"), "{:?}", rank("WINSTON"));
}
