//! Finding the browser and its driver on this machine.

use std::{
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use super::BrowserError;
use crate::settings::{BrowserKind, BrowserSettings};

/// Searched after `PATH`, which under cron is short or unset.
const USUAL_FOLDERS: [&str; 8] = [
    "/usr/local/bin",
    "/usr/bin",
    "/snap/bin",
    "/opt/homebrew/bin",
    "/opt/google/chrome",
    "/Applications/Google Chrome.app/Contents/MacOS",
    "/Applications/Chromium.app/Contents/MacOS",
    "/Applications/Firefox.app/Contents/MacOS",
];

struct Programs {
    browsers: &'static [&'static str],
    drivers: &'static [&'static str],
    /// The name of Ubuntu's snap, which holds the browser and its driver.
    snap: &'static str,
    how_to_install: &'static str,
}

fn programs(kind: BrowserKind) -> Programs {
    match kind {
        BrowserKind::Chrome => Programs {
            browsers: &[
                "chromium",
                "chromium-browser",
                "google-chrome",
                "google-chrome-stable",
                "chrome",
                "Google Chrome",
                "Chromium",
            ],
            drivers: &["chromedriver", "chromium.chromedriver"],
            snap: "chromium",
            how_to_install: "Install Chromium or Chrome with the matching ChromeDriver (Debian: `apt install chromium \
                chromium-driver`; Ubuntu: `snap install chromium`; macOS: `brew install --cask google-chrome chromedriver`)",
        },
        BrowserKind::Firefox => Programs {
            browsers: &["firefox-esr", "firefox"],
            drivers: &["geckodriver"],
            snap: "firefox",
            how_to_install: "Install Firefox and geckodriver (Debian: `apt install firefox-esr` and `cargo install \
                geckodriver --locked`; Ubuntu: `snap install firefox`; macOS: `brew install firefox geckodriver`)",
        },
    }
}

#[derive(Debug)]
pub struct Installation {
    pub kind: BrowserKind,
    pub browser: PathBuf,
    pub driver: PathBuf,
}

impl Installation {
    pub fn find(settings: &BrowserSettings) -> Result<Self, BrowserError> {
        let Programs { browsers, drivers, how_to_install, .. } = programs(settings.kind);
        let find = |what: &str, setting: &str, named: &Option<PathBuf>, names: &[&str]| {
            let found = match named {
                Some(path) => {
                    which::which(path).map_err(|_| format!("{} (setting {setting}) is not a program", path.display()))
                }
                None => search(names)
                    .ok_or_else(|| format!("none of {} is on PATH or in the usual folders", names.join(", "))),
            };
            found.map_err(|problem| {
                BrowserError::Start(format!("no {what}: {problem}. {how_to_install}, or set {setting} to its path"))
            })
        };
        Ok(Self {
            kind: settings.kind,
            browser: find("browser", "browser.binary", &settings.binary, browsers)?,
            driver: find("browser driver", "browser.driver", &settings.driver, drivers)?,
        })
    }

    /// Ubuntu's drivers are in `/snap/bin`, or are short scripts that run what is there.
    fn is_snap(&self) -> bool {
        let is_short = self.driver.metadata().is_ok_and(|file| file.len() < 4096);
        self.driver.starts_with("/snap")
            || is_short && std::fs::read_to_string(&self.driver).is_ok_and(|script| script.contains("/snap/bin/"))
    }

    /// A snap's driver must be left to launch the browser inside its own snap.
    pub(super) fn browser_to_launch(&self) -> Option<&Path> {
        (!self.is_snap()).then_some(&self.browser)
    }

    /// Where temporary profiles go. A snap cannot see the system's temporary folder.
    pub(super) fn scratch_root(&self) -> PathBuf {
        let snap_folder = |home: PathBuf| home.join("snap").join(programs(self.kind).snap).join("common");
        std::env::home_dir().filter(|_| self.is_snap()).map_or_else(std::env::temp_dir, snap_folder)
    }

    pub async fn versions(&self) -> Versions {
        let (browser, driver) = tokio::join!(version(&self.browser), version(&self.driver));
        Versions { kind: self.kind, browser, driver }
    }
}

fn search(names: &[&str]) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let cargo = std::env::home_dir().map(|home| home.join(".cargo/bin"));
    let folders = std::env::split_paths(&path).chain(USUAL_FOLDERS.map(PathBuf::from)).chain(cargo);
    let mut candidates = folders
        .filter(|folder| folder.is_absolute())
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)));
    candidates.find_map(|candidate| which::which(candidate).ok())
}

#[derive(Debug)]
pub struct Versions {
    kind: BrowserKind,
    pub browser: Option<String>,
    pub driver: Option<String>,
}

impl Versions {
    /// ChromeDriver works only with the browser of its own major version; geckodriver spans many.
    pub fn mismatch(&self) -> Option<String> {
        let (browser, driver) = (self.browser.as_ref()?, self.driver.as_ref()?);
        let wanted = browser.split('.').next()?;
        (self.kind == BrowserKind::Chrome && driver.split('.').next() != Some(wanted)).then(|| {
            format!(
                "The driver's version, {driver}, does not match the browser's, {browser}: \
                 install ChromeDriver {wanted}, or set browser.driver to its path"
            )
        })
    }
}

async fn version(program: &Path) -> Option<String> {
    let asked = tokio::process::Command::new(program).arg("--version").stdin(Stdio::null()).kill_on_drop(true).output();
    let output = tokio::time::timeout(Duration::from_secs(5), asked).await.ok()?.ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    text.split_whitespace().find(|word| word.starts_with(|first: char| first.is_ascii_digit())).map(str::to_owned)
}
