//! Writes the manual's lists of flags and settings from the code. `make reference` saves them.

use std::{env, fs, path::Path};

use clap::{Arg, Command};
use itertools::Itertools;

const NOTE: &str = "<!-- `make reference` writes this page from the code. -->";

fn table(head: &str, rows: Vec<Vec<String>>) -> String {
    let line = |cells: &Vec<String>| format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).join(" | "));
    match rows.first() {
        Some(first) => format!("\n| {head} |\n|{}\n{}", "---|".repeat(first.len()), rows.iter().map(line).join("")),
        None => String::new(),
    }
}

fn flags<'a>(all: impl Iterator<Item = &'a Arg>) -> String {
    let row = |flag: &Arg| {
        let choices = flag.get_possible_values().iter().map(|choice| choice.get_name().to_owned()).join(", ");
        let default = flag.get_default_values().iter().map(|value| value.display()).join(", ");
        let notes = [("for", flag.get_help_heading().filter(|_| !flag.is_global_set()).unwrap_or_default().to_owned())];
        let values =
            [("one of", choices), ("default", default)].into_iter().filter(|_| flag.get_action().takes_values());
        let notes =
            values.chain(notes).filter(|(_, text)| !text.is_empty()).map(|(name, text)| format!(" [{name}: {text}]"));
        let help = flag.get_help().map(ToString::to_string).into_iter().chain(notes).join("");
        vec![format!("`{}`", flag.to_string().replace(['<', '>'], "")), help.trim().to_owned()]
    };
    table("Argument | Does", all.filter(|flag| !flag.is_hide_set() && flag.get_id() != "help").map(row).collect())
}

fn sections(parent: &Command, words: &str) -> String {
    let section = |command: &Command| {
        let words = format!("{words}{} ", command.get_name());
        if command.has_subcommands() {
            return sections(command, &words);
        }
        let examples = command.get_after_help().unwrap().to_string();
        format!(
            "\n## {}\n\n{}.\n\n```sh\n{}\n```\n{}",
            words.trim(),
            command.get_about().unwrap(),
            examples.lines().skip(1).map(str::trim).join("\n"),
            flags(command.get_arguments().filter(|flag| !flag.is_global_set()))
        )
    };
    parent.get_subcommands().filter(|command| command.get_name() != "help").map(section).join("")
}

fn commands() -> String {
    let mut program = super::program();
    program.build();
    let global = flags(program.get_arguments().filter(|flag| flag.is_global_set()));
    format!("# Commands\n\n{NOTE}\n\nEvery command takes these flags.\n{global}{}", sections(&program, ""))
}

/// The defaults are already a file with comments, so each section is shown as it stands there.
fn settings() -> String {
    let (_, defaults) = include_str!("../../config/default.toml").split_once("\n\n").unwrap();
    let mut sections = vec![("General".to_owned(), Vec::new())];
    for paragraph in defaults.trim().split("\n\n") {
        let header = paragraph.lines().find_map(|line| line.trim_start_matches("# ").strip_prefix('['));
        let name = header.and_then(|header| header.split(['.', ']']).next());
        sections.extend(
            name.filter(|name| sections.iter().all(|(own, _)| own != name)).map(|name| (name.into(), Vec::new())),
        );
        sections.last_mut().unwrap().1.push(paragraph);
    }
    let section = |(name, text): &(String, Vec<&str>)| format!("\n## {name}\n\n```toml\n{}\n```\n", text.join("\n\n"));
    let opening = "Each setting is shown with its default. [Configuration](configuration.md) says how to change one.";
    format!("# Settings\n\n{NOTE}\n\n{opening}\n{}", sections.iter().map(section).join(""))
}

#[test]
fn the_reference_is_current() {
    for (name, text) in [("commands", commands()), ("settings", settings())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/reference/{name}.md"));
        if env::var_os("WRITE_REFERENCE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == text, "{} is out of date; run `make reference`", path.display());
    }
}
