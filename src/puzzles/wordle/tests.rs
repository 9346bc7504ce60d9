use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use strum::IntoEnumIterator;

use super::{search::Search, strategy::Choice, table::Table, *};
use crate::puzzles::Budget;

fn word(text: &str) -> Word {
    text.parse().unwrap()
}

fn row(text: &str) -> Row {
    parse_history(text).unwrap()[0]
}

fn player(answers: &str, guesses: &str) -> Player {
    Player::new(Lists::new(Lists::words_in(answers), Lists::words_in(guesses)).unwrap())
}

/// Few letters make for many repeats.
fn random_words(count: usize, letters: u8, rng: &mut Rng) -> Vec<Word> {
    (0..count).map(|_| Word(std::array::from_fn(|_| b'a' + rng.u8(..letters)))).sorted().dedup().collect()
}

/// Answers that differ from one word in a place or two, as the hard ones do.
fn random_lists(answers: usize, guesses: usize, rng: &mut Rng) -> Lists {
    let stem = random_words(1, 8, rng)[0];
    let mut relative = || {
        let mut word = stem;
        word.0[0] = b'a' + rng.u8(..10);
        word.0[rng.usize(1..3)] = if rng.u8(..3) == 0 { b'a' + rng.u8(..10) } else { stem.0[1] };
        word
    };
    let answers = (0..answers).map(|_| relative()).collect();
    Lists::new(answers, random_words(guesses, 13, rng)).unwrap()
}

/// Tries every guess that splits the answers, with no bounds.
#[derive(Default)]
struct BruteForce {
    is_hard: bool,
    known: HashMap<(Vec<Word>, Vec<Word>, usize), Option<usize>>,
}

impl BruteForce {
    fn total(&mut self, answers: &[Word], guesses: &[Word], left: usize) -> Option<usize> {
        if left == 0 || answers.len() <= 2 {
            return (answers.len() <= left.min(2)).then(|| 2 * answers.len() - 1);
        }
        let key = (answers.to_vec(), guesses.to_vec(), left);
        if let Some(&total) = self.known.get(&key) {
            return total;
        }
        let total = guesses.iter().filter_map(|&guess| self.total_after(guess, answers, guesses, left)).min();
        self.known.insert(key, total);
        total
    }

    fn total_after(&mut self, guess: Word, answers: &[Word], guesses: &[Word], left: usize) -> Option<usize> {
        let others = answers.iter().copied().filter(|&answer| answer != guess);
        others.into_group_map_by(|&answer| Row::of(guess, answer)).into_iter().try_fold(
            answers.len(),
            |total, (row, class)| {
                let is_allowed = |&word: &Word| !self.is_hard || row.allows(word);
                let guesses = guesses.iter().copied().filter(|_| class.len() > 2).filter(is_allowed).collect_vec();
                Some(total + self.total(Some(&class).filter(|class| *class != answers)?, &guesses, left - 1)?)
            },
        )
    }
}

#[test]
fn greens_use_up_letters_first_and_then_yellows_from_the_left() {
    for (guess, answer, colours) in [
        ("crane", "crane", "ggggg"),
        ("speed", "abide", "..y.y"),
        ("speed", "erase", "y.yy."),
        ("geese", "those", "...gg"),
        ("allee", "label", "yyyg."),
        ("mamma", "maxim", "ggy.."),
        ("SEÑOR", "ñandu", "..y.."),
    ] {
        assert_eq!(Colours::of(word(guess), word(answer)).to_string(), colours, "{guess} {answer}");
    }
}

#[test]
fn hard_mode_keeps_greens_and_counts_but_allows_greys_and_unmoved_yellows() {
    let allowed =
        ["sweet", "seeds", "speed", "sheep", "spelt", "geese"].map(|next| row("speed g.yy.").allows(word(next)));
    assert_eq!(allowed, [true, true, true, true, false, false]);
}

#[test]
fn the_table_agrees_with_the_rules() {
    let mut rng = Rng::with_seed(1);
    let (guesses, answers) = (random_words(100, 4, &mut rng), random_words(90, 5, &mut rng));
    let table = Table::new(guesses.clone(), &answers);
    for (guess, answer) in iproduct!(0..guesses.len(), 0..answers.len()) {
        let code = Colours::of(guesses[guess], answers[answer]).0.iter().fold(0, |code, &own| 3 * code + own as u8);
        assert_eq!(table.codes(answer as u16)[guess], code);
    }
    for size in [1, 9, 64, 65, answers.len()] {
        let classes = |&guess: &Word| answers[..size].iter().unique_by(|&&answer| Colours::of(guess, answer)).count();
        let counts = table.class_counts(&(0..size as u16).collect_vec()).flatten().map(usize::from).collect_vec();
        assert_eq!(counts[..guesses.len()], guesses.iter().map(classes).collect_vec(), "{size}");
    }
}

#[test]
fn the_search_agrees_with_brute_force_on_whether_and_in_how_few() {
    let (mut rng, mut lost, mut dearer_when_hard, mut weeded) = (Rng::with_seed(2), 0, 0, 0);
    for round in 0..50 {
        let lists = random_lists(if round % 10 == 0 { 24 } else { rng.usize(4..13) }, 10, &mut rng);
        let (answers, guesses, left) = (lists.answers(), lists.guesses(), rng.u8(2..=5));
        let [normal, hard] = [false, true].map(|is_hard| {
            let least = BruteForce { is_hard, ..Default::default() }.total(answers, guesses, left.into());
            let plan = Search::new(answers, guesses, is_hard, usize::MAX).best(left, u64::MAX).ok().unwrap();
            assert_eq!(plan.map(|plan| plan.total as usize), least, "{lists:?} {is_hard} {left}");
            least
        });
        lost += usize::from(normal.is_none());
        dearer_when_hard += usize::from(normal != hard);
        weeded += usize::from(answers.len() >= 16 && normal.is_some());
    }
    assert!((5..25).contains(&lost) && dearer_when_hard > 2 && weeded > 1, "{lost} {dearer_when_hard} {weeded}");
}

#[test]
fn the_advice_is_optimal_after_guesses_that_it_would_not_have_made() {
    let (mut rng, mut searched) = (Rng::with_seed(3), 0);
    for round in 0..50 {
        let player = Player { is_hard: round % 2 == 0, ..Player::new(random_lists(14, 10, &mut rng)) };
        let secret = *rng.choice(player.lists.answers()).unwrap();
        let history =
            random_words(rng.usize(1..=2), 26, &mut rng).iter().map(|&own| Row::of(own, secret)).collect_vec();
        let Advice { guess, remaining, is_proven, .. } = player.advise(&history).unwrap();
        let is_allowed = |&word: &Word| !player.is_hard || history.iter().all(|row| row.allows(word));
        assert!(remaining.contains(&secret) && is_allowed(&guess));

        let (guesses, left) =
            (player.lists.guesses().iter().copied().filter(is_allowed).collect_vec(), ROWS - history.len());
        let mut brute_force = BruteForce { is_hard: player.is_hard, ..Default::default() };
        let least = brute_force.total(&remaining, &guesses, left);
        assert_eq!(brute_force.total_after(guess, &remaining, &guesses, left), least, "{player:?} {history:?}");
        assert_eq!(is_proven, least.is_some());
        searched += usize::from(remaining.len() > 4);
    }
    assert!(searched > 15, "{searched}");
}

#[test]
fn hard_mode_spends_a_guess_to_stay_out_of_a_trap() {
    let trap = "bight dight eight fight light might night right";
    let lengths = |guesses, is_hard| {
        let player = Player { is_hard, ..player(trap, guesses) };
        (player.advise(&[]).unwrap().is_proven, player.survey(player.lists.answers()).into_keys().max().unwrap())
    };
    assert_eq!(lengths("blend", true), (true, 4));
    assert_eq!(lengths("", true), (false, 8));
}

#[test]
fn a_search_that_is_cut_short_goes_on_if_narrow_ones_find_no_sure_win() {
    // The words in -HT make the most classes, and commit to guessing the five in -IGHT one by one.
    let decoys =
        "cejkn".bytes().array_combinations().flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b], [c, b, a]]);
    let decoys = decoys.map(|[a, b, c]| Word([a, b, c, b'h', b't'])).collect_vec();
    let answers = decoys.iter().copied().step_by(3).chain(Lists::words_in("bight dight fight light might")).collect();
    let lists = Lists::new(answers, [decoys, vec![word("bdflm")]].concat()).unwrap();
    let choice = Choice {
        answers: lists.answers(),
        guesses: lists.guesses(),
        guesses_left: 4,
        is_hard: true,
        budget: &Budget::full(),
    };
    let search = |width, effort| Search::new(choice.answers, choice.guesses, true, width).best(4, effort);
    let effort = (1..).map(|step| step * 20_000).find(|&effort| search(12, effort).is_ok()).unwrap();
    assert!(matches!(search(12, effort), Ok(None)) && search(usize::MAX, effort).is_err());
    assert_eq!(choice.optimal_with(effort), (word("bdflm"), true));
}

#[test]
fn every_strategy_finds_every_answer_by_legal_guesses() {
    let mut rng = Rng::with_seed(4);
    let lists = Lists::new(random_words(14, 6, &mut rng), random_words(20, 8, &mut rng)).unwrap();
    for (strategy, is_hard) in iproduct!(Strategy::iter(), [false, true]) {
        let player = Player { strategy, is_hard, ..Player::new(lists.clone()) };
        let games = lists.answers().iter().map(|&secret| player.play(secret)).collect_vec();
        for (rows, secret) in games.iter().zip(lists.answers()) {
            assert_eq!(rows.last().unwrap().guess, *secret);
            assert!(rows.iter().all(|row| lists.takes(row.guess)));
            assert!(!is_hard || rows.iter().array_combinations().all(|[row, later]| row.allows(later.guess)));
        }
        assert_eq!(player.survey(lists.answers()), BTreeMap::from_iter(games.iter().map(Vec::len).counts()));
    }
}

#[test]
fn entropy_and_minimax_take_the_best_guess_by_their_measures() {
    let mut rng = Rng::with_seed(5);
    let lists = Lists::new(random_words(30, 4, &mut rng), random_words(300, 7, &mut rng)).unwrap();
    let sizes = |guess| lists.answers().iter().map(|&answer| Colours::of(guess, answer)).counts().into_values();
    let spread = |guess| sizes(guess).map(|size| size as f64 * (size as f64).log2()).sum::<f64>();
    let [entropy, minimax] = [Strategy::Entropy, Strategy::Minimax]
        .map(|strategy| Player { strategy, ..Player::new(lists.clone()) }.advise(&[]).unwrap().guess);
    assert!(lists.guesses().iter().all(|&other| spread(entropy) < spread(other) + 1e-3));
    assert_eq!(sizes(minimax).max(), lists.guesses().iter().filter_map(|&other| sizes(other).max()).min());
}

#[test]
fn a_very_long_list_is_not_searched() {
    let answers = Lists::original().guesses().iter().copied().step_by(3).sorted().collect_vec();
    let choice = Choice {
        answers: &answers,
        guesses: &answers[..200],
        guesses_left: 6,
        is_hard: false,
        budget: &Budget::full(),
    };
    assert_eq!(choice.optimal_with(u64::MAX), (choice.most_informative(), false));
}

#[test]
fn an_answer_outside_the_list_is_sought_among_the_guesses() {
    let player = player("crane slate", "moods moody");
    let advice = player.advise(&[row("build ....y")]).unwrap();
    assert_eq!((advice.guess, advice.remaining.len()), (word("moody"), 2));
    assert!(advice.is_beyond_answers && !advice.is_proven, "passing over plurals proves nothing");
    assert_eq!(player.survey(&["moods", "fuzzy"].map(word)), BTreeMap::from([(0, 1), (3, 1)]));
}

#[test]
fn a_conflict_names_only_the_rows_that_clash() {
    let player = player("crane crate slate", "moody");
    let conflict = |text| player.advise(&parse_history(text).unwrap()).unwrap_err();
    let pair = conflict("cuppy g....\nvivid .....\nsushi g....");
    assert_eq!(pair.turns(), [0, 2]);
    assert_eq!(pair.to_string(), "no word fits row 1 (cuppy g....) and row 3 (sushi g....) together");
    assert_eq!(conflict("cuppy g....\ncrane ggggy").to_string(), "no word fits row 2 (crane ggggy)");
}

#[test]
fn lists_are_cleaned_and_bounded() {
    let lists = player("My list\r\nSLATE\r\ncrane\r\ncrane\r\ncat\r\n", "moody,crane").lists;
    assert_eq!(lists.answers(), ["crane", "slate"].map(word));
    assert_eq!(lists.guesses(), ["crane", "moody", "slate"].map(word));
    assert!(Lists::new(Vec::new(), vec![word("crane")]).is_err());
    let many = (0..=20_000u16).map(|number| Word([b'a', b'a', b'a', (number >> 8) as u8, number as u8])).collect();
    assert!(Lists::new(many, Vec::new()).unwrap_err().to_string().contains("the limit is 20000"));
}

#[test]
fn a_history_is_the_same_however_it_is_typed() {
    for text in [
        "salet ...yg\ncrane y.g..",
        "Wordle 1,220 4/6\r\n\r\nSALET BBBYG\r\n\r\nCRANE YBGBB\r\n",
        "My big day\n1. salet: …yg\n2) crane = y-g--",
        "guess,colours\n\"salet\",\"00012\"\n\"crane\",\"10200\"",
        "```\nsalet\t⬛⬛⬛🟨🟩\ncrane 🟨 ⬜\u{fe0f} 🟩 ⬜ ⬜\n```",
        "\u{feff}salet . . . y g / crane y x g x x",
    ] {
        assert_eq!(
            parse_history(text).map(|rows| rows.iter().join(" ")),
            Ok("salet ...yg crane y.g..".into()),
            "{text}"
        );
    }
}

#[test]
fn a_slip_in_the_first_row_is_not_taken_for_a_title() {
    for slip in [
        "salet",
        "salet ..yg",
        "salet xxyx",
        "salet 0012",
        "1. salet . . y g",
        "salt . . . y g",
        "salt ..yg",
        "salet bbrbg",
    ] {
        assert!(
            parse_history(&format!("{slip}\ncrane y.g..")).is_err_and(|why| why.to_string().starts_with("line 1:")),
            "{slip}"
        );
    }
}

#[test]
fn a_history_has_a_limit() {
    for between in ["\n", " "] {
        let read = |rows| parse_history(&format!("salet ...yg{between}").repeat(rows));
        assert_eq!(read(MAX_ROWS).unwrap().len(), MAX_ROWS);
        assert!(read(MAX_ROWS + 1).unwrap_err().to_string().contains("up to 100 rows"));
    }
}

#[test]
fn random_text_is_refused_or_read_as_it_would_be_written() {
    let pieces = ["salet ", "ñandu ", "..y.g", "ggggg ", ".", "g", " ", "\n", "\r", "…", "🟩", "İ", "1.", ",", "\0"];
    let (mut rng, mut read) = (Rng::with_seed(6), 0);
    for _ in 0..3000 {
        let text: String = (0..rng.usize(..6)).map(|_| rng.choice(pieces).unwrap()).collect();
        if let Ok(rows) = parse_history(&text) {
            read += rows.len();
            assert_eq!(parse_history(&rows.iter().join("\n")), Ok(rows), "{text}");
        }
    }
    assert!(read > 10, "{read}");
}
