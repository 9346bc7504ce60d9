//! Circuits: `solve`, and rounds in the arcade.

use std::process::Command;

use puzzlehand::puzzles::circuits::Board;
use serde_json::{Value, json};

use crate::{
    sandbox::{Sandbox, column, shared_data, skip},
    stand_in::{Reply, StandIn},
};

#[test]
fn solves_the_real_boards() {
    let Some(ids) = shared_data("net/ids.txt") else { return };
    let answers = Sandbox::new().run(&format!("solve circuits {} --json", ids.display())).expect(0).json();
    let expected = std::fs::read_to_string(ids.with_file_name("solutions.txt")).unwrap();
    let tiles = |id: &str| id.split_once(':').unwrap().1.replace(['v', 'h'], "");
    assert_eq!(answers.len(), 200);
    assert!(column(&answers, "solution").into_iter().map(tiles).eq(expected.lines().map(tiles)));
}

#[test]
fn solves_fresh_boards_from_net() {
    fresh_boards(&[(40, "7x7a"), (20, "13x11wab0.2"), (5, "50x50wa"), (1, "200x200a")]);
}

#[test]
#[ignore = "takes about 3 minutes, nearly all in making the boards"]
fn long_run_of_fresh_boards() {
    let small = ["5x5a", "9x9wa", "25x25", "25x25wa", "25x25ab0.3"].map(|kind| (200, kind));
    fresh_boards(&[&small[..], &["200x200", "200x200w", "200x200a", "200x200wa"].map(|kind| (2, kind))].concat());
}

fn fresh_boards(kinds: &[(usize, &str)]) {
    let Ok(net) = which::which("sgt-net").or_else(|_| which::which("/usr/games/sgt-net")) else {
        return skip("there is no sgt-net");
    };
    for &(count, kind) in kinds {
        let ids =
            Command::new(&net).args(["--generate", &count.to_string(), &format!("{kind}#7")]).output().unwrap().stdout;
        let answers = Sandbox::new().pipe("solve circuits --json", ids).expect(0).json();
        assert_eq!(answers.len(), count);
        answers.iter().for_each(assert_is_a_solution);
        println!("solved {count} of {kind}");
    }
}

/// By the rules alone, since a board may have many.
fn assert_is_a_solution(answer: &Value) {
    let digits = |field: &str| {
        answer[field].as_str().unwrap().split_once(':').unwrap().1.chars().filter_map(|sign| sign.to_digit(16))
    };
    let (id, tiles) = (answer["solution"].as_str().unwrap(), digits("solution").collect::<Vec<_>>());
    let clicks = answer["clicks"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    assert!(
        digits("board").zip(clicks).map(|(tile, turns)| (tile * 17) >> turns.as_u64().unwrap() & 15).eq(tiles.clone())
    );

    let (width, count) = (Board::parse(id).unwrap().width(), tiles.len());
    let (mut seen, mut trail) = (vec![false; count], vec![0]);
    while let Some(at) = trail.pop() {
        let row = at - at % width;
        let around = [
            row + (at + 1) % width,
            (at + count - width) % count,
            row + (at + width - 1) % width,
            (at + width) % count,
        ];
        for side in (0..4).filter(|side| tiles[at] >> side & 1 == 1) {
            assert_eq!(tiles[around[side]] >> ((side + 2) % 4) & 1, 1, "a loose end in {id}");
            trail.extend((!std::mem::replace(&mut seen[around[side]], true)).then_some(around[side]));
        }
    }
    assert!(seen.iter().all(|&is_seen| is_seen), "an island in {id}");
}

#[test]
fn each_line_gets_an_answer_in_order() {
    let sandbox = Sandbox::new();
    let lines = [json!({ "id": 7, "board": "3x1:2a2" }), json!({ "board": "2x2:5511" }), json!({ "board": 3 })];
    let answers =
        sandbox.pipe("solve circuits --json", lines.map(|line| format!("{line}\n")).concat()).expect(1).json();
    let solved = json!({ "id": 7, "status": "solved", "board": "3x1:2a2", "solution": "3x1:154", "turns": 5, "clicks": [[1, 1, 3]] });
    assert_eq!((&answers[0], column(&answers[1..], "status")), (&solved, vec!["unsolved", "invalid"]));
    let typed = sandbox.pipe("solve circuits --json", "My boards\n3x1:2a2\noops\n3x1:2\na2\n").expect(1).json();
    assert_eq!(column(&typed, "status"), ["solved", "invalid", "solved"]);
    sandbox.pipe("solve circuits", "╵│╵").expect(0).says("╵│╵   113   ╶─╴");
}

#[test]
fn wins_each_way_of_drawing_in_a_window_shorter_than_the_board() {
    let sandbox = Sandbox::new().with("BROWSER_WINDOW_HEIGHT", "260").with("BROWSER_PIXEL_RATIO", "1.5");
    let rounds = sandbox.run("play circuits --json --size 7x7 --rounds 3 --seed 1").expect(0).json();
    assert_eq!((column(&rounds, "variant"), column(&rounds, "strategy")), (vec!["7x7"; 3], vec!["pixels"; 3]));
    sandbox.run("replay 1 --json").expect(0).says("\"turns\":");
}

#[test]
fn reads_markup_that_the_user_has_described() {
    let sandbox = Sandbox::new().with("ARCADE_QUIRKS", "rotated").with("SITES_CIRCUITS_WON_WORDS", "none such");
    let example =
        include_str!("../../docs/games/circuits.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    sandbox.write("config/puzzlehand/sites/circuits.toml", example);
    let sandbox = sandbox.with("DEADLINES_VERDICT", "1");
    let round = sandbox.run("play circuits --json --size 5x5 --seed 2").expect(1).json().remove(0);
    assert_eq!((&round["outcome"], &round["strategy"]), (&json!("unconfirmed"), &json!("markup")));
    let last_page = round["reason"].as_str().unwrap().split("saved as ").nth(1).unwrap();
    assert!(std::fs::read_to_string(last_page).unwrap().contains("Congratulations!"));
    sandbox.run("replay 1").expect(0).says("board.html").says("the solution");
}

#[test]
fn an_answer_that_the_site_refuses_is_lost_whoever_else_it_congratulates() {
    let sandbox = Sandbox::new().with("ARCADE_QUIRKS", "images");
    let site = StandIn::of("circuits", &sandbox, |request| match request.path.as_str() {
        "play.php" => Reply::adding(
            "<p id=news></p><script>let count = 0; gameform.onsubmit = () => { ans.value = ''; };
            addEventListener('mouseup', () => { news.textContent = `Congratulations, player ${++count}!`; });</script>",
        ),
        _ => Reply::Pass,
    });
    sandbox
        .run(&format!("play circuits --size 5x5 --url {}", site.address))
        .expect(1)
        .says("the site said: That circuit is not correct.");
    assert_eq!(site.requests_for("gameover.php").len(), 1);
}

#[test]
fn a_board_that_submits_itself_is_held_first() {
    let sandbox = Sandbox::new()
        .with("ARCADE_QUIRKS", "canvas")
        .with("CONDUCT_ALWAYS", "true")
        .with("CONDUCT_HOLD_SMALLEST", "4");
    let site = StandIn::of("circuits", &sandbox, |_| Reply::Pass);
    sandbox.run(&format!("play circuits --size 5x5 --url {}", site.address)).expect(0).says("conduct.hold_smallest");
    let [dealt, submitted] = ["play.php", "gameover.php"].map(|path| site.requests_for(path)[0].at);
    assert!((submitted - dealt).as_secs() >= 4);
}
