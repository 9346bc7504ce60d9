//! A grid filled in as a person would, one fact at a time, with the reason for each.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};

use crate::puzzles::logic::{
    Constraint, Item,
    constraint::members,
    solver::{self, Pairings},
};

/// That two items of different categories share a row, or do not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fact {
    pub subject: Item,
    pub object: Item,
    pub same: bool,
}

impl Fact {
    pub fn same(subject: Item, object: Item) -> Self {
        Self { subject, object, same: true }
    }

    pub fn different(subject: Item, object: Item) -> Self {
        Self { subject, object, same: false }
    }

    pub fn opposite(self) -> Self {
        Self { same: !self.same, ..self }
    }

    /// The same for a fact and its mirror image.
    pub fn key(self) -> Self {
        Self { subject: self.subject.min(self.object), object: self.subject.max(self.object), ..self }
    }

    /// Says whether the grid can hold it.
    pub fn mark(self, grid: &mut Pairings) -> bool {
        let Self { subject, object, same } = self;
        if same {
            grid.join(subject, object).and_then(|()| grid.join(object, subject))
        } else {
            grid.separate(subject, object)
        }
        .is_ok()
    }

    fn holds_in(self, grid: &Pairings) -> bool {
        let is_only = |one: Item, other: Item| grid.options(one, other.category) == other.bit();
        match self.same {
            true => is_only(self.subject, self.object) || is_only(self.object, self.subject),
            false => !grid.may_join(self.subject, self.object),
        }
    }
}

#[derive(Debug, Clone)]
pub(super) enum Rule {
    /// Marked by the player, or supposed.
    Given,
    /// From this clue and what was known of its items.
    Clue(usize),
    /// From these facts alone.
    Grid(Vec<Fact>),
    /// The opposite leads to a contradiction, as this sheet shows from its first step on.
    Refuted(Box<Sheet>, usize),
    /// Too deep to show.
    Searched,
}

#[derive(Debug, Clone)]
pub(super) struct Move {
    pub rule: Rule,
    pub facts: Vec<Fact>,
}

#[derive(Debug, Clone)]
pub(super) struct Sheet {
    grid: Pairings,
    pub moves: Vec<Move>,
    /// For each known fact, its move and the fact there that gives it. A match gives the crosses in its row and column.
    origins: HashMap<Fact, (usize, Fact)>,
    /// The last move cannot be made.
    pub is_stuck: bool,
}

impl Sheet {
    pub fn new(categories: usize, size: usize) -> Self {
        Self { grid: Pairings::new(categories, size), moves: Vec::new(), origins: HashMap::new(), is_stuck: false }
    }

    pub fn knows(&self, fact: Fact) -> bool {
        self.origins.contains_key(&fact.key())
    }

    pub fn origin(&self, fact: Fact) -> Option<(usize, Fact)> {
        self.origins.get(&fact.key()).copied()
    }

    pub fn options(&self, item: Item, category: usize) -> impl Iterator<Item = Item> + use<> {
        members(self.grid.options(item, category)).map(move |index| Item::new(category, index))
    }

    pub fn category(&self, category: usize) -> impl Iterator<Item = Item> + Clone + use<> {
        (0..self.grid.size()).map(move |index| Item::new(category, index))
    }

    /// Each item with each other category.
    pub fn lines(&self) -> impl Iterator<Item = (Item, usize)> + use<> {
        iproduct!(self.grid.items(), 0..self.grid.categories()).filter(|(item, category)| item.category != *category)
    }

    /// The facts that stop `item` from having anything in `category`, if they do.
    pub fn dead_line(&self) -> Option<Vec<Fact>> {
        let crosses =
            |(item, category)| self.category(category).map(|other| Fact::different(item, other)).collect_vec();
        self.lines().map(crosses).find(|crosses| crosses.iter().all(|&cross| self.knows(cross)))
    }

    pub fn make(&mut self, made: Move) {
        let step = self.moves.len();
        self.is_stuck = made.facts.is_empty();
        for &fact in &made.facts {
            let Fact { subject, object, same } = fact;
            let row = self
                .category(object.category)
                .filter(|&other| other != object)
                .map(|other| Fact::different(subject, other));
            let column = self
                .category(subject.category)
                .filter(|&other| other != subject)
                .map(|other| Fact::different(other, object));
            for known in std::iter::once(fact).chain(row.chain(column).filter(|_| same)) {
                self.origins.entry(known.key()).or_insert((step, fact));
            }
            self.is_stuck |= !fact.mark(&mut self.grid);
        }
        self.moves.push(made);
    }

    /// The plainest deduction that is open. One with no facts says that its clue cannot hold.
    pub fn next_move(&self, clues: &[&Constraint]) -> Option<Move> {
        (self.only_option())
            .or_else(|| self.through_a_match(true))
            .or_else(|| clues.iter().enumerate().find_map(|(index, clue)| self.by_clue(index, clue)))
            .or_else(|| self.through_a_match(false))
            .or_else(|| self.no_overlap())
    }

    fn only_option(&self) -> Option<Move> {
        self.lines().find_map(|(item, category)| {
            let fact = Fact::same(item, self.options(item, category).exactly_one().ok()?);
            let others =
                self.category(category).filter(|&other| other != fact.object).map(|other| Fact::different(item, other));
            (!self.knows(fact)).then(|| Move { rule: Rule::Grid(others.collect()), facts: vec![fact] })
        })
    }

    /// What is known of an item's match is true of the item.
    fn through_a_match(&self, same: bool) -> Option<Move> {
        self.lines().find_map(|(item, via)| {
            let partner = self.options(item, via).exactly_one().ok()?;
            let others = self.grid.items().filter(|other| other.category != via && other.category != item.category);
            let is_new =
                |other| if same { !self.knows(Fact::same(item, other)) } else { self.grid.may_join(item, other) };
            let object = others
                .filter(|&other| self.grid.may_join(partner, other) == same && is_new(other))
                .find(|&object| self.knows(Fact { subject: partner, object, same }))?;
            let rule = Rule::Grid(vec![Fact::same(item, partner), Fact { subject: partner, object, same }]);
            Some(Move { rule, facts: vec![Fact { subject: item, object, same }] })
        })
    }

    /// Two items that have no option in common, in some category, are different.
    fn no_overlap(&self) -> Option<Move> {
        self.lines().find_map(|(item, via)| {
            let is_apart = |other: &Item| self.grid.options(item, via) & self.grid.options(*other, via) == 0;
            let mut others = self.grid.items().filter(|other| other.category != via && other.category != item.category);
            let other = others.find(|other| self.grid.may_join(item, *other) && is_apart(other))?;
            let crosses = self
                .category(via)
                .map(|place| Fact::different(if self.grid.may_join(item, place) { other } else { item }, place));
            Some(Move { rule: Rule::Grid(crosses.collect()), facts: vec![Fact::different(item, other)] })
        })
    }

    fn by_clue(&self, index: usize, clue: &Constraint) -> Option<Move> {
        let mut after = self.grid.clone();
        let mut facts = Vec::new();
        if solver::apply(clue, &mut after).is_ok() {
            let lines = || iproduct!(clue.items(), 0..self.grid.categories());
            for (item, category) in
                lines().filter(|&(item, category)| after.options(item, category) != self.grid.options(item, category))
            {
                match members(after.options(item, category)).exactly_one() {
                    Ok(only) => facts.push(Fact::same(item, Item::new(category, only))),
                    Err(_) => facts.extend(
                        self.options(item, category)
                            .filter(|&other| !after.may_join(item, other))
                            .map(|other| Fact::different(item, other)),
                    ),
                }
            }
            // One match at a time reads best, and the crosses that it brings go without saying.
            facts = facts
                .iter()
                .find(|fact| fact.same)
                .map_or_else(|| facts.iter().copied().unique_by(|fact| fact.key()).collect(), |&fact| vec![fact]);
            facts.first()?;
        }
        Some(Move { rule: Rule::Clue(index), facts })
    }

    /// The fewest earlier facts from which a clue gives the `wanted` ones, or with none wanted cannot hold.
    pub fn premises_of_clue(&self, step: usize, clue: &Constraint, wanted: &[Fact]) -> Vec<Fact> {
        let items = clue.items();
        let is_about = |fact: &Fact| items.contains(&fact.subject) || items.contains(&fact.object);
        let earlier = |is_wanted: &dyn Fn(&Fact) -> bool| {
            let origins =
                self.origins.iter().filter(|(fact, (at, _))| *at < step && is_wanted(fact)).map(|(_, &origin)| origin);
            // Those at the end are dropped first, so a match of one of the clue's own items stays if it can.
            let ranked =
                origins.sorted_by_key(|&(at, fact)| (!(fact.same && is_about(&fact)), at, fact.subject, fact.object));
            ranked.dedup().map(|(_, fact)| fact).collect_vec()
        };
        let blank = Pairings::new(self.grid.categories(), self.grid.size());
        let suffices = |premises: &[Fact]| {
            let mut grid = blank.clone();
            !premises.iter().all(|fact| fact.mark(&mut grid))
                || solver::apply(clue, &mut grid).is_err()
                || !wanted.is_empty() && wanted.iter().all(|fact| fact.holds_in(&grid))
        };
        // A clue can also fail by leaving some other item with nothing.
        let mut premises = Some(earlier(&is_about)).filter(|own| suffices(own)).unwrap_or_else(|| earlier(&|_| true));
        for place in (0..premises.len()).rev() {
            let dropped = premises.remove(place);
            if !suffices(&premises) {
                premises.insert(place, dropped);
            }
        }
        premises
    }
}
