//! Wordle on a page with its own colours, its own words and its own way to type.

use std::{
    convert::Infallible,
    time::{Duration, Instant},
};

use itertools::Itertools;
use serde_json::json;

use super::{
    finish::{Ending, Standing},
    guess::{Reply, Typist},
    view::{Play, Seen},
};
use crate::{
    puzzles::wordle::{ForeignGame, ROWS, Word},
    sites::{
        Halt,
        round::{End, View},
    },
    vision::{Colour, SeenBoard, rect},
};

/// A page may know only a few hundred words, and a refusal costs no row.
const MOST_REFUSALS: usize = 120;
const GUESS_TIME: Duration = Duration::from_secs(6);

/// For the next row to appear, on a board that grows.
const NEXT_ROW: Duration = Duration::from_secs(1);

/// Colours that are further apart mean different things.
const SAME_SHADE: u8 = 14;

pub(super) fn has_fields(board: &SeenBoard) -> bool {
    let fields = board.scene.parts.iter().filter(|part| part.is_field && part.is_shown);
    fields.filter(|part| board.cell_at(rect::middle(part.rect)).is_some()).count() >= board.cells.width()
}

/// How likely a tile's colour is to mean grey, yellow and green, before anything is known of the page.
fn meaning(colour: Colour) -> [f32; 3] {
    match colour.hue() as u32 {
        _ if colour.chroma() < 42 => [0.99, 0.005, 0.005],
        72..175 => [0.002, 0.01, 0.99],
        36..72 => [0.01, 0.98, 0.01],
        // High contrast has orange for green, and blue for yellow.
        16..36 => [0.02, 0.6, 0.38],
        175..260 => [0.3, 0.4, 0.3],
        260..335 => [0.2, 0.45, 0.35],
        _ => [0.65, 0.2, 0.15],
    }
}

pub(super) async fn play(play: &mut Play<'_, '_>) -> Result<Infallible, End> {
    let mut board = play.watch(NEXT_ROW, |board| board.is_still).await?;
    let height = if board.cells.height() < 4 { ROWS } else { board.cells.height() };
    let (mut game, mut shades, mut typist) = (ForeignGame::default(), Vec::<Colour>::new(), Typist::new(play, &board));
    loop {
        let (row, own, began) = (game.rows.len(), game.clone(), Instant::now());
        let guess = play.round.solve(move |_| Ok(own.guess(height - row))).await?;
        let guess: Word = guess.ok_or_else(|| Halt::Unsolved("no word that the page takes fits its colours".into()))?;
        play.findings = format!("found a Wordle, and would guess {guess}");
        play.round.allow(GUESS_TIME + began.elapsed());
        play.view.prepare(play.round).await?;

        let grounds = move |board: &Seen| {
            board.looks().rows().nth(row).map(|looks| looks.iter().map(|look| look.ground).collect_vec())
        };
        let (before, known) = (game.clone(), shades.clone());
        let judge = move |board: &Seen| match grounds(board)
            .filter(|_| board.cover().is_none() && !Typist::is_hidden(board, row))
        {
            Some(colours) if with_row(&before, &mut known.clone(), guess, &colours).is_won() => Standing::Whole,
            // The page has cleared the row for another game.
            Some(_) if board.looks().rows().nth(row).into_iter().flatten().all(|look| look.figure < 0.01) => {
                Standing::Gone
            }
            Some(_) => Standing::Lacking,
            None => Standing::Gone,
        };
        let test = judge.clone();
        play.believe_win_if(move |board| Standing::allows_win(board.map(&test)));
        play.round.notes().add_to_details("guesses", row + 1);
        // The page may say that it is won before the row is read.
        play.round.notes().puzzle = Some(json!({ "history": history(&game), "guess": guess.to_string() }));
        let reply = typist.enter(play, board, row, guess).await?;
        board = match reply {
            Reply::Refused(board) if game.refused.len() < MOST_REFUSALS => {
                game.refused.push(guess);
                play.round.notes().add_to_details("refused", game.refused.len());
                board
            }
            Reply::Refused(_) => return Err(Halt::Unsolved(format!("the page refused {MOST_REFUSALS} words")).into()),
            Reply::Hidden => return Ending::begin(play, None, judge).await?.conclude(play).await,
            Reply::Coloured(board) => {
                game = with_row(&game, &mut shades, guess, &grounds(&board).unwrap_or_default());
                play.round.notes().puzzle = Some(json!({ "history": history(&game) }));
                if game.is_won() {
                    return Ending::begin(play, Some(board), judge).await?.conclude(play).await;
                } else if row + 1 == height {
                    return Err(play.concede(&format!("all {height} rows are used")));
                }
                play.watch(NEXT_ROW, |board| board.cells.height() > row + 1).await?
            }
        };
        if board.cells.height() <= game.rows.len() {
            return Err(Halt::Page(format!("there is no row for guess {}", game.rows.len() + 1)).into());
        }
    }
}

fn history(game: &ForeignGame) -> Vec<[String; 2]> {
    game.history().into_iter().map(|row| [row.guess.to_string(), row.colours.to_string()]).collect()
}

/// `shades` are the colours that the page has shown, and gain any new one.
fn with_row(game: &ForeignGame, shades: &mut Vec<Colour>, guess: Word, colours: &[Colour]) -> ForeignGame {
    let mut shade = |colour: Colour| {
        let known = shades.iter().position(|own| own.distance(colour) <= SAME_SHADE);
        known.unwrap_or_else(|| (shades.len(), shades.push(colour)).0)
    };
    let row = std::array::from_fn(|place| shade(colours.get(place).copied().unwrap_or_default()));
    let rows = [&game.rows[..], &[(guess, row)]].concat();
    ForeignGame { rows, meanings: shades.iter().copied().map(meaning).collect(), refused: game.refused.clone() }
}
