//! A word or a phrase with blanks in it.

use itertools::Itertools;

use crate::puzzles::{ParseError, quoted};

const MAX_SIGNS: usize = 100;
const BLANKS: [char; 5] = ['_', '-', '=', '?', '.'];

/// In small letters, with one space between its words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Pattern(pub Vec<char>);

pub(super) fn is_blank(sign: char) -> bool {
    BLANKS.contains(&sign)
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        if text.len() > 8 * MAX_SIGNS {
            return Err(ParseError::new(format!("a pattern may have up to {MAX_SIGNS} signs")));
        }
        // Phones and word processors join dots and hyphens.
        let text = text.trim().to_lowercase().replace('…', "...").replace('—', "--").replace('–', "-");
        // The game shows the length of each word after the blanks.
        let blanks = text.trim_end_matches(|sign: char| sign.is_ascii_digit() || sign == ' ');
        let counted: usize =
            text[blanks.len()..].split(' ').filter_map(|length| length.parse::<u8>().ok()).map(usize::from).sum();
        let is_counted =
            text[blanks.len()..].starts_with(' ') && counted == blanks.chars().filter(|&sign| sign != ' ').count();
        let text = if is_counted { blanks } else { &text };
        let words = text.split_whitespace().collect_vec();
        // As the game shows it, `_ u m _`, with more room between words.
        let is_spaced_out = words.len() > 2 && words.iter().all(|word| word.chars().count() == 1);
        let text = match is_spaced_out {
            true => {
                text.split("  ").map(|word| word.split_whitespace().join("")).filter(|word| !word.is_empty()).join(" ")
            }
            false => words.join(" "),
        };
        let signs = text.chars().collect_vec();
        match signs.iter().find(|&&sign| !sign.is_alphanumeric() && !is_blank(sign) && !" '/&".contains(sign)) {
            Some(sign) => {
                Err(ParseError::new(format!("{} has {sign:?}; write _, -, =, ? or . for a blank", quoted(&text))))
            }
            None if !(1..=MAX_SIGNS).contains(&signs.len()) => {
                Err(ParseError::new(format!("a pattern has 1 to {MAX_SIGNS} signs")))
            }
            None => Ok(Self(signs)),
        }
    }

    /// With the letters that either shows. `None` if they are not of one word.
    pub fn merged(&self, other: &Self) -> Option<Self> {
        let merge = |(&one, &other): (&char, &char)| match (is_blank(one), is_blank(other)) {
            _ if one == other => Some(one),
            (true, _) if other != ' ' => Some(other),
            (_, true) if one != ' ' => Some(one),
            _ => None,
        };
        (self.0.len() == other.0.len())
            .then(|| self.0.iter().zip(&other.0).map(merge).collect::<Option<_>>().map(Self))?
    }

    /// The game shows spaces and hyphens from the start, so no blank hides one. But a `-` may be a hyphen.
    pub fn fits(&self, entry: &[char]) -> bool {
        let fits = |(&sign, &own): (&char, &char)| sign == own || is_blank(sign) && own != ' ' && own != '-';
        self.0.len() == entry.len() && self.0.iter().zip(entry).all(fits)
    }

    /// What an entry that fits has under the blanks.
    pub fn hidden<'a>(&'a self, entry: &'a [char]) -> impl Iterator<Item = char> + 'a {
        self.0.iter().zip(entry).filter(|&(&sign, own)| is_blank(sign) && own.is_alphabetic()).map(|(_, &own)| own)
    }

    pub fn words(&self) -> impl Iterator<Item = Self> {
        self.0.split(|&sign| sign == ' ').map(|word| Self(word.to_vec()))
    }
}
