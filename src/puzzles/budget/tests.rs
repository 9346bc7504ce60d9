use super::*;
use crate::puzzles::{
    Dictionary, calculator, circuits,
    cryptograms::Cryptogram,
    gumball,
    logic::{self, Explanation, Heuristics, PageHash, Size},
    ringers::Rings,
    squardle, word_search,
    wordle::{self, Adviser, Lists},
    wordtwist::{self, Scoring},
};

fn spent() -> Budget {
    Budget::cancellable().0
}

#[track_caller]
fn needs_budget<T>(solve: impl Fn(&Budget) -> Result<T, Cancelled>) {
    let (live, _guard) = Budget::cancellable();
    assert_eq!([spent(), live].map(|budget| solve(&budget).is_ok()), [false, true]);
}

#[test]
fn no_solver_gives_a_result_on_a_spent_budget() {
    let (puzzle, heuristics) =
        (logic::Puzzle::parse("A: 1, 2\nB: Cleo, Dov\n1. Dov is 1.").unwrap(), Heuristics::shipped());
    let hash = PageHash::new(&"0".repeat(32), "1").unwrap();
    needs_budget(|budget| logic::Strategy::Clues.solve_within(&puzzle.clone().into(), heuristics, budget));
    needs_budget(|budget| hash.crack(Size::of(&puzzle), budget));
    needs_budget(|budget| hash.referee(&puzzle, heuristics, budget));
    needs_budget(|budget| Explanation::within(&puzzle, heuristics, &[], budget));

    let (words, level) = (Dictionary::new(["cat", "dog"]), "start 0 goal 4 moves 2 buttons +2");
    let search = word_search::Puzzle::new(&["CAT"], &["cat"]).unwrap();
    needs_budget(|budget| circuits::Board::parse("3x1:2a2").unwrap().solve_within(budget));
    needs_budget(|budget| level.parse::<calculator::Level>().unwrap().solve_within(budget));
    needs_budget(|budget| "cd oa tg".parse::<Rings>().unwrap().solve_within(&words, 1, budget));
    needs_budget(|budget| Cryptogram::new("UIF DBU").unwrap().solve_within(budget));
    needs_budget(|budget| search.solve_within(budget));
    needs_budget(|budget| search.guesses_within(&words, budget));

    let lists = Lists::new(Lists::words_in("abcde fghij klmno apfqk crhsm etjuo"), Vec::new()).unwrap();
    let rules = gumball::Rules::new(3, 3, true, None).unwrap();
    needs_budget(|budget| wordle::Player::new(lists.clone()).advise_within(&[], budget));
    needs_budget(|budget| squardle::Player::new(&lists, Default::default()).advise_within(&[], budget));
    needs_budget(|budget| gumball::Player::new(rules, Default::default()).advise_within(&[], budget));
}

#[test]
fn a_walk_that_would_never_end_is_stopped() {
    let (board, words) = (wordtwist::Board::parse(&"A".repeat(64)).unwrap(), Dictionary::new(["a".repeat(30)]));
    assert!(words.contains(&"a".repeat(30)));
    assert_eq!(board.solve_within(&words, Scoring::Boggle, &spent()), Err(Cancelled));
}

#[test]
fn advice_that_was_cut_short_is_not_kept() {
    let few = Lists::original().answers().iter().copied().step_by(90).collect();
    let player = wordle::Player::new(Lists::new(few, Vec::new()).unwrap());
    let adviser = Adviser::new(player.clone());
    assert_eq!(adviser.advise_within(&[], &spent()), Err(Cancelled));
    let advice = player.advise(&[]).unwrap();
    assert!(advice.is_proven);
    // The second is from memory, since its budget allows no search.
    for budget in [Budget::full(), spent()] {
        assert_eq!(adviser.advise_within(&[], &budget), Ok(Ok(advice.clone())));
    }
}
