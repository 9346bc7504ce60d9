//! The values of a category's labels, in a common unit.

use itertools::Itertools;

use super::{
    label::{Column, Label, related},
    quantity::Quantity,
    tokens::Kind,
};
use crate::puzzles::logic::{Heuristics, constraint::close, heuristics::Unit};

const DAY: f64 = 86_400.0;
const INCH: f64 = 0.0254;

/// What kind of thing a category's labels are.
#[derive(Debug, Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Shape {
    Number,
    Money,
    Ordinal,
    Year,
    Date,
    Clock,
    /// Words, by how many letters they have.
    Spelling,
    /// Words, in the order listed.
    List,
}

/// One way to measure a category.
#[derive(Debug, Clone)]
pub(crate) struct Measure {
    pub values: Vec<f64>,
    pub unit: Option<Unit>,
}

impl Measure {
    pub fn is_evenly_spaced(&self) -> bool {
        let sorted: Vec<_> = self.values.iter().copied().sorted_by(f64::total_cmp).collect();
        let step = sorted[1] - sorted[0];
        step > 0.0 && sorted.windows(2).all(|pair| close(pair[1] - pair[0], step))
    }

    /// The distinct distances between its values, ascending.
    pub fn differences(&self) -> Vec<f64> {
        let all = self.values.iter().cartesian_product(&self.values).map(|(high, low)| high - low);
        all.filter(|&difference| difference > 0.0)
            .sorted_by(f64::total_cmp)
            .dedup_by(|&one, &other| close(one, other))
            .collect()
    }
}

/// `None` unless the labels are all quantities of one kind.
pub(super) fn of_figures(column: &Column, heuristics: &Heuristics) -> Option<(Shape, Vec<Measure>)> {
    let labels = &column.labels;
    let quantities: Vec<_> = labels.iter().map(|label| Some(label.figure.as_ref()?.quantity)).collect::<Option<_>>()?;
    // The hour of "12 noon" among times, if nothing is known of "noon".
    let has_colon =
        !heuristics.grammar.is_english && quantities.iter().any(|quantity| matches!(quantity, Quantity::Colon(_)));
    let as_time = |quantity| {
        if let (Quantity::Number(hour), true) = (quantity, has_colon) { Quantity::Colon(hour * 60.0) } else { quantity }
    };
    let quantities = quantities.into_iter().map(as_time).collect_vec();
    match quantities[0] {
        Quantity::Number(_) | Quantity::Money(_) => amounts(column, heuristics),
        Quantity::Date { .. } => Some((Shape::Date, dates(&quantities)?)),
        _ => in_sequence(&quantities, labels[0].figure.as_ref()?.unit.as_ref()),
    }
}

/// For labels with words that are not understood, such as "May 30, June 6, June 13": their numbers rise by one amount,
/// except that they may start again once.
pub(super) fn in_even_steps(column: &Column) -> Option<(Shape, Vec<Measure>)> {
    let numbers: Vec<f64> =
        column.labels.iter().map(|label| label.figure.as_ref()?.quantity.amount()).collect::<Option<_>>()?;
    let rises = numbers.windows(2).map(|pair| pair[1] - pair[0]).filter(|&rise| rise > 0.0).collect_vec();
    let is_even =
        rises.len() >= 2 && rises.len() + 2 >= numbers.len() && rises.iter().all(|&rise| close(rise, rises[0]));
    let values = || (0u8..).take(numbers.len()).map(|place| numbers[0] + f64::from(place) * rises[0]).collect();
    is_even.then(|| (Shape::Number, vec![Measure { values: values(), unit: None }]))
}

fn amounts(column: &Column, heuristics: &Heuristics) -> Option<(Shape, Vec<Measure>)> {
    let (labels, years) = (&column.labels, &heuristics.grammar.years);
    // Odds such as "5-1" and "7-1" differ only in their first number.
    let ends_alike = labels.iter().map(Label::suffix).all_equal();
    let first_number = |label: &Label| Some((label.figure.as_ref().filter(|_| ends_alike)?.quantity.amount()?, None));
    let read: Vec<_> =
        labels.iter().map(|label| amount(label, heuristics).or_else(|| first_number(label))).collect::<Option<_>>()?;
    let mut values: Vec<f64> = read.iter().map(|(value, _)| *value).collect();
    let measure = |values, unit| vec![Measure { values, unit }];

    let has_era = |label: &Label| [&years.before_era, &years.era].iter().any(|era| era.is_match(label.tokens.lower()));
    if labels.iter().any(has_era) || looks_like_years(column, &values, heuristics) {
        for (value, label) in values.iter_mut().zip(labels) {
            *value *= if years.before_era.is_match(label.tokens.lower()) { -1.0 } else { 1.0 };
        }
        return Some((Shape::Year, measure(values, Some(Unit::new("months", 12.0)))));
    }
    // "DM-500" and "FC-520" are names that happen to hold numbers.
    if !labels.iter().map(Label::prefix).all_equal() {
        return None;
    }
    // "€1.500" beside "€800" may be fifteen hundred.
    let has_three_decimals = |label: &Label| {
        label.tokens.lower().rsplit_once('.').is_some_and(|(_, end)| end.len() == 3 && end.parse::<u16>().is_ok())
    };
    if labels[0].tokens.at(0) == "$" && !labels.iter().map(has_three_decimals).all_equal() {
        return None;
    }
    let shape = if read.iter().flat_map(|(_, unit)| unit).any(|unit| unit.measures == "money") {
        Shape::Money
    } else {
        Shape::Number
    };
    let Some(units) = read.iter().map(|(_, unit)| unit.as_ref()).collect::<Option<Vec<_>>>() else {
        // Without knowing the units, "512 pips" and "1 pop" cannot be put in order.
        let is_alike = read.iter().all(|(_, unit)| unit.as_ref().is_none_or(|unit| unit.measures != "money"))
            && ends_alike_but_for_one(labels, &values);
        return is_alike.then(|| (shape, measure(values, None)));
    };
    // "45 minutes" beside "1 hour"
    for (value, unit) in values.iter_mut().zip(&units) {
        *value *= (unit.measures == units[0].measures).then(|| unit.size / units[0].size)?;
    }
    Some((shape, measure(values, Some(units[0].clone()))))
}

/// A first label of 1 may differ, as "1 person" does from "2 people".
fn ends_alike_but_for_one(labels: &[Label], values: &[f64]) -> bool {
    let plurals = labels.iter().skip(usize::from(close(values[0], 1.0)));
    plurals.map(Label::suffix).tuple_windows().all(|(one, other)| related(one, other))
}

/// A label's amount and unit, adding up a second part as in "5 ft 6 inches" or 5'6".
fn amount(label: &Label, heuristics: &Heuristics) -> Option<(f64, Option<Unit>)> {
    let (figure, tokens) = (label.figure.as_ref()?, &label.tokens);
    let value = figure.quantity.amount()?;
    if let Quantity::Money(_) = figure.quantity {
        return Some((value, Some(Unit::new("money", 1.0))));
    }
    let second_at = (figure.run.end..tokens.len()).find(|&index| tokens.is(index, Kind::Number));
    let second = second_at.and_then(|start| Quantity::at(tokens, start, &heuristics.grammar));
    if tokens.at(figure.run.end) == "'" {
        let inches = second.and_then(|(inches, _)| inches.amount()).unwrap_or(0.0);
        return Some((value * 12.0 + inches, Some(Unit::new("length", INCH))));
    }
    let Some((part, end)) = second else { return Some((value, figure.unit.clone())) };
    let unit = figure.unit.as_ref()?;
    let part_size = match heuristics.vocabulary.unit(tokens.rest(end)) {
        Some((_, part_unit)) => (part_unit.measures == unit.measures).then_some(part_unit.size)?,
        None => (tokens.at(end) == "in").then_some(INCH)?,
    };
    Some((value + part.amount()? * part_size / unit.size, Some(unit.clone())))
}

fn looks_like_years(column: &Column, values: &[f64], heuristics: &Heuristics) -> bool {
    let named =
        heuristics.grammar.is_english && column.name.words().any(|word| matches!(word, "year" | "years" | "decades"));
    let plausible = if named { 300.0..=9999.0 } else { 1500.0..=2100.0 };
    let bare = |label: &Label| matches!(label.suffix(), "" | "s" | "'s") && label.tokens.at(0).parse::<u16>().is_ok();
    column.labels.iter().all(bare) && values.iter().all(|value| plausible.contains(value))
}

/// Ordinals, times of day and weekdays.
fn in_sequence(quantities: &[Quantity], unit: Option<&Unit>) -> Option<(Shape, Vec<Measure>)> {
    let values = quantities.iter().map(|&quantity| match (quantities[0], quantity) {
        (Quantity::Ordinal(_), Quantity::Ordinal(value))
        | (Quantity::Clock(_), Quantity::Clock(value))
        | (Quantity::Colon(_), Quantity::Colon(value)) => Some(value),
        (Quantity::Weekday(_), Quantity::Weekday(day)) => Some(day.into()),
        _ => None,
    });
    let values: Vec<f64> = values.collect::<Option<_>>()?;
    let cyclic =
        |period, seconds| Measure { values: unwrapped(&values, period), unit: Some(Unit::new("time", seconds)) };
    Some(match quantities[0] {
        Quantity::Clock(_) => (Shape::Clock, vec![cyclic(1440.0, 60.0)]),
        Quantity::Colon(_) => {
            let period = if values.iter().any(|&minutes| minutes >= 780.0) { 1440.0 } else { 720.0 };
            (Shape::Clock, vec![cyclic(period, 60.0), cyclic(period, 1.0)])
        }
        Quantity::Weekday(_) => {
            let mut days = cyclic(7.0, DAY);
            // A Sunday that is listed last ends the week.
            days.values.last_mut().filter(|day| **day == 0.0).into_iter().for_each(|sunday| *sunday = 7.0);
            (Shape::Date, vec![days])
        }
        _ => (Shape::Ordinal, vec![Measure { values, unit: unit.cloned() }]),
    })
}

fn dates(quantities: &[Quantity]) -> Option<Vec<Measure>> {
    let parts = quantities.iter().map(|&quantity| match quantity {
        Quantity::Date { year, month, day } => Some((year, month, day)),
        _ => None,
    });
    let parts: Vec<_> = parts.collect::<Option<_>>()?;
    let months: Vec<f64> =
        parts.iter().map(|&(year, month, _)| f64::from(year.unwrap_or(0)) * 12.0 + f64::from(month)).collect();
    let mut by_month = Measure { values: unwrapped(&months, 12.0), unit: Some(Unit::new("months", 1.0)) };
    // "August, December, March" is likelier in alphabetical order than running past New Year.
    if !by_month.is_evenly_spaced() && parts.iter().all(|(_, _, day)| day.is_none()) {
        by_month.values = months;
    }
    let by_day = |unstated_year: i16, period| {
        let days = parts.iter().map(|&(year, month, day)| {
            let year = year.map_or(Ok(unstated_year), i16::try_from).ok()?;
            let date = jiff::civil::Date::new(year, month.try_into().ok()?, day?.try_into().ok()?).ok()?;
            Some(date.duration_since(jiff::civil::Date::ZERO).as_secs_f64() / DAY)
        });
        let days: Vec<f64> = days.collect::<Option<_>>()?;
        Some(Measure { values: unwrapped(&days, period), unit: Some(Unit::new("time", DAY)) })
    };
    // Only a label of February 29 tells us that the year is a leap year.
    Some(by_day(2001, 365.0).or_else(|| by_day(2000, 366.0)).into_iter().chain([by_month]).collect())
}

/// Carries a list that runs past midnight or New Year into the next turn of its cycle.
fn unwrapped(values: &[f64], period: f64) -> Vec<f64> {
    let (first, last) = (values[0], values[values.len() - 1]);
    let drops: Vec<_> = values.windows(2).positions(|pair| pair[1] < pair[0]).collect();
    let &[drop] = &drops[..] else { return values.to_vec() };
    let carried: Vec<_> =
        values.iter().enumerate().map(|(index, value)| if index > drop { value + period } else { *value }).collect();
    // A list in no order can have one drop too, but then carrying it leaves a gap wider than any other.
    let joint = carried[drop + 1] - carried[drop];
    let widest = values.windows(2).map(|pair| pair[1] - pair[0]).fold(first - last, f64::max);
    if last < first && joint > 0.0 && joint <= widest { carried } else { values.to_vec() }
}
