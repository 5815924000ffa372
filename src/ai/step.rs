//! One step of a game: a player is asked for a decision, and held to the rules.
//!
//! The [`Driver`](super::Driver) and a [`RemoteSeat`](super::RemoteSeat) both take their steps
//! here, so a player is treated alike wherever the game is kept.

use rand::Rng;

use super::player::{Player, PlayerError};
use crate::game::{Action, Illegal, Stage, View};

/// The actions that a player has chosen, which no referee has seen yet.
pub(super) enum Decision {
    Deployment(Vec<Action>),
    Turn(Action),
}

impl Decision {
    /// Asks `player` for what its stage calls for.
    pub fn ask(
        player: &mut dyn Player,
        view: &View,
        rng: &mut dyn Rng,
    ) -> Result<Self, PlayerError> {
        match view.stage() {
            Stage::Drafting(_) | Stage::Placing(_) => {
                player.deploy(view, rng).map(Self::Deployment)
            }
            Stage::AwaitingBarrels => Err(PlayerError::failed("its barrels haven't landed yet")),
            Stage::Ready => player.take_turn(view, rng).map(Self::Turn),
        }
    }

    /// Hands each action to `referee`, who answers with the stage that it leads to. Returns them.
    pub fn submit(
        self,
        referee: &mut dyn FnMut(&Action) -> Result<Stage, Illegal>,
    ) -> Result<Vec<Action>, PlayerError> {
        let mut actions = match self {
            Self::Deployment(actions) => actions,
            Self::Turn(action) => {
                referee(&action).map_err(|reason| blame(&action, reason))?;
                return Ok(vec![action]);
            }
        };
        if let Some(index) = actions.iter().position(|action| *action == Action::Resign) {
            actions.truncate(index + 1);
        }
        let mut is_finished = false;
        for action in &actions {
            let outcome = match action {
                Action::Resign => referee(action).map(|_| true),
                // A player may stop after its picks, and be asked again for its placements.
                Action::Draft(_) => referee(action).map(|it| !matches!(it, Stage::Drafting(_))),
                Action::Place(_) | Action::Clear => referee(action).map(|it| !it.is_deploying()),
                // Or a player could choose its own barrels, or slip in a shot after its last ship.
                _ => Err(Illegal::WrongStage(
                    "only picks and placements were asked for",
                )),
            };
            is_finished = outcome.map_err(|reason| blame(action, reason))?;
        }
        is_finished
            .then_some(actions)
            .ok_or(PlayerError::ShortFleet)
    }
}

pub(super) fn blame(action: &Action, reason: Illegal) -> PlayerError {
    PlayerError::Illegal {
        action: action.clone(),
        reason,
    }
}
