//! Looking at a board that has been found, and at what the page says meanwhile.

use std::{collections::HashSet, ops::Deref, sync::Arc, time::Duration};

use async_trait::async_trait;
use itertools::Itertools;

use super::{
    config::Config,
    controls::{Control, Controls},
    cover,
    find::{captions, picture_of},
    gates::Gates,
    recipe::Recipe,
};
use crate::{
    browser::{Action, Button, Pace, Target},
    puzzles::Cell,
    settings::Deadlines,
    sites::{
        Halt, Round,
        round::{Entry, Phrases, Sight, View},
    },
    vision::{Area, Scene, SeenBoard, rect},
};

/// In words. A longer line that is there from the start tells the rules, and not that the page chatters.
const LONGEST_STATUS: usize = 7;

/// How long a board may be out of sight.
const PATIENCE: Duration = Duration::from_millis(1500);

pub(super) type Play<'r, 'a> = Entry<'r, 'a, PageView<'r>>;

/// The board at one moment.
#[derive(Clone)]
pub(super) struct Seen {
    board: SeenBoard,
    /// Its cells look as they did at the look before.
    pub is_still: bool,
}

impl Deref for Seen {
    type Target = SeenBoard;

    fn deref(&self) -> &SeenBoard {
        &self.board
    }
}

impl Seen {
    pub fn target(&self, cell: Cell) -> Target {
        Target::in_scene(&self.scene, self.holder, rect::middle(self.cells[cell]))
    }

    pub fn click(&self, cell: Cell) -> Action {
        Action::click(self.target(cell))
    }

    pub fn shift_click(&self, cell: Cell) -> Action {
        Action::ShiftClick(self.target(cell))
    }

    pub fn right_click(&self, cell: Cell) -> Action {
        Action::Click(self.target(cell), Button::Right)
    }
}

/// What a game needs of each look.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    /// A picture, even of a board of elements, with the pointer out of the way.
    pub looks: bool,
    /// It takes a thousand moves, so all else is left out.
    pub speed: bool,
    /// Its board gains rows.
    pub growth: bool,
    /// It is answered all at once, so that "wrong" is a verdict and not the reply to one move.
    pub one_answer: bool,
}

pub(super) struct PageView<'c> {
    pub config: &'c Config,
    /// What the page had before, and what has been learned of it since.
    pub recipe: Recipe,
    pub needs: Needs,
    /// Whether to read what is written in a drawn board's picture, which is slow.
    pub reads_captions: bool,
    /// Those that were taken for its controls.
    pub controls: Vec<Control>,
    /// How long the board took to find.
    pub finding: Duration,
    /// As it was last seen.
    pub board: SeenBoard,
    pub scene: Arc<Scene>,
    pub gates: Gates,
    first: SeenBoard,
    captions: Vec<(usize, Area, String)>,
    /// What was written before any move, in elements and in the picture.
    rules: HashSet<String>,
    first_captions: Option<Vec<String>>,
}

impl<'c> PageView<'c> {
    pub fn new(config: &'c Config, recipe: Recipe, board: SeenBoard, needs: Needs, finding: Duration) -> Self {
        let lines = board.scene.lines().into_iter().map(|line| line.text);
        Self {
            config,
            recipe,
            needs,
            finding,
            reads_captions: false,
            controls: Vec::new(),
            scene: Arc::clone(&board.scene),
            first: board.clone(),
            captions: Vec::new(),
            rules: lines.filter(|text| text.split(' ').count() > LONGEST_STATUS).collect(),
            first_captions: None,
            gates: Gates::default(),
            board,
        }
    }

    /// At the last look.
    pub fn all_controls(&self) -> Controls {
        Controls::of(&self.scene, &self.captions)
    }

    async fn new_captions(&mut self, board: Option<&SeenBoard>) -> Result<Vec<String>, Halt> {
        let in_picture = |board: &SeenBoard| {
            captions(Vec::from_iter(
                board.picture.clone().filter(|_| !board.is_of_elements()).map(|own| (board.holder, own)),
            ))
        };
        let Some(board) = board.filter(|_| self.reads_captions) else { return Ok(Vec::new()) };
        if self.first_captions.is_none() {
            self.first_captions = Some(in_picture(&self.first).await?.into_iter().map(|own| own.2).collect());
        }
        self.captions = in_picture(board).await?;
        let (phrases, old) = (self.phrases(), self.first_captions.iter().flatten().collect_vec());
        let old = old.into_iter().filter_map(|letters| phrases.in_letters(letters)).collect_vec();
        Ok(self
            .captions
            .iter()
            .filter_map(|own| phrases.in_letters(&own.2))
            .filter(|own| !old.contains(own))
            .map(str::to_owned)
            .collect())
    }

    fn phrases(&self) -> Phrases {
        self.config.phrases.with_losses(if self.needs.one_answer { &self.config.wrong_words.0 } else { &[] })
    }
}

#[async_trait]
impl View for PageView<'_> {
    type Board = Seen;

    async fn look(&mut self, round: &mut Round<'_>) -> Result<Sight<Seen>, Halt> {
        let page = round.site.page;
        if self.needs.speed {
            page.skip_animations().await?;
        } else if self.needs.looks {
            page.perform(&[Action::ParkPointer], Pace::default()).await?;
        }
        self.scene = Arc::new(page.scene(self.needs.speed).await?);
        let mut board = self.board.again(&self.scene, self.needs.growth);
        if let Some(own) = board.take_if(|own| own.is_drawn || self.needs.looks) {
            board = picture_of(page, &self.scene, own.holder).await?.map(|picture| own.with_picture(picture));
        }

        // A button that offers another game may say "Try again" after a win.
        let is_offer = |text: &str, part: usize| {
            self.scene.parts[part].is_pressable && self.config.labels.start.place_of(text).is_some()
        };
        let lines = self
            .scene
            .lines()
            .into_iter()
            .filter(|line| line.is_clear && !self.rules.contains(&line.text) && !is_offer(&line.text, line.part));
        let alerts = self.scene.alerts.iter().skip(self.first.scene.alerts.len()).cloned();
        let mut lines = lines.map(|line| line.text).chain(alerts).collect_vec();
        lines.extend(self.new_captions(board.as_ref()).await?);
        let mut said = self.phrases().in_scene(&self.scene, &lines);
        if self.needs.one_answer && !said.has_praise() {
            said = self.phrases().with_losses(&self.config.retry_words.0).in_scene(&self.scene, &lines);
        }

        let seen = board.map(|board| {
            let is_still = board
                .looks()
                .values()
                .iter()
                .zip(self.board.looks().values())
                .all(|(own, earlier)| own.change(earlier) < 0.1);
            self.board = board.clone();
            Seen { is_still, board }
        });
        Ok(Sight { board: seen, said })
    }

    /// A dialog may come up at any time.
    async fn prepare(&mut self, round: &mut Round<'_>) -> Result<(), Halt> {
        cover::close(self, round).await
    }

    fn patience(&self, _: &Deadlines) -> Duration {
        PATIENCE
    }

    fn no_board(&self) -> Halt {
        Halt::Page("the board has gone from the page".into())
    }

    fn no_verdict(&self) -> Halt {
        Halt::Page(
            "the board cannot be seen to be finished, and nothing new on the page has any of sites.page.won_words"
                .into(),
        )
    }
}
