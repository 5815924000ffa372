//! Following a game, and acting in it.

use serde::Deserialize;

use super::{Reply, take_seat};
use crate::service::call::Call;
use crate::service::exchange::{Answer, Body, Request, RequestId};
use crate::service::protocol::{ActionRequest, ApiError, Mode};
use crate::service::room::{Room, SnapshotQuery};
use crate::service::stored::Wish;
use crate::service::upkeep::Seated;

/// `None` if the request waits.
type Awaited = Result<Option<Answer>, ApiError>;

#[derive(Deserialize)]
struct WishQuery {
    wish: Option<Wish>,
}

pub(super) fn fetch(call: &mut Call, id: RequestId, request: &Request, game: &str) -> Awaited {
    let seated = take_seat(call, request, game)?;
    let query: SnapshotQuery = request.options()?;
    let had_moved = seated.has_moved;
    let seated = pair_up(call, seated)?;
    let room = call.room(&seated.game)?;
    let is_news = query.after != Some(room.version()) || seated.has_moved != had_moved;
    if is_news || room.is_rewound(seated.seat, &query) {
        return call.snapshot(&seated, &query).map(Some);
    }
    // A client that knows only of winners would wait for ever. One with a bookmark waits for a restore.
    if query.bookmark.is_none() {
        room.check_not_called_off()?;
    }
    call.listen(id, &seated, query).map(|()| None)
}

pub(super) fn act(call: &mut Call, id: RequestId, request: &Request, game: &str) -> Awaited {
    let seated = take_seat(call, request, game)?;
    let query: SnapshotQuery = request.options()?;
    let action: ActionRequest = request.json()?;
    let (now, patience) = (call.now(), call.service.settings.patience);
    let room = call.room(&seated.game)?;
    // A host who was moved has the bookmark of their first game.
    if !seated.has_moved && room.is_rewound(seated.seat, &query) {
        return Err(ApiError::conflict(
            "the game has gone back to an earlier point; fetch it again",
        ));
    }
    let is_awaited = match room.header.mode {
        Mode::Watch => room.watch(seated.seat, &action)?,
        _ => room
            .apply(seated.seat, &action, now, patience)
            .map(|()| false)?,
    };
    call.start_computer(&seated.game)?;
    match is_awaited {
        true => call.listen(id, &seated, query).map(|()| None),
        false => call.snapshot(&seated, &query).map(Some),
    }
}

pub(super) fn rematch(call: &mut Call, request: &Request, game: &str) -> Reply {
    let seated = take_seat(call, request, game)?;
    let query = request.options()?;
    let wish = request.options::<WishQuery>()?.wish.unwrap_or(Wish::Wants);
    let is_agreed = call.room(&seated.game)?.would_agree(seated.seat, wish);
    if is_agreed {
        call.check_capacity()?;
    }
    call.room(&seated.game)?.wish(seated.seat, wish)?;
    if is_agreed {
        let secrets = &mut call.service.secrets;
        let (id, seed, now) = (secrets.game_id(), secrets.seed(), call.now());
        let next = call.room(&seated.game)?.rematch(id, seed, now);
        call.open(next);
    }
    call.snapshot(&seated, &query)
}

/// A client says that it is closing, so that nobody waits for it or is paired with it.
pub(super) fn leave(call: &mut Call, request: &Request, game: &str) -> Reply {
    let seated = take_seat(call, request, game)?;
    let now = call.now();
    call.room(&seated.game)?
        .attendance
        .hang_up(seated.seat, now);
    Ok(Answer::Ready(Ok(Body::Empty)))
}

pub(super) fn record(call: &mut Call, request: &Request, game: &str) -> Reply {
    let seated = take_seat(call, request, game)?;
    let room = call.room(&seated.game)?;
    check_over(room)?;
    Ok(Answer::Ready(Ok(Body::Text(room.record().to_string()))))
}

pub(super) fn check_over(room: &Room) -> Result<(), ApiError> {
    if !room.header.is_over() {
        return Err(ApiError::forbidden(
            "this shows both fleets, so it must wait for the end of the game",
        ));
    }
    Ok(())
}

/// Moves the host of a quick match to another that is on offer, if there is one.
fn pair_up(call: &mut Call, seated: Seated) -> Result<Seated, ApiError> {
    let now = call.now();
    let rooms = &mut call.service.rooms;
    let own = rooms.get(&seated.game).filter(|it| it.is_on_offer(now));
    let partner = own.and_then(|own| {
        rooms
            .values()
            .find(|it| it.is_on_offer(now) && it.suits(own))
    });
    let Some(partner) = partner.map(|it| it.header.id.clone()) else {
        return Ok(seated);
    };
    let mut own = rooms
        .remove(&seated.game)
        .ok_or_else(|| ApiError::not_found("game"))?;
    let absorbed = call.room(&partner).and_then(|it| it.absorb(&mut own));
    call.open(own);
    absorbed?;
    call.arrive(seated)
}
