//! Any input: seeded random lines and keys, and the fuzzer's targets.

mod finds;
pub mod games;
pub mod grammar;
mod keys;
mod ledger;
mod mishaps;
mod properties;
mod replays;
mod shrink;
mod targets;
