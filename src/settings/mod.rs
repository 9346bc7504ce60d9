//! Settings: defaults, then a config file, then `PUZZLEHAND_*` variables, then flags.
//!
//! Every setting has a default, so the defaults are also the list of valid keys.

mod layer;
mod overrides;
mod places;
mod reload;
mod sections;
mod values;

use std::{
    io::ErrorKind,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use config::{Config, ConfigError, File, FileFormat};
use directories::ProjectDirs;
use itertools::Itertools;
use serde::{Deserialize, de::DeserializeOwned};
use toml::{Table, Value};
use url::Url;

use self::{
    layer::{Layer, entries},
    overrides::Given,
    reload::Origin,
    values::optional_url,
};
pub use self::{
    overrides::Override,
    places::block,
    reload::{Reload, Watch},
    sections::*,
    values::{list, optional, seconds},
};
use crate::address::Address;

const DEFAULTS: &str = include_str!("../../config/default.toml");
const PREFIX: &str = "PUZZLEHAND_";

#[derive(Debug, Clone, Deserialize)]
pub struct Settings {
    #[serde(deserialize_with = "optional")]
    data_dir: Option<PathBuf>,
    pub live: bool,
    #[serde(deserialize_with = "values::format")]
    pub log_format: Format,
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
    /// Where the user's site configs are, or would be.
    #[serde(skip)]
    site_folder: Option<PathBuf>,
    /// The variables that name no setting.
    #[serde(skip)]
    pub ignored: Vec<String>,
    #[serde(skip)]
    merged: Config,
    #[serde(skip)]
    given: Given,
    #[serde(skip)]
    origin: Origin,
}

impl Settings {
    /// `sites` holds each game's name and default site config; `flags` holds keys and their values.
    pub fn load(
        file: Option<&Path>,
        sites: &[(&'static str, &'static str)],
        flags: &[(&'static str, String)],
    ) -> Result<Self> {
        let mut defaults: Table = DEFAULTS.parse()?;
        let site = |text: &str| format!("{} = []\n{text}", places::AT).parse().map(Value::Table);
        let site_defaults = sites.iter().map(|(game, text)| Ok((game.to_string(), site(text)?)));
        defaults.insert("sites".into(), Value::Table(site_defaults.collect::<Result<_>>()?));
        let mut known: Vec<_> = entries(&defaults).into_iter().map(|(key, _)| key).collect();
        let of_each_game = known.iter().filter_map(|key| key.strip_prefix("games.default."));
        let of_each_game =
            of_each_game.flat_map(|key| sites.iter().map(move |(game, _)| format!("games.{game}.{key}")));
        known.extend(of_each_game.collect::<Vec<_>>());
        let mut builder = Config::builder().add_source(source(&defaults));
        let built_in = builder.build_cloned()?;
        let mut given = Given { shipped: defaults, ..Given::default() };

        let files = user_files(file, sites.iter().map(|&(game, _)| game));
        for (path, section) in &files {
            let layer =
                Layer::read(path, section, &known).with_context(|| format!("config file {}", path.display()))?;
            builder = builder.add_source(source(&layer.table));
            given.layers.push(layer);
        }
        // Compose files and units pass on empty variables, which cannot mean a number or a switch.
        let needs_value =
            |key: &str| !key.starts_with("sites.") && built_in.get_string(key).is_ok_and(|usual| !usual.is_empty());
        let mut ignored = Vec::new();
        for (name, key, value) in variables(&known, &mut ignored) {
            if !(value.is_empty() && needs_value(key)) {
                given.layers.push(Layer::variable(&name, key, &value));
                builder = builder.set_override(key, value)?;
            }
        }
        for (key, value) in flags {
            given.flags.push(Layer::variable("a flag", key, value));
            builder = builder.set_override(*key, value.as_str())?;
        }
        let site_folder = main_file(file).map(|main| main.with_file_name("sites"));
        Ok(Self {
            files: files.into_iter().map(|(path, _)| path).collect(),
            site_folder,
            ignored,
            origin: Origin { file: file.map(Path::to_owned), sites: sites.to_vec(), flags: flags.to_vec() },
            ..Self::of(builder.build()?, given)?
        })
    }

    /// Every value, as another process of ours takes them with [`Self::from_table`].
    pub fn to_table(&self) -> Result<Table> {
        Ok(self.merged.clone().try_deserialize()?)
    }

    pub fn from_table(table: &Table) -> Result<Self> {
        Self::of(Config::builder().add_source(source(table)).build()?, Given::default())
    }

    fn of(merged: Config, given: Given) -> Result<Self> {
        let settings: Self = deserialize(merged.cache.clone(), &[""], &given)?;
        Ok(Self { merged, given, ..settings })
    }

    /// What files and variables set, by key.
    pub fn overrides(&self) -> Vec<Override> {
        self.given.overrides()
    }

    /// One game's site config.
    pub fn site<T: DeserializeOwned>(&self, game: &str) -> Result<T> {
        let section = format!("sites.{game}");
        deserialize(self.merged.get(&section)?, &[&section], &self.given)
    }

    /// `[games.<game>]`, with its gaps filled from `[games.default]`.
    pub fn game(&self, game: &str) -> Result<GameSettings> {
        self.rules(&format!("games.{game}"))
    }

    /// The same for any section that has those keys. A page is listed to be played, whatever is said of games.
    pub fn rules(&self, section: &str) -> Result<GameSettings> {
        let mut table = self.merged.get_table("games.default")?;
        table.extend(section.starts_with("pages.").then(|| ("enabled".to_owned(), true.into())));
        table.extend(self.merged.get_table(section).unwrap_or_default());
        deserialize(table.into(), &[section, "games.default"], &self.given)
    }

    /// Each `[pages.NAME]`, by its name.
    pub fn pages(&self) -> Result<Vec<(String, PageSettings)>> {
        let tables =
            self.merged.get_table("pages").unwrap_or_default().into_iter().sorted_by_key(|(name, _)| name.clone());
        let page = |(name, table): (String, config::Value)| {
            ensure!(
                name.chars().all(|sign| sign.is_ascii_alphanumeric() || "-_".contains(sign)),
                "the name of [pages.{name:?}] may have only letters, digits, - and _"
            );
            Ok((name.clone(), deserialize(table, &[&format!("pages.{name}")], &self.given)?))
        };
        tables.map(page).collect()
    }

    /// How long a consent dialog is left to the person at the window, whose choice would last.
    pub fn person_wait(&self) -> Duration {
        if self.browser.headed && self.browser.keep_profile { self.dismiss.person_wait } else { Duration::ZERO }
    }

    /// Where a server of ours listens so that the browser can reach it, and its name there if that is another.
    pub fn in_browsers_reach(&self) -> (SocketAddr, Option<String>) {
        let facing = self.browser.webdriver.as_ref().filter(|server| !server.is_loopback());
        let own = facing.and_then(Address::interface_facing).unwrap_or(Ipv4Addr::LOCALHOST.into());
        let listen = self.arcade.listen.unwrap_or(SocketAddr::new(own, 0));
        let usual = (listen.ip().is_unspecified() && own.is_ipv4()).then(|| own.to_string());
        (listen, self.arcade.host.clone().or(usual))
    }

    pub fn data_dir(&self) -> Result<PathBuf> {
        let usual = || Some(project_dirs()?.data_dir().to_owned());
        self.data_dir.clone().or_else(usual).context("there is no home folder; set PUZZLEHAND_DATA_DIR")
    }
}

fn source(table: &Table) -> impl config::Source + Send + Sync + use<> {
    File::from_str(&table.to_string(), FileFormat::Toml)
}

/// A fault is traced to the file and line, variable or flag that set it in one of these sections.
fn deserialize<T: DeserializeOwned>(value: config::Value, sections: &[&str], given: &Given) -> Result<T> {
    value.try_deserialize().map_err(|error| {
        let inner = match &error {
            ConfigError::Type { key: Some(key), .. } | ConfigError::At { key: Some(key), .. } => key.as_str(),
            _ => "",
        };
        let keys: Vec<_> =
            sections.iter().map(|section| format!("{section}.{inner}").trim_matches('.').to_owned()).collect();
        let set = keys.iter().find_map(|key| {
            Some((key, given.layers.iter().chain(&given.flags).rev().find_map(|layer| layer.place_of(key))?))
        });
        let fault = match set {
            Some((key, place)) => format!("the setting {key} has a wrong value, in {place}"),
            None => format!("the setting {} has a wrong value", keys[0]),
        };
        anyhow::Error::from(error).context(fault)
    })
}

fn project_dirs() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "puzzlehand")
}

fn main_file(named: Option<&Path>) -> Option<PathBuf> {
    named.map(Path::to_owned).or_else(|| Some(project_dirs()?.config_dir().join("config.toml")))
}

/// The config file and the site files beside it, each with the section that it fills.
fn user_files<'a>(named: Option<&Path>, games: impl Iterator<Item = &'a str>) -> Vec<(PathBuf, Vec<&'a str>)> {
    let Some(main) = main_file(named) else { return Vec::new() };
    let sites = games.map(|game| (main.with_file_name("sites").join(format!("{game}.toml")), vec!["sites", game]));
    // One in a folder that cannot be read may be there, and reading it then says what is wrong.
    let may_exist = |path: &Path| path.try_exists().unwrap_or_else(|error| error.kind() != ErrorKind::NotADirectory);
    let sites: Vec<_> = sites.filter(|(path, _)| may_exist(path)).collect();
    (named.is_some() || may_exist(&main)).then_some((main, Vec::new())).into_iter().chain(sites).collect()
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
