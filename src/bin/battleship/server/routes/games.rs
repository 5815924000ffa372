//! Following a game, and acting in it.

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Deserialize;

use super::error::Reply;
use super::extract::{Body, Options, Seated, Shared};
use crate::server::protocol::{ActionRequest, ApiError, Mode, Phase, Snapshot};
use crate::server::room::{Room, Wish, snapshot};
use crate::server::state::Server;
use crate::server::{computer, secret, upkeep};

#[derive(Deserialize)]
pub(super) struct SnapshotQuery {
    /// Wait until the version is another than this.
    after: Option<usize>,
    /// Leave out this many entries of the log.
    #[serde(default)]
    since: usize,
    oceans: Option<bool>,
}

#[derive(Deserialize)]
pub(super) struct WishQuery {
    wish: Option<Wish>,
}

impl SnapshotQuery {
    fn answer(&self, server: &Server, seated: Seated) -> Json<Snapshot> {
        let seat = seated.seat;
        let room = seated.loaded.room();
        let mut snapshot = match self.oceans {
            Some(false) => snapshot::without_oceans(&room, seat, self.since),
            Some(true) | None => snapshot::with_oceans(&room, seat, self.since),
        };
        snapshot.timing = upkeep::timing(server, &seated.loaded, seat);
        snapshot.merged_into = seated.has_moved.then(|| snapshot.game.clone());
        Json(snapshot)
    }
}

pub(super) async fn fetch(
    State(server): Shared,
    seated: Seated,
    Options(query): Options<SnapshotQuery>,
) -> Reply<Snapshot> {
    let Seated { loaded, seat, .. } = &seated;
    upkeep::attend(&server, loaded).await?;
    if let Some(version) = query.after {
        let room = loaded.room();
        // A client that knows only of winners would wait for ever.
        if room.version() == version {
            room.check_not_called_off()?;
        }
        upkeep::await_news(&server, loaded, *seat, version).await?;
    }
    Ok(query.answer(&server, seated.follow(&server).await?))
}

pub(super) async fn act(
    State(server): Shared,
    mut seated: Seated,
    Options(query): Options<SnapshotQuery>,
    Body(request): Body<ActionRequest>,
) -> Reply<Snapshot> {
    if seated.loaded.room().mode == Mode::Watch {
        computer::play_for_watcher(&server, &seated.loaded, seated.seat, &request).await?;
    } else if let Err(error) = apply(&server, &seated, request.clone()).await {
        if seated.loaded.room().standing.merged_into.is_none() {
            return Err(error);
        }
        seated = seated.follow(&server).await?;
        apply(&server, &seated, request).await?;
    }
    computer::wake(&server, &seated.loaded);
    Ok(query.answer(&server, seated))
}

async fn apply(server: &Server, seated: &Seated, request: ActionRequest) -> Result<(), ApiError> {
    let seat = seated.seat;
    upkeep::attend(server, &seated.loaded).await?;
    let seen = seated.loaded.room();
    let may_claim = upkeep::timing(server, &seated.loaded, seat).claim_in == Some(0);
    // The opponent may act before the change is made.
    let apply = move |room: &mut Room| {
        room.apply(seat, &request, may_claim && !room.has_changed_since(&seen))
    };
    server.rooms.change(&seated.loaded, apply).await
}

pub(super) async fn rematch(
    State(server): Shared,
    seated: Seated,
    Options(query): Options<SnapshotQuery>,
    Options(WishQuery { wish }): Options<WishQuery>,
) -> Reply<Snapshot> {
    let wish = wish.unwrap_or(Wish::Wants);
    let id = secret::game_id()?;
    let seed = secret::seed()?;
    let seat = seated.seat;
    let ask = move |room: &mut Room| room.wish(seat, wish, id, seed);
    server.rooms.change_and_open(&seated.loaded, ask).await?;
    Ok(query.answer(&server, seated))
}

/// A client says that it is closing, so that nobody waits for it or is paired with it.
pub(super) async fn leave(Seated { loaded, seat, .. }: Seated) -> StatusCode {
    loaded.attendance().hang_up(seat);
    StatusCode::NO_CONTENT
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
