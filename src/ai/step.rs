//! One step of a game: a player is asked for a decision, and held to the rules.
//!
//! The [`Driver`](super::Driver) and a [`RemoteSeat`](super::RemoteSeat) both take their steps
//! here, so a player is treated alike wherever the game is kept.

use rand::Rng;

use super::player::{Player, PlayerError};
use crate::game::{Action, Illegal, Stage, View};

/// What a step needs of whoever keeps the game, for one seat.
pub(super) trait Referee {
    fn view(&self) -> &View;
    fn submit(&mut self, action: &Action) -> Result<(), Illegal>;
}

/// Asks `player` for what its stage calls for, and submits that. Returns the actions.
pub(super) fn step(
    referee: &mut impl Referee,
    player: &mut dyn Player,
    rng: &mut dyn Rng,
) -> Result<Vec<Action>, PlayerError> {
    match referee.view().stage() {
        Stage::Drafting(_) | Stage::Placing(_) => deploy(referee, player, rng),
        Stage::AwaitingBarrels => Err(PlayerError::failed("its barrels haven't landed yet")),
        Stage::Ready => take_turn(referee, player, rng).map(|action| vec![action]),
    }
}

/// Asks `player` for an action of the battle, and submits it.
pub(super) fn take_turn(
    referee: &mut impl Referee,
    player: &mut dyn Player,
    rng: &mut dyn Rng,
) -> Result<Action, PlayerError> {
    let action = player.take_turn(referee.view(), rng)?;
    referee
        .submit(&action)
        .map_err(|reason| blame(&action, reason))?;
    Ok(action)
}

fn deploy(
    referee: &mut impl Referee,
    player: &mut dyn Player,
    rng: &mut dyn Rng,
) -> Result<Vec<Action>, PlayerError> {
    let mut actions = player.deploy(referee.view(), rng)?;
    if let Some(index) = actions.iter().position(|action| *action == Action::Resign) {
        actions.truncate(index + 1);
    }
    for action in &actions {
        // Otherwise a player could choose its own barrels, or slip in a shot after its last ship.
        if !matches!(
            action,
            Action::Draft(_) | Action::Place(_) | Action::Clear | Action::Resign
        ) {
            let reason = Illegal::WrongStage("only picks and placements were asked for");
            return Err(blame(action, reason));
        }
        referee
            .submit(action)
            .map_err(|reason| blame(action, reason))?;
    }
    let stage = referee.view().stage();
    let is_finished = match actions.last() {
        Some(Action::Resign) => true,
        // A player may stop after its picks, and be asked again for its placements.
        Some(Action::Draft(_)) => !matches!(stage, Stage::Drafting(_)),
        _ => !stage.is_deploying(),
    };
    if is_finished {
        Ok(actions)
    } else {
        Err(PlayerError::ShortFleet)
    }
}

fn blame(action: &Action, reason: Illegal) -> PlayerError {
    PlayerError::Illegal {
        action: action.clone(),
        reason,
    }
}
