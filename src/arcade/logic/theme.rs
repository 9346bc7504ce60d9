//! Puts generated puzzles into words, from the themes in `themes.toml`.

use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;
use serde::Deserialize;

use crate::puzzles::logic::{Category, Constraint, Gap, Item, Puzzle, Record, Solution, Variant, generate};

const COUNTS: [&str; 8] = ["no", "one", "two", "three", "four", "five", "six", "seven"];

static THEMES: LazyLock<Vec<Theme>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        theme: Vec<Theme>,
    }
    toml::from_str::<File>(include_str!("themes.toml")).expect("the shipped themes are valid").theme
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Theme {
    story: String,
    /// What the rows are, in the plural.
    things: String,
    /// Predicates that put their subject later, and earlier, in the first category's list. A `(s)` in them
    /// is an s unless the offset is "one".
    up: String,
    down: String,
    /// What stands for `{}` in those, for no stated size and then for one step, two steps and so on.
    offsets: Vec<String>,
    category: Vec<Wording>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wording {
    name: String,
    items: Vec<String>,
    /// How clues say the items, if not as the grid does.
    said: Option<Vec<String>>,
    the: String,
    is: String,
    is_not: String,
}

impl Theme {
    pub fn random(rng: &mut Rng) -> &'static Self {
        &THEMES[rng.usize(..THEMES.len())]
    }

    pub fn puzzle(&self, variant: Variant, rng: &mut Rng) -> Record {
        let size = variant.size;
        let mut others = self.category[1..].to_vec();
        rng.shuffle(&mut others);
        let mut categories =
            std::iter::once(self.category[0].clone()).chain(others).take(size.categories).collect_vec();
        for (position, wording) in categories.iter_mut().enumerate() {
            // The compared category keeps its even spacing; the others lose items anywhere.
            while wording.items.len() > size.items {
                let dropped = if position == 0 { wording.items.len() - 1 } else { rng.usize(..wording.items.len()) };
                wording.items.remove(dropped);
                wording.said.as_mut().map(|said| said.remove(dropped));
            }
        }
        let (answer, constraints) = generate::deal(size, variant.difficulty, rng);
        let writer = Writer { theme: self, categories: &categories };
        let clues = constraints.iter().map(|constraint| writer.clue(constraint, rng));
        let grid = categories.iter().map(|wording| Category::new(&wording.name, &wording.items)).collect();
        let puzzle = Puzzle::new(grid, clues).expect("themes have seven distinct items in four categories");
        let solution = Some(Solution::new(&puzzle, answer));
        Record { puzzle, story: self.story.clone(), difficulty: Some(variant.difficulty), solution, hash: None }
    }
}

struct Writer<'a> {
    theme: &'a Theme,
    categories: &'a [Wording],
}

impl Writer<'_> {
    fn fill(&self, item: Item, template: fn(&Wording) -> &String) -> String {
        let wording = &self.categories[item.category];
        template(wording).replace("{}", &wording.said.as_ref().unwrap_or(&wording.items)[item.index])
    }

    fn clue(&self, constraint: &Constraint, rng: &mut Rng) -> String {
        let the = |item| self.fill(item, |wording| &wording.the);
        let is = |item| self.fill(item, |wording| &wording.is);
        let things = &self.theme.things;
        let mut sentence = match *constraint {
            Constraint::Same(left, right) => format!("{} {}", the(left), is(right)),
            Constraint::Different(left, right) => {
                format!("{} {}", the(left), self.fill(right, |wording| &wording.is_not))
            }
            Constraint::Either(subject, [one, other]) => {
                format!("{} was either {} or {}", the(subject), the(one), the(other))
            }
            Constraint::Neither(subject, [one, other]) => {
                format!("neither {} nor {} {}", the(one), the(other), is(subject))
            }
            Constraint::Pair([a, b], [c, d]) => {
                format!("of {} and {}, one {} and the other {}", the(a), the(b), is(c), is(d))
            }
            Constraint::AllDifferent(ref items) => {
                let (&last, rest) = items.split_last().expect("a list has items");
                let list = format!(
                    "{}{} and {}",
                    rest.iter().map(|&item| the(item)).join(", "),
                    if rng.bool() { "," } else { "" },
                    the(last)
                );
                if items.len() == self.categories[0].items.len() {
                    format!("the {} {things} were {list}", COUNTS[items.len()])
                } else {
                    format!("{list} were {} different {things}", if rng.bool() { "all" } else { COUNTS[items.len()] })
                }
            }
            Constraint::Between(_) | Constraint::Relation(_) | Constraint::Count(_) | Constraint::Nothing => {
                unreachable!("the generator makes only the site's nine forms")
            }
            Constraint::Compare(ref comparison) => {
                // With a gap of n places, the first n have nothing below them.
                let steps = comparison.below.iter().take_while(|&&below| below == 0).count();
                let offset = &self.theme.offsets[if comparison.gap == Gap::Vague { 0 } else { steps }];
                let (subject, predicate, object) = if rng.bool() {
                    (comparison.larger, &self.theme.up, comparison.smaller)
                } else {
                    (comparison.smaller, &self.theme.down, comparison.larger)
                };
                let predicate = predicate.replace("{}", offset).replace("(s)", if offset == "one" { "" } else { "s" });
                format!("{} {predicate} {}", the(subject), the(object))
            }
        };
        sentence[..1].make_ascii_uppercase();
        sentence + "."
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use itertools::iproduct;

    use super::*;
    use crate::puzzles::logic::{Difficulty, Size};

    #[test]
    fn every_theme_reads_back_to_its_secret_in_every_variant() {
        let mut rng = Rng::with_seed(1);
        for (theme, size, difficulty, _) in iproduct!(&*THEMES, Size::OFFERED, Difficulty::ALL, 0..2) {
            let record = theme.puzzle(Variant { size, difficulty }, &mut rng);
            assert_eq!(Size::of(&record.puzzle), size);
            assert_eq!(record.puzzle.solve().as_ref(), Ok(record.solution.as_ref().unwrap()), "{:#?}", record.puzzle);
        }
    }

    #[test]
    fn a_noun_agrees_with_its_offset() {
        let (mut rng, variant) =
            (Rng::with_seed(3), Variant { size: Size::new(4, 5), difficulty: Difficulty::Moderate });
        let goats = THEMES.iter().find(|theme| theme.things == "goats").unwrap();
        let clues = (0..20).map(|_| goats.puzzle(variant, &mut rng).puzzle.clues().join(" ")).collect::<String>();
        assert!(clues.contains("one more ribbon than") && clues.contains("2 more ribbons than"), "{clues}");
        assert!(!clues.contains("one more ribbons") && !clues.contains("one fewer ribbons"), "{clues}");
    }

    #[test]
    fn all_nine_forms_are_dealt() {
        let mut rng = Rng::with_seed(2);
        let deals = (0..30).flat_map(|_| generate::deal(Size::new(4, 5), Difficulty::Moderate, &mut rng).1);
        let form = |clue: Constraint| match &clue {
            Constraint::Compare(comparison) => (std::mem::discriminant(&clue), comparison.gap == Gap::Vague),
            _ => (std::mem::discriminant(&clue), clue.items().len() == 5),
        };
        assert_eq!(deals.map(form).collect::<HashSet<_>>().len(), 9);
    }
}
