//! The one solving engine of the grid games.
//!
//! A game states its rules as a [`Model`] of facts that are true or false, such as "this cell has a tent". Propagation
//! settles what each rule forces by itself, which finishes most published puzzles. A SAT solver gets the rest.

mod clauses;
mod draft;
mod fault;
mod propagate;
mod runs;
mod search;
#[cfg(test)]
mod tests;

use std::ops::{Not, Range, RangeInclusive};

use self::runs::Runs;
pub(super) use self::{
    draft::{Draft, Takes},
    fault::Clue,
    runs::LONGEST_LINE,
    search::Search,
};
use super::{Cell, Grid};

/// Something that holds or not in an answer. `!fact` is its opposite.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fact(u32);

impl Fact {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    /// The same for a fact and its opposite.
    fn variable(self) -> usize {
        self.0 as usize / 2
    }

    fn is_opposite(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Debug, Clone)]
struct Rule {
    /// Among the model's.
    facts: Range<u32>,
    kind: Kind,
}

#[derive(Debug, Clone, Copy)]
enum Kind {
    /// The least and the most of its facts that hold.
    Count(u32, u32),
    /// With its place among the model's.
    Runs(u32),
}

/// For a rule that is too large to state ahead: the groups of an answer's cells whose signs cannot all stay.
type Veto = Box<dyn Fn(&Grid<char>) -> Vec<Vec<Cell>>>;

pub(super) struct Model {
    /// What an answer has where it has no sign.
    blank: Grid<char>,
    signs: Vec<(Fact, Cell, char)>,
    variables: u32,
    facts: Vec<Fact>,
    rules: Vec<Rule>,
    runs: Vec<Runs>,
    /// Each with its rules.
    clues: Vec<(Clue, Range<usize>)>,
    veto: Option<Veto>,
    known_fault: Option<String>,
}

impl Model {
    pub fn new(blank: Grid<char>) -> Self {
        let (signs, facts, rules, runs, clues) = Default::default();
        Self { blank, signs, variables: 1, facts, rules, runs, clues, veto: None, known_fault: None }
    }

    /// The fact that a cell has a sign. Answers differ only if these do, and no answer's may be a part of another's.
    pub fn sign(&mut self, cell: Cell, sign: char) -> Fact {
        let fact = self.helper();
        self.signs.push((fact, cell, sign));
        fact
    }

    /// For each cell, the fact that it has this sign, which is false unless it `may_have` it.
    pub fn signs(&mut self, sign: char, may_have: impl Fn(Cell) -> bool) -> Grid<Fact> {
        let (width, height) = (self.blank.width(), self.blank.height());
        Grid::from_fn(width, height, |cell| if may_have(cell) { self.sign(cell, sign) } else { Fact::FALSE })
    }

    /// A fact that no answer shows.
    pub fn helper(&mut self) -> Fact {
        self.variables += 1;
        Fact(2 * (self.variables - 1))
    }

    pub fn exactly(&mut self, count: usize, facts: impl IntoIterator<Item = Fact>) {
        self.count(count..=count, facts);
    }

    pub fn at_most_one(&mut self, facts: impl IntoIterator<Item = Fact>) {
        self.count(0..=1, facts);
    }

    pub fn any(&mut self, facts: impl IntoIterator<Item = Fact>) {
        self.count(1..=usize::MAX, facts);
    }

    /// `whole` holds if one of its `cases` does, and no two of those hold.
    pub fn split(&mut self, whole: Fact, cases: impl IntoIterator<Item = Fact>) {
        self.exactly(1, cases.into_iter().chain([!whole]));
    }

    /// All the facts of one of the `ways` hold, and of the `choices` no others.
    pub fn one_way(&mut self, ways: &[Vec<Fact>], choices: impl IntoIterator<Item = Fact>) {
        let taken = ways.iter().map(|_| self.helper()).collect::<Vec<_>>();
        for choice in choices {
            self.split(choice, ways.iter().zip(&taken).filter(|(way, _)| way.contains(&choice)).map(|(_, &own)| own));
        }
        self.any(taken);
    }

    /// No two of these cells touch, even at a corner.
    pub fn apart(&mut self, cells: &Grid<Fact>) {
        for (row, column) in cells.cells() {
            let square = [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
            self.at_most_one(square.into_iter().filter_map(|cell| cells.get(cell).copied()));
        }
    }

    /// Along a line, the facts that hold make runs of these lengths.
    pub fn runs(&mut self, lengths: &[usize], line: impl IntoIterator<Item = Fact>) {
        self.add(Kind::Runs(self.runs.len() as u32), line);
        self.runs.push(Runs::new(lengths));
    }

    /// The rules that `state` adds come from this clue, which is named if they turn out to be at fault.
    pub fn clue(&mut self, clue: Clue, state: impl FnOnce(&mut Self)) {
        let first = self.rules.len();
        state(self);
        self.clues.push((clue, first..self.rules.len()));
    }

    pub fn veto(&mut self, veto: impl Fn(&Grid<char>) -> Vec<Vec<Cell>> + 'static) {
        self.veto = Some(Box::new(veto));
    }

    /// Two totals that the rules make equal, each with what it counts. A search takes very long to find that they differ.
    pub fn same_total(&mut self, (one, first): (usize, &str), (other, second): (usize, &str)) {
        if one != other {
            self.known_fault.get_or_insert(format!("{first} add up to {one}, and {second} to {other}"));
        }
    }

    fn count(&mut self, range: RangeInclusive<usize>, facts: impl IntoIterator<Item = Fact>) {
        let [least, most] = [range.start(), range.end()].map(|&count| u32::try_from(count).unwrap_or(u32::MAX));
        self.add(Kind::Count(least, most), facts.into_iter().filter(|&fact| fact != Fact::FALSE));
    }

    fn add(&mut self, kind: Kind, facts: impl IntoIterator<Item = Fact>) {
        let first = self.facts.len() as u32;
        self.facts.extend(facts);
        self.rules.push(Rule { facts: first..self.facts.len() as u32, kind });
    }

    fn facts_of(&self, rule: &Rule) -> &[Fact] {
        &self.facts[rule.facts.start as usize..rule.facts.end as usize]
    }

    fn answer(&self, holds: impl Fn(Fact) -> bool) -> Grid<char> {
        let mut answer = self.blank.clone();
        self.signs.iter().filter(|&&(fact, ..)| holds(fact)).for_each(|&(_, cell, sign)| answer[cell] = sign);
        answer
    }
}
