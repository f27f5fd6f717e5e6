//! What a player has overridden or added by hand, in `characterValues`.

use serde_json::Value;

use super::{Character, is_same_id};
use crate::import::value::{items, whole};

/// The numbers are the file's `typeId`.
#[derive(Clone, Copy)]
pub enum Custom {
    Ac = 1,
    AcMagicBonus = 2,
    AcOtherBonus = 3,
    BaseArmor = 4,
    Name = 8,
    DamageBonus = 10,
    ToHitBonus = 12,
    ToHit = 13,
    Skill = 23,
    SkillOtherBonus = 24,
    SkillMagicBonus = 25,
    SkillTraining = 26,
    IsPactWeapon = 28,
    IsHexWeapon = 29,
    Save = 38,
    SaveOtherBonus = 39,
    SaveMagicBonus = 40,
    SaveTraining = 41,
    IsDedicatedWeapon = 48,
}

impl<'a> Character<'a> {
    /// `of` is the id of the item, the skill or the ability, or null for the character itself.
    pub(super) fn custom(&self, kind: Custom, of: &Value) -> &'a Value {
        let is_it = |entry: &&Value| {
            let id = &entry["valueId"];
            whole(&entry["typeId"]) == Some(kind as i64) && (id == of || is_same_id(id, of))
        };
        let entry = items(&self.file["characterValues"]).iter().find(is_it);
        entry.map_or(&Value::Null, |entry| &entry["value"])
    }

    pub(super) fn custom_number(&self, kind: Custom, of: &Value) -> Option<i64> {
        whole(self.custom(kind, of))
    }

    pub(super) fn custom_sum(&self, kinds: &[Custom], of: &Value) -> i64 {
        let numbers = kinds
            .iter()
            .filter_map(|&kind| self.custom_number(kind, of));
        numbers.sum()
    }

    /// What a level of training that was set by hand adds.
    pub(super) fn custom_training(&self, kind: Custom, of: &Value) -> Option<i64> {
        Some(match self.custom_number(kind, of)? {
            2 => self.proficiency / 2,
            3 => self.proficiency,
            4 => self.proficiency * 2,
            _ => 0,
        })
    }
}
