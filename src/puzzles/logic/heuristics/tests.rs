//! Every short cut must find what the `regex` crate finds with the pattern as written.

use std::cmp::Reverse;

use fastrand::Rng;
use itertools::Itertools;
use regex::bytes::{Regex, RegexBuilder};

use super::{
    Heuristics, Polarity, outline::NEGATION, pattern::Pattern, phrases::Phrases, sieve::SieveBuilder,
    template::Template,
};

fn plain(source: &str) -> Regex {
    RegexBuilder::new(source).unicode(false).build().unwrap()
}

fn pick<'a>(choices: &[&'a str], rng: &mut Rng) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn random_source(depth: usize, rng: &mut Rng) -> String {
    let kind = if depth == 0 { 0 } else { rng.u8(..7) };
    let mut part = || random_source(depth - 1, rng);
    match kind {
        1 | 2 => format!("{}{}", part(), part()),
        3 | 4 => format!("(?:{}|{})", part(), part()),
        5 => format!("(?:{}){}", part(), pick(&["?", "?", "??", "+", "*", "{2}", "{0,2}"], rng)),
        _ => {
            let strings = ["on", "one", "no", "on no", "e", " ", "-", "@", "[no]", "(?i:ON)"];
            pick(if rng.u8(..5) > 0 { &strings } else { &[r"\b", "[a-z]+", ".*", "^", "$"] }, rng).to_owned()
        }
    }
}

fn random_text(pieces: &[&str], rng: &mut Rng) -> String {
    (0..rng.usize(..8)).map(|_| pick(pieces, rng)).collect()
}

const PIECES: &[&str] = &["on", "one", "no", "on no", "e", " ", " ", " ", "-", "@", "_", "On"];

#[test]
fn patterns_and_their_sieve_agree_with_regex() {
    let mut rng = Rng::with_seed(1);
    let mut sources = (0..300)
        .map(|_| {
            let (start, end) = (pick(&["", "", r"\b", "^"], &mut rng), pick(&["", "", r"\b", "$"], &mut rng));
            format!("{start}{}{end}", random_source(3, &mut rng))
        })
        .collect_vec();
    sources.push("@(?:[a-z]+)?-|no.*e".into());
    let patterns = sources.iter().map(|source| Pattern::try_from(source.clone()).unwrap()).collect_vec();
    let mut sieve = SieveBuilder::default();
    let guarded = patterns.iter().map(|pattern| sieve.add(pattern)).collect_vec();
    let sieve = sieve.build().unwrap();
    let texts = (0..60).map(|_| random_text(PIECES, &mut rng)).chain(["@-".into()]).collect_vec();
    for ((source, pattern), guarded) in sources.iter().zip(&patterns).zip(&guarded) {
        let regex = plain(source);
        for text in &texts {
            let expected = regex.find_iter(text.as_bytes()).map(|found| found.range()).collect_vec();
            assert_eq!(pattern.spans(text).collect_vec(), expected, "{source} in {text:?}");
            assert_eq!(pattern.find(text).as_ref(), expected.first(), "{source} in {text:?}");
            assert_eq!(pattern.is_match(text), !expected.is_empty(), "{source} in {text:?}");
            assert_eq!(guarded.is_match(sieve.sift(text)), !expected.is_empty(), "{source} in {text:?}");
            let replaced = regex.replace_all(text.as_bytes(), b"<$0>");
            assert_eq!(pattern.replace_all(text, "<$0>").as_bytes(), &*replaced, "{source} in {text:?}");
        }
    }
}

#[test]
fn phrases_agree_with_regex() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..80 {
        let mut sources = (0..3).map(|_| random_source(2, &mut rng)).collect_vec();
        sources.extend(
            [["on|on no", "no|on no|on"], ["on no", "no no"], ["one?-?", "-?no"]][rng.usize(..3)].map(String::from),
        );
        let phrases = Phrases::new(sources.iter().zip(0..)).unwrap();
        let regexes = sources.iter().map(|source| plain(&format!(r"\b(?:{source})\b"))).collect_vec();
        for text in (0..50).map(|_| random_text(PIECES, &mut rng)).chain(["on no no no".into()]) {
            let found = regexes
                .iter()
                .zip(0..)
                .flat_map(|(regex, entry)| regex.find_iter(text.as_bytes()).map(move |found| (found.range(), entry)));
            let found = found.sorted_by_key(|(span, _)| (span.start, Reverse(span.end))).collect_vec();
            let case = format!("{sources:?} in {text:?}");

            let entries = found.iter().map(|&(_, entry)| entry).sorted().dedup().collect_vec();
            assert_eq!(phrases.matching(&text).map(|&(_, entry)| entry).collect_vec(), entries, "{case}");
            assert!(found.is_empty() || phrases.may_occur_in(&text), "{case}");
            let first = found.first().map(|(span, entry)| (span.clone(), entry));
            assert_eq!(phrases.first(&text), first, "{case}");
            for start in 0..2 {
                let there = first.as_ref().filter(|(span, _)| span.start == start).map(|&(_, entry)| entry);
                assert_eq!(phrases.first_at(&text, start), there, "{case}");
            }
            let mut end = 0;
            let spans = found.iter().map(|(span, _)| span).dedup();
            let winners = spans.filter(|span| (span.start >= end).then(|| end = span.end).is_some());
            let meanings = |span| found.iter().filter(|(own, _)| own == span).map(|(_, entry)| entry).collect_vec();
            let hits = phrases.find_all(&text).into_iter().map(|hit| (hit.span, hit.meanings.to_vec()));
            assert_eq!(hits.collect_vec(), winners.map(|span| (span.clone(), meanings(span))).collect_vec(), "{case}");
        }
    }
}

#[test]
fn an_outline_misses_no_rewording_and_no_negation() {
    let (heuristics, mut rng) = (Heuristics::shipped(), Rng::with_seed(3));
    let words = ["is ", "isn't ", "never ", "the ", "avoided ", "just ", "after ", "named ", "half an ", "hour "];
    for _ in 0..200 {
        let skeleton = format!("@ {}@", random_text(&words, &mut rng));
        let Some(outline) = heuristics.outline(&skeleton) else { continue };
        assert_eq!(outline.text, heuristics.vocabulary.rephrase(&skeleton));
        assert!(outline.has(NEGATION) || heuristics.vocabulary.polarity(&outline.text) == Polarity::Positive);
    }
}

#[test]
fn a_template_finds_what_its_regex_finds() {
    let (words, mut rng) = (["on", "one", "no", "@", "#", ",", "(", "über", "не"], Rng::with_seed(4));
    let mut some_words = |most| (0..rng.usize(1..=most)).map(|_| pick(&words, &mut rng).to_owned()).collect_vec();
    let mut found = 0;
    for runs in (1..=3).cycle().take(90) {
        let template = Template((0..runs).map(|_| some_words(2)).collect());
        let regex = regex::Regex::new(&template.to_regex()).unwrap();
        assert_eq!(Template::parse(regex.as_str()).as_ref(), Some(&template));
        for clue in (0..40).map(|_| some_words(12)) {
            assert_eq!(template.find(&clue).is_some(), regex.is_match(&clue.join(" ")), "{regex} in {clue:?}");
            found += usize::from(template.find(&clue).is_some());
        }
    }
    assert!(found > 100);
}

#[test]
fn a_pattern_that_cannot_be_compiled_is_refused_on_loading() {
    assert!(matches!(Pattern::try_from("(on".to_owned()), Err(regex::Error::Syntax(_))));
    assert!(matches!(Pattern::try_from("(?:on{1000}){1000}".to_owned()), Err(regex::Error::CompiledTooBig(_))));
}
