//! Where a roll comes from, so that a replay gives it to the same blow or save.

use serde::{Deserialize, Serialize};

use super::{LineNumber, is_default};

/// Which action of which typed line something follows from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub line: LineNumber,
    pub action: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub branch: Branch,
}

impl Origin {
    /// Whether a roll that was made here is one that `other` may use.
    pub fn covers(self, other: Self) -> bool {
        let is_on_its_branch = self.branch == other.branch || self.branch == Branch::ANY;
        self.line == other.line && self.action == other.action && is_on_its_branch
    }
}

/// Tells apart the things that one action leads to, such as the attacks of a Multiattack and the
/// triggers that they set off. It is a checksum of the way from the action to that thing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Branch(u32);

impl Branch {
    /// For a roll of which only the action is known. The first branch that calls for one gets it.
    pub const ANY: Self = Self(u32::MAX);

    /// The branch of the attack that has `earlier` before it. The first attack stays on this one,
    /// so that it has the same dice whether it is typed out, on a sheet or in a Multiattack.
    pub fn attack(self, earlier: usize) -> Self {
        match earlier {
            0 => self,
            _ => self.named(&earlier.to_string()),
        }
    }

    pub fn named(self, name: &str) -> Self {
        let mut checksum = crc32fast::Hasher::new_with_initial(self.0);
        checksum.update(name.as_bytes());
        Self(checksum.finalize())
    }
}
