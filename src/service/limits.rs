//! How much the service takes from anyone. `docs/hosting.md` states each of these.

use std::ops::RangeInclusive;
use std::time::Duration;

/// The characters in a player's name.
pub(super) const MAX_NAME_LENGTH: usize = 24;
/// Players may fire at one cell for ever, but a game must fit in memory and be reviewed.
pub(super) const MAX_TURNS: usize = 2000;
/// The seconds that a turn clock may give.
pub(super) const CLOCK_SECONDS: RangeInclusive<u16> = 5..=600;
/// The characters of a key or a token that a client chooses.
pub(super) const SECRET_LENGTH: RangeInclusive<usize> = 32..=128;
/// The requests that may wait for news of one game.
pub(super) const MAX_LISTENERS: usize = 16;
/// How long they wait: less than the time after which proxies drop a quiet request.
pub(super) const LONG_POLL_TIME: Duration = Duration::from_secs(25);
/// For all the searches of one request about a puzzle together.
pub const SEARCH_TIME: Duration = Duration::from_secs(3);
/// The sizes of the puzzles that the server generates.
pub(super) const GENERATED_SIDES: RangeInclusive<usize> = 5..=15;
/// The largest puzzle whose search is recorded for the page.
pub(super) const MAX_WATCHED_SIDE: usize = 15;
pub(super) const MAX_WATCHED_SHIPS: u64 = 30;
/// A recording is cut once it has this many events, pruned values and queued arcs together.
pub(super) const MAX_RECORDING_SIZE: usize = 100_000;
/// Or this many assignments, which is more than a picture of a tree can show.
pub(super) const MAX_RECORDED_NODES: u64 = 2000;
/// How long a game stays in memory, and counts as open, with nobody asking for it.
pub(super) const OPEN_GAME_IDLE_TIME: Duration = Duration::from_secs(600);
/// How long a finished game stays in memory with nobody asking for it.
pub(super) const FINISHED_GAME_IDLE_TIME: Duration = Duration::from_secs(60);
/// The most time that is counted between two calls.
pub(super) const LONGEST_STEP: Duration = Duration::from_secs(2);
/// How often the uptime is stored while a game is under way. A kill gives a clock that much back.
pub(super) const UPTIME_PERIOD: Duration = Duration::from_secs(1);
