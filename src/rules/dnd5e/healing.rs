//! Healing and temporary HP.

use super::Cx;
use super::endings::{self, Moment};
use super::life::set_hp;
use crate::dice::Dice;
use crate::model::dnd5e::{Kind, Question, Shape};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::context::at_least_zero;

pub(super) fn heal(
    cx: &mut Cx,
    targets: &[CreatureId],
    amount: &Dice,
    by: Option<CreatureId>,
) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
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
        regain(cx, who, amount)?;
    }
    Ok(())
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
    regain(cx, who, cx.in_effect(&creature).max_hp() / 2)
}

pub(super) fn regain(cx: &mut Cx, who: CreatureId, amount: u32) -> Flow {
    let creature = cx.get(who)?;
    if let Some(condition) = cx.in_effect(&creature).states.cannot_heal {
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
        endings::end_at(cx, who, Moment::HealedOrRested)?;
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
    let amount = roll_help(cx, first, "Temporary HP", amount, by)?;
    for who in targets {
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
