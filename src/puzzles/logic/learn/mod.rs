//! Learns from puzzles what their clues mean: the forms of clues, what labels are called, and the words that compare.
//!
//! Forms and names are learned from known answers. Comparatives, negations and units need none: a puzzle votes for the
//! meaning under which it has exactly one solution.

mod aliases;
mod changes;
mod comparatives;
mod evidence;
mod examples;
mod forms;
mod idle;
mod lessons;
mod negations;
mod numerals;
mod roles;
mod score;
mod spellings;
mod tally;
mod tree;
mod unmatched;
mod votes;
mod words;

pub(crate) use self::{
    changes::{Changes, contents},
    lessons::Progress,
    score::{Score, split_by_theme},
};
use self::{
    examples::{Examples, Strengths},
    lessons::Lessons,
    unmatched::Unmatched,
};
use super::{Heuristics, Record, heuristics::VocabularyFile};

/// Each name that is found can uncover another: "wild strawberries" first, and then "strawberries".
const MAX_NAMING_ROUNDS: usize = 4;

pub(crate) struct Learned {
    pub file: VocabularyFile,
    /// One for each form of the file.
    pub clues: Vec<String>,
}

/// Of `base`, only the grammar is used, and `from_scratch` not even that. It may also supply an answer that is missing.
pub(crate) fn learn(records: &[&Record], base: &Heuristics, from_scratch: bool, progress: Progress<'_>) -> Learned {
    let lessons = Lessons::new(records, base, from_scratch, progress);
    let mut file = VocabularyFile::blank(from_scratch);
    learn_names(&lessons, &mut file);
    // The grammar's own forms let puzzles vote at once, and the units that they elect show which offsets hold.
    if !from_scratch {
        votes::learn(&lessons, &mut file);
    }
    // The first forms show which way of masking a clue's mentions is the right one.
    let (_, strengths) = learn_forms(&lessons, &mut file, None);
    let (_, strengths) = learn_forms(&lessons, &mut file, Some(&strengths));
    for _ in 0..MAX_NAMING_ROUNDS {
        let heuristics = lessons.compile(&file);
        let found = aliases::by_truth(&lessons, &Unmatched::of(&lessons, &heuristics), &heuristics);
        if found.is_empty() {
            break;
        }
        file.alias.extend(found);
    }
    let (clues, _) = learn_forms(&lessons, &mut file, Some(&strengths));
    if from_scratch {
        votes::learn(&lessons, &mut file);
    }
    file.idle = idle::words(&lessons, &lessons.compile(&file));
    file.alias.sort_by(|one, other| (&one.label, &one.clue).cmp(&(&other.label, &other.clue)));
    Learned { file, clues }
}

fn learn_names(lessons: &Lessons<'_>, file: &mut VocabularyFile) {
    (file.ending, file.affix) = spellings::induce(&Unmatched::of(lessons, &lessons.compile(file)), file.stands_alone);
    let mut unmatched = Unmatched::of(lessons, &lessons.compile(file));
    let spelled_out = unmatched.mentions_by_label();
    for _ in 0..MAX_NAMING_ROUNDS {
        let found = aliases::by_company(&unmatched, &spelled_out);
        if found.is_empty() {
            break;
        }
        file.alias.extend(found);
        unmatched = Unmatched::of(lessons, &lessons.compile(file));
    }
    if file.stands_alone {
        file.alias.extend(aliases::by_place(lessons, &unmatched));
    }
}

/// Returns a clue for each form, and how much each says.
fn learn_forms(
    lessons: &Lessons<'_>,
    file: &mut VocabularyFile,
    strengths: Option<&Strengths>,
) -> (Vec<String>, Strengths) {
    let heuristics = lessons.compile(file);
    let examples = Examples::of(lessons, &heuristics, strengths);
    let mut forms = forms::induce(&examples);
    roles::assign(&mut forms, &examples, &heuristics, file);
    // With a grammar, these are learned by vote.
    if file.stands_alone {
        file.negation = negations::induce(&examples, &file.misleading, &forms.kept, &heuristics.forms[0]);
        file.offset = numerals::induce(&examples, &forms.kept);
    }
    let clues = forms.kept.iter().map(forms::Form::clue).collect();
    let strengths = forms.kept.iter().map(|form| (form.entry.pattern.clone(), form.strength())).collect();
    file.form = forms.kept.into_iter().map(|form| form.entry).collect();
    (clues, strengths)
}

/// Whether something is true next to always. The rest is put down to clues whose mentions were mistaken.
fn is_nearly_all(part: usize, whole: usize) -> bool {
    part > 0 && (part * 100 >= whole * 97 || whole >= 20 && part + 1 == whole)
}
