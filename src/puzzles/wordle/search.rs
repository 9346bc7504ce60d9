//! The guess that leads to the fewest guesses in all, summed over the answers that remain.
//!
//! A set of n answers costs n for the next guess, plus what each class of equal colours costs after it. A class
//! of m costs at least 2m - 1, since one guess can be right for only one of them. So a guess that makes k classes
//! costs at least 3n - k, or one less if it can itself be the answer. Guesses are tried in the order of that bound,
//! and each is dropped as soon as ever finer bounds on its classes add up to the best total so far.

use std::rc::Rc;

use itertools::{Itertools, iproduct};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    table::{Answer, Table, WON},
    word::{Demands, LENGTH, Row, Word},
};
use crate::puzzles::Budget;

/// The cost of a set that cannot be finished in the guesses left. Sums of many do not overflow.
const TOO_MANY: u32 = 1 << 22;

/// A narrow search gives a position up for lost after this many guesses that are.
const PATIENCE: usize = 24;

/// Sorting an answer into its class takes as long as looking at this many codes.
const SORTING_WORK: usize = 200;

/// Below this many answers, weeding the guesses takes longer than it saves.
const WORTH_WEEDING: usize = 16;

#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub guess: Word,
    /// Guesses over all the answers, this one included.
    pub total: u32,
    /// In the longest game.
    pub depth: u8,
}

/// The search has used up its effort, or its budget.
pub(super) struct Spent;

/// What is known of a position's cost.
#[derive(Clone, Copy)]
enum Cost {
    AtLeast(u32),
    /// The same, after every guess's classes have been counted.
    Counted(u32),
    Exactly(Plan),
}

impl Cost {
    fn least(self) -> u32 {
        match self {
            Self::AtLeast(total) | Self::Counted(total) | Self::Exactly(Plan { total, .. }) => total,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    answers: Vec<Answer>,
    demands: Demands,
    guesses_left: u8,
}

pub(super) struct Search<'a> {
    answers: &'a [Word],
    is_hard: bool,
    /// How many guesses are tried in each position.
    width: usize,
    /// How many more codes it may look at.
    effort: u64,
    budget: Budget,
    /// The answers are the first guesses of the table that has no demands.
    tables: FxHashMap<Demands, Rc<Table<'a>>>,
    known: FxHashMap<Position, Cost>,
}

impl<'a> Search<'a> {
    /// `guesses` are those that are allowed now.
    pub fn new(answers: &'a [Word], guesses: &[Word], is_hard: bool, width: usize) -> Self {
        let table = Rc::new(Table::new(useful(answers, guesses, is_hard), answers));
        let tables = FxHashMap::from_iter([(Demands::default(), table)]);
        Self { answers, is_hard, width, effort: 0, budget: Budget::full(), tables, known: FxHashMap::default() }
    }

    pub fn within(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    /// `None` if no plan is sure to win in time. Of equal plans, it takes one that keeps a guess in hand.
    /// What it learns before its effort is spent serves the next call.
    pub fn best(&mut self, guesses_left: u8, effort: u64) -> Result<Option<Plan>, Spent> {
        self.effort = effort;
        let answers = (0..self.answers.len() as Answer).collect_vec();
        let mut within = |guesses_left, limit| -> Result<_, Spent> {
            let position = Position { answers: answers.clone(), demands: Demands::default(), guesses_left };
            let cost = self.solve(&position, Demands::default(), limit)?;
            Ok(if let Cost::Exactly(plan) = cost { Some(plan).filter(|plan| plan.total < limit) } else { None })
        };
        Ok(match within(guesses_left, TOO_MANY)? {
            Some(plan) if plan.depth == guesses_left => {
                within(guesses_left - 1, plan.total + 1).ok().flatten().or(Some(plan))
            }
            plan => plan,
        })
    }

    /// The exact cost if that is under `limit`, and otherwise any bound that is not.
    /// `earlier` are the demands of the position before.
    fn solve(&mut self, position: &Position, earlier: Demands, limit: u32) -> Result<Cost, Spent> {
        let known = self.estimate(position);
        if matches!(known, Cost::Exactly(_)) || matches!(known, Cost::Counted(least) if least >= limit) {
            return Ok(known);
        }
        let table = self.table(position.demands, earlier);
        self.spend(position.answers.len() * table.guesses.len())?;

        if self.is_hard && limit > known.least() && self.has_trap(position, &table)? {
            self.known.insert(position.clone(), Cost::Counted(TOO_MANY));
            return Ok(Cost::Counted(TOO_MANY));
        }

        let (hopes, mut least) = self.hopes(position, &table, limit);
        let (mut best, mut limit, mut tried, mut trapped) = (None, limit, 0, 0);
        for (hope, guess) in hopes {
            if hope >= limit || limit == known.least() {
                least = least.min(hope);
                break;
            }
            let cost = self.try_guess(position, &table, guess, limit)?;
            match cost {
                Cost::Exactly(plan) => (best, limit) = (Some(plan), plan.total),
                _ => least = least.min(cost.least()),
            }
            // In hard mode the guesses that look best often walk into a trap, and those count apart.
            *if cost.least() < TOO_MANY { &mut tried } else { &mut trapped } += 1;
            if tried == self.width || trapped == self.width.max(PATIENCE) {
                break;
            }
        }
        let cost = best.map_or(Cost::Counted(least.max(known.least()).min(TOO_MANY)), Cost::Exactly);
        self.known.insert(position.clone(), cost);
        Ok(cost)
    }

    /// Whether some answers that differ in only one place, as LIGHT, MIGHT and NIGHT do, are too many by themselves.
    fn has_trap(&mut self, position: &Position, table: &Table<'_>) -> Result<bool, Spent> {
        let left = usize::from(position.guesses_left);
        let without = |(at, &answer): (usize, &Answer)| {
            let mut rest = self.answers[usize::from(answer)];
            rest.0[at] = 0;
            (rest, answer)
        };
        let members = iproduct!(0..LENGTH, &position.answers).map(without).sorted_unstable().collect_vec();
        for family in members.chunk_by(|one, other| one.0 == other.0).filter(|family| family.len() > left) {
            let answers = family.iter().map(|&(_, answer)| answer).collect_vec();
            // A guess singles out those whose letter it has, and leaves the others together.
            let most = table.class_counts(&answers).flatten().max().map_or(0, usize::from);
            let is_part = answers.len() < position.answers.len();
            if (most - 1) * (left - 1) < answers.len() - 1
                || is_part
                    && self.solve(&Position { answers, ..*position }, position.demands, TOO_MANY)?.least() >= TOO_MANY
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The guesses whose bound is under `limit`, each after its bound and the lowest first; and the least other bound.
    fn hopes(&self, position: &Position, table: &Table<'_>, limit: u32) -> (Vec<(u32, usize)>, u32) {
        let size = position.answers.len() as u32;
        let fewest_classes = if position.guesses_left == 2 { size } else { 2 };
        let own =
            position.answers.iter().filter_map(|&answer| table.codes(answer).iter().position(|&code| code == WON));
        let own = own.collect_vec();
        let (mut hopes, mut least) = (Vec::new(), TOO_MANY);
        let mut first = 0;
        for counts in table.class_counts(&position.answers) {
            let most = u32::from(counts.iter().fold(0, |most, &count| count.max(most)));
            let has_own = own.iter().any(|guess| (first..first + counts.len()).contains(guess));
            if most >= fewest_classes && 3 * size - most - u32::from(has_own) < least.max(limit) {
                for (guess, classes) in (first..table.guesses.len()).zip(counts.map(u32::from)) {
                    match 3 * size - classes - u32::from(has_own && own.binary_search(&guess).is_ok()) {
                        _ if classes < fewest_classes => {}
                        hope if hope < limit => hopes.push((hope, guess)),
                        hope => least = least.min(hope),
                    }
                }
            }
            // No answer tells all the others apart, or `estimate` would have said so. This is the next best.
            if most == size {
                break;
            }
            first += counts.len();
        }
        hopes.sort_unstable();
        (hopes, least)
    }

    fn try_guess(&mut self, position: &Position, table: &Table<'_>, guess: usize, limit: u32) -> Result<Cost, Spent> {
        self.spend(position.answers.len() * SORTING_WORK)?;
        let word = table.guesses[guess];
        let mut coded = position.answers.iter().map(|&answer| (table.codes(answer)[guess], answer)).collect_vec();
        coded.sort_unstable();
        let (mut total, mut depth, mut open) = (position.answers.len() as u32, 0, Vec::new());
        for class in coded.chunk_by(|one, other| one.0 == other.0).filter(|class| class[0].0 != WON) {
            let cost = if class.len() <= 2 {
                self.glance(class[0].1, class.len(), position.guesses_left - 1)
            } else {
                let row = || Row::of(word, self.answers[usize::from(class[0].1)]).into();
                let next = Position {
                    answers: class.iter().map(|&(_, answer)| answer).collect(),
                    demands: if self.is_hard { row() } else { Demands::default() },
                    guesses_left: position.guesses_left - 1,
                };
                let cost = self.estimate(&next);
                open.extend((!matches!(cost, Cost::Exactly(_))).then_some((next, cost)));
                cost
            };
            total += cost.least();
            if let Cost::Exactly(plan) = cost {
                depth = depth.max(plan.depth);
            }
        }
        open.sort_by_key(|(next, _)| std::cmp::Reverse(next.answers.len()));
        for is_thorough in [false, true] {
            for (next, cost) in &mut open {
                if total >= limit {
                    return Ok(Cost::AtLeast(total));
                }
                let others = total - cost.least();
                let room = if is_thorough { limit - others } else { 0 };
                *cost = self.solve(next, position.demands, room)?;
                total = others + cost.least();
                if let Cost::Exactly(plan) = cost {
                    depth = depth.max(plan.depth);
                }
            }
        }
        Ok(if total < limit {
            Cost::Exactly(Plan { guess: word, total, depth: depth + 1 })
        } else {
            Cost::AtLeast(total)
        })
    }

    fn spend(&mut self, work: usize) -> Result<(), Spent> {
        self.effort = self.effort.checked_sub(work as u64).filter(|_| !self.budget.is_spent()).ok_or(Spent)?;
        Ok(())
    }

    /// For one or two answers.
    fn glance(&self, first: Answer, size: usize, guesses_left: u8) -> Cost {
        let plan = Plan { guess: self.answers[usize::from(first)], total: 2 * size as u32 - 1, depth: size as u8 };
        if plan.depth <= guesses_left { Cost::Exactly(plan) } else { Cost::Counted(TOO_MANY) }
    }

    /// What is remembered, or can be told from the position's own answers as guesses.
    fn estimate(&mut self, position: &Position) -> Cost {
        let (answers, guesses_left) = (&position.answers, position.guesses_left);
        if answers.len() <= 2 || guesses_left < 2 {
            return self.glance(answers[0], answers.len().min(2), guesses_left);
        } else if let Some(&cost) = self.known.get(position) {
            return cost;
        }
        let (size, table) = (answers.len() as u32, &self.tables[&Demands::default()]);
        let rows = answers.iter().map(|&answer| table.codes(answer)).collect_vec();
        let repeats = |guess: Answer| {
            let mut seen = [false; 256];
            let repeats =
                rows.iter().filter(|row| std::mem::replace(&mut seen[usize::from(row[usize::from(guess)])], true));
            repeats.take(2).count() as u8
        };
        let (repeats, guess) = answers.iter().map(|&guess| (repeats(guess), guess)).min().unwrap_or_default();
        let plan = Plan {
            guess: self.answers[usize::from(guess)],
            total: 2 * size - 1 + u32::from(repeats),
            depth: 2 + repeats,
        };
        let cost =
            if repeats < 2 && plan.depth <= guesses_left { Cost::Exactly(plan) } else { Cost::AtLeast(2 * size) };
        self.known.insert(position.clone(), cost);
        cost
    }

    /// Demands only ever grow, so a table is cut from the one before.
    fn table(&mut self, demands: Demands, earlier: Demands) -> Rc<Table<'a>> {
        if !self.tables.contains_key(&demands) {
            let wider = self.tables.get(&earlier).unwrap_or(&self.tables[&Demands::default()]);
            let allowed = wider.guesses.iter().copied().filter(|&guess| demands.allow(guess)).collect();
            self.tables.insert(demands, Rc::new(Table::new(allowed, self.answers)));
        }
        Rc::clone(&self.tables[&demands])
    }
}

/// The answers, then the other guesses that could be better.
///
/// A letter that no answer has is a blank. Guesses that differ only in their blanks are as one, and a guess tells no
/// more than one that fills some of its blanks. But in hard mode, telling less also commits to less.
fn useful(answers: &[Word], guesses: &[Word], is_hard: bool) -> Vec<Word> {
    if answers.len() < WORTH_WEEDING {
        return [answers, guesses].concat();
    }
    let mut is_live = [false; 256];
    answers.iter().flat_map(|answer| answer.0).for_each(|letter| is_live[usize::from(letter)] = true);
    let shape = |word: &Word| {
        word.0
            .iter()
            .fold(0, |shape, &letter| shape << 8 | if is_live[usize::from(letter)] { u64::from(letter) } else { 0 })
    };
    let with_room = || FxHashSet::with_capacity_and_hasher(guesses.len(), FxBuildHasher);
    let mut seen = with_room();
    let mut distinct = answers.iter().chain(guesses).copied().filter(|word| seen.insert(shape(word))).collect_vec();
    if !is_hard {
        let blanked =
            |shape: u64| (0..LENGTH).map(move |at| shape & !(0xff << (8 * at))).filter(move |&less| less != shape);
        let (mut outdone, mut fuller) = (with_room(), distinct.iter().map(shape).collect_vec());
        while !fuller.is_empty() {
            fuller = fuller.into_iter().flat_map(blanked).filter(|&less| outdone.insert(less)).collect();
        }
        distinct.retain(|word| !outdone.contains(&shape(word)));
    }
    distinct
}
