//! A player whose turns are measured.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use battleship::ai::arena::max_turns;
use battleship::ai::{News, Played, Player, PlayerError};
use battleship::game::{Action, Seat, View};
use rand::Rng;

use crate::cli::games::decider::Decider;
use crate::words::printable;

/// One player's part in one game.
#[derive(Default)]
pub(super) struct Performance {
    /// Its position among the entries.
    pub entry: usize,
    /// The turns that it is charged: for a forfeit, the most that any game may take, so that
    /// giving up never pays. Every figure in turns comes from this.
    pub turns: usize,
    /// How long each turn that it played took.
    pub times: Vec<Duration>,
    pub exact_turns: usize,
    /// The margin of the belief behind each turn, for a player who has one.
    pub margins: Vec<f64>,
    pub has_won: bool,
    /// Why the player forfeited.
    pub forfeit: Option<String>,
    /// Whether it won because the opponent forfeited.
    pub is_walkover: bool,
}

pub(super) struct Timed<'a> {
    pub decider: Decider,
    pub is_cancelled: &'a AtomicBool,
    pub so_far: Performance,
}

impl Timed<'_> {
    /// How it did in `seat` of the game that it has `played`. It starts the next at nothing.
    pub fn take_performance(&mut self, played: &Played, seat: Seat, is_duel: bool) -> Performance {
        let has_won = played.record.game.winner() == Some(seat);
        let forfeit = played.forfeit.as_ref().filter(|_| !has_won);
        let is_solo_loss = !has_won && !is_duel;
        let turns = if forfeit.is_some() || is_solo_loss {
            max_turns(played.record.game.rules())
        } else {
            self.so_far.times.len()
        };
        let next = Performance {
            entry: self.so_far.entry,
            ..Performance::default()
        };
        Performance {
            turns,
            has_won,
            forfeit: forfeit.map(|reason| printable(&reason.to_string())),
            is_walkover: has_won && played.forfeit.is_some(),
            ..std::mem::replace(&mut self.so_far, next)
        }
    }
}

impl Player for Timed<'_> {
    fn deploy(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Vec<Action>, PlayerError> {
        self.decider.player().deploy(view, rng)
    }

    fn take_turn(&mut self, view: &View, rng: &mut dyn Rng) -> Result<Action, PlayerError> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            return Err(PlayerError::failed("the game was called off"));
        }
        let start = Instant::now();
        let action = self.decider.player().take_turn(view, rng)?;
        self.so_far.times.push(start.elapsed());
        if let Decider::Strategy(strategy) = &self.decider {
            self.so_far.exact_turns += usize::from(strategy.was_exact());
            self.so_far.margins.extend(strategy.margin());
        }
        Ok(action)
    }

    fn hear(&mut self, view: &View, news: News) {
        self.decider.player().hear(view, news);
    }
}
