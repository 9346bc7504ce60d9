//! The command line: one file for each command.

mod arcade;
mod backup;
mod completions;
mod corpus;
mod dashboard;
mod doctor;
mod examples;
mod farm;
mod filter;
mod heap;
mod keys;
mod learn;
mod log;
mod logging;
mod output;
mod place;
mod play;
#[cfg(test)]
mod reference;
mod replay;
mod report;
mod solve;
mod stats;
mod status;
mod steer;

use std::{io, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    games,
    settings::{Format, Settings},
};

/// Plays web puzzles unattended in a real browser, and logs each verdict.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Read settings from this file, instead of the one in your config folder
    #[arg(long, global = true, help_heading = "For every command", value_name = "FILE")]
    config: Option<PathBuf>,

    /// Read logic clues with this output of `learn`
    #[arg(long, global = true, help_heading = "For every command", value_name = "FILE")]
    heuristics: Option<String>,

    /// Write the log as text, or as one JSON object on each line
    #[arg(long, global = true, help_heading = "For every command", value_name = "FORMAT", value_parser = ["text", "json"])]
    log_format: Option<String>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play some rounds of each game, then exit
    Play(play::Args),
    /// Play until stopped, and serve the dashboard
    Farm(farm::Args),
    /// Say whether the farm is well, and what each game is doing
    Status(status::Args),
    /// Have farms and scheduled runs begin no more rounds
    Pause(steer::Args),
    /// Lift a pause: yours, one after failures, or a site's
    Resume(steer::Args),
    /// Solve puzzles from files, without a browser
    Solve(solve::Args),
    /// Show the success of each game
    Stats(stats::Args),
    /// List single rounds
    Log(log::Args),
    /// Serve the dashboard without playing
    Dashboard(dashboard::ListenArgs),
    /// Read and solve a logged round again, from what was saved
    Replay(replay::Args),
    /// Pack a logged round for a bug report
    Report(report::Args),
    /// Copy the ledger to a file, even while a farm runs
    Backup(backup::Args),
    /// Put a backup in the ledger's place
    Restore(backup::Args),
    /// Collect logic puzzles to learn from
    #[command(subcommand)]
    Corpus(corpus::Command),
    /// Learn the vocabulary of logic clues from puzzles
    Learn(learn::Args),
    /// Serve the practice site, which people can play too
    Arcade(arcade::Args),
    /// Check the browser, its driver, the settings and the data folder
    Doctor(doctor::Args),
    /// Print a script that makes a shell complete commands, flags and games
    Completions(completions::Args),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    AllWell = 0,
    SomeFailed = 1,
    CouldNotRun = 2,
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    if let Some(exit) = crate::dashboard::solve_if_asked() {
        return exit;
    }
    let matches = program().get_matches_from(solve::shield_puzzle(std::env::args_os().collect()));
    let exit = Cli::from_arg_matches(&matches).map_err(Into::into).and_then(dispatch).unwrap_or_else(|error| {
        // The reader has all that it wants, as with `puzzlehand log | head`.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::AllWell;
        }
        logging::complain(&format!("{error:#}"));
        Exit::CouldNotRun
    });
    ExitCode::from(exit as u8)
}

fn program() -> clap::Command {
    examples::add_to(Cli::command())
}

fn dispatch(cli: Cli) -> Result<Exit> {
    let settings = cli.settings();
    let asked = cli.log_format.as_deref().filter(|&format| format == "json").map(|_| Format::Json);
    let format = settings.as_ref().map_or(asked.unwrap_or_default(), |settings| settings.log_format);
    logging::start(format, matches!(&cli.command, Command::Play(args) if args.quiet));
    for name in settings.iter().flat_map(|settings| &settings.ignored) {
        tracing::warn!("{name} names no setting, and is ignored");
    }
    if let Some(fault) = crate::human::time_zone_fault() {
        tracing::warn!("{fault}");
    }
    match &cli.command {
        Command::Play(args) => block_on(play::run(args, &settings?)),
        Command::Farm(args) => {
            heap::return_freed_memory();
            block_on(farm::run(args, &settings?))
        }
        Command::Status(args) => status::run(args, &settings?),
        Command::Pause(args) => steer::pause(args, &settings?),
        Command::Resume(args) => steer::resume(args, &settings?),
        Command::Solve(args) => solve::run(args, &settings?),
        Command::Stats(args) => stats::run(args, &settings?),
        Command::Log(args) => log::run(args, &settings?),
        Command::Dashboard(_) => block_on(dashboard::run(&settings?)),
        Command::Replay(args) => block_on(replay::run(args, &settings?)),
        Command::Report(args) => report::run(args, &settings?),
        Command::Backup(args) => backup::back_up(args, &settings?),
        Command::Restore(args) => backup::restore(args, &settings?),
        Command::Arcade(args) => block_on(arcade::run(args, &settings?)),
        Command::Corpus(command) => block_on(corpus::run(command, &settings?)),
        Command::Learn(args) => learn::run(args, &settings?),
        Command::Doctor(args) => block_on(doctor::run(args, settings)),
        Command::Completions(args) => completions::run(args),
    }
}

impl Cli {
    fn settings(&self) -> Result<Settings> {
        let own = match &self.command {
            Command::Play(args) => args.settings(),
            Command::Farm(args) => args.settings(),
            Command::Dashboard(args) => args.settings(),
            Command::Doctor(args) => args.place.settings(),
            Command::Corpus(corpus::Command::Scrape { site, .. }) => site.settings(),
            _ => Vec::new(),
        };
        let global = [("heuristics.learned", self.heuristics.clone()), ("log_format", self.log_format.clone())];
        let flags: Vec<_> = own.into_iter().chain(global).filter_map(|(key, value)| Some((key, value?))).collect();
        Settings::load(self.config.as_deref(), &games::site_configs(), &flags)
    }
}

fn block_on<T>(command: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(command);
    // A solver that was cut off must not keep the program from ending.
    runtime.shutdown_background();
    result
}
