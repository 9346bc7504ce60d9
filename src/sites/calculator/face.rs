//! Reading the calculator's face.

use itertools::Itertools;

use super::{Config, config::Selectors};
use crate::{
    browser::{BrowserError, Element, Page, Selector},
    puzzles::calculator::{Level, Portal},
    sites::saved,
};

/// What the page shows at one moment.
pub(super) struct Face<'a> {
    config: &'a Config,
    /// As [`Config::parts`] lists them.
    parts: [Vec<Element>; 7],
}

impl Config {
    pub(super) async fn read(&self, page: &Page) -> Result<Face<'_>, BrowserError> {
        Ok(Face { config: self, parts: page.elements(self.parts()).await? })
    }

    pub fn read_saved_page(&self, html: &str) -> Result<Level, String> {
        Face { config: self, parts: saved::elements(html, self.parts()) }.level().map(|(level, _)| level)
    }

    fn parts(&self) -> [&Selector; 7] {
        let Selectors { level, moves, goal, places, portal_in, portal_out, keys, .. } = &self.selectors;
        [level, moves, goal, places, portal_in, portal_out, keys]
    }
}

impl Face<'_> {
    pub fn level_number(&self) -> Option<usize> {
        self.number(0).ok()?.try_into().ok()
    }

    pub fn moves(&self) -> Result<i64, String> {
        self.number(1)
    }

    pub fn screen(&self) -> Result<i64, String> {
        self.number(3)
    }

    pub fn label(&self, key: usize) -> Option<&str> {
        let [.., keys] = &self.parts;
        keys.get(key).map(|key| key.text.as_str())
    }

    /// With each button's place among the page's keys.
    pub fn level(&self) -> Result<(Level, Vec<usize>), String> {
        let (selectors, [_, _, _, places, entries, exits, keys]) = (&self.config.selectors, &self.parts);
        let (moves, goal, start) = (self.moves()?, self.number(2)?, self.screen()?);
        let place = |marks: &[Element]| {
            let mark = marks.first()?;
            places.iter().rev().position(|place| place.html.contains(&mark.html)).map(|place| place as u32)
        };
        let portal = match (place(entries), place(exits)) {
            (Some(from), Some(to)) => Some(Portal { from, to }),
            _ if entries.is_empty() && exits.is_empty() => None,
            _ => return Err(format!("{} and {} do not mark two places", selectors.portal_in, selectors.portal_out)),
        };
        let own = keys.iter().positions(|key| !self.config.options.other_keys.is_match(&key.text)).collect_vec();
        if own.is_empty() {
            return Err(BrowserError::Missing(selectors.keys.clone()).to_string());
        }
        // A power is written as a superscript.
        let label =
            |key: &Element| if key.html.contains("<sup") { key.text.replacen('x', "x^", 1) } else { key.text.clone() };
        let buttons = own.iter().map(|&index| label(&keys[index]).parse()).try_collect();
        let buttons = buttons.map_err(|why| format!("{why} (setting sites.calculator.other_keys)"))?;
        let level = Level::new(start, goal, moves.try_into().unwrap_or(u32::MAX), buttons, portal);
        level.map(|level| (level, own)).map_err(|why| why.to_string())
    }

    fn number(&self, part: usize) -> Result<i64, String> {
        let signs = self.parts[part].iter().flat_map(|element| element.text.chars());
        let signs = signs.map(|sign| if sign == '−' { '-' } else { sign });
        let number = signs.filter(|sign| sign.is_ascii_digit() || *sign == '-').collect::<String>().parse();
        number.map_err(|_| format!("there is no number in {}", self.config.parts()[part]))
    }
}
