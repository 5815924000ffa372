//! The paths that the service answers. `docs/api.md` describes them.

mod advice;
mod catalogue;
mod examination;
mod games;
mod lobby;
mod planning;
mod player;
mod puzzles;
mod recorder;
mod solvers;

use itertools::Itertools;
use serde::Deserialize;

use super::call::Call;
use super::exchange::{Answer, Request, RequestId};
use super::protocol::{ApiError, ErrorCode};
use super::secret::SecretHash;
use super::stored::Header;
use super::upkeep::Seated;
use crate::game::Seat;

type Reply = Result<Answer, ApiError>;

pub(super) fn answer(call: &mut Call, id: RequestId, request: &Request) {
    if let Some(reply) = route(call, id, request).transpose() {
        call.send(id, reply);
    }
}

/// `None` if the request waits for news.
fn route(call: &mut Call, id: RequestId, request: &Request) -> Result<Option<Answer>, ApiError> {
    let path = request.path.strip_prefix("/api/").unwrap_or_default();
    let segments = path.split('/').collect_vec();
    let on = |method: &str| match request.method == method {
        true => Ok(request),
        false => Err(ApiError::new(
            ErrorCode::WrongMethod,
            "this path doesn't take that method",
        )),
    };
    let (get, post) = (|| on("GET"), || on("POST"));
    let reply = match segments[..] {
        ["rules"] => catalogue::rules(call, get()?),
        ["waiting"] => get().map(|_| lobby::waiting(call)),
        ["games"] => lobby::create(call, post()?),
        ["games", game, "seats"] if get().is_ok() => lobby::invitation(call, request, game),
        ["games", game, "seats"] => lobby::join(call, post()?, game),
        ["history"] => player::history(call, post()?),
        ["player", "games"] if get().is_ok() => player::games(call, request),
        ["player", "games"] => player::adopt(call, post()?),
        ["player", "key"] => player::replace_key(call, post()?),
        ["player", "forget"] => player::forget(call, post()?),

        ["games", game] => return games::fetch(call, id, get()?, game),
        ["games", game, "actions"] => return games::act(call, id, post()?, game),
        ["games", game, "rematch"] => games::rematch(call, post()?, game),
        ["games", game, "leave"] => games::leave(call, post()?, game),
        ["games", game, "record"] => games::record(call, get()?, game),
        ["games", game, "plan"] => planning::plan(call, post()?, game),
        ["games", game, "berths"] => planning::illegal_moves(call, get()?, game),
        ["games", game, "heat"] => advice::heat(call, get()?, game),
        ["games", game, "review"] => advice::review(call, get()?, game),

        ["advice"] => advice::elsewhere(call, post()?),
        ["puzzles", "generate"] => puzzles::generate(call, post()?),
        ["puzzles", "read"] => puzzles::read(post()?),
        ["puzzles", "examine"] => examination::examine(post()?),
        ["puzzles", "check"] => puzzles::check(post()?),
        ["puzzles", "hint"] => puzzles::hint(post()?),
        ["puzzles", "solve"] => puzzles::solve(post()?),
        ["solvers", "puzzles"] => get().map(|_| solvers::puzzles()),
        ["solvers", "watch"] => solvers::watch(post()?),
        _ => Err(ApiError::not_found("path")),
    };
    reply.map(Some)
}

#[derive(Deserialize)]
struct SeatQuery {
    /// For a player who holds both.
    seat: Option<Seat>,
}

/// The seat that the request's token holds, or else its key.
pub(super) fn seat_in(header: &Header, request: &Request) -> Option<Seat> {
    [&request.token, &request.key]
        .into_iter()
        .flatten()
        .find_map(|secret| {
            let held = header.seats_of(&SecretHash::of(secret)).collect_vec();
            let chosen = || request.options::<SeatQuery>().ok()?.seat;
            (held.len() > 1)
                .then(chosen)
                .flatten()
                .or(held.first().copied())
        })
}

/// The request's seat in `game`, where its player is now seen.
fn take_seat(call: &mut Call, request: &Request, game: &str) -> Result<Seated, ApiError> {
    let Some(seat) = seat_in(&call.room(game)?.header, request) else {
        player::of(call, request)?;
        let reason = "this needs the token of a seat in the game, as `Authorization: Bearer TOKEN`, or its player's key";
        return Err(ApiError::new(ErrorCode::NoSeat, reason));
    };
    let seated = call.arrive(Seated {
        game: game.to_owned(),
        seat,
        has_moved: false,
    })?;
    call.start_computer(&seated.game)?;
    Ok(seated)
}
