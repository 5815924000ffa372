//! The methods on the bundled puzzles. Answers are verified before anything is timed.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use battleship::puzzle::{Puzzle, Reader};
use battleship::solver::{Method, Solver};
use criterion::{Criterion, Throughput};

/// The text of each puzzle of one size, with its solution.
fn bundled(size: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("puzzles")
        .join(size);
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let puzzles = paths.filter(|path| path.extension().is_some_and(|ending| ending == "txt"));
    puzzles
        .map(|path| {
            (
                fs::read_to_string(&path).unwrap(),
                fs::read_to_string(path.with_extension("solution")).unwrap(),
            )
        })
        .collect()
}

fn measure(criterion: &mut Criterion, group: &str, size: &str, name: &str, solver: &Solver) {
    let mut problems = Vec::new();
    for (text, solution) in bundled(size) {
        let puzzle: Puzzle = text.parse().unwrap();
        let (layouts, _) = solver.all(&puzzle.problem()).unwrap();
        let grids: Vec<_> = layouts
            .iter()
            .map(|layout| puzzle.alphabet().write(&puzzle.draw(layout)))
            .collect();
        assert_eq!(grids, [solution]);
        problems.push(puzzle.problem());
    }
    let mut group = criterion.benchmark_group(group);
    group
        .throughput(Throughput::Elements(problems.len() as u64))
        .sample_size(20);
    group.bench_function(name, |bencher| {
        bencher.iter(|| problems.iter().for_each(|it| _ = black_box(solver.all(it))))
    });
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    for &method in Method::ALL {
        measure(
            criterion,
            "first solution, 6x6",
            "6x6",
            method.name(),
            &Solver::new(method).limit(1),
        );
    }
    for size in ["6x6", "10x10", "15x15"] {
        let proving = Solver::default().limit(2);
        measure(criterion, "unique, auto", size, size, &proving);
    }
    // The second differs only in writing its proof, which is how a SAT run is stopped.
    let sat = Solver::new(Method::Sat).limit(2);
    measure(criterion, "unique, sat, 12x12", "12x12", "no timeout", &sat);
    measure(
        criterion,
        "unique, sat, 12x12",
        "12x12",
        "with a timeout",
        &sat.budget(battleship::Budget::default().timeout(std::time::Duration::from_secs(3600))),
    );

    let text: String = bundled("10x10").into_iter().map(|(text, _)| text).collect();
    criterion.bench_function("read 10x10", |bencher| {
        bencher.iter(|| Reader::new(black_box(text.as_bytes())).count())
    });
    criterion.final_summary();
}
