//! Puts a backup in the place of a folder's database.
//!
//! A database is several files, which no one rename can swap. So a restore has a commit point:
//!
//! 1. The backup is copied into `restore-partial/`, and checked there. The database is untouched.
//! 2. That folder is renamed `restore-ready/`. This is the commit.
//! 3. The old files move into it, the new one moves out, and it is renamed `replaced-N/`.
//!
//! Each move in step 3 can be repeated, and whoever locks the folder next calls `finish`. After a
//! kill at any point, a server therefore finds all of the old games or all of the new.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::OpenFlags;

use super::error::StoreError;
use super::files::{self, DATABASE, ENDINGS, WAL};
use super::{reading, schema, stamp};

/// With a number, the folder of a database that was replaced.
pub(super) const SET_ASIDE: &str = "replaced-";

const PARTIAL: &str = "restore-partial";
const READY: &str = "restore-ready";
const INCOMING: &str = "incoming.sqlite";

pub(crate) struct Restored {
    pub games: u32,
    /// The backup had a log beside it that wasn't its own.
    pub is_log_left_out: bool,
    /// The data folder that now holds the former database, if there was one.
    pub replaced: Option<PathBuf>,
}

/// Replaces the games in `folder` with those in `backup`, which is only read.
pub(crate) fn restore(folder: &Path, backup: &Path) -> Result<Restored, StoreError> {
    let backup = backup.canonicalize()?;
    if !backup.is_file() {
        return Err(StoreError::NotOurs);
    }
    // A plain copy of a database that is being written may be torn.
    if files::is_being_served(&backup) {
        return Err(StoreError::LiveSource);
    }
    let _lock = files::lock_folder(folder, StoreError::ServerRunning)?;
    finish(folder)?;
    files::make_files_private(folder);

    let partial = folder.join(PARTIAL);
    files::create_private_folder(&partial)?;
    let mut restored = stage(&backup, &partial.join(INCOMING))
        .inspect_err(|_| _ = fs::remove_dir_all(&partial))?;
    files::sync_folder(&partial)?;
    fs::rename(&partial, folder.join(READY))?;
    files::sync_folder(folder)?;
    restored.replaced = finish(folder)?;
    Ok(restored)
}

pub(super) fn is_unfinished(folder: &Path) -> bool {
    folder.join(READY).exists()
}

/// Completes a restore that was committed, and drops one that wasn't. The caller holds the folder's
/// lock. Returns where a replaced database went.
pub(super) fn finish(folder: &Path) -> io::Result<Option<PathBuf>> {
    files::unless_missing(fs::remove_dir_all(folder.join(PARTIAL)))?;
    let ready = folder.join(READY);
    if !ready.try_exists()? {
        return Ok(None);
    }
    let incoming = ready.join(INCOMING);
    if incoming.try_exists()? {
        for ending in ENDINGS {
            let name = format!("{DATABASE}{ending}");
            files::unless_missing(fs::rename(folder.join(&name), ready.join(&name)))?;
        }
        // The old log must be gone for good before the new database takes its name.
        files::sync_folder(&ready)?;
        files::sync_folder(folder)?;
        fs::rename(incoming, folder.join(DATABASE))?;
    }
    let replaced = keep_unless_empty(&ready, folder)?;
    files::sync_folder(folder)?;
    Ok(replaced)
}

fn keep_unless_empty(ready: &Path, folder: &Path) -> io::Result<Option<PathBuf>> {
    if fs::read_dir(ready)?.next().is_none() {
        fs::remove_dir(ready)?;
        return Ok(None);
    }
    let mut names = (1u32..).map(|number| folder.join(format!("{SET_ASIDE}{number}")));
    let kept = names
        .find(|name| !name.exists())
        .ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(ready, &kept)?;
    Ok(Some(kept))
}

/// Makes `incoming` a checked copy of `backup` in one file.
fn stage(backup: &Path, incoming: &Path) -> Result<Restored, StoreError> {
    copy_privately(backup, incoming)?;
    // The database of a server that was killed has its latest games in its log.
    let log = files::with_ending(backup, WAL);
    if log.exists() {
        copy_privately(&log, &files::with_ending(incoming, WAL))?;
    }
    let is_log_left_out = stamp::has_stale_log(incoming)?;
    if is_log_left_out {
        files::remove_log(incoming)?;
    }
    let database = files::connect(incoming, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    schema::check_tables(&database)?;
    schema::check_integrity(&database)?;
    let games = reading::count_games(&database)?;
    database.pragma_update(None, "journal_mode", "DELETE")?;
    database.close().map_err(|(_, error)| error)?;
    files::sync_file(incoming)?;
    Ok(Restored {
        games,
        is_log_left_out,
        replaced: None,
    })
}

/// Unlike `fs::copy`, this doesn't carry over a backup's being read-only.
fn copy_privately(from: &Path, to: &Path) -> io::Result<()> {
    io::copy(&mut File::open(from)?, &mut files::create_private_file(to)?).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restore_that_was_cut_after_any_move_is_finished() {
        let moves = [
            ["games.sqlite", "restore-ready/games.sqlite"],
            ["games.sqlite-wal", "restore-ready/games.sqlite-wal"],
            ["games.sqlite-shm", "restore-ready/games.sqlite-shm"],
            ["restore-ready/incoming.sqlite", "games.sqlite"],
            ["restore-ready", "replaced-1"],
        ];
        for done in 0..=moves.len() {
            let folder = tempfile::tempdir().unwrap();
            let path = |name: &str| folder.path().join(name);
            fs::create_dir(path(READY)).unwrap();
            fs::write(path("restore-ready/incoming.sqlite"), "new").unwrap();
            fs::write(path("games.sqlite"), "old").unwrap();
            fs::write(path("games.sqlite-wal"), "old log").unwrap();
            fs::write(path("games.sqlite-shm"), "old index").unwrap();
            for [from, to] in &moves[..done] {
                fs::rename(path(from), path(to)).unwrap();
            }

            finish(folder.path()).unwrap();
            let contents = [
                "games.sqlite",
                "replaced-1/games.sqlite",
                "replaced-1/games.sqlite-wal",
            ]
            .map(|name| fs::read_to_string(path(name)).unwrap());
            assert_eq!(contents, ["new", "old", "old log"], "after {done} moves");
            assert_eq!(
                fs::read_dir(folder.path()).unwrap().count(),
                2,
                "after {done} moves"
            );
        }
    }

    #[test]
    fn a_restore_that_was_cut_before_its_commit_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path(PARTIAL)).unwrap();
        fs::write(path("restore-partial/incoming.sqlite"), "ne").unwrap();
        fs::write(path("games.sqlite"), "old").unwrap();

        finish(folder.path()).unwrap();
        assert_eq!(fs::read_to_string(path("games.sqlite")).unwrap(), "old");
        assert!(!path(PARTIAL).exists());
    }
}
