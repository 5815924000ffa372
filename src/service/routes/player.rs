//! A player, who is known only by a secret key: their games, a new key, and forgetting them.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Reply;
use crate::game::Seat;
use crate::order::InOrder;
use crate::service::call::Call;
use crate::service::exchange::{Answer, Body, Request};
use crate::service::protocol::{
    ApiError, ErrorCode, GameSummary, History, HistoryRequest, Mode, NewKey, Ticket,
};
use crate::service::secret::SecretHash;
use crate::service::stored::{Change, Header, Occupant, Wish};

/// The player whose key the request has, if it has one.
pub(super) fn of(call: &Call, request: &Request) -> Result<Option<SecretHash>, ApiError> {
    request
        .key
        .as_deref()
        .map(|key| current(call, key))
        .transpose()
}

pub(super) fn games(call: &mut Call, request: &Request) -> Reply {
    let player = required(call, request)?;
    let is_on_offer = |id| {
        call.service
            .rooms
            .get(id)
            .is_some_and(|it| it.is_on_offer(call.now()))
    };
    let headers = call.archive.games_of(&player)?;
    // A quick match that nobody joined is nothing to come back to.
    let listed = headers.iter().filter(|it| {
        it.mode != Mode::Quick || !it.occupants.contains(&None) || is_on_offer(&it.id)
    });
    let games = listed.flat_map(|header| {
        let seats = header
            .seats_of(&player)
            .take(if header.mode == Mode::Local { 1 } else { 2 });
        seats.filter_map(|seat| summary(header, seat))
    });
    let games = games.in_order_by_key(|it| Reverse(it.updated)).collect();
    Ok(Answer::json(&History { games }))
}

/// For a client that keeps tickets, and no key. It leaves out those that hold no seat.
pub(super) fn history(call: &mut Call, request: &Request) -> Reply {
    let find = |ticket: &Ticket| {
        let mut header = call.archive.header(&ticket.game)?;
        if let Some(game) = header
            .as_ref()
            .and_then(|it| it.standing.merged_into.clone())
        {
            header = call.archive.header(&game)?;
        }
        let token = SecretHash::of(ticket.tokens.first().map_or("", String::as_str));
        Ok::<_, ApiError>(header.and_then(|it| summary(&it, it.seats_of(&token).next()?)))
    };
    let mut games = Vec::new();
    for (position, ticket) in request.json::<HistoryRequest>()?.games.iter().enumerate() {
        games.extend(find(ticket)?.map(|it| GameSummary {
            ticket: Some(position),
            ..it
        }));
    }
    Ok(Answer::json(&History { games }))
}

/// Gives the player every seat that the tokens of some tickets hold, in rematches too.
pub(super) fn adopt(call: &mut Call, request: &Request) -> Reply {
    let player = required(call, request)?;
    let tickets = request.json::<HistoryRequest>()?.games;
    let tokens = tickets
        .iter()
        .flat_map(|it| &it.tokens)
        .map(|it| SecretHash::of(it))
        .unique()
        .collect_vec();
    let games: Vec<Header> = tokens
        .iter()
        .map(|it| call.archive.games_of(it))
        .flatten_ok()
        .try_collect()?;
    for game in games.into_iter().unique_by(|it| it.id.clone()) {
        call.edit(game, |header| {
            let occupants = header.occupants.iter_mut().flatten();
            for occupant in
                occupants.filter(|it| it.token.as_ref().is_some_and(|it| tokens.contains(it)))
            {
                occupant.player = Some(player.clone());
            }
        });
    }
    Ok(Answer::Ready(Ok(Body::Empty)))
}

/// Whoever has the old key may have tokens too, so those end with it.
pub(super) fn replace_key(call: &mut Call, request: &Request) -> Reply {
    let old = required(call, request)?;
    let new = current(call, &request.json::<NewKey>()?.key)?;
    if new == old {
        return Err(ApiError::malformed("the new key is the same as the old"));
    }
    for game in call.archive.games_of(&old)? {
        let seats = game.seats_of(&old).collect_vec();
        call.turn_away(&game.id, |it| seats.contains(&it), &old_key());
        call.edit(game, |header| {
            for (_, occupant) in occupants_in(header, &seats) {
                occupant.token = None;
                occupant.player = Some(new.clone());
            }
        });
    }
    call.output.changes.push(Change::Retire(old));
    Ok(Answer::Ready(Ok(Body::Empty)))
}

/// Deletes the player's games, and with them what the computer has learned. One with another person
/// is that person's too, so it stays, without the player's name. If it is in play, they resign.
pub(super) fn forget(call: &mut Call, request: &Request) -> Reply {
    let player = required(call, request)?;
    for game in call.archive.games_of(&player)? {
        let seats = game.seats_of(&player).collect_vec();
        let is_held = |it: &Occupant| it.token.is_some() || it.player.is_some();
        let is_shared =
            |seat: Seat| !seats.contains(&seat) && game.occupant(seat).is_some_and(is_held);
        if !Seat::BOTH.into_iter().any(is_shared) {
            call.forget(&game.id);
            continue;
        }
        if !game.is_over() {
            // A game that has just ended, or is damaged, needs no resigning.
            _ = call.room(&game.id).and_then(|room| room.resign(seats[0]));
        }
        call.turn_away(
            &game.id,
            |it| seats.contains(&it),
            &ApiError::not_found("game"),
        );
        call.edit(game, |header| {
            for (seat, occupant) in occupants_in(header, &seats) {
                *occupant = Occupant {
                    wish: Wish::Declines,
                    ..Occupant::nameless(seat)
                };
            }
            // One for the change, and one for any offer that it withdraws.
            header.standing.revisions += 2;
        });
    }
    Ok(Answer::Ready(Ok(Body::Empty)))
}

fn occupants_in<'a>(
    header: &'a mut Header,
    seats: &[Seat],
) -> impl Iterator<Item = (Seat, &'a mut Occupant)> {
    Seat::BOTH
        .into_iter()
        .zip(header.occupants.iter_mut().flatten())
        .filter(|it| seats.contains(&it.0))
}

fn required(call: &Call, request: &Request) -> Result<SecretHash, ApiError> {
    let missing = || {
        ApiError::new(
            ErrorCode::NoSeat,
            "this needs a player's key, as `Player-Key: KEY`",
        )
    };
    of(call, request)?.ok_or_else(missing)
}

fn current(call: &Call, key: &str) -> Result<SecretHash, ApiError> {
    let hash = SecretHash::of_chosen("key", key)?;
    match call.archive.is_retired(&hash)? {
        true => Err(old_key()),
        false => Ok(hash),
    }
}

fn old_key() -> ApiError {
    ApiError::new(
        ErrorCode::OldKey,
        "this private link has been replaced; open the new one",
    )
}

fn summary(header: &Header, seat: Seat) -> Option<GameSummary> {
    Some(GameSummary {
        game: header.id.clone(),
        mode: header.mode,
        rules: header.rules_name.clone(),
        seat,
        you: header.occupant(seat)?.name.clone(),
        opponent: header.occupant(seat.other()).map(|it| it.name.clone()),
        winner: header.standing.winner,
        updated: header.standing.updated,
        ending: header.standing.ending,
        ticket: None,
        rematch: header.standing.rematch.clone(),
    })
}
