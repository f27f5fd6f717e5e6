//! Healing, dying and death.

use super::conditions::leave_with;
use super::{Cx, d20};
use crate::dice::Dice;
use crate::limits;
use crate::model::dnd5e::{Condition, Creature, Edition, Effect, HitPoints, Kind, Life, Roll};
use crate::model::{CreatureId, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::conditions::{attach, end_where};
use crate::words::{counted, refuse};

const DEATH_SAVE_DC: i64 = 10;

pub fn makes_death_saves(creature: &Creature) -> bool {
    creature.sheet.death_saves.unwrap_or(creature.is_pc())
}

pub fn dies_at_zero(creature: &Creature) -> bool {
    !makes_death_saves(creature)
        && !creature
            .sheet
            .block
            .regeneration
            .as_ref()
            .is_some_and(|regeneration| regeneration.at_zero)
}

/// For one that arrives with hit dice and no HP, and by option for any monster.
pub(super) fn roll_hit_points(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let is_rolled = creature.sheet.is_falling()
        || (cx.campaign.options.game.hp == HitPoints::Rolled && !creature.is_pc());
    if let Some(dice) = creature.sheet.block.hit_dice.as_ref().filter(|_| is_rolled) {
        let rolled = cx.throw(who, Kind::Healing, dice)?;
        let (hp, sheet) = (
            rolled.total.clamp(1, limits::AMOUNT.into()) as u32,
            cx.sheet(who)?,
        );
        (sheet.hp, sheet.max_hp) = (hp, hp);
        cx.say(format!("{}: HP {} = {hp}", creature.name, rolled.working));
    }
    Ok(())
}

pub(super) fn heal(cx: &mut Cx, targets: &[CreatureId], amount: &Dice) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    let amount = cx.amount(Kind::Healing, first, "Healing", amount)?;
    targets.into_iter().try_for_each(|who| {
        remind_if_unwilling(cx, who)?;
        regain(cx, who, amount)
    })
}

pub(super) fn regain(cx: &mut Cx, who: CreatureId, amount: u32) -> Flow {
    let creature = cx.get(who)?;
    let hp = creature
        .sheet
        .hp
        .saturating_add(amount)
        .min(cx.in_effect(&creature).max_hp());
    cx.tell(
        Tone::Good,
        format!(
            "{} regains {}: {} → {hp}",
            creature.name,
            hp.saturating_sub(creature.sheet.hp),
            creature.sheet.hp
        ),
    );
    if amount > 0 {
        end_where(cx, who, |held| held.effects.contains(&Effect::UntilHealed))?;
        set_hp(cx, who, hp)?;
    }
    Ok(())
}

/// Sets HP above 0, which wakes a creature that was down.
pub(super) fn set_hp(cx: &mut Cx, who: CreatureId, hp: u32) -> Flow {
    let sheet = cx.sheet(who)?;
    sheet.hp = hp;
    if std::mem::take(&mut sheet.life).is_down() {
        cx.turn(who, TurningPoint::Rises, format!("{} wakes", cx.name(who)));
    }
    Ok(())
}

pub(super) fn grant_temp(cx: &mut Cx, targets: &[CreatureId], amount: &Dice) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    let amount = cx.amount(Kind::Healing, first, "Temporary HP", amount)?;
    for who in targets {
        remind_if_unwilling(cx, who)?;
        let (name, sheet) = (cx.name(who), cx.sheet(who)?);
        let had = sheet.temp_hp;
        sheet.temp_hp = had.max(amount);
        match had > amount {
            true => cx.say(format!(
                "{name} keeps {had} temporary HP, which beats {amount}"
            )),
            false => cx.tell(Tone::Good, format!("{name} has {amount} temporary HP")),
        }
    }
    Ok(())
}

pub(super) fn remind_if_unwilling(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    if let Some(condition) = cx.in_effect(&creature).source_of(&Effect::Unwilling) {
        cx.tell(
            Tone::Bad,
            format!(
                "{} is {condition}: never a willing target. Undo if this needed one",
                creature.name
            ),
        );
    }
    Ok(())
}

pub(super) fn fall_unconscious(cx: &mut Cx, who: CreatureId) -> Flow {
    let sheet = cx.sheet(who)?;
    (sheet.hp, sheet.life) = (0, Life::FALLEN);
    Ok(())
}

pub(super) fn knock_out(cx: &mut Cx, who: CreatureId) -> Flow {
    let (hp, life) = match cx.campaign.options.game.edition {
        Edition::Of2024 => (1, Life::Up),
        Edition::Of2014 => (0, Life::Stable),
    };
    let sheet = cx.sheet(who)?;
    (sheet.hp, sheet.life) = (hp, life);
    if life == Life::Up {
        attach(
            cx,
            who,
            &Condition {
                effects: vec![Effect::UntilHealed],
                ..Condition::new("unconscious")
            },
            None,
        )?;
    }
    cx.turn(
        who,
        TurningPoint::Falls,
        format!("{} is knocked out: Unconscious, at {hp} HP", cx.name(who)),
    );
    Ok(())
}

pub(super) fn die(cx: &mut Cx, who: CreatureId, cause: &str) -> Flow {
    let sheet = cx.sheet(who)?;
    (sheet.hp, sheet.temp_hp, sheet.life) = (0, 0, Life::Dead);
    let lairs = cx.campaign.roster.ids(|row| row.sheet.lair_of == Some(who));
    if !lairs.is_empty() {
        cx.queue(crate::model::Action::Remove(lairs));
    }
    cx.turn(
        who,
        TurningPoint::Dies,
        format!(
            "{} dies{}{cause}",
            cx.name(who),
            if cause.is_empty() { "" } else { ": " }
        ),
    );
    Ok(())
}

pub(super) fn fail_death_saves(cx: &mut Cx, who: CreatureId, count: u8) -> Flow {
    let sheet = cx.sheet(who)?;
    let (successes, failures) = sheet.life.death_saves();
    let failures = failures.saturating_add(count);
    if failures >= 3 {
        return die(cx, who, "three failed death saves");
    }
    sheet.life = Life::Dying {
        successes,
        failures,
    };
    cx.tell(
        Tone::Bad,
        format!(
            "{} has failed {}",
            cx.name(who),
            counted(failures, "death save")
        ),
    );
    Ok(())
}

pub(super) fn death_save(cx: &mut Cx, who: CreatureId) -> Flow {
    // Only an edit of the file leaves a creature on its feet at 0 HP until its turn.
    match cx.get(who)? {
        creature if !creature.sheet.is_falling() => {}
        creature if dies_at_zero(&creature) => die(cx, who, "")?,
        _ => fall_unconscious(cx, who)?,
    }
    let creature = cx.get(who)?;
    let (
        Life::Dying {
            successes,
            failures,
        },
        true,
    ) = (creature.sheet.life, makes_death_saves(&creature))
    else {
        return Ok(());
    };
    let test = cx.in_effect(&creature).on(Roll::DeathSaves).test(
        None,
        &Dice::default(),
        Some(DEATH_SAVE_DC),
    );
    let question = d20::question(
        Kind::DeathSave,
        who,
        format!("{}: death save, DC {DEATH_SAVE_DC}", creature.name),
        &test,
    )
    .noting(format!("So far {successes} passed, {failures} failed"));
    let thrown = d20::roll(cx, &question, &test)?;
    cx.say(format!("{}: {}", question.title, thrown.working));
    match (thrown.natural, thrown.passed) {
        (Some(20), _) => regain(cx, who, 1),
        (Some(1), _) => fail_death_saves(cx, who, 2),
        (_, false) => fail_death_saves(cx, who, 1),
        (_, true) if successes >= 2 => stabilize(cx, who),
        (_, true) => {
            cx.sheet(who)?.life = Life::Dying {
                successes: successes + 1,
                failures,
            };
            cx.tell(
                Tone::Good,
                format!(
                    "{} has passed {}",
                    creature.name,
                    counted(successes + 1, "death save")
                ),
            );
            Ok(())
        }
    }
}

pub(super) fn stabilize(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    if creature.sheet.hp > 0 || creature.sheet.life == Life::Stable {
        refuse!("{} is not dying", creature.name);
    }
    cx.sheet(who)?.life = Life::Stable;
    cx.tell(Tone::Good, format!("{} is stable", creature.name));
    Ok(())
}

pub(super) fn revive(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    if !creature.sheet.is_dead() {
        refuse!("{} is not dead; `heal` wakes the dying", creature.name);
    }
    let edition = cx.campaign.options.game.edition;
    let survivable = cx.content.exhaustion(edition).len();
    let fatal_levels =
        usize::from(cx.in_effect(&creature).exhaustion).saturating_sub(survivable) as u8;
    let levels_lost = match edition {
        Edition::Of2024 => fatal_levels.max(1),
        Edition::Of2014 => fatal_levels,
    };
    let before = creature.sheet.exhaustion;
    let after = before.saturating_sub(levels_lost);
    let sheet = cx.sheet(who)?;
    sheet.hp = 1;
    sheet.life = Life::Up;
    sheet.exhaustion = after;
    let exhaustion = if after < before {
        format!(", Exhaustion {before} → {after}")
    } else {
        String::new()
    };
    cx.turn(
        who,
        TurningPoint::Rises,
        format!("{} lives again, at 1 HP{exhaustion}", creature.name),
    );
    Ok(())
}

/// What holds however a creature got here: by a rule, by `set`, or by a change of edition.
pub(super) fn settle(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    if creature.sheet.is_dead() {
        return Ok(());
    }
    if usize::from(in_effect.exhaustion)
        > cx.content
            .exhaustion(cx.campaign.options.game.edition)
            .len()
    {
        return die(cx, who, &format!("Exhaustion {}", in_effect.exhaustion));
    }
    if creature.sheet.hp > in_effect.max_hp() {
        cx.sheet(who)?.hp = in_effect.max_hp();
        cx.say(format!(
            "{} is held to its HP maximum: {} → {}",
            creature.name,
            creature.sheet.hp,
            in_effect.max_hp()
        ));
    }
    for effect in in_effect.effects() {
        if let Effect::Leaves(id) = effect {
            leave_with(cx, who, id)?;
        }
    }
    Ok(())
}
