//! Turns what propagation leaves open into clauses, for the SAT solver.

use batsat::{Callbacks, Lit, Solver, SolverInterface, lbool};
use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    Fact, Kind, Model, Rule,
    propagate::Known,
    runs::{Runs, States},
};
use crate::puzzles::members;

/// Up to so many facts, "at most one" is a clause for each pair, and "exactly two" one for each three.
const MOST_PAIRED: usize = 10;
const MOST_IN_THREES: usize = 14;

pub(super) struct Clauses<C: Callbacks> {
    pub solver: Solver<C>,
    /// For each variable of the model. A settled one has `truth` or its opposite.
    literals: Vec<Lit>,
    truth: Lit,
    buffer: Vec<Lit>,
}

impl<C: Callbacks> Clauses<C> {
    pub fn new(mut solver: Solver<C>, model: &Model, known: &Known) -> Self {
        let truth = Lit::new(solver.new_var_default(), true);
        let mut clauses = Self { solver, literals: Vec::new(), truth, buffer: Vec::new() };
        clauses.add([truth]);
        for variable in 0..model.variables {
            // A guess that a cell has a sign settles much more than one that it has not.
            let mut guessed_true = || Lit::new(clauses.solver.new_var(lbool::TRUE, true), true);
            let literal = known.of(Fact(2 * variable)).map_or_else(&mut guessed_true, |holds| truth ^ !holds);
            clauses.literals.push(literal);
        }
        clauses
    }

    pub fn literal(&self, fact: Fact) -> Lit {
        self.literals[fact.variable()] ^ fact.is_opposite()
    }

    pub fn holds(&self, fact: Fact) -> bool {
        self.solver.value_lit(self.literal(fact)) == lbool::TRUE
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.buffer.clear();
        self.buffer.extend(clause);
        if !self.buffer.contains(&self.truth) || self.buffer.len() == 1 {
            self.solver.add_clause_reuse(&mut self.buffer);
        }
    }

    pub fn add_rule(&mut self, model: &Model, rule: &Rule, known: &Known) {
        let facts = model.facts_of(rule);
        let open = facts.iter().filter(|&&fact| known.of(fact).is_none());
        let open: SmallVec<[Lit; 32]> = open.map(|&fact| self.literal(fact)).collect();
        match rule.kind {
            _ if open.is_empty() => {}
            Kind::Count(least, most) => {
                let held = known.tally(facts).0;
                self.add_count(&open, least.saturating_sub(held) as usize, open.len().min((most - held) as usize));
            }
            Kind::Runs(place) => {
                let runs = model.runs[place as usize];
                let states = runs.states(facts.iter().map(|&fact| known.of(fact))).expect("propagation met the rule");
                self.add_runs(runs, facts, &states);
            }
        }
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add_count(&mut self, literals: &[Lit], least: usize, most: usize) {
        let count = literals.len();
        if least <= 1 && (most == count || most == 1 && count <= MOST_PAIRED) {
            if least == 1 {
                self.add(literals.iter().copied());
            }
            if most < count {
                literals.iter().array_combinations().for_each(|[&one, &other]| self.add([!one, !other]));
            }
        } else if (least, most) == (2, 2) && count <= MOST_IN_THREES {
            literals.iter().for_each(|one| self.add(literals.iter().filter(|&other| other != one).copied()));
            literals.iter().array_combinations().for_each(|three: [&Lit; 3]| self.add(three.map(|&own| !own)));
        } else {
            let sums = self.sums(literals, most + 1);
            self.add([sums[least]]);
            self.add([!sums[most + 1]]);
        }
    }

    /// For each number up to `highest`, a literal that says that so many of these hold, or more.
    fn sums(&mut self, literals: &[Lit], highest: usize) -> SmallVec<[Lit; 8]> {
        let mut sums = SmallVec::from_elem(!self.truth, highest + 2);
        sums[0] = self.truth;
        if let &[only] = literals {
            sums[1] = only;
            return sums;
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let [lefts, rights] = [left, right].map(|half| self.sums(half, highest));
        // They follow from the literals, and so are never guessed.
        (1..=highest.min(literals.len()))
            .for_each(|sum| sums[sum] = Lit::new(self.solver.new_var(lbool::UNDEF, false), true));
        for one in 0..=left.len().min(highest) {
            for other in 0..=right.len().min(highest - one) {
                self.add([!lefts[one], !rights[other], sums[one + other]]);
                if one + other < highest {
                    self.add([lefts[one + 1], rights[other + 1], !sums[one + other + 1]]);
                }
            }
        }
        sums
    }

    /// Each cell has some of its `states`, and each state that it has needs one before it and one after it.
    fn add_runs(&mut self, runs: Runs, line: &[Fact], states: &[States]) {
        let literals = states.iter().map(|&own| members(own).map(|state| (1 << state, self.fresh())).collect_vec());
        let literals = literals.collect_vec();
        let among =
            |at: usize, states: States| literals[at].iter().filter(move |own| own.0 & states != 0).map(|own| own.1);
        for (at, &cell) in line.iter().enumerate() {
            let filled = self.literal(cell);
            self.add(among(at, runs.filled).chain([!filled]));
            self.add(among(at, runs.gaps).chain([filled]));
            for &(state, literal) in &literals[at] {
                self.add([!literal, filled ^ (state & runs.filled == 0)]);
                if at > 0 {
                    self.add(among(at - 1, runs.before(state)).chain([!literal]));
                }
                if at + 1 < line.len() {
                    self.add(among(at + 1, runs.after(state)).chain([!literal]));
                }
            }
        }
    }
}
