//! Reading the calculator's face.

use async_trait::async_trait;
use itertools::Itertools;

use super::{Config, config::Selectors};
use crate::{
    browser::{BrowserError, Detail, Page, Selector},
    puzzles::calculator::{Level, Portal},
    sites::{
        Halt, PageError, Round,
        round::{Said, Sight, Signs, View},
        saved,
    },
    vision::Element,
};

/// What the page shows at one moment.
pub(super) struct Face<'a> {
    config: &'a Config,
    /// As [`Config::parts`] lists them.
    parts: [Vec<Element>; 7],
}

pub(super) struct FaceView<'a>(pub &'a Config);

#[async_trait]
impl<'a> View for FaceView<'a> {
    type Board = Face<'a>;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Face<'a>>, Halt> {
        let (said, face) = self.0.read(round.site.page).await?;
        Ok(Sight { board: Some(face), said })
    }

    fn only_surveys(&self) -> bool {
        true
    }

    fn no_board(&self) -> Halt {
        BrowserError::Missing(self.0.selectors.keys.clone()).into()
    }

    fn no_verdict(&self) -> Halt {
        BrowserError::Missing(Selector::clone(&self.0.selectors.won)).into()
    }
}

impl Config {
    pub(super) async fn read(&self, page: &Page) -> Result<(Said, Face<'_>), BrowserError> {
        let signs = Signs { won: Some(&self.selectors.won), lost: Some(&self.selectors.lost), ..Signs::default() };
        let (said, parts) = signs.look(page, self.parts().map(|part| (part, Detail::Markup))).await?;
        Ok((said, Face { config: self, parts }))
    }

    pub fn read_saved_page(&self, html: &str) -> Result<Level, PageError> {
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

    pub fn moves(&self) -> Result<i64, PageError> {
        self.number(1)
    }

    pub fn screen(&self) -> Result<i64, PageError> {
        self.number(3)
    }

    pub fn label(&self, key: usize) -> Option<&str> {
        let [.., keys] = &self.parts;
        keys.get(key).map(|key| key.text.as_str())
    }

    /// With each button's place among the page's keys.
    pub fn level(&self) -> Result<(Level, Vec<usize>), PageError> {
        let (selectors, [_, _, _, places, entries, exits, keys]) = (&self.config.selectors, &self.parts);
        let (moves, goal, start) = (self.moves()?, self.number(2)?, self.screen()?);
        let place = |marks: &[Element]| {
            let mark = marks.first()?;
            places.iter().rev().position(|place| place.html.contains(&mark.html)).map(|place| place as u32)
        };
        let portal = match (place(entries), place(exits)) {
            (Some(from), Some(to)) => Some(Portal { from, to }),
            _ if entries.is_empty() && exits.is_empty() => None,
            _ => {
                let (entry, exit) = (&selectors.portal_in, &selectors.portal_out);
                return Err(PageError::Unexpected(format!("{entry} and {exit} do not mark two places")));
            }
        };
        let own = keys.iter().positions(|key| !self.config.options.other_keys.is_match(&key.text)).collect_vec();
        if own.is_empty() {
            return Err(PageError::Missing(selectors.keys.clone()));
        }
        // A power is written as a superscript.
        let label =
            |key: &Element| if key.html.contains("<sup") { key.text.replacen('x', "x^", 1) } else { key.text.clone() };
        let buttons = own.iter().map(|&index| label(&keys[index]).parse()).try_collect();
        let buttons =
            buttons.map_err(|why| PageError::Unexpected(format!("{why} (setting sites.calculator.other_keys)")))?;
        let level = Level::new(start, goal, moves.try_into().unwrap_or(u32::MAX), buttons, portal);
        Ok((level?, own))
    }

    fn number(&self, part: usize) -> Result<i64, PageError> {
        let signs = self.parts[part].iter().flat_map(|element| element.text.chars());
        let signs = signs.map(|sign| if sign == '−' { '-' } else { sign });
        let number = signs.filter(|sign| sign.is_ascii_digit() || *sign == '-').collect::<String>().parse();
        number.map_err(|_| PageError::Unexpected(format!("there is no number in {}", self.config.parts()[part])))
    }
}
