//! A fleet problem in which ships may be fractions, and the search that this guides.
//!
//! Give placement `p` a weight `x(p)`. A layout has weights of 0 and 1 that meet these rules:
//!
//! ```text
//! sums    a type:       sum of x(p)                    = its ships
//!         a count:      sum of x(p) * its cells there  = the count
//!         a ship cell:  sum of x(p) over it            = 1
//! items   a point:      sum of x(p) on it             <= 1     (a cell, if ships may touch)
//! ```
//!
//! A point is a corner of a cell, and two ships touch exactly if they share one.
//!
//! The *relaxation* allows any weights between. It weighs all counts against the whole fleet at
//! once, which propagation and learnt clauses can't do, so it often has no solution long before
//! they find a conflict. Where it has, the one of greatest entropy says which placements are likely.
//!
//! | File | What it holds |
//! |---|---|
//! | `system` | The rules above, placement by placement |
//! | `subproblem`, `matrix` | What is left of them after some decisions |
//! | `fit` | The weights of greatest entropy |
//! | `bound` | The proof that no layout is left, or none with some placement |
//! | `diver` | Branch and bound |
//! | `guess` | A likely layout, for the learning search to aim at |

mod bound;
mod diver;
mod fit;
mod guess;
mod matrix;
mod subproblem;
mod system;
#[cfg(test)]
mod tests;

pub(super) use diver::Diver;
pub(super) use guess::Guesser;
