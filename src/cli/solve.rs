//! `puzzlehand solve`

use std::{io::IsTerminal, path::PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Map, Value};
use url::Url;

use super::{Exit, logging, output};
use crate::{
    conduct,
    files::Document,
    games::{self, Answer, Content, Detail, Options},
    settings::Settings,
    sites::{Site, http},
};

#[derive(clap::Args)]
pub struct Args {
    /// logic, wordtwist, circuits or word-search
    game: String,

    /// Plain text, JSON, JSON Lines, a saved page or a picture, or a play page's address; - is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// For logic: show how each clue was read, and a deduction step by step
    #[arg(long)]
    explain: bool,

    /// For logic: show only the next step; in a saved page, the next after its marks
    #[arg(long, conflicts_with = "explain")]
    hint: bool,

    /// With --hint: pass over this many steps
    #[arg(long, value_name = "N", requires = "hint")]
    after: Option<usize>,

    /// For logic: clues, or hash, which uses no clue and reaches up to 4x5 [default: clues]
    #[arg(long)]
    strategy: Option<String>,

    /// For wordtwist, the dictionary; for word-search, the words to find
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,

    /// For wordtwist: wordtwist or boggle [default: wordtwist]
    #[arg(long)]
    scoring: Option<String>,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit> {
    let detail = match args {
        Args { hint: true, after, .. } => Detail::Hint { after: after.unwrap_or(0) },
        Args { explain: true, .. } => Detail::Explanation,
        _ => Detail::Answer,
    };
    let (strategy, words, scoring) = (args.strategy.clone(), args.words.clone(), args.scoring.clone());
    let (game, options) = (games::find(&args.game)?, Options { strategy, words, scoring, ..Options::default() });
    games::check_flags(game, &options)?;
    ensure!(!args.hint || game.flags().contains(&"hint"), "{} takes no --hint", game.name());
    let solver = game.solver(settings, &options, detail)?;
    let (mut solved, mut puzzles, mut unread) = (0, 0, 0);
    for path in &args.files {
        if path.as_os_str() == "-" && std::io::stdin().is_terminal() {
            tracing::info!("type or paste a puzzle, then press Ctrl-D");
        }
        let url = path.to_str().and_then(|text| Url::parse(text).ok()).filter(|url| url.scheme().starts_with("http"));
        let content =
            url.map_or_else(|| Content::read(path), |url| super::block_on(download(&url, settings)).map(Content::Text));
        let Ok(content) =
            content.inspect_err(|error| logging::complain(&format!("cannot read {}: {error:#}", path.display())))
        else {
            unread += 1;
            continue;
        };
        for document in content.documents(game) {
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

fn show(id: Option<Value>, answer: Answer) -> std::io::Result<()> {
    if let Some(id) = id {
        output::line(&id.as_str().map_or_else(|| id.to_string(), str::to_owned))?;
    }
    output::answer(&answer)
}
