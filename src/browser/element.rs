//! Elements as plain data, so that one reader serves a live page and a saved one.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{BrowserError, Page, Selector};

const PICK: &str = "data-puzzlehand-pick";

#[derive(Debug, Clone, Deserialize)]
pub struct Element {
    /// Trimmed.
    pub text: String,
    pub attributes: BTreeMap<String, String>,
    /// With its own tag.
    pub html: String,
}

impl Page {
    /// What each selector matches, all at one moment.
    pub async fn elements<const N: usize>(&self, selectors: [&Selector; N]) -> Result<[Vec<Element>; N], BrowserError> {
        let mut found: std::vec::IntoIter<_> =
            self.run::<Vec<_>>(include_str!("scripts/elements.js"), (&selectors[..],)).await?.into_iter();
        Ok(std::array::from_fn(|_| found.next().unwrap_or_default()))
    }

    /// A selector for one of those that `all` matches. It holds until the page draws them anew.
    pub async fn single_out(&self, all: &Selector, index: usize) -> Result<Selector, BrowserError> {
        let script = "(choices, name) => findAll(choices).forEach((one, index) => one.setAttribute(name, index))";
        self.run::<()>(script, (all, PICK)).await?;
        let hosts = |choice: &String| choice.rfind(">>>").map_or(String::new(), |at| format!("{}>>> ", &choice[..at]));
        let choices = all.choices.iter().map(|choice| format!("{}[{PICK}='{index}']", hosts(choice))).collect();
        Ok(Selector { choices, ..all.clone() })
    }
}
