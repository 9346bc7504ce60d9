//! Follows the manual's pages in an empty folder.
//!
//! A block that has a file's name is saved there. Each command of a `console` block is run, and the lines under it must
//! come in its output in that order, where `…` stands for anything. A `crontab` block's job is run as cron would.

use std::{fs, os::unix::fs::symlink, process::Command};

use itertools::Itertools;
use regex::Regex;

use crate::{
    every_game::registered,
    project::{files, read},
    running::Running,
    sandbox::{Sandbox, free_port, shared_data, wait_until},
};

struct Reader {
    sandbox: Sandbox,
    /// Times and counts differ from run to run.
    ignores_figures: bool,
    background: Vec<Running>,
}

impl Reader {
    fn new(ignores_figures: bool) -> Self {
        let sandbox = Sandbox::new().with("FARM_LISTEN", "127.0.0.1:0").without_the_arcades_judge();
        fs::create_dir_all(sandbox.path(".cargo/bin")).unwrap();
        symlink(env!("CARGO_BIN_EXE_puzzlehand"), sandbox.path(".cargo/bin/puzzlehand")).unwrap();
        Self { sandbox, ignores_figures, background: Vec::new() }
    }

    fn shell(&self, line: &str, path: &str) -> Command {
        let mut command = self.sandbox.command_under(&["/bin/sh", "-c", &format!("exec {line} 2>&1")], "");
        command.env("HOME", self.sandbox.path("")).env_remove("XDG_CONFIG_HOME").env("PATH", path);
        command
    }

    /// The first line that the output lacks.
    fn missing<'a>(&self, wanted: &[&'a str], output: &str) -> Option<&'a str> {
        let figure = Regex::new(r"\d[\d.,]*( m?s\b)?").unwrap();
        let plain = |line: &str| match self.ignores_figures {
            true => figure.replace_all(line, "0").split_whitespace().join(" "),
            false => line.trim_end().to_owned(),
        };
        let mut lines = output.lines().map(plain);
        wanted.iter().copied().filter(|line| !["", "…"].contains(line)).find(|line| {
            let pattern = Regex::new(&format!("^{}$", plain(line).split('…').map(regex::escape).join(".*"))).unwrap();
            !lines.any(|line| pattern.is_match(&line))
        })
    }

    fn types(&mut self, line: &str, wanted: &[&str]) {
        let path = format!("{}:{}", self.sandbox.path(".cargo/bin").display(), std::env::var("PATH").unwrap());
        let running = Running::start(self.shell(line.trim_end_matches('&'), &path));
        if line.ends_with('&') {
            wait_until(|| self.missing(wanted, &running.said()).is_none());
            return self.background.push(running);
        }
        let output = running.finish().expect(0).out;
        assert_eq!(self.missing(wanted, &output), None, "{line}\n{output}");
    }

    /// Returns how many commands the page has.
    fn follows(&mut self, page: &str) -> usize {
        let (text, mut count) = (read(&format!("docs/{page}.md")).replace("8780", &free_port().to_string()), 0);
        for block in text.split("```").skip(1).step_by(2) {
            let (info, body) = block.split_once('\n').unwrap();
            if let Some((_, name)) = info.split_once(' ') {
                self.sandbox.write(name.trim_start_matches("~/"), body);
            } else if info == "crontab" {
                let (path, job) = body.trim().trim_start_matches("PATH=").split_once('\n').unwrap();
                let job = self.shell(job.splitn(6, ' ').last().unwrap(), path);
                assert_eq!(Running::start(job).finish().expect(0).out, "");
            } else if info == "console" {
                for step in format!("\n{body}").split("\n$ ").skip(1) {
                    let lines = step.lines().collect_vec();
                    self.types(lines[0], &lines[1..]);
                    count += 1;
                }
            }
        }
        count
    }
}

#[test]
fn the_guide_leads_to_a_round_a_farm_and_a_cron_job() {
    assert_eq!(Reader::new(true).missing(&["b … 1", "a"], "a\nb c 25"), Some("a"));
    for page in ["guide/start", "guide/farm", "guide/cron"] {
        assert!(Reader::new(true).follows(page) > 0);
    }
}

#[test]
fn the_guide_leads_to_a_won_page_and_a_mended_site() {
    for page in ["guide/any-page", "guide/site-changes"] {
        assert!(Reader::new(true).follows(page) > 0);
    }
}

#[test]
fn the_guide_leads_to_a_learned_language() {
    let Some(path) = shared_data("logic-elsewhere/german-made-up.jsonl") else { return };
    let (mut reader, puzzles) = (Reader::new(false), fs::read_to_string(path).unwrap());
    reader.sandbox.write("german.jsonl", puzzles.lines().take(500).join("\n"));
    reader.sandbox.write("new.jsonl", puzzles.lines().last().unwrap());
    assert!(reader.follows("guide/languages") > 0);
}

#[test]
fn the_guide_is_short() {
    let words: usize = files("docs/guide", "md").iter().map(|(_, text)| text.split_whitespace().count()).sum();
    assert!((1000..6000).contains(&words), "{words}");
}

#[test]
fn each_game_has_a_page_whose_example_is_true() {
    for game in registered("solve").into_iter().chain(["grid-games".into()]) {
        assert!(read("docs/README.md").contains(&format!("(games/{game}.md)")), "docs/README.md lacks {game}");
        assert!(Reader::new(false).follows(&format!("games/{game}")) > 0, "{game}");
    }
}

#[test]
fn the_sample_configs_are_valid() {
    for page in ["README.md", "docs/guide/farm.md"] {
        for block in read(page).split("```toml").skip(1) {
            let sandbox = Sandbox::new();
            sandbox.write("config.toml", block.split_once('\n').unwrap().1.split("```").next().unwrap());
            sandbox.run("stats --config config.toml").expect(0);
        }
    }
}
