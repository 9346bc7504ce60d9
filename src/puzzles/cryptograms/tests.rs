use super::*;
use crate::{mangle, puzzles::Puzzle};

fn solve(puzzle: &Cryptogram) -> Solution {
    Budget::in_full(|budget| puzzle.solve_within(budget))
}

fn enciphered(plain: &str) -> Cryptogram {
    Cryptogram::of(plain, &mut Rng::with_seed(1))
}

#[test]
fn no_letter_stands_for_itself() {
    let alphabet = String::from_iter('A'..='Z');
    for seed in 0..50 {
        let cipher = Cryptogram::of(&alphabet, &mut Rng::with_seed(seed));
        assert!(
            cipher.text.chars().all_unique()
                && cipher.text.chars().zip(alphabet.chars()).all(|(own, plain)| own != plain)
        );
    }
}

#[test]
fn names_possessives_and_lost_apostrophes_do_not_stand_in_the_way() {
    for plain in [
        "MARENTHA DOESN'T THINK THAT THE HERON'S DINNER IS ANY BUSINESS OF THE OTHER ANIMALS.",
        "WE DONT KNOW WHETHER THE OTHER CHILDREN HAVE FINISHED THEIR HOMEWORK",
    ] {
        assert_eq!(solve(&enciphered(plain)).best.text, plain);
    }
}

#[test]
fn a_letter_that_could_be_another_is_doubtful_until_it_is_known() {
    let plain = "THERE IS NOTHING ON THE OTHER SIDE OF THIS STREET BUT A PATH";
    let puzzle = enciphered(plain);
    let (letter, solution) = (puzzle.text.chars().nth_back(3).unwrap(), solve(&puzzle));
    assert!(
        !solution.is_confident() && solution.doubtful.contains(&letter) && !solution.runners_up.is_empty(),
        "{solution:?}"
    );
    let solution = solve(&puzzle.knowing([format!("{letter}=p")]).unwrap());
    assert!(solution.best.text.ends_with("A PATH") && !solution.doubtful.contains(&letter), "{solution:?}");
}

#[test]
fn what_is_no_english_is_not_taken_for_it() {
    assert!(!solve(&enciphered("Der Apfel liegt nicht weit vom Stamm, sagte meine Nachbarin")).is_english);
}

#[test]
fn known_letters_are_checked() {
    let known = Cryptogram::new("UIF DBU").unwrap().knowing(["U=T", "I=H"]);
    assert_eq!(Cryptogram::from_text("Mine\nUIF\nDBU\nKnown: ui = th"), known);
    for (pairs, why) in [("U=TH", "is no pair"), ("Z=A", "the cryptogram lacks"), ("UI=TT", "clashes")] {
        assert!(Cryptogram::new("UIF").unwrap().knowing([pairs]).unwrap_err().to_string().contains(why), "{pairs}");
    }
    mangle::check(&["Mine\nUIF DBU'T\nUIF=THE"], 500, |text| Cryptogram::from_text(text).is_ok());
}
