//! Runs the target of `src/fuzzing.rs` that the variable `TARGET` names. One binary for all spares a link for each.

#![no_main]

use std::sync::LazyLock;

use battleship::fuzzing::TARGETS;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let wanted = std::env::var("TARGET").unwrap_or_default();
    TARGETS.iter().find(|(name, _)| *name == wanted).expect("set TARGET to the name of a folder in fuzz/seeds").1
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));
