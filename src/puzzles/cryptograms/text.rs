//! Reads a cryptogram, and the letters that a person knows.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde_json::Value;

use super::{Cryptogram, Key};
use crate::puzzles::{ParseError, Puzzle, drawing::Drawings, json, quoted, typed::check_size, typed_lines};

const MOST_SIGNS: usize = 5000;
const LONGEST_WORD: usize = 30;

static PAIR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b([A-Za-z]+) *(?:=|equals) *([A-Za-z]+)\b").expect("valid pattern"));

impl Puzzle for Cryptogram {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|argument| !argument.contains(char::is_alphabetic));

    /// A line with pairs such as `Q=E` gives known letters. Over a text in capitals, a line with small letters is a title.
    fn from_text(text: &str) -> Result<Self, ParseError> {
        check_size(text)?;
        let (hints, lines): (Vec<_>, Vec<_>) =
            typed_lines(text).filter(|line| !line.is_empty()).partition(|line| PAIR.is_match(line));
        let has_small = |line: &str| line.contains(char::is_lowercase);
        let has_title = matches!(&lines[..], [first, rest @ ..] if has_small(first) && !rest.is_empty() && !has_small(&rest.concat()));
        let pairs = hints.iter().flat_map(|line| PAIR.find_iter(line)).map(|pair| pair.as_str());
        let cipher = if lines.is_empty() {
            PAIR.replace_all(text, "").into_owned()
        } else {
            lines[has_title.into()..].join(" ")
        };
        Self::new(&cipher)?.knowing(pairs)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let puzzle = Self::new(json["text"].as_str().ok_or_else(|| json::must_be("text", "a text"))?)?;
        match &json["known"] {
            Value::Null => Ok(puzzle),
            Value::Object(pairs) => {
                puzzle.knowing(pairs.iter().map(|(cipher, plain)| format!("{cipher}={}", json::plain(plain))))
            }
            _ => Err(json::must_be("known", r#"an object such as {"Q": "E"}"#)),
        }
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let boxes = |caption, plain| super::drawing::boxes(caption, self.text(), plain);
        let answer = play["solution"].as_str().map(|plain| boxes("The text, over its cipher", Some(plain)));
        Some(Drawings { puzzle: boxes("The cipher", None), answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"text": "UIF DBU", "known": {"U": "T"}}"#.into(), "Mine\nUIF DBU\nUIF=THE".into()]
    }
}

impl Cryptogram {
    pub fn new(text: &str) -> Result<Self, ParseError> {
        let puzzle = Self { text: text.split_whitespace().join(" "), known: Key::EMPTY };
        let fault = if puzzle.text.chars().count() > MOST_SIGNS {
            format!("a cryptogram may have up to {MOST_SIGNS} signs")
        } else if let Some(letter) =
            puzzle.text.chars().find(|sign| sign.is_alphabetic() && !sign.is_ascii() || sign.is_control())
        {
            format!("it has {letter:?}, and only the letters A to Z can be solved")
        } else {
            match puzzle.sentences().iter().flatten().map(Vec::len).max() {
                None => "there is no letter in it".to_owned(),
                Some(..=LONGEST_WORD) => return Ok(puzzle),
                Some(_) => format!("a word may have up to {LONGEST_WORD} letters, so the spaces must be kept"),
            }
        };
        Err(ParseError::new(fault))
    }

    /// Each pair is of letters or of whole words, with the cipher's first: `Q=E`, or `UIF=THE`.
    pub fn knowing(mut self, pairs: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, ParseError> {
        for pair in pairs {
            let (pair, capitals) = (pair.as_ref().trim(), self.text.to_ascii_uppercase());
            let fault = |what| ParseError::new(format!("{} {what}", quoted(pair)));
            let sides =
                PAIR.captures(pair).filter(|found| found[0].len() == pair.len() && found[1].len() == found[2].len());
            let sides = sides.ok_or_else(|| fault("is no pair of letters, such as Q=E"))?;
            for (cipher, plain) in sides[1].to_ascii_uppercase().bytes().zip(sides[2].to_ascii_uppercase().bytes()) {
                capitals
                    .contains(char::from(cipher))
                    .then_some(())
                    .ok_or_else(|| fault("names a letter that the cryptogram lacks"))?;
                self.known = self
                    .known
                    .with(cipher - b'A', plain - b'A')
                    .ok_or_else(|| fault("clashes with another known letter"))?;
            }
        }
        Ok(self)
    }
}
