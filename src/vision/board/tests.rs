use super::*;
use crate::vision::Element;

fn element(kind: &str, left: f32, top: f32, text: &str) -> Element {
    let rect = [left, top, left + 30.0, top + 30.0];
    Element { kind: kind.into(), rect, shown_text: text.into(), is_shown: true, ..Element::default() }
}

fn texts(board: &Board) -> String {
    board.rows().map(|row| row.iter().map(|cell| &cell.text).join("")).join("/")
}

#[test]
fn elements_make_the_same_board_in_any_order_and_a_little_out_of_line() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let letters = Grid::from_fn(rng.usize(1..8), rng.usize(1..8), |_| rng.alphabetic());
        let mut at = |index: usize| 33.0 * index as f32 + 4.0 * rng.f32();
        let cells =
            letters.iter().map(|((row, column), letter)| element("td", at(column), at(row), &letter.to_string()));
        let mut elements = cells.collect_vec();
        elements.push(Element { is_shown: false, ..element("td", 5.0, 5.0, "hidden") });
        rng.shuffle(&mut elements);
        let board = Board::of_elements(&elements).unwrap();
        assert_eq!(texts(&board), letters.rows().map(String::from_iter).join("/"));
        assert!(board.values().iter().all(|cell| elements[cell.element.unwrap()].rect == cell.rect));
    }
}

#[test]
fn ragged_or_staggered_rows_are_no_board() {
    let board = |places: &[(f32, f32)]| {
        Board::of_elements(&places.iter().map(|&(left, top)| element("td", left, top, "")).collect_vec())
    };
    assert!(board(&[(0.0, 0.0), (30.0, 0.0), (0.0, 30.0), (30.0, 30.0)]).is_some());
    assert_eq!(board(&[(0.0, 0.0), (30.0, 0.0), (0.0, 30.0)]), None);
    assert_eq!(board(&[(0.0, 0.0), (30.0, 0.0), (20.0, 30.0), (50.0, 30.0)]), None);
    assert_eq!(board(&[]), None);
}

#[test]
fn each_kind_of_element_is_tried_apart() {
    let tiles = iproduct!([0.0, 30.0], [0.0, 30.0]).map(|(top, left)| element("td", left, top, "T"));
    let elements = tiles.chain([element("b", 70.0, 0.0, "B"), element("td", 99.0, 0.0, "long")]).collect_vec();
    let boards = Board::among(&elements, |element| element.shown_text.len() == 1);
    assert_eq!(boards.map(|board| texts(&board)).collect_vec(), ["TT/TT", "B"]);
}

#[test]
fn a_heavy_border_or_a_wide_gap_is_a_wall() {
    let cell = |(row, column): Cell| Element {
        borders: [1.0, 1.0, if column == 1 { 3.0 } else { 1.0 }, 1.0],
        ..element("td", 30.0 * column as f32, 30.0 * row as f32 + if row == 3 { 2.0 } else { 0.0 }, "")
    };
    let board = Board::of_elements(Grid::from_fn(5, 4, cell).values()).unwrap();
    assert_eq!(board.walled_regions().iter().map(Vec::len).collect_vec(), [6, 9, 2, 3]);
}
