//! Operation Gumball, and any Mastermind for `solve`.

mod history;
mod solve;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;

use self::{
    history::{History, turns_of},
    solve::tiles,
};
use super::{
    Answer, Demonstration, Detail, Game, Guessing, NoAnswer, Options, Plan, PuzzleView, Survey, TypedGame, choose,
    flags, screen,
};
use crate::{
    arcade::{self, GamePages, Quirks},
    puzzles::{
        Budget,
        gumball::{Code, Player, Strategy},
    },
    settings::Settings,
    sites::{gumball::GumballPlayer, screen::Config},
    vision::screen::gumball::read,
};

/// With more codes than this, `--all` takes a sample.
const MOST_SURVEYED: usize = 100_000;
const SAMPLE: usize = 20_000;

pub struct Gumball;

flags! {
    struct Flags {
        level: Option<usize> = "level",
        strategy: Option<String> = "strategy",
        digits: Option<usize> = "digits",
        symbols: Option<usize> = "symbols",
        alphabet: Option<String> = "alphabet",
        has_no_repeats: bool = "no-repeats",
        budget: Option<usize> = "budget",
    }
}

impl TypedGame for Gumball {
    const NAME: &'static str = "gumball";
    const OTHER_NAME: Option<&'static str> = Some("mastermind");
    const GUESSING: Option<&'static dyn Guessing> = Some(&Self);

    type Flags = Flags;
    type Puzzle = History;
    type Setup = (Strategy, Flags);

    fn set_up(_: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        let (strategy, flags) = (strategy(options)?, Self::flags(options));
        // Flags that make no game are refused before any puzzle is read.
        flags.rules(None)?;
        Ok((strategy, flags))
    }

    fn answer((strategy, flags): &Self::Setup, history: History, budget: &Budget) -> Result<Answer, NoAnswer> {
        let rules = history.rules(flags)?;
        Ok(solve::answer(rules, &history.turns, Player::new(rules, *strategy).advise_within(&history.turns, budget)?))
    }

    fn answer_picture((strategy, _): &Self::Setup, file: &[u8], budget: &Budget) -> Result<Answer, NoAnswer> {
        screen::answer_picture(file, "Operation Gumball", read, |seen| solve::answer_panel(seen, *strategy, budget))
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
        let config = Config::load(settings, Self::NAME)?;
        let variants = choose::levels(Self::NAME, config.levels(settings)?, Self::flags(options).level, options)?;
        Ok(Plan::new(GumballPlayer { config, strategy: strategy(options)? }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::screen::GUMBALL.pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, puzzle: &Value) -> Option<PuzzleView> {
        let answer_drawing = puzzle["guess"].as_str().map(|guess| format!("Last guess: {guess}")).into_iter().collect();
        Some(PuzzleView {
            tiles: turns_of(puzzle).ok()?.iter().map(tiles).collect(),
            answer_drawing,
            ..PuzzleView::default()
        })
    }
}

impl Guessing for Gumball {
    fn legend(&self) -> &'static str {
        "Type how many green balls you saw, and then how many red, as in 1 2"
    }

    fn demonstrate(&self, _: &Settings, options: &Options, secret: &str) -> Result<Demonstration> {
        let secret: Code = secret.parse()?;
        let rules = Self::flags(options).rules(Some(secret))?;
        ensure!(rules.allows(secret), "{secret} is not a code of this game");
        let turns = Player::new(rules, strategy(options)?).play(secret);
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
            (Self::flags(options).rules(secrets.first().copied())?, strategy(options)?);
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

fn strategy(options: &Options) -> Result<Strategy> {
    Ok(choose::strategy(Gumball::NAME, Gumball::flags(options).strategy.as_deref())?)
}
