//! A driver process, tied to a value: when that is dropped, the driver, its browser and their files go.

use std::{
    fs::File,
    io,
    net::{Ipv4Addr, TcpListener},
    os::unix::{ffi::OsStrExt, process::CommandExt},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use itertools::Itertools;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use tempfile::TempDir;
use url::Url;

use super::{BrowserError, Installation};
use crate::settings::BrowserKind;

const LOG: &str = "driver.log";
const POLL: Duration = Duration::from_millis(10);
const CLEAN_UP_DEADLINE: Duration = Duration::from_secs(3);

/// Another program can take a free port before the driver binds it.
const PORT_TRIES: usize = 3;

pub(super) struct Driver {
    process: Child,
    port: u16,
    /// The `TMPDIR` of the driver and its browser, so it holds the profile and all else they leave.
    scratch: TempDir,
}

impl Driver {
    pub async fn start(installation: &Installation, deadline: Duration) -> Result<Self, BrowserError> {
        let failed = |why: String| {
            BrowserError::Start(format!("the driver {} did not start: {why}", installation.driver.display()))
        };
        let mut last_words = String::new();
        for _ in 0..PORT_TRIES {
            let mut driver = Self::spawn(installation).map_err(|error| failed(error.to_string()))?;
            match tokio::time::timeout(deadline, driver.listens()).await {
                Ok(true) => return Ok(driver),
                Ok(false) => last_words = driver.log_tail(),
                Err(_) => return Err(failed(format!("{} (setting deadlines.start)", BrowserError::Late(deadline)))),
            }
        }
        let advice = installation.versions().await.mismatch().unwrap_or(last_words);
        Err(failed(format!("it exited at once. {advice}")))
    }

    fn spawn(installation: &Installation) -> io::Result<Self> {
        let root = installation.scratch_root();
        std::fs::create_dir_all(&root)?;
        let scratch = tempfile::Builder::new().prefix("puzzlehand-").tempdir_in(root)?;
        let log = File::create(scratch.path().join(LOG))?;
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();

        let mut command = Command::new(&installation.driver);
        command.arg(format!("--port={port}"));
        if installation.kind == BrowserKind::Firefox {
            // Every geckodriver would otherwise claim port 9222.
            command
                .args(["--websocket-port=0", "--profile-root"])
                .arg(scratch.path())
                .env("MOZ_CRASHREPORTER_DISABLE", "1");
        }
        let homeless = std::env::var_os("HOME").is_none().then_some("HOME");
        command.envs(
            ["TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]
                .into_iter()
                .chain(homeless)
                .map(|name| (name, scratch.path())),
        );
        // In a group of its own, the browser is spared a terminal's Ctrl-C and can be killed as one.
        let process = command.process_group(0).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn()?;
        Ok(Self { process, port, scratch })
    }

    /// Waits until the driver takes connections, or exits.
    async fn listens(&mut self) -> bool {
        while matches!(self.process.try_wait(), Ok(None)) {
            if tokio::net::TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).await.is_ok() {
                return true;
            }
            tokio::time::sleep(POLL).await;
        }
        false
    }

    pub fn address(&self) -> Url {
        Url::parse(&format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)).expect("a valid address")
    }

    pub fn log_tail(&self) -> String {
        let log = std::fs::read(self.scratch.path().join(LOG)).unwrap_or_default();
        let tail = String::from_utf8_lossy(&log).lines().filter(|line| !line.trim().is_empty()).tail(3).join(" | ");
        if tail.is_empty() { "The driver's log is empty".into() } else { format!("The driver's log ends: {tail}") }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        kill_process_group(Pid::from_child(&self.process), Signal::KILL).ok();
        self.process.wait().ok();
        // Crash reporters leave the group, and a dying process can still add a file.
        let give_up = Instant::now() + CLEAN_UP_DEADLINE;
        while Instant::now() < give_up {
            let strays = processes_using(self.scratch.path());
            for &stray in &strays {
                kill_process(stray, Signal::KILL).ok();
            }
            if strays.is_empty()
                && (std::fs::remove_dir_all(self.scratch.path()).is_ok() || !self.scratch.path().exists())
            {
                return;
            }
            std::thread::sleep(POLL);
        }
        tracing::warn!("could not clear away {}", self.scratch.path().display());
    }
}

/// The processes that inherited this `TMPDIR`. Only Linux can tell.
fn processes_using(scratch: &Path) -> Vec<Pid> {
    let variable = [b"TMPDIR=", scratch.as_os_str().as_bytes()].concat();
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let users = processes.filter_map(|entry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let environment = std::fs::read(entry.path().join("environ")).ok()?;
        environment.split(|&byte| byte == 0).contains(&&variable[..]).then_some(pid)
    });
    users.collect()
}
