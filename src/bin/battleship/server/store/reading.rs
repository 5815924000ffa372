//! The service's data, from the tables in the schema.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use battleship::ai::PlayerKind;
use battleship::game::{Action, Seat};
use battleship::service::{Header, Occupant, SecretHash, Standing, Waits, Wish};
use itertools::Itertools;
use rusqlite::{Connection, Row};

use super::error::StoreError;

pub(super) fn count_games(database: &Connection) -> rusqlite::Result<u32> {
    database.query_row("SELECT count(*) FROM games", [], |row| row.get(0))
}

pub(super) fn header(database: &Connection, id: &str) -> Result<Option<Header>, StoreError> {
    let mut query =
        database.prepare_cached("SELECT * FROM games LEFT JOIN waits ON game = id WHERE id = ?")?;
    let mut rows = query.query([id])?;
    let Some(row) = rows.next()? else {
        return Ok(None);
    };
    let gone_since = [time(row, "a_gone_since")?, time(row, "b_gone_since")?];
    Ok(Some(Header {
        id: id.to_owned(),
        mode: parse(row, "mode")?,
        rules_name: row.get("rules_name")?,
        rules: row.get("rules")?,
        seed: parse(row, "seed")?,
        clock: row.get("clock")?,
        occupants: occupants(database, id)?,
        standing: Standing {
            winner: parse_nullable(row, "winner")?,
            ending: parse_nullable(row, "ending")?,
            have_met: row.get("have_met")?,
            rematch: row.get("rematch")?,
            merged_into: row.get("merged_into")?,
            revisions: row.get("revisions")?,
            updated: row.get("updated")?,
        },
        waits: time(row, "turn_began")?.map(|turn_began| Waits {
            turn_began,
            gone_since,
        }),
    }))
}

fn occupants(database: &Connection, id: &str) -> Result<[Option<Occupant>; 2], StoreError> {
    let mut query = database.prepare_cached("SELECT * FROM seats WHERE game = ?")?;
    let mut rows = query.query([id])?;
    let mut occupants = [None, None];
    while let Some(row) = rows.next()? {
        let seat: Seat = parse(row, "seat")?;
        let token: Option<String> = row.get("token_sha256")?;
        let key: Option<String> = row.get("key_sha256")?;
        let kind = match parse_nullable(row, "strategy")? {
            Some(strategy) => PlayerKind::Computer(strategy, parse(row, "effort")?),
            None => PlayerKind::Human,
        };
        occupants[seat as usize] = Some(Occupant {
            name: row.get("name")?,
            kind,
            token: token.map(SecretHash),
            player: key.map(SecretHash),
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

pub(super) fn actions(database: &Connection, id: &str) -> Result<Vec<(Seat, Action)>, StoreError> {
    let mut query = database
        .prepare_cached("SELECT seat, action FROM actions WHERE game = ? ORDER BY number")?;
    let read = |row: &Row| Ok((parse(row, "seat")?, parse(row, "action")?));
    query.query_and_then([id], read)?.collect()
}

pub(super) fn games_of(
    database: &Connection,
    secret: &SecretHash,
) -> Result<Vec<Header>, StoreError> {
    let mut query = database.prepare_cached(
        "SELECT game FROM seats WHERE token_sha256 = ?1
         UNION SELECT game FROM seats WHERE key_sha256 = ?1",
    )?;
    let read = |row: &Row| header(database, &row.get::<_, String>(0)?);
    query
        .query_and_then([&secret.0], read)?
        .flatten_ok()
        .collect()
}

pub(super) fn timed_games(database: &Connection) -> Result<Vec<String>, StoreError> {
    let mut query = database.prepare("SELECT id FROM waits JOIN games ON game = id WHERE clock")?;
    Ok(query.query_map([], |row| row.get(0))?.try_collect()?)
}

pub(super) fn is_retired(database: &Connection, key: &SecretHash) -> Result<bool, StoreError> {
    let mut query = database.prepare_cached("SELECT 1 FROM retired_keys WHERE key_sha256 = ?")?;
    Ok(query.exists([&key.0])?)
}

pub(super) fn uptime(database: &Connection) -> Result<Duration, StoreError> {
    let uptime = database.query_row("SELECT * FROM uptime", [], |row| time(row, "milliseconds"))?;
    Ok(uptime.unwrap_or_default())
}

fn time(row: &Row, column: &str) -> rusqlite::Result<Option<Duration>> {
    let milliseconds: Option<i64> = row.get(column)?;
    Ok(milliseconds.map(|it| Duration::from_millis(it.unsigned_abs())))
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
