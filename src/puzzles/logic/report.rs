//! What there is to say beside an answer, or in place of one.

use itertools::Itertools;
use serde::Serialize;

use super::{
    Heuristics, Item, Puzzle, Solution, Unsolved,
    doubt::Readings,
    explain::Wording,
    proof::{Basis, Proof},
    reader::{self, Question, Trouble, Trust},
};
use crate::puzzles::{Budget, Cancelled};

#[derive(Debug, Default, Serialize)]
pub(crate) struct Report {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumed: Vec<Assumed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answered>,
    /// With no answer, the rows as far as the other clues fill them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settled: Option<Vec<Vec<Option<String>>>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Unread {
    /// From 1.
    pub clue: usize,
    pub text: String,
    /// Those that were not understood.
    pub words: Vec<String>,
    /// Some of what it says was used.
    pub partly: bool,
    pub suggestion: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct Assumed {
    pub clue: usize,
    pub text: String,
    pub words: Vec<String>,
    pub reading: String,
}

#[derive(Debug, Serialize)]
pub(crate) struct Answered {
    pub question: String,
    pub answer: String,
}

impl Report {
    /// Solves a puzzle from its clues, and reports on that.
    pub(super) fn solve(
        puzzle: &Puzzle,
        heuristics: &Heuristics,
        budget: &Budget,
    ) -> Result<(Result<Solution, Unsolved>, Self), Cancelled> {
        let readings = Readings::new(puzzle, heuristics);
        let proof = readings.prove(budget)?;
        let report = match &proof {
            Ok(proof) => Self {
                unread: unread(&readings, heuristics, &readings.unread(proof)),
                assumed: assumed(&readings, proof, budget),
                answers: answers(&readings.puzzle, heuristics, proof),
                settled: None,
            },
            Err(Unsolved::TooHard) => Self::default(),
            Err(why) => Self {
                unread: unread(
                    &readings,
                    heuristics,
                    &readings.clues.iter().positions(|clue| !clue.is_whole()).collect_vec(),
                ),
                settled: settled(&readings, puzzle).filter(|_| !matches!(why, Unsolved::Contradictory(_))),
                ..Self::default()
            },
        };
        budget.unless_spent((proof.map(|proof| Solution::proven(puzzle, &readings, &proof)), report))
    }
}

fn unread(readings: &Readings<'_>, heuristics: &Heuristics, indices: &[usize]) -> Vec<Unread> {
    if indices.is_empty() {
        return Vec::new();
    }
    let puzzle = &*readings.puzzle;
    let troubles = indices.iter().zip(reader::trouble(puzzle, heuristics, indices));
    let unread = troubles.map(|(&index, trouble)| Unread {
        clue: index + 1,
        text: puzzle.clues()[index].clone(),
        partly: readings.clues[index].is_partial && !readings.clues[index].readings[0].constraint.items().is_empty(),
        suggestion: suggestion(puzzle, &trouble),
        words: trouble.words,
    });
    unread.collect()
}

fn suggestion(puzzle: &Puzzle, Trouble { items, axis, .. }: &Trouble) -> String {
    let label = |item: &Item| &puzzle.categories()[item.category].items()[item.index];
    let is_shared =
        |item: &Item| puzzle.categories().iter().filter(|category| category.items().contains(label(item))).count() > 1;
    let formal = |item: &Item| match is_shared(item) {
        true => format!("[{}.{}]", puzzle.categories()[item.category].name(), label(item)),
        false => format!("[{}]", label(item)),
    };
    match (&items[..], axis) {
        ([], _) => "It names no label. Spell its labels as the lists do, or leave it out.".to_owned(),
        ([only], _) => {
            format!("It names only {}. Spell the other label as its list does, or leave it out.", label(only))
        }
        ([one, other], &Some(axis)) => {
            let ([one, other], axis) = ([one, other].map(formal), puzzle.categories()[axis].name());
            format!(
                "Write it as a formula, such as `{one}.{axis} > {other}.{axis}` or `{one}.{axis} = {other}.{axis} + 1`."
            )
        }
        ([one, other], None) => format!(
            "Say \"{0} is {1}\" or \"{0} is not {1}\", or write `{2} = {3}` or `{2} != {3}`.",
            label(one),
            label(other),
            formal(one),
            formal(other)
        ),
        ([one, other, third, ..], _) => {
            let [one, other, third] = [one, other, third].map(formal);
            format!("Give each statement a clue of its own, or write a formula, such as `{one} = {other} or {third}`.")
        }
    }
}

fn assumed(readings: &Readings<'_>, proof: &Proof<'_>, budget: &Budget) -> Vec<Assumed> {
    let wording = Wording { puzzle: &readings.puzzle, clues: &proof.constraints };
    let assumed = readings.assumed(proof, &mut readings.solver().within(budget)).into_iter().map(|index| Assumed {
        clue: index + 1,
        text: readings.puzzle.clues()[index].clone(),
        words: readings.clues[index].unknown_words.clone(),
        reading: wording.clue(index),
    });
    assumed.collect()
}

/// Where it is not clear what a question asks for, the answer is the rest of the row.
fn answers(puzzle: &Puzzle, heuristics: &Heuristics, proof: &Proof<'_>) -> Vec<Answered> {
    if !puzzle.clues().iter().any(|clue| clue.contains('?')) {
        return Vec::new();
    }
    let answer = |Question { text, about, wanted }| {
        let categories =
            (0..puzzle.categories().len()).filter(|&own| wanted.map_or(own != about.category, |wanted| own == wanted));
        let mut labels =
            categories.map(|own| &puzzle.categories()[own].items()[proof.answer.partner(about, own).index]);
        Answered { question: text, answer: labels.join(", ") }
    };
    reader::questions(puzzle, heuristics).into_iter().map(answer).collect()
}

/// What follows without search from the clues that are read in one way, with no word in doubt. `None` if nothing does.
fn settled(readings: &Readings<'_>, puzzle: &Puzzle) -> Option<Vec<Vec<Option<String>>>> {
    let sure = readings.sure(Basis::Part(Trust::Assumed)).into_iter();
    let sure = sure.filter(|&(index, _)| readings.clues[index].unknown_words.is_empty());
    let sure = sure.map(|(_, constraint)| constraint).collect_vec();
    let grid = readings.solver().deduce(&sure).ok()??;
    let cell = |row, (column, category): (usize, &super::Category)| {
        let options = grid.options(Item::new(0, row), column);
        options.is_power_of_two().then(|| category.items()[options.trailing_zeros() as usize].clone())
    };
    let row = |row| puzzle.categories().iter().enumerate().map(|column| cell(row, column)).collect_vec();
    let rows = (0..puzzle.items_per_category()).map(row).collect_vec();
    rows.iter().any(|row| row[1..].iter().any(Option::is_some)).then_some(rows)
}
