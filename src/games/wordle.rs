//! Wordle.

use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Answer, Demonstration, Detail, Exhibit, Game, Guessing, Options, Paint, Plan, Solvable, Solver, Survey, Tile,
    Unfit, choose, guessing, json_switch,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    files::Document,
    human,
    puzzles::wordle::{Advice, Adviser, Colour, Colours, Lists, MAX_ROWS, Player, ROWS, Row, Word, parse_history},
    settings::Settings,
    sites::wordle::{Config, Mode, WordlePlayer},
};

/// How many of the remaining words an answer lists.
const MOST_LISTED: usize = 20;

pub struct Wordle;

impl Solvable for Wordle {
    fn name(&self) -> &'static str {
        "wordle"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["difficulty", "hard", "strategy", "answers", "guesses", "opener", "all", "secret", "seed"]
    }

    fn argument_test(&self) -> Option<fn(&str) -> bool> {
        Some(|argument| argument.trim_end_matches([',', ';']).parse::<Colours>().is_ok())
    }

    fn solver(&self, settings: &Settings, options: &Options, _: Detail) -> Result<Solver> {
        let (config, is_hard) = (Config::load(settings)?, options.is_hard);
        let advisers = advisers(player(settings, options)?);
        Ok(Box::new(move |document| {
            let history = match document {
                Document::Json(json) => history_of(json),
                Document::Plain(text) => parse_history(text).map_err(|why| why.to_string()),
                Document::Html(html) => config.read_saved_page(html),
                other => Err(other.why_unfit()),
            };
            let own_mode = if let Document::Json(json) = document { json_switch(json, "hard") } else { Ok(None) };
            let answer = history
                .and_then(|history| Ok(answer(&history, &advisers[usize::from(is_hard || own_mode? == Some(true))])));
            answer.unwrap_or_else(Answer::Invalid)
        }))
    }

    fn guessing(&self) -> Option<&dyn Guessing> {
        Some(self)
    }
}

impl Game for Wordle {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/wordle.toml")
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let unasked = options.variants.is_empty().then_some("normal");
        let mode = options.difficulty.as_deref().or(options.is_hard.then_some("hard")).or(unasked);
        let variants = choose::variants(self.name(), vec![Mode::Normal, Mode::Hard], mode, options)?;
        ensure!(!options.is_hard || variants == [Mode::Hard], Unfit("--hard goes against that --difficulty".into()));
        let advisers = Arc::new(advisers(player(settings, options)?));
        Ok(Plan::new(WordlePlayer { config: Config::load(settings)?, advisers }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::wordle::pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let history = history_of(puzzle).ok()?;
        let answer_drawing = winner(&history).map(|word| word.to_string().to_uppercase()).into_iter().collect();
        Some(Exhibit { tiles: history.iter().map(tiles).collect(), answer_drawing, ..Exhibit::default() })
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
    let (strategy, lists) = (options.strategy(Wordle.name())?, guessing::lists(Wordle.name(), settings, options)?);
    let opener = guessing::opener(options, &lists)?;
    Ok(Player { lists, strategy, is_hard: options.is_hard, opener, seed: options.seed })
}

/// For normal mode, and for hard mode.
fn advisers(player: Player) -> [Adviser; 2] {
    [false, true].map(|is_hard| Adviser::new(Player { is_hard, ..player.clone() }))
}

fn history_of(json: &Value) -> Result<Vec<Row>, String> {
    const FORM: &str = r#"`history` must be a list of guesses with their colours, as [["salet", "..y.g"]]"#;
    let pairs: Vec<(String, String)> = serde_json::from_value(json["history"].clone()).map_err(|_| FORM)?;
    if pairs.len() > MAX_ROWS {
        return Err(format!("a history may have up to {MAX_ROWS} rows"));
    }
    let row = |(guess, colours): &(String, String)| Ok(Row { guess: guess.parse()?, colours: colours.parse()? });
    let numbered = |(pair, number)| row(pair).map_err(|why: crate::puzzles::ParseError| format!("row {number}: {why}"));
    pairs.iter().zip(1..).map(numbered).collect()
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

fn answer(history: &[Row], adviser: &Adviser) -> Answer {
    // The game's word for it stands, even for an answer that no list has.
    let won = winner(history).filter(|&word| history.iter().all(|row| row.fits(word)));
    let advice =
        won.map(|guess| Ok(Advice { guess, remaining: vec![guess], is_beyond_answers: false, is_proven: true }));
    let Advice { guess, remaining, is_beyond_answers, is_proven } =
        match advice.unwrap_or_else(|| adviser.advise(history)) {
            Ok(advice) => advice,
            Err(conflict) => return guessing::conflict(&conflict),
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
    Answer::solved(fields).with_tiles(history.iter().map(tiles)).with_lines(lines)
}
