//! The groups of tiles that wires join so far. Each change can be taken back, the latest first.

use super::Tile;

#[derive(Debug, Clone, Copy)]
pub(super) struct Group {
    pub size: u32,
    /// The sides of its tiles that are not decided.
    pub open_sides: u32,
    /// The wires of its tiles that meet no other yet. It can fall below 0 on the way to a clash.
    pub loose_ends: i32,
}

/// A group goes by the number of one of its tiles, its leader.
pub(super) struct Groups {
    /// For each tile, one that is nearer to its leader.
    parents: Vec<u32>,
    by_leader: Vec<Group>,
}

impl Groups {
    /// Each tile by itself, with so many open sides.
    pub fn new(tiles: impl Iterator<Item = (Tile, u32)>) -> Self {
        let alone =
            |(tile, open_sides): (Tile, u32)| Group { size: 1, open_sides, loose_ends: tile.0.count_ones() as i32 };
        let by_leader: Vec<_> = tiles.map(alone).collect();
        Self { parents: (0..by_leader.len() as u32).collect(), by_leader }
    }

    pub fn leader(&self, mut tile: usize) -> usize {
        while self.parents[tile] as usize != tile {
            tile = self.parents[tile] as usize;
        }
        tile
    }

    pub fn led_by(&self, leader: usize) -> Group {
        self.by_leader[leader]
    }

    pub fn close_sides(&mut self, leaders: [usize; 2]) {
        leaders.into_iter().for_each(|leader| self.by_leader[leader].open_sides -= 1);
    }

    pub fn reopen_sides(&mut self, leaders: [usize; 2]) {
        leaders.into_iter().for_each(|leader| self.by_leader[leader].open_sides += 1);
    }

    /// By one wire. Returns the leader of both.
    pub fn join(&mut self, [one, other]: [usize; 2]) -> usize {
        let is_larger = self.by_leader[one].size > self.by_leader[other].size;
        let (leader, follower) = if is_larger { (one, other) } else { (other, one) };
        let (part, whole) = (self.by_leader[follower], &mut self.by_leader[leader]);
        whole.size += part.size;
        whole.open_sides += part.open_sides;
        whole.loose_ends += part.loose_ends - 2;
        self.parents[follower] = leader as u32;
        leader
    }

    /// Takes back the joining of these two.
    pub fn part(&mut self, [one, other]: [usize; 2]) {
        let (leader, follower) = if self.parents[other] as usize == one { (one, other) } else { (other, one) };
        let (part, whole) = (self.by_leader[follower], &mut self.by_leader[leader]);
        whole.size -= part.size;
        whole.open_sides -= part.open_sides;
        whole.loose_ends -= part.loose_ends - 2;
        self.parents[follower] = follower as u32;
    }
}
