//! Clues written as formulas, for where the English defeats the reader. docs/reference/clues.md lists them.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{
    Reader, equation,
    label::{Column, related},
    offset::Offset,
    scale::Scale,
    sizing::Sizing,
};
use crate::puzzles::logic::{
    Item,
    constraint::{Between, Comparison, Constraint, Count, Gap},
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
        (Formula::Between, r"@AXIS between @AXIS and @AXIS(?P<sign>, in order)?"),
        (Formula::Same, r"@(?:\.(?:[^@=!<>*+-]|-[a-z])+?)? = @(?:\.[a-z ]+)?"),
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

/// Formulas inside formulas go no deeper than this.
const MAX_DEPTH: usize = 8;

pub(super) fn is_formula(clue: &str) -> bool {
    let is_formal = |word| matches!(word, "" | "all" | "any" | "different" | "even" | "exactly" | "if" | "not" | "odd");
    clue.split_once('[').is_some_and(|(opening, _)| opening.split(|sign: char| !sign.is_alphabetic()).all(is_formal))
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
    statements(reader, &skeleton, &mut &items[..], MAX_DEPTH).map(Constraint::all)
}

/// Those that `;` separates. Each takes its own from the front of the `items`.
fn statements(reader: &Reader<'_>, skeleton: &str, items: &mut &[Item], depth: usize) -> Option<Vec<Constraint>> {
    let (depth, mut open) = (depth.checked_sub(1)?, 0);
    let parts = skeleton.split(|sign| {
        open += i32::from(sign == '(') - i32::from(sign == ')');
        sign == ';' && open == 0
    });
    let parts: Vec<_> = parts.map(|part| statement(reader, part.trim(), items, depth)).collect::<Option<_>>()?;
    (parts.len() <= Count::MAX_PARTS).then_some(parts)
}

fn statement(reader: &Reader<'_>, skeleton: &str, items: &mut &[Item], depth: usize) -> Option<Constraint> {
    let mut inner = |text| statements(reader, text, items, depth);
    if let Some((condition, result)) = skeleton.strip_prefix("if ").and_then(|rest| rest.split_once(" then ")) {
        return Some(Constraint::all(inner(condition)?).implies(Constraint::all(inner(result)?)));
    }
    let (name, inside) = skeleton.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or_default();
    match name.split_whitespace().collect_vec()[..] {
        ["not"] => Some(Constraint::all(inner(inside)?).negated()),
        ["any"] => Some(Constraint::any(inner(inside)?)),
        ["exactly", count] => {
            let parts = inner(inside)?;
            Some(Constraint::exactly(count.parse().ok().filter(|&count| count <= parts.len())?, parts))
        }
        _ => {
            let own = items.split_off(..skeleton.matches('@').count())?;
            listed(reader, skeleton, own).or_else(|| equation::read(reader, skeleton, own))
        }
    }
}

/// One of [`FORMULAS`].
fn listed(reader: &Reader<'_>, skeleton: &str, items: &[Item]) -> Option<Constraint> {
    let (formula, parts) =
        FORMULAS.iter().find_map(|(formula, pattern)| Some((*formula, pattern.captures(skeleton)?)))?;
    let part = |name| parts.name(name).map_or("", |part| part.as_str());
    let axis = || {
        let names = parts.iter().skip(1).flatten().filter(|part| skeleton[..part.start()].ends_with("@."));
        names.map(|name| category(&reader.columns, name.as_str())).all_equal_value().ok()?
    };
    let scale = || Some(scale_of(reader, axis()?));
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
    Some(match (formula, items) {
        (Formula::Same, &[left, right]) => Constraint::Same(left, right),
        (Formula::Different, &[left, right]) => Constraint::Different(left, right),
        (Formula::Either, &[subject, one, other]) => Constraint::Either(subject, [one, other]),
        (Formula::Neither, &[subject, one, other]) => Constraint::Neither(subject, [one, other]),
        (Formula::Pair, &[a, b, c, d]) => Constraint::Pair([a, b], [c, d]),
        (Formula::AllDifferent, _) => Constraint::AllDifferent(items.to_vec()),
        (Formula::RollCall, _) if items.len() == reader.columns[0].labels.len() => {
            Constraint::AllDifferent(items.to_vec())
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
                in_order: !part("sign").is_empty(),
            })
        }
        (Formula::Value, &[subject]) => {
            let value = label(&reader.columns[axis()?], part("size")).or_else(|| ranked(&scale()?, part("size")))?;
            if part("sign") == "=" { Constraint::Same(subject, value) } else { Constraint::Different(subject, value) }
        }
        _ => return None,
    })
}

fn scale_of(reader: &Reader<'_>, category: usize) -> Scale {
    let column = &reader.columns[category];
    Scale::of_quantities(column, reader.heuristics).unwrap_or_else(|| Scale::of_list(column))
}

pub(super) fn scale_named(reader: &Reader<'_>, name: &str) -> Option<Scale> {
    Some(scale_of(reader, category(&reader.columns, name)?))
}

/// `highest`, or `lowest 2` for the second from the bottom.
fn ranked(scale: &Scale, text: &str) -> Option<Item> {
    let ((end, nth), size) = (text.trim().split_once(' ').unwrap_or((text.trim(), "1")), scale.ranks().len());
    let nth = nth.trim().parse().ok().filter(|nth| (1..=size).contains(nth))?;
    [("lowest", nth - 1), ("highest", size - nth)]
        .into_iter()
        .find(|(own, _)| *own == end)
        .map(|(_, rank)| scale.item_at(rank))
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
