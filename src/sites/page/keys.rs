//! Finding a pad of digits or a keyboard on the page.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::controls::Control;
use crate::browser::Target;
use crate::vision::{Area, Rect, SeenBoard, Spot, print, quantile, rect, scene::Word};

const QWERTY: [&str; 3] = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];

/// A pad may lack the digits that are all placed.
const FEWEST_DIGITS: usize = 3;

pub(super) type Keys = BTreeMap<char, Control>;

struct Sign {
    sign: char,
    size: f32,
    control: Control,
}

/// The lone digits or letters that are elements' text, and then those that are drawn, if the first are not enough.
fn sources(board: &SeenBoard, are_digits: bool) -> impl Iterator<Item = Vec<Sign>> {
    let scene = &board.scene;
    let written = move || {
        // A digit in a sentence is no key.
        let counts = scene.words.iter().counts_by(|word| word.part);
        let signs = scene
            .words
            .iter()
            .filter(|word| counts[&word.part] == 1)
            .filter(|word| scene.is_clear(word) && !scene.parts[word.part].is_field)
            .filter_map(|word| {
                let sign = word.text.chars().exactly_one().ok()?.to_ascii_uppercase();
                let is_wanted = if are_digits { sign.is_ascii_digit() } else { sign.is_ascii_alphabetic() };
                is_wanted.then(|| Sign {
                    sign,
                    size: word.size,
                    control: Control::at(scene, word.part, word.rect, &word.text),
                })
            });
        signs.collect()
    };
    let drawn = move || {
        let signs = board.picture.iter().flat_map(|picture| print::lone_signs(picture, are_digits));
        let sign = |(area, sign): (Area, char)| Sign {
            sign,
            size: area.height() as f32,
            control: Control::drawn(scene, board.holder, area, &sign.to_string()),
        };
        signs.map(sign).collect()
    };
    std::iter::once_with(written).chain(std::iter::once_with(drawn))
}

/// One that has these digits. It is beside the board, or else has come up since an `earlier` look.
pub(super) fn pad(board: &SeenBoard, digits: &[char], earlier: Option<&SeenBoard>) -> Option<Keys> {
    let is_fresh = |Sign { control: own, size, .. }: &Sign, earlier: &SeenBoard| {
        // A pad that comes up may bring a scroll bar, which moves all else.
        let place =
            rect::moved(own.rect, (earlier.bounds()[0] - board.bounds()[0], earlier.bounds()[1] - board.bounds()[1]));
        let is_same =
            |word: &Word| word.text == own.name && word.size == *size && rect::distance(word.rect, place) < 3.0;
        let pictures = board.picture.as_ref().zip(earlier.picture.as_ref()).filter(|_| own.is_drawn);
        // A board that was still fading in has changed all over.
        let is_boards_own = |cell| [board, earlier].iter().all(|look| look.texts().get(cell) == Some(&own.name));
        pictures.map_or_else(
            || !earlier.scene.words.iter().any(is_same),
            |(now, then)| {
                now.change(then, board.area(own.rect)) > 0.1
                    && !board.cell_at(rect::middle(own.rect)).is_some_and(is_boards_own)
            },
        )
    };
    let may_be_key = |own: &Sign| match earlier {
        Some(earlier) => is_fresh(own, earlier),
        None => !rect::contains(board.bounds(), rect::middle(own.control.rect)),
    };
    sources(board, true).find_map(|signs| {
        let signs = signs.into_iter().filter(|own| own.sign != '0').filter(may_be_key).collect_vec();
        let around = |anchor: &Sign| {
            let distance = |own: &&Sign| rect::distance(own.control.rect, anchor.control.rect);
            let alike = signs.iter().filter(|own| {
                (own.size - anchor.size).abs() <= 0.14 * anchor.size && distance(own) < 60.0 * anchor.size
            });
            let nearest = alike
                .sorted_by(|one, other| distance(one).total_cmp(&distance(other)))
                .unique_by(|own| own.sign)
                .collect_vec();
            let is_whole = nearest.len() >= FEWEST_DIGITS
                && digits.iter().all(|&digit| nearest.iter().any(|own| own.sign == digit));
            // Small digits beside the keys count what is left to place.
            let worth = (nearest.len(), anchor.size as u32, -(nearest.iter().map(distance).sum::<f32>() as i32));
            is_whole.then_some((worth, nearest))
        };
        let keys = signs.iter().filter_map(around).max_by_key(|&(worth, _)| worth);
        let in_row = || {
            in_even_row(board, &signs, &"123456789"[..board.cells.width().min(9)]).filter(|_| signs[0].control.is_drawn)
        };
        keys.map(|(_, keys)| keys.into_iter().map(|own| (own.sign, own.control.clone())).collect()).or_else(in_row)
    })
}

/// By the capital of each letter.
pub(super) fn keyboard(board: &SeenBoard) -> Option<Keys> {
    sources(board, false).find_map(|mut signs| {
        signs.retain(|own| !rect::contains(board.bounds(), rect::middle(own.control.rect)));
        let keys: Keys = signs.iter().map(|own| (own.sign, own.control.clone())).collect();
        if signs.first()?.control.is_drawn {
            QWERTY
                .iter()
                .map(|row| in_even_row(board, &signs, row))
                .collect::<Option<Vec<_>>>()
                .map(|rows| rows.into_iter().flatten().collect())
        } else {
            Some(keys).filter(|keys| keys.len() == 26)
        }
    })
}

/// Some drawn signs are misread, so a row of keys is taken to be evenly spaced along the line that most of it fits.
fn in_even_row(board: &SeenBoard, signs: &[Sign], row: &str) -> Option<Keys> {
    let seen =
        signs.iter().filter_map(|own| Some((row.find(own.sign)? as f32, rect::middle(own.control.rect)))).collect_vec();
    let lines =
        seen.iter().array_combinations().filter(|[one, other]| one.0 != other.0).map(|[&(first, (left, y)), other]| {
            let step = (other.1.0 - left) / (other.0 - first);
            let fits = |(place, own): &&(f32, Spot)| {
                (own.0 - left - (place - first) * step).abs().max((own.1 - y).abs()) < 0.15 * step
            };
            (seen.iter().filter(fits).collect_vec(), step)
        });
    let (fitting, step) =
        lines.max_by_key(|(fitting, _)| fitting.len()).filter(|(fitting, _)| fitting.len() * 2 > row.len())?;
    let (left, y) = (quantile(fitting.iter().map(|own| own.1.0 - own.0 * step), 0.5), fitting[0].1.1);
    let key = |(place, sign): (usize, char)| {
        (sign, drawn_key(board, rect::around((left + place as f32 * step, y), (step, step)), sign))
    };
    Some(row.char_indices().map(key).collect())
}

fn drawn_key(board: &SeenBoard, place: Rect, sign: char) -> Control {
    Control::drawn(&board.scene, board.holder, board.area(place), &sign.to_string())
}

/// Where the keys at the two ends of a keyboard's last row are, which often have only a picture on them.
pub(super) fn beside_last_row(board: &SeenBoard, keys: &Keys) -> Option<[Control; 2]> {
    let [first, second, last] = [keys.get(&'Z')?, keys.get(&'X')?, keys.get(&'M')?];
    let (step, scene) = (rect::middle(second.rect).0 - rect::middle(first.rect).0, &board.scene);
    let holder = scene.common_part(first.part, keys.get(&'Q')?.part);
    Some([(first, -1.1), (last, 1.1)].map(|(key, steps)| {
        let rect = rect::moved(key.rect, (steps * step, 0.0));
        Control { rect, target: Target::in_scene(scene, holder, rect::middle(rect)), ..key.clone() }
    }))
}
