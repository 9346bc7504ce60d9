//! Work on a stream of items with every core, and results in the order of the items.

use std::{
    io,
    sync::{Arc, mpsc::sync_channel},
    thread,
};

use parking_lot::Mutex;

/// How far each thread may get ahead of a slow item, or of a slow reader of the results.
const LEAD: usize = 64;

/// As much as the main thread has, for the solvers that recurse.
const STACK_BYTES: usize = 8 << 20;

/// The threads are not rayon's: one of those that waited within a solver would take up another item meanwhile.
/// Nothing waits for them once the results are dropped, since one may be reading a pipe that stays open.
pub fn in_order<Item, Output: Send + 'static>(
    items: impl Iterator<Item = Item> + Send + 'static,
    threads: usize,
    work: impl Fn(Item) -> Output + Send + Sync + 'static,
) -> io::Result<impl Iterator<Item = Output>> {
    let (promises, queue) = sync_channel(threads * LEAD);
    let (items, work) = (Arc::new(Mutex::new(items.fuse())), Arc::new(work));
    for _ in 0..threads {
        let (items, work, promises) = (Arc::clone(&items), Arc::clone(&work), promises.clone());
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            loop {
                let (output, promise) = sync_channel(1);
                let mut items = items.lock();
                // The promise comes first, so that a panic in reading breaks one too.
                let item = promises.send(promise).ok().and_then(|()| items.next());
                drop(items);
                let is_last = item.is_none();
                if output.send(item.map(&*work)).is_err() || is_last {
                    return;
                }
            }
        })?;
    }
    Ok(queue.into_iter().map_while(|promise| promise.recv().expect("a thread of the batch panicked")))
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Barrier,
        atomic::{AtomicUsize, Ordering::SeqCst},
    };

    use super::*;

    #[test]
    fn items_are_worked_on_together_and_keep_their_order() {
        let all_at_work = Barrier::new(4);
        let results = in_order(0..400, 4, move |item| {
            all_at_work.wait();
            item * 2
        });
        assert!(results.unwrap().eq((0..800).step_by(2)));
    }

    #[test]
    fn an_endless_stream_is_read_only_a_little_ahead() {
        static READ: AtomicUsize = AtomicUsize::new(0);
        let items = std::iter::repeat_with(|| READ.fetch_add(1, SeqCst));
        for result in in_order(items, 3, |item| item).unwrap().take(2000) {
            assert!(READ.load(SeqCst) <= result + 1 + 3 * LEAD);
        }
    }

    #[test]
    #[should_panic(expected = "a thread of the batch panicked")]
    fn a_panic_does_not_pass_for_the_end_of_the_items() {
        in_order((0..9).inspect(|&item| assert_ne!(item, 5)), 2, |item| item).unwrap().for_each(drop);
    }
}
