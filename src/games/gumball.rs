//! Operation Gumball, and any Mastermind for `solve`.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Answer, Demonstration, Detail, Exhibit, Game, Guessing, Options, Paint, Plan, Solvable, Solver, Survey, Tile,
    choose, fields, guessing, screen,
};
use crate::{
    arcade::{self, Booth, Quirks},
    files::Document,
    human,
    puzzles::gumball::{Advice, Code, Feedback, MAX_TURNS, Player, Rules, Strategy, Turn, parse_turns},
    settings::Settings,
    sites::{
        gumball::{self as site, GumballAdapter},
        screen::Config,
    },
    vision::screen::{
        Reading,
        gumball::{Panel, read},
    },
};

/// With more codes than this, `--all` takes a sample.
const MOST_SURVEYED: usize = 100_000;
const SAMPLE: usize = 20_000;

pub struct Gumball;

impl Solvable for Gumball {
    fn name(&self) -> &'static str {
        "gumball"
    }

    fn flags(&self) -> &'static [&'static str] {
        &["level", "strategy", "digits", "symbols", "no-repeats", "budget", "all", "secret", "seed"]
    }

    fn argument_test(&self) -> Option<fn(&str) -> bool> {
        Some(|_| false)
    }

    fn solver(&self, _: &Settings, options: &Options, _: Detail) -> Result<Solver> {
        let (strategy, options) = (options.strategy(self.name())?, options.clone());
        rules(&options, &Value::Null, None)?;
        Ok(Box::new(move |document| {
            let game = match document {
                Document::Picture(file) => {
                    return screen::answer_picture(file, "Operation Gumball", read, |seen| {
                        answer_panel(seen, strategy)
                    });
                }
                Document::Json(json) => history_of(json).and_then(|turns| game(&options, json, turns)),
                Document::Plain(text) => {
                    parse_turns(text).map_err(Into::into).and_then(|turns| game(&options, &Value::Null, turns))
                }
                other => return Answer::Invalid(other.why_unfit()),
            };
            game.map_or_else(
                |why| Answer::Invalid(format!("{why:#}")),
                |(rules, turns)| answer(rules, &turns, strategy),
            )
        }))
    }

    fn guessing(&self) -> Option<&dyn Guessing> {
        Some(self)
    }
}

impl Game for Gumball {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/gumball.toml")
    }

    fn why_not_live(&self) -> &'static str {
        screen::WHY_NOT_LIVE
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let config = Config::load(settings, self.name())?;
        let variants = choose::levels(self.name(), config.levels(settings)?, options)?;
        Ok(Plan::new(GumballAdapter { config, strategy: options.strategy(self.name())? }, variants))
    }

    fn booth(&self, settings: &Settings, options: &Options) -> Result<Booth> {
        Ok(arcade::screen::GUMBALL.booth(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn exhibit(&self, puzzle: &Value) -> Option<Exhibit> {
        let answer_drawing = puzzle["guess"].as_str().map(|guess| format!("Last guess: {guess}")).into_iter().collect();
        Some(Exhibit {
            tiles: history_of(puzzle).ok()?.iter().map(tiles).collect(),
            answer_drawing,
            ..Exhibit::default()
        })
    }
}

impl Guessing for Gumball {
    fn legend(&self) -> &'static str {
        "Type how many green balls you saw, and then how many red, as in 1 2"
    }

    fn demonstrate(&self, _: &Settings, options: &Options, secret: &str) -> Result<Demonstration> {
        let secret: Code = secret.parse()?;
        let rules = rules(options, &Value::Null, Some(secret))?;
        ensure!(rules.codes().contains(&secret), "{secret} is not a code of this game");
        let turns = Player::new(rules, options.strategy(self.name())?).play(secret);
        let is_won = rules.budget().is_none_or(|budget| turns.len() <= budget);
        Ok(Demonstration {
            turns: turns.iter().map(|turn| (turn.guess.to_string(), vec![tiles(turn)])).collect(),
            is_won,
        })
    }

    fn survey(&self, _: &Settings, options: &Options, secrets: Option<&str>) -> Result<Survey> {
        let given = secrets.iter().flat_map(|text| text.split([',', ';', '"']).flat_map(str::split_whitespace));
        let mut secrets: Vec<Code> =
            given.filter(|word| word.contains(char::is_numeric)).map(str::parse).try_collect()?;
        let (rules, strategy): (_, Strategy) =
            (rules(options, &Value::Null, secrets.first().copied())?, options.strategy(self.name())?);
        let mut codes = rules.codes();
        codes.sort_unstable();
        if let Some(stranger) = secrets.iter().find(|secret| codes.binary_search(secret).is_err()) {
            anyhow::bail!("{stranger} is not a code of this game");
        } else if secrets.is_empty() {
            let count = if codes.len() > MOST_SURVEYED { SAMPLE } else { codes.len() };
            secrets = fastrand::Rng::with_seed(options.seed).choose_multiple(codes, count);
        }
        let lengths = Player::new(rules, strategy).survey(&secrets);
        let won = lengths.range(..=rules.budget().unwrap_or(usize::MAX)).map(|(_, games)| games).sum();
        Ok(Survey { strategy: strategy.into(), lengths, games: secrets.len(), won })
    }
}

/// Each rule is from the JSON, or else a flag, or else the level. Failing those, a code is as long as the example.
fn rules(options: &Options, json: &Value, example: Option<Code>) -> Result<Rules> {
    let number = |field: &str| match &json[field] {
        Value::Null => Ok(None),
        given => given
            .as_u64()
            .map(|number| Some(number as usize))
            .with_context(|| format!("`{field}` must be a whole number")),
    };
    let level = number("level")?
        .or(options.level)
        .map(|level| Rules::level(level).context("gumball has levels 1 to 30"))
        .transpose()?;
    let digits = number("digits")?.or(options.digits).or(level.map(|level| level.digits()));
    let repeats = Some(&json["repeats"]).filter(|given| !given.is_null());
    let repeats = repeats.map(|given| given.as_bool().context("`repeats` must be true or false")).transpose()?;
    Ok(Rules::new(
        digits.or(example.map(|code| code.symbols().len())).unwrap_or(4),
        number("symbols")?.or(options.symbols).unwrap_or(10),
        repeats.unwrap_or(!options.has_no_repeats && level.is_none_or(|level| level.repeats())),
        number("budget")?.or(options.budget).or(level.and_then(|level| level.budget())),
    )?)
}

fn game(options: &Options, json: &Value, turns: Vec<Turn>) -> Result<(Rules, Vec<Turn>)> {
    let rules = rules(options, json, turns.first().map(|turn| turn.guess))?;
    turns.iter().zip(1..).try_for_each(|(turn, number)| rules.check(turn).with_context(|| format!("row {number}")))?;
    Ok((rules, turns))
}

fn history_of(json: &Value) -> Result<Vec<Turn>> {
    const FORM: &str = r#"`history` must be a list of guesses with their greens and reds, as [["1122", 1, 0]]"#;
    let has_rules = json.get("digits").is_some();
    let rows: Option<Vec<(String, u8, u8)>> = serde_json::from_value(json["history"].clone()).ok().context(FORM)?;
    let rows = rows.or(has_rules.then(Vec::new)).context(FORM)?;
    ensure!(rows.len() <= MAX_TURNS, "a history may have up to {MAX_TURNS} rows");
    let turn = |((guess, exact, misplaced), number): ((String, u8, u8), usize)| {
        Ok(Turn {
            guess: guess.parse().with_context(|| format!("row {number}"))?,
            feedback: Feedback { exact, misplaced },
        })
    };
    rows.into_iter().zip(1..).map(turn).collect()
}

fn tiles(Turn { guess, feedback }: &Turn) -> Vec<Tile> {
    let digits = guess.to_string();
    let digits = digits.chars().map(|digit| Tile(Paint::White, format!(" {digit} ")));
    let balls = [(Paint::Green, feedback.exact, "green"), (Paint::Red, feedback.misplaced, "red")];
    let balls = balls
        .map(|(paint, count, name)| Tile(if count > 0 { paint } else { Paint::Plain }, format!(" {count} {name} ")));
    digits.chain([Tile(Paint::Plain, " ".into())]).chain(balls).collect()
}

/// The last row counts only if its balls seem to have all come.
fn answer_panel(reading: &Reading<Panel>, strategy: Strategy) -> Result<Answer, String> {
    let (rules, mut turns, panel) = (site::rules(reading)?, site::turns(&reading.board)?, &reading.board);
    let is_past = panel.rows.get(turns.len()).is_some_and(|next| !next.typed.is_empty());
    let last = turns.len().checked_sub(1).map(|index| &panel.rows[index]);
    let mut rolling = None;
    if let Some((row, turn)) = last.zip(turns.last_mut()).filter(|_| !is_past) {
        if panel.is_won && row.reds == 0 {
            turn.feedback = Feedback::of(turn.guess, turn.guess);
        } else if row.is_rolling || rules.check(turn).is_err() || Player::new(rules, strategy).advise(&turns).is_err() {
            rolling = turns.pop().map(|turn| turn.guess.to_string());
        }
    }
    let mut answer = answer(rules, &turns, strategy);
    if let (Answer::Solved { lines, .. }, Some(guess)) = (&mut answer, &rolling) {
        lines.push(format!("The balls of {guess} are still rolling in, so it is left out. Take another picture."));
    }
    Ok(screen::with(screen::with(answer, fields(site::to_json(rules, &turns))), fields(json!({ "rolling": rolling }))))
}

fn answer(rules: Rules, turns: &[Turn], strategy: Strategy) -> Answer {
    let Advice { guess, remaining, candidates, is_proven, .. } = match Player::new(rules, strategy).advise(turns) {
        Ok(advice) => advice,
        Err(conflict) => return guessing::conflict(&conflict),
    };
    let is_won = turns.iter().any(|turn| usize::from(turn.feedback.exact) == rules.digits());
    let listed = candidates.iter().map(Code::to_string).collect_vec();
    let left = rules.budget().map(|budget| match budget.saturating_sub(turns.len()) {
        0 => ", though no guess is left".to_owned(),
        left => format!(", with {left} left"),
    });
    let lines = match remaining {
        _ if is_won => vec![format!("Found in {}.", turns.len())],
        1 => vec![format!("Guess {guess}, which is the code")],
        count if count == listed.len() => vec![format!("{count} codes remain: {}", listed.join(", "))],
        count => vec![format!("{} codes remain.", human::count(count as u64))],
    };
    let advice = (remaining > 1).then(|| format!("Guess {guess}{}", left.unwrap_or_default()));
    Answer::Solved {
        fields: fields(json!({
            "guess": guess.to_string(), "remaining": remaining, "candidates": listed, "proven": is_proven, "won": is_won,
        })),
        tiles: turns.iter().map(tiles).collect(),
        lines: lines.into_iter().chain(advice).collect(),
        table: Vec::new(),
    }
}
