//! The driver of a game: it asks players, hands their actions to the referee, and supplies chance.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::player::{News, Player, PlayerError};
use super::step::Decision;
use crate::game::{Action, Event, Game, Illegal, Record, Rules, Seat, Stage};
use crate::seed::stream_rng;

/// With chance by seat, the streams of the seed for each seat's decisions and for its barrels.
const DECISION_STREAMS: [u64; 2] = [1, 2];
const BARREL_STREAMS: [u64; 2] = [3, 4];

/// A game with its record and its source of chance.
///
/// Each random choice comes from the record's seed and the number of actions so far. So a game
/// that is resumed from its record goes on exactly as it would have.
///
/// ```
/// use battleship::ai::{Builtin, Driver, Effort};
/// use battleship::game::{Game, Record, Rules};
///
/// let names = ["density", "random"];
/// let mut first = names[0].parse::<Builtin>()?.player(Effort::Fast);
/// let mut second = names[1].parse::<Builtin>()?.player(Effort::Fast);
/// let game = Game::new(Rules::preset("draft-easy").ok_or("no such rules")?);
/// let driver = Driver::new(Record::new(game, 7, names.map(String::from)));
///
/// let played = driver.play([&mut first, &mut second]);
/// assert!(played.record.game.winner().is_some() && played.forfeit.is_none());
/// assert_eq!(played.record.to_string().parse::<Record>()?, played.record);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Driver {
    record: Record,
    /// Each seat's generator for the whole game, which a record can't restore. Without them, each
    /// choice has a new one, for the number of actions so far.
    seat_rngs: Option<[Xoshiro256PlusPlus; 2]>,
}

/// A game that was played to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The whole game. A forfeit stands in it as a resignation.
    pub record: Record,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<PlayerError>,
}

impl Driver {
    /// Starts or resumes the game in `record`.
    pub fn new(record: Record) -> Self {
        Self {
            record,
            seat_rngs: None,
        }
    }

    /// Starts a game in which each seat has chance of its own, so that what a player draws doesn't
    /// depend on whom it meets.
    pub(super) fn with_chance_by_seat(record: Record) -> Self {
        let generators = DECISION_STREAMS.map(|stream| stream_rng(record.seed, stream));
        Self {
            record,
            seat_rngs: Some(generators),
        }
    }

    /// The game so far, with its seed and its players' names.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.record.game
    }

    /// The chance that the next decision would have. Drawing from it doesn't affect the game.
    pub fn rng(&self) -> impl Rng + use<> {
        self.action_rng()
    }

    /// Takes an action that wasn't asked for, such as a person's. Barrels land as soon as the last
    /// ship is placed.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<Event, Illegal> {
        let event = self.record.game.apply(seat, action)?;
        self.land_barrels(seat);
        Ok(event)
    }

    /// Finishes `seat`'s current stage of setting up at random.
    pub fn leave_to_chance(&mut self, seat: Seat) -> Result<(), Illegal> {
        for action in self.game().view(seat).random_stage(&mut self.rng())? {
            self.apply(seat, action)?;
        }
        Ok(())
    }

    /// Has `player` finish a stage of setting up, or take a turn, in `seat`. It then hears
    /// [`News::Acted`]; telling the opponent is left to the caller.
    ///
    /// A player isn't asked out of turn or after the end, which are errors. If one of its picks or
    /// placements is illegal, those before it stand.
    pub fn step(&mut self, seat: Seat, player: &mut dyn Player) -> Result<Event, PlayerError> {
        self.game().check_turn(seat).map_err(PlayerError::failed)?;
        // A record may end between the last ship and the barrels.
        if self.game().view(seat).stage() == Stage::AwaitingBarrels {
            self.land_barrels(seat);
            return Ok(Event::SetUp);
        }
        let mut rng = match &self.seat_rngs {
            None => self.action_rng(),
            Some(generators) => generators[seat as usize].clone(),
        };
        let mut event = Event::SetUp;
        Decision::ask(player, self.game().view(seat), &mut rng)?.submit(&mut |action| {
            event = self.apply(seat, action.clone())?;
            Ok(self.game().view(seat).stage())
        })?;
        if let Some(generators) = &mut self.seat_rngs {
            generators[seat as usize] = rng;
        }
        player.hear(self.game().view(seat), News::Acted);
        Ok(event)
    }

    /// Plays to the end, with `players` in seats A and B. One that fails or stalls forfeits.
    pub fn play(mut self, players: [&mut dyn Player; 2]) -> Played {
        let max_turns = max_turns(self.game().rules());
        let mut turns = [0; 2];
        let mut forfeit = None;
        while let Some(seat) = self.game().next_to_act() {
            if self.game().view(seat).stage() == Stage::Ready {
                turns[seat as usize] += 1;
            }
            let result = if turns[seat as usize] > max_turns {
                Err(PlayerError::TooManyTurns(max_turns))
            } else {
                self.step(seat, players[seat as usize])
            };
            match result {
                Ok(Event::Shot(_)) => {
                    let view = self.game().view(seat.other());
                    for &shot in view.incoming_volley() {
                        players[seat.other() as usize].hear(view, News::Incoming(shot));
                    }
                }
                Ok(_) => {}
                Err(error) => {
                    forfeit = Some(error);
                    // Resigning is always legal in a game that isn't over.
                    _ = self.record.game.apply(seat, Action::Resign);
                }
            }
        }
        for seat in Seat::BOTH {
            let has_won = self.game().winner() == Some(seat);
            players[seat as usize].hear(self.game().view(seat), News::Over { has_won });
        }
        Played {
            record: self.record,
            forfeit,
        }
    }

    fn action_rng(&self) -> Xoshiro256PlusPlus {
        stream_rng(self.record.seed, self.game().history().len() as u64)
    }

    /// Drops `seat`'s barrels, if they are due.
    fn land_barrels(&mut self, seat: Seat) {
        let view = self.game().view(seat);
        if view.stage() != Stage::AwaitingBarrels {
            return;
        }
        let mut rng = match self.seat_rngs {
            None => self.action_rng(),
            Some(_) => stream_rng(self.record.seed, BARREL_STREAMS[seat as usize]),
        };
        let barrels = view.random_barrels(&mut rng);
        // The rules leave room for them, so they are refused only if the game is over.
        _ = self.record.game.apply(seat, barrels);
    }
}

/// The most turns that a player may take before it forfeits: enough to shoot every cell twice, and
/// again after each of the opponent's moves.
pub fn max_turns(rules: &Rules) -> usize {
    (rules.moves() + 2) * rules.size().area() + rules.moves() + rules.scans()
}
