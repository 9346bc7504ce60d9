//! The arcade's games for people, played by touch on a phone.

mod moves;

use serde_json::{Value, json};

use crate::{
    every_game::GAMES,
    running::Running,
    sandbox::Sandbox,
    visitor::{LAPTOP, PHONE, Visitor},
    web,
};

const END: &str = "document.querySelector('.message.end')";

struct Person {
    visitor: Visitor,
    sandbox: Sandbox,
    root: String,
    arcade: Running,
}

impl Person {
    fn new() -> Self {
        let sandbox = Sandbox::new().with("ARCADE_DELAYS", "0").with("ARCADE_GOAL_TILE", "16");
        let mut arcade = sandbox.start("arcade --listen 127.0.0.1:0 --seed 1");
        let root = arcade.wait_for("The arcade is at ");
        Self { visitor: Visitor::with_a_phone(), sandbox, root, arcade }
    }

    /// From the front page, and past any choice of size.
    fn opens(&self, game: &str) {
        self.visitor.go(&self.root);
        self.taps(&format!("a[href^='play/{game}/']"));
        let (board, button) = ("document.querySelector('.masthead .button')", "#container_left .button");
        let mut left = String::from("/");
        loop {
            let is_next = format!(
                "location.href.split(location.host)[1] !== {} && document.readyState === 'complete'",
                json!(left)
            );
            self.visitor.waits_for(&format!("{is_next} && ({board} || /init/.test(location.href))"));
            if self.visitor.eval(&format!("Boolean({board})")) == true {
                return;
            }
            left = self.text("location.href.split(location.host)[1]");
            self.taps(button);
        }
    }

    #[track_caller]
    fn taps(&self, css: &str) -> &Self {
        let element = format!("document.querySelector({})", json!(css));
        self.visitor.waits_for(&format!("{element}.offsetWidth")).touches(&[element]);
        self
    }

    fn text(&self, expression: &str) -> String {
        self.visitor.eval(expression).as_str().unwrap().to_owned()
    }

    fn has_ended(&self) -> bool {
        self.visitor.eval(&format!("Boolean({END})")) == true
    }

    /// Checks that a reload brings back what an expression shows of the game.
    #[track_caller]
    fn keeps(&self, expression: &str) {
        let before = self.visitor.eval(&format!("JSON.stringify({expression})"));
        self.visitor.reloads().waits_for(&format!("JSON.stringify({expression}) === {before}"));
    }

    fn solves(&self, game: &str, puzzle: &str) -> Value {
        self.sandbox.pipe(&format!("solve {game} --json"), self.text(puzzle)).expect(0).json().remove(0)
    }

    #[track_caller]
    fn is_told(&self, words: &str) -> &Self {
        self.visitor.waits_for(&format!("document.querySelector('.message').textContent.includes({})", json!(words)));
        self
    }
}

#[test]
fn each_game_is_played_to_its_end_by_touch_and_outlasts_a_reload() {
    let person = Person::new();
    let visitor = &person.visitor;
    visitor.go(&person.root).sees("Chain touching letters").audits("arcade").resize(PHONE);
    for game in &*GAMES {
        if std::env::var("ONLY").is_ok_and(|o| !o.contains(game)) {
            continue;
        }
        person.opens(game);
        let verdict = moves::play(game, &person);
        person.is_told(verdict).is_told("New game");
        visitor.poses(&format!("{game}-end"));
        let faults = "[[document.documentElement, ...document.querySelectorAll('.game')].some((own) => own.scrollWidth > own.clientWidth + 1),
            document.querySelector('.rules').innerText.length < 50,
            [...document.querySelectorAll('#idLoginForm, #footer, .sheet')].some((decoy) => decoy.offsetWidth)]";
        assert_eq!(visitor.eval(faults), json!([false, false, false]), "{game}");
        if std::env::var_os("SCREENSHOTS").is_some() {
            visitor.resize(LAPTOP);
            visitor.poses(&format!("{game}-laptop"));
            visitor.resize(PHONE);
        }
        person.taps(".message .button");
        visitor.waits_for(&format!("!{END} && document.readyState === 'complete'"));
    }
    let wins = web::get(&format!("{}tally.json", person.root)).json()["wins"].take();
    assert!(wins.as_object().unwrap().values().all(|wins| wins == 0), "a person's wins are not a bot's: {wins}");
}

#[test]
fn a_request_that_fails_can_be_tried_again_and_an_expired_game_says_so() {
    let mut person = Person::new();
    let listen = person.root.trim_start_matches("http://").trim_end_matches('/').to_owned();
    for game in ["wordle", "squardle", "calculator", "wacky"] {
        person.opens(game);
        person.arcade.signal(rustix::process::Signal::KILL);
        moves::ask_the_judge(game, &person);
        person.is_told("The arcade did not answer.");
        person.arcade = person.sandbox.start(&format!("arcade --listen {listen} --seed 1"));
        person.arcade.wait_for("The arcade is at ");
        person.taps(".message .button");
        if game == "wacky" {
            person.visitor.waits_for("!document.querySelector('.message')");
        } else {
            person.is_told("This game has expired.");
        }
    }
}

#[test]
fn wordtwist_with_no_word_is_no_win() {
    let sandbox = Sandbox::new();
    let (_arcade, address) = sandbox.arcade_of("wordtwist", "");
    let id = web::get(&format!("{address}init4.php")).text.split_once("?u=").unwrap().1[..32].to_owned();
    web::get(&format!("{address}play.php?u={id}"));
    web::post(&format!("{address}gameover.php"), &[("form_id", &id), ("form_words", "")]).says("No word was found");
    assert_eq!(web::get(&format!("{address}../tally.json")).json()["wins"]["wordtwist"], 0);
}
