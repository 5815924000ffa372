#!/usr/bin/env python3
"""A bot to start from. It plays any rule set, and needs Python 3.11 or later.

    battleship arena --duel --players 'cmd:python3 examples/starter_bot.py,easy'

docs/engine.md describes the protocol. Start by changing `choose_shot`.
"""

import random
import sys
import tomllib
from typing import Any

Cell = tuple[int, int]


def name_of(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1]}"


def cell_named(name: str) -> Cell:
    return ord(name[0].upper()) - ord("A"), int(name[1:])


def orientations(ship: dict[str, Any]) -> dict[str, list[Cell]]:
    """The cells of a ship in each orientation, from the top left of the rectangle around it."""
    drawing = ship.get("shape") or ["x" * ship["length"]]
    cells = [(row, col) for row, line in enumerate(drawing) for col, mark in enumerate(line) if mark not in ". "]
    if len({row for row, _ in cells}) == 1 or len({col for _, col in cells}) == 1:
        return {"H": [(0, n) for n in range(len(cells))], "V": [(n, 0) for n in range(len(cells))]}
    turns = {}
    for letter in "URDL":
        top = min(row for row, _ in cells)
        left = min(col for _, col in cells)
        turns[letter] = [(row - top, col - left) for row, col in cells]
        cells = [(col, -row) for row, col in cells]
    return turns


class Game:
    def __init__(self, rule_file: str) -> None:
        self.rules = tomllib.loads(rule_file)
        self.board = {(row, col) for row in range(self.rules["height"]) for col in range(self.rules["width"])}
        self.unshot = set(self.board)
        self.hits: set[Cell] = set()
        # The cells of each of its own ships that haven't been hit.
        self.own_ships: list[set[Cell]] = []

    def hear(self, words: list[str]) -> None:
        """Takes in a report about the other ocean, or a shot at its own."""
        if words[0] == "incoming":
            for ship in self.own_ships:
                ship.discard(cell_named(words[1]))
        if words[0] in ("miss", "hit", "sunk", "barrel"):
            self.unshot.discard(cell_named(words[1]))
        if words[0] == "hit":
            self.hits.add(cell_named(words[1]))

    def volley(self) -> list[Cell]:
        """One shot, or under salvo rules one for each ship afloat."""
        afloat = sum(map(bool, self.own_ships)) if self.own_ships else len(self.fleet())
        shots: list[Cell] = []
        while len(shots) < (afloat if self.rules.get("salvo") else 1):
            shot = self.choose_shot()
            self.unshot.discard(shot)
            if shot not in shots:
                shots.append(shot)
        return shots

    def choose_shot(self) -> Cell:
        """Beside a hit if it can, and otherwise anywhere."""
        if not self.unshot:
            # A ship has moved to a cell that was already shot, or a volley needs more cells.
            self.unshot = set(self.board)
            self.hits.clear()
        beside = {(row + down, col + right) for row, col in self.hits for down, right in SIDES}
        return random.choice(sorted(beside & self.unshot or self.unshot))

    def fleet(self) -> list[dict[str, Any]]:
        """The type of each ship, in the order that they are placed."""
        types = self.rules["ship"]
        if "draft_budget" not in self.rules:
            return [ship for ship in types for _ in range(ship.get("count", 1))]
        picks = []
        budget = self.rules["draft_budget"]
        while affordable := [ship for ship in types if area(ship) <= budget]:
            picks.append(random.choice(affordable))
            budget -= area(picks[-1])
        return sorted(picks, key=types.index)

    def place(self) -> list[str]:
        """A random placement for each ship. A dead end starts again."""
        free = set(self.board)
        placements = []
        self.own_ships = []
        for ship in self.fleet():
            options = []
            for letter, hull in orientations(ship).items():
                for top, left in sorted(self.board):
                    cells = {(top + row, left + col) for row, col in hull}
                    if cells <= free:
                        options.append((name_of((top, left)) + letter, cells))
            if not options:
                return self.place()
            placement, cells = random.choice(options)
            self.own_ships.append(cells)
            placements.append(f"{ship['letter']}:{placement}" if "draft_budget" in self.rules else placement)
            reach = [0] if self.rules.get("ships_may_touch", True) else [-1, 0, 1]
            free -= {(row + down, col + right) for row, col in cells for down in reach for right in reach}
        return placements


SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def area(ship: dict[str, Any]) -> int:
    return len(next(iter(orientations(ship).values())))


def answer(line: str) -> None:
    # Without the flush, the host would wait for a line that is still in Python's buffer.
    print(line, flush=True)


def main() -> None:
    rule_file = ""
    game = None
    for line in sys.stdin:
        verb, _, rest = line.rstrip("\r\n").partition(" ")
        if verb == "quit":
            break
        if verb == "hello":
            answer("bot starter protocol 1")
        elif verb == "rules":
            rule_file = ""
            game = None
        elif verb == "rulefile":
            rule_file += rest + "\n"
        elif verb in ("place", "go") and not rule_file:
            # The host sends the rule file, and then asks again.
            answer("rulefile")
        elif verb in ("place", "go"):
            game = game or Game(rule_file)
            words = ["fleet", *game.place()] if verb == "place" else ["fire", *map(name_of, game.volley())]
            answer(" ".join(words))
        elif game:
            game.hear(line.split())


if __name__ == "__main__":
    main()
