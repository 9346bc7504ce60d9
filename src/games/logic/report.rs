//! What `solve logic` tells people beside an answer, or in place of one.

use itertools::Itertools;

use crate::puzzles::logic::{Puzzle, Report};

pub(super) fn lines(Report { unread, assumed, answers, settled }: &Report, puzzle: &Puzzle) -> Vec<String> {
    let quoted = |words: &[String]| words.iter().map(|word| format!("\"{word}\"")).join(", ");
    let mut lines = Vec::new();
    for clue in unread {
        let extent = if clue.partly { "Part of clue" } else { "Clue" };
        lines.push(format!("{extent} {} was left out: {}", clue.clue, clue.text));
        lines.extend((!clue.words.is_empty()).then(|| format!("  Not understood: {}.", quoted(&clue.words))));
        lines.push(format!("  {}", clue.suggestion));
    }
    lines.extend(assumed.iter().map(|clue| {
        format!(
            "Assumed: clue {} says that {}, though it has the unknown {}.",
            clue.clue,
            clue.reading,
            quoted(&clue.words)
        )
    }));
    if let Some(rows) = settled {
        let row = |row: &Vec<Option<String>>| {
            format!("  {}", row.iter().map(|cell| cell.as_deref().unwrap_or("?")).join(", "))
        };
        let names = puzzle.categories().iter().map(|category| category.name()).join(", ");
        lines.push(format!("The clues that were read settle this much ({names}):"));
        lines.extend(rows.iter().map(row));
    }
    lines.extend(answers.iter().map(|answered| format!("{} {}", answered.question, answered.answer)));
    lines
}
