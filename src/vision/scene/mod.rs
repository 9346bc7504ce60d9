//! All that is laid out on a page of which nothing is known, and the boards and controls that can be told in it.
//!
//! Lengths are in the screen's pixels, from the page's corner.

mod boards;
mod lines;
mod seen;
#[cfg(test)]
mod tests;

use std::{iter::successors, sync::Arc};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use self::seen::SeenBoard;
use super::{Picture, Rect, rect};

/// A scene with the pictures of some of its parts: all that a board is found in.
#[derive(Debug, Clone)]
pub struct Survey {
    pub scene: Arc<Scene>,
    pub pictures: Vec<(usize, Arc<Picture>)>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    /// Differs between any two loads.
    pub document: String,
    pub path: String,
    /// Of the request for it.
    pub status: Option<u16>,
    pub title: String,
    /// Its width and height.
    pub window: [f32; 2],
    /// Screen pixels for each CSS pixel.
    pub ratio: f32,
    /// The root comes first, and each comes before those in it.
    pub parts: Vec<Part>,
    /// Only those that can be read, unless something lies over them.
    pub words: Vec<Word>,
    /// What the page has said in alerts, from the first.
    pub alerts: Vec<String>,
}

/// An element that is laid out.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Part {
    pub tag: String,
    pub class: String,
    /// What a screen reader or a tooltip calls it.
    pub label: String,
    pub rect: Rect,
    /// All that it can be scrolled to, if it scrolls.
    content: Option<Rect>,
    /// The part that it is laid out in.
    pub parent: Option<usize>,
    /// The part that has it in the markup, and its place there, from 1.
    source: Option<usize>,
    place: usize,
    /// It is outermost in the shadow root or the frame of its source.
    is_inside: bool,
    /// The frame of another site that it is in.
    frame: Option<usize>,
    /// What a click in its middle would reach. `None` outside the window.
    pub top: Option<usize>,
    pub is_shown: bool,
    pub is_inline: bool,
    pub is_fixed: bool,
    /// It has a ground of its own.
    pub is_tinted: bool,
    /// Text can be typed into it.
    pub is_field: bool,
    pub is_pressable: bool,
    /// It is switched off, leads away from the site, or sends a form that asks for more than a name.
    pub is_off_limits: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Word {
    pub text: String,
    pub part: usize,
    pub rect: Rect,
    /// Of its font.
    pub size: f32,
    /// Changes when it is struck out, faded or coloured.
    pub style: String,
    pub top: Option<usize>,
}

impl Part {
    /// What a picture of it shows.
    pub fn extent(&self) -> Rect {
        self.content.unwrap_or(self.rect)
    }

    /// What it shows may be known only by its pixels.
    pub fn is_picture(&self) -> bool {
        matches!(self.tag.as_str(), "canvas" | "svg" | "img" | "iframe" | "object" | "embed")
    }
}

impl Scene {
    /// Whether it has a root, and refers only to parts that it has.
    pub fn is_whole(&self) -> bool {
        let is_part = |part: Option<usize>| part.is_none_or(|part| part < self.parts.len());
        let is_placed = |(own, part): (usize, &Part)| {
            [part.parent, part.source, part.frame].iter().flatten().all(|&outer| outer < own) && is_part(part.top)
        };
        is_part(Some(0))
            && self.parts.iter().enumerate().all(is_placed)
            && self.words.iter().all(|word| is_part(Some(word.part)) && is_part(word.top))
    }

    /// A part, and all that it lies in.
    pub fn lineage(&self, part: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(part), |&part| self.parts[part].parent)
    }

    pub fn is_within(&self, part: usize, outer: usize) -> bool {
        self.lineage(part).take_while(|&own| own >= outer).contains(&outer)
    }

    /// The innermost part that both lie in.
    pub fn common_part(&self, one: usize, other: usize) -> usize {
        self.lineage(one).find(|&outer| self.is_within(other, outer)).unwrap_or(0)
    }

    /// The layer that hides a part, if `top` is in one: a dialog or a toast, and not a clear sheet or a tile.
    /// Only one with more than this area counts.
    pub fn cover(&self, part: usize, top: Option<usize>, least: f32) -> Option<usize> {
        let common = self.common_part(part, top?);
        let hides = |&layer: &usize| {
            let (own, size) = (&self.parts[layer], rect::size(self.parts[layer].rect));
            let is_backdrop = own.is_fixed && size.0 * size.1 > 0.8 * self.window[0] * self.window[1];
            own.is_shown && (own.is_tinted && size.0 * size.1 > least || is_backdrop && !own.is_picture())
        };
        self.lineage(top?).take_while(|&layer| layer != common).filter(|_| common != part).filter(hides).last()
    }

    pub fn is_clear(&self, word: &Word) -> bool {
        self.cover(word.part, word.top, 0.0).is_none()
    }

    /// A selector for a part, which also finds one that the page has drawn anew in its place.
    pub fn path(&self, part: usize) -> String {
        let steps = successors(Some(&self.parts[part]), |own| own.source.map(|source| &self.parts[source]));
        let step = |own: &Part| match own.source {
            None => ":root".to_owned(),
            Some(_) if own.is_inside => format!(" >>> :nth-child({}):not(* > *)", own.place),
            Some(_) => format!(" > :nth-child({})", own.place),
        };
        steps.map(step).collect_vec().into_iter().rev().collect()
    }

    /// Its place among its parent's elements and that of each around it, from the outside and from 1. `None` for a
    /// part in a shadow root or a frame.
    pub fn places(&self, part: usize) -> Option<Vec<usize>> {
        let own = &self.parts[part];
        let Some(source) = own.source else { return Some(Vec::new()) };
        Some([self.places(source).filter(|_| !own.is_inside)?, vec![own.place]].concat())
    }

    /// The part that has the place which one had in an earlier scene.
    pub fn counterpart(&self, earlier: &Self, part: usize) -> Option<usize> {
        let own = &earlier.parts[part];
        let source = match own.source {
            Some(source) => Some(self.counterpart(earlier, source)?),
            None => None,
        };
        let is_alike =
            |other: &&Part| (other.source, other.is_inside) == (source, own.is_inside) && other.tag == own.tag;
        let alike = self.parts.iter().enumerate().filter(|(_, other)| is_alike(other));
        // A message may have been put in before it.
        let rank = |other: &Part| (rect::size(other.rect) != rect::size(own.rect), other.place.abs_diff(own.place));
        alike.min_by_key(|(_, other)| rank(other)).map(|(place, _)| place)
    }

    /// Nothing in a frame of another site can be aimed at or pictured but by way of that frame.
    pub fn outside_frames(&self, part: usize) -> usize {
        self.parts[part].frame.unwrap_or(part)
    }

    /// Takes in what a frame of another site shows.
    pub fn add_frame(&mut self, frame: usize, inside: Self) {
        let (first, outer) = (self.parts.len(), self.parts[frame].clone());
        let Some(root) = inside.parts.first() else { return };
        let border = ((rect::size(outer.rect).0 - inside.window[0]) / 2.0).max(0.0);
        let shift = (outer.rect[0] + border - root.extent()[0], outer.rect[1] + border - root.extent()[1]);
        let renumbered = |part: Option<usize>| part.map(|part| first + part);
        let top = |own| if outer.top.is_some_and(|top| top != frame) { outer.top } else { renumbered(own) };
        self.parts.extend(inside.parts.into_iter().map(|part| Part {
            rect: rect::moved(part.rect, shift),
            content: None,
            parent: renumbered(part.parent).or(Some(frame)),
            source: renumbered(part.source).or(Some(frame)),
            frame: Some(frame),
            top: top(part.top),
            ..part
        }));
        let word = |word: Word| Word {
            part: first + word.part,
            rect: rect::moved(word.rect, shift),
            top: top(word.top),
            ..word
        };
        self.words.extend(inside.words.into_iter().map(word));
        self.alerts.extend(inside.alerts);
        self.title = format!("{} {}", self.title, inside.title);
    }
}
