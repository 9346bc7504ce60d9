//! Stopping a solver whose answer nobody waits for any more.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// How long a solver may go on. Each has a limit of its own on its work, and this can end it sooner.
/// Clones are cancelled together.
#[derive(Debug, Clone, Default)]
pub(crate) struct Budget {
    is_cancelled: Arc<AtomicBool>,
}

/// Cancels its budget when it is dropped, as it is with a round past its deadline or a request that was closed.
#[derive(Debug)]
pub(crate) struct CancelOnDrop(Budget);

impl Budget {
    /// One that nothing cancels.
    pub fn full() -> Self {
        Self::default()
    }

    pub fn cancellable() -> (Self, CancelOnDrop) {
        let budget = Self::default();
        (budget.clone(), CancelOnDrop(budget))
    }

    /// Cheap enough for a search's inner loop.
    pub fn is_spent(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}
