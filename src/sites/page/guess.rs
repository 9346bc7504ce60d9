//! Getting a guess into a Wordle's row, and telling whether the page took it.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{
    controls::Control,
    keys::{self, Keys},
    view::{Play, Seen},
    wordle::has_fields,
};
use crate::{
    browser::{Action, BACKSPACE, DELETE, ENTER, pause_after},
    puzzles::wordle::Word,
    sites::{
        Halt,
        round::{ECHO, End, View},
    },
    vision::{Colour, rect},
};

const LENGTH: usize = 5;

/// A page may colour its tiles one by one. If nothing changes for so long, no more will.
const QUIET: Duration = Duration::from_millis(1100);
const LONGEST_REPLY: Duration = Duration::from_secs(8);

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
enum Way {
    #[strum(to_string = "type into each box")]
    Boxes,
    #[strum(to_string = "type")]
    Type,
    #[strum(to_string = "keyboard on the page")]
    Keyboard,
    #[strum(to_string = "type into a field")]
    Field,
    #[strum(to_string = "click, then type")]
    ClickThenType,
}

pub(super) enum Reply {
    Coloured(Seen),
    /// The row is empty again.
    Refused(Seen),
    /// The board has gone, or something stays over it.
    Hidden,
}

pub(super) struct Typist {
    /// Those that may yet work. The first is in use.
    ways: Vec<Way>,
    is_proven: bool,
    keyboard: Option<Keys>,
    field: Option<Control>,
    /// Each way of entering a word that may yet work, with the keyboard's own way to take a letter back.
    enters: Vec<(Action, Option<Action>)>,
    /// The share of an empty tile that is not its ground.
    plain: f32,
}

impl Typist {
    pub fn new(play: &Play<'_, '_>, board: &Seen) -> Self {
        let (scene, keyboard) = (&board.scene, keys::keyboard(board));
        let fields = scene
            .parts
            .iter()
            .enumerate()
            .filter(|(_, part)| part.is_field && part.is_shown && board.cell_at(rect::middle(part.rect)).is_none());
        let nearest = fields.min_by_key(|(_, part)| rect::distance(part.rect, board.bounds()) as u32);
        let field =
            nearest.filter(|(_, part)| rect::overlap(part.rect, rect::grown(board.bounds(), 8.0 * board.pitch().1)));
        let field = field.map(|(place, part)| Control::at(scene, place, part.rect, ""));
        let mut ways = play.view.recipe.ways::<Way>();
        ways.retain(|way| match way {
            Way::Boxes => has_fields(board),
            Way::Keyboard => keyboard.is_some(),
            Way::Field => field.is_some(),
            _ => true,
        });
        let plain = board.looks().values().iter().map(|look| look.figure).fold(f32::MAX, f32::min);
        Self { ways, is_proven: false, keyboard, field, enters: Vec::new(), plain }
    }

    /// Whether a dialog or a toast lies over a row.
    pub fn is_hidden(board: &Seen, row: usize) -> bool {
        let Some(cells) = board.cells.rows().nth(row) else { return false };
        let place = rect::scaled(rect::joined(cells[0], cells[LENGTH - 1]), 0.9);
        let has_toast =
            board.scene.words.iter().any(|word| {
                word.text.chars().count() > 2 && rect::overlap(word.rect, place) && board.scene.is_clear(word)
            });
        has_toast || (0..LENGTH).any(|column| board.cover_of((row, column)).is_some())
    }

    /// The letters in a row, with a question mark for each that is only drawn.
    fn in_row(&self, board: &Seen, row: usize) -> String {
        let letter = |cell| match board.texts().get(cell)?.to_lowercase() {
            text if text.contains(char::is_alphabetic) => Some(text),
            _ => board
                .ink(rect::scaled(board.cells[cell], 0.8))
                .filter(|ink| ink.has_middle_mark() && board.looks()[cell].figure > self.plain + 0.012)
                .map(|_| "?".into()),
        };
        let letters = (0..LENGTH).filter_map(|column| letter((row, column))).collect_vec();
        // A caret is no letter.
        let has_text = has_fields(board) || letters.iter().any(|own| own != "?");
        letters.into_iter().filter(|own| !has_text || own != "?").collect()
    }

    fn typed(&self, board: &Seen, row: usize) -> String {
        match self.field.as_ref().filter(|_| self.ways[0] == Way::Field) {
            Some(field) => board
                .scene
                .words
                .iter()
                .filter(|word| board.scene.parts[word.part].is_field && rect::overlap(word.rect, field.rect))
                .map(|word| word.text.to_lowercase())
                .collect(),
            None => self.in_row(board, row),
        }
    }

    fn typing(&self, board: &Seen, row: usize, word: &str) -> Vec<Action> {
        let keys = Action::Keys(word.into());
        match self.ways[0] {
            Way::Type => vec![keys],
            Way::ClickThenType => vec![board.click((row, 0)), keys],
            Way::Field => self.field.iter().map(|own| Action::click(own.target.clone())).chain([keys]).collect(),
            Way::Boxes => word
                .chars()
                .enumerate()
                .flat_map(|(column, letter)| [board.click((row, column)), Action::Keys(letter.into())])
                .collect(),
            Way::Keyboard => word
                .chars()
                .filter_map(|letter| self.keyboard.as_ref()?.get(&letter.to_ascii_uppercase()))
                .map(|key| Action::click(key.target.clone()))
                .collect(),
        }
    }

    fn erasing(&self, board: &Seen, row: usize) -> Vec<Action> {
        let both = || Action::Keys(format!("{BACKSPACE}{DELETE}"));
        match (self.ways[0], self.enters.first().and_then(|own| own.1.clone())) {
            (Way::Boxes, _) => (0..LENGTH).rev().flat_map(|column| [board.click((row, column)), both()]).collect(),
            (Way::Field, _) => {
                self.field.iter().map(|own| Action::click(own.target.clone())).chain(vec![both(); LENGTH]).collect()
            }
            (Way::Keyboard, Some(key)) => vec![key; LENGTH],
            _ => vec![Action::Keys(BACKSPACE.repeat(LENGTH))],
        }
    }

    /// The Enter key and the controls that may stand for it, in the order that suits the way of typing.
    async fn find_enters(&mut self, play: &mut Play<'_, '_>, board: &Seen) -> Result<(), End> {
        play.view.reads_captions = self.ways[0] == Way::Keyboard;
        play.board().await?;
        play.view.reads_captions = false;
        let (controls, labels) = (play.view.all_controls(), &play.view.config.labels);
        let [enter, erase] =
            [&labels.enter, &labels.erase].map(|own| controls.labelled(own, labels).find(|own| own.is_button).cloned());
        let mut pairs = Vec::from_iter(enter.map(|enter| (enter, erase)));
        if let Some([left, right]) = self
            .keyboard
            .as_ref()
            .filter(|_| self.ways[0] == Way::Keyboard)
            .and_then(|keys| keys::beside_last_row(board, keys))
        {
            let other_end = |own: &Control| {
                if rect::distance(own.rect, left.rect) < rect::distance(own.rect, right.rect) { &right } else { &left }
                    .clone()
            };
            pairs = match pairs.pop() {
                Some((enter, erase)) => vec![(enter.clone(), erase.or_else(|| Some(other_end(&enter))))],
                None => vec![(left.clone(), Some(right.clone())), (right, Some(left))],
            };
        }
        play.view
            .controls
            .extend(pairs.iter().map(|own| own.0.clone()).chain(self.keyboard.iter().flat_map(Keys::values).cloned()));
        self.enters = pairs
            .into_iter()
            .map(|(enter, erase)| (Action::click(enter.target), erase.map(|own| Action::click(own.target))))
            .collect();
        self.enters.insert(
            if self.ways[0] == Way::Keyboard { self.enters.len() } else { 0 },
            (Action::Keys(ENTER.into()), None),
        );
        Ok(())
    }

    /// Until the row shows the word. A page ignores keys for as long as it is busy with the row before.
    async fn type_in(&mut self, play: &mut Play<'_, '_>, mut board: Seen, row: usize, word: &str) -> Result<Seen, End> {
        let is_word = |typed: String| typed == word || typed == "?".repeat(LENGTH);
        loop {
            let erasing = if self.typed(&board, row).is_empty() { Vec::new() } else { self.erasing(&board, row) };
            play.act(&[erasing, self.typing(&board, row, word)].concat()).await?;
            board = play.watch(ECHO, |board| is_word(self.typed(board, row))).await?;
            let typed = self.typed(&board, row);
            if !typed.is_empty() && !std::mem::replace(&mut self.is_proven, true) {
                super::note_input(play, self.ways[0]);
                self.find_enters(play, &board).await?;
            }
            if is_word(typed.clone()) {
                play.note_landing(true);
                return Ok(board);
            } else if !self.is_proven && self.ways.len() > 1 {
                self.ways.remove(0);
            } else if !play.note_landing(false) {
                return Err(Halt::Page(format!(
                    "the board was found, but {word} does not show in row {} when it is typed",
                    row + 1
                ))
                .into());
            } else if typed.is_empty() {
                play.speed_up();
            }
            play.view.prepare(play.round).await?;
        }
    }

    pub async fn enter(
        &mut self,
        play: &mut Play<'_, '_>,
        mut board: Seen,
        row: usize,
        word: Word,
    ) -> Result<Reply, End> {
        loop {
            self.type_in(play, board, row, &word.to_string()).await?;
            let typed = play.watch(QUIET, |board| board.is_still).await?;
            play.turn(&[self.enters[0].0.clone()], None).await?;
            let Some((now, is_refusal_said)) = self.await_colours(play, &typed, row).await? else {
                return Ok(Reply::Hidden);
            };
            if !is_refusal_said && changed(&typed, &now, row) > 0 && self.in_row(&now, row).chars().count() == LENGTH {
                self.enters.truncate(1);
                return Ok(Reply::Coloured(now));
            }
            play.act(&self.erasing(&now, row)).await?;
            board =
                play.watch(2 * ECHO, |board| self.typed(board, row).is_empty() && !Self::is_hidden(board, row)).await?;
            if !is_refusal_said && self.in_row(&board, row).chars().count() == LENGTH && self.enters.len() == 1 {
                // It cannot be taken back, so the page shows a letter that is not in the word as it was typed.
                return Ok(Reply::Coloured(board));
            } else if is_refusal_said || self.enters.len() == 1 {
                self.enters.truncate(1);
                return Ok(Reply::Refused(board));
            }
            // Either the word or the way to enter it was not taken, so the next word is tried in the next way.
            self.enters.rotate_left(1);
            if self.typed(&board, row).is_empty() {
                return Ok(Reply::Refused(board));
            }
        }
    }

    /// The board once the row has stopped changing, and whether the page said that it does not take the word.
    async fn await_colours(
        &self,
        play: &mut Play<'_, '_>,
        typed: &Seen,
        row: usize,
    ) -> Result<Option<(Seen, bool)>, End> {
        let config = play.view.config;
        let complaints = |board: &Seen| {
            let said = board.scene.lines().into_iter().map(|line| line.text).chain(board.scene.alerts.iter().cloned());
            said.filter(|text| config.refusal_words.place_in(text).is_some()).count()
        };
        let (since, mut quiet_since, mut last) = (Instant::now(), Instant::now(), None);
        while since.elapsed() < LONGEST_REPLY {
            pause_after(since).await;
            let (is_quiet, Some(board)) = (quiet_since.elapsed() >= QUIET, play.glance().await?) else { continue };
            let is_refused = complaints(&board) > complaints(typed);
            let now = grounds(&board, row);
            let is_same = board.is_still && last.replace(now.clone()).is_some_and(|last| last == now);
            // A row may flash in one colour to refuse a word.
            let is_plain = now.iter().all(|own| own.chroma() < 42 || (72.0..175.0).contains(&own.hue()))
                || now.iter().any(|own| !own.is_like(now[0]));
            let is_coloured =
                changed(typed, &board, row) == LENGTH && is_plain && self.in_row(&board, row).chars().count() == LENGTH;
            if is_refused || is_same && !Self::is_hidden(&board, row) && (is_coloured || is_quiet) {
                return Ok(Some((board, is_refused)));
            } else if !is_same {
                quiet_since = Instant::now();
            }
        }
        Ok(None)
    }
}

fn grounds(board: &Seen, row: usize) -> Vec<Colour> {
    board.looks().rows().nth(row).into_iter().flatten().map(|look| look.ground).collect()
}

/// How many tiles of a row have another ground than they had.
fn changed(before: &Seen, now: &Seen, row: usize) -> usize {
    grounds(before, row).into_iter().zip(grounds(now, row)).filter(|(before, now)| before.distance(*now) > 8).count()
}
