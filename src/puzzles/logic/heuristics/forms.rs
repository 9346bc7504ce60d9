//! The forms of one learned file, and which of them fit a clue's words.

use itertools::Itertools;
use regex::Regex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    HeuristicsError,
    file::{FormEntry, VocabularyFile},
    meaning::{Kind, Meaning},
    template::{Template, WordSet, set_of},
};

pub(crate) const MENTION: &str = "@";
pub(crate) const NUMBER: &str = "#";

#[derive(Debug)]
pub(crate) struct LearnedForms {
    /// In the file's order.
    by_marks: FxHashMap<Marks, Vec<LearnedForm>>,
    words: FxHashMap<String, Known>,
    /// The last three letters of several words that say "is not".
    negation_endings: Vec<String>,
    pub meets_new_words: bool,
}

/// The mentions and numbers of a clue or a pattern, in order: true for a mention.
pub(crate) type Marks = SmallVec<[bool; 16]>;

#[derive(Debug)]
pub(crate) struct LearnedForm {
    pub entry: FormEntry,
    finder: Finder,
    /// The ids of the entry's `also`.
    also: Vec<u32>,
}

#[derive(Debug)]
enum Finder {
    Template(Template<u32>),
    /// A pattern that someone has edited.
    Regex(Regex),
}

#[derive(Debug, Clone, Copy, Default)]
struct Known {
    id: u32,
    role: Role,
    /// Whether a comparison that has it puts the second mention above the first, and whether one does the reverse.
    points: [bool; 2],
}

/// What a word does in a clue whose form does not account for it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Role {
    /// It has not been met often enough to tell.
    #[default]
    New,
    Plain,
    /// It tells some form from the others, or has led to false readings.
    Telling,
    /// It is found only in clues that say nothing.
    Idle,
}

/// A form that fits a clue.
pub(crate) struct Fitting<'a> {
    pub entry: &'a FormEntry,
    /// The words that it accounts for.
    pub own: WordSet,
    /// The others that are not known to be plain.
    pub new: WordSet,
    pub telling: WordSet,
    /// One of its own words is a negation that its pattern does not have.
    pub is_negated: bool,
}

pub(crate) fn marks<'a>(words: impl Iterator<Item = &'a str>) -> Marks {
    words.filter(|word| matches!(*word, MENTION | NUMBER)).map(|word| word == MENTION).collect()
}

impl LearnedForms {
    pub fn new(file: &VocabularyFile) -> Result<Self, HeuristicsError> {
        let (by_marks, words) = Default::default();
        let mut forms =
            Self { by_marks, words, negation_endings: negation_endings(file), meets_new_words: file.meets_new_words };
        for entry in &file.form {
            let own = marks(entry.pattern.matches(['@', '#']));
            if !entry.meaning.suits(own.iter().filter(|&&is_mention| is_mention).count()) {
                return Err(HeuristicsError::Mentions(entry.pattern.clone()));
            }
            let finder = match Template::parse(&entry.pattern) {
                Some(template) => Finder::Template(template.map(|word| forms.note(word, Role::Telling))),
                None => Finder::Regex(Regex::new(&entry.pattern)?),
            };
            if entry.meaning.has_direction() && !entry.on.is_empty() {
                let words = Template::parse(&entry.pattern).into_iter().flat_map(|template| template.0.concat());
                for word in words.chain(entry.also.clone()) {
                    forms.known_mut(&word).points[usize::from(entry.meaning.mentions[0] == 1)] = true;
                }
            }
            let also = entry.also.iter().map(|word| forms.known_mut(word).id).collect();
            forms.by_marks.entry(own).or_default().push(LearnedForm { entry: entry.clone(), finder, also });
        }
        for (list, role) in [(&file.idle, Role::Idle), (&file.plain, Role::Plain), (&file.misleading, Role::Telling)] {
            for word in list.split_whitespace() {
                forms.note(word, role);
            }
        }
        Ok(forms)
    }

    fn note(&mut self, word: &str, role: Role) -> u32 {
        let known = self.known_mut(word);
        known.role = role;
        known.id
    }

    fn known_mut(&mut self, word: &str) -> &mut Known {
        let id = self.words.len() as u32 + 1;
        self.words.entry(word.to_owned()).or_insert(Known { id, ..Known::default() })
    }

    /// Not if it is plain, or comes with either direction as "than" does.
    pub fn may_give_a_direction(&self, word: &str) -> bool {
        let Known { role, points, .. } = self.known(word);
        role != Role::Plain && points != [true; 2]
    }

    pub fn role(&self, word: &str) -> Role {
        self.known(word).role
    }

    /// Whether a word ends as a negation does, as "shouldn't" and "isn't" do.
    pub fn is_like_a_negation(&self, word: &str) -> bool {
        self.negation_endings.iter().any(|ending| word.ends_with(ending))
    }

    fn known(&self, word: &str) -> Known {
        self.words.get(word).copied().unwrap_or_default()
    }

    /// The forms that have the clue's mentions and numbers, and whose pattern it matches, in the file's order.
    pub fn fitting<'a>(&'a self, words: &[&str]) -> impl Iterator<Item = Fitting<'a>> {
        let forms = self.by_marks.get(&marks(words.iter().copied()));
        let forms = forms.filter(|_| words.len() <= Template::<u32>::MAX_WORDS).map_or(&[][..], Vec::as_slice);
        let (mut ids, mut new, mut telling) = (SmallVec::<[u32; 32]>::new(), 0, 0);
        for (index, word) in words.iter().enumerate().filter(|_| !forms.is_empty()) {
            let Known { id, role, .. } = self.known(word);
            ids.push(id);
            match role {
                Role::Plain => {}
                Role::New => new |= 1 << index,
                Role::Telling | Role::Idle => telling |= 1 << index,
            }
        }
        forms.iter().filter_map(move |form| {
            let own = form.accounts_for(words, &ids)?;
            Some(Fitting { entry: &form.entry, own, new: new & !own, telling: telling & !own, is_negated: false })
        })
    }
}

fn negation_endings(file: &VocabularyFile) -> Vec<String> {
    let negations = file.form.iter().filter(|entry| entry.meaning == Meaning::new(Kind::Different, vec![1, 2]));
    let words =
        negations.filter_map(|entry| Template::parse(&entry.pattern)).flat_map(|template| template.0.concat()).unique();
    words.filter_map(|word| Some(word[word.char_indices().nth_back(2)?.0..].to_owned())).duplicates().collect()
}

impl LearnedForm {
    fn accounts_for(&self, words: &[&str], ids: &[u32]) -> Option<WordSet> {
        let matched = match &self.finder {
            Finder::Template(template) => template.find(ids)?,
            Finder::Regex(regex) => {
                let spelled = self.entry.pattern.replace(r"\b", " ");
                let is_spelled = |word: &str| match word.starts_with(char::is_alphabetic) {
                    true => spelled.split(|sign: char| !sign.is_alphabetic() && sign != '\'').contains(&word),
                    false => spelled.contains(word),
                };
                regex.is_match(&words.join(" ")).then(|| set_of(words.iter().positions(|word| is_spelled(word))))?
            }
        };
        Some(matched | set_of(ids.iter().positions(|id| self.also.contains(id))))
    }
}
