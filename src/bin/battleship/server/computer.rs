//! Lets the computers in a room play, on the players' worker pool.

use std::sync::Arc;

use battleship::game::Seat;

use super::failures;
use super::loaded_room::LoadedRoom;
use super::protocol::{ActionRequest, ApiError};
use super::state::Server;

/// Starts any computer that is due. Every request for a game calls this, so a turn that a restart
/// or a failure cut short is taken up again.
pub(super) fn wake(server: &Arc<Server>, loaded: &Arc<LoadedRoom>) {
    if loaded.room().computer_due().is_some() {
        tokio::spawn(play_while_due(Arc::clone(server), Arc::clone(loaded)));
    }
}

/// Answers the request of the watcher in `seat` for the next turn.
pub(super) async fn play_for_watcher(
    server: &Server,
    loaded: &Arc<LoadedRoom>,
    seat: Seat,
    request: &ActionRequest,
) -> Result<(), ApiError> {
    let _only_thinker = loaded.thinking.lock().await;
    match loaded.room().computer_requested(seat, request)? {
        Some(computer) => play_step(server, loaded, computer).await,
        None => Ok(()),
    }
}

async fn play_while_due(server: Arc<Server>, loaded: Arc<LoadedRoom>) {
    let _only_thinker = loaded.thinking.lock().await;
    while let Some(seat) = loaded.room().computer_due() {
        if let Err(error) = play_step(&server, &loaded, seat).await {
            if !*server.stopping.borrow() {
                failures::report(format_args!("a computer player failed: {}", error.message));
            }
            return;
        }
    }
}

/// The room isn't locked during the thinking, so that a person can place ships or resign.
async fn play_step(server: &Server, loaded: &Arc<LoadedRoom>, seat: Seat) -> Result<(), ApiError> {
    let seen = loaded.room();
    let room = Arc::clone(&seen);
    let think = move || room.after_computer_step(seat);
    let after = server.pools.players.run(think).await??;
    server.rooms.replace(loaded, seen, after).await
}
