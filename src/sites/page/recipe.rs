//! What worked on a page, as a file that a user can read and mend.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{address::shown, files, settings::list};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 64 << 10;
const LONGEST_NAME: usize = 80;

const HELP: &str = "\
# How puzzlehand plays this page. What is left empty, or stops working, is found out again.
# start: what to press before the game, in order. Each is a label, such as \"Play\", or a CSS selector, such as \"#go\".
# check: the same for what to press once the board is full, or \"none\".
# input: how the page takes a move. docs/reference/any-page.md lists the ways.
";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Recipe {
    pub format: u32,
    pub url: String,
    pub game: String,
    #[serde(deserialize_with = "list")]
    pub start: Vec<String>,
    pub input: String,
    pub check: String,
}

impl Recipe {
    pub fn path(data_dir: &Path, page: &Url) -> PathBuf {
        let address = shown(page);
        let words = address.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = words.skip(1).collect::<Vec<_>>().join("-").chars().take(LONGEST_NAME).collect();
        data_dir.join("recipes").join(format!("{name}-{}.toml", &format!("{:x}", md5::compute(&address))[..6]))
    }

    /// An empty one if there is no such file.
    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let recipe: Self = toml::from_str(&files::read_text(path, MAX_BYTES)?)?;
            ensure!(recipe.format <= FORMAT, "it has format {}, from a newer puzzlehand", recipe.format);
            Ok(Self { game: recipe.game.trim().to_lowercase(), input: recipe.input.trim().to_lowercase(), ..recipe })
        };
        if path.exists() {
            read().with_context(|| format!("mend or delete the recipe {}", path.display()))
        } else {
            Ok(Self::default())
        }
    }

    /// By way of a draft, since another worker may be reading it.
    pub fn save(&self, path: &Path, page: &Url) -> Result<()> {
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder)?;
        let (draft, whole) =
            (tempfile::NamedTempFile::new_in(folder)?, Self { format: FORMAT, url: shown(page), ..self.clone() });
        fs::write(&draft, format!("{HELP}{}", toml::to_string(&whole)?))?;
        Ok(draft.into_temp_path().persist(path)?)
    }

    /// All the ways of input, with its own first.
    pub fn ways<Way: strum::IntoEnumIterator + ToString>(&self) -> Vec<Way> {
        let mut ways: Vec<_> = Way::iter().collect();
        ways.sort_by_key(|way| way.to_string() != self.input);
        ways
    }
}
