use std::{fmt::Debug, str::FromStr};

use super::*;
use crate::{
    mangle,
    puzzles::{
        Dictionary, booger, calculator, circuits, gumball,
        logic::{self, Grammar, Heuristics, Record, Variant, VocabularyFile},
        picnic,
        ringers::Rings,
        skribbl::{Clues, Prompts},
        squardle, wacky, word_search,
        wordle::{self, Lists},
        wordtwist,
    },
};

const CASES: usize = 1500;

const LOGIC: &str =
    "Kites\nHeights: 20 ft, 40 ft\nFliers: Bram, and Cleo\nUnit: span = 20\n\n1. Cleo flew higher\nthan Bram.";

/// Whatever is read must be read the same once it is written out.
fn reads_back<T: PartialEq + Debug>(
    samples: &[&str],
    parse: fn(&str) -> Result<T, ParseError>,
    write: fn(&T) -> String,
) {
    mangle::check(samples, CASES, |text| {
        parse(text).inspect(|read| assert_eq!(parse(&write(read)).as_ref(), Ok(read))).is_ok()
    });
}

fn reads_back_as_shown<T: PartialEq + Debug + FromStr<Err = ParseError> + ToString>(samples: &[&str]) {
    reads_back(samples, T::from_str, T::to_string);
}

#[test]
fn damaged_boards_are_refused_or_read_back_the_same() {
    reads_back(&["3x2w:9c8va3h7", "Mine\n┌ ┐ ╷\n│ └ ┴"], circuits::Board::parse, ToString::to_string);
    reads_back_as_shown::<picnic::Board>(&["Picnic\n.v..\n.>H.\n..F.\n....", "1. >H\n2. F."]);
    reads_back_as_shown::<Rings>(&["Rings:\nflat\nluwa\nagot", "c d / o a / t g"]);
    reads_back_as_shown::<squardle::Board>(&["abcde fghij klmno apfqk crhsm etjuo"]);
    reads_back(&["My board\nQu A T\nE R I\nL O D", "naicstaierlodemp 31"], wordtwist::Board::parse, |board| {
        board.rows().iter().map(|row| row.join(" | ") + " /").join("\n")
    });
}

#[test]
fn damaged_turns_and_levels_are_refused_or_read_back_the_same() {
    reads_back(&["My game\n1. salet ..y.g\ncrane 🟩 ⬛ 🟨 ⬛ ⬛"], wordle::parse_history, |rows| {
        rows.iter().join("\n")
    });
    reads_back(&["1. raise B Y2 G O21 ? / B R W . Y\nclout gwb?yry2o.g"], squardle::parse_turns, |turns| {
        turns.iter().join("\n")
    });
    mangle::check(&["1122 1 0"], CASES, |text| {
        gumball::parse_turns(text).inspect_err(|why| assert!(why.line().is_some())).is_ok()
    });
    reads_back(&["Mine\n1122 1 green 0 reds\n2. 03ab (0, 2)"], gumball::parse_turns, |turns| turns.iter().join("\n"));
    reads_back_as_shown::<calculator::Button>(&["x-3", "12=>3", "[+]2", "x^2", "<Shift", "/4", "10"]);
    reads_back_as_shown::<calculator::Level>(&[
        "Level 9\nstart 0 goal 1,000 moves 3\nbuttons +2, x - 3, 1 => 2, Store portal 3 to 0",
    ]);
}

#[test]
fn damaged_puzzles_are_refused_or_have_answers_that_fit_them() {
    mangle::check(&["Level one\n?A.\nB?A"], CASES, |text| {
        let Ok(memory) = text.parse::<wacky::Memory<char>>() else { return false };
        assert!(memory.first().is_none_or(|first| memory.second(first) != Some(first)));
        true
    });
    mangle::check(&["target 5\n2..\n1?.\n235"], CASES, |text| {
        let cells = text.parse::<booger::Board>().map(|board| board.solve());
        cells.inspect(|cells| assert!(cells.as_ref().is_none_or(|cells| !cells.is_empty()))).is_ok()
    });
    let prompts = Prompts::parse("ice cream, ice crown, İce, cat");
    mangle::check(&["Mine\n___ _r___ 3 5\n_c_ _r___\nwrong: a, b\nice dream is close!", "c _ _"], CASES, |text| {
        let Ok(clues) = text.parse::<Clues>() else { return false };
        let length = clues.pattern().chars().count();
        assert!(clues.solve(&prompts).candidates.iter().all(|candidate| candidate.chars().count() == length));
        true
    });
    mangle::check(&["Zoo\nMOLE\nSEAO\nOWLS\n\nWords:\n1. mole\n2. owl", "M O\nS E\nmo, se"], CASES, |text| {
        let Ok(puzzle) = word_search::Puzzle::parse(text) else { return false };
        let mut placements = puzzle.solve().into_iter().flat_map(|finding| finding.placements);
        assert!(placements.all(|placement| placement.from.0.max(placement.to.0) < puzzle.rows().len()));
        true
    });
    mangle::check(&[LOGIC, "A:\n- x\n- y\n\nB\nv\nw\n\nClues\n\"x is v, surely.\","], CASES, |text| {
        let Ok(puzzle) = logic::Puzzle::parse(text) else { return false };
        let again = Record::from_json(&Record::from(puzzle.clone()).to_json()).unwrap().puzzle;
        assert_eq!(again.categories(), puzzle.categories());
        true
    });
    mangle::check(&["4x7 challenging"], CASES, |text| text.parse::<Variant>().is_ok());
}

#[test]
fn a_damaged_word_list_gives_only_words_that_it_has() {
    mangle::check(&["word,count\ncigar,12\nrebut,9", "['cigar', 'rebut']", "1. cigar\n- rebut"], CASES, |text| {
        let (small, words) = (text.to_lowercase(), Lists::words_in(text));
        assert!(words.iter().all(|word| small.contains(&word.to_string())));
        assert!(
            !Dictionary::parse(text).contains("cigar") || small.contains("cigar") && !Prompts::parse(text).is_empty()
        );
        word_search::Puzzle::parse_words(text).is_ok() && words.len() == 2
    });
}

#[test]
fn damaged_heuristics_are_refused_or_usable() {
    let vocabulary = "format = 1\n[define]\nn = 'not|never'\n[[negation]]\npattern = '{n}'\n[[comparative]]\n\
        larger = 'higher'\nsmaller = 'lower'\n[[unit]]\npattern = 'yards?'\nmeasures = 'ft'\nsize = 3.0";
    let puzzle = logic::Puzzle::parse(LOGIC).unwrap();
    mangle::check(&[vocabulary], 300, |text| {
        let heuristics = VocabularyFile::parse(text).and_then(|file| Heuristics::shipped().with_only(&file));
        heuristics.is_ok_and(|heuristics| puzzle.solve_with(&heuristics).is_ok())
    });
    mangle::check(&[Heuristics::GRAMMAR], 15, |text| Grammar::parse(text).is_ok());
}

#[test]
fn definitions_cannot_grow_without_end() {
    let doubling = (0..40).map(|step| format!("d{step:02} = '{{d{0:02}}}{{d{0:02}}}'\n", step + 1)).join("");
    let many = (0..201).map(|number| format!("d{number:02} = 'x'\n")).join("");
    for definitions in [doubling, many] {
        let refusal = VocabularyFile::parse(&format!("[define]\n{definitions}[[negation]]\npattern = '{{d00}}'"));
        assert!(refusal.unwrap_err().to_string().contains("[define] may have 200 entries"));
    }
}

#[test]
fn every_plain_form_refuses_a_text_past_the_limit() {
    let text = &" ".repeat(MAX_BYTES + 1);
    for fault in [
        logic::Puzzle::parse(text).err().map(|why| why.0),
        wordtwist::Board::parse(text).err(),
        circuits::Board::parse(text).err(),
        word_search::Puzzle::parse(text).err(),
        word_search::Puzzle::parse_words(text).err(),
        wordle::parse_history(text).err(),
        squardle::parse_turns(text).err(),
        squardle::parse_hints(text).err(),
        gumball::parse_turns(text).err(),
        text.parse::<picnic::Board>().err(),
        text.parse::<wacky::Memory<char>>().err(),
        text.parse::<booger::Board>().err(),
        text.parse::<Rings>().err(),
        text.parse::<Clues>().err(),
    ] {
        assert_eq!(fault.unwrap().to_string(), "a typed puzzle may be up to 4 MiB");
    }
}

#[test]
fn a_word_list_is_the_same_however_it_is_saved() {
    for list in [
        "cigar\rsea lion\rrebut",
        "[\"cigar\", \"sea lion\", \"rebut\"]",
        "[\n  'cigar',\n  'sea lion',\n  'rebut'\n]",
        "1. cigar\n2) sea lion\n3.\trebut",
        "```\n- cigar\n* sea lion\n• rebut\n```",
        "words;count\n\"cigar\";12\nsea lion;9\nrebut;3",
    ] {
        let words = listed(list).filter(|entry| entry.contains(char::is_alphabetic));
        assert_eq!(words.collect_vec(), ["cigar", "sea lion", "rebut"], "{list}");
    }
    assert_eq!(listed("cigar,rebut\nsissy,humph\nawake,blush").count(), 6);
}

#[test]
fn a_title_as_long_as_a_row_is_told_from_a_row_with_a_capital() {
    for (text, rows) in [
        ("Easy\nNAIC\nSTAI\nERLO\nDEMP", 4),
        ("Easy\n\nnaic\nstai\nerlo\ndemp", 4),
        ("Easy\nnaic\nstai\nerlo\ndemp", 5),
        ("Easy\n\nnaic\n\nstai\n\nerlo\n\ndemp", 5),
        ("Easy\n\nNaic\nStai\nErlo\nDemp", 5),
    ] {
        assert_eq!(wordtwist::Board::parse(text).unwrap().rows().len(), rows, "{text}");
        assert_eq!(text.parse::<Rings>().unwrap().rings().len(), rows, "{text}");
        assert_eq!(word_search::Puzzle::parse(&format!("{text}\n\nWords: a")).unwrap().rows().len(), rows, "{text}");
    }
    assert_eq!(wordtwist::Board::parse("Naic\nSTAI\nERLO\nDEMP").unwrap().size(), "4x4");
    assert_eq!(wacky::parse_rows("Day\n\n?A.\nB?A").unwrap().len(), 2);
    assert_eq!(wacky::parse_rows("Abc\n?A.\nB?A").unwrap().len(), 3);
}

#[test]
fn no_line_of_clues_is_passed_over() {
    let text = "c__\n".repeat(3000) + "__t";
    assert_eq!(text.parse::<Clues>().unwrap().pattern(), "c_t");
}
