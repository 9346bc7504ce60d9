//! Each kind of clue in English, as a formula, and as plain arithmetic.

use fastrand::Rng;
use itertools::Itertools;

use crate::puzzles::logic::{
    Assignment, Category, Constraint, Heuristics, Item, Puzzle, Size, reader,
    solver::{Solutions, Solver},
};

pub const SIZE: Size = Size::new(3, 4);
const NAMES: [&str; 4] = ["Bram", "Cleo", "Dov", "Nora"];
const PETS: [&str; 4] = ["ferret", "iguana", "parrot", "rabbit"];

/// The first category, and the value of each of its items.
#[derive(Clone, Copy, PartialEq)]
pub struct Axis(&'static str, [&'static str; 4], [i32; 4]);

pub const HOUSE: Axis = Axis("House", ["1", "2", "3", "4"], [1, 2, 3, 4]);
pub const AGE: Axis = Axis("Age", ["10 years", "20 years", "30 years", "40 years"], [10, 20, 30, 40]);
pub const DAY: Axis = Axis("Day", ["Monday", "Tuesday", "Wednesday", "Thursday"], [1, 2, 3, 4]);
pub const PLACE: Axis = Axis("Place", ["first", "second", "third", "fourth"], [1, 2, 3, 4]);

/// `<a>` and `<b>` are names, and `<p>` and `<q>` pets. The test is given their values on the axis, in that order.
pub struct Kind(pub Axis, pub &'static str, pub &'static str, fn([i32; 4]) -> bool);

#[rustfmt::skip]
pub const KINDS: &[Kind] = &[
    Kind(HOUSE, "<a> keeps the <p>.", "<a> = <p>", |[a, _, p, _]| a == p),
    Kind(AGE, "<a> does not own the <p>.", "<a> != <p>", |[a, _, p, _]| a != p),
    Kind(DAY, "<a> brought either the <p> or the <q>.", "<a> = <p> or <q>", |[a, _, p, q]| a == p || a == q),
    Kind(PLACE, "Neither <a> nor <b> entered the <p>.", "<p> != <a> nor <b>", |[a, b, p, _]| a != p && b != p),
    Kind(AGE, "<a> is 10 years older than the owner of the <p>.", "<a>.age = <p>.age + 10", |[a, _, p, _]| a == p + 10),
    Kind(DAY, "<a> came sometime before the <p>.", "<a>.day < <p>.day", |[a, _, p, _]| a < p),
    Kind(HOUSE, "<a> lives next to the <p> owner.", "|<a>.house - <p>.house| = 1", |[a, _, p, _]| (a - p).abs() == 1),
    Kind(HOUSE, "There are two houses between the one who keeps a <p> and <a>.", "|<a>.house - <p>.house| = 3", |[a, _, p, _]| (a - p).abs() == 3),
    // Ranks, and places from the far end.
    Kind(AGE, "<a> is the youngest.", "<a>.age = lowest", |[a, ..]| a == 10),
    Kind(AGE, "The <p> belongs to the second-oldest.", "<p>.age = highest 2", |[_, _, p, _]| p == 30),
    Kind(AGE, "The oldest person isn't <a>.", "<a>.age != highest", |[a, ..]| a != 40),
    Kind(HOUSE, "<a> lives in the second house from the right.", "<a>.house = highest 2", |[a, ..]| a == 3),
    Kind(PLACE, "<a> finished next to last.", "<a>.place = highest 2", |[a, ..]| a == 3),
    Kind(PLACE, "The <p> won the race.", "<p>.place = lowest", |[_, _, p, _]| p == 1),
    Kind(PLACE, "<a> did not finish in the top two.", "<a>.place > 2", |[a, ..]| a > 2),
    // Order.
    Kind(HOUSE, "<a> does not live to the right of the <p>.", "not(<a>.house > <p>.house)", |[a, _, p, _]| a <= p),
    Kind(AGE, "<a> is no older than the <p> owner.", "<a>.age <= <p>.age", |[a, _, p, _]| a <= p),
    Kind(HOUSE, "<a> doesn't live next to <b>.", "not(|<a>.house - <b>.house| = 1)", |[a, b, ..]| (a - b).abs() != 1),
    Kind(HOUSE, "The <p> is not between <a> and <b>.", "not(<p>.house between <a>.house and <b>.house)", |[a, b, p, _]| !(a.min(b) < p && p < a.max(b))),
    Kind(HOUSE, "The <p> is somewhere between <a> and <b>, in that order.", "<p>.house between <a>.house and <b>.house, in order", |[a, b, p, _]| a < p && p < b),
    Kind(HOUSE, "The <p> is somewhere to the right of the second house.", "<p>.house > 2", |[_, _, p, _]| p > 2),
    Kind(DAY, "<a> and <b> came on consecutive days.", "|<a>.day - <b>.day| = 1", |[a, b, ..]| (a - b).abs() == 1),
    // Arithmetic.
    Kind(HOUSE, "<a> lives in an odd-numbered house.", "odd(<a>.house)", |[a, ..]| a % 2 == 1),
    Kind(HOUSE, "<a> and the <p> have house numbers of the same parity.", "even(<a>.house + <p>.house)", |[a, _, p, _]| a % 2 == p % 2),
    Kind(AGE, "<a> is twice as old as the <p> owner.", "<a>.age = 2 * <p>.age", |[a, _, p, _]| a == 2 * p),
    Kind(AGE, "<a> is half as old as <b>.", "2 * <a>.age = <b>.age", |[a, b, ..]| 2 * a == b),
    Kind(AGE, "<a> is at least 20 years older than <b>.", "<a>.age >= <b>.age + 20", |[a, b, ..]| a >= b + 20),
    Kind(AGE, "The <p> owner is at most 30 years old.", "<p>.age <= 30", |[_, _, p, _]| p <= 30),
    Kind(AGE, "<a> is under 30 years old.", "<a>.age < 30", |[a, ..]| a < 30),
    Kind(AGE, "The ages of <a> and <b> add up to 50.", "<a>.age + <b>.age = 50", |[a, b, ..]| a + b == 50),
    // Several statements.
    Kind(DAY, "<a> and <b> brought the <p> and the <q>, in some order.", "{<a>, <b>} = {<p>, <q>}", |[a, b, p, q]| [a, b] == [p, q] || [a, b] == [q, p]),
    Kind(HOUSE, "If <a> owns the <p>, then <b> lives in the first house.", "if <a> = <p> then <b>.house = 1", |[a, b, p, _]| a != p || b == 1),
    Kind(DAY, "<a> came on Monday unless <b> brought the <p>.", "any(<a> = [Monday]; <b> = <p>)", |[a, b, p, _]| a == 1 || b == p),
    Kind(PLACE, "<a>, who didn't enter the <p>, came first.", "<a> != <p>; <a> = [first]", |[a, _, p, _]| a != p && a == 1),
    Kind(PLACE, "The <p> finished ahead of <a> but behind <b>.", "<p>.place < <a>.place; <p>.place > <b>.place", |[a, b, p, _]| b < p && p < a),
    Kind(DAY, "The <p> came on Tuesday; it isn't <a>'s.", "<p> = [Tuesday]; <p> != <a>", |[a, _, p, _]| p == 2 && a != p),
    Kind(AGE, "<a> is older than <b>, doesn't own the <p>, and isn't 40.", "<a>.age > <b>.age; <a> != <p>; <a>.age != 40", |[a, b, p, _]| a > b && a != p && a != 40),
];

/// A kind of clue, about two names and two pets.
pub struct Statement(pub &'static Kind, [Item; 4]);

impl Statement {
    pub fn random(kind: &'static Kind, rng: &mut Rng) -> Self {
        let mut two = |category| {
            let first = rng.usize(..4);
            [first, (first + rng.usize(1..4)) % 4].map(|index| Item::new(category, index))
        };
        let ([a, b], [p, q]) = (two(1), two(2));
        Self(kind, [a, b, p, q])
    }

    pub fn english(&self) -> String {
        self.filled(self.0.1, str::to_owned)
    }

    pub fn formula(&self) -> String {
        self.filled(self.0.2, |label| format!("[{label}]"))
    }

    fn filled(&self, text: &str, spell: fn(&str) -> String) -> String {
        let fill = |text: String, (mark, item): (&str, Item)| {
            text.replace(mark, &spell([NAMES, PETS][item.category - 1][item.index]))
        };
        ["<a>", "<b>", "<p>", "<q>"].into_iter().zip(self.1).fold(text.to_owned(), fill)
    }

    pub fn is_true_of(&self, answer: &Assignment) -> bool {
        let Kind(Axis(_, _, values), _, _, holds) = self.0;
        holds(self.1.map(|item| values[answer.partner(item, 0).index]))
    }
}

impl Axis {
    pub fn puzzle(self, clues: impl IntoIterator<Item = String>) -> Puzzle {
        Puzzle::new(
            vec![Category::new(self.0, self.1), Category::new("Name", NAMES), Category::new("Pet", PETS)],
            clues,
        )
        .unwrap()
    }

    /// The one thing that a clue means.
    pub fn read(self, clue: String) -> Constraint {
        let read = reader::read(&self.puzzle([clue.clone()]), Heuristics::shipped(), false).remove(0);
        assert!(read.is_whole() && read.readings.len() == 1, "{clue}: {read:?}");
        read.readings[0].constraint.clone()
    }

    /// An answer, and true statements that leave only it. None is spare.
    pub fn deal(self, rng: &mut Rng) -> (Assignment, Vec<Statement>) {
        let answer = Assignment::random(SIZE.categories, SIZE.items, rng);
        let kinds = KINDS.iter().filter(|kind| kind.0 == self).collect_vec();
        let is_unique = |clues: &[(Statement, Constraint)]| {
            let constraints = clues.iter().map(|(_, constraint)| constraint).collect_vec();
            Solver::new(SIZE.categories, SIZE.items).solve(&constraints).unwrap() != Solutions::Several
        };
        let mut clues = Vec::new();
        while !is_unique(&clues) {
            let statements = std::iter::repeat_with(|| Statement::random(rng.choice(&kinds).unwrap(), rng));
            let statement = statements.into_iter().find(|statement| statement.is_true_of(&answer)).unwrap();
            let constraint = self.read(statement.formula());
            clues.push((statement, constraint));
        }
        for index in (0..clues.len()).rev() {
            let dropped = clues.remove(index);
            clues.extend((!is_unique(&clues)).then_some(dropped));
        }
        (answer, clues.into_iter().map(|(statement, _)| statement).collect())
    }
}
