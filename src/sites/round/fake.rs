//! A browser's window with a made-up site in it, so that a player can be tested with no browser.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use parking_lot::Mutex;
use serde_json::Value;
use url::Url;

use super::{Progress, Round, Runner};
use crate::{
    address::Address,
    browser::{Action, Approach, Arrival, BrowserError, Detail, Markup, Pace, Page, Selector, Survey, Target, Window},
    settings::Settings,
    sites::{Halt, Player, Trail, Verdict, Visit, http},
    vision::{Element, Picture},
};

pub trait FakeSite: Send + 'static {
    /// Counts the pages that have loaded.
    fn document(&self) -> usize;

    fn open(&mut self, url: &Url);

    /// What a selector matches now. It is known by the last word of its setting.
    fn elements(&mut self, setting: &str) -> Vec<Element>;

    fn take(&mut self, action: &Action, pace: Pace);
}

pub fn shown(text: &str) -> Element {
    let (text, has_text) = (text.to_owned(), !text.is_empty());
    Element { shown_text: text.clone(), text, has_text, is_shown: true, ..Element::default() }
}

pub fn setting_of(selector: &Selector) -> &str {
    selector.setting.as_deref().and_then(|setting| setting.rsplit('.').next()).unwrap_or_default()
}

struct FakeWindow<S>(Mutex<S>);

#[async_trait]
impl<S: FakeSite> Window for FakeWindow<S> {
    async fn goto(&self, url: &Url) -> Result<(), BrowserError> {
        self.0.lock().open(url);
        Ok(())
    }

    async fn url(&self) -> Result<Url, BrowserError> {
        Ok("http://127.0.0.1/".parse().unwrap())
    }

    async fn call(&self, function: &str, _: Vec<Value>) -> Result<Value, BrowserError> {
        panic!("a fake page runs no script: {function}")
    }

    async fn survey(&self, wanted: &[(&Selector, Detail)]) -> Result<Survey, BrowserError> {
        let mut site = self.0.lock();
        let matches = wanted.iter().map(|(selector, _)| site.elements(setting_of(selector))).collect();
        let arrival = Arrival { document: site.document().to_string(), is_parsed: true, ..Arrival::default() };
        Ok(Survey { arrival, alerts: Vec::new(), matches })
    }

    async fn watch(&self, _: Duration, _: Duration, _: Duration) -> Result<bool, BrowserError> {
        Ok(false)
    }

    async fn uncovered(&self, any: &Selector) -> Result<Option<Target>, BrowserError> {
        let elements = self.0.lock().elements(setting_of(any));
        Ok(elements.iter().position(|element| element.is_shown).map(|index| Target::nth(any, index)))
    }

    async fn perform(&self, actions: &[Action], pace: Pace) -> Result<(), BrowserError> {
        let mut site = self.0.lock();
        for action in actions {
            for Target { selector, index, .. } in action.targets() {
                if !site.elements(setting_of(selector)).get(*index).is_some_and(|element| element.is_shown) {
                    return Err(BrowserError::Missing(selector.clone()));
                }
            }
            site.take(action, pace);
        }
        Ok(())
    }

    async fn dismiss(&self, _: &mut Approach, _: &Selector) -> Result<(), BrowserError> {
        Ok(())
    }

    async fn picture(&self, _: &Selector, _: bool) -> Result<Picture, BrowserError> {
        Ok(Picture::blank(100, 100))
    }

    /// A byte for each ring.
    async fn screenshot(&self, marked: &[Target]) -> Result<Vec<u8>, BrowserError> {
        Ok(marked.iter().map(|target| target.index as u8).collect())
    }

    async fn grow(&self, _: u32) -> Result<(), BrowserError> {
        Ok(())
    }

    async fn markup(&self) -> Result<Markup, BrowserError> {
        Ok(Markup::default())
    }

    async fn cookie_values(&self) -> Result<Vec<String>, BrowserError> {
        Ok(Vec::new())
    }

    async fn enter(&self, _: Value) -> Result<(), BrowserError> {
        Ok(())
    }

    async fn leave_frames(&self) -> Result<(), BrowserError> {
        Ok(())
    }
}

/// The shipped settings of one game, with short deadlines and these changes.
pub fn settings(game: &'static str, site_config: &'static str, changes: &[(&'static str, &str)]) -> Settings {
    let short = [("deadlines.element", "0.05"), ("deadlines.verdict", "0.05")];
    let flags: Vec<_> = short.iter().chain(changes).map(|&(key, value)| (key, value.to_owned())).collect();
    let empty = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    Settings::load(Some(empty.path()), &[(game, site_config)], &flags).unwrap()
}

pub struct Played<S> {
    pub result: Result<Verdict, Halt>,
    pub progress: Progress,
    pub site: S,
}

pub(crate) async fn play<P: Player, S: FakeSite>(
    player: &P,
    variant: &P::Variant,
    site: S,
    settings: &Settings,
    dry_run: bool,
) -> Played<S> {
    let (window, address) = (Arc::new(FakeWindow(Mutex::new(site))), Address("http://127.0.0.1/".parse().unwrap()));
    let page = Page::new(Arc::clone(&window) as _, settings.deadlines.element);
    let visit = Visit {
        robots: None,
        page: &page,
        address: &address,
        http: &http::builder(&address, settings).tls_certs_only([]).build().unwrap(),
        settings,
        trail: &Trail::new(&address, Vec::new()),
        is_paced: settings.conduct.always,
        crawl_delay: Duration::ZERO,
    };
    let (mut progress, runner) =
        (Progress::default(), Runner { dry_run, extra_time: &Mutex::default(), onlooker: None });
    let (mut round, opening) = Round::new(&visit, Arc::default(), &mut progress, runner);
    let result = player.play(variant, &mut round, opening).await;
    drop(page);
    Played { result, progress, site: Arc::into_inner(window).unwrap().0.into_inner() }
}
