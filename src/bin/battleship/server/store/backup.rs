//! Copies a database that a server may be writing to.
//!
//! `VACUUM INTO` reads one snapshot, so it ends under any load, where SQLite's backup API starts
//! over at each write. The copy is made in a scratch folder beside the target, and renamed when it
//! is whole. `NewFile` can't stage it, as SQLite writes only to a file that it opens by name.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::error::StoreError;
use super::files::{self, DATABASE, ENDINGS, LOCK, WAL};
use super::{loss, reading, restore, schema, stamp};

/// Copies the games in `folder` to `target`, and returns how many there are. Only with `force` does
/// it replace a file that holds something which the copy doesn't.
pub(crate) fn backup(folder: &Path, target: &Path, force: bool) -> Result<u32, StoreError> {
    let source = open_source(folder)?;
    let target = resolve(target)?;
    check_target(&target, folder)?;

    // The name is fixed, so that each backup clears what a killed one left.
    let scratch = files::with_ending(&target, ".battleship-partial");
    let lock = files::lock_folder(&scratch, StoreError::BackupUnderWay)?;
    let written = write_copy(&source, &scratch.join(DATABASE), &target, force);
    drop(lock);
    _ = fs::remove_dir_all(&scratch);
    written
}

fn open_source(folder: &Path) -> Result<Connection, StoreError> {
    let path = folder.join(DATABASE);
    if restore::is_unfinished(folder) {
        return Err(StoreError::UnfinishedRestore);
    }
    // A server has checked its log, and may change both files while they are compared.
    if !files::is_being_served(&path) && stamp::has_stale_log(&path)? {
        return Err(StoreError::StaleLog);
    }
    if !path.try_exists()? {
        return Err(StoreError::NoDatabase);
    }
    Ok(files::connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}

/// The file that `target` names, through any links, whether or not it exists yet.
fn resolve(target: &Path) -> io::Result<PathBuf> {
    match target.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        resolved => return resolved,
    }
    let target = std::path::absolute(target)?;
    let (folder, name) = target
        .parent()
        .zip(target.file_name())
        .ok_or(ErrorKind::InvalidFilename)?;
    match fs::read_link(&target) {
        Ok(next) => resolve(&folder.join(next)),
        Err(_) => Ok(folder.canonicalize()?.join(name)),
    }
}

/// Refuses what nothing may replace.
fn check_target(target: &Path, folder: &Path) -> Result<(), StoreError> {
    let is_source = folder.join(DATABASE).canonicalize()? == target;
    if is_source || is_data_file(target) || files::with_ending(target, WAL).exists() {
        return Err(StoreError::LiveTarget);
    }
    if target.exists() && !target.is_file() {
        return Err(StoreError::NotAFile);
    }
    Ok(())
}

fn check_nothing_is_lost(copy: &Connection, target: &Path) -> Result<(), StoreError> {
    if !fs::metadata(target).is_ok_and(|existing| existing.len() > 0) {
        return Ok(());
    }
    let count_lost_games = || {
        schema::check_tables(&Connection::open(files::uri_without_log(target))?)?;
        loss::count_lost_games(copy, target)
    };
    match count_lost_games() {
        Ok(0) => Ok(()),
        Ok(games) => Err(StoreError::OtherBackup { games }),
        Err(_) => Err(StoreError::ForeignTarget),
    }
}

/// Whether `path` is one of the files of any server's folder, or of a database that a restore set
/// aside.
fn is_data_file(path: &Path) -> bool {
    let lock = path.with_file_name(LOCK);
    let database = path.with_file_name(DATABASE);
    let is_part_of_database = ENDINGS
        .iter()
        .any(|ending| files::with_ending(&database, ending) == path);
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    let is_set_aside = folder.to_string_lossy().starts_with(restore::SET_ASIDE);
    (lock.exists() || is_set_aside) && (path == lock || is_part_of_database)
}

fn write_copy(
    source: &Connection,
    copy: &Path,
    target: &Path,
    force: bool,
) -> Result<u32, StoreError> {
    files::remove_log(copy)?;
    files::create_private_file(copy)?;
    source.execute("VACUUM INTO ?", [files::uri(copy)])?;
    let games = {
        let copied = files::connect(copy, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        // A good backup must not give way to one that `restore` would refuse.
        schema::check_tables(&copied)?;
        if !force {
            check_nothing_is_lost(&copied, target)?;
        }
        reading::count_games(&copied)?
    };
    files::sync_file(copy)?;
    fs::rename(copy, target)?;
    target.parent().map_or(Ok(()), files::sync_folder)?;
    Ok(games)
}
