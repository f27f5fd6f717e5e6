//! Any input: seeded random lines and keys, the fuzzer's targets, and the limits.

mod finds;
mod grammar;
mod keys;
mod properties;
mod targets;
