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

import boards
import peers

BINARY = Path(__file__).resolve().parent.parent / "target" / "release" / "battleship"
# A board is slow if it takes over twice the peer's time, and this much more.
GRACE_SECONDS = 0.05


def time_ours(bundle: Path, unique: bool, repeats: int, timeout: float) -> tuple[float, list[dict]]:
    """The median wall time, and each puzzle's answer."""
    command = [str(BINARY), "solve", "--threads", "1", "--timeout", str(timeout), str(bundle), *["--unique"] * unique]
    start = time.perf_counter()
    output = subprocess.run([*command, "--json"], capture_output=True, text=True, check=False).stdout
    # Writing JSON is no part of a run that takes milliseconds, but is lost in a long one.
    first = time.perf_counter() - start
    times = [first] if first > 1 else []
    while len(times) < repeats:
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
        times.append(time.perf_counter() - start)
    return statistics.median(times), [json.loads(line) for line in output.splitlines()]


def is_cut_off(answer: dict) -> bool:
    return answer["status"] == "unknown" or answer.get("unique", False) is None


def verify(puzzle: boards.Puzzle, answer: dict, grids: list[list[str]] | None) -> None:
    """Exits unless our answer is right, and agrees with the peer's `grids` if it finished."""
    ours = answer.get("solutions") or ([answer["grid"]] if answer["grid"] else [])
    if not all(boards.is_solution(puzzle, grid) for grid in ours):
        sys.exit(f"wrong answer for {puzzle.name}")
    if grids is not None and not is_cut_off(answer) and len(grids) != len(ours):
        sys.exit(f"the peer disagrees on {puzzle.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bundles", nargs="+", type=Path)
    parser.add_argument("--peer", choices=peers.PEERS, default="minicard")
    parser.add_argument("--unique", action="store_true", help="also look for a second solution")
    parser.add_argument("--timeout", type=float, default=10, help="each side's seconds for a puzzle")
    parser.add_argument("--repeats", type=int, default=9, help="how often our side is timed")
    parser.add_argument("--floor", type=float, default=0, help="how many times faster we must be")
    args = parser.parse_args()
    missed = False
    for bundle in args.bundles:
        puzzles = boards.read(bundle.read_text())
        ours, answers = time_ours(bundle, args.unique, args.repeats, args.timeout)
        runs = [peers.PEERS[args.peer](puzzle, 1 + args.unique, args.timeout) for puzzle in puzzles]
        slow = 0
        for puzzle, answer, (grids, seconds) in zip(puzzles, answers, runs, strict=True):
            verify(puzzle, answer, grids)
            slow += answer["seconds"] > 2 * seconds + GRACE_SECONDS
        theirs = sum(seconds for _, seconds in runs)
        timeouts = sum(grids is None for grids, _ in runs)
        print(
            f"{bundle.name}: battleship {ours:.4f} s ({sum(map(is_cut_off, answers))} timed out),"
            f" {args.peer} {theirs:.3f} s ({timeouts} timed out), {theirs / ours:.1f} times faster,"
            f" slow on {slow} of {len(puzzles)}"
        )
        missed |= theirs / ours < args.floor
    sys.exit(missed)


if __name__ == "__main__":
    main()
