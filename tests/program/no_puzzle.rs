//! Ordinary pages, on which nothing may be typed or submitted.

use std::fs;

use itertools::Itertools;

use crate::{
    project::{in_project, read},
    sandbox::Sandbox,
    stand_in::{Reply, StandIn},
};

const FOLDER: &str = "tests/program/no_puzzle";

/// Returns the longest round, in milliseconds.
fn assert_left_alone(pages: &[String]) -> f64 {
    let sandbox = Sandbox::new();
    let site = StandIn::start(&sandbox, |request| match request.path.as_str() {
        name if name.ends_with(".html") || name == "watch.js" => Reply::page(read(&format!("{FOLDER}/{name}"))),
        _ => Reply::page(""),
    });
    let sections = pages.iter().map(|name| format!("[pages.{name}]\nurl = '{}/{name}.html'\n", site.address));
    sandbox.write("config/puzzlehand/config.toml", sections.collect::<String>());
    let rounds = sandbox.run(&format!("play --json {}", pages.join(" "))).expect(1).json();
    assert_eq!(rounds.len(), pages.len());
    for round in &rounds {
        assert!(
            round["outcome"] == "unsolved" && round["reason"].to_string().contains("there is no puzzle"),
            "{round}"
        );
    }
    assert_eq!(site.requests_for("watch.js").len().min(pages.len()), pages.len());
    assert_eq!(site.requests_for("touched").len(), 0);
    rounds.iter().map(|round| round["ms"]["total"].as_f64().unwrap()).fold(0.0, f64::max)
}

#[test]
fn the_most_tempting_are_left_alone() {
    assert_left_alone(&["blank_spreadsheet", "chess_board", "games_login", "sudoku_article"].map(String::from));
}

#[test]
#[ignore = "takes about 2 minutes"]
fn long_run_of_20_pages_with_no_puzzle() {
    let files = fs::read_dir(in_project(FOLDER)).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let pages = files.filter_map(|name| Some(name.strip_suffix(".html")?.to_owned())).sorted().collect_vec();
    assert_eq!(pages.len(), 20);
    println!("the slowest took {} ms", assert_left_alone(&pages));
}
