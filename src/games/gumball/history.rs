//! A game so far, and the rules that it is played by.

use serde_json::Value;

use super::Flags;
use crate::puzzles::{
    ParseError, Puzzle,
    drawing::{Colour, Drawing, Drawings, middle},
    gumball::{Alphabet, Code, Feedback, MAX_TURNS, Rules, Turn, parse_turns},
    json,
};

pub(in crate::games) struct History {
    pub turns: Vec<Turn>,
    stated: StatedRules,
}

/// Those that a puzzle's JSON gives.
#[derive(Default)]
struct StatedRules {
    level: Option<usize>,
    digits: Option<usize>,
    repeats: Option<bool>,
    symbols: Option<usize>,
    budget: Option<usize>,
}

impl Puzzle for History {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|_| false);

    fn from_text(text: &str) -> Result<Self, ParseError> {
        Ok(Self { turns: parse_turns(text)?, stated: StatedRules::default() })
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        let turns = turns_of(json)?;
        let stated = StatedRules {
            level: json::count(json, "level")?,
            digits: json::count(json, "digits")?,
            repeats: json::switch(json, "repeats")?,
            symbols: json::count(json, "symbols")?,
            budget: json::count(json, "budget")?,
        };
        Ok(Self { turns, stated })
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let rows = |caption: &str, last: Option<(Code, Colour)>| {
            let mut drawing = Drawing::new(caption);
            let won = |code| Feedback::of(code, code);
            let turns = self.turns.iter().map(|turn| (turn.guess, "white", Some(turn.feedback)));
            let last = last.map(|(code, colour)| (code, colour, (colour == "green").then(|| won(code))));
            for ((guess, colour, feedback), row) in turns.chain(last).zip(0..) {
                let Feedback { exact, misplaced } = feedback.unwrap_or(Feedback { exact: 0, misplaced: 0 });
                let (digits, balls) = (guess.to_string(), [vec!["green"; exact.into()], vec!["red"; misplaced.into()]]);
                for (digit, column) in digits.chars().zip(0..) {
                    drawing.tile(middle((row, column)), 1.0, colour, &digit.to_string());
                }
                balls
                    .concat()
                    .into_iter()
                    .zip(digits.len()..)
                    .for_each(|(ball, column)| drawing.disc(middle((row, column)), 0.6, ball));
            }
            drawing
        };
        let mut puzzle =
            rows("A green ball is a digit in its place, and a red one a digit that belongs elsewhere", None);
        (0..self.stated.digits.unwrap_or(0))
            .for_each(|column| puzzle.tile(middle((self.turns.len(), column)), 1.0, "grey", ""));
        let guess = play["guess"].as_str().and_then(|guess| guess.parse().ok());
        let answer = guess.map(|guess| match play["won"] == true {
            true if self.turns.iter().any(Turn::is_won) => rows("The last guess is the code", None),
            true => rows("The last guess is the code", Some((guess, "green"))),
            false => rows("The next guess is last", Some((guess, "yellow"))),
        });
        Some(Drawings { puzzle, answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![r#"{"digits": 2, "symbols": 3, "repeats": true, "budget": 4, "history": [["01", 1, 0]]}"#.into()]
    }
}

impl History {
    /// Refuses a turn that they do not allow.
    pub fn rules(&self, flags: &Flags) -> Result<Rules, ParseError> {
        let mut rules = self.stated.completed(flags, self.turns.first().map(|turn| turn.guess))?;
        let has_symbols = self.stated.symbols.or(flags.symbols).is_some();
        rules.alphabet = match &flags.alphabet {
            Some(signs) => Alphabet::parse(signs)?.0,
            None if has_symbols => Alphabet::inferred(&self.turns, rules.symbols()),
            None => Alphabet::USUAL,
        };
        // Operation Gumball, where a guess may repeat, always has a budget.
        rules.is_strict = !rules.repeats() && rules.budget().is_none();
        let has_letters = self.turns.iter().any(|turn| turn.guess.symbols().iter().all(|&symbol| symbol >= 10));
        if has_letters && !has_symbols && flags.alphabet.is_none() {
            return Err(ParseError::new(
                "the guesses are in letters, so say how many symbols there are, or their alphabet",
            ));
        }
        json::entries("row", &self.turns, |turn| rules.check(turn)).map(|_| rules)
    }
}

impl Flags {
    pub(super) fn rules(&self, example: Option<Code>) -> Result<Rules, ParseError> {
        StatedRules::default().completed(self, example)
    }
}

impl StatedRules {
    /// Each other rule is from a flag, or else the level. Failing those, a code is as long as the example.
    fn completed(&self, flags: &Flags, example: Option<Code>) -> Result<Rules, ParseError> {
        let of_level = |level| Rules::level(level).ok_or_else(|| ParseError::new("gumball has levels 1 to 30"));
        let level = self.level.or(flags.level).map(of_level).transpose()?;
        let digits = self.digits.or(flags.digits).or(level.map(|level| level.digits()));
        let signs = flags.alphabet.as_deref().map(Alphabet::parse).transpose()?.map(|(_, signs)| signs);
        Rules::new(
            digits.or(example.map(|code| code.symbols().len())).unwrap_or(4),
            signs.or(self.symbols).or(flags.symbols).unwrap_or(10),
            self.repeats.unwrap_or(!flags.has_no_repeats && level.is_none_or(|level| level.repeats())),
            self.budget.or(flags.budget).or(level.and_then(|level| level.budget())),
        )
    }
}

pub(super) fn turns_of(json: &Value) -> Result<Vec<Turn>, ParseError> {
    let fault = || json::must_be("history", r#"a list of guesses with their greens and reds, as [["1122", 1, 0]]"#);
    let rows: Option<Vec<(String, u8, u8)>> = serde_json::from_value(json["history"].clone()).map_err(|_| fault())?;
    let has_rules = json.get("digits").is_some();
    let rows = rows.or(has_rules.then(Vec::new)).ok_or_else(fault)?;
    if rows.len() > MAX_TURNS {
        return Err(ParseError::new(format!("a history may have up to {MAX_TURNS} rows")));
    }
    json::entries("row", rows, |(guess, exact, misplaced)| {
        Ok(Turn { guess: guess.parse()?, feedback: Feedback { exact, misplaced } })
    })
}
