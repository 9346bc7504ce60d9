//! The versions of a browser and its driver, and whether they go together.

use std::{path::Path, process::Stdio, time::Duration};

use super::Installation;
use crate::settings::BrowserKind;

#[derive(Debug)]
pub struct Versions {
    kind: BrowserKind,
    pub browser: Option<String>,
    pub driver: Option<String>,
}

impl Installation {
    pub async fn versions(&self) -> Versions {
        let (browser, driver) = tokio::join!(version(&self.browser), version(&self.driver));
        Versions { kind: self.kind, browser, driver }
    }
}

impl Versions {
    /// ChromeDriver works only with the browser of its own major version; geckodriver spans many.
    pub fn mismatch(&self) -> Option<String> {
        let (browser, driver) = (self.browser.as_ref()?, self.driver.as_ref()?);
        let wanted = browser.split('.').next()?;
        (self.kind == BrowserKind::Chrome && driver.split('.').next() != Some(wanted)).then(|| {
            format!(
                "The driver's version, {driver}, does not match the browser's, {browser}: \
                 install ChromeDriver {wanted}, set browser.driver to its path or to \"download\", \
                 or name another browser in browser.binary"
            )
        })
    }
}

pub(super) async fn version(program: &Path) -> Option<String> {
    let asked = tokio::process::Command::new(program).arg("--version").stdin(Stdio::null()).kill_on_drop(true).output();
    let output = tokio::time::timeout(Duration::from_secs(5), asked).await.ok()?.ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    text.split_whitespace().find(|word| word.starts_with(|first: char| first.is_ascii_digit())).map(str::to_owned)
}
