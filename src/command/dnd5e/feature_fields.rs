//! The fields that give a creature features, and that correct its uses of them.

use super::actions;
use super::fields::{Field, block};
use crate::command::args::figure;
use crate::command::fields::{is_nothing, items};
use crate::command::{Context, strings};
use crate::content::dnd5e::Regeneration;
use crate::content::dnd5e::classes::ClassBook;
use crate::content::dnd5e::ready_made::{self, LEGENDARY_RESISTANCE};
use crate::model::Pool;
use crate::model::dnd5e::{Creature, DamageType, Dnd5e, Feature, LEGENDARY_ACTIONS, Limit};
use crate::words::{Refusal, Slug, Word, pick};

const USES: &str = "uses left, as N or N/MAX";

pub(super) fn fields() -> Vec<Field> {
    vec![
        Field::new(
            "cr",
            "its challenge rating",
            |c| strings(c.sheet.block.cr).concat(),
            set_rating,
        ),
        Field::new(
            "features",
            "the ready-made ones and class features that it has: parry,uncanny-dodge",
            ready_made_names,
            set_ready_made,
        )
        .choices(|context| strings(ready_made_ids(context).unwrap_or_default()))
        .list(),
        has_trait("Evasion"),
        has_trait("Magic Resistance"),
        has_trait("Undead Fortitude"),
        Field::new(
            "regeneration",
            "HP a turn, the types that stop it, and `zero` if it works at 0 HP: 10,acid,fire,zero",
            regeneration_words,
            set_regeneration,
        ),
        Field::word(
            "in-lair",
            "yes: it has the extra uses that its stat block gives it there",
            |c| c.sheet.in_lair,
            |c, is_in_lair| c.sheet.in_lair = is_in_lair,
        ),
        Field::new(
            LEGENDARY_ACTIONS,
            USES,
            |c| uses_in_words(c, LEGENDARY_ACTIONS, c.sheet.legendary_actions()),
            set_legendary_actions,
        ),
        Field::new(
            "legendary-resistance",
            USES,
            |c| uses_in_words(c, LEGENDARY_RESISTANCE, legendary_resistances(c)),
            set_legendary_resistance,
        ),
        Field::new(
            "action",
            "as the `action` command takes it: \"Sword +5 1d8+3 slashing\"",
            |_| String::new(),
            actions::set,
        )
        .parts(actions::parts),
        Field::new(
            "spent",
            "its limited actions that are used up, once for each use",
            spent_words,
            set_spent,
        ),
    ]
}

fn set_rating(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    block(creature).cr = if is_nothing(typed) {
        None
    } else {
        Some(typed.parse()?)
    };
    Ok(())
}

fn has(creature: &Creature, name: &str) -> bool {
    creature
        .sheet
        .block
        .feature(name)
        .is_some_and(Feature::is_automated)
}

fn take_away(creature: &mut Creature, name: &str) {
    block(creature)
        .features
        .retain(|feature| feature.name != *name);
}

/// One that it has already stays as it is, with its own limit and text.
fn set_has(creature: &mut Creature, feature: &Feature, is_wanted: bool) {
    match (has(creature, &feature.name), is_wanted) {
        (false, true) => block(creature).put(feature.clone()),
        (true, false) => take_away(creature, &feature.name),
        _ => {}
    }
}

fn has_trait(name: &'static str) -> Field {
    let set = move |creature: &mut Creature, typed: &str, _: Context<Dnd5e>| {
        let is_wanted = bool::parse(typed)?;
        if let Some(feature) = ready_made::named(name) {
            set_has(creature, &feature, is_wanted);
        }
        Ok(())
    };
    let get = move |creature: &Creature| has(creature, name).word().into();
    Field::new(Slug::new(name), "yes: it has this trait", get, set).choices(|_| bool::words())
}

fn ready_made_names(creature: &Creature) -> String {
    let held = ready_made::all().filter(|feature| has(creature, &feature.name));
    let ids = held.map(|feature| Slug::new(&feature.name));
    strings(ids.chain(creature.sheet.character().features.clone())).join(",")
}

/// Those of monsters, and then the other features of classes.
fn ready_made_ids(context: Context<Dnd5e>) -> Result<Vec<Slug>, Refusal> {
    let mut ids: Vec<Slug> = ready_made::all().map(|it| Slug::new(&it.name)).collect();
    let mut of_classes = ClassBook::of(context.campaign.options.game.edition)?.feature_ids();
    of_classes.retain(|id| !ids.contains(id));
    ids.append(&mut of_classes);
    Ok(ids)
}

fn set_ready_made(
    creature: &mut Creature,
    typed: &str,
    context: Context<Dnd5e>,
) -> Result<(), Refusal> {
    let ids = ready_made_ids(context)?;
    let mut wanted: Vec<Slug> = Vec::new();
    for item in items(typed) {
        let id = pick("ready-made feature", item, ids.iter().zip(&ids))?;
        wanted.retain(|earlier| earlier != id);
        wanted.push(id.clone());
    }
    for feature in ready_made::all() {
        let id = Slug::new(&feature.name);
        set_has(creature, feature, wanted.contains(&id));
        wanted.retain(|each| *each != id);
    }
    creature.sheet.character_mut().features = wanted;
    Ok(())
}

fn regeneration_words(creature: &Creature) -> String {
    let feature = creature.sheet.block.feature(Regeneration::NAME);
    let Some(regeneration) = feature.and_then(Regeneration::of) else {
        return String::new();
    };
    let mut words = vec![regeneration.amount.to_string()];
    words.extend(
        regeneration
            .stopped_by
            .iter()
            .map(|kind| kind.word().into()),
    );
    words.extend(regeneration.at_zero.then(|| "zero".into()));
    words.join(",")
}

fn set_regeneration(
    creature: &mut Creature,
    typed: &str,
    _: Context<Dnd5e>,
) -> Result<(), Refusal> {
    let mut items = items(typed);
    let Some(amount) = items.next() else {
        if has(creature, Regeneration::NAME) {
            take_away(creature, Regeneration::NAME);
        }
        return Ok(());
    };
    let mut regeneration = Regeneration {
        amount: figure("regeneration", amount, 1..=9999)?,
        stopped_by: Vec::new(),
        stopped_in: Vec::new(),
        at_zero: false,
    };
    for item in items {
        match item.eq_ignore_ascii_case("zero") {
            true => regeneration.at_zero = true,
            false => regeneration.stopped_by.push(DamageType::parse(item)?),
        }
    }
    // What its stat block says besides the figures stays.
    let old = creature
        .sheet
        .block
        .feature(Regeneration::NAME)
        .cloned()
        .unwrap_or_default();
    if let Some(before) = Regeneration::of(&old) {
        regeneration.stopped_in = before.stopped_in;
    }
    block(creature).put(Feature {
        manual: old.manual,
        text: old.text,
        ..regeneration.feature()
    });
    Ok(())
}

fn pool(name: &str, max: u8) -> Pool {
    Pool {
        name: name.into(),
        count: max.into(),
        max: Some(max.into()),
        refill: None,
    }
}

fn uses_in_words(creature: &Creature, name: &str, max: u8) -> String {
    format!("{}/{max}", creature.what_is_left_of(pool(name, max)).count)
}

/// Reads `N` or `N/MAX` into a pool. Returns its maximum, which N alone can only raise.
fn set_uses(creature: &mut Creature, name: &str, old_max: u8, typed: &str) -> Result<u8, Refusal> {
    let mut figures = typed.splitn(2, '/');
    let left: u8 = figure("the uses left", figures.next().unwrap_or_default(), 0..=99)?;
    let max = match figures.next() {
        Some(max) => figure("the maximum", max, left..=99)?,
        None => old_max.max(left),
    };
    creature.set_count(&pool(name, max), left.into());
    Ok(max)
}

/// It is the maximum where the creature now is that changes.
fn set_legendary_actions(
    creature: &mut Creature,
    typed: &str,
    _: Context<Dnd5e>,
) -> Result<(), Refusal> {
    let old_max = creature.sheet.legendary_actions();
    let max = set_uses(creature, LEGENDARY_ACTIONS, old_max, typed)?;
    let is_in_lair = creature.sheet.in_lair;
    let block = block(creature);
    match (max, is_in_lair && block.legendary_actions_in_lair > 0) {
        (0, _) => (block.legendary_actions, block.legendary_actions_in_lair) = (0, 0),
        (_, true) => block.legendary_actions_in_lair = max,
        (_, false) => block.legendary_actions = max,
    }
    Ok(())
}

fn legendary_resistances(creature: &Creature) -> u8 {
    let feature = creature.sheet.block.feature(LEGENDARY_RESISTANCE);
    let limit = feature
        .filter(|feature| feature.is_automated())
        .and_then(|feature| creature.sheet.limit_of(feature));
    limit.map_or(0, Limit::uses)
}

fn set_legendary_resistance(
    creature: &mut Creature,
    typed: &str,
    _: Context<Dnd5e>,
) -> Result<(), Refusal> {
    let max = set_uses(
        creature,
        LEGENDARY_RESISTANCE,
        legendary_resistances(creature),
        typed,
    )?;
    let Some(feature) = ready_made::named(LEGENDARY_RESISTANCE) else {
        return Ok(());
    };
    set_has(creature, &feature, max > 0);
    let is_in_lair = creature.sheet.in_lair;
    for held in &mut block(creature).features {
        if held.name == feature.name && max > 0 {
            match &mut held.uses_in_lair {
                Some(uses) if is_in_lair => *uses = max,
                _ => held.limit = Some(Limit::PerDay(max)),
            }
        }
    }
    Ok(())
}

/// Legendary Resistance has a field of its own.
fn limited(creature: &Creature) -> impl Iterator<Item = (&Feature, Pool)> {
    let features = creature.sheet.block.features.iter();
    let actions = features.filter(|feature| feature.name != *LEGENDARY_RESISTANCE);
    actions.filter_map(|feature| Some((feature, feature.own_pool()?)))
}

fn spent_words(creature: &Creature) -> String {
    let mut names = Vec::new();
    for (_, full) in limited(creature).filter(|(feature, _)| feature.pool.is_none()) {
        let spent = full.count - creature.what_is_left_of(full.clone()).count;
        names.extend((0..spent).map(|_| full.name.to_string()));
    }
    names.join(",")
}

fn set_spent(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    let by_name = || limited(creature).map(|(feature, pool)| (&feature.name, pool));
    let used = items(typed).map(|item| pick("limited action", item, by_name()));
    let used: Vec<Pool> = used.collect::<Result<_, _>>()?;
    let pools: Vec<Pool> = limited(creature).map(|(_, pool)| pool).collect();
    for pool in pools {
        let uses = used.iter().filter(|each| each.name == pool.name).count();
        let left = pool
            .count
            .saturating_sub(uses.try_into().unwrap_or(u32::MAX));
        creature.set_count(&pool, left);
    }
    Ok(())
}
