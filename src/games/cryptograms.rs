//! Cryptograms.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Detail, Game, NoAnswer, Options, Plan, PuzzleView, TypedGame, Unreadable, choose, flags};
use crate::{
    arcade::{self, GamePages, Quirks},
    human,
    puzzles::{
        Budget, Puzzle,
        cryptograms::{Cryptogram, Reading},
    },
    settings::Settings,
    sites::cryptograms::{Config, CryptogramsPlayer},
};

/// Of a drawing, in signs.
const WIDTH: usize = 72;

pub struct Cryptograms;

flags! {
    struct Flags { known: Vec<String> = "known" }
}

impl TypedGame for Cryptograms {
    const NAME: &'static str = "cryptograms";
    const OTHER_NAME: Option<&'static str> = Some("cryptogram");

    type Flags = Flags;
    type Puzzle = Cryptogram;
    type Setup = (Config, Flags);

    fn set_up(settings: &Settings, options: &Options, _: Detail) -> Result<Self::Setup> {
        Ok((Config::load(settings)?, Self::flags(options)))
    }

    fn read_page((config, _): &Self::Setup, html: &str) -> Result<Cryptogram, Unreadable> {
        config.read_page(html).map_err(Unreadable::because)
    }

    fn answer((_, flags): &Self::Setup, puzzle: Cryptogram, budget: &Budget) -> Result<Answer, NoAnswer> {
        let puzzle = puzzle.knowing(&flags.known)?;
        let solution = puzzle.solve_within(budget)?;
        let (best, doubtful) = (&solution.best, &solution.doubtful);
        if !solution.is_english {
            let answer = Answer::unsolved("no key makes English of it", json!({ "nearest": best.text }));
            return Ok(answer.with_lines(drawing(&[puzzle.text(), &best.text])));
        }
        let mark = |sign: char| if doubtful.contains(&sign.to_ascii_uppercase()) { '?' } else { ' ' };
        let marks: String = puzzle.text().chars().map(mark).collect();
        let share = |reading: &Reading| human::percent(reading.chance.into());
        let remark = match solution.is_confident() {
            true => format!("Its chance to be right is put at {}.", share(best)),
            false => format!("This is in doubt: its chance to be right is put at {}.", share(best)),
        };
        let runners_up =
            solution.runners_up.iter().map(|own| json!({ "text": own.text, "confidence": own.confidence() }));
        let fields = json!({
            "solution": best.text,
            "unique": solution.is_confident(),
            "confidence": best.confidence(),
            "doubtful": doubtful,
            "runners_up": runners_up.collect_vec(),
        });
        Ok(Answer::solved(fields)
            .with_lines(drawing(&[puzzle.text(), &best.text, &marks]))
            .with_lines([remark])
            .with_lines(solution.runners_up.iter().map(|own| format!("Or ({}): {}", share(own), own.text))))
    }
}

/// Texts of one length above each other, broken at the spaces of the first.
fn drawing(texts: &[&str]) -> Vec<String> {
    let mut lengths = vec![0];
    for length in texts[0].split(' ').map(|word| word.chars().count() + 1) {
        match lengths.last_mut().filter(|last| **last + length <= WIDTH) {
            Some(last) => *last += length,
            None => lengths.push(length),
        }
    }
    let mut signs = texts.iter().map(|text| text.chars()).collect_vec();
    let bands = lengths.into_iter().map(|length| {
        let lines = signs.iter_mut().map(|own| own.take(length).collect::<String>().trim_end().to_owned());
        lines.filter(|line| !line.is_empty()).collect_vec()
    });
    bands.collect_vec().join(&String::new())
}

impl Game for Cryptograms {
    fn site_config(&self) -> &'static str {
        include_str!("../../config/sites/cryptograms.toml")
    }

    fn plan(&self, settings: &Settings, options: &Options) -> Result<Plan> {
        let variants = choose::variants(Self::NAME, vec!["any"], None, options)?;
        Ok(Plan::new(CryptogramsPlayer { config: Config::load(settings)? }, variants))
    }

    fn arcade_pages(&self, settings: &Settings, options: &Options) -> Result<GamePages> {
        Ok(arcade::cryptograms::pages(options.seed, Quirks::new(&settings.arcade)?))
    }

    fn view(&self, json: &Value) -> Option<PuzzleView> {
        let puzzle = Cryptogram::from_json(json).ok()?;
        let answer_drawing =
            json["solution"].as_str().map(|plain| drawing(&[puzzle.text(), plain])).unwrap_or_default();
        Some(PuzzleView { drawing: drawing(&[puzzle.text()]), answer_drawing, ..PuzzleView::default() })
    }
}
