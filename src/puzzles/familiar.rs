//! Which words people know best.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// The rank of any word that is not a familiar one.
pub(super) const UNFAMILIAR: usize = 400_000;

/// From 0, for the everyday word that is most familiar and easiest to picture.
pub(super) fn rank(word: &str) -> usize {
    static RANKS: LazyLock<FxHashMap<&str, usize>> =
        LazyLock::new(|| memorable_wordlist::WORDS.iter().copied().zip(0..).collect());
    RANKS.get(word).map_or(UNFAMILIAR, |&rank| rank)
}
