//! Text as the GM types it: cleaning, matching, and saying why something was refused.

mod matching;
mod phrase;
mod refusal;
mod text;
mod tokens;
mod vocabulary;

pub use matching::{
    SHORTEST_PREFIX, ambiguous, fold, is_same_name, nearest, pick, search, unknown, without_repeats,
};
pub use phrase::{
    QUOTES, capitalised, counted, listed, pass_mark, percent, quoted, rounds_in_words,
    with_full_stop,
};
pub use refusal::Refusal;
pub(crate) use refusal::refuse;
pub use text::{Slug, Text};
pub use tokens::{Token, tokens};
pub use vocabulary::Word;
pub(crate) use vocabulary::vocabulary;
