//! The figures of an attack.

use serde_json::Value;

use super::activity::{Activity, Part, attack_of};
use super::{Actor, has_property, is_equipped, system};
use crate::dice::Dice;
use crate::import::character::{Weapon, Workup, better_of};
use crate::import::prose::term;
use crate::import::value::{first, is_true, name, text, whole};
use crate::model::dnd5e::{Ability, Damage, Wielding};
use crate::words::Slug;

/// `simpleM`, `martialR` or `natural`.
fn weapon_type(item: &Value) -> String {
    text(
        system(item)["type"]
            .get("value")
            .unwrap_or(&system(item)["weaponType"]),
    )
}

/// Foundry runs the words of a weapon's name together.
fn kind_of_weapon(base_item: &str) -> Slug {
    Slug::new(
        base_item
            .replace("crossbow", " crossbow")
            .replace("lighthammer", "light hammer")
            .replace("warpick", "war pick"),
    )
}

impl Activity<'_> {
    pub fn is_ranged(self) -> bool {
        match (
            self.data["attack"]["type"]["value"].as_str(),
            self.data["actionType"].as_str(),
        ) {
            (Some(manner @ ("melee" | "ranged")), _) => manner == "ranged",
            (_, Some(action)) => action.starts_with('r'),
            _ if weapon_type(self.item) == "natural" => {
                let range = &system(self.item)["range"];
                whole(&range["reach"]).is_none() && whole(&range["value"]) > Some(0)
            }
            _ => weapon_type(self.item).ends_with('R'),
        }
    }

    pub fn is_spell_attack(self) -> bool {
        let action = text(&self.data["actionType"]);
        self.data["attack"]["type"]["classification"] == "spell" || action.ends_with("sak")
    }

    /// The key of the actor's `bonuses` that apply to it.
    fn bonuses(self) -> String {
        let manner = if self.is_ranged() { 'r' } else { 'm' };
        let means = if self.is_spell_attack() { 's' } else { 'w' };
        format!("bonuses.{manner}{means}ak")
    }

    fn reach_and_range(self) -> (Option<u16>, Option<(u16, u16)>) {
        let aim = self.aim("range");
        let feet = |key: &str| u16::try_from(whole(&aim[key])?).ok().filter(|&it| it > 0);
        let range = feet("value").map(|normal| (normal, feet("long").unwrap_or(normal)));
        if self.is_ranged() {
            return (None, range.or(Some((5, 5))));
        }
        let usual = if has_property(self.item, "rch") {
            10
        } else {
            5
        };
        let is_further = feet("reach").is_some() && feet("value") > feet("reach");
        match has_property(self.item, "thr") || feet("long").is_some() || is_further {
            true => (feet("reach").or(Some(usual)), range),
            false => (feet("reach").or(feet("value")).or(Some(usual)), None),
        }
    }
}

impl Actor<'_> {
    pub(super) fn write_weapons(&self, workup: &mut Workup) {
        for item in self.items_of_type("weapon") {
            match attack_of(item).and_then(|attack| self.weapon(attack)) {
                Some(weapon) => workup.weapons.push(weapon),
                None => workup.left_to_gm.push(name(item)),
            }
        }
        let mastered = self.words("traits.weaponProf.mastery.value");
        workup.mastery = mastered.iter().map(|it| kind_of_weapon(it)).collect();
    }

    /// `None` for an attack that adds no ability.
    fn ability_with(&self, attack: Activity) -> Option<Ability> {
        let given = attack.data["attack"]
            .get("ability")
            .unwrap_or(&attack.data["ability"]);
        let is_natural = weapon_type(attack.item) == "natural" && !attack.is_of_version_3();
        match &*text(given) {
            "none" => None,
            "spellcasting" => self.casting_ability(),
            "" if attack.is_spell_attack() => self.casting_ability(),
            "" if has_property(attack.item, "fin") || is_natural => {
                Some(better_of(&[Ability::Str, Ability::Dex], self.scores))
            }
            "" if attack.is_ranged() => Some(Ability::Dex),
            "" => Some(Ability::Str),
            named => term(named),
        }
    }

    fn is_proficient_with(&self, item: &Value) -> bool {
        let given = &system(item)["proficient"];
        if !given.is_null() {
            return is_true(given) || whole(given) > Some(0);
        }
        let kind = weapon_type(item);
        let base_item = text(&system(item)["type"]["baseItem"]);
        // The categories are `sim` and `mar`.
        let covers = |word: &String| *word == base_item || kind.get(..3) == Some(word);
        let is_trained = self.words("traits.weaponProf.value").iter().any(covers);
        self.is_monster || kind == "natural" || item["type"] != "weapon" || is_trained
    }

    fn to_hit(&self, attack: Activity, modifier: i64, magic: i64) -> Option<i64> {
        let own = attack.data["attack"]
            .get("bonus")
            .unwrap_or(&attack.data["attackBonus"]);
        let own = self
            .evaluate_with(&text(own), modifier)
            .filter(|it| !it.has_dice())?;
        let of_actor = self.number(&format!("{}.attack", attack.bonuses()));
        if is_true(&attack.data["attack"]["flat"]) {
            return Some(own.bonus());
        }
        let training = if self.is_proficient_with(attack.item) {
            self.proficiency
        } else {
            0
        };
        Some(own.bonus() + modifier + training + magic + of_actor)
    }

    /// From version 4, a weapon's base damage has its modifier without naming it.
    fn base_damage(&self, attack: Activity, mut part: Part, modifier: i64) -> Part {
        let dice = self.evaluate_with(&part.formula, modifier);
        let is_natural_spell = attack.is_spell_attack() && weapon_type(attack.item) == "natural";
        let is_rolled = dice.is_some_and(|dice| dice.has_dice());
        if is_rolled && !is_natural_spell && !part.formula.contains("@mod") {
            part.formula += " + @mod";
        }
        part
    }

    /// A Versatile weapon that names no dice for two hands has the next larger.
    fn two_handed(&self, attack: Activity, modifier: i64) -> Option<Part> {
        let damage = &system(attack.item)["damage"];
        if attack.is_of_version_3() {
            let formula = text(&damage["versatile"]);
            return (!formula.is_empty()).then_some(Part {
                formula,
                kind: None,
            });
        }
        let mut part = Part::read(&damage["versatile"]);
        if part.formula.is_empty() {
            let mut larger = damage["base"].as_object()?.clone();
            let sides = whole(larger.get("denomination")?)?;
            larger.insert("denomination".into(), (sides + 2).min(12).into());
            part = Part::read(&larger.into());
        }
        Some(self.base_damage(attack, part, modifier))
    }

    /// `None` if a formula of it cannot be worked out.
    pub(super) fn weapon(&self, attack: Activity) -> Option<Weapon> {
        let item = attack.item;
        let ability = self.ability_with(attack);
        let modifier = ability.map_or(0, |ability| self.modifier(ability));
        let magic = self.magical_bonus(item, first(system(item), &["magicalBonus"]));
        let added = Dice::flat(magic + self.number(&format!("{}.damage", attack.bonuses())));

        let mut parts = attack.parts();
        let base = &system(item)["damage"]["base"];
        if base.is_object() && attack.data["damage"]["includeBase"] != false {
            parts.insert(0, self.base_damage(attack, Part::read(base), modifier));
        }
        let mut damage = self.damage(&parts, modifier)?;
        if let Some(Damage(amount, _)) = damage.first_mut() {
            *amount = amount.merged_with(&added).into();
        }
        let two_handed = self
            .two_handed(attack, modifier)
            .filter(|_| has_property(item, "ver"));
        let two_handed = two_handed.and_then(|it| self.evaluate_with(&it.formula, modifier));
        let (reach, range) = attack.reach_and_range();
        Some(Weapon {
            name: name(item).replace(',', ""),
            is_equipped: is_equipped(item),
            wielding: Wielding {
                ability: ability.unwrap_or(Ability::Str),
                finesse: has_property(item, "fin") || weapon_type(item).ends_with('R'),
            },
            bonus: self.to_hit(attack, modifier, magic)?,
            damage,
            two_handed: two_handed.map(|dice| dice.merged_with(&added)),
            reach,
            range,
            magical: has_property(item, "mgc") || magic != 0 || attack.is_spell_attack(),
        })
    }
}
