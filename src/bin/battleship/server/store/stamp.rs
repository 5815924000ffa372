//! Tells whether a write-ahead log continues the database beside it. SQLite applies any log to any
//! file.
//!
//! Each commit writes a new random stamp beside the previous one. So a log names the state that it
//! starts from and each that it passes through, and it continues just the files that are in one of
//! those states. That rules out another database, and also a copy of the same one that is older than
//! the log, is newer, or has been played on elsewhere.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::error::StoreError;
use super::files::{self, WAL};
use super::{loss, schema, wal};

/// As in `schema-3.sql`.
const LABEL: &[u8] = b"\xffstamp\xff";
type Stamp = [u8; 16];

/// Where a database's header has its "write version", and the value that means write-ahead logging.
const WRITE_VERSION_OFFSET: usize = 18;
const WRITE_VERSION_WAL: u8 = 2;

/// What one commit did to the stamp.
struct Renewal {
    /// Where the database's file has its latest stamp.
    offset: u64,
    previous: Stamp,
    latest: Stamp,
}

pub(super) fn renew(database: &Connection) -> rusqlite::Result<()> {
    let update = "UPDATE stamp SET previous = latest, latest = randomblob(16)";
    database.prepare_cached(update)?.execute([]).map(drop)
}

/// Whether `database` has a log that doesn't continue it. Neither of the two is changed.
///
/// Call this before opening the database: on Unix, closing any descriptor of a file drops SQLite's
/// locks on it.
pub(super) fn has_stale_log(database: &Path) -> Result<bool, StoreError> {
    // SQLite keeps the log beside the file that a link leads to.
    let real = database.canonicalize();
    let log = files::with_ending(real.as_deref().unwrap_or(database), WAL);
    let Some(renewals) = wal::scan(&log, read_renewal)? else {
        return Ok(false);
    };
    if !database.try_exists()? || !expects_log(database)? {
        return Ok(true);
    }
    let Some(first) = renewals.first() else {
        return Ok(!is_sound_with_log(database)?);
    };
    let stamp = read_stamp(database, first.offset)?;
    let is_reached = renewals.iter().any(|it| Some(it.latest) == stamp);
    Ok(stamp != Some(first.previous) && !is_reached)
}

/// A table's only row is at the end of its page.
fn read_renewal(page: &[u8], page_offset: u64) -> Option<Renewal> {
    let (rest, &latest) = page.split_last_chunk()?;
    let (before, &previous) = rest.split_last_chunk()?;
    before.ends_with(LABEL).then_some(Renewal {
        offset: page_offset + rest.len() as u64,
        previous,
        latest,
    })
}

/// As bytes, because SQLite can't read a file alone if a crash cut its checkpoint short.
fn read_stamp(database: &Path, offset: u64) -> io::Result<Option<Stamp>> {
    let mut file = File::open(database)?;
    file.seek(SeekFrom::Start(offset))?;
    let mut stamp = Stamp::default();
    Ok(wal::fill(&mut file, &mut stamp)?.then_some(stamp))
}

/// A backup, and the file of a server that stopped normally, are marked as having no log.
fn expects_log(database: &Path) -> io::Result<bool> {
    let mut header = [0; WRITE_VERSION_OFFSET + 1];
    let is_whole = wal::fill(&mut File::open(database)?, &mut header)?;
    Ok(is_whole && header[WRITE_VERSION_OFFSET] == WRITE_VERSION_WAL)
}

/// The test for a log without stamps, as schemas 1 and 2 and other programs write: with it the
/// database must be whole, and have all that the file has alone.
fn is_sound_with_log(path: &Path) -> Result<bool, StoreError> {
    // A connection that can't write makes no checkpoint as it closes.
    let database = files::connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    match schema::check_tables(&database).and_then(|()| schema::check_integrity(&database)) {
        Err(StoreError::NotOurs | StoreError::Corrupt(_)) => return Ok(false),
        checked => checked?,
    }
    if database.prepare("PRAGMA foreign_key_check")?.exists([])? {
        return Ok(false);
    }
    match loss::count_lost_games(&database, path) {
        // A crash cut a checkpoint short, and the log mends that.
        Err(StoreError::Corrupt(_)) => Ok(true),
        lost => Ok(lost? == 0),
    }
}
