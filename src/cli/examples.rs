//! The examples that end each command's `--help`.

use clap::Command;
use itertools::Itertools;

/// Each is shown for the command that it runs.
const EXAMPLES: &[(&str, &str)] = &[
    ("play", "One round of each game, in the arcade"),
    ("play logic --size 4x7 --headed", "Watch a round"),
    ("play --page https://example.org/sudoku", "Any page, by looking at it"),
    ("play --live --scheduled --quiet --skip-if-running", "The real sites, from cron"),
    ("farm", "Play the arcade, with the dashboard on port 8770"),
    ("farm logic circuits --workers 3", "Three browsers at once"),
    ("farm --webdriver http://localhost:4444", "Use a Selenium Grid"),
    ("status", "Is the farm well?"),
    ("pause", "Stop playing, until resumed"),
    ("pause wordle squardle", "The same for two games"),
    ("resume logic", "Play it again, even if its site turned us away"),
    ("solve logic puzzle.txt --explain", "A typed puzzle, step by step"),
    ("solve logic puzzles.jsonl --json", "A batch, on all cores"),
    ("solve word-search screenshot.png", "Find the grid and the words in a picture"),
    ("solve wordle salet ..y.g", "The next guess"),
    ("stats", "Success per game"),
    ("stats --game logic --since 7d --json", "One game's last week, for a program"),
    ("stats --by day --since 7d", "Each game, day by day"),
    ("stats --summary", "The last week in brief, for a mail"),
    ("log", "The latest 20 rounds"),
    ("log --outcome failed --since today", "What has gone wrong today"),
    ("log --csv", "Every round, for a spreadsheet"),
    ("dashboard --listen 127.0.0.1:8771", "Look at what cron has played"),
    ("replay 41 --explain", "See how round 41 is read now"),
    ("report 41 --out bug.zip", "Pack round 41"),
    ("backup ledger-copy.sqlite", "Copy the ledger"),
    ("restore ledger-copy.sqlite", "Go back to the copy, with the farm stopped"),
    ("corpus scrape --live --count 3000", "Collect from Puzzle Baron, slowly"),
    ("corpus import puzzles.jsonl page.html", "Add your own"),
    ("corpus export all.jsonl --source live", "Write out those from the real site"),
    ("learn", "Learn from the corpus, for later runs"),
    ("learn mine.jsonl --out mine.toml --no-adopt", "Learn from a file, and only write the result"),
    ("arcade", "Serve the games on port 8780"),
    ("arcade --seed 1 --chaos", "The same deals every time, with faults"),
    ("doctor", "Check this machine, and list your overrides"),
    ("doctor --alert", "The same, and send the webhook a test message"),
    ("doctor --live logic", "A dry run on the real site, which submits nothing"),
    ("doctor --live logic --fix", "The same, and write what a changed site needs"),
    ("completions bash > ~/.local/share/bash-completion/completions/puzzlehand", "For Bash"),
    ("completions zsh > ~/.zfunc/_puzzlehand", "For Zsh, with that folder in its fpath"),
    ("completions fish > ~/.config/fish/completions/puzzlehand.fish", "For fish"),
];

/// Those that the program's own help shows.
const FIRST_STEPS: [&str; 4] = ["doctor", "play", "farm", "stats"];

const EXIT_CODES: &str =
    "Exit codes: 0 all won or solved; 1 something was lost, unsolved or unreadable; 2 could not run.";

pub fn add_to(program: Command) -> Command {
    let first_steps = FIRST_STEPS.iter().flat_map(|step| EXAMPLES.iter().find(|(line, _)| line == step));
    add_to_subcommands(program, "").after_help(format!("{}\n\n{EXIT_CODES}", section(first_steps)))
}

fn add_to_subcommands(parent: Command, words: &str) -> Command {
    parent.mut_subcommands(|command| {
        let words = format!("{words}{} ", command.get_name());
        let own = EXAMPLES.iter().filter(|(line, _)| format!("{line} ").starts_with(&words));
        add_to_subcommands(command, &words).after_help(section(own))
    })
}

fn section<'a>(examples: impl Iterator<Item = &'a (&'a str, &'a str)>) -> String {
    format!("Examples:\n{}", examples.map(|(line, what)| format!("  # {what}\n  puzzlehand {line}")).join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::program;

    #[test]
    fn every_example_is_a_valid_command_line() {
        for (line, _) in EXAMPLES {
            let words = ["puzzlehand"].into_iter().chain(line.split(' ').take_while(|&word| word != ">"));
            program().try_get_matches_from(words).unwrap_or_else(|error| panic!("{line}: {error}"));
        }
    }

    #[test]
    fn every_command_has_an_example() {
        let mut commands = vec![program()];
        while let Some(command) = commands.pop() {
            assert!(
                command.get_after_help().unwrap().to_string().contains("\n  puzzlehand "),
                "{}",
                command.get_name()
            );
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
