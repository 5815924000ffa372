//! The service's changes, as rows of the tables in the schema. Only rows that differ are written.

use std::time::Duration;

use battleship::ai::PlayerKind;
use battleship::game::Seat;
use battleship::service::{Change, Header, Occupant, Wish};
use rusqlite::{Connection, Params, named_params, params};

pub(super) fn write(database: &Connection, change: &Change) -> rusqlite::Result<()> {
    match change {
        Change::Game {
            before,
            after,
            actions,
        } => {
            write_header(database, before.as_deref(), after)?;
            actions.iter().try_for_each(|(number, seat, action)| {
                let row = params![
                    after.id,
                    *number as i64,
                    seat.to_string(),
                    action.to_string()
                ];
                execute(database, "INSERT INTO actions VALUES (?, ?, ?, ?)", row)
            })
        }
        Change::Forget(game) => [
            "DELETE FROM actions WHERE game = ?",
            "DELETE FROM seats WHERE game = ?",
            "DELETE FROM waits WHERE game = ?",
            "DELETE FROM games WHERE id = ?",
            "INSERT OR IGNORE INTO forgotten_games VALUES (?)",
        ]
        .into_iter()
        .try_for_each(|statement| execute(database, statement, [game])),
        Change::Retire(key) => execute(
            database,
            "INSERT OR IGNORE INTO retired_keys VALUES (?)",
            [&key.0],
        ),
        Change::Uptime(uptime) => execute(
            database,
            "UPDATE uptime SET milliseconds = ?",
            [milliseconds(*uptime)],
        ),
    }
}

fn write_header(
    database: &Connection,
    before: Option<&Header>,
    after: &Header,
) -> rusqlite::Result<()> {
    if before.is_none_or(|it| it.standing != after.standing) {
        write_game(database, after)?;
    }
    for seat in Seat::BOTH {
        if let Some(occupant) = after.occupant(seat)
            && before.and_then(|before| before.occupant(seat)) != Some(occupant)
        {
            write_occupant(database, &after.id, seat, occupant)?;
        }
    }
    match after.waits {
        waits if waits == before.and_then(|it| it.waits) => Ok(()),
        None => execute(database, "DELETE FROM waits WHERE game = ?", [&after.id]),
        Some(waits) => {
            let [a, b] = waits.gone_since.map(|it| it.map(milliseconds));
            execute(
                database,
                "INSERT INTO waits VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT DO UPDATE SET turn_began = ?2, a_gone_since = ?3, b_gone_since = ?4",
                params![after.id, milliseconds(waits.turn_began), a, b],
            )
        }
    }
}

fn write_game(database: &Connection, header: &Header) -> rusqlite::Result<()> {
    let standing = &header.standing;
    execute(
        database,
        "INSERT INTO games
         VALUES (:id, :mode, :rules_name, :rules, :seed, :winner, :rematch, :updated, :clock,
                 :ending, :merged_into, :revisions, :have_met)
         ON CONFLICT DO UPDATE SET winner = :winner, rematch = :rematch, updated = :updated,
             ending = :ending, merged_into = :merged_into, revisions = :revisions,
             have_met = :have_met",
        named_params! {
            ":id": header.id,
            ":mode": header.mode.to_string(),
            ":rules_name": header.rules_name,
            ":rules": header.rules,
            ":seed": header.seed.to_string(),
            ":winner": standing.winner.map(|seat| seat.to_string()),
            ":rematch": standing.rematch,
            ":updated": standing.updated,
            ":clock": header.clock,
            ":ending": standing.ending.map(|ending| ending.to_string()),
            ":merged_into": standing.merged_into,
            ":revisions": standing.revisions,
            ":have_met": standing.have_met,
        },
    )
}

fn write_occupant(
    database: &Connection,
    id: &str,
    seat: Seat,
    occupant: &Occupant,
) -> rusqlite::Result<()> {
    let (strategy, effort) = match occupant.kind {
        PlayerKind::Computer(strategy, effort) => (Some(strategy.name()), Some(effort.to_string())),
        _ => (None, None),
    };
    let row = params![
        id,
        seat.to_string(),
        occupant.name,
        strategy,
        occupant.token.as_ref().map(|hash| &hash.0),
        occupant.wish == Wish::Wants,
        effort,
        occupant.wish == Wish::Declines,
        occupant.memory,
        occupant.player.as_ref().map(|hash| &hash.0),
    ];
    execute(
        database,
        "INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        row,
    )
}

fn execute(database: &Connection, statement: &str, row: impl Params) -> rusqlite::Result<()> {
    database.prepare_cached(statement)?.execute(row).map(drop)
}

fn milliseconds(time: Duration) -> i64 {
    time.as_millis() as i64
}
