//! How people come to sit together: by joining, by a merged quick match, or for a rematch.

use battleship::game::Seat;

use super::{Room, RoomSetup, Standing};
use crate::server::protocol::{Mode, Phase};
use crate::server::room::error::RoomError;
use crate::server::room::occupant::{Occupant, Wish};

impl Room {
    /// A guest whose token already holds the seat has only asked again.
    pub fn admit(&mut self, guest: Occupant) -> Result<(), RoomError> {
        match self.phase() {
            _ if guest.token.as_ref().and_then(|it| self.seat_of(it)) == Some(Seat::B) => Ok(()),
            Phase::Waiting
                if self
                    .occupant(Seat::A)
                    .is_some_and(|it| it.token == guest.token) =>
            {
                Err(RoomError::SeatsTaken)
            }
            Phase::Waiting => {
                self.occupants[Seat::B as usize] = Some(guest);
                Ok(())
            }
            Phase::Setup | Phase::Battle => Err(RoomError::SeatsTaken),
            Phase::Over => Err(RoomError::TooLateToJoin),
        }
    }

    /// Whether the hosts of two waiting rooms want the same game.
    pub fn suits(&self, other: &Self) -> bool {
        let is_waiting = |room: &Self| room.mode == Mode::Quick && room.phase() == Phase::Waiting;
        let host = |room: &Self| room.occupant(Seat::A).map(|it| it.token.clone());
        is_waiting(self)
            && is_waiting(other)
            && host(self) != host(other)
            && self.clock == other.clock
            && self.game().rules() == other.game().rules()
    }

    /// Seats the host of `other` here, with any fleet that they have placed.
    pub fn absorb(&mut self, other: &mut Self) -> Result<(), RoomError> {
        if !self.suits(other) {
            return Err(RoomError::SeatsTaken);
        }
        let theirs = other.game().history().iter();
        let theirs = theirs.map(|(_, action)| (Seat::B, action.clone()));
        let history = self
            .game()
            .history()
            .iter()
            .cloned()
            .chain(theirs)
            .collect();
        let hosts = [&*self, other].map(|room| room.occupant(Seat::A).cloned());
        *self = Self::resume(
            self.setup(self.id.clone(), self.record().seed, hosts),
            history,
        )?;
        other.standing.merged_into = Some(self.id.clone());
        other.standing.revisions += 1;
        Ok(())
    }

    /// Notes what `seat` says of a rematch. Once both want one, returns the new game, with `id` and
    /// `seed`. The sides change places and keep their tokens.
    pub fn wish(
        &mut self,
        seat: Seat,
        wish: Wish,
        id: String,
        seed: u64,
    ) -> Result<Option<Self>, RoomError> {
        // In the other modes, one client speaks for both seats.
        let speaks_for_both = !self.is_between_people();
        let version = self.version();
        // A game that was closed before anyone joined, or was called off, was never finished.
        let (Some(_), [Some(a), Some(b)]) = (self.driver.game().winner(), &mut self.occupants)
        else {
            return Err(RoomError::TooEarlyForRematch);
        };
        let [own, other] = if seat == Seat::A { [a, b] } else { [b, a] };
        if self.standing.rematch.is_some() || own.wish == wish {
            return Ok(None);
        }
        own.wish = wish;
        if speaks_for_both {
            other.wish = wish;
        } else if wish == Wish::Declines && other.wish == Wish::Wants {
            other.wish = Wish::Nothing;
        }
        let is_agreed = own.wish == Wish::Wants && other.wish == Wish::Wants;
        self.standing.revisions += (version + 1).saturating_sub(self.version()) as u32;
        if !is_agreed {
            return Ok(None);
        }
        let mut occupants = self.occupants.clone();
        occupants.reverse();
        for occupant in occupants.iter_mut().flatten() {
            occupant.wish = Wish::Nothing;
        }
        self.standing.rematch = Some(id.clone());
        Ok(Some(Self::new(self.setup(id, seed, occupants))))
    }

    /// For another game of the same kind.
    fn setup(&self, id: String, seed: u64, occupants: [Option<Occupant>; 2]) -> RoomSetup {
        RoomSetup {
            id,
            mode: self.mode,
            rules: self.game().rules().clone(),
            seed,
            occupants,
            clock: self.clock,
            standing: Standing::default(),
        }
    }
}
