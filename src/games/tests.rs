//! Damaged JSON, pages and settings, from the file to the answer.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::mangle;

const CASES: usize = 200;

pub(super) const BOARD_PAGE: &str =
    "<table id=board><tr><td>C</td><td>A</td></tr><tr><td>T</td><td>Qu</td></tr></table>";

/// The site's markup is unknown, so its pages are read only by a user's settings.
const CIRCUITS_MARKUP: &str =
    "[sites.circuits]\nselectors.tiles = 'i'\nmarkup.shapes = [{pattern = 'end', wires = 'E'}]";

fn settings(folder: &TempDir, config: &str) -> Result<Settings> {
    let path = folder.path().join("config.toml");
    fs::write(&path, config)?;
    Settings::load(Some(&path), &site_configs(), &[("data_dir", folder.path().display().to_string())])
}

fn reads(game: &dyn Solvable, solver: &Solver, text: &str) -> bool {
    let answers =
        pieces(game, text.into()).unwrap().map(|piece| solver(&piece.document(), &Budget::full())).collect_vec();
    answers.iter().all(|answer| !matches!(answer, Answer::Invalid(_)))
}

/// A page's markup for some signs, each in place of the `%` of a form.
pub(super) fn tiles(form: &str, signs: &str) -> String {
    signs.chars().map(|sign| form.replace('%', &sign.to_string())).join("")
}

#[test]
fn every_game_answers_damaged_json_pages_and_batches() {
    let folder = TempDir::new().unwrap();
    let (settings, list) = (settings(&folder, CIRCUITS_MARKUP).unwrap(), Some(folder.path().join("words")));
    fs::write(folder.path().join("words"), "cat dog abcde fghij klmno apfqk crhsm etjuo").unwrap();
    let options = Options::default().with("words", &list).with("answers", &list).with("guesses", &list);
    for game in solvables() {
        let solver = game.solver(&settings, &options, Detail::Answer).unwrap();
        for sample in game.samples() {
            mangle::check(&[&sample], CASES, |text| reads(game, &solver, text));
        }
    }
}

#[test]
fn damaged_settings_and_selectors_are_refused_or_usable() {
    let config =
        "# Mine\n[sites.wordtwist.selectors]\ntiles = ['x-a >>> b', 'table#board tr:not(.a) > td:nth-child(1n)']";
    let (folder, game) = (TempDir::new().unwrap(), &wordtwist::Wordtwist);
    mangle::check(&[config], 40, |text| {
        let solver =
            settings(&folder, text).and_then(|settings| game.solver(&settings, &Options::default(), Detail::Answer));
        solver.is_ok_and(|solver| reads(game, &solver, BOARD_PAGE))
    });
}
