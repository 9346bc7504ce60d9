//! What some selectors match at one moment, as plain data.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{BrowserError, Selector, Window, tab::Tab};
use crate::vision::{Element, Rect};

macro_rules! with_surveys {
    ($function:literal) => {
        concat!(
            "(...all) => {",
            include_str!("scripts/survey.js"),
            include_str!("scripts/changes.js"),
            "return ",
            $function,
            "(...all); }"
        )
    };
}
const SURVEY: &str = with_surveys!("noteSurvey");
pub(super) const AWAIT_CHANGE: &str = with_surveys!("awaitChange");

/// Which fields of each [`Element`] are filled in. Styles cost time, and markup can be long.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    /// Only whether it shows.
    Presence,
    Attributes,
    /// What a saved page would tell too.
    Markup,
    /// What a person would see.
    Look,
    /// The same, with its attributes and traits.
    Traits,
    Whole,
}

/// Which document the window holds, and how it got there.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Arrival {
    /// Differs between any two loads, even of one address.
    pub document: String,
    pub path: String,
    pub is_parsed: bool,
    /// The browser's own page for a failed request.
    pub is_error_page: bool,
    pub status: Option<u16>,
}

impl Arrival {
    /// The last part of its path, without the extension.
    pub fn name(&self) -> &str {
        let file = self.path.rsplit('/').next().unwrap_or_default();
        file.rsplit_once('.').map_or(file, |(name, _)| name)
    }
}

#[derive(Debug, Default)]
pub struct Survey {
    pub arrival: Arrival,
    /// What the page has tried to say in alerts.
    pub alerts: Vec<String>,
    /// For each selector.
    pub matches: Vec<Vec<Element>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Matches {
    Here(Vec<Element>),
    /// In a frame of another site.
    Framed {
        frame: Value,
        inner: String,
        port: Rect,
        is_shown: bool,
    },
}

impl Tab {
    pub(super) async fn survey_frames(&self, wanted: &[(&Selector, Detail)]) -> Result<Survey, BrowserError> {
        let (arrival, alerts, found): (_, _, Vec<_>) = self.run(SURVEY, (wanted,)).await?;
        let mut matches = Vec::new();
        for (found, &(_, detail)) in found.into_iter().zip(wanted) {
            matches.push(match found {
                Matches::Here(elements) => elements,
                Matches::Framed { frame, inner, port, is_shown } => {
                    self.enter(frame).await?;
                    let inside = Box::pin(self.survey_frames(&[(&Selector::of(&inner), detail)])).await;
                    self.leave_frame().await?;
                    let from_outside = |element: Element| Element {
                        rect: std::array::from_fn(|side| element.rect[side] + port[side % 2]),
                        is_shown: element.is_shown && is_shown,
                        shown_text: if is_shown { element.shown_text } else { String::new() },
                        ..element
                    };
                    inside?.matches.into_iter().flatten().map(from_outside).collect()
                }
            });
        }
        Ok(Survey { arrival, alerts, matches })
    }
}
