//! Makes up a language, with its own letters, words and word orders, and deals puzzles in it.

use fastrand::Rng;
use itertools::Itertools;
use puzzlehand::puzzles::logic::{Category, Puzzle};
use serde_json::{Value, json};

const ITEMS: usize = 4;
const LABELS_TO_DRAW_FROM: usize = 12;

/// Its formula, and the test of its mentions' places. `#` is a number, which the test is given too.
type Kind = (&'static str, fn(&[usize], usize) -> bool);

const KINDS: [Kind; 9] = [
    ("@ = @", |at, _| at[0] == at[1]),
    ("@ != @", |at, _| at[0] != at[1]),
    ("@ = @ or @", |at, _| (at[0] == at[1]) != (at[0] == at[2])),
    ("@ != @ nor @", |at, _| at.iter().all_unique()),
    ("{@, @} = {@, @}", |at, _| at[0] != at[1] && (at[..2] == at[2..] || [at[1], at[0]] == at[2..])),
    ("@.0 < @.0", |at, _| at[0] < at[1]),
    ("@.0 = @.0 + #", |at, steps| at[0] == at[1] + steps * 5),
    ("|@.0 - @.0| = 5", |at, _| at[0].abs_diff(at[1]) == 5),
    ("@.0 between @.0 and @.0", |at, _| at[1].min(at[2]) < at[0] && at[0] < at[1].max(at[2])),
];

#[derive(Clone)]
enum Part {
    Word(String),
    Mention(usize),
    Number,
}

pub struct Language {
    rng: Rng,
    /// Each category's name, and its labels.
    stock: Vec<(String, Vec<String>)>,
    /// What may stand before a label of each category.
    articles: Vec<String>,
    /// Two wordings of each kind.
    wordings: Vec<[Vec<Part>; 2]>,
}

impl Language {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let scripts = [("ptkmnslr", "aeiou"), ("птклмнсв", "аеиоу"), ("πτκλμνρθ", "αειουω"), ("čšžþłñdg", "äöüåé")];
        let (consonants, vowels) = scripts[seed as usize % scripts.len()];
        let mut letters = rng.fork();
        let fresh = std::iter::repeat_with(|| {
            let syllables = std::iter::repeat_n([consonants, vowels], letters.usize(2..=3)).flatten();
            syllables.map(|some| letters.choice(some.chars().collect_vec()).unwrap()).collect::<String>()
        });
        let mut fresh = fresh.unique();
        let mut words = |count| fresh.by_ref().take(count).collect_vec();
        let (stock, verbs) = ((0..4).map(|_| (words(1).remove(0), words(LABELS_TO_DRAW_FROM))).collect(), words(2));
        let mut wording = |(formula, _): &Kind, verb: &String| {
            // A plain "is" has no word that the other kinds lack.
            let own = words(if *formula == "@ = @" { 0 } else { rng.usize(1..=2) });
            let mentions = (0..formula.matches('@').count()).map(Part::Mention);
            let parts = own.into_iter().chain([verb.clone()]).map(Part::Word).chain(mentions);
            let mut parts = parts.chain(formula.contains('#').then_some(Part::Number)).collect_vec();
            rng.shuffle(&mut parts);
            parts
        };
        let wordings = KINDS.iter().map(|kind| [wording(kind, &verbs[0]), wording(kind, &verbs[1])]).collect();
        Self { articles: words(4), rng, stock, wordings }
    }

    /// With its solution. The first category is numbers.
    pub fn deal(&mut self, id: usize) -> Value {
        let rng = &mut self.rng;
        let mut columns = self.stock.iter().map(|(_, labels)| rng.choose_multiple(labels.clone(), ITEMS)).collect_vec();
        columns.iter_mut().for_each(|column| rng.shuffle(column));
        let lowest = rng.usize(20..60);
        columns[0] = (0..ITEMS).map(|place| (lowest + place * 5).to_string()).collect();
        let lists = columns.iter().map(|column| column.iter().sorted().collect_vec()).collect_vec();
        let categories =
            lists.iter().enumerate().map(|(index, labels)| Category::new(index.to_string(), labels)).collect_vec();

        let (mut formulas, mut clues) = (Vec::new(), Vec::new());
        while formulas.len() < 5 || Puzzle::new(categories.clone(), &formulas).unwrap().solve().is_err() {
            let (kind, steps) = (rng.usize(..KINDS.len()), rng.usize(1..=2));
            let (formula, holds) = KINDS[kind];
            let first_category = usize::from(formula.contains(".0"));
            let mut draw = || {
                let cells = std::iter::repeat_with(|| (rng.usize(first_category..4), rng.usize(..ITEMS)));
                cells.unique().take(formula.matches('@').count()).collect_vec()
            };
            let says_something =
                |cells: &[(usize, usize)]| first_category == 1 || cells[1..].iter().all(|cell| cell.0 != cells[0].0);
            let is_true =
                |cells: &Vec<(usize, usize)>| holds(&cells.iter().map(|cell| cell.1 * 5).collect_vec(), steps);
            let cells =
                std::iter::repeat_with(&mut draw).find(|cells| is_true(cells) && says_something(cells)).unwrap();
            let (labels, number) =
                (cells.iter().map(|&(column, row)| &columns[column][row]).collect_vec(), (steps * 5).to_string());
            let bracketed = labels.iter().map(|label| format!("[{label}]"));
            formulas.push(formula.replace('#', &number).split('@').map(str::to_owned).interleave(bracketed).join(""));
            let wording = &self.wordings[kind][rng.usize(..2)];
            let mut words = wording.iter().map(|part| match *part {
                Part::Word(ref word) => word.clone(),
                Part::Mention(index) if rng.bool() => format!("{} {}", self.articles[cells[index].0], labels[index]),
                Part::Mention(index) => labels[index].clone(),
                Part::Number => number.clone(),
            });
            clues.push(words.join(" ") + ".");
        }
        let categories =
            self.stock.iter().zip(&lists).map(|((name, _), items)| json!({ "name": name, "items": items }));
        let solution = (0..ITEMS).map(|row| columns.iter().map(|column| &column[row]).collect_vec());
        json!({ "id": id.to_string(), "categories": categories.collect_vec(), "clues": clues, "solution": solution.collect_vec() })
    }
}
