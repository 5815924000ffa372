//! The database: SQLite with a write-ahead log, its backups, and the folder that holds it.

mod backup;
mod database;
mod error;
mod files;
mod loss;
mod reading;
mod restore;
mod schema;
mod stamp;
mod wal;
mod writing;

pub(crate) use backup::backup;
pub(super) use database::Store;
pub(crate) use error::StoreError;
pub(crate) use restore::restore;
