#!/usr/bin/env python3
"""Time the toolkit's default solver against CP-SAT, on the thirteen problems of classics.py.

    pip install -r benches/requirements.txt
    benches/against_cpsat.py --seeds 1 2 3

Times are processor seconds on one thread. Ours include building the network, and CP-SAT's leave
its model out. Every answer is verified.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from classics import Constraint, Model, classics
from ortools.sat.python import cp_model

# Added to both sides of a ratio, so that times too short to matter don't rule the mean.
GRACE_SECONDS = 0.01


class Answer(NamedTuple):
    seconds: float
    finished: bool
    solutions: int
    values: list[int] | None


def build() -> str:
    """The path of our side's program."""
    command = ["cargo", "bench", "--bench", "models", "--no-default-features", "--no-run", "--message-format", "json"]
    messages = subprocess.check_output(command, cwd=Path(__file__).parent, text=True).splitlines()
    return [it["executable"] for it in map(json.loads, messages) if it.get("executable")][-1]


def ours(program: str, model: Model, seconds: float) -> Answer:
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(asdict(model) | {"seconds": seconds}, file)
        file.flush()
        answer = json.loads(subprocess.check_output([program, file.name]))
    return Answer(answer["seconds"], answer["finished"], answer["count"], answer["values"])


def state(constraint: Constraint, variables: list[Any], peer: Any) -> None:
    match constraint:
        case {"kind": "differ", "pair": (a, b), "gaps": gaps}:
            for gap in gaps:
                peer.add(variables[a] - variables[b] != gap)
        case {"kind": "all_different", "terms": terms}:
            peer.add_all_different(variables[it] + offset for it, offset in terms)
        case {"kind": "sum", "terms": terms, "least": least, "most": most}:
            peer.add_linear_constraint(sum(coefficient * variables[it] for coefficient, it in terms), least, most)
        case {"kind": "no_overlap", "tasks": tasks}:
            peer.add_no_overlap(peer.new_fixed_size_interval_var(variables[it], length, "") for it, length in tasks)
        case {"scope": scope, "accepting": accepting, "steps": steps}:
            peer.add_automaton([variables[it] for it in scope], 0, accepting, steps)


def cpsat(model: Model, seconds: float) -> Answer:
    peer = cp_model.CpModel()
    variables = [peer.new_int_var(least, most, "") for least, most in model.domains]
    for constraint in model.constraints:
        state(constraint, variables, peer)
    if model.question in ("minimize", "maximize"):
        getattr(peer, model.question)(variables[model.objective])

    class Counter(cp_model.CpSolverSolutionCallback):
        solutions = 0

        def on_solution_callback(self) -> None:
            self.solutions += 1

    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.enumerate_all_solutions = model.question in ("unique", "count")
    start = time.process_time()
    status = solver.solve(peer, counter)
    spent = time.process_time() - start
    values = [solver.value(it) for it in variables] if counter.solutions else None
    return Answer(spent, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), counter.solutions, values)


def verify(name: str, model: Model, answers: list[Answer]) -> None:
    """Exits unless each solution is one, and the counts or optima agree with each other and what is known."""
    if not all(it.values is None or model.is_solution(it.values) for it in answers):
        sys.exit(f"{name}: that is no solution")
    optimises = model.question in ("minimize", "maximize")
    results = {it.values[model.objective] if optimises and it.values else it.solutions for it in answers if it.finished}
    if len((results | {model.expected}) - {None}) > 1:
        sys.exit(f"{name}: the answers are {results}, and {model.expected} is known")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--timeout", type=float, default=10, help="each side's seconds for a problem")
    args = parser.parse_args()
    program = build()
    for seed in args.seeds:
        print(f"{f'seed {seed}':16}{'battleship':>12}{'CP-SAT':>12}{'times faster':>14}")
        ratios = []
        for name, model in classics(seed).items():
            answers = [ours(program, model, args.timeout), cpsat(model, args.timeout)]
            verify(name, model, answers)
            our_time, their_time = (min(it.seconds, args.timeout) + GRACE_SECONDS for it in answers)
            ratios.append(their_time / our_time)
            times = "".join(f"{it.seconds:12.4f}" if it.finished else f"{'cut off':>12}" for it in answers)
            print(f"{name:16}{times}{ratios[-1]:14.1f}", flush=True)
        print(f"Geometric mean: {statistics.geometric_mean(ratios):.1f} times faster; at worst {min(ratios):.1f}\n")


if __name__ == "__main__":
    main()
