//! What a round saw, kept so that a person can tell why it failed. It holds no cookie.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use itertools::Itertools;
use jiff::Timestamp;

use crate::{
    browser::{Browser, ConsoleMark},
    ledger::{RoundRecord, Target},
    settings::Settings,
    sites::{Progress, SavedPage, Trail},
    vision::{Picture, Scene, scene::Survey},
};

/// The stage at which the round ended.
const LAST_STAGE: &str = "page";
pub const SCREENSHOT: &str = "page.png";
pub const MARKED_SCREENSHOT: &str = "clicks.png";
const BOARD_PICTURE: &str = "board.png";
pub const FINDINGS: &str = "found.png";
const SURVEY: &str = "survey.json";
pub const PUZZLE: &str = "puzzle.json";
/// The start of the name of the picture of one of a survey's parts.
const PART: &str = "part-";
/// An empty file in a snapshot that no later one displaces.
const LASTING: &str = ".lasting";
const CONSOLE: &str = "console.txt";
const LONGEST_ERROR: usize = 300;
const CITATION: &str = "; the page is saved as ";

#[derive(Default)]
pub(super) struct Snapshot {
    files: Vec<(String, Vec<u8>)>,
    console: Option<String>,
    /// The latest page among the files.
    page: Option<String>,
}

impl Snapshot {
    /// Takes down the page as it is now. Any part may fail, as the browser may be why the round did.
    pub async fn look(&mut self, browser: &Browser, console: ConsoleMark, trail: &Trail) {
        let page = browser.page();
        page.leave_frames().await.ok();
        trail.capture(page, LAST_STAGE).await.ok();
        self.files.extend(page.screenshot(&[]).await.map(|picture| (SCREENSHOT.to_owned(), picture)));
        self.console = browser.console_since(console).await;
    }

    /// The first that the page's own scripts threw, and did not catch.
    pub fn script_error(&self) -> Option<String> {
        let console = str::from_utf8(&self.files.iter().find(|(name, _)| name == CONSOLE)?.1).ok()?;
        let is_error = |line: &&str| line.contains(" Uncaught ") || line.contains("JavaScript error: http");
        Some(console.lines().find(is_error)?.trim_start_matches("SEVERE ").chars().take(LONGEST_ERROR).collect())
    }

    pub fn add(&mut self, stages: &[SavedPage], progress: &Progress, trail: &Trail) {
        let mut texts = Vec::from_iter(self.console.take().map(|console| (CONSOLE.to_owned(), console)));
        for (stage, number) in stages.iter().zip(1..) {
            let is_last = stage.name == LAST_STAGE && number == stages.len();
            let name = if is_last { stage.name.clone() } else { format!("{number}-{}", stage.name) };
            let frames = stage.markup.frames.iter().zip(1..);
            texts.extend(frames.map(|(html, frame)| (format!("{name}.frame-{frame}.html"), html.clone())));
            texts.push((self.page.insert(format!("{name}.html")).clone(), stage.markup.html.clone()));
        }
        texts.extend(progress.notes.puzzle.iter().map(|puzzle| (PUZZLE.to_owned(), format!("{puzzle:#}\n"))));
        if let Some(Survey { scene, pictures }) = progress.survey() {
            texts.extend(serde_json::to_string(&**scene).map(|json| (SURVEY.to_owned(), json)));
            self.files.extend(
                pictures.iter().filter_map(|(part, picture)| Some((format!("{PART}{part}.png"), picture.to_png()?))),
            );
        }
        self.files.extend(texts.into_iter().map(|(name, text)| (name, trail.without_secrets(&text).into_bytes())));
        let pictures = [(BOARD_PICTURE, progress.picture()), (FINDINGS, progress.findings())];
        self.files
            .extend(pictures.into_iter().filter_map(|(name, picture)| Some((name.to_owned(), picture?.to_png()?))));
        self.files.extend(progress.marked().map(|picture| (MARKED_SCREENSHOT.to_owned(), picture.to_vec())));
    }

    /// A game's first wins come once, and show what a page looks like when all is well.
    pub fn lasting(mut self, is_lasting: bool) -> Self {
        self.files.extend(is_lasting.then(|| (LASTING.to_owned(), Vec::new())));
        self
    }

    /// Returns the path of the latest page. `None` if there is no page, or if it alone is over the cap.
    pub fn save(&self, settings: &Settings, target: Target, name: &str) -> Result<Option<PathBuf>> {
        let size = self.files.iter().map(|(_, content)| content.len() as u64).sum();
        let room = settings.saved_megabytes.saturating_mul(1 << 20).checked_sub(size);
        let (Some(page), Some(room)) = (&self.page, room) else { return Ok(None) };
        let shelf = shelf(settings, target)?;
        let folder = shelf.join(name);
        make_room(&shelf, settings.saved_pages.saturating_sub(1), room);
        let write = || {
            fs::create_dir_all(&folder)?;
            self.files.iter().try_for_each(|(name, content)| fs::write(folder.join(name), content))
        };
        let written = write().inspect_err(|_| drop(fs::remove_dir_all(&folder)));
        written.with_context(|| format!("cannot write {}", folder.display()))?;
        Ok(Some(folder.join(page)))
    }
}

/// Names sort by age.
pub(super) fn name(time: Timestamp, label: &str) -> String {
    format!("{}-{label}", time.strftime("%Y%m%dT%H%M%S"))
}

/// What is missing from a page whose script failed may be no fault of any setting.
pub(super) fn blame_script(reason: String, error: Option<String>) -> String {
    error.map(|error| format!("{reason}; a script of the page failed, which may be why: {error}")).unwrap_or(reason)
}

pub(super) fn cite(reason: String, page: Option<&Path>) -> String {
    page.map(|page| format!("{reason}{CITATION}{}", page.display())).unwrap_or(reason)
}

/// The files of a round's snapshot, by name. None if it had no snapshot, or that has been dropped.
pub fn files(settings: &Settings, round: &RoundRecord) -> Result<Vec<(String, PathBuf)>> {
    // Snapshots that go with ledger formats 1 and 2 are known by the reason alone.
    let cited = || Path::new(round.reason.as_ref()?.rsplit_once(CITATION)?.1).parent()?.file_name();
    let shelf = shelf(settings, round.target)?;
    let own = Some(shelf.join(name(round.started_at, &round.id.to_string()))).filter(|folder| folder.is_dir());
    let files = own.or_else(|| Some(shelf.join(cited()?))).into_iter().flat_map(|folder| children(&folder));
    Ok(files
        .filter(|file| file.is_file() && !file.ends_with(LASTING))
        .filter_map(|file| Some((file.file_name()?.to_str()?.to_owned(), file)))
        .collect())
}

/// The saved picture or page from which the puzzle was read, or else the one on which the round ended.
pub fn board(files: &[(String, PathBuf)]) -> Option<&Path> {
    let ending = |end: String| files.iter().find(|(name, _)| name.ends_with(&end)).map(|(_, path)| path.as_path());
    [BOARD_PICTURE.to_owned(), format!("-{}.html", SavedPage::BOARD), format!("{LAST_STAGE}.html")]
        .into_iter()
        .find_map(ending)
}

/// Of a round that looked for its board.
pub fn survey(files: &[(String, PathBuf)]) -> Result<Option<Survey>> {
    let Some((_, path)) = files.iter().find(|(name, _)| name == SURVEY) else { return Ok(None) };
    let scene: Scene =
        serde_json::from_slice(&fs::read(path)?).with_context(|| format!("cannot read {}", path.display()))?;
    anyhow::ensure!(scene.is_whole(), "{} is damaged", path.display());
    let pictures = files
        .iter()
        .filter_map(|(name, path)| Some((name.strip_prefix(PART)?.strip_suffix(".png")?.parse().ok()?, path)));
    let pictures = pictures.map(|(part, path)| anyhow::Ok((part, Picture::decode(&fs::read(path)?)?.into())));
    Ok(Some(Survey { scene: scene.into(), pictures: pictures.try_collect()? }))
}

fn shelf(settings: &Settings, target: Target) -> Result<PathBuf> {
    Ok(settings.data_dir()?.join("pages").join(target.to_string()))
}

/// Drops the oldest snapshots until the rest are no more than `count`, and fit in `bytes`.
fn make_room(shelf: &Path, count: usize, bytes: u64) {
    let mut used = 0;
    for (newer, folder) in
        children(shelf).into_iter().filter(|path| path.is_dir() && !path.join(LASTING).exists()).rev().enumerate()
    {
        used += children(&folder).iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum::<u64>();
        if newer >= count || used > bytes {
            fs::remove_dir_all(folder).ok();
        }
    }
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).sorted().collect()
}
