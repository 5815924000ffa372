//! How much the server takes from anyone. `docs/hosting.md` states each of these.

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
/// How often idle callers are forgotten, and repeated failures summed up.
pub(super) const TIDY_PERIOD: Duration = Duration::from_secs(30);
/// The requests that may wait for a worker pool, besides those being worked on.
pub(super) const MAX_QUEUED: usize = 8;
/// How often the service is told that time has passed.
pub(super) const TICK: Duration = Duration::from_millis(250);
