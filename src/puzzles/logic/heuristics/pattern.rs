//! Regular expressions as the heuristics files write them.
//!
//! English is folded to ASCII before it is matched, so patterns are compiled without Unicode
//! tables, which is many times quicker. A pattern is checked when its file is loaded, and compiled
//! when it is first needed: a puzzle needs few of them.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use itertools::Either;
use regex::bytes::RegexBuilder;
use regex_automata::meta::Regex;
use regex_syntax::{
    ParserBuilder,
    hir::{Class, Hir, HirKind},
};
use serde::Deserialize;

use super::spellings::Spellings;

/// Up to this [`size`], a pattern is far below the limit that `regex` sets.
const SURELY_COMPILES: usize = 5000;

/// Clones share one compiled form.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pattern(Arc<Forms>);

#[derive(Debug)]
struct Forms {
    syntax: Hir,
    spellings: OnceLock<Option<Spellings>>,
    finder: OnceLock<Regex>,
}

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(source: String) -> Result<Self, regex::Error> {
        let syntax = ParserBuilder::new().unicode(false).utf8(false).build().parse(&source);
        let syntax = syntax.map_err(|error| regex::Error::Syntax(error.to_string()))?;
        if size(&syntax) > SURELY_COMPILES {
            RegexBuilder::new(&source).unicode(false).build()?;
        }
        Ok(Self::new(syntax))
    }
}

/// It matches nothing.
impl Default for Pattern {
    fn default() -> Self {
        Self::new(Hir::fail())
    }
}

impl Pattern {
    /// In any script.
    pub(super) fn any_word() -> Self {
        Self::try_from(r"[a-z\x80-\xff]+".to_owned()).expect("valid pattern")
    }

    pub(super) fn whole_words(source: &str) -> Result<Self, regex::Error> {
        Self::try_from(format!(r"\b(?:{source})\b"))
    }

    fn new(syntax: Hir) -> Self {
        Self(Arc::new(Forms { syntax, spellings: OnceLock::new(), finder: OnceLock::new() }))
    }

    pub(super) fn syntax(&self) -> &Hir {
        &self.0.syntax
    }

    /// Patterns of which one matches a text if this does: the sides of its outermost `|`, or else itself.
    pub(super) fn alternatives(&self) -> Vec<Self> {
        match self.syntax().kind() {
            HirKind::Alternation(sides) => sides.iter().cloned().map(Self::new).collect(),
            _ => vec![self.clone()],
        }
    }

    pub(super) fn spellings(&self) -> Option<&Spellings> {
        self.0.spellings.get_or_init(|| Spellings::of(self.syntax())).as_ref()
    }

    /// `regex` would also build tables to skip through long texts. They cost more than all the rest, and a clue is too
    /// short to gain from them.
    fn finder(&self) -> &Regex {
        self.0.finder.get_or_init(|| {
            let lean = Regex::config().auto_prefilter(false).dfa(false).onepass(false);
            let mut builder = Regex::builder();
            builder.configure(lean.utf8_empty(false).nfa_size_limit(None));
            builder.build_from_hir(self.syntax()).expect("it was checked when it was loaded")
        })
    }

    pub fn is_match(&self, text: &str) -> bool {
        match self.spellings() {
            Some(spellings) => spellings.find(text.as_bytes(), 0).is_some(),
            None => self.finder().is_match(text.as_bytes()),
        }
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        match self.spellings() {
            Some(spellings) => spellings.find(text.as_bytes(), 0),
            None => self.finder().find(text.as_bytes()).map(|found| found.range()),
        }
    }

    pub fn spans(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let Some(spellings) = self.spellings() else {
            return Either::Left(self.finder().find_iter(text.as_bytes()).map(|found| found.range()));
        };
        let mut from = 0;
        Either::Right(std::iter::from_fn(move || spellings.find(text.as_bytes(), from).inspect(|span| from = span.end)))
    }

    /// Where each group of the first match is, from the whole match on.
    pub fn groups(&self, text: &str) -> Option<Vec<Option<Range<usize>>>> {
        Some(self.finder().captures_iter(text).next()?.iter().map(|group| Some(group?.range())).collect())
    }

    /// Where the first group of each match is.
    pub fn first_groups(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.finder().captures_iter(text.as_bytes()).filter_map(|groups| Some(groups.get_group(1)?.range()))
    }

    pub fn find_all<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.spans(text).filter_map(|span| Some(text.get(span)?.trim_end()))
    }

    pub fn replace_all(&self, text: &str, replacement: &str) -> String {
        let (text, mut replaced, mut copied) = (text.as_bytes(), Vec::new(), 0);
        for (span, groups) in self.finder().captures_iter(text).filter_map(|groups| Some((groups.get_match()?, groups)))
        {
            replaced.extend(&text[copied..span.start()]);
            groups.interpolate_bytes_into(text, replacement.as_bytes(), &mut replaced);
            copied = span.end();
        }
        String::from_utf8_lossy(&[&replaced, &text[copied..]].concat()).into_owned()
    }
}

/// About how many states a pattern compiles to, at most.
fn size(syntax: &Hir) -> usize {
    let own = match syntax.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => 16 * class.ranges().len(),
        HirKind::Class(Class::Bytes(class)) => class.ranges().len(),
        HirKind::Repetition(repeated) => {
            size(&repeated.sub).saturating_mul(repeated.max.unwrap_or(repeated.min).max(1) as usize)
        }
        other => other.subs().iter().map(size).fold(0, usize::saturating_add),
    };
    own.saturating_add(1)
}
