//! Healing and temporary HP.

use super::endings::{self, Moment};
use super::in_effect::States;
use super::life::set_hp;
use super::{Cx, InEffect};
use crate::dice::Dice;
use crate::model::dnd5e::{Action, Blow, Cure, Harm, Kind, Question, Shape};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::context::at_least_zero;
use crate::words::refuse;

impl<'a> InEffect<'a> {
    /// The name of what keeps such healing from it.
    pub(super) fn hindrance_to(&self, cure: Cure) -> Option<&'a str> {
        let needs_magic = self.states.heals_only_by_magic;
        self.states
            .cannot_heal
            .or(needs_magic.filter(|_| cure == Cure::Natural))
    }
}

pub(super) fn heal(
    cx: &mut Cx,
    targets: &[CreatureId],
    amount: &Dice,
    by: Option<CreatureId>,
    cure: Cure,
) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    if by.is_none() {
        must_help_someone(cx, &targets, "regain HP", |it| it.cannot_heal)?;
    }
    let most = at_least_zero(amount.max());
    let heals_most = |cx: &Cx, who| {
        cx.get(who)
            .is_ok_and(|it| cx.in_effect(&it).states.heals_most.is_some())
    };
    let rolled = match targets.iter().all(|&who| heals_most(cx, who)) {
        true => most,
        false => roll_help(cx, first, "Healing", amount, by)?,
    };
    for who in targets {
        if by != Some(who) {
            remind_if_unwilling(cx, who)?;
        }
        let amount = if heals_most(cx, who) { most } else { rolled };
        regain(cx, who, amount, cure)?;
    }
    Ok(())
}

/// Refuses help for one creature alone that a trait of its own always keeps from it.
fn must_help_someone(
    cx: &Cx,
    targets: &[CreatureId],
    help: &str,
    hindrance: for<'a> fn(&States<'a>) -> Option<&'a str>,
) -> Flow {
    let &[only] = targets else {
        return Ok(());
    };
    let creature = cx.get(only)?;
    match hindrance(&cx.in_effect(&creature).states) {
        Some(cause) if creature.sheet.block.feature(cause).is_some() => refuse!(
            "{} cannot {help}, because of {cause}; `set` overrules that",
            creature.name
        ),
        _ => Ok(()),
    }
}

/// `harm` is what has been dealt to it, before its defences. What the rest of the hit has
/// `left_over` past 0 HP comes off the healing, or one spark would undo any killing blow.
pub(super) fn absorb(cx: &mut Cx, target: &InEffect, harm: &[Harm], left_over: u32, blow: &Blow) {
    let who = target.creature.id;
    for &(name, kind) in &target.absorptions {
        let of_kind = harm.iter().find(|part| part.1 == Some(kind));
        let dealt = of_kind.map(|&part| if blow.half { part.halved() } else { part });
        let Some(dealt) = dealt.filter(|dealt| dealt.0 > left_over) else {
            continue;
        };
        let less = match left_over {
            0 => String::new(),
            _ => format!(", less the {left_over} damage left over"),
        };
        cx.say(format_args!(
            "{}'s {name}: the {dealt} heals it{less}",
            cx.name(who)
        ));
        cx.then(Action::Heal {
            targets: vec![who],
            amount: Dice::flat((dealt.0 - left_over).into()),
            by: Some(who),
            cure: Cure::Natural,
        });
    }
}

/// Whoever gives the help rolls it. With nobody, the GM does.
fn roll_help(
    cx: &mut Cx,
    first: CreatureId,
    what: &str,
    dice: &Dice,
    by: Option<CreatureId>,
) -> Flow<u32> {
    let Some(giver) = by
        .and_then(|by| cx.get(by).ok())
        .filter(|_| dice.has_dice())
    else {
        return cx.amount(Kind::Healing, first, what, dice);
    };
    let title = format!("{what} from {}: {dice}", giver.name);
    let question = Question::new(Kind::Healing, giver.id, title, Shape::Total(dice.clone()));
    let rolled = cx.total(&question, dice, true)?;
    cx.say(format_args!(
        "{what}: {} = {}",
        rolled.working, rolled.total
    ));
    Ok(at_least_zero(rolled.total))
}

pub(super) fn regain_half(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    regain(cx, who, cx.in_effect(&creature).max_hp() / 2, Cure::Natural)
}

pub(super) fn regain(cx: &mut Cx, who: CreatureId, amount: u32, cure: Cure) -> Flow {
    let creature = cx.get(who)?;
    if let Some(condition) = cx.in_effect(&creature).hindrance_to(cure) {
        cx.say(format_args!(
            "{} regains nothing, because of {condition}",
            creature.name
        ));
        return Ok(());
    }
    let hp = creature
        .sheet
        .hp
        .saturating_add(amount)
        .min(cx.in_effect(&creature).max_hp());
    cx.tell(
        Tone::Good,
        format_args!(
            "{} regains {}: {} → {hp}",
            creature.name,
            hp.saturating_sub(creature.sheet.hp),
            creature.sheet.hp
        ),
    );
    if amount > 0 {
        endings::end_at(cx, who, Moment::Healed(cure))?;
        set_hp(cx, who, hp)?;
    }
    Ok(())
}

pub(super) fn grant_temp(
    cx: &mut Cx,
    targets: &[CreatureId],
    amount: &Dice,
    by: Option<CreatureId>,
) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    if by.is_none() {
        must_help_someone(cx, &targets, "gain temporary HP", |it| it.gains_no_temp)?;
    }
    let amount = roll_help(cx, first, "Temporary HP", amount, by)?;
    for who in targets {
        let creature = cx.get(who)?;
        if let Some(cause) = cx.in_effect(&creature).states.gains_no_temp {
            cx.say(format_args!(
                "{} gains no temporary HP, because of {cause}",
                creature.name
            ));
            continue;
        }
        if by != Some(who) {
            remind_if_unwilling(cx, who)?;
        }
        let name = cx.name(who);
        let sheet = cx.sheet(who)?;
        let had = sheet.temp_hp;
        sheet.temp_hp = had.max(amount);
        match had > amount {
            true => cx.say(format_args!(
                "{name} keeps {had} temporary HP, which beats {amount}"
            )),
            false => cx.tell(Tone::Good, format_args!("{name} has {amount} temporary HP")),
        }
    }
    Ok(())
}

pub(super) fn remind_if_unwilling(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    if let Some(condition) = cx.in_effect(&creature).states.unwilling {
        cx.tell(
            Tone::Bad,
            format_args!(
                "{} is {condition}: never a willing target. Undo if this needed one",
                creature.name
            ),
        );
    }
    Ok(())
}
