//! Time spent in each phase of a round.

use std::time::{Duration, Instant};

use crate::ledger::Timings;

#[derive(Debug, Clone, Copy)]
pub enum Phase {
    Open,
    Read,
    Solve,
    Enter,
    Hold,
    Wait,
}

#[derive(Debug)]
pub struct Stopwatch {
    spent: [Duration; 6],
    phase: Phase,
    since: Instant,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { spent: Default::default(), phase: Phase::Open, since: Instant::now() }
    }
}

impl Stopwatch {
    pub fn switch(&mut self, phase: Phase) {
        let now = Instant::now();
        self.spent[self.phase as usize] += now - self.since;
        (self.phase, self.since) = (phase, now);
    }

    /// Since the page was open, without any hold.
    pub fn since_opening(&self) -> Duration {
        self.spent.iter().sum::<Duration>() + self.since.elapsed()
            - self.spent[Phase::Open as usize]
            - self.spent[Phase::Hold as usize]
    }

    pub fn stop(&mut self) -> Timings {
        self.switch(self.phase);
        let ms = |time: Duration| (time.as_secs_f64() * 1e5).round() / 100.0;
        let [open, read, solve, enter, hold, wait] = self.spent.map(ms);
        Timings { open, read, solve, enter, hold, wait, total: ms(self.spent.iter().sum()) }
    }
}
