//! How much the server takes from anyone. `docs/hosting.md` states each of these.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, Quota};

use super::refusal::Refusal;
use super::secret::Digest;

pub(super) const BODY_BYTES: usize = 64 << 10;
pub(super) const BODY_TIME: Duration = Duration::from_secs(10);
/// How long a connection may wait on its client. `join` reuses a connection for only 15 s.
pub(super) const IDLE_TIME: Duration = Duration::from_secs(20);
/// The same when descriptors have run out: enough for a new connection's request to arrive.
pub(super) const CROWDED_IDLE_TIME: Duration = Duration::from_millis(500);
/// How long a stop waits for requests in flight. It outlasts a search on a puzzle.
pub(super) const STOP_TIME: Duration = Duration::from_secs(4);
/// How often idle games are unloaded, and repeated failures summed up.
pub(super) const TIDY_PERIOD: Duration = Duration::from_secs(30);
pub(super) const NAME_LENGTH: usize = 24;
/// Players may fire at one cell for ever, but a game must fit in memory and be reviewed.
pub(super) const TURNS: usize = 2000;
pub(super) const LISTENERS: usize = 16;
/// Shorter than the time after which proxies drop a quiet request.
pub(super) const LONG_POLL: Duration = Duration::from_secs(25);
pub(super) const SEARCH_TIME: Duration = Duration::from_secs(3);
/// How many requests may wait for a lane, besides those being worked on.
pub(super) const QUEUE: usize = 8;
pub(super) const GENERATED_SIDES: RangeInclusive<usize> = 5..=15;
/// How long a game stays in memory, and counts as open, with nobody asking for it.
pub(super) const OPEN_IDLE: Duration = Duration::from_secs(600);
pub(super) const FINISHED_IDLE: Duration = Duration::from_secs(60);
/// The seconds of unused rate that can be spent at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(12).unwrap();

/// Whose allowance a request comes from. Seats have their own, as a whole class may share an address.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Caller {
    Address(IpAddr),
    Seat(Digest),
}

impl Caller {
    /// One subscriber has a whole IPv6 /64.
    pub fn at(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

pub(super) struct Throttle {
    rate: NonZeroU32,
    limiter: DefaultKeyedRateLimiter<Caller>,
}

impl Throttle {
    pub fn new(rate: NonZeroU32) -> Self {
        let quota = Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        Self {
            rate,
            limiter: DefaultKeyedRateLimiter::keyed(quota),
        }
    }

    pub fn charge(&self, caller: &Caller) -> Result<(), Refusal> {
        self.limiter
            .check_key(caller)
            .map_err(|_| Refusal::TooFast(self.rate))
    }

    pub fn forget_idle(&self) {
        self.limiter.retain_recent();
        self.limiter.shrink_to_fit();
    }
}
