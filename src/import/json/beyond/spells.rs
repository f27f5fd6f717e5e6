//! Casting figures, slots and the spell list.

use serde_json::Value;

use super::{Character, ability_of, in_all_groups, is_awake, is_same_id};
use crate::import::character::{
    ListedSpell, Payment, Progression, Taken, Workup, pact_slots, slots,
};
use crate::import::value::{fields, first, is_true, items, name, whole};
use crate::model::dnd5e::{Ability, Class};
use crate::words::Slug;

/// The `multiClassSpellSlotRounding` of a class that rounds up.
const ROUNDS_UP: i64 = 2;

/// Every class has a table of slots, for the subclasses that cast.
fn can_cast(class: &Value) -> bool {
    let parts = [&class["definition"], &class["subclassDefinition"]];
    parts.iter().any(|part| is_true(&part["canCastSpells"]))
}

fn casting_ability(class: &Value) -> Option<Ability> {
    let parts = [&class["definition"], &class["subclassDefinition"]];
    parts
        .iter()
        .find_map(|part| ability_of(&part["spellCastingAbilityId"]))
}

fn progression(class: &Value) -> Progression {
    let rules = &class["definition"]["spellRules"];
    Progression {
        levels_for_each: whole(&rules["multiClassSpellSlotDivisor"]).unwrap_or(1),
        rounds_up: whole(&rules["multiClassSpellSlotRounding"]) == Some(ROUNDS_UP),
    }
}

fn has_pact_magic(class: &Value, taken: &Taken) -> bool {
    let mut features = items(&class["classFeatures"]).iter();
    taken.class() == Some(Class::Warlock)
        || features.any(|it| name(&it["definition"]) == "Pact Magic")
}

impl<'a> Character<'a> {
    fn casters(&self) -> impl Iterator<Item = (&'a Value, &Taken)> {
        let classes = self.classes.iter().copied().zip(&self.levels.0);
        classes.filter(|(class, _)| can_cast(class))
    }

    /// What the Proficiency Bonus and its items add to a figure of one class.
    fn added_to(&self, figure: &str, class: &str) -> i64 {
        let of_class = Slug::new(format!("{class} {figure}"));
        let of_class = if class.is_empty() {
            0
        } else {
            self.bonus(&of_class)
        };
        self.proficiency + self.bonus(figure) + of_class
    }

    fn spell_dc(&self, ability: Ability, class: &str) -> i64 {
        8 + self.modifier(ability) + self.added_to("spell-save-dc", class)
    }

    /// That of its highest class that casts, or else of the first spell that names one.
    fn main_ability(&self) -> Option<(Ability, &str)> {
        let casters = self.casters();
        let of_classes =
            casters.filter_map(|(class, taken)| Some((casting_ability(class)?, taken)));
        let highest = of_classes.min_by_key(|(_, taken)| -taken.levels);
        let mut spells = in_all_groups(&self.file["spells"]);
        let of_a_spell = spells.find_map(|spell| ability_of(&spell["spellCastingAbilityId"]));
        let highest = highest.map(|(ability, taken)| (ability, &*taken.name));
        highest.or(of_a_spell.map(|ability| (ability, "")))
    }

    pub(super) fn write_casting(&self, workup: &mut Workup) {
        if let Some((ability, class)) = self.main_ability() {
            let modifier = self.modifier(ability);
            workup.casting.modifier = Some(modifier);
            workup.casting.dc = Some(self.spell_dc(ability, class));
            workup.casting.attack = Some(modifier + self.added_to("spell-attacks", class));
        }
        self.write_slots(workup);
        for (class, taken) in self.casters() {
            workup
                .casting
                .spells
                .extend(self.spells_of_class(class, taken));
        }
        for (group, entries) in fields(&self.file["spells"]) {
            let listed = |entry| match &**group {
                "item" => self.spell_of_item(entry),
                _ => Some(self.spell(entry, None)),
            };
            workup
                .casting
                .spells
                .extend(items(entries).iter().filter_map(listed));
        }
    }

    fn write_slots(&self, workup: &mut Workup) {
        let mut casters = Vec::new();
        for (class, taken) in self.casters() {
            match has_pact_magic(class, taken) {
                true if taken.class().is_none() => {
                    workup
                        .left_to_gm
                        .push(format!("its pact slots as a {}", taken.name));
                }
                true => workup.casting.pact = pact_slots(taken.levels),
                false => casters.push((progression(class), taken.levels)),
            }
        }
        workup.casting.slots = slots(&casters);
        let used = |entry: &Value| whole(&entry["used"]).unwrap_or(0);
        for entry in items(&self.file["spellSlots"]) {
            let level = whole(&entry["level"]).unwrap_or(0);
            workup
                .spent
                .push((Slug::new(format!("slot-{level}")), used(entry)));
        }
        let of_pact = items(&self.file["pactMagic"]).iter().map(used).sum();
        workup.spent.push((Slug::new("pact-slot"), of_pact));
    }

    fn spells_of_class(&self, class: &Value, taken: &Taken) -> Vec<ListedSpell> {
        let prepares =
            taken.prepares_spells() && !class["definition"]["spellPrepareType"].is_null();
        let is_ready = |entry: &&Value| {
            let is_cantrip = whole(&entry["definition"]["level"]) == Some(0);
            !prepares
                || is_cantrip
                || is_true(&entry["prepared"])
                || is_true(&entry["alwaysPrepared"])
        };
        let caster = casting_ability(class).map(|ability| (ability, &*taken.name));
        let lists = items(&self.file["classSpells"]).iter();
        let lists = lists.filter(|list| is_same_id(&list["characterClassId"], &class["id"]));
        let entries = lists
            .flat_map(|list| items(&list["spells"]))
            .filter(is_ready);
        let entries = entries.take(crate::limits::ROWS + 1);
        entries.map(|entry| self.spell(entry, caster)).collect()
    }

    /// `caster` is the ability and the name of the class that has it.
    fn spell(&self, entry: &Value, caster: Option<(Ability, &str)>) -> ListedSpell {
        let own_ability = ability_of(&entry["spellCastingAbilityId"]);
        let caster = caster.or(own_ability.map(|ability| (ability, "")));
        let dc = caster.map(|(ability, class)| self.spell_dc(ability, class));
        ListedSpell {
            name: name(&entry["definition"]),
            payment: match self.uses(&entry["limitedUse"]) {
                Some(uses) => Payment::Uses(uses),
                None if entry["usesSpellSlot"] == false => Payment::AtWill,
                None => Payment::Slot,
            },
            level: whole(&entry["castAtLevel"]),
            dc: whole(&entry["overrideSaveDc"]).or(dc),
            modifier: caster.map(|(ability, _)| self.modifier(ability)),
            own_level: whole(&entry["definition"]["level"]),
        }
    }

    /// `None` for a potion or a scroll, which `free` casts, and for an item that it cannot use.
    fn spell_of_item(&self, entry: &Value) -> Option<ListedSpell> {
        let mut inventory = self.inventory().iter();
        let item =
            inventory.find(|it| is_same_id(&it["definition"]["id"], &entry["componentId"]))?;
        if is_true(&item["definition"]["isConsumable"]) || !is_awake(item) {
            return None;
        }
        let mut spell = self.spell(entry, None);
        let charges = self.uses(&item["limitedUse"]);
        if let Some(uses) = charges.filter(|_| entry["limitedUse"].is_object()) {
            let each = first(
                &entry["limitedUse"],
                &["minNumberConsumed", "maxNumberConsumed"],
            );
            spell.payment = Payment::Charges {
                source: name(&item["definition"]),
                uses,
                each: whole(each).unwrap_or(1),
            };
        }
        Some(spell)
    }
}
