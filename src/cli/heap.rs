//! Keeps a daemon's memory small.

/// Left alone, glibc gives each thread a heap, and lets each keep the room of the largest pictures that it has held.
/// Call this before any other thread starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "the standard library has no way to tune the allocator")]
pub fn return_freed_memory() {
    const LARGE_BLOCK_BYTES: i32 = 256 << 10;
    // SAFETY: these only set two of the allocator's numbers, while no other thread can be using it.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 2);
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_freed_memory() {}
