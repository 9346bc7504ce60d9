//! `solve gumball`: one document to the next guess.

use anyhow::{Context, Error, Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    files::Document,
    games::{Answer, Options, Paint, Tile, guessing, json_count, json_switch, screen},
    human,
    puzzles::{
        Conflict,
        gumball::{Advice, Code, Feedback, MAX_TURNS, Player, Rules, Strategy, Turn, parse_turns},
    },
    sites::gumball as site,
    vision::screen::{
        SeenGame,
        gumball::{Panel, read},
    },
};

pub(super) fn answer_document(document: &Document<'_>, options: &Options, strategy: Strategy) -> Answer {
    let (json, turns) = match document {
        Document::Picture(file) => {
            return screen::answer_picture(file, "Operation Gumball", read, |seen| answer_panel(seen, strategy));
        }
        Document::Json(json) => (json, history_of(json)),
        Document::Plain(text) => (&Value::Null, parse_turns(text).map_err(Into::into)),
        other => return Answer::Invalid(other.why_unfit()),
    };
    match turns.and_then(|turns| game(options, json, turns)) {
        Ok((rules, turns)) => answer(rules, &turns, Player::new(rules, strategy).advise(&turns)),
        Err(why) => Answer::Invalid(format!("{why:#}")),
    }
}

/// Each rule is from the JSON, or else a flag, or else the level. Failing those, a code is as long as the example.
pub(super) fn rules(options: &Options, json: &Value, example: Option<Code>) -> Result<Rules> {
    let number = |field| json_count(json, field).map_err(Error::msg);
    let level = number("level")?
        .or(options.level)
        .map(|level| Rules::level(level).context("gumball has levels 1 to 30"))
        .transpose()?;
    let digits = number("digits")?.or(options.digits).or(level.map(|level| level.digits()));
    let repeats = json_switch(json, "repeats").map_err(Error::msg)?;
    Ok(Rules::new(
        digits.or(example.map(|code| code.symbols().len())).unwrap_or(4),
        number("symbols")?.or(options.symbols).unwrap_or(10),
        repeats.unwrap_or(!options.has_no_repeats && level.is_none_or(|level| level.repeats())),
        number("budget")?.or(options.budget).or(level.and_then(|level| level.budget())),
    )?)
}

fn game(options: &Options, json: &Value, turns: Vec<Turn>) -> Result<(Rules, Vec<Turn>)> {
    let rules = rules(options, json, turns.first().map(|turn| turn.guess))?;
    turns.iter().zip(1..).try_for_each(|(turn, number)| rules.check(turn).with_context(|| format!("row {number}")))?;
    Ok((rules, turns))
}

pub(super) fn history_of(json: &Value) -> Result<Vec<Turn>> {
    const FORM: &str = r#"`history` must be a list of guesses with their greens and reds, as [["1122", 1, 0]]"#;
    let has_rules = json.get("digits").is_some();
    let rows: Option<Vec<(String, u8, u8)>> = serde_json::from_value(json["history"].clone()).ok().context(FORM)?;
    let rows = rows.or(has_rules.then(Vec::new)).context(FORM)?;
    ensure!(rows.len() <= MAX_TURNS, "a history may have up to {MAX_TURNS} rows");
    let turn = |((guess, exact, misplaced), number): ((String, u8, u8), usize)| {
        Ok(Turn {
            guess: guess.parse().with_context(|| format!("row {number}"))?,
            feedback: Feedback { exact, misplaced },
        })
    };
    rows.into_iter().zip(1..).map(turn).collect()
}

pub(super) fn tiles(Turn { guess, feedback }: &Turn) -> Vec<Tile> {
    let digits = guess.to_string();
    let digits = digits.chars().map(|digit| Tile(Paint::White, format!(" {digit} ")));
    let balls = [(Paint::Green, feedback.exact, "green"), (Paint::Red, feedback.misplaced, "red")];
    let balls = balls
        .map(|(paint, count, name)| Tile(if count > 0 { paint } else { Paint::Plain }, format!(" {count} {name} ")));
    digits.chain([Tile(Paint::Plain, " ".into())]).chain(balls).collect()
}

/// The last row counts only if its balls seem to have all come.
fn answer_panel(reading: &SeenGame<Panel>, strategy: Strategy) -> Result<Answer, String> {
    let (rules, mut turns, panel) = (site::rules(reading)?, site::turns(&reading.board)?, &reading.board);
    let is_past = panel.rows.get(turns.len()).is_some_and(|next| !next.typed.is_empty());
    let last = turns.len().checked_sub(1).map(|index| &panel.rows[index]);
    let (player, mut advice, mut rolling) = (Player::new(rules, strategy), None, None);
    if let Some((row, turn)) = last.zip(turns.last_mut()).filter(|_| !is_past) {
        if panel.is_won && row.reds == 0 {
            turn.feedback = Feedback::of(turn.guess, turn.guess);
        } else {
            advice = (!row.is_rolling && rules.check(turn).is_ok()).then(|| player.advise(&turns).ok()).flatten();
            rolling = turns.pop_if(|_| advice.is_none()).map(|turn| turn.guess.to_string());
        }
    }
    let answer = answer(rules, &turns, advice.map_or_else(|| player.advise(&turns), Ok));
    let note = rolling.as_ref().filter(|_| matches!(answer, Answer::Solved { .. }));
    let note = note
        .map(|guess| format!("The balls of {guess} are still rolling in, so it is left out. Take another picture."));
    Ok(answer.with_lines(note).with_fields(site::to_json(rules, &turns)).with_fields(json!({ "rolling": rolling })))
}

fn answer(rules: Rules, turns: &[Turn], advice: Result<Advice, Conflict>) -> Answer {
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
    Answer::solved(fields).with_tiles(turns.iter().map(tiles)).with_lines(lines).with_lines(advice)
}
