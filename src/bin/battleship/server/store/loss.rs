//! What would be lost if one database took the place of another.
//!
//! Games have random IDs, and a game, seat or action is removed only when its player asks, which is
//! noted. So a database accounts for all that its own earlier copies have, of whatever version, and
//! lacks some of what any other has. That includes its own later copies, once a restore has taken it
//! back.

use std::path::Path;

use rusqlite::Connection;

use super::error::StoreError;
use super::{files, schema};

/// The games in the file `old`, without any log, of which `new` lacks something.
pub(super) fn count_lost_games(new: &Connection, old: &Path) -> Result<u32, StoreError> {
    let count = || {
        new.execute("ATTACH ? AS old", [files::uri_without_log(old)])?;
        // A stopped server's database may still be of an earlier version.
        let forgotten = match new.table_exists(Some("main"), "forgotten_games")? {
            true => "EXCEPT SELECT id FROM main.forgotten_games",
            false => "",
        };
        new.query_row(
            &format!(
                "SELECT count(*) FROM (
                 SELECT id FROM old.games theirs WHERE NOT EXISTS (
                     SELECT 1 FROM main.games
                     WHERE id = theirs.id AND (theirs.winner IS NULL OR winner = theirs.winner))
                 UNION SELECT game FROM old.seats theirs WHERE NOT EXISTS (
                     SELECT 1 FROM main.seats WHERE (game, seat) = (theirs.game, theirs.seat))
                 UNION SELECT game FROM old.actions theirs WHERE NOT EXISTS (
                     SELECT 1 FROM main.actions
                     WHERE (game, number, seat, action)
                         = (theirs.game, theirs.number, theirs.seat, theirs.action))
                 {forgotten})"
            ),
            [],
            |row| row.get(0),
        )
    };
    count().map_err(schema::blame_file)
}
