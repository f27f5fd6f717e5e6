//! How fast the real program is. `cargo bench --profile dist` runs every subject, and with `-- floors` only that one.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a benchmark that goes wrong should stop"
)]

mod advice;
mod any_key;
mod bare;
mod campaign;
mod completion;
mod correction;
mod crowd;
mod damage_key;
mod fireball;
mod floors;
mod forecast;
#[path = "../../tests/it/support/keys.rs"]
mod keys;
mod library;
mod log;
mod offer;
#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/it/support/phone.rs"]
mod phone;
#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/it/support/pty.rs"]
mod pty;
mod report;
mod search;
mod seats;
mod spells;
mod stopwatch;
mod watch;

const SUBJECTS: &[(&str, fn())] = &[
    ("floors", floors::run),
    ("damage", damage_key::run),
    ("offer", offer::run),
    ("correction", correction::run),
    ("search", search::run),
    ("completion", completion::run),
    ("fireball", fireball::run),
    ("spells", spells::run),
    ("advice", advice::run),
    ("library", library::run),
    ("crowd", crowd::run),
    ("keys", any_key::run),
    ("log", log::run),
    ("watch", watch::run),
    ("seats", seats::run),
    ("forecast", forecast::run),
];

fn main() {
    let asked: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    for (name, run) in SUBJECTS {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            run();
        }
    }
}
