//! Settings for one address alone: the `[[at]]` blocks of a site config.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use config::Config;
use serde::Deserialize;
use toml::{Table, Value};

use super::{Settings, layer::entries, source};
use crate::address::Address;

/// The key of the blocks.
pub(super) const AT: &str = "at";

#[derive(Deserialize)]
struct Block {
    address: Address,
    #[serde(flatten)]
    changes: Table,
}

impl Settings {
    /// With each game's blocks for the address at which it is played. A later block wins.
    pub fn at<'g>(&self, places: impl IntoIterator<Item = (&'g str, Address)>) -> Result<Self> {
        let mut builder = Config::builder().add_source(self.merged.clone());
        for (game, address) in places {
            let blocks: Vec<Block> = self.site(&format!("{game}.{AT}"))?;
            for Block { changes, .. } in
                blocks.into_iter().filter(|block| block.address.to_string() == address.to_string())
            {
                for (key, _) in entries(&changes) {
                    let is_known = self.merged.get::<config::Value>(&format!("sites.{game}.{key}")).is_ok();
                    ensure!(is_known, "unknown key `{key}` in a block [[{AT}]] of sites.{game}");
                }
                let table = Table::from_iter([(
                    "sites".to_owned(),
                    Table::from_iter([(game.to_owned(), changes.into())]).into(),
                )]);
                builder = builder.add_source(source(&table));
            }
        }
        Ok(Self { merged: builder.build()?, ..self.clone() })
    }

    /// Adds a block to the end of the user's site config, whose comments so stay as they are.
    pub fn add_block(&self, game: &str, block: &str) -> Result<PathBuf> {
        let path =
            self.site_folder.as_ref().context("there is no home folder; give --config")?.join(format!("{game}.toml"));
        let write = || {
            let old = if path.exists() {
                crate::files::read_text(&path, super::layer::MAX_FILE_BYTES)?
            } else {
                String::new()
            };
            let text = format!("{}\n\n{block}", old.trim_end());
            text.parse::<Table>()?;
            fs::create_dir_all(path.with_file_name(""))?;
            anyhow::Ok(fs::write(&path, text.trim_start())?)
        };
        write().with_context(|| format!("cannot add to {}", path.display()))?;
        Ok(path)
    }
}

/// The TOML that makes some changes, which are by their whole keys, at one address.
pub fn block(address: &Address, changes: impl IntoIterator<Item = (String, serde_json::Value)>) -> Result<String> {
    let mut text = format!("[[{AT}]]\naddress = {}\n", Value::from(address.to_string()));
    for (key, value) in changes {
        text.push_str(&format!("{} = {}\n", key.splitn(3, '.').last().unwrap_or_default(), Value::try_from(value)?));
    }
    Ok(text)
}
