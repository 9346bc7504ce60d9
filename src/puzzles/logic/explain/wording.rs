//! Puts readings and steps into English.

use itertools::Itertools;

use super::{Fact, WordedFact, WordedStep, deduce::Step};
use crate::puzzles::logic::{
    Constraint, Gap, Item, Puzzle,
    constraint::{Comparison, Count, members},
    relation::{Relation, Total},
};

pub(in crate::puzzles::logic) struct Wording<'a> {
    pub puzzle: &'a Puzzle,
    pub clues: &'a [&'a Constraint],
}

impl Wording<'_> {
    fn label(&self, item: Item) -> &str {
        &self.puzzle.categories()[item.category].items()[item.index]
    }

    /// A bare number, or a label that two categories share, comes with its category.
    fn name(&self, item: Item) -> String {
        let (label, categories) = (self.label(item), self.puzzle.categories());
        let is_shared =
            categories.iter().filter(|category| category.items().iter().any(|other| other == label)).count() > 1;
        let is_bare = label.parse::<f64>().is_ok() && label.len() < 4;
        let label = label.replace('\\', "");
        if is_shared || is_bare { format!("{label} [{}]", categories[item.category].name()) } else { label }
    }

    fn list(&self, items: impl IntoIterator<Item = Item>, conjunction: &str) -> String {
        joined(items.into_iter().map(|item| self.name(item)).collect(), conjunction)
    }

    pub fn clue(&self, index: usize) -> String {
        self.constraint(self.clues[index])
    }

    fn constraint(&self, constraint: &Constraint) -> String {
        let name = |item| self.name(item);
        let axis_name = |axis: usize| self.puzzle.categories()[axis].name();
        match *constraint {
            Constraint::Same(left, right) => format!("{} is {}", name(left), name(right)),
            Constraint::Different(left, right) => format!("{} is not {}", name(left), name(right)),
            Constraint::Either(subject, options) => {
                format!("{} is either {}, which are different", name(subject), self.list(options, "or"))
            }
            Constraint::Neither(subject, others) => {
                format!("{} is neither {}, which are different", name(subject), self.list(others, "nor"))
            }
            Constraint::Pair(left, right) => {
                format!("{} are {}, in some order", self.list(left, "and"), self.list(right, "and"))
            }
            Constraint::AllDifferent(ref items) if items.len() == self.puzzle.items_per_category() => {
                format!("{} are all different, and fill every row", self.list(items.clone(), "and"))
            }
            Constraint::AllDifferent(ref items) => format!("{} are all different", self.list(items.clone(), "and")),
            Constraint::Compare(Comparison { larger, smaller, axis, ref gap, .. }) => {
                let (larger, smaller, axis) = (name(larger), name(smaller), axis_name(axis));
                match gap {
                    Gap::Vague => format!("in {axis}, {larger} > {smaller}"),
                    Gap::Exact(size) => format!("in {axis}, {larger} = {smaller} + {size}"),
                    Gap::Apart(size) => format!("in {axis}, {larger} and {smaller} are {size} apart"),
                }
            }
            Constraint::Between(ref between) => {
                let (how, order) = (
                    if between.adjacent { "directly" } else { "somewhere" },
                    if between.in_order { ", in that order" } else { "" },
                );
                format!(
                    "in {}, {} is {how} between {}{order}",
                    axis_name(between.axis),
                    name(between.subject),
                    self.list(between.ends, "and")
                )
            }
            Constraint::Relation(ref relation) => {
                format!("in {}, {}", axis_name(relation.axis), self.relation(relation))
            }
            Constraint::Count(ref count) => self.count(count),
            Constraint::Nothing => "nothing to go on".to_owned(),
        }
    }

    fn relation(&self, Relation { terms, total, .. }: &Relation) -> String {
        let side = |sign: f64| {
            let term = |&(weight, item): &(f64, Item)| match weight.abs() {
                1.0 => self.name(item),
                times => format!("{times} × {}", self.name(item)),
            };
            terms.iter().filter(|(weight, _)| weight.signum() == sign).map(term).collect_vec()
        };
        let (added, mut taken) = (side(1.0), side(-1.0));
        match *total {
            Total::Is(bound, total) => {
                taken.extend((total != 0.0 || taken.is_empty()).then(|| total.to_string()));
                format!(
                    "{} {bound} {}",
                    if added.is_empty() { "0".to_owned() } else { added.join(" + ") },
                    taken.join(" + ")
                )
            }
            Total::Odd => format!("{} is odd", [added, taken].concat().join(" + ")),
            Total::Even => format!("{} is even", [added, taken].concat().join(" + ")),
        }
    }

    fn count(&self, Count { parts, allowed }: &Count) -> String {
        let mut worded = parts.iter().map(|part| format!("({})", self.constraint(part)));
        match members(*allowed).collect_vec()[..] {
            [0] => format!("it is false that {}", worded.join(" or that ")),
            [all] if all == parts.len() => worded.join(" and "),
            [count] => format!("exactly {count} of these: {}", worded.join(", ")),
            _ if *allowed == Count::range(1, parts.len()) => worded.join(" or "),
            ref counts => format!("{} of these: {}", counts.iter().join(" or "), worded.join(", ")),
        }
    }

    /// Facts about one subject are said together: "Nora is not teal or plum".
    pub fn facts(&self, facts: &[Fact]) -> String {
        let groups = facts.iter().map(|fact| (fact.subject, fact.same)).unique().map(|(subject, same)| {
            let objects =
                facts.iter().filter(|fact| (fact.subject, fact.same) == (subject, same)).map(|fact| fact.object);
            let (verb, conjunction) = if same { ("is", "and") } else { ("is not", "or") };
            format!("{} {verb} {}", self.name(subject), self.list(objects, conjunction))
        });
        groups.collect_vec().join(", and ")
    }

    pub fn steps(&self, steps: &[Step]) -> Vec<WordedStep> {
        let worded = steps.iter().enumerate().map(|(index, step)| {
            let uses = sources(&steps[..index], &step.because);
            let cited = match uses.len() {
                0 => String::new(),
                1 => format!(" (step {})", uses[0]),
                _ => format!(" (steps {})", uses.iter().join(", ")),
            };
            let fact = |fact: &Fact| WordedFact {
                items: [fact.subject, fact.object].map(|item| (item.category, self.label(item).to_owned())),
                same: fact.same,
            };
            WordedStep {
                text: self.sentence(step, &cited),
                clue: step.clue.map(|index| index + 1),
                uses,
                concludes: step.concludes.iter().map(fact).collect(),
                otherwise: step.otherwise.iter().map(|step| self.sentence(step, "")).collect(),
            }
        });
        worded.collect()
    }

    fn sentence(&self, step: &Step, cited: &str) -> String {
        let because = self.facts(&step.because);
        let conclusion = if step.concludes.is_empty() {
            "which is impossible".to_owned()
        } else {
            format!("so {}", self.facts(&step.concludes))
        };
        match step.clue {
            _ if step.is_searched => format!("Trying every case leaves one possibility, {conclusion}."),
            _ if !step.otherwise.is_empty() => {
                format!(
                    "Supposing that {} leads to the contradiction below{cited}, {conclusion}.",
                    self.facts(&[step.concludes[0].opposite()])
                )
            }
            Some(index) => {
                let (number, clue) = (index + 1, self.clue(index));
                match because.is_empty() {
                    true if conclusion.strip_prefix("so ") == Some(&clue) => format!("Clue {number}: {clue}."),
                    true => format!("Clue {number}: {clue}; {conclusion}."),
                    false => format!("Clue {number}: {clue}; {because}{cited}; {conclusion}."),
                }
            }
            None => format!(
                "Since {because}{cited}, {}.",
                conclusion.strip_prefix("so ").unwrap_or("nothing is left for it")
            ),
        }
    }
}

/// The numbers of the first steps that give these facts, outright or by a match in the same row or column.
pub(super) fn sources(steps: &[Step], facts: &[Fact]) -> Vec<usize> {
    let source = |fact: &Fact| steps.iter().position(|step| step.concludes.iter().any(|known| gives(*known, *fact)));
    facts.iter().filter_map(source).map(|index| index + 1).sorted().dedup().collect()
}

fn gives(known: Fact, wanted: Fact) -> bool {
    let (known, wanted) = (known.key(), wanted.key());
    let same_block =
        (known.subject.category, known.object.category) == (wanted.subject.category, wanted.object.category);
    known == wanted
        || known.same
            && !wanted.same
            && same_block
            && (known.subject == wanted.subject) != (known.object == wanted.object)
}

fn joined(mut names: Vec<String>, conjunction: &str) -> String {
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} {conjunction} {last}", names.join(", ")) }
}
