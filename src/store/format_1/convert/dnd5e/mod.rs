//! From format 1's types for 5e to the vocabulary of modifiers, steps and triggers.

mod actions;
mod effects;
mod features;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::OldGame;
use crate::model::dnd5e::{
    Action, Answer, Casting, Condition, Creature, D20Answer, Dnd5e, House, Options, Sheet,
};
use crate::model::{Campaign, CreatureId, Serial, Tie};
use crate::store::format_1::shapes::{self, dnd5e as old};
use crate::words::Text;

#[derive(Clone, Default, PartialEq)]
pub struct Old5e;

/// Format 1 had no serials. Each creature gets a range of its own, so that it can be converted
/// without the others: the first is for its casting, and the rest are for its conditions.
const SERIALS_EACH: u32 = 256;

fn serial(who: CreatureId, place: u32) -> Serial {
    Serial(who.0.wrapping_mul(SERIALS_EACH).wrapping_add(place))
}

fn casting(caster: CreatureId, spell: Text) -> Casting {
    Casting {
        spell,
        serial: serial(caster, 0),
        ends_when_empty: false,
        landing_on: Vec::new(),
    }
}

/// A counter could have the name of what is now a pool. If it counts the same thing, the two become
/// one. If not, it gets another name.
fn merge_counters(creature: &mut Creature) {
    if creature.counters.is_empty() {
        return;
    }
    let pools = creature.sheet.full_pools(&creature.sheet.block.features);
    for mut counter in std::mem::take(creature.counters.to_mut()) {
        if let Some(pool) = pools.iter().find(|pool| pool.id() == counter.id()) {
            let fits = counter.max.or(pool.max) == pool.max && Some(counter.count) <= pool.max;
            if fits {
                let left = creature.what_is_left_of(pool.clone()).count;
                creature.set_count(pool, left.min(counter.count));
                continue;
            }
            counter.name = format!("{} counter", counter.name).into();
        }
        creature.counters.push(counter);
    }
}

impl OldGame for Old5e {
    type Now = Dnd5e;

    type Sheet = old::Sheet;
    type Effect = old::Effect;
    type Action = old::Action;
    type Options = old::Options;
    type House = old::House;

    fn sheet(old: &old::Sheet) -> Sheet {
        Sheet {
            hp: old.hp,
            max_hp: old.max_hp,
            temp_hp: old.temp_hp,
            ac: old.ac,
            speed: old.speed,
            level: old.level,
            scores: old.scores,
            saves: old.saves.clone().into(),
            init: old.init,
            defences: old.defences.clone().into(),
            condition_immunities: old.condition_immunities.clone().into(),
            life: old.life,
            exhaustion: old.exhaustion,
            death_saves: old.death_saves,
            exempt_from_resolve: old.exempt_from_resolve,
            last_stand_spent: old.last_stand_spent,
            size: old.size,
            lair_of: old.lair_of,
            block: Arc::new(features::block(&old.block)),
            ..Sheet::default()
        }
    }

    fn finish_creature(old: &old::Sheet, creature: &mut Creature) {
        let id = creature.id;
        creature.sheet.concentration = old.concentration.clone().map(|spell| casting(id, spell));
        for (condition, place) in creature.conditions.iter_mut().zip(1..) {
            condition.serial = serial(id, place);
            if let Some(tie) = &mut condition.tie {
                tie.casting = Some(serial(tie.caster, 0));
            }
        }
        creature.spent = features::spent(old).into();
        merge_counters(creature);
        // Format 1 kept only that Regeneration was stopped, and not by which type of damage.
        if let Some(regeneration) = &old.block.regeneration
            && old.spent.regeneration
        {
            creature
                .sheet
                .recently_took
                .extend(regeneration.stopped_by.first());
        }
    }

    fn finish_campaign(campaign: &mut Campaign<Dnd5e>) {
        let mut casters = BTreeSet::new();
        let mut last_serial = Serial::default();
        for creature in campaign.roster.iter() {
            if let Some(casting) = &creature.sheet.concentration {
                last_serial = last_serial.max(casting.serial);
            }
            for condition in &creature.conditions {
                last_serial = last_serial.max(condition.serial);
                casters.extend(condition.tie.map(|tie| tie.caster));
            }
        }
        campaign.last_serial = last_serial;
        for caster in casters {
            if let Some(caster) = campaign.roster.get_mut(caster)
                && let Some(casting) = &mut caster.sheet.concentration
            {
                casting.ends_when_empty = true;
            }
        }
    }

    fn add_effects(old: &[old::Effect], condition: &mut Condition) {
        condition.effects = effects::effects(old);
        for effect in old {
            match *effect {
                old::Effect::From(source) => condition.source = Some(source),
                old::Effect::TiedTo(caster) => condition.tie = Some(Tie::to(caster)),
                _ => {}
            }
        }
    }

    fn options(old: &old::Options) -> Options {
        Options {
            edition: old.edition,
            resolve: old.resolve,
            hp: old.hp,
        }
    }

    fn house(old: &old::House) -> House {
        effects::house(old)
    }

    fn answer(old: &shapes::Answer) -> Option<Answer> {
        Some(Answer::Game(match *old {
            shapes::Answer::Pass => D20Answer::Pass,
            shapes::Answer::Fail => D20Answer::Fail,
            shapes::Answer::Critical => D20Answer::Critical,
            shapes::Answer::Ability(ability) => D20Answer::Ability(ability),
            shapes::Answer::Bonus(ability, modifier) => D20Answer::Bonus(ability, modifier),
            _ => return None,
        }))
    }

    fn actions(old: &old::Action, campaign: &mut Campaign<Dnd5e>) -> Vec<Action> {
        actions::actions(old, campaign)
    }
}
