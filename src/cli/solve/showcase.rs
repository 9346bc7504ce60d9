//! A strategy's play against known secrets.

use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use crate::{
    cli::{Exit, keys::Keys, output},
    games::{Demonstration, Survey},
    human::count,
};

const LONGEST_BAR: usize = 40;

pub fn demonstration(Demonstration { turns, is_won }: &Demonstration, as_json: bool) -> Result<Exit> {
    if as_json {
        output::json(&json!({ "guesses": turns.iter().map(|(guess, _)| guess).collect_vec(), "won": is_won }))?;
    } else {
        let keys = Keys::take();
        if keys.is_some() {
            output::line("Press any key for each guess, or q to stop.")?;
        }
        for (_, tiles) in turns {
            if keys.as_ref().is_some_and(|keys| !keys.await_go_ahead()) {
                return Ok(Exit::AllWell);
            }
            output::tiles(tiles)?;
        }
        output::line(&format!("{} in {}.", if *is_won { "Won" } else { "Lost" }, turns.len()))?;
    }
    Ok(if *is_won { Exit::AllWell } else { Exit::SomeFailed })
}

pub fn survey(Survey { strategy, lengths, games, won }: &Survey, as_json: bool) -> Result<Exit> {
    let total: usize = lengths.iter().map(|(length, games)| length * games).sum();
    let (finished, worst) = (lengths.values().sum::<usize>(), lengths.keys().last().copied());
    let mean = (finished > 0).then(|| total as f64 / finished as f64);
    if as_json {
        output::json(&json!({
            "strategy": strategy, "games": games, "won": won, "total": total, "mean": mean, "worst": worst,
            "lengths": lengths,
        }))?;
    } else {
        let [games, won, total] = [*games, *won, total].map(|number| count(number as u64));
        output::line(&format!("{strategy}: {won} of {games} won"))?;
        if let (Some(mean), Some(worst), Some(&most)) = (mean, worst, lengths.values().max()) {
            for length in lengths.keys().next().map_or(1, |&best| best)..=worst {
                let games = lengths.get(&length).map_or(0, |&games| games);
                let bar = "█".repeat((games * LONGEST_BAR).div_ceil(most));
                output::line(&format!("{length:>3} {bar} {}", count(games as u64)))?;
            }
            output::line(&format!("{total} guesses in all, {mean:.4} on average, {worst} at most"))?;
        }
    }
    Ok(if won == games { Exit::AllWell } else { Exit::SomeFailed })
}
