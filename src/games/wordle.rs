//! Wordle.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Answer, Demonstration, Detail, Game, Guessing, NoAnswer, NotOffered, Options, Paint, Plan, PuzzleView, Survey,
    Tile, TypedGame, Unreadable, answer::tiled, choose, flags, guessing,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    human,
    puzzles::{
        Budget, ParseError, Puzzle,
        drawing::Drawings,
        json,
        wordle::{Advice, Adviser, Colour, Colours, Lists, MAX_ROWS, Player, ROWS, Row, Word, parse_history},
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
    rows: Vec<Row>,
    is_hard: bool,
}

impl Puzzle for History {
    const ARGUMENT_TEST: Option<fn(&str) -> bool> =
        Some(|argument| argument.trim_end_matches([',', ';']).parse::<Colours>().is_ok());

    fn from_text(text: &str) -> Result<Self, ParseError> {
        Ok(Self { rows: parse_history(text)?, is_hard: false })
    }

    fn from_json(json: &Value) -> Result<Self, ParseError> {
        Ok(Self { rows: history_of(json)?, is_hard: json::switch(json, "hard")? == Some(true) })
    }

    fn draw(&self, play: &Value) -> Option<Drawings> {
        let played = self.rows.iter().map(tiles).collect_vec();
        let row =
            |paint, word: &str| word.chars().map(|letter| Tile(paint, letter.to_uppercase().collect())).collect_vec();
        let blanks = std::iter::repeat_n(row(Paint::White, "     "), ROWS.saturating_sub(played.len()));
        let legend = "Green is in its place, yellow belongs elsewhere, and grey is not in the word";
        let answer = match (winner(&self.rows).map(|word| word.to_string()), play["guess"].as_str()) {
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
    type Setup = (Config, [Adviser; 2], Flags);

    fn set_up(settings: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        Ok((Config::load(settings)?, advisers(player(settings, options)?), Self::flags(options)))
    }

    fn answer((_, advisers, flags): &Self::Setup, history: History, budget: &Budget) -> Result<Answer, NoAnswer> {
        answer(&history.rows, &advisers[usize::from(flags.is_hard || history.is_hard)], budget)
    }

    fn read_page((config, ..): &Self::Setup, html: &str) -> Result<History, Unreadable> {
        Ok(History { rows: config.read_saved_page(html).map_err(Unreadable::because)?, is_hard: false })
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
        let answer_drawing = winner(&history).map(|word| word.to_string().to_uppercase()).into_iter().collect();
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
        let rows = player.play(secret);
        let turns = rows.iter().map(|row| (row.guess.to_string(), vec![tiles(row)])).collect();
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
    let Flags { is_hard, strategy, answers, guesses, opener, .. } = Wordle::flags(options);
    let strategy = choose::strategy(Wordle::NAME, strategy.as_deref())?;
    let lists = guessing::lists(Wordle::NAME, settings, answers.as_deref(), guesses.as_deref())?;
    let opener = guessing::opener(opener.as_deref(), &lists)?;
    Ok(Player { lists, strategy, is_hard, opener, seed: options.seed })
}

/// For normal mode, and for hard mode.
fn advisers(player: Player) -> [Adviser; 2] {
    [false, true].map(|is_hard| Adviser::new(Player { is_hard, ..player.clone() }))
}

fn history_of(json: &Value) -> Result<Vec<Row>, ParseError> {
    const FORM: &str = r#"a list of guesses with their colours, as [["salet", "..y.g"]]"#;
    let pairs: Vec<(String, String)> =
        serde_json::from_value(json["history"].clone()).map_err(|_| json::must_be("history", FORM))?;
    if pairs.len() > MAX_ROWS {
        return Err(ParseError::new(format!("a history may have up to {MAX_ROWS} rows")));
    }
    json::entries("row", pairs, |(guess, colours)| Ok(Row { guess: guess.parse()?, colours: colours.parse()? }))
}

fn winner(history: &[Row]) -> Option<Word> {
    history.iter().find(|row| row.colours == Colours::WON).map(|row| row.guess)
}

fn tiles(Row { guess, colours }: &Row) -> Vec<Tile> {
    let paint = |colour| match colour {
        Colour::Green => Paint::Green,
        Colour::Yellow => Paint::Yellow,
        Colour::Grey => Paint::Grey,
    };
    let letters = guess.to_string();
    let letters = letters.chars().zip(colours.0);
    let letters = letters.map(|(letter, colour)| Tile(paint(colour), format!(" {} ", letter.to_uppercase())));
    letters.chain([Tile(Paint::Plain, format!("  {colours}"))]).collect()
}

fn answer(history: &[Row], adviser: &Adviser, budget: &Budget) -> Result<Answer, NoAnswer> {
    // The game's word for it stands, even for an answer that no list has.
    let won = winner(history).filter(|&word| history.iter().all(|row| row.fits(word)));
    let advice = match won {
        Some(guess) => Ok(Advice { guess, remaining: vec![guess], is_beyond_answers: false, is_proven: true }),
        None => adviser.advise_within(history, budget)?,
    };
    let Advice { guess, remaining, is_beyond_answers, is_proven } = match advice {
        Ok(advice) => advice,
        Err(conflict) => return Ok(guessing::conflict(&conflict)),
    };
    let listed = remaining.iter().take(MOST_LISTED).map(Word::to_string).collect_vec();
    let mut lines =
        Vec::from_iter(is_beyond_answers.then(|| "No listed answer fits, so other words count.".to_owned()));
    lines.extend(match remaining.len() {
        _ if won.is_some() => {
            Some(format!("Found in {}.", 1 + history.iter().take_while(|row| row.guess != guess).count()))
        }
        1 => None,
        count @ ..=MOST_LISTED => Some(format!("{count} words remain: {}", listed.join(", "))),
        count => Some(format!("{} words remain.", human::count(count as u64))),
    });
    let caveat = if history.len() >= ROWS { ", if the game has more than six rows" } else { "" };
    lines.extend(won.is_none().then(|| format!("Guess {}{caveat}", guess.to_string().to_uppercase())));
    let fields = json!({
        "guess": guess.to_string(), "remaining": remaining.len(), "candidates": listed,
        "beyond_answers": is_beyond_answers, "proven": is_proven, "won": won.is_some(),
    });
    Ok(Answer::solved(fields).with_tiles(history.iter().map(tiles)).with_lines(lines))
}
