//! Reads a skeleton by a learned form.
//!
//! A pattern names only a few words, so a form must also account for the rest. None may be a word that tells forms
//! apart. With a grammar, none may be one that it knows to be telling, or one that is not English.

use std::cell::OnceCell;

use itertools::Itertools;
use smallvec::SmallVec;

use super::{
    Clue, Reader, Reading, Source, Trust, axis,
    claim::{Claim, Taught},
    link,
    mentions::Skeleton,
    offset::Offset,
    sense::{self, Amount},
    tokens::{Kind, Tokens},
    unknown,
};
use crate::puzzles::logic::{
    Constraint, Item,
    heuristics::{
        forms::{Fitting, LearnedForms, NUMBER, Role},
        meaning::{self, Meaning},
        outline::{COMPARATIVE, NEGATION, Telling},
        template::{WordSet, set_of},
    },
};

/// A skeleton as learned patterns see it.
pub(super) fn words<'a>(tokens: &'a Tokens<'_>) -> SmallVec<[&'a str; 32]> {
    let word = |index| match tokens.at(index) {
        _ if tokens.is_amount(index) => NUMBER,
        NUMBER => "no",
        word => word,
    };
    (0..tokens.len()).map(word).collect()
}

pub(super) fn read(reader: &Reader<'_>, clue: &Tokens, skeleton: &Skeleton) -> Option<Clue> {
    if link::has_a_doubtful_number(reader, skeleton) {
        return None;
    }
    let tokens = Tokens::of_skeleton(&skeleton.text);
    let (words, telling) = (words(&tokens), OnceCell::new());
    let telling = || telling.get_or_init(|| reader.heuristics.telling(&skeleton.text, true));
    let mut fitting =
        reader.heuristics.forms.iter().flat_map(|forms| forms.fitting(&words).map(move |fitting| (forms, fitting)));
    let (forms, fitting) =
        fitting.find_map(|(forms, fitting)| Some((forms, accounted_for(reader, &tokens, telling(), fitting)?)))?;
    let read = Clue::new(readings(reader, &tokens, &skeleton.items, &fitting), Source::Learned)?;
    with_new_words(reader, clue, &tokens, (forms, fitting.new), read)
}

fn indices(set: WordSet) -> impl Iterator<Item = usize> {
    (0..(WordSet::BITS - set.leading_zeros()) as usize).filter(move |index| set >> index & 1 == 1)
}

/// `None` if a telling word is left over. A form that leaves its direction open accounts for one comparative.
fn accounted_for<'a>(
    reader: &Reader<'_>,
    tokens: &Tokens,
    telling: &Telling<'_>,
    mut fitting: Fitting<'a>,
) -> Option<Fitting<'a>> {
    let mut takes_comparative = fitting.entry.meaning.has_direction() && fitting.entry.on.is_empty();
    for (span, sign) in telling {
        let run = set_of(tokens.run(span));
        let is_filler =
            |index| reader.heuristics.grammar.words.is_filler(tokens.at(index)) && tokens.at(index) != "who";
        let may_own =
            *sign != COMPARATIVE || matches!(fitting.entry.meaning.kind, meaning::Kind::Order | meaning::Kind::Offset);
        if may_own && run & fitting.own != 0 && indices(run & !fitting.own).all(is_filler) {
            continue;
        }
        let negates = *sign == NEGATION
            && !reader.is_english()
            && fitting.entry.meaning.kind == meaning::Kind::Same
            && !fitting.is_negated;
        if negates || *sign == COMPARATIVE && std::mem::take(&mut takes_comparative) {
            fitting.is_negated = negates;
            (fitting.own, fitting.new, fitting.telling) =
                (fitting.own | run, fitting.new & !run, fitting.telling & !run);
        } else if reader.is_english() {
            return None;
        }
    }
    (fitting.telling == 0).then_some(fitting)
}

fn with_new_words(
    reader: &Reader<'_>,
    clue: &Tokens,
    tokens: &Tokens,
    (forms, new): (&LearnedForms, WordSet),
    read: Clue,
) -> Option<Clue> {
    if new == 0 {
        return Some(read);
    }
    if !reader.is_english() {
        let unknown_words = indices(new).map(|index| tokens.at(index).to_owned()).collect_vec();
        let mut read = read;
        if let (&[Reading { constraint: Constraint::Same(one, other), .. }], true) =
            (&read.readings[..], unknown_words.iter().any(|word| forms.is_like_a_negation(word)))
        {
            read.readings.push(Constraint::Different(one, other).into());
        }
        return forms.meets_new_words.then_some(Clue { trust: Trust::Guessed, unknown_words, ..read });
    }
    let unknown = unknown::among(reader, clue, tokens, indices(new));
    let is_assumed = unknown.has_english() && read.may_match_up();
    let read = if is_assumed { Clue { trust: Trust::Assumed, unknown_words: unknown.english, ..read } } else { read };
    unknown.strange.is_empty().then_some(read)
}

fn readings(reader: &Reader<'_>, tokens: &Tokens, items: &[Item], fitting: &Fitting<'_>) -> Vec<Reading> {
    let (entry, meaning) = (fitting.entry, &fitting.entry.meaning);
    if !meaning.kind.needs_an_axis() {
        let different = Meaning::new(meaning::Kind::Different, vec![1, 2]);
        let meaning = if fitting.is_negated { &different } else { meaning };
        return Vec::from_iter(sense::constraint(meaning, items, None, None).map(Reading::from));
    }
    if let (&[first, second], true, None) = (items, meaning.has_direction(), meaning.steps) {
        let claim = (first != second).then(|| claim(reader, tokens, [first, second], fitting)).flatten();
        return claim.map_or_else(Vec::new, |claim| axis::readings(reader, &claim));
    }
    let on_each = reader.usual_axes().iter().filter_map(|scale| {
        let mut meaning = meaning.clone();
        if entry.direction(scale.family().into())? != (meaning.mentions[0] == 1) && meaning.has_direction() {
            meaning.mentions.reverse();
        }
        sense::constraint(&meaning, items, Some(scale), Amount::of(reader, tokens, scale).as_ref())
    });
    on_each.map(Reading::from).collect()
}

/// English can also put an amount in words, and its comparatives depend on more than a category's family.
fn claim<'a>(reader: &Reader<'a>, tokens: &'a Tokens, items: [Item; 2], fitting: &Fitting<'a>) -> Option<Claim<'a>> {
    let (text, entry) = (tokens.lower(), fitting.entry);
    let has_amount = entry.meaning.kind == meaning::Kind::Offset;
    let (_, gap, tail) = link::around_mentions(text)?;
    if reader.is_english()
        && let Some(claim) = Claim::find(reader, gap, tail, items).filter(Claim::has_comparative)
    {
        let is_sure = !claim.may_be_plain && (claim.offset.is_some() || !has_amount);
        return is_sure.then(|| claim.taught(Taught { entry, words: String::new() }));
    }
    let deciding = indices(if entry.on.is_empty() { fitting.new | fitting.own } else { fitting.own });
    let words = deciding.filter(|&index| tokens.is(index, Kind::Word)).map(|index| tokens.at(index));
    let words =
        words.filter(|word| reader.heuristics.forms.iter().all(|forms| forms.may_give_a_direction(word))).join("|");
    let offset =
        if has_amount { Some(Offset::in_digits(tokens, reader.heuristics)?) } else { amount_in_words(reader, gap) };
    Some(Claim::of_form(reader, text, items, offset).taught(Taught { entry, words }))
}

/// With no grammar, a word that was learned as an amount may be one here, or mean something else.
fn amount_in_words(reader: &Reader<'_>, gap: &str) -> Option<Offset> {
    let (span, amount) = reader.heuristics.vocabulary.offset(gap).filter(|_| !reader.is_english())?;
    let offset =
        Offset::in_digits(&Tokens::of_skeleton(&format!("{}{}", amount.size, &gap[span.end..])), reader.heuristics)?;
    Some(Offset { may_be_absent: true, ..offset })
}

/// A clue with a word that was only ever met in clues that say nothing. It may still say something here.
pub(super) fn idle(reader: &Reader<'_>, clue: &Tokens) -> Option<Clue> {
    let is_idle = |word| reader.heuristics.forms.iter().any(|forms| forms.role(word) == Role::Idle);
    let read = clue.words().any(is_idle).then(|| Clue::new(vec![Constraint::Nothing.into()], Source::Learned))??;
    Some(Clue { is_partial: true, ..read })
}
