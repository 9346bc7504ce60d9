//! Cookies and site storage that last from one browser to the next.
//!
//! A browser locks its profile and may die while writing it. So each works on a copy, and what it
//! learned replaces the stored one only after it has quit properly.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use walkdir::WalkDir;

use crate::{
    owner,
    settings::{BrowserKind, BrowserSettings},
};

pub(super) struct LastingProfile {
    stored: PathBuf,
    copy: PathBuf,
    parts: &'static [&'static str],
    /// When the stored one was made, as of the copy.
    version: Option<SystemTime>,
    is_headed: bool,
}

impl LastingProfile {
    pub fn borrow(settings: &BrowserSettings, data_dir: &Path, copy: &Path) -> io::Result<Self> {
        let parts: &[_] = match settings.kind {
            BrowserKind::Chrome => {
                &["Local State", "Default/Cookies", "Default/Network", "Default/Local Storage", "Default/IndexedDB"]
            }
            BrowserKind::Firefox => &["cookies.sqlite", "cookies.sqlite-wal", "storage.sqlite", "storage/default"],
        };
        let stored = data_dir.join("profiles").join(settings.kind.to_string());
        let _lock = lock(&stored)?;
        copy_parts(&stored, copy, parts)?;
        Ok(Self { version: version(&stored), stored, copy: copy.to_owned(), parts, is_headed: settings.headed })
    }

    /// A newer stored profile may hold a person's choice, so only another person's replaces it.
    pub fn give_back(self) -> io::Result<()> {
        let _lock = lock(&self.stored)?;
        if version(&self.stored) != self.version && !self.is_headed {
            return Ok(());
        }
        let draft = self.stored.with_extension("draft");
        fs::remove_dir_all(&draft).ok();
        copy_parts(&self.copy, &draft, self.parts)?;
        fs::remove_dir_all(&self.stored).ok();
        fs::rename(draft, self.stored)
    }
}

fn version(stored: &Path) -> Option<SystemTime> {
    stored.metadata().and_then(|folder| folder.modified()).ok()
}

fn lock(stored: &Path) -> io::Result<File> {
    owner::lock(&stored.with_extension("lock"))
}

fn copy_parts(from: &Path, to: &Path, parts: &[&str]) -> io::Result<()> {
    // Cookies are for this user's eyes alone.
    std::os::unix::fs::DirBuilderExt::mode(fs::DirBuilder::new().recursive(true), 0o700).create(to)?;
    let files = parts.iter().flat_map(|part| WalkDir::new(from.join(part))).flatten();
    for file in files.filter(|entry| entry.file_type().is_file()) {
        let copy = to.join(file.path().strip_prefix(from).map_err(io::Error::other)?);
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(file.path(), copy)?;
    }
    Ok(())
}
