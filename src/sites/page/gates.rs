//! What stands between a player and the board: dialogs to close, and whatever must be pressed to begin.

use std::time::Duration;

use itertools::Itertools;

use super::{
    config::{ControlLabels, plain},
    controls::{Control, Controls},
};
use crate::{
    browser::{Action, BrowserError, ESCAPE, Pace, Page, Target},
    sites::Round,
    vision::{Scene, rect},
};

const PLAYER: &str = "puzzlehand";

/// What a recipe calls a press of that key.
const ESCAPE_STEP: &str = "Escape key";

/// A page gets so long to show a board by itself, or by the `dismiss` settings, before a step is taken.
pub(super) const OWN_START: Duration = Duration::from_millis(450);

/// For a dialog to fade, or a board to be dealt.
const AFTER_STEP: Duration = Duration::from_millis(200);

/// The side of the largest cross that closes a dialog, in CSS pixels.
const LARGEST_ICON: f32 = 64.0;

/// One thing to do.
pub(super) struct Step {
    pub name: String,
    pub actions: Vec<Action>,
}

/// While anything else can be tried nothing is pressed twice, since a second start may cost a life or a row.
#[derive(Default)]
pub(super) struct Gates {
    pub taken: Vec<String>,
    has_given_name: bool,
}

impl Step {
    pub fn press(name: &str, target: Target) -> Self {
        Self { name: name.to_owned(), actions: vec![Action::Press(target)] }
    }

    pub fn escape() -> Self {
        Self { name: ESCAPE_STEP.to_owned(), actions: vec![Action::Keys(ESCAPE.into())] }
    }

    /// A consent dialog is left to the settings that say how to answer one.
    pub fn answers_consent(&self, scene: &Scene, round: &Round<'_>) -> bool {
        let Some(line) = scene.lines().into_iter().find(|line| line.text == self.name) else { return false };
        let layer = scene.lineage(line.part).filter(|&part| scene.parts[part].is_fixed).last();
        let text = scene
            .words
            .iter()
            .filter(|word| layer.is_some_and(|layer| scene.is_within(word.part, layer)))
            .map(|word| word.text.to_lowercase())
            .join(" ");
        round.site.settings.dismiss.consent_words.iter().any(|words| text.contains(&words.to_lowercase()))
    }

    fn of(control: &Control) -> Self {
        Self::press(&control.name, control.target.clone())
    }
}

impl Gates {
    pub fn has_taken(&self, name: &str) -> bool {
        self.taken.iter().any(|own| plain(own) == plain(name))
    }

    fn first_new(&self, steps: impl IntoIterator<Item = Step>) -> Option<Step> {
        steps.into_iter().find(|step| !self.has_taken(&step.name))
    }

    /// The next of a recipe's steps that can be taken now.
    pub async fn of_recipe(
        &self,
        names: &[String],
        controls: &Controls,
        page: &Page,
    ) -> Result<Option<Step>, BrowserError> {
        for name in names.iter().filter(|name| !self.has_taken(name)) {
            if name.eq_ignore_ascii_case(ESCAPE_STEP) {
                return Ok(Some(Step::escape()));
            } else if let Some(target) = controls.named(name, page).await? {
                return Ok(Some(Step::press(name, target)));
            }
        }
        Ok(None)
    }

    /// A way to get rid of a layer: a label in it, a cross in its corner, the Escape key, or a click on its edge.
    /// Once a game is under way, nothing is pressed that would start another.
    pub fn closing(
        &self,
        scene: &Scene,
        layer: usize,
        controls: &Controls,
        labels: &ControlLabels,
        may_start: bool,
    ) -> Option<Step> {
        // A backdrop may be beside its dialog, and then all that is still clear is the dialog's.
        let has_words = scene.words.iter().any(|word| scene.is_within(word.part, layer));
        let is_inside = |part: usize| !has_words || scene.is_within(part, layer);
        let labelled = [&labels.close, &labels.begin, &labels.start]
            .into_iter()
            .take(2 + usize::from(may_start))
            .flat_map(|own| controls.labelled(own, labels));
        let labelled = labelled.filter(|own| is_inside(own.part)).map(Step::of);
        let [left, top, ..] = scene.parts[layer].rect;
        let edge = Step {
            name: scene.path(layer),
            actions: vec![Action::click(Target::in_scene(scene, layer, (left.max(0.0) + 6.0, top.max(0.0) + 6.0)))],
        };
        self.first_new(
            labelled.chain(corner_icon(scene, is_inside).as_ref().map(Step::of)).chain([Step::escape(), edge]),
        )
    }

    /// For a board that is in sight, and may be waiting for it.
    pub fn beginning(&self, scene: &Scene, controls: &Controls, labels: &ControlLabels) -> Option<Step> {
        let is_link = |own: &Control| scene.lineage(own.part).any(|part| scene.parts[part].tag == "a");
        let plain_ones =
            controls.labelled(&labels.begin, labels).filter(|own| labels.begin.place_of(&own.name).is_some());
        self.first_new(plain_ones.filter(|own| own.is_button && !is_link(own)).map(Step::of))
            .filter(|_| self.taken.iter().all(|own| labels.begin.place_in(own).is_none()))
    }

    /// With no board in sight: what a person would press to get one. On a page that is not known to be a game's, only
    /// what speaks of one and sends no form.
    pub fn starting(&self, scene: &Scene, controls: &Controls, labels: &ControlLabels, is_game: bool) -> Option<Step> {
        if !is_game {
            return self.first_new(
                controls
                    .labelled(&labels.anywhere, labels)
                    .filter(|own| labels.anywhere.place_of(&own.name).is_some() && !is_in_form(scene, own.part))
                    .map(Step::of),
            );
        }
        let labelled =
            [&labels.begin, &labels.start, &labels.close].into_iter().flat_map(|own| controls.labelled(own, labels));
        let (buttons, others): (Vec<_>, Vec<_>) = labelled.partition(|own| own.is_button);
        let guesses = [first_of_gallery(scene, labels), only_button(scene, labels), canvas(scene)]
            .into_iter()
            .flatten()
            .collect_vec();
        let step = self.first_new(buttons.iter().copied().chain(others).chain(&guesses).map(Step::of));
        // It may have wanted a level or a size chosen first.
        let first = buttons
            .first()
            .filter(|own| self.taken.len() > 1 && self.taken.iter().filter(|name| **name == own.name).count() == 1);
        step.or_else(|| first.map(|own| Step::of(own)))
    }

    /// A page that asks for the player's name gets it first.
    pub async fn take(
        &mut self,
        step: Step,
        page: &Page,
        scene: &Scene,
        labels: &ControlLabels,
        may_give_name: bool,
    ) -> Result<(), BrowserError> {
        let mut actions = Vec::new();
        if let Some(field) = name_field(scene, labels).filter(|_| may_give_name && !self.has_given_name) {
            actions.extend([Action::click(field.target), Action::Keys(PLAYER.into())]);
            self.has_given_name = true;
        }
        self.taken.push(step.name);
        actions.extend(step.actions.into_iter().chain([Action::Pause(AFTER_STEP)]));
        match page.perform(&actions, Pace::default()).await {
            // It may have gone by itself.
            Err(error) if error.is_missed_target() => Ok(()),
            done => done,
        }
    }
}

fn is_reachable(scene: &Scene, part: usize) -> bool {
    let own = &scene.parts[part];
    own.is_shown
        && scene.cover(part, own.top, 0.0).is_none()
        && scene.lineage(part).all(|outer| !scene.parts[outer].is_off_limits)
}

/// In one that has something to fill in.
fn is_in_form(scene: &Scene, part: usize) -> bool {
    let has_field = |form| (0..scene.parts.len()).any(|own| scene.parts[own].is_field && scene.is_within(own, form));
    scene.lineage(part).any(|outer| scene.parts[outer].tag == "form" && has_field(outer))
}

fn caption(scene: &Scene, part: usize) -> String {
    scene
        .words
        .iter()
        .filter(|word| scene.is_within(word.part, part))
        .map(|word| &word.text)
        .chain([&scene.parts[part].label])
        .join(" ")
        .trim()
        .to_owned()
}

/// The only empty field on the page, if it is for a name.
fn name_field(scene: &Scene, labels: &ControlLabels) -> Option<Control> {
    let fields = (0..scene.parts.len()).filter(|&part| scene.parts[part].is_field && is_reachable(scene, part));
    let part = fields.exactly_one().ok().filter(|&part| scene.words.iter().all(|word| word.part != part))?;
    let own = &scene.parts[part];
    let near = scene
        .words
        .iter()
        .filter(|word| rect::overlap(word.rect, rect::grown(own.rect, 60.0 * scene.ratio)))
        .map(|word| &word.text);
    labels.name.place_in(&near.chain([&own.label]).join(" ")).map(|_| Control::at(scene, part, own.rect, ""))
}

/// The small thing without a caption that is nearest to the top right corner of a dialog's text.
fn corner_icon(scene: &Scene, is_inside: impl Fn(usize) -> bool) -> Option<Control> {
    let words = scene.words.iter().filter(|word| is_inside(word.part) && word.top.is_some() && scene.is_clear(word));
    let [_, top, right, _] = words.map(|word| word.rect).reduce(rect::joined)?;
    let is_icon = |&part: &usize| {
        let (own, (width, height)) = (&scene.parts[part], rect::size(scene.parts[part].rect));
        let is_small = width.max(height) <= LARGEST_ICON * scene.ratio && width.max(height) < 2.0 * width.min(height);
        is_small
            && (own.is_pressable || own.is_picture())
            && is_inside(part)
            && is_reachable(scene, part)
            && caption(scene, part).chars().count() <= 1
    };
    let distance = |&part: &usize| rect::distance(scene.parts[part].rect, [right, top, right, top]) as u32;
    let icon = (0..scene.parts.len())
        .filter(is_icon)
        .min_by_key(distance)
        .filter(|part| distance(part) as f32 <= 150.0 * scene.ratio)?;
    Some(Control::at(scene, icon, scene.parts[icon].rect, ""))
}

/// Those that are safe to press without knowing what they say.
fn buttons<'s>(scene: &'s Scene, labels: &'s ControlLabels) -> impl Iterator<Item = usize> {
    let is_in_menu = |part: usize| {
        scene.lineage(part).any(|outer| matches!(scene.parts[outer].tag.as_str(), "nav" | "footer" | "form"))
    };
    let is_button = move |&part: &usize| {
        scene.parts[part].is_pressable && !scene.parts[part].is_field && is_reachable(scene, part) && !is_in_menu(part)
    };
    (0..scene.parts.len()).filter(is_button).filter(|&part| labels.never.place_in(&caption(scene, part)).is_none())
}

/// The first of the largest family of like buttons, as in a choice of levels or of puzzles.
fn first_of_gallery(scene: &Scene, labels: &ControlLabels) -> Option<Control> {
    let family = |&part: &usize| {
        (scene.lineage(part).count(), scene.parts[part].tag.clone(), rect::size(scene.parts[part].rect).1 as u32 / 4)
    };
    let families = buttons(scene, labels)
        .into_group_map_by(family)
        .into_values()
        .filter(|members| members.len() >= 2 + usize::from(scene.parts[members[0]].tag == "a"));
    let area = |members: &Vec<usize>| {
        members
            .iter()
            .map(|&part| rect::size(scene.parts[part].rect))
            .map(|(width, height)| (width * height) as u64)
            .sum::<u64>()
    };
    let first = families.max_by_key(|members| (area(members), members[0]))?[0];
    Some(Control::at(scene, first, scene.parts[first].rect, ""))
}

/// A start screen in any language.
fn only_button(scene: &Scene, labels: &ControlLabels) -> Option<Control> {
    let part = buttons(scene, labels).filter(|&part| scene.parts[part].tag != "a").exactly_one().ok()?;
    Some(Control::at(scene, part, scene.parts[part].rect, ""))
}

/// A game may begin at a click anywhere.
fn canvas(scene: &Scene) -> Option<Control> {
    let part = scene.pictures().into_iter().find(|&part| scene.parts[part].tag == "canvas")?;
    Some(Control::at(scene, part, scene.parts[part].rect, ""))
}
