//! In a terminal, `q` stops after the current puzzle.

use std::{io, time::Duration};

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use crate::farm::Stop;

const POLL: Duration = Duration::from_millis(50);

/// Gives the terminal back its own modes when dropped.
pub struct Keys(Termios);

impl Keys {
    /// `None` unless this is a terminal's foreground job: any other would be suspended for reading it.
    pub fn listen(stop: &Stop) -> Option<Self> {
        let usual = termios::tcgetattr(io::stdin()).ok().filter(|_| is_in_foreground())?;
        let mut keywise = usual.clone();
        keywise.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        keywise.special_codes[SpecialCodeIndex::VMIN] = 1;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &keywise).ok()?;
        tracing::info!("press q to stop after the current puzzle");
        let finish = stop.finish.clone();
        std::thread::spawn(move || {
            while !finish.is_cancelled() {
                std::thread::sleep(POLL);
                if typed().is_some_and(|keys| keys.to_ascii_lowercase().contains(&b'q')) {
                    tracing::info!("stopping after the current puzzle");
                    finish.cancel();
                }
            }
        });
        Some(Self(usual))
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        if is_in_foreground() {
            termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.0).ok();
        }
    }
}

fn is_in_foreground() -> bool {
    termios::tcgetpgrp(io::stdin()) == Ok(rustix::process::getpgrp())
}

/// Never waits for a key, since after Ctrl-Z and `bg` the keys are another job's.
fn typed() -> Option<Vec<u8>> {
    let waiting = rustix::io::ioctl_fionread(io::stdin()).ok().filter(|&count| count > 0 && is_in_foreground())?;
    let mut keys = vec![0; waiting as usize];
    rustix::io::read(io::stdin(), &mut keys[..]).ok().map(|_| keys)
}
