//! Range bands.

use crate::words::{Refusal, refuse};

/// Sight.
pub const FARTHEST_BAND: u8 = 6;

/// The nearest and the farthest band that something reaches.
pub type Reach = (u8, u8);

/// `2` or `1-3`.
pub fn read_reach(typed: &str) -> Result<Reach, Refusal> {
    let (near, far) = typed.split_once(['-', '–']).unwrap_or((typed, typed));
    match (near.parse(), far.parse()) {
        (Ok(near), Ok(far)) if near <= far && far <= FARTHEST_BAND => Ok((near, far)),
        _ => refuse!(
            "a range is a band from 0 to {FARTHEST_BAND}, or two such as 1-3, not \"{typed}\""
        ),
    }
}

pub fn reach_words((near, far): Reach) -> String {
    if near == far {
        near.to_string()
    } else {
        format!("{near}-{far}")
    }
}
