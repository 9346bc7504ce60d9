//! The page as it was when a round failed, kept so that a person can see why.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use crate::browser::Page;

/// Saves the HTML and a screenshot in a new folder under `folder`, and returns the HTML's path.
/// Only the latest `keep` such folders stay.
pub(super) async fn save(page: &Page, folder: &Path, keep: usize) -> Result<PathBuf> {
    let html = page.source().await?;
    let own = folder.join(jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.3f").to_string());
    std::fs::create_dir_all(&own)?;
    let path = own.join("page.html");
    std::fs::write(&path, html)?;
    if let Ok(picture) = page.screenshot().await {
        std::fs::write(own.join("page.png"), picture)?;
    }
    let saved = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| path.is_dir());
    for old in saved.sorted().rev().skip(keep) {
        std::fs::remove_dir_all(old)?;
    }
    Ok(path)
}
