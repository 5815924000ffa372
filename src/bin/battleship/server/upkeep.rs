//! What time brings about in a game between people, and waiting for that or any other news.
//!
//! There is no timer for each game. It is done for whoever asks for the game or listens to it.

use std::sync::Arc;
use std::time::Duration;

use battleship::game::Seat;
use tokio::time::{Instant, sleep_until};

use super::limits::LONG_POLL_TIME;
use super::loaded_room::{Listener, LoadedRoom};
use super::protocol::{Ending, Timing};
use super::registry::RegistryError;
use super::room::Room;
use super::state::Server;

/// How often a listener looks at the clock and at who is there.
const TICK: Duration = Duration::from_millis(500);

pub(super) fn timing(server: &Server, loaded: &LoadedRoom, seat: Seat) -> Timing {
    let room = loaded.room();
    loaded
        .attendance()
        .timing(&room, seat, server.settings.patience)
}

/// Pairs a quick match with another whose host is there, and ends a game whose clock has run out.
pub(super) async fn attend(server: &Server, loaded: &Arc<LoadedRoom>) -> Result<(), RegistryError> {
    let room = loaded.room();
    if let Some(partner) = server.rooms.partner_for(&room) {
        return server.rooms.merge(&partner, loaded).await;
    }
    let is_late = loaded.attendance().time_left(&room) == Some(Duration::ZERO);
    if let Some(late) = room.game().next_to_act().filter(|_| is_late) {
        // Their action may have come in the meantime.
        let end = move |latest: &mut Room| {
            if latest.has_changed_since(&room) {
                Ok(())
            } else {
                latest.end(Ending::OutOfTime, late)
            }
        };
        server.rooms.change(loaded, end).await?;
    }
    Ok(())
}

/// Returns once the version is no longer `version`, the opponent has come or gone, the wait has run
/// out, or the server stops.
pub(super) async fn await_news(
    server: &Server,
    loaded: &Arc<LoadedRoom>,
    seat: Seat,
    listener: &mut Listener<'_>,
    version: usize,
) -> Result<(), RegistryError> {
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
        attend(server, loaded).await?;
    }
    Ok(())
}
