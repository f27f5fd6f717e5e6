//! Falling, dying and death.

use super::predicates::Situation;
use super::second_chances::Attempt;
use super::{Cx, conditions, d20, healing, triggers};
use crate::dice::Dice;
use crate::limits;
use crate::model::dnd5e::{
    Condition, Creature, Cure, D20Test, Edition, Effects, Ending, Event, HitPoints, Kind, Life,
    Modifier, Roll,
};
use crate::model::{CreatureId, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::conditions::attach;
use crate::words::{counted, refuse};

const DEATH_SAVE_DC: i64 = 10;

pub fn makes_death_saves(creature: &Creature) -> bool {
    creature.sheet.death_saves.unwrap_or(creature.is_pc())
}

pub(super) fn is_awake_at_zero(creature: &Creature) -> bool {
    let mut conditions = creature.conditions.iter();
    conditions.any(|held| held.effects.modifiers.contains(&Modifier::AwakeAtZero))
}

pub(super) fn linger(cx: &mut Cx, who: CreatureId) -> Flow {
    cx.sheet(who)?.life = Life::Stable;
    let line = format!("{} is at 0 HP, but neither dead nor dying", cx.name(who));
    cx.turn(who, TurningPoint::Falls, line);
    Ok(())
}

/// For one that arrives with hit dice and no HP, and by option for any monster.
pub(super) fn roll_hit_points(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let is_rolled = creature.sheet.is_falling()
        || (cx.campaign.options.game.hp == HitPoints::Rolled && !creature.is_pc());
    if let Some(dice) = creature.sheet.block.hit_dice.as_ref().filter(|_| is_rolled) {
        let rolled = cx.throw(who, Kind::Healing, dice)?;
        let hp = rolled.total.clamp(1, limits::AMOUNT.into()) as u32;
        let sheet = cx.sheet(who)?;
        sheet.hp = hp;
        sheet.max_hp = hp;
        cx.say(format_args!(
            "{}: HP {} = {hp}",
            creature.name, rolled.working
        ));
    }
    Ok(())
}

/// Sets HP above 0, which wakes a creature that was down.
pub(super) fn set_hp(cx: &mut Cx, who: CreatureId, hp: u32) -> Flow {
    let sheet = cx.sheet(who)?;
    sheet.hp = hp;
    if std::mem::take(&mut sheet.life).is_down() {
        cx.turn(
            who,
            TurningPoint::Rises,
            format_args!("{} wakes", cx.name(who)),
        );
    }
    Ok(())
}

pub(super) fn set_hp_to_a_tenth(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let tenth = (cx.in_effect(&creature).max_hp() / 10).max(1);
    cx.say(format_args!(
        "{}: {} → {tenth}",
        creature.name, creature.sheet.hp
    ));
    cx.in_brief(who, format_args!("→ {tenth}"));
    set_hp(cx, who, tenth)
}

pub(super) fn stay_up(cx: &mut Cx, who: CreatureId, hp: u32) -> Flow {
    let creature = cx.get(who)?;
    if creature.sheet.hp > 0 {
        return Ok(());
    }
    let hp = hp.clamp(1, creature.sheet.max_hp.max(1));
    set_hp(cx, who, hp)?;
    cx.say(format_args!("{} stays up, at {hp} HP", creature.name));
    Ok(())
}

/// Drops a creature to 0 HP. That is no hit, so no save and no last stand follow.
pub(super) fn collapse(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let hp = creature.sheet.hp;
    if hp == 0 {
        return Ok(());
    }
    if cx.in_effect(&creature).dies_at_zero() {
        return die(cx, who, "");
    }
    fall_unconscious(cx, who)?;
    let line = format!(
        "{} falls Unconscious, and is dying: {hp} → 0",
        creature.name
    );
    cx.turn(who, TurningPoint::Falls, line);
    cx.in_brief(who, "→ 0, dying");
    Ok(())
}

pub(super) fn collapse_stable(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let sheet = cx.sheet(who)?;
    sheet.hp = 0;
    sheet.life = Life::Stable;
    let line = format!(
        "{} is Unconscious, and stable: {} → 0",
        creature.name, creature.sheet.hp
    );
    cx.turn(who, TurningPoint::Falls, line);
    Ok(())
}

pub(super) fn fall_unconscious(cx: &mut Cx, who: CreatureId) -> Flow {
    let sheet = cx.sheet(who)?;
    sheet.hp = 0;
    sheet.life = Life::FALLEN;
    Ok(())
}

pub(super) fn knock_out(cx: &mut Cx, who: CreatureId) -> Flow {
    let edition = cx.table().edition;
    let sheet = cx.sheet(who)?;
    match edition {
        Edition::Of2024 => sheet.hp = 1,
        Edition::Of2014 => sheet.life = Life::Stable,
    }
    let creature = cx.get(who)?;
    let line = format!(
        "{} is knocked out: Unconscious, at {} HP",
        creature.name, creature.sheet.hp
    );
    cx.turn(who, TurningPoint::Falls, line);
    if edition == Edition::Of2024 {
        let unconscious = Condition {
            serial: cx.campaign.next_serial(),
            effects: Effects::ending(Ending::UntilHealed),
            ..Condition::new("unconscious")
        };
        attach(cx, who, &unconscious, None)?;
        conditions::take_effect(cx, &cx.in_effect(&creature), &unconscious)?;
    }
    Ok(())
}

pub(super) fn die(cx: &mut Cx, who: CreatureId, cause: &str) -> Flow {
    let sheet = cx.sheet(who)?;
    sheet.hp = 0;
    sheet.temp_hp = 0;
    sheet.life = Life::Dead;
    // A spell that was on nobody else is over.
    for tie in cx.get(who)?.conditions.iter().filter_map(|held| held.tie) {
        cx.recheck(tie.caster);
    }
    let lairs = cx.campaign.roster.ids(|row| row.sheet.lair_of == Some(who));
    if !lairs.is_empty() {
        cx.queue(crate::model::Action::Remove(lairs));
    }
    let line = match cause {
        "" => cx.words(format_args!("{} dies", cx.name(who))),
        cause => cx.words(format_args!("{} dies: {cause}", cx.name(who))),
    };
    cx.turn(who, TurningPoint::Dies, line);
    triggers::set_off_for(cx, who, Event::Dies)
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
        format_args!(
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
        creature if cx.in_effect(&creature).dies_at_zero() => die(cx, who, "")?,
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
        cx.words(format_args!(
            "{}: death save, DC {DEATH_SAVE_DC}",
            creature.name
        )),
        &test,
    )
    .noting(cx.words(format_args!("So far {successes} passed, {failures} failed")));
    let result = d20::roll(cx, &question, &test)?;
    cx.say(format_args!("{}: {}", question.title, result.working));
    // Nothing that is added to a natural 1 can help.
    let test = D20Test {
        naturals: true,
        ..test
    };
    let mut attempt = Attempt {
        question,
        test,
        result,
    };
    attempt.improve_save(cx, Roll::DeathSaves, Situation::default())?;
    // For one that cannot regain HP, a 20 is a success like any other.
    let hindrance = cx.in_effect(&creature).hindrance_to(Cure::Natural);
    match (attempt.result.natural, attempt.result.passed) {
        (Some(20), _) if hindrance.is_none() => healing::regain(cx, who, 1, Cure::Natural),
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
                format_args!(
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
    cx.tell(Tone::Good, format_args!("{} is stable", creature.name));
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
        format_args!("{} lives again, at 1 HP{exhaustion}", creature.name),
    );
    Ok(())
}

/// What holds however a creature got here: by a rule, by `set`, or by a change of edition.
pub(super) fn settle(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    let raised_by = in_effect.max_hp().saturating_sub(creature.sheet.max_hp);
    if raised_by != creature.sheet.max_hp_raised_by {
        cx.sheet(who)?.max_hp_raised_by = raised_by;
    }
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
        cx.say(format_args!(
            "{} is held to its HP maximum: {} → {}",
            creature.name,
            creature.sheet.hp,
            in_effect.max_hp()
        ));
    }
    Ok(())
}
