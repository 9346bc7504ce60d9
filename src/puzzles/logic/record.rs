//! A puzzle as a JSON object, with what is known about it.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Assignment, Category, Difficulty, InvalidPuzzle, PageHash, Puzzle, Size, Solution};

const THEME_LETTERS: usize = 30;

#[derive(Debug, Clone)]
pub(crate) struct Record {
    pub puzzle: Puzzle,
    pub story: String,
    pub difficulty: Option<Difficulty>,
    /// The answer that came with the puzzle, if it is a whole one. Never used for solving.
    pub solution: Option<Solution>,
    pub hash: Option<PageHash>,
}

impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, story: String::new(), difficulty: None, solution: None, hash: None }
    }
}

impl Record {
    pub fn from_json(json: &Value) -> Result<Self, InvalidPuzzle> {
        let invalid = |message: &str| InvalidPuzzle::new(message);
        let categories = json["categories"].as_array().ok_or_else(|| invalid("`categories` must be a list"))?;
        let categories = categories.iter().map(|category| {
            let items =
                texts(&category["items"]).ok_or_else(|| invalid("each category needs `items`, a list of labels"))?;
            Ok(Category::new(text(&category["name"]).unwrap_or_default(), items))
        });
        let clues = texts(&json["clues"]).ok_or_else(|| invalid("`clues` must be a list of sentences"))?;
        let mut puzzle = Puzzle::new(categories.try_collect()?, clues)?;
        for (word, size) in json["units"].as_object().into_iter().flatten() {
            puzzle = puzzle.with_unit(word, size.as_f64().unwrap_or_default())?;
        }
        Ok(Self {
            story: text(&json["story"]).unwrap_or_default(),
            difficulty: json["difficulty"].as_str().and_then(|level| level.parse().ok()),
            solution: solution(&puzzle, &json["solution"]),
            hash: PageHash::from_json(&json["hash"]),
            puzzle,
        })
    }

    pub fn to_json(&self) -> Value {
        let categories = self
            .puzzle
            .categories()
            .iter()
            .map(|category| json!({ "name": category.name(), "items": category.items() }));
        let mut json = json!({
            "size": Size::of(&self.puzzle).to_string(),
            "difficulty": self.difficulty.map(|difficulty| difficulty.to_string()),
            "story": self.story,
            "categories": categories.collect_vec(),
            "clues": self.puzzle.clues(),
            "solution": self.solution.as_ref().map(Solution::rows),
        });
        if let Some(hash) = &self.hash {
            json["hash"] = hash.to_json();
        }
        if !self.puzzle.units().is_empty() {
            json["units"] = self.puzzle.units().iter().cloned().collect();
        }
        json
    }

    /// Whether an answer is right, if anything that came with the puzzle can tell.
    pub fn confirms(&self, answer: &Assignment) -> Option<bool> {
        let answer = answer.first_categories(self.puzzle.categories().len());
        let by_solution = || self.solution.as_ref().map(|solution| *solution.assignment() == answer);
        self.hash.as_ref().map(|hash| hash.matches(&answer)).or_else(by_solution)
    }

    /// The same for the same labels and clues, whatever their order, spacing, case or escapes.
    pub fn fingerprint(&self) -> String {
        let labels = self.puzzle.categories().iter().flat_map(Category::items);
        let texts = labels.chain(self.puzzle.clues()).map(|text| text.replace('\\', "").to_lowercase());
        format!("{:x}", md5::compute(texts.sorted().join("\n")))
    }

    /// Puzzles of one theme open their stories alike, and have the same categories.
    pub fn theme(&self) -> String {
        let names = || self.puzzle.categories().iter().map(Category::name).sorted().join(" ");
        let text = if self.story.is_empty() { names() } else { self.story.clone() };
        deunicode::deunicode(&text)
            .chars()
            .filter(|letter| letter.is_alphabetic())
            .take(THEME_LETTERS)
            .collect::<String>()
            .to_lowercase()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_theme_is_the_same_however_its_letters_are_encoded() {
        let theme = |story: &str| {
            let categories = ["a", "b"].map(|name| serde_json::json!({"name": name, "items": ["x", "y"]}));
            let json = serde_json::json!({"story": story, "categories": categories, "clues": ["x"]});
            Record::from_json(&json).unwrap().theme()
        };
        assert_eq!(["Bäume", "Ba\u{308}ume", "Ｂäume"].map(theme), ["baume"; 3]);
    }
}
