"""Two general solvers, set up for Battleship Solitaire as speed baselines, on one thread each.

Both use one Boolean per cell and one per ship placement. Times are CPU seconds inside the
solver: building and loading the model is left out, which favours the peer.
"""

import threading
import time
from collections import Counter, defaultdict

from boards import Puzzle, draw, kind, placements


def minicard(p: Puzzle, limit: int, timeout: float) -> tuple[list[list[str]] | None, float]:
    """Up to `limit` solutions (None on a timeout) and the seconds spent. It takes straight ships only."""
    from pysat.solvers import Solver

    height, width = len(p.rows), len(p.cols)
    cell = {(r, c): r * width + c + 1 for r in range(height) for c in range(width)}
    kinds, hulls = zip(*placements(p))
    ships = dict(enumerate(hulls, len(cell) + 1))
    solver = Solver(name="minicard")
    covers, of_kind = defaultdict(list), defaultdict(list)
    for (var, ship), cells in zip(ships.items(), kinds):
        (r0, c0), (r1, c1) = min(ship), max(ship)
        ends = [(r0, c0 - 1), (r0, c1 + 1)] * (r0 == r1) + [(r0 - 1, c0), (r1 + 1, c0)] * (c0 == c1)
        beyond = [cell[end] for end in ends if end in cell]
        of_kind[cells].append(var)
        for at in ship:
            covers[at].append(var)
            solver.add_clause([-var, cell[at]])
        for other in beyond:
            solver.add_clause([-var, -other])
        solver.add_clause([var, *beyond, *(-cell[at] for at in ship)])
    for (r, c), var in cell.items():
        solver.add_clause([-var, *covers[r, c]])
        if p.grid[r][c] not in "0.":
            solver.add_clause([var])
        for corner in ((r + 1, c - 1), (r + 1, c + 1)):
            if corner in cell:
                solver.add_clause([-var, -cell[corner]])
    sums = [([cell[r, c] for c in range(width)], n) for r, n in enumerate(p.rows)]
    sums += [([cell[r, c] for r in range(height)], n) for c, n in enumerate(p.cols)]
    sums += [(of_kind[cells], n) for cells, n in Counter(map(kind, p.hulls)).items()]
    for group, n in sums:
        if n is not None:
            if n > len(group):
                return [], 0.0
            solver.add_atmost(group, n)
            solver.add_atmost([-var for var in group], len(group) - n)

    found: list[list[str]] = []
    spent = 0.0
    alarm = threading.Timer(timeout, solver.interrupt)
    alarm.start()
    while len(found) < limit:
        start = time.thread_time()
        answer = solver.solve_limited(expect_interrupt=True)
        spent += time.thread_time() - start
        if not answer:
            break
        chosen = [var for var in solver.get_model() if var in ships]
        found.append(draw(p, [ships[var] for var in chosen]))
        solver.add_clause([-cell[at] for var in chosen for at in ships[var]])
    alarm.cancel()
    return (None if answer is None else found), spent


def cpsat(p: Puzzle, limit: int, timeout: float) -> tuple[list[list[str]] | None, float]:
    """Up to `limit` solutions (None on a timeout) and the seconds spent."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    kinds, hulls = zip(*placements(p))
    ships = [(ship, model.new_bool_var("")) for ship in hulls]
    covers, windows, of_kind = defaultdict(list), defaultdict(list), defaultdict(list)
    for (ship, var), cells in zip(ships, kinds):
        of_kind[cells].append(var)
        for at in ship:
            covers[at].append(var)
        for window in {(r + i, c + j) for r, c in ship for i in (0, 1) for j in (0, 1)}:
            windows[window].append(var)
    for group in windows.values():  # two ships touch exactly when they share a 2x2 window
        model.add_at_most_one(group)
    for cells, n in Counter(map(kind, p.hulls)).items():
        model.add(cp_model.LinearExpr.sum(of_kind[cells]) == n)
    filled = [[model.new_bool_var("") for _ in p.cols] for _ in p.rows]
    for r, row in enumerate(filled):
        for c, var in enumerate(row):
            model.add_exactly_one([*covers[r, c], ~var])
            if p.grid[r][c] not in "0.":
                model.add_bool_or([var])
    for line, want in zip([*filled, *zip(*filled)], p.rows + p.cols):
        if want is not None:
            model.add(cp_model.LinearExpr.sum(list(line)) == want)

    found: list[list[str]] = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            found.append(draw(p, [ship for ship, var in ships if self.boolean_value(var)]))
            if len(found) >= limit:
                self.stop_search()

    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1
    settings.max_time_in_seconds = timeout
    settings.enumerate_all_solutions = limit > 1
    # On these models presolve, probing, symmetry detection and the LP cost more than they save.
    settings.cp_model_presolve = False
    settings.cp_model_probing_level = settings.symmetry_level = settings.linearization_level = 0
    start = time.process_time()
    status = solver.solve(model, Collector())
    finished = len(found) >= limit or status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return (found[:limit] if finished else None), time.process_time() - start


PEERS = {"minicard": minicard, "cpsat": cpsat}
