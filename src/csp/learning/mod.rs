//! Conflict-driven clause learning for any network. Counts, sums and large closures stay
//! constraints of their own, and explain what they rule out (lazy clause generation).
//!
//! | File | What it holds |
//! |---|---|
//! | `formula` | What `encoding` makes of a network |
//! | `trail`, `propagator` | An assignment, and what follows from it |
//! | `clauses`, `counts`, `sums`, `closures` | Each kind of constraint |
//! | `analysis` | The clause that a conflict teaches |
//! | `activity`, `brancher` | What to decide next |
//! | `learner` | The search |

mod activity;
mod analysis;
mod brancher;
mod clauses;
mod closures;
mod counts;
mod formula;
mod learner;
mod propagator;
mod sums;
mod trail;

pub(crate) use learner::Learner;
