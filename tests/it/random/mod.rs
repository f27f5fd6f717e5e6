//! Any input: seeded random lines and keys, and the fuzzer's targets.

mod finds;
pub mod grammar;
mod keys;
mod ledger;
mod mishaps;
mod properties;
mod targets;
