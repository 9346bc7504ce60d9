//! Text cut into words, numbers and marks, after typography has been folded away.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Word,
    /// Digits, with any `,` `.` `:` or `/` that joins more of them.
    Number,
    /// Any other character, or a possessive `'s`.
    Mark,
}

#[derive(Debug)]
pub(crate) struct Tokens {
    /// Pure ASCII, so byte offsets are safe to cut at.
    cased: String,
    lower: String,
    tokens: Vec<(Kind, Range<usize>)>,
}

impl Tokens {
    pub fn new(text: &str) -> Self {
        let cased = fold(text);
        let lower = cased.to_ascii_lowercase();
        let (mut tokens, mut start) = (Vec::new(), 0);
        while start < lower.len() {
            let (kind, length) = next_token(&lower.as_bytes()[start..]);
            if lower.as_bytes()[start] != b' ' {
                tokens.push((kind, start..start + length));
            }
            start += length;
        }
        Self { cased, lower, tokens }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn lower(&self) -> &str {
        &self.lower
    }

    pub fn text(&self) -> &str {
        &self.cased
    }

    /// The token in lower case; empty past the end.
    pub fn at(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |(_, span)| &self.lower[span.clone()])
    }

    pub fn cased(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |(_, span)| &self.cased[span.clone()])
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.0 == kind)
    }

    /// Whether the token follows the one before it with no space between.
    pub fn is_glued(&self, index: usize) -> bool {
        (1..self.len()).contains(&index) && self.tokens[index - 1].1.end == self.tokens[index].1.start
    }

    /// Whether the token is the tail of a code such as "K-9" or "B12".
    pub fn continues_code(&self, index: usize) -> bool {
        let joint = if self.is_glued(index) && self.at(index - 1) == "-" { index - 1 } else { index };
        self.is_glued(joint) && !self.is(joint - 1, Kind::Mark)
    }

    /// The bytes that a non-empty run of tokens covers.
    pub fn span(&self, run: &Range<usize>) -> Range<usize> {
        self.tokens[run.start].1.start..self.tokens[run.end - 1].1.end
    }

    /// The tokens that start within some bytes.
    pub fn run(&self, span: &Range<usize>) -> Range<usize> {
        let before = |byte| self.tokens.partition_point(|(_, token)| token.start < byte);
        before(span.start)..before(span.end)
    }

    /// The text from a token onwards.
    pub fn rest(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |(_, span)| &self.lower[span.start..])
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).filter(|&index| self.is(index, Kind::Word)).map(|index| self.at(index))
    }
}

fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            // Scrapers keep JavaScript's escapes, as in "Ida\'s Deli".
            '\\' | '\u{feff}' | '\u{200b}' | '\u{ad}' => {}
            // `@` is what a mention looks like in a skeleton.
            '@' => folded.push('*'),
            '£' | '€' | '¥' | '₹' => folded.push('$'),
            '¢' => folded.push_str(" cents"),
            '≠' => folded.push_str("!="),
            '°' => folded.push('^'),
            '–' | '—' => folded.push('-'),
            '`' | '´' => folded.push('\''),
            '_' => folded.push(' '),
            _ if character.is_ascii() => folded.push(character),
            _ => folded.push_str(deunicode::deunicode_char(character).unwrap_or("?")),
        }
    }
    folded
}

fn next_token(text: &[u8]) -> (Kind, usize) {
    let run =
        |from: usize, test: fn(&u8) -> bool| text[from.min(text.len())..].iter().take_while(|byte| test(byte)).count();
    let possessive = |at: usize| text[at..].starts_with(b"'s") && run(at + 1, u8::is_ascii_alphabetic) == 1;
    if text[0].is_ascii_digit() {
        let mut end = run(0, u8::is_ascii_digit);
        loop {
            match (text.get(end), run(end + 1, u8::is_ascii_digit)) {
                (Some(b','), digits @ 3) | (Some(b'.' | b':' | b'/'), digits @ 1..) => end += 1 + digits,
                _ => return (Kind::Number, end),
            }
        }
    }
    if text[0].is_ascii_alphabetic() {
        let mut end = run(0, u8::is_ascii_alphabetic);
        loop {
            match (text.get(end), run(end + 1, u8::is_ascii_alphabetic)) {
                (Some(b'\''), letters @ 1..) if !possessive(end) => end += 1 + letters,
                _ => return (Kind::Word, end),
            }
        }
    }
    (Kind::Mark, if possessive(0) { 2 } else { 1 })
}
