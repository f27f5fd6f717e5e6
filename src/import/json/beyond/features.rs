//! Class features, species traits and feats: their uses, and which of them are left to the GM.

use serde_json::Value;

use super::modifiers::Modifier;
use super::{Character, ability_of, full_name, in_all_groups, is_in_use, is_same_id};
use crate::import::character::{Perk, Uses, Workup};
use crate::import::value::{is_true, items, name, text, whole};
use crate::model::dnd5e::{self, Ability, FeatureKind, Limit, Roll};
use crate::words::{Slug, Word};

/// The `operator` that multiplies uses by a figure. The other adds it.
const TIMES: i64 = 2;

/// Whether the player took an optional feature in the place of the one with this id.
pub fn is_swapped(file: &Value, id: &Value) -> bool {
    let mut swaps = items(&file["optionalClassFeatures"]).iter().take(100);
    swaps.any(|swap| is_same_id(&swap["affectedClassFeatureId"], id))
}

/// The site keeps some of its own bookkeeping as feats, with tags such as `__INITIAL_ASI`.
fn is_hidden(definition: &Value) -> bool {
    let mut tags = items(&definition["categories"]).iter();
    is_true(&definition["hideInSheet"]) || tags.any(|tag| text(&tag["tagName"]).starts_with("__"))
}

fn is_magic_consumable(item: &Value) -> bool {
    let definition = &item["definition"];
    let is_potion_or_scroll = matches!(&*text(&definition["filterType"]), "Potion" | "Scroll");
    let is_other = is_true(&definition["isConsumable"]) && is_true(&definition["magic"]);
    (is_potion_or_scroll || is_other) && whole(&item["quantity"]) != Some(0)
}

fn roll_named(subject: &str) -> Option<Roll> {
    let mut abilities = Ability::ALL.iter().copied();
    let is_its_save = |it: &Ability| subject == format!("{}-saving-throws", full_name(*it));
    match subject {
        "initiative" => Some(Roll::Initiative),
        "saving-throws" => Some(Roll::Saves),
        "death-saving-throws" => Some(Roll::DeathSaves),
        _ => abilities.find(is_its_save).map(Roll::Save),
    }
}

impl<'a> Character<'a> {
    /// `None` unless some rest brings them back.
    pub(super) fn uses(&self, limited: &Value) -> Option<Uses> {
        let limit = match &*text(&limited["resetType"]) {
            "1" | "Short Rest" => Limit::PerRest,
            "2" | "3" | "Long Rest" | "Dawn" => Limit::PerDay,
            _ => return None,
        };
        let combine = |max: i64, operator: &str, figure: i64| match whole(&limited[operator]) {
            Some(TIMES) => max.max(1).saturating_mul(figure),
            _ => max + figure,
        };
        let mut max = whole(&limited["maxUses"]).unwrap_or(0);
        if let Some(ability) = ability_of(&limited["statModifierUsesId"]) {
            max = combine(max, "operator", self.modifier(ability)).max(1);
        }
        if is_true(&limited["useProficiencyBonus"]) {
            max = combine(max, "proficiencyBonusOperator", self.proficiency);
        }
        Uses::new(max, whole(&limited["numberUsed"]).unwrap_or(0), limit)
    }

    /// The definitions of all that it has gained.
    fn features(&self) -> Vec<&'a Value> {
        let mut lists = vec![(&self.file["race"]["racialTraits"], self.levels.level())];
        let classes = self.classes.iter().zip(&self.levels.0);
        lists.extend(classes.map(|(&class, taken)| (&class["classFeatures"], taken.levels)));
        lists.push((&self.file["feats"], self.levels.level()));
        let mut features = Vec::new();
        for (list, level) in lists {
            let definitions = items(list).iter().map(|entry| &entry["definition"]);
            features.extend(definitions.filter(|it| whole(&it["requiredLevel"]) <= Some(level)));
        }
        features.retain(|it| !is_hidden(it) && !is_swapped(self.file, &it["id"]));
        let chosen = items(&self.file["options"]["class"]).iter();
        features.extend(chosen.map(|option| &option["definition"]));
        features
    }

    pub(super) fn write_features(&self, workup: &mut Workup) {
        self.write_advantages(workup);
        let actions: Vec<_> = in_all_groups(&self.file["actions"]).collect();
        let features = self.features();
        for &feature in &features {
            let name = name(feature);
            let is_its_own = |action: &&Value| is_same_id(&action["componentId"], &feature["id"]);
            let has_actions = actions.iter().any(is_its_own);
            // Whatever of a modifier is not in the figures is reported below.
            let has_modifiers = self
                .modifiers
                .all()
                .any(|it| it.source.name == name && (it.is_used() || it.matters_in_a_fight()));
            workup.perks.push(Perk {
                is_in_figures: self
                    .modifiers
                    .all()
                    .any(|it| it.source.name == name && it.is_used()),
                is_accounted_for: self.has_worked_in(&name) || (has_modifiers && !has_actions),
                name,
                ..Perk::default()
            });
        }
        // An optional feature, such as Steady Aim, is in the file only as its actions.
        for action in &actions {
            if !features
                .iter()
                .any(|it| is_same_id(&it["id"], &action["componentId"]))
            {
                workup.perks.push(Perk {
                    name: name(action),
                    ..Perk::default()
                });
            }
        }
        workup
            .perks
            .extend(actions.iter().filter_map(|it| self.counted(it)));
        self.write_items(workup);
        let consumables = self.inventory().iter().filter(|it| is_magic_consumable(it));
        workup
            .left_to_gm
            .extend(consumables.map(|it| name(&it["definition"])));

        let hit_dice = self
            .classes
            .iter()
            .filter_map(|it| whole(&it["hitDiceUsed"]));
        workup.spent.push((Slug::new("hit-dice"), hit_dice.sum()));
        let by_hand = items(&self.file["customActions"]).iter();
        workup.left_to_gm.extend(by_hand.map(name));
        let unused = self
            .modifiers
            .all()
            .filter(|it| !it.is_used() && it.matters_in_a_fight());
        workup.left_to_gm.extend(unused.map(Modifier::in_words));
    }

    /// An action whose uses Fray can count. Its feature is reported by its own name.
    fn counted(&self, action: &Value) -> Option<Perk> {
        Some(Perk {
            name: name(action),
            kind: match whole(&action["activation"]["activationType"]) {
                Some(3) => FeatureKind::Bonus,
                Some(4) => FeatureKind::Reaction,
                _ => FeatureKind::Action,
            },
            uses: Some(self.uses(&action["limitedUse"])?),
            is_accounted_for: true,
            ..Perk::default()
        })
    }

    /// Magic items in use that no modifier speaks for.
    fn write_items(&self, workup: &mut Workup) {
        for item in self.inventory().iter().filter(|item| is_in_use(item)) {
            let name = name(&item["definition"]);
            if is_true(&item["definition"]["magic"]) {
                workup.perks.push(Perk {
                    is_accounted_for: self.modifiers.all().any(|it| it.source.name == name),
                    uses: self.uses(&item["limitedUse"]),
                    name,
                    ..Perk::default()
                });
            }
        }
    }

    fn write_advantages(&self, workup: &mut Workup) {
        for modifier in self.modifiers.all() {
            let in_play = match (modifier.kind, roll_named(modifier.subject)) {
                ("advantage", Some(roll)) => dnd5e::Modifier::Advantage(roll),
                ("disadvantage", Some(roll)) => dnd5e::Modifier::Disadvantage(roll),
                _ => continue,
            };
            if modifier.restriction().is_empty() && !modifier.source.name.is_empty() {
                modifier.mark_used();
                workup
                    .perks
                    .push(Perk::that_holds(&modifier.source.name, in_play));
            }
        }
    }
}
