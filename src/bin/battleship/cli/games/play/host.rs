//! What a person at the terminal plays against: the keeper of the game.

use rand::Rng;

use super::saving::SaveFile;
use crate::cli::games::talk::{Dialogue, Talk};
use battleship::game::{Action, Illegal, Record, Seat, View};

/// The sentences that tell what came of an action, or the reason why it was refused.
pub(crate) type Answer = Result<Vec<String>, String>;

/// What keeps a game: this process, or a server.
pub(crate) trait Host {
    /// The seat of the person at the screen, of whom the other methods speak.
    fn seat(&self) -> Seat;

    fn view(&self) -> &View;

    fn rng(&self) -> impl Rng;

    /// The record, if this side may see all of it.
    fn record(&self) -> Option<&Record>;

    fn allows_advice(&self) -> bool {
        true
    }

    /// Whether leaving now would lose the game as it stands.
    fn is_unsaved(&self) -> bool {
        false
    }

    /// Has the record written to `file` after every action.
    fn keep_saving(&mut self, _file: SaveFile) {}

    /// Every turn so far as the person was told it, a line each.
    fn history(&self) -> Vec<String>;

    /// Takes in what has happened while the person was being asked. It fails with
    /// [`Stop::Overtaken`](crate::cli::games::talk::Stop::Overtaken) if the question no longer stands.
    fn catch_up(&mut self, _: &mut Dialogue) -> Talk {
        Ok(())
    }

    /// Carries out `word` if it is a command of this host's own, and says whether it was.
    fn command(&mut self, _word: &str, _: &mut Dialogue) -> Talk<bool> {
        Ok(false)
    }

    /// Takes the person's action.
    fn act(&mut self, action: Action, dialogue: &mut Dialogue) -> Talk<Answer>;

    /// Finishes a stage of the setting up at random.
    fn leave_to_chance(&mut self, dialogue: &mut Dialogue) -> Talk<Result<(), Illegal>>;
}

/// A line of a history. `told` is what the player was told of the turn, and `own` the action if it
/// was theirs.
pub(crate) fn history_line(own: Option<&Action>, told: &[String]) -> String {
    let told = match own {
        Some(Action::Sonar(_)) => told.join(", "),
        _ => told.join(" "),
    };
    own.map_or(told.clone(), |action| format!("{action:#}: {told}"))
}
