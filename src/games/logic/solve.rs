//! `solve logic`: one puzzle to one answer, with its explanation if that is wanted.

use itertools::Itertools;
use serde_json::json;

use super::report;
use crate::{
    games::{Answer, Detail},
    puzzles::{
        Budget, Cancelled,
        logic::{Attempt, Explanation, Fact, Heuristics, Puzzle, Record, Solution, Strategy, Unexplained, WordedStep},
    },
    sites::logic::Config,
};

pub(in crate::games) struct LogicSolver {
    pub config: Config,
    pub heuristics: Heuristics,
    pub detail: Detail,
}

impl LogicSolver {
    pub fn answer(&self, record: &Record, marks: &[Fact], budget: &Budget) -> Result<Answer, Cancelled> {
        let Attempt { found, report } = self.config.strategy.solve_within(record, &self.heuristics, budget)?;
        let reported =
            |answer: Answer| answer.with_fields(json!(report)).with_lines(report::lines(&report, &record.puzzle));
        let (solution, strategy) = match found {
            Ok(found) => found,
            Err(why) => return Ok(reported(Answer::unsolved(why, json!({})))),
        };
        let explain = |marks| match strategy {
            Strategy::Hash => Ok(Err(Unexplained::FoundByHash)),
            _ => Explanation::within(&record.puzzle, &self.heuristics, marks, budget),
        };
        let mut answer = Answer::solved(json!({ "solution": solution.rows() }));
        if strategy != Strategy::Clues {
            answer = answer.with_fields(json!({ "strategy": strategy.to_string() }));
            answer = answer.with_lines(["Found with the page's hash.".to_owned()]);
        }
        if solution.is_in_place_order() {
            answer = answer.with_fields(json!({ "places": places(&solution).collect_vec() }));
        }
        let answer = reported(answer).with_table(table(&record.puzzle, &solution));
        Ok(match self.detail {
            Detail::Fields | Detail::Answer => answer,
            Detail::Hint { after } => match explain(marks)? {
                Ok(explanation) => hint(&explanation.steps, after),
                Err(why) => Answer::unsolved(why, json!({})),
            },
            Detail::Explanation => {
                let (field, lines) = match explain(&[])? {
                    Ok(explanation) => (json!(explanation), explanation_lines(&explanation)),
                    Err(why) => (json!({ "error": why.to_string() }), vec![format!("No explanation: {why}")]),
                };
                answer.with_fields(json!({ "explanation": field })).with_lines(lines)
            }
        })
    }
}

/// A solution's rows, under the names of the categories.
pub(super) fn table(puzzle: &Puzzle, solution: &Solution) -> Vec<Vec<String>> {
    let header = puzzle.categories().iter().map(|category| category.name().to_owned()).collect();
    let mut table = std::iter::once(header).chain(solution.rows().iter().cloned()).collect_vec();
    if solution.is_in_place_order() {
        let column = std::iter::once("Place".to_owned()).chain(places(solution));
        table.iter_mut().zip(column).for_each(|(row, place)| row.insert(0, place));
    }
    table
}

fn places(solution: &Solution) -> impl Iterator<Item = String> {
    (1..=solution.rows().len()).map(|place| place.to_string())
}

fn hint(steps: &[WordedStep], after: usize) -> Answer {
    let step = steps.get(after);
    let lines = step.map_or_else(|| vec!["No step is left.".to_owned()], |step| step_lines(after + 1, step));
    Answer::solved(json!({ "hint": step })).with_lines(lines)
}

fn explanation_lines(Explanation { readings, steps }: &Explanation) -> Vec<String> {
    let mut lines = vec!["How the clues were read".to_owned()];
    lines.extend(readings.iter().flat_map(|read| {
        let form = read.read_by.map(|source| format!(" [{source}]")).unwrap_or_default();
        [format!("{:>3}. {}", read.clue, read.text), format!("     means {}{form}", read.reading)]
    }));
    lines.extend([String::new(), "Deduction (a match crosses out the rest of its row and column)".to_owned()]);
    lines.extend(steps.iter().zip(1..).flat_map(|(step, number)| step_lines(number, step)));
    lines.push(String::new());
    lines
}

fn step_lines(number: usize, step: &WordedStep) -> Vec<String> {
    let supposed = step.otherwise.iter().map(|line| format!("       - {line}"));
    std::iter::once(format!("{number:>3}. {}", step.text)).chain(supposed).collect()
}
