//! What the words outside a form's pattern do: nothing, nothing in that form, or harm.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{
    examples::{Examples, Word, is_mark},
    forms::{Form, Forms},
    is_nearly_all, negations,
};
use crate::puzzles::logic::{Heuristics, VocabularyFile, heuristics::meaning::Kind};

const FEWEST_CLUES: usize = 3;

/// In how many themes a word must be harmless to count as plain, if it is a cue in some form.
const THEMES_OF_A_PLAIN_CUE: usize = 2;

/// In how many forms of comparison a word must be harmless, to count as harmless in all.
const FORMS_OF_A_HABIT: usize = 3;

/// In percent of a form's clues, how many must have a word that the grammar heeds, for the form to account for it.
const SHARE_OF_A_TELLING_WORD: usize = 4;

/// In percent of all clues, how many must have a word of their theme alone, for new words to be expected.
const SHARE_WITH_NEW_WORDS: usize = 5;

/// The clues that have one word.
#[derive(Default)]
struct Uses {
    clues: usize,
    borne_out: usize,
    themes: BTreeSet<usize>,
}

impl Uses {
    fn is_harmless_in(&self, themes: usize) -> bool {
        self.clues >= FEWEST_CLUES && self.themes.len() >= themes && self.borne_out * 10 >= self.clues * 9
    }
}

fn uses<'a>(forms: impl IntoIterator<Item = &'a Form<'a>>) -> BTreeMap<Word, Uses> {
    let mut uses: BTreeMap<Word, Uses> = BTreeMap::new();
    for form in forms {
        for example in &form.examples {
            let is_true = form.candidate.is_true_of(example);
            let cues = form.cues.iter().flat_map(|cue| cue.words()).collect_vec();
            let words = example.words.iter().sorted_unstable().dedup_with_count();
            for (_, &word) in words.filter(|&(count, word)| !is_mark(*word) && count > usize::from(cues.contains(word)))
            {
                let uses = uses.entry(word).or_default();
                uses.clues += 1;
                uses.borne_out += usize::from(is_true);
                uses.themes.extend(is_true.then_some(example.theme));
            }
        }
    }
    uses
}

/// Fills in the file's lists of words, and each form's `also`.
pub(super) fn assign(
    forms: &mut Forms<'_>,
    examples: &Examples<'_>,
    heuristics: &Heuristics,
    file: &mut VocabularyFile,
) {
    let spelling = |word: &Word| examples.spellings[*word].as_str();
    let is_heeded =
        |word: &Word| heuristics.grammar.is_english && !heuristics.telling(spelling(word), false).is_empty();
    let in_patterns: BTreeSet<Word> = forms.kept.iter().flat_map(|form| form.template.words().copied()).collect();
    let cues: BTreeSet<Word> =
        in_patterns.iter().copied().chain(forms.other_cues.iter().flat_map(|cue| cue.words())).collect();

    // Next to any change of meaning makes "is" false, so a word that leaves it true is plain even if it is a cue elsewhere.
    let is_open = |form: &Form<'_>| form.entry.meaning.has_direction() && form.entry.on.is_empty();
    let kinds = forms.kept.iter().filter(|form| !is_open(form)).into_group_map_by(|form| form.entry.meaning.kind);
    let by_kind = kinds.into_iter().map(|(kind, forms)| (kind, uses(forms))).collect_vec();
    let overall = uses(&forms.kept);
    let is_plain = |word: &Word| {
        let with_it = || by_kind.iter().filter_map(|(kind, uses)| Some((*kind, uses.get(word)?)));
        match cues.contains(word) {
            true => with_it().any(|(kind, uses)| kind == Kind::Same && uses.is_harmless_in(THEMES_OF_A_PLAIN_CUE)),
            false => {
                overall[word].is_harmless_in(1)
                    && (with_it().count() > 1 || with_it().any(|(kind, _)| kind == Kind::Same))
            }
        }
    };
    let plain: BTreeSet<Word> = overall.keys().copied().filter(|word| is_plain(word) && !is_heeded(word)).collect();
    let failing = overall.iter().filter(|(_, uses)| uses.borne_out * 2 < uses.clues).map(|(&word, _)| word);
    let unexplained = forms.other_cues.iter().flat_map(|cue| cue.words());
    file.meets_new_words = meets_new_words(&forms.kept, &overall);
    // Where a new word is let pass, one that was met only between things that differ must not be.
    let is_never_read = |word: &Word| {
        spelling(word).starts_with(char::is_alphabetic) && !overall.contains_key(word) && !cues.contains(word)
    };
    let never_read = negations::of_different_things(examples).flat_map(|example| example.words.iter().copied());
    let never_read = never_read.filter(|word| file.stands_alone && file.meets_new_words && is_never_read(word));
    let misleading: BTreeSet<Word> = failing
        .chain(unexplained)
        .chain(never_read)
        .filter(|word| !plain.contains(word) && !in_patterns.contains(word))
        .collect();

    let is_closed = file.stands_alone && !file.meets_new_words;
    let comparing = forms.kept.iter().filter(|form| form.entry.meaning.has_direction()).collect_vec();
    let in_comparisons = comparing.iter().flat_map(|form| form.template.words().copied()).counts();
    let comparing = uses(comparing.iter().copied())
        .into_keys()
        .filter(|word| cues.contains(word))
        .chain(in_comparisons.keys().copied());
    let comparing =
        comparing.filter(|word| !is_mark(*word) && !plain.contains(word) && !misleading.contains(word)).collect_vec();
    // "Somewhat" does no harm to any comparison, and so none to one that it was not met in.
    let by_form = forms.kept.iter().filter(|form| form.entry.meaning.has_direction()).map(|form| uses([form]));
    let harmless = by_form.flatten().filter(|(_, uses)| uses.is_harmless_in(2)).map(|(word, _)| word).counts();
    let in_any_comparison = harmless.into_iter().filter(|&(word, forms)| {
        file.stands_alone && forms >= FORMS_OF_A_HABIT && !plain.contains(&word) && cues.contains(&word)
    });
    let in_any_comparison = in_any_comparison.map(|(word, _)| word).collect_vec();
    for form in &mut forms.kept {
        let own = uses([&*form]);
        let also = own.iter().filter(|&(word, uses)| {
            let is_usual = uses.clues * 100 >= form.examples.len() * SHARE_OF_A_TELLING_WORD;
            let is_needed = if is_heeded(word) { is_usual } else { is_closed || cues.contains(word) };
            let is_spare = || form.examples.iter().any(|example| has_to_spare(form, &example.words, *word));
            is_needed && !plain.contains(word) && uses.is_harmless_in(2) && is_spare()
        });
        // One that tries both directions, and has no cue but such as "than", is right for every comparative.
        let takes_any =
            file.stands_alone && is_open(form) && form.template.words().all(|word| in_comparisons[word] > 2);
        let comparatives = comparing.iter().filter(|word| takes_any && !form.template.words().contains(word));
        form.entry.also = also
            .map(|(word, _)| word)
            .chain(comparatives)
            .chain(
                in_any_comparison
                    .iter()
                    .filter(|word| form.entry.meaning.has_direction() && !form.template.words().contains(word)),
            )
            .map(|word| spelling(word).to_owned())
            .sorted()
            .dedup()
            .collect();
    }
    (file.plain, file.misleading) = (listed(plain.iter().map(spelling)), listed(misleading.iter().map(spelling)));
}

/// Whether a clue has a word more often than a form's pattern has.
fn has_to_spare(form: &Form<'_>, words: &[Word], word: Word) -> bool {
    words.iter().filter(|&&own| own == word).count() > form.template.words().filter(|&&own| own == word).count()
}

fn meets_new_words(forms: &[Form<'_>], uses: &BTreeMap<Word, Uses>) -> bool {
    let is_of_one_theme = |word: &Word| uses.get(word).is_some_and(|uses| uses.themes.len() < 2);
    let all = forms.iter().flat_map(|form| form.examples.iter().map(move |example| (form, example)));
    let new = all.clone().filter(|(_, example)| example.words.iter().any(is_of_one_theme)).collect_vec();
    let borne_out = new.iter().filter(|(form, example)| form.candidate.is_true_of(example)).count();
    new.len() * 100 >= all.count() * SHARE_WITH_NEW_WORDS && is_nearly_all(borne_out, new.len())
}

/// In the order of the alphabet, twelve to a line.
pub(super) fn listed<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.sorted().collect_vec().chunks(12).map(|line| line.join(" ") + "\n").collect()
}
