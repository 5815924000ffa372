//! How people come to sit together: by joining, by a merged quick match, or for a rematch.

use std::time::Duration;

use super::Room;
use crate::game::Seat;
use crate::service::protocol::{ApiError, Mode, Phase};
use crate::service::stored::{Header, Occupant, Standing, Wish};

impl Room {
    /// A guest whose token already holds the seat has only asked again.
    pub fn admit(&mut self, guest: Occupant, now: Duration) -> Result<(), ApiError> {
        let held = guest
            .token
            .as_ref()
            .and_then(|it| self.header.seats_of(it).next());
        match (self.phase(), held) {
            (_, Some(Seat::B)) => {}
            (Phase::Waiting, None) => self.header.occupants[Seat::B as usize] = Some(guest),
            (Phase::Over, _) => return Err(ApiError::conflict("this game is over")),
            _ => return Err(ApiError::conflict("both seats in this game are taken")),
        }
        self.see(Seat::B, now);
        Ok(())
    }

    /// Whether it is a quick match whose host is there and waiting.
    pub fn is_on_offer(&self, now: Duration) -> bool {
        self.header.mode == Mode::Quick
            && self.phase() == Phase::Waiting
            && self.attendance.is_here(Seat::A, now)
    }

    /// Whether the hosts of two waiting rooms want the same game.
    pub fn suits(&self, other: &Self) -> bool {
        let host = |room: &Self| room.header.occupant(Seat::A).map(|it| it.token.clone());
        host(self) != host(other)
            && self.header.clock == other.header.clock
            && self.header.rules == other.header.rules
    }

    /// Seats the host of `other`, which suits this room, here with any fleet that they have placed.
    pub fn absorb(&mut self, other: &mut Self) -> Result<(), ApiError> {
        self.replay(
            other
                .game()
                .history()
                .iter()
                .map(|(_, action)| (Seat::B, action.clone())),
        )?;
        self.header.occupants[Seat::B as usize] = other.header.occupant(Seat::A).cloned();
        other.header.standing.merged_into = Some(self.header.id.clone());
        other.header.standing.revisions += 1;
        Ok(())
    }

    /// Whether `seat`'s `wish` would start a rematch.
    pub fn would_agree(&self, seat: Seat, wish: Wish) -> bool {
        // In the other modes, one client speaks for both seats.
        let other_wants = !self.header.is_between_people()
            || self
                .header
                .occupant(seat.other())
                .is_some_and(|it| it.wish == Wish::Wants);
        wish == Wish::Wants && other_wants && self.header.standing.rematch.is_none()
    }

    /// Notes what `seat` says of a rematch.
    pub fn wish(&mut self, seat: Seat, wish: Wish) -> Result<(), ApiError> {
        let speaks_for_both = !self.header.is_between_people();
        let version = self.version();
        // A game that was closed before anyone joined, or was called off, was never finished.
        let (Some(_), [Some(a), Some(b)]) =
            (self.header.standing.winner, &mut self.header.occupants)
        else {
            return Err(ApiError::conflict("a rematch follows a finished game"));
        };
        let [own, other] = if seat == Seat::A { [a, b] } else { [b, a] };
        if self.header.standing.rematch.is_some() || own.wish == wish {
            return Ok(());
        }
        own.wish = wish;
        if speaks_for_both {
            other.wish = wish;
        } else if wish == Wish::Declines && other.wish == Wish::Wants {
            other.wish = Wish::Nothing;
        }
        self.header.standing.revisions += (version + 1).saturating_sub(self.version()) as u32;
        Ok(())
    }

    /// The game that follows this one. The sides change places, and keep their tokens.
    pub fn rematch(&mut self, id: String, seed: u64, now: Duration) -> Self {
        self.header.standing.rematch = Some(id.clone());
        let mut header = Header {
            id,
            seed,
            standing: Standing::default(),
            ..self.header.clone()
        };
        header.occupants.reverse();
        for occupant in header.occupants.iter_mut().flatten() {
            occupant.wish = Wish::Nothing;
            occupant.memory = None;
        }
        Self::new(header, self.game().rules().clone(), now)
    }
}
