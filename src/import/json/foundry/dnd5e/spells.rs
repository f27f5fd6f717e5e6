//! Casting figures, slots and the spell list.

use serde_json::Value;

use super::activity::{Activity, activities};
use super::{Actor, description, identifier, is_awake, system};
use crate::import::character::{
    ListedSpell, Payment, Progression, Taken, Workup, pact_slots, slots, small,
};
use crate::import::prose::term;
use crate::import::value::{first, is_true, name, text, whole};
use crate::model::dnd5e::{Ability, FeatureKind, HIGHEST_SPELL_LEVEL, PactSlots};
use crate::words::Slug;

/// A class that casts, by itself or through its subclass.
struct Caster<'a> {
    class: &'a Value,
    taken: &'a Taken,
    /// `full`, `half`, `third`, `artificer` or `pact`.
    progression: String,
    ability: Option<Ability>,
}

impl Caster<'_> {
    fn slot_progression(&self) -> Option<Progression> {
        let is_of_2024 = system(self.class)["source"]["rules"] == "2024";
        let (levels_for_each, rounds_up) = match &*self.progression {
            "full" => (1, false),
            "half" => (2, is_of_2024),
            "artificer" => (2, true),
            "third" => (3, false),
            _ => return None,
        };
        Some(Progression {
            levels_for_each,
            rounds_up,
        })
    }

    /// A ranger of 2014 and an Eldritch Knight know their spells, as a sorcerer does.
    fn prepares_spells(&self) -> bool {
        let is_ranger = identifier(self.class) == *"ranger";
        self.taken.prepares_spells() && !is_ranger && self.progression != "third"
    }
}

/// The id of the activity that a spell item is Foundry's copy for.
fn cached_for(spell: &Value) -> Option<&str> {
    spell["flags"]["dnd5e"]["cachedFor"].as_str()
}

impl Actor<'_> {
    /// The highest class comes first.
    fn casters(&self) -> Vec<Caster<'_>> {
        let mut casters = Vec::new();
        for (&class, taken) in self.classes.iter().zip(&self.levels.0) {
            let subclasses = self.items_of_type("subclass");
            let own = subclasses.filter(|it| system(it)["classIdentifier"] == *identifier(class));
            let mut given = own.chain([class]).map(|item| &system(item)["spellcasting"]);
            let casts = |it: &&Value| !matches!(&*text(&it["progression"]), "" | "none");
            casters.extend(given.find(casts).map(|casting| Caster {
                class,
                taken,
                progression: text(&casting["progression"]),
                ability: term(&text(&casting["ability"])),
            }));
        }
        casters.sort_by_key(|caster| -caster.taken.levels);
        casters
    }

    /// The actor's own is often left at Foundry's default, so a class overrules it.
    pub(super) fn casting_ability(&self) -> Option<Ability> {
        let own = term(&text(self.stored("attributes.spellcasting")));
        let of_classes: Vec<_> = self.casters().iter().filter_map(|it| it.ability).collect();
        let mut spells = self.items_of_type("spell").filter(|_| !self.is_monster);
        let of_a_spell = || spells.find_map(|it| term(&text(&system(it)["ability"])));
        let chosen = own.filter(|own| of_classes.contains(own));
        chosen
            .or(of_classes.first().copied())
            .or_else(of_a_spell)
            .or(own)
    }

    fn spell_dc(&self, ability: Ability) -> i64 {
        self.dc_of(ability) + self.number("bonuses.spell.dc")
    }

    pub(super) fn write_casting(&self, workup: &mut Workup) {
        let casters = self.casters();
        if let Some(ability) = self.casting_ability() {
            let bonus = self.write_spell_attack_bonuses(workup);
            let modifier = self.modifier(ability);
            workup.casting.modifier = Some(modifier);
            workup.casting.dc = Some(self.spell_dc(ability));
            workup.casting.attack = Some(modifier + self.proficiency + bonus);
        }
        self.write_slots(&casters, workup);
        for item in self
            .items_of_type("spell")
            .filter(|it| cached_for(it).is_none())
        {
            workup
                .casting
                .spells
                .extend(self.ways_to_cast(item, &casters));
        }
        let can_cast = |item: &&Value| item["type"] != "spell" && is_awake(item);
        let all = self.items().iter().filter(can_cast).flat_map(activities);
        for activity in all
            .filter(|it| it.data["type"] == "cast")
            .take(crate::limits::ROWS)
        {
            match self.spell_of_activity(activity) {
                Some(spell) => workup.casting.spells.push(spell),
                None => workup
                    .left_to_gm
                    .push(format!("a spell of {}", name(activity.item))),
            }
        }
    }

    fn write_slots(&self, casters: &[Caster], workup: &mut Workup) {
        let of_class = |it: &Caster| Some((it.slot_progression()?, it.taken.levels));
        let mut levels: Vec<_> = casters.iter().filter_map(of_class).collect();
        let printed = ["details.spellLevel", "attributes.spell.level"].map(|it| self.number(it));
        let printed = printed
            .into_iter()
            .find(|&level| level > 0 && self.is_monster);
        if let Some(level) = printed.filter(|_| levels.is_empty()) {
            levels.push((Progression::FULL, level));
            workup.casting.level = Some(level);
        }
        let mut maxima = slots(&levels);
        maxima.resize(HIGHEST_SPELL_LEVEL.into(), 0);
        for (max, level) in maxima.iter_mut().zip(1..) {
            let pool = Slug::new(format!("slot-{level}"));
            *max = self.count_slots(&format!("spell{level}"), *max, pool, workup);
        }
        while maxima.pop_if(|max| *max == 0).is_some() {}
        workup.casting.slots = maxima;

        let warlocks = casters.iter().filter(|it| it.progression == "pact");
        let of_class = pact_slots(warlocks.map(|it| it.taken.levels).sum());
        let count = of_class.map_or(0, |pact| pact.count);
        let count = self.count_slots("pact", count, Slug::new("pact-slot"), workup);
        // A monster's pact slots are at the level that a warlock of its level has.
        let level = of_class
            .or(printed.and_then(pact_slots))
            .map_or(1, |pact| pact.level);
        workup.casting.pact = (count > 0).then_some(PactSlots { count, level });
    }

    /// Returns the maximum of one kind of slot, and notes how many are spent.
    fn count_slots(&self, key: &str, of_class: u8, pool: Slug, workup: &mut Workup) -> u8 {
        let stored = &self.stored("spells")[key];
        let left = whole(&stored["value"]);
        let max = whole(&stored["override"]).unwrap_or(of_class.into());
        if self.is_monster {
            return small(max.max(left.unwrap_or(0)));
        }
        workup.spent.push((pool, max - left.unwrap_or(max)));
        small(max)
    }

    /// A spell with uses of its own may take a slot too.
    fn ways_to_cast(&self, item: &Value, casters: &[Caster]) -> Vec<ListedSpell> {
        let spell = system(item);
        let preparation = spell
            .get("preparation")
            .filter(|_| spell.get("method").is_none());
        let method = text(preparation.map_or(&spell["method"], |it| &it["mode"]));
        let prepared = &preparation.unwrap_or(spell)["prepared"];
        let class = text(first(spell, &["sourceClass", "sourceItem"]));
        let class = class.trim_start_matches("class:");
        let caster = casters.iter().find(|it| identifier(it.class) == *class);
        let must_prepare = match caster {
            Some(caster) => caster.prepares_spells(),
            None => casters.iter().any(Caster::prepares_spells),
        };
        let is_prepared = is_true(prepared) || whole(prepared) > Some(0);
        let is_ready = is_prepared || !must_prepare || self.is_monster || spell["level"] == 0;

        let limited = self.limited_payment(item);
        let unlimited = match &*method {
            "atwill" | "innate" => limited.is_none().then_some(Payment::AtWill),
            "ritual" => None,
            "always" | "pact" => Some(Payment::Slot),
            _ => is_ready.then_some(Payment::Slot),
        };
        let ability = term(&text(&spell["ability"])).or(caster.and_then(|it| it.ability));
        let listed = |payment| ListedSpell {
            name: name(item),
            payment,
            own_level: whole(&spell["level"]),
            level: None,
            modifier: ability.map(|ability| self.modifier(ability)),
            dc: ability.map(|ability| self.spell_dc(ability)),
        };
        limited.into_iter().chain(unlimited).map(listed).collect()
    }

    /// A spell item's own uses, or the charges that it takes from another item.
    fn limited_payment(&self, item: &Value) -> Option<Payment> {
        let charges = |activity: Activity| {
            let of_version_3 = Some(&activity.data["consume"]).filter(|it| it["type"] == "charges");
            let taken = activity.consumption("itemUses").or(of_version_3)?;
            self.charges(self.item_with_id(&text(&taken["target"]))?, taken)
        };
        let own = self.uses(system(item)).map(Payment::Uses);
        own.or_else(|| activities(item).into_iter().find_map(charges))
    }

    fn charges(&self, source: &Value, taken: &Value) -> Option<Payment> {
        Some(Payment::Charges {
            source: name(source),
            uses: self.uses(system(source))?,
            each: whole(first(taken, &["value", "amount"])).unwrap_or(1),
        })
    }

    /// The activity has only a link to its spell, so the name is in Foundry's copy or in the text.
    fn name_of_spell(&self, activity: Activity) -> Option<String> {
        let link = text(&activity.data["spell"]["uuid"]);
        let id = text(&activity.data["_id"]);
        let is_its_copy = |spell: &&Value| {
            let is_for_it = cached_for(spell).is_some_and(|it| it.ends_with(&format!(".{id}")));
            is_for_it || spell["_stats"]["compendiumSource"] == link
        };
        let of_copy = self.items_of_type("spell").find(is_its_copy).map(name);
        let own = Some(text(&activity.data["name"])).filter(|name| !name.is_empty());
        of_copy
            .or_else(|| description::label_of_link(activity.item, &link))
            .or(own)
    }

    fn spell_of_activity(&self, activity: Activity) -> Option<ListedSpell> {
        let item = activity.item;
        let spell = &activity.data["spell"];
        let taken = activity.consumption("itemUses");
        let is_own_action = self.is_monster && item["type"] == "feat";
        let is_out_of_turn = matches!(
            activity.section(),
            Some(FeatureKind::Legendary | FeatureKind::Lair)
        );
        let payment = match (self.uses(activity.data), taken) {
            _ if is_own_action && (is_out_of_turn || taken.is_some()) => {
                Payment::Action(name(item))
            }
            (Some(uses), _) => Payment::Uses(uses),
            (None, Some(taken)) => {
                let source = self.item_with_id(&text(&taken["target"])).unwrap_or(item);
                self.charges(source, taken)?
            }
            (None, None) => Payment::AtWill,
        };
        let challenge = &spell["challenge"];
        let fixed_dc = whole(&challenge["save"]).filter(|_| is_true(&challenge["override"]));
        let ability = term(&text(&spell["ability"]));
        Some(ListedSpell {
            name: self.name_of_spell(activity)?,
            payment,
            own_level: whole(&spell["level"]),
            level: whole(&spell["level"]),
            modifier: ability.map(|ability| self.modifier(ability)),
            dc: fixed_dc.or(ability.map(|ability| self.spell_dc(ability))),
        })
    }
}
