//! `puzzlehand solve`

mod args;
mod assistant;
mod batch;
mod showcase;
mod worded;

use std::{
    io::{self, Cursor, IsTerminal},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use itertools::{Either, Itertools};
use url::Url;

use self::worded::{Origin, WordedAnswer};
pub use self::{
    args::{Args, shield_puzzle},
    worded::json_line,
};
use super::{Exit, logging};
use crate::{
    conduct,
    files::{Piece, PuzzleFile, Source},
    games::{self, Solvable, Solver},
    settings::Settings,
    sites::{Site, http},
};

/// A puzzle, with its file if there are several; or why a file cannot be read.
type Entry = Result<(Piece, Option<Arc<Path>>)>;

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let (game, options) = (games::find_solvable(&args.game)?, args.options());
    games::check_flags(game, options.flags().chain(args.own_flags()))?;
    ensure!(args.level.is_none() || game.guessing().is_some(), "{} takes --level only in `play`", game.name());
    let guessing = || game.guessing().context("that flag is for guessing games");
    if let Some(size) = &args.generate {
        let worded = WordedAnswer::new(Origin::default(), game.generate(size, &options)?, args.json);
        worded.save_svg(args.svg.as_deref(), 1)?;
        return Ok(worded.print().map(|()| Exit::AllWell)?);
    } else if let Some(secret) = &args.secret {
        return showcase::demonstration(&guessing()?.demonstrate(settings, &options, secret)?, args.json);
    } else if args.all {
        let texts: Vec<_> = args.files.iter().map(|path| PuzzleFile::read(path).map(|file| file.text)).try_collect()?;
        let secrets = (!texts.is_empty()).then(|| texts.join("\n"));
        return showcase::survey(&guessing()?.survey(settings, &options, secrets.as_deref())?, args.json);
    }
    let solver = game.solver(settings, &options, args.detail())?;
    let is_at_keyboard = args.files.is_empty() && !args.json && io::stdin().is_terminal();
    match (game.guessing().filter(|_| is_at_keyboard), args.typed_puzzle(game)) {
        (Some(guessing), _) => assistant::run(guessing.legend(), &solver),
        (None, Some(text)) => {
            let pieces = games::pieces(game, source_of(text))?;
            solve_all(pieces.map(|piece| Ok((piece, None))), solver, args)
        }
        (None, None) => {
            let paths = if args.files.is_empty() { vec!["-".into()] } else { args.files.clone() };
            solve_all(entries(paths, game, settings.clone()), solver, args)
        }
    }
}

fn solve_all(entries: impl Iterator<Item = Entry> + Send + 'static, solver: Solver, args: &Args) -> Result<Exit> {
    let as_json = args.json;
    let solve = move |entry: Entry| entry.map(|(piece, file)| WordedAnswer::solve(&piece, file, &solver, as_json));
    let (mut solved, mut puzzles, mut unread) = (0, 0, 0);
    for worded in batch::in_order(entries, rayon::current_num_threads(), solve)? {
        let Ok(mut worded) = worded.inspect_err(|error| logging::complain(&format!("{error:#}"))) else {
            unread += 1;
            continue;
        };
        puzzles += 1;
        if let Err(error) = worded.save_svg(args.svg.as_deref(), puzzles) {
            worded = worded.spoilt_by(&error);
        }
        solved += usize::from(worded.is_solved());
        worded.print()?;
    }
    if puzzles > 1 {
        tracing::info!("solved {solved} of {puzzles}");
    }
    Ok(match unread {
        0 if solved == puzzles => Exit::AllWell,
        _ if unread == args.files.len().max(1) => Exit::CouldNotRun,
        _ => Exit::SomeFailed,
    })
}

/// Each file is opened only when its turn comes.
fn entries(paths: Vec<PathBuf>, game: &'static dyn Solvable, settings: Settings) -> impl Iterator<Item = Entry> {
    let are_several = paths.len() > 1;
    paths.into_iter().flat_map(move |path| {
        let file = are_several.then(|| Arc::from(path.as_path()));
        match open(&path, &settings).and_then(|source| games::pieces(game, source)) {
            Ok(pieces) => Either::Left(pieces.map(move |piece| Ok((piece, file.clone())))),
            Err(error) => Either::Right([Err(error.context(format!("cannot read {}", path.display())))].into_iter()),
        }
    })
}

fn open(path: &Path, settings: &Settings) -> Result<Source<'static>> {
    if path.as_os_str() == "-" && io::stdin().is_terminal() {
        tracing::info!("type or paste a puzzle, then press Ctrl-D");
    }
    let url = path.to_str().and_then(|text| Url::parse(text).ok()).filter(|url| url.scheme().starts_with("http"));
    url.map_or_else(|| Source::open(path), |url| super::block_on(download(&url, settings)).map(source_of))
}

fn source_of(text: String) -> Source<'static> {
    Source { known_length: text.len() as u64, bytes: Box::new(Cursor::new(text)) }
}

async fn download(url: &Url, settings: &Settings) -> Result<String> {
    let site = Site::new(url.origin().ascii_serialization().parse()?, Vec::new(), settings);
    let client = http::client(&site.address, settings)?;
    conduct::download(url, site, &client, settings.deadlines.turn, settings).await
}
