//! Patterns that are only a short list of strings, as `\b(?:hours?|hrs?)\b` is. They need no compiling.

use std::ops::Range;

use regex_syntax::hir::{
    Hir, HirKind, Look,
    literal::{Extractor, Seq},
};

/// What a pattern asks of the place where its match starts, or ends.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Edge {
    Anywhere,
    /// `\b`
    OfWord,
    /// `^` or `$`
    OfText,
}

#[derive(Debug)]
pub(super) struct Spellings {
    start: Edge,
    /// In the pattern's order of preference. None is empty.
    texts: Vec<Vec<u8>>,
    end: Edge,
    /// By [`slot`], whether one of them may open with some two bytes.
    may_open: [bool; 256],
    longest: usize,
}

impl Spellings {
    pub fn of(syntax: &Hir) -> Option<Self> {
        let parts = if let HirKind::Concat(parts) = syntax.kind() { parts } else { std::slice::from_ref(syntax) };
        let (start, parts) = match (parts[0].kind(), &parts[1..]) {
            (HirKind::Look(Look::WordAscii), rest) => (Edge::OfWord, rest),
            (HirKind::Look(Look::Start), rest) => (Edge::OfText, rest),
            _ => (Edge::Anywhere, parts),
        };
        let (end, parts) = match (parts.last()?.kind(), &parts[..parts.len() - 1]) {
            (HirKind::Look(Look::WordAscii), rest) => (Edge::OfWord, rest),
            (HirKind::Look(Look::End), rest) => (Edge::OfText, rest),
            _ => (Edge::Anywhere, parts),
        };
        if parts.iter().any(|part| !part.properties().look_set().is_empty()) {
            return None;
        }
        let texts: Vec<_> = strings(syntax)?.literals()?.iter().map(|text| text.as_bytes().to_vec()).collect();
        let mut may_open = [false; 256];
        for text in &texts {
            match text[..] {
                [] => return None,
                [_] => may_open.fill(true),
                [first, second, ..] => may_open[slot(first, second)] = true,
            }
        }
        Some(Self { start, longest: texts.iter().map(Vec::len).max()?, texts, end, may_open })
    }

    /// The strings, if each opens with a word and is to be found between two `\b`.
    pub fn whole_words(&self) -> Option<&[Vec<u8>]> {
        let is_bounded = self.start == Edge::OfWord && self.end == Edge::OfWord;
        (is_bounded && self.texts.iter().all(|text| is_in_word(text[0]))).then_some(&self.texts)
    }

    /// The first match that starts at `from` or later.
    pub fn find(&self, text: &[u8], from: usize) -> Option<Range<usize>> {
        let first = if self.end == Edge::OfText { from.max(text.len().saturating_sub(self.longest)) } else { from };
        let last = if self.start == Edge::OfText { 0 } else { text.len().checked_sub(1)? };
        let mut start = first;
        while start <= last {
            let pairs = text[start..text.len().min(last + 1)].array_windows();
            start += pairs.take_while(|&&[one, next]| !self.may_open[slot(one, next)]).count();
            if let Some(span) = self.match_at(text, start) {
                return Some(span);
            }
            start += 1;
        }
        None
    }

    fn match_at(&self, text: &[u8], start: usize) -> Option<Range<usize>> {
        if self.start == Edge::OfWord && !is_word_edge(text, start) {
            return None;
        }
        let spelled = self.texts.iter().filter(|spelling| opens_with(&text[start..], spelling));
        spelled.map(|spelling| start..start + spelling.len()).find(|span| match self.end {
            Edge::Anywhere => true,
            Edge::OfWord => is_word_edge(text, span.end),
            Edge::OfText => span.end == text.len(),
        })
    }
}

fn slot(first: u8, second: u8) -> usize {
    first.wrapping_mul(9).wrapping_add(second).into()
}

/// Every string that a pattern matches, in its order of preference, if they are few. `\b` and the like are ignored.
pub(super) fn strings(syntax: &Hir) -> Option<Seq> {
    syntax.properties().maximum_len()?;
    Some(Extractor::new().limit_class(4).extract(syntax)).filter(Seq::is_exact)
}

/// Quicker than `starts_with` where the first byte or two mostly differ.
pub(super) fn opens_with(text: &[u8], opening: &[u8]) -> bool {
    text.len() >= opening.len() && text.iter().zip(opening).all(|(found, wanted)| found == wanted)
}

/// Whether `\b` matches before a byte.
pub(super) fn is_word_edge(text: &[u8], at: usize) -> bool {
    let is_word_at = |at: usize| text.get(at).copied().is_some_and(is_in_word);
    is_word_at(at) != at.checked_sub(1).is_some_and(is_word_at)
}

pub(super) fn is_in_word(byte: u8) -> bool {
    static IS_IN_WORD: [bool; 256] = {
        // All that is left of a clue outside ASCII is letters.
        let (mut table, mut byte) = ([true; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_IN_WORD[usize::from(byte)]
}
