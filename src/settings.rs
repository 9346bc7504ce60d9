//! Settings: defaults, then a config file, then `PUZZLEHAND_*` variables, then flags.
//!
//! Every setting has a default, so the defaults are also the list of valid keys.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use config::{Config, File, FileFormat};
use directories::ProjectDirs;
use serde::{Deserialize, Deserializer, de::DeserializeOwned, de::Error};
use toml::{Table, Value};

use crate::{address::Address, files};

const DEFAULTS: &str = include_str!("../config/default.toml");
const PREFIX: &str = "PUZZLEHAND_";
const MAX_FILE_BYTES: u64 = 1 << 20;
const YEAR_SECONDS: f64 = 365.0 * 86_400.0;

#[derive(Debug, Clone, Deserialize)]
pub struct Settings {
    #[serde(deserialize_with = "optional")]
    data_dir: Option<PathBuf>,
    pub saved_pages: usize,
    pub browser: BrowserSettings,
    pub deadlines: Deadlines,
    pub conduct: ConductSettings,
    pub heuristics: HeuristicsFiles,
    /// The files that were read.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    #[serde(skip)]
    merged: Config,
}

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum BrowserKind {
    #[strum(to_string = "chrome", serialize = "chromium")]
    Chrome,
    Firefox,
}

#[derive(Debug, Clone, Deserialize)]
pub struct BrowserSettings {
    #[serde(deserialize_with = "browser_kind")]
    pub kind: BrowserKind,
    #[serde(deserialize_with = "optional")]
    pub binary: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub driver: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub webdriver: Option<Address>,
    pub headed: bool,
    pub window_width: u32,
    pub window_height: u32,
    pub rounds: u32,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Deadlines {
    #[serde(deserialize_with = "seconds")]
    pub start: Duration,
    #[serde(deserialize_with = "seconds")]
    pub page: Duration,
    #[serde(deserialize_with = "seconds")]
    pub element: Duration,
    #[serde(deserialize_with = "seconds")]
    pub call: Duration,
    #[serde(deserialize_with = "seconds")]
    pub verdict: Duration,
    #[serde(deserialize_with = "seconds")]
    pub round: Duration,
}

#[derive(Debug, Clone, Deserialize)]
pub struct ConductSettings {
    pub always: bool,
    #[serde(deserialize_with = "seconds")]
    pub pause: Duration,
    #[serde(deserialize_with = "seconds")]
    pub request_pause: Duration,
    #[serde(deserialize_with = "seconds")]
    pub hold_smallest: Duration,
    #[serde(deserialize_with = "seconds")]
    pub hold_largest: Duration,
    #[serde(deserialize_with = "seconds")]
    pub blocked_pause: Duration,
    #[serde(deserialize_with = "seconds")]
    pub longest_wait: Duration,
    pub challenge_elements: Vec<String>,
    pub challenge_phrases: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct HeuristicsFiles {
    #[serde(deserialize_with = "optional")]
    pub grammar: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub learned: Option<PathBuf>,
    #[serde(deserialize_with = "optional")]
    pub lexicon: Option<PathBuf>,
    pub use_lexicon: bool,
}

impl Settings {
    /// `sites` holds each game's name and default site config; `flags` holds keys and their values.
    pub fn load(file: Option<&Path>, sites: &[(&str, &str)], flags: &[(&str, String)]) -> Result<Self> {
        let mut defaults: Table = DEFAULTS.parse()?;
        let site_defaults = sites.iter().map(|(game, text)| Ok((game.to_string(), Value::Table(text.parse()?))));
        defaults.insert("sites".into(), Value::Table(site_defaults.collect::<Result<_>>()?));
        let known = keys(&defaults);
        let source = |table: &Table| File::from_str(&table.to_string(), FileFormat::Toml);
        let mut builder = Config::builder().add_source(source(&defaults));

        let files = user_files(file, sites.iter().map(|&(game, _)| game));
        for (path, section) in &files {
            let table = read_table(path, section, &known).with_context(|| format!("config file {}", path.display()))?;
            builder = builder.add_source(source(&table));
        }
        for (key, value) in variables(&known).chain(flags.iter().cloned()) {
            builder = builder.set_override(key, value)?;
        }
        let merged = builder.build()?;
        let settings: Self = merged.clone().try_deserialize().context("a setting has a wrong value")?;
        Ok(Self { files: files.into_iter().map(|(path, _)| path).collect(), merged, ..settings })
    }

    /// One game's site config.
    pub fn site<T: DeserializeOwned>(&self, game: &str) -> Result<T> {
        self.merged
            .get(&format!("sites.{game}"))
            .with_context(|| format!("a setting in sites.{game} has a wrong value"))
    }

    pub fn data_dir(&self) -> Result<PathBuf> {
        let usual = || Some(project_dirs()?.data_dir().to_owned());
        self.data_dir.clone().or_else(usual).context("there is no home folder; set PUZZLEHAND_DATA_DIR")
    }
}

fn project_dirs() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "puzzlehand")
}

/// The config file and the site files beside it, each with the section that it fills.
fn user_files<'a>(named: Option<&Path>, games: impl Iterator<Item = &'a str>) -> Vec<(PathBuf, Vec<&'a str>)> {
    let usual = || Some(project_dirs()?.config_dir().join("config.toml"));
    let Some(main) = named.map(Path::to_owned).or_else(usual) else { return Vec::new() };
    let sites = games.map(|game| (main.with_file_name("sites").join(format!("{game}.toml")), vec!["sites", game]));
    let sites: Vec<_> = sites.filter(|(path, _)| path.exists()).collect();
    (named.is_some() || main.exists()).then_some((main, Vec::new())).into_iter().chain(sites).collect()
}

fn read_table(path: &Path, section: &[&str], known: &[String]) -> Result<Table> {
    let table: Table = files::read_text(path, MAX_FILE_BYTES)?.parse()?;
    let table = section.iter().rfold(table, |inner, &name| Table::from_iter([(name.to_owned(), inner.into())]));
    let is_known = |key: &String| known.iter().any(|known| known == key || known.starts_with(&format!("{key}.")));
    if let Some(unknown) = keys(&table).into_iter().find(|key| !is_known(key)) {
        let nearest = known.iter().min_by_key(|key| strsim::levenshtein(key, &unknown.to_lowercase()));
        bail!("unknown key `{unknown}`; the nearest is `{}`", nearest.map_or("", String::as_str));
    }
    Ok(table)
}

/// The dotted path of every value in a table, and of every empty table.
fn keys(table: &Table) -> Vec<String> {
    let paths = table.iter().flat_map(|(name, value)| match value {
        Value::Table(inner) if !inner.is_empty() => keys(inner).iter().map(|key| format!("{name}.{key}")).collect(),
        _ => vec![name.clone()],
    });
    paths.collect()
}

/// `PUZZLEHAND_BROWSER_KIND` sets `browser.kind`. Two underscores may stand for the dot.
fn variables(known: &[String]) -> impl Iterator<Item = (&str, String)> {
    std::env::vars_os().filter_map(|(name, value)| {
        let name = name.to_str()?;
        let wanted = name.strip_prefix(PREFIX)?.replace("__", "_");
        let key = known.iter().find(|key| key.replace(['.', '-'], "_").eq_ignore_ascii_case(&wanted));
        if key.is_none() {
            tracing::warn!("{name} names no setting, and is ignored");
        }
        Some((key?.as_str(), value.to_string_lossy().into_owned()))
    })
}

fn optional<'de, D: Deserializer<'de>, T: FromStr<Err: std::fmt::Display>>(input: D) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(input)?;
    (!text.is_empty()).then(|| text.parse().map_err(D::Error::custom)).transpose()
}

fn browser_kind<'de, D: Deserializer<'de>>(input: D) -> Result<BrowserKind, D::Error> {
    let text = String::deserialize(input)?;
    text.parse().map_err(|_| D::Error::custom(format!("{text:?} is neither chrome nor firefox")))
}

fn seconds<'de, D: Deserializer<'de>>(input: D) -> Result<Duration, D::Error> {
    let seconds = f64::deserialize(input)?;
    let duration = (0.0..=YEAR_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds));
    duration.ok_or_else(|| D::Error::custom(format!("{seconds} is not a number of seconds from 0 to a year")))
}
