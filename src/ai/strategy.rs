//! A computer player that always has an answer.

use super::memory::Memory;
use crate::game::{Action, Illegal, View};

/// A computer player.
///
/// The built-in ones decide from the view, `rng` and their [`Memory`], which changes only between
/// games. That is why a seeded game resumes exactly as it would have gone on.
///
/// ```
/// use battleship::ai::{Belief, Builtin, Driver, Effort, Strategy, best_action};
/// use battleship::board::Cell;
/// use battleship::game::{Action, Game, Record, Rules, View};
///
/// /// Takes the AI's advice, whatever the rules are.
/// struct Pupil;
///
/// impl Strategy for Pupil {
///     fn act(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Action {
///         let belief = Belief::infer(view.rules(), view.observations(), Effort::Fast, rng);
///         let advice = belief.ok().and_then(|belief| best_action(view, &belief, rng));
///         advice.unwrap_or(Action::Fire(Cell::new(0, 0)))
///     }
/// }
///
/// let mut rival = "random".parse::<Builtin>()?.player(Effort::Fast);
/// let game = Game::new(Rules::preset("classic").ok_or("no such rules")?);
/// let record = Record::new(game, 1, ["pupil", "random"].map(String::from));
/// let played = Driver::new(record).play([&mut Pupil, &mut rival]);
/// assert!(played.record.game.winner().is_some() && played.forfeit.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Strategy {
    /// The action for this turn of the battle.
    ///
    /// Where a turn has several shots, it may be a whole [volley](View::volley). After a single
    /// shot it is asked for the next, with a view in which that one has missed.
    fn act(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Action;

    /// Under draft rules, the picks that spend the budget.
    fn draft(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Vec<Action> {
        view.random_picks(rng)
    }

    /// A placement for each ship that is still to be placed.
    fn place(&mut self, view: &View, rng: &mut dyn rand::Rng) -> Result<Vec<Action>, Illegal> {
        view.random_placements(rng)
    }

    /// Called once a game is over, with the player's last view of it.
    fn learn(&mut self, _view: &View) {}

    /// What it has learned of its opponent, if it keeps a [`Memory`].
    fn memory(&self) -> Option<&Memory> {
        None
    }

    /// Has it go on from `memory`, if it keeps one.
    fn remember(&mut self, _memory: Memory) {}

    /// Whether the latest action came from counting every layout.
    fn was_exact(&self) -> bool {
        false
    }

    /// The [margin](super::Belief::error) of the belief behind the latest action, if it had one.
    fn margin(&self) -> Option<f64> {
        None
    }
}
