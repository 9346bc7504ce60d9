//! CSS selectors that know which setting they came from.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Alternative CSS selectors, of which the first to match is used. Scripts get it as a list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Vec<String>")]
pub struct Selector {
    pub choices: Vec<String>,
    /// The setting that a user can change to mend it.
    pub setting: Option<String>,
}

impl Selector {
    /// One that no setting gives.
    pub fn of(css: &str) -> Self {
        Self { choices: vec![css.to_owned()], setting: None }
    }

    /// Each choice's CSS, with the words of any `:has-text(…)` at its end in small letters.
    pub fn parts(&self) -> impl Iterator<Item = (&str, String)> {
        self.choices.iter().map(|choice| {
            let parts = choice.strip_suffix(')').and_then(|rest| rest.rsplit_once(":has-text("));
            parts.map_or((&choice[..], String::new()), |(css, words)| {
                (css, words.trim_matches(['\'', '"']).to_lowercase())
            })
        })
    }

    /// It has been set to an empty list, and matches nothing.
    pub fn is_empty(&self) -> bool {
        self.choices.is_empty()
    }
}

impl From<Selector> for Vec<String> {
    fn from(selector: Selector) -> Self {
        selector.choices
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.choices.iter().join("` or `"))?;
        self.setting.iter().try_for_each(|setting| write!(formatter, " (setting {setting})"))
    }
}
