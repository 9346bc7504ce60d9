//! Clues written as formulas, for where the English defeats the reader. docs/logic.md lists them.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{
    Reader,
    label::{Column, related},
    offset::Offset,
    scale::Scale,
    sizing::Sizing,
};
use crate::puzzles::logic::{
    Item,
    constraint::{Between, Comparison, Constraint, Gap},
};

#[derive(Clone, Copy)]
enum Formula {
    Same,
    Different,
    Either,
    Neither,
    Pair,
    AllDifferent,
    RollCall,
    Offset,
    Order,
    Apart,
    Between,
    Value,
}

/// `@` is an item in brackets, `AXIS` a dot and a category's name, and a space any white space.
static FORMULAS: LazyLock<Vec<(Formula, Regex)>> = LazyLock::new(|| {
    let formulas = [
        (Formula::Offset, r"@AXIS = @AXIS (?P<sign>[+-]) (?P<size>[$.0-9][^@]*)"),
        (Formula::Order, r"@AXIS (?P<sign>[<>]) @AXIS"),
        (Formula::Apart, r"\| @AXIS - @AXIS \| = (?P<size>[^@]+)"),
        (Formula::Between, r"@AXIS between @AXIS and @AXIS"),
        (Formula::Same, r"@(?:\.[^@=!]+?)? = @(?:\.[a-z ]+)?"),
        (Formula::Different, r"@(?:\.[^@=!]+?)? != @(?:\.[a-z ]+)?"),
        (Formula::Either, r"@ = @ x?or @"),
        (Formula::Neither, r"@ != @ nor @"),
        (Formula::Pair, r"\{ @ , @ \} = \{ @ , @ \}"),
        (Formula::AllDifferent, r"different \( @ (?:, @ )+\)"),
        (Formula::RollCall, r"all \( @ (?:, @ )+\)"),
        (Formula::Value, r"@AXIS (?P<sign>!?=) (?P<size>[^@]+)"),
    ];
    let compile = |pattern: &str| {
        let pattern =
            pattern.replace("a-z ]", r"a-z\s]").replace(' ', r"\s*").replacen("AXIS", r"\.(?P<axis>[^@=<>!|]+?)", 1);
        Regex::new(&format!("^{}$", pattern.replace("AXIS", r"\.([^@=<>!|]+?)"))).expect("valid pattern")
    };
    formulas.map(|(formula, pattern)| (formula, compile(pattern))).to_vec()
});

pub(super) fn is_formula(clue: &str) -> bool {
    let opening = clue.split_once('[').map(|(opening, _)| opening.replace(' ', ""));
    opening.is_some_and(|opening| matches!(opening.as_str(), "" | "{" | "|" | "all(" | "different("))
}

pub(super) fn read(reader: &Reader<'_>, clue: &str) -> Option<Constraint> {
    let clue = clue.replace("==", "=");
    let mut pieces = clue.trim_end_matches('.').split('[');
    let (mut skeleton, mut items) = (pieces.next()?.to_owned(), Vec::new());
    for piece in pieces {
        let (reference, rest) = piece.split_once(']')?;
        items.push(item(&reader.columns, reference)?);
        skeleton.extend(["@", rest]);
    }
    let (formula, parts) =
        FORMULAS.iter().find_map(|(formula, pattern)| Some((*formula, pattern.captures(&skeleton)?)))?;
    let part = |name| parts.name(name).map_or("", |part| part.as_str());
    let axis = || {
        let names = parts.iter().skip(1).flatten().filter(|part| skeleton[..part.start()].ends_with("@."));
        names.map(|name| category(&reader.columns, name.as_str())).all_equal_value().ok()?
    };
    let scale = || {
        let column = &reader.columns[axis()?];
        Some(Scale::of_quantities(column, reader.heuristics).unwrap_or_else(|| Scale::of_list(column)))
    };
    let compare = |larger, smaller| {
        let scale = scale()?;
        let Sizing { gap, below, .. } = match part("size") {
            "" => Sizing::vague(&scale),
            size => {
                let sizings = Offset::leading(size, reader.heuristics)?.sizings(
                    &scale,
                    &reader.columns[scale.category],
                    reader.heuristics,
                );
                sizings.into_iter().find(|sizing| sizing.assumption.is_none())?
            }
        };
        Some(Comparison { larger, smaller, axis: scale.category, gap, below })
    };
    Some(match (formula, &items[..]) {
        (Formula::Same, &[left, right]) => Constraint::Same(left, right),
        (Formula::Different, &[left, right]) => Constraint::Different(left, right),
        (Formula::Either, &[subject, one, other]) => Constraint::Either(subject, [one, other]),
        (Formula::Neither, &[subject, one, other]) => Constraint::Neither(subject, [one, other]),
        (Formula::Pair, &[a, b, c, d]) => Constraint::Pair([a, b], [c, d]),
        (Formula::AllDifferent, _) => Constraint::AllDifferent(items.clone()),
        (Formula::RollCall, _) if items.len() == reader.columns[0].labels.len() => {
            Constraint::AllDifferent(items.clone())
        }
        (Formula::Offset | Formula::Order, &[left, right]) => {
            Constraint::Compare(if matches!(part("sign"), "+" | ">") {
                compare(left, right)?
            } else {
                compare(right, left)?
            })
        }
        (Formula::Apart, &[left, right]) => {
            let above = compare(left, right)?;
            Constraint::Compare(Comparison {
                gap: Gap::Apart(part("size").to_owned()),
                below: Comparison::either_way(&above.below),
                ..above
            })
        }
        (Formula::Between, &[subject, one, other]) => {
            let scale = scale()?;
            Constraint::Between(Between {
                subject,
                ends: [one, other],
                axis: scale.category,
                ranks: scale.ranks(),
                adjacent: false,
                in_order: false,
            })
        }
        (Formula::Value, &[subject]) => {
            let value = label(&reader.columns[axis()?], part("size"))?;
            if part("sign") == "=" { Constraint::Same(subject, value) } else { Constraint::Different(subject, value) }
        }
        _ => return None,
    })
}

/// `Category.Label`, or a label that only one category has. Both may hold dots of their own.
fn item(columns: &[Column], reference: &str) -> Option<Item> {
    let mut splits = reference.match_indices('.').map(|(at, _)| (&reference[..at], &reference[at + 1..]));
    let qualified = splits.find_map(|(name, text)| label(&columns[category(columns, name)?], text));
    qualified.or_else(|| columns.iter().filter_map(|column| label(column, reference)).exactly_one().ok())
}

/// By its whole name, or else by one word of its name or unit, in the singular or the plural.
fn category(columns: &[Column], name: &str) -> Option<usize> {
    let name = name.trim();
    let only = |test: &dyn Fn(&Column) -> bool| columns.iter().positions(test).exactly_one().ok();
    only(&|column| column.name.lower() == name)
        .or_else(|| only(&|column| column.words().any(|word| related(word, name))))
}

/// By its text, or by its number alone.
fn label(column: &Column, text: &str) -> Option<Item> {
    let text = text.trim().trim_matches('"');
    let number: Option<f64> = text.replace([',', '$'], "").parse().ok();
    let by_text = column.labels.iter().find(|label| label.tokens.lower() == text);
    let by_number = || {
        column.labels.iter().find(|label| {
            number.is_some() && label.figure.as_ref().and_then(|figure| figure.quantity.amount()) == number
        })
    };
    by_text.or_else(by_number).map(|label| label.item)
}
