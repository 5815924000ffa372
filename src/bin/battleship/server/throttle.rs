//! Holds each caller to a rate of requests.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;

use governor::{DefaultKeyedRateLimiter, Quota};

use battleship::service::protocol::{ApiError, ErrorCode};

/// The seconds of unused rate that can be spent at once.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(12).unwrap();
/// One subscriber has a whole IPv6 /64.
const SUBSCRIBER_MASK: u128 = u128::MAX << 64;

/// Whose allowance a request comes from. Seats have their own, as a whole class may share an
/// address.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Caller {
    Address(IpAddr),
    Seat(String),
}

impl Caller {
    pub fn at(address: IpAddr) -> Self {
        Self::Address(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & SUBSCRIBER_MASK).into(),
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

    /// Takes one request from `caller`'s allowance.
    pub fn charge(&self, caller: &Caller) -> Result<(), ApiError> {
        self.limiter.check_key(caller).map_err(|_| {
            let rate = self.rate;
            let message = format!("too many requests: the limit is {rate} a second; wait a moment");
            ApiError::new(ErrorCode::TooFast, message)
        })
    }

    pub fn forget_idle(&self) {
        self.limiter.retain_recent();
        self.limiter.shrink_to_fit();
    }
}
