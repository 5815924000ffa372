//! Before a game: the rule sets, opening a game, taking a seat, and the list of past games.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::extract::{Body, GameId};
use super::{Reply, Shared};
use crate::server::hall::Live;
use crate::server::protocol::{Guest, Mode, NewGame, Phase, Ticket};
use crate::server::refusal::Refusal;
use crate::server::room::{Occupant, Room};
use crate::server::secret::{self, Digest};
use crate::server::{Server, limits};
use battleship::ai::Builtin;
use battleship::board::{Cell, Placement};
use battleship::game::{
    HitReport, Orientation, Rules, SONAR_REACH, Seat, ShipClass, SinkingReport,
};
use battleship::model::Spacing;
use battleship::text::{capitalised, printable, quote};

pub(super) async fn rules() -> Json<Value> {
    let describe = |rules: Rules| {
        json!({
            "name": rules.name(),
            "height": rules.size().height(),
            "width": rules.size().width(),
            "ships": Value::from_iter(rules.ships().iter().map(describe_ship)),
            "apart": rules.spacing() == Spacing::Apart,
            "names_hits": rules.hit_reports() == HitReport::Type,
            "announces_sinking": rules.sinking_reports() != SinkingReport::Nothing,
            "moves": rules.moves(),
            "scans": rules.scans(),
            "scan_reach": SONAR_REACH,
            "barrels": [rules.barrels().start(), rules.barrels().end()],
            "draft_budget": rules.draft_budget(),
            "text": rules.text(),
        })
    };
    let strategies = Value::from_iter(Builtin::all().map(Builtin::name));
    Json(
        json!({ "rules": Value::from_iter(Rules::preset_names().filter_map(Rules::preset).map(describe)), "strategies": strategies }),
    )
}

fn describe_ship(class: &ShipClass) -> Value {
    let turns = Orientation::of(&class.shape)
        .iter()
        .zip(0..class.shape.turns())
        .map(|(orientation, turn)| {
            let cells = class.shape.cells(Placement {
                corner: Cell::new(0, 0),
                turn,
            });
            json!({ "orientation": orientation.letter(), "cells": cells.collect_vec() })
        });
    let ShipClass {
        name,
        plural,
        letter,
        count,
        ..
    } = class;
    json!({ "name": name, "plural": plural, "letter": letter, "count": count, "turns": Value::from_iter(turns) })
}

fn poster(room: &Room) -> Value {
    json!({ "host": room.occupant(Seat::A).map(|it| &it.name), "rules": room.game().rules().name() })
}

pub(super) async fn waiting(State(server): Shared) -> Json<Value> {
    Json(
        json!({ "waiting": Value::from_iter(server.hall.waiting().iter().map(|live| poster(&live.room()))) }),
    )
}

pub(super) async fn invitation(State(server): Shared, GameId(id): GameId) -> Reply {
    let room = server.hall.find(&id).await?.room();
    let mut poster = poster(&room);
    poster["open"] = (room.phase() == Phase::Waiting).into();
    Ok(Json(poster))
}

pub(super) async fn join(
    State(server): Shared,
    GameId(id): GameId,
    Body(guest): Body<Guest>,
) -> Reply<Ticket> {
    admit(
        &server,
        &server.hall.find(&id).await?,
        person(guest.name.as_deref(), "Player B")?,
    )
    .await
}

async fn admit(server: &Arc<Server>, live: &Arc<Live>, guest: Occupant) -> Reply<Ticket> {
    let mut tokens = Vec::new();
    let guest = with_token(guest, &mut tokens)?;
    let room = server
        .change(live, |room: &mut Room| room.admit(guest).map(|()| None))
        .await?;
    Ok(Json(Ticket {
        game: room.id.clone(),
        tokens,
    }))
}

pub(super) async fn create(State(server): Shared, Body(asked): Body<NewGame>) -> Reply<Ticket> {
    let rules = &preset(asked.rules.as_deref().unwrap_or("v2"))?;
    let (name, opponent, mut tokens) =
        (asked.name.as_deref(), asked.opponent.as_deref(), Vec::new());
    let first = if asked.mode == Mode::Watch {
        computer(name, rules)?
    } else {
        person(name, "Player A")?
    };
    let first = with_token(first, &mut tokens)?;
    let second = match asked.mode {
        Mode::Computer | Mode::Watch => Some(computer(opponent, rules)?),
        Mode::Local => Some(with_token(person(opponent, "Player B")?, &mut tokens)?),
        Mode::Invite | Mode::Quick => None,
    };
    let _door = server.hall.door.lock().await;
    if asked.mode == Mode::Quick {
        let suits = |live: &&Arc<Live>| {
            asked.rules.is_none() || live.room().game().rules().name() == rules.name()
        };
        for live in server.hall.waiting().iter().filter(suits) {
            match admit(&server, live, person(name, "Player B")?).await {
                Err(Refusal::Conflict(_)) => {}
                other => return other,
            }
        }
    }
    let game = secret::game_id()?;
    let room = Room::new(
        game.clone(),
        asked.mode,
        rules.clone(),
        secret::seed()?,
        [Some(first), second],
    );
    server.wake_computer(&server.hall.open(room).await?);
    Ok(Json(Ticket { game, tokens }))
}

fn preset(name: &str) -> Result<Rules, Refusal> {
    Rules::preset(name).ok_or_else(|| {
        Refusal::malformed(format!(
            "{} is not a rule set: choose {}",
            quote(name),
            Rules::preset_names().join(", ")
        ))
    })
}

fn with_token(occupant: Occupant, tokens: &mut Vec<String>) -> Result<Occupant, Refusal> {
    let token = secret::token()?;
    let occupant = Occupant {
        token: Some(Digest::of(&token)),
        ..occupant
    };
    tokens.push(token);
    Ok(occupant)
}

fn person(name: Option<&str>, otherwise: &str) -> Result<Occupant, Refusal> {
    let name = name
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .unwrap_or(otherwise);
    if name.chars().count() > limits::NAME_LENGTH || printable(name) != name {
        let most = limits::NAME_LENGTH;
        return Err(Refusal::malformed(format!(
            "a name has at most {most} characters, and no control characters"
        )));
    }
    Ok(Occupant {
        name: name.to_owned(),
        strategy: None,
        token: None,
        wants_rematch: false,
    })
}

fn computer(name: Option<&str>, rules: &Rules) -> Result<Occupant, Refusal> {
    let (strategy, name) = match name.filter(|name| !name.eq_ignore_ascii_case("computer")) {
        None => (Ok(Builtin::computer(rules)), "Computer".to_owned()),
        Some(name) => (
            name.parse::<Builtin>(),
            format!("{} AI", capitalised(&name.to_ascii_lowercase())),
        ),
    };
    let strategy =
        strategy.map_err(|error| Refusal::malformed(format!("for a computer player, {error}")))?;
    Ok(Occupant {
        name,
        strategy: Some(strategy),
        token: None,
        wants_rematch: false,
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Held {
    games: Vec<Ticket>,
}

pub(super) async fn history(State(server): Shared, Body(held): Body<Held>) -> Reply {
    let seats = held
        .games
        .into_iter()
        .filter_map(|ticket| Some((ticket.game, Digest::of(ticket.tokens.first()?))));
    Ok(Json(
        json!({ "games": server.hall.store.summarise(seats.collect()).await? }),
    ))
}
