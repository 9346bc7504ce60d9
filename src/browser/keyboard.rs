//! Real key presses.

use std::time::Duration;

use serde_json::{Value, json};
use thirtyfour::Key;

use super::{BrowserError, Page, Selector, error::within};

/// What a busy browser may need for one key.
const SLOWEST_KEY: Duration = Duration::from_millis(50);

/// How they are written in a text to type.
pub const ENTER: &str = "\n";
pub const BACKSPACE: &str = "\x08";
/// Up, right, down and left.
pub const ARROWS: [&str; 4] = ["\u{e013}", "\u{e014}", "\u{e015}", "\u{e012}"];

fn key(sign: char) -> char {
    match sign {
        _ if ENTER.contains(sign) => Key::Enter.value(),
        _ if BACKSPACE.contains(sign) => Key::Backspace.value(),
        _ => sign,
    }
}

impl Page {
    /// Types on the page itself, with `pause` after each key.
    pub async fn press_keys(&self, text: &str, pause: Duration) -> Result<(), BrowserError> {
        self.close_stray_tabs().await?;
        // Or Enter would press the button that was last clicked.
        self.run::<()>("() => document.activeElement && document.activeElement.blur()", ()).await?;
        self.tap_keys(text, pause).await
    }

    /// Types wherever the focus is, in one call.
    pub async fn tap_keys(&self, text: &str, pause: Duration) -> Result<(), BrowserError> {
        let actions = text.chars().map(key).flat_map(|key| {
            let [down, up] = ["keyDown", "keyUp"].map(|action| json!({ "type": action, "value": key }));
            [down, up]
                .into_iter()
                .chain((!pause.is_zero()).then(|| json!({ "type": "pause", "duration": pause.as_millis() })))
        });
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": actions.collect::<Vec<_>>() });
        self.act(vec![keyboard], (SLOWEST_KEY + pause) * text.len() as u32).await
    }

    /// Types into a field, with `pause` after each key.
    pub async fn type_into(&self, field: &Selector, text: &str, pause: Duration) -> Result<(), BrowserError> {
        let found: Option<Value> = self.run("(choices) => findAll(choices)[0] || null", (field,)).await?;
        let element = self.element(found.ok_or_else(|| BrowserError::Missing(field.clone()))?)?;
        let keys: Vec<_> = text.chars().map(key).collect();
        // One call for many keys is several times quicker.
        for keys in keys.chunks(if pause.is_zero() { usize::MAX } else { 1 }) {
            let deadline = self.deadlines.call + SLOWEST_KEY * keys.len() as u32;
            within(deadline, element.send_keys(String::from_iter(keys))).await?;
            tokio::time::sleep(pause).await;
        }
        Ok(())
    }
}
