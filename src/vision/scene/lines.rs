//! A scene's words, put together as a person reads them.

use itertools::Itertools;

use super::{Scene, Word};
use crate::vision::{Rect, rect};

/// The text of one block or one control.
#[derive(Debug, Clone)]
pub struct TextLine {
    pub text: String,
    pub part: usize,
    pub rect: Rect,
    /// Its first word's place in the scene.
    pub first: usize,
    /// Nothing lies over it.
    pub is_clear: bool,
}

impl Scene {
    pub fn lines(&self) -> Vec<TextLine> {
        let block = |word: &Word| {
            let is_block = |&part: &usize| !self.parts[part].is_inline || self.parts[part].is_pressable;
            self.lineage(word.part).find(is_block).unwrap_or(0)
        };
        let blocks = self.words.iter().enumerate().chunk_by(|(_, word)| block(word));
        let lines = blocks.into_iter().filter_map(|(part, mut words)| {
            let (first, mut last) = words.next()?;
            let mut line =
                TextLine { text: last.text.clone(), part, rect: last.rect, first, is_clear: self.is_clear(last) };
            for (_, word) in words {
                // Each letter of a heading may have an element of its own.
                if (word.rect[0] - last.rect[2]).abs() > 1.0 || !rect::overlap(rect::grown(word.rect, 1.5), last.rect) {
                    line.text.push(' ');
                }
                line.text.push_str(&word.text);
                (line.rect, last) = (rect::joined(line.rect, word.rect), word);
            }
            Some(line)
        });
        lines.collect()
    }
}
