//! The one driver of a game: it asks players, hands their actions to the referee, and supplies chance.
//!
//! Where the referee is a [`Game`] of this process, that is a [`Driver`]. Where it is elsewhere,
//! behind the bot protocol or a server, a [`RemoteSeat`] drives one seat. Both take each step
//! through [`step`], so a player is asked and held to the rules in one way everywhere.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::player::{News, Player, PlayerError};
use crate::board::Cell;
use crate::game::{Action, Event, Game, Illegal, Observation, Record, Rules, Seat, Stage, View};
use crate::seed::stream_rng;

/// What a step needs of whoever keeps the game.
trait Referee {
    fn view(&self) -> &View;
    fn submit(&mut self, action: &Action) -> Result<(), Illegal>;
}

/// Asks `player` for what its stage calls for, and submits that. Returns the actions.
fn step(
    referee: &mut impl Referee,
    player: &mut dyn Player,
    rng: &mut dyn Rng,
) -> Result<Vec<Action>, PlayerError> {
    let actions = if referee.view().stage().is_deploying() {
        player.deploy(referee.view(), rng)?
    } else {
        vec![player.take_turn(referee.view(), rng)?]
    };
    for action in &actions {
        referee
            .submit(action)
            .map_err(|reason| PlayerError::Illegal {
                action: action.clone(),
                reason,
            })?;
    }
    // A player may stop after its picks, and be asked again for its placements.
    let has_finished_a_stage = match (referee.view().stage(), actions.last()) {
        (_, Some(Action::Resign)) | (Stage::Placing(_), Some(Action::Draft(_))) => true,
        (stage, _) => !stage.is_deploying(),
    };
    if has_finished_a_stage {
        Ok(actions)
    } else {
        Err(PlayerError::ShortFleet)
    }
}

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
    /// In the arena, a generator for each seat that lasts the whole game.
    seat_generators: Option<[Xoshiro256PlusPlus; 2]>,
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

/// One seat of a driver's game, and what came of its latest action.
struct LocalSeat<'a> {
    driver: &'a mut Driver,
    seat: Seat,
    event: Event,
}

impl Referee for LocalSeat<'_> {
    fn view(&self) -> &View {
        self.driver.game().view(self.seat)
    }

    fn submit(&mut self, action: &Action) -> Result<(), Illegal> {
        self.event = self.driver.apply(self.seat, action.clone())?;
        Ok(())
    }
}

impl Driver {
    /// The streams of the seed for each seat's decisions, and for its barrels, in the arena.
    const SEAT_STREAMS: [u64; 2] = [1, 2];
    const BARREL_STREAMS: [u64; 2] = [3, 4];

    /// Starts or resumes the game in `record`.
    pub fn new(record: Record) -> Self {
        Self {
            record,
            seat_generators: None,
        }
    }

    /// Gives each seat chance of its own, so that what a player draws doesn't depend on whom it meets.
    pub(super) fn with_seat_generators(self) -> Self {
        let generators = Self::SEAT_STREAMS.map(|stream| stream_rng(self.record.seed, stream));
        Self {
            seat_generators: Some(generators),
            ..self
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

    /// The chance that the next decision would have. Drawing from it changes nothing in the game.
    pub fn rng(&self) -> impl Rng + use<> {
        self.action_rng()
    }

    /// Takes an action that wasn't asked for, such as a person's. Barrels land as soon as the last ship is placed.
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

    /// Has `player` finish a stage of setting up, or take a turn, in `seat`.
    pub fn step(&mut self, seat: Seat, player: &mut dyn Player) -> Result<Event, PlayerError> {
        // A record may end between the last ship and the barrels.
        if self.land_barrels(seat) {
            return Ok(Event::SetUp);
        }
        let own_generator = self
            .seat_generators
            .as_ref()
            .map(|generators| generators[seat as usize].clone());
        let mut rng = own_generator.unwrap_or_else(|| self.action_rng());
        let mut referee = LocalSeat {
            driver: self,
            seat,
            event: Event::SetUp,
        };
        step(&mut referee, player, &mut rng)?;
        let event = referee.event;
        if let Some(generators) = &mut self.seat_generators {
            generators[seat as usize] = rng;
        }
        player.hear(self.game().view(seat), News::Acted);
        Ok(event)
    }

    /// Plays to the end, with `players` in seats A and B. One that fails or never finishes forfeits.
    pub fn play(mut self, players: [&mut dyn Player; 2]) -> Played {
        let max_turns = max_turns(self.game().rules());
        let mut turns = [0; 2];
        let mut forfeit = None;
        while let Some(seat) = self.game().next_to_act() {
            turns[seat as usize] += usize::from(self.game().view(seat).stage() == Stage::Ready);
            let result = if turns[seat as usize] > max_turns {
                Err(PlayerError::TooManyTurns(max_turns))
            } else {
                self.step(seat, players[seat as usize])
            };
            match result {
                Ok(Event::Shot(strikes)) => {
                    let target = self.game().view(seat.other());
                    players[seat.other() as usize].hear(target, News::Incoming(strikes[0].cell()));
                }
                Ok(_) => {}
                Err(error) => {
                    forfeit = Some(error);
                    _ = self.apply(seat, Action::Resign);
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

    /// Returns whether any were due.
    fn land_barrels(&mut self, seat: Seat) -> bool {
        let view = self.game().view(seat);
        if view.stage() != Stage::AwaitingBarrels {
            return false;
        }
        let mut rng = match self.seat_generators {
            Some(_) => stream_rng(self.record.seed, Self::BARREL_STREAMS[seat as usize]),
            None => self.action_rng(),
        };
        let barrels = view.random_barrels(&mut rng);
        self.record.game.apply(seat, barrels).is_ok()
    }
}

/// Enough to shoot every cell again after each of the opponent's moves, and once more.
fn max_turns(rules: &Rules) -> usize {
    (rules.moves() + 2) * rules.size().area() + rules.moves() + rules.scans()
}

/// One seat of a game whose referee is elsewhere. Its view is built from what the player does and
/// what it is told. Whatever is refused changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RemoteSeat {
    view: View,
}

impl Referee for RemoteSeat {
    fn view(&self) -> &View {
        &self.view
    }

    fn submit(&mut self, action: &Action) -> Result<(), Illegal> {
        self.apply(action)
    }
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

    /// Has `player` finish a stage of setting up, or take a turn. Returns the actions for the referee.
    pub fn step(
        &mut self,
        player: &mut dyn Player,
        rng: &mut dyn Rng,
    ) -> Result<Vec<Action>, PlayerError> {
        let mut changed = self.clone();
        let actions = step(&mut changed, player, rng)?;
        *self = changed;
        Ok(actions)
    }

    /// Takes the player's own action. The results of a shot or a scan follow by [`RemoteSeat::observe`].
    pub fn apply(&mut self, action: &Action) -> Result<(), Illegal> {
        match *action {
            Action::Fire(cell) => self.view.aim(cell),
            Action::Move(cell, pose) => self.view.move_ship(cell, pose),
            Action::Sonar(_) | Action::Resign => Ok(()),
            _ => self.view.set_up(action),
        }
    }

    /// Takes a report about the other ocean.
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
        self.view.take_shot(shot).map(drop)
    }
}
