//! The clues that puzzle books use, against brute force.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

use super::{
    every_answer,
    kinds::{AGE, DAY, HOUSE, KINDS, PLACE, SIZE, Statement},
};
use crate::puzzles::logic::{
    explain::{Wording, tests::check_deal},
    solver::Solver,
};

#[test]
fn each_kind_and_its_formula_allow_just_the_answers_that_arithmetic_does() {
    let (answers, mut rng) = (every_answer(SIZE).collect_vec(), Rng::with_seed(1));
    for kind in KINDS.iter().cycle().take(KINDS.len() * 2) {
        let statement = Statement::random(kind, &mut rng);
        let expected = answers
            .iter()
            .filter(|answer| statement.is_true_of(answer))
            .map(|answer| answer.rows().to_vec())
            .sorted()
            .collect_vec();
        for clue in [statement.english(), statement.formula()] {
            let (constraint, mut found) = (kind.0.read(clue.clone()), Vec::new());
            let collect = |answer: crate::puzzles::logic::Assignment| {
                found.push(answer.rows().to_vec());
                ControlFlow::Continue(())
            };
            Solver::new(SIZE.categories, SIZE.items).for_each_solution(&[&constraint], collect).unwrap();
            found.sort();
            assert!(found == expected, "{clue}: {constraint:?}");

            let puzzle = kind.0.puzzle([]);
            let words = Wording { puzzle: &puzzle, clues: &[&constraint] }.clue(0);
            let mut named =
                constraint.items().into_iter().map(|item| &puzzle.categories()[item.category].items()[item.index]);
            assert!(named.all(|label| words.contains(label)), "{clue}: {words}");
        }
    }
}

#[test]
fn puzzles_of_those_kinds_are_solved_and_explained_by_steps_that_hold() {
    let mut rng = Rng::with_seed(2);
    for axis in [HOUSE, AGE, DAY, PLACE].into_iter().cycle().take(40) {
        let (answer, statements) = axis.deal(&mut rng);
        let puzzle = axis.puzzle(statements.iter().map(Statement::english));
        assert_eq!(puzzle.solve().map(|solution| solution.assignment().clone()), Ok(answer.clone()), "{puzzle:?}");
        check_deal(SIZE, &answer, &puzzle.clues().iter().map(|clue| axis.read(clue.clone())).collect_vec());
    }
}
