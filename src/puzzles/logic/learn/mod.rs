//! Learns clue vocabulary from puzzles, starting from the grammar alone.
//!
//! The teacher is the puzzle itself. The reader tries every meaning that an unknown word could have,
//! and a meaning gets a puzzle's vote if all the readings that leave exactly one solution assume it.
//! Each pass turns votes into entries, which make more puzzles decisive in the next.

mod comparatives;
mod evidence;
mod score;
mod words;

use rayon::prelude::*;

use self::evidence::Evidence;
pub(crate) use self::score::{Score, split_by_theme};
use super::{Heuristics, Record, heuristics::VocabularyFile};

const MAX_PASSES: usize = 5;

/// Only the grammar of `base` is used.
pub(crate) fn learn(records: &[&Record], base: &Heuristics) -> VocabularyFile {
    let mut evidence: Vec<Evidence> = records.iter().map(|_| Evidence::default()).collect();
    let mut learned = VocabularyFile::default();
    for pass in 0..MAX_PASSES {
        let mut trying = learned.clone();
        // Until the commonest words are known, nearly every puzzle fails and nearly every word is suspect.
        let explores = pass > 0;
        if explores {
            trying.negation.extend(words::suspected_negations(&evidence));
        }
        let compile = |file| base.with_only(file).expect("learned patterns are escaped words");
        let (known, trying) = (compile(&learned), compile(&trying));
        evidence
            .par_iter_mut()
            .zip(records)
            .for_each(|(evidence, record)| evidence.gather(record, &known, explores.then_some(&trying)));

        let next = VocabularyFile {
            comparative: comparatives::induce(&evidence),
            negation: words::negations(&evidence),
            offset: words::offsets(&evidence),
            unit: words::units(&evidence),
            ending: words::endings(&evidence),
            ..VocabularyFile::default()
        };
        if std::mem::replace(&mut learned, next) == learned && explores {
            break;
        }
    }
    learned
}

/// A meaning needs this many puzzles behind it, and this share of those that spoke.
fn is_convincing(votes_for: usize, votes_in_all: usize) -> bool {
    votes_for >= 2 && votes_for * 10 >= votes_in_all * 8
}
