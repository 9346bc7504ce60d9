//! What `solve logic` says beside an answer: clues left out, assumptions, places and questions.

use serde_json::{Value, json};

use crate::{
    running::Run,
    sandbox::{Sandbox, column},
};

const LISTS: &str = "Fliers: Bram, Cleo, Nora\nColours: amber, plum, teal\n";

/// For people, and as JSON.
fn solve(text: &str) -> (Run, Value) {
    let sandbox = Sandbox::new();
    (sandbox.pipe("solve logic", text), sandbox.pipe("solve logic --json", text).json().remove(0))
}

#[test]
fn a_clue_that_is_not_needed_is_left_out_and_listed() {
    let (run, result) =
        solve(&format!("{LISTS}1. Bram's kite is teal.\n2. Cleo hums a shanty.\n3. Nora's kite is plum."));
    run.expect(0).says("Clue 2 was left out: Cleo hums a shanty.");
    assert_eq!((&result["solution"][1], &result["unread"][0]["clue"]), (&json!(["Cleo", "amber"]), &json!(2)));
}

#[test]
fn with_a_clue_left_out_one_solution_does_not_choose_between_readings() {
    let puzzle = |more| {
        format!("{LISTS}1. Bram's kite is teal.\n2. Nora avoided plum.\n3. Nora's kite isn't amber or teal.\n{more}")
    };
    solve(&puzzle("")).0.expect(0);
    // Only "Bram is teal" leaves one solution, but the unread clue may be what the other reading lacks.
    let puzzle = |more| format!("{LISTS}1. Bram avoided teal.\n2. Nora's kite isn't plum.\n{more}");
    solve(&puzzle("3. Cleo's kite matches her scarf.")).0.expect(1).says("clue 3");
}

#[test]
fn only_a_clue_that_may_be_a_red_herring_is_overruled() {
    let with = |clue| solve(&format!("{LISTS}1. Bram is teal.\n2. Nora is plum.\n3. {clue}")).0;
    with("Cleo admires teal.").expect(0).says("Clue 3 was left out");
    with("Cleo's kite is teal.").expect(1).says("contradict");
    with("Bram didn't unfurl teal.").expect(1).says("contradict");
}

#[test]
fn an_answer_that_rests_on_unknown_words_says_so() {
    let (run, result) = solve(&format!("{LISTS}1. Bram's kite is teal.\n2. Nora is dazzled by plum."));
    run.expect(0).says("Assumed: clue 2").says("dazzled");
    assert_eq!(result["assumed"][0]["words"], json!(["dazzled"]));
    let assumed = |clue| solve(&format!("{LISTS}1. Bram's kite is teal.\n2. {clue}")).1["assumed"].take();
    assert_eq!(assumed("The plum kite is Nora's."), Value::Null);
    assert_eq!(assumed("Nora's rival is plum.")[0]["words"], json!(["rival"]));
}

#[test]
fn with_no_answer_it_names_the_words_and_a_formula_and_what_is_settled() {
    let lists =
        format!("Spots: 1, 2, 3\n{LISTS}1. Bram is in spot 1.\n2. Bram's kite is teal.\n3. Nora's kite is plum.\n");
    let (run, result) = solve(&format!("{lists}4. Nora stands diagonally from Cleo."));
    run.expect(1).says("Not understood: \"diagonally\"").says("`[Nora].Spots > [Cleo].Spots`").says("1, Bram, teal");
    assert_eq!(result["settled"], json!([["1", "Bram", "teal"], ["2", null, null], ["3", null, null]]));
    solve(&format!("{lists}4. [Nora].Spots > [Cleo].Spots")).0.expect(0);
}

#[test]
fn added_places_order_the_rows_and_answer_the_question() {
    let clues =
        "1. Nora stands directly left of Bram.\n2. The teal kite is on the far left.\n3. Cleo flies the teal kite.\n";
    let (run, result) = solve(&format!("{LISTS}{clues}4. Bram's kite is amber.\n\nWho flies the plum kite?"));
    run.expect(0).says("Place").says("Who flies the plum kite? Nora");
    assert_eq!(result["solution"], json!([["Cleo", "teal"], ["Nora", "plum"], ["Bram", "amber"]]));
    assert_eq!((&result["places"], &result["answers"][0]["answer"]), (&json!(["1", "2", "3"]), &json!("Nora")));
}

#[test]
fn a_story_may_hold_the_lists_or_leave_the_labels_to_its_clues() {
    let (_, told) = solve(
        "Three friends, Bram, Cleo and Nora, each flew a kite. The colours were amber, plum and teal.\n\n\
         1. Bram's kite was teal.\n2. Cleo's kite wasn't amber.\n\nWhose kite was amber?",
    );
    assert_eq!(told["answers"][0]["answer"], "Nora", "{told}");
    let (_, riddle) = solve(
        "There are three houses, each of its own colour.\n\n\
         1. The Czech lives in the grey house.\n2. The Finn keeps ferrets.\n3. The Greek lives in the first house.\n\
         4. The grey house is directly left of the pink house.\n5. The owner of the brown house keeps geese.\n\n\
         Who keeps the newts?",
    );
    assert_eq!(riddle["answers"][0]["answer"], "Czech", "{riddle}");
}

#[test]
fn an_explanation_says_which_kind_of_form_read_each_clue() {
    let puzzle =
        format!("{LISTS}1. Bram's kite is teal.\n2. If Bram's kite is teal, Nora's is plum.\n3. [Cleo] = [amber]");
    let sandbox = Sandbox::new();
    sandbox.pipe("solve logic --explain", &puzzle).expect(0).says("Bram is teal [learned]").says("[written]");
    let result = sandbox.pipe("solve logic --explain --json", &puzzle).json().remove(0);
    let readings = result["explanation"]["readings"].as_array().unwrap();
    assert_eq!(column(readings, "read_by"), ["learned", "written", "formula"]);
}
