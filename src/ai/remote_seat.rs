//! One seat of a game that is kept elsewhere: behind the bot protocol, or on a server.

use rand::Rng;

use super::player::{Player, PlayerError};
use super::step::Decision;
use crate::board::Cell;
use crate::game::{Action, Illegal, Observation, Rules, View};

/// One seat of a game whose referee is elsewhere. Its view is built from what the player does and
/// what it is told. Whatever is refused changes nothing.
///
/// Whose turn it is, and whether the game is over, are the referee's to know. A seat may even fire
/// before it has a fleet, as in a solo game.
///
/// ```
/// use battleship::ai::RemoteSeat;
/// use battleship::board::Cell;
/// use battleship::game::{Action, Observation, Rules, Sighting};
///
/// let mut seat = RemoteSeat::new(Rules::preset("classic").ok_or("no such rules")?);
/// let target = Cell::new(1, 3);
/// seat.apply(&Action::Fire(target))?;
/// seat.observe(Observation::Miss(target))?;
/// assert_eq!(seat.view().chart()[target], Sighting::Miss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RemoteSeat {
    view: View,
}

impl RemoteSeat {
    /// A seat with nothing set up.
    pub fn new(rules: Rules) -> Self {
        Self {
            view: View::new(rules),
        }
    }

    /// All that the player knows.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Has `player` finish a stage of setting up, or take a turn. Returns the actions for the
    /// referee. It fails while barrels are due, until [`RemoteSeat::apply`] is given them.
    pub fn step(
        &mut self,
        player: &mut dyn Player,
        rng: &mut dyn Rng,
    ) -> Result<Vec<Action>, PlayerError> {
        let mut changed = self.clone();
        let actions = Decision::ask(player, &self.view, rng)?.submit(&mut |action| {
            changed.apply(action)?;
            Ok(changed.view.stage())
        })?;
        *self = changed;
        Ok(actions)
    }

    /// Takes the player's own action, or its barrels. The results of a shot or a scan follow by
    /// [`RemoteSeat::observe`], and a scan is spent only then.
    pub fn apply(&mut self, action: &Action) -> Result<(), Illegal> {
        match *action {
            Action::Fire(_) | Action::Volley(_) => self.view.aim(action.targets()),
            Action::Move(cell, pose) => self.view.move_ship(cell, pose),
            Action::Sonar(centre) => self.view.check_scan(centre),
            Action::Resign => Ok(()),
            _ => self.view.set_up(action),
        }
    }

    /// Takes a report about the other ocean. It must name only cells and types of the rules, but
    /// isn't checked against earlier reports.
    pub fn observe(&mut self, observation: Observation) -> Result<(), Illegal> {
        if !self.view.rules().could_report(&observation) {
            return Err(Illegal::OffBoard(
                "the report names a cell or a ship that these rules don't have".to_owned(),
            ));
        }
        self.view.observe(observation);
        Ok(())
    }

    /// Takes the opponent's shot.
    pub fn incoming(&mut self, shot: Cell) -> Result<(), Illegal> {
        self.incoming_volley(&[shot])
    }

    /// Takes all the shots of the opponent's turn.
    pub fn incoming_volley(&mut self, shots: &[Cell]) -> Result<(), Illegal> {
        self.view.take_shots(shots).map(drop)
    }
}
