//! Operation Gumball, and any Mastermind for `solve`.

mod solve;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;

use self::solve::{history_of, rules, tiles};
use super::{Demonstration, Detail, Exhibit, Game, Guessing, Options, Plan, Solvable, Solver, Survey, choose, screen};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::gumball::{Code, Player, Strategy},
    settings::Settings,
    sites::{gumball::GumballPlayer, screen::Config},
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
        Ok(Box::new(move |document| solve::answer_document(document, &options, strategy)))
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
        Ok(Plan::new(GumballPlayer { config, strategy: options.strategy(self.name())? }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::screen::GUMBALL.pages(options.seed, Quirks::new(&settings.arcade)?))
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
        ensure!(rules.allows(secret), "{secret} is not a code of this game");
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
        if let Some(stranger) = secrets.iter().find(|&&secret| !rules.allows(secret)) {
            bail!("{stranger} is not a code of this game");
        } else if secrets.is_empty() {
            let count = if rules.count() > MOST_SURVEYED { SAMPLE } else { rules.count() };
            secrets = fastrand::Rng::with_seed(options.seed).choose_multiple(rules.codes(), count);
        }
        let lengths = Player::new(rules, strategy).survey(&secrets);
        let won = lengths.range(..=rules.budget().unwrap_or(usize::MAX)).map(|(_, games)| games).sum();
        Ok(Survey { strategy: strategy.into(), lengths, games: secrets.len(), won })
    }
}
