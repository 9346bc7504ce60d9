//! Settings: defaults, then a config file, then `PUZZLEHAND_*` variables, then flags.
//!
//! Every setting has a default, so the defaults are also the list of valid keys.

mod overrides;
mod sections;
mod values;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use config::{Config, File, FileFormat};
use directories::ProjectDirs;
use serde::{Deserialize, de::DeserializeOwned};
use toml::{Table, Value, de::DeTable};
use url::Url;

pub use self::{
    overrides::Override,
    sections::*,
    values::{list, optional, seconds},
};
use self::{
    overrides::{Given, entries},
    values::{log_format, optional_url},
};
use crate::files;

const DEFAULTS: &str = include_str!("../../config/default.toml");
const PREFIX: &str = "PUZZLEHAND_";
const MAX_FILE_BYTES: u64 = 1 << 20;
const LONGEST_KEY: usize = 100;

#[derive(Debug, Clone, Deserialize)]
pub struct Settings {
    #[serde(deserialize_with = "optional")]
    data_dir: Option<PathBuf>,
    pub live: bool,
    #[serde(deserialize_with = "log_format")]
    pub log_format: LogFormat,
    #[serde(deserialize_with = "optional_url")]
    pub ping_url: Option<Url>,
    pub saved_pages: usize,
    pub saved_megabytes: u64,
    pub saved_wins: u32,
    pub saved_puzzles: u32,
    pub farm: FarmSettings,
    pub retries: Retries,
    pub dismiss: DismissSettings,
    pub arcade: ArcadeSettings,
    pub browser: BrowserSettings,
    pub deadlines: Deadlines,
    pub conduct: ConductSettings,
    pub heuristics: HeuristicsFiles,
    /// The files that were read.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// The variables that name no setting.
    #[serde(skip)]
    pub ignored: Vec<String>,
    #[serde(skip)]
    merged: Config,
    #[serde(skip)]
    given: Given,
}

impl Settings {
    /// `sites` holds each game's name and default site config; `flags` holds keys and their values.
    pub fn load(file: Option<&Path>, sites: &[(&str, &str)], flags: &[(&str, String)]) -> Result<Self> {
        let mut defaults: Table = DEFAULTS.parse()?;
        let site_defaults = sites.iter().map(|(game, text)| Ok((game.to_string(), Value::Table(text.parse()?))));
        defaults.insert("sites".into(), Value::Table(site_defaults.collect::<Result<_>>()?));
        let mut known = keys(&defaults);
        let of_each_game = known.iter().filter_map(|key| key.strip_prefix("games.default."));
        let of_each_game =
            of_each_game.flat_map(|key| sites.iter().map(move |(game, _)| format!("games.{game}.{key}")));
        known.extend(of_each_game.collect::<Vec<_>>());
        let source = |table: &Table| File::from_str(&table.to_string(), FileFormat::Toml);
        let mut builder = Config::builder().add_source(source(&defaults));
        let built_in = builder.build_cloned()?;
        let mut given = Given { shipped: defaults, layers: Vec::new() };

        let files = user_files(file, sites.iter().map(|&(game, _)| game));
        for (path, section) in &files {
            let table = read_table(path, section, &known).with_context(|| format!("config file {}", path.display()))?;
            builder = builder.add_source(source(&table));
            given.layers.push((path.display().to_string(), table));
        }
        // Compose files and units pass on empty variables, which cannot mean a number or a switch.
        let needs_value =
            |key: &str| !key.starts_with("sites.") && built_in.get_string(key).is_ok_and(|usual| !usual.is_empty());
        let mut ignored = Vec::new();
        for (name, key, value) in variables(&known, &mut ignored) {
            if !(value.is_empty() && needs_value(key)) {
                given.add_variable(&name, key, &value);
                builder = builder.set_override(key, value)?;
            }
        }
        for (key, value) in flags {
            builder = builder.set_override(*key, value.as_str())?;
        }
        let merged = builder.build()?;
        let settings: Self = merged.clone().try_deserialize().context("a setting has a wrong value")?;
        Ok(Self { files: files.into_iter().map(|(path, _)| path).collect(), ignored, merged, given, ..settings })
    }

    /// What files and variables set, by key.
    pub fn overrides(&self) -> Vec<Override> {
        self.given.overrides()
    }

    /// One game's site config.
    pub fn site<T: DeserializeOwned>(&self, game: &str) -> Result<T> {
        self.merged
            .get(&format!("sites.{game}"))
            .with_context(|| format!("a setting in sites.{game} has a wrong value"))
    }

    /// `[games.<game>]`, with its gaps filled from `[games.default]`.
    pub fn game(&self, game: &str) -> Result<GameSettings> {
        let mut table = self.merged.get_table("games.default")?;
        table.extend(self.merged.get_table(&format!("games.{game}")).unwrap_or_default());
        config::Value::from(table)
            .try_deserialize()
            .with_context(|| format!("a setting in games.{game} or games.default has a wrong value"))
    }

    /// How long a consent dialog is left to the person at the window, whose choice would last.
    pub fn person_wait(&self) -> Duration {
        if self.browser.headed && self.browser.keep_profile { self.dismiss.person_wait } else { Duration::ZERO }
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
    let text = files::read_text(path, MAX_FILE_BYTES)?;
    let table: Table = text.parse()?;
    // In a comment, another encoding does no harm.
    if table.to_string().contains(char::REPLACEMENT_CHARACTER) {
        files::check_decoded(&text, 1).map_err(anyhow::Error::msg)?;
    }
    let table = section.iter().rfold(table, |inner, &name| Table::from_iter([(name.to_owned(), inner.into())]));
    let is_known = |key: &String| known.iter().any(|known| known == key || known.starts_with(&format!("{key}.")));
    if let Some(unknown) = keys(&table).into_iter().find(|key| !is_known(key)) {
        let start = unknown.to_lowercase().chars().take(LONGEST_KEY).collect::<String>();
        let nearest = known.iter().min_by_key(|key| strsim::levenshtein(key, &start)).map_or("", String::as_str);
        let line = line_of_key(&text, unknown.split('.').skip(section.len()));
        bail!(
            "{}unknown key `{unknown}`; the nearest is `{nearest}`",
            line.map(|line| format!("line {line}: ")).unwrap_or_default()
        );
    }
    Ok(table)
}

fn line_of_key<'a>(text: &str, path: impl Iterator<Item = &'a str>) -> Option<usize> {
    let root = DeTable::parse(text).ok()?;
    let (mut table, mut start) = (Some(root.get_ref()), 0);
    for name in path {
        let (key, value) = table?.iter().find(|(key, _)| key.get_ref() == name)?;
        (table, start) = (value.get_ref().as_table(), key.span().start);
    }
    Some(text[..start].matches('\n').count() + 1)
}

fn keys(table: &Table) -> Vec<String> {
    entries(table).into_iter().map(|(key, _)| key).collect()
}

/// `PUZZLEHAND_BROWSER_KIND` sets `browser.kind`. Two underscores may stand for the dot.
fn variables<'a>(known: &'a [String], ignored: &mut Vec<String>) -> impl Iterator<Item = (String, &'a str, String)> {
    std::env::vars_os().filter_map(|(name, value)| {
        let name = name.to_str()?;
        let wanted = name.strip_prefix(PREFIX)?.replace("__", "_");
        let key = known.iter().find(|key| key.replace(['.', '-'], "_").eq_ignore_ascii_case(&wanted));
        if key.is_none() {
            ignored.push(name.to_owned());
        }
        Some((name.to_owned(), key?.as_str(), value.to_string_lossy().into_owned()))
    })
}
