//! What would be lost if one database took the place of another.
//!
//! Games have random IDs, and no game, seat or action is ever removed. So a database has all that
//! its own earlier copies have, of whatever version, and lacks some of what any other has. That
//! includes its own later copies, once a restore has taken it back.

use std::path::Path;

use rusqlite::Connection;

use super::error::StoreError;
use super::{files, schema};

/// The games in the file `old`, without any log, of which `new` lacks something.
pub(super) fn count_lost_games(new: &Connection, old: &Path) -> Result<u32, StoreError> {
    let count = || {
        new.execute("ATTACH ? AS old", [files::uri_without_log(old)])?;
        new.query_row(
            "SELECT count(*) FROM (
                 SELECT id FROM old.games theirs WHERE NOT EXISTS (
                     SELECT 1 FROM main.games
                     WHERE id = theirs.id AND (theirs.winner IS NULL OR winner = theirs.winner))
                 UNION SELECT game FROM old.seats theirs WHERE NOT EXISTS (
                     SELECT 1 FROM main.seats WHERE (game, seat) = (theirs.game, theirs.seat))
                 UNION SELECT game FROM old.actions theirs WHERE NOT EXISTS (
                     SELECT 1 FROM main.actions
                     WHERE (game, number, seat, action)
                         = (theirs.game, theirs.number, theirs.seat, theirs.action)))",
            [],
            |row| row.get(0),
        )
    };
    count().map_err(schema::blame_file)
}
