//! Lets the computers in a room play, on the players' worker pool.

use std::sync::Arc;

use battleship::game::Seat;

use super::failures;
use super::loaded_room::LoadedRoom;
use super::pools::PoolError;
use super::protocol::ActionRequest;
use super::registry::RegistryError;
use super::room::RoomError;
use super::state::Server;

#[derive(Debug, thiserror::Error)]
pub(super) enum ComputerError {
    #[error(transparent)]
    Room(#[from] RoomError),
    #[error(transparent)]
    Registry(#[from] RegistryError),
    #[error(transparent)]
    Pool(#[from] PoolError),
}

/// Starts any computer that is due. Every request for a game calls this, so a turn that a restart
/// or a failure cut short is taken up again.
pub(super) fn wake(server: &Arc<Server>, loaded: &Arc<LoadedRoom>) {
    if loaded.room().computer_due().is_some() {
        tokio::spawn(play_while_due(Arc::clone(server), Arc::clone(loaded)));
    }
}

/// Answers the request of the watcher in `seat` for the next turn.
pub(super) async fn play_for_watcher(
    server: &Arc<Server>,
    loaded: &Arc<LoadedRoom>,
    seat: Seat,
    request: &ActionRequest,
) -> Result<(), ComputerError> {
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
                failures::report(format_args!("a computer player failed: {error}"));
            }
            return;
        }
    }
}

/// The room isn't locked during the thinking, so that a person can place ships or resign.
async fn play_step(
    server: &Arc<Server>,
    loaded: &Arc<LoadedRoom>,
    seat: Seat,
) -> Result<(), ComputerError> {
    let room = loaded.room();
    let step = server.pools.players.run(move || room.think(seat)).await??;
    let change = server.rooms.change(loaded, |room| {
        room.adopt(step);
        Ok(())
    });
    change.await?;
    Ok(())
}
