//! Squardle.

mod solve;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::Value;

use self::solve::{answer, tiles, turns_of, words};
use super::{
    Answer, Demonstration, Detail, Game, Guessing, NoAnswer, Options, Paint, Plan, PuzzleView, Survey, Tile, TypedGame,
    Unreadable, answer::tiled, choose, flags, guessing,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::{
        Budget, ParseError, Puzzle,
        drawing::Drawings,
        json,
        squardle::{Board, Player, Standing, Strategy, Turn, parse_turns},
        wordle::Lists,
    },
    settings::Settings,
    sites::squardle::{Config, Mode, SquardlePlayer},
};

/// How many boards `--all` makes up, if it is given none.
const SURVEYED: u64 = 100;

pub struct Squardle;

flags! {
    struct Flags {
        strategy: Option<String> = "strategy",
        answers: Option<PathBuf> = "answers",
        guesses: Option<PathBuf> = "guesses",
        opener: Option<String> = "opener",
    }
}

impl Puzzle for Vec<Turn> {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> = Some(|_| false);

    fn from_text(text: &str) -> Result<Self, ParseError> {
        parse_turns(text)
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        turns_of(json)
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let legend = "The board after each turn. Green is in its place, ↔ belongs in that row, ↕ in that column, \
            ? elsewhere, and × nowhere";
        let gap = || vec![Tile(Paint::Plain, String::new())];
        let boards = (1..=self.len()).map(|count| tiles(&self[..count])).collect_vec();
        let bands = boards.chunks(3).flat_map(|band| {
            (0..5)
                .map(|row| band.iter().flat_map(|board| [board[row].clone(), gap()].concat()).collect())
                .chain([gap()])
        });
        let words = play["words"].as_str().map(str::to_owned).or_else(|| {
            json::texts(play, "likeliest").ok().filter(|_| play["boards"] == 1).map(|words| words.join(" "))
        });
        let answer = words.and_then(|words| words.parse::<Board>().ok()).map(|board| {
            let words = board.words().map(|word| word.to_string().to_uppercase());
            let tile = |row: usize, column: usize| match (row % 2, column % 2) {
                (0, _) => Tile(Paint::Green, words[row / 2][column..=column].into()),
                (_, 0) => Tile(Paint::Green, words[3 + column / 2][row..=row].into()),
                _ => Tile(Paint::Plain, String::new()),
            };
            tiled("The six words", &(0..5).map(|row| (0..5).map(|column| tile(row, column)).collect()).collect_vec())
        });
        Some(Drawings { puzzle: tiled(legend, &bands.collect_vec()), answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        let hint = |(cell, letter): (&str, char)| {
            format!("<p id=small_{cell}_0><img src=yellow01.png></p><p id=small_css_{cell}_0>{letter}</p>")
        };
        let cells = ["0_0", "1_0", "2_0", "3_0", "4_0", "0_1", "0_2", "0_3", "0_4"];
        vec![
            r#"{"turns": [{"guess": "abcde", "line": 0, "row": "G G G G G", "col": "G W W W W"}]}"#.into(),
            cells.into_iter().zip("abcdebcde".chars()).map(hint).join(""),
        ]
    }
}

impl TypedGame for Squardle {
    const NAME: &'static str = "squardle";
    const GUESSING: Option<&'static dyn Guessing> = Some(&Self);

    type Flags = Flags;
    type Puzzle = Vec<Turn>;
    type Setup = (Config, Player);

    fn set_up(settings: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        Ok((Config::load(settings)?, player(settings, options)?.0))
    }

    fn answer((_, player): &Self::Setup, turns: Vec<Turn>, budget: &Budget) -> Result<Answer, NoAnswer> {
        Ok(match player.advise_within(&turns, budget)? {
            Ok(advice) => answer(&turns, &advice),
            Err(conflict) => guessing::conflict(&conflict),
        })
    }

    fn read_page((config, _): &Self::Setup, html: &str) -> Result<Vec<Turn>, Unreadable> {
        config.read_saved_page(html).map_err(Unreadable::because)
    }
}

impl Game for Squardle {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/squardle.toml")
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let variants = choose::variants(Self::NAME, vec![Mode::Freeplay], None, options)?;
        let (player, lists, strategy) = player(settings, options)?;
        let (config, player, lists) = (Config::load(settings)?, Arc::new(player), Arc::new(lists));
        Ok(Plan::new(SquardlePlayer { config, player, lists, strategy }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::squardle::pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let turns = turns_of(puzzle).ok()?;
        let answer_drawing = puzzle["words"].as_str().and_then(|words| words.parse().ok()).map(|board| words(&board));
        Some(PuzzleView {
            tiles: tiles(&turns),
            drawing: turns.iter().map(Turn::to_string).collect(),
            answer_drawing: answer_drawing.map(Vec::from).unwrap_or_default(),
            ..PuzzleView::default()
        })
    }
}

impl Guessing for Squardle {
    fn legend(&self) -> &'static str {
        "Type the row's five hints, then the column's: G green, Y yellow, R red, O orange, W white, B black.\n\
         Count double arrows as in Y2, R2 or O21 (up and down first). For example: B W Y G R / B B O Y2 W"
    }

    fn demonstrate(&self, settings: &Settings, options: &Options, secret: &str) -> Result<Demonstration> {
        let ((player, lists, _), secret): (_, Board) = (player(settings, options)?, secret.parse()?);
        let unlisted = secret.words().into_iter().filter(|&word| !lists.takes(word)).join(", ");
        ensure!(unlisted.is_empty(), "neither word list has {unlisted}");
        let turns = player.play(&secret);
        let frame = |(turn, count): (&Turn, usize)| {
            let heading = vec![Tile(Paint::Plain, format!("{count}. {turn}"))];
            (turn.guess.to_string(), [vec![heading], tiles(&turns[..count])].concat())
        };
        Ok(Demonstration { turns: turns.iter().zip(1..).map(frame).collect(), is_won: is_won(&turns) })
    }

    fn survey(&self, settings: &Settings, options: &Options, secrets: Option<&str>) -> Result<Survey> {
        let (player, lists, strategy) = player(settings, options)?;
        let made_up = |index| Board::generate(&lists, options.seed.wrapping_add(index));
        let boards =
            secrets.map_or_else(|| Ok((0..SURVEYED).into_par_iter().filter_map(made_up).collect()), boards_in)?;
        ensure!(!boards.is_empty(), "there is no board to play against");
        let wins: Vec<_> = boards.par_iter().map(|board| player.play(board)).filter(|turns| is_won(turns)).collect();
        let lengths = wins.iter().map(Vec::len).counts().into_iter().collect();
        Ok(Survey { strategy: strategy.into(), lengths, games: boards.len(), won: wins.len() })
    }
}

fn player(settings: &Settings, options: &Options) -> Result<(Player, Lists, Strategy)> {
    let Flags { strategy, answers, guesses, opener } = Squardle::flags(options);
    let strategy = choose::strategy(Squardle::NAME, strategy.as_deref())?;
    let answers = guessing::List::of_flag(answers.as_deref())?;
    let lists = guessing::lists(Squardle::NAME, settings, answers.as_ref(), guesses.as_deref())?;
    Ok((Player::new(&lists, strategy).opening(guessing::opener(opener.as_deref(), &lists)?), lists, strategy))
}

/// One on each line. The first line may be a title.
fn boards_in(text: &str) -> Result<Vec<Board>> {
    let mut lines = text.lines().zip(1..).filter(|(line, _)| line.contains(char::is_alphabetic)).peekable();
    lines.next_if(|(line, _)| Lists::words_in(line).len() < 4);
    lines.map(|(line, number)| line.parse().with_context(|| format!("line {number}"))).collect()
}

fn is_won(turns: &[Turn]) -> bool {
    Standing::after(turns).line.is_none()
}
