use fastrand::Rng;
use itertools::Itertools;

use super::*;

const PROMPTS: &str =
    "cat, cot, cut, car, bat, tat, Bee, T-rex, traex, ice cream, ice crown, icecreams, Dr. Who, piñata";

fn solve(clues: &str, prompts: &str) -> Guesses {
    clues.parse::<Clues>().unwrap_or_else(|why| panic!("{clues}: {why}")).solve(&Prompts::parse(prompts))
}

fn candidates(clues: &str, prompts: &str) -> String {
    solve(clues, prompts).candidates.join(",")
}

#[test]
fn a_blank_is_any_sign_but_a_space_or_a_hyphen() {
    for (pattern, expected) in [
        ("c_t", "cat,cot,cut"),
        ("-A=", "cat,car,bat,tat"),
        ("?e.", "Bee"),
        ("t__", "tat"),
        ("_____", "traex"),
        ("_-___", "T-rex,traex"),
        ("___ _____", "ice cream,ice crown"),
        ("_________", "icecreams"),
        ("__. ___", "Dr. Who"),
        ("__Ñ___", "piñata"),
        ("x__", ""),
    ] {
        assert_eq!(candidates(pattern, PROMPTS), expected, "{pattern}");
    }
}

#[test]
fn later_letters_and_guesses_narrow_the_candidates() {
    for (clues, expected) in [
        ("___\nc__\n__t", "cat,cot,cut"),
        ("c__\nwrong: CAT, cut", "cot,car"),
        ("c__\nwrong: a", "cot,cut"),
        ("___\nclose: cat", "cot,cut,car,bat,tat"),
        ("___\nclose: cat\nbar is close!", "car,bat"),
        ("___\nclose: bees", "Bee"),
        ("___\nclose: beers", "Bee"),
        ("___\nclose: zebra", ""),
        ("___ _____\nclose: Ice  Dream", "ice cream"),
    ] {
        assert_eq!(candidates(clues, PROMPTS), expected, "{clues}");
    }
}

#[test]
fn a_list_without_phrases_gives_each_word_of_one() {
    let words = "red, big, bus, barn";
    assert_eq!(candidates("b__ ____", words), "big barn,bus barn");
    assert_eq!(candidates("r__ b__\nwrong: red big", words), "red bus");
    assert_eq!(candidates("___ _____", words), "");

    let many = ('a'..='g').cartesian_product('a'..='g').map(|(one, other)| format!("{one}{other}")).join(",");
    assert_eq!(solve("__ __ __", &many).candidates.len(), 1000);
    assert_eq!(solve("__ __ __\nclose: gg gg gg", &many).candidates.len(), 3 * 12, "one edit in any one word");
}

#[test]
fn the_dictionary_puts_familiar_words_first() {
    let candidates = Clues::new("ho-se").unwrap().solve(&Prompts::english()).candidates;
    let place = |word| candidates.iter().position(|candidate| candidate == word).unwrap();
    assert!(place("horse") < place("hoise"), "{candidates:?}");
}

#[test]
fn hangman_takes_the_likeliest_letter_and_of_equals_the_most_telling() {
    assert_eq!(solve("___", "cat,cot,cub,bit").letter, Some('c'));
    assert_eq!(solve("___", "abz,azc,zde").letter, Some('z'));
    assert_eq!(solve("___", "abz,azc").letter, Some('z'));
    assert_eq!(solve("cat", "cat").letter, None);

    let mut clues = Clues::new("__t").unwrap();
    assert_eq!(clues.solve(&Prompts::parse("tat,cut")).candidates, ["tat", "cut"]);
    clues.set_hangman();
    assert_eq!(clues.solve(&Prompts::parse("tat,cut")).candidates, ["cut"]);
}

#[test]
fn playing_hangman_by_the_advice_always_spells_the_word() {
    let mut rng = Rng::with_seed(1);
    let words = (0..40).map(|_| (0..5).map(|_| rng.char('a'..='h')).collect::<String>()).collect_vec();
    let prompts = Prompts::new(&words);
    for secret in &words {
        let (mut clues, mut tried) = (Clues::new("_____").unwrap(), Vec::new());
        clues.set_hangman();
        while let Guesses { letter: Some(letter), candidates } = clues.solve(&prompts) {
            assert!(candidates.contains(secret) && !tried.contains(&letter), "{secret} {tried:?}");
            tried.push(letter);
            match secret.contains(letter) {
                true => clues.reveal(&secret.replace(|own| own != letter, "_")).unwrap(),
                false => clues.add_wrong(&letter.to_string()).unwrap(),
            }
        }
        assert_eq!(&clues.pattern(), secret);
    }
}

#[test]
fn clues_are_the_same_however_they_are_typed() {
    for text in [
        "i__ _r___\nwrong: ice crown",
        "Round 3\r\n\r\nI-- -R---\r\n\r\nWRONG ICE CROWN\r\n",
        "wrong: ice crown; x\nPattern: \ti?? ?r…",
        "i _ _   _ r _ _ _\nwrong: w",
        "```\n\"i— =r===\",\nwrong:w\n```",
    ] {
        assert_eq!(candidates(text, PROMPTS), "ice cream", "{text}");
    }
    for list in ["cat\r\n\r\nCAT\r\ncot\r\n", "\u{feff}\"cat\";\"cot\";12", "cat\tcot"] {
        assert_eq!(candidates("___", list), "cat,cot", "{list}");
    }
    assert!(Prompts::parse("12,\n").is_empty());
}

#[test]
fn a_phrase_may_begin_with_close_or_wrong_whatever_its_blanks() {
    for pattern in ["wrong ___", "wrong ---", "wrong ...", "close --", "close =="] {
        assert_eq!(solve(pattern, "wrong way, close up").candidates.len(), 1, "{pattern}");
    }
}

#[test]
fn several_puzzles_part_where_a_pattern_does_more_than_add_letters() {
    let puzzles = ["Mine\n___\nc__\nwrong: cat\n\n", "b__\r\n", "____ __\nclose: x"];
    assert_eq!(Clues::split(&puzzles.concat()), puzzles);
}

#[test]
fn bad_clues_say_what_is_wrong() {
    for (text, words) in [
        ("wrong: cat", "there is no pattern"),
        ("c*t", "has '*'"),
        ("c__\nb__", "\"b__\" is not the same word as c__"),
        ("c__\nc___", "not the same word"),
        ("c__\nc _", "not the same word"),
        (&"_".repeat(101), "1 to 100 signs"),
        (&"_".repeat(1000), "up to 100 signs"),
        (&format!("___\nwrong: {}", "cat,".repeat(1001)), "up to 1000 guesses"),
        (&format!("___\nclose: {}", "a".repeat(201)), "up to 200 bytes"),
    ] {
        assert!(text.parse::<Clues>().is_err_and(|why| why.to_string().contains(words)), "{text}");
    }
}

#[test]
fn random_text_is_refused_or_gives_candidates_as_long_as_its_pattern() {
    let pieces =
        ["_", "_", "…", "-", "a", "İ", "ß", " ", "  ", "\n", "\r", "\nwrong:", "\nclose ", " is close!", ",", "\0"];
    let (mut rng, mut found, prompts) = (Rng::with_seed(2), 0, Prompts::parse("a,at,aß,İt,cat"));
    for _ in 0..2000 {
        let text: String = (0..rng.usize(..7)).map(|_| rng.choice(pieces).unwrap()).collect();
        assert_eq!(Clues::split(&text).concat(), text);
        let Ok(clues) = text.parse::<Clues>() else { continue };
        for candidate in clues.solve(&prompts).candidates {
            assert_eq!(candidate.chars().count(), clues.pattern().chars().count(), "{text}");
            found += 1;
        }
    }
    assert!(found > 100, "{found}");
}
