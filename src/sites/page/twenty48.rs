//! 2048: the board is read after each move, since no page is trusted to keep to the usual rules.

use std::{convert::Infallible, time::Duration};

use itertools::Itertools;
use serde_json::json;

use super::{
    config::Labels,
    cover,
    finish::{Ending, Standing},
    read::without_filler,
    view::{Play, Seen},
};
use crate::{
    browser::{ARROWS, Action},
    puzzles::{
        Grid,
        twenty48::{Board, Slide},
    },
    sites::{
        Halt, Phase,
        round::{ECHO, End, View},
    },
    vision::{SeenBoard, scene::Word},
};

pub(super) const GOAL: u16 = 2048;

/// A page that names a lower goal is explaining how tiles merge.
const LOWEST_GOAL: u16 = 32;

/// The lowest tile whose number may not fit it.
const WIDE_TILE: u32 = 128;

/// For a look, a choice and a key, on a busy machine.
const MOVE_TIME: Duration = Duration::from_millis(600);

/// Moves in a row that may change nothing.
const MOST_DROPPED: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
enum Way {
    Arrows,
    #[strum(to_string = "click, then arrows")]
    ClickThenArrows,
    Wasd,
    Swipe,
    Buttons,
}

/// Where tiles lie on each other, as two do under the one that they make, the highest counts. A number that is too
/// wide for its tile is worked out from the board `before`, since a move adds only 2 or 4 to the sum of all tiles.
pub(super) fn read(board: &SeenBoard, before: Option<Board>) -> Option<Board> {
    let highest = |words: &Vec<&Word>| words.iter().filter_map(|word| word.text.parse::<u16>().ok()).max();
    let texts = if board.is_drawn {
        board.texts().clone()
    } else {
        board.words().map(|words| highest(words).unwrap_or(0).to_string())
    };
    let tile = |text: &String| text.parse().ok().filter(|&tile: &u16| tile > 1 && tile.is_power_of_two());
    let tiles = texts.map(|text| if without_filler(text).is_empty() { Some(0) } else { tile(text).map(u32::from) });
    let (known, unread) = (tiles.values().iter().flatten().sum::<u32>(), tiles.cells_with(None).count() as u32);
    let wide = before.filter(|_| (1..=2).contains(&unread)).and_then(|before| {
        [0, 2, 4]
            .into_iter()
            .filter_map(|new| (sum(before) + new).checked_sub(known))
            .find(|&rest| rest.is_power_of_two() && rest / unread >= WIDE_TILE)
    });
    let tiles = tiles.values().iter().map(|own| {
        own.or(wide.map(|rest| rest / unread)).map(|tile| if tile == 0 { String::new() } else { tile.to_string() })
    });
    Board::new(&Grid::new(texts.width(), tiles.collect::<Option<_>>()?)?).ok().filter(|&own| sum(own) > 0)
}

fn sum(board: Board) -> u32 {
    board.tiles().values().iter().copied().map(u32::from).sum()
}

fn highest(board: Board) -> u16 {
    board.tiles().values().iter().copied().max().unwrap_or(0)
}

/// Whether a board is what a slide makes of another by the usual rules, with its new tile.
fn follows(board: Board, before: Board, slide: Slide) -> bool {
    let (now, slid) = (board.tiles(), before.after(slide).tiles());
    now.iter()
        .filter(|&(cell, &tile)| tile != slid[cell])
        .exactly_one()
        .is_ok_and(|(cell, &tile)| slid[cell] == 0 && tile <= 4)
}

fn actions(play: &Play<'_, '_>, board: &Seen, way: Way, slide: Slide) -> Vec<Action> {
    let side = [Slide::Up, Slide::Right, Slide::Down, Slide::Left].iter().position(|&own| own == slide).unwrap_or(0);
    let arrow = Action::Keys(ARROWS[side].into());
    match way {
        Way::Arrows => vec![arrow],
        Way::ClickThenArrows => vec![board.click((1, 1)), arrow],
        Way::Wasd => vec![Action::Keys(["w", "d", "s", "a"][side].into())],
        Way::Swipe => vec![Action::Drag(
            [[(3, 1), (0, 1)], [(1, 0), (1, 3)], [(0, 1), (3, 1)], [(1, 3), (1, 0)]][side]
                .map(|cell| board.target(cell))
                .into(),
        )],
        Way::Buttons => {
            let labels = Labels(
                [["up", "↑", "▲", "⬆"], ["right", "→", "▶", "➡"], ["down", "↓", "▼", "⬇"], ["left", "←", "◀", "⬅"]]
                    [side]
                    .map(String::from)
                    .into(),
            );
            Vec::from_iter(
                play.view.all_controls().any_labelled(&labels).next().map(|own| Action::click(own.target.clone())),
            )
        }
    }
}

/// The board once a slide has shown. Under other rules that is when it has changed, and then stays as it is.
async fn after(play: &mut Play<'_, '_>, before: Board, slide: Slide, patience: Duration) -> Result<Seen, End> {
    let read = |board: &Seen| read(board, Some(before));
    let mut board = play.watch(patience, |board| read(board).is_some_and(|now| now != before)).await?;
    for _ in 0..MOST_DROPPED {
        let now = read(&board);
        if now.is_some_and(|now| now == before || follows(now, before, slide)) {
            break;
        }
        let is_grown = now.is_some_and(|now| (2..=8).contains(&sum(now).saturating_sub(sum(before))));
        board = play.watch(if is_grown { Duration::ZERO } else { ECHO / 2 }, |board| read(board) != now).await?;
        if read(&board) == now {
            break;
        }
    }
    Ok(board)
}

pub(super) async fn play(play: &mut Play<'_, '_>) -> Result<Infallible, End> {
    let board = play.board().await?;
    let named = board
        .scene
        .lines()
        .into_iter()
        .filter_map(|line| play.view.config.goal.captures(&line.text)?.get(1)?.as_str().parse().ok())
        .max();
    let goal = named.filter(|&goal: &u16| goal >= LOWEST_GOAL && goal.is_power_of_two()).unwrap_or(GOAL);
    let end = play_to(goal, play, board).await;
    // The verdict may come before the last move is read back.
    if matches!(&end, Err(End::Judged(verdict)) if verdict.is_win()) {
        play.round.notes().add_to_details("highest_tile", goal);
    }
    end
}

async fn play_to(goal: u16, play: &mut Play<'_, '_>, mut board: Seen) -> Result<Infallible, End> {
    let (mut ways, mut moves, mut dropped) = (play.view.recipe.ways::<Way>().into_iter().peekable(), 0, 0);
    let mut tiles = read(&board, None).ok_or_else(|| play.view.no_board())?;
    loop {
        let Some(slide) = tiles.best_slide() else { return Err(play.concede("no tile can move")) };
        let Some(&way) = ways.peek() else {
            return Err(Halt::Page("the board was read, but no key, swipe or button moves its tiles".into()).into());
        };
        let rows = tiles.tiles().rows().map(<[_]>::to_vec).collect_vec();
        play.round.notes().puzzle = Some(json!({ "grid": rows, "move": slide.to_string() }));
        // Tiles are only ever merged, so a misread number cannot make up the goal.
        let may_win = sum(tiles) >= goal.into();
        let judge = move |board: &Seen| match read(board, Some(tiles)) {
            Some(now) if highest(now) >= goal && may_win => Standing::Whole,
            Some(now) if sum(now) >= sum(tiles) => Standing::Lacking,
            _ => Standing::Gone,
        };
        let makes_goal = highest(tiles.after(slide)) >= goal;
        play.believe_win_if(move |board| {
            may_win
                && board
                    .map(judge)
                    .map_or(makes_goal, |own| own == Standing::Whole || own == Standing::Gone && makes_goal)
        });
        play.round.allow(MOVE_TIME);
        play.turn(&actions(play, &board, way, slide), makes_goal.then_some(0.0)).await?;
        board = after(play, tiles, slide, if moves == 0 || dropped > 1 { ECHO } else { ECHO / 4 }).await?;
        if !makes_goal && read(&board, Some(tiles)).is_none_or(|now| now == tiles) {
            board = cover::close_unless_verdict(play).await?;
        }
        play.round.phase(Phase::Read);

        match (read(&board, Some(tiles)), judge(&board)) {
            (_, Standing::Whole) => return Ending::begin(play, Some(board), judge).await?.conclude(play).await,
            (_, Standing::Gone) if makes_goal => {
                return Ending::begin(play, Some(board), judge).await?.conclude(play).await;
            }
            (Some(now), _) if now != tiles => {
                if moves == 0 {
                    super::note_input(play, way);
                }
                (tiles, moves, dropped) = (now, moves + 1, 0);
                play.round.notes().add_to_details("moves", moves);
                play.round.notes().add_to_details("highest_tile", highest(tiles));
            }
            _ if moves == 0 => drop(ways.next()),
            _ if dropped < MOST_DROPPED => dropped += 1,
            _ => return Err(Halt::Page(format!("the tiles no longer move, after {moves} moves")).into()),
        }
    }
}
