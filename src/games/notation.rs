//! How each game is written down, and which game a puzzle is if nobody says.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Answer, Solvable, find_solvable};
use crate::vision::Picture;

#[derive(Deserialize)]
pub struct Notation {
    pub game: String,
    /// One line for people.
    pub how: String,
    pub example: String,
    /// Hardly any other game's puzzle can be read as this one's.
    #[serde(default)]
    distinct: bool,
}

/// From the strictest to the loosest.
pub static NOTATIONS: LazyLock<Vec<Notation>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        notation: Vec<Notation>,
    }
    toml::from_str::<File>(include_str!("notations.toml")).expect("valid notations").notation
});

/// The game that fits a text, a page or a picture best, with its answers. `solve` gives a game's to each puzzle of it.
pub fn recognise(
    source: &[u8],
    solve: impl Fn(&dyn Solvable) -> Option<Vec<Answer>>,
) -> Option<(&'static dyn Solvable, Vec<Answer>)> {
    let title = str::from_utf8(source).ok().and_then(|text| text.trim_start().lines().next()).unwrap_or_default();
    // A strict reader sees some puzzle in nearly any picture, and then finds it wrong.
    let is_picture = Picture::is_one(source);
    let words = || title.split(|sign: char| !sign.is_alphanumeric()).take(4).filter(|_| title.len() < 60);
    let named = words().chain([&*title.trim().replace(' ', "-")]).find_map(|word| find_solvable(word).ok());
    let listed = NOTATIONS.iter().filter_map(|own| Some((find_solvable(&own.game).ok()?, own.distinct && !is_picture)));
    let mut unsolved = None;
    for (game, is_distinct) in named.map(|game| (game, true)).into_iter().chain(listed) {
        let is_readable = |answers: &Vec<Answer>| !answers.iter().any(|answer| matches!(answer, Answer::Invalid(_)));
        let Some(answers) = solve(game).filter(is_readable) else { continue };
        if is_distinct || answers.iter().any(|answer| matches!(answer, Answer::Solved { .. })) {
            return Some((game, answers));
        }
        if is_picture || unsolved.is_none() {
            unsolved = Some((game, answers));
        }
    }
    unsolved
}
