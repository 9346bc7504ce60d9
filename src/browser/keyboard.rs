//! Real key presses.

use std::time::Duration;

use serde_json::Value;
use thirtyfour::Key;

use super::{BrowserError, Page, Selector, error::within};

/// What a busy browser may need for one key.
const SLOWEST_KEY: Duration = Duration::from_millis(50);

impl Page {
    /// Types into a field, with `pause` after each key. A line break is the Enter key.
    pub async fn type_into(&self, field: &Selector, text: &str, pause: Duration) -> Result<(), BrowserError> {
        let found: Option<Value> = self.run("(choices) => findAll(choices)[0] || null", (field,)).await?;
        let element = self.element(found.ok_or_else(|| BrowserError::Missing(field.clone()))?)?;
        let keys: Vec<_> = text.chars().map(|key| if key == '\n' { Key::Enter.value() } else { key }).collect();
        // One call for many keys is several times quicker.
        for keys in keys.chunks(if pause.is_zero() { usize::MAX } else { 1 }) {
            let deadline = self.deadlines.call + SLOWEST_KEY * keys.len() as u32;
            within(deadline, element.send_keys(String::from_iter(keys))).await?;
            tokio::time::sleep(pause).await;
        }
        Ok(())
    }
}
