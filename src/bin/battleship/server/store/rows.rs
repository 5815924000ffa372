//! Rooms as rows of the tables in the schema.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use battleship::ai::PlayerKind;
use battleship::game::{Action, Rules, Seat};
use rusqlite::{Connection, Row, named_params, params};

use super::error::StoreError;
use crate::server::protocol::{GameSummary, Ticket};
use crate::server::room::{Occupant, Room, RoomSetup, Standing, TokenHash, Wish};
use crate::server::secret;

/// A room as it was stored, if it was, and as it is to be.
pub(in crate::server) struct Change {
    pub before: Option<Arc<Room>>,
    pub after: Arc<Room>,
}

pub(super) fn write(database: &Connection, change: &Change) -> rusqlite::Result<()> {
    let room = &change.after;
    let before = change.before.as_deref();
    write_game(database, room)?;
    for seat in Seat::BOTH {
        if let Some(occupant) = room.occupant(seat)
            && before.and_then(|before| before.occupant(seat)) != Some(occupant)
        {
            write_occupant(database, &room.id, seat, occupant)?;
        }
    }
    let stored = before.map_or(0, |before| before.game().history().len());
    let mut insert = database.prepare_cached("INSERT INTO actions VALUES (?, ?, ?, ?)")?;
    for ((seat, action), number) in room.game().history().iter().zip(0u32..).skip(stored) {
        let row = params![room.id, number, seat.to_string(), action.to_string()];
        insert.execute(row)?;
    }
    Ok(())
}

fn write_game(database: &Connection, room: &Room) -> rusqlite::Result<()> {
    let game = room.game();
    let standing = &room.standing;
    // The time is kept to the minute, which spares most actions a second page to flush.
    let mut upsert = database.prepare_cached(
        "INSERT INTO games
         VALUES (:id, :mode, :rules_name, :rules, :seed, :winner, :rematch, unixepoch(), :clock,
                 :ending, :merged_into, :revisions)
         ON CONFLICT DO UPDATE SET winner = :winner, rematch = :rematch, updated = unixepoch(),
             ending = :ending, merged_into = :merged_into, revisions = :revisions
         WHERE winner IS NOT :winner OR rematch IS NOT :rematch OR revisions != :revisions
             OR updated < unixepoch() - 60",
    )?;
    upsert.execute(named_params! {
        ":id": room.id,
        ":mode": room.mode.to_string(),
        ":rules_name": game.rules().name(),
        ":rules": game.rules().text(),
        ":seed": room.record().seed.to_string(),
        ":winner": game.winner().map(|seat| seat.to_string()),
        ":rematch": standing.rematch,
        ":clock": room.clock,
        ":ending": standing.ending.map(|ending| ending.to_string()),
        ":merged_into": standing.merged_into,
        ":revisions": standing.revisions,
    })?;
    Ok(())
}

fn write_occupant(
    database: &Connection,
    id: &str,
    seat: Seat,
    occupant: &Occupant,
) -> rusqlite::Result<()> {
    let mut upsert = database
        .prepare_cached("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    let (strategy, effort) = match occupant.kind {
        PlayerKind::Computer(strategy, effort) => (Some(strategy.name()), Some(effort.to_string())),
        _ => (None, None),
    };
    upsert.execute(params![
        id,
        seat.to_string(),
        occupant.name,
        strategy,
        occupant.token.as_ref().map(|hash| &hash.0),
        occupant.wish == Wish::Wants,
        effort,
        occupant.wish == Wish::Declines,
        occupant.memory,
    ])?;
    Ok(())
}

pub(super) fn count_games(database: &Connection) -> rusqlite::Result<u32> {
    database.query_row("SELECT count(*) FROM games", [], |row| row.get(0))
}

pub(super) fn read_room(database: &Connection, id: &str) -> Result<Option<Room>, StoreError> {
    let mut query = database.prepare_cached("SELECT * FROM games WHERE id = ?")?;
    let mut rows = query.query([id])?;
    let Some(row) = rows.next()? else {
        return Ok(None);
    };
    let setup = RoomSetup {
        id: id.to_owned(),
        mode: parse(row, "mode")?,
        rules: read_rules(row)?,
        seed: parse(row, "seed")?,
        occupants: read_occupants(database, id)?,
        clock: row.get("clock")?,
        standing: Standing {
            rematch: row.get("rematch")?,
            merged_into: row.get("merged_into")?,
            ending: parse_nullable(row, "ending")?,
            revisions: row.get("revisions")?,
        },
    };
    let room = Room::resume(setup, read_history(database, id)?).map_err(damaged)?;
    Ok(Some(room))
}

fn read_rules(row: &Row) -> Result<Rules, StoreError> {
    let text: String = row.get("rules")?;
    // A preset is checked already, and shared among its games.
    let mut presets = Rules::preset_names().filter_map(Rules::preset);
    match presets.find(|preset| preset.text() == text) {
        Some(preset) => Ok(preset),
        None => text.parse().map_err(damaged),
    }
}

fn read_occupants(database: &Connection, id: &str) -> Result<[Option<Occupant>; 2], StoreError> {
    let mut query = database.prepare_cached("SELECT * FROM seats WHERE game = ?")?;
    let mut rows = query.query([id])?;
    let mut occupants = [None, None];
    while let Some(row) = rows.next()? {
        let seat: Seat = parse(row, "seat")?;
        let token: Option<String> = row.get("token_sha256")?;
        let kind = match parse_nullable(row, "strategy")? {
            Some(strategy) => PlayerKind::Computer(strategy, parse(row, "effort")?),
            None => PlayerKind::Human,
        };
        occupants[seat as usize] = Some(Occupant {
            name: row.get("name")?,
            kind,
            token: token.map(TokenHash),
            wish: match (row.get("wants_rematch")?, row.get("declines_rematch")?) {
                (true, _) => Wish::Wants,
                (_, true) => Wish::Declines,
                _ => Wish::Nothing,
            },
            memory: row.get("memory")?,
        });
    }
    Ok(occupants)
}

fn read_history(database: &Connection, id: &str) -> Result<Vec<(Seat, Action)>, StoreError> {
    let mut query = database
        .prepare_cached("SELECT seat, action FROM actions WHERE game = ? ORDER BY number")?;
    let read = |row: &Row| Ok((parse(row, "seat")?, parse(row, "action")?));
    query.query_and_then([id], read)?.collect()
}

/// For the ticket at `position` in a request. `None` if its first token holds no seat in its game.
pub(super) fn read_summary(
    database: &Connection,
    ticket: &Ticket,
    position: usize,
) -> Result<Option<GameSummary>, StoreError> {
    let mut query = database.prepare_cached(
        "SELECT id, mode, rules_name, own.seat AS seat, own.name AS you, other.name AS opponent,
                winner, updated, ending, rematch
         FROM games JOIN seats own ON own.game = id
         LEFT JOIN seats other ON other.game = id AND other.seat != own.seat
         WHERE id = coalesce((SELECT merged_into FROM games WHERE id = ?1), ?1)
             AND own.token_sha256 = ?2",
    )?;
    let token = ticket.tokens.first().map(|token| secret::hash(token).0);
    let mut rows = query.query(params![ticket.game, token])?;
    let Some(row) = rows.next()? else {
        return Ok(None);
    };
    Ok(Some(GameSummary {
        game: row.get("id")?,
        mode: parse(row, "mode")?,
        rules: row.get("rules_name")?,
        seat: parse(row, "seat")?,
        you: row.get("you")?,
        opponent: row.get("opponent")?,
        winner: parse_nullable(row, "winner")?,
        updated: row.get("updated")?,
        ending: parse_nullable(row, "ending")?,
        ticket: position,
        rematch: row.get("rematch")?,
    }))
}

fn parse<T: FromStr<Err: Display>>(row: &Row, column: &str) -> Result<T, StoreError> {
    parse_nullable(row, column)?.ok_or_else(|| damaged(format_args!("its {column} is missing")))
}

fn parse_nullable<T: FromStr<Err: Display>>(
    row: &Row,
    column: &str,
) -> Result<Option<T>, StoreError> {
    let text: Option<String> = row.get(column)?;
    let parsed = text.map(|text| text.parse()).transpose();
    parsed.map_err(|error| damaged(format_args!("in its {column}, {error}")))
}

fn damaged(reason: impl Display) -> StoreError {
    StoreError::Damaged(reason.to_string())
}
