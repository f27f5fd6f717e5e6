//! A character's feats and magic items: their uses, and which of them are left to the GM.

use serde_json::Value;

use super::activity::section_of;
use super::effects::Change;
use super::{Actor, has_property, identifier, is_in_use, system};
use crate::import::character::{Perk, Workup};
use crate::import::prose::term;
use crate::import::value::{name, whole};
use crate::model::dnd5e::{Modifier, Roll};
use crate::words::Slug;

/// The Advantage or Disadvantage that a change gives.
fn in_play(change: &Change) -> Option<Modifier> {
    let keys: Vec<&str> = change.path.split('.').collect();
    let roll = match keys[..] {
        ["abilities", ability, "save", "roll", "mode"] => Roll::Save(term(ability)?),
        ["abilities", ability, "check", "roll", "mode"] => Roll::Check(term(ability)?),
        ["attributes", "death", "roll", "mode"] => Roll::DeathSaves,
        ["attributes", "init", "roll", "mode"] | ["flags", "dnd5e", "initiativeAdv"] => {
            Roll::Initiative
        }
        _ => return None,
    };
    match change.value.trim() {
        "1" | "+1" | "true" => Some(Modifier::Advantage(roll)),
        "-1" => Some(Modifier::Disadvantage(roll)),
        _ => None,
    }
}

impl Actor<'_> {
    pub(super) fn write_features(&self, workup: &mut Workup) {
        for change in &self.changes {
            if let Some(modifier) = in_play(change) {
                change.is_used.set(true);
                workup
                    .perks
                    .push(Perk::that_holds(&change.source, modifier));
            }
        }
        let is_magic = |item: &&Value| has_property(item, "mgc") && is_in_use(item);
        let magic_items = self.items_of_type("equipment").filter(is_magic);
        for item in self.items_of_type("feat").chain(magic_items) {
            workup.perks.push(self.perk(item));
        }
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
