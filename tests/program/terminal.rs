//! The program with a terminal for its input, as when a person runs it.

use std::{ffi::OsStr, fs::File, io::Write, os::unix::ffi::OsStrExt, process::Command};

use rustix::{
    pty::{self, OpenptFlags},
    termios::{LocalModes, tcgetattr},
};

use crate::sandbox::Sandbox;

pub struct Terminal {
    /// What is written here is typed, and what is read is the screen.
    pub outside: File,
    pub inside: File,
}

impl Terminal {
    pub fn new() -> Self {
        let outside = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&outside).unwrap();
        let path = pty::ptsname(&outside, Vec::new()).unwrap();
        let inside = File::options().read(true).write(true).open(OsStr::from_bytes(path.as_bytes())).unwrap();
        Self { outside: outside.into(), inside }
    }

    pub fn command(&self, sandbox: &Sandbox, line: &str) -> Command {
        let mut command = sandbox.command_under(&["setsid", "--ctty"], line);
        command.stdin(self.inside.try_clone().unwrap());
        command
    }

    pub fn press(&mut self, keys: &str) {
        self.outside.write_all(keys.as_bytes()).unwrap();
    }

    pub fn has_its_usual_modes(&self) -> bool {
        tcgetattr(&self.inside).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
    }
}
