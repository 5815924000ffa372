//! When computer players act, and what they remember.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::call::Call;
use super::protocol::{ApiError, Mode};
use super::stored::Header;
use crate::ai::{Driver, Memory, PlayerKind};
use crate::game::{Event, Record, Seat};

/// A computer's next step, which can take a second. Serde takes it to another worker, and
/// [`Played`] back, in a form that is not for keeping.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    game: String,
    seat: Seat,
    kind: PlayerKind,
    record: Record,
    /// Before its first step: the last game against this opponent, and its seat in that.
    lesson: Option<(Record, Seat)>,
}

/// What came of a [`Turn`].
#[derive(Serialize, Deserialize)]
pub struct Played {
    game: String,
    /// How many actions the game had before it.
    seen: usize,
    outcome: Result<Box<(Record, Event)>, ApiError>,
}

impl Turn {
    /// The game's ID.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Has the computer decide.
    pub fn play(self) -> Played {
        Played {
            game: self.game.clone(),
            seen: self.record.game.history().len(),
            outcome: self.step().map(Box::new),
        }
    }

    fn step(mut self) -> Result<(Record, Event), ApiError> {
        let mut player = self
            .kind
            .strategy()
            .ok_or_else(|| ApiError::failed("that seat has no computer"))?;
        if let Some((last, seat)) = &self.lesson {
            self.record.memories[self.seat as usize] =
                Memory::after(last, *seat).and_then(|it| it.line());
        }
        player.remember(Memory::before(&self.record, self.seat).map_err(ApiError::failed)?);
        let mut driver = Driver::new(self.record);
        let event = driver
            .step(self.seat, &mut player)
            .map_err(ApiError::failed)?;
        Ok((driver.record().clone(), event))
    }
}

impl Played {
    /// Why the computer couldn't act, for the host's log.
    pub fn failure(&self) -> Option<&ApiError> {
        self.outcome.as_ref().err()
    }
}

impl Call<'_> {
    /// Starts any computer that is due. Every request for a game calls this, so a turn that a
    /// restart or a failure cut short is taken up again.
    pub fn start_computer(&mut self, id: &str) -> Result<(), ApiError> {
        let room = self.room(id)?;
        let Some(seat) = room.computer_due().filter(|_| !room.is_thinking) else {
            return Ok(());
        };
        let (header, record) = (room.header.clone(), room.record().clone());
        let kind = header
            .occupant(seat)
            .map_or(PlayerKind::Human, |it| it.kind);
        let has_acted = record.game.history().iter().any(|it| it.0 == seat);
        // A game that can't be read is no reason not to play this one.
        let lesson = (!has_acted && keeps_memory(kind))
            .then(|| self.lesson(&header, seat))
            .flatten();
        self.room(id)?.is_thinking = true;
        self.output.turns.push(Turn {
            game: header.id,
            seat,
            kind,
            record,
            lesson,
        });
        Ok(())
    }

    /// A person may have ended the game meanwhile, or placed ships, and the computer then thinks again.
    pub fn take_turn(&mut self, played: Played) {
        let Ok(room) = self.room(&played.game) else {
            return;
        };
        room.is_thinking = false;
        if room.header.is_over() {
            return;
        }
        match played.outcome {
            Ok(step) => {
                let (record, event) = *step;
                if record.game.history().get(..played.seen) == Some(room.game().history()) {
                    room.go_on_with(Driver::new(record), event);
                }
                _ = self.start_computer(&played.game);
            }
            Err(error) if room.header.mode == Mode::Watch => {
                room.watched_step = None;
                self.turn_away(&played.game, |_| true, &error);
            }
            Err(_) => {}
        }
    }

    /// A game's record has the memory that it began with, so the last one between a person and a
    /// computer that learns holds all that is known of them. Watched computers remember only over a
    /// rematch.
    fn lesson(&self, header: &Header, seat: Seat) -> Option<(Record, Seat)> {
        let client = header
            .occupants
            .iter()
            .flatten()
            .find_map(|it| it.player.as_ref().or(it.token.as_ref()))?;
        let games = self.archive.games_of(client).ok()?;
        let learner = |earlier: &Header| match header.mode {
            Mode::Watch => {
                (earlier.standing.rematch.as_ref() == Some(&header.id)).then_some(seat.other())
            }
            _ => Seat::BOTH
                .into_iter()
                .find(|&it| earlier.occupant(it).is_some_and(|it| keeps_memory(it.kind))),
        };
        let is_alike = |it: &&Header| it.mode == header.mode && it.rules_name == header.rules_name;
        let finished = games
            .iter()
            .filter(is_alike)
            .filter(|it| it.standing.winner.is_some());
        let latest = finished
            .filter_map(|it| Some((it, learner(it)?)))
            .max_set_by_key(|it| it.0.standing.updated);
        let games_known = |&(earlier, seat): &(&Header, Seat)| {
            let memory: Memory = earlier.occupant(seat)?.memory.as_ref()?.parse().ok()?;
            Some(memory.games())
        };
        let (last, seat) = latest.into_iter().max_by_key(games_known)?;
        Some((self.read(&last.id).ok()?.record().clone(), seat))
    }
}

fn keeps_memory(kind: PlayerKind) -> bool {
    kind.strategy().is_some_and(|it| it.memory().is_some())
}
