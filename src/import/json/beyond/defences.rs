//! Resistances, immunities and vulnerabilities, and the conditions that it has now.

use serde_json::Value;

use super::Character;
use super::modifiers::Modifier;
use crate::import::character::Workup;
use crate::import::prose::term;
use crate::import::value::{items, joined, text, whole};
use crate::model::dnd5e::DamageType;

/// In the order of their ids, from 1.
const CONDITIONS: [&str; 15] = [
    "Blinded",
    "Charmed",
    "Deafened",
    "Exhaustion",
    "Frightened",
    "Grappled",
    "Incapacitated",
    "Invisible",
    "Paralyzed",
    "Petrified",
    "Poisoned",
    "Prone",
    "Restrained",
    "Stunned",
    "Unconscious",
];

/// A defence that is added by hand is a number. Each kind has a run of them in this order.
const DAMAGE_TYPES: [&str; 12] = [
    "bludgeoning",
    "piercing",
    "slashing",
    "lightning",
    "thunder",
    "poison",
    "cold",
    "radiant",
    "fire",
    "necrotic",
    "acid",
    "psychic",
];

/// Each kind, with the first number of its run, and its number for force.
const KINDS: [(&str, i64, i64); 3] = [
    ("resistance", 1, 47),
    ("immunity", 17, 48),
    ("vulnerability", 33, 49),
];

/// The `type` of a defence against a condition.
const AGAINST_A_CONDITION: i64 = 1;

fn numbered_from(first: i64, names: &[&'static str], id: i64) -> Option<&'static str> {
    names.get(usize::try_from(id - first).ok()?).copied()
}

/// Its kind, and what it is against.
fn added_by_hand(entry: &Value) -> Option<(&'static str, &'static str)> {
    let id = whole(&entry["adjustmentId"])?;
    if whole(&entry["type"]) == Some(AGAINST_A_CONDITION) {
        return Some(("immunity", numbered_from(1, &CONDITIONS, id)?));
    }
    KINDS.into_iter().find_map(|(kind, first, force)| {
        let against = numbered_from(first, &DAMAGE_TYPES, id);
        Some((kind, against.or((id == force).then_some("force"))?))
    })
}

impl Character<'_> {
    fn defences(&self, kind: &str) -> String {
        let is_known = |it: &Modifier| {
            let is_condition = CONDITIONS
                .iter()
                .any(|name| name.eq_ignore_ascii_case(it.subject));
            let is_type = term::<DamageType>(it.subject).is_some();
            it.kind == kind && it.restriction().is_empty() && (is_type || is_condition)
        };
        let mut all: Vec<_> = self
            .modifiers
            .take_if(is_known)
            .iter()
            .map(|it| it.subject)
            .collect();
        let by_hand = items(&self.file["customDefenseAdjustments"])
            .iter()
            .filter_map(added_by_hand);
        all.extend(
            by_hand
                .filter(|(each, _)| *each == kind)
                .map(|(_, against)| against),
        );
        all.join("; ")
    }

    pub(super) fn write_defences(&self, workup: &mut Workup) {
        workup.draft.resistances = self.defences("resistance");
        workup.draft.immunities = self.defences("immunity");
        workup.draft.vulnerabilities = self.defences("vulnerability");
        let mut by_hand = items(&self.file["customDefenseAdjustments"]).iter();
        if by_hand.any(|entry| added_by_hand(entry).is_none()) {
            workup
                .left_to_gm
                .push("a defence that was added by hand".into());
        }
        for held in items(&self.file["conditions"]) {
            let name = whole(&held["id"]).and_then(|id| numbered_from(1, &CONDITIONS, id));
            let name = joined(
                [name.unwrap_or("unknown").into(), text(&held["level"])],
                " ",
            );
            workup.left_to_gm.push(format!("the condition {name}"));
        }
    }
}
