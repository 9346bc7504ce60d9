//! Captions and lone signs anywhere in a picture, dark on light or light on dark: the controls that a canvas draws.

use itertools::Itertools;

use super::{
    Area, Colour, Picture,
    blobs::marks,
    glyphs::{capital, digits_along, likeliest, read_at},
    lines::Line,
    plane::Plane,
    rect,
};

/// Half of the widest stroke of a caption.
const REACH: usize = 5;
const MOST_SIGNS: usize = 600;
const MOST_BUTTONS: usize = 24;
const SURE: f32 = 0.6;

fn inks(picture: &Picture) -> [Plane; 2] {
    [picture.plane(Colour::luma), picture.plane(|own| !Colour::luma(own))].map(|plane| plane.ink(REACH))
}

/// The letters of each line, as capitals and without spaces. Each button and banner is also read by itself, since
/// what lies beside it may be in line with its caption.
pub fn captions(picture: &Picture) -> Vec<(Area, String)> {
    let is_button = |area: &Area| (20..200).contains(&area.height()) && area.width() * 2 > area.height() * 3;
    let buttons = picture.flat_patches().into_iter().filter(is_button).take(MOST_BUTTONS);
    let in_part = |part: Area| {
        let lines = inks(&picture.crop(part)).into_iter().flat_map(|ink| {
            let is_inside = |mark: &Area| {
                mark.height() < 90
                    && mark.top > 0
                    && mark.left > 0
                    && mark.bottom < ink.height
                    && mark.right < ink.width
            };
            Line::read_all(&ink, marks(&ink, REACH).into_iter().filter(is_inside).collect())
        });
        lines.filter(Line::is_legible).map(move |line| {
            (Area::of(rect::moved(line.area.rect(), (part.left as f32, part.top as f32))), line.letters())
        })
    };
    [picture.area()]
        .into_iter()
        .chain(buttons)
        .flat_map(in_part)
        .filter(|(_, letters)| letters.len() > 1)
        .unique()
        .collect()
}

/// Each digit, or else each letter, that has no other mark close beside it.
pub fn lone_signs(picture: &Picture, are_digits: bool) -> Vec<(Area, char)> {
    let read = |ink: &Plane, mark: Area| {
        let height = mark.height() as f32;
        let (sign, chance) = match are_digits {
            true => digits_along(ink, mark.middle(), 0.0, height)
                .first()
                .map(|&(digit, chance)| (char::from(b'0' + digit), chance))?,
            false => read_at(ink, &[mark.middle()], height)
                .first()
                .map(|glyph| likeliest(&glyph.in_either_case()))
                .map(|(letter, chance)| (capital(letter), chance))?,
        };
        (chance > SURE).then_some((mark, sign))
    };
    let signs = inks(picture).into_iter().flat_map(|ink| {
        let sized = marks(&ink, REACH)
            .into_iter()
            .filter(|mark| (7..70).contains(&mark.height()) && mark.width() < 2 * mark.height());
        let sized = sized.take(MOST_SIGNS).collect_vec();
        let is_beside = |own: &Area, other: &Area| {
            let is_level = own.bottom.abs_diff(other.bottom) * 3 < own.height()
                && own.height().abs_diff(other.height()) * 2 < own.height();
            own != other
                && is_level
                && (own.left.max(other.left).saturating_sub(own.right.min(other.right))) * 3 < own.height()
        };
        let lone = sized.iter().filter(|own| !sized.iter().any(|other| is_beside(own, other)));
        lone.filter_map(|&mark| read(&ink, mark)).collect_vec()
    });
    signs.collect()
}
