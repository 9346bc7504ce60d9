//! The kinds of constraint that a learned form can stand for. None of it depends on a language.

use std::{fmt, ops::Not};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The most steps that a wording without a number is tried for, as "next but one" is for 2.
const MAX_STEPS: usize = 3;

/// `a`, `b`, `c` and `d` are the mentions, in the order that a form gives them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Kind {
    /// a is b.
    Same,
    /// No two are the same.
    Different,
    /// a is b or c, and not both.
    Either,
    /// a is b or c, or both.
    AnyOf,
    /// a and b are c and d, in some order.
    Pair,
    /// a is b, or c is d, or both.
    AnyMatch,
    /// a is b, or c is d, and not both.
    OneMatch,
    /// a is b, and c is d.
    BothMatch,
    /// a is more than b.
    Order,
    /// a is more than b, by the clue's number or by some steps.
    Offset,
    /// a and b differ by the clue's number or by some steps.
    Apart,
    /// The clue's number counts the places between a and b.
    Gap,
    /// The places of a and b are both odd or both even.
    SameParity,
    /// a is somewhere between b and c.
    Between,
    /// a is between b and c, and next to both.
    RightBetween,
    /// a is more than b, and less than c.
    InOrder,
    First,
    Last,
    Middle,
    AtAnEnd,
    Odd,
}

/// What a learned form says of the mentions in a clue.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Meaning {
    pub kind: Kind,
    /// Which of the clue's mentions, counted from 1, is a, b, c and d.
    pub mentions: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<usize>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub negated: bool,
    /// It also says that no two of the mentions are the same.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub distinct: bool,
}

/// As `not apart(1, 2) by 1`.
impl fmt::Display for Meaning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (not, steps) = (if self.negated { "not " } else { "" }, self.steps.map(|steps| format!(" by {steps}")));
        write!(formatter, "{not}{}({}){}", self.kind, self.mentions.iter().join(", "), steps.unwrap_or_default())
    }
}

impl Kind {
    /// `None` for any number from 2.
    fn mentions(self) -> Option<usize> {
        match self {
            Self::Different => None,
            Self::First | Self::Last | Self::Middle | Self::AtAnEnd | Self::Odd => Some(1),
            Self::Same | Self::Order | Self::Offset | Self::Apart | Self::Gap | Self::SameParity => Some(2),
            Self::Either | Self::AnyOf | Self::Between | Self::RightBetween | Self::InOrder => Some(3),
            Self::Pair | Self::AnyMatch | Self::OneMatch | Self::BothMatch => Some(4),
        }
    }

    pub fn needs_an_axis(self) -> bool {
        use Kind::*;
        !matches!(self, Same | Different | Either | AnyOf | Pair | AnyMatch | OneMatch | BothMatch)
    }
}

impl Meaning {
    /// Everything that a clue with so many mentions, and with or without a number, is tried for. A comparison is
    /// followed at once by its reverse.
    pub fn all(mentions: usize, has_number: bool) -> Vec<Self> {
        use Kind::*;
        let each = |kinds: &[Kind], orders: &[&[usize]]| {
            let meaning = |(&kind, order): (&Kind, &&[usize])| Self::new(kind, order.to_vec());
            kinds.iter().cartesian_product(orders).map(meaning).collect_vec()
        };
        let negated = |all: Vec<Self>| all.into_iter().map(|meaning| Self { negated: true, ..meaning }).collect_vec();
        let distinct = |all: Vec<Self>| all.into_iter().map(|meaning| Self { distinct: true, ..meaning }).collect_vec();
        let by = |steps, all: Vec<Self>| all.into_iter().map(move |meaning| Self { steps: Some(steps), ..meaning });
        let lists = match mentions {
            1 => {
                let places = each(&[First, Last, Middle, AtAnEnd, Odd], &[&[1]]);
                vec![places.clone(), negated(places)]
            }
            2 => {
                let (one_way, both_ways): (&[&[_]], &[&[_]]) = (&[&[1, 2]], &[&[1, 2], &[2, 1]]);
                let beside = by(1, each(&[Apart], one_way)).collect_vec();
                let sized = || [each(&[Offset], both_ways), each(&[Apart], one_way)].concat();
                vec![
                    each(&[Same, SameParity], one_way),
                    each(&[Order], both_ways),
                    negated([each(&[Order], both_ways), each(&[SameParity], one_way), beside.clone()].concat()),
                    distinct(negated(beside)),
                    match has_number {
                        true => [sized(), each(&[Gap], one_way)].concat(),
                        false => (1..=MAX_STEPS).flat_map(|steps| by(steps, sized())).collect(),
                    },
                ]
            }
            3 => {
                let subjects: &[&[_]] = &[&[1, 2, 3], &[2, 1, 3], &[3, 1, 2]];
                vec![
                    each(&[Either, AnyOf, Between, RightBetween, InOrder], subjects),
                    each(&[InOrder], &[&[1, 3, 2], &[2, 3, 1], &[3, 2, 1]]),
                    negated(each(&[AnyOf, Between], subjects)),
                    distinct(negated(each(&[Between], subjects))),
                ]
            }
            4 => vec![
                each(&[Pair], &[&[1, 2, 3, 4], &[1, 3, 2, 4], &[1, 4, 2, 3]]),
                each(&[AnyMatch, OneMatch, BothMatch], &[&[1, 2, 3, 4]]),
                negated(each(&[OneMatch, BothMatch], &[&[1, 2, 3, 4]])),
            ],
            _ => Vec::new(),
        };
        let different = (mentions > 1).then(|| Self::new(Different, (1..=mentions).collect()));
        different.into_iter().chain(lists.concat()).collect()
    }

    pub fn new(kind: Kind, mentions: Vec<usize>) -> Self {
        Self { kind, mentions, steps: None, negated: false, distinct: false }
    }

    /// Whether it names each of `count` mentions once, and its kind takes that many.
    pub fn suits(&self, count: usize) -> bool {
        self.mentions.iter().copied().sorted().eq(1..=count)
            && self.kind.mentions().map_or(count > 1, |own| own == count)
    }

    pub fn takes_a_number(&self) -> bool {
        matches!(self.kind, Kind::Offset | Kind::Apart | Kind::Gap) && self.steps.is_none()
    }

    /// Whether it puts one mention above the other. Which one that is can depend on the category.
    pub fn has_direction(&self) -> bool {
        matches!(self.kind, Kind::Order | Kind::Offset) && !self.negated
    }
}
