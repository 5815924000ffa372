//! The generator's rate at each grade, on one thread, and with a file of puzzles as the argument,
//! how long the slowest takes to explain. Fails if a floor is missed.

use std::fs::File;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use battleship::Budget;
use battleship::board::Size;
use battleship::puzzle::{Deduction, Generator, Grade, Reader};

/// A square board, and how fast its puzzles must be made at every grade.
struct Floor {
    side: usize,
    puzzles: u32,
    min_per_second: f64,
}

const FLOORS: [Floor; 2] = [
    Floor {
        side: 10,
        puzzles: 100,
        min_per_second: 10.0,
    },
    Floor {
        side: 15,
        puzzles: 20,
        min_per_second: 1.0,
    },
];

/// The longest that any one puzzle may take to explain.
const MAX_EXPLAIN_TIME: Duration = Duration::from_secs(1);
/// The most steps inside suppositions that a puzzle may have on average.
const MAX_INNER_STEPS: usize = 300;

fn main() -> io::Result<()> {
    let mut arguments = std::env::args().skip(1);
    match arguments.find(|argument| !argument.starts_with('-')) {
        Some(path) => time_explaining(&path),
        None => time_generating(),
    }
}

fn time_generating() -> io::Result<()> {
    for floor in FLOORS {
        let size = Size::new(floor.side, floor.side).unwrap();
        for &grade in Grade::ALL {
            let generator = Generator::new(size).grade(grade);
            let start = Instant::now();
            for seed in 0..floor.puzzles {
                generator.generate(seed.into()).unwrap();
            }
            let rate = f64::from(floor.puzzles) / start.elapsed().as_secs_f64();
            writeln!(io::stdout(), "{size} {grade}: {rate:.1} a second")?;
            assert!(rate >= floor.min_per_second);
        }
    }
    Ok(())
}

fn time_explaining(path: &str) -> io::Result<()> {
    let mut slowest = Duration::ZERO;
    let mut puzzles_by_depth = vec![0];
    // For each outermost supposition, the steps inside it.
    let mut chains = Vec::new();
    for puzzle in Reader::new(File::open(path)?) {
        let start = Instant::now();
        let steps = puzzle.unwrap().explain(&Budget::default()).unwrap().steps;
        slowest = slowest.max(start.elapsed());

        let depth = steps.iter().map(Deduction::depth).max().unwrap_or(0);
        puzzles_by_depth.resize(puzzles_by_depth.len().max(depth + 1), 0);
        puzzles_by_depth[depth] += 1;
        chains.extend(steps.iter().map(steps_inside).filter(|&inside| inside > 0));
    }

    chains.sort_unstable();
    let median = chains.get(chains.len() / 2).unwrap_or(&0);
    let longest = chains.last().unwrap_or(&0);
    let puzzles: usize = puzzles_by_depth.iter().sum();
    let mean = chains.iter().sum::<usize>() / puzzles.max(1);
    writeln!(
        io::stdout(),
        "slowest {slowest:.0?}; puzzles by depth of supposition {puzzles_by_depth:?}; \
         chains: median {median}, longest {longest}, {mean} steps a puzzle"
    )?;
    assert!(slowest < MAX_EXPLAIN_TIME && mean <= MAX_INNER_STEPS);
    Ok(())
}

/// At any depth.
fn steps_inside(step: &Deduction) -> usize {
    step.chain.iter().map(|inner| 1 + steps_inside(inner)).sum()
}
