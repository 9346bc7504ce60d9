//! `solve gumball`: advice as an answer, for a history or a picture.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    games::{Answer, NoAnswer, Paint, Tile, Unreadable, guessing},
    human,
    puzzles::{
        Budget, Conflict,
        gumball::{Advice, Alphabet, Code, Feedback, Player, Rules, Strategy, Turn},
    },
    sites::gumball as site,
    vision::screen::{SeenGame, gumball::Panel},
};

pub(super) fn tiles(Turn { guess, feedback }: &Turn) -> Vec<Tile> {
    let digits = guess.to_string();
    let digits = digits.chars().map(|digit| Tile(Paint::White, format!(" {digit} ")));
    let balls = [(Paint::Green, feedback.exact, "green"), (Paint::Red, feedback.misplaced, "red")];
    let balls = balls
        .map(|(paint, count, name)| Tile(if count > 0 { paint } else { Paint::Plain }, format!(" {count} {name} ")));
    digits.chain([Tile(Paint::Plain, " ".into())]).chain(balls).collect()
}

/// The last row counts only if its balls seem to have all come.
pub(super) fn answer_panel(reading: &SeenGame<Panel>, strategy: Strategy, budget: &Budget) -> Result<Answer, NoAnswer> {
    let (rules, panel) = (site::rules(reading).map_err(Unreadable::because)?, &reading.board);
    let mut turns = site::turns(panel).map_err(Unreadable::because)?;
    let is_past = panel.rows.get(turns.len()).is_some_and(|next| !next.typed.is_empty());
    let last = turns.len().checked_sub(1).map(|index| &panel.rows[index]);
    let (player, mut advice, mut rolling) = (Player::new(rules, strategy), None, None);
    if let Some((row, turn)) = last.zip(turns.last_mut()).filter(|_| !is_past) {
        if panel.is_won && row.reds == 0 {
            turn.feedback = Feedback::of(turn.guess, turn.guess);
        } else {
            if !row.is_rolling && rules.check(turn).is_ok() {
                advice = player.advise_within(&turns, budget)?.ok();
            }
            rolling = turns.pop_if(|_| advice.is_none()).map(|turn| turn.guess.to_string());
        }
    }
    let advice = match advice {
        Some(advice) => Ok(advice),
        None => player.advise_within(&turns, budget)?,
    };
    let answer = answer(rules, &turns, advice);
    let note = rolling.as_ref().filter(|_| matches!(answer, Answer::Solved { .. }));
    let note = note
        .map(|guess| format!("The balls of {guess} are still rolling in, so it is left out. Take another picture."));
    Ok(answer.with_lines(note).with_fields(site::to_json(rules, &turns)).with_fields(json!({ "rolling": rolling })))
}

pub(super) fn answer(rules: Rules, turns: &[Turn], advice: Result<Advice, Conflict>) -> Answer {
    let Advice { guess, remaining, candidates, is_proven, .. } = match advice {
        Ok(advice) => advice,
        Err(conflict) => return guessing::conflict(&conflict),
    };
    let is_won = turns.iter().any(Turn::is_won);
    let listed = candidates.iter().map(Code::to_string).collect_vec();
    let left = rules.budget().map(|budget| match budget.saturating_sub(turns.len()) {
        0 => ", though no guess is left".to_owned(),
        left => format!(", with {left} left"),
    });
    let lines = match remaining {
        _ if is_won => vec![format!("Found in {}.", turns.len())],
        1 => vec![format!("Guess {guess}, which is the code")],
        count if count == listed.len() => vec![format!("{count} codes remain: {}", listed.join(", "))],
        count => vec![format!("{} codes remain.", human::count(count as u64))],
    };
    let advice = (remaining > 1).then(|| format!("Guess {guess}{}", left.unwrap_or_default()));
    let fields = json!({
        "guess": guess.to_string(), "remaining": remaining, "candidates": listed, "proven": is_proven, "won": is_won,
    });
    let signs = (rules.alphabet != Alphabet::USUAL).then(|| rules.alphabet.signs(rules.symbols()));
    Answer::solved(fields)
        .with_fields(Value::from_iter(signs.clone().map(|signs| ("alphabet", signs))))
        .with_tiles(turns.iter().map(tiles))
        .with_lines(signs.map(|signs| format!("The symbols are {signs}.")))
        .with_lines(lines)
        .with_lines(advice)
}
