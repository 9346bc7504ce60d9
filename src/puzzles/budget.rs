//! Stopping a solver whose answer nobody waits for any more.

#[cfg(test)]
mod tests;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

/// How long a solver may go on. Each has a limit of its own on its work, and this can end it sooner.
/// Clones are cancelled together.
#[derive(Debug, Clone)]
pub(crate) struct Budget {
    is_cancelled: Option<Arc<AtomicBool>>,
}

/// Cancels its budget when it is dropped, as it is with a round past its deadline or a request that was closed.
#[derive(Debug)]
pub(crate) struct CancelOnDrop(Arc<AtomicBool>);

/// The budget was spent, so nothing is known of the puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the search was cancelled")]
pub(crate) struct Cancelled;

impl Budget {
    /// One that nothing cancels.
    pub fn full() -> Self {
        Self { is_cancelled: None }
    }

    pub fn cancellable() -> (Self, CancelOnDrop) {
        let is_cancelled = Arc::default();
        (Self { is_cancelled: Some(Arc::clone(&is_cancelled)) }, CancelOnDrop(is_cancelled))
    }

    /// Runs a solver to its end.
    pub fn in_full<T>(solve: impl FnOnce(&Self) -> Result<T, Cancelled>) -> T {
        solve(&Self::full()).expect("nothing cancels a full budget")
    }

    /// Cheap enough for a search's inner loop.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.is_cancelled.as_ref().is_some_and(|is_cancelled| is_cancelled.load(Relaxed))
    }

    /// Lets a result out only if the budget lasted. So a search may stop with anything, even what looks like a proof.
    pub fn unless_spent<T>(&self, result: T) -> Result<T, Cancelled> {
        if self.is_spent() { Err(Cancelled) } else { Ok(result) }
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
