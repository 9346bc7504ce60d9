//! Text cut into words, numbers and marks, after typography has been folded away.

use std::{borrow::Cow, ops::Range};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Word,
    /// Digits, with any `,` `.` `:` or `/` that joins more of them.
    Number,
    /// Any other character, or a possessive `'s`.
    Mark,
}

#[derive(Debug, Clone, Copy)]
struct Token {
    kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
pub(crate) struct Tokens<'a> {
    /// Latin letters have no accents, and all signs are ASCII. Both texts have the same byte offsets.
    cased: Cow<'a, str>,
    lower: Cow<'a, str>,
    tokens: Vec<Token>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        let cased = fold(text.into());
        let has_capitals = cased.bytes().fold(false, |found, byte| found | byte.is_ascii_uppercase());
        let lower = match cased.is_ascii() {
            true if has_capitals => cased.to_ascii_lowercase().into(),
            true => cased.clone(),
            false => cased.chars().map(small_letter).collect(),
        };
        Self::cut(cased, lower)
    }

    /// For a skeleton, which is folded and in lower case already.
    pub fn of_skeleton(text: &'a str) -> Self {
        Self::cut(text.into(), text.into())
    }

    #[inline]
    fn cut(cased: Cow<'a, str>, lower: Cow<'a, str>) -> Self {
        let (bytes, mut start) = (lower.as_bytes(), 0);
        let mut tokens = Vec::with_capacity(bytes.len() / 4 + 2);
        while start < bytes.len() {
            if bytes[start] == b' ' {
                start += 1;
                continue;
            }
            let (kind, end) = token_at(bytes, start);
            tokens.push(Token { kind, start: start as u32, end: end as u32 });
            start = end;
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
    #[inline]
    pub fn at(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.lower[token.span()])
    }

    /// As [`Self::at`], but cheaper.
    #[inline]
    pub fn bytes(&self, index: usize) -> &[u8] {
        self.tokens.get(index).map_or(&[], |token| &self.lower.as_bytes()[token.span()])
    }

    pub fn cased(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.cased[token.span()])
    }

    pub fn is_capitalised(&self, index: usize) -> bool {
        self.cased(index).starts_with(char::is_uppercase)
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    /// Whether the token follows the one before it with no space between.
    pub fn is_glued(&self, index: usize) -> bool {
        (1..self.len()).contains(&index) && self.tokens[index - 1].end == self.tokens[index].start
    }

    /// Whether the token is the tail of a code such as "K-9" or "B12".
    pub fn continues_code(&self, index: usize) -> bool {
        let joint = if self.is_glued(index) && self.at(index - 1) == "-" { index - 1 } else { index };
        self.is_glued(joint) && !self.is(joint - 1, Kind::Mark)
    }

    /// The bytes that a non-empty run of tokens covers.
    pub fn span(&self, run: &Range<usize>) -> Range<usize> {
        self.tokens[run.start].span().start..self.tokens[run.end - 1].span().end
    }

    /// The tokens that start within some bytes.
    pub fn run(&self, span: &Range<usize>) -> Range<usize> {
        let before = |byte| self.tokens.partition_point(|token| token.span().start < byte);
        before(span.start)..before(span.end)
    }

    /// The text from a token onwards.
    pub fn rest(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.lower[token.span().start..])
    }

    /// Whether the token is digits that are no part of a code.
    pub fn is_amount(&self, index: usize) -> bool {
        self.is(index, Kind::Number) && !self.continues_code(index)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter(|token| token.kind == Kind::Word).map(|token| &self.lower[token.span()])
    }
}

fn fold(text: Cow<'_, str>) -> Cow<'_, str> {
    // With no early exit, many bytes are tested at once.
    if text.bytes().fold(true, |is_plain, byte| is_plain & !matches!(byte, b'\\' | b'@' | b'`' | b'_' | 128..)) {
        return text;
    }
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
            _ if is_written_without_spaces(character) => folded.extend([' ', character, ' ']),
            _ if character.is_alphabetic() && !is_latin(character) => folded.push(character),
            _ => folded.push_str(&deunicode::deunicode_char(character).unwrap_or("?").replace('@', "e")),
        }
    }
    folded.into()
}

/// With its accents, ligatures and wide forms.
fn is_latin(letter: char) -> bool {
    matches!(letter, ..'\u{370}' | '\u{1e00}'..='\u{1eff}' | '\u{2100}'..='\u{218f}' | '\u{fb00}'..='\u{fb06}' | '\u{ff00}'..='\u{ff5e}')
}

/// Thai, Lao, Burmese, Khmer, Japanese and Chinese, where each character has to stand for a word.
fn is_written_without_spaces(letter: char) -> bool {
    let is_in_script = matches!(
        letter,
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{30ff}'
            | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}'
    );
    is_in_script && !letter.is_numeric()
}

/// One of the same length in bytes. Greek has a second small sigma for the end of a word.
fn small_letter(letter: char) -> char {
    let small = letter.to_lowercase().next().filter(|small| small.len_utf8() == letter.len_utf8());
    if letter == 'ς' { 'σ' } else { small.unwrap_or(letter) }
}

fn is_letter(byte: &u8) -> bool {
    matches!(byte, b'a'..=b'z' | 128..)
}

/// The kind of token that starts at a byte of some lower-case text, and where it ends.
#[inline(always)]
fn token_at(text: &[u8], start: usize) -> (Kind, usize) {
    let is_possessive = |at: usize| text[at..].starts_with(b"'s") && run_end(text, at + 1, is_letter) == at + 2;
    match text[start] {
        b'a'..=b'z' | 128.. => {
            let mut end = run_end(text, start, is_letter);
            while matches!(text[end..], [b'\'', b'a'..=b'z' | 128.., ..]) && !is_possessive(end) {
                end = run_end(text, end + 1, is_letter);
            }
            (Kind::Word, end)
        }
        b'0'..=b'9' => {
            let mut end = run_end(text, start, u8::is_ascii_digit);
            loop {
                match (text.get(end), run_end(text, end + 1, u8::is_ascii_digit) - (end + 1)) {
                    (Some(b','), digits @ 3) | (Some(b'.' | b':' | b'/'), digits @ 1..) => end += 1 + digits,
                    _ => return (Kind::Number, end),
                }
            }
        }
        _ => (Kind::Mark, start + if is_possessive(start) { 2 } else { 1 }),
    }
}

fn run_end(text: &[u8], mut end: usize, is_in_run: impl Fn(&u8) -> bool) -> usize {
    while text.get(end).is_some_and(&is_in_run) {
        end += 1;
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_is_folded_alike_with_and_without_other_characters() {
        for character in '\0'..='\u{7f}' {
            assert_eq!(fold(character.to_string().into()) + "e", fold(format!("{character}é").into()));
        }
    }
}
