//! What is known of a board so far, what follows from it, and how to take a guess back.
//!
//! Three rules do all the work. A side has a wire exactly if the neighbour's facing side has one. No
//! wire joins two tiles that are joined already, as that would close a loop. And no group of joined
//! tiles runs out of undecided sides before it holds every tile, as it would be an island.

use super::{Board, Side, Tile};

/// All that is known of one tile.
#[derive(Debug, Clone, Copy)]
struct Node {
    /// A bit for each number of turns that is still possible.
    turns: u8,
    /// The sides that are decided, and those of them that have a wire.
    decided: u8,
    wired: u8,
    /// Towards the tile that stands for its group. The other fields count only in that one.
    parent: u32,
    size: u32,
    open_sides: u32,
}

/// A rule is broken at this tile.
pub(super) struct Clash(pub usize);

pub(super) struct Network<'a> {
    tiles: &'a [Tile],
    neighbours: Vec<[Option<u32>; 4]>,
    /// How many tiles have wires.
    members: u32,
    nodes: Vec<Node>,
    /// Each change's tile, and what it replaced.
    history: Vec<(u32, Node)>,
    queue: Vec<u32>,
    /// The sum of each tile's fewest possible turns.
    pub least_turns: usize,
    /// How many times a tile has been looked at.
    pub work: usize,
}

impl<'a> Network<'a> {
    pub fn new(board: &'a Board) -> Result<Self, Clash> {
        let (tiles, numbers) = (&board.tiles[..], 0..board.tiles.len());
        let around = |tile| Side::ALL.map(|side| board.neighbour(tile, side).map(|other| other as u32));
        let neighbours: Vec<_> = numbers.clone().map(around).collect();
        let nodes = numbers.clone().map(|tile| {
            let decided = Side::ALL.iter().filter(|&&side| neighbours[tile][side as usize].is_none());
            let decided: u8 = decided.map(|side| side.bit()).sum();
            let distinct = (0..4).filter(|&turns| tiles[tile].turns_to(tiles[tile].turned(turns)) == Some(turns));
            let (turns, open_sides) = (distinct.map(|turns| 1 << turns).sum(), 4 - decided.count_ones());
            Node { turns, decided, wired: 0, parent: tile as u32, size: 1, open_sides }
        });
        let mut network = Self {
            tiles,
            nodes: nodes.collect(),
            neighbours,
            members: tiles.iter().filter(|tile| tile.0 != 0).count() as u32,
            history: Vec::new(),
            queue: numbers.map(|tile| tile as u32).collect(),
            least_turns: 0,
            work: 0,
        };
        network.propagate().map(|()| network)
    }

    /// The numbers of turns that are still possible, fewest first.
    pub fn options(&self, tile: usize) -> impl Iterator<Item = u8> + use<> {
        let possible = self.nodes[tile].turns;
        (0..4).filter(move |turns| possible >> turns & 1 == 1)
    }

    pub fn is_settled(&self, tile: usize) -> bool {
        self.nodes[tile].turns.is_power_of_two()
    }

    /// How many undecided sides its group has.
    pub fn ways_out(&self, tile: usize) -> u32 {
        self.nodes[self.group(tile)].open_sides
    }

    pub fn moment(&self) -> usize {
        self.history.len()
    }

    pub fn go_back_to(&mut self, moment: usize) {
        self.queue.clear();
        while self.history.len() > moment {
            let (tile, node) = self.history.pop().expect("longer than moment");
            self.replace(tile as usize, node);
        }
    }

    pub fn assume(&mut self, tile: usize, turns: u8) -> Result<(), Clash> {
        self.restrict(tile, 1 << turns)
    }

    pub fn rule_out(&mut self, tile: usize, turns: u8) -> Result<(), Clash> {
        self.restrict(tile, !(1 << turns))
    }

    fn restrict(&mut self, tile: usize, allowed: u8) -> Result<(), Clash> {
        self.change(tile, |node| node.turns &= allowed);
        self.queue.push(tile as u32);
        self.propagate()
    }

    fn propagate(&mut self) -> Result<(), Clash> {
        while let Some(tile) = self.queue.pop() {
            self.revise(tile as usize)?;
        }
        Ok(())
    }

    fn revise(&mut self, tile: usize) -> Result<(), Clash> {
        self.work += 1;
        let Node { turns: before, decided, wired, .. } = self.nodes[tile];
        let (mut possible, mut always, mut ever) = (0, 15, 0);
        for turns in self.options(tile) {
            let Tile(wires) = self.tiles[tile].turned(turns);
            if wires & decided == wired {
                (possible, always, ever) = (possible | 1 << turns, always & wires, ever | wires);
            }
        }
        if possible == 0 {
            return Err(Clash(tile));
        } else if possible != before {
            self.change(tile, |node| node.turns = possible);
        }
        for side in Side::ALL {
            if (always | !ever) & !self.nodes[tile].decided & side.bit() != 0 {
                self.decide(tile, side, always & side.bit() != 0)?;
            }
        }
        Ok(())
    }

    fn decide(&mut self, tile: usize, side: Side, has_wire: bool) -> Result<(), Clash> {
        let other = self.neighbours[tile][side as usize].expect("a side with no neighbour is decided") as usize;
        let mut groups = [self.group(tile), self.group(other)];
        for (end, side, group) in [(tile, side, groups[0]), (other, side.opposite(), groups[1])] {
            self.change(end, |node| {
                node.decided |= side.bit();
                node.wired |= side.bit() * u8::from(has_wire);
            });
            self.change(group, |node| node.open_sides -= 1);
        }
        self.queue.push(other as u32);
        if has_wire {
            if groups[0] == groups[1] {
                return Err(Clash(tile));
            }
            groups.sort_by_key(|&group| self.nodes[group].size);
            let (Node { size, open_sides, .. }, larger) = (self.nodes[groups[0]], groups[1]);
            self.change(groups[0], |node| node.parent = larger as u32);
            self.change(larger, |node| (node.size, node.open_sides) = (node.size + size, node.open_sides + open_sides));
            groups[0] = larger;
        }
        let is_island = |&group: &usize| {
            self.nodes[group].open_sides == 0 && self.nodes[group].size < self.members && self.tiles[group].0 != 0
        };
        if groups.iter().any(is_island) { Err(Clash(tile)) } else { Ok(()) }
    }

    fn group(&self, mut tile: usize) -> usize {
        while self.nodes[tile].parent as usize != tile {
            tile = self.nodes[tile].parent as usize;
        }
        tile
    }

    fn change(&mut self, tile: usize, change: impl FnOnce(&mut Node)) {
        let mut node = self.nodes[tile];
        self.history.push((tile as u32, node));
        change(&mut node);
        self.replace(tile, node);
    }

    fn replace(&mut self, tile: usize, node: Node) {
        let fewest = |node: Node| node.turns.trailing_zeros() as usize;
        self.least_turns = self.least_turns + fewest(node) - fewest(self.nodes[tile]);
        self.nodes[tile] = node;
    }
}
