//! What a condition is worth to its bearer, in hit points. A harmful one is worth less than 0.

use super::keeping::is_ended_by;
use super::worth::{Appraiser, mean, plain_damage};
use crate::model::dnd5e::{Change, Effects, Ending, Event, Give, Lasts, Modifier, Roll, Trigger};
use crate::rules::dnd5e::InEffect;
use crate::words::Slug;

/// The rounds for which something that lasts is taken to matter.
pub const ROUNDS_TO_COME: f64 = 2.5;
/// Likewise, if a save in each round can end it.
const ROUNDS_UNTIL_A_SAVE: f64 = 1.5;
/// Likewise, if one roll uses it up, or any damage ends it.
const ROUNDS_UNTIL_USED: f64 = 0.6;
/// Conditions may bring each other in a house table.
const DEEPEST: u8 = 3;

pub fn of_condition(appraiser: Appraiser, give: &Give, bearer: &InEffect) -> f64 {
    let is_too_big = give
        .up_to
        .is_some_and(|most| bearer.creature.sheet.size > most);
    let is_down = bearer.creature.sheet.hp == 0;
    // To be rid of an enemy for a while wins no fight that must go on to its end.
    let is_away = |modifier: &Modifier| matches!(modifier, Modifier::Away(_));
    let only_delays = give.effects.modifiers.iter().any(is_away);
    if is_too_big || is_down || only_delays || cannot_gain(bearer, &give.condition) {
        return 0.0;
    }
    let weigher = Weigher { appraiser, bearer };
    let each_round = weigher.by_its_rule(&give.condition, 0) + weigher.in_a_round(&give.effects, 0);
    each_round * rounds_of(give)
}

/// For what the caster of a spell has while that lasts.
pub fn of_keeping(appraiser: Appraiser, effects: &Effects) -> f64 {
    let bearer = appraiser.user;
    Weigher { appraiser, bearer }.in_a_round(effects, 0) * ROUNDS_TO_COME
}

/// The damage that some triggers add to their owner's hits, in one round.
pub fn extra_damage(triggers: &[Trigger]) -> f64 {
    let added = |trigger: &Trigger| match &trigger.change {
        Some(Change::ExtraDamage(steps)) => plain_damage(steps),
        Some(Change::ExtraDice(dice, _)) => mean(dice),
        _ => 0.0,
    };
    triggers.iter().map(added).sum()
}

fn cannot_gain(bearer: &InEffect, condition: &Slug) -> bool {
    bearer.has(condition) || bearer.is_immune_to(condition)
}

fn rounds_of(give: &Give) -> f64 {
    let effects = &give.effects;
    let ends_it_on = |event| is_ended_by(effects, event);
    let has_ending = |is_it: fn(&Ending) -> bool| effects.endings.iter().any(is_it);
    let is_brief = !matches!(give.lasts, None | Some(Lasts::Rounds(2..)));
    if has_ending(|it| matches!(it, Ending::UsedUp(_))) || ends_it_on(Event::TakesDamage) {
        ROUNDS_UNTIL_USED
    } else if give.condition == *"prone" {
        // It gets up again.
        ROUNDS_UNTIL_USED
    } else if is_brief {
        1.0
    } else if give.repeats || has_ending(Ending::is_a_save) || ends_it_on(Event::TurnEnds) {
        ROUNDS_UNTIL_A_SAVE
    } else {
        ROUNDS_TO_COME
    }
}

#[derive(Clone, Copy)]
struct Weigher<'a> {
    appraiser: Appraiser<'a>,
    bearer: &'a InEffect<'a>,
}

impl Weigher<'_> {
    fn by_its_rule(self, condition: &Slug, depth: u8) -> f64 {
        match self.appraiser.content.condition(condition) {
            Some(rule) if depth < DEEPEST && !cannot_gain(self.bearer, condition) => {
                self.in_a_round(rule.effects_in(self.appraiser.edition), depth + 1)
            }
            _ => 0.0,
        }
    }

    fn in_a_round(self, effects: &Effects, depth: u8) -> f64 {
        let mut worth = extra_damage(&effects.triggers);
        let mut turns = 0.0;
        for modifier in &effects.modifiers {
            match modifier {
                Modifier::Brings(other) => worth += self.by_its_rule(other, depth),
                _ => turns += share_of_a_turn(modifier),
            }
        }
        for trigger in &effects.triggers {
            match (trigger.on, &trigger.change) {
                (Event::Misses, Some(Change::AddsToRoll(_))) => turns += 0.1,
                (Event::TurnStarts | Event::TurnEnds, None)
                | (Event::SourceTurnStarts | Event::SourceTurnEnds, None) => {
                    worth -= plain_damage(&trigger.steps);
                }
                _ => {}
            }
        }
        // One that cannot act has nothing more to lose.
        let states = &self.bearer.states;
        if turns != 0.0 && states.cannot_act.or(states.does_not_fight).is_none() {
            worth += turns * self.appraiser.plans.threat_of(self.bearer.creature);
        }
        worth
    }
}

/// What a modifier is worth in each round, as a share of what its bearer does in one turn.
fn share_of_a_turn(modifier: &Modifier) -> f64 {
    const ONE_ON_A_D20: f64 = 0.07;
    const ADVANTAGE: f64 = 0.3;
    let weight = |roll: &Roll| match roll {
        Roll::Attacks => 1.0,
        Roll::AttacksOnIt => -0.7,
        Roll::NearAttacksOnIt => -0.5,
        Roll::AttacksOnOthers | Roll::Saves => 0.2,
        _ => 0.0,
    };
    match modifier {
        Modifier::NoActions
        | Modifier::LosesTurn
        | Modifier::OnlyReactions
        | Modifier::DoesNotFight(_) => -1.0,
        Modifier::DealsHalf => -0.5,
        Modifier::Helpless => -0.3,
        Modifier::Exhaustion => -2.0 * ONE_ON_A_D20,
        Modifier::Advantage(roll) => ADVANTAGE * weight(roll),
        Modifier::Disadvantage(roll) => -ADVANTAGE * weight(roll),
        Modifier::Adds(Roll::Damage, amount) => 0.1 * mean(amount),
        Modifier::Adds(roll, amount) => ONE_ON_A_D20 * mean(amount) * weight(roll),
        Modifier::Ac(change) => -ONE_ON_A_D20 * f64::from(*change) * weight(&Roll::AttacksOnIt),
        Modifier::Resists(_) => 0.08,
        Modifier::ResistsAll => 0.3,
        Modifier::Duplicates(_) => 0.25,
        Modifier::When(_, inner) => share_of_a_turn(inner),
        _ => 0.0,
    }
}
