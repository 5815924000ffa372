//! Computer players.
//!
//! A [`Strategy`] is handed its own player's [`View`] and nothing else. To add one, implement that
//! trait and give it a line in `roster.rs`.

mod arena;
mod belief;
mod bot;
mod expert;
#[cfg(feature = "web")]
pub(crate) mod review;
mod roster;
mod simple;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use arena::{Entrant, Performance, Summary, duel, solo, wilson_interval};
pub(crate) use belief::conflicting;
pub use belief::{Belief, BeliefError, Effort};
pub(crate) use bot::Bot;
pub(crate) use expert::best_action;
pub use roster::Builtin;
pub(crate) use table::{Table, Who};

use crate::game::{Action, Illegal, View};

/// A computer player.
///
/// The built-in ones decide from the view and `rng` alone, and keep nothing between calls that
/// changes a decision. That is why a seeded game resumes exactly as it would have gone on.
///
/// ```
/// use battleship::ai::{Builtin, Effort, Strategy};
/// use battleship::board::Cell;
/// use battleship::game::{Action, Game, Rules, Stage, View};
/// use rand::SeedableRng;
///
/// /// Fires at every cell in reading order.
/// struct Plodder;
///
/// impl Strategy for Plodder {
///     fn act(&mut self, view: &View, _: &mut dyn rand::Rng) -> Action {
///         let next = view.rules().size().cells().nth(view.observations().len());
///         Action::Fire(next.unwrap_or(Cell::new(0, 0)))
///     }
/// }
///
/// let mut rival = Builtin::named("density").ok_or("no such strategy")?.player(Effort::Fast);
/// let players: [&mut dyn Strategy; 2] = [&mut Plodder, rival.as_mut()];
/// let mut game = Game::new(Rules::preset("classic").ok_or("no such rules")?);
/// let rng = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
/// while let Some(seat) = game.next_to_act() {
///     let (player, view) = (&mut *players[seat as usize], game.view(seat));
///     let actions = if view.stage() == Stage::Ready { vec![player.act(view, rng)] } else { player.place(view, rng)? };
///     for action in actions {
///         game.apply(seat, action)?;
///     }
/// }
/// assert!(game.winner().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Strategy {
    /// The action for this turn of the battle.
    fn act(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Action;

    /// Under draft rules, the picks that spend the budget.
    fn draft(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Vec<Action> {
        view.random_picks(rng)
    }

    /// A placement for each ship that is still to be placed.
    fn place(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Result<Vec<Action>, Illegal> {
        view.random_placements(rng)
    }

    /// Whether the latest action came from counting every layout.
    fn was_exact(&self) -> bool {
        false
    }
}
