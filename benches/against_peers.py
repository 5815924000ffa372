#!/usr/bin/env python3
"""Time the whole battleship process, on one thread, against a peer's solver-only time.

    pip install -r benches/requirements.txt
    cargo build --release
    benches/against_peers.py --unique --floor 5 puzzles.txt

A bundle is many puzzles in one file, each as `# name`, space-separated counts and a blank line.
Exits 1 if a floor is missed.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import peers

BINARY = Path(__file__).resolve().parent.parent / "target" / "release" / "battleship"
REPEATS = 9


def time_ours(bundle: Path, puzzles: list[peers.Puzzle], unique: bool) -> tuple[float, list[bool]]:
    """The median wall time, and for each puzzle whether it has a solution."""
    command = [str(BINARY), "solve", "--threads", "1", str(bundle), *["--unique"] * unique]
    output = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False).stdout
    grids = [json.loads(line)["grid"] for line in output.splitlines()]
    for puzzle, grid in zip(puzzles, grids, strict=True):
        if grid is not None and not peers.is_solution(puzzle, grid):
            sys.exit(f"wrong answer for {puzzle.name}")
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
        times.append(time.perf_counter() - start)
    return statistics.median(times), [grid is not None for grid in grids]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bundles", nargs="+", type=Path)
    parser.add_argument("--peer", choices=peers.PEERS, default="minicard")
    parser.add_argument("--unique", action="store_true", help="also look for a second solution")
    parser.add_argument("--timeout", type=float, default=30, help="the peer's seconds for each puzzle")
    parser.add_argument("--floor", type=float, default=0, help="how many times faster we must be")
    args = parser.parse_args()
    missed = False
    for bundle in args.bundles:
        puzzles = peers.read(bundle.read_text())
        ours, solvable = time_ours(bundle, puzzles, args.unique)
        runs = [peers.PEERS[args.peer](puzzle, 1 + args.unique, args.timeout) for puzzle in puzzles]
        for puzzle, has_solution, (grids, _) in zip(puzzles, solvable, runs, strict=True):
            if grids is not None and bool(grids) != has_solution:
                sys.exit(f"{args.peer} disagrees on {puzzle.name}")
        theirs = sum(seconds for _, seconds in runs)
        timeouts = sum(grids is None for grids, _ in runs)
        print(
            f"{bundle.name}: battleship {ours:.4f} s, {args.peer} {theirs:.3f} s"
            f" ({timeouts} timed out), {theirs / ours:.1f} times faster"
        )
        missed |= theirs / ours < args.floor
    sys.exit(missed)


if __name__ == "__main__":
    main()
