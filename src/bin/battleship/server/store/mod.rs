//! The database: SQLite with a write-ahead log, its backups, and the folder that holds it.

mod backup;
mod database;
mod error;
mod files;
mod loss;
mod restore;
mod rows;
mod schema;
mod stamp;
mod wal;
mod writer;

pub(crate) use backup::backup;
pub(super) use database::Store;
pub(crate) use error::StoreError;
pub(crate) use restore::restore;
pub(super) use rows::Change;
