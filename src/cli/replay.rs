//! `puzzlehand replay`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::{Exit, output, solve};
use crate::{
    farm::snapshot,
    files::Document,
    games::{self, Answer, Content, Detail, Options, Unreadable},
    ledger::{Ledger, RoundRecord, Target},
    puzzles::Budget,
    settings::Settings,
    sites::page,
};

#[derive(clap::Args)]
pub struct Args {
    /// The round's number, as `log` shows it
    round: i64,

    /// For logic: show how each clue was read, and a deduction step by step
    #[arg(long)]
    explain: bool,

    /// Print one JSON object, as `solve` does
    #[arg(long)]
    json: bool,
}

/// All that is kept of a round.
pub struct Saved {
    pub round: RoundRecord,
    pub puzzle: Option<Value>,
    pub files: Vec<(String, PathBuf)>,
}

impl Saved {
    pub fn load(id: i64, settings: &Settings) -> Result<Self> {
        let ledger = Ledger::open_to_read(&settings.data_dir()?)?;
        let round =
            ledger.round(id)?.with_context(|| format!("there is no round {id}; `puzzlehand log` lists them"))?;
        Ok(Self { puzzle: ledger.puzzle_of(id)?, files: snapshot::files(settings, &round)?, round })
    }
}

pub async fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let Saved { round, puzzle, files } = Saved::load(args.round, settings)?;
    if round.target == Target::Page || snapshot::survey(&files)?.is_some() {
        return replay_survey(args, Saved { round, puzzle, files }, settings).await;
    }
    // The page comes first, so that a mended selector can be tried on it.
    let (game, path) = (games::find(&round.game)?, snapshot::board(&files));
    let page =
        path.map(|path| Content::read(path).with_context(|| format!("cannot read {}", path.display()))).transpose()?;
    let (document, source) = match (page.as_ref().zip(path), puzzle.clone()) {
        (Some((Content::Text(html), path)), _) => (Document::Html(html), path.display().to_string()),
        (Some((Content::Picture(file), path)), _) => (Document::Picture(file), path.display().to_string()),
        (None, Some(puzzle)) => (Document::Json(puzzle), "the puzzle as it was read".to_owned()),
        (None, None) => bail!("round {} has no saved page or puzzle: it saw none, or they have been dropped", round.id),
    };
    tracing::info!(
        "round {}, {} {} ({}), ended {}; replaying {source}",
        round.id,
        round.game,
        round.variant,
        round.target,
        round.outcome
    );
    // In `clues+hash`, the first is the strategy that was asked for.
    let options = Options::default().with("strategy", &round.strategy.split('+').next().map(str::to_owned));
    let detail = if args.explain { Detail::Explanation } else { Detail::Answer };
    let solver = game.solver(settings, &options, detail)?;
    let answer = match (solver(&document, &Budget::full()), puzzle) {
        (Answer::Invalid(Unreadable::NoPageReader | Unreadable::NoPictureReader), Some(puzzle)) => {
            tracing::info!("{} has no reader for that, so this is the puzzle as it was read", round.game);
            solver(&Document::Json(puzzle), &Budget::full())
        }
        (answer, _) => answer,
    };
    report(args, answer)
}

/// Finds the board again, without a browser.
async fn replay_survey(args: &Args, Saved { round, puzzle, files }: Saved, settings: &Settings) -> Result<Exit> {
    let known = Some(round.game.as_str()).filter(|&game| game != games::page::UNKNOWN);
    let (game, read) = match snapshot::survey(&files)? {
        Some(survey) => match page::read_survey(&page::Config::load(settings)?, survey, known).await? {
            Some(found) => found,
            None => return report(args, Answer::unsolved("there is no puzzle in the saved survey", Value::Null)),
        },
        None => (round.game.as_str(), None),
    };
    let puzzle = read
        .or(puzzle)
        .with_context(|| format!("round {} has no saved puzzle: it read none, or that has been dropped", round.id))?;
    tracing::info!("round {}, {game} ({}), ended {}; replaying what it saw", round.id, round.target, round.outcome);
    let solver = games::find(game)?.solver(settings, &Options::default(), Detail::Answer)?;
    report(args, solver(&Document::Json(puzzle), &Budget::full()))
}

fn report(args: &Args, answer: Answer) -> Result<Exit> {
    let exit = if matches!(answer, Answer::Solved { .. }) { Exit::AllWell } else { Exit::SomeFailed };
    if args.json {
        output::json(&solve::json_line(Some(args.round.into()), answer))?
    } else {
        output::answer(&answer)?
    }
    Ok(exit)
}
