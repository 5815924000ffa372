//! The room itself. Its [`Driver`] keeps the game, the turns and the chance. The room adds who sits
//! where, the log, and the step numbers that make a request safe to repeat.

mod seating;

use battleship::ai::{Driver, PlayerKind};
use battleship::game::{Action, Event, Game, Illegal, Record, Rules, Seat, Stage};

use super::command::Command;
use super::error::RoomError;
use super::log::Log;
use super::occupant::{Occupant, TokenHash, Wish};
use crate::server::limits::MAX_TURNS;
use crate::server::protocol::{ActionRequest, Ending, Mode, Phase};

/// All of a room but its game's actions.
pub(crate) struct RoomSetup {
    pub id: String,
    pub mode: Mode,
    pub rules: Rules,
    pub seed: u64,
    /// A's and B's. B's is empty until a guest joins.
    pub occupants: [Option<Occupant>; 2],
    /// The seconds that each turn may take.
    pub clock: Option<u16>,
    pub standing: Standing,
}

/// What has become of a room, beyond its game's actions.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// The ID of the game that followed this one.
    pub rematch: Option<String>,
    /// The ID of the quick match that this one's host was moved to.
    pub merged_into: Option<String>,
    pub ending: Option<Ending>,
    /// Makes the version rise with the changes that nothing else in it counts.
    pub revisions: u32,
}

#[derive(Clone)]
pub(crate) struct Room {
    id: String,
    mode: Mode,
    occupants: [Option<Occupant>; 2],
    clock: Option<u16>,
    standing: Standing,
    driver: Driver,
    log: Log,
}

/// A step that a computer has taken on a copy of a room's driver.
pub(crate) struct ComputerStep {
    /// The length of the game's history when it was copied.
    actions_before: usize,
    driver: Driver,
    event: Event,
}

impl Room {
    pub fn new(setup: RoomSetup) -> Self {
        let game = Game::new(setup.rules.clone());
        Self::with_game(setup, game, Log::default())
    }

    /// A stored room. Its history has the barrels already, so it is replayed without the driver.
    pub fn resume(setup: RoomSetup, history: Vec<(Seat, Action)>) -> Result<Self, Illegal> {
        let mut game = Game::new(setup.rules.clone());
        let mut log = Log::default();
        for (seat, action) in history {
            let event = game.apply(seat, action)?;
            log.note_latest(&game, event);
        }
        Ok(Self::with_game(setup, game, log))
    }

    fn with_game(setup: RoomSetup, game: Game, log: Log) -> Self {
        let players = setup.occupants.each_ref().map(|occupant| {
            // Only a person can take an empty seat.
            let kind = occupant.as_ref().map_or(PlayerKind::Human, |it| it.kind);
            kind.to_string()
        });
        Self {
            id: setup.id,
            mode: setup.mode,
            occupants: setup.occupants,
            clock: setup.clock,
            standing: setup.standing,
            driver: Driver::new(Record::new(game, setup.seed, players)),
            log,
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn clock(&self) -> Option<u16> {
        self.clock
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// Whether each seat is a person with a client of their own.
    pub fn is_between_people(&self) -> bool {
        matches!(self.mode, Mode::Invite | Mode::Quick)
    }

    /// Whether the game is waiting for `seat` to place a fleet or take a turn.
    pub fn is_due(&self, seat: Seat) -> bool {
        match self.phase() {
            Phase::Setup => !self.is_ready(seat),
            Phase::Battle => self.game().next_to_act() == Some(seat),
            Phase::Waiting | Phase::Over => false,
        }
    }

    pub fn record(&self) -> &Record {
        self.driver.record()
    }

    pub fn game(&self) -> &Game {
        self.driver.game()
    }

    pub(super) fn log(&self) -> &Log {
        &self.log
    }

    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.occupants[seat as usize].as_ref()
    }

    pub fn seat_of(&self, token: &TokenHash) -> Option<Seat> {
        let token_of = |seat| self.occupant(seat)?.token.as_ref();
        Seat::BOTH
            .into_iter()
            .find(|&seat| token_of(seat) == Some(token))
    }

    pub fn is_ready(&self, seat: Seat) -> bool {
        self.game().view(seat).stage() == Stage::Ready
    }

    pub fn phase(&self) -> Phase {
        let Standing {
            ending,
            merged_into,
            ..
        } = &self.standing;
        if self.game().winner().is_some() || ending.is_some() || merged_into.is_some() {
            Phase::Over
        } else if self.occupants.contains(&None) {
            Phase::Waiting
        } else if Seat::BOTH.iter().all(|&seat| self.is_ready(seat)) {
            Phase::Battle
        } else {
            Phase::Setup
        }
    }

    /// Rises with everything that either seat can see, and with nothing else: it counts the log's
    /// entries, the occupants, their wishes for a rematch, and the revisions.
    pub fn version(&self) -> usize {
        let occupants = self.occupants.iter().flatten();
        let wishes = occupants
            .clone()
            .filter(|occupant| occupant.wish == Wish::Wants);
        self.log.entries().len()
            + occupants.count()
            + wishes.count()
            + self.standing.revisions as usize
    }

    /// Unlike the version, this sees a computer's secret draft.
    pub fn has_changed_since(&self, earlier: &Self) -> bool {
        self.version() != earlier.version()
            || self.game().history().len() != earlier.game().history().len()
    }

    /// The number that `seat`'s next request must carry. A watcher asks for both sides' turns.
    pub fn next_step(&self, seat: Seat) -> usize {
        match self.mode {
            Mode::Watch => self.log.entries().len(),
            _ => self.log.count_of(seat),
        }
    }

    /// Plays a person's request, unless it repeats one that was played already. `may_claim` says
    /// whether their opponent has kept them waiting for long enough.
    pub fn apply(
        &mut self,
        seat: Seat,
        request: &ActionRequest,
        may_claim: bool,
    ) -> Result<(), RoomError> {
        let command = Command::parse(self.game().rules(), &request.action)?;
        if self.standing.merged_into.is_some() {
            return Err(RoomError::Merged);
        }
        if self.is_repeat(seat, request.step, &command) {
            return Ok(());
        }
        if self.standing.ending == Some(Ending::CalledOff) {
            return Err(RoomError::CalledOff);
        }
        let actions = match command {
            Command::End(ending) if may_claim => return self.end(ending, seat.other()),
            Command::End(_) => return Err(RoomError::TooEarlyToClaim),
            Command::Close if self.phase() != Phase::Waiting => {
                return Err(RoomError::TooLateToClose);
            }
            Command::Resign | Command::Close => vec![Action::Resign],
            Command::Turn(action) => {
                self.check_step(seat, request.step)?;
                vec![action]
            }
            Command::Fleet { actions, .. } => {
                self.check_step(seat, request.step)?;
                if self.is_ready(seat) {
                    return Err(RoomError::SecondFleet);
                }
                actions
            }
        };
        for action in actions {
            let event = self.driver.apply(seat, action)?;
            self.log.note_latest(self.driver.game(), event);
        }
        Ok(())
    }

    /// Ends a game that `absent` has let down. Unless it is called off, they lose as by resigning.
    pub fn end(&mut self, ending: Ending, absent: Seat) -> Result<(), RoomError> {
        if self.phase() == Phase::Over {
            return Err(Illegal::GameOver.into());
        }
        if ending != Ending::CalledOff {
            let event = self.driver.apply(absent, Action::Resign)?;
            self.log.note_latest(self.driver.game(), event);
        }
        self.standing.ending = Some(ending);
        self.standing.revisions += 1;
        Ok(())
    }

    fn is_repeat(&self, seat: Seat, step: usize, command: &Command) -> bool {
        let mut played = self.log.entries_of(seat);
        let earlier = match command {
            // These are taken at any step, and nothing follows them.
            Command::End(Ending::CalledOff) => {
                return self.standing.ending == Some(Ending::CalledOff);
            }
            Command::End(ending) => {
                return self.standing.ending == Some(*ending) && self.game().winner() == Some(seat);
            }
            Command::Resign | Command::Close => played.next_back(),
            _ if step < self.next_step(seat) => played.nth(step),
            _ => None,
        };
        earlier.is_some_and(|entry| entry.action == command.logged())
    }

    fn check_step(&self, seat: Seat, given: usize) -> Result<(), RoomError> {
        let next = self.next_step(seat);
        if given != next {
            return Err(RoomError::WrongStep { given, next });
        }
        if self.log.entries().len() >= MAX_TURNS {
            return Err(RoomError::TooManyTurns);
        }
        Ok(())
    }

    /// The computer that should act unasked. It sets up without waiting for its opponent, and if
    /// it is watched it then waits for `go`.
    pub fn computer_due(&self) -> Option<Seat> {
        let is_computer = |&seat: &Seat| self.occupant(seat).is_some_and(Occupant::is_computer);
        match self.phase() {
            Phase::Setup => Seat::BOTH
                .into_iter()
                .filter(is_computer)
                .find(|&seat| !self.is_ready(seat)),
            Phase::Battle if self.mode != Mode::Watch => {
                self.game().next_to_act().filter(is_computer)
            }
            _ => None,
        }
    }

    /// The computer that a watcher's `go` sets going, or none if that step has been played.
    pub fn computer_requested(
        &self,
        watcher: Seat,
        request: &ActionRequest,
    ) -> Result<Option<Seat>, RoomError> {
        if !request.action.trim().eq_ignore_ascii_case("go") {
            return Err(RoomError::OnlyWatching);
        }
        if request.step < self.next_step(watcher) {
            return Ok(None);
        }
        self.check_step(watcher, request.step)?;
        let computer = self.game().next_to_act().ok_or(Illegal::GameOver)?;
        Ok(Some(computer))
    }

    /// Has the computer in `seat` take a step, for [`Room::adopt`]. This can be slow.
    pub fn think(&self, seat: Seat) -> Result<ComputerStep, RoomError> {
        let strategy = self.occupant(seat).and_then(|it| it.kind.strategy());
        let mut player = strategy.ok_or(RoomError::NoComputer)?;
        let mut driver = self.driver.clone();
        let event = driver.step(seat, &mut player)?;
        Ok(ComputerStep {
            actions_before: self.game().history().len(),
            driver,
            event,
        })
    }

    /// Drops `step` if the game went on during the thinking.
    pub fn adopt(&mut self, step: ComputerStep) {
        if step.actions_before == self.game().history().len() {
            self.driver = step.driver;
            self.log.note_latest(self.driver.game(), step.event);
        }
    }
}
