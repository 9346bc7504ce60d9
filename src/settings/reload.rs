//! Reading the config files again, for a daemon that is running.

use std::{collections::BTreeMap, path::PathBuf, time::SystemTime};

use anyhow::Result;
use config::Config;
use itertools::Itertools;
use toml::{Table, Value};

use super::{Settings, layer::entries, source, user_files};

/// The keys and sections that are used once, at the start.
const NEED_RESTART: [&str; 8] =
    ["data_dir", "live", "log_format", "farm.listen", "farm.workers", "farm.grace", "browser.webdriver", "arcade."];

/// What the settings were loaded from.
#[derive(Debug, Clone, Default)]
pub(super) struct Origin {
    pub file: Option<PathBuf>,
    pub sites: Vec<(&'static str, &'static str)>,
    pub flags: Vec<(&'static str, String)>,
}

pub struct Reload {
    pub settings: Settings,
    /// The keys that have new values in it.
    pub changed: Vec<String>,
    /// Those that keep their old values until a restart.
    pub put_off: Vec<String>,
}

/// Each file, with when it was written and its length.
type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// Notices that a config file has changed.
pub struct Watch {
    origin: Origin,
    loaded: Stamps,
    latest: Stamps,
}

impl Watch {
    pub fn new(settings: &Settings) -> Self {
        let stamps = settings.origin.stamps();
        Self { origin: settings.origin.clone(), loaded: stamps.clone(), latest: stamps }
    }

    /// True once for each change, when it has lasted from one call to the next: an editor may be half way through.
    pub fn has_changed(&mut self) -> bool {
        let is_steady = std::mem::replace(&mut self.latest, self.origin.stamps()) == self.latest;
        is_steady && std::mem::replace(&mut self.loaded, self.latest.clone()) != self.latest
    }
}

impl Origin {
    fn stamps(&self) -> Stamps {
        let files = user_files(self.file.as_deref(), self.sites.iter().map(|&(game, _)| game));
        let stamp = |path: &PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        files.into_iter().map(|(path, _)| (path.clone(), stamp(&path))).collect()
    }
}

impl Settings {
    pub fn reload(&self) -> Result<Reload> {
        let Origin { file, sites, flags } = &self.origin;
        let new = Self::load(file.as_deref(), sites, flags)?;
        let tables = [self.to_table()?, new.to_table()?];
        let [old_values, new_values] = tables.each_ref().map(|table| BTreeMap::from_iter(entries(table)));
        let keys = old_values.keys().merge(new_values.keys()).dedup().cloned();
        let (put_off, changed): (Vec<_>, Vec<_>) = keys
            .filter(|key| old_values.get(key) != new_values.get(key))
            .partition(|key| NEED_RESTART.iter().any(|own| key.starts_with(own)));

        let mut kept = Config::builder().add_source(new.merged.clone());
        for key in &put_off {
            let nested = |inner: Value, name: &str| Table::from_iter([(name.to_owned(), inner)]).into();
            let value = old_values.get(key).map(|&value| key.rsplit('.').fold(value.clone(), nested));
            kept = kept.add_source(source(value.as_ref().and_then(Value::as_table).unwrap_or(&Table::new())));
        }
        let Self { files, site_folder, ignored, origin, given, .. } = new;
        let settings = Self { files, site_folder, ignored, origin, ..Self::of(kept.build()?, given)? };
        Ok(Reload { settings, changed, put_off })
    }
}
