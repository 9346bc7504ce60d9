//! Made-up scenes.

use std::sync::Arc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::*;

fn add(scene: &mut Scene, parent: usize, rect: Rect) -> usize {
    let place = 1 + scene.parts.iter().filter(|part| part.parent == Some(parent)).count();
    let (parent, top) = (Some(parent), Some(scene.parts.len()));
    scene.parts.push(Part {
        tag: "div".into(),
        rect,
        parent,
        source: parent,
        place,
        top,
        is_shown: true,
        ..Part::default()
    });
    scene.parts.len() - 1
}

/// A board with a wider gap after each third cell, a row of keys just like its cells under it, and clutter.
fn made_up(rows: usize, columns: usize, rng: &mut Rng) -> (Scene, Vec<usize>) {
    let root = Part { rect: [0.0, 0.0, 3000.0, 3000.0], is_shown: true, ..Part::default() };
    let mut scene = Scene { window: [1280.0, 800.0], parts: vec![root], ..Scene::default() };
    let (side, gap, wider) = (rng.u8(18..60) as f32, rng.u8(..5) as f32, rng.u8(..3) as f32);
    let start = |line: usize| 100.0 + line as f32 * (side + gap) + (line / 3) as f32 * wider;
    let [board, pad] = [(); 2].map(|()| add(&mut scene, 0, [100.0, 100.0, start(columns), start(rows + 2)]));
    let cells = iproduct!(0..rows, 0..columns)
        .map(|(row, column)| [start(column), start(row), start(column) + side, start(row) + side]);
    let cells = cells.map(|cell| add(&mut scene, board, cell)).collect_vec();
    for (place, &part) in cells.iter().enumerate() {
        scene.words.push(Word {
            text: place.to_string(),
            part,
            rect: rect::scaled(scene.parts[part].rect, 0.5),
            size: side / 2.0,
            ..Word::default()
        });
    }
    for column in 0..columns {
        add(&mut scene, pad, [start(column), start(rows) + 4.0, start(column) + side, start(rows) + 4.0 + side]);
    }
    for _ in 0..30 {
        add(
            &mut scene,
            0,
            rect::around(
                (1500.0 + 1000.0 * rng.f32(), 1000.0 * rng.f32()),
                (20.0 + 60.0 * rng.f32(), 20.0 + 60.0 * rng.f32()),
            ),
        );
    }
    (scene, cells)
}

#[test]
fn a_board_is_found_apart_from_its_pad_with_each_word_in_its_cell() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let (rows, columns) = (rng.usize(3..12), rng.usize(3..12));
        let (scene, cells) = made_up(rows, columns, &mut rng);
        let boards = Arc::new(scene).boards();
        let board = boards.iter().find(|board| board.cells.size() == (rows, columns)).unwrap();
        assert_eq!(board.parts.values().iter().flatten().copied().collect_vec(), cells);
        assert!(board.texts().values().iter().cloned().eq((0..cells.len()).map(|place| place.to_string())));
    }
}

#[test]
fn a_dialog_covers_a_board_and_a_clear_sheet_does_not() {
    for is_tinted in [true, false] {
        let (mut scene, cells) = made_up(9, 9, &mut Rng::with_seed(2));
        let layer = add(&mut scene, 0, [0.0, 0.0, 900.0, 900.0]);
        scene.parts[layer].is_tinted = is_tinted;
        cells.iter().for_each(|&cell| scene.parts[cell].top = Some(layer));
        let board = Arc::new(scene).boards().into_iter().find(|board| board.cells.size() == (9, 9)).unwrap();
        assert_eq!(board.cover(), is_tinted.then_some(layer));
    }
}

#[test]
fn a_board_is_followed_when_a_message_pushes_it_down() {
    let (scene, _) = made_up(4, 4, &mut Rng::with_seed(3));
    let mut later = scene.clone();
    later.parts[1..]
        .iter_mut()
        .for_each(|part| (part.rect, part.place) = (rect::moved(part.rect, (0.0, 40.0)), part.place + 1));
    let board = Arc::new(scene).boards().into_iter().find(|board| board.cells.size() == (4, 4)).unwrap().pinned();
    assert_eq!(board.again(&Arc::new(later), false).unwrap().bounds(), rect::moved(board.bounds(), (0.0, 40.0)));
}

#[test]
fn a_board_that_may_grow_keeps_its_rows_while_some_tiles_swell() {
    let (mut scene, cells) = made_up(6, 5, &mut Rng::with_seed(5));
    scene.parts.truncate(cells[29] + 1);
    let mut swollen = scene.clone();
    cells[..5].iter().for_each(|&cell| swollen.parts[cell].rect = rect::scaled(scene.parts[cell].rect, 1.4));
    let (scene, swollen) = (Arc::new(scene), Arc::new(swollen));
    let board = scene.boards().into_iter().find(|board| board.cells.size() == (6, 5)).unwrap();
    let meanwhile = board.again(&swollen, true).unwrap();
    assert_eq!(meanwhile.cells, board.cells);
    assert!(meanwhile.again(&scene, true).unwrap().is_of_elements());
}

#[test]
fn a_scene_that_refers_to_parts_that_it_lacks_is_not_whole() {
    let (mut scene, _) = made_up(3, 3, &mut Rng::with_seed(4));
    assert!(scene.is_whole() && !Scene::default().is_whole());
    scene.parts[2].parent = Some(2);
    assert!(!scene.is_whole());
}
