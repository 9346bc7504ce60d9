//! Pages on which a win could be mistaken, an answer sent twice, or a board missed.

use serde_json::Value;

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
};

in_both_browsers!(firefox in long runs: a_button_that_hides_its_click_is_pressed_once, a_board_in_a_smaller_scrolling_box_is_won);

fn hasty() -> Sandbox {
    Sandbox::new().with("DEADLINES_ELEMENT", "2").with("DEADLINES_VERDICT", "2").with("ARCADE_QUIRKS", "images")
}

/// With this added to the play page.
fn circuits(addition: &'static str, judge: fn() -> Reply) -> (Value, StandIn, Sandbox) {
    let sandbox = hasty();
    let site = StandIn::of("circuits", &sandbox, move |request| match request.path.as_str() {
        "play.php" => Reply::adding(addition),
        "gameover.php" => judge(),
        _ => Reply::Pass,
    });
    (sandbox.run(&format!("play circuits --json --size 5x5 --url {}", site.address)).json().remove(0), site, sandbox)
}

#[test]
fn a_blank_or_invalid_verdict_selector_is_refused_at_the_start() {
    for (game, setting, value, words) in [
        ("logic", "results", " ", "is blank"),
        ("logic", "selectors.right", "", "is blank"),
        ("logic", "selectors.wrong", "p..error", "is not valid CSS"),
        ("circuits", "selectors.results", "", "is blank"),
        ("wordtwist", "selectors.results", "div[", "is not valid CSS"),
        ("squardle", "selectors.won", "", "is blank"),
        ("calculator", "selectors.lost", "#", "is not valid CSS"),
        ("sudoku", "selectors.won", "", "is blank"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("config/puzzlehand/sites/{game}.toml"), format!("{setting} = {value:?}"));
        sandbox.run(&format!("play {game}")).expect(2).says(&format!("sites.{game}.{setting}")).says(words);
        assert!(sandbox.log().is_empty());
    }
}

#[test]
fn the_results_address_is_no_win_for_a_refused_logic_answer() {
    for (ending, outcome) in [(None, "lost"), (Some("<h1>Thanks for playing</h1>"), "unconfirmed")] {
        let sandbox = hasty();
        let site = StandIn::start(&sandbox, move |request| match request.path.as_str() {
            "hints/solve.php" => Reply::page("SOLUTION-FALSE"),
            "play.js" => Reply::Edit("announce(\"solution_error\",", "gameform.submit(); void (".into()),
            "gameover.php" => ending.map_or(Reply::Pass, Reply::page),
            _ => Reply::Pass,
        });
        assert_eq!(column(&sandbox.run(&site.play("")).expect(1).json(), "outcome"), [outcome]);
        assert_eq!(site.requests_for("hints/solve.php").len(), 1);
    }
}

#[test]
fn a_hidden_success_box_does_not_keep_a_logic_answer_from_being_submitted() {
    let sandbox = hasty();
    let hidden = "<div id=congrats><p class=ab_success style='display: none'>Right!</p></div>";
    let site = StandIn::changing(&sandbox, "play.php", || Reply::adding(hidden));
    sandbox.run(&site.play("")).expect(0);
    assert_eq!(site.requests_for("hints/solve.php").len(), 1);
}

fn a_button_that_hides_its_click_is_pressed_once(browser: &str) {
    let tricks = [
        "submit_button.onpointerdown = (event) => event.preventDefault();",
        "soltable.onmousedown = ({ target }) => { target.click(); const copy = target.cloneNode(true); copy.onclick = () => target.click(); target.replaceWith(copy); };",
        "['pointerdown', 'pointerup', 'mousedown', 'mouseup'].forEach((kind) => addEventListener(kind, (event) => event.target === submit_button && event.stopImmediatePropagation(), true));",
    ];
    let (sandbox, mut tricks) = (hasty(), tricks.into_iter());
    let tricks = std::sync::Mutex::new(move || tricks.next().unwrap());
    let site = StandIn::start(&sandbox, move |request| match request.path.as_str() {
        "play.php" => Reply::adding(&format!("<script>{}</script>", tricks.lock().unwrap()())),
        // With no verdict, the page stays there to be pressed again.
        "hints/solve.php" => Reply::status(500, &[], ""),
        _ => Reply::Pass,
    });
    let rounds = sandbox.run(&site.play(&format!("--rounds 3 --browser {browser}"))).json();
    assert_eq!((column(&rounds, "outcome"), site.requests_for("hints/solve.php").len()), (vec!["unconfirmed"; 3], 3));
}

#[test]
fn a_ticker_that_speaks_as_the_circuit_completes_is_not_the_verdict() {
    const TICKER: &str = "<h2 id=news></h2><script>addEventListener('mouseup', () => {
        if (!document.querySelector('img[src*=off]')) news.textContent = 'Congratulations! You could be next.';
        });</script>";
    let (round, site, _sandbox) = circuits(TICKER, || Reply::Pass);
    assert!(round["outcome"] == "won" && site.requests_for("gameover.php").len() == 1, "{round}");
    let refusal =
        || Reply::page("<h1 style='opacity: 0'>Congratulations!</h1><p>Congratulations, Ann!</p><p>No luck.</p>");
    assert_eq!(circuits(TICKER, refusal).0["outcome"], "unconfirmed");
}

#[test]
fn a_circuit_that_cannot_be_read_back_is_not_submitted() {
    let blur = "<script>addEventListener('mouseup', () => (board.style.filter = 'blur(9px)'));</script>";
    let (round, site, _sandbox) = circuits(blur, || Reply::Pass);
    assert!(round["outcome"] == "error" && site.requests_for("gameover.php").is_empty(), "{round}");
}

fn a_board_in_a_smaller_scrolling_box_is_won(browser: &str) {
    for (game, flags, css) in [
        ("circuits", "--size 7x7", "#container_left { width: 260px; min-width: 0; height: 220px; overflow: auto; }"),
        (
            "sudoku",
            "--difficulty easy",
            "#container_left { width: 260px; min-width: 0; height: 220px; overflow: auto; }",
        ),
        (
            "word-search",
            "--difficulty easy",
            "main.field-game { display: block; width: 700px; height: 520px; overflow: auto; } main.field-game iframe { width: 800px; height: 600px; }",
        ),
    ] {
        let sandbox = Sandbox::new().with("ARCADE_PRE_ROLL", "0").with("ARCADE_QUIRKS", "images");
        let site = StandIn::of(game, &sandbox, move |_| Reply::Append(format!("<style>{css}</style>")));
        sandbox.run(&format!("play {game} {flags} --browser {browser} --url {}", site.address)).expect(0);
    }
}
