//! Settles the facts that each rule forces by itself, until no rule forces another.

use std::{collections::VecDeque, ops::Range};

use super::{Fact, Kind, Model, Rule};

/// What is settled of each fact, and of its opposite.
pub(super) struct Known(Vec<Option<bool>>);

/// The place of a rule that cannot be met.
pub(super) struct Broken(pub usize);

impl Known {
    pub fn of(&self, fact: Fact) -> Option<bool> {
        self.0[fact.0 as usize]
    }

    fn settle(&mut self, fact: Fact) {
        (self.0[fact.0 as usize], self.0[(!fact).0 as usize]) = (Some(true), Some(false));
    }

    /// How many of some facts hold, and how many are open.
    pub fn tally(&self, facts: &[Fact]) -> (u32, u32) {
        let values = facts.iter().map(|&fact| self.of(fact));
        values.fold((0, 0), |(held, open), value| {
            (held + u32::from(value == Some(true)), open + u32::from(value.is_none()))
        })
    }
}

impl Model {
    /// By all its rules but those `left_out`.
    pub(super) fn propagate(&self, left_out: &Range<usize>) -> Result<Known, Broken> {
        let (mut known, users) = (Known(vec![None; 2 * self.variables as usize]), Users::of(self));
        known.settle(Fact::TRUE);
        let (mut queue, mut is_queued) = (VecDeque::from_iter(0..self.rules.len()), vec![true; self.rules.len()]);
        let mut forced = Vec::new();
        while let Some(place) = queue.pop_front() {
            if left_out.contains(&place) {
                continue;
            }
            self.force(&self.rules[place], &known, &mut forced).ok_or(Broken(place))?;
            for fact in forced.drain(..) {
                known.settle(fact);
                let woken = users.of_fact(fact).iter().map(|&user| user as usize);
                queue.extend(woken.filter(|&user| !std::mem::replace(&mut is_queued[user], true)));
            }
            is_queued[place] = false;
        }
        Ok(known)
    }

    /// Lists the open facts that a rule forces. `None` if it cannot be met.
    fn force(&self, rule: &Rule, known: &Known, forced: &mut Vec<Fact>) -> Option<()> {
        let facts = self.facts_of(rule);
        let open_facts = facts.iter().copied().filter(|&fact| known.of(fact).is_none());
        match rule.kind {
            Kind::Count(least, most) => match known.tally(facts) {
                (held, open) if held > most || held + open < least => return None,
                (_, 0) => {}
                (held, _) if held == most => forced.extend(open_facts.map(|fact| !fact)),
                (held, open) if held + open == least => forced.extend(open_facts),
                _ => {}
            },
            Kind::Runs(place) => {
                let runs = self.runs[place as usize];
                let states = runs.states(facts.iter().map(|&fact| known.of(fact)))?;
                let open = facts.iter().zip(states).filter(|&(&fact, _)| known.of(fact).is_none());
                forced.extend(open.filter_map(|(&fact, states)| Some(if runs.value(states)? { fact } else { !fact })));
            }
        }
        Some(())
    }
}

/// The rules that have each variable, in one list.
struct Users {
    starts: Vec<u32>,
    rules: Vec<u32>,
}

impl Users {
    fn of(model: &Model) -> Self {
        let (mut starts, mut rules) = (vec![0; model.variables as usize + 1], vec![0; model.facts.len()]);
        model.facts.iter().for_each(|fact| starts[fact.variable()] += 1);
        (1..starts.len()).for_each(|variable| starts[variable] += starts[variable - 1]);
        for (rule, place) in model.rules.iter().zip(0..) {
            for fact in model.facts_of(rule) {
                starts[fact.variable()] -= 1;
                rules[starts[fact.variable()] as usize] = place;
            }
        }
        Self { starts, rules }
    }

    fn of_fact(&self, fact: Fact) -> &[u32] {
        &self.rules[self.starts[fact.variable()] as usize..self.starts[fact.variable() + 1] as usize]
    }
}
