//! A person's requests, and the step numbers that make them safe to repeat.

use std::time::Duration;

use super::Room;
use super::command::Command;
use crate::game::{Action, Illegal, Seat};
use crate::service::limits::MAX_TURNS;
use crate::service::protocol::{ActionRequest, ApiError, Ending, LoggedAction, Mode, Phase};

impl Room {
    /// The number that `seat`'s next request must carry. A watcher asks for both sides' turns.
    pub fn next_step(&self, seat: Seat) -> usize {
        match self.header.mode {
            Mode::Watch => self.log.entries.len(),
            _ => self.log.entries_of(seat).count(),
        }
    }

    /// Plays a person's request, unless it repeats one that was played already.
    pub fn apply(
        &mut self,
        seat: Seat,
        request: &ActionRequest,
        now: Duration,
        patience: Duration,
    ) -> Result<(), ApiError> {
        let command = Command::parse(self.game().rules(), &request.action)?;
        if self.is_repeat(seat, request.step, &command) {
            return Ok(());
        }
        self.check_not_called_off()?;
        match command {
            Command::End(ending) => {
                self.check_may_end(seat, ending, now, patience)?;
                self.end(ending, seat.other())
            }
            Command::Close if self.phase() == Phase::Waiting => self.resign(seat),
            Command::Close => Err(ApiError::conflict(
                "someone has just joined, so the game is on",
            )),
            Command::Resign => self.resign(seat),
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

    /// Takes a watcher's `go`, and says whether its step is still to be played.
    pub fn watch(&mut self, watcher: Seat, request: &ActionRequest) -> Result<bool, ApiError> {
        if !request.action.trim().eq_ignore_ascii_case("go") {
            return Err(ApiError::illegal("a watcher's only action is `go`"));
        }
        if request.step < self.next_step(watcher) {
            return Ok(false);
        }
        self.check_step(watcher, request.step)?;
        self.game().next_to_act().ok_or(Illegal::GameOver)?;
        self.watched_step = Some(request.step);
        Ok(true)
    }

    /// Whether the game has begun, so that a player can no longer just call it off.
    pub fn is_at_stake(&self) -> bool {
        let has_turns = || {
            self.log
                .entries
                .iter()
                .any(|it| matches!(it.action, LoggedAction::Plain(_)))
        };
        match self.header.is_between_people() {
            true => self.waited_for().is_some() || has_turns(),
            false => self.phase() != Phase::Setup,
        }
    }

    pub fn resign(&mut self, seat: Seat) -> Result<(), ApiError> {
        match self.is_at_stake() || !self.header.is_between_people() {
            true => self.play(seat, Action::Resign),
            false => self.end(Ending::CalledOff, seat),
        }
    }

    /// Ends a game that `absent` has let down. Unless it is called off, they lose as by resigning.
    pub(super) fn end(&mut self, ending: Ending, absent: Seat) -> Result<(), ApiError> {
        if self.phase() == Phase::Over {
            return Err(Illegal::GameOver.into());
        }
        if ending != Ending::CalledOff {
            self.play(absent, Action::Resign)?;
        }
        self.header.standing.ending = Some(ending);
        self.header.standing.revisions += 1;
        Ok(())
    }

    pub fn check_not_called_off(&self) -> Result<(), ApiError> {
        if self.header.standing.ending == Some(Ending::CalledOff) {
            return Err(ApiError::conflict("this game was called off"));
        }
        Ok(())
    }

    fn check_may_end(
        &self,
        seat: Seat,
        ending: Ending,
        now: Duration,
        patience: Duration,
    ) -> Result<(), ApiError> {
        let is_unattended = self.header.is_between_people() && self.waited_for().is_none();
        let may_call_off = is_unattended || !self.is_at_stake();
        let reason = match self.waited_for() {
            _ if self.phase() == Phase::Over => "this game is over",
            _ if ending == Ending::CalledOff && may_call_off => return Ok(()),
            _ if !self.header.is_between_people() => {
                "that is for a game between two people who are apart"
            }
            None => {
                "until both players have been here together with their ships placed, the game can only be called off"
            }
            Some(due) if due == seat => {
                "it is your turn, and that needs an opponent who has kept you waiting for long enough"
            }
            Some(_) if self.timing(seat, now, patience).claim_in == Some(0) => return Ok(()),
            Some(_) => "that needs an opponent who has been gone or idle for long enough",
        };
        Err(ApiError::conflict(reason))
    }

    fn play(&mut self, seat: Seat, action: Action) -> Result<(), ApiError> {
        let event = self.driver.apply(seat, action)?;
        self.note(event);
        Ok(())
    }

    fn is_repeat(&self, seat: Seat, step: usize, command: &Command) -> bool {
        let ending = self.header.standing.ending;
        let mut played = self.log.entries_of(seat);
        let earlier = match command {
            // These are taken at any step, and nothing follows them.
            Command::End(Ending::CalledOff) | Command::Resign | Command::Close
                if ending == Some(Ending::CalledOff) =>
            {
                return true;
            }
            Command::End(wanted) => {
                return ending == Some(*wanted) && self.game().winner() == Some(seat);
            }
            Command::Resign | Command::Close => played.next_back(),
            _ => played.nth(step),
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
}
