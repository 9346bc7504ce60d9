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
    is_initial: [bool; 256],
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
        let mut is_initial = [false; 256];
        for text in &texts {
            is_initial[usize::from(*text.first()?)] = true;
        }
        Some(Self { start, texts, end, is_initial })
    }

    /// The strings, if each opens with a word and is to be found between two `\b`.
    pub fn whole_words(&self) -> Option<&[Vec<u8>]> {
        let is_bounded = self.start == Edge::OfWord && self.end == Edge::OfWord;
        (is_bounded && self.texts.iter().all(|text| is_in_word(text[0]))).then_some(&self.texts)
    }

    /// The first match that starts at `from` or later.
    pub fn find(&self, text: &[u8], from: usize) -> Option<Range<usize>> {
        let starts = from..if self.start == Edge::OfText { text.len().min(1) } else { text.len() };
        starts.filter(|&start| self.is_initial[usize::from(text[start])]).find_map(|start| self.match_at(text, start))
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
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_IN_WORD[usize::from(byte)]
}
