//! A character's feats and magic items: their uses, and which of them are left to the GM.

use serde_json::Value;

use super::activity::{activities, section_of};
use super::{Actor, has_property, identifier, is_in_use, system};
use crate::import::character::{Perk, Workup};
use crate::import::value::{name, text, whole};
use crate::words::Slug;

/// A wand that casts a spell is on the spell list, and rations matter to no fight.
fn is_consumable_to_name(item: &Value) -> bool {
    let kind = text(&system(item)["type"]["value"]);
    let is_potion_or_scroll = matches!(&*kind, "potion" | "scroll" | "poison");
    let casts = activities(item).iter().any(|it| it.data["type"] == "cast");
    let is_other_magic = has_property(item, "mgc") && !casts;
    (is_potion_or_scroll || is_other_magic) && whole(&system(item)["quantity"]) != Some(0)
}

impl Actor<'_> {
    pub(super) fn write_features(&self, workup: &mut Workup) {
        let is_magic = |item: &&Value| has_property(item, "mgc") && is_in_use(item);
        let magic_items = self.items_of_type("equipment").filter(is_magic);
        for item in self.items_of_type("feat").chain(magic_items) {
            workup.perks.push(self.perk(item));
        }
        let consumables = self.items_of_type("consumable");
        let consumables = consumables.filter(|it| is_consumable_to_name(it));
        workup.left_to_gm.extend(consumables.map(name));
        let gives_attack =
            |it: &Value| matches!(&*identifier(it), "extra-attack" | "thirsting-blade");
        workup.attacks = self.items_of_type("feat").any(gives_attack).then_some(2);

        let spent = |class: &&Value| {
            let class = system(class);
            whole(&class["hd"]["spent"]).or(whole(&class["hitDiceUsed"]))
        };
        let hit_dice = self.classes.iter().filter_map(spent).sum();
        workup.spent.push((Slug::new("hit-dice"), hit_dice));
    }

    fn perk(&self, item: &Value) -> Perk {
        let name = name(item);
        let section = section_of(item);
        let has_effects = self.changes.iter().any(|change| change.source == name);
        let is_armor = whole(&system(item)["armor"]["value"]) > Some(0);
        Perk {
            kind: section.unwrap_or_default(),
            uses: self.uses(system(item)),
            is_in_figures: self
                .changes
                .iter()
                .any(|it| it.source == name && it.is_used.get()),
            is_accounted_for: (has_effects || is_armor) && section.is_none(),
            name,
            ..Perk::default()
        }
    }
}
