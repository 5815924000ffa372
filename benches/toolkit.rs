//! The generator's rate at each grade, on one thread, and with a file of puzzles as the argument,
//! how long the slowest takes to explain. Fails if a floor is missed.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use battleship::board::Size;
use battleship::puzzle::{Deduction, Generator, Grade, Reader};

/// A board's side, how many puzzles to make, and the fewest a second that will do.
const FLOORS: [(usize, u32, f64); 2] = [(10, 100, 10.0), (15, 20, 1.0)];

fn steps(step: &Deduction) -> usize {
    step.chain.iter().map(|link| 1 + steps(link)).sum()
}

fn explain_all(path: &str) -> io::Result<()> {
    let (mut slowest, mut depths, mut chains) = (Duration::ZERO, Vec::new(), Vec::new());
    for puzzle in Reader::new(std::fs::File::open(path)?) {
        let start = Instant::now();
        let explanation = puzzle.unwrap().explain(None, None).unwrap();
        slowest = slowest.max(start.elapsed());
        depths.push(
            explanation
                .steps
                .iter()
                .map(Deduction::depth)
                .max()
                .unwrap_or(0),
        );
        chains.extend(
            explanation
                .steps
                .iter()
                .map(steps)
                .filter(|&steps| steps > 0),
        );
    }
    chains.sort_unstable();
    let mean = chains.iter().sum::<usize>() / depths.len().max(1);
    let by_depth: Vec<_> = (0..=depths.iter().copied().max().unwrap_or(0))
        .map(|depth| depths.iter().filter(|&&it| it == depth).count())
        .collect();
    let (median, longest) = (
        chains.get(chains.len() / 2).unwrap_or(&0),
        chains.last().unwrap_or(&0),
    );
    writeln!(
        io::stdout(),
        "slowest {slowest:.0?}; puzzles by depth of supposition {by_depth:?}; chains: median {median}, longest {longest}, {mean} steps a puzzle"
    )?;
    assert!(slowest < Duration::from_secs(1));
    Ok(())
}

fn main() -> io::Result<()> {
    if let Some(path) = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
    {
        return explain_all(&path);
    }
    for (side, count, floor) in FLOORS {
        for &grade in Grade::ALL {
            let (generator, start) = (
                Generator::new(Size::new(side, side).unwrap()).grade(grade),
                Instant::now(),
            );
            (0..count).for_each(|seed| _ = generator.generate(seed.into()).unwrap());
            let rate = f64::from(count) / start.elapsed().as_secs_f64();
            writeln!(
                io::stdout(),
                "{side}x{side} {}: {rate:.1} a second",
                grade.name()
            )?;
            assert!(rate >= floor);
        }
    }
    Ok(())
}
