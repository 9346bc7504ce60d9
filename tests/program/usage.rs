//! What a farm takes of its machine as time goes by.
#![cfg(target_os = "linux")]

use std::fs;

use itertools::Itertools;
use rustix::process::Pid;

use crate::sandbox::Sandbox;

/// Each figure's name, and how far it may stray whatever its size.
const FIGURES: [(&str, u64); 6] = [
    ("daemon's memory, MiB", 4),
    ("daemon's threads", 4),
    ("daemon's open files", 12),
    ("browsers' processes", 8),
    ("browsers' memory (PSS), MiB", 200),
    ("temporary disk, MiB", 8),
];

#[derive(Default)]
pub struct Usage(Vec<[u64; FIGURES.len()]>);

impl Usage {
    pub fn sample(&mut self, sandbox: &Sandbox, daemon: Pid) {
        let (browsers, files) =
            (sandbox.browser_processes(), walkdir::WalkDir::new(sandbox.path("tmp")).into_iter().flatten());
        self.0.push([
            proc_figure(daemon, "status", "VmRSS:") >> 10,
            proc_figure(daemon, "status", "Threads:"),
            fs::read_dir(format!("/proc/{}/fd", daemon.as_raw_nonzero())).map_or(0, Iterator::count) as u64,
            browsers.len() as u64,
            browsers.iter().map(|&(id, _)| proc_figure(id, "smaps_rollup", "Pss:")).sum::<u64>() >> 10,
            files.filter_map(|file| Some(file.metadata().ok()?.len())).sum::<u64>() >> 20,
        ]);
    }

    /// No figure's peak in the last quarter may be a tenth above its peak in the first half.
    pub fn assert_flat(&self) {
        let mut growing = Vec::new();
        for (index, (name, slack)) in FIGURES.into_iter().enumerate() {
            let quarters = self.0.chunks(self.0.len().div_ceil(4));
            let peaks = quarters.map(|quarter| quarter.iter().map(|sample| sample[index]).max().unwrap()).collect_vec();
            println!("{name}: peak in each quarter {peaks:?}");
            let (last, earlier) = peaks.split_last().unwrap();
            growing.extend((*last > earlier[0].max(earlier[1]) * 11 / 10 + slack).then_some(name));
        }
        assert_eq!(growing, [""; 0]);
    }
}

fn proc_figure(process: Pid, file: &str, name: &str) -> u64 {
    let text = fs::read_to_string(format!("/proc/{}/{file}", process.as_raw_nonzero())).unwrap_or_default();
    text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}
