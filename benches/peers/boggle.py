"""Prints the million random 4x4 boards on which hybrid-boggle is timed."""

import random

random.seed(808813)
for _ in range(1_000_000):
    print("".join(chr(ord("a") + random.randint(0, 25)) for _ in range(16)))
