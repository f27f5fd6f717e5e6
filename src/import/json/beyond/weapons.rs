//! The attacks of what is in the inventory, and of a monk's hands.

use serde_json::Value;

use super::custom::Custom;
use super::modifiers::Modifier;
use super::{Character, full_name};
use crate::content::dnd5e::weapons::UNARMED_STRIKE;
use crate::dice::Dice;
use crate::import::character::{Weapon, Workup, better_of, small};
use crate::import::prose::term;
use crate::import::value::{first, is_true, items, name, text, whole};
use crate::model::dnd5e::{Ability, Damage, DamageType, Wielding};
use crate::words::{Slug, fold};

const MARTIAL_ARTS: &str = "Martial Arts";
/// The `attackType` of a Ranged weapon.
const RANGED: i64 = 2;
const DUELING: &str = "one-handed-melee-attacks";

pub fn is_weapon(item: &Value) -> bool {
    !figures(item)["attackType"].is_null() || item["definition"]["filterType"] == "Weapon"
}

/// A magic staff keeps the figures of a quarterstaff apart from its own.
fn figures(item: &Value) -> &Value {
    let definition = &item["definition"];
    let behaviour = items(&definition["weaponBehaviors"]).first();
    behaviour
        .filter(|_| definition["damage"].is_null())
        .unwrap_or(definition)
}

fn property<'a>(item: &'a Value, wanted: &str) -> Option<&'a Value> {
    let mut properties = items(&figures(item)["properties"]).iter();
    properties.find(|property| name(property) == wanted)
}

fn is_ranged(item: &Value) -> bool {
    whole(&figures(item)["attackType"]) == Some(RANGED)
}

/// `Crossbow, Light` and `light-crossbow` come to the same.
fn kind_of_weapon(name: &str) -> Slug {
    let slug = Slug::new(name);
    match slug.strip_prefix("crossbow-") {
        Some(weight) => Slug::new(format!("{weight} crossbow")),
        None => slug,
    }
}

fn larger(own: Dice, other: Option<Dice>) -> Dice {
    other.filter(|other| other.max() > own.max()).unwrap_or(own)
}

impl Character<'_> {
    pub(super) fn write_weapons(&self, workup: &mut Workup) {
        let mut is_dueling = false;
        for item in self.inventory().iter().filter(|item| is_weapon(item)) {
            match self.weapon(item) {
                Some(weapon) => workup.weapons.push(weapon),
                None if item["definition"]["subType"] == "Ammunition" => {}
                None if item["definition"]["type"] == "Ammunition" => {}
                None => workup.left_to_gm.push(name(&item["definition"])),
            }
            is_dueling |= self.dueling_bonus(item) != 0;
        }
        if is_dueling {
            let assumed = "Dueling with any melee weapon in one hand";
            workup.draft.assumed.push(assumed.into());
        }
        workup.weapons.extend(self.unarmed_strike());

        let extra = self.modifiers.highest("set", "extra-attacks");
        workup.attacks = extra.map(|extra| small(extra + 1));
        for mastery in self.modifiers.take_if(|it| it.kind == "weapon-mastery") {
            // The property comes first: `sap-longsword`.
            let subject = mastery.subject;
            let weapon = subject
                .split_once('-')
                .map_or(subject, |(_, weapon)| weapon);
            workup.mastery.push(kind_of_weapon(weapon));
        }
    }

    /// `None` if it has no Martial Arts, or loses them to its armor.
    fn martial_arts_die(&self) -> Option<Dice> {
        let mut features = self
            .classes
            .iter()
            .flat_map(|it| items(&it["classFeatures"]));
        let feature = features.find(|it| name(&it["definition"]) == MARTIAL_ARTS)?;
        let die = text(&feature["levelScale"]["dice"]["diceString"])
            .parse()
            .ok();
        die.filter(|_| self.has_no_armor_or_shield())
    }

    fn martial_arts_die_with(&self, item: &Value) -> Option<Dice> {
        let kind = kind_of_weapon(&text(&figures(item)["type"]));
        let makes_it_one = |it: &Modifier| {
            matches!(it.kind, "monk-weapon" | "kensei") && kind_of_weapon(it.subject) == kind
        };
        let is_monk_weapon = is_true(&figures(item)["isMonkWeapon"])
            || is_true(self.custom(Custom::IsDedicatedWeapon, &item["id"]))
            || !self.modifiers.take_if(makes_it_one).is_empty();
        self.martial_arts_die().filter(|_| is_monk_weapon)
    }

    fn is_proficient_with(&self, item: &Value) -> bool {
        let category = match whole(&figures(item)["categoryId"]) {
            Some(1) => "simple-weapons",
            Some(2) => "martial-weapons",
            _ => "firearms",
        };
        let kind = kind_of_weapon(&text(&figures(item)["type"]));
        let covers = |it: &Modifier| {
            it.kind == "proficiency"
                && (it.subject == category || kind_of_weapon(it.subject) == kind)
        };
        self.modifiers.all().any(covers) || is_true(self.custom(Custom::IsPactWeapon, &item["id"]))
    }

    fn ability_with(&self, item: &Value) -> Ability {
        let mut abilities = vec![if is_ranged(item) {
            Ability::Dex
        } else {
            Ability::Str
        }];
        if property(item, "Finesse").is_some() || self.martial_arts_die_with(item).is_some() {
            abilities.extend([Ability::Str, Ability::Dex]);
        }
        let is_marked = |mark| is_true(self.custom(mark, &item["id"]));
        let pact_gives_charisma = || {
            let is_it =
                |it: &Modifier| it.kind == "replace-weapon-ability" && it.source.item.is_none();
            !self.modifiers.take_if(is_it).is_empty()
        };
        if is_marked(Custom::IsHexWeapon)
            || (is_marked(Custom::IsPactWeapon) && pact_gives_charisma())
        {
            abilities.push(Ability::Cha);
        }
        let is_magic = is_true(&item["definition"]["magic"]);
        if is_magic
            && self
                .modifiers
                .has("bonus", "magic-item-attack-with-intelligence")
        {
            abilities.push(Ability::Int);
        }
        better_of(&abilities, self.scores)
    }

    fn dueling_bonus(&self, item: &Value) -> i64 {
        match is_ranged(item) || property(item, "Two-Handed").is_some() {
            true => 0,
            false => self.sum("damage", DUELING),
        }
    }

    /// The sum of the modifiers of one kind to all attacks with such a weapon.
    fn for_attacks(&self, kind: &str, item: &Value, ability: Ability) -> i64 {
        let manner = if is_ranged(item) { "ranged" } else { "melee" };
        let subjects = [
            "weapon-attacks".into(),
            format!("{manner}-attacks"),
            format!("{manner}-weapon-attacks"),
            format!("{}-attacks", full_name(ability)),
        ];
        subjects.iter().map(|subject| self.sum(kind, subject)).sum()
    }

    /// A magic weapon's bonus, and the damage that it adds to every hit.
    fn enchantments(&self, item: &Value, own_type: Option<DamageType>) -> (i64, Vec<Damage>) {
        let is_its_own = |it: &Modifier| {
            let is_on_it = it.source.item.is_some_and(|on| std::ptr::eq(on, item));
            is_on_it && it.is_of_a_weapon() && it.restriction().is_empty()
        };
        let mut bonus = 0;
        let mut damage = Vec::new();
        for modifier in self.modifiers.take_if(is_its_own) {
            let size = self.size_of(modifier);
            if modifier.kind == "bonus" {
                bonus += size;
                continue;
            }
            let dice = modifier.dice().unwrap_or(Dice::flat(size));
            damage.push(Damage(dice.into(), term(modifier.subject).or(own_type)));
        }
        (bonus, damage)
    }

    fn weapon(&self, item: &Value) -> Option<Weapon> {
        let figures = figures(item);
        let id = &item["id"];
        let dice = text(&figures["damage"]["diceString"]).parse().ok();
        let dice = dice.or(whole(&figures["fixedDamage"]).map(Dice::flat))?;
        let kind = term(&text(&figures["damageType"]));
        let ability = self.ability_with(item);
        let (magic, added_damage) = self.enchantments(item, kind);
        let to_both = self.modifier(ability) + magic;

        let training = if self.is_proficient_with(item) {
            self.proficiency
        } else {
            0
        };
        let to_hit = to_both
            + training
            + self.for_attacks("bonus", item, ability)
            + self.custom_sum(&[Custom::ToHitBonus], id);
        let to_damage = to_both
            + self.for_attacks("damage", item, ability)
            + self.custom_sum(&[Custom::DamageBonus], id);
        let with_bonus = |dice: Dice, bonus: i64| {
            larger(dice, self.martial_arts_die_with(item)).merged_with(&Dice::flat(bonus))
        };
        let in_two_hands = |versatile: &Value| text(&versatile["notes"]).parse().ok();
        let two_handed = property(item, "Versatile").and_then(in_two_hands);
        let usual = with_bonus(dice, to_damage + self.dueling_bonus(item));

        let feet = |key: &str| u16::try_from(whole(&figures[key])?).ok();
        let has_range = is_ranged(item) || property(item, "Thrown").is_some();
        let range = feet("range").map(|normal| (normal, feet("longRange").unwrap_or(normal)));
        let reach = if property(item, "Reach").is_some() {
            10
        } else {
            5
        };
        Some(Weapon {
            name: self.name_of_weapon(item),
            is_equipped: is_true(&item["equipped"]),
            wielding: Wielding {
                ability,
                finesse: is_ranged(item) || property(item, "Finesse").is_some(),
            },
            bonus: self.custom_number(Custom::ToHit, id).unwrap_or(to_hit),
            damage: [vec![Damage(usual.into(), kind)], added_damage].concat(),
            two_handed: two_handed.map(|dice| with_bonus(dice, to_damage)),
            reach: (!is_ranged(item)).then_some(reach),
            range: range.filter(|_| has_range),
            magical: is_true(&item["definition"]["magic"]),
        })
    }

    /// A comma would part it in two where commands take a list.
    fn name_of_weapon(&self, item: &Value) -> String {
        let by_hand = text(self.custom(Custom::Name, &item["id"]));
        let printed = text(first(&item["definition"], &["name", "type"]));
        let name = if fold(&by_hand).is_empty() {
            printed
        } else {
            by_hand
        };
        let turned = ["Hand", "Heavy", "Light"]
            .iter()
            .fold(name, |name, weight| {
                name.replace(
                    &format!("Crossbow, {weight}"),
                    &format!("{weight} Crossbow"),
                )
            });
        turned.replace(',', "")
    }

    /// Only for one whose hands are better than anybody's.
    fn unarmed_strike(&self) -> Option<Weapon> {
        let martial_arts = self.martial_arts_die();
        let dice = self
            .modifiers
            .take_if(|it| it.is("set", "unarmed-damage-die"));
        let dice = dice
            .iter()
            .filter_map(|it| it.dice())
            .chain(martial_arts.clone());
        let dice = dice.max_by_key(Dice::max)?;
        let ability = match martial_arts {
            Some(_) => better_of(&[Ability::Str, Ability::Dex], self.scores),
            None => Ability::Str,
        };
        let to_damage = self.modifier(ability) + self.sum("damage", "unarmed-attacks");
        let damage = dice.merged_with(&Dice::flat(to_damage));
        Some(Weapon {
            name: UNARMED_STRIKE.into(),
            is_equipped: true,
            wielding: Wielding {
                ability,
                finesse: false,
            },
            bonus: self.modifier(ability) + self.proficiency + self.bonus("unarmed-attacks"),
            damage: vec![Damage(damage.into(), Some(DamageType::Bludgeoning))],
            two_handed: None,
            reach: Some(5),
            range: None,
            magical: false,
        })
    }

    pub(super) fn has_worked_in(&self, feature: &str) -> bool {
        feature == MARTIAL_ARTS && self.martial_arts_die().is_some()
    }
}
