//! Questions about all layouts of a problem at once, when each is as likely as the next.
//!
//! | File | What it holds |
//! |---|---|
//! | `questions` | The calls of [`Solver`](super::Solver), and which engine answers each |
//! | `counter` | The toolkit's counter on a problem's network, in terms of ships |
//! | `marginals`, `estimate`, `sampler` | The answers |
//! | `approximate`, `backbone`, `conflict` | What a search can add where counting fails |
//! | `histories` | The same questions where ships may have moved |

mod approximate;
mod backbone;
mod conflict;
mod counter;
mod estimate;
mod histories;
mod marginals;
mod questions;
mod sampler;

pub(crate) use conflict::{minimal_conflict, minimal_conflict_in_pairs};
#[cfg(test)]
pub(super) use counter::FleetCounter;
pub use estimate::{Basis, Certain, Estimate, Marginal};
pub(crate) use histories::has_no_history;
pub use histories::{Departure, Histories, HistoryCount, HistoryError, MoveModel, Timeline};
pub use marginals::Marginals;
pub use sampler::Sampler;
pub(crate) use sampler::draw_among;
