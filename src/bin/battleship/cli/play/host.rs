//! What a person at the terminal plays against: the keeper of the game.

use rand::Rng;

use super::dialogue::{Dialogue, Talk};
use battleship::game::{Action, Illegal, Record, Seat, View};

/// The sentences that tell what came of an action, or the reason why it was refused.
pub(in crate::cli) type Answer = Result<Vec<String>, String>;

/// What keeps a game: this process, or a server.
pub(in crate::cli) trait Host {
    fn view(&self, seat: Seat) -> &View;

    fn rng(&self) -> impl Rng;

    /// The record, if this side may see all of it.
    fn record(&self) -> Option<&Record>;

    /// Takes a person's action.
    fn act(&mut self, seat: Seat, action: Action, dialogue: &mut Dialogue) -> Talk<Answer>;

    /// Finishes a stage of the setting up at random.
    fn leave_to_chance(&mut self, seat: Seat, dialogue: &mut Dialogue)
    -> Talk<Result<(), Illegal>>;
}
