//! Which games, and which of their variants, the user's options ask for.

use anyhow::Result;
use fastrand::Rng;

use super::{Game, Options, Plan};
use crate::settings::Settings;

/// An option that a game does not have.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unfit(pub String);

/// Refuses a flag that the game does not take.
pub fn check_flags(game: &dyn Game, options: &Options) -> Result<(), Unfit> {
    let given = [
        ("size", options.size.is_some()),
        ("difficulty", options.difficulty.is_some()),
        ("strategy", options.strategy.is_some()),
        ("corpus", options.corpus.is_some()),
        ("words", options.words.is_some()),
        ("scoring", options.scoring.is_some()),
    ];
    let unfit = given.into_iter().find(|(flag, is_given)| *is_given && !game.flags().contains(flag));
    unfit.map_or(Ok(()), |(flag, _)| Err(Unfit(format!("{} takes no --{flag}", game.name()))))
}

/// Of games that the user did not name, those that lack what was asked of all are left out, unless every one does.
pub fn plans(
    games: &[&'static dyn Game],
    are_named: bool,
    settings: &Settings,
    options: impl Fn(&dyn Game) -> Result<Options>,
) -> Result<Vec<(&'static dyn Game, Plan)>> {
    let (mut plans, mut left_out) = (Vec::new(), Vec::new());
    for &game in games {
        let options = options(game)?;
        let has_flags = [&options.size, &options.difficulty, &options.strategy].iter().any(|flag| flag.is_some());
        let is_asked_of_all =
            has_flags || options.corpus.is_some() || options.variants == settings.game("default")?.variants;
        match check_flags(game, &options).map_err(Into::into).and_then(|()| game.plan(settings, &options)) {
            Err(why) if !are_named && is_asked_of_all && why.is::<Unfit>() => left_out.push(why),
            plan => plans.push((game, plan?)),
        }
    }
    if plans.is_empty() && !left_out.is_empty() {
        return Err(left_out.remove(0));
    }
    left_out.iter().for_each(|why| tracing::debug!("leaving a game out: {why}"));
    Ok(plans)
}

/// For a game whose variants are a plain list: the one that a flag names, or else those that the settings allow.
pub(super) fn variants(
    game: &str,
    all: Vec<String>,
    flag: Option<&str>,
    options: &Options,
) -> Result<Vec<String>, Unfit> {
    let find = |name: &str, asker: String| {
        let plain = name.replace(' ', "").replace('×', "x");
        let found = all.iter().find(|variant| variant.eq_ignore_ascii_case(&plain)).cloned();
        found.ok_or_else(|| Unfit(format!("{asker} {name:?}; choose from {}", all.join(", "))))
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
    if chosen.is_empty() { Err(Unfit(format!("sites.{game} lists no size"))) } else { Ok(chosen) }
}
