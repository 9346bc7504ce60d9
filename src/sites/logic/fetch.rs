//! Getting a new puzzle's play page with plain requests, by the same forms that a browser submits.

use std::time::Duration;

use itertools::Itertools;
use reqwest::Client;
use scraper::{ElementRef, Html};
use url::Url;

use super::{Config, PlayPage};
use crate::{
    address::Address,
    browser::Selector,
    puzzles::logic::{Record, Variant},
    settings::ConductSettings,
    sites::{Halt, PageError, challenge, http, saved::find},
};

pub struct Fetcher<'a> {
    pub http: &'a Client,
    pub address: &'a Address,
    pub config: &'a Config,
    pub conduct: &'a ConductSettings,
    /// The first page, which is the same every time.
    pub entry: Option<(Url, String)>,
}

/// Where a form posts to, and what.
type FormPost = (Url, Vec<(String, String)>);

impl Fetcher<'_> {
    /// Waits `pause` between its requests.
    pub async fn new_puzzle(&mut self, variant: Variant, pause: Duration) -> Result<Record, Halt> {
        let Config { options, selectors, .. } = self.config;
        // Taken, so that a failure starts afresh.
        let entry = match self.entry.take() {
            Some(entry) => entry,
            None => {
                let url = self.address.0.join(&options.entry).map_err(|error| Halt::Page(error.to_string()))?;
                let entry = http::fetch(&url, self.http.get(url.clone())).await?;
                tokio::time::sleep(pause).await;
                entry
            }
        };
        let choices = [
            (&selectors.size, &options.sizes[&variant.size.to_string()]),
            (&selectors.difficulty, &options.difficulties[&variant.difficulty.to_string()]),
        ];
        let start = self.submit(&entry, &selectors.create, &choices).await?;
        tokio::time::sleep(pause).await;
        let (_, html) = self.submit(&start, &selectors.start, &[]).await?;
        let page = PlayPage::parse(&html, None, self.config)
            .map_err(|problem| challenge::unexpected(&html, problem, self.conduct))?;
        self.entry = Some(entry);
        Ok(Record { difficulty: Some(variant.difficulty), ..page.record })
    }

    async fn submit(
        &self,
        (url, html): &(Url, String),
        button: &Selector,
        choices: &[(&Selector, &String)],
    ) -> Result<(Url, String), Halt> {
        let (action, fields) = submission(url, html, button, choices)
            .map_err(|problem| challenge::unexpected(html, problem, self.conduct))?;
        http::fetch(&action, self.http.post(action.clone()).form(&fields)).await
    }
}

fn submission(
    url: &Url,
    html: &str,
    button: &Selector,
    choices: &[(&Selector, &String)],
) -> Result<FormPost, PageError> {
    let page = Html::parse_document(html);
    let pressed = find(&page, button)?[0];
    let form = pressed.ancestors().filter_map(ElementRef::wrap).find(|element| element.value().name() == "form");
    let form = form.ok_or_else(|| PageError::Unexpected(format!("{button} is in no form")))?;
    let action =
        url.join(form.attr("action").unwrap_or_default()).ok().filter(|action| action.origin() == url.origin());

    let field = |element: ElementRef<'_>, value: &str| Some((element.attr("name")?.to_owned(), value.to_owned()));
    let chosen: Vec<_> =
        choices.iter().map(|(list, value)| find(&page, list).map(|found| field(found[0], value))).try_collect()?;
    let hidden = form.descendent_elements().filter(|element| element.attr("type") == Some("hidden"));
    let fixed = hidden.chain([pressed]).map(|element| field(element, element.attr("value").unwrap_or_default()));
    Ok((
        action.ok_or_else(|| PageError::Unexpected(format!("the form of {button} leads off the site")))?,
        chosen.into_iter().chain(fixed).flatten().collect(),
    ))
}
