//! Tiles, and which of them are neighbours.

/// Its number is that of its bit in a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Right,
    Up,
    Left,
    Down,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    pub fn bit(self) -> u8 {
        1 << self as u8
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// A bit for each side that has a wire.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tile(pub u8);

impl Tile {
    pub fn has(self, side: Side) -> bool {
        self.0 & side.bit() != 0
    }

    /// By this many clockwise quarter turns.
    pub fn turned(self, turns: u8) -> Self {
        Self((self.0 | self.0 << 4) >> (turns % 4) & 15)
    }

    /// The fewest that make it `other`. `None` if that has another shape.
    pub fn turns_to(self, other: Self) -> Option<u8> {
        (0..4).find(|&turns| self.turned(turns) == other)
    }
}

/// A grid of up to 250,000 tiles. It displays as a Net game ID, such as `5x5w:e72bv…`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub(crate) width: usize,
    pub(crate) tiles: Vec<Tile>,
    /// Opposite edges join.
    pub(super) wraps: bool,
    /// For each tile, the bits of its right and lower sides, where they are blocked.
    pub(super) barriers: Vec<u8>,
}

impl Board {
    /// With no barrier, and edges that do not join.
    pub(crate) fn plain(width: usize, tiles: Vec<Tile>) -> Self {
        Self { width, wraps: false, barriers: vec![0; tiles.len()], tiles }
    }

    /// In tiles.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In tiles.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    pub(crate) fn size(&self) -> String {
        format!("{}x{}", self.width, self.height())
    }

    /// The tile that a wire on this side would reach.
    pub(crate) fn neighbour(&self, tile: usize, side: Side) -> Option<usize> {
        let (width, count, column) = (self.width, self.tiles.len(), tile % self.width);
        let (other, is_edge) = match side {
            Side::Right if column + 1 == width => (tile - column, true),
            Side::Right => (tile + 1, false),
            Side::Left if column == 0 => (tile + width - 1, true),
            Side::Left => (tile - 1, false),
            Side::Down if tile + width >= count => (column, true),
            Side::Down => (tile + width, false),
            Side::Up if tile < width => (tile + count - width, true),
            Side::Up => (tile - width, false),
        };
        let is_blocked = self.barriers[tile] & side.bit() != 0 || self.barriers[other] & side.opposite().bit() != 0;
        (!is_blocked && (self.wraps || !is_edge)).then_some(other)
    }

    /// The clockwise quarter turns that make each tile as it is in `goal`. `None` if that has other tiles.
    pub(crate) fn clicks_to(&self, goal: &Self) -> Option<Vec<u8>> {
        let clicks = self.tiles.iter().zip(&goal.tiles).map(|(tile, &wanted)| tile.turns_to(wanted));
        (self.size() == goal.size()).then(|| clicks.collect())?
    }
}
