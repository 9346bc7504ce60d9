//! `[[split]]` in the grammar: how a clue of several statements comes apart.

use std::ops::Range;

use serde::Deserialize;

use super::{
    pattern::Pattern,
    sieve::{Guarded, SieveBuilder, Sifted},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SplitEntry {
    pattern: Pattern,
    unless: Option<Pattern>,
    parts: Vec<String>,
    #[serde(default)]
    holds: Holds,
}

/// Which of a clue's parts are true.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Holds {
    #[default]
    All,
    Any,
    None,
    One,
    Two,
    /// All or none.
    Alike,
    SecondIfFirst,
    /// They are readings of the clue, and it is in doubt which.
    WhicheverIsMeant,
}

#[derive(Debug)]
pub(super) struct Split {
    guard: Guarded,
    entry: (Pattern, Option<Pattern>, Vec<String>, Holds),
}

/// A stretch of one part of a clue.
pub(crate) enum Piece<'a> {
    Words(&'a str),
    /// From the clue itself, with any mentions there.
    Copied(Range<usize>),
}

impl Split {
    pub fn new(SplitEntry { pattern, unless, parts, holds }: SplitEntry, sieve: &mut SieveBuilder) -> Self {
        Self { guard: sieve.add(&pattern), entry: (pattern, unless, parts, holds) }
    }

    /// In a part, `$1` stands for the pattern's first group, and `$@` for a list of all the mentions.
    pub fn apply(&self, text: &str, sifted: Sifted<'_>) -> Option<(Holds, Vec<Vec<Piece<'_>>>)> {
        let (pattern, unless, parts, holds) = &self.entry;
        let groups = self.guard.may_match(sifted).then(|| pattern.groups(text))??;
        if unless.as_ref().is_some_and(|unless| unless.is_match(text)) {
            return None;
        }
        let parts = parts.iter().map(|part| {
            let mut stretches = part.split('$');
            let mut pieces = Vec::from_iter(stretches.next().map(Piece::Words));
            for (name, words) in stretches.filter_map(|stretch| stretch.split_at_checked(1)) {
                match name.parse::<usize>() {
                    Ok(group) => pieces.extend(groups.get(group).cloned().flatten().map(Piece::Copied)),
                    Err(_) => pieces.extend(list_of_mentions(text)),
                }
                pieces.push(Piece::Words(words));
            }
            pieces
        });
        Some((*holds, parts.collect()))
    }
}

fn list_of_mentions<'a>(text: &str) -> impl Iterator<Item = Piece<'a>> {
    let count = text.matches('@').count();
    text.match_indices('@').enumerate().flat_map(move |(nth, (at, _))| {
        let joint = match count - nth {
            1 => "",
            2 => " and ",
            _ => ", ",
        };
        [Piece::Copied(at..at + 1), Piece::Words(joint)]
    })
}
