//! Squardle.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{
    Answer, Demonstration, Detail, Exhibit, Game, Guessing, Options, Paint, Plan, Solvable, Solver, Survey, Tile,
    choose, fields, guessing,
};
use crate::{
    arcade::{self, Booth, Quirks},
    files::Document,
    human,
    puzzles::{
        squardle::{Advice, Board, Hint, Line, MAX_TURNS, Player, Standing, Strategy, Turn, parse_hints, parse_turns},
        wordle::Lists,
    },
    settings::Settings,
    sites::squardle::{Config, SquardleAdapter},
};

/// How many boards `--all` makes up, if it is given none.
const SURVEYED: u64 = 100;

pub struct Squardle;

impl Solvable for Squardle {
    fn name(&self) -> &'static str {
        "squardle"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["strategy", "answers", "guesses", "opener", "all", "secret", "seed"]
    }

    fn argument_test(&self) -> Option<fn(&str) -> bool> {
        Some(|_| false)
    }

    fn solver(&self, settings: &Settings, options: &Options, _: Detail) -> Result<Solver> {
        let (config, (player, ..)) = (Config::load(settings)?, player(settings, options)?);
        Ok(Box::new(move |document| {
            let turns = match document {
                Document::Json(json) => turns_of(json),
                Document::Plain(text) => parse_turns(text).map_err(|why| why.to_string()),
                Document::Html(html) => config.read_saved_page(html),
                other => Err(other.why_unfit()),
            };
            turns.map_or_else(Answer::Invalid, |turns| match player.advise(&turns) {
                Ok(advice) => answer(&turns, &advice),
                Err(conflict) => guessing::conflict(&conflict),
            })
        }))
    }

    fn guessing(&self) -> Option<&dyn Guessing> {
        Some(self)
    }
}

impl Game for Squardle {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/squardle.toml")
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let variants = choose::variants(self.name(), vec!["freeplay".into()], None, options)?;
        let (player, lists, strategy) = player(settings, options)?;
        let (config, player, lists) = (Config::load(settings)?, Arc::new(player), Arc::new(lists));
        Ok(Plan::new(SquardleAdapter { config, player, lists, strategy }, variants))
    }

    fn booth(&self, settings: &Settings, options: &Options) -> Result<Booth> {
        Ok(arcade::squardle::booth(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let turns = turns_of(puzzle).ok()?;
        let answer_drawing = puzzle["words"].as_str().and_then(|words| words.parse().ok()).map(|board| words(&board));
        Some(Exhibit {
            tiles: tiles(&turns),
            clues: turns.iter().map(Turn::to_string).collect(),
            answer_drawing: answer_drawing.map(Vec::from).unwrap_or_default(),
            ..Exhibit::default()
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
    let (strategy, lists) = (options.strategy(Squardle.name())?, guessing::lists(Squardle.name(), settings, options)?);
    Ok((Player::new(&lists, strategy).opening(guessing::opener(options, &lists)?), lists, strategy))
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

fn turns_of(json: &Value) -> Result<Vec<Turn>, String> {
    let entries = json["turns"].as_array().ok_or("`turns` must be a list")?;
    if entries.len() > MAX_TURNS {
        return Err(format!("a game may have up to {MAX_TURNS} turns"));
    }
    let mut turns = Vec::new();
    for (entry, number) in entries.iter().zip(1..) {
        turns.push(turn_of(entry, &turns).map_err(|why| format!("turn {number}: {why}"))?);
    }
    Ok(turns)
}

fn turn_of(json: &Value, earlier: &[Turn]) -> Result<Turn> {
    let text = |field: &str| json[field].as_str().with_context(|| format!("`{field}` must be a text"));
    let line = match &json["line"] {
        Value::Null => Standing::after(earlier).line.context("the board was already solved")?,
        line => line.as_u64().and_then(|index| Line::new(index as usize)).context("`line` must be 0, 2 or 4")?,
    };
    let (row, column) = (parse_hints(text("row")?)?, parse_hints(text("col")?)?);
    ensure!(row.len() == column.len(), "`row` and `col` must have five hints each");
    Ok(Turn::new(line, text("guess")?.parse()?, &[row, column].concat())?)
}

/// Each cell with its own letter once that is found, and until then with its latest hint.
fn tiles(turns: &[Turn]) -> Vec<Vec<Tile>> {
    let tile = |cell: usize| {
        let hints = turns.iter().flat_map(Turn::hints).filter(|&(own, _, hint)| own == cell && hint != Hint::Unknown);
        let Some((_, letter, hint)) = hints.max_by_key(|&(.., hint)| hint == Hint::Green) else {
            let is_hole = cell / 5 % 2 == 1 && cell % 5 % 2 == 1;
            return Tile(Paint::Plain, format!("{:^7}", if is_hole { "" } else { "·" }));
        };
        let (letter, arrows) = (char::from(letter), |sign: &str, count: u8| sign.repeat(count.into()));
        let (paint, text) = match hint {
            Hint::Green => (Paint::Green, letter.to_ascii_uppercase().into()),
            Hint::Arrows { column, row } => (
                if column == 0 {
                    Paint::Yellow
                } else if row == 0 {
                    Paint::Red
                } else {
                    Paint::Orange
                },
                format!("{letter}{}{}", arrows("↕", column), arrows("↔", row)),
            ),
            Hint::White => (Paint::White, format!("{letter}?")),
            _ => (Paint::Grey, format!("{letter}×")),
        };
        Tile(paint, format!("{text:^7}"))
    };
    (0..5).map(|row| (0..5).map(|column| tile(row * 5 + column)).collect()).collect()
}

fn words(board: &Board) -> [String; 2] {
    let words = board.words().map(|word| word.to_string().to_uppercase());
    [format!("Across: {}", words[..3].join(" ")), format!("Down:   {}", words[3..].join(" "))]
}

fn answer(turns: &[Turn], Advice { guess, boards, likeliest, is_beyond_answers }: &Advice) -> Answer {
    let guesses_left = Standing::after(turns).guesses_left;
    let mut lines =
        Vec::from_iter(is_beyond_answers.then(|| "No board of listed answers fits, so other words count.".into()));
    match boards {
        1 => lines.extend(words(likeliest)),
        2..=1000 => lines.push(format!("{boards} boards fit.")),
        _ => lines.push(format!("About {} boards fit.", human::count(*boards))),
    }
    lines.push(guess.map_or(format!("Solved in {}.", turns.len()), |(word, line)| {
        let place = ["top row and left", "middle row and middle", "bottom row and right"][line.index() / 2];
        let left =
            if guesses_left == 0 { "though no guess is left".into() } else { format!("with {guesses_left} left") };
        format!("Guess {}, in the {place} column, {left}", word.to_string().to_uppercase())
    }));
    Answer::Solved {
        fields: fields(json!({
            "guess": guess.map(|(word, _)| word.to_string()), "line": guess.map(|(_, line)| line.index()),
            "boards": boards, "likeliest": likeliest.words().map(|word| word.to_string()),
            "guesses_left": guesses_left, "beyond_answers": is_beyond_answers, "won": guess.is_none(),
        })),
        tiles: if turns.is_empty() { Vec::new() } else { tiles(turns) },
        lines,
        table: Vec::new(),
    }
}
