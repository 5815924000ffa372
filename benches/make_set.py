#!/usr/bin/env python3
"""Write a benchmark set, which is the same for the same seed.

    benches/make_set.py tough --seed 1 > tough.txt

tough        48 boards of 20x20 to 30x30, with 10% to 30% of their cells given at random
dense        39 boards of 12x12 to 15x15, about a third ship, with no hints
open         10 boards of 20x20 with no hints
tight        500 boards of 15x15 to 30x30: packed ones with no hints, and larger ones with few solutions
hard         300 boards of 10x10 with at most three hints, and one solution
hinted       160 boards of 11x11 to 15x15, with half as many hints again as one solution needs
pentominoes  6 boards of 12x12 and 6 of 15x15, with half of their counts, a third of their water, and more until unique

The last three need `cargo build --release`, to tell which boards have one solution.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from boards import PENTOMINOES, Cell, Puzzle, Ship, orientations, straight, write

BINARY = Path(__file__).resolve().parent.parent / "target" / "release" / "battleship"


def hide(side: int, hulls: list[Ship], rng: random.Random) -> list[str] | None:
    """Each ship in turn, largest first, takes a random place that is left. None after many dead ends."""
    for _ in range(300):
        parts: Ship = {}
        blocked: set[Cell] = set()
        for hull in sorted(hulls, key=len, reverse=True):
            turns = orientations(hull)
            for _ in range(2000):
                top, left = rng.randrange(side), rng.randrange(side)
                ship = {(r + top, c + left): part for (r, c), part in rng.choice(turns).items()}
                if all(r < side and c < side and (r, c) not in blocked for r, c in ship):
                    break
            else:
                break
            parts |= ship
            blocked |= {(r + dr, c + dc) for r, c in ship for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
        else:
            return ["".join(parts.get((r, c), ".") for c in range(side)) for r in range(side)]
    return None


def solved(name: str, side: int, hulls: list[Ship], rng: random.Random) -> Puzzle:
    """A random board with every count and every cell given."""
    grid = None
    while grid is None:
        grid = hide(side, hulls, rng)
    return counted(name, hulls, grid)


def counted(name: str, hulls: list[Ship], grid: list[str]) -> Puzzle:
    side = len(grid)
    rows: list[int | None] = [side - row.count(".") for row in grid]
    cols: list[int | None] = [side - col.count(".") for col in zip(*grid)]
    return Puzzle(name, rows, cols, hulls, grid)


def showing(puzzle: Puzzle, cells: list[Cell]) -> Puzzle:
    shown = set(cells)
    rows = enumerate(puzzle.grid)
    return puzzle._replace(grid=["".join(x if (r, c) in shown else "0" for c, x in enumerate(row)) for r, row in rows])


def cells_of(puzzle: Puzzle, marks: Callable[[str], bool]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(puzzle.grid) for c, mark in enumerate(row) if marks(mark)]


def solve(puzzles: list[Puzzle], flag: str = "--unique") -> list[dict]:
    command = [str(BINARY), "solve", flag, "--json"]
    text = "\n".join(map(write, puzzles))
    output = subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout
    return [json.loads(line) for line in output.splitlines()]


def first_unique(candidates: list[Puzzle]) -> Puzzle | None:
    answers = zip(candidates, solve(candidates), strict=True)
    return next((puzzle for puzzle, answer in answers if answer["unique"]), None)


def tough(rng: random.Random) -> Iterator[Puzzle]:
    groups = [(25, 25, range(8, 0, -1)), (30, 30, range(9, 0, -1)), (20, 10, range(9, 3, -1)), (20, 16, range(9, 3, -1))]
    for side, percent, fleet in groups:
        for number in range(12):
            puzzle = solved(f"tough-{side}-{percent}-{number}", side, straight(list(fleet)), rng)
            yield showing(puzzle, cells_of(puzzle, lambda _: rng.random() < percent / 100))  # noqa: B023


def dense(rng: random.Random) -> Iterator[Puzzle]:
    for side, longest in [(12, 5), (12, 6), (13, 5), (13, 6), (14, 6), (14, 7), (15, 6), (15, 7)]:
        for number in range(4 if (side, longest) == (15, 7) else 5):
            hulls: list[Ship] = []
            while not 0.28 <= sum(map(len, hulls)) / side**2 <= 0.36:
                hulls = straight([rng.randint(0, 4) for _ in range(longest - 1)] + [4])
            yield showing(solved(f"dense-{side}-{longest}-{number}", side, hulls, rng), [])


def tight(rng: random.Random) -> Iterator[Puzzle]:
    for number in range(500):
        is_packed = number % 2 == 0
        side = rng.randint(15, 18) if is_packed else rng.randint(19, 30)
        longest = rng.randint(6, 7) if is_packed else rng.randint(7, 9)
        cells = side**2 * (rng.uniform(0.31, 0.35) if is_packed else rng.uniform(0.2, 0.3))
        fleet = [0] * longest
        while sum(length * ships for length, ships in enumerate(fleet, 1)) < cells - longest / 2:
            fleet[rng.randrange(longest)] += 1
        puzzle = solved(f"tight-{side}-{number}", side, straight(fleet), rng)
        given = 0 if is_packed else rng.uniform(0.8, 1.2) * side / 100
        yield showing(puzzle, cells_of(puzzle, lambda _: rng.random() < given))  # noqa: B023


def open_boards(rng: random.Random) -> Iterator[Puzzle]:
    for number in range(10):
        yield showing(solved(f"open-20-{number}", 20, straight([7, 6, 5, 4, 3, 2, 1]), rng), [])


def hard(rng: random.Random) -> Iterator[Puzzle]:
    for number in range(300):
        found = None
        while found is None:
            boards = [solved(f"hard-{number}", 10, straight([4, 3, 2, 1]), rng) for _ in range(8)]
            found = first_unique([showing(it, rng.sample(cells_of(it, ".".__ne__), 3)) for it in boards])
        yield found


def hinted(rng: random.Random) -> Iterator[Puzzle]:
    for side, fleet in [(11, [5, 4, 3, 2, 1]), (12, [5, 4, 3, 2, 1]), (14, [6, 5, 4, 3, 2]), (15, [5, 4, 3, 2, 1])]:
        for number in range(40):
            puzzle = solved(f"hinted-{side}-{number}", side, straight(fleet), rng)
            ship, water = cells_of(puzzle, ".".__ne__), cells_of(puzzle, ".".__eq__)
            order = ship + rng.sample(water, len(ship) // 4)
            rng.shuffle(order)
            # With every ship shown it has one solution. Hints then go for as long as that stays so.
            shown = list(order)
            for cell in order:
                if first_unique([showing(puzzle, [it for it in shown if it != cell])]):
                    shown.remove(cell)
            spare = [it for it in order if it not in shown][: len(shown) // 2]
            yield showing(puzzle, shown + spare)


def packed(name: str, side: int, rng: random.Random) -> Puzzle:
    """The pentominoes hardly ever fit on 12x12 by chance, so the solver puts them around some random water."""
    water = set(rng.sample([(r, c) for r in range(side) for c in range(side)], 2))
    grid = ["".join("." if (r, c) in water else "0" for c in range(side)) for r in range(side)]
    [answer] = solve([Puzzle(name, [None] * side, [None] * side, PENTOMINOES, grid)], "--limit=1")
    return counted(name, PENTOMINOES, answer["grid"])


def pentominoes(rng: random.Random) -> Iterator[Puzzle]:
    for side in (12, 15):
        for number in range(6):
            name = f"pentominoes-{side}-{number}"
            puzzle = packed(name, side, rng) if side == 12 else solved(name, side, PENTOMINOES, rng)
            counts = puzzle.rows + puzzle.cols
            for line in rng.sample(range(2 * side), side):
                counts[line] = None
            puzzle = puzzle._replace(rows=counts[:side], cols=counts[side:])
            water = cells_of(puzzle, ".".__eq__)
            shown = rng.sample(water, len(water) // 3)
            while not (answer := solve([showing(puzzle, shown)])[0])["unique"]:
                shown.append(rng.choice([(r, c) for r, c in water for it in answer["solutions"] if it[r][c] != "."]))
            yield showing(puzzle, shown)


SETS = {
    "tough": tough,
    "dense": dense,
    "tight": tight,
    "open": open_boards,
    "hard": hard,
    "hinted": hinted,
    "pentominoes": pentominoes,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=SETS)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print("\n".join(map(write, SETS[args.kind](random.Random(args.seed)))), end="")


if __name__ == "__main__":
    main()
