use fastrand::Rng;
use itertools::Itertools;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::puzzles::logic::{
    Difficulty, Item, Size,
    constraint::Between,
    generate::{deal, random_answer, true_statement},
    tests::every_answer,
};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    /// Statements about two different answers, so that some sets contradict themselves.
    #[test]
    fn finds_exactly_the_answers_that_brute_force_finds(seed: u64, wide: bool, true_ones in 0..8usize, others in 0..3usize) {
        let size = if wide { Size::new(4, 3) } else { Size::new(3, 4) };
        let mut rng = Rng::with_seed(seed);
        let mut constraints = Vec::new();
        for count in [true_ones, others] {
            let answer = random_answer(size, &mut rng);
            constraints.extend((0..count).map(|_| true_statement(&answer, Difficulty::Moderate, &mut rng)));
        }
        if rng.bool() {
            let mut item = || Item::new(rng.usize(1..size.categories), rng.usize(..size.items));
            let (subject, ends) = (item(), [item(), item()]);
            let (ranks, adjacent, in_order) = ((0..size.items).collect(), rng.bool(), rng.bool());
            constraints.push(Constraint::Between(Between { subject, ends, axis: 0, ranks, adjacent, in_order }));
        }
        let expected = every_answer(size).filter(|answer| constraints.iter().all(|clue| answer.satisfies(clue))).collect_vec();

        let (mut solver, constraints) = (Solver::new(size.categories, size.items), constraints.iter().collect_vec());
        let mut found = Vec::new();
        solver.for_each_solution(&constraints, |answer| { found.push(answer); ControlFlow::Continue(()) }).unwrap();
        prop_assert_eq!(found.len(), expected.len());
        prop_assert!(expected.iter().all(|answer| found.contains(answer)));
        prop_assert_eq!(solver.solve(&constraints).unwrap(), match &expected[..] {
            [] => Solutions::None,
            [only] => Solutions::Unique(only.clone()),
            _ => Solutions::Several,
        });
    }
}

#[test]
fn challenging_deals_are_unique_and_have_no_spare_clue() {
    let mut rng = Rng::with_seed(3);
    for size in Size::OFFERED {
        let (answer, clues) = deal(size, Difficulty::Challenging, &mut rng);
        let mut solver = Solver::new(size.categories, size.items);
        assert_eq!(solver.solve(&clues.iter().collect_vec()), Ok(Solutions::Unique(answer)));
        for fewer in clues.iter().combinations(clues.len() - 1) {
            assert_eq!(solver.solve(&fewer), Ok(Solutions::Several));
        }
    }
}

#[test]
fn proves_ten_categories_of_sixteen_unique() {
    let (size, mut rng) = (Size::new(10, 16), Rng::with_seed(4));
    let answer = random_answer(size, &mut rng);
    let mut clues = Vec::new();
    let mut add_and_solve = |count| {
        clues.extend((0..count).map(|_| true_statement(&answer, Difficulty::Moderate, &mut rng)));
        Solver::new(10, 16).solve(&clues.iter().collect_vec())
    };
    assert_eq!(add_and_solve(100), Ok(Solutions::Several));
    let settled = std::iter::repeat_with(|| add_and_solve(200)).find(|found| *found != Ok(Solutions::Several));
    assert_eq!(settled, Some(Ok(Solutions::Unique(answer))));
}

#[test]
fn a_search_past_its_allowance_says_so() {
    let mut solver = Solver::new(4, 7).limited_to(3);
    assert_eq!(solver.solve(&[]), Err(OutOfGuesses));
    let (same, mut solver) = (Constraint::Same(Item::new(0, 0), Item::new(1, 0)), Solver::new(4, 7));
    solver.work_left = 10_000;
    assert!(solver.deduce(&[&same]).is_ok() && solver.deduce(&[&same; 1000]).is_err(), "a clue costs nothing");
}

/// With so few clues, propagation stalls early and the proof is all search.
#[test]
fn proves_a_large_puzzle_with_no_spare_clue_unique() {
    let (answer, clues) = deal(Size::new(7, 10), Difficulty::Challenging, &mut Rng::with_seed(5));
    let (mut solver, clues) = (Solver::new(7, 10), clues.iter().collect_vec());
    assert!(!solver.deduce(&clues).unwrap().unwrap().is_complete());
    assert_eq!(solver.solve(&clues), Ok(Solutions::Unique(answer)));
}
