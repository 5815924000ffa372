//! How much the server takes from anyone. `docs/hosting.md` states each of these.

use std::ops::RangeInclusive;
use std::time::Duration;

pub(super) const MAX_BODY_BYTES: usize = 64 << 10;
/// How long a request's body may take to arrive.
pub(super) const BODY_TIME: Duration = Duration::from_secs(10);
/// How long a connection may wait on its client. `join` reuses a connection for only 15 s.
pub(super) const IDLE_TIME: Duration = Duration::from_secs(20);
/// The same when descriptors have run out: enough for a new connection's request to arrive.
pub(super) const CROWDED_IDLE_TIME: Duration = Duration::from_millis(500);
/// How long a stop waits for requests in flight. It outlasts a search on a puzzle.
pub(super) const STOP_TIME: Duration = Duration::from_secs(4);
/// How often the log is copied into the database's own file.
pub(super) const CHECKPOINT_PERIOD: Duration = Duration::from_secs(1);
/// How often idle games are unloaded, and repeated failures summed up.
pub(super) const TIDY_PERIOD: Duration = Duration::from_secs(30);
/// The characters in a player's name.
pub(super) const MAX_NAME_LENGTH: usize = 24;
/// Players may fire at one cell for ever, but a game must fit in memory and be reviewed.
pub(super) const MAX_TURNS: usize = 2000;
/// The seconds that a turn clock may give.
pub(super) const CLOCK_SECONDS: RangeInclusive<u16> = 5..=600;
/// The characters of a token that a client chooses.
pub(super) const TOKEN_LENGTH: RangeInclusive<usize> = 32..=128;
/// The requests that may wait for news of one game.
pub(super) const MAX_LISTENERS: usize = 16;
/// How long they wait: less than the time after which proxies drop a quiet request.
pub(super) const LONG_POLL_TIME: Duration = Duration::from_secs(25);
/// For all the searches of one request about a puzzle together.
pub(super) const SEARCH_TIME: Duration = Duration::from_secs(3);
/// The requests that may wait for a worker pool, besides those being worked on.
pub(super) const MAX_QUEUED: usize = 8;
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
