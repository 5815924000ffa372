//! Runs the target that the variable `TARGET` names. One binary for all spares a link for each.

#![no_main]

mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<targets::Target> = LazyLock::new(|| {
    let name = std::env::var("TARGET").unwrap_or_default();
    targets::named(&name).expect("set TARGET to the name of a folder in fuzz/seeds")
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| TARGET(data));
