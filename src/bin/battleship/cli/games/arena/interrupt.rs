//! Holds Ctrl-C back until the results so far are safe.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Default)]
pub(super) struct Interrupt {
    /// Calls off the games in progress.
    pub is_cancelled: Arc<AtomicBool>,
    /// The signal that came, or 0.
    signal: Arc<AtomicUsize>,
    is_released: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn hold() -> io::Result<Self> {
        let interrupt = Self::default();
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&interrupt.is_released))?;
            flag::register_usize(signal, Arc::clone(&interrupt.signal), signal as usize)?;
            flag::register(signal, Arc::clone(&interrupt.is_cancelled))?;
        }
        Ok(interrupt)
    }

    /// From here on, a signal ends the process at once.
    pub fn release(&self) {
        self.is_released.store(true, Ordering::SeqCst);
    }

    /// Ends the process by the signal that came, if one did, so that a calling script stops too.
    pub fn deliver(self) {
        let signal = self.signal.load(Ordering::SeqCst);
        if signal != 0 {
            _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
