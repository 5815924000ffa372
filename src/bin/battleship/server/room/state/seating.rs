//! How people come to sit together: by joining, by a merged quick match, or for a rematch.

use battleship::ai::Memory;
use battleship::game::Seat;

use super::{Room, RoomSetup, Standing};
use crate::server::protocol::{ApiError, Mode, Phase};
use crate::server::room::occupant::{Occupant, Wish};

impl Room {
    /// A guest whose token already holds the seat has only asked again.
    pub fn admit(&mut self, guest: Occupant) -> Result<(), ApiError> {
        match (
            self.phase(),
            guest.token.as_ref().and_then(|it| self.seat_of(it)),
        ) {
            (_, Some(Seat::B)) => {}
            (Phase::Waiting, None) => self.occupants[Seat::B as usize] = Some(guest),
            (Phase::Over, _) => return Err(ApiError::conflict("this game is over")),
            _ => return Err(ApiError::conflict("both seats in this game are taken")),
        }
        Ok(())
    }

    pub fn awaits_quick_match(&self) -> bool {
        self.mode == Mode::Quick && self.phase() == Phase::Waiting
    }

    /// Whether the hosts of two waiting rooms want the same game.
    pub fn suits(&self, other: &Self) -> bool {
        let host = |room: &Self| room.occupant(Seat::A).map(|it| it.token.clone());
        self.awaits_quick_match()
            && other.awaits_quick_match()
            && host(self) != host(other)
            && self.clock == other.clock
            && self.game().rules() == other.game().rules()
    }

    /// Seats the host of `other`, which suits this room, here with any fleet that they have placed.
    pub fn absorb(&mut self, other: &mut Self) -> Result<(), ApiError> {
        let mut history = self.game().history().to_vec();
        let theirs = other.game().history().iter();
        history.extend(theirs.map(|(_, action)| (Seat::B, action.clone())));
        let hosts = [&*self, other].map(|room| room.occupant(Seat::A).cloned());
        let setup = self.setup(self.id.clone(), self.record().seed, hosts);
        *self = Self::resume(setup, history)?;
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
    ) -> Result<Option<Self>, ApiError> {
        // In the other modes, one client speaks for both seats.
        let speaks_for_both = !self.is_between_people();
        let version = self.version();
        // A game that was closed before anyone joined, or was called off, was never finished.
        let (Some(_), [Some(a), Some(b)]) = (self.driver.game().winner(), &mut self.occupants)
        else {
            return Err(ApiError::conflict("a rematch follows a finished game"));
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
        for (occupant, seat) in occupants.iter_mut().flatten().zip(Seat::BOTH) {
            occupant.wish = Wish::Nothing;
            occupant.memory = Memory::after(self.record(), seat).and_then(|it| it.line());
        }
        occupants.reverse();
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
