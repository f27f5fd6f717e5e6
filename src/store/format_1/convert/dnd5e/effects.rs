//! Format 1's one list of effects, sorted into steps, modifiers and endings.

use crate::content::dnd5e::standard_conditions;
use crate::model::dnd5e::{
    ConditionRule, ConditionTable, Effects, Ending, House, Modifier, ResolveRow, Step,
};
use crate::store::format_1::shapes::dnd5e::{self as old, Effect};
use crate::words::Slug;

enum Sorted {
    Step(Step),
    Modifier(Modifier),
    Ending(Ending),
    /// It is now a field of the condition.
    Elsewhere,
}

pub fn effects(old: &[Effect]) -> Effects {
    let mut effects = Effects::default();
    for effect in old {
        match sorted(effect.clone()) {
            Sorted::Step(step) => effects.steps.push(step),
            Sorted::Modifier(modifier) => effects.modifiers.push(modifier),
            Sorted::Ending(ending) => effects.endings.push(ending),
            Sorted::Elsewhere => {}
        }
    }
    effects
}

fn sorted(old: Effect) -> Sorted {
    match old {
        Effect::Brings(condition) => Sorted::Modifier(Modifier::Brings(condition)),
        Effect::Exhaustion => Sorted::Modifier(Modifier::Exhaustion),
        Effect::Ac(change) => Sorted::Modifier(Modifier::Ac(change)),
        Effect::Speed(change) => Sorted::Modifier(Modifier::Speed(change)),
        Effect::HalvesMaxHp => Sorted::Modifier(Modifier::HalvesMaxHp),
        Effect::Adds(roll, dice) => Sorted::Modifier(Modifier::Adds(roll, dice.into())),
        Effect::Advantage(roll) => Sorted::Modifier(Modifier::Advantage(roll)),
        Effect::Disadvantage(roll) => Sorted::Modifier(Modifier::Disadvantage(roll)),
        Effect::Fails(roll) => Sorted::Modifier(Modifier::Fails(roll)),
        Effect::Helpless => Sorted::Modifier(Modifier::Helpless),
        Effect::NoActions => Sorted::Modifier(Modifier::NoActions),
        Effect::Resists(kind) => Sorted::Modifier(Modifier::Resists(kind)),
        Effect::ResistsAll => Sorted::Modifier(Modifier::ResistsAll),
        Effect::ImmuneTo(condition) => Sorted::Modifier(Modifier::ImmuneTo(condition)),
        Effect::ImmuneToDamage(kind) => Sorted::Modifier(Modifier::ImmuneToDamage(kind)),
        Effect::Unwilling => Sorted::Modifier(Modifier::Unwilling),
        Effect::Reminder(text) => Sorted::Modifier(Modifier::Reminder(text)),
        Effect::LosesTurn => Sorted::Modifier(Modifier::LosesTurn),
        Effect::SparesSource => Sorted::Modifier(Modifier::SparesSource),

        Effect::UntilHealed => Sorted::Ending(Ending::UntilHealed),
        Effect::UntilInitiative => Sorted::Ending(Ending::UntilInitiative),
        Effect::NeedsWits => Sorted::Ending(Ending::NeedsWits),
        Effect::EndsWithSource => Sorted::Ending(Ending::EndsWithSource),
        Effect::EndsOnSave(ability, dc) => Sorted::Ending(Ending::EndsOnSave(ability, dc)),
        Effect::Magical => Sorted::Ending(Ending::Magical),
        Effect::Escape(dc) => Sorted::Ending(Ending::Escape(dc)),

        Effect::Leaves(condition) => Sorted::Step(Step::Leaves(condition)),
        Effect::Replaces(condition) => Sorted::Step(Step::Replaces(condition)),
        Effect::HealsHalf => Sorted::Step(Step::HealsHalf),
        Effect::DropsToZero => Sorted::Step(Step::DropsToZero),
        Effect::DropsStable => Sorted::Step(Step::DropsStable),
        Effect::HpToTenth => Sorted::Step(Step::HpToTenth),
        Effect::Picks(count) => Sorted::Step(Step::Picks(count)),

        Effect::From(_) | Effect::TiedTo(_) => Sorted::Elsewhere,
    }
}

pub fn house(old: &old::House) -> House {
    let resolve_table = |rows: &Vec<old::ResolveRow>| rows.iter().map(resolve_row).collect();
    let resolve: Option<Vec<_>> = old.resolve.as_ref().map(resolve_table);
    let conditions = match &old.conditions {
        Some(own) => Some(condition_table(own)),
        None => resolve.as_deref().and_then(conditions_making_way_for),
    };
    House {
        resolve,
        conditions,
    }
}

/// A house result may have the name of a condition that has become standard since. The campaign
/// then gets its own table of conditions, without that one.
fn conditions_making_way_for(results: &[ResolveRow]) -> Option<ConditionTable> {
    let mut table = standard_conditions().ok()?;
    let is_taken =
        |rule: &ConditionRule| results.iter().any(|row| row.id() == Slug::new(&rule.name));
    let count = table.conditions.len();
    table.conditions.retain(|rule| !is_taken(rule));
    (table.conditions.len() < count).then_some(table)
}

fn resolve_row(old: &old::ResolveRow) -> ResolveRow {
    ResolveRow {
        d100: old.d100,
        group: old.group,
        name: old.name.clone(),
        line: old.line.clone(),
        effects: effects(&old.effects),
    }
}

fn condition_table(old: &old::ConditionTable) -> ConditionTable {
    let levels = |levels: &[Vec<Effect>]| levels.iter().map(|level| effects(level)).collect();
    ConditionTable {
        conditions: old.conditions.iter().map(condition_rule).collect(),
        exhaustion: levels(&old.exhaustion),
        exhaustion_in_2014: levels(&old.exhaustion_in_2014),
    }
}

fn condition_rule(old: &old::ConditionRule) -> ConditionRule {
    ConditionRule {
        name: old.name.clone(),
        effects: effects(&old.effects),
        in_2014: old.in_2014.as_deref().map(effects),
        helpful: old.helpful,
        lasts: old.lasts,
        lasts_in_2014: None,
    }
}
