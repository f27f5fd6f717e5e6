//! Where a roll comes from, so that a replay gives it to the same blow or save.

use serde::{Deserialize, Serialize};

use super::{CreatureId, LineNumber, is_default};

/// Which action of which typed line something follows from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub line: LineNumber,
    /// Its place among the line's actions. An attack counts only those on the same target, so the
    /// second has the same dice whether it comes of `x2` or of a Multiattack.
    pub action: usize,
    /// With several attackers in the line, its own one's place among them. Each counts its attacks
    /// from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacker: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack: Option<Opponents>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub branch: Branch,
}

/// The two creatures of an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponents {
    pub by: CreatureId,
    pub target: CreatureId,
}

impl Origin {
    /// For a roll of which only the line is known. Whatever first calls for such a roll gets it.
    pub fn anywhere_in(line: LineNumber) -> Self {
        Self {
            line,
            branch: Branch::ANY,
            ..Self::default()
        }
    }

    /// Whether a roll that was made here is one that `other` may use.
    pub fn covers(self, other: Self) -> bool {
        let place = |origin: Self| {
            let target = origin.attack.map(|attack| attack.target);
            (origin.attacker, origin.action, target, origin.branch)
        };
        self.line == other.line && (self.branch == Branch::ANY || place(self) == place(other))
    }

    pub fn is_attack_by(self, who: CreatureId) -> bool {
        self.attack.is_some_and(|attack| attack.by == who)
    }
}

/// Tells apart the things that one action sets off, such as triggers. It is a checksum of the names
/// on the way from the action to that thing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Branch(u32);

impl Branch {
    const ANY: Self = Self(u32::MAX);

    pub fn named(self, name: &str) -> Self {
        if self == Self::ANY {
            return self;
        }
        let mut checksum = crc32fast::Hasher::new_with_initial(self.0);
        checksum.update(name.as_bytes());
        Self(checksum.finalize())
    }
}
