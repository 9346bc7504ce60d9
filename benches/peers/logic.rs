//! Logic puzzles. We read the English, solve and prove the answer unique; CP-SAT only solves, from ready constraints.
//!
//! Our side runs in fresh copies of this program, so that no figure comes from having met the puzzles before.

use std::{env, fs, path::Path, process::Command, time::Duration};

use anyhow::{Result, ensure};
use itertools::Itertools;
use puzzlehand::puzzles::logic::{Category, Puzzle};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    comparison::Comparison,
    tools::{data, median, output, python, timed},
};

const TARGET: f64 = 15.0;
const PROCESSES: usize = 7;

/// Set for the copies that time our side.
const IS_COPY: &str = "PEERS_LOGIC_COPY";

/// Solved first, to load the heuristics and compile their patterns for the nine forms of clue. It is not among the
/// timed puzzles, and nothing of its text is kept.
const OPENER: &str = "
    Heights: 20 ft, 40 ft, 60 ft, 80 ft
    Fliers: Bram, Cleo, Dov, Nora
    Colours: amber, plum, red, teal
    1. Nora's kite flew 40 feet higher than the plum kite.
    2. Bram's kite is amber.
    3. The plum kite isn't Dov's.
    4. Dov's kite flew somewhat lower than Nora's.
    5. The red kite is either Dov's or the one at 60 ft.
    6. Neither Cleo's kite nor the teal kite flew at 80 ft.
    7. Of the teal kite and the amber kite, one is Nora's and the other flew at 80 ft.
    8. Cleo's kite, the red kite and the one at 60 ft are three different kites.
    9. The four kites are Nora's, the red one, the plum one and the one at 80 ft.";

type Rows = Vec<Vec<String>>;

#[derive(Deserialize)]
struct Published {
    categories: Vec<Labels>,
    clues: Vec<String>,
    solution: Rows,
}

#[derive(Deserialize)]
struct Labels {
    name: String,
    items: Vec<String>,
}

/// The passes are means for one puzzle.
#[derive(Serialize, Deserialize)]
struct OurTimes {
    opener: Duration,
    first_pass: Duration,
    second_pass: Duration,
}

#[derive(Deserialize)]
struct PeerAnswer {
    rows: Rows,
    seconds: f64,
}

pub fn compare() -> Result<Vec<Comparison>> {
    let (puzzles, solutions) = published()?;
    if env::var_os(IS_COPY).is_some() {
        println!("{}", json!(time_ours(&puzzles, &solutions)?));
        return Ok(Vec::new());
    }
    let ready = tempfile::NamedTempFile::new()?;
    write_constraints(&puzzles, ready.path())?;
    // In turns, so that a busy spell of the machine slows both sides.
    let (mut ours, mut usual, mut lean) = (Vec::<OurTimes>::new(), Vec::new(), Vec::new());
    for _ in 0..PROCESSES {
        ours.push(serde_json::from_str(&output(Command::new(env::current_exe()?).arg("logic").env(IS_COPY, "1"))?)?);
        usual.push(time_peer(python("cp_sat.py").arg(ready.path()), &solutions)?);
        lean.push(time_peer(python("cp_sat.py").arg(ready.path()).arg("--lean"), &solutions)?);
    }
    let our = |time: fn(&OurTimes) -> Duration| median(ours.iter().map(time));
    let (first_pass, usual, count) = (our(|times| times.first_pass), median(usual), puzzles.len());
    Ok(vec![
        Comparison {
            work: "A logic puzzle, first pass".into(),
            ours: first_pass,
            peer: "CP-SAT",
            theirs: usual,
            target: Some(TARGET),
            remark: format!(
                "Both got all {count} right. Loading the heuristics and solving one other puzzle first took {:.1?}.",
                our(|times| times.opener)
            ),
        },
        Comparison {
            work: "A logic puzzle, second pass".into(),
            ours: our(|times| times.second_pass),
            peer: "CP-SAT",
            theirs: usual,
            target: None,
            remark: "Every pattern that they need is compiled by then.".into(),
        },
        Comparison {
            work: "A logic puzzle, first pass".into(),
            ours: first_pass,
            peer: "CP-SAT tuned for small models",
            theirs: median(lean),
            target: None,
            remark: "No presolve, probing, linear relaxation or search for symmetry.".into(),
        },
    ])
}

fn published() -> Result<(Vec<Puzzle>, Vec<Rows>)> {
    let read = |line| {
        let Published { categories, clues, solution } = serde_json::from_str(line)?;
        let categories = categories.into_iter().map(|Labels { name, items }| Category::new(name, items));
        Ok((Puzzle::new(categories.collect(), clues)?, solution))
    };
    data("logic/gridpuzzle.jsonl")?.lines().map(read).collect()
}

fn time_ours(puzzles: &[Puzzle], solutions: &[Rows]) -> Result<OurTimes> {
    let opener = Puzzle::parse(OPENER)?;
    let (solved, opener) = timed(|| opener.solve());
    solved?;
    let pass = || {
        let mut total = Duration::ZERO;
        for (puzzle, solution) in puzzles.iter().zip(solutions) {
            let (answer, time) = timed(|| puzzle.solve());
            check(answer?.rows(), solution)?;
            total += time;
        }
        anyhow::Ok(total / u32::try_from(puzzles.len())?)
    };
    Ok(OurTimes { opener, first_pass: pass()?, second_pass: pass()? })
}

fn write_constraints(puzzles: &[Puzzle], path: &Path) -> Result<()> {
    let ready = puzzles.iter().map(|puzzle| {
        let labels = puzzle.categories().iter().map(Category::items).collect_vec();
        anyhow::Ok(json!({ "labels": labels, "clues": puzzle.constraints_as_json()? }))
    });
    Ok(fs::write(path, serde_json::to_vec(&ready.collect::<Result<Vec<_>>>()?)?)?)
}

/// The mean time of a solve call.
fn time_peer(peer: &mut Command, solutions: &[Rows]) -> Result<Duration> {
    let answers: Vec<PeerAnswer> = serde_json::from_str(&output(peer)?)?;
    ensure!(answers.len() == solutions.len(), "CP-SAT answered {} of {} puzzles", answers.len(), solutions.len());
    answers.iter().zip(solutions).try_for_each(|(answer, solution)| check(&answer.rows, solution))?;
    Ok(Duration::from_secs_f64(answers.iter().map(|answer| answer.seconds).sum::<f64>() / answers.len() as f64))
}

fn check(answer: &[Vec<String>], solution: &Rows) -> Result<()> {
    ensure!(answer.iter().sorted().eq(solution.iter().sorted()), "{answer:?} is not the published {solution:?}");
    Ok(())
}
