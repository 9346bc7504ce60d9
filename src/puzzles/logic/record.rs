//! A puzzle as a JSON object, with what is known about it.

use itertools::Itertools;
use serde_json::Value;

use super::{Assignment, Category, Difficulty, InvalidPuzzle, Puzzle, Solution};

#[derive(Debug, Clone)]
pub(crate) struct Record {
    pub puzzle: Puzzle,
    pub story: String,
    pub difficulty: Option<Difficulty>,
    /// The answer that came with the puzzle, if it is a whole one. Never used for solving.
    pub solution: Option<Solution>,
}

impl Record {
    pub fn from_json(json: &Value) -> Result<Self, InvalidPuzzle> {
        let invalid = |message: &str| InvalidPuzzle(message.to_owned());
        let categories = json["categories"].as_array().ok_or_else(|| invalid("`categories` must be a list"))?;
        let categories = categories.iter().map(|category| {
            let items =
                texts(&category["items"]).ok_or_else(|| invalid("each category needs `items`, a list of labels"))?;
            Ok(Category::new(text(&category["name"]).unwrap_or_default(), items))
        });
        let clues = texts(&json["clues"]).ok_or_else(|| invalid("`clues` must be a list of sentences"))?;
        let puzzle = Puzzle::new(categories.try_collect()?, clues)?;
        Ok(Self {
            story: text(&json["story"]).unwrap_or_default(),
            difficulty: json["difficulty"].as_str().and_then(|level| level.parse().ok()),
            solution: solution(&puzzle, &json["solution"]),
            puzzle,
        })
    }
}

/// People write the label 1984 with and without quotes.
fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
}

fn texts(list: &Value) -> Option<Vec<String>> {
    list.as_array()?.iter().map(text).collect()
}

fn solution(puzzle: &Puzzle, rows: &Value) -> Option<Solution> {
    let categories = puzzle.categories();
    let row = |labels: &Value| -> Option<Vec<usize>> {
        let labels = Category::new("", texts(labels).filter(|labels| labels.len() == categories.len())?);
        let cells = labels.items().iter().zip(categories);
        cells.map(|(label, category)| category.items().iter().position(|item| item == label)).collect()
    };
    let rows: Vec<_> = rows.as_array()?.iter().map(row).collect::<Option<_>>()?;
    let uses_each_once = |column: usize| rows.iter().map(|row| row[column]).all_unique();
    (rows.len() == puzzle.items_per_category() && (0..categories.len()).all(uses_each_once))
        .then(|| Solution::new(puzzle, Assignment::new(rows)))
}
