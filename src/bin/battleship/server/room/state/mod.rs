//! The room itself. Its [`Driver`] keeps the game, the turns and the chance. The room adds who sits
//! where, the log, and the step numbers that make a request safe to repeat.

mod seating;

use battleship::ai::{Driver, Memory, PlayerKind};
use battleship::game::{Action, Game, Illegal, Record, Rules, Seat, Stage};

use super::command::Command;
use super::log::Log;
use super::occupant::{Occupant, TokenHash, Wish};
use crate::server::limits::MAX_TURNS;
use crate::server::protocol::{ActionRequest, ApiError, Ending, Mode, Phase};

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
    pub id: String,
    pub mode: Mode,
    occupants: [Option<Occupant>; 2],
    pub clock: Option<u16>,
    pub standing: Standing,
    driver: Driver,
    pub(super) log: Log,
}

impl Room {
    pub fn new(setup: RoomSetup) -> Self {
        let players = setup.occupants.each_ref().map(|occupant| {
            // Only a person can take an empty seat.
            let kind = occupant.as_ref().map_or(PlayerKind::Human, |it| it.kind);
            kind.to_string()
        });
        let mut record = Record::new(Game::new(setup.rules), setup.seed, players);
        record.memories = setup
            .occupants
            .each_ref()
            .map(|it| it.as_ref()?.memory.clone());
        Self {
            id: setup.id,
            mode: setup.mode,
            occupants: setup.occupants,
            clock: setup.clock,
            standing: setup.standing,
            driver: Driver::new(record),
            log: Log::default(),
        }
    }

    /// A stored room. Its history has the barrels already, so it is replayed without the driver.
    pub fn resume(setup: RoomSetup, history: Vec<(Seat, Action)>) -> Result<Self, Illegal> {
        let mut room = Self::new(setup);
        let mut record = room.record().clone();
        for (seat, action) in history {
            let event = record.game.apply(seat, action)?;
            room.log.note_latest(&record.game, event);
        }
        room.driver = Driver::new(record);
        Ok(room)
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
        let is_cut_short = self.standing.ending.is_some() || self.standing.merged_into.is_some();
        if self.game().winner().is_some() || is_cut_short {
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
        self.log.entries.len()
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
            Mode::Watch => self.log.entries.len(),
            _ => self.log.entries_of(seat).count(),
        }
    }

    /// Plays a person's request, unless it repeats one that was played already. `may_claim` says
    /// whether their opponent has kept them waiting for long enough.
    pub fn apply(
        &mut self,
        seat: Seat,
        request: &ActionRequest,
        may_claim: bool,
    ) -> Result<(), ApiError> {
        let command = Command::parse(self.game().rules(), &request.action)?;
        if self.standing.merged_into.is_some() {
            let message = "this game has become part of another; ask again";
            return Err(ApiError::conflict(message));
        }
        if self.is_repeat(seat, request.step, &command) {
            return Ok(());
        }
        self.check_not_called_off()?;
        match command {
            Command::End(ending) if may_claim => self.end(ending, seat.other()),
            Command::End(_) => Err(ApiError::conflict(
                "that needs an opponent who has been gone or idle for long enough",
            )),
            Command::Close if self.phase() != Phase::Waiting => Err(ApiError::conflict(
                "someone has just joined, so the game is on",
            )),
            Command::Resign | Command::Close => self.play(seat, Action::Resign),
            Command::Turn(action) => {
                self.check_step(seat, request.step)?;
                self.play(seat, action)
            }
            Command::Fleet { actions, .. } => {
                self.check_step(seat, request.step)?;
                if self.is_ready(seat) {
                    return Err(ApiError::illegal("the fleet is already placed"));
                }
                actions.into_iter().try_for_each(|it| self.play(seat, it))
            }
        }
    }

    fn play(&mut self, seat: Seat, action: Action) -> Result<(), ApiError> {
        let event = self.driver.apply(seat, action)?;
        self.log.note_latest(self.driver.game(), event);
        Ok(())
    }

    pub fn check_not_called_off(&self) -> Result<(), ApiError> {
        if self.standing.ending == Some(Ending::CalledOff) {
            return Err(ApiError::conflict("this game was called off"));
        }
        Ok(())
    }

    /// Ends a game that `absent` has let down. Unless it is called off, they lose as by resigning.
    pub fn end(&mut self, ending: Ending, absent: Seat) -> Result<(), ApiError> {
        if self.phase() == Phase::Over {
            return Err(Illegal::GameOver.into());
        }
        if ending != Ending::CalledOff {
            self.play(absent, Action::Resign)?;
        }
        self.standing.ending = Some(ending);
        self.standing.revisions += 1;
        Ok(())
    }

    fn is_repeat(&self, seat: Seat, step: usize, command: &Command) -> bool {
        let mut played = self.log.entries_of(seat);
        let earlier = match command {
            // These are taken at any step, and nothing follows them.
            Command::End(ending) => {
                let is_winner = self.game().winner() == Some(seat);
                return self.standing.ending == Some(*ending)
                    && (is_winner || *ending == Ending::CalledOff);
            }
            Command::Resign | Command::Close => played.next_back(),
            _ if step < self.next_step(seat) => played.nth(step),
            _ => None,
        };
        earlier.is_some_and(|entry| entry.action == command.logged())
    }

    fn check_step(&self, seat: Seat, given: usize) -> Result<(), ApiError> {
        let next = self.next_step(seat);
        if given != next {
            return Err(ApiError::conflict(format!(
                "this action is for step {given}, but the next is step {next}; fetch the game again"
            )));
        }
        if self.log.entries.len() >= MAX_TURNS {
            let message =
                format!("a game may last {MAX_TURNS} turns; all that is left is to resign");
            return Err(ApiError::illegal(message));
        }
        Ok(())
    }

    /// The computer that should act unasked. It sets up without waiting for its opponent, and if
    /// it is watched it then waits for `go`.
    pub fn computer_due(&self) -> Option<Seat> {
        if self.mode == Mode::Watch && self.phase() == Phase::Battle {
            return None;
        }
        let is_computer = |seat| self.occupant(seat).is_some_and(Occupant::is_computer);
        let mut seats = Seat::BOTH.into_iter();
        seats.find(|&seat| is_computer(seat) && self.is_due(seat))
    }

    /// The computer that a watcher's `go` sets going, or none if that step has been played.
    pub fn computer_requested(
        &self,
        watcher: Seat,
        request: &ActionRequest,
    ) -> Result<Option<Seat>, ApiError> {
        if !request.action.trim().eq_ignore_ascii_case("go") {
            return Err(ApiError::illegal("a watcher's only action is `go`"));
        }
        if request.step < self.next_step(watcher) {
            return Ok(None);
        }
        self.check_step(watcher, request.step)?;
        let computer = self.game().next_to_act().ok_or(Illegal::GameOver)?;
        Ok(Some(computer))
    }

    /// The room after the computer in `seat` has taken a step. This can be slow.
    pub fn after_computer_step(&self, seat: Seat) -> Result<Self, ApiError> {
        let strategy = self.occupant(seat).and_then(|it| it.kind.strategy());
        let mut player = strategy.ok_or_else(|| ApiError::failed("that seat has no computer"))?;
        player.remember(Memory::before(self.record(), seat).map_err(ApiError::failed)?);
        let mut after = self.clone();
        let event = after.driver.step(seat, &mut player);
        let event = event.map_err(ApiError::failed)?;
        after.log.note_latest(after.driver.game(), event);
        Ok(after)
    }
}
