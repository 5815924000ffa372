//! Before a game: opening one, taking a seat, and the list of past games.

use std::sync::Arc;

use crate::words::{capitalised, printable, quote};
use axum::Json;
use axum::extract::State;
use battleship::ai::{Builtin, Effort};
use battleship::game::{Rules, Seat};
use itertools::Itertools;

use super::error::Reply;
use super::extract::{Body, GameId, Shared};
use crate::server::limits::{CLOCK_SECONDS, MAX_NAME_LENGTH, TOKEN_LENGTH};
use crate::server::loaded_room::LoadedRoom;
use crate::server::protocol::{
    ApiError, ErrorCode, Guest, History, HistoryRequest, Invitation, Mode, NewGame, Offer, Phase,
    QuickMatches, Ticket,
};
use crate::server::room::{Occupant, Room, RoomSetup, Standing};
use crate::server::state::Server;
use crate::server::{computer, secret};

const DEFAULT_RULES: &str = "v2";

pub(super) async fn waiting(State(server): Shared) -> Json<QuickMatches> {
    let rooms = server.rooms.waiting();
    let waiting = rooms.iter().map(|loaded| offer(&loaded.room())).collect();
    Json(QuickMatches { waiting })
}

pub(super) async fn invitation(State(server): Shared, id: GameId) -> Reply<Invitation> {
    let room = id.load(&server).await?.room();
    Ok(Json(Invitation {
        offer: offer(&room),
        open: room.phase() == Phase::Waiting,
    }))
}

pub(super) async fn join(
    State(server): Shared,
    id: GameId,
    Body(guest): Body<Guest>,
) -> Reply<Ticket> {
    let loaded = id.load(&server).await?;
    admit(&server, &loaded, &guest).await
}

pub(super) async fn create(State(server): Shared, Body(request): Body<NewGame>) -> Reply<Ticket> {
    let rules = preset(request.rules.as_deref().unwrap_or(DEFAULT_RULES))?;
    let name = request.name.as_deref();
    let opponent = request.opponent.as_deref();
    let effort = server.settings.effort;
    let mut first = match request.mode {
        Mode::Watch => computer_named(name, &rules, effort)?,
        _ => person_named(name, Seat::A)?,
    };
    check_clock(&request)?;
    let mut tokens = vec![issue_token(&mut first, request.token.as_deref())?];
    let mut second = match request.mode {
        Mode::Computer | Mode::Watch => Some(computer_named(opponent, &rules, effort)?),
        Mode::Local => {
            let mut second = person_named(opponent, Seat::B)?;
            tokens.push(issue_token(&mut second, None)?);
            Some(second)
        }
        Mode::Invite | Mode::Quick => None,
    };
    if let Some(second) = &mut second
        && second.name == first.name
        && first.is_computer()
    {
        first.name += " 1";
        second.name += " 2";
    }

    let _only_opener = server.rooms.opening.lock().await;
    if request.token.is_some()
        && request.mode != Mode::Local
        && let Some(game) = server.rooms.game_of(&secret::hash(&tokens[0]))
    {
        return Ok(Json(Ticket { game, tokens }));
    }
    if request.mode == Mode::Quick
        && let Some(ticket) = join_quick_match(&server, &request).await?
    {
        return Ok(Json(ticket));
    }
    let game = secret::game_id()?;
    let room = Room::new(RoomSetup {
        id: game.clone(),
        mode: request.mode,
        rules,
        seed: secret::seed()?,
        occupants: [Some(first), second],
        clock: request.clock,
        standing: Standing::default(),
    });
    server.rooms.open(room).await?;
    if let Some(loaded) = server.rooms.get(&game) {
        computer::wake(&server, &loaded);
    }
    Ok(Json(Ticket { game, tokens }))
}

pub(super) async fn history(
    State(server): Shared,
    Body(request): Body<HistoryRequest>,
) -> Reply<History> {
    let games = server.rooms.store.summarise(request.games).await?;
    Ok(Json(History { games }))
}

fn offer(room: &Room) -> Offer {
    Offer {
        host: room.occupant(Seat::A).map(|host| host.name.clone()),
        rules: room.game().rules().name().to_owned(),
        game: room.id.clone(),
        clock: room.clock,
    }
}

fn check_clock(request: &NewGame) -> Result<(), ApiError> {
    let is_between_people = matches!(request.mode, Mode::Invite | Mode::Quick);
    let is_allowed = |seconds| is_between_people && CLOCK_SECONDS.contains(&seconds);
    if !request.clock.is_none_or(is_allowed) {
        let (least, most) = CLOCK_SECONDS.into_inner();
        return Err(ApiError::malformed(format!(
            "a clock is for an invitation or a quick match, and gives {least} to {most} seconds"
        )));
    }
    Ok(())
}

/// Takes a seat opposite someone who is waiting, if anyone is with the rules and the clock that are
/// asked for.
async fn join_quick_match(server: &Server, request: &NewGame) -> Result<Option<Ticket>, ApiError> {
    let wanted_rules = request.rules.as_deref().and_then(Rules::preset);
    let guest = Guest {
        name: request.name.clone(),
        token: request.token.clone(),
    };
    for loaded in server.rooms.waiting() {
        let suits = |wanted: &Rules| wanted.name() == loaded.room().game().rules().name();
        if !wanted_rules.as_ref().is_none_or(suits) || loaded.room().clock != request.clock {
            continue;
        }
        match admit(server, &loaded, &guest).await {
            // The host has just left, or someone has just joined by the game's ID.
            Err(error) if error.code == ErrorCode::Conflict => {}
            result => return Ok(Some(result?.0)),
        }
    }
    Ok(None)
}

async fn admit(server: &Server, loaded: &Arc<LoadedRoom>, guest: &Guest) -> Reply<Ticket> {
    let mut occupant = person_named(guest.name.as_deref(), Seat::B)?;
    let tokens = vec![issue_token(&mut occupant, guest.token.as_deref())?];
    let seat_guest = |room: &mut Room| room.admit(occupant);
    server.rooms.change(loaded, seat_guest).await?;
    let game = loaded.room().id.clone();
    Ok(Json(Ticket { game, tokens }))
}

pub(super) fn preset(name: &str) -> Result<Rules, ApiError> {
    Rules::preset(name).ok_or_else(|| {
        let name = quote(name);
        let choices = Rules::preset_names().join(", ");
        ApiError::malformed(format!("{name} is not a rule set: choose {choices}"))
    })
}

/// The occupant keeps only the new token's hash.
fn issue_token(occupant: &mut Occupant, own: Option<&str>) -> Result<String, ApiError> {
    let is_fit = |it: &str| {
        TOKEN_LENGTH.contains(&it.len()) && it.chars().all(|it| it.is_ascii_alphanumeric())
    };
    let token = match own {
        None => secret::token().map_err(ApiError::failed)?,
        Some(own) if is_fit(own) => own.to_owned(),
        Some(_) => {
            let (least, most) = TOKEN_LENGTH.into_inner();
            let reason = format!("a token is {least} to {most} random letters and digits");
            return Err(ApiError::malformed(reason));
        }
    };
    occupant.token = Some(secret::hash(&token));
    Ok(token)
}

fn person_named(name: Option<&str>, seat: Seat) -> Result<Occupant, ApiError> {
    let name = name.unwrap_or_default().trim();
    if name.is_empty() {
        return Ok(Occupant::person(format!("Player {seat}")));
    }
    if name.chars().count() > MAX_NAME_LENGTH || printable(name) != name {
        return Err(ApiError::malformed(format!(
            "a name has at most {MAX_NAME_LENGTH} characters, and no control characters"
        )));
    }
    Ok(Occupant::person(name.to_owned()))
}

fn computer_named(name: Option<&str>, rules: &Rules, effort: Effort) -> Result<Occupant, ApiError> {
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case("computer")) else {
        let strategy = Builtin::computer(rules);
        return Ok(Occupant::computer("Computer".to_owned(), strategy, effort));
    };
    let strategy = name
        .parse()
        .map_err(|error| ApiError::malformed(format!("for a computer player, {error}")))?;
    let name = format!("{} AI", capitalised(&name.to_ascii_lowercase()));
    Ok(Occupant::computer(name, strategy, effort))
}
