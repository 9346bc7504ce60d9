//! What the play page's template shows of a deal.

use askama::Template;
use fastrand::Rng;
use itertools::Itertools;

use super::deal::{Cell, Deal, letter};
use crate::arcade::Quirks;

#[derive(Template)]
#[template(path = "arcade/logic/pages/play.html")]
pub(super) struct PlayPage<'a> {
    deal: &'a Deal,
    id: &'a str,
    delays: f64,
    columns: Vec<Column<'a>>,
    across: Vec<Column<'a>>,
    /// Each category down the side, with those that it meets.
    down: Vec<(Column<'a>, Vec<Column<'a>>)>,
    label_arrays: Vec<LabelArray>,
    cells: Vec<Cell>,
    clues: Vec<Clue<'a>>,
}

#[derive(Clone)]
struct Column<'a> {
    position: usize,
    letter: char,
    name: &'a str,
    items: &'a [String],
}

struct LabelArray {
    name: String,
    literals: Vec<String>,
}

struct Clue<'a> {
    /// In the clue's id. As on the real page, it is not the number shown.
    key: usize,
    text: &'a str,
}

impl<'a> PlayPage<'a> {
    pub fn new(deal: &'a Deal, quirks: &Quirks) -> Self {
        let columns = deal.puzzle.categories().iter().enumerate().map(|(position, category)| Column {
            position,
            letter: letter(position),
            name: category.name(),
            items: category.items(),
        });
        let columns = columns.collect_vec();
        // With three categories, the real page still has a fourth array, of one empty string.
        let label_arrays = (1..4).map(|position| LabelArray {
            name: format!("label{}_ary", letter(position).to_ascii_lowercase()),
            literals: columns
                .get(position)
                .map_or(vec![String::new()], |column| column.items.iter().map(|label| script_literal(label)).collect()),
        });
        let mut keys = (1..=deal.puzzle.clues().len() * 2).collect_vec();
        Rng::with_seed(deal.magic.into()).shuffle(&mut keys);
        Self {
            deal,
            id: &deal.id,
            delays: quirks.delays,
            across: columns[1..].to_vec(),
            down: deal
                .bands()
                .into_iter()
                .map(|(side, tops)| (columns[side].clone(), columns[tops].to_vec()))
                .collect(),
            label_arrays: label_arrays.collect(),
            cells: deal.cells().collect(),
            clues: deal.puzzle.clues().iter().zip(keys).map(|(text, key)| Clue { key, text }).collect(),
            columns,
        }
    }
}

/// The inside of a JavaScript string that cannot end its script. Apostrophes are escaped as on the real page.
fn script_literal(label: &str) -> String {
    let json = serde_json::Value::from(label).to_string();
    json[1..json.len() - 1].replace('<', "\\u003c").replace('\'', "\\'")
}
