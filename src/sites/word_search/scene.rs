//! The game's menu and dialog, recognised by their buttons.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::Config;
use crate::{
    puzzles::word_search::Difficulty,
    vision::{Area, Picture, Spot, read_text},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Scene {
    Menu(Menu),
    Dialog(Dialog),
    Other,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Menu {
    pub chosen: Difficulty,
    pub(super) play: Spot,
    /// The Off buttons of the switches that are on.
    pub(super) switches_on: Vec<Spot>,
    /// How far the difficulties are above PLAY.
    unit: f32,
}

impl Menu {
    pub(super) fn spot(&self, [right, up]: [f32; 2]) -> Spot {
        (self.play.0 + right * self.unit, self.play.1 - up * self.unit)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Dialog {
    /// The letters of its lines.
    pub lines: Vec<String>,
    pub(super) home: Spot,
    pub(super) new_puzzle: Spot,
}

impl Config {
    /// What a dialog says, for a message.
    pub fn wording(&self, dialog: &Dialog) -> String {
        if self.options.phrases.praise_in(&dialog.lines) { "solved".into() } else { dialog.lines.join(" ") }
    }

    pub fn scene(&self, picture: &Picture) -> Scene {
        let is_button = |area: &Area| (1.8..6.0).contains(&(area.width() as f32 / area.height() as f32));
        let mut buttons = picture.patches(self.options.colours.play).into_iter().filter(is_button).take(3);
        let scene = buttons.find_map(|red| {
            self.dialog(picture, red).map(Scene::Dialog).or_else(|| self.menu(picture, red).map(Scene::Menu))
        });
        scene.unwrap_or(Scene::Other)
    }

    fn menu(&self, picture: &Picture, play: Area) -> Option<Menu> {
        let (layout, middle) = (&self.options.menu, play.middle());
        let is_option = |area: &Area| {
            let (x, y) = area.middle();
            area.width() * 5 > area.height() * 6
                && area.width() * 6 > play.width()
                && (x - middle.0).abs() < middle.1 - y + play.width() as f32
        };
        let options = picture.patches(self.options.colours.chosen).into_iter().filter(is_option).collect_vec();
        let (x, y) = options.iter().min_by_key(|area| area.top)?.middle();
        let unit = Some(middle.1 - y).filter(|&unit| unit > 2.0 * play.height() as f32)?;
        let distance = |difficulty: &Difficulty| (layout.place_of(*difficulty)[0] - (x - middle.0) / unit).abs();
        let chosen = Difficulty::iter().min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
        let menu = Menu { chosen, play: middle, switches_on: Vec::new(), unit };
        let offs = layout.switches_off.iter().map(|&place| menu.spot(place));
        Some(Menu { switches_on: offs.filter(|&off| !options.iter().any(|area| area.contains(off))).collect(), ..menu })
    }

    fn dialog(&self, picture: &Picture, red: Area) -> Option<Dialog> {
        let colours = self.options.colours;
        let row = picture.crop(Area { left: 0, right: red.left, ..red });
        let home = row.patches(colours.home).into_iter().find(|home| home.height() * 3 > red.height() * 2)?;
        let is_panel = |x: usize, y: usize| picture.at((x as f32, y as f32)).is_like(colours.panel);
        let panel = (0..red.top).rev().skip(2).take_while(|&y| {
            (home.left..red.right).step_by(3).filter(|&x| is_panel(x, y)).count() * 12 > red.right - home.left
        });
        let lines =
            read_text(&picture.crop(Area { left: home.left, top: panel.last()?, right: red.right, bottom: red.top }));
        let home = (home.middle().0, red.middle().1);
        Some(Dialog { lines, home, new_puzzle: red.middle() })
    }
}
