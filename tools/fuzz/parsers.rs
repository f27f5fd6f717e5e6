//! Fuzzes the target that `PARSER` names. `run`, beside this, runs each in turn.

#![no_main]

#[path = "../../tests/it/support"]
mod support {
    #[allow(dead_code, reason = "the tests use more of it")]
    pub mod disk;
    #[allow(dead_code, reason = "the tests use more of it")]
    pub mod phone;
}
#[path = "../../tests/it/random/targets/mod.rs"]
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&str)> = LazyLock::new(|| {
    let name = std::env::var("PARSER").expect("PARSER names a target");
    targets::TARGETS
        .iter()
        .find(|(each, _)| *each == name)
        .expect("PARSER names a target")
        .1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = str::from_utf8(bytes) {
        TARGET(text);
    }
});
