//! Which games, and which of their variants, the user's options ask for.

use std::{fmt::Display, str::FromStr};

use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

use super::{Game, Options, Plan, Solvable};
use crate::{arcade::GamePages, human, settings::Settings, sites::LevelNumber};

/// A flag, a variant or a corpus that a game does not have or take.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotOffered(pub String);

/// Refuses a flag that the game does not take.
pub fn check_flags(game: &dyn Solvable, given: impl IntoIterator<Item = &'static str>) -> Result<(), NotOffered> {
    let other = given.into_iter().find(|flag| !game.takes(flag));
    other.map_or(Ok(()), |flag| Err(NotOffered(format!("{} takes no --{flag}", game.name()))))
}

/// Of games that the user did not name, those that lack what was asked of all are left out, unless every one does.
pub fn plans(
    games: &[&'static dyn Game],
    are_named: bool,
    settings: &Settings,
    options: impl Fn(&dyn Game) -> Result<Options>,
) -> Result<Vec<(&'static dyn Game, Plan)>> {
    let (mut plans, mut left_out, common_variants) = (Vec::new(), Vec::new(), settings.game("default")?.variants);
    for &game in games {
        let options = options(game)?;
        let is_asked_of_all = options.flags().next().is_some() || options.variants == common_variants;
        match check_flags(game, options.flags()).map_err(Into::into).and_then(|()| game.plan(settings, &options)) {
            Err(why) if !are_named && is_asked_of_all && why.is::<NotOffered>() => left_out.push(why),
            plan => plans.push((game, plan?)),
        }
    }
    if plans.is_empty() && !left_out.is_empty() {
        return Err(left_out.remove(0));
    }
    left_out.iter().for_each(|why| tracing::debug!("leaving a game out: {why}"));
    Ok(plans)
}

/// A corpus is dealt by the game whose puzzles it has. The others make up their own.
pub fn arcade_pages(games: &[&dyn Game], settings: &Settings, options: &Options) -> Result<Vec<GamePages>> {
    let (mut pages, mut misfits) = (Vec::new(), Vec::new());
    for game in games {
        pages.push(match game.arcade_pages(settings, options) {
            Err(why) if why.is::<NotOffered>() => {
                misfits.push(why);
                game.arcade_pages(settings, &options.clone().without("corpus"))?
            }
            own => own?,
        });
    }
    let takers = games.iter().filter(|game| game.takes("corpus")).count();
    if takers > 0 && misfits.len() == takers { Err(misfits.remove(0)) } else { Ok(pages) }
}

/// For a game whose variants are a plain list: the one that a flag names, or else those that the settings allow.
pub(super) fn variants<T: Clone + Display>(
    game: &str,
    all: Vec<T>,
    flag: Option<&str>,
    options: &Options,
) -> Result<Vec<T>, NotOffered> {
    let find = |name: &str, asker: String| {
        let plain = name.replace(' ', "").replace('×', "x");
        let found = all.iter().find(|variant| variant.to_string().eq_ignore_ascii_case(&plain)).cloned();
        found.ok_or_else(|| NotOffered(format!("{asker} {name:?}; choose from {}", all.iter().join(", "))))
    };
    let mut chosen = match flag {
        Some(name) => vec![find(name, format!("{game} has no"))?],
        None if options.variants.is_empty() => all.clone(),
        None => options
            .variants
            .iter()
            .map(|name| find(name, format!("games.{game}.variants has")))
            .collect::<Result<_, _>>()?,
    };
    Rng::with_seed(options.seed).shuffle(&mut chosen);
    if chosen.is_empty() { Err(NotOffered(format!("sites.{game} lists no size"))) } else { Ok(chosen) }
}

/// For a game whose variants have a size, a difficulty or both: those that have all that the flags name, or else those
/// that the settings allow.
pub(super) fn by_parts<T: Clone + Display>(
    game: &str,
    all: Vec<T>,
    flags: &[Option<&str>],
    options: &Options,
) -> Result<Vec<T>, NotOffered> {
    let find = |name: &str, asker: String| {
        let found = all.iter().positions(|variant| has_parts(variant, name)).collect_vec();
        let names = all.iter().map(T::to_string).collect_vec();
        let parts = (0..2).map(|place| names.iter().filter_map(|own| own.split(' ').nth(place)).unique().join(", "));
        let choices = parts.filter(|list| !list.is_empty()).join(" and from ");
        if found.is_empty() { Err(NotOffered(format!("{asker} {name:?}; choose from {choices}"))) } else { Ok(found) }
    };
    let places = match flags.iter().flatten().join(" ") {
        asked if !asked.is_empty() || options.variants.is_empty() => find(&asked, format!("{game} has no"))?,
        _ => options
            .variants
            .iter()
            .map(|name| find(name, format!("games.{game}.variants has")))
            .flatten_ok()
            .try_collect()?,
    };
    let mut chosen = places.into_iter().map(|place| all[place].clone()).collect_vec();
    Rng::with_seed(options.seed).shuffle(&mut chosen);
    Ok(chosen)
}

/// Whether each word of a name, such as "4x7 easy", is one of a variant's.
pub(super) fn has_parts(variant: impl Display, name: &str) -> bool {
    let (own, name) =
        (variant.to_string(), name.to_lowercase().replace('×', "x").replace(" x ", "x").replace("very ", "very-"));
    name.split_whitespace().all(|word| own.split(' ').contains(word))
}

/// Levels in order, from the one that a flag names, or else those that the settings allow.
pub(super) fn levels(
    game: &str,
    last: usize,
    flag: Option<usize>,
    options: &Options,
) -> Result<Vec<LevelNumber>, NotOffered> {
    let checked = |name: &str, asker: String| {
        let number = name.parse().ok().map(|LevelNumber(number)| number).filter(|number| (1..=last).contains(number));
        number.ok_or_else(|| NotOffered(format!("{asker} {name:?}; choose from level 1 to level {last}")))
    };
    let numbers: Vec<_> = match flag {
        Some(first) => {
            (checked(&LevelNumber(first).to_string(), format!("{game} has no"))?..=last).chain(1..first).collect()
        }
        None if options.variants.is_empty() => (1..=last).collect(),
        None => options
            .variants
            .iter()
            .map(|name| checked(name, format!("games.{game}.variants has")))
            .collect::<Result<_, _>>()?,
    };
    Ok(numbers.into_iter().map(LevelNumber).collect())
}

/// The one that a flag names, or else the game's usual one.
pub(super) fn strategy<T>(game: &str, flag: Option<&str>) -> Result<T, NotOffered>
where
    T: Default + FromStr + strum::IntoEnumIterator + Display,
{
    let parse =
        |name| human::choice(name).map_err(|names| NotOffered(format!("{game} has no strategy {name:?}; {names}")));
    flag.map_or(Ok(T::default()), parse)
}
