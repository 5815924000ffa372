//! The statistics for comparing solvers and players, each with a 95% interval whose coverage the
//! tests check by simulation.
//!
//! | For | Figures | Intervals |
//! |---|---|---|
//! | Runs that may be cut off | [`Measure`] | [`Estimate`], [`success_rate`] |
//! | Games | [`Summary`], [`ratings()`] | [`Interval`] |

mod censored;
mod estimate;
mod interval;
mod ratings;
mod summary;

pub use censored::{Bound, Measure};
pub use estimate::{Estimate, MIN_PUZZLES, MIN_PUZZLES_FOR_RATIO, Verdict, success_rate};
pub use interval::{Interval, Stopping};
pub use ratings::ratings;
pub use summary::Summary;
