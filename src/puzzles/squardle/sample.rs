//! Priority sampling: a draft that is kept also stands for those like it that are not.

use fastrand::Rng;

/// A board that is partly filled, or a way to fill one further.
#[derive(Clone, Copy)]
pub(super) struct Draft<T> {
    pub of: T,
    pub odds: f32,
    /// How many drafts it stands for.
    pub share: f32,
}

/// Keeps `room` drafts. Tens of millions may be offered, so it never holds more than twice that.
pub(super) struct Sample<'a, T> {
    room: usize,
    rng: &'a mut Rng,
    /// Each after its priority.
    kept: Vec<(f32, Draft<T>)>,
    /// The highest priority that was dropped.
    bar: Option<f32>,
}

impl<'a, T> Sample<'a, T> {
    pub fn new(room: usize, rng: &'a mut Rng) -> Self {
        Self { room, rng, kept: Vec::new(), bar: None }
    }

    pub fn offer(&mut self, draft: Draft<T>) {
        let priority = draft.odds / (1.0 - self.rng.f32());
        if self.bar.is_none_or(|bar| priority > bar) {
            self.kept.push((priority, draft));
            if self.kept.len() > 2 * self.room {
                self.thin_out();
            }
        }
    }

    /// With whether they are all that were offered.
    pub fn drafts(mut self) -> (Vec<Draft<T>>, bool) {
        self.thin_out();
        let bar = self.bar.unwrap_or(0.0);
        let weigh = |(_, draft): (f32, Draft<T>)| Draft {
            odds: draft.odds.max(bar),
            share: draft.share * (bar / draft.odds).max(1.0),
            ..draft
        };
        (self.kept.into_iter().map(weigh).collect(), self.bar.is_none())
    }

    fn thin_out(&mut self) {
        if self.kept.len() > self.room {
            self.bar = Some(self.kept.select_nth_unstable_by(self.room, |one, other| other.0.total_cmp(&one.0)).1.0);
            self.kept.truncate(self.room);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_drafts_stand_for_many_in_bounded_memory() {
        let mut rng = Rng::with_seed(1);
        let mut sample = Sample::new(500, &mut rng);
        for index in 0..30_000 {
            let is_likely = index % 3 == 0;
            sample.offer(Draft { of: is_likely, odds: if is_likely { 4.0 } else { 1.0 }, share: 1.0 });
            assert!(sample.kept.len() <= 1000);
        }
        let (drafts, is_complete) = sample.drafts();
        assert_eq!((drafts.len(), is_complete), (500, false));
        let count: f32 = drafts.iter().map(|draft| draft.share).sum();
        let likely_odds: f32 = drafts.iter().filter(|draft| draft.of).map(|draft| draft.odds).sum();
        assert!((count / 30_000.0 - 1.0).abs() < 0.15, "{count}");
        assert!((likely_odds / 40_000.0 - 1.0).abs() < 0.15, "{likely_odds}");
    }
}
