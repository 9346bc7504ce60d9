use itertools::Itertools;
use proptest::{
    prelude::*,
    test_runner::{RngAlgorithm, RngSeed},
};

use crate::puzzles::logic::{Constraint, Gap, Heuristics, Item, Puzzle, Unsolved, explain::Wording};

const FLIERS: &str = "Fliers: Bram; Cleo; Dov; Nora";
const KITES: &str =
    "Heights: 20 ft; 40 ft; 60 ft; 80 ft\nFliers: Bram; Cleo; Dov; Nora\nColours: ale; pale ale; plum; teal";

/// Each reading in a short notation. A comparison shows the first two values that fit it.
fn readings(categories: &str, clue: &str) -> Vec<String> {
    let puzzle = Puzzle::parse(&format!("{categories}\n1. {clue}")).unwrap();
    let label = |item: &Item| puzzle.categories()[item.category].items()[item.index].as_str();
    let list = |items: &[Item]| items.iter().map(label).join(", ");
    let show = |constraint: &Constraint| match constraint {
        Constraint::Same(left, right) => format!("{} = {}", label(left), label(right)),
        Constraint::Different(left, right) => format!("{} != {}", label(left), label(right)),
        Constraint::Either(subject, options) => format!("{} in {}", label(subject), list(options)),
        Constraint::Neither(subject, others) => format!("{} not in {}", label(subject), list(others)),
        Constraint::Pair(left, right) => format!("{} are {}", list(left), list(right)),
        Constraint::AllDifferent(items) => format!("distinct {}", list(items)),
        Constraint::Nothing => "nothing".to_owned(),
        Constraint::Relation(_) | Constraint::Count(_) => Wording { puzzle: &puzzle, clues: &[constraint] }.clue(0),
        Constraint::Between(between) => format!(
            "{} {}between {}",
            label(&between.subject),
            if between.adjacent { "right " } else { "" },
            list(&between.ends)
        ),
        Constraint::Compare(comparison) => {
            let (high, below) = comparison.below.iter().find_position(|&&below| below != 0).unwrap();
            let [high, low] =
                [high, below.trailing_zeros() as usize].map(|index| label(&Item::new(comparison.axis, index)));
            let how = match comparison.gap {
                Gap::Vague => "like",
                Gap::Exact(_) => "as",
                Gap::Apart(_) => "or reversed as",
            };
            format!("{} > {} {how} {high} > {low}", label(&comparison.larger), label(&comparison.smaller))
        }
    };
    let clue = super::read(&puzzle, Heuristics::shipped(), false).remove(0);
    let partly = if clue.is_partial { "partly: " } else { "" };
    clue.readings.iter().map(|reading| format!("{partly}{}", show(&reading.constraint))).collect()
}

#[track_caller]
fn check(categories: &str, cases: &[(&str, &str)]) {
    let read = cases.iter().map(|&(clue, expected)| (clue, expected, readings(categories, clue).join(" | ")));
    assert_eq!(read.filter(|(_, expected, read)| expected != read).collect_vec(), []);
}

/// Each case is an ordered category, what Nora's kite did against Dov's, and the reading.
#[track_caller]
fn check_comparisons(cases: &[(&str, &str, &str)]) {
    for (category, words, expected) in cases {
        check(&format!("{category}\n{FLIERS}"), &[(&format!("Nora's kite {words} Dov's kite."), expected)]);
    }
}

#[test]
fn the_nine_forms() {
    check(
        KITES,
        &[
            ("The teal kite flew 40 feet higher than Nora's kite.", "teal > Nora as 60 ft > 20 ft"),
            ("Nora's kite is teal.", "Nora = teal"),
            ("The plum kite is either Nora's or the 80 ft one.", "plum in Nora, 80 ft"),
            ("Nora's kite flew  lower than the plum kite.", "plum > Nora like 40 ft > 20 ft"),
            ("The teal kite isn't Dov's.", "teal != Dov"),
            ("Of Nora's kite and the plum kite, one is Dov's and the other flew 80 feet.", "Nora, plum are Dov, 80 ft"),
            (
                "Nora's kite, the teal kite, and the 20-foot kite are three different kites.",
                "distinct Nora, teal, 20 ft",
            ),
            ("The four kites were Nora's, the teal one, the plum one and Dov's.", "distinct Nora, teal, plum, Dov"),
            ("Neither Nora's kite nor the teal kite flew 20 ft.", "distinct Nora, teal, 20 ft"),
        ],
    );
}

#[test]
fn other_wordings_of_the_forms() {
    check(
        KITES,
        &[
            ("Either Nora or Dov flew the teal kite.", "teal in Nora, Dov"),
            ("Nora's kite is neither teal nor plum.", "Nora not in teal, plum"),
            ("Nora's kite isn't teal or plum.", "(Nora is not teal) and (Nora is not plum)"),
            ("Nora's kite has nothing to do with teal.", "Nora != teal"),
            ("Nora's kite was't teal.", "Nora != teal"),
            ("Nora didn't quit after exactly 40 ft.", "Nora != 40 ft"),
            ("Nora's kite was named after the plum.", "Nora = plum"),
            ("Nora flew a size 40 ft kite.", "Nora = 40 ft"),
            ("The flier who chose plum before lunch is Nora.", "plum = Nora | Nora > plum like 40 ft > 20 ft"),
            ("Nora avoided teal.", "Nora = teal | Nora != teal"),
            ("Nora flew higher than Dov by 40 feet.", "Nora > Dov as 60 ft > 20 ft"),
        ],
    );
}

#[test]
fn what_has_no_form_is_unreadable_and_not_misread() {
    let clues = [
        "Nora's kite is mauve.",
        "Nora's kite is either teal or mauve.",
        "Of Nora and Zed, one has mauve and the other has teal.",
        "The four kites were Nora's, Zed's, the mauve one and the teal one.",
        "Nora's kite flew 30 feet higher than the teal kite.",
        "If Nora flew, it was the teal kite.",
        "If Nora flew, it was either the teal kite or the plum one.",
        "Nora is Dov.",
        "Nora thinks that the teal kite is Dov's.",
        "Nora's kite flew almost as high as the teal kite.",
        "Nora vasemmalla teal.",
        "Nora's kite nicht flew higher than the teal kite.",
    ];
    check(KITES, &clues.map(|clue| (clue, "")));
}

#[test]
fn a_clue_of_several_statements_loses_none_of_them() {
    check(
        &format!("Prices: $4; $6; $8; $9\n{FLIERS}\nColours: ale; pale ale; plum; teal"),
        &[
            ("The teal kite cost $4. The plum kite cost $6.", "(teal is $4) and (plum is $6)"),
            ("Nora's teal kite cost $8.", "(Nora is teal) and (Nora is $8)"),
            ("Nora had the teal kite and not the plum one.", "(Nora is teal) and (Nora is not plum)"),
            ("Nora had the teal kite; Zed had the plum one.", "partly: Nora = teal"),
        ],
    );
}

#[test]
fn small_words_and_signs_are_not_passed_over() {
    let row = "House: 1; 2; 3; 4\nName: Ines; Wes; Dov; Nora\nChild: Nora; Pia; Quin; Rex\nPet: cat; dog; fox; owl";
    check(
        row,
        &[
            ("Dov != owl", "Dov != owl"),
            ("Both Dov and the owl's keeper were late.", "distinct Dov, owl"),
            ("The fox lives in the third house.", "fox = 3"),
            ("The one who keeps the fox is Dov.", "fox = Dov"),
            ("Two houses after the cat, there is the owl.", "owl > cat as 3 > 1"),
            ("Three people sit between the one who has a cat and Dov.", ""),
            ("Dov has a nieghbour who keeps the fox.", "Dov > fox or reversed as 1 > 2"),
            ("Dov is the father of Nora.", "Dov = Nora"),
            ("Dov lives in one of the last three houses.", ""),
        ],
    );
    check("Navn: Dov; Nora\nDyr: ugle; hund", &[("Dov ejer ikke nogen ugle.", "Dov != ugle")]);
}

#[test]
fn labels_as_clues_mention_them() {
    let shops =
        "Shops: Ida\\'s Deli; Salt and Sand; Won't Stop; delivery trk\nFamilies: Okafor; Finch; Will; Mrs. Arnold";
    check(
        &format!("Places: 1st; 2nd; 3rd; 4th\n{shops}\nFlags: red - gold; B; B+; Évian"),
        &[
            ("Ida’s Deli came third.", "Ida\\'s Deli = 3rd"),
            ("The Okafors' shop flies red and gold.", "Okafor = red - gold"),
            ("Won't Stop belongs to the Finches.", "Won't Stop = Finch"),
            ("Salt and Sand and the B+ shop are different shops.", "Salt and Sand != B+"),
            ("Will will fly the Evian flag.", "Will = Évian"),
            ("The delivery truck is B.", "delivery trk = B"),
            ("Arnold came 2nd.", "Mrs. Arnold = 2nd"),
            ("Okaffor came first.", "Okafor = 1st"),
        ],
    );
    let jars = format!("Jars: 4 ounces; 6 ounces; 8 ounces; 9 ounces\n{FLIERS}\nGrades: A; A-; B; B+");
    check(
        &jars,
        &[
            ("A child with a 6 -ounce jar got a B+.", "6 ounces = B+"),
            ("Nora got an A.", "Nora = A"),
            ("Nora got an A-.", "Nora = A-"),
        ],
    );
    check(KITES, &[("Nora chose pale ale.", "Nora = pale ale")]);
    check(
        &format!("Rents: 1100/month; 1250/month; 1400/month; 1550/month\n{FLIERS}"),
        &[("Nora pays $1,250/month.", "Nora = 1250/month")],
    );
    check(
        &format!("Times: 11:00am; 12 noon; 1:00pm; 2:00pm\n{FLIERS}"),
        &[("Dov left at 12:00 p.m.", "Dov = 12 noon"), ("Dov left at 1pm.", "Dov = 1:00pm")],
    );
}

#[test]
fn words_that_only_look_like_labels() {
    check(
        &format!("Prices: $4; $5; $6; $7\n{FLIERS}\nAges: 2; 4; 5; 9"),
        &[
            ("Dov paid 2 dollars more than the 2-year-old.", "Dov > 2 as $6 > $4"),
            ("Dov paid 5 dollars.", "Dov = $5"),
            ("Dov's K-9 is 5 years old.", "Dov = 5"),
        ],
    );
    check(
        &format!("Ribbons: 1; 2; 3; 4\n{FLIERS}\nCups: 2; 3; 5; 8"),
        &[("Dov won 1 more ribbon than the goat with 3 cups.", "Dov > 3 as 2 > 1")],
    );
    check(
        &format!("Places: 1st; 2nd; 3rd; 4th\n{FLIERS}\nFirst Scoop: fig; lime; mint; oat"),
        &[("The third person had fig as their first scoop.", "3rd = fig")],
    );
}

#[test]
fn offsets_in_other_units() {
    check_comparisons(&[
        (
            "Times: 11:00am; 11:30am; 12 noon; 12:30pm",
            "rose an hour and a half after",
            "Nora > Dov as 12:30pm > 11:00am",
        ),
        ("Times: 11:00pm; 11:30pm; 12:00am; 12:30am", "rose 60 minutes after", "Nora > Dov as 12:00am > 11:00pm"),
        ("Times: 22:30; 23:15; 00:00; 00:45", "rose 2 hours and 15 minutes after", "Nora > Dov as 00:45 > 22:30"),
        ("Prices: $1.07; $1.11; $1.15; $1.19", "cost 8 cents less than", "Dov > Nora as $1.15 > $1.07"),
        ("Dates: May 20th; May 27th; June 3rd; June 10th", "flew 2 weeks before", "Dov > Nora as June 3rd > May 20th"),
        ("Dates: April 3; May 18; June 1; July 9", "flew 2 months after", "Nora > Dov as June 1 > April 3"),
        ("Months: November; December; January; February", "flew 2 months after", "Nora > Dov as January > November"),
        ("Days: Friday; Saturday; Sunday; Monday", "flew 3 days after", "Nora > Dov as Monday > Friday"),
        (
            "Views: 1.2 million; 1.4 million; 1.6 million; 1.8 million",
            "had 400,000 more views than",
            "Nora > Dov as 1.6 million > 1.2 million",
        ),
        ("Eras: 1950s; 1960s; 1970s; 1980s", "came 2 decades after", "Nora > Dov as 1970s > 1950s"),
        ("Marks: 26.3; 26.6; 26.9; 27.2", "scored 6 tenths of a point higher than", "Nora > Dov as 26.9 > 26.3"),
        (
            "Tails: 1/2 inch; 3/4 inch; 1 inch; 1 1/4 inch",
            "is three quarters of an inch longer than",
            "Nora > Dov as 1 1/4 inch > 1/2 inch",
        ),
        ("Spans: 5'10\"; 6'0\"; 6'2\"; 6'4\"", "is 4 inches wider than", "Nora > Dov as 6'2\" > 5'10\""),
        ("Bows: 12; 24; 36; 48", "has a dozen more bows than", "Nora > Dov as 24 > 12"),
        ("Ovens: 325°F; 350°F; 375°F; 400°F", "baked 50 degrees hotter than", "Nora > Dov as 375°F > 325°F"),
        ("Lows: -10°C; -5°C; 0°C; 5°C", "was 10 degrees colder than", "Dov > Nora as 0°C > -10°C"),
        (
            "Funds: $30 billion; $35 billion; $40 billion; $45 billion",
            "cost 10 billion dollars more than",
            "Nora > Dov as $40 billion > $30 billion",
        ),
        ("Expiry: 11/2026; 12/2026; 01/2027; 02/2027", "expires 2 months after", "Nora > Dov as 01/2027 > 11/2026"),
        ("Founded: 100 BC; 50 BC; 50 AD; 100 AD", "came 150 years after", "Nora > Dov as 50 AD > 100 BC"),
        ("Tails: 6-inch; 9-inch; 12-inch; 18-inch", "is 1 foot longer than", "Nora > Dov as 18-inch > 6-inch"),
        (
            "Zones: Sector One; Sector Two; Sector Three; Sector Four",
            "is 2 sectors after",
            "Nora > Dov as Sector Three > Sector One",
        ),
        ("Odds: 3-1; 5-1; 7-1; 9-1", "had odds 2 points longer than", "Nora > Dov as 5-1 > 3-1"),
        ("Places: 1st; 2nd; 3rd; 4th", "was immediately behind", "Nora > Dov as 2nd > 1st"),
        ("Mottos: up; sky; soar; glide", "has a motto 2 letters longer than", "Nora > Dov as soar > up"),
        ("Mottos: up; sky; soar; glide", "has a motto one or more letters longer than", "Nora > Dov like sky > up"),
    ]);
}

#[test]
fn direction_depends_on_the_category() {
    check_comparisons(&[
        ("Ages: 2; 3; 4; 5", "is older than", "Nora > Dov like 3 > 2"),
        ("Made: 1990; 1991; 1992; 1993", "is older than", "Dov > Nora like 1991 > 1990"),
        (
            "Years: 900 B.C.E.; 800 B.C.E.; 700 B.C.E.; 600 B.C.E.",
            "is older than",
            "Dov > Nora like 800 B.C.E. > 900 B.C.E.",
        ),
        (
            "Ages: 900 years; 800 years; 700 years; 600 years",
            "flew sometime before",
            "Nora > Dov like 900 years > 800 years",
        ),
        ("Goals: 1; 2; 3; 4", "scored higher than", "Nora > Dov like 2 > 1"),
        ("Floors: 1st; 2nd; 3rd; 4th", "hangs higher than", "Nora > Dov like 2nd > 1st"),
        ("Speeds: 10 mph; 20 mph; 30 mph; 40 mph", "is faster than", "Nora > Dov like 20 mph > 10 mph"),
        ("Votes: 10; 20; 30; 40", "finished ahead of", "Nora > Dov like 20 > 10"),
        ("Places: 1st; 2nd; 3rd; 4th", "finished ahead of", "Dov > Nora like 2nd > 1st"),
        // Learned on places, and contradicted by the lexicon.
        ("Grades: 1st; 2nd; 3rd; 4th", "is 1 grade ahead of", "Nora > Dov as 2nd > 1st | Dov > Nora as 2nd > 1st"),
        ("Depths: 10 m; 20 m; 30 m; 40 m", "sank somewhat higher up than", "Dov > Nora like 20 m > 10 m"),
        (
            "Times: 10 seconds; 20 seconds; 30 seconds; 40 seconds",
            "was faster than",
            "Dov > Nora like 20 seconds > 10 seconds",
        ),
        ("Ages: 2; 3; 4; 5", "is 2 years zorper than", "Nora > Dov as 4 > 2 | Dov > Nora as 4 > 2"),
    ]);
}

#[test]
fn the_compared_category_need_not_be_first() {
    check(
        &format!("Ages: 8; 9; 10; 11\n{FLIERS}\nPrices: $5; $6; $7; $8"),
        &[
            ("Nora paid more than Dov.", "Nora > Dov like $6 > $5"),
            ("Nora is older than Dov.", "Nora > Dov like 9 > 8"),
            ("Nora has more than Dov.", "Nora > Dov like 9 > 8 | Nora > Dov like $6 > $5"),
        ],
    );
}

#[test]
fn doubt_is_settled_only_by_a_single_answer() {
    let solve =
        |clues: &str| Puzzle::parse(&format!("Ages: 1, 2, 3\nFliers: Cleo, Dov, Nora\n{clues}")).unwrap().solve();
    let numbers = |result| match result {
        Err(Unsolved::Doubtful(clues) | Unsolved::Contradictory(clues)) => {
            clues.iter().map(|clue| clue.number).collect_vec()
        }
        other => panic!("{other:?}"),
    };
    assert_eq!(solve("Nora is 2 years zorper than Dov.\nDov isn't 3.").unwrap().rows()[2], ["3", "Nora"]);
    assert_eq!(numbers(solve("Cleo is 2.\nNora is 2 years zorper than Dov.")), [2]);
    // One word has one direction throughout, and these two clues would need both.
    assert_eq!(numbers(solve("Nora is 1 year zorper than Dov.\nCleo is 1 year zorper than Dov.\nNora is 1.")), [1, 2]);
    // Turning "older" round would give exactly one solution.
    assert_eq!(numbers(solve("Cleo is 2.\nNora is 2 years older than Dov.\nDov is 3.")), [2, 3]);
}

#[test]
fn wordings_of_a_row() {
    let row = "Houses: 1; 2; 3; 4; 5\nFliers: Bram; Cleo; Dov; Esme; Nora\nPets: cat; dog; fox; horse; owl";
    check(
        row,
        &[
            ("Nora lives next to the fox's owner.", "Nora > fox or reversed as 1 > 2"),
            ("Nora and Dov are neighbours.", "Nora > Dov or reversed as 1 > 2"),
            ("Nora doesn't live beside Dov.", "it is false that (in Houses, Nora and Dov are 1 place apart)"),
            ("There are two houses between Nora and Dov.", "Nora > Dov or reversed as 1 > 4"),
            ("Nora is directly left of Dov.", "Dov > Nora as 2 > 1"),
            ("Nora is somewhere to the right of Dov.", "Nora > Dov like 2 > 1"),
            ("Nora is on the left of Dov.", "Dov > Nora as 2 > 1 | Dov > Nora like 2 > 1"),
            ("Nora lives 2 houses to the right of Dov.", "Nora > Dov as 3 > 1"),
            ("Nora is somewhere between Dov and the owl.", "Nora between Dov, owl"),
            ("Nora is directly between Dov and the owl.", "Nora right between Dov, owl"),
            ("Nora lives in the middle house.", "Nora = 3"),
            ("Nora lives in the first house.", "Nora = 1"),
            ("The owl isn't in the last house.", "owl != 5"),
            ("Nora lives at one of the ends.", "Nora in 1, 5"),
            ("Who keeps the owl?", "nothing"),
        ],
    );
    let unknown = Puzzle::parse(&format!("{row}\nDov has the last house.\nZed shares a house with Nora.")).unwrap();
    assert!(matches!(unknown.solve(), Err(Unsolved::Unreadable(clues)) if clues[0].number == 2));
}

#[test]
fn formulas() {
    check(
        KITES,
        &[
            ("[Flier.Nora].height = [Colours.teal].height - 40", "teal > Nora as 60 ft > 20 ft"),
            ("[nora].ft == [Dov].ft + 20 feet", "Nora > Dov as 40 ft > 20 ft"),
            ("[Nora].Heights < [Dov].Heights", "Dov > Nora like 40 ft > 20 ft"),
            ("[Nora] = [pale ale]", "Nora = pale ale"),
            ("[Nora].colour ≠ [Heights.40].colour", "Nora != 40 ft"),
            ("[Nora].height = 60", "Nora = 60 ft"),
            ("[Nora] = [teal] or [20 ft]", "Nora in teal, 20 ft"),
            ("[Nora] != [teal] nor [20 ft]", "Nora not in teal, 20 ft"),
            ("{[Nora], [Dov]} = {[teal], [20 ft]}", "Nora, Dov are teal, 20 ft"),
            ("different([Nora], [teal], [20 ft])", "distinct Nora, teal, 20 ft"),
            ("all([Nora], [Dov], [teal], [20 ft])", "distinct Nora, Dov, teal, 20 ft"),
            ("|[Nora].height - [Dov].height| = 20", "Nora > Dov or reversed as 20 ft > 40 ft"),
            ("[Nora].height between [Dov].height and [teal].height", "Nora between Dov, teal"),
            ("all([Nora], [teal])", ""),
            ("[Zed] = [teal]", ""),
            ("[Nora].height = [Dov].colour + 20", ""),
        ],
    );
}

#[test]
fn declared_units_count_in_labels_and_clues() {
    let prizes = format!("Unit: grand = 1,000\nPrizes: $5 grand; $6 grand; $7 grand; $8 grand\n{FLIERS}");
    check(
        &prizes,
        &[
            ("Nora won $2000 more than Dov.", "Nora > Dov as $7 grand > $5 grand"),
            ("Nora won a grand less than Dov.", "Dov > Nora as $6 grand > $5 grand"),
            ("[Nora].prize = 8000", "Nora = $8 grand"),
        ],
    );
    check(
        &format!("Prizes: $5 thousand; $6 thousand; $7 thousand; $8 thousand\n{FLIERS}"),
        &[("Nora won $5,000.", "Nora = $5 thousand")],
    );
}

#[test]
fn one_and_a_are_exact_before_a_unit() {
    check_comparisons(&[
        ("Times: 1pm; 2pm; 3pm; 4pm", "rose one hour after", "Nora > Dov as 2pm > 1pm"),
        ("Times: 1pm; 2pm; 3pm; 4pm", "rose an hour after", "Nora > Dov as 2pm > 1pm"),
        ("Bows: 1; 2; 3; 4", "has one more bow than", "Nora > Dov as 2 > 1"),
        ("Bows: 1; 2; 3; 4", "has one bow more than", "Nora > Dov as 2 > 1"),
    ]);
}

#[test]
fn labels_in_mixed_units_or_orders_are_not_ranked_by_their_digits() {
    check_comparisons(&[
        ("Prices: 50p; £1; £1.50; £2", "cost 50p more than", "Nora > Dov as £1 > 50p"),
        ("Prices: $500K; $1M; $1.5M; $2M", "cost more than", "Nora > Dov like $1M > $500K"),
        ("Disks: 256 GB; 512 GB; 1 TB; 2 TB", "has 512 GB more than", "Nora > Dov as 1 TB > 512 GB"),
        ("Stock: 256 pips; 512 pips; 1 pop; 2 pops", "has 256 more than", ""),
        ("Prices: €1.000; €1.500; €800; €900", "cost €100 more than", ""),
        ("Months: August; December; March; May", "flew 2 months after", "Nora > Dov as May > March"),
        ("Days: Monday; Tuesday; Friday; Sunday", "flew 6 days after", "Nora > Dov as Sunday > Monday"),
    ]);
}

#[test]
fn words_that_change_a_mention_are_not_passed_over() {
    let race = format!("Places: 1st; 2nd; 3rd; 4th\n{FLIERS}\nScores: 10; 20; 30; 40\nPets: cat; dog; fox; owl");
    check(
        &race,
        &[
            ("Nora finished 1 place behind Zed.", ""),
            ("Zed scored 10 more than Nora.", ""),
            ("Nora is second from the right.", "Nora = 3rd"),
            ("Nora finished second to last.", "Nora = 3rd"),
            ("Nora scored at least 20.", "in Scores, Nora >= 20"),
            ("Nora scored no more than Dov.", "it is false that (in Scores, Nora > Dov)"),
            ("Nora lives opposite the fox.", ""),
            ("Directly left of the fox is Nora.", "fox > Nora as 2nd > 1st"),
            ("The flier with a 20 score outscored Dov by 1 place.", "20 > Dov as 2nd > 1st"),
            ("Nora scored over 20.", "Nora = 20 | Nora > 20 like 20 > 10"),
            ("Nora is the sister of the fox's keeper.", "Nora = fox | Nora != fox"),
            ("Nora did not finish last.", "Nora != 4th"),
            ("Nora finished neither first nor last.", "Nora not in 1st, 4th"),
            ("Nora is Dov's neighbour.", "Nora > Dov or reversed as 1st > 2nd"),
            ("Nora is directly to Dov's left.", "Dov > Nora as 2nd > 1st"),
            ("Nora is next to, and on the left of, Dov.", "Dov > Nora as 2nd > 1st"),
        ],
    );
    check(&format!("Scores: 10; 20; 30; 40\n{FLIERS}"), &[("Nora came first.", "")]);
}

/// A bare pattern would be parsed again for every value.
fn matching(pattern: &str) -> impl Strategy<Value = String> {
    prop::string::string_regex(pattern).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        // Unoptimised, the default generator takes longer than the test.
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1500)
    })]

    #[test]
    fn no_text_makes_the_reader_panic(
        labels in prop::collection::vec(matching("[0-9$:./'é@ -]{1,6}|May [0-9]{1,2}|[0-9]{1,3}(th|am| ft|/2027)|\\PC{1,4}"), 3),
        words in prop::collection::vec(
            matching("Nora|Dov|Cleo|than|more|after|before|by|an?|one|and|or|either|of|not|somewhat|hours|letters|between|next to|last|\\[Nora\\]|=|[0-9]{1,3}|[,$.'@-]|\\PC{1,3}"),
            0..14,
        ),
    ) {
        let clue = words.join(" ");
        let text = format!("Things: {}\nFliers: Nora | Dov | Cleo\n1. Nora {clue} Dov\n2. {clue} {}", labels.join(" | "), labels[0]);
        if let Ok(Ok(solution)) = Puzzle::parse(&text).map(|puzzle| puzzle.solve()) {
            prop_assert!(solution.rows().iter().all(|row| row.len() >= 2));
        }
    }
}
