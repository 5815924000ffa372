//! Whoever makes the decisions for a seat, in this process or outside it.

use rand::Rng;

use super::strategy::Strategy;
use crate::board::Cell;
use crate::game::{Action, Illegal, Observation, Stage, View};

/// What a [`Driver`](super::Driver) asks for decisions. Unlike a [`Strategy`] it may fail, as
/// another program may. Every strategy is a player.
pub trait Player {
    /// The actions that finish the current stage of setting up: the picks of a draft, or the
    /// placements. A player may also give both at once, or resign; any other action is illegal.
    fn deploy(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, PlayerError>;

    /// The action for this turn of the battle.
    fn take_turn(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Action, PlayerError>;

    /// Tells the player what has just happened, with its view as it is now.
    fn hear(&mut self, _view: &View, _news: News) {}
}

/// What a [`Player`] is told between its decisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum News {
    /// Its own decision was carried out, and the view has the results.
    Acted,
    /// The opponent fired at this cell. A volley comes a shot at a time, once it is whole.
    Incoming(Cell),
    /// The game is over.
    Over {
        /// Whether this player won.
        has_won: bool,
    },
}

/// Why a player can't go on. Each displays as a clause about the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// It gave no decision, for this reason.
    #[error("{0}")]
    Failed(String),
    /// It chose an action that the rules don't allow.
    #[error("`{action}` is illegal: {reason}")]
    Illegal {
        /// The action.
        action: Action,
        /// What is wrong with it.
        reason: Illegal,
    },
    /// Its picks or placements left the fleet unfinished.
    #[error("its fleet has too few ships")]
    ShortFleet,
    /// It took this many turns without winning, which is enough to win any game.
    #[error("it had not won after {0} turns")]
    TooManyTurns(usize),
}

impl PlayerError {
    /// [`PlayerError::Failed`], for any reason that displays.
    pub fn failed(reason: impl std::fmt::Display) -> Self {
        Self::Failed(reason.to_string())
    }
}

impl<S: Strategy + ?Sized> Player for S {
    fn deploy(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, PlayerError> {
        match view.stage() {
            Stage::Drafting(_) => Ok(self.draft(view, rng)),
            _ => self.place(view, rng).map_err(PlayerError::failed),
        }
    }

    fn take_turn(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Action, PlayerError> {
        let mut action = self.act(view, rng);
        let mut targets = Vec::new();
        let mut supposed = None;
        while let Action::Fire(cell) = action {
            targets.push(cell);
            if targets.len() >= view.volley_size() {
                break;
            }
            let supposed = supposed.get_or_insert_with(|| view.clone());
            supposed.observe(Observation::Miss(cell));
            action = self.act(supposed, rng);
        }
        Ok(if targets.is_empty() {
            action
        } else {
            view.volley(targets)
        })
    }

    fn hear(&mut self, view: &View, news: News) {
        if matches!(news, News::Over { .. }) {
            self.learn(view);
        }
    }
}

/// So that what [`Builtin::player`](super::Builtin::player) returns can take a seat as it is.
impl Player for Box<dyn Strategy + Send> {
    fn deploy(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, PlayerError> {
        self.as_mut().deploy(view, rng)
    }

    fn take_turn(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Action, PlayerError> {
        self.as_mut().take_turn(view, rng)
    }

    fn hear(&mut self, view: &View, news: News) {
        self.as_mut().hear(view, news);
    }
}
