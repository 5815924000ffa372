//! Battleship on one constraint-solving core.
//!
//! | Module | What it holds |
//! |---|---|
//! | [`text`] | Lines in any encoding, and errors that point into them |
//! | [`stats`] | Figures and intervals, for comparing solvers and players |
//! | [`drawing`] | Shapes and text, and how they are written as SVG |
//! | [`csp`] | The toolkit: constraint networks of any values, and the searches and counters for them |
//! | [`board`] | Cells, sets of cells, and the shapes of ships |
//! | [`model`] | The fleet problem, a layout, and the checker |
//! | [`solver`] | Every question about a fleet problem: a layout, all, how many, how likely |
//! | [`puzzle`] | Solitaire puzzles: their files, explaining them, and making them |
//! | [`game`] | The two-player game: rule sets, state, what a player may see, records |
//! | [`ai`] | Inference about the other fleet, computer players, and the driver of a game |
//! | `service` | With the feature of that name: rooms, clocks, advice and puzzles, for any host |
//!
//! Each module uses only those above it in the table. None prints, and bad input is an error value.
//! A [`Budget`] bounds any search. The `battleship` command and its server use nothing but this
//! API.
//!
//! ```
//! use battleship::puzzle::Puzzle;
//! use battleship::solver::Solver;
//!
//! let puzzle: Puzzle = "201\n1110\n11\n<000\n0000\n0000".parse()?;
//! let (layout, _report) = Solver::default().first(&puzzle.problem())?;
//! let grid = puzzle.draw(&layout.ok_or("no solution")?);
//! assert_eq!(puzzle.alphabet().write(&grid), "<>..\n....\n..S.\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod ai;
mod bit_set;
pub mod board;
mod budget;
pub mod csp;
pub mod drawing;
pub mod game;
pub mod model;
mod order;
pub mod puzzle;
mod seed;
#[cfg(feature = "service")]
pub mod service;
pub mod solver;
pub mod stats;
pub mod text;
mod threads;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/toolkit.md")]
struct Tutorial;

pub use budget::{Budget, Limit};
pub use seed::seeded_rng;
pub use text::{ParseError, ParseValueError, ReadError};
