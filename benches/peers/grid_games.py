"""Solves the puzzles of a grid game with OR-Tools CP-SAT, on one worker.

Usage: grid_games.py GAME PUZZLES.jsonl. Prints a JSON list with the seconds of each solve call, which leave out making
the model. The solver stops at its first solution, and so does not prove it unique.
"""

import json
import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product, takewhile
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

# Far above any median, which is all that is compared.
MOST_SECONDS = 0.5
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

Cell = tuple[int, int]
Puzzle = dict[str, Any]


def cells_of(rows: Sequence[Sequence[Any]]) -> dict[Cell, Any]:
    return {(row, column): own for row, values in enumerate(rows) for column, own in enumerate(values)}


def ray(cell: Cell, step: Cell, within: dict[Cell, Any]) -> list[Cell]:
    onward = ((cell[0] + step[0] * count, cell[1] + step[1] * count) for count in range(1, len(within) + 1))
    return list(takewhile(within.__contains__, onward))


def beside(cell: Cell, within: dict[Cell, Any]) -> Iterator[Cell]:
    return filter(within.__contains__, ((cell[0] + down, cell[1] + across) for down, across in STEPS))


def spread(model: CpModel, marks: dict[Cell, Any], counts: Sequence[Sequence[int]]) -> None:
    """No two marks touch, and each row and column has its count."""
    for row, column in marks:
        model.add_at_most_one(marks[own] for own in product((row, row + 1), (column, column + 1)) if own in marks)
    for axis, wanted in enumerate(counts):
        for line, count in enumerate(wanted):
            model.add(sum(mark for cell, mark in marks.items() if cell[axis] == line) == count)


def campsites(model: CpModel, puzzle: Puzzle) -> None:
    grid = cells_of(puzzle["grid"])
    tents = {cell: model.new_bool_var("") for cell, sign in grid.items() if sign != "T"}
    ties = defaultdict(list)
    for tree in grid.keys() - tents.keys():
        own = {cell: model.new_bool_var("") for cell in beside(tree, tents)}
        model.add_exactly_one(own.values())
        for cell, tie in own.items():
            ties[cell].append(tie)
    for cell, tent in tents.items():
        model.add_exactly_one([*ties[cell], ~tent])
    spread(model, dict.fromkeys(grid, model.new_constant(0)) | tents, [puzzle["rows"], puzzle["columns"]])


def star_battle(model: CpModel, puzzle: Puzzle) -> None:
    regions = cells_of(puzzle["regions"])
    stars = {cell: model.new_bool_var("") for cell in regions}
    spread(model, stars, [[puzzle["stars"]] * len(puzzle["regions"])] * 2)
    for region in set(regions.values()):
        model.add(sum(star for cell, star in stars.items() if regions[cell] == region) == puzzle["stars"])


def numbergrids(model: CpModel, puzzle: Puzzle) -> None:
    rows = [[model.new_bool_var("") for _ in puzzle["columns"]] for _ in puzzle["rows"]]
    for line, lengths in zip([*rows, *zip(*rows, strict=True)], puzzle["rows"] + puzzle["columns"], strict=True):
        slack, first = len(line) - sum(lengths) - len(lengths) + 1, 0
        covers = defaultdict(list)
        earlier: list[Any] = []
        for length in lengths:
            shifts = [model.new_bool_var("") for _ in range(slack + 1)]
            model.add_exactly_one(shifts)
            for shift, is_taken in enumerate(shifts):
                if earlier:
                    model.add_bool_or([~is_taken, *earlier[: shift + 1]])
                for place in range(first + shift, first + shift + length):
                    covers[place].append(is_taken)
            earlier, first = shifts, first + length + 1
        for place, filled in enumerate(line):
            model.add_exactly_one([*covers[place], ~filled])


def calcudoku(model: CpModel, puzzle: Puzzle) -> None:
    size = puzzle["size"]
    rows = [[model.new_int_var(1, size, "") for _ in range(size)] for _ in range(size)]
    for line in [*rows, *zip(*rows, strict=True)]:
        model.add_all_different(line)
    results: dict[str, Callable[[Sequence[int]], float]] = {
        "*": math.prod,
        "-": lambda digits: max(digits) - min(digits),
        "/": lambda digits: max(digits) / min(digits),
    }
    for cage in puzzle["cages"]:
        own = [rows[row][column] for row, column in cage["cells"]]
        if cage["op"] in results:
            ways = product(range(1, size + 1), repeat=len(own))
            model.add_allowed_assignments(own, [way for way in ways if results[cage["op"]](way) == cage["target"]])
        else:
            model.add(sum(own) == cage["target"])


def lasergrids(model: CpModel, puzzle: Puzzle) -> None:
    grid = cells_of(puzzle["grid"])
    lasers = {cell: model.new_bool_var("") for cell, sign in grid.items() if sign == "."}
    for cell, sign in grid.items():
        if sign.isdigit():
            model.add(sum(lasers[own] for own in beside(cell, lasers)) == int(sign))
        elif sign == ".":
            up, right, down, left = ([lasers[own] for own in ray(cell, step, lasers)] for step in STEPS)
            model.add_bool_or([lasers[cell], *up, *right, *down, *left])
            for before, after in [(up, down), (left, right)]:
                if not before:
                    model.add_at_most_one([lasers[cell], *after])


def numberlinks(model: CpModel, puzzle: Puzzle) -> None:
    """Like our first search, it looks only for an answer in which no path runs beside itself."""
    grid = cells_of(puzzle["grid"])
    paths = {cell: model.new_int_var(own or 1, own or max(grid.values()), "") for cell, own in grid.items()}
    links = defaultdict(list)
    must_fill = puzzle.get("fill", True)
    for cell, other in ((one, two) for one in grid for two in beside(one, grid) if one < two):
        link = model.new_bool_var("")
        model.add(paths[cell] == paths[other]).only_enforce_if(link)
        if must_fill:
            model.add(paths[cell] != paths[other]).only_enforce_if(~link)
        links[cell].append(link)
        links[other].append(link)
    for cell, number in grid.items():
        model.add(sum(links[cell]) == (1 if number else 2 if must_fill else 2 * model.new_bool_var("")))


def vectors(model: CpModel, puzzle: Puzzle) -> None:
    grid = cells_of(puzzle["grid"])
    covers: dict[Cell, list[Any]] = {cell: [] for cell, number in grid.items() if number is None}
    for source in grid.keys() - covers.keys():
        own: list[Any] = []
        for step in STEPS:
            for place, cell in enumerate(ray(source, step, covers)[: grid[source]]):
                own.append(model.new_bool_var(""))
                covers[cell].append(own[-1])
                if place:
                    model.add_implication(own[-1], own[-2])
        model.add(sum(own) == grid[source])
    for ways in covers.values():
        model.add_exactly_one(ways)


def seconds(state: Callable[[CpModel, Puzzle], None], puzzle: Puzzle) -> float:
    model, solver = CpModel(), cp_model.CpSolver()
    state(model, puzzle)
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = MOST_SECONDS
    start = time.perf_counter()
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.UNKNOWN):
        raise RuntimeError(f"the model of {puzzle['id']} has no solution")
    return time.perf_counter() - start


def main() -> None:
    games = [campsites, star_battle, numbergrids, calcudoku, lasergrids, numberlinks, vectors]
    state = next(game for game in games if game.__name__ == sys.argv[1].replace("-", "_"))
    puzzles = [json.loads(line) for line in Path(sys.argv[2]).read_text().splitlines()]
    # The first call sets the library up.
    seconds(state, puzzles[0])
    print(json.dumps([seconds(state, puzzle) for puzzle in puzzles]))


if __name__ == "__main__":
    main()
