//! Reading a word search: its letters, and which of the page's words are the ones to find.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::read::{Context, Found, Task};
use crate::{
    puzzles::{
        Cell,
        word_search::{Puzzle, letters},
    },
    vision::{
        Picture, Rect, Scene, SeenBoard, rect,
        word_search::{SeenPuzzle, is_heading},
    },
};

const FEWEST_LINES: usize = 5;

pub(super) struct WordHunt {
    pub words: Vec<Listed>,
    /// Those of the list that are not in the grid as it was read.
    pub missing: Vec<String>,
    /// Of the list's entries, unless they are drawn.
    kind: Option<Kind>,
}

pub(super) struct Listed {
    pub word: String,
    /// The cells of each place where it lies.
    pub places: Vec<Vec<Cell>>,
    /// Where it is listed.
    pub rect: Rect,
}

/// What the entries of one list have in common: whether each is a whole line, two tags, and the size of the font.
type Kind = (bool, String, String, u32);

struct Entry {
    kind: Kind,
    word: String,
    rect: Rect,
    look: String,
}

/// Each line and each word outside the board.
fn entries(board: &SeenBoard) -> Vec<Entry> {
    let scene = &board.scene;
    let lines = scene.lines().into_iter().map(|line| (true, line.text, line.rect, &scene.words[line.first]));
    let words = scene.words.iter().map(|word| (false, word.text.clone(), word.rect, word));
    // Such a line is a score, as in "3 words", and not a numbered entry.
    let scores = scene.lines().into_iter().filter(|line| {
        line.text.split(' ').any(|own| own.chars().all(|sign| sign.is_ascii_digit() || sign == '/'))
            && line.text.split(' ').count() < 5
    });
    let others = scores.map(|line| line.rect).chain([board.bounds()]).collect_vec();
    let entries = lines.chain(words).filter(|(_, text, own, _)| {
        !others.iter().any(|&other| rect::contains(other, rect::middle(*own))) && !text.ends_with(':')
    });
    let entries = entries.map(|(is_line, text, rect, first)| {
        let (part, word) =
            (&scene.parts[first.part], letters(&text).into_iter().filter(|sign| sign.is_alphabetic()).collect());
        let outer = &scene.parts[part.parent.unwrap_or(0)];
        let look = format!("{text} {} {}", first.style, part.class);
        Entry { kind: (is_line, part.tag.clone(), outer.tag.clone(), first.size as u32), word, rect, look }
    });
    entries.filter(|entry| entry.word.chars().count() > 1).collect()
}

impl WordHunt {
    /// From letters that are the page's own text.
    pub fn read(board: &SeenBoard, _: Context<'_>) -> Option<Found> {
        (!board.is_drawn && board.cells.width().min(board.cells.height()) >= FEWEST_LINES).then_some(())?;
        let rows = board.texts().rows().map(|row| row.concat()).collect_vec();
        let are_letters =
            board.texts().values().iter().all(|text| text.chars().exactly_one().is_ok_and(char::is_alphabetic));
        Some(Self::of_page(board, &rows).filter(|_| are_letters)?.found(board, &rows))
    }

    /// From letters that are drawn in the picture of a part. The cells of a `lattice` there may get in their way.
    pub fn read_drawn(
        scene: &Arc<Scene>,
        holder: usize,
        picture: &Arc<Picture>,
        lattice: Option<&SeenBoard>,
    ) -> Option<Found> {
        let lattice = lattice.filter(|board| board.cells.width().min(board.cells.height()) >= FEWEST_LINES);
        let bare = lattice.map(|board| {
            picture.with_ink_alone(
                board.area(rect::grown(board.bounds(), 6.0)),
                board.cells.values().iter().map(|&own| board.area(rect::scaled(own, 0.86))),
            )
        });
        let found = [Some(&**picture), bare.as_ref()]
            .into_iter()
            .flatten()
            .filter_map(|letters| Self::in_picture(scene, holder, picture, letters));
        found.find_or_first(|found| matches!(&found.task, Task::Words(hunt) if hunt.missing.is_empty()))
    }

    fn in_picture(scene: &Arc<Scene>, holder: usize, whole: &Arc<Picture>, picture: &Picture) -> Option<Found> {
        let grid = SeenPuzzle::new(picture, Some(&[]))?.grid;
        let board =
            SeenBoard::in_picture(scene.clone(), holder, whole.clone(), &grid.cells.map(|cell| cell.rect)).as_drawn();
        if let Some(listed) = Self::of_page(&board, &grid.rows()) {
            // The words settle the letters that are in doubt.
            let words = listed.words.into_iter().map(|own| own.word).chain(listed.missing).collect_vec();
            let rows = SeenPuzzle::new(picture, Some(&words))?.grid.rows();
            return Some(Self::of_page(&board, &rows)?.found(&board, &rows));
        }
        let seen = SeenPuzzle::new(picture, None)?;
        let (rows, listed) =
            (seen.grid.rows(), seen.bank.iter().map(|entry| (entry.word.clone(), board.rect(entry.area))));
        Some(Self::among(&rows, listed.collect(), None)?.found(&board, &rows))
    }

    /// The list is the group of like entries of which most are in the grid.
    fn of_page(board: &SeenBoard, rows: &[String]) -> Option<Self> {
        let groups = entries(board).into_iter().map(|entry| (entry.kind, (entry.word, entry.rect))).into_group_map();
        let hunts = groups
            .into_iter()
            .sorted_by(|one, other| one.0.cmp(&other.0))
            .filter_map(|(kind, listed)| Self::among(rows, listed, Some(kind)));
        hunts.max_by_key(|hunt| {
            hunt.words.iter().map(|own| own.word.len()).sum::<usize>() as isize - 4 * hunt.missing.len() as isize
        })
    }

    fn among(rows: &[String], listed: Vec<(String, Rect)>, kind: Option<Kind>) -> Option<Self> {
        let listed = listed.into_iter().unique_by(|(word, _)| word.clone()).collect_vec();
        // An unread letter must keep its place.
        let rows = rows.iter().map(|row| row.replace('?', "0")).collect_vec();
        let findings = Puzzle::new(&rows, &listed.iter().map(|(word, _)| word).collect_vec()).ok()?.solve();
        let all = findings.into_iter().zip(listed).map(|(finding, (word, rect))| Listed {
            word,
            rect,
            places: finding.placements.iter().map(|place| place.cells().collect()).collect(),
        });
        let (mut missing, words): (Vec<_>, Vec<_>) = all.partition(|own| own.places.is_empty());
        missing.retain(|own| !is_heading(&own.word));
        let is_list = words.iter().filter(|own| own.word.len() > 2).count() >= 2 && words.len() > missing.len();
        is_list.then(|| Self { words, missing: missing.into_iter().map(|own| own.word).collect(), kind })
    }

    fn found(self, board: &SeenBoard, rows: &[String]) -> Found {
        let words = self.words.iter().map(|own| &own.word).chain(&self.missing).collect_vec();
        Found {
            puzzle: Some(json!({ "grid": rows, "words": words })),
            ..Found::new("word-search", board, Task::Words(self))
        }
    }

    /// For each word, whether the list shows it otherwise than it did at the start.
    pub fn ticked(&self, start: &SeenBoard, now: &SeenBoard) -> Vec<bool> {
        let [before, after] = [start, now].map(|board| if self.kind.is_some() { entries(board) } else { Vec::new() });
        let is_ticked = |listed: &Listed| match now
            .picture
            .as_ref()
            .zip(start.picture.as_ref())
            .filter(|_| self.kind.is_none())
        {
            Some((picture, first)) => picture.change(first, start.area(listed.rect)) > 0.04,
            None => {
                let is_own = |entry: &&Entry| Some(&entry.kind) == self.kind.as_ref() && entry.word == listed.word;
                !before.iter().filter(is_own).map(|own| &own.look).eq(after.iter().filter(is_own).map(|own| &own.look))
            }
        };
        self.words.iter().map(is_ticked).collect()
    }
}
