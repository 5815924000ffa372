//! A [`Cover`](super::cover::Cover) in which options may be fractions, and the search that this
//! guides.
//!
//! Give option `p` a weight `x(p)`. A solution has weights of 0 and 1 that meet these rules:
//!
//! ```text
//! sums    a group:         sum of x(p)              = the options wanted
//!         a count:         sum of x(p) * its share  = the total
//!         a primary item:  sum of x(p) on it        = 1
//! items   another item:    sum of x(p) on it       <= 1
//! ```
//!
//! The *relaxation* allows any weights between. It weighs all counts against all groups at once,
//! which propagation and learnt clauses can't do, so it often has no solution long before they find
//! a conflict. Where it has, the one of greatest entropy says which options are likely.
//!
//! | File | What it holds |
//! |---|---|
//! | `system` | The rules above, option by option |
//! | `subproblem`, `matrix` | What is left of them after some decisions |
//! | `fit` | The weights of greatest entropy |
//! | `bound` | The proof that no solution is left, or none with some option |
//! | `branch_and_bound`, `pseudocosts` | The search, and what it has seen each option achieve |
//! | `guess` | A likely solution, for the learning search to aim at |

mod bound;
mod branch_and_bound;
mod fit;
mod guess;
mod matrix;
mod pseudocosts;
mod subproblem;
mod system;
#[cfg(test)]
mod tests;

pub(crate) use branch_and_bound::BranchAndBound;
pub(super) use guess::Guesser;
