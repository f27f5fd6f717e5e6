//! Whatever is spent and comes back.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::words::{Slug, Text};

/// A limited action's uses, a reaction, or something that the GM counts, such as arrows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    pub name: Text,
    /// What is left.
    pub count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub refill: Option<Refill>,
}

/// When a pool is full again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refill {
    /// As its owner's turn starts, as the fight ends, and with any rest.
    Turn,
    /// On a d6 of at least this as its owner's turn starts, and with any rest.
    Recharge(u8),
    /// With any rest.
    Short,
    Long,
    /// One use with a Short Rest, and all with a Long Rest.
    OneOnShort,
    /// Half its maximum with a Long Rest, and at least one.
    HalfOnLong,
    Session,
    /// As a round starts, and whenever a scene's would.
    Round,
    /// As the fight ends, with any rest, and with a new session.
    Scene,
}

impl Pool {
    pub fn full(name: impl AsRef<str>, max: u32, refill: Refill) -> Self {
        Self {
            name: Text::new(name),
            count: max,
            max: Some(max),
            refill: Some(refill),
        }
    }

    pub fn id(&self) -> Slug {
        Slug::new(&self.name)
    }

    pub fn is_full(&self) -> bool {
        self.max == Some(self.count)
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.count)?;
        self.max.map_or(Ok(()), |max| write!(f, "/{max}"))
    }
}
