//! Learns comparatives, negations, units and offsets by vote.
//!
//! The reader tries every meaning that an unknown word could have, and a meaning gets a puzzle's vote if all the
//! readings that leave exactly one solution assume it. Each pass turns votes into entries, which make more puzzles
//! decisive in the next.

use super::{comparatives, evidence::Evidence, lessons::Lessons, words};
use crate::puzzles::logic::VocabularyFile;

const MAX_PASSES: usize = 5;

pub(super) fn learn(lessons: &Lessons<'_>, file: &mut VocabularyFile) {
    let mut evidence = vec![Evidence::default(); lessons.all.len()];
    for pass in 0..MAX_PASSES {
        // Until the commonest words are known, nearly every puzzle fails and nearly every word is suspect.
        let explores = pass > 0;
        let trying = (explores && !file.stands_alone).then(|| {
            let negation = [file.negation.clone(), words::suspected_negations(&evidence)].concat();
            lessons.compile(&VocabularyFile { negation, ..file.clone() })
        });
        let known = lessons.compile(file);
        evidence = lessons.map("trying what words could mean", |index, lesson| {
            evidence[index].clone().gathered(lesson.record, &known, trying.as_ref())
        });
        let mut next = VocabularyFile {
            // With no lexicon to differ from it, only a form may carry a direction to another category.
            comparative: comparatives::induce(&evidence, !file.stands_alone),
            unit: words::units(&evidence),
            ..file.clone()
        };
        if !file.stands_alone {
            (next.negation, next.offset) = (words::negations(&evidence), words::offsets(&evidence));
        }
        if std::mem::replace(file, next) == *file && explores {
            break;
        }
    }
}
