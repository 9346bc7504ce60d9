//! `puzzlehand solve`

mod args;
mod assistant;
mod showcase;

use std::{io::IsTerminal, path::Path};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::{Map, Value};
use url::Url;

pub use self::args::{Args, shield_puzzle};
use super::{Exit, logging, output};
use crate::{
    conduct,
    files::{Document, PuzzleFile},
    games::{self, Answer, Content, Solvable, Solver},
    settings::Settings,
    sites::{Site, http},
};

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let (game, options) = (games::find_solvable(&args.game)?, args.options());
    games::check_flags(game, options.flags().chain(args.own_flags()))?;
    ensure!(options.level.is_none() || game.guessing().is_some(), "{} takes --level only in `play`", game.name());
    let guessing = || game.guessing().context("that flag is for guessing games");
    if let Some(size) = &args.generate {
        return args.print(None, game.generate(size, &options)?).map(|()| Exit::AllWell);
    } else if let Some(secret) = &args.secret {
        return showcase::demonstration(&guessing()?.demonstrate(settings, &options, secret)?, args.json);
    } else if args.all {
        let texts: Vec<_> = args.files.iter().map(|path| PuzzleFile::read(path).map(|file| file.text)).try_collect()?;
        let secrets = (!texts.is_empty()).then(|| texts.join("\n"));
        return showcase::survey(&guessing()?.survey(settings, &options, secrets.as_deref())?, args.json);
    }
    let solver = game.solver(settings, &options, args.detail())?;
    let is_at_keyboard = args.files.is_empty() && !args.json && std::io::stdin().is_terminal();
    match (game.guessing().filter(|_| is_at_keyboard), args.typed_puzzle(game)) {
        (Some(guessing), _) => assistant::run(guessing.legend(), &solver),
        (None, Some(text)) => solve_all([Some(Content::Text(text))], game, &solver, args),
        (None, None) if args.files.is_empty() => solve_all([read(Path::new("-"), settings)], game, &solver, args),
        (None, None) => solve_all(args.files.iter().map(|path| read(path, settings)), game, &solver, args),
    }
}

/// A content is `None` if it could not be read.
fn solve_all(
    contents: impl IntoIterator<Item = Option<Content>>,
    game: &dyn Solvable,
    solver: &Solver,
    args: &Args,
) -> Result<Exit> {
    let (mut solved, mut puzzles, mut read, mut unread) = (0, 0, 0, 0);
    for content in contents {
        *if content.is_some() { &mut read } else { &mut unread } += 1;
        for document in content.iter().flat_map(|content| content.documents(game)) {
            let id = if let Document::Json(json) = &document { json.get("id").cloned() } else { None };
            let answer = solver(&document);
            puzzles += 1;
            solved += usize::from(matches!(answer, Answer::Solved { .. }));
            args.print(id, answer)?;
        }
    }
    if puzzles > 1 {
        tracing::info!("solved {solved} of {puzzles}");
    }
    Ok(match unread {
        0 if solved == puzzles => Exit::AllWell,
        _ if read == 0 => Exit::CouldNotRun,
        _ => Exit::SomeFailed,
    })
}

fn read(path: &Path, settings: &Settings) -> Option<Content> {
    if path.as_os_str() == "-" && std::io::stdin().is_terminal() {
        tracing::info!("type or paste a puzzle, then press Ctrl-D");
    }
    let url = path.to_str().and_then(|text| Url::parse(text).ok()).filter(|url| url.scheme().starts_with("http"));
    let content =
        url.map_or_else(|| Content::read(path), |url| super::block_on(download(&url, settings)).map(Content::Text));
    content.inspect_err(|error| logging::complain(&format!("cannot read {}: {error:#}", path.display()))).ok()
}

async fn download(url: &Url, settings: &Settings) -> Result<String> {
    let site = Site::new(url.origin().ascii_serialization().parse().map_err(anyhow::Error::msg)?, Vec::new(), settings);
    let client = http::client(&site.address, settings)?;
    conduct::download(url, site, &client, settings.deadlines.turn, settings).await
}

pub fn json_line(id: Option<Value>, answer: Answer) -> Map<String, Value> {
    let error = |why: String| Map::from_iter([("error".to_owned(), why.into())]);
    let (status, fields) = match answer {
        Answer::Solved { fields, .. } => ("solved", fields),
        Answer::Unsolved { why, fields, .. } => ("unsolved", error(why).into_iter().chain(fields).collect()),
        Answer::Invalid(why) => ("invalid", error(why)),
    };
    id.map(|id| ("id".to_owned(), id)).into_iter().chain([("status".to_owned(), status.into())]).chain(fields).collect()
}

impl Args {
    fn print(&self, id: Option<Value>, answer: Answer) -> Result<()> {
        if self.json {
            return output::json(&json_line(id, answer));
        } else if let Some(id) = id {
            output::line(&id.as_str().map_or_else(|| id.to_string(), str::to_owned))?;
        }
        Ok(output::answer(&answer)?)
    }
}
