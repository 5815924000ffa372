//! The shortest schedule for three jobs on three machines: ranges, either-or, and `minimize`.

#![allow(clippy::print_stdout)]

use std::error::Error;
use std::ops::ControlFlow;

use battleship::csp::{Event, Network, NetworkError, Solver, Var};
use itertools::Itertools;

/// Each job's steps in order, as a machine and its minutes.
const JOBS: [[(&str, i64); 3]; 3] = [
    [("saw", 30), ("drill", 20), ("paint", 20)],
    [("saw", 20), ("paint", 10), ("drill", 40)],
    [("drill", 40), ("paint", 30), ("saw", 10)],
];
const LATEST: i64 = 24 * 60;

struct Step {
    machine: &'static str,
    minutes: i64,
    start: Var,
}

/// The network, and its variable for the time by which all is done.
fn job_shop() -> Result<(Network<i64>, Var), NetworkError> {
    let mut network = Network::new();
    let end = network.add_integer("the end", 0..=LATEST)?;
    let mut steps = Vec::new();
    for (job, number) in JOBS.iter().zip(1..) {
        let mut next = end;
        for &(machine, minutes) in job.iter().rev() {
            let start = network.add_integer(format!("job {number}, {machine}"), 0..=LATEST)?;
            network.add_sum("in order", [(1, next), (-1, start)], minutes..)?;
            steps.push(Step {
                machine,
                minutes,
                start,
            });
            next = start;
        }
    }
    let before = |a: &Step, b: &Step| ([(1, b.start), (-1, a.start)], a.minutes..);
    for [a, b] in steps.iter().array_combinations() {
        if a.machine == b.machine {
            network.add_either("one at a time", [before(a, b), before(b, a)])?;
        }
    }
    Ok((network, end))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (network, end) = job_shop()?;
    let mut solver = Solver::default().observer(|event, _| {
        if let Event::Improvement { value, .. } = event {
            println!("It can be done in {value} minutes.");
        }
        ControlFlow::Continue(())
    });
    let (best, report) = solver.minimize(&network, end)?;
    let best = best.ok_or("there is no schedule")?;
    println!("That is proved to be the best: {}", report.is_optimal());
    for var in network.variables().sorted_by_key(|&var| best[var]) {
        println!("{:4}  {}", best[var], network.variable_name(var));
    }
    Ok(())
}

#[test]
fn the_shortest_schedule_takes_110_minutes() -> Result<(), Box<dyn Error>> {
    let (network, end) = job_shop()?;
    let (best, report) = Solver::default().minimize(&network, end)?;
    // The drill has 100 minutes of work, and must wait for some of it.
    assert_eq!(
        (best.map(|it| it[end]), report.is_optimal()),
        (Some(110), true)
    );
    Ok(())
}
