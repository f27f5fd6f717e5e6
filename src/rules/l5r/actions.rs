//! The actions of a conflict: Strike, Guard, Calming Breath, first aid and treatment.

use super::check::{self, Check};
use super::conditions;
use super::{Cx, Standing, damage, duel, strife};
use crate::model::l5r::{Action, Aim, Approach, Checks, Condition, Creature, Critical, Damage, Effect, Quality};
use crate::model::l5r::{Severity, Sheet, Skill, Strike, Weapon, Wear};
use crate::model::{CreatureId, Duration, Kind, Timer, Tone, Turn};
use crate::rules::Flow;
use crate::rules::conditions::{end_where, gain};
use crate::words::{Refusal, Slug, counted, refuse};

const BANDAGED: &str = "bandaged";

pub(super) fn can_act(standing: &Standing, with_check: bool) -> Result<(), Refusal> {
    let Creature { name, tag, .. } = standing.creature;
    match standing.source_of(&Effect::Senseless) {
        Some(condition) => refuse!("{name} is {condition} and cannot act; `wake`, `clear` or `undo` overrules that"),
        None if (with_check && standing.is_incapacitated()) || standing.creature.sheet.is_defeated() => {
            refuse!(
                "{name} is Incapacitated, and takes no action that needs a check; `heal` or `set {tag} fatigue=N` overrules that"
            )
        }
        None => Ok(()),
    }
}

/// What follows any action: it is remembered for the end of the turn, and Burning takes its toll.
pub(super) fn acted(cx: &mut Cx, who: CreatureId, kinds: &[Checks]) -> Flow {
    let creature = cx.get(who)?;
    if cx.campaign.fight.turn == Some(who) {
        cx.sheet(who)?.acted.extend(kinds.iter().filter(|kind| !creature.sheet.acted.contains(kind)));
    }
    for effect in Standing::of(cx.content, &creature).effects() {
        if let Effect::Burns { strife, damage, deadliness } = *effect {
            cx.afterwards(Action::Burn { who, strife, damage, deadliness });
        }
    }
    Ok(())
}

pub(super) fn burn(cx: &mut Cx, who: CreatureId, strife: u16, amount: u16, deadliness: Severity) -> Flow {
    // The action may have been to put it out.
    let burns = |creature: &Creature| {
        Standing::of(cx.content, creature).effects().any(|effect| matches!(effect, Effect::Burns { .. }))
    };
    if cx.living(who).is_ok_and(|creature| burns(&creature)) {
        cx.tell(Tone::Bad, format!("{} is Burning, and takes {strife} strife and {amount} damage", cx.name(who)));
        strife::gain(cx, who, strife)?;
        damage::pass_armor(cx, who, amount, deadliness)?;
    }
    Ok(())
}

/// An action with a check, of one kind.
fn attempt(cx: &mut Cx, mut check: Check, kind: Checks) -> Flow<check::Outcome> {
    can_act(&Standing::of(cx.content, &*cx.living(check.who)?), true)?;
    check.approach.kinds.push(kind);
    let outcome = check::make(cx, &mut check)?;
    acted(cx, check.who, &check.approach.kinds).map(|()| outcome)
}

/// Any other check. It is an action unless it resists hardship, or comes in another's turn.
pub(super) fn other(cx: &mut Cx, who: CreatureId, skill: Skill, tn: u8, approach: &Approach) -> Flow {
    let creature = cx.living(who)?;
    let standing = Standing::of(cx.content, &creature);
    if approach.kinds.iter().any(|kind| ![Checks::Hardship, Checks::Scrutiny].contains(kind)) {
        can_act(&standing, true)?;
    }
    if let Some(condition) =
        standing.source_of(&Effect::FixedStance).filter(|_| approach.kinds.contains(&Checks::Movement))
    {
        refuse!("{} is {condition}, and takes no Movement action; `clear` overrules that", creature.name);
    }
    let title = format!("{} makes a check", creature.name);
    check::make(cx, &mut Check { aim: Aim::Bonus, ..Check::new(who, Kind::Check, title, skill, tn, approach) })?;
    let is_action =
        !approach.kinds.contains(&Checks::Hardship) && cx.campaign.fight.turn.is_none_or(|turn| turn == who);
    if is_action { acted(cx, who, &approach.kinds) } else { Ok(()) }
}

/// The one named, else the first that can be used, else a fist.
fn wielded(cx: &Cx, attacker: &Creature, named: Option<&Slug>) -> Result<Weapon, Refusal> {
    let unarmed = cx.content.equipment.weapons.iter().filter(|weapon| weapon.skill == Skill::Unarmed);
    let mut held = attacker.sheet.weapons.iter().chain(unarmed).filter(|weapon| weapon.wear != Wear::Destroyed);
    match held.find(|weapon| named.is_none_or(|named| weapon.id() == *named)) {
        Some(weapon) => Ok(weapon.gripped(attacker.sheet.grip)),
        None => refuse!("that weapon is Destroyed; `set {} destroyed=none` mends it", attacker.tag),
    }
}

pub(super) fn strike(
    cx: &mut Cx,
    &Strike { by, target, ref weapon, ref approach, as_squad, finishing }: &Strike,
) -> Flow {
    let (attacker, defender) = (cx.living(by)?, cx.living(target)?);
    let weapon = wielded(cx, &attacker, weapon.as_ref())?;
    let mut approach = Approach { target: Some(target), ..approach.clone() };
    if as_squad {
        let is_mate = |other: &Creature| other.id != by && other.squad.is_some() && other.squad == attacker.squad;
        let helpers =
            cx.campaign.roster.ids(|other| is_mate(other) && can_act(&Standing::of(cx.content, other), true).is_ok());
        let count = helpers.len().min(Sheet::MOST_RANKS.into()) as u8;
        cx.say(format!("{} has {}", attacker.name, counted(count, "helper")));
        // Those whose turns are still to come have had their action.
        for helper in helpers {
            if cx.campaign.fight.is_on() && cx.campaign.roster.place(helper) > cx.campaign.roster.place(by) {
                cx.sheet(helper)?.acted = vec![Checks::Attack];
            }
        }
        if count == 0 {
            refuse!("{} has no squad left to help it; minions added together with xN are one", attacker.name);
        }
        *if attacker.sheet.ranks(weapon.skill) > 0 {
            &mut approach.skilled_help
        } else {
            &mut approach.unskilled_help
        } += count;
    }
    let title = format!(
        "{} {} {}, {}",
        attacker.name,
        if finishing { "finishes" } else { "strikes" },
        defender.name,
        weapon.name
    );
    let check = Check {
        aim: if finishing { Aim::Bonus } else { Aim::Critical },
        weapon: Some(weapon.clone()),
        ..Check::new(by, Kind::Strike, title, weapon.skill, 2, &approach)
    };
    let outcome = attempt(cx, check, Checks::Attack)?;
    let Some(bonus) = outcome.bonus else { return Ok(()) };

    let (bought, razor_edged) = (outcome.bought, weapon.qualities.contains(&Quality::RazorEdged));
    let deadliness = Severity(weapon.deadliness.into()).changed(bought.deadliness.into());
    let critical =
        |severity| Action::Critical { who: target, critical: Critical { severity, razor_edged, by: Some(by) } };
    if finishing {
        cx.tell(Tone::Bad, format!("A finishing blow: twice deadliness {deadliness}, and {bonus} bonus"));
        cx.then(critical(deadliness.changed(i32::from(deadliness.0) + i32::from(bonus))));
        return Ok(());
    }
    if bought.critical {
        cx.then(critical(deadliness));
    }
    let damage = Damage {
        by: Some(by),
        deadliness: Some(deadliness),
        razor_edged,
        supernatural: weapon.qualities.contains(&Quality::Supernatural),
        weapon: Some(weapon.id()),
        pierces: bought.pierces,
        ..Damage::default()
    };
    cx.then(Action::Hit { who: target, amount: u16::from(weapon.damage).saturating_add(bonus), damage });
    Ok(())
}

pub(super) fn guard(cx: &mut Cx, by: CreatureId, ward: CreatureId, approach: &Approach) -> Flow {
    let title = format!(
        "{} guards {}",
        cx.name(by),
        if by == ward { "itself".into() } else { cx.living(ward)?.name.to_string() }
    );
    let check = Check { aim: Aim::Bonus, ..Check::new(by, Kind::Check, title, Skill::Tactics, 1, approach) };
    if let Some(bonus) = attempt(cx, check, Checks::Support)?.bonus {
        let is_earlier = |held: &Condition| held.id == *"guarded" && held.timer.and_then(Timer::anchor) == Some(by);
        cx.edit(ward)?.conditions.retain(|held| !is_earlier(held));
        let harder = Effect::TnAgainst(Checks::Attack, (1 + bonus / 2).try_into().unwrap_or(i8::MAX));
        gain(
            cx,
            ward,
            &Condition { effects: vec![harder], ..Condition::new("guarded") },
            Some(Duration::UntilStart(by)),
        )?;
    }
    Ok(())
}

pub(super) fn breathe(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    can_act(&Standing::of(cx.content, &creature), false)?;
    let sheet = &creature.sheet;
    let tense = sheet.composure().limit().is_some_and(|composure| sheet.strife > composure.div_ceil(2));
    let tired = sheet.fatigue > sheet.endurance().div_ceil(2);
    let futile = if tense || tired { "" } else { ", but neither strife nor fatigue is above half" };
    cx.say(format!("{} takes a Calming Breath{futile}", creature.name));
    strife::remove(cx, who, tense.into())?;
    if tired {
        damage::remove_fatigue(cx, who, 1)?;
    }
    acted(cx, who, &[Checks::Support])
}

pub(super) fn first_aid(cx: &mut Cx, by: CreatureId, who: CreatureId, approach: &Approach) -> Flow {
    let patient = cx.living(who)?;
    if patient.holds(BANDAGED) {
        refuse!("{} has had first aid; once it is properly treated, `clear {} bandaged`", patient.name, patient.tag);
    }
    let title = format!("{} gives {} first aid", cx.name(by), patient.name);
    let check = Check { aim: Aim::Bonus, ..Check::new(by, Kind::Check, title, Skill::Medicine, 2, approach) };
    if let Some(bonus) = attempt(cx, check, Checks::Support)?.bonus {
        damage::remove_fatigue(cx, who, bonus.saturating_add(1))?;
        gain(cx, who, &Condition::new(BANDAGED), None)?;
    }
    Ok(())
}

pub(super) fn treat(cx: &mut Cx, by: CreatureId, who: CreatureId, condition: &Slug, approach: &Approach) -> Flow {
    let patient = cx.living(who)?;
    let cure = cx.content.condition(condition).and_then(|rule| rule.treatment());
    let (Some((skill, tn)), true) = (cure, Standing::of(cx.content, &patient).conditions.contains(condition)) else {
        refuse!("{} has no {} that a check could end", patient.name, condition.title());
    };
    let title = format!("{} treats {}'s {}", cx.name(by), patient.name, condition.title());
    let outcome = attempt(cx, Check::new(by, Kind::Check, title, skill, tn, approach), Checks::Support)?;
    match (outcome.bonus, patient.sheet.dying.filter(|_| *condition == *"dying")) {
        (Some(_), _) => conditions::clear(cx, who, condition),
        (None, Some(count)) => {
            let dying = conditions::start_dying(cx, who, count.saturating_sub(outcome.shortfall))?;
            cx.tell(Tone::Bad, format!("Short by {}: {} is {dying}", outcome.shortfall, patient.name));
            Ok(())
        }
        (None, None) => Ok(()),
    }
}

pub(super) fn unmask(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    if !creature.sheet.is_compromised() {
        refuse!(
            "only the Compromised can unmask, and {} is not; `set {} strife=0` overrules that",
            creature.name,
            creature.tag
        );
    }
    if std::mem::replace(&mut cx.sheet(who)?.unmasked, true) {
        refuse!("{} has already unmasked in this scene; `set {} strife=0` overrules that", creature.name, creature.tag);
    }
    cx.sheet(who)?.strife = 0;
    cx.turn(who, Turn::Unmasks, format!("{} unmasks: strife {} → 0", creature.name, creature.sheet.strife));
    duel::falter(cx, who, true)
}

pub(super) fn wake(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    match (creature.holds("unconscious"), creature.sheet.void_points) {
        (false, _) => refuse!("{} is not Unconscious", creature.name),
        (_, 0) => refuse!("waking costs a Void point, and {} has none; `clear` overrules that", creature.name),
        (_, points) => cx.sheet(who)?.void_points = points - 1,
    }
    cx.tell(Tone::Good, format!("{} spends a Void point to wake", creature.name));
    end_where(cx, who, |held| held.id == *"unconscious").map(drop)
}
