//! What time brings about in a game between people, and waiting for that or any other news.
//!
//! There is no timer for each game. It is done for whoever asks for the game or listens to it.

use std::sync::Arc;
use std::time::Duration;

use battleship::game::Seat;
use tokio::time::{Instant, sleep_until};

use super::limits::LONG_POLL_TIME;
use super::loaded_room::LoadedRoom;
use super::protocol::{ApiError, Ending, Timing};
use super::room::Room;
use super::state::Server;

/// How often a listener looks at the clock and at who is there.
const TICK: Duration = Duration::from_millis(500);

pub(super) fn timing(server: &Server, loaded: &LoadedRoom, seat: Seat) -> Timing {
    let room = loaded.room();
    let patience = server.settings.patience;
    loaded.attendance().timing(&room, seat, patience)
}

/// Pairs a quick match with another whose host is there, and ends a game whose clock has run out.
pub(super) async fn attend(server: &Server, loaded: &Arc<LoadedRoom>) -> Result<(), ApiError> {
    let room = loaded.room();
    if let Some(partner) = server.rooms.partner_for(&room) {
        return server.rooms.merge(&partner, loaded).await;
    }
    let is_late = loaded.attendance().time_left(&room) == Some(Duration::ZERO);
    if let Some(late) = room.game().next_to_act().filter(|_| is_late) {
        let mut ended = Room::clone(&room);
        ended.end(Ending::OutOfTime, late)?;
        server.rooms.replace(loaded, room, ended).await?;
    }
    Ok(())
}

/// Returns once the version is no longer `version`, the opponent has come or gone, the wait has run
/// out, or the server stops.
pub(super) async fn await_news(
    server: &Server,
    loaded: &Arc<LoadedRoom>,
    seat: Seat,
    version: usize,
) -> Result<(), ApiError> {
    let mut listener = loaded.listen(seat)?;
    let outlook = || {
        let timing = timing(server, loaded, seat);
        (timing.presence, timing.claim_in == Some(0))
    };
    let first_outlook = outlook();
    let mut stopping = server.stopping.subscribe();
    let deadline = Instant::now() + LONG_POLL_TIME;
    let tick = if loaded.room().is_between_people() {
        TICK
    } else {
        LONG_POLL_TIME
    };
    while Instant::now() < deadline && outlook() == first_outlook {
        tokio::select! {
            _ = listener.news.wait_for(|room| room.version() != version) => break,
            _ = stopping.wait_for(|&is_stopping| is_stopping) => break,
            () = sleep_until(deadline.min(Instant::now() + tick)) => {}
        }
        let attended = attend(server, loaded).await;
        attended.inspect_err(|_| listener.is_answered = true)?;
    }
    listener.is_answered = true;
    Ok(())
}
