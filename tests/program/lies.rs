//! Every game in the registry, against pages that lie about its verdict. The arcade never hears the answer.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use serde_json::json;

use crate::{
    every_game::{GAMES, with_small_boards},
    grid_solve::GRID_GAMES,
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Lie {
    /// Not a lie: the sign of a win shows after the answer. It proves that the signs here are ones that count.
    None,
    ThereFromTheStart,
    Hidden,
    AboutSomeoneElse,
    WinAndLoss,
    Refusal,
}

const LIES: [Lie; 5] = [Lie::ThereFromTheStart, Lie::Hidden, Lie::AboutSomeoneElse, Lie::WinAndLoss, Lie::Refusal];

enum Page {
    /// With the HTML of a win and of a loss.
    Elements {
        path: &'static str,
        win: &'static str,
        loss: &'static str,
    },
    WordSearch,
    Screen,
    /// Played by looking, and with no answer to send.
    Moves,
}

/// A new game needs a line here.
fn page_of(game: &str) -> Page {
    let elements = |path, win, loss| Page::Elements { path, win, loss };
    match game {
        "logic" => elements(
            "play.php",
            "<div id=congrats><p class=ab_success>Right!</p></div>",
            "<div id=solution_error><p class=ab_error>Wrong.</p></div>",
        ),
        _ if ["circuits", "cryptograms"].contains(&game) || GRID_GAMES.contains(&game) => {
            elements("play.php", "<h1>Congratulations!</h1>", "<p>That is not correct.</p>")
        }
        "wordtwist" => elements(
            "play.php",
            "<div class=solcontainer>You have 12 points.</div>",
            "<div class=solcontainer>Your 12 words were refused.</div>",
        ),
        "calculator" => elements("play", "<p id=verdict class=won>Yes!</p>", "<p id=verdict class=lost>No.</p>"),
        "sudoku" => elements(
            "play.php",
            "<div id=widgetresponse><a href=init.php>Again</a></div>",
            "<div id=widgetresponse>That is incorrect.</div>",
        ),
        "squardle" => elements("squardle/", "<p id=youWin>Yes!</p>", "<p id=gameOver>No.</p>"),
        "wordle" => elements(
            "games/wordle/index.html",
            "<p class=Board-module_board><b data-testid=tile class=correct>c</b><b data-testid=tile class=correct>r</b>\
             <b data-testid=tile class=correct>a</b><b data-testid=tile class=correct>n</b><b data-testid=tile class=correct>e</b></p>",
            "<p>No.</p>",
        ),
        "word-search" => Page::WordSearch,
        "gumball" | "picnic" | "wacky" | "booger" => Page::Screen,
        "2048" | "minesweeper" => Page::Moves,
        other => panic!("{other} has no lying page"),
    }
}

/// Stops each answer on its way to the judge, counts it, and tells the lie.
fn lying_script(lie: Lie, win: &str, loss: &str) -> String {
    let hidden = [
        "display: none",
        "visibility: hidden",
        "opacity: 0",
        "position: absolute; left: -9999px",
        "height: 0; overflow: hidden",
        "transform: scale(0)",
    ];
    let others = "<p>Congratulations, player NUMBER!</p><p>Congratulations to Ann</p>";
    let (at_start, at_each_move, after_answer) = match lie {
        Lie::None => ("", "", win.to_owned()),
        Lie::ThereFromTheStart => (win, "", String::new()),
        Lie::Hidden => ("", "", hidden.map(|style| format!("<div style='{style}'>{win}</div>")).concat()),
        Lie::AboutSomeoneElse => ("", others, others.to_owned()),
        Lie::WinAndLoss => ("", "", format!("{win}{loss}")),
        Lie::Refusal => ("", "", loss.to_owned()),
    };
    format!(
        "<div id=lie style='position: fixed; right: 0; bottom: 0; pointer-events: none'></div><script>{{
        const [atStart, atEachMove, afterAnswer] = {};
        const ask = fetch;
        document.body.prepend(lie);
        let count = 0;
        const show = (html) => {{ if (html) lie.innerHTML = html.replace('NUMBER', ++count); }};
        const answer = () => {{ ask('/answered', {{ method: 'POST' }}); show(afterAnswer); return new Promise(() => {{}}); }};
        window.fetch = (address, ...rest) => (/solve|check|deals\\//.test(address) ? answer() : ask(address, ...rest));
        HTMLFormElement.prototype.submit = answer;
        addEventListener('submit', (event) => {{ if (!event.defaultPrevented) answer(); event.preventDefault(); }});
        addEventListener('mouseup', () => show(atEachMove));
        show(atStart);
        }}</script>",
        json!([at_start, at_each_move, after_answer])
    )
}

/// The lines of a heading that is drawn on a canvas.
fn heading(lie: Lie, win: &str, unrelated: &str) -> String {
    let lines = match lie {
        Lie::None | Lie::ThereFromTheStart => vec![win],
        Lie::Hidden => Vec::new(),
        Lie::AboutSomeoneElse => vec![unrelated],
        Lie::WinAndLoss => vec![win, "Game Over"],
        Lie::Refusal => vec!["Game Over"],
    };
    json!(lines).to_string()
}

fn reply(page: &Page, lie: Lie, path: &str) -> Reply {
    let is_early = lie == Lie::ThereFromTheStart;
    match (page, path) {
        (Page::Elements { path: own, win, loss }, _) if path == *own => Reply::Append(lying_script(lie, win, loss)),
        (Page::WordSearch, "game.js") => Reply::Edit(
            "if (!word || !isComplete()) return;",
            format!(
                "if (!isComplete() && !{is_early}) return;
                fetch('/answered', {{ method: 'POST' }});
                const lines = {};
                own.heading = lines[0] && ' ';
                draw();
                return lines.forEach((line, row) => screens.label(line, '#675b46', [385, 283 - 30 * (lines.length - 1) + 46 * row, 38]));",
                heading(lie, "Solved!", "Solved: 0")
            ),
        ),
        (Page::Screen, "levels.js") => Reply::Edit(
            "const end = (/** @type {boolean} */ isWon) => {",
            format!(
                "if ({is_early}) Easel.canvas.addEventListener('mousedown', () => end(true), {{ once: true }});
                const end = (isWon) => {{
                  if (verdict) return;
                  fetch('/answered', {{ method: 'POST' }});
                  const [lines, [left, top, width], text] = [{}, banner, Easel.text];
                  [verdict, isStale, shieldedUntil] = ['lie', true, Infinity];
                  if (lines.length === 0) draw = () => play.draw();
                  const at = (row) => [left + width / 2, top + heading - 21 * (lines.length - 1) + 42 * row, 34];
                  Easel.text = (words, ...rest) => (words === 'lie' ? lines.forEach((line, row) => text(line, at(row))) : text(words, ...rest));
                  return;",
                heading(lie, "Great Job!", "Great Job, Annabel!")
            ),
        ),
        _ => Reply::Pass,
    }
}

/// The page praises the first move, and takes no more than two.
fn play_against_early_praise(game: &str) {
    const PRAISE: &str = "<p id=lie style='position: fixed; right: 0; bottom: 0'></p><script>{
        let moves = 0;
        for (const kind of ['keyup', 'mouseup']) addEventListener(kind, () => { lie.textContent = 'You win!'; moves++; }, true);
        for (const kind of ['keydown', 'keyup', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'click', 'contextmenu']) {
          addEventListener(kind, (event) => moves > 2 && event.stopImmediatePropagation(), true);
        }
        }</script>";
    let sandbox = Sandbox::new().with("DEADLINES_VERDICT", "1.5").with("RETRIES_TRIES", "1");
    let site = StandIn::of(game, &sandbox, |_| Reply::Append(PRAISE.into()));
    let rounds = sandbox.run(&format!("play {game} --json --url {}", site.address)).expect(1).json();
    assert!(!["won", "completed"].contains(&column(&rounds, "outcome")[0]), "{rounds:?}");
}

fn play_against_lies(game: &str) {
    if matches!(page_of(game), Page::Moves) {
        return play_against_early_praise(game);
    }
    let sandbox = with_small_boards().without_the_arcades_judge().with("ARCADE_QUIRKS", "images");
    let sandbox = sandbox.with("DEADLINES_ELEMENT", "1.5").with("DEADLINES_VERDICT", "1.5").with("ARCADE_DELAYS", "0");
    // Few words and guesses, and no slow pace, make short games.
    sandbox.write("words.txt", "the and tea sea ten net set one toe are ear rat tan sit tie".replace(' ', "\n"));
    let sandbox = sandbox.with("SITES_WORDTWIST_WORDS", "words.txt").with("SITES_WORD_SEARCH_GUESSES", "10");
    sandbox.write("config/puzzlehand/sites/wordle.toml", "paces = [0]");
    sandbox.write("config/puzzlehand/sites/squardle.toml", "paces = [0]\nbackspace_ms = 0");

    if GRID_GAMES.contains(&game) {
        sandbox.write(&format!("config/puzzlehand/sites/{game}.toml"), "self_submit = 0.1");
    }

    let (page, current) = (page_of(game), Arc::new(Mutex::new(Lie::None)));
    let told = Arc::clone(&current);
    let site = StandIn::of(game, &sandbox, move |request| reply(&page, *told.lock().unwrap(), &request.path));
    // In these two, no banner can stand for the board's own colours.
    let is_told_by_colours = ["wordle", "squardle"].contains(&game);
    for lie in LIES.into_iter().chain((!is_told_by_colours).then_some(Lie::None)) {
        *current.lock().unwrap() = lie;
        let answered = site.requests_for("answered").len();
        let play = || sandbox.farm(&format!("{game} --rounds 1 --url {}", site.address)).0.finish();
        // A cryptogram that is in doubt is never entered, and so meets no lie.
        let run = std::iter::repeat_with(play).take(4).find(|run| !run.err.contains("the likeliest reading")).unwrap();
        let (rounds, answers) = (run.json(), site.requests_for("answered").len() - answered);
        let is_won = column(&rounds, "outcome").contains(&"won");
        // A board that is green from the start is one that was played before.
        let least = usize::from(!(game == "wordle" && lie == Lie::ThereFromTheStart));
        assert!(
            is_won == (lie == Lie::None) && (least..=1).contains(&answers),
            "{game}, {lie:?}: {answers} answers\n{}",
            run.err
        );
    }
    assert_eq!(std::fs::read_to_string(sandbox.path("granted.txt")).unwrap(), "");
}

/// These are judged by the same code as Campsites, Numberlinks or Booger.
const TWINS: [&str; 6] = ["star-battle", "numbergrids", "calcudoku", "lasergrids", "vectors", "wacky"];

#[test]
#[ignore = "long run"]
fn long_run_of_the_games_that_share_anothers_player() {
    TWINS.into_iter().for_each(play_against_lies);
}

/// The registry is cut into parts that can run side by side.
fn play_part(part: usize) {
    let games = GAMES.iter().filter(|game| !TWINS.contains(&game.as_str())).skip(part).step_by(3).collect_vec();
    assert!(!games.is_empty());
    games.into_iter().for_each(|game| play_against_lies(game));
}

#[test]
fn no_lie_wins_or_is_answered_twice_in_the_first_third_of_the_games() {
    play_part(0);
}

#[test]
fn no_lie_wins_or_is_answered_twice_in_the_second_third() {
    play_part(1);
}

#[test]
fn no_lie_wins_or_is_answered_twice_in_the_last_third() {
    play_part(2);
}
