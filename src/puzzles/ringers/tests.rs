use fastrand::Rng;
use itertools::Itertools;

use super::*;

fn random_words(count: usize, length: usize, letters: u8, rng: &mut Rng) -> Vec<String> {
    (0..count).map(|_| (0..length).map(|_| char::from(b'a' + rng.u8(..letters))).collect()).collect()
}

#[test]
fn rings_turn_clockwise_and_spokes_read_inwards() {
    let rings: Rings = "abc def ghi".parse().unwrap();
    assert_eq!(rings.turned(&[0, 1, 5]).spokes(), ["afh", "bdi", "ceg"]);
}

#[test]
fn finds_each_solution_that_trying_every_turn_does_and_each_once() {
    let (mut rng, mut none, mut several) = (Rng::with_seed(1), 0, 0);
    for _ in 0..150 {
        let (length, spokes) = (rng.usize(2..=4), rng.usize(1..=4));
        let words = random_words(1 << length, length, 2, &mut rng);
        let dictionary = Dictionary::new(words.iter().chain(&random_words(9, length + 1, 2, &mut rng)));
        let rings = Rings::new(&random_words(length, spokes, 2, &mut rng)).unwrap();
        let turns = (0..length).map(|ring| 0..if ring == 0 { 1 } else { spokes }).multi_cartesian_product();
        let readings = turns.map(|turns| rings.turned(&turns).spokes());
        let expected =
            readings.filter(|spokes| spokes.iter().all(|spoke| words.contains(spoke))).unique().collect_vec();

        let solutions = rings.solve(&dictionary, usize::MAX);
        assert_eq!(solutions.iter().map(|solution| solution.words.clone()).collect_vec(), expected, "{rings}");
        assert!(solutions.iter().all(|solution| rings.turned(&solution.turns).spokes() == solution.words));
        assert!((0..3).all(|most| rings.solve(&dictionary, most) == solutions[..most.min(solutions.len())]));
        (none, several) = (none + usize::from(expected.is_empty()), several + usize::from(expected.len() > 1));
    }
    assert!(none > 20 && several > 20, "{none} {several}");
}

#[test]
fn a_generated_puzzle_is_scrambled_and_has_one_solution_of_different_words() {
    let dictionary = Dictionary::new(random_words(150, 4, 5, &mut Rng::with_seed(2)));
    let generate = |seed| Rings::generate(2 + seed as usize % 5, 4, &dictionary, seed).unwrap();
    for seed in 0..20 {
        let rings = generate(seed);
        let [only] = &rings.solve(&dictionary, 2)[..] else { panic!("{rings}") };
        assert_eq!(only.words.iter().unique().count(), 2 + seed as usize % 5);
        assert_ne!(only.words, rings.spokes());
    }
    assert!(generate(1) == generate(1) && generate(1) != generate(6));
}

#[test]
fn a_puzzle_that_cannot_be_generated_says_why() {
    let dictionary = Dictionary::new(["cat", "dog"]);
    for (words, length, why) in
        [(3, 3, "only 2 words"), (0, 3, "1 to 1000"), (1001, 3, "1 to 1000"), (2, 1, "2 to 100")]
    {
        assert!(
            Rings::generate(words, length, &dictionary, 0).unwrap_err().to_string().contains(why),
            "{words} {length}"
        );
    }
}

#[test]
fn the_picture_has_each_letter_on_its_ring_clockwise_from_the_top() {
    let svg = "abcd efgh".parse::<Rings>().unwrap().to_svg();
    let number = |element: &str, name: &str| -> f64 {
        element.split_once(&format!(" {name}=\"")).unwrap().1.split(['"', ' ']).next().unwrap().parse().unwrap()
    };
    let elements = |name: &'static str| svg.lines().filter(move |line| line.starts_with(name));
    let edges = elements("<circle").map(|circle| number(circle, "r")).collect_vec();
    assert_eq!((edges.len(), elements("<path").count(), elements("<text").count()), (3, 4, 8));
    assert!(-number(&svg, "viewBox") > edges[0] && svg.ends_with("</svg>\n"));
    for ((index, text), letter) in elements("<text").enumerate().zip('A'..) {
        let (radius, (x, y)) =
            (edges[index / 4].midpoint(edges[index / 4 + 1]), (number(text, "x"), number(text, "y")));
        assert_eq!((x / radius, y / radius), [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][index % 4]);
        assert!(text.ends_with(&format!(">{letter}</text>")), "{text}");
    }
}

#[test]
fn rings_are_the_same_however_they_are_typed() {
    for text in [
        "abcde fghij klmno",
        "Puzzle 1\r\n\r\nABCDE\r\nFGHIJ\r\n\r\nKLMNO\r\n",
        "Ringers\na b c d e\nf g h i j\nk l m n o",
        "My own rings\n\"a\",\"b\",\"c\",\"d\",\"e\"\nf,g,h,i,j\nk;l;m;n;o;",
        "Ring game\nabcde, fghij, klmno",
        "a b c d e / f g h i j / k l m n o /",
        "abc de\nfgh ij\nklm no",
        "```\n|a|b|c|d|e|\n|-|-|-|-|-|\n|f|g|h|i|j|\n|k|l|m|n|o|\n```",
    ] {
        assert_eq!(text.parse().map(|rings: Rings| rings.to_string()), Ok("abcde\nfghij\nklmno".into()), "{text}");
    }
}

#[test]
fn bad_rings_say_what_is_wrong() {
    assert_eq!("ab\n".repeat(100).parse::<Rings>().unwrap().rings().len(), 100);
    for (text, words) in [
        ("", "2 to 100 rings"),
        ("abc", "2 to 100 rings"),
        (&"ab\n".repeat(101), "2 to 100 rings"),
        (&format!("{0} {0}", "a".repeat(1001)), "1 to 1000 letters"),
        ("ab\ncde\nfgh", "ring 1 (\"ab\") has 2 letters, and another has 3"),
        ("abc d\nfgh ij\nklm no", "ring 1 (\"abcd\") has 4 letters"),
        ("a bc d\ne f g\nh i j", "ring 1 (\"abcd\") has 4 letters"),
        ("abc\nd3f", "ring 2 has '3'"),
    ] {
        assert!(text.parse::<Rings>().is_err_and(|why| why.to_string().contains(words)), "{text}");
    }
}

#[test]
fn random_text_is_refused_or_read_as_it_would_be_written() {
    let pieces = ["ab", "CD", "e", "ring", " ", "\n", "\r", "/", ",", ":", "é", "İ", "7", "\0"];
    let (mut rng, mut read) = (Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let text: String = (0..rng.usize(..7)).map(|_| rng.choice(pieces).unwrap()).collect();
        if let Ok(rings) = text.parse::<Rings>() {
            read += 1;
            assert_eq!(rings.to_string().parse(), Ok(rings), "{text}");
        }
    }
    assert!(read > 10, "{read}");
}
