//! The forms in which people bring their own Mastermind, Boggle, Wordle and word search.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{real_data::lines_of, sandbox::Sandbox};

#[test]
fn each_input_that_was_once_refused_gets_its_answer_or_a_message_that_helps() {
    let Some(mut cases) = lines_of("failing-inputs.jsonl") else { return };
    cases.retain(|case| case["game"] != "logic");
    assert!(!cases.is_empty());
    let sandbox = Sandbox::new();
    for case in cases {
        let input = case["input"]["text"].as_str().map_or_else(|| case["input"].to_string(), str::to_owned);
        let flags = case["args"].as_array().unwrap().iter().map(|own| own.as_str().unwrap()).join(" ");
        let solve = |input: &str| {
            sandbox
                .pipe(format!("solve {} --json {flags}", case["game"].as_str().unwrap()).trim(), input)
                .json()
                .remove(0)
        };
        let got = solve(&input);
        let is_listed = |word: &Value| got["words"].as_array().unwrap().iter().any(|own| own["word"] == *word);
        for (field, expected) in case["expected"].as_object().unwrap() {
            let holds = match field.as_str() {
                "status" => expected.as_str().unwrap().starts_with(got["status"].as_str().unwrap()),
                "words include" => expected.as_array().unwrap().iter().all(is_listed),
                "same as" => got == solve(expected.as_str().unwrap()),
                "guess" => got["guess"].as_str().unwrap().chars().all_unique(),
                "error" => ["seed", "share"]
                    .iter()
                    .any(|sign| [expected, &got["error"]].iter().all(|own| own.to_string().contains(sign))),
                _ => got[field] == *expected && got["status"] == "solved",
            };
            assert!(holds, "{field} of {}: {got}", case["kind"]);
        }
    }
}

#[test]
fn mastermind_is_the_same_game_in_any_alphabet() {
    let sandbox = Sandbox::new();
    let advice = |line: &str| sandbox.run(&format!("solve mastermind --json {line}")).expect(0).json().remove(0);
    let usual = advice("0011 1 0 2345 1 1 --symbols 6");
    for (line, signs) in [
        ("1122 1 0 3456 1 1 --symbols 6", "123456"),
        ("RRGG 1 0 BYOP 1 1 --symbols 6", "rgbyop"),
        ("AABB 1 0 CDEF 1 1 --symbols 6", "abcdef"),
        ("kkww 1 0 rgby 1 1 --alphabet KWRGBY", "kwrgby"),
    ] {
        let guess =
            usual["guess"].as_str().unwrap().bytes().map(|symbol| &signs[usize::from(symbol - b'0')..][..1]).join("");
        let own = advice(line);
        assert_eq!(
            [&own["alphabet"], &own["guess"], &own["remaining"]],
            [&json!(signs), &json!(guess), &usual["remaining"]]
        );
    }
    sandbox.run("solve mastermind RRGG 1 0").expect(1).says("how many symbols");
    sandbox.run("solve mastermind RRGG 4 0 RRGB 4 0 --alphabet RGB").expect(1).says("(rrgb 4 0)");
}

#[test]
fn a_wordle_may_be_shared_or_have_other_lengths() {
    let sandbox = Sandbox::new();
    let solve = |text: &str| sandbox.pipe("solve wordle --json", text).json().remove(0);
    let clean = solve("salet .y.y.\ncrane .gg.g");
    for text in [
        "SALET\r\nCRANE\r\n\r\nWordle 1,234 X/6\r\n\r\n⬛🟨⬛🟨⬛\r\n⬛🟩🟩⬛🟩",
        "salet, crane\n⬜🟨⬜🟨⬜\n⬜🟩🟩⬜🟩",
        ".y.y.,salet\n.gg.g,crane",
    ] {
        assert_eq!(solve(text), clean, "{text}");
    }
    for (text, error) in [
        ("salet\n⬛🟨⬛🟨⬛\n⬛🟩🟩⬛🟩", "for the 2 rows"),
        ("planet ......\nsalet .....", "line 2: \"salet\" is not a word of six letters"),
        ("planet gggggg\nplants gggggg", "no word fits"),
    ] {
        assert!(solve(text)["error"].as_str().unwrap().contains(error), "{}", solve(text));
    }
    for (text, word) in [("mole gg.g", "move"), ("planet\n🟩🟩🟩🟩⬛🟨", "plants"), ("absolute gggggggg", "absolute")]
    {
        let candidates = solve(text)["candidates"].to_string();
        assert!(candidates.contains(word), "{text}: {candidates}");
    }
    sandbox.write("six.txt", "Garden\r\nGolden\r\nWarden\r\n");
    sandbox.run("solve wordle --answers six.txt harden -ggggg").expect(0).says("2 words remain: garden, warden");
}

#[test]
fn boggle_and_net_are_names_and_a_board_may_be_an_argument() {
    let sandbox = Sandbox::new();
    let piped = sandbox.pipe("solve wordtwist --scoring boggle --json", "CAT\nDOG\nRIS").json();
    assert_eq!(sandbox.run("solve boggle CAT/DOG/RIS --json").expect(0).json(), piped);
    sandbox.run("solve net 3x1:2a2").expect(0);
}

#[test]
fn a_page_or_json_with_too_many_parts_is_refused_unparsed() {
    let sandbox = Sandbox::new();
    for (input, limit) in [
        ("<div>".repeat(100_000), "nested 2000 deep"),
        ("<br><p><path/><script>i<n;j>0</script>".repeat(3000), "not a logic puzzle"),
        (["<div>", "</div>"].map(|tag| tag.repeat(1900)).concat().repeat(100), "may add up to 20000000"),
        ("<p></p>".repeat(300_000), "200000 tags"),
        (format!(r#"{{"clues": [{}0]}}"#, "0,".repeat(600_000)), "500000 values"),
    ] {
        sandbox.pipe("solve logic", input).expect(1).says(limit);
    }
}

#[test]
fn a_list_of_answers_may_be_a_pipe() {
    Sandbox::new().pipe("solve wordle --answers /dev/stdin hills .gggg", "bills\nwills").expect(0).says("bills, wills");
}
