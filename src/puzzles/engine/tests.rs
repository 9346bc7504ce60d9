use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::puzzles::Budget;

const CELLS: usize = 9;

/// A row in which each cell is `#` or `o`, so that no answer is a part of another.
fn row() -> (Model, Vec<Fact>) {
    let mut model = Model::new(Grid::from_fn(CELLS, 1, |_| '.'));
    let [filled, empty] = ['#', 'o'].map(|sign| model.signs(sign, |_| true));
    filled.cells().for_each(|cell| model.exactly(1, [filled[cell], empty[cell]]));
    (model, filled.values().to_vec())
}

fn all_answers(model: &Model) -> Vec<String> {
    let budget = Budget::full();
    let mut search = Search::new(model, &budget);
    let answers = std::iter::from_fn(|| search.next(Search::MOST_STEPS).unwrap());
    answers.map(|answer| answer.row_texts().concat()).sorted().collect()
}

fn all_rows() -> impl Iterator<Item = String> {
    itertools::repeat_n(['#', 'o'], CELLS).multi_cartesian_product().map(String::from_iter)
}

#[test]
fn counts_allow_just_the_answers_that_they_should() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let ((mut model, facts), mut expected) = (row(), all_rows().collect_vec());
        for _ in 0..4 {
            let chosen = rng.choose_multiple(0..CELLS, 6).into_iter().map(|cell| (cell, rng.bool())).collect_vec();
            let least = rng.usize(..4);
            let range = least..=[least, least + 2, usize::MAX][rng.usize(..3)];
            model.count(
                range.clone(),
                chosen.iter().map(|&(cell, is_filled)| if is_filled { facts[cell] } else { !facts[cell] }),
            );
            let count = |row: &str| {
                chosen.iter().filter(|&&(cell, is_filled)| (row.as_bytes()[cell] == b'#') == is_filled).count()
            };
            expected.retain(|row| range.contains(&count(row)));
        }
        assert_eq!(all_answers(&model), expected);
    }
}

#[test]
fn runs_allow_just_the_answers_that_they_should_and_a_veto_takes_some_away() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let ((mut model, facts), cell) = (row(), rng.usize(..CELLS));
        let lengths = (0..rng.usize(..4)).map(|_| rng.usize(1..5)).collect_vec();
        model.runs(&lengths, facts.iter().copied());
        model.any([!facts[cell]]);
        model.veto(|answer| Vec::from_iter((answer[(0, 0)] == '#').then(|| vec![(0, 0)])));
        let has_runs =
            |row: &String| row.split('o').map(str::len).filter(|&length| length > 0).eq(lengths.iter().copied());
        let expected = all_rows().filter(|row| has_runs(row) && row.as_bytes()[cell] == b'o' && row.starts_with('o'));
        assert_eq!(all_answers(&model), expected.collect_vec(), "{lengths:?}");
    }
}

#[test]
fn a_search_ends_at_its_limit_or_with_its_budget() {
    // More pigeons than holes, which takes a SAT solver for ever.
    let mut model = Model::new(Grid::from_fn(14, 15, |_| '.'));
    let places = model.signs('#', |_| true);
    places.lines().for_each(|line| model.exactly(1, line.into_iter().map(|cell| places[cell])));
    assert!(Search::new(&model, &Budget::full()).next(20_000).is_err());
    assert_eq!(model.solve(&Budget::cancellable().0), Err(crate::puzzles::NoSolution::GaveUp));
}
