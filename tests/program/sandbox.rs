//! A home, data folder and temporary folder of a test's own, and the program run inside them.

use std::{
    collections::HashMap,
    fs,
    io::Write,
    iter::successors,
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::OnceLock,
    time::{Duration, Instant},
};

use rustix::process::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    running::{Run, Running},
    tally,
};

pub struct Sandbox {
    root: TempDir,
    variables: Vec<(String, String)>,
    /// The second at which it first played.
    played_since: OnceLock<i64>,
    is_judged_by_arcade: bool,
}

/// So every test that plays checks that it logged no win that the arcade did not grant.
impl Drop for Sandbox {
    fn drop(&mut self) {
        if let Some(&since) = self.played_since.get().filter(|_| self.is_judged_by_arcade && !std::thread::panicking())
        {
            tally::assert_wins_were_granted(&self.path("data/ledger.sqlite"), &self.path("granted.txt"), since);
        }
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let win_log = root.path().join("granted.txt").display().to_string();
        let sandbox = Self { root, variables: Vec::new(), played_since: OnceLock::new(), is_judged_by_arcade: true };
        let sandbox =
            sandbox.with("ARCADE_DELAYS", "0.1").with("ARCADE_WIN_LOG", &win_log).with("ARCADE_GOAL_TILE", "32");
        let sandbox = sandbox.with("BROWSER_MIRROR", &dead_address());
        fs::create_dir(sandbox.path("tmp")).unwrap();
        // So that no test can reach the live sites, even by mistake.
        let configs = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/config/sites")).unwrap();
        let games = configs.map(|config| config.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned());
        games.filter(|name| name != "page").fold(sandbox, |sandbox, game| sandbox.with_address(&game, &dead_address()))
    }

    /// For a test whose own page or stand-in gives the verdicts.
    pub fn without_the_arcades_judge(mut self) -> Self {
        self.is_judged_by_arcade = false;
        self
    }

    /// In place of a game's live one.
    pub fn with_address(self, game: &str, address: &str) -> Self {
        self.with(&format!("SITES_{}_ADDRESS", game.to_uppercase().replace('-', "_")), address)
    }

    /// Sets `PUZZLEHAND_<name>`.
    pub fn with(self, name: &str, value: &str) -> Self {
        self.with_variable(&format!("PUZZLEHAND_{name}"), value)
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn write_script(&self, name: &str, body: &str) -> String {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self.path(name).display().to_string()
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        self.command_under(&[], line)
    }

    /// Has another program, with its own arguments, run ours.
    pub fn command_under(&self, wrapper: &[&str], line: &str) -> Command {
        let mut words =
            wrapper.iter().copied().chain([env!("CARGO_BIN_EXE_puzzlehand")]).chain(line.split_whitespace());
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.root.path()).env_clear();
        command.envs(["PATH", "HOME"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.env("XDG_CONFIG_HOME", self.path("config")).env("TMPDIR", self.path("tmp"));
        if line.starts_with("play") || line.starts_with("farm") {
            self.played_since.get_or_init(|| jiff::Timestamp::now().as_second());
        }
        command.env("PUZZLEHAND_DATA_DIR", self.path("data")).envs(self.variables.clone());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, line: &str) -> Running {
        Running::start(self.command(line))
    }

    /// Runs the program, and checks that it left nothing behind.
    pub fn run(&self, line: &str) -> Run {
        let run = self.start(line).finish();
        self.assert_nothing_left();
        run
    }

    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>) -> Run {
        let mut running = self.start(line);
        running.feed(input.as_ref());
        running.finish()
    }

    /// Starts an arcade, and returns it with the address of its logic game.
    pub fn arcade(&self, flags: &str) -> (Running, String) {
        self.arcade_of("logic", flags)
    }

    pub fn arcade_of(&self, game: &str, flags: &str) -> (Running, String) {
        let mut arcade = self.start(&format!("arcade --listen 127.0.0.1:0 {flags}"));
        let root = arcade.wait_for("The arcade is at ");
        (arcade, format!("{root}{game}/"))
    }

    /// Starts a farm, and returns it with the address of its dashboard.
    pub fn farm(&self, flags: &str) -> (Running, String) {
        let mut farm = self.start(&format!("farm --json --listen 127.0.0.1:0 {flags}"));
        let dashboard = farm.wait_for("the dashboard is at ");
        (farm, dashboard)
    }

    /// Starts a dashboard with no farm, and returns it with its address.
    pub fn dashboard(&self) -> (Running, String) {
        let mut server = self.start("dashboard --listen 127.0.0.1:0");
        let address = server.wait_for("The dashboard is at ");
        (server, address)
    }

    pub fn log(&self) -> Vec<Value> {
        self.start("log --json").finish().expect(0).json()
    }

    /// The drivers and browsers started from here.
    pub fn browser_processes(&self) -> Vec<(Pid, String)> {
        let marker = self.path("tmp/puzzlehand-").display().to_string();
        let all = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
            let read =
                |name| Some(String::from_utf8_lossy(&fs::read(entry.path().join(name)).ok()?).replace('\0', " "));
            let (id, line) = (Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?, read("cmdline")?);
            let parent = read("stat")?.rsplit(") ").next()?.split(' ').nth(1)?.parse().ok().and_then(Pid::from_raw);
            let is_marked = line.contains(&marker) || read("environ").is_some_and(|text| text.contains(&marker));
            (!line.is_empty()).then_some((id, (line, parent, is_marked)))
        });
        // The headless shell's children overwrite their environment, and name no profile.
        let all: HashMap<_, _> = all.collect();
        let is_ours =
            |id| successors(all.get(id), |(_, parent, _)| all.get(&(*parent)?)).any(|(.., is_marked)| *is_marked);
        all.iter().filter(|(id, _)| is_ours(*id)).map(|(&id, (line, ..))| (id, line.clone())).collect()
    }

    pub fn assert_nothing_left(&self) {
        assert_eq!(self.browser_processes(), []);
        let files: Vec<_> = fs::read_dir(self.path("tmp")).unwrap().flatten().map(|entry| entry.path()).collect();
        assert_eq!(files, [] as [PathBuf; 0]);
    }
}

/// One text field of each object.
pub fn column<'a>(objects: &'a [Value], field: &str) -> Vec<&'a str> {
    objects.iter().map(|object| object[field].as_str().unwrap_or("")).collect()
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// A loopback port that was ours a moment ago, and that nothing listens on.
pub fn dead_address() -> String {
    format!("http://127.0.0.1:{}/", free_port())
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(90);
    while !condition() {
        assert!(Instant::now() < give_up, "waited in vain");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// A file of the real logic data.
pub fn shared(name: &str) -> Option<PathBuf> {
    shared_data(&format!("logic/{name}"))
}

/// A file of the real data, which lies beside the checkout. Without it a test skips, aloud.
pub fn shared_data(name: &str) -> Option<PathBuf> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let path = shared.join("data").join(name);
    if !path.exists() {
        assert!(!shared.exists() || std::env::var_os("CI").is_none(), "{} is missing", path.display());
        skip(&format!("there is no {}", path.display()));
    }
    path.exists().then_some(path)
}

pub fn skip(why: &str) {
    // Not `eprintln!`, which the test runner hides.
    writeln!(std::io::stderr(), "SKIPPED: {why}").ok();
}

pub fn kite_puzzle() -> Value {
    json!({
        "id": "kites",
        "difficulty": "easy",
        "categories": [
            {"name": "Heights", "items": ["20 ft", "40 ft", "60 ft", "80 ft"]},
            {"name": "Fliers", "items": ["Bram", "Cleo", "Dov", "Nora"]},
            {"name": "Colours", "items": ["amber", "coral", "plum", "teal"]},
        ],
        "clues": [
            "Nora's kite flew 60 feet higher than the plum kite.",
            "Cleo's kite flew somewhat lower than the amber kite.",
            "The 40 ft kite is either Dov's or the amber one.",
            "Dov's kite is coral.",
            "Bram's kite isn't plum or teal.",
            "The teal kite flew 20 feet higher than Bram's kite.",
        ],
        "solution": [["20 ft", "Cleo", "plum"], ["40 ft", "Dov", "coral"], ["60 ft", "Bram", "amber"], ["80 ft", "Nora", "teal"]],
    })
}
