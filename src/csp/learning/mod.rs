//! Conflict-driven clause learning for any network. Counts, sums and large closures stay
//! constraints of their own, and explain what they rule out (lazy clause generation).
//!
//! | File | What it holds |
//! |---|---|
//! | `learner` | The search |
//! | `setup`, `formula` | What is made of a network before it |
//! | `symmetry`, `linear_bound`, `simplex` | Constraints that are added then, to shorten it |
//! | `trail`, `integers` | An assignment |
//! | `propagator`, `agenda` | What follows from that |
//! | `clauses`, `counts`, `sums`, `all_different`, `no_overlap`, `closures` | Each kind of constraint |
//! | `analysis` | The clause that a conflict teaches |
//! | `tactics` | Which way of deciding has its turn |
//! | `brancher`, `activity`, `first_fail`, `ranges` | Those ways |
//! | `guide` | Guesses at a solution, to aim at |

mod activity;
mod agenda;
mod all_different;
mod analysis;
mod brancher;
mod clauses;
mod closures;
mod counts;
mod first_fail;
mod formula;
mod guide;
mod integers;
mod learner;
mod linear_bound;
mod no_overlap;
mod propagator;
mod ranges;
mod setup;
mod simplex;
mod sums;
mod symmetry;
mod tactics;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use learner::Learner;
pub(crate) use setup::Goal;
