//! What can be pressed on a page, whether it is an element or is drawn.

use itertools::Itertools;

use super::config::{ControlLabels, Labels, plain};
use crate::{
    browser::{BrowserError, Page, Selector, Target},
    sites::round::reads_as,
    vision::{Area, Rect, Scene, rect},
};

/// In words.
const LONGEST_CAPTION: usize = 5;

#[derive(Debug, Clone)]
pub(super) struct Control {
    /// Its caption, or else its place on the page.
    pub name: String,
    pub rect: Rect,
    pub part: usize,
    pub target: Target,
    /// The page shows that it can be pressed. Many that can do not.
    pub is_button: bool,
    /// Its name is letters that were read from a picture.
    pub is_drawn: bool,
}

impl Control {
    pub fn at(scene: &Scene, part: usize, rect: Rect, name: &str) -> Self {
        // A caption may let its clicks through to what is behind it, or have a clear sheet over it.
        let taker = scene.common_part(part, scene.parts[part].top.unwrap_or(part));
        let taker =
            scene.lineage(taker).find(|&own| !scene.parts[own].is_inline || scene.parts[own].is_picture()).unwrap_or(0);
        Self {
            name: if name.is_empty() { scene.path(part) } else { name.to_owned() },
            rect,
            part,
            target: Target::in_scene(scene, taker, rect::middle(rect)),
            is_button: scene.lineage(part).take(4).any(|own| scene.parts[own].is_pressable),
            is_drawn: false,
        }
    }

    /// Something in the picture of a part.
    pub fn drawn(scene: &Scene, holder: usize, area: Area, name: &str) -> Self {
        let [left, top, ..] = scene.parts[holder].extent();
        let rect = rect::moved(area.rect(), (left, top));
        let target = Target::in_scene(scene, holder, rect::middle(rect));
        Self { name: name.to_lowercase(), rect, part: holder, target, is_button: true, is_drawn: true }
    }

    /// Lower is better.
    fn rank(&self, labels: &Labels) -> Option<(bool, usize)> {
        let exact = match self.is_drawn {
            true => {
                labels.0.iter().position(|label| label.is_ascii() && label.len() > 1 && reads_as(&self.name, label))
            }
            false => labels.place_of(&self.name),
        };
        let within = || match self.is_drawn {
            true => {
                labels.0.iter().position(|label| label.len() > 3 && self.name.contains(&plain(label).replace(' ', "")))
            }
            false => labels.place_in(&self.name).filter(|&place| self.is_button && labels.0[place].chars().count() > 2),
        };
        exact.map(|place| (false, place)).or_else(|| Some((true, within()?)))
    }
}

/// Whether a control's name is its caption, and not its place on the page.
pub(super) fn is_label(name: &str) -> bool {
    !name.starts_with(":root")
}

pub(super) struct Controls(Vec<Control>);

impl Controls {
    /// `captions` are those in the pictures of some parts.
    pub fn of(scene: &Scene, captions: &[(usize, Area, String)]) -> Self {
        let is_usable =
            |part: usize| scene.lineage(part).all(|own| !scene.parts[own].is_off_limits) && !scene.parts[part].is_field;
        // The X of a keyboard closes nothing.
        let is_letter = |text: &str| text.len() == 1 && text.contains(char::is_alphabetic);
        let has_keyboard = scene.words.iter().filter(|word| is_letter(&word.text)).count() > 20;
        let lines =
            scene.lines().into_iter().filter(|line| line.is_clear && line.text.split(' ').count() <= LONGEST_CAPTION);
        let lines = lines.filter(|line| !(has_keyboard && is_letter(&line.text)));
        let lines = lines.map(|line| (scene.words[line.first].part, scene.words[line.first].rect, line.text));
        let labelled = scene.parts.iter().enumerate().filter(|(_, part)| part.is_shown && !part.label.is_empty());
        let labelled = labelled.filter(|(place, part)| scene.cover(*place, part.top, 0.0).is_none());
        let all = lines.chain(labelled.map(|(place, part)| (place, part.rect, part.label.clone())));
        let all =
            all.filter(|&(part, ..)| is_usable(part)).map(|(part, rect, name)| Control::at(scene, part, rect, &name));
        Self(
            all.chain(captions.iter().map(|(holder, area, letters)| Control::drawn(scene, *holder, *area, letters)))
                .collect(),
        )
    }

    /// Those that have one of some labels, from the likeliest, whatever else they say.
    pub fn any_labelled(&self, labels: &Labels) -> impl Iterator<Item = &Control> + use<'_> {
        let ranked = self.0.iter().filter_map(|own| Some((own.rank(labels)?, own)));
        ranked.sorted_by_key(|&((is_partial, place), own)| (!own.is_button, is_partial, place)).map(|(_, own)| own)
    }

    /// The same, without those that may give the answer away or do what a player must not.
    pub fn labelled<'s>(
        &'s self,
        labels: &Labels,
        all: &'s ControlLabels,
    ) -> impl Iterator<Item = &'s Control> + use<'s> {
        let is_barred = |own: &Control| own.rank(&all.never).is_some() || all.never.place_in(&own.name).is_some();
        self.any_labelled(labels)
            .filter(move |own| !is_barred(own) || own.rank(&all.allowed).is_some_and(|(is_partial, _)| !is_partial))
    }

    /// What a recipe names, by its label or by a selector.
    pub async fn named(&self, name: &str, page: &Page) -> Result<Option<Target>, BrowserError> {
        let labelled = self.any_labelled(&Labels::of(name)).find(|own| plain(&own.name) == plain(name));
        let selector = Selector::of(name);
        match labelled {
            Some(control) if !name.starts_with(['#', '.']) => Ok(Some(control.target.clone())),
            _ if page.count_matches(std::slice::from_ref(&selector)).await? == [0] => Ok(None),
            _ => page.uncovered(&selector).await,
        }
    }
}
