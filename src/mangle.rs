//! Damaged copies of valid input, which reach deeper into a parser than random bytes do.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

const AWKWARD: [&str; 32] = [
    "\n", "\r", "\n\n", " ", "\t", ",", ";", ":", "/", "\"", "'", "\\", ".", "-", "=", "{", "}", "[", "]", "(", "<",
    "\0", "é", "İ", "ß", "…", "²", "🟩", "\u{a0}", "\u{feff}", "```", "1. ",
];
const NUMBERS: [&str; 9] = ["0", "1", "-1", "0.5", "256", "1e999", "4294967296", "99999999999999999999", "null"];

/// Gives `read` each sample, and then `count` damaged ones, the same in every run. It says whether it took the text.
/// It must take the samples, and of the others it must take some and refuse some, or they would prove little.
#[track_caller]
pub fn check(samples: &[&str], count: usize, mut read: impl FnMut(&str) -> bool) {
    let mut takes =
        |text: &str| catch_unwind(AssertUnwindSafe(|| read(text))).unwrap_or_else(|_| panic!("on reading {text:?}"));
    samples.iter().for_each(|sample| assert!(takes(sample), "{sample:?} is refused"));
    let mut rng = Rng::with_seed(1);
    let taken = (0..count).filter(|index| takes(&mangled(samples[index % samples.len()], &mut rng))).count();
    assert!(0 < taken && taken < count, "{taken} of {count} were taken, of those like {:?}", samples[0]);
}

fn mangled(sample: &str, rng: &mut Rng) -> String {
    let mut signs: Vec<char> = sample.chars().collect();
    for _ in 0..rng.usize(1..=3) {
        let mut start = rng.usize(..=signs.len());
        let mut end = signs.len().min(start + rng.usize(..8));
        let new: String = match rng.u8(..12) {
            0 | 1 => String::new(),
            2 => String::from_iter(&signs[start..end]).repeat(rng.usize(2..40)),
            3 => String::from_iter(&signs[start..end]).to_uppercase(),
            4 => sample.chars().skip(rng.usize(..=sample.len())).take(rng.usize(..30)).collect(),
            5 => (start..=end).map(|_| if rng.bool() { rng.char(..) } else { rng.char(' '..='~') }).collect(),
            6 => {
                end = signs.len();
                String::new()
            }
            7 | 8 => {
                start += signs[start..].iter().position(char::is_ascii_digit).unwrap_or(0);
                end = start + signs[start..].iter().take_while(|sign| sign.is_ascii_digit()).count();
                NUMBERS[rng.usize(..NUMBERS.len())].into()
            }
            _ => {
                end = start;
                AWKWARD[rng.usize(..AWKWARD.len())].into()
            }
        };
        signs.splice(start..end, new.chars());
    }
    signs.into_iter().collect()
}
