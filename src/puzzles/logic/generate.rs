//! Makes up an answer, and true statements about it that no other answer satisfies.
//!
//! Comparisons are about the first category and count its items' places. Wording is the caller's.

use fastrand::Rng;
use itertools::Itertools;

use super::{
    Assignment, Constraint, Difficulty, Item, Size,
    constraint::{Comparison, Gap},
    solver::{Solutions, Solver},
};

#[derive(Debug, Clone, Copy)]
enum Form {
    Positive,
    Negative,
    Either,
    Neither,
    Pair,
    AllDifferent,
    RollCall,
    Offset,
    Order,
}

/// How often each form is drawn for easy, moderate and challenging puzzles.
const MIX: [(Form, [usize; 3]); 9] = [
    (Form::Positive, [8, 3, 0]),
    (Form::Negative, [2, 4, 5]),
    (Form::Either, [4, 4, 5]),
    (Form::Neither, [1, 1, 2]),
    (Form::Pair, [1, 4, 4]),
    (Form::AllDifferent, [1, 2, 2]),
    (Form::RollCall, [1, 1, 1]),
    (Form::Offset, [7, 6, 4]),
    (Form::Order, [3, 4, 5]),
];

pub(crate) fn deal(size: Size, difficulty: Difficulty, rng: &mut Rng) -> (Assignment, Vec<Constraint>) {
    let answer = random_answer(size, rng);
    let mut clues = Vec::new();
    while !determines(size, &clues, Difficulty::Moderate) {
        clues.push(true_statement(&answer, difficulty, rng));
    }
    for place in (0..clues.len()).rev() {
        let dropped = clues.remove(place);
        if !determines(size, &clues, difficulty) {
            clues.insert(place, dropped);
        }
    }
    rng.shuffle(&mut clues);
    (answer, clues)
}

/// Only a challenging puzzle may need trial and error.
fn determines(size: Size, clues: &[Constraint], difficulty: Difficulty) -> bool {
    let (mut solver, clues) = (Solver::new(size.categories, size.items), clues.iter().collect_vec());
    match difficulty {
        Difficulty::Challenging => matches!(solver.solve(&clues), Ok(Solutions::Unique(_))),
        _ => solver.deduce(&clues).is_ok_and(|grid| grid.is_some_and(|grid| grid.is_complete())),
    }
}

pub(super) fn random_answer(size: Size, rng: &mut Rng) -> Assignment {
    Assignment::random(size.categories, size.items, rng)
}

fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = (0..count).collect_vec();
    rng.shuffle(&mut order);
    order
}

pub(super) fn true_statement(answer: &Assignment, difficulty: Difficulty, rng: &mut Rng) -> Constraint {
    let forms =
        MIX.iter().flat_map(|&(form, weights)| std::iter::repeat_n(form, weights[difficulty as usize])).collect_vec();
    loop {
        if let Some(statement) = statement(forms[rng.usize(..forms.len())], answer, rng) {
            return statement;
        }
    }
}

/// `None` if the answer is too small for the form, or the draw says nothing.
fn statement(form: Form, answer: &Assignment, rng: &mut Rng) -> Option<Constraint> {
    let (size, width) = (answer.rows().len(), answer.rows()[0].len());
    let rows = shuffled(size, rng);
    let item =
        |nth_row: usize, category: usize| Some(Item::new(category, answer.rows()[*rows.get(nth_row)?][category]));
    let own = rng.usize(..width);
    let other = |rng: &mut Rng| (own + rng.usize(1..width)) % width;
    let in_any_order = |rng: &mut Rng, one, other| if rng.bool() { [one, other] } else { [other, one] };
    Some(match form {
        Form::Positive => Constraint::Same(item(0, own)?, item(0, other(rng))?),
        Form::Negative => Constraint::Different(item(0, own)?, item(1, other(rng))?),
        Form::Either => {
            let (right, wrong) = (item(0, other(rng))?, item(1, other(rng))?);
            Constraint::Either(item(0, own)?, in_any_order(rng, right, wrong))
        }
        Form::Neither => Constraint::Neither(item(0, own)?, [item(1, other(rng))?, item(2, other(rng))?]),
        Form::Pair => {
            let (first, second) = (item(0, other(rng))?, item(1, other(rng))?);
            Constraint::Pair([item(0, own)?, item(1, own)?], in_any_order(rng, first, second))
        }
        Form::AllDifferent | Form::RollCall => {
            let count = if matches!(form, Form::RollCall) { size } else { rng.usize(3..size.max(4)) };
            let items: Vec<_> = (0..count).map(|row| item(row, rng.usize(..width))).collect::<Option<_>>()?;
            (!items.iter().map(|item| item.category).all_equal()).then_some(Constraint::AllDifferent(items))?
        }
        Form::Offset | Form::Order => {
            let (high, low) = if rows[0] > rows[1] { (0, 1) } else { (1, 0) };
            let places = (0u8..).map(f64::from).take(size).collect_vec();
            let offset = matches!(form, Form::Offset).then(|| places[rows[high] - rows[low]]);
            let (larger, smaller) = (item(high, rng.usize(1..width))?, item(low, rng.usize(1..width))?);
            Constraint::Compare(Comparison {
                larger,
                smaller,
                axis: 0,
                gap: offset.map_or(Gap::Vague, |steps| Gap::Exact(steps.to_string())),
                below: Comparison::table(&places, offset),
            })
        }
    })
}
