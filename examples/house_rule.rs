//! Exact chances in a game with a rule of your own: `cargo run --example house_rule`.
//!
//! The players have agreed that no ship may lie on the edge of the board.

#![allow(clippy::print_stdout)]

use std::error::Error;

use battleship::ai::Belief;
use battleship::board::{Cell, Grid, Size};
use battleship::csp::{Algorithm, Solver};
use battleship::game::{Position, Rules};
use battleship::model::Problem;
use battleship::solver::FleetNetwork;

const MISSES: &str = "B2 B5 B8 C3 C6 D4 D7 E2 E5 E8 F3 F6 G4 G7 H2 H5";

fn problem() -> Result<Problem, Box<dyn Error>> {
    let misses = MISSES.split(' ').map(|cell| format!("miss {cell}\n"));
    let position: Position =
        format!("rules classic\n{}hit G1", String::from_iter(misses)).parse()?;
    let rules = Rules::preset(position.rules_name()).ok_or("no such rules")?;
    let view = position.view(&rules)?;
    Ok(Belief::problem(&rules, view.observations())?)
}

fn is_on_edge(size: Size, cell: Cell) -> bool {
    size.around(cell).count() < 8
}

/// How many layouts keep off the edge, and how many of those have a ship on each cell.
fn count_off_the_edge(problem: &Problem) -> Result<(u128, Grid<u128>), Box<dyn Error>> {
    let size = problem.size();
    let mut fleet = FleetNetwork::new(problem);
    let edge = size.cells().filter(|&cell| is_on_edge(size, cell));
    let edge: Vec<_> = edge.map(|cell| fleet.cell(cell)).collect();
    fleet
        .network
        .add_count("no ship on the edge", edge, 0..=0)?;

    let marginals = Solver::new(Algorithm::Learning).marginals(&fleet.network)?;
    // A Boolean's values are `false` and then `true`.
    let with_ship = Grid::from_fn(size, |cell| marginals.counts(fleet.cell(cell))[1]);
    Ok((marginals.solutions, with_ship))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (layouts, with_ship) = count_off_the_edge(&problem()?)?;
    println!("Of {layouts} layouts, the percentage with a ship:");
    for row in with_ship.rows() {
        for with_ship in row {
            print!("{:4}", 100 * with_ship / layouts.max(1));
        }
        println!();
    }
    Ok(())
}

#[test]
fn the_counts_are_those_of_brute_force() -> Result<(), Box<dyn Error>> {
    use battleship::model::{Fact, Layout, Ship};
    use itertools::Itertools;

    let problem = problem()?;
    let size = problem.size();
    let is_open = |cell| !is_on_edge(size, cell) && !problem.facts().contains(&(cell, Fact::Water));
    let choices = problem.fleet().iter().enumerate().map(|(kind, ships)| {
        let all = ships
            .shape
            .placements(size)
            .map(|placement| Ship { kind, placement });
        let open = all.filter(|&ship| problem.cells(ship).all(is_open));
        open.combinations(ships.count).collect_vec()
    });
    let mut layouts = 0;
    let mut with_ship = Grid::filled(size, 0);
    for ships in choices.multi_cartesian_product() {
        let layout = Layout::from(ships.concat());
        if problem.check(&layout).is_ok() {
            layouts += 1;
            for cell in layout.ships().iter().flat_map(|&ship| problem.cells(ship)) {
                with_ship[cell] += 1;
            }
        }
    }
    assert!(layouts > 1000, "{layouts}");
    assert_eq!(count_off_the_edge(&problem)?, (layouts, with_ship));
    Ok(())
}
