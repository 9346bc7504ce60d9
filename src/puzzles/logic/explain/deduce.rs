//! Fills a sheet to the end, and keeps only the steps that the answer rests on.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::sheet::{Fact, Move, Rule, Sheet};
use crate::puzzles::{
    Budget, Cancelled,
    logic::{Assignment, Constraint},
};

/// How many moves may go into suppositions. After that, what needs one is put down to search.
const MAX_SUPPOSED_MOVES: usize = 10_000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Step {
    /// From 0.
    pub clue: Option<usize>,
    pub because: Vec<Fact>,
    /// None, in the last step of a supposition: that is its contradiction.
    pub concludes: Vec<Fact>,
    /// What would follow if the conclusion were false.
    pub otherwise: Vec<Step>,
    /// It rests on all the clues together, by a search too long to show.
    pub is_searched: bool,
}

/// The steps from the `given` facts to the answer.
pub(super) fn deduce(
    clues: &[&Constraint],
    answer: &Assignment,
    given: &[Fact],
    budget: &Budget,
) -> Result<Vec<Step>, Cancelled> {
    let mut sheet = Sheet::new(answer.rows()[0].len(), answer.rows().len());
    given.iter().for_each(|&fact| sheet.make(Move { rule: Rule::Given, facts: vec![fact] }));
    let goals = sheet
        .lines()
        .filter(|(item, _)| item.category == 0)
        .map(|(item, category)| Fact::same(item, answer.partner(item, category)))
        .collect_vec();
    let mut moves_left = MAX_SUPPOSED_MOVES;
    while let Some(&goal) = goals.iter().find(|&&goal| !sheet.knows(goal)) {
        budget.unless_spent(())?;
        let next = sheet.next_move(clues).or_else(|| shortest_refutation(&sheet, clues, answer, &mut moves_left));
        sheet.make(next.unwrap_or(Move { rule: Rule::Searched, facts: vec![goal] }));
    }
    Ok(needed_steps(&sheet, clues, 0, goals).0)
}

/// Supposes each of the likeliest false pairings, and keeps the one that fails soonest.
fn shortest_refutation(
    sheet: &Sheet,
    clues: &[&Constraint],
    answer: &Assignment,
    moves_left: &mut usize,
) -> Option<Move> {
    let open = sheet.lines().sorted_by_key(|&(item, category)| sheet.options(item, category).count());
    let pairs =
        open.flat_map(|(item, category)| sheet.options(item, category).map(move |other| Fact::same(item, other)));
    let false_ones = pairs.filter(|fact| !answer.together(fact.subject, fact.object)).unique_by(|fact| fact.key());
    let start = sheet.moves.len();
    let refutations = false_ones.filter_map(|supposed| {
        *moves_left = moves_left.checked_sub(1)?;
        let mut trial = sheet.clone();
        trial.make(Move { rule: Rule::Given, facts: vec![supposed] });
        while !trial.is_stuck {
            *moves_left = moves_left.checked_sub(1)?;
            trial.make(trial.next_move(clues)?);
        }
        Some((supposed, trial))
    });
    let (supposed, mut trial) = refutations.take(8).min_by_key(|(_, trial)| trial.moves.len())?;
    // Earlier refutations hold sheets of their own, which would otherwise nest without end.
    trial.moves[..start].iter_mut().for_each(|earlier| earlier.rule = Rule::Given);
    Some(Move { rule: Rule::Refuted(Box::new(trial), start), facts: vec![supposed.opposite()] })
}

/// The steps from move `start` on that `goals` rest on, and the earlier facts that those use.
fn needed_steps(sheet: &Sheet, clues: &[&Constraint], start: usize, goals: Vec<Fact>) -> (Vec<Step>, Vec<Fact>) {
    let mut wanted: BTreeMap<usize, Vec<Fact>> = BTreeMap::new();
    let want = |wanted: &mut BTreeMap<_, Vec<_>>, facts: &[Fact]| {
        facts
            .iter()
            .filter_map(|&fact| sheet.origin(fact))
            .for_each(|(at, fact)| wanted.entry(at).or_default().push(fact));
    };
    want(&mut wanted, &goals);
    let (mut steps, mut earlier) = (Vec::new(), Vec::new());
    while let Some((at, facts)) = wanted.pop_last() {
        let concludes = sheet.moves[at].facts.iter().copied().filter(|fact| facts.contains(fact)).collect_vec();
        if at < start {
            earlier.extend(concludes);
        } else if let Some(step) = step(sheet, clues, at, concludes) {
            want(&mut wanted, &step.because);
            steps.push(step);
        }
    }
    steps.reverse();
    earlier.reverse();
    (steps, earlier)
}

fn step(sheet: &Sheet, clues: &[&Constraint], at: usize, concludes: Vec<Fact>) -> Option<Step> {
    let bare = Step { clue: None, because: Vec::new(), concludes, otherwise: Vec::new(), is_searched: false };
    Some(match &sheet.moves[at].rule {
        Rule::Given => return None,
        Rule::Searched => Step { is_searched: true, ..bare },
        Rule::Grid(premises) => Step { because: premises.clone(), ..bare },
        &Rule::Clue(index) => {
            Step { clue: Some(index), because: sheet.premises_of_clue(at, clues[index], &bare.concludes), ..bare }
        }
        &Rule::Refuted(ref trial, start) => {
            let last = trial.moves.len() - 1;
            let dead_end = match trial.dead_line() {
                Some(crosses) => Step { because: crosses, concludes: Vec::new(), ..bare.clone() },
                None => step(trial, clues, last, Vec::new())?,
            };
            let (mut otherwise, because) = needed_steps(trial, clues, start, dead_end.because.clone());
            otherwise.push(dead_end);
            Step { because, otherwise, ..bare }
        }
    })
}
