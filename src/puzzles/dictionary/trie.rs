//! How a trie is laid out and built. `src/build.rs` compiles this file too.

/// No board has room for more.
pub const LONGEST_WORD: usize = 128;

const ENDS_WORD: u32 = 1 << 26;

/// A [`Prefix`] as it is stored. The first is the empty one.
pub type Node = [u8; 8];

/// The start of some words.
#[derive(Debug, Clone, Copy, Default)]
pub struct Prefix {
    /// A bit for each letter that can follow, and [`ENDS_WORD`].
    next: u32,
    /// Where those longer prefixes are, side by side.
    first: u32,
}

impl Prefix {
    pub fn stored_in(node: Node) -> Self {
        let both = u64::from_le_bytes(node);
        Self { next: both as u32, first: (both >> 32) as u32 }
    }

    fn node(self) -> Node {
        (u64::from(self.next) | u64::from(self.first) << 32).to_le_bytes()
    }

    pub fn is_word(self) -> bool {
        self.next & ENDS_WORD != 0
    }

    /// The [`bit`] of each letter that can follow.
    pub fn next_letters(self) -> u32 {
        self.next & !ENDS_WORD
    }

    /// The node of the prefix that is longer by a letter that can follow.
    pub fn number_after(self, letter: u8) -> u32 {
        self.first + (self.next & (bit(letter) - 1)).count_ones()
    }
}

/// The low five bits of an ASCII letter are its place in the alphabet, in either case.
pub fn bit(letter: u8) -> u32 {
    1 << (letter.wrapping_sub(1) & 31)
}

pub fn is_plain(word: &str) -> bool {
    word.bytes().all(|letter| letter.is_ascii_alphabetic())
}

/// Of the plain words. It grows by a letter of every word at a time, which needs no sorting, and puts the short
/// prefixes, which searches visit most, side by side.
pub fn build(words: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Node> {
    // For each length from 1: those words' letters, and the node that each word has reached.
    let mut by_length = vec![(Vec::new(), Vec::new()); LONGEST_WORD];
    for word in words {
        let word = word.as_ref();
        if (1..=LONGEST_WORD).contains(&word.len()) && is_plain(word) {
            let (letters, reached) = &mut by_length[word.len() - 1];
            letters.extend_from_slice(word.as_bytes());
            reached.push(0);
        }
    }
    // Room that is never used costs nothing, and growing would copy.
    let mut nodes = Vec::with_capacity(1 + by_length.iter().map(|(letters, _)| letters.len()).sum::<usize>());
    nodes.push(Node::default());
    let (mut level, mut depth) = (0..1, 0);
    while !level.is_empty() {
        for ((letters, reached), length) in by_length.iter_mut().zip(1..).filter(|&(_, length)| length >= depth) {
            for (word, number) in letters.chunks_exact(length).zip(reached) {
                if depth > 0 {
                    *number = Prefix::stored_in(nodes[*number as usize]).number_after(word[depth - 1]);
                }
                let (node, next) = (&mut nodes[*number as usize], word.get(depth).copied().map_or(ENDS_WORD, bit));
                *node = Prefix { next: Prefix::stored_in(*node).next | next, first: 0 }.node();
            }
        }
        let mut end = level.end;
        for node in &mut nodes[level.clone()] {
            let prefix = Prefix { first: end as u32, ..Prefix::stored_in(*node) };
            (*node, end) = (prefix.node(), end + prefix.next_letters().count_ones() as usize);
        }
        nodes.resize(end, Node::default());
        (level, depth) = (level.end..end, depth + 1);
    }
    nodes.shrink_to_fit();
    nodes
}
