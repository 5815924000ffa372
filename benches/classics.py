"""Thirteen ordinary constraint problems, made from a seed, in a form that any solver can be given."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby, pairwise
from typing import Any

ENDLESS = 10**15
# Arto Inkala's, 2012.
SUDOKU = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
# Each job's tasks, as a machine and a length: Fisher and Thompson, 1963; Lawrence, 1984.
FT06 = """2 1 0 3 1 6 3 7 5 3 4 6, 1 8 2 5 4 10 5 10 0 10 3 4, 2 5 3 4 5 8 0 9 1 1 4 7,
1 5 0 5 2 5 3 3 4 8 5 9, 2 9 1 3 4 5 5 4 0 3 3 1, 1 3 3 3 5 9 0 10 4 4 2 1"""
LA01 = """1 21 0 53 4 95 3 55 2 34, 0 21 3 52 4 16 2 26 1 71, 3 39 4 98 1 42 2 31 0 12, 1 77 0 55 4 79 2 66 3 77,
0 83 3 34 2 64 1 19 4 37, 1 54 2 43 4 79 0 92 3 62, 3 69 4 77 1 87 2 87 0 93, 2 38 0 60 1 41 3 24 4 83,
3 17 1 49 4 25 0 44 2 98, 4 77 3 79 2 43 1 75 0 96"""

Constraint = dict[str, Any]


@dataclass
class Model:
    """A variable is its position among the domains. `expected` is a known count or optimum."""

    question: str
    expected: int | None = None
    objective: int = 0
    domains: list[tuple[int, int]] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)

    def variable(self, least: int, most: int) -> int:
        self.domains.append((least, most))
        return len(self.domains) - 1

    def add(self, kind: str, **parts: Any) -> None:
        self.constraints.append({"kind": kind, **parts})

    def all_different(self, variables: Iterable[int]) -> None:
        self.add("all_different", terms=[(it, 0) for it in variables])

    def sum(self, terms: Iterable[tuple[int, int]], least: int = -ENDLESS, most: int = ENDLESS) -> None:
        self.add("sum", terms=list(terms), least=least, most=most)

    def is_solution(self, values: Sequence[int]) -> bool:
        in_domains = all(least <= it <= most for it, (least, most) in zip(values, self.domains, strict=True))
        return in_domains and all(holds(it, values) for it in self.constraints)


def holds(constraint: Constraint, values: Sequence[int]) -> bool:
    match constraint:
        case {"kind": "differ", "pair": (a, b), "gaps": gaps}:
            return values[a] - values[b] not in gaps
        case {"kind": "all_different", "terms": terms}:
            return len({values[it] + offset for it, offset in terms}) == len(terms)
        case {"kind": "sum", "terms": terms, "least": least, "most": most}:
            return least <= sum(coefficient * values[it] for coefficient, it in terms) <= most
        case {"kind": "no_overlap", "tasks": tasks}:
            spans = sorted((values[it], values[it] + length) for it, length in tasks)
            return all(first[1] <= second[0] for first, second in pairwise(spans))
    steps = {(state, value): after for state, value, after in constraint["steps"]}
    state = 0
    for variable in constraint["scope"]:
        state = steps.get((state, values[variable]), -1)
    return state in constraint["accepting"]


def queens(size: int, question: str, expected: int | None = None) -> Model:
    model = Model(question, expected)
    rows = [model.variable(0, size - 1) for _ in range(size)]
    for slope in (0, 1, -1):
        model.add("all_different", terms=[(row, slope * row) for row in rows])
    return model


def latin_square(model: Model, givens: list[list[int | None]]) -> list[list[int]]:
    last = len(givens) - 1
    grid = [[model.variable(0, last) if it is None else model.variable(it, it) for it in row] for row in givens]
    for line in [*grid, *zip(*grid)]:
        model.all_different(line)
    return grid


def sudoku(rng: random.Random) -> Model:
    """The seed shuffles its digits, rows and columns."""
    model = Model("unique", 1)
    digits = dict(zip("123456789", rng.sample(range(9), 9)))
    rows, cols = ([3 * band + it for band in rng.sample(range(3), 3) for it in rng.sample(range(3), 3)] for _ in "rc")
    grid = latin_square(model, [[digits.get(SUDOKU[9 * row + col]) for col in cols] for row in rows])
    for box in range(9):
        model.all_different(grid[box // 3 * 3 + it // 3][box % 3 * 3 + it % 3] for it in range(9))
    return model


def send_more_money() -> Model:
    model = Model("unique", 1)
    letters = {it: model.variable(int(it in "SM"), 9) for it in "SENDMORY"}
    model.all_different(letters.values())
    words = [("SEND", 1), ("MORE", 1), ("MONEY", -1)]
    model.sum(((sign * 10**at, letters[it]) for word, sign in words for at, it in enumerate(word[::-1])), 0, 0)
    return model


def mycielski(steps: int, colours: int, rng: random.Random) -> Model:
    """The seed numbers its vertices."""
    size, edges = 2, [(0, 1)]
    for _ in range(steps):
        shadows = [(a, size + b) for edge in edges for a, b in (edge, edge[::-1])]
        edges += shadows + [(size + it, 2 * size) for it in range(size)]
        size = 2 * size + 1
    model = Model("first", 0)
    vertices = rng.sample([model.variable(1, colours) for _ in range(size)], size)
    for a, b in edges:
        model.add("differ", pair=(vertices[a], vertices[b]), gaps=[0])
    return model


def square_with_holes(order: int, share: float, rng: random.Random) -> Model:
    """Each row of the square is a random matching of the columns to the symbols that they lack."""
    lacking = [list(range(order)) for _ in range(order)]

    def seat(col: int, col_of: dict[int, int], seen: set[int]) -> bool:
        for symbol in rng.sample(lacking[col], len(lacking[col])):
            if symbol not in seen:
                seen.add(symbol)
                if symbol not in col_of or seat(col_of[symbol], col_of, seen):
                    col_of[symbol] = col
                    return True
        return False

    givens: list[list[int | None]] = []
    for _ in range(order):
        col_of: dict[int, int] = {}
        for col in range(order):
            seat(col, col_of, set())
        symbols = sorted(col_of, key=col_of.__getitem__)
        givens.append([*symbols])
        for symbol, col in col_of.items():
            lacking[col].remove(symbol)
    for hole in rng.sample(range(order**2), round(share * order**2)):
        givens[hole // order][hole % order] = None
    model = Model("first", 1)
    latin_square(model, givens)
    return model


def magic_square(size: int) -> Model:
    model = Model("first", 1)
    grid = [[model.variable(1, size**2) for _ in range(size)] for _ in range(size)]
    model.all_different(range(size**2))
    total = size * (size**2 + 1) // 2
    diagonals = [[row[at] for at, row in enumerate(rows)] for rows in (grid, grid[::-1])]
    for line in [*grid, *zip(*grid), *diagonals]:
        model.sum(((1, it) for it in line), total, total)
    return model


def nonogram(size: int, rng: random.Random) -> Model:
    """A line's state is how much it has read of its clue, written with one blank around each run."""
    model = Model("first", 1)
    grid = [[model.variable(0, 1) for _ in range(size)] for _ in range(size)]
    picture = [rng.randrange(2) for _ in model.domains]
    for line in [*grid, *zip(*grid)]:
        clue = [0]
        for is_filled, run in groupby(picture[it] for it in line):
            clue += [*run, 0] if is_filled else []
        steps = [(at, 0, at) for at, cell in enumerate(clue) if cell == 0]
        steps += [(at, cell, at + 1) for at, cell in enumerate(clue[1:])]
        model.add("automaton", scope=line, steps=steps, accepting=list(range(len(clue)))[-2:])
    return model


def golomb_ruler(size: int, shortest: int) -> Model:
    model = Model("minimize", shortest, objective=size - 1)
    marks = [model.variable(0, size**2 if it else 0) for it in range(size)]
    gaps = {pair: model.variable(1, size**2) for pair in combinations(marks, 2)}
    for (low, high), gap in gaps.items():
        model.sum([(1, high), (-1, low), (-1, gap)], 0, 0)
    model.all_different(gaps.values())
    # This leaves out the ruler's mirror image.
    model.sum([(1, gaps[0, 1]), (-1, gaps[size - 2, size - 1])], most=-1)
    return model


def knapsack(size: int, rng: random.Random) -> Model:
    weights = [rng.randint(100, 1000) for _ in range(size)]
    values = [it + rng.randint(90, 110) for it in weights]
    model = Model("maximize", objective=size)
    items = [model.variable(0, 1) for _ in range(size)]
    model.sum(zip(weights, items), most=sum(weights) // 2)
    model.sum([*zip(values, items), (-1, model.variable(0, sum(values)))], 0, 0)
    return model


def job_shop(text: str, shortest: int) -> Model:
    jobs = [[int(it) for it in job.split()] for job in text.split(",")]
    horizon = sum(sum(job[1::2]) for job in jobs)
    model = Model("minimize", shortest)
    end = model.variable(0, horizon)
    machines: dict[int, list[tuple[int, int]]] = {}
    for job in jobs:
        starts = [model.variable(0, horizon) for _ in job[::2]]
        for machine, length, start, after in zip(job[::2], job[1::2], starts, [*starts[1:], end]):
            machines.setdefault(machine, []).append((start, length))
            model.sum([(1, after), (-1, start)], least=length)
    for tasks in machines.values():
        model.add("no_overlap", tasks=tasks)
    return model


def classics(seed: int) -> dict[str, Model]:
    rng = random.Random(seed)
    return {
        "queens-10-count": queens(10, "count", 724),
        "queens-50": queens(50, "first", 1),
        "queens-200": queens(200, "first", 1),
        "sudoku": sudoku(rng),
        "send-more": send_more_money(),
        "mycielski-47": mycielski(4, 5, rng),
        "latin-30": square_with_holes(30, 0.42, rng),
        "magic-5": magic_square(5),
        "nonogram-25": nonogram(25, rng),
        "golomb-9": golomb_ruler(9, 44),
        "knapsack-40": knapsack(40, rng),
        "ft06": job_shop(FT06, 55),
        "la01": job_shop(LA01, 666),
    }
