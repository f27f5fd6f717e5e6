//! The 5e actions that a queue of format 1 can hold.

use super::features::{self, damage, gives_outside_save};
use super::{casting, serial};
use crate::dice::Dice;
use crate::model::dnd5e::{
    Ability, Action, AttackMade, Blow, Call, Cause, Cure, Damage, Dnd5e, Ending, Event, Harm, Life,
    Step,
};
use crate::model::{Campaign, CreatureId, Serial, Tie};
use crate::store::format_1::shapes::dnd5e::{self as old, Action as Old};
use crate::words::{Slug, Text};

pub fn actions(old: &Old, campaign: &mut Campaign<Dnd5e>) -> Vec<Action> {
    let action = match old.clone() {
        Old::Use {
            by,
            feature,
            targets,
            call: old,
        } => Action::Use {
            by,
            feature,
            targets: targets.into(),
            call: call(&old, Text::default()),
        },
        Old::Attack {
            by,
            target,
            name,
            attack,
            call: old,
        } => Action::Attack {
            by,
            target,
            attack: features::attack(&attack),
            call: call(&old, name),
        },
        Old::Damage {
            targets,
            damage: parts,
            blow: old,
        } => Action::Steps {
            targets: targets.into(),
            steps: damage(&parts).into(),
            blow: blow(&old),
        },
        Old::Effect {
            targets,
            save,
            blow: old,
        } => {
            let steps = vec![Step::Save(features::save(&save, damage(&save.damage)))];
            Action::Steps {
                targets: targets.into(),
                steps: steps.into(),
                blow: blow(&old),
            }
        }
        Old::Envenom {
            who,
            damage: parts,
            save,
            blow: old,
        } => {
            let mut steps = damage(&parts);
            steps.push(Step::Save(features::save(&save, damage(&save.damage))));
            Action::Steps {
                targets: who.alone(),
                steps: steps.into(),
                blow: blow(&old),
            }
        }
        Old::Save {
            who,
            save,
            harm,
            sure,
            blow: old,
        } => {
            let mut steps = rolled(&sure);
            steps.push(Step::Save(features::save(&save, rolled(&harm))));
            return apply(who, steps, blow(&old), campaign);
        }
        Old::Hit {
            who,
            harm,
            blow: old,
        } => {
            let mut blow = blow(&old);
            blow.tie = None;
            Action::Hit { who, harm, blow }
        }
        Old::Afflict {
            who,
            riders,
            save,
            blow: old,
        } => {
            let mut steps = gives_outside_save(&riders, save.as_ref(), old.magical);
            if let Some(save) = save.filter(|_| !old.saved) {
                steps.push(Step::Save(features::save(&save, Vec::new())));
            }
            return apply(who, steps, blow(&old), campaign);
        }
        Old::Fall {
            who,
            taken,
            left_over,
            fortitude,
        } => {
            let save = undead_fortitude(who, taken, campaign).filter(|_| fortitude);
            let fall = Action::Fall {
                who,
                taken,
                left_over,
                felling: Vec::new(),
                blow: Box::default(),
            };
            return save.into_iter().chain([fall]).collect();
        }
        Old::Concentrate { who, spell } => Action::Concentrate { who, spell },
        Old::KeepConcentration { who, taken } => Action::KeepConcentration {
            who,
            casting: serial(who, 0),
            taken,
        },
        Old::ShakeOff {
            who,
            condition,
            ability,
            dc,
        } => {
            let condition = instance_of(&condition, who, ability, dc, campaign).unwrap_or_default();
            Action::ShakeOff {
                who,
                condition,
                ability,
                dc,
            }
        }
        Old::Recharge { who, feature } => Action::Recharge {
            who,
            pool: Slug::new(feature),
        },
        Old::ResolveSave { who, taken } => Action::ResolveSave { who, taken },
        Old::ResolveRoll { who, group } => Action::ResolveRoll { who, group },
        Old::Calm(who) => Action::Calm(who),
        Old::DeathSave(who) => Action::DeathSave(who),
        Old::Check { who, ability, dc } => Action::Check {
            who,
            ability,
            skill: None,
            said: Vec::new(),
            dc,
        },
        Old::Heal { targets, amount } => Action::Heal {
            targets,
            amount,
            by: None,
            cure: Cure::Magical,
        },
        Old::Temp { targets, amount } => Action::Temp {
            targets,
            amount,
            by: None,
        },
        Old::Stabilize(who) => Action::Stabilize(who),
        Old::Revive(who) => Action::Revive(who),
    };
    vec![action]
}

fn blow(old: &old::Blow) -> Box<Blow> {
    Box::new(Blow {
        by: old.by,
        during: old.during,
        // Dice are now doubled for a critical blow that follows an attack.
        attack: old.doubled.then(AttackMade::default),
        critical: old.critical,
        half: old.half,
        magical: old.magical,
        knockout: old.knockout,
        weaponry: old.weaponry.clone().into(),
        manual: old.left.clone(),
        tie: old.tied_to.map(Tie::to),
        ..Blow::default()
    })
}

fn call(old: &old::Call, name: Text) -> Box<Call> {
    Box::new(Call {
        mode: old.mode,
        far: old.far,
        while_up: old.while_up,
        blow: Blow {
            name,
            ..*blow(&old.blow)
        },
        ..Call::default()
    })
}

fn rolled(harm: &[Harm]) -> Vec<Step> {
    let step =
        |&Harm(amount, kind): &Harm| Step::Damage(Damage(Dice::flat(amount.into()).into(), kind));
    harm.iter().map(step).collect()
}

/// Steps that have reached one target. By now they would belong to a casting, which format 1 began
/// only as the first condition landed.
fn apply(
    who: CreatureId,
    steps: Vec<Step>,
    mut blow: Box<Blow>,
    campaign: &mut Campaign<Dnd5e>,
) -> Vec<Action> {
    blow.tie = blow
        .tie
        .and_then(|tie| land_on(who, &steps, tie.caster, campaign));
    let landed = blow.tie.map(|tie| Action::Landed { who, tie });
    [Action::Apply { who, steps, blow }]
        .into_iter()
        .chain(landed)
        .collect()
}

/// `None` if the steps give no condition, or the caster is down or gone.
fn land_on(
    who: CreatureId,
    steps: &[Step],
    caster: CreatureId,
    campaign: &mut Campaign<Dnd5e>,
) -> Option<Tie> {
    let name = Step::all_within(steps)
        .into_iter()
        .find_map(|step| match step {
            Step::Give(give) => Some(give.condition.title()),
            _ => None,
        })?;
    let sheet = &mut campaign.roster.get_mut(caster)?.sheet;
    if sheet.life != Life::Up {
        return None;
    }
    let begun = || {
        let mut casting = casting(caster, name.into());
        casting.ends_when_empty = true;
        casting
    };
    let casting = sheet.concentration.get_or_insert_with(begun);
    casting.landing_on.push(who);
    Some(Tie {
        caster,
        casting: Some(casting.serial),
    })
}

/// Format 1 made this save as part of the fall. It is now a trigger's, which comes just before
/// that.
fn undead_fortitude(who: CreatureId, damage: u32, campaign: &Campaign<Dnd5e>) -> Option<Action> {
    let sheet = &campaign.roster.get(who)?.sheet;
    let feature = sheet
        .block
        .feature(features::UNDEAD_FORTITUDE)
        .filter(|_| sheet.hp == 0)?;
    let blow = Blow {
        by: Some(who),
        name: feature.name.clone(),
        cause: Some(Cause {
            event: Some(Event::DropsToZero),
            owner: who,
            other: None,
            damage,
        }),
        ..Blow::default()
    };
    Some(Action::Apply {
        who,
        steps: feature.triggers.first()?.steps.clone(),
        blow: Box::new(blow),
    })
}

/// Format 1 named the condition that a save may end, and not the one instance.
fn instance_of(
    id: &Slug,
    who: CreatureId,
    ability: Ability,
    dc: u8,
    campaign: &Campaign<Dnd5e>,
) -> Option<Serial> {
    let ending = Ending::EndsOnSave(ability, dc);
    let mut conditions = campaign.roster.get(who)?.conditions.iter();
    let held = conditions.find(|held| held.id == *id && held.effects.endings.contains(&ending))?;
    Some(held.serial)
}
