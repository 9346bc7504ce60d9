//! Puzzle Baron's Cryptograms: open, read, solve, type a letter for each of the cipher's, check.

use std::time::Duration;

use async_trait::async_trait;
use itertools::Itertools;
use scraper::{ElementRef, Html};
use serde::Deserialize;
use serde_json::json;

use super::{
    Halt, Opening, PageError, Player, Round, Verdict,
    config::{Paces, SiteConfig, SiteOptions},
    round::{Goal, Move, Phrases, Sight, Signs, Submission, SubmitButton, VerdictSelector, View},
    saved,
};
use crate::{
    browser::{Action, BACKSPACE, DELETE, Detail, Pace, Selector, Target},
    human,
    puzzles::cryptograms::Cryptogram,
    settings::seconds,
};

/// Nearly all the site's texts have from this many letters to that many.
const KNOWN_LETTERS: [f64; 2] = [30.0, 150.0];

pub type Config = SiteConfig<Options, Selectors>;

#[derive(Debug, Clone, Deserialize)]
pub struct Options {
    entry: String,
    paces: Paces<Pace>,
    #[serde(deserialize_with = "seconds")]
    self_submit: Duration,
    #[serde(flatten)]
    phrases: Phrases,
}

impl SiteOptions for Options {
    const GAME: &str = "cryptograms";
}

#[derive(Debug, Clone, Deserialize)]
pub struct Selectors {
    words: Selector,
    signs: Selector,
    fields: Selector,
    submit: Selector,
    results: VerdictSelector,
}

impl Config {
    /// A word may be a table with its letters in one row and its punctuation in another, so signs go by their columns.
    pub(crate) fn read_page(&self, html: &str) -> Result<Cryptogram, PageError> {
        let spelled = |word: ElementRef<'_>| {
            let signs = saved::find_in(word, &self.selectors.signs).into_iter().flatten().map(|sign| {
                let holders = [*sign].into_iter().chain(sign.ancestors()).take_while(|own| own.id() != word.id());
                let slot = holders.filter_map(ElementRef::wrap).filter(|own| own.value().name() == "td").last();
                let column = slot.map(|slot| slot.prev_siblings().filter(|own| own.value().is_element()).count());
                (column, sign.text().collect::<String>().trim().to_owned())
            });
            let signs = signs.sorted_by_key(|own| own.0).dedup_by(|one, other| one.0.is_some() && one == other);
            signs.map(|(_, text)| text).join("")
        };
        let text = saved::find(&Html::parse_document(html), &self.selectors.words)?.into_iter().map(spelled).join(" ");
        Cryptogram::new(&text)
            .map_err(|why| PageError::Unexpected(format!("{why}, as read from {}", self.selectors.signs)))
    }
}

pub struct CryptogramsPlayer {
    pub config: Config,
}

#[async_trait]
impl Player for CryptogramsPlayer {
    type Variant = &'static str;

    fn strategy(&self) -> &'static str {
        "word-pairs"
    }

    async fn play(&self, _: &&'static str, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let (site, Config { options, selectors }) = (round.site, &self.config);
        site.open(&options.entry, None).await?;
        site.page.wait_for(&selectors.words).await?;
        let dealt = round.deal(opening);

        round.begin_reading().await?;
        let puzzle = self.config.read_page(&site.page.source().await?)?;
        let cipher = puzzle.text().to_owned();
        round.notes().puzzle = Some(json!({ "text": cipher }));
        let solution = round.solve(move |budget| puzzle.solve_within(budget)).await?;
        let best = &solution.best;
        round.notes().add_to_details("confidence", best.confidence());
        if !solution.is_confident() {
            let chance = if solution.is_english { human::percent(best.chance.into()) } else { "little".into() };
            return Err(Halt::Unsolved(format!(
                "the likeliest reading has {chance} chance to be right: {}",
                best.text
            )));
        }
        round.notes().add_to_puzzle("solution", &*best.text);

        let letters: Vec<_> =
            best.text.chars().filter(char::is_ascii_alphabetic).map(|own| own.to_ascii_lowercase()).collect();
        let [fewest, most] = KNOWN_LETTERS;
        let submission = Submission {
            findings: format!("read and solved a text of {} letters", letters.len()),
            paces: options.paces.clone(),
            bulk: Some((letters.len() as f64 - fewest) / (most - fewest)),
            button: Some(SubmitButton {
                self_submit: Some(options.self_submit),
                ..SubmitButton::new(&selectors.submit)
            }),
        };
        let view = Fields { config: &self.config, count: letters.len() };
        round.submit(dealt, view, Letters { fields: &selectors.fields, letters }, submission).await
    }
}

struct Fields<'a> {
    config: &'a Config,
    count: usize,
}

#[async_trait]
impl View for Fields<'_> {
    /// What each field has, in small letters.
    type Board = Vec<String>;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Vec<String>>, Halt> {
        let Config { options, selectors } = self.config;
        let signs = Signs { text: Some((&selectors.results, &options.phrases)), ..Signs::default() };
        let (said, [fields]) = signs.look(round.site.page, [(&selectors.fields, Detail::Look)]).await?;
        let texts =
            fields.iter().filter(|field| field.is_shown).map(|field| field.shown_text.to_lowercase()).collect_vec();
        Ok(Sight { board: (texts.len() == self.count && fields.len() == self.count).then_some(texts), said })
    }

    fn only_surveys(&self) -> bool {
        true
    }

    fn no_board(&self) -> Halt {
        Halt::Page(format!("{} does not show a field for each of {} letters", self.config.selectors.fields, self.count))
    }

    fn no_verdict(&self) -> Halt {
        Halt::no_phrase(Options::GAME)
    }
}

struct Letters<'a> {
    fields: &'a Selector,
    /// For each field.
    letters: Vec<char>,
}

impl Goal<Vec<String>> for Letters<'_> {
    /// A letter is typed once, unless the page is seen not to copy it to its other fields.
    fn moves(&self, texts: &Vec<String>) -> Result<Vec<Move>, Halt> {
        let (right, wrong): (Vec<_>, Vec<_>) =
            (0..texts.len()).partition(|&at| texts[at] == self.letters[at].to_string());
        let is_copied = wrong.iter().all(|&at| right.iter().all(|&other| self.letters[at] != self.letters[other]));
        let typed = wrong.into_iter().unique_by(|&at| (self.letters[at], if is_copied { 0 } else { at }));
        let steps = |at: usize| {
            let clearing = if texts[at].is_empty() { String::new() } else { [DELETE, BACKSPACE].concat() };
            vec![Action::click(Target::nth(self.fields, at)), Action::Keys(format!("{clearing}{}", self.letters[at]))]
        };
        Ok(typed.map(steps).collect())
    }

    fn stuck(&self, _: &Vec<String>, _: usize) -> Result<(), Halt> {
        Err(Halt::Page(format!("{} does not take the letters (setting sites.cryptograms.paces)", self.fields)))
    }
}
