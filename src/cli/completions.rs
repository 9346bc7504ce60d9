//! `puzzlehand completions`

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, Command, builder::PossibleValuesParser};
use clap_complete::Shell;
use strum::IntoEnumIterator;

use super::Exit;
use crate::{
    games::{self, GAMES, Solvable},
    ledger::{Outcome, Outcomes, Target},
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Exit> {
    // In memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::program().mut_subcommands(with_choices), "puzzlehand", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::AllWell)
}

/// The real parser leaves these values to code that takes other spellings too.
fn with_choices(command: Command) -> Command {
    let is_solve = command.get_name() == "solve";
    command.mut_subcommands(with_choices).mut_args(|argument: Arg| {
        let choices: Vec<&'static str> = match argument.get_id().as_str() {
            "game" if is_solve => games::solvables().map(Solvable::name).collect(),
            "game" | "games" => GAMES.iter().map(|game| game.name()).collect(),
            "browser" => vec!["chrome", "firefox"],
            "target" => Target::iter().map(Into::into).collect(),
            "outcome" => Outcome::iter().map(Into::into).chain([Outcomes::FAILED]).collect(),
            "by" => vec!["day", "week", "variant"],
            _ => return argument,
        };
        argument.value_parser(PossibleValuesParser::new(choices))
    })
}
