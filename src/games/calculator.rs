//! Calculator: The Game.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Answer, Detail, Game, NoAnswer, NotOffered, Options, Plan, PuzzleView, TypedGame, Unreadable, choose, flags,
    pieces, typed,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    files::PuzzleFile,
    puzzles::{
        Budget, ParseError, Puzzle,
        calculator::{Level, NoSolution, Press, Step},
        drawing::{Drawing, Drawings},
        json,
    },
    settings::Settings,
    sites::calculator::{CalculatorPlayer, Config},
};

pub struct Calculator;

flags! {
    struct Flags {
        level: Option<usize> = "level",
        corpus: Option<Arc<PuzzleFile>> = "corpus",
    }
}

impl Puzzle for Level {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|argument| !argument.starts_with("--"));

    fn from_text(text: &str) -> Result<Self, ParseError> {
        text.parse()
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Level::from_json(json)
    }

    fn split(text: &str) -> Vec<&str> {
        Level::split(text)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let keys = |drawing: &mut Drawing, top: f32, keys: &[(&'static str, String)]| {
            for ((colour, label), index) in keys.iter().zip(0u16..) {
                let point = (1.2 + 2.4 * f32::from(index % 3), top + 0.5 + f32::from(index / 3));
                drawing.tile(point, 2.4, colour, label);
            }
        };
        let portal = self.portal.map(|own| format!(", with a portal from place {} to {}", own.from, own.to));
        let mut puzzle = Drawing::new(format!("The calculator{}", portal.unwrap_or_default()));
        let figures = [format!("Start {}", self.start), format!("Goal {}", self.goal), format!("Moves {}", self.moves)];
        keys(&mut puzzle, 0.0, &figures.map(|figure| ("dark", figure)));
        keys(&mut puzzle, 1.2, &self.buttons().iter().map(|button| ("orange", button.to_string())).collect_vec());
        let answer = json::texts(play, "presses").ok().map(|presses| {
            let mut drawing = Drawing::new("The presses in order, from the start to the goal");
            let [start, goal] = [self.start, self.goal].map(|number| vec![("dark", number.to_string())]);
            keys(
                &mut drawing,
                0.0,
                &[start, presses.into_iter().map(|name| ("orange", name)).collect(), goal].concat(),
            );
            drawing
        });
        Some(Drawings { puzzle, answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        let samples = [
            r#"{"start": 0, "goal": 4, "moves": 3, "buttons": ["+2", 1], "portal": {"from": 2, "to": 0}}"#,
            "<p id=moves>3<p id=goal>4<p id=screen><b class=place>1</b><p id=keys><button>+1</button><button>x<sup>2</sup>",
            "start 0 goal 2 moves 1 buttons +2\n\n2\nstart 1 goal 2 moves 1 buttons x2",
        ];
        samples.map(String::from).into()
    }
}

impl TypedGame for Calculator {
    const NAME: &'static str = "calculator";

    type Flags = Flags;
    type Puzzle = Level;
    type Setup = Config;

    fn set_up(settings: &Settings, _: &Options, _: Detail) -> Result<Self::Setup> {
        Config::load(settings)
    }

    fn answer(_: &Config, level: Level, budget: &Budget) -> Result<Answer, NoAnswer> {
        Ok(answer(&level, level.solve_within(budget)?))
    }

    fn read_page(config: &Self::Setup, html: &str) -> Result<Level, Unreadable> {
        config.read_saved_page(html).map_err(Unreadable::because)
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
        let Flags { level, corpus } = Self::flags(options);
        let (config, corpus) = (Config::load(settings)?, corpus.as_deref().map(levels_in).transpose()?);
        let last = corpus.as_ref().map_or(config.levels(), Vec::len);
        let variants = choose::levels(Self::NAME, last, level, options)?;
        let rounds = if corpus.is_some() && level.is_none() { variants.len() } else { 1 };
        Ok(Plan { rounds, ..Plan::new(CalculatorPlayer { config }, variants) })
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        let levels = Self::flags(options).corpus.as_deref().map(levels_in).transpose()?;
        Ok(arcade::calculator::pages(options.seed, Quirks::new(&settings.arcade)?, levels))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let presses = puzzle["presses"].as_array().map(|names| names.iter().filter_map(Value::as_str).join("  "));
        Some(PuzzleView {
            drawing: vec![Level::from_json(puzzle).ok()?.to_string()],
            answer_drawing: presses.into_iter().collect(),
            ..PuzzleView::default()
        })
    }
}

/// A level's number is its place in the file, so none may be left out.
fn levels_in(file: &PuzzleFile) -> Result<Vec<Level>> {
    let levels = pieces(&Calculator, file.text.as_str().into())?.zip(1..).map(|(piece, number)| {
        typed::read(&piece.document()).map_err(|why| {
            anyhow!("cannot deal level {number} of {}: {}", file.place_of(&piece), why.renumbered(&piece))
        })
    });
    let levels = levels.collect_vec();
    // A file with no level at all may be another game's.
    if let Some(Err(why)) = levels.first().filter(|_| levels.iter().all(Result::is_err)) {
        bail!(NotOffered(why.to_string()));
    }
    ensure!(!levels.is_empty(), NotOffered(format!("{} has no level to deal", file.path.display())));
    levels.into_iter().collect()
}

fn answer(level: &Level, found: Result<Vec<Step>, NoSolution>) -> Answer {
    let steps = match found {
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
