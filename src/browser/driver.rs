//! A driver process, tied to a value: when that is dropped, the driver, its browser and their files go.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    net::{Ipv4Addr, TcpListener},
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use itertools::Itertools;
use rustix::process::{Pid, Signal, kill_process_group};
use url::Url;

use super::{BrowserError, Installation, scratch::Scratch};
use crate::{owner::Owner, settings::BrowserKind};

const LOG: &str = "driver.log";
const MAX_LOG_BYTES: u64 = 1 << 20;
const POLL: Duration = Duration::from_millis(10);

/// Another program can take a free port before the driver binds it.
const PORT_TRIES: usize = 3;

pub(super) struct Driver {
    process: Child,
    port: u16,
    scratch: Scratch,
}

impl Driver {
    pub async fn start(installation: &Installation, owner: &Owner, deadline: Duration) -> Result<Self, BrowserError> {
        let failed = |why: String| {
            BrowserError::Start(format!("the driver {} did not start: {why}", installation.driver.display()))
        };
        let mut last_words = String::new();
        for _ in 0..PORT_TRIES {
            let mut driver = Self::spawn(installation, owner).map_err(|error| failed(format!("{error:#}")))?;
            match tokio::time::timeout(deadline, driver.listens()).await {
                Ok(true) => return Ok(driver),
                Ok(false) => last_words = driver.log_tail(),
                Err(_) => return Err(failed(format!("{} (setting deadlines.start)", BrowserError::Late(deadline)))),
            }
        }
        let advice = installation.versions().await.mismatch().unwrap_or(last_words);
        Err(failed(format!("it exited at once. {advice}")))
    }

    fn spawn(installation: &Installation, owner: &Owner) -> anyhow::Result<Self> {
        let scratch = Scratch::new(&installation.scratch_root(), owner)?;
        let log = File::create(scratch.path.join(LOG))?;
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();

        let mut command = Command::new(&installation.driver);
        command.arg(format!("--port={port}"));
        if installation.kind == BrowserKind::Firefox {
            // Every geckodriver would otherwise claim port 9222.
            command
                .args(["--websocket-port=0", "--profile-root"])
                .arg(&scratch.path)
                .env("MOZ_CRASHREPORTER_DISABLE", "1");
        }
        let homeless = std::env::var_os("HOME").is_none().then_some("HOME");
        command.envs(
            ["TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"]
                .into_iter()
                .chain(homeless)
                .map(|name| (name, &scratch.path)),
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

    pub fn scratch(&self) -> &Path {
        &self.scratch.path
    }

    pub fn log_length(&self) -> u64 {
        self.scratch.path.join(LOG).metadata().map_or(0, |log| log.len())
    }

    pub fn log_from(&self, offset: u64) -> String {
        let mut bytes = Vec::new();
        let read = |mut log: File| {
            log.seek(SeekFrom::Start(offset)).and_then(|_| log.take(MAX_LOG_BYTES).read_to_end(&mut bytes))
        };
        File::open(self.scratch.path.join(LOG)).and_then(read).ok();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn log_tail(&self) -> String {
        let log = self.log_from(0);
        let tail = log.lines().filter(|line| !line.trim().is_empty()).tail(3).join(" | ");
        if tail.is_empty() { "The driver's log is empty".into() } else { format!("The driver's log ends: {tail}") }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        kill_process_group(Pid::from_child(&self.process), Signal::KILL).ok();
        self.process.wait().ok();
    }
}
