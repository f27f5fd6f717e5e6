//! Castings: concentrating on one, tying conditions to it, and its end.

use super::save::{self, Demand};
use super::steps::queue_together;
use super::{Cx, InEffect};
use crate::model::dnd5e::{
    Ability, Action, Blow, Casting, Condition, Creature, Edition, Kind, Step,
};
use crate::model::{CreatureId, Serial, Tie, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::{Refusal, refuse};

pub(super) fn must_be_able(caster: &InEffect) -> Result<(), Refusal> {
    if let Some(condition) = caster.states.cannot_concentrate {
        refuse!(
            "{} cannot concentrate because of {condition}; `clear`, `heal` or `undo` overrules that",
            caster.creature.name
        );
    }
    Ok(())
}

/// Begins the casting of a spell that has yet to land on some creatures.
pub(super) fn begin_spell(
    cx: &mut Cx,
    caster: CreatureId,
    spell: &str,
    landing_on: &[CreatureId],
) -> Flow<Tie> {
    begin(cx, caster, spell)?;
    casting_of(cx, caster)?.landing_on = landing_on.to_vec();
    tie_up(cx, caster, spell)
}

/// Each comes behind all that the casting has queued for that creature.
pub(super) fn queue_landings(cx: &mut Cx, tie: Tie, targets: &[CreatureId]) {
    for &who in targets {
        cx.then(Action::Landed { who, tie });
    }
}

pub(super) fn begin(cx: &mut Cx, who: CreatureId, spell: &str) -> Flow {
    let caster = cx.living(who)?;
    must_be_able(&cx.in_effect(&caster))?;
    end(cx, who)?;
    let serial = cx.campaign.next_serial();
    cx.sheet(who)?.concentration = Some(Casting {
        spell: spell.into(),
        serial,
        ends_when_empty: false,
        landing_on: Vec::new(),
    });
    cx.say(format_args!("{} concentrates on {spell}", caster.name));
    Ok(())
}

/// Ends a creature's casting, with every condition that is tied to it.
pub(super) fn end(cx: &mut Cx, who: CreatureId) -> Flow {
    let caster = cx.get(who)?;
    let Some(casting) = &caster.sheet.concentration else {
        return Ok(());
    };
    cx.sheet(who)?.concentration = None;
    cx.tell(
        Tone::Bad,
        format_args!("{} stops concentrating on {}", caster.name, casting.spell),
    );
    cx.in_brief(
        who,
        format_args!("stops concentrating on {}", casting.spell),
    );
    for bearer in cx.campaign.roster.ids(|other| holds_a_tie_to(other, who)) {
        end_where(cx, bearer, |held| held.is_tied_to(who))?;
    }
    Ok(())
}

fn holds_a_tie_to(bearer: &Creature, caster: CreatureId) -> bool {
    bearer.conditions.iter().any(|held| held.is_tied_to(caster))
}

/// A spell that Fray has cast is of no more use on the dead. One that the GM has tied by hand may
/// be about to move on, as a Hex does.
fn has_a_use_for(bearer: &Creature, caster: CreatureId) -> bool {
    let is_tied = |held: &&Condition| held.is_tied_to(caster);
    let mut tied = bearer.conditions.iter().filter(is_tied);
    tied.any(|held| !bearer.sheet.is_dead() || held.effects.record.spell_level.is_none())
}

/// Whether the casting that a tie names is still going on.
pub(super) fn is_kept_up(cx: &Cx, tie: Tie) -> bool {
    let is_it = |casting: &Casting| tie.casting.is_none_or(|serial| serial == casting.serial);
    cx.get(tie.caster)
        .is_ok_and(|caster| caster.sheet.concentration.as_ref().is_some_and(is_it))
}

/// Whether steps belong to a casting that has ended before they could land. Damage comes with the
/// casting itself, so it is still owed, as is whatever a condition's trigger has set off.
pub(super) fn is_too_late(cx: &Cx, steps: &[Step], blow: &Blow) -> bool {
    let has_ended = blow.tie.is_some_and(|tie| !is_kept_up(cx, tie));
    has_ended && blow.cause.is_none() && !steps.iter().any(Step::does_damage)
}

fn casting_of<'a>(cx: &'a mut Cx, caster: CreatureId) -> Flow<&'a mut Casting> {
    match &mut cx.sheet(caster)?.concentration {
        Some(casting) => Ok(casting),
        None => refuse!("the spell has ended"),
    }
}

/// Ties a condition to its caster's casting. One who has none begins one, named for the condition.
pub(super) fn tie_up(cx: &mut Cx, caster: CreatureId, name: &str) -> Flow<Tie> {
    if cx.get(caster)?.sheet.concentration.is_none() {
        begin(cx, caster, name)?;
    }
    let casting = casting_of(cx, caster)?;
    casting.ends_when_empty = true;
    Ok(Tie {
        caster,
        casting: Some(casting.serial),
    })
}

/// Fixes which casting some steps belong to, before any of their questions can be put off.
pub(super) fn cast(cx: &mut Cx, targets: &[CreatureId], steps: &[Step], blow: &Blow) -> Flow {
    let (_, targets) = cx.those_living(targets)?;
    let first_condition = Step::all_within(steps)
        .into_iter()
        .find_map(|step| match step {
            Step::Give(give) => Some(give.condition.title()),
            _ => None,
        });
    let mut tie = None;
    if let (Some(Tie { caster, .. }), Some(name)) = (blow.tie, first_condition) {
        if cx.get(caster)?.sheet.concentration.is_none() {
            tie_up(cx, caster, &name)?;
        }
        let casting = casting_of(cx, caster)?;
        casting.landing_on.extend(&targets);
        tie = Some(Tie {
            caster,
            casting: Some(casting.serial),
        });
    }
    let tied = Blow {
        tie,
        ..blow.clone()
    };
    queue_together(cx, &targets, steps.to_vec().into(), tied);
    if let Some(tie) = tie {
        queue_landings(cx, tie, &targets);
    }
    Ok(())
}

pub(super) fn landed(cx: &mut Cx, who: CreatureId, tie: Tie) -> Flow {
    if is_kept_up(cx, tie) {
        let landing_on = &mut casting_of(cx, tie.caster)?.landing_on;
        if let Some(place) = landing_on.iter().position(|&target| target == who) {
            landing_on.remove(place);
        }
    }
    Ok(())
}

/// The save that damage calls for. It goes with the casting that was going on then.
pub(super) fn save(cx: &mut Cx, who: CreatureId, serial: Serial, taken: u32) -> Flow {
    let caster = cx.get(who)?;
    let casting = caster.sheet.concentration.as_ref();
    let Some(casting) = casting.filter(|casting| casting.serial == serial) else {
        return Ok(());
    };
    let spell = crate::words::Slug::new(&casting.spell);
    if cx.in_effect(&caster).unshakable_spells.contains(&&spell) {
        return Ok(());
    }
    let highest_dc = match cx.table().edition {
        Edition::Of2024 => 30,
        Edition::Of2014 => u32::MAX,
    };
    let dc = (taken / 2).clamp(10, highest_dc).into();
    let demand = Demand {
        stakes: format!("A failure ends {}.", casting.spell),
        ..Demand::new(Kind::Concentration, "concentration", &[Ability::Con], dc)
    };
    if !save::make(cx, who, &demand)? {
        end(cx, who)?;
    }
    Ok(())
}

/// Ends a casting that its caster cannot keep up, or of which nothing is left.
pub(super) fn settle(cx: &mut Cx, who: CreatureId) -> Flow {
    let caster = cx.get(who)?;
    let Some(casting) = &caster.sheet.concentration else {
        return Ok(());
    };
    let is_unable =
        caster.sheet.is_dead() || cx.in_effect(&caster).states.cannot_concentrate.is_some();
    let is_empty = || {
        casting.landing_on.is_empty()
            && !cx
                .campaign
                .roster
                .iter()
                .any(|bearer| has_a_use_for(bearer, who))
    };
    if is_unable || (casting.ends_when_empty && is_empty()) {
        end(cx, who)?;
    }
    Ok(())
}
