//! What all grid games share, so that each brings only its rules.

use std::marker::PhantomData;

use anyhow::Result;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, Unreadable, choose, flags};
use crate::{
    arcade::{self, GamePages, Quirks, grid::Skin},
    puzzles::{Budget, GridPuzzle, GridSolution},
    settings::Settings,
    sites::grid::{Config, GridPlayer},
    vision::{self, Picture},
};

pub(crate) struct GridGame<P> {
    pub site_config: &'static str,
    pub skin: Skin,
    pub rules: PhantomData<P>,
}

/// Joins the rules of a game with the site config and the skin that have its name.
macro_rules! grid_game {
    ($rules:ty, $name:literal, $title:literal) => {
        grid_game!($rules, $name, $title, names_sides: false)
    };
    ($rules:ty, $name:literal, $title:literal, names_sides: $names_sides:literal) => {
        $crate::games::grid::GridGame::<$rules> {
            site_config: include_str!(concat!("../../config/sites/", $name, ".toml")),
            skin: $crate::arcade::grid::Skin {
                title: $title,
                script: include_str!(concat!("../arcade/grid/skins/", $name, ".js")),
                style: include_str!(concat!("../arcade/grid/skins/", $name, ".css")),
                names_sides: $names_sides,
            },
            rules: std::marker::PhantomData,
        }
    };
}
pub(super) use grid_game;

flags! {
    struct Flags {
        size: Option<String> = "size",
        difficulty: Option<String> = "difficulty",
        first: bool = "first",
    }
}

impl<P: GridPuzzle> TypedGame for GridGame<P> {
    const NAME: &'static str = P::NAME;
    const OTHER_NAME: Option<&'static str> = P::OTHER_NAME;
    const COMMAND_FLAGS: &'static [&'static str] = &["generate", "seed"];

    type Flags = Flags;
    type Puzzle = P;
    type Setup = (Config, Flags, Detail);

    fn set_up(settings: &Settings, options: &Options, detail: Detail) -> Result<Self::Setup> {
        Ok((Config::load(settings, P::NAME)?, Self::flags(options), detail))
    }

    fn read_page((config, ..): &Self::Setup, html: &str) -> Result<P, Unreadable> {
        config.read_saved_page(html).map_err(Unreadable::because)
    }

    fn answer((_, flags, detail): &Self::Setup, puzzle: P, budget: &Budget) -> Result<Answer, NoAnswer> {
        let solve = if flags.first { P::search_once } else { P::search };
        Ok(match budget.unless_spent(solve(&puzzle, budget))? {
            Ok(solution) if puzzle.check(&solution.grid) => solved(&puzzle, &solution, *detail),
            Ok(_) => Answer::unsolved("the solver's answer breaks the rules; please report this puzzle", Value::Null),
            Err(why) => Answer::unsolved(why, Value::Null).with_lines(puzzle.drawing(None)),
        })
    }

    /// A misread clue seldom leaves just one solution, so only such a reading is believed.
    fn answer_picture((.., detail): &Self::Setup, file: &[u8], budget: &Budget) -> Result<Answer, NoAnswer> {
        if !P::HAS_PLAIN_DIGITS {
            return Err(Unreadable::NoPictureReader.into());
        }
        let (picture, mut first) = (Picture::decode(file).map_err(Unreadable::because)?, None);
        for puzzle in vision::digit_squares(&picture).filter_map(|clues| P::from_clues(&clues).ok()) {
            let why = match budget.unless_spent(puzzle.search(budget))? {
                Ok(solution) if solution.is_unique == Some(true) && puzzle.check(&solution.grid) => {
                    return Ok(solved(&puzzle, &solution, *detail).with_fields(puzzle.to_json()));
                }
                Ok(_) => "the puzzle has several solutions".to_owned(),
                Err(why) => why.to_string(),
            };
            first.get_or_insert((puzzle, why));
        }
        let (puzzle, why) = first.ok_or_else(|| Unreadable::because("no grid of digits can be seen in the picture"))?;
        let why = format!("as it was read, {why}; mend the grid that was read, and give it as text");
        Ok(Answer::unsolved(why, puzzle.to_json()).with_lines(puzzle.drawing(None)))
    }

    fn generate(name: &str, options: &Options) -> Result<Answer> {
        let variant = choose::by_parts(P::NAME, P::variants(), &[Some(name)], options)?[0];
        let puzzle = P::generate(variant, &mut Rng::with_seed(options.seed));
        let answer = puzzle.answer_json(&puzzle.search_once(&Budget::full())?.grid);
        Ok(Answer::solved(puzzle.to_json()).with_fields(answer).with_lines(puzzle.drawing(None)))
    }
}

fn solved<P: GridPuzzle>(puzzle: &P, GridSolution { grid, is_unique }: &GridSolution, detail: Detail) -> Answer {
    let remark = match is_unique {
        Some(true) => "This is the only solution.",
        Some(false) => "This is one of several solutions.",
        None => "It is not known whether there is another solution.",
    };
    let answer = Answer::solved(puzzle.answer_json(grid)).with_fields(json!({ "unique": is_unique }));
    match detail {
        Detail::Fields => answer,
        _ => answer.with_lines(puzzle.drawing(Some(grid))).with_lines([remark.into()]),
    }
}

impl<P: GridPuzzle> Game for GridGame<P> {
    fn site_config(&self) -> &'static str {
        self.site_config
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let Flags { size, difficulty, .. } = Self::flags(options);
        let variants = choose::by_parts(P::NAME, P::variants(), &[size.as_deref(), difficulty.as_deref()], options)?;
        Ok(Plan::new(GridPlayer::<P>::new(Config::load(settings, P::NAME)?), variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::grid::pages::<P>(options.seed, Quirks::new(&settings.arcade)?, self.skin))
    }

    fn view(&self, json: &Value) -> Option<PuzzleView> {
        let puzzle = P::from_json(json).ok()?;
        let answer_drawing = puzzle.answer_in(json).map(|answer| puzzle.drawing(Some(&answer))).unwrap_or_default();
        Some(PuzzleView { drawing: puzzle.drawing(None), answer_drawing, ..PuzzleView::default() })
    }
}
