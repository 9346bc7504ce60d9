//! Chooses a slide by expectimax: the best of our slides, and the mean over where the new tile appears.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Board, SLIDES, Slide, powers};

/// New tiles that are looked past, and one more on a board with no more gaps than this.
const DEPTH: u8 = 2;
const CROWDED: usize = 3;

/// A line of play that is less likely than this is not followed further.
const LEAST_CHANCE: f32 = 0.002;

/// The original game makes one new tile in ten a 4, and many copies one in two. This plays either well.
const CHANCE_OF_FOUR: f32 = 0.3;

/// What a board is worth less if no tile can move.
const LOSS: f32 = 3000.0;

/// Of each row or column. Gaps and merges keep a game going. Large tiles belong at an end, in order and merged.
static WORTH: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let worth = |row: u16| {
        let powers = powers(row);
        let tiles = powers.into_iter().filter(|&power| power != 0);
        let merges = tiles.clone().tuple_windows().filter(|(one, next)| one == next).count();
        let weights = powers.map(|power| f32::from(power).powi(2));
        let steps = weights.array_windows().map(|[one, next]| next - one);
        let disorder =
            steps.clone().map(|step| step.max(0.0)).sum::<f32>().min(steps.map(|step| (-step).max(0.0)).sum());
        10.0 * (4 - tiles.count() + merges) as f32 - 3.0 * disorder - weights.iter().sum::<f32>()
    };
    (0..=u16::MAX).map(worth).collect()
});

/// For each board that waits for a new tile: how deep it was searched, and its worth.
type Seen = FxHashMap<Board, (u8, f32)>;

impl Board {
    /// `None` if no slide moves a tile.
    pub fn best_slide(self) -> Option<Slide> {
        self.best(DEPTH + u8::from(self.gaps().count() <= CROWDED), 1.0, &mut Seen::default()).map(|(slide, _)| slide)
    }

    fn best(self, depth: u8, chance: f32, seen: &mut Seen) -> Option<(Slide, f32)> {
        let moved = SLIDES.into_iter().map(|slide| (slide, self.after(slide))).filter(|&(_, after)| after != self);
        moved
            .map(|(slide, after)| (slide, after.expected(depth, chance, seen)))
            .max_by(|one, other| one.1.total_cmp(&other.1))
    }

    fn worth(self) -> f32 {
        self.rows().into_iter().chain(self.transposed().rows()).map(|row| WORTH[usize::from(row)]).sum()
    }

    fn expected(self, depth: u8, chance: f32, seen: &mut Seen) -> f32 {
        if depth == 0 || chance < LEAST_CHANCE {
            return self.worth();
        } else if let Some(&(_, worth)) = seen.get(&self).filter(|(own, _)| *own >= depth) {
            return worth;
        }
        let (count, mut worth) = (self.gaps().count() as f32, 0.0);
        for (gap, (power, odds)) in self.gaps().cartesian_product([(1, 1.0 - CHANCE_OF_FOUR), (2, CHANCE_OF_FOUR)]) {
            let best = self.with_tile(gap, power).best(depth - 1, chance * odds / count, seen);
            worth += odds / count * best.map_or_else(|| self.worth() - LOSS, |(_, worth)| worth);
        }
        seen.insert(self, (depth, worth));
        worth
    }
}
