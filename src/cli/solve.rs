//! `puzzlehand solve`

use std::{io::IsTerminal, path::PathBuf};

use anyhow::Result;
use serde_json::{Map, Value};

use super::{Exit, output};
use crate::{
    files::{self, Document, MAX_PUZZLE_FILE_BYTES},
    games::{self, Answer},
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Args {
    /// The game, such as logic
    game: String,

    /// Plain text, JSON, JSON Lines or a saved page; - is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let solver = games::find(&args.game)?.solver(settings)?;
    let (mut solved, mut puzzles, mut unread) = (0, 0, 0);
    for path in &args.files {
        if path.as_os_str() == "-" && std::io::stdin().is_terminal() {
            tracing::info!("type or paste a puzzle, then press Ctrl-D");
        }
        let text = files::read_text(path, MAX_PUZZLE_FILE_BYTES);
        let Ok(text) =
            text.inspect_err(|error| output::complain(&format!("cannot read {}: {error:#}", path.display())))
        else {
            unread += 1;
            continue;
        };
        for document in files::documents(&text) {
            let id = if let Document::Json(json) = &document { json.get("id").cloned() } else { None };
            let answer = solver(&document);
            puzzles += 1;
            solved += usize::from(matches!(answer, Answer::Solved { .. }));
            if args.json { output::json(&json_line(id, answer))? } else { show(id, answer)? }
        }
    }
    if puzzles > 1 {
        tracing::info!("solved {solved} of {puzzles}");
    }
    Ok(match unread {
        0 if solved == puzzles => Exit::AllWell,
        _ if unread == args.files.len() => Exit::CouldNotRun,
        _ => Exit::SomeFailed,
    })
}

fn json_line(id: Option<Value>, answer: Answer) -> Map<String, Value> {
    let error = |why: String| Map::from_iter([("error".to_owned(), why.into())]);
    let (status, fields) = match answer {
        Answer::Solved { fields, .. } => ("solved", fields),
        Answer::Unsolved(why) => ("unsolved", error(why)),
        Answer::Invalid(why) => ("invalid", error(why)),
    };
    id.map(|id| ("id".to_owned(), id)).into_iter().chain([("status".to_owned(), status.into())]).chain(fields).collect()
}

fn show(id: Option<Value>, answer: Answer) -> std::io::Result<()> {
    if let Some(id) = id {
        output::line(&id.as_str().map_or_else(|| id.to_string(), str::to_owned))?;
    }
    match answer {
        Answer::Solved { mut table, .. } => output::table(&table.remove(0), table),
        Answer::Unsolved(why) => output::line(&format!("unsolved: {why}")),
        Answer::Invalid(why) => output::line(&format!("invalid: {why}")),
    }
}
