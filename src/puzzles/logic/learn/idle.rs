//! Finds the words of clues that say nothing: no form reads them, and their puzzles are solved without them.

use itertools::Itertools;

use super::{lessons::Lessons, roles::listed};
use crate::puzzles::logic::{Heuristics, heuristics::forms::Role, reader::Study};

const FEWEST_CLUES: usize = 5;

pub(super) fn words(lessons: &Lessons<'_>, heuristics: &Heuristics) -> String {
    let found = lessons.map("looking for clues that say nothing", |_, lesson| {
        let (record, study) = (lesson.record, Study::new(&lesson.record.puzzle, heuristics));
        let solution =
            record.puzzle.solve_with(heuristics).ok().filter(|found| record.confirms(found.assignment()) == Some(true));
        let is_spare =
            |number| solution.as_ref().is_some_and(|found| found.unread().iter().any(|clue| clue.number == number));
        let words = study.clues().iter().zip(1..).flat_map(|(clue, number)| {
            let new = clue.words().filter(|word| heuristics.forms.iter().all(|forms| forms.role(word) == Role::New));
            new.map(move |word| (word, number))
        });
        let is_label = |word: &str| study.labels().any(|(_, label)| label.words().contains(&word));
        words.map(|(word, number)| (word.to_owned(), is_spare(number) && !is_label(word))).collect_vec()
    });
    let uses = found.into_iter().flatten().into_group_map();
    let is_idle = |uses: &[bool]| {
        uses.len() >= FEWEST_CLUES && uses.iter().filter(|&&is_spare| is_spare).count() * 10 >= uses.len() * 9
    };
    listed(uses.iter().filter(|(_, uses)| is_idle(uses)).map(|(word, _)| word.as_str()))
}
