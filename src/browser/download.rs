//! Having thirtyfour's manager fetch the driver that matches a browser.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail};
use serde_json::json;
use thirtyfour::manager::{Status, WebDriverManager};
use tokio::sync::mpsc;

use crate::{
    https,
    settings::{BrowserKind, Settings},
};

/// It is kept in the data folder for that version of the browser, so later starts ask no one.
pub(super) async fn driver(browser: &Path, version: &str, settings: &Settings) -> Result<PathBuf> {
    let kind = settings.browser.kind;
    let folder = settings.data_dir()?.join("drivers");
    let link = folder.join(format!("for-{kind}-{}", version.replace('/', "-")));
    if link.exists() {
        return Ok(link);
    }
    tracing::info!("downloading a driver for {kind} {version} (setting browser.downloads)");
    https::prepare();
    let (sender, mut paths) = mpsc::unbounded_channel();
    let mut manager =
        WebDriverManager::builder().match_local().cache_dir(std::path::absolute(folder)?).on_status(move |status| {
            if let Status::DriverCacheHit { path, .. } | Status::DriverArchiveExtracted { path, .. } = status {
                sender.send(path.clone()).ok();
            }
        });
    if let Some(mirror) = settings.browser.mirror.clone().map(|mirror| mirror.0) {
        manager = manager.chrome_metadata_mirror(mirror.clone()).geckodriver_metadata_mirror(mirror.clone());
        manager = manager.geckodriver_downloads_mirror(mirror);
    }
    let options = if kind == BrowserKind::Chrome { "goog:chromeOptions" } else { "moz:firefoxOptions" };
    let wanted = [("browserName", json!(kind.to_string())), (options, json!({ "binary": browser }))];
    let wanted = serde_json::Map::from_iter(wanted.map(|(name, value)| (name.to_owned(), value)));
    let manager: Arc<WebDriverManager> = manager.build();
    // It can only launch, and we start drivers ourselves. So it is cut off once it has the file.
    let path = tokio::select! {
        biased;
        Some(path) = paths.recv() => path,
        launched = manager.launch(thirtyfour::Capabilities::from(wanted)) => bail!("{}", launched.err().map(|why| why.to_string()).unwrap_or_default()),
    };
    std::fs::remove_file(&link).ok();
    std::os::unix::fs::symlink(&path, &link).ok();
    Ok(path)
}
