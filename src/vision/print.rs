//! Captions and lone signs anywhere in a picture, dark on light or light on dark: the controls that a canvas draws.

use itertools::Itertools;

use super::{
    Area, Colour, Picture,
    blobs::marks,
    glyphs::{capital, digits_along, likeliest, read_at},
    lines::Line,
    plane::Plane,
};

/// Half of the widest stroke of a caption.
const REACH: usize = 5;
const MOST_SIGNS: usize = 600;
const SURE: f32 = 0.6;

fn inks(picture: &Picture) -> [Plane; 2] {
    [picture.plane(Colour::luma), picture.plane(|own| !Colour::luma(own))].map(|plane| plane.ink(REACH))
}

/// The letters of each line, as capitals and without spaces.
pub fn captions(picture: &Picture) -> Vec<(Area, String)> {
    let lines = inks(picture).into_iter().flat_map(|ink| {
        let marks = marks(&ink, REACH).into_iter().filter(|mark| mark.height() < 90).collect();
        Line::read_all(&ink, marks)
    });
    lines.filter(Line::is_legible).map(|line| (line.area, line.letters())).filter(|(_, letters)| letters.len() > 1).collect()
}

/// Each digit, or else each letter, that has no other mark close beside it.
pub fn lone_signs(picture: &Picture, are_digits: bool) -> Vec<(Area, char)> {
    let read = |ink: &Plane, mark: Area| {
        let height = mark.height() as f32;
        let (sign, chance) = match are_digits {
            true => digits_along(ink, mark.middle(), 0.0, height).first().map(|&(digit, chance)| (char::from(b'0' + digit), chance))?,
            false => read_at(ink, &[mark.middle()], height).first().map(|glyph| likeliest(&glyph.in_either_case())).map(|(letter, chance)| (capital(letter), chance))?,
        };
        (chance > SURE).then_some((mark, sign))
    };
    let signs = inks(picture).into_iter().flat_map(|ink| {
        let sized = marks(&ink, REACH).into_iter().filter(|mark| (7..70).contains(&mark.height()) && mark.width() < 2 * mark.height());
        let sized = sized.take(MOST_SIGNS).collect_vec();
        let is_beside = |own: &Area, other: &Area| {
            let is_level = own.bottom.abs_diff(other.bottom) * 3 < own.height() && own.height().abs_diff(other.height()) * 2 < own.height();
            own != other && is_level && (own.left.max(other.left).saturating_sub(own.right.min(other.right))) * 3 < own.height()
        };
        let lone = sized.iter().filter(|own| !sized.iter().any(|other| is_beside(own, other)));
        lone.filter_map(|&mark| read(&ink, mark)).collect_vec()
    });
    signs.collect()
}
