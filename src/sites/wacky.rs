//! Where's Wacky: turn cards, remember each face, and clear the pairs.

use std::{collections::BTreeMap, convert::Infallible, time::Duration};

use serde_json::json;
use tokio::time::sleep;

use super::{
    Adapter, Halt, Round, level,
    screen::{Config, End, Screen},
};
use crate::{
    puzzles::{Cell, wacky::Memory},
    vision::{
        Picture,
        screen::{
            Grid, Reading,
            wacky::{Card, Portrait, Table, read, read_again},
        },
    },
};

/// How long a card may take to answer a click.
const ECHO: Duration = Duration::from_millis(1500);
const MOST_SETBACKS: usize = 8;

/// What each turn adds to the round's deadline. The game's own clock ends a level that takes too long.
const TURN_TIME: Duration = Duration::from_secs(2);

/// For the pairs, in the order that they are cleared.
const NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

pub struct WackyAdapter {
    pub config: Config,
    /// How long a card takes to turn.
    pub turn: Duration,
}

#[async_trait::async_trait]
impl Adapter for WackyAdapter {
    fn strategy(&self) -> &'static str {
        "memory"
    }

    async fn play(&self, round: &mut Round<'_>) -> Result<(), Halt> {
        let asked = [("level", level::number(&round.progress.variant).unwrap_or(1).to_string())];
        let (mut screen, first) = Screen::start(round, &self.config, &asked, read).await?;
        let played = self.play_level(round, &mut screen, first).await;
        screen.finish(round, played).await
    }
}

impl WackyAdapter {
    async fn play_level(
        &self,
        round: &mut Round<'_>,
        screen: &mut Screen<'_>,
        first: Reading<Table>,
    ) -> Result<Infallible, End> {
        let (grid, patience) = (first.board.grid, round.site.page.patience());
        let read = move |picture: &Picture| read_again(picture, grid);
        let (mut memory, mut table) = (Memory::new(grid.cells()), first.board);
        round.progress.puzzle = Some(json!({ "grid": table.rows() }));
        let spots = table.cards.keys().take(2).map(|&cell| grid.middle(cell)).collect();
        screen.begin_entry(round, format!("read {} cards", table.cards.len()), spots).await?;

        let (mut turns, mut misses, mut names) = (0, 0, BTreeMap::new());
        // Far more than perfect memory needs.
        while turns < 3 * grid.cells().count() && screen.setbacks < MOST_SETBACKS {
            round.allow(TURN_TIME);
            grid.cells().filter(|cell| !table.cards.contains_key(cell)).for_each(|cell| memory.remove(cell));
            note_faces(&table, &mut memory);
            let up = table.cards.iter().find(|(_, card)| matches!(card, Card::Up(_))).map(|(&cell, _)| cell);
            let first = up.or_else(|| memory.first());
            let Some((first, second)) = first.and_then(|first| Some((first, memory.second(first)?))) else {
                // Nothing is known of what the odd card does, so it is turned only if the level goes on.
                table = screen.watch(round, read, patience, |_| false).await?;
                screen.click(table.cards.keys().map(|&cell| grid.middle(cell))).await?;
                return screen.await_verdict(round, read).await;
            };
            if up.is_none() {
                screen.click([grid.middle(first)]).await?;
                sleep(self.turn).await;
                table = screen.watch(round, read, ECHO, |table| is_shown(table, first)).await?;
                screen.setbacks += usize::from(!is_shown(&table, first));
                continue;
            }

            turns += 1;
            round.progress.details = Some(json!({ "turns": turns, "misses": misses }));
            screen.click([grid.middle(second)]).await?;
            sleep(self.turn).await;
            let is_down = |table: &Table, cell| table.cards.get(&cell) == Some(&Card::Down);
            table = screen.watch(round, read, ECHO, |table| is_shown(table, second) || is_down(table, first)).await?;
            if !is_shown(&table, second) && !is_down(&table, first) {
                screen.setbacks += 1;
                continue;
            }
            note_faces(&table, &mut memory);
            table = screen
                .watch(round, read, patience, |table| table.cards.values().all(|card| *card == Card::Down))
                .await?;
            if is_down(&table, first) && is_down(&table, second) {
                memory.tell_apart(first, second);
                misses += 1;
            } else {
                names.extend([first, second].map(|cell| (cell, NAMES.chars().nth(names.len() / 2).unwrap_or('?'))));
                round.progress.puzzle.iter_mut().for_each(|puzzle| puzzle["faces"] = json!(rows(&names, grid)));
            }
        }
        Err(screen.deaf("the clicks as it should"))
    }
}

/// A match may have left the table before its second card was seen.
fn is_shown(table: &Table, cell: Cell) -> bool {
    matches!(table.cards.get(&cell), None | Some(Card::Up(_)))
}

fn note_faces(table: &Table, memory: &mut Memory<Portrait>) {
    for (&cell, card) in &table.cards {
        if let Card::Up(face) = card {
            memory.see(cell, face.clone());
        }
    }
}

fn rows(names: &BTreeMap<Cell, char>, grid: Grid) -> Vec<String> {
    let row = |row| (0..grid.columns).map(|column| names.get(&(row, column)).unwrap_or(&'?')).collect();
    (0..grid.rows).map(row).collect()
}
