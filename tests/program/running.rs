//! A program in the background, and what it said.

use std::{
    io::{Read, Write},
    process::{Child, Command},
    sync::{Arc, Mutex},
    thread::JoinHandle,
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::sandbox::wait_until;

/// It is stopped if the test ends first.
pub struct Running {
    child: Child,
    out: Stream,
    err: Stream,
}

#[derive(Debug)]
pub struct Run {
    /// -1 if a signal ended it.
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Read as it comes, so that a long run never fills its pipe.
#[derive(Default)]
struct Stream {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: Option<JoinHandle<()>>,
}

impl Stream {
    fn drain(mut pipe: impl Read + Send + 'static) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (sink, mut chunk) = (Arc::clone(&bytes), [0; 8192]);
        let reader = std::thread::spawn(move || {
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                sink.lock().unwrap().extend(&chunk[..length]);
            }
        });
        Self { bytes, reader: Some(reader) }
    }

    fn so_far(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock().unwrap()).into_owned()
    }

    fn whole(&mut self) -> String {
        self.reader.take().map(JoinHandle::join);
        String::from_utf8(self.bytes.lock().unwrap().clone()).unwrap()
    }
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (out, err) = (child.stdout.take().map(Stream::drain), child.stderr.take().map(Stream::drain));
        Self { child, out: out.unwrap_or_default(), err: err.unwrap_or_default() }
    }

    pub fn id(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.id(), signal).unwrap();
    }

    pub fn feed(&mut self, input: &[u8]) {
        self.child.stdin.take().unwrap().write_all(input).unwrap();
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Both streams so far.
    pub fn said(&self) -> String {
        self.out.so_far() + &*self.err.so_far()
    }

    /// Waits for a line with these words, and returns the rest of it.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> String {
        let mut rest = None;
        wait_until(|| {
            let has_ended = self.has_ended();
            rest = self.said().split_once(words).and_then(|(_, rest)| Some(rest.split_once('\n')?.0.to_owned()));
            assert!(rest.is_some() || !has_ended, "it ended without saying {words:?}:\n{}", self.said());
            rest.is_some()
        });
        rest.unwrap()
    }

    pub fn finish(mut self) -> Run {
        drop(self.child.stdin.take());
        let code = self.child.wait().unwrap().code().unwrap_or(-1);
        Run { code, out: self.out.whole(), err: self.err.whole() }
    }

    pub fn stop(self, signal: Signal) -> Run {
        self.signal(signal);
        self.finish()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if !self.has_ended() {
            if std::thread::panicking() {
                eprintln!("{}", self.said());
            }
            self.signal(Signal::TERM);
            self.child.wait().ok();
        }
    }
}

impl Run {
    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.out, self.err);
        self
    }

    /// Checks for words on either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "{words:?} is not in:\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
