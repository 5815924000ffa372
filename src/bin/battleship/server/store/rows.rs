//! Rooms as rows of the tables in the schema.

use std::fmt::Display;

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, value};

use super::{Change, StoreError};
use crate::server::room::{Occupant, Room};
use crate::server::secret::Digest;
use battleship::ai::Builtin;
use battleship::game::{Rules, Seat};

/// A line in a player's list of games.
#[derive(Serialize)]
pub(in crate::server) struct Summary {
    game: String,
    mode: String,
    rules: String,
    seat: String,
    you: String,
    opponent: Option<String>,
    winner: Option<String>,
    updated: i64,
}

pub(super) fn write(
    database: &Connection,
    Change {
        before,
        after: room,
    }: &Change,
) -> rusqlite::Result<()> {
    let (game, id) = (room.game(), &room.id);
    let (mode, winner) = (
        format!("{:?}", room.mode).to_lowercase(),
        game.winner().map(|seat| seat.to_string()),
    );
    // The time is kept to the minute, which spares most actions a second page to flush.
    database
        .prepare_cached(
            "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, unixepoch())
             ON CONFLICT DO UPDATE SET winner = ?6, rematch = ?7, updated = unixepoch()
             WHERE winner IS NOT ?6 OR rematch IS NOT ?7 OR updated < unixepoch() - 60",
        )?
        .execute(params![
            id,
            mode,
            game.rules().name(),
            game.rules().text(),
            room.seed.to_string(),
            winner,
            room.rematch
        ])?;
    for seat in Seat::BOTH {
        let is_new = |&now: &&Occupant| {
            before.as_ref().and_then(|before| before.occupant(seat)) != Some(now)
        };
        if let Some(Occupant {
            name,
            strategy,
            token,
            wants_rematch,
        }) = room.occupant(seat).filter(is_new)
        {
            let (strategy, token) = (
                strategy.map(Builtin::name),
                token.as_ref().map(|digest| &digest.0),
            );
            database
                .prepare_cached("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)")?
                .execute(params![
                    id,
                    seat.to_string(),
                    name,
                    strategy,
                    token,
                    wants_rematch
                ])?;
        }
    }
    let stored = before
        .as_ref()
        .map_or(0, |before| before.game().history().len());
    let mut insert = database.prepare_cached("INSERT INTO actions VALUES (?, ?, ?, ?)")?;
    for ((seat, action), number) in game.history().iter().zip(0u32..).skip(stored) {
        insert.execute(params![id, number, seat.to_string(), action.to_string()])?;
    }
    Ok(())
}

pub(super) fn count_games(database: &Connection) -> rusqlite::Result<u32> {
    database.query_row("SELECT count(*) FROM games", [], |row| row.get(0))
}

pub(super) fn read_room(database: &Connection, id: &str) -> Result<Option<Room>, StoreError> {
    let mut games =
        database.prepare_cached("SELECT mode, rules, seed, rematch FROM games WHERE id = ?")?;
    let Some((mode, rules, seed, rematch)): Option<(String, String, String, _)> =
        games.query_row([id], |row| row.try_into()).optional()?
    else {
        return Ok(None);
    };
    let preset = Rules::preset_names()
        .filter_map(Rules::preset)
        .find(|preset| preset.text() == rules);
    let rules = preset.map_or_else(|| rules.parse(), Ok).map_err(damaged)?;
    let mut room = Room::new(
        id.to_owned(),
        variant(&mode)?,
        rules,
        seed.parse().map_err(damaged)?,
        [None, None],
    );
    room.rematch = rematch;

    let mut seats = database.prepare_cached("SELECT * FROM seats WHERE game = ?")?;
    for seated in seats.query_and_then([id], read_occupant)? {
        let (seat, occupant) = seated?;
        room.seats[seat as usize] = Some(occupant);
    }
    let mut actions = database
        .prepare_cached("SELECT seat, action FROM actions WHERE game = ? ORDER BY number")?;
    for row in actions.query_map([id], |row| row.try_into())? {
        let (seat, action): (String, String) = row?;
        room.play(variant(&seat)?, action.parse().map_err(damaged)?)
            .map_err(damaged)?;
    }
    Ok(Some(room))
}

fn read_occupant(row: &Row) -> Result<(Seat, Occupant), StoreError> {
    let strategy =
        |name: String| Builtin::named(&name).ok_or_else(|| damaged("its strategy is unknown"));
    let occupant = Occupant {
        name: row.get("name")?,
        strategy: row
            .get::<_, Option<String>>("strategy")?
            .map(strategy)
            .transpose()?,
        token: row.get::<_, Option<String>>("token_sha256")?.map(Digest),
        wants_rematch: row.get("wants_rematch")?,
    };
    Ok((variant(&row.get::<_, String>("seat")?)?, occupant))
}

pub(super) fn read_summary(
    database: &Connection,
    id: &str,
    token: &Digest,
) -> Result<Option<Summary>, StoreError> {
    let mut query = database.prepare_cached(
        "SELECT id, mode, rules_name, own.seat, own.name, other.name, winner, updated
         FROM games JOIN seats own ON own.game = id
         LEFT JOIN seats other ON other.game = id AND other.seat != own.seat
         WHERE id = ? AND own.token_sha256 = ?",
    )?;
    let summary = |row: &Row| {
        let (game, mode, rules, seat, you, opponent, winner, updated) = row.try_into()?;
        Ok(Summary {
            game,
            mode,
            rules,
            seat,
            you,
            opponent,
            winner,
            updated,
        })
    };
    Ok(query.query_row([id, &token.0], summary).optional()?)
}

fn variant<T: DeserializeOwned>(name: &str) -> Result<T, StoreError> {
    T::deserialize(StrDeserializer::<value::Error>::new(name)).map_err(damaged)
}

fn damaged(reason: impl Display) -> StoreError {
    StoreError::Damaged(reason.to_string())
}
