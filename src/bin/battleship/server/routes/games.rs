//! Following a game, and acting in it.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;

use super::extract::{Body, Options, Seated};
use super::{Reply, Shared};
use crate::server::protocol::{Mode, Order, Phase, Snapshot};
use crate::server::refusal::Refusal;
use crate::server::room::Room;
use crate::server::snapshot;
use battleship::game::Seat;

#[derive(Deserialize)]
pub(super) struct Known {
    /// Wait until the version is another than this.
    after: Option<usize>,
    /// Leave out this many entries of the log.
    #[serde(default)]
    since: usize,
    oceans: Option<bool>,
}

impl Known {
    fn reply(&self, room: &Room, seat: Seat) -> Reply<Snapshot> {
        Ok(Json(snapshot::of(
            room,
            seat,
            self.since,
            self.oceans.unwrap_or(true),
        )))
    }
}

pub(super) async fn fetch(
    State(server): Shared,
    Seated { live, seat }: Seated,
    Options(known): Options<Known>,
) -> Reply<Snapshot> {
    let room = match known.after {
        Some(version) => live.after(version, server.stopping.subscribe()).await?,
        None => live.room(),
    };
    known.reply(&room, seat)
}

pub(super) async fn act(
    State(server): Shared,
    Seated { live, seat }: Seated,
    Options(known): Options<Known>,
    Body(order): Body<Order>,
) -> Reply<Snapshot> {
    let room = if live.room().mode == Mode::Watch {
        server
            .advance(&live, seat, &order)
            .await
            .map(|()| live.room())?
    } else {
        server
            .change(&live, move |room: &mut Room| {
                room.obey(seat, &order).map(|()| None)
            })
            .await?
    };
    server.wake_computer(&live);
    known.reply(&room, seat)
}

pub(super) async fn rematch(
    State(server): Shared,
    Seated { live, seat }: Seated,
    Options(known): Options<Known>,
) -> Reply<Snapshot> {
    let room = server
        .change(&live, move |room: &mut Room| room.ask_rematch(seat))
        .await?;
    known.reply(&room, seat)
}

pub(super) async fn record(Seated { live, .. }: Seated) -> Result<impl IntoResponse, Refusal> {
    let room = live.room();
    expect_over(&room)?;
    Ok((
        [(header::CONTENT_TYPE, "text/plain; charset=utf-8")],
        room.record().to_string(),
    ))
}

pub(super) fn expect_over(room: &Room) -> Result<(), Refusal> {
    let is_over = room.phase() == Phase::Over;
    is_over.then_some(()).ok_or(Refusal::Forbidden(
        "this shows both fleets, so it must wait for the end of the game",
    ))
}
