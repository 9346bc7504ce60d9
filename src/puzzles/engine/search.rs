//! Finds a model's answers one by one, within a limit of work.

use std::ops::Range;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use super::{
    Fact, Model,
    clauses::Clauses,
    propagate::{Broken, Known},
};
use crate::puzzles::{Budget, Cell, Grid, GridSolution, NoSolution};

/// The work is counted after so many conflicts.
const STRETCH: u32 = 300;

/// There may or may not be an answer.
#[derive(Debug)]
pub(in crate::puzzles) struct GaveUp;

pub(in crate::puzzles) struct Search<'a> {
    model: &'a Model,
    budget: &'a Budget,
    left_out: Range<usize>,
    known: Result<Known, Broken>,
    /// Made when propagation does not suffice.
    clauses: Option<Clauses<Pause<'a>>>,
    has_answered: bool,
}

/// Stops the SAT solver at the end of a stretch.
struct Pause<'a> {
    budget: &'a Budget,
    conflicts: u32,
    /// The length of all the clauses that it has learned.
    learned: u64,
}

impl Callbacks for Pause<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts += 1;
            self.learned += clause.len() as u64;
        }
    }

    fn stop(&self) -> bool {
        self.conflicts >= STRETCH || self.budget.is_spent()
    }
}

/// A long clause slows every later step, so each of its facts counts for several.
fn steps_of(clauses: &Clauses<Pause<'_>>) -> u64 {
    clauses.solver.num_propagations() + 6 * clauses.solver.cb().learned
}

impl Model {
    /// One answer, and whether it is the only one.
    pub fn solve(&self, budget: &Budget) -> Result<GridSolution, NoSolution> {
        let mut search = Search::new(self, budget);
        let grid = search.first(Search::MOST_STEPS)?;
        Ok(GridSolution { grid, is_unique: search.next(Search::MOST_STEPS).ok().map(|other| other.is_none()) })
    }
}

impl<'a> Search<'a> {
    /// The limit for one puzzle. A step settles one fact, or learns from a dead end.
    pub const MOST_STEPS: u64 = 40_000_000;

    pub fn new(model: &'a Model, budget: &'a Budget) -> Self {
        Self::without(0..0, model, budget)
    }

    pub(super) fn without(left_out: Range<usize>, model: &'a Model, budget: &'a Budget) -> Self {
        Self { model, budget, known: model.propagate(&left_out), left_out, clauses: None, has_answered: false }
    }

    /// The cells that propagation leaves open.
    pub fn open_cells(&self) -> Vec<Cell> {
        let is_open = |fact| self.known.as_ref().is_ok_and(|known| known.of(fact).is_none());
        self.model.signs.iter().filter(|own| is_open(own.0)).map(|own| own.1).collect()
    }

    /// So far.
    pub fn steps(&self) -> u64 {
        self.model.facts.len() as u64 + self.clauses.as_ref().map_or(0, steps_of)
    }

    /// An answer, or why there is none.
    pub fn first(&mut self, most_steps: u64) -> Result<Grid<char>, NoSolution> {
        if self.model.known_fault.is_some() {
            return Err(self.model.fault(self.budget));
        }
        self.next(most_steps).map_err(|GaveUp| NoSolution::GaveUp)?.ok_or_else(|| self.model.fault(self.budget))
    }

    /// An answer that it has not given yet. It gives up once it has taken `most_steps` since it began.
    pub fn next(&mut self, most_steps: u64) -> Result<Option<Grid<char>>, GaveUp> {
        let (model, Ok(known)) = (self.model, &self.known) else { return Ok(None) };
        let vetoed = |answer: &Grid<char>| model.veto.as_ref().map_or_else(Vec::new, |veto| veto(answer));
        if (0..model.variables).all(|variable| known.of(Fact(2 * variable)).is_some()) {
            let answer = model.answer(|fact| known.of(fact) == Some(true));
            return Ok(
                (!std::mem::replace(&mut self.has_answered, true) && vetoed(&answer).is_empty()).then_some(answer)
            );
        }
        let clauses = self.clauses.get_or_insert_with(|| {
            let options = SolverOpts { min_learnts_lim: 4000, var_decay: 0.85, ..SolverOpts::default() };
            let mut clauses = Clauses::new(
                Solver::new(options, Pause { budget: self.budget, conflicts: 0, learned: 0 }),
                model,
                known,
            );
            let rules = model.rules.iter().enumerate().filter(|(place, _)| !self.left_out.contains(place));
            rules.for_each(|(_, rule)| clauses.add_rule(model, rule, known));
            clauses
        });
        loop {
            if steps_of(clauses) > most_steps || self.budget.is_spent() {
                return Err(GaveUp);
            }
            clauses.solver.cb_mut().conflicts = 0;
            let result = clauses.solver.solve_limited(&[]);
            if result == lbool::FALSE {
                return Ok(None);
            } else if result == lbool::TRUE {
                let (answer, mut signs) = (model.answer(|fact| clauses.holds(fact)), model.blank.map(|_| None));
                for &(fact, cell, _) in model.signs.iter().filter(|own| clauses.holds(own.0)) {
                    signs[cell] = Some(!clauses.literal(fact));
                }
                let groups = vetoed(&answer);
                if groups.is_empty() {
                    clauses.add(signs.values().iter().flatten().copied().collect_vec());
                    return Ok(Some(answer));
                }
                groups.iter().for_each(|cells| clauses.add(cells.iter().filter_map(|&cell| signs[cell])));
            }
        }
    }
}
