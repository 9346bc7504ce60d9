"""Makes the table of words and pairs that solves cryptograms, from CMU Sphinx's model of US English.

Usage: word_pairs.py en-us.lm.bin OUT. `make word-pairs` runs it. src/puzzles/cryptograms/english.rs has the format.
Sphinx's own converter fails on this model, so its file is read here.
"""

import math
import re
import struct
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

MOST_WORDS = 65_000
MOST_PAIRS = 500_000
STEPS_PER_NAT = 8

MARK = b"Trie Language Model\x03"
# Sphinx keeps logarithms to this base, and rounds those of pairs to so many levels.
BASE = 1.0001
LEVELS = 1 << 16


class Model:
    """The model's trie goes from a word to those that may come before it."""

    def __init__(self, file: bytes) -> None:
        if not file.startswith(MARK):
            raise ValueError("this is no Sphinx model of triples")
        count, _, triples = struct.unpack_from("<3I", file, len(MARK))
        start = len(MARK) + 16
        self.levels: list[float] = [BASE**level for level in struct.unpack_from(f"<{LEVELS}f", file, start)]
        start += 3 * 4 * LEVELS
        singles = list(struct.iter_unpack("<ffI", file[start : start + 12 * (count + 1)]))
        self.chances: list[float] = [BASE**log for log, _, _ in singles]
        self.starts: list[int] = [first for _, _, first in singles]
        self.packed = file[start + 12 * (count + 1) :]
        self.word_bits: int = count.bit_length()
        self.pair_bits: int = self.word_bits + 32 + triples.bit_length()
        words = file.rsplit(b"\0", count + 1)[1:-1]
        self.words = [word.decode("ascii", "replace") for word in words]

    def before(self, word: int) -> Iterator[tuple[int, float]]:
        """Each word that may come before one, with the chance that this one follows it."""
        for pair in range(self.starts[word], self.starts[word + 1]):
            byte, bit = divmod(pair * self.pair_bits, 8)
            bits = int.from_bytes(self.packed[byte : byte + 8], "little") >> bit
            yield bits % (1 << self.word_bits), self.levels[(bits >> (self.word_bits + 16)) % LEVELS]


def cost(chance: float) -> int:
    return max(0, min(255, round(-math.log(chance) * STEPS_PER_NAT)))


def main() -> None:
    model = Model(Path(sys.argv[1]).read_bytes())
    # One entry stands for both ends of a sentence.
    start, end = model.words.index("<s>"), model.words.index("</s>")
    model.chances[start] = model.chances[end]
    spelled = (word for word, text in enumerate(model.words) if re.fullmatch(r"[ai]|[a-z]+'?[a-z]+", text))
    kept = [end, *sorted(spelled, key=lambda word: -model.chances[word])[:MOST_WORDS]]
    places = {word: place for place, word in enumerate(kept)} | {start: 0}

    def worth(first: int, second: int, chance: float) -> float:
        return model.chances[first] * chance * abs(math.log(chance / model.chances[second]))

    pairs = [(first, second, chance) for second in kept for first, chance in model.before(second) if first in places]
    followers: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for first, second, chance in sorted(pairs, key=lambda pair: -worth(*pair))[:MOST_PAIRS]:
        followers[places[first]].append((places[second], chance))

    table = bytearray()
    for place, word in enumerate(kept):
        text, own = model.words[word].encode() if place else b"", sorted(followers[place])
        left = (1 - sum(chance for _, chance in own)) / (1 - sum(model.chances[kept[second]] for second, _ in own))
        table += struct.pack("<BBBH", len(text), cost(model.chances[word]), cost(max(left, 0.01)), len(own)) + text
        table += b"".join(struct.pack("<HB", second, cost(chance)) for second, chance in own)
    Path(sys.argv[2]).write_bytes(table)


if __name__ == "__main__":
    main()
