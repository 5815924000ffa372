"""Puzzles in the native format, and a check of a solution that trusts no solver."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

Cell = tuple[int, int]
# Each cell, with the part that it is drawn as.
Ship = dict[Cell, str]

# By whether the ship goes on up, down, left and right. Any other cell is a middle.
PARTS = {"0000": "S", "1000": "v", "0100": "^", "0010": ">", "0001": "<"}
CORNERS = dict.fromkeys(["0101", "0110", "1001", "1010"], "*")
SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


class Puzzle(NamedTuple):
    name: str
    rows: list[int | None]
    cols: list[int | None]
    hulls: list[Ship]
    grid: list[str]


def hull(cells: list[Cell]) -> Ship:
    """The ship on these cells, moved to the top left."""
    top, left = min(r for r, _ in cells), min(c for _, c in cells)
    joins = {(r, c): "".join(str(int((r + dr, c + dc) in cells)) for dr, dc in SIDES) for r, c in sorted(cells)}
    return {(r - top, c - left): (PARTS | CORNERS).get(sides, "M") for (r, c), sides in joins.items()}


def straight(fleet: list[int]) -> list[Ship]:
    return [hull([(0, c) for c in range(length)]) for length, count in enumerate(fleet, 1) for _ in range(count)]


def drawn(picture: str) -> Ship:
    return hull([(r, c) for r, row in enumerate(picture.split("/")) for c, mark in enumerate(row) if mark == "*"])


PICTURES = ".**/**./.*. ***** ****/*... **../.*** ***/**. ***/.*./.*. *.*/*** *../*../*** *../**./.** .*./***/.*."
PENTOMINOES = [drawn(picture) for picture in [*PICTURES.split(), "****/.*..", "**./.*./.**"]]


def orientations(ship: Ship) -> list[Ship]:
    """Turned and mirrored in every way, in an order that doesn't depend on how it lies."""
    flipped = [[(r * down, c * right) for r, c in ship] for down in (1, -1) for right in (1, -1)]
    hulls = [hull(cells) for cells in flipped + [[(c, r) for r, c in cells] for cells in flipped]]
    return [dict(items) for items in sorted({tuple(it.items()) for it in hulls})]


def kind(ship: Ship) -> tuple[Cell, ...]:
    return tuple(orientations(ship)[0])


def is_straight(ship: Ship) -> bool:
    return all(r == 0 for r, _ in kind(ship))


def read(text: str) -> list[Puzzle]:
    """Read a clean bundle: '# name', three space-separated lines, the grid, and a blank line."""
    puzzles = []
    for block in text.strip().split("\n\n"):
        name, *lines = block.splitlines()
        rows, cols = ([None if w == "?" else int(w) for w in line.split()] for line in lines[:2])
        words = lines[2].split()
        hulls = straight([int(w) for w in words if w.isdigit()]) + [drawn(w) for w in words if not w.isdigit()]
        puzzles.append(Puzzle(name[2:], rows, cols, hulls, lines[3:]))
    return puzzles


def picture(ship: Ship) -> str:
    height, width = (1 + max(cell[axis] for cell in ship) for axis in (0, 1))
    return "/".join("".join("*" if (r, c) in ship else "." for c in range(width)) for r in range(height))


def write(p: Puzzle) -> str:
    counts = [" ".join("?" if count is None else str(count) for count in line) for line in (p.rows, p.cols)]
    lengths = Counter(len(ship) for ship in p.hulls if is_straight(ship))
    fleet = [str(lengths[length]) for length in range(1, max(lengths, default=0) + 1)]
    fleet += [picture(ship) for ship in p.hulls if not is_straight(ship)]
    return "\n".join([f"# {p.name}", *counts, " ".join(fleet), *p.grid, ""])


def placements(p: Puzzle) -> Iterator[tuple[tuple[Cell, ...], Ship]]:
    """Every ship position that agrees with the hints and counts of its own cells, with its kind."""
    for cells in dict.fromkeys(map(kind, p.hulls)):
        for turn in orientations(hull(list(cells))):
            in_row, in_col = (Counter(cell[axis] for cell in turn) for axis in (0, 1))
            for top in range(len(p.rows) - max(in_row)):
                for left in range(len(p.cols) - max(in_col)):
                    shares = [(p.rows[top + r], n) for r, n in in_row.items()]
                    shares += [(p.cols[left + c], n) for c, n in in_col.items()]
                    ship = {(top + r, left + c): part for (r, c), part in turn.items()}
                    if all(room is None or room >= n for room, n in shares) and all(
                        p.grid[r][c] in ("0", "*", part) for (r, c), part in ship.items()
                    ):
                        yield cells, ship


def draw(p: Puzzle, ships: list[Ship]) -> list[str]:
    parts = {cell: part for ship in ships for cell, part in ship.items()}
    return ["".join(parts.get((r, c), ".") for c in range(len(p.cols))) for r in range(len(p.rows))]


def is_solution(p: Puzzle, grid: list[str]) -> bool:
    if [len(row) for row in grid] != [len(p.cols)] * len(p.rows):
        return False
    found = [(cells, s) for cells, s in placements(p) if all(grid[r][c] == part for (r, c), part in s.items())]
    owner = {cell: i for i, (_, ship) in enumerate(found) for cell in ship}
    lines = list(zip(grid, p.rows)) + list(zip(zip(*grid), p.cols))
    return (
        draw(p, [ship for _, ship in found]) == grid
        and Counter(cells for cells, _ in found) == Counter(map(kind, p.hulls))
        and all(want in (None, sum(x != "." for x in line)) for line, want in lines)
        and all(h in "0." or (r, c) in owner for r, row in enumerate(p.grid) for c, h in enumerate(row))
        and all(
            owner.get((r + dr, c + dc), i) == i
            for (r, c), i in owner.items()
            for dr in (-1, 0, 1)
            for dc in (-1, 0, 1)
        )
    )
