//! Times the real program on each real picture, from its start to its exit. Run by `make bench`.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

const RUNS: usize = 11;

fn main() -> Result<()> {
    for game in ["word-search", "circuits"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(game);
        let files = fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let paths = files.flatten().map(|file| file.path()).sorted();
        for picture in paths.filter(|path| path.extension().is_some_and(|kind| kind == "png" || kind == "jpg")) {
            let mut times: Vec<_> = (0..RUNS).map(|_| milliseconds(game, &picture)).try_collect()?;
            times.sort_by(f64::total_cmp);
            let name = picture.file_name().unwrap_or_default().display();
            println!("{:>6.0} ms, at worst {:>4.0}  {game} {name}", times[RUNS / 2], times[RUNS - 1]);
        }
    }
    Ok(())
}

fn milliseconds(game: &str, picture: &Path) -> Result<f64> {
    let (start, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_puzzlehand")));
    let status = command.args(["solve", game, "--json"]).arg(picture).stdout(Stdio::null()).status()?;
    // Some of the pictures have no puzzle.
    ensure!(matches!(status.code(), Some(0 | 1)), "cannot read {}", picture.display());
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
