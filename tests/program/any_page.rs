//! `--page`: outcomes, recipes, snapshots and conduct, on a Sudoku whose page each test changes.

use std::{fs, path::PathBuf};

use serde_json::Value;

use crate::{
    in_both_browsers,
    sandbox::{Sandbox, column},
    stand_in::{Reply, StandIn},
};

/// Its script calls `full()` once the three empty cells are right.
pub const SUDOKU: &str = r#"<!DOCTYPE html><title>Sudoku</title><style>input { width: 36px; height: 36px; text-align: center; }</style>
<p id=say></p><table id=board></table><script>
const digit = (cell) => (Math.floor(cell / 9) * 3 + Math.floor(cell / 27) + cell) % 9 + 1;
for (let cell = 0; cell < 81; cell++) {
  const row = cell % 9 ? board.rows[board.rows.length - 1] : board.insertRow();
  row.insertCell().innerHTML = `<input value="${[4, 30, 62].includes(cell) ? "" : digit(cell)}">`;
}
const fields = [...board.querySelectorAll("input")];
const isRight = () => fields.every((field, cell) => field.value == digit(cell));
let full = () => {};
board.oninput = () => isRight() && full();
</script>"#;

struct Page {
    sandbox: Sandbox,
    site: StandIn,
}

impl Page {
    fn with(more: &'static str) -> Self {
        let sandbox = Sandbox::new().without_the_arcades_judge().with("SITES_PAGE_SILENCE", "0.3");
        let site = StandIn::start(&sandbox, move |request| {
            Reply::page(if request.path == "play" { format!("{SUDOKU}{more}") } else { String::new() })
        });
        Self { sandbox, site }
    }

    fn line(&self, command: &str) -> String {
        format!("{command} --page {}/play", self.site.address)
    }

    fn play(&self, flags: &str, code: i32) -> Value {
        self.sandbox.run(&self.line(&format!("play --json {flags}"))).expect(code).json().pop().unwrap()
    }

    fn recipe(&self) -> PathBuf {
        self.sandbox.path("data/recipes").read_dir().unwrap().next().unwrap().unwrap().path()
    }
}

#[test]
fn a_silent_page_is_completed_counted_apart_and_remembered() {
    let page = Page::with(
        "<button onclick=\"fetch('cheated')\">Solve</button><button onclick=\"fetch('cheated')\">Hint</button>",
    );
    let round = page.play("--rounds 2", 0);
    assert_eq!([&round["outcome"], &round["game"], &round["target"]], ["completed", "sudoku", "page"]);
    assert_eq!(round["page"], format!("{}/play", page.site.address));
    assert!(page.site.requests_for("cheated").is_empty());
    let stats = page.sandbox.run("stats --json").json().remove(0);
    assert_eq!([&stats["won"], &stats["completed"], &stats["streak"]["wins"]], [0, 2, 2]);
    assert_eq!((&stats["page"], &stats["success_rate"]), (&round["page"], &1.0.into()));

    let recipe = fs::read_to_string(page.recipe()).unwrap();
    fs::write(
        page.recipe(),
        recipe.replace("input = \"type\"", "input = \"cell, then pad\"").replace("start = []", "start = ['Gone']"),
    )
    .unwrap();
    page.play("", 0);
    assert!(fs::read_to_string(page.recipe()).unwrap().contains("input = \"type\""));
    fs::write(page.recipe(), "strat = 1").unwrap();
    page.sandbox.run(&page.line("play")).expect(2).says("mend or delete the recipe").says("strat");
}

in_both_browsers!(firefox in long runs: a_question_is_agreed_to_and_an_alert_heard_though_the_page_reloads);

fn a_question_is_agreed_to_and_an_alert_heard_though_the_page_reloads(browser: &str) {
    let page = Page::with(
        "<button onclick=\"if (confirm('Sure?') && isRight()) { alert('You win!'); location.reload(); }\">Check</button>",
    );
    assert_eq!(page.play(&format!("--browser {browser}"), 0)["outcome"], "won");
}

#[test]
fn no_success_is_logged_against_the_pages_word_or_its_board() {
    for (more, outcome) in [
        ("<script>full = () => { say.textContent = 'That is incorrect.'; }</script>", "lost"),
        ("<script>full = () => { board.remove(); }</script><p hidden>You won!</p>", "unconfirmed"),
        (
            "<script>full = () => { say.textContent = 'You won!'; fields[62].value = fields[30].value = fields[4].value = ''; }</script>",
            "error",
        ),
        ("<button>Solve puzzle</button>", "unconfirmed"),
    ] {
        let page = Page::with(more);
        let sandbox = page.sandbox.with("SITES_PAGE_SILENCE", "0.1");
        assert_eq!(Page { sandbox, ..page }.play("", 1)["outcome"], outcome, "{more}");
    }
}

#[test]
fn a_recipe_supplies_what_was_not_found_and_the_snapshot_shows_how_far_it_got() {
    let page = Page::with(
        "<u id=way-in onclick='board.hidden = false'>Undo the latch</u> <u onclick=\"say.textContent = isRight() ? 'Well done' : ''\">Hand it over</u>
        <script>board.hidden = true</script>",
    );
    let round = page.play("", 1);
    let reason = round["reason"].as_str().unwrap();
    assert!(reason.contains("there is no puzzle") && reason.contains(page.recipe().to_str().unwrap()), "{reason}");
    let folder = PathBuf::from(reason.rsplit_once("saved as ").unwrap().1).with_file_name("");
    assert!(folder.join("found.png").exists() && folder.join("survey.json").exists());
    page.sandbox.run("replay 1").expect(1).says("no puzzle");

    fs::write(page.recipe(), include_str!("stored/recipe-1.toml")).unwrap();
    assert_eq!(page.play("", 0)["outcome"], "won");
}

#[test]
fn a_board_that_takes_no_move_is_marked_and_replays() {
    let page = Page::with("<script>fields.forEach((field) => { field.readOnly = true; })</script>");
    assert!(page.play("sudoku", 1)["reason"].to_string().contains("takes no digit"));
    assert_eq!(page.sandbox.run("replay 1 --json").expect(0).json()[0]["solution"][0], "123456789");
    page.sandbox.run(&page.line("doctor")).expect(0).says("found a 9x9 board of sudoku").says("found.png");
    assert_eq!(column(&page.sandbox.log(), "outcome"), ["error"]);
}

#[test]
fn the_conduct_rules_hold_the_last_move_and_obey_robots_txt() {
    let page = Page::with("<script>full = () => fetch('full')</script>");
    let sandbox = page
        .sandbox
        .with("CONDUCT_ALWAYS", "true")
        .with("CONDUCT_HOLD_SMALLEST", "2")
        .with("CONDUCT_HOLD_LARGEST", "2");
    let page = Page { sandbox, ..page };
    assert!(page.play("", 0)["ms"]["hold"].as_f64() > Some(0.0));
    let [opened, filled] = ["play", "full"].map(|path| page.site.requests_for(path).remove(0));
    assert!((filled.at - opened.at).as_secs() >= 2 && filled.user_agent.contains("puzzlehand/"));
    assert_eq!(page.site.requests_for("robots.txt").len(), 1);
}

#[test]
fn what_cannot_be_played_by_looking_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.run("play logic --page http://localhost/").expect(2).says("choose from sudoku");
    sandbox.run("play sudoku wordle --page http://localhost/").expect(2).says("name one game or none");
    sandbox.run("play --page localhost/sudoku").expect(2).says("starts with http");
    for (config, words) in [
        ("[pages.a]\nulr = 'x'", "`pages.a.url`"),
        ("[pages.a]\nurl = 'http://localhost/'\ngame = 'go'", "pages.a.game"),
    ] {
        sandbox.write("config/puzzlehand/config.toml", config);
        sandbox.run("farm").expect(2).says(words);
    }
}

#[test]
fn a_question_of_consent_in_mid_game_is_declined_and_a_notice_is_closed() {
    let page = Page::with(
        r#"<script>
        const dialogs = [
            `May our partners store cookies? <button onclick="fetch('accepted'); next()">OK</button>
            <button onclick="fetch('declined'); next()">Reject all</button>`,
            `We have a new look. <button onclick="next()">Understood</button>`,
        ];
        const next = () => {
            window.asking?.remove();
            if (dialogs.length) document.body.insertAdjacentHTML("beforeend", `
                <div id=asking role=dialog style="position: fixed; inset: 0; display: grid; place-content: center; background: #0008">
                <p style="background: white">${dialogs.shift()}</div>`);
        };
        let moves = 0;
        board.addEventListener("input", () => ++moves === 2 && next());
        full = () => { say.textContent = "You won!"; };
        </script>"#,
    );
    assert_eq!(page.play("", 0)["outcome"], "won");
    assert_eq!([page.site.requests_for("declined").len(), page.site.requests_for("accepted").len()], [1, 0]);
}
