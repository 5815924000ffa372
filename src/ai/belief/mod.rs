//! Where the other fleet is: the posterior, given what a player has been told.
//!
//! It is a mixture over the fleets that the opponent may have, and for each, over how its ships may
//! have moved. The solver counts what the work allows, and draws from the rest.
//!
//! | File | Job |
//! |---|---|
//! | `evidence` | Observations as fleet problems |
//! | `fleets`, `move_prior` | The priors: which fleet the opponent has, and how its ships move |
//! | `effort` | The work that each component may take |
//! | `mixture` | The components and their weights |
//! | `posterior` | Their sum, cell by cell: a [`Belief`] |
//! | `conflict` | Which observations contradict each other |

mod conflict;
mod effort;
mod evidence;
mod fleets;
mod mixture;
mod move_prior;
mod posterior;
#[cfg(test)]
mod tests;

pub use conflict::conflicting;
pub(super) use conflict::is_plainly_impossible;
pub use effort::Effort;
pub(super) use evidence::{latest_epoch, shot_cells};
pub(super) use posterior::PossibleShip;
pub use posterior::{Belief, BeliefError};
