//! What is known of a board so far, what follows from it, and how to take a guess back.
//!
//! Three rules do all the work. A side has a wire exactly if the neighbour's facing side has one. No
//! wire joins two tiles that are joined already, as that would close a loop. And no group of joined
//! tiles runs out of undecided sides before it holds every tile, as it would be an island.

use super::{
    Board, Side, Tile,
    groups::{Group, Groups},
    shape::{SHAPES, Shape, members},
};

/// All that is known of one tile.
#[derive(Debug, Clone, Copy)]
struct Node {
    tile: Tile,
    /// A bit for each number of turns that is still possible.
    turns: u8,
    /// The sides that are decided, and those of them that have a wire.
    decided: u8,
    wired: u8,
}

/// What it takes to go back.
#[derive(Debug, Clone, Copy)]
enum Change {
    Narrowed { tile: u32, before: u8 },
    Decided { tile: u32, side: Side, has_wire: bool, leaders: [u32; 2] },
}

/// A rule is broken at this tile.
pub(super) struct Clash(pub usize);

pub(super) struct Network {
    shapes: &'static [Shape; 16],
    /// A side with no neighbour is decided from the start, and its entry is never used.
    neighbours: Vec<[u32; 4]>,
    /// How many tiles have wires.
    wired_tiles: u32,
    nodes: Vec<Node>,
    groups: Groups,
    history: Vec<Change>,
    queue: Vec<u32>,
    /// The sum of each tile's fewest possible turns.
    pub least_turns: usize,
    /// How many times a tile has been looked at.
    pub work: usize,
}

impl Network {
    pub fn new(board: &Board) -> Result<Self, Clash> {
        let (shapes, count) = (&*SHAPES, board.tiles.len());
        let (mut neighbours, mut nodes) = (vec![[0; 4]; count], Vec::with_capacity(count));
        for (number, &tile) in board.tiles.iter().enumerate() {
            let mut decided = 0;
            for side in Side::ALL {
                match board.neighbour(number, side) {
                    Some(other) => neighbours[number][side as usize] = other as u32,
                    None => decided |= side.bit(),
                }
            }
            nodes.push(Node { tile, turns: shapes[usize::from(tile.0)].distinct, decided, wired: 0 });
        }
        let mut network = Self {
            shapes,
            neighbours,
            wired_tiles: board.tiles.iter().filter(|tile| tile.0 != 0).count() as u32,
            groups: Groups::new(nodes.iter().map(|node| (node.tile, 4 - node.decided.count_ones()))),
            nodes,
            history: Vec::with_capacity(4 * count),
            queue: (0..count as u32).collect(),
            least_turns: 0,
            work: 0,
        };
        network.propagate().map(|()| network)
    }

    /// The numbers of turns that are still possible, fewest first.
    pub fn options(&self, tile: usize) -> impl Iterator<Item = u8> + use<> {
        members(self.nodes[tile].turns)
    }

    pub fn is_settled(&self, tile: usize) -> bool {
        self.nodes[tile].turns.is_power_of_two()
    }

    /// How many undecided sides its group has.
    pub fn ways_out(&self, tile: usize) -> u32 {
        self.groups.led_by(self.groups.leader(tile)).open_sides
    }

    pub fn moment(&self) -> usize {
        self.history.len()
    }

    pub fn go_back_to(&mut self, moment: usize) {
        self.queue.clear();
        while self.history.len() > moment {
            match self.history.pop().expect("longer than moment") {
                Change::Narrowed { tile, before } => self.set_turns(tile as usize, before),
                Change::Decided { tile, side, has_wire, leaders } => {
                    let leaders = leaders.map(|leader| leader as usize);
                    if has_wire {
                        self.groups.part(leaders);
                    }
                    self.groups.reopen_sides(leaders);
                    self.toggle(tile as usize, side, has_wire);
                }
            }
        }
    }

    pub fn assume(&mut self, tile: usize, turns: u8) -> Result<(), Clash> {
        self.restrict(tile, 1 << turns)
    }

    pub fn rule_out(&mut self, tile: usize, turns: u8) -> Result<(), Clash> {
        self.restrict(tile, !(1 << turns))
    }

    /// Rules out the turns whose own wires would close a loop or make an island, which shows without trying them.
    pub fn glance_at(&mut self, tile: usize) -> Result<(), Clash> {
        let (node, own) = (self.nodes[tile], self.groups.leader(tile));
        let beyond = self.neighbours[tile].map(|other| self.groups.leader(other as usize));
        let breaks_rule = |&turns: &u8| {
            let (Group { mut size, mut loose_ends, .. }, mut joined) = (self.groups.led_by(own), [own; 4]);
            for side in members(node.tile.turned(turns).0 & !node.decided).map(usize::from) {
                if joined.contains(&beyond[side]) {
                    return true;
                }
                let group = self.groups.led_by(beyond[side]);
                (joined[side], size, loose_ends) = (beyond[side], size + group.size, loose_ends + group.loose_ends - 2);
            }
            loose_ends == 0 && size < self.wired_tiles
        };
        match self.options(tile).filter(breaks_rule).map(|turns| 1 << turns).sum::<u8>() {
            0 => Ok(()),
            ruled_out => self.restrict(tile, !ruled_out),
        }
    }

    fn restrict(&mut self, tile: usize, allowed: u8) -> Result<(), Clash> {
        self.narrow(tile, self.nodes[tile].turns & allowed);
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
        let Node { tile: Tile(wires), turns: before, decided, wired } = self.nodes[tile];
        let shape = &self.shapes[usize::from(wires)];
        let possible = before & shape.wiring[usize::from(wired)] & shape.avoiding[usize::from(decided & !wired)];
        if possible == 0 {
            return Err(Clash(tile));
        } else if possible != before {
            self.narrow(tile, possible);
        }
        let (always, ever) = (shape.always[usize::from(possible)], shape.ever[usize::from(possible)]);
        for side in members((always | !ever) & !decided & 15).map(|side| Side::ALL[usize::from(side)]) {
            // Where edges join, a tile can be its own neighbour, and one side decides another.
            if self.nodes[tile].decided & side.bit() == 0 {
                self.decide(tile, side, always & side.bit() != 0)?;
            }
        }
        Ok(())
    }

    fn decide(&mut self, tile: usize, side: Side, has_wire: bool) -> Result<(), Clash> {
        let other = self.neighbours[tile][side as usize];
        let mut leaders = [self.groups.leader(tile), self.groups.leader(other as usize)];
        if has_wire && leaders[0] == leaders[1] {
            return Err(Clash(tile));
        }
        let change = Change::Decided { tile: tile as u32, side, has_wire, leaders: leaders.map(|own| own as u32) };
        self.history.push(change);
        self.queue.push(other);
        self.toggle(tile, side, has_wire);
        self.groups.close_sides(leaders);
        if has_wire {
            leaders = [self.groups.join(leaders); 2];
        }
        let is_island = |leader: usize| {
            let Group { size, open_sides, .. } = self.groups.led_by(leader);
            open_sides == 0 && size < self.wired_tiles && self.nodes[leader].tile.0 != 0
        };
        if leaders.into_iter().any(is_island) { Err(Clash(tile)) } else { Ok(()) }
    }

    /// Marks a side and the one that faces it as decided, or unmarks them.
    fn toggle(&mut self, tile: usize, side: Side, has_wire: bool) {
        for (end, side) in [(tile, side), (self.neighbours[tile][side as usize] as usize, side.opposite())] {
            self.nodes[end].decided ^= side.bit();
            self.nodes[end].wired ^= side.bit() * u8::from(has_wire);
        }
    }

    fn narrow(&mut self, tile: usize, turns: u8) {
        self.history.push(Change::Narrowed { tile: tile as u32, before: self.nodes[tile].turns });
        self.set_turns(tile, turns);
    }

    fn set_turns(&mut self, tile: usize, turns: u8) {
        let before = std::mem::replace(&mut self.nodes[tile].turns, turns);
        self.least_turns = self.least_turns + turns.trailing_zeros() as usize - before.trailing_zeros() as usize;
    }
}
