//! What a game supplies to be played in a browser.

use std::fmt::Display;

use async_trait::async_trait;

use super::{Halt, Opening, Round, Verdict};

#[async_trait]
pub(crate) trait Player: Send + Sync {
    /// What a round asks the site for, such as a size or a level. The ledger has it as it prints.
    type Variant: Display + Send + Sync;

    /// The name of its way of playing, for the ledger.
    fn strategy(&self) -> &'static str;

    async fn play(&self, variant: &Self::Variant, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt>;
}

/// Any player, with the variants that it is to play in turn, without end. `turn` counts the rounds from 0.
#[async_trait]
pub trait Rotation: Send + Sync {
    fn strategy(&self) -> &'static str;

    fn variant_name(&self, turn: usize) -> String;

    async fn play(&self, turn: usize, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt>;
}

/// There must be a variant.
pub(crate) fn rotation<P: Player + 'static>(player: P, variants: Vec<P::Variant>) -> Box<dyn Rotation> {
    Box::new(InTurn { player, variants })
}

struct InTurn<P: Player> {
    player: P,
    variants: Vec<P::Variant>,
}

impl<P: Player> InTurn<P> {
    fn variant(&self, turn: usize) -> &P::Variant {
        &self.variants[turn % self.variants.len()]
    }
}

#[async_trait]
impl<P: Player> Rotation for InTurn<P> {
    fn strategy(&self) -> &'static str {
        self.player.strategy()
    }

    fn variant_name(&self, turn: usize) -> String {
        self.variant(turn).to_string()
    }

    async fn play(&self, turn: usize, round: &mut Round<'_>, opening: Opening) -> Result<Verdict, Halt> {
        self.player.play(self.variant(turn), round, opening).await
    }
}
