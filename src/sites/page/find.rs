//! One look for a puzzle: in the page's elements first, and only then in its pictures, which cost more.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    bank::WordHunt,
    config::Config,
    read::{Context, Found, READERS},
};
use crate::{
    browser::{BrowserError, Page, Selector},
    puzzles::Budget,
    sites::{Halt, round::read_off_thread},
    vision::{Area, Picture, Scene, SeenBoard, print, scene::Survey},
};

/// Of the lattices of one source, so many of the largest are tried.
const MOST_BOARDS: usize = 8;
const MOST_PICTURES: usize = 4;

/// What one look has shown.
pub(super) struct Search {
    pub scene: Arc<Scene>,
    pub found: Option<Found>,
    /// The lattices that were tried.
    pub boards: Vec<SeenBoard>,
    /// Whether the user or the page names a game that is wanted.
    pub is_named: bool,
    pictures: Vec<(usize, Arc<Picture>)>,
}

/// The games to look for, each with whether it is named.
#[derive(Clone)]
pub(super) struct Wanted(Vec<(&'static str, bool)>);

impl Wanted {
    /// `only` is the user's choice, and `known` what the page had before.
    pub fn new(only: Option<&str>, known: &str, config: &Config, scene: &Scene) -> Self {
        let named = config.games_named(scene);
        let games = READERS.iter().map(|&(game, _)| game).filter(|&game| only.is_none_or(|only| only == game));
        Self(games.map(|game| (game, only.is_some() || game == known || named.contains(&game))).collect())
    }

    /// A board's own words are tried before its pixels.
    fn read(&self, board: &SeenBoard, budget: &Budget) -> Option<Found> {
        let drawn = board.picture.as_ref().map(|_| board.as_drawn());
        let readers =
            READERS.iter().filter_map(|&(game, reader)| Some((reader, self.0.iter().find(|own| own.0 == game)?.1)));
        readers.into_iter().find_map(|(reader, is_named)| {
            [Some(board), drawn.as_ref()]
                .into_iter()
                .flatten()
                .find_map(|board| reader(board, Context { is_named, budget }))
        })
    }

    pub fn read_any(&self, boards: &[SeenBoard], budget: &Budget) -> Option<Found> {
        boards.iter().take(MOST_BOARDS).find_map(|board| self.read(board, budget))
    }

    /// With the lattices that the picture has.
    pub fn read_drawn(
        &self,
        scene: &Arc<Scene>,
        holder: usize,
        picture: &Arc<Picture>,
        budget: &Budget,
    ) -> (Option<Found>, Vec<SeenBoard>) {
        let boards = scene.drawn_boards(holder, picture);
        let letters = || {
            WordHunt::read_drawn(scene, holder, picture, boards.first())
                .filter(|found| self.0.iter().any(|own| own.0 == found.game))
        };
        (self.read_any(&boards, budget).or_else(letters), boards)
    }
}

/// `None` if the part has gone.
pub(super) async fn picture_of(page: &Page, scene: &Scene, part: usize) -> Result<Option<Arc<Picture>>, BrowserError> {
    match page.picture(&Selector::of(&scene.path(part)), false).await {
        Err(BrowserError::Missing(_)) => Ok(None),
        picture => Ok(Some(Arc::new(picture?))),
    }
}

impl Search {
    /// Without a page, it has only the survey's own pictures to go by.
    pub async fn make(page: Option<&Page>, Survey { scene, pictures }: Survey, wanted: &Wanted) -> Result<Self, Halt> {
        let is_named = wanted.0.iter().any(|own| own.1);
        let mut search = Self { boards: scene.boards(), scene, found: None, is_named, pictures };
        // A row of keys is no board, but a row of five may be the first of a Wordle.
        search.boards.retain(|board| board.cells.width().min(board.cells.height()) > 2 || board.cells.width() == 5);
        search.boards.truncate(MOST_BOARDS);
        let boards = search.boards.clone();
        search.found = off_thread(wanted, move |wanted, budget| wanted.read_any(&boards, budget)).await?;
        for board in search.boards.clone().into_iter().filter(|board| board.cover().is_none()) {
            if search.found.is_none()
                && let Some(picture) = search.picture(page, board.holder).await?
            {
                search.found =
                    off_thread(wanted, move |wanted, budget| wanted.read(&board.with_picture(picture), budget)).await?;
            }
        }
        for holder in search.scene.pictures() {
            if search.found.is_none()
                && let Some(picture) = search.picture(page, holder).await?
            {
                let scene = Arc::clone(&search.scene);
                let (found, boards) =
                    off_thread(wanted, move |wanted, budget| wanted.read_drawn(&scene, holder, &picture, budget))
                        .await?;
                search.found = found;
                search.boards.extend(boards.into_iter().take(MOST_BOARDS));
            }
        }
        Ok(search)
    }

    pub fn survey(&self) -> Survey {
        Survey { scene: Arc::clone(&self.scene), pictures: self.pictures.clone() }
    }

    /// Each part is pictured once.
    async fn picture(&mut self, page: Option<&Page>, part: usize) -> Result<Option<Arc<Picture>>, BrowserError> {
        let is_new = self.pictures.iter().all(|own| own.0 != part);
        if let Some(page) = page
            && is_new
            && (self.pictures.len() < MOST_PICTURES || self.scene.parts[part].tag == "canvas")
        {
            self.pictures.extend(picture_of(page, &self.scene, part).await?.map(|picture| (part, picture)));
        }
        Ok(self.pictures.iter().find(|own| own.0 == part).map(|own| Arc::clone(&own.1)))
    }

    /// What is written in the pictures that a page draws itself, with the part that has each.
    pub async fn captions(&self) -> Result<Vec<(usize, Area, String)>, Halt> {
        let drawn = self.scene.pictures().into_iter().filter(|&part| self.scene.parts[part].tag != "svg").collect_vec();
        captions(self.pictures.iter().filter(|own| drawn.contains(&own.0)).cloned().collect()).await
    }
}

pub(super) async fn captions(pictures: Vec<(usize, Arc<Picture>)>) -> Result<Vec<(usize, Area, String)>, Halt> {
    let in_one = |(part, picture): (usize, Arc<Picture>)| {
        print::captions(&picture).into_iter().map(move |(area, letters)| (part, area, letters))
    };
    read_off_thread(move || pictures.into_iter().flat_map(in_one).collect()).await
}

/// Reading a board includes solving it. Its budget ends with the round, however that does.
async fn off_thread<T: Send + 'static>(
    wanted: &Wanted,
    read: impl FnOnce(&Wanted, &Budget) -> T + Send + 'static,
) -> Result<T, Halt> {
    let (wanted, (budget, _until_dropped)) = (wanted.clone(), Budget::cancellable());
    read_off_thread(move || read(&wanted, &budget)).await
}
