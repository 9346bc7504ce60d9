//! Finding the browser and its driver on this machine.

use std::path::{Path, PathBuf};

use itertools::iproduct;

use super::{BrowserError, download, versions::version};
use crate::settings::{BrowserKind, BrowserSettings, Settings};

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

/// Chromium without its windows and services, which needs far less time and memory.
const HEADLESS_SHELLS: [&str; 2] = ["chromium-headless-shell", "chrome-headless-shell"];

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
                chromium-driver`; Ubuntu: `snap install chromium`; macOS: `brew install --cask google-chrome`)",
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
    /// Downloads a driver if the browser has none.
    pub async fn find(all: &Settings) -> Result<Self, BrowserError> {
        let mut found = Self::find_pair(all).await?;
        let BrowserSettings { kind, binary, driver, headed, keep_profile, .. } = &all.browser;
        // The shell has no window and takes no profile. Its own goes under `TMPDIR`, which other systems and drivers reset.
        let is_plain = cfg!(target_os = "linux") && !found.is_snap() && binary.is_none() && driver.is_none();
        if *kind == BrowserKind::Chrome && is_plain && !headed && !keep_profile {
            found.browser = found.matching_shell().await.unwrap_or(found.browser);
        }
        Ok(found)
    }

    async fn matching_shell(&self) -> Option<PathBuf> {
        let shell =
            Self { browser: search(&HEADLESS_SHELLS).into_iter().next()?, driver: self.driver.clone(), ..*self };
        let versions = shell.versions().await;
        (versions.browser.is_some() && versions.driver.is_some() && versions.mismatch().is_none())
            .then_some(shell.browser)
    }

    async fn find_pair(all: &Settings) -> Result<Self, BrowserError> {
        let (settings, Programs { browsers, drivers, how_to_install, .. }) = (&all.browser, programs(all.browser.kind));
        let lack = |what: &str, setting: &str, problem: String| {
            BrowserError::Start(format!("no {what}: {problem}. {how_to_install}, or set {setting} to its path"))
        };
        let find = |what: &str, setting: &str, named: Option<&Path>, names: &[&str]| match named {
            Some(path) => which::which(path)
                .map(|path| vec![path])
                .map_err(|_| lack(what, setting, format!("{} (setting {setting}) is not a program", path.display()))),
            None => Ok(search(names)),
        };
        let none_of = |names: &[&str]| format!("none of {} is on PATH or in the usual folders", names.join(", "));
        let found = find("browser", "browser.binary", settings.binary.as_deref(), browsers)?;
        let first = found.first().ok_or_else(|| lack("browser", "browser.binary", none_of(browsers)))?;
        let wants_download = settings.driver.as_deref() == Some(Path::new("download"));
        let installed = if wants_download {
            Vec::new()
        } else {
            find("browser driver", "browser.driver", settings.driver.as_deref(), drivers)?
        };

        // A snap's driver can start only its own browser, and no other driver can start that. A snap fails under cron.
        let pairs = iproduct!(&found, &installed).filter(|(browser, driver)| is_snap(browser) == is_snap(driver));
        let named = settings.driver.is_some().then(|| Some((first, installed.first()?))).flatten();
        if let Some((browser, driver)) = pairs.min_by_key(|(browser, _)| is_snap(browser)).or(named) {
            return Ok(Self { kind: settings.kind, browser: browser.clone(), driver: driver.clone() });
        }
        let problem = match installed.first() {
            Some(driver) => {
                format!("{} cannot start {}, as only one of them is a snap", driver.display(), first.display())
            }
            None => none_of(drivers),
        };
        let fetched = match version(first).await.filter(|_| settings.downloads && !is_snap(first)) {
            Some(version) => download::driver(first, &version, all).await,
            None => return Err(lack("browser driver", "browser.driver", problem)),
        };
        let driver = fetched
            .map_err(|why| lack("browser driver", "browser.driver", format!("none could be downloaded: {why:#}")))?;
        Ok(Self { kind: settings.kind, browser: first.clone(), driver })
    }

    fn is_snap(&self) -> bool {
        is_snap(&self.driver)
    }

    /// For a browser that did not start.
    pub(super) fn snap_advice(&self) -> Option<String> {
        self.is_snap().then(|| {
            "A snap does not start from cron or a system service. There, use a browser that is no snap, and name it in \
             browser.binary"
                .to_owned()
        })
    }

    /// Chromium's headless shell opens no page if it is given a profile, and its driver then waits in vain.
    pub(super) fn takes_profile(&self) -> bool {
        !self.browser.file_name().unwrap_or_default().to_string_lossy().replace('_', "-").ends_with("headless-shell")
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
}

/// Ubuntu's programs are in `/snap/bin`, or are short scripts that run what is there.
fn is_snap(program: &Path) -> bool {
    let is_short = program.metadata().is_ok_and(|file| file.len() < 4096);
    program.starts_with("/snap")
        || is_short && std::fs::read_to_string(program).is_ok_and(|script| script.contains("/snap/bin/"))
}

fn search(names: &[&str]) -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let cargo = std::env::home_dir().map(|home| home.join(".cargo/bin"));
    let folders = std::env::split_paths(&path).chain(USUAL_FOLDERS.map(PathBuf::from)).chain(cargo);
    let candidates = folders
        .filter(|folder| folder.is_absolute())
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)));
    candidates.filter_map(|candidate| which::which(candidate).ok()).collect()
}
