//! Wordle.

mod advice;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use self::advice::{Advice, Advisers};
use super::{
    Answer, Demonstration, Detail, Game, Guessing, NoAnswer, NotOffered, Options, Paint, Plan, PuzzleView, Survey,
    Tile, TypedGame, Unreadable,
    answer::tiled,
    choose, flags,
    guessing::{self, List},
};
use crate::{
    arcade::{self, GamePages, Quirks},
    human,
    puzzles::{
        Budget, ParseError, Puzzle,
        drawing::Drawings,
        json,
        wordle::{
            Adviser, Colour, Lists, MAX_ROWS, Player, ROWS, Word,
            any_length::{self, AnyRow},
            parse_any_history,
        },
    },
    settings::Settings,
    sites::wordle::{Config, Mode, WordlePlayer},
};

/// How many of the remaining words an answer lists.
const MOST_LISTED: usize = 20;

pub struct Wordle;

flags! {
    struct Flags {
        difficulty: Option<String> = "difficulty",
        is_hard: bool = "hard",
        strategy: Option<String> = "strategy",
        answers: Option<PathBuf> = "answers",
        guesses: Option<PathBuf> = "guesses",
        opener: Option<String> = "opener",
    }
}

pub(super) struct History {
    rows: Vec<AnyRow>,
    is_hard: bool,
}

impl Puzzle for History {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> =
        Some(|argument| any_length::is_colours(argument.trim_end_matches([',', ';'])));

    fn from_text(text: &str) -> Result<Self, ParseError> {
        Ok(Self { rows: parse_any_history(text)?, is_hard: false })
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Ok(Self { rows: history_of(json)?, is_hard: json::switch(json, "hard")? == Some(true) })
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let played = self.rows.iter().map(tiles).collect_vec();
        let row =
            |paint, word: &str| word.chars().map(|letter| Tile(paint, letter.to_uppercase().collect())).collect_vec();
        let blank = " ".repeat(self.rows.first().map_or(5, |row| row.letters.len()));
        let blanks = std::iter::repeat_n(row(Paint::White, &blank), ROWS.saturating_sub(played.len()));
        let legend = "Green is in its place, yellow belongs elsewhere, and grey is not in the word";
        let answer = match (winner(&self.rows), play["guess"].as_str()) {
            (Some(word), _) => Some(tiled("The word", &[row(Paint::Green, &word)])),
            (_, Some(word)) if play["won"] == true => Some(tiled("The word", &[row(Paint::Green, word)])),
            (_, next) => next
                .map(|word| tiled("The next guess is last", &[played.clone(), vec![row(Paint::White, word)]].concat())),
        };
        Some(Drawings { puzzle: tiled(legend, &played.into_iter().chain(blanks).collect_vec()), answer })
    }

    #[cfg(test)]
    fn samples() -> Vec<String> {
        vec![
            r#"{"history": [["abcde", "....."], ["klmno", "..y.."]], "hard": true}"#.into(),
            format!(
                "<game-app><game-row>{}",
                super::tests::tiles("<game-tile evaluation=absent>%</game-tile>", "abcde")
            ),
        ]
    }
}

impl TypedGame for Wordle {
    const NAME: &'static str = "wordle";
    const GUESSING: Option<&'static dyn Guessing> = Some(&Self);

    type Flags = Flags;
    type Puzzle = History;
    type Setup = (Config, Advisers, Flags);

    fn set_up(settings: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        let flags = Self::flags(options);
        let list = List::of_flag(flags.answers.as_deref())?;
        let length = list.as_ref().and_then(|list| any_length::other_length(&list.text));
        let of_five =
            length.is_none().then(|| player_of(list.as_ref(), settings, options).map(advisers)).transpose()?;
        Ok((Config::load(settings)?, Advisers { of_five, list: list.map(|list| list.text), length }, flags))
    }

    fn answer((_, advisers, flags): &Self::Setup, history: History, budget: &Budget) -> Result<Answer, NoAnswer> {
        Ok(match advisers.advise(&history.rows, flags.is_hard || history.is_hard, budget)? {
            Ok(advice) => answer(&history.rows, advice),
            Err(conflict) => guessing::conflict(&conflict),
        })
    }

    fn read_page((config, ..): &Self::Setup, html: &str) -> Result<History, Unreadable> {
        let rows = config.read_saved_page(html).map_err(Unreadable::because)?;
        Ok(History { rows: rows.into_iter().map(AnyRow::from).collect(), is_hard: false })
    }
}

impl Game for Wordle {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/wordle.toml")
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let Flags { difficulty, is_hard, .. } = Self::flags(options);
        let unasked = options.variants.is_empty().then_some("normal");
        let mode = difficulty.as_deref().or(is_hard.then_some("hard")).or(unasked);
        let variants = choose::variants(Self::NAME, vec![Mode::Normal, Mode::Hard], mode, options)?;
        ensure!(!is_hard || variants == [Mode::Hard], NotOffered("--hard goes against that --difficulty".into()));
        let advisers = Arc::new(advisers(player(settings, options)?));
        Ok(Plan::new(WordlePlayer { config: Config::load(settings)?, advisers }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::wordle::pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let history = history_of(puzzle).ok()?;
        let answer_drawing = winner(&history).map(|word| word.to_uppercase()).into_iter().collect();
        Some(PuzzleView { tiles: history.iter().map(tiles).collect(), answer_drawing, ..PuzzleView::default() })
    }
}

impl Guessing for Wordle {
    fn legend(&self) -> &'static str {
        "Type the five colours that you saw: g for green, y for yellow and . for grey, as in ..y.g"
    }

    fn demonstrate(&self, settings: &Settings, options: &Options, secret: &str) -> Result<Demonstration> {
        let (player, secret): (_, Word) = (player(settings, options)?, secret.parse()?);
        ensure!(player.lists.takes(secret), "{secret} is in neither word list, so it cannot be guessed");
        let rows = player.play(secret).into_iter().map(AnyRow::from).collect_vec();
        let turns = rows.iter().map(|row| (row.guess(), vec![tiles(row)])).collect();
        Ok(Demonstration { turns, is_won: winner(&rows).is_some() && rows.len() <= ROWS })
    }

    fn survey(&self, settings: &Settings, options: &Options, secrets: Option<&str>) -> Result<Survey> {
        let player = player(settings, options)?;
        let secrets = secrets.map_or_else(|| player.lists.answers().to_vec(), Lists::words_in);
        ensure!(!secrets.is_empty(), "there is no word of five letters to play against");
        let mut lengths = player.survey(&secrets);
        lengths.remove(&0);
        let won = lengths.range(..=ROWS).map(|(_, games)| games).sum();
        Ok(Survey { strategy: player.strategy.into(), lengths, games: secrets.len(), won })
    }
}

fn player(settings: &Settings, options: &Options) -> Result<Player> {
    player_of(List::of_flag(Wordle::flags(options).answers.as_deref())?.as_ref(), settings, options)
}

fn player_of(answers: Option<&List>, settings: &Settings, options: &Options) -> Result<Player> {
    let Flags { is_hard, strategy, guesses, opener, .. } = Wordle::flags(options);
    let strategy = choose::strategy(Wordle::NAME, strategy.as_deref())?;
    let lists = guessing::lists(Wordle::NAME, settings, answers, guesses.as_deref())?;
    let opener = guessing::opener(opener.as_deref(), &lists)?;
    Ok(Player { lists, strategy, is_hard, opener, seed: options.seed })
}

/// For normal mode, and for hard mode.
fn advisers(player: Player) -> [Adviser; 2] {
    [false, true].map(|is_hard| Adviser::new(Player { is_hard, ..player.clone() }))
}

fn history_of(json: &Value) -> Result<Vec<AnyRow>, ParseError> {
    const FORM: &str = r#"a list of guesses with their colours, as [["salet", "..y.g"]]"#;
    let pairs: Vec<(String, String)> =
        serde_json::from_value(json["history"].clone()).map_err(|_| json::must_be("history", FORM))?;
    if pairs.len() > MAX_ROWS {
        return Err(ParseError::new(format!("a history may have up to {MAX_ROWS} rows")));
    }
    let length = pairs.first().map_or(0, |(guess, colours)| AnyRow::length_of(guess, colours));
    json::entries("row", pairs, |(guess, colours)| AnyRow::parse(&guess, &colours, length))
}

fn winner(history: &[AnyRow]) -> Option<String> {
    history.iter().find(|row| row.is_won()).map(AnyRow::guess)
}

fn tiles(row: &AnyRow) -> Vec<Tile> {
    let paint = |colour| match colour {
        Colour::Green => Paint::Green,
        Colour::Yellow => Paint::Yellow,
        Colour::Grey => Paint::Grey,
    };
    let letters = row.guess();
    let letters = letters.chars().zip(row.colours.iter().copied());
    let letters = letters.map(|(letter, colour)| Tile(paint(colour), format!(" {} ", letter.to_uppercase())));
    letters.chain([Tile(Paint::Plain, format!("  {}", row.signs()))]).collect()
}

fn answer(history: &[AnyRow], Advice { guess, remaining, is_beyond_answers, is_proven }: Advice) -> Answer {
    let (won, listed) = (winner(history), &remaining[..remaining.len().min(MOST_LISTED)]);
    let mut lines =
        Vec::from_iter(is_beyond_answers.then(|| "No listed answer fits, so other words count.".to_owned()));
    lines.extend(match remaining.len() {
        _ if won.is_some() => {
            Some(format!("Found in {}.", 1 + history.iter().take_while(|row| row.guess() != guess).count()))
        }
        1 => None,
        count @ ..=MOST_LISTED => Some(format!("{count} words remain: {}", listed.join(", "))),
        count => Some(format!("{} words remain.", human::count(count as u64))),
    });
    let caveat = if history.len() >= ROWS { ", if the game has more than six rows" } else { "" };
    lines.extend(won.is_none().then(|| format!("Guess {}{caveat}", guess.to_uppercase())));
    let fields = json!({
        "guess": guess, "remaining": remaining.len(), "candidates": listed,
        "beyond_answers": is_beyond_answers, "proven": is_proven, "won": won.is_some(),
    });
    Answer::solved(fields).with_tiles(history.iter().map(tiles)).with_lines(lines)
}
