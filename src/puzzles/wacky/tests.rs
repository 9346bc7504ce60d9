use std::collections::HashSet;

use fastrand::Rng;
use itertools::iproduct;

use super::*;

/// A face as a camera might see it.
#[derive(Clone, Copy)]
struct Blurred(f32);

impl Face for Blurred {
    fn unlikeness(&self, other: &Self) -> f32 {
        (self.0 - other.0).abs()
    }
}

/// Clears a level, and counts the turns that had a known card in them and were no pair.
fn needless_turns(level: usize, spacing: f32, blur: f32, rng: &mut Rng) -> usize {
    let (columns, rows) = size_of_level(level);
    let mut faces = (0..columns * rows).map(|card| card / 2).collect_vec();
    rng.shuffle(&mut faces);
    let face = |(row, column): Cell| faces[row * columns + column];
    let (mut memory, mut seen, mut needless) = (Memory::new(iproduct!(0..rows, 0..columns)), HashSet::new(), 0);
    while memory.cards_left() > 1 {
        let first = memory.first().unwrap();
        memory.see(first, Blurred(face(first) as f32 * spacing + rng.f32() * blur));
        let second = memory.second(first).unwrap();
        memory.see(second, Blurred(face(second) as f32 * spacing + rng.f32() * blur));
        let are_new = seen.insert(first) & seen.insert(second);
        if face(first) == face(second) {
            [first, second].into_iter().for_each(|cell| memory.remove(cell));
        } else {
            memory.tell_apart(first, second);
            needless += usize::from(!are_new);
        }
    }
    needless
}

#[test]
fn no_known_card_is_turned_without_need() {
    let mut rng = Rng::with_seed(1);
    assert_eq!(
        [1, 2, 3, 4, 13, 17, 24].map(size_of_level),
        [(2, 2), (3, 2), (3, 3), (4, 3), (8, 8), (10, 10), (10, 10)]
    );
    for level in (1..=8).cycle().take(80).chain([15, 20]) {
        assert_eq!(needless_turns(level, 5.0, 0.5, &mut rng), 0, "level {level}");
    }
}

#[test]
fn faces_that_look_too_alike_or_too_unlike_cost_only_turns() {
    let mut rng = Rng::with_seed(2);
    assert!(needless_turns(7, 0.4, 0.1, &mut rng) > 0);
    assert!(needless_turns(7, 50.0, 9.0, &mut rng) < 5);
}

#[test]
fn a_table_is_read_as_people_type_it() {
    let memory: Memory<char> = "Level three\r\n?, A, .\r\n\r\nb, ?, B".parse().unwrap();
    assert_eq!((memory.cards_left(), memory.pair(), memory.first()), (5, None, Some((0, 0))));
    assert!("??/?#".parse::<Memory<char>>().unwrap_err().to_string().contains("'#'"));
}
