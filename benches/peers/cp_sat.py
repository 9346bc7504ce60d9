"""Solves logic puzzles from ready constraints with OR-Tools CP-SAT, on one worker.

Usage: cp_sat.py PUZZLES.json [--lean]. Prints a JSON list with each puzzle's answer and the time of its solve call.
The solver stops at its first solution, and so does not prove it unique.
"""

import argparse
import json
import time
from itertools import product
from pathlib import Path
from typing import TypedDict

from ortools.sat.python import cp_model


class Clue(TypedDict):
    kind: str
    items: list[list[int]]
    axis: int | None
    places: list[list[int]] | None


class Puzzle(TypedDict):
    labels: list[list[str]]
    clues: list[Clue]


class Result(TypedDict):
    rows: list[list[str]]
    seconds: float


def build(puzzle: Puzzle) -> tuple[cp_model.CpModel, list[list[cp_model.IntVar]]]:
    """The usual zebra model: each item's variable is its place in the category that the clues compare."""
    (axis,) = {clue["axis"] for clue in puzzle["clues"] if clue["axis"] is not None} or {0}
    size = len(puzzle["labels"][0])
    model = cp_model.CpModel()
    places = []
    for category, labels in enumerate(puzzle["labels"]):
        if category == axis:
            places.append([model.new_constant(place) for place in range(size)])
        else:
            places.append([model.new_int_var(0, size - 1, label) for label in labels])
            model.add_all_different(places[-1])
    for clue in puzzle["clues"]:
        add_clue(model, clue, [places[category][index] for category, index in clue["items"]], size)
    return model, places


def add_clue(model: cp_model.CpModel, clue: Clue, items: list[cp_model.IntVar], size: int) -> None:
    match clue["kind"], items:
        case "same", [one, other]:
            model.add(one == other)
        case "different", [one, other]:
            model.add(one != other)
        case "different", _:
            model.add_all_different(items)
        case "either", [subject, one, other]:
            is_one = model.new_bool_var("")
            model.add(one != other)
            model.add(subject == one).only_enforce_if(is_one)
            model.add(subject == other).only_enforce_if(~is_one)
        case "pair", [first, second, one, other]:
            in_order = model.new_bool_var("")
            model.add(first != second)
            model.add(first == one).only_enforce_if(in_order)
            model.add(second == other).only_enforce_if(in_order)
            model.add(first == other).only_enforce_if(~in_order)
            model.add(second == one).only_enforce_if(~in_order)
        case "ordering", _:
            add_ordering(model, items, clue["places"] or [], size)
        case _:
            raise ValueError(f"unknown clue {clue}")


def add_ordering(model: cp_model.CpModel, items: list[cp_model.IntVar], allowed: list[list[int]], size: int) -> None:
    """A linear constraint where the places are evenly spaced, and a table elsewhere."""
    if len(items) == 2:
        gaps = [one - other for one, other in allowed]
        least, most = min(gaps), max(gaps)
        if sum(least <= one - other <= most for one, other in product(range(size), repeat=2)) == len(allowed):
            model.add_linear_constraint(items[0] - items[1], least, most)
            return
    model.add_allowed_assignments(items, allowed)


def solve(puzzle: Puzzle, lean: bool) -> Result:
    model, places = build(puzzle)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if lean:
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.linearization_level = 0
        solver.parameters.symmetry_level = 0
    start = time.perf_counter()
    status = solver.solve(model)
    seconds = time.perf_counter() - start
    if status != cp_model.OPTIMAL:
        raise RuntimeError(f"the solver ended with {solver.status_name(status)}")
    columns = [
        [label for _, label in sorted(zip(map(solver.value, variables), labels, strict=True))]
        for variables, labels in zip(places, puzzle["labels"], strict=True)
    ]
    return {"rows": [list(row) for row in zip(*columns, strict=True)], "seconds": seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--lean", action="store_true", help="switch off the stages that pay only on large models")
    arguments = parser.parse_args()
    puzzles: list[Puzzle] = json.loads(arguments.puzzles.read_text())
    # The first call sets the library up.
    solve(puzzles[0], arguments.lean)
    print(json.dumps([solve(puzzle, arguments.lean) for puzzle in puzzles]))


if __name__ == "__main__":
    main()
