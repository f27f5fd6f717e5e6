//! What the fuzzer runs: each parser of our own, and what is done with its result. `tools/fuzz`
//! shares this folder.

mod files;
mod imports;
mod notation;
mod phones;
mod playing;
mod typed;

/// Its name is that of its folder in `tests/finds`.
pub type Target = (&'static str, fn(&str));

pub const TARGETS: [Target; 18] = [
    ("dice", notation::dice),
    ("amount-5e", notation::amount_in_5e),
    ("amount-l5r", notation::amount_in_l5r),
    ("typing", typed::typing),
    ("lines", typed::lines),
    ("spell", typed::spell),
    ("techniques", typed::techniques),
    ("action", imports::action),
    ("import", imports::stat_blocks),
    ("party", imports::party),
    ("campaign", files::campaign),
    // These two differ in their seeds, which are of the present format and of format 1.
    ("history", files::campaign_and_history),
    ("upgrade", files::campaign_and_history),
    ("library", files::library),
    ("keys", files::keys),
    ("seats", files::seats),
    ("phone-answer", phones::answer),
    ("phone-request", phones::request),
];
