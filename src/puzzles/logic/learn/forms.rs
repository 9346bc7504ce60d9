//! Makes a form of each heap of clues over which one meaning holds, in themes that were held out as in the others.

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use strum::VariantArray;

use super::{
    examples::{Example, Examples, Word, count_themes, is_mark},
    is_nearly_all,
    tally::{Candidate, Tally, surprise},
    tree::{self, Cue, Heap},
};
use crate::puzzles::logic::{
    heuristics::{file::FormEntry, forms::NUMBER, meaning::Kind, template::Template},
    reader::Family,
};

/// How much more surprising a meaning must be than chance, or than a weaker meaning, to be believed.
const ENOUGH_BITS: f64 = 8.0;

/// One theme in this many is held out while a heap's meaning is chosen.
const HOLD_OUT_EVERY: usize = 3;

/// For a pattern, and for a direction on one family of categories.
const FEWEST_CLUES: usize = 4;

/// In fewer, words may be shared by accident.
const CLUES_OF_A_HABIT: usize = 20;

#[derive(Default)]
pub(super) struct Forms<'a> {
    /// In the order in which they are to be tried.
    pub kept: Vec<Form<'a>>,
    /// The cues of the heaps that gave no form.
    pub other_cues: Vec<Cue>,
}

pub(super) struct Form<'a> {
    pub entry: FormEntry,
    pub template: Template<Word>,
    pub candidate: Candidate,
    pub cues: Vec<Cue>,
    pub examples: Vec<&'a Example<'a>>,
}

impl Form<'_> {
    /// How much one of its clues says, in bits.
    pub fn strength(&self) -> f64 {
        Tally::of(&self.examples).bits(&self.candidate) / self.examples.len() as f64
    }

    /// The shortest that bears it out.
    pub fn clue(&self) -> String {
        let borne_out = self.examples.iter().filter(|example| self.candidate.is_true_of(example));
        borne_out.map(|example| example.clue).min_by_key(|clue| clue.len()).unwrap_or_default().to_owned()
    }
}

pub(super) fn induce<'a>(examples: &'a Examples<'a>) -> Forms<'a> {
    let of_each =
        examples.by_marks.par_iter().map(|(marks, own)| of_one_shape(own, &Candidate::all(marks), &examples.spellings));
    let (kept, other_cues): (Vec<_>, Vec<_>) = of_each.map(|forms| (forms.kept, forms.other_cues)).unzip();
    Forms { kept: kept.into_iter().flatten().collect(), other_cues: other_cues.concat() }
}

fn of_one_shape<'a>(examples: &'a [Example<'a>], candidates: &[Candidate], spellings: &[String]) -> Forms<'a> {
    let mut heaps = tree::heaps(examples, candidates);
    if heaps.last().is_some_and(|rest| is_an_open_offset(rest, candidates)) {
        heaps.retain(|heap| heap.cues.is_empty() || !is_an_open_offset(heap, candidates));
    }
    let heaps = with_fewest_cues(heaps, examples, candidates)
        .into_iter()
        .flat_map(|heap| with_own_cues(heap, examples, candidates));
    let heaps = heaps.map(|(heap, is_left_over)| {
        let narrower = (!is_left_over && compares(&heap, candidates)).then(|| tree::with_usual_sequel(&heap)).flatten();
        (narrower.unwrap_or(heap), is_left_over)
    });
    let heaps = heaps.collect_vec();
    let meanings = heaps.iter().map(|(heap, _)| meaning(&heap.examples, candidates)).collect_vec();
    let is_directed = |meaning: &Option<&Candidate>| meaning.is_some_and(|candidate| candidate.meaning.has_direction());
    let directed = heaps
        .iter()
        .zip(&meanings)
        .filter(|(_, meaning)| is_directed(meaning))
        .flat_map(|((heap, _), _)| &heap.examples);
    let directed = directed.copied().collect_vec();

    let mut forms = Forms::default();
    for ((heap, is_left_over), meaning) in heaps.iter().zip(meanings) {
        let Some(meaning) = meaning else {
            forms.other_cues.extend(heap.cues.iter().filter(|_| !is_left_over));
            continue;
        };
        for (template, examples) in templates(heap) {
            let open = match meaning.meaning.has_direction() {
                true => Some(meaning).filter(|_| *is_left_over || !Tally::of(&examples).has_one_direction(meaning)),
                false => either_way(meaning, candidates)
                    .filter(|open| has_a_hidden_direction(open, &template, &examples, &directed)),
            };
            let candidate = open.unwrap_or(meaning).clone();
            let pattern = template.map(|&word| spellings[word].clone()).to_regex();
            let entry = entry(pattern, &candidate, &examples, open.is_none());
            let holds_somewhere =
                !entry.on.is_empty() || candidate.meaning.has_direction() || !candidate.meaning.kind.needs_an_axis();
            // A form that makes nothing of a number would say less than its clues do.
            let uses_its_numbers = !entry.pattern.contains(NUMBER) || candidate.meaning.takes_a_number();
            if holds_somewhere
                && uses_its_numbers
                && (!is_left_over || open.is_some() && has_cues(&template, &candidate))
            {
                forms.kept.push(Form { entry, template, candidate, cues: heap.cues.clone(), examples });
            }
        }
    }
    with_one_open_offset(forms, examples, candidates, spellings)
}

/// Where a number between two mentions is nearly always their difference, one form with no words takes all the clues that
/// no word gives a direction.
fn with_one_open_offset<'a>(
    mut forms: Forms<'a>,
    all: &'a [Example<'a>],
    candidates: &[Candidate],
    spellings: &[String],
) -> Forms<'a> {
    let is_open = |form: &Form<'_>| form.entry.meaning.takes_a_number() && form.entry.on.is_empty();
    let offset = candidates.iter().find(|own| own.meaning.kind == Kind::Offset && own.meaning.takes_a_number());
    let is_usual = |offset: &&Candidate| Tally::of(&all.iter().collect_vec()).bears_out(offset);
    let Some(candidate) = offset.filter(|_| forms.kept.iter().any(is_open)).filter(is_usual) else { return forms };
    forms.kept.retain(|form| !is_open(form));
    let is_left = |example: &&Example<'_>| forms.kept.iter().all(|form| form.template.find(&example.words).is_none());
    let examples = all.iter().filter(is_left).collect_vec();
    let template = template(&all[0].words, &FxHashSet::default());
    let entry = entry(template.map(|&word| spellings[word].clone()).to_regex(), candidate, &examples, false);
    forms.kept.push(Form { entry, template, candidate: candidate.clone(), cues: Vec::new(), examples });
    Forms { other_cues: Vec::new(), ..forms }
}

/// Drops each cue that a heap's meaning does without, as "after" does without "sometime". That takes clues from later heaps.
fn with_fewest_cues<'a>(heaps: Vec<Heap<'a>>, all: &'a [Example<'a>], candidates: &[Candidate]) -> Vec<Heap<'a>> {
    let mut left = all.iter().collect_vec();
    let widened = heaps.into_iter().map(|heap| {
        let mut heap = Heap::among(&left, heap.cues);
        let own = meaning(&heap.examples, candidates);
        for cue in heap.cues.clone() {
            let wider = Heap::among(&left, heap.cues.iter().copied().filter(|&other| other != cue).collect());
            let gained = wider.examples.iter().copied().filter(|example| !tree::has(example, cue)).collect_vec();
            if own.is_some_and(|own| may_take(own, &wider, &gained, candidates)) {
                heap = wider;
            }
        }
        left.retain(|example| !heap.cues.iter().all(|&cue| tree::has(example, cue)));
        heap
    });
    widened.filter(|heap| !heap.examples.is_empty()).collect()
}

/// Whether a meaning holds of a wider heap too, and nothing stronger holds of the clues that this `gained`.
fn may_take(own: &Candidate, wider: &Heap<'_>, gained: &[&Example<'_>], candidates: &[Candidate]) -> bool {
    let (all, extra) = (Tally::of(&wider.examples), Tally::of(gained));
    (!wider.cues.is_empty() || own.meaning.kind == Kind::Same)
        && (!own.meaning.has_direction() || all.has_one_direction(own))
        && meaning(&wider.examples, candidates).is_some_and(|new| new.bit == own.bit)
        && candidates.iter().all(|other| extra.bits(other) < extra.bits(own) + ENOUGH_BITS)
}

/// A heap whose pattern fits many other clues is only what the others left. If it has no cues or compares, it is divided
/// by cues that are its own, and the rest is marked as left over. "Is" alone needs no cue. A heap that only says that
/// its mentions differ gives up the parts that compare them.
fn with_own_cues<'a>(heap: Heap<'a>, all: &'a [Example<'a>], candidates: &[Candidate]) -> Vec<(Heap<'a>, bool)> {
    let (size, template) = (heap.examples.len(), templates(&heap).into_iter().next());
    let fitting = template
        .map_or(0, |(template, _)| all.iter().filter(|example| template.find(&example.words).is_some()).count());
    let lacks_cues = || {
        heap.cues.is_empty() && meaning(&heap.examples, candidates).is_some_and(|own| own.meaning.kind != Kind::Same)
    };
    let is_vague = fitting * 2 > size * 3 && (compares(&heap, candidates) || lacks_cues());
    if !is_vague && meaning(&heap.examples, candidates).is_none_or(|own| either_way(own, candidates).is_none()) {
        return vec![(heap, false)];
    }
    // Among the many words beside a common cue, one leans by luck.
    let fewest = if heap.cues.is_empty() { 0 } else { size / 10 };
    let (parts, rest) = tree::peeled(heap, all, |part| match is_vague {
        true => !is_an_open_offset(part, candidates),
        false => part.examples.len() > fewest && compares(part, candidates),
    });
    let is_left_over = is_vague && (rest.examples.len() * 2 < size || compares(&rest, candidates));
    parts.into_iter().map(|part| (part, false)).chain([(rest, is_left_over)]).collect()
}

/// With no one direction, the number is all the cue that it needs.
fn is_an_open_offset(heap: &Heap<'_>, candidates: &[Candidate]) -> bool {
    meaning(&heap.examples, candidates).is_some_and(|own| {
        own.meaning.kind == Kind::Offset
            && own.meaning.steps.is_none()
            && !Tally::of(&heap.examples).has_one_direction(own)
    })
}

fn compares(heap: &Heap<'_>, candidates: &[Candidate]) -> bool {
    meaning(&heap.examples, candidates).is_some_and(|own| own.meaning.has_direction())
}

/// A number between two mentions is cue enough.
fn has_cues(template: &Template<Word>, candidate: &Candidate) -> bool {
    template.words().any(|&word| !is_mark(word)) || candidate.meaning.kind == Kind::Offset
}

/// Those that are kept, and those that are held out.
fn divided<'a>(examples: &[&'a Example<'a>]) -> (Vec<&'a Example<'a>>, Vec<&'a Example<'a>>) {
    let themes = examples.iter().map(|example| example.theme).dedup().collect_vec();
    examples
        .iter()
        .partition(|example| themes.binary_search(&example.theme).is_ok_and(|place| place % HOLD_OUT_EVERY != 1))
}

/// The strongest that holds, unless a weaker one explains the clues about as well. Failing that, only that the mentions
/// differ, which is the least that a clue can say.
fn meaning<'a>(examples: &[&Example<'_>], candidates: &'a [Candidate]) -> Option<&'a Candidate> {
    let (kept, held_out) = divided(examples);
    let (kept, held_out, all) = (Tally::of(&kept), Tally::of(&held_out), Tally::of(examples));
    let is_borne_out = |candidate: &&Candidate| {
        held_out.clues() > 0 && all.bears_out(candidate) && held_out.mostly_bears_out(candidate)
    };
    let holds = |own: &&Candidate| kept.mostly_bears_out(own) && (!own.meaning.has_direction() || kept.leans(own));
    let holding = candidates
        .iter()
        .filter(holds)
        .map(|candidate| (-kept.chance(candidate).log2() * kept.clues() as f64, candidate));
    let mut holding = holding.sorted_by(|one, other| one.0.total_cmp(&other.0)).collect_vec();
    // "Not less" differs from "more" only for one thing named twice, and that would have been seen.
    let is_order = |own: &Candidate, negated| own.meaning.kind == Kind::Order && own.meaning.negated == negated;
    if holding.iter().any(|(_, own)| is_order(own, false)) {
        holding.retain(|(_, own)| !is_order(own, true));
    }
    let &(most, _) = holding.last()?;
    let &(_, chosen) = holding.iter().find(|(bits, _)| *bits >= (most - ENOUGH_BITS).max(most * 0.8))?;
    // Most meanings imply it, so that much proves none of them.
    let least = candidates.iter().filter(is_borne_out).find(|own| own.meaning.kind == Kind::Different);
    let least_bits = least.map_or(0.0, |least| all.bits(least));
    let proven = Some(chosen).filter(is_borne_out).filter(|chosen| all.bits(chosen) >= least_bits + ENOUGH_BITS);
    proven.or(least.filter(|_| least_bits >= ENOUGH_BITS / 5.0))
}

/// The comparison that looks like a meaning when its direction changes from clue to clue.
fn either_way<'a>(meaning: &Candidate, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
    let kind = match meaning.meaning.kind {
        Kind::Different => Kind::Order,
        Kind::Apart if meaning.meaning.steps.is_none() => Kind::Offset,
        _ => return None,
    };
    candidates.iter().find(|own| own.meaning.kind == kind && own.meaning.has_direction() && own.meaning.steps.is_none())
}

/// "Than" has one: most clues with it have a word that gives a direction. So has "ahead of", since each theme keeps to one.
fn has_a_hidden_direction(
    open: &Candidate,
    template: &Template<Word>,
    own: &[&Example<'_>],
    directed: &[&Example<'_>],
) -> bool {
    let with_a_direction = directed.iter().filter(|example| template.find(&example.words).is_some()).count();
    let leaning = own.chunk_by(|one, next| one.theme == next.theme).map(|theme| {
        let (upright, clues) =
            (theme.iter().filter(|example| example.holds >> open.bit & 1 == 1).count() as f64, theme.len() as f64);
        surprise(upright.max(clues - upright), clues, 0.5) - (clues + 1.0).log2()
    });
    has_cues(template, open) && with_a_direction > own.len() || leaning.sum::<f64>() >= ENOUGH_BITS
}

/// The cues that nearly all of a heap have, in each order that they come in. The commonest is first.
fn templates<'a>(heap: &Heap<'a>) -> Vec<(Template<Word>, Vec<&'a Example<'a>>)> {
    let counts = tree::count_cues(heap.examples.iter().copied());
    let shared = counts.into_iter().filter(|&(_, count)| count * 100 >= heap.examples.len() * 99).map(|(cue, _)| cue);
    let is_habit =
        count_themes(&heap.examples) >= 2 * tree::THEMES_OF_A_HABIT && heap.examples.len() >= CLUES_OF_A_HABIT;
    let shared: FxHashSet<Cue> = shared.filter(|_| is_habit).chain(heap.cues.clone()).collect();
    let groups = heap.examples.iter().map(|&example| (template(&example.words, &shared).0, example)).into_group_map();
    let groups = groups.into_iter().filter(|(_, examples)| {
        examples.len() >= FEWEST_CLUES.max(heap.examples.len() / 50) && count_themes(examples) > 1
    });
    groups
        .sorted_by_key(|(runs, examples)| (Reverse(examples.len()), runs.clone()))
        .map(|(runs, examples)| (Template(runs), examples))
        .collect()
}

/// A clue's marks and the first occurrence of each cue.
fn template(words: &[Word], cues: &FxHashSet<Cue>) -> Template<Word> {
    let found = Cue::all(words).filter(|(_, cue)| cues.contains(cue)).unique_by(|&(_, cue)| cue).collect_vec();
    let joined = found.iter().filter(|(_, cue)| cue.next.is_some()).map(|&(index, _)| index).collect_vec();
    let is_in_a_pair = |cue: &Cue| {
        let mut paired = joined.iter().flat_map(|&index| [index, index + 1]);
        paired.any(|index| {
            words[index] == cue.word && words[..index].iter().filter(|&&word| is_mark(word)).count() == cue.marks_before
        })
    };
    let alone =
        found.iter().filter(|(_, cue)| cue.next.is_none() && !is_in_a_pair(cue)).map(|&(index, _)| index).collect_vec();
    let mut runs: Vec<Vec<Word>> = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        match runs.last_mut() {
            Some(run) if joined.contains(&(index - 1)) => run.push(word),
            _ if is_mark(word) || joined.contains(&index) || alone.contains(&index) => runs.push(vec![word]),
            _ => {}
        }
    }
    Template(runs)
}

fn entry(pattern: String, candidate: &Candidate, examples: &[&Example<'_>], is_settled: bool) -> FormEntry {
    let holding_on = |bit: usize| {
        let families = Family::VARIANTS.iter().filter_map(|&family| {
            let own = examples.iter().copied().filter(|example| example.family == family).collect_vec();
            let hits = own.iter().filter(|example| example.holds >> bit & 1 == 1).count();
            (own.len() >= FEWEST_CLUES && is_nearly_all(hits, own.len()))
                .then(|| (<&str>::from(family).to_owned(), count_themes(&own)))
        });
        // One theme may have a direction of its own.
        let (families, themes): (Vec<_>, Vec<_>) = families.unzip();
        if themes.iter().sum::<usize>() > 1 { families } else { Vec::new() }
    };
    let mut meaning = candidate.meaning.clone();
    let mut on = if meaning.kind.needs_an_axis() && is_settled { holding_on(candidate.bit) } else { Vec::new() };
    let mut reversed_on =
        if meaning.has_direction() && is_settled { holding_on(candidate.bit + 1) } else { Vec::new() };
    if reversed_on.len() > on.len() {
        std::mem::swap(&mut on, &mut reversed_on);
        meaning.mentions.reverse();
    }
    let borne_out = |examples: &[&Example<'_>]| examples.iter().filter(|example| candidate.is_true_of(example)).count();
    let (evidence, held_out) = (borne_out(examples), borne_out(&divided(examples).1));
    FormEntry { pattern, meaning, on, reversed_on, also: Vec::new(), evidence, held_out }
}
