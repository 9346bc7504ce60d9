//! The command line: one file for each command.

mod arcade;
mod corpus;
mod doctor;
mod filter;
mod learn;
mod log;
mod output;
mod place;
mod play;
mod solve;
mod stats;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use crate::{games::GAMES, settings::Settings};

/// Plays web puzzles unattended in a real browser, and logs each verdict.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 all won or solved; 1 something was lost, unsolved or unreadable; 2 could not run."
)]
struct Cli {
    /// Read settings from this file, instead of the one in your config folder
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Read logic clues with this output of `learn`
    #[arg(long, global = true, value_name = "FILE")]
    heuristics: Option<String>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play some rounds of each game, then exit
    Play(play::Args),
    /// Solve puzzles from files, without a browser
    Solve(solve::Args),
    /// Show the success of each game
    Stats(stats::Args),
    /// List single rounds
    Log(log::Args),
    /// Collect logic puzzles to learn from
    #[command(subcommand)]
    Corpus(corpus::Command),
    /// Learn the vocabulary of logic clues from puzzles
    Learn(learn::Args),
    /// Serve the practice site, which people can play too
    Arcade(arcade::Args),
    /// Check the browser, its driver, the settings and the data folder
    Doctor(doctor::Args),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    AllWell = 0,
    SomeFailed = 1,
    CouldNotRun = 2,
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    start_logging();
    let exit = dispatch(cli).unwrap_or_else(|error| {
        // The reader has all that it wants, as with `puzzlehand log | head`.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::AllWell;
        }
        output::complain(&format!("{error:#}"));
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}

fn dispatch(Cli { config, heuristics, command }: Cli) -> Result<Exit> {
    let settings = |flags: &[(&str, String)]| {
        let sites: Vec<_> = GAMES.iter().map(|game| (game.name(), game.site_config())).collect();
        let learned = heuristics.clone().map(|path| ("heuristics.learned", path));
        Settings::load(config.as_deref(), &sites, &[flags, learned.as_slice()].concat())
    };
    match command {
        Command::Play(args) => block_on(play::run(&args, &settings(&args.place.settings())?)),
        Command::Solve(args) => solve::run(&args, &settings(&[])?),
        Command::Stats(args) => stats::run(&args, &settings(&[])?),
        Command::Log(args) => log::run(&args, &settings(&[])?),
        Command::Arcade(args) => block_on(arcade::run(&args, &settings(&[])?)),
        Command::Corpus(command) => block_on(corpus::run(&command, &settings(&[])?)),
        Command::Learn(args) => learn::run(&args, &settings(&[])?),
        Command::Doctor(args) => block_on(doctor::run(&args, settings(&args.place.settings()))),
    }
}

fn block_on<T>(command: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(command);
    // A solver that was cut off must not keep the program from ending.
    runtime.shutdown_background();
    result
}

fn start_logging() {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("puzzlehand=info"));
    let lines = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    if io::stderr().is_terminal() { lines.without_time().init() } else { lines.with_ansi(false).init() }
}
