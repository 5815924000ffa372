//! Following a game, and acting in it.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use battleship::game::Seat;
use serde::Deserialize;

use super::error::{ApiError, Reply};
use super::extract::{Body, Options, Seated, Shared};
use crate::server::protocol::{ActionRequest, Mode, Phase, Snapshot};
use crate::server::room::{Room, snapshot};
use crate::server::{computer, secret};

#[derive(Deserialize)]
pub(super) struct SnapshotQuery {
    /// Wait until the version is another than this.
    after: Option<usize>,
    /// Leave out this many entries of the log.
    #[serde(default)]
    since: usize,
    oceans: Option<bool>,
}

impl SnapshotQuery {
    fn answer(&self, room: &Room, seat: Seat) -> Json<Snapshot> {
        Json(match self.oceans {
            Some(false) => snapshot::without_oceans(room, seat, self.since),
            Some(true) | None => snapshot::with_oceans(room, seat, self.since),
        })
    }
}

pub(super) async fn fetch(
    State(server): Shared,
    Seated { loaded, seat }: Seated,
    Options(query): Options<SnapshotQuery>,
) -> Reply<Snapshot> {
    let room = match query.after {
        Some(version) => {
            let stopping = server.stopping.subscribe();
            loaded.wait_for_change(version, stopping).await?
        }
        None => loaded.room(),
    };
    Ok(query.answer(&room, seat))
}

pub(super) async fn act(
    State(server): Shared,
    Seated { loaded, seat }: Seated,
    Options(query): Options<SnapshotQuery>,
    Body(request): Body<ActionRequest>,
) -> Reply<Snapshot> {
    let room = if loaded.room().mode() == Mode::Watch {
        computer::play_for_watcher(&server, &loaded, seat, &request).await?;
        loaded.room()
    } else {
        let apply = move |room: &mut Room| room.apply(seat, &request);
        server.rooms.change(&loaded, apply).await?
    };
    computer::wake(&server, &loaded);
    Ok(query.answer(&room, seat))
}

pub(super) async fn rematch(
    State(server): Shared,
    Seated { loaded, seat }: Seated,
    Options(query): Options<SnapshotQuery>,
) -> Reply<Snapshot> {
    let id = secret::game_id()?;
    let seed = secret::seed()?;
    let ask = move |room: &mut Room| room.ask_rematch(seat, id, seed);
    let room = server.rooms.change_and_open(&loaded, ask).await?;
    Ok(query.answer(&room, seat))
}

pub(super) async fn record(Seated { loaded, .. }: Seated) -> Result<impl IntoResponse, ApiError> {
    let room = loaded.room();
    check_over(&room)?;
    let headers = [(header::CONTENT_TYPE, "text/plain; charset=utf-8")];
    Ok((headers, room.record().to_string()))
}

pub(super) fn check_over(room: &Room) -> Result<(), ApiError> {
    if room.phase() != Phase::Over {
        return Err(ApiError::forbidden(
            "this shows both fleets, so it must wait for the end of the game",
        ));
    }
    Ok(())
}
