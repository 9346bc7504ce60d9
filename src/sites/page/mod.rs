//! Any page: find the board, work out the controls, and play, all by looking.
//!
//! ```text
//! survey → find → start → probe → play → verdict → remember
//! ```

mod bank;
mod cages;
mod config;
mod controls;
mod cover;
mod find;
mod finish;
mod gates;
mod guess;
mod keys;
mod margins;
mod marks;
mod mines;
mod read;
mod recipe;
mod signs;
mod start;
mod twenty48;
mod view;
mod wordle;
mod words;

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::Arc,
};

use itertools::Itertools;
use serde_json::Value;
use url::Url;

pub use self::config::Config;
pub(super) use self::margins::without_clue_cells;
use self::{
    controls::is_label,
    find::{Search, Wanted},
    finish::Standing,
    gates::Gates,
    read::{Found, READERS, Task},
    recipe::Recipe,
    start::Start,
    view::{Needs, PageView, Play, Seen},
};
use super::{
    Halt, Opening, Phase, Player, Round, Verdict,
    round::{Dealt, End, Entry, Goal},
};
use crate::vision::{Area, Colour, Rect, Scene, SeenBoard, rect, scene::Survey};

/// Of the frames that a snapshot's picture has around what was taken for the board, and for its controls.
const BOARD_COLOUR: Colour = Colour([230, 0, 120]);
const CONTROL_COLOUR: Colour = Colour([0, 110, 255]);

/// The cells of the largest board, for which an answer is held longest.
const LARGEST_BOARD: f64 = 625.0;

pub fn games() -> impl Iterator<Item = &'static str> {
    READERS.iter().map(|&(game, _)| game)
}

/// The game that a saved survey shows, and its puzzle if the board has one before it is played.
pub async fn read_survey(
    config: &Config,
    survey: Survey,
    only: Option<&str>,
) -> Result<Option<(&'static str, Option<Value>)>, Halt> {
    let wanted = Wanted::new(only, "", config, &survey.scene);
    Ok(Search::make(None, survey, &wanted).await?.found.map(|found| (found.game, found.puzzle)))
}

pub struct PagePlayer {
    config: Config,
    /// The only one to look for.
    game: Option<&'static str>,
    /// The page's recipe, and its address.
    recipe: Option<(PathBuf, Url)>,
}

impl PagePlayer {
    pub fn new(config: Config, page: &Url, game: Option<&'static str>, data_dir: &Path) -> anyhow::Result<Self> {
        let path = Recipe::path(data_dir, page);
        Recipe::load(&path)?;
        Ok(Self { config, game, recipe: Some((path, page.clone())) })
    }

    /// For a game that has a site, but no player of its own.
    pub fn of_site(config: Config, game: &'static str) -> Self {
        Self { config, game: Some(game), recipe: None }
    }

    async fn play_board(
        &self,
        round: &mut Round<'_>,
        dealt: Dealt,
        found: Found,
        recipe: &mut Recipe,
    ) -> Result<Verdict, Halt> {
        let (Found { game, board, task, puzzle }, none) = (found, Needs::default());
        let ((rows, columns), notes) = (board.cells.size(), round.notes());
        (notes.game, notes.variant, notes.puzzle) = (Some(game), format!("{rows}x{columns}"), puzzle);
        notes.strategy =
            if board.is_of_elements() || !board.is_drawn && board.picture.is_none() { "elements" } else { "pixels" };
        let needs = match task {
            Task::Signs(_) => Needs { one_answer: true, ..none },
            Task::Marks(..) => Needs { one_answer: true, looks: true, ..none },
            Task::Words(_) | Task::Mines => Needs { looks: true, ..none },
            Task::Wordle => Needs { looks: true, growth: true, ..none },
            Task::Tiles => Needs { speed: true, ..none },
        };
        let view = PageView::new(
            &self.config,
            recipe.clone(),
            if needs.speed { board.pinned() } else { board },
            needs,
            round.time_since_opening(),
        );
        let mut play = Entry::of_turns(round, dealt, view, self.config.paces.clone());
        play.findings = format!("found a {rows}x{columns} board of {game}");
        let ended = End::of(match task {
            Task::Signs(answer) => signs::play(&mut play, answer).await,
            Task::Marks(marking) => marks::play(&mut play, marking).await,
            Task::Words(hunt) => words::play(&mut play, hunt).await,
            Task::Wordle => wordle::play(&mut play).await,
            Task::Tiles => twenty48::play(&mut play).await,
            Task::Mines => mines::play(&mut play).await,
        });
        let PageView { recipe: learned, board, controls, .. } = play.view;
        *recipe = learned;
        if !ended.as_ref().is_ok_and(Verdict::is_win) {
            mark(play.round, &board.scene, &[&board], controls.iter().map(|own| own.rect).collect()).await;
        }
        ended
    }

    /// A failed round leaves a recipe only where there is none, for the user to fill in.
    fn remember(&self, before: &Recipe, recipe: &Recipe, ended: Result<Verdict, Halt>) -> Result<Verdict, Halt> {
        let Some((path, page)) = &self.recipe else { return ended };
        let is_stuck = matches!(ended, Err(Halt::Page(_) | Halt::Unsolved(_)));
        let saved = match &ended {
            Ok(_) if recipe != before => recipe.save(path, page),
            _ if is_stuck && !path.exists() => Recipe { input: String::new(), ..recipe.clone() }.save(path, page),
            _ => Ok(()),
        };
        if let Err(error) = saved {
            tracing::warn!("cannot write the recipe {}: {error:#}", path.display());
        }
        let with_recipe = |why: String| format!("{why} (recipe {})", path.display());
        ended.map_err(|halt| match halt {
            Halt::Page(why) => Halt::Page(with_recipe(why)),
            Halt::Unsolved(why) => Halt::Unsolved(with_recipe(why)),
            other => other,
        })
    }
}

#[async_trait::async_trait]
impl Player for PagePlayer {
    /// The size to ask a site for. That of any other page is known only once its board is found.
    type Variant = String;

    fn strategy(&self) -> &'static str {
        "elements"
    }

    async fn play(&self, size: &String, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        let loaded = self.recipe.as_ref().map(|(path, _)| Recipe::load(path)).transpose();
        let before = loaded.map_err(|why| Halt::Unsolved(format!("{why:#}")))?.unwrap_or_default();
        round
            .site
            .open_anew(&self.recipe.as_ref().map_or_else(|| format!("?size={size}"), |(_, page)| page.to_string()))
            .await?;
        round.site.page.forget_alerts().await?;
        round.phase(Phase::Read);
        let mut start =
            Start { config: &self.config, recipe: &before, only: self.game, gates: Gates::default(), search: None };
        let (found, mut recipe) = (start.find_board(round).await, before.clone());
        let ended = match found {
            Ok(found) => {
                // A dialog that comes only on a first visit is still worth knowing. A mere place is not, as
                // anything may be there next time.
                let steps = start.gates.taken.into_iter().filter(|step| is_label(step));
                recipe.start = before.start.iter().cloned().chain(steps).unique().collect();
                recipe.game = found.game.to_owned();
                let dealt = round.deal(opening);
                round.begin_reading().await?;
                self.play_board(round, dealt, found, &mut recipe).await
            }
            Err(halt) => {
                if let Some(search) = &start.search {
                    mark(round, &search.scene, &Vec::from_iter(&search.boards), Vec::new()).await;
                }
                Err(halt)
            }
        };
        self.remember(&before, &recipe, ended)
    }
}

/// Gives the round's snapshot a picture of the page with frames around the cells and the controls.
async fn mark(round: &mut Round<'_>, scene: &Scene, boards: &[&SeenBoard], controls: Vec<Rect>) {
    let Ok(Some(picture)) = find::picture_of(round.site.page, scene, 0).await else { return };
    let mut picture = Arc::unwrap_or_clone(picture);
    let cells = boards.iter().flat_map(|board| board.cells.values()).map(|&own| (own, BOARD_COLOUR));
    for (own, colour) in cells.chain(controls.into_iter().map(|own| (rect::grown(own, 3.0), CONTROL_COLOUR))) {
        picture.outline(Area::of(own), colour);
    }
    round.keep_findings(picture);
}

/// The probe is over. In the way that the recipe had, it took no time but that of moves which had to be made.
fn note_input(play: &mut Play<'_, '_>, way: impl Display) {
    let was_known = std::mem::replace(&mut play.view.recipe.input, way.to_string()) == way.to_string();
    let spent = if was_known { play.view.finding } else { play.round.time_since_opening() };
    play.round.notes().add_to_details("input", way.to_string());
    play.round.notes().add_to_details("finding_ms", spent.as_millis() as u64);
}

/// The entry loop, for a board that `judge` can tell to be whole.
async fn fill_in<'r>(
    play: &mut Play<'r, '_>,
    goal: &mut impl Goal<Seen>,
    board: Seen,
    judge: impl Fn(&Seen) -> Standing + Send + Sync + 'r,
) -> Result<Option<Seen>, End> {
    let bulk = board.cells.values().len() as f64 / LARGEST_BOARD;
    play.fill_in(goal, board, bulk, move |board| Standing::allows_win(board.map(&judge))).await
}
