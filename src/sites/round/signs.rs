//! Picking out what looks like a verdict from a page's elements, its text, or a heading that was read from pixels.

use std::{ops::Deref, sync::LazyLock};

use regex::Regex;
use serde::Deserialize;

use super::verdict::{Message, Said, Source};
use crate::{
    browser::{BrowserError, Detail, Page, Selector, Survey},
    puzzles::word_search::letters,
    settings::list,
    sites::config::Pattern,
    vision::{Element, Scene},
};

const LONGEST_QUOTE: usize = 200;

/// Browsers know these, and the parser of saved pages does not.
static STATES: LazyLock<Regex> = LazyLock::new(|| {
    let names = "active|any-link|checked|default|defined|disabled|enabled|focus(-visible|-within)?|fullscreen|hover|\
        indeterminate|invalid|link|modal|open|optional|placeholder-shown|popover-open|read-only|read-write|required|\
        target|valid|visited";
    Regex::new(&format!(r"(?i):(({names})\b|(dir|lang|state)\([^)]*\))")).expect("valid pattern")
});

/// Praise that asks for the answer to be sent is no verdict.
static PROMPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b(press|click|tap|hit|now|please)\b.*\bsubmit\b").expect("valid pattern"));

/// What may follow "Congratulations," and be no name.
const NO_NAMES: [&str; 12] =
    ["all", "board", "circuit", "good", "great", "it", "nice", "puzzle", "that", "the", "this", "well"];

/// A selector that decides a verdict, and so is neither blank nor invalid.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Selector")]
pub struct VerdictSelector(Selector);

#[derive(Debug, thiserror::Error)]
pub enum UnfitSelector {
    #[error("{0} is blank, and a verdict cannot be told without it")]
    Blank(String),
    #[error("{0} is not valid CSS")]
    Invalid(Selector),
}

impl TryFrom<Selector> for VerdictSelector {
    type Error = UnfitSelector;

    fn try_from(selector: Selector) -> Result<Self, UnfitSelector> {
        let is_valid = |css: &str| scraper::Selector::parse(&STATES.replace_all(css, ":empty")).is_ok();
        if selector.choices.iter().all(|choice| choice.trim().is_empty()) {
            Err(UnfitSelector::Blank(selector.setting.unwrap_or_default()))
        } else if selector.parts().flat_map(|(css, _)| css.split(">>>")).all(is_valid) {
            Ok(Self(selector))
        } else {
            Err(UnfitSelector::Invalid(selector))
        }
    }
}

/// For putting one that was found in its place.
impl AsMut<Selector> for VerdictSelector {
    fn as_mut(&mut self) -> &mut Selector {
        &mut self.0
    }
}

impl Deref for VerdictSelector {
    type Target = Selector;

    fn deref(&self) -> &Selector {
        &self.0
    }
}

/// The words of a verdict, from a site config. Letter case does not matter.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Phrases {
    #[serde(deserialize_with = "list")]
    won_words: Vec<String>,
    #[serde(deserialize_with = "list")]
    lost_words: Vec<String>,
    /// A line with one of these is about other players.
    #[serde(deserialize_with = "list")]
    other_words: Vec<String>,
}

impl Phrases {
    /// From the letters of each line of a heading in a picture.
    pub fn in_heading(&self, lines: &[String]) -> Said {
        let find = |is_win, phrases: &[String]| {
            let phrase = phrases.iter().find(|phrase| lines.iter().any(|line| reads_as(line, phrase)))?;
            Some(Message { is_win, source: Source::Text, words: phrase.clone(), stands_alone: true })
        };
        let messages = [find(true, &self.won_words), find(false, &self.lost_words)];
        Said { messages: messages.into_iter().flatten().collect(), ..Said::default() }
    }

    /// Whether such a heading is that of a win, and of nothing else.
    pub fn praise_in(&self, lines: &[String]) -> bool {
        matches!(self.in_heading(lines).messages[..], [Message { is_win: true, .. }])
    }

    /// With more that mean a loss.
    pub fn with_losses(&self, more: &[String]) -> Self {
        Self { lost_words: [&self.lost_words, more].concat(), ..self.clone() }
    }

    /// The phrase that a line in a picture has, of which only the letters were read.
    pub fn in_letters(&self, line: &str) -> Option<&str> {
        let has = |phrase: &&String| {
            let own = String::from_iter(letters(phrase));
            phrase.is_ascii()
                && phrase.starts_with(char::is_alphabetic)
                && (own.len() > 5 && line.contains(&own) || reads_as(line, phrase))
        };
        [&self.other_words, &self.lost_words, &self.won_words].into_iter().flatten().find(has).map(String::as_str)
    }

    /// From the lines of a page of which nothing is known. A long word that is a line by itself may be misspelled.
    pub fn in_scene(&self, scene: &Scene, lines: &[String]) -> Said {
        let misspelled = |line: &str| {
            self.in_letters(line).filter(|_| line.len() > 7 && line.chars().all(|sign| sign.is_ascii_alphabetic()))
        };
        let messages =
            lines.iter().filter_map(|line| self.in_line(line).or_else(|| self.in_line(misspelled(line)?))).collect();
        Said {
            document: scene.document.clone(),
            messages,
            lines: lines.iter().map(|line| quote(line)).collect(),
            awaits_results: false,
            failure: scene.status.filter(|&status| status >= 400),
        }
    }

    fn in_line(&self, line: &str) -> Option<Message> {
        let small = line.to_lowercase();
        // What comes before and after each of some phrases that the line has.
        let around = |phrases: &[String]| {
            let phrases = phrases.iter().map(|phrase| phrase.trim().to_lowercase()).filter(|own| !own.is_empty());
            let places = phrases.filter_map(|phrase| Some((small.find(&phrase)?, phrase.len())));
            Vec::from_iter(places.map(|(at, length)| (&small[..at], line.get(at + length..).unwrap_or_default())))
        };
        let message = |is_win, stands_alone| Message { is_win, source: Source::Text, words: quote(line), stands_alone };
        if !around(&self.other_words).is_empty() {
            None
        } else if around(&self.lost_words).into_iter().any(|(before, rest)| !is_mere_count(before, rest)) {
            Some(message(false, false))
        } else {
            let (before, rest) = *around(&self.won_words).first()?;
            let is_ours = !names_someone_else(rest) && !PROMPT.is_match(&small);
            is_ours.then(|| message(true, before.is_empty() && !rest.contains(char::is_alphanumeric)))
        }
    }
}

/// Whether the words around a phrase make it a figure, as in "no errors" or "Not solved: 12%".
fn is_mere_count(before: &str, rest: &str) -> bool {
    let figure = rest.trim_start_matches(char::is_alphabetic).strip_prefix(':');
    matches!(before.split_whitespace().last(), Some("no" | "0" | "zero" | "without"))
        || figure.is_some_and(|figure| figure.trim().trim_end_matches('%').parse::<f32>().is_ok())
}

/// Whether the words after a phrase go on as in "Congratulations, Ann!" and not as in "Congratulations, you won!".
fn names_someone_else(rest: &str) -> bool {
    let sentence = rest.split(['.', '!', '?']).next().unwrap_or_default();
    let words = || sentence.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_among = |word: &str, all: &[&str]| all.iter().any(|own| own.eq_ignore_ascii_case(word));
    let is_name = |word: &str| word.starts_with(char::is_uppercase) || !sentence.starts_with(' ') || word == "to";
    sentence.starts_with([' ', ',', ':'])
        && words().next().is_some_and(|word| is_name(word) && !is_among(word, &NO_NAMES))
        && !words().any(|word| is_among(word, &["you", "your", "puzzlehand"]))
}

/// Allows for a letter that was misread, and for an exclamation mark that was read as l or I, but for no further sign.
pub fn reads_as(line: &str, phrase: &str) -> bool {
    let [line, phrase] = [line, phrase].map(|text| String::from_iter(letters(text)).replace('L', "I"));
    let [line, phrase] = [&line, &phrase].map(|text| text.trim_end_matches('I'));
    let errors = (phrase.len() + 1) / 6;
    !phrase.is_empty()
        && strsim::levenshtein(line, phrase) <= errors
        && (line.len() <= phrase.len() || line.chars().last() == phrase.chars().last())
}

fn quote(text: &str) -> String {
    text.replace('\n', " ").chars().take(LONGEST_QUOTE).collect()
}

/// Where a page of elements shows its verdict. All of it comes from the game's site config.
#[derive(Clone, Copy, Default)]
pub struct Signs<'a> {
    /// Elements that show only for a win, and only for a loss.
    pub won: Option<&'a VerdictSelector>,
    pub lost: Option<&'a VerdictSelector>,
    /// What the text of `won` must have.
    pub proof: Option<&'a Pattern>,
    /// Where to look for phrases. Alerts count too, unless the game's are about single moves.
    pub text: Option<(&'a VerdictSelector, &'a Phrases)>,
    pub ignores_alerts: bool,
    /// Part of the address of the page on which the site records a win. Phrases then count only there.
    pub results_page: Option<&'a str>,
}

impl Signs<'_> {
    /// What the page says, and what some other selectors match at the same moment.
    pub async fn look<const N: usize>(
        &self,
        page: &Page,
        others: [(&Selector, Detail); N],
    ) -> Result<(Said, [Vec<Element>; N]), BrowserError> {
        let nothing = Selector::default();
        let own = [self.won, self.lost, self.text.map(|(place, _)| place)];
        let own = own.map(|sign| (sign.map_or(&nothing, Deref::deref), Detail::Look));
        let Survey { arrival, alerts, matches } = page.survey(&[&own[..], &others].concat()).await?;
        let mut matches = matches.into_iter();
        let [won, lost, text] = std::array::from_fn(|_| matches.next().unwrap_or_default());

        // One that has words, none of which can be read, does not show.
        let can_be_seen = |sign: &Element| sign.is_shown && !(sign.has_text && sign.shown_text.is_empty());
        let is_proven = |sign: &Element| self.proof.is_none_or(|proof| proof.is_match(&sign.shown_text));
        let message = |is_win, sign: Element| Message {
            is_win,
            source: Source::Element,
            words: if sign.shown_text.is_empty() { "game over".to_owned() } else { quote(&sign.shown_text) },
            stands_alone: false,
        };
        let mut messages =
            Vec::from_iter(won.into_iter().filter(can_be_seen).filter(is_proven).map(|own| message(true, own)));
        messages.extend(lost.into_iter().filter(can_be_seen).map(|own| message(false, own)));

        let is_on_results = self.results_page.is_none_or(|part| arrival.path.contains(part));
        let alerts = alerts.iter().map(String::as_str).filter(|_| !self.ignores_alerts);
        let lines = alerts.chain(text.iter().flat_map(|element| element.shown_text.lines()));
        if let Some((_, phrases)) = self.text.filter(|_| is_on_results) {
            messages.extend(lines.clone().filter_map(|line| phrases.in_line(line)));
        }
        let lines = lines.map(quote).collect();
        let failure = arrival.status.filter(|&status| status >= 400);
        let has_results = is_on_results && (self.results_page.is_none() || arrival.is_parsed || !messages.is_empty());
        let said = Said { document: arrival.document, messages, lines, awaits_results: !has_results, failure };
        Ok((said, std::array::from_fn(|_| matches.next().unwrap_or_default())))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_heading_may_be_misread_a_little_but_not_negated_or_counted() {
        let lines = ["SOLVED", "SOIVEDI", "SOLVEO", "SOLLVED", "UNSOLVED", "NOTSOLVED", "SOLVEDO", "SOLVEDIO", ""];
        assert_eq!(
            lines.map(|line| reads_as(line, "Solved!")),
            [true, true, true, true, false, false, false, false, false]
        );
    }

    #[test]
    fn a_line_is_a_win_only_if_it_may_be_about_us() {
        let words =
            json!({ "won_words": ["Congratulations", "solved in", " "], "lost_words": ["not solved", "error"] });
        let phrases = Phrases::deserialize(words).unwrap();
        for (line, meaning) in [
            ("Congratulations!", Some(true)),
            ("CONGRATULATIONS! You solved it.", Some(true)),
            ("Congratulations, you did it", Some(true)),
            ("Congratulations on a fine time", Some(true)),
            ("Solved in 35 seconds", Some(true)),
            ("Congratulations, player 7!", None),
            ("Congratulations Ann! You could be next.", None),
            ("Congratulations to our champion", None),
            ("Not solved in time", Some(false)),
            ("Congratulations, well done!", Some(true)),
            ("Congratulations, puzzle solved!", Some(true)),
            ("Congratulations! Press Submit to record your time.", None),
            ("Not solved: 12%", None),
            ("Not solved: 3 tiles are loose", Some(false)),
            ("Solved in 35 seconds, with no errors", Some(true)),
            ("There are 2 errors", Some(false)),
            ("Play again", None),
        ] {
            assert_eq!(phrases.in_line(line).map(|message| message.is_win), meaning, "{line}");
        }
    }

    #[test]
    fn a_verdicts_selector_is_neither_blank_nor_invalid() {
        let is_fit = |choices: &[&str]| {
            let choices = choices.iter().map(|&css| css.to_owned()).collect();
            VerdictSelector::try_from(Selector { choices, setting: None }).is_ok()
        };
        for css in ["#won", "x-app >>> p.won:not(.old)", "dialog:modal:has(> h1)", "input:checked + b, [a^='>' i]"] {
            assert!(is_fit(&[css]), "{css}");
        }
        for choices in [&[][..], &[" "], &["#won", ""], &["##won"], &["p >>> "], &["a:contains(x)"]] {
            assert!(!is_fit(choices), "{choices:?}");
        }
    }
}
