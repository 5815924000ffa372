//! The versions of the database, and how to tell one of ours from any other file.

use rusqlite::{Connection, ErrorCode};

use super::error::StoreError;

/// Entry `n` takes the schema from version `n` to the next. A released entry is never changed.
const MIGRATIONS: [&str; 3] = [
    include_str!("schema-1.sql"),
    include_str!("schema-2.sql"),
    include_str!("schema-3.sql"),
];

pub(super) fn migrate(database: &mut Connection) -> Result<(), StoreError> {
    let version = version(database)?;
    let due = MIGRATIONS.get(version as usize..).ok_or(too_new(version))?;
    if due.is_empty() {
        return Ok(());
    }
    if version > 0 {
        check_tables(database)?;
    }
    // The first stamp must reach the file itself before any log has one.
    database.pragma_update(None, "journal_mode", "DELETE")?;
    let transaction = database.transaction()?;
    for (migration, reached) in due.iter().zip(version + 1..) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", reached)?;
    }
    Ok(transaction.commit()?)
}

/// Checks that `database` has every table and column of the version that it claims.
pub(super) fn check_tables(database: &Connection) -> Result<(), StoreError> {
    let version = version(database).map_err(blame_file)?;
    let applied = MIGRATIONS.get(..version as usize).ok_or(too_new(version))?;
    let model = Connection::open_in_memory()?;
    model.execute_batch(&applied.concat())?;
    let found = columns(database).map_err(blame_file)?;
    let is_ours = version > 0 && columns(&model)?.iter().all(|column| found.contains(column));
    is_ours.then_some(()).ok_or(StoreError::NotOurs)
}

/// Reads every page.
pub(super) fn check_integrity(database: &Connection) -> Result<(), StoreError> {
    let verdict: String = database
        .query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))
        .map_err(blame_file)?;
    match verdict.as_str() {
        "ok" => Ok(()),
        fault => Err(StoreError::Corrupt(fault.replace('\n', " "))),
    }
}

fn version(database: &Connection) -> rusqlite::Result<u32> {
    database.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Each as `table.column`.
fn columns(database: &Connection) -> rusqlite::Result<Vec<String>> {
    let mut query = database.prepare(
        "SELECT tables.name || '.' || columns.name
         FROM sqlite_schema tables, pragma_table_info(tables.name) columns
         WHERE tables.type = 'table'",
    )?;
    query.query_map([], |row| row.get(0))?.collect()
}

fn too_new(found: u32) -> StoreError {
    StoreError::Newer {
        found,
        latest: MIGRATIONS.len(),
    }
}

pub(super) fn blame_file(error: rusqlite::Error) -> StoreError {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => StoreError::NotOurs,
        Some(ErrorCode::DatabaseCorrupt) => StoreError::Corrupt(error.to_string()),
        _ => error.into(),
    }
}
