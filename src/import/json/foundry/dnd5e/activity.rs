//! What an item does. From version 4 that is in its activities; before, an item was its own.

use serde_json::Value;

use super::{Actor, entries, system};
use crate::import::character::{Uses, small};
use crate::import::prose::term;
use crate::import::value::{first, is_true, items, joined, text, whole};
use crate::model::dnd5e::{Ability, Damage, DamageType, FeatureKind, Limit};

#[derive(Clone, Copy)]
pub struct Activity<'a> {
    pub item: &'a Value,
    /// In version 3, the item's `system`.
    pub data: &'a Value,
}

/// Damage that is still a formula.
pub struct Part {
    pub formula: String,
    pub kind: Option<DamageType>,
}

impl Part {
    pub fn read(part: &Value) -> Self {
        if part.is_array() {
            return Self {
                formula: text(&part[0]),
                kind: term(&text(&part[1])),
            };
        }
        let count = whole(&part["number"]).unwrap_or(1);
        let sides = whole(&part["denomination"]).filter(|&sides| sides > 0);
        let dice = sides
            .map(|sides| format!("{count}d{sides}"))
            .unwrap_or_default();
        let formula = match is_true(&part["custom"]["enabled"]) {
            true => text(&part["custom"]["formula"]),
            false => joined([dice, text(&part["bonus"])], " + "),
        };
        Self {
            formula,
            kind: items(&part["types"]).first().and_then(|it| term(&text(it))),
        }
    }
}

pub fn activities(item: &Value) -> Vec<Activity<'_>> {
    let mut all = match system(item).get("activities") {
        Some(listed) => entries(listed),
        None => vec![system(item)],
    };
    all.truncate(crate::limits::PER_CREATURE);
    all.sort_by_key(|data| whole(&data["sort"]));
    all.into_iter()
        .map(|data| Activity { item, data })
        .collect()
}

/// An attack with the weapon's own ability comes before one that a spell has added.
pub fn attack_of(item: &Value) -> Option<Activity<'_>> {
    let attacks = activities(item).into_iter().filter(|it| it.is_attack());
    attacks.min_by_key(|it| it.data["attack"]["ability"] == "spellcasting")
}

pub fn save_of(item: &Value) -> Option<Activity<'_>> {
    activities(item)
        .into_iter()
        .find(|it| it.save_ability().is_some())
}

/// The part of a stat block that an item stands in.
pub fn section_of(item: &Value) -> Option<FeatureKind> {
    activities(item).into_iter().find_map(Activity::section)
}

impl<'a> Activity<'a> {
    pub fn is_of_version_3(self) -> bool {
        std::ptr::eq(self.data, system(self.item))
    }

    pub fn is_attack(self) -> bool {
        let action = text(&self.data["actionType"]);
        self.data["type"] == "attack" || matches!(&*action, "mwak" | "rwak" | "msak" | "rsak")
    }

    pub fn section(self) -> Option<FeatureKind> {
        match &*text(&self.data["activation"]["type"]) {
            "mythic" => Some(FeatureKind::Legendary),
            other => term(other),
        }
    }

    pub fn save_ability(self) -> Option<Ability> {
        term(&text(items(&self.data["save"]["ability"]).first()?))
    }

    /// Its own `range` or `target`, or else its item's.
    pub fn aim(self, key: &str) -> &'a Value {
        let of_item = system(self.item).get(key);
        of_item
            .filter(|_| !is_true(&self.data[key]["override"]))
            .unwrap_or(&self.data[key])
    }

    /// Without a weapon's base damage.
    pub fn parts(self) -> Vec<Part> {
        let parts = items(&self.data["damage"]["parts"]).iter();
        parts
            .take(crate::limits::PER_CREATURE)
            .map(Part::read)
            .collect()
    }

    /// What it takes from a pool of this type.
    pub fn consumption(self, kind: &str) -> Option<&'a Value> {
        let mut targets = items(&self.data["consumption"]["targets"]).iter();
        targets.find(|target| target["type"] == kind)
    }
}

impl Actor<'_> {
    pub(super) fn damage(&self, parts: &[Part], modifier: i64) -> Option<Vec<Damage>> {
        let damage = |part: &Part| {
            let dice = self.evaluate_with(&part.formula, modifier)?;
            Some(Damage(dice.into(), part.kind))
        };
        parts
            .iter()
            .filter(|it| !it.formula.is_empty())
            .map(damage)
            .collect()
    }

    /// The ability that a DC goes by. `None` for a flat one.
    pub(super) fn ability_of_dc(&self, activity: Activity) -> Option<Ability> {
        let save = &activity.data["save"];
        match &*text(save["dc"].get("calculation").unwrap_or(&save["scaling"])) {
            "spell" | "spellcasting" => self.casting_ability(),
            other => term(other),
        }
    }

    pub(super) fn save_dc(&self, activity: Activity) -> Option<i64> {
        let dc = &activity.data["save"]["dc"];
        let flat = || self.evaluate_to_number(&text(dc.get("formula").unwrap_or(dc)));
        let of_ability = self.ability_of_dc(activity).map(|it| self.dc_of(it));
        of_ability.or_else(flat).filter(|&dc| dc > 0)
    }

    /// The uses of an item's `system`, or of an activity. `None` unless they come back.
    pub(super) fn uses(&self, holder: &Value) -> Option<Uses> {
        let recharge = |least: &Value| whole(least).filter(|it| (1..=6).contains(it));
        let uses = &holder["uses"];
        let recovery = items(&uses["recovery"]).iter();
        // Where a Short Rest gives back only some, it is the Long Rest that fills them.
        let recovery = recovery.min_by_key(|it| it["type"] != "recoverAll");
        let period = text(
            recovery
                .and_then(|it| it.get("period"))
                .unwrap_or(&uses["per"]),
        );
        let least = recovery
            .filter(|_| period == "recharge")
            .map(|it| &it["formula"]);
        if let Some(least) = recharge(least.unwrap_or(&holder["recharge"]["value"])) {
            let limit = Limit::Recharge(small(least));
            return Some(Uses { limit, spent: 0 });
        }
        let max = self.evaluate_to_number(&text(&uses["max"]))?;
        let left = whole(first(uses, &["value"])).unwrap_or(max);
        let spent = whole(&uses["spent"]).unwrap_or(max - left);
        match &*period {
            "sr" => Uses::new(max, spent, Limit::PerRest),
            "lr" | "day" | "dawn" | "dusk" | "charges" => Uses::new(max, spent, Limit::PerDay),
            _ => None,
        }
    }
}
