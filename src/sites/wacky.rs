//! Where's Wacky: turn cards, remember each face, and clear the pairs.

use std::{collections::BTreeMap, convert::Infallible, sync::Arc, time::Duration};

use serde_json::json;
use tokio::time::sleep;

use super::{
    Halt, Opening, Player, Round, Verdict,
    round::End,
    screen::{self, Config, ScreenEntry},
};
use crate::{
    puzzles::{Cell, wacky::Memory},
    vision::{
        EvenCells,
        screen::wacky::{Card, Portrait, Table, read, read_again},
    },
};

/// How long a card may take to answer a click.
const ECHO: Duration = Duration::from_millis(1500);
const SPARE_TURNS: usize = 8;

/// What each turn adds to the round's deadline. The game's own clock ends a level that takes too long.
const TURN_TIME: Duration = Duration::from_secs(2);

/// For the pairs, in the order that they are cleared.
const NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

pub struct WackyPlayer {
    pub config: Config,
    /// How long a card takes to turn.
    pub turn: Duration,
}

#[async_trait::async_trait]
impl Player for WackyPlayer {
    type Variant = super::LevelNumber;

    fn strategy(&self) -> &'static str {
        "memory"
    }

    async fn play(&self, level: &super::LevelNumber, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let (mut entry, first) = screen::start_level(round, opening, &self.config, *level, read).await?;
        let played = self.play_level(&mut entry, first.board).await;
        screen::finish(entry, played).await
    }
}

impl WackyPlayer {
    async fn play_level(&self, entry: &mut ScreenEntry<'_, '_, Table>, table: Table) -> Result<Infallible, End> {
        let (grid, cards) = (table.grid, table.cards.len());
        entry.round.notes().puzzle = Some(json!({ "grid": table.rows() }));
        entry.findings = format!("read {cards} cards");
        entry.view.reader = Arc::new(move |picture| read_again(picture, grid));

        let mut hand = Hand { entry, memory: Memory::new(table.cards.keys().copied()), table, turn: self.turn };
        let (mut names, mut misses) = (BTreeMap::new(), 0);
        // Far more than perfect memory needs.
        for _ in 0..3 * cards + SPARE_TURNS {
            hand.entry.round.allow(TURN_TIME);
            let Some(first) = hand.face_up().or_else(|| hand.memory.first()).filter(|_| hand.memory.cards_left() > 1)
            else {
                return hand.finish().await;
            };
            hand.entry.round.notes().details = Some(json!({ "turns": names.len() / 2 + misses + 1, "misses": misses }));
            let turn = hand.take_turn(first).await?;
            if !hand.entry.note_landing(!matches!(turn, Turn::Dropped)) {
                break;
            }
            match turn {
                Turn::Pair(cells) => {
                    names.extend(cells.map(|cell| (cell, NAMES.chars().nth(names.len() / 2).unwrap_or('?'))))
                }
                Turn::Miss => misses += 1,
                Turn::Dropped => {}
            }
            hand.entry.round.notes().add_to_puzzle("faces", rows(&names, grid));
        }
        Err(screen::deaf(&self.config, "the clicks as it should").into())
    }
}

enum Turn {
    Pair([Cell; 2]),
    Miss,
    /// A click did not turn its card.
    Dropped,
}

struct Hand<'e, 'r, 'a> {
    entry: &'e mut ScreenEntry<'r, 'a, Table>,
    memory: Memory<Portrait>,
    /// As last seen.
    table: Table,
    turn: Duration,
}

impl Hand<'_, '_, '_> {
    async fn take_turn(&mut self, first: Cell) -> Result<Turn, End> {
        let has_known_partner = self.memory.pair().is_some_and(|pair| pair.contains(&first));
        if !is_up(&self.table, first) && !has_known_partner {
            self.click(&[first]).await?;
            if !self.watch(ECHO, |table| is_up(table, first)).await? {
                // The odd card may leave by itself.
                if !self.table.cards.contains_key(&first) {
                    self.memory.remove(first);
                }
                return Ok(Turn::Dropped);
            }
        }
        let Some(second) = self.memory.second(first) else { return Ok(Turn::Dropped) };
        let (cells, is_sure) = ([first, second], self.memory.pair().is_some_and(|pair| pair.contains(&second)));
        let is_first_up = is_up(&self.table, first);
        // The win comes before the last pair is named.
        self.entry.round.notes().add_to_puzzle("last_turn", json!(cells));
        self.click(&cells[usize::from(is_first_up)..]).await?;
        // A pair may leave the table, or a miss turn back, before its second card is seen.
        let are_gone = |table: &Table| cells.iter().all(|cell| !table.cards.contains_key(cell));
        if !self
            .watch(ECHO, |table| is_up(table, second) || are_gone(table) || is_first_up && !is_up(table, first))
            .await?
        {
            return Ok(Turn::Dropped);
        }
        let patience = self.entry.round.site.page.patience();
        let is_at_rest = |table: &Table| table.cards.values().all(|card| *card == Card::Down);
        if !self.watch(patience, is_at_rest).await? {
            return Ok(Turn::Dropped);
        }
        if !is_sure && cells.iter().any(|cell| !self.table.cards.contains_key(cell)) {
            // Edge on, a card that is turning back looks like a gap.
            sleep(self.turn / 2).await;
            self.look(patience, is_at_rest).await?;
        }
        if are_gone(&self.table) {
            cells.into_iter().for_each(|cell| self.memory.remove(cell));
            return Ok(Turn::Pair(cells));
        }
        self.memory.tell_apart(first, second);
        Ok(Turn::Miss)
    }

    /// Nothing is known of what the odd card does, so it is turned only if the level goes on without that.
    async fn finish(mut self) -> Result<Infallible, End> {
        self.look(self.entry.round.site.page.patience(), |_| false).await?;
        self.click(&Vec::from_iter(self.table.cards.keys().copied())).await?;
        self.entry.await_verdict().await
    }

    fn face_up(&self) -> Option<Cell> {
        self.table.cards.keys().copied().find(|&cell| is_up(&self.table, cell))
    }

    async fn click(&mut self, cells: &[Cell]) -> Result<(), End> {
        let clicks = self.entry.view.clicks(cells.iter().map(|&cell| self.table.grid.middle(cell)));
        // The last pair, and perhaps an odd card.
        self.entry.commit(&clicks, self.memory.cards_left().min(self.table.cards.len()) <= 3).await?;
        sleep(self.turn).await;
        Ok(())
    }

    /// Says whether the table passes a test, or comes to in time.
    async fn watch(&mut self, patience: Duration, test: impl Fn(&Table) -> bool) -> Result<bool, End> {
        if !test(&self.table) {
            self.look(patience, &test).await?;
        }
        Ok(test(&self.table))
    }

    /// Looks until the table passes a test, and remembers the faces that show then.
    async fn look(&mut self, patience: Duration, test: impl Fn(&Table) -> bool) -> Result<(), End> {
        self.table = self.entry.watch(patience, test).await?;
        for (&cell, card) in &self.table.cards {
            if let Card::Up(face) = card {
                self.memory.see(cell, face.clone());
            }
        }
        Ok(())
    }
}

fn is_up(table: &Table, cell: Cell) -> bool {
    matches!(table.cards.get(&cell), Some(Card::Up(_)))
}

fn rows(names: &BTreeMap<Cell, char>, grid: EvenCells) -> Vec<String> {
    let row = |row| (0..grid.columns).map(|column| names.get(&(row, column)).unwrap_or(&'?')).collect();
    (0..grid.rows).map(row).collect()
}
