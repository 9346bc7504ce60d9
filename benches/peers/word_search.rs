//! Reading Cool Math's Word Search against Tesseract, each as whole processes on one thread.
//!
//! We get only the capture. Tesseract gets the grid and the bank cut out, by the labelled position, and made black on
//! white, and that work is not timed. It reads only the letters A to Z.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result};
use image::{GrayImage, Luma, RgbImage};
use itertools::{Itertools, iproduct};
use serde::Deserialize;
use serde_json::Value;

use crate::{
    comparison::Comparison,
    tools::{data, data_path, median, output, puzzlehand, timed},
};

const CAPTURES: [&str; 3] = ["coolmath-science.jpg", "coolmath-foolish-binarised.jpg", "coolmath-chess-11-found.jpg"];
const RUNS: usize = 7;
const TARGET: f64 = 10.0;

/// With this threshold and this border, Tesseract reads best of those that were tried.
const DARKEST_PAPER: u8 = 151;
const BORDER: u32 = 10;

/// Tesseract's ways to lay out a page.
const BLOCK: &str = "6";
const ONE_SIGN: &str = "10";
const RAW_LINE: &str = "13";

/// Model-labelled.
#[derive(Deserialize)]
struct Label {
    grid: Vec<String>,
    word_bank: Vec<String>,
    /// Where the game has struck the others out.
    unfound: Option<Vec<String>>,
    corner_cell_centres: [f32; 4],
}

struct Reading {
    rows: Vec<String>,
    words: Vec<String>,
}

pub fn compare() -> Result<Vec<Comparison>> {
    let labels: Vec<Value> = data("word-search/labels.jsonl")?.lines().map(serde_json::from_str).try_collect()?;
    let mut comparisons = Vec::new();
    for name in CAPTURES {
        let label = Label::deserialize(labels.iter().find(|label| label["file"] == name).context("no label")?)?;
        let (capture, folder) = (data_path("word-search").join(name), tempfile::tempdir()?);
        let cuttings = Cuttings::new(&image::open(&capture)?.into_rgb8(), &label, folder.path())?;
        let (ours, our_marks) = label.judge(|| read(&capture))?;
        // The target is against its most accurate settings. The others are its quickest.
        for (peer, target, (theirs, their_marks)) in [
            ("Tesseract, cell by cell", Some(TARGET), label.judge(|| cuttings.read_by_cell())?),
            ("Tesseract, the grid as a block", None, label.judge(|| cuttings.read_as_block())?),
        ] {
            let (work, remark) =
                (format!("Word Search, {name}"), format!("Right: ours {our_marks}; its {their_marks}."));
            comparisons.push(Comparison { work, ours, peer, theirs, target, remark });
        }
    }
    Ok(comparisons)
}

impl Label {
    /// A reader's median time, and how much it has right.
    fn judge(&self, read: impl Fn() -> Result<Reading>) -> Result<(Duration, String)> {
        let Reading { rows, words } = read()?;
        let times: Vec<_> =
            (0..RUNS).map(|_| timed(&read)).map(|(reading, time)| reading.map(|_| time)).try_collect()?;
        let pairs = rows.iter().zip(&self.grid).flat_map(|(row, labelled)| row.chars().zip(labelled.chars()));
        let (letters, cells) = (pairs.filter(|(own, labelled)| own == labelled).count(), self.grid.concat().len());
        let bank = self.unfound.as_ref().unwrap_or(&self.word_bank);
        let found = bank.iter().filter(|word| words.contains(word)).count();
        Ok((median(times), format!("{letters} of {cells} letters and {found} of {} words", bank.len())))
    }
}

fn read(capture: &Path) -> Result<Reading> {
    let answer = output(puzzlehand().args(["solve", "word-search", "--json"]).arg(capture))?;
    let answer: Value = serde_json::from_str(&answer)?;
    let words = answer["words"].as_array().into_iter().flatten().map(|entry| String::deserialize(&entry["word"]));
    Ok(Reading { rows: Vec::deserialize(&answer["grid"])?, words: words.try_collect()? })
}

/// Tesseract's input, as files.
struct Cuttings {
    columns: usize,
    cells: Vec<PathBuf>,
    grid: PathBuf,
    bank: PathBuf,
    /// Names the pictures for one process to read.
    list: PathBuf,
}

impl Cuttings {
    fn new(capture: &RgbImage, label: &Label, folder: &Path) -> Result<Self> {
        let (rows, columns, [left, top, right, bottom]) =
            (label.grid.len(), label.grid[0].len(), label.corner_cell_centres);
        let pitch = (right - left) / (columns - 1) as f32;
        let cut = |name: String, edges: [f32; 4]| {
            let file = folder.join(name).with_extension("png");
            black_on_white(capture, edges.map(|edge| edge.round() as u32)).save(&file).map(|()| file)
        };
        let half = 0.45 * pitch;
        let cells = iproduct!(0..rows, 0..columns).map(|(row, column)| {
            let (x, y) = (left + column as f32 * pitch, top + row as f32 * pitch);
            cut(format!("{row}-{column}"), [x - half, y - half, x + half, y + half])
        });
        let beside_card = [right + 2.0 * pitch, top - 2.0 * pitch, capture.width() as f32, bottom + pitch];
        Ok(Self {
            columns,
            cells: cells.try_collect()?,
            grid: cut("grid".into(), [left - half, top - half, right + half, bottom + half])?,
            bank: cut("bank".into(), beside_card)?,
            list: folder.join("list.txt"),
        })
    }

    /// One process for all the cells, one for those that it left blank, and one for the bank.
    fn read_by_cell(&self) -> Result<Reading> {
        let mut pages = self.tesseract(&self.cells.iter().collect_vec(), ONE_SIGN)?;
        let blanks = pages.iter().positions(String::is_empty).collect_vec();
        if !blanks.is_empty() {
            let again = self.tesseract(&blanks.iter().map(|&cell| &self.cells[cell]).collect_vec(), RAW_LINE)?;
            blanks.into_iter().zip(again).for_each(|(cell, page)| pages[cell] = page);
        }
        let rows =
            pages.chunks(self.columns).map(|row| row.iter().map(|page| page.chars().next().unwrap_or('?')).collect());
        Ok(Reading { rows: rows.collect(), words: lines(&self.tesseract(&[&self.bank], BLOCK)?[0]) })
    }

    /// One process in all.
    fn read_as_block(&self) -> Result<Reading> {
        let pages = self.tesseract(&[&self.grid, &self.bank], BLOCK)?;
        Ok(Reading { rows: lines(&pages[0]), words: lines(&pages[1]) })
    }

    /// The text of each picture.
    fn tesseract(&self, pictures: &[&PathBuf], layout: &str) -> Result<Vec<String>> {
        fs::write(&self.list, pictures.iter().map(|file| file.display()).join("\n"))?;
        let mut command = Command::new("tesseract");
        command.env("OMP_THREAD_LIMIT", "1").arg(&self.list).args(["-", "--psm", layout]);
        let text = output(command.args(["-c", "tessedit_char_whitelist=ABCDEFGHIJKLMNOPQRSTUVWXYZ"]))?;
        let mut pages = text.split('\u{c}').map(|page| page.trim().to_owned());
        pictures.iter().map(|_| pages.next().context("tesseract left a picture out")).collect()
    }
}

fn lines(page: &str) -> Vec<String> {
    page.lines().map(|line| line.replace(' ', "")).filter(|line| !line.is_empty()).collect()
}

/// By the brightest channel, in which a highlight is paper.
fn black_on_white(capture: &RgbImage, [left, top, right, bottom]: [u32; 4]) -> GrayImage {
    let mut cutting = GrayImage::from_pixel(right - left + 2 * BORDER, bottom - top + 2 * BORDER, Luma([u8::MAX]));
    for (x, y) in iproduct!(left..right, top..bottom) {
        if capture[(x, y)].0.iter().all(|&channel| channel < DARKEST_PAPER) {
            cutting[(x - left + BORDER, y - top + BORDER)] = Luma([0]);
        }
    }
    cutting
}
