//! Single key presses in a terminal.

use std::{
    io::{self, IsTerminal},
    time::Duration,
};

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use crate::farm::Stop;

const POLL: Duration = Duration::from_millis(50);

/// Gives the terminal back its own modes when dropped.
pub struct Keys(Termios);

impl Keys {
    /// `None` unless this is a terminal's foreground job: any other would be suspended for reading it.
    fn without(modes: LocalModes) -> Option<Self> {
        let usual = termios::tcgetattr(io::stdin()).ok().filter(|_| is_in_foreground())?;
        let mut keywise = usual.clone();
        keywise.local_modes -= LocalModes::ICANON | LocalModes::ECHO | modes;
        keywise.special_codes[SpecialCodeIndex::VMIN] = 1;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &keywise).ok()?;
        Some(Self(usual))
    }

    /// Ctrl-C is a key too, since as a signal it would leave the terminal without its echo.
    pub fn take() -> Option<Self> {
        io::stdout().is_terminal().then(|| Self::without(LocalModes::ISIG))?
    }

    /// Waits for a key, and says whether it is one to go on: not `q`, Ctrl-C or Ctrl-D.
    pub fn await_go_ahead(&self) -> bool {
        let mut keys = [0];
        // An arrow sends several bytes, the first of which is Escape.
        let count = rustix::io::read(io::stdin(), &mut keys).unwrap_or(0);
        if keys[0] == 0x1b {
            typed();
        }
        count > 0 && !b"qQ\x03\x04".contains(&keys[0])
    }

    /// From now on, `q` stops after the current puzzle.
    pub fn listen(stop: &Stop) -> Option<Self> {
        let keys = Self::without(LocalModes::empty())?;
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
        Some(keys)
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
