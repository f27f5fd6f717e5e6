//! A stat block of format 1. Its special fields, and what it said in English, become features.

use std::collections::BTreeMap;

use crate::content::dnd5e::Regeneration;
use crate::content::dnd5e::ready_made::{self, LEGENDARY_RESISTANCE};
use crate::import::traits;
use crate::model::dnd5e::{
    Attack, Block, Damage, Ending, Feature, FeatureKind, Give, LEGENDARY_ACTIONS, Limit, Modifier,
    Predicate, Save, Step, Targets,
};
use crate::store::format_1::shapes::dnd5e::{self as old, Does, Slot};
use crate::words::{Slug, Text};

pub const UNDEAD_FORTITUDE: &str = "Undead Fortitude";

pub fn block(old: &old::Block) -> Block {
    let mut block = Block {
        kind: old.kind.clone(),
        cr: old.cr,
        hit_dice: old.hit_dice.clone(),
        speeds: old.speeds.clone(),
        senses: old.senses.clone(),
        skills: old.skills.clone(),
        other_defences: old.other_defences.clone(),
        page: old.page,
        legendary_actions: old.legendary_actions,
        features: traits_in_fields(old),
        ..Block::default()
    };
    for old_feature in &old.features {
        let feature = feature(old, old_feature);
        match block
            .features
            .iter_mut()
            .find(|each| each.name == feature.name)
        {
            // A trait that a field gave may be listed too, for its wording.
            Some(given) if !feature.is_automated() => given.text = feature.text,
            Some(given) => *given = feature,
            None => block.features.push(feature),
        }
    }
    ready_made::share_breaths(&mut block.features);
    block
}

/// An action could have the name of a trait that a field gave. No two features now share one.
fn name_now(block: &old::Block, name: &Text) -> Text {
    let is_it = |action: &old::Feature| action.name == *name && action.does.is_some();
    let is_a_trait = || {
        traits_in_fields(block)
            .iter()
            .any(|each| each.name == *name)
    };
    match block.features.iter().any(is_it) && is_a_trait() {
        true => format!("{name} Action").into(),
        false => name.clone(),
    }
}

fn traits_in_fields(old: &old::Block) -> Vec<Feature> {
    let mut features = Vec::new();
    if old.legendary_resistance > 0 {
        let limit = Some(Limit::PerDay(old.legendary_resistance));
        let usual = ready_made::named(LEGENDARY_RESISTANCE);
        features.extend(usual.map(|usual| Feature { limit, ..usual }));
    }
    if let Some(old::Regeneration {
        amount,
        stopped_by,
        at_zero,
    }) = old.regeneration.clone()
    {
        features.push(
            Regeneration {
                amount,
                stopped_by,
                stopped_in: Vec::new(),
                at_zero,
            }
            .feature(),
        );
    }
    for (has_it, name) in [
        (old.undead_fortitude, UNDEAD_FORTITUDE),
        (old.magic_resistance, "Magic Resistance"),
        (old.evasion, "Evasion"),
    ] {
        if has_it {
            features.extend(ready_made::named(name));
        }
    }
    features
}

/// What format 1 could only list, and is run once it is converted.
const NOW_RUN: [&str; 6] = [
    "Evasion",
    LEGENDARY_RESISTANCE,
    "Magic Resistance",
    "Pack Tactics",
    "Parry",
    UNDEAD_FORTITUDE,
];

fn feature(block: &old::Block, old: &old::Feature) -> Feature {
    let mut feature = Feature {
        name: name_now(block, &old.name),
        kind: kind(old.slot),
        limit: old.limit,
        cost: old.cost,
        manual: old.left.clone(),
        text: old.text.clone(),
        ..Feature::default()
    };
    match &old.does {
        Some(Does::Attack(old)) => feature.steps.push(Step::Attack(attack(old))),
        Some(Does::Save(old)) => {
            feature
                .steps
                .push(Step::Save(save(old, damage(&old.damage))));
            feature.area = old.area.clone();
            if old.area.split(' ').next() == Some("one") {
                feature.targets = Targets::One;
            }
        }
        Some(Does::Routine(parts)) => {
            let uses = parts
                .iter()
                .map(|(name, times)| Step::Use(name_now(block, name), *times));
            feature.steps.extend(uses);
        }
        None if NOW_RUN.contains(&&*feature.name) => {
            return traits::read(&feature, &[]).unwrap_or(feature);
        }
        None => {}
    }
    feature
}

fn kind(slot: Slot) -> FeatureKind {
    match slot {
        Slot::Trait => FeatureKind::Trait,
        Slot::Action => FeatureKind::Action,
        Slot::Bonus => FeatureKind::Bonus,
        Slot::Reaction => FeatureKind::Reaction,
        Slot::Legendary => FeatureKind::Legendary,
        Slot::Lair => FeatureKind::Lair,
    }
}

/// How much is gone from each pool.
pub fn spent(old: &old::Sheet) -> Vec<(Slug, u32)> {
    let mut spent = BTreeMap::<Slug, u32>::new();
    for name in &old.spent.features {
        *spent
            .entry(Slug::new(name_now(&old.block, name)))
            .or_default() += 1;
    }
    for (pool, count) in [
        (LEGENDARY_ACTIONS, old.spent.legendary_actions),
        (LEGENDARY_RESISTANCE, old.spent.legendary_resistance),
    ] {
        if count > 0 {
            spent.insert(Slug::new(pool), count.into());
        }
    }
    spent.into_iter().collect()
}

pub fn damage(parts: &[Damage]) -> Vec<Step> {
    parts.iter().cloned().map(Step::Damage).collect()
}

pub fn attack(old: &old::Attack) -> Attack {
    let mut hit = damage(&old.damage);
    for (predicate, instead) in [
        (Predicate::Far, &old.if_far),
        (Predicate::Bloodied, &old.if_bloodied),
    ] {
        if !instead.is_empty() {
            hit = vec![Step::If(vec![predicate], damage(instead), hit)];
        }
    }
    if !old.on_advantage.is_empty() {
        hit.push(Step::If(
            vec![Predicate::HadAdvantage],
            damage(&old.on_advantage),
            Vec::new(),
        ));
    }
    // Only a save without damage was still at hand when the hit's own conditions were given.
    let repeated = old.save.as_ref().filter(|save| save.damage.is_empty());
    hit.extend(gives_outside_save(&old.riders, repeated, false));
    hit.extend(
        old.save
            .iter()
            .map(|old| Step::Save(save(old, damage(&old.damage)))),
    );
    Attack {
        bonus: old.bonus.clone().into(),
        reach: old.reach,
        range: old.range,
        magical: old.magical,
        hit: hit.into(),
        ..Attack::default()
    }
}

/// `fail` starts as the save's damage, which may have been rolled.
pub fn save(old: &old::Save, mut fail: Vec<Step>) -> Save {
    fail.extend(old.on_fail.iter().map(give).map(Step::Give));
    Save {
        fail,
        half: old.half,
        ..Save::new(old.ability, old.dc)
    }
}

fn give(old: &old::Rider) -> Give {
    let mut give = Give {
        lasts: old.lasts,
        repeats: old.repeats,
        up_to: old.up_to,
        ..Give::new(&old.condition)
    };
    give.effects
        .modifiers
        .extend(old.brings.iter().cloned().map(Modifier::Brings));
    give.effects.endings.extend(old.escape.map(Ending::Escape));
    give
}

/// Conditions that stand in no save's branch, and so must themselves name any save that they
/// repeat.
pub fn gives_outside_save(
    riders: &[old::Rider],
    save: Option<&old::Save>,
    is_magical: bool,
) -> Vec<Step> {
    let mut steps = Vec::new();
    for rider in riders {
        let mut give = Give {
            repeats: false,
            ..give(rider)
        };
        if let Some(save) = save.filter(|_| rider.repeats) {
            let endings = &mut give.effects.endings;
            endings.insert(0, Ending::EndsOnSave(save.ability, save.dc));
            endings.extend(is_magical.then_some(Ending::Magical));
        }
        steps.push(Step::Give(give));
    }
    steps
}
