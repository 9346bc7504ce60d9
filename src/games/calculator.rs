//! Calculator: The Game.

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, Exhibit, Game, Options, Plan, Solvable, Solver, Unfit, choose, pieces};
use crate::{
    arcade::{self, GamePages, Quirks},
    files::{Document, PuzzleFile},
    puzzles::calculator::{Level, NoSolution, Press, Step},
    settings::Settings,
    sites::calculator::{CalculatorPlayer, Config},
};

pub struct Calculator;

impl Solvable for Calculator {
    fn name(&self) -> &'static str {
        "calculator"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["level", "corpus"]
    }

    fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        Level::split(text)
    }

    fn argument_test(&self) -> Option<fn(&str) -> bool> {
        Some(|argument| !argument.starts_with("--"))
    }

    fn solver(&self, settings: &Settings, _: &Options, _: Detail) -> Result<Solver> {
        let config = Config::load(settings)?;
        Ok(Box::new(move |document| {
            let level =
                if let Document::Html(html) = document { config.read_saved_page(html) } else { level(document) };
            level.map_or_else(Answer::Invalid, |level| answer(&level))
        }))
    }
}

impl Game for Calculator {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/calculator.toml")
    }

    fn why_not_live(&self) -> &'static str {
        "the original is an app for phones"
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let (config, corpus) = (Config::load(settings)?, options.corpus.as_deref().map(levels_in).transpose()?);
        let last = corpus.as_ref().map_or(config.levels(), Vec::len);
        let variants = choose::levels(self.name(), last, options)?;
        let rounds = if corpus.is_some() && options.level.is_none() { variants.len() } else { 1 };
        Ok(Plan { rounds, ..Plan::new(CalculatorPlayer { config }, variants) })
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        let levels = options.corpus.as_deref().map(levels_in).transpose()?;
        Ok(arcade::calculator::pages(options.seed, Quirks::new(&settings.arcade)?, levels))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let presses = puzzle["presses"].as_array().map(|names| names.iter().filter_map(Value::as_str).join("  "));
        Some(Exhibit {
            story: Level::from_json(puzzle).ok()?.to_string(),
            answer_drawing: presses.into_iter().collect(),
            ..Exhibit::default()
        })
    }
}

fn level(document: &Document<'_>) -> Result<Level, String> {
    match document {
        Document::Json(json) => Level::from_json(json),
        Document::Plain(text) => text.parse(),
        other => return Err(other.why_unfit()),
    }
    .map_err(|why| why.to_string())
}

/// A level's number is its place in the file, so none may be left out.
fn levels_in(file: &PuzzleFile) -> Result<Vec<Level>> {
    let levels = pieces(&Calculator, file.text.as_str().into())?.zip(1..).map(|(piece, number)| {
        let at_fault =
            |why| format!("cannot deal level {number} of {}: {}", file.place_of(&piece), piece.renumbered(why));
        level(&piece.document()).map_err(at_fault)
    });
    let levels = levels.collect_vec();
    // A file with no level at all may be another game's.
    if let Some(Err(why)) = levels.first().filter(|_| levels.iter().all(Result::is_err)) {
        return Err(Unfit(why.clone()).into());
    }
    ensure!(!levels.is_empty(), Unfit(format!("{} has no level to deal", file.path.display())));
    levels.into_iter().map(|level| level.map_err(anyhow::Error::msg)).collect()
}

fn answer(level: &Level) -> Answer {
    let steps = match level.solve() {
        Ok(steps) => steps,
        Err(why @ NoSolution::Proven { states, .. }) => {
            return Answer::unsolved(why, json!({ "proven": true, "states": states }));
        }
        Err(why) => return Answer::unsolved(why, json!({ "proven": false })),
    };
    let moves = steps.iter().filter(|step| step.press != Press::Hold).count();
    let rows = steps.iter().map(|Step { name, number, .. }| vec![name.clone(), number.to_string()]);
    let header = (!steps.is_empty()).then(|| vec!["Press".to_owned(), "Screen".to_owned()]);
    Answer::solved(json!({ "presses": steps.iter().map(|step| &step.name).collect_vec(), "moves": moves }))
        .with_lines([format!("From {} to {}, in {moves} of {} moves", level.start, level.goal, level.moves)])
        .with_table(header.into_iter().chain(rows))
}
