//! Armor Class.

use serde_json::Value;

use super::Character;
use super::custom::Custom;
use super::modifiers::Modifier;
use crate::import::value::{is_true, name, whole};
use crate::model::dnd5e::Ability;

/// The numbers are the file's `armorTypeId`.
#[derive(Clone, Copy, PartialEq)]
pub enum Armor {
    Light = 1,
    Medium = 2,
    Heavy = 3,
    Shield = 4,
}

impl<'a> Character<'a> {
    /// The definitions of what it has on, of one kind.
    pub(super) fn worn(&self, kind: Armor) -> impl Iterator<Item = &'a Value> {
        let equipped = self
            .inventory()
            .iter()
            .filter(|it| is_true(&it["equipped"]));
        let definitions = equipped.map(|item| &item["definition"]);
        definitions.filter(move |it| whole(&it["armorTypeId"]) == Some(kind as i64))
    }

    pub(super) fn wears(&self, kinds: &[Armor]) -> bool {
        kinds.iter().any(|&kind| self.worn(kind).next().is_some())
    }

    pub(super) fn has_no_armor_or_shield(&self) -> bool {
        !self.wears(&[Armor::Light, Armor::Medium, Armor::Heavy, Armor::Shield])
    }

    pub(super) fn armor_class(&self) -> i64 {
        // Both are worked out, so that the one that does not apply is not reported.
        let unarmored = self.ac_without_armor();
        let armored = self.ac_in_armor();
        let base = self.custom_number(Custom::BaseArmor, &Value::Null);
        let base = base.or(armored).unwrap_or(unarmored);
        let shield = self.best_worn(Armor::Shield).unwrap_or(0);
        let by_hand = self.custom_sum(&[Custom::AcMagicBonus, Custom::AcOtherBonus], &Value::Null);
        let total = base + shield + self.bonus("armor-class") + by_hand;
        self.custom_number(Custom::Ac, &Value::Null)
            .unwrap_or(total)
    }

    fn best_worn(&self, kind: Armor) -> Option<i64> {
        self.worn(kind)
            .filter_map(|it| whole(&it["armorClass"]))
            .max()
    }

    fn ac_in_armor(&self) -> Option<i64> {
        let dex = self.modifier(Ability::Dex);
        let most_dex = self.modifiers.highest("set", "ac-max-dex-armored-modifier");
        let bonuses = self
            .modifiers
            .take_if(|it| it.is("bonus", "armored-armor-class"));
        let bonus: i64 = bonuses.iter().map(|modifier| self.size_of(modifier)).sum();
        let with_dex = [
            (Armor::Light, dex),
            (Armor::Medium, dex.min(most_dex.unwrap_or(2))),
            (Armor::Heavy, 0),
        ];
        let suits = with_dex.into_iter();
        let suits = suits.filter_map(|(kind, dex)| Some(self.best_worn(kind)? + dex));
        Some(suits.max()? + bonus)
    }

    fn ac_without_armor(&self) -> i64 {
        let dex = self.modifier(Ability::Dex);
        let has_shield = self.wears(&[Armor::Shield]);
        let most_dex = match self.modifiers.has("ignore", "unarmored-dex-ac-bonus") {
            true => Some(0),
            false => self.modifiers.highest("set", "ac-max-dex-modifier"),
        };
        let natural_dex = most_dex.map_or(dex, |most| dex.clamp(0, most.max(0)));

        let mut bases = vec![10 + dex];
        // Their restrictions say no more than that it wears no armor, or has no shield.
        for defence in self
            .modifiers
            .take_if(|it| it.is("set", "unarmored-armor-class"))
        {
            let dex = if defence.source.is_species {
                natural_dex
            } else {
                dex
            };
            if !(has_shield && forbids_a_shield(defence)) {
                bases.push(10 + dex + self.size_of(defence));
            }
        }
        let least = self.modifiers.highest("set", "minimum-base-armor");
        bases.extend(least.map(|least| least + natural_dex));

        let bonuses = self
            .modifiers
            .take_if(|it| it.is("bonus", "unarmored-armor-class"));
        let bonuses = bonuses
            .into_iter()
            .filter(|it| !(has_shield && forbids_a_shield(it)));
        let bonus: i64 = bonuses.map(|modifier| self.size_of(modifier)).sum();
        bases.into_iter().max().unwrap_or(0) + bonus
    }
}

/// The file does not say so, but only the books do.
fn forbids_a_shield(modifier: &Modifier) -> bool {
    let class = modifier.source.class.map(|it| name(&it["definition"]));
    matches!(class.as_deref(), Some("Monk" | "Bard"))
        || modifier.source.name == "Bracers of Defense"
}
