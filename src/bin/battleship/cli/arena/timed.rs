//! A player whose turns are measured.

use std::time::{Duration, Instant};

use battleship::ai::{News, Played, Player, PlayerError, Strategy};
use battleship::game::{Action, Seat, View};
use rand::Rng;

use crate::cli::outside::Outside;

/// One player's part in one game.
pub(super) struct Performance {
    /// How long each turn took.
    pub times: Vec<Duration>,
    pub exact_turns: usize,
    /// The margin of the belief behind each turn, for a player who has one.
    pub margins: Vec<f64>,
    pub has_won: bool,
    /// Why the player forfeited.
    pub forfeit: Option<String>,
}

/// What makes a player's decisions.
pub(super) enum Decider {
    Strategy(Box<dyn Strategy + Send>),
    Program(Outside),
}

pub(super) struct Timed {
    decider: Decider,
    times: Vec<Duration>,
    exact_turns: usize,
    margins: Vec<f64>,
}

impl Timed {
    pub fn new(decider: Decider) -> Self {
        Self {
            decider,
            times: Vec::new(),
            exact_turns: 0,
            margins: Vec::new(),
        }
    }

    /// How it did in `seat` of the game that it has `played`.
    pub fn into_performance(self, played: &Played, seat: Seat) -> Performance {
        let has_won = played.record.game.winner() == Some(seat);
        let forfeit = played.forfeit.as_ref().filter(|_| !has_won);
        Performance {
            times: self.times,
            exact_turns: self.exact_turns,
            margins: self.margins,
            has_won,
            forfeit: forfeit.map(ToString::to_string),
        }
    }

    fn player(&mut self) -> &mut dyn Player {
        match &mut self.decider {
            Decider::Strategy(strategy) => strategy,
            Decider::Program(program) => program,
        }
    }
}

impl Player for Timed {
    fn deploy(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, PlayerError> {
        self.player().deploy(view, rng)
    }

    fn take_turn(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Action, PlayerError> {
        let start = Instant::now();
        let action = self.player().take_turn(view, rng)?;
        self.times.push(start.elapsed());
        if let Decider::Strategy(strategy) = &self.decider {
            self.exact_turns += usize::from(strategy.was_exact());
            self.margins.extend(strategy.margin());
        }
        Ok(action)
    }

    fn hear(&mut self, view: &View, news: News) {
        self.player().hear(view, news);
    }
}
