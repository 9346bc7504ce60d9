use fastrand::Rng;
use itertools::Itertools;
use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    Fact,
    deduce::{Step, deduce},
    wording::sources,
};
use crate::puzzles::{
    Budget,
    logic::{
        Assignment, Constraint, Difficulty, Item, Size,
        generate::deal,
        solver::{Solutions, Solver},
    },
};

fn constraint(fact: Fact) -> Constraint {
    if fact.same {
        Constraint::Same(fact.subject, fact.object)
    } else {
        Constraint::Different(fact.subject, fact.object)
    }
}

struct Checker<'a> {
    size: Size,
    clues: &'a [Constraint],
}

impl Checker<'_> {
    fn is_impossible(&self, clue: Option<usize>, facts: impl IntoIterator<Item = Fact>) -> bool {
        let constraints =
            facts.into_iter().map(constraint).chain(clue.map(|index| self.clues[index].clone())).collect_vec();
        Solver::new(self.size.categories, self.size.items).solve(&constraints.iter().collect_vec())
            == Ok(Solutions::None)
    }

    /// Each step may use only `known` and the steps before it, and must follow from what it cites alone.
    fn check(&self, steps: &[Step], mut known: Vec<Fact>) {
        let gives = |fact: Fact, premise: Fact| {
            let shares_an_item =
                [fact.subject, fact.object].iter().any(|item| [premise.subject, premise.object].contains(item));
            fact.same && shares_an_item && self.is_impossible(None, [fact, premise.opposite()])
        };
        for step in steps {
            for &premise in &step.because {
                // Most premises are cited as they were concluded, and need no search.
                let is_known = known.iter().any(|fact| fact.key() == premise.key())
                    || known.iter().any(|&fact| gives(fact, premise));
                assert!(is_known, "{premise:?} is not known in {step:?}");
            }
            assert!(!step.is_searched, "a site's puzzle needs no more than a supposition");
            let denying =
                |denied: Option<Fact>| step.because.iter().copied().chain(denied.map(Fact::opposite)).collect_vec();
            if let Some(dead_end) = step.otherwise.last() {
                assert!(dead_end.concludes.is_empty());
                self.check(&step.otherwise, denying(Some(*step.concludes.iter().exactly_one().unwrap())));
            } else {
                assert!(
                    step.concludes.iter().all(|&fact| self.is_impossible(step.clue, denying(Some(fact)))),
                    "{step:?}"
                );
                assert!(!step.concludes.is_empty() || self.is_impossible(step.clue, denying(None)), "{step:?}");
            }
            known.extend(&step.concludes);
        }
    }
}

pub(in crate::puzzles::logic) fn check_deal(size: Size, answer: &Assignment, clues: &[Constraint]) -> Vec<Step> {
    let steps = deduce(&clues.iter().collect_vec(), answer, &[], &Budget::full()).unwrap();
    Checker { size, clues }.check(&steps, Vec::new());
    let concluded = steps.iter().flat_map(|step| &step.concludes).collect_vec();
    assert!(concluded.iter().all(|fact| answer.satisfies(&constraint(**fact))));
    let in_first_rows = |fact: &&&Fact| fact.same && fact.key().subject.category == 0;
    assert_eq!(concluded.iter().filter(in_first_rows).count(), size.marks());
    for (index, step) in steps.iter().enumerate() {
        assert!(step.because.iter().all(|&fact| sources(&steps[..index], &[fact]).len() == 1));
    }
    steps
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::with_cases(60) })]

    #[test]
    fn every_step_is_true_and_follows_from_what_it_cites(seed: u64, size in 0..5usize, difficulty in 0..3usize) {
        let size = Size::OFFERED[size];
        let (answer, clues) = deal(size, Difficulty::ALL[difficulty], &mut Rng::with_seed(seed));
        check_deal(size, &answer, &clues);
    }
}

#[test]
fn hard_puzzles_are_explained_by_suppositions_that_hold_too() {
    let (size, mut rng) = (Size::new(4, 5), Rng::with_seed(1));
    let steps = (0..40).flat_map(|_| {
        let (answer, clues) = deal(size, Difficulty::Challenging, &mut rng);
        check_deal(size, &answer, &clues)
    });
    assert!(steps.filter(|step| !step.otherwise.is_empty()).count() >= 5);
}

#[test]
fn marks_already_made_are_not_explained_again() {
    let (answer, clues) = deal(Size::new(3, 4), Difficulty::Easy, &mut Rng::with_seed(2));
    let mark = Fact::same(Item::new(0, 0), answer.partner(Item::new(0, 0), 1));
    let concludes_it = |given: &[Fact]| {
        deduce(&clues.iter().collect_vec(), &answer, given, &Budget::full())
            .unwrap()
            .iter()
            .flat_map(|step| &step.concludes)
            .any(|fact| fact.key() == mark)
    };
    assert!(concludes_it(&[]) && !concludes_it(&[mark]));
}
