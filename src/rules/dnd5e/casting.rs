//! Casting a spell: what is asked first, what it costs, and what it leaves behind.

use super::spell_costs::Way;
use super::{
    Cx, InEffect, concentration, countering, features, figures, forms, once_a_turn, spell_defences,
    steps, targets, triggers, wards,
};
use crate::content::dnd5e::SpellBook;
use crate::model::dnd5e::{
    Aim, Blow, Call, Cast, CastingTime, Condition, Cost, Edition, Ending, Event, Figure, Fill,
    Give, Known, Span, Spell, Step, Weaponry, settle_words, wording,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::{Refusal, counted, refuse, without_repeats};

/// What the once-a-turn rule on slots is noted under.
const A_SLOT: &str = "spell slot";
/// Likewise for a spell that takes a Bonus Action, which leaves none for a smite.
pub(super) const BONUS_ACTION: &str = "bonus-action";

pub(super) fn cast(cx: &mut Cx, cast: &Cast) -> Flow {
    let caster = cx.living(cast.by)?;
    let in_effect = cx.in_effect(&caster);
    let entries = in_effect.entries_for(&cast.spell);
    let on_its_list = entries.first().and_then(|known| in_effect.spell_of(known));
    let carried = cast.own.as_deref().or(on_its_list);
    let Some(spell) = carried.or_else(|| SpellBook::find(cx.table().edition, &cast.spell)) else {
        refuse!("there is no spell \"{}\"", cast.spell);
    };
    let way = in_effect.way_to_cast(spell, cast.payment, cast.through.as_deref())?;
    if !cast.call.anyway {
        must_be_its_moment(&in_effect, spell)?;
    }
    if caster.is_pc() && !cast.payment.is_free {
        learn(cx, cast, entries.is_empty())?;
    }
    if entries.is_empty() && !spell.triggers.is_empty() && !cast.call.anyway {
        cx.tell(Tone::Bad, format_args!(
            "{} was not on its list, so it changes nothing that has happened. If it answers the last command, `undo`, then `but cast {} by={}`",
            spell.name, spell.id(), caster.tag
        ));
    }
    let mut call = cast.call.clone();
    if way.known.variation.self_only {
        if cast.targets.iter().any(|&target| target != cast.by) {
            refuse!(
                "{} casts {} only on itself; `free` overrules that",
                caster.name,
                spell.name
            );
        }
        call.blow.is_willing = true;
    }
    let spell = way.known.variation.of(spell);
    perform(cx, cast.by, &spell, &way, &cast.targets, &call)?;
    Ok(())
}

fn must_be_its_moment(caster: &InEffect, spell: &Spell) -> Result<(), Refusal> {
    let name = &caster.creature.name;
    if let Some(form) = caster.form_without_spells() {
        refuse!("{name} cannot cast as a {form}; `anyway` overrules that");
    }
    let Some(trigger) = spell.triggers.first().filter(|_| spell.only_answers()) else {
        return Ok(());
    };
    let advice = match caster.entries_for(&spell.name).is_empty() {
        true => format!(
            "It is not on {name}'s list: `but set {} spells=+{}` offers it for the last command",
            caster.creature.tag,
            spell.id()
        ),
        false => "If the offer has lapsed, `undo` brings it back; `anyway` overrules this".into(),
    };
    let moment = wording::moment(trigger);
    refuse!("{} is offered only {moment}. {advice}", spell.name)
}

/// A character's list learns what it casts, and follows a change to a spell of the library.
fn learn(cx: &mut Cx, cast: &Cast, is_new: bool) -> Flow {
    if !is_new && cast.own.is_none() {
        return Ok(());
    }
    let list = &mut cx.sheet(cast.by)?.spellcasting_mut().spells;
    if is_new && list.len() < crate::limits::PER_CREATURE {
        list.push(Known::new(&cast.spell, Cost::Slot));
    }
    for known in list.iter_mut().filter(|known| known.spell == cast.spell) {
        known.own.clone_from(&cast.own);
    }
    Ok(())
}

/// Fills in what a way of casting settles, and what the caster's sheet knows.
pub(super) fn fill_for(rules: &mut impl Fill, caster: &InEffect, spell: &Spell, way: &Way) {
    let of_its_list = |figure| match figure {
        Figure::SpellDc => way.known.dc.map(i64::from),
        Figure::SpellAttack => way.known.attack.map(i64::from),
        Figure::SpellModifier => way.known.modifier.map(i64::from),
        _ => None,
    };
    rules.fill(&|figure| {
        let of_the_way = of_its_list(figure).or(figure.of_slot(spell.level, way.level));
        of_the_way.or_else(|| caster.creature.sheet.figure(figure))
    });
}

/// Casts a spell, and returns it with its figures filled in. `None` if it was countered.
pub(super) fn perform(
    cx: &mut Cx,
    by: CreatureId,
    written: &Spell,
    way: &Way,
    named: &[CreatureId],
    call: &Call,
) -> Flow<Option<Spell>> {
    let caster = cx.living(by)?;
    let in_effect = cx.in_effect(&caster);
    let needs_concentration = written.needs_concentration_at(way.level);
    if needs_concentration {
        concentration::must_be_able(&in_effect)?;
    }
    let mut spell = written.clone();
    fill_for(&mut spell, &in_effect, written, way);
    let targets = targets::of_spell(cx, &in_effect, &spell, named, call)?;
    let count_targets = |spell: &Spell| match call.anyway {
        true => Ok(()),
        false => targets::must_not_be_too_many(spell, written, way.level, targets.len()),
    };
    count_targets(&spell)?;
    if spell.again.as_ref().is_some_and(|again| again.early) {
        spell.keeps.record.struck_early = targets.to_vec();
    }
    prepare(cx, by, &mut spell, call)?;
    // A cantrip's limit may have waited for the caster's level.
    count_targets(&spell)?;

    if needs_concentration {
        concentration::end(cx, by)?;
    }
    pay(cx, &in_effect, &spell, way, &targets)?;
    if !spell.is_feature {
        triggers::set_off_for(cx, by, Event::Casts)?;
        if countering::is_countered(cx, by, &spell, way)? {
            return Ok(None);
        }
    }
    if way.known.variation.ends_the_last {
        end_last_casting(cx, by, &spell)?;
    }
    if !spell.manual.is_empty() {
        cx.say(format_args!(
            "{}, left to you: {}",
            spell.name, spell.manual
        ));
    }
    let targets = wards::not_warded_from(cx, by, &spell, targets.to_vec())?;
    let targets = spell_defences::reached(cx, &caster, &mut spell, way.level, targets, call)?;
    take_effect(cx, by, &mut spell, way.level, &targets, call)?;
    Ok(Some(spell))
}

fn end_last_casting(cx: &mut Cx, by: CreatureId, spell: &Spell) -> Flow {
    let id = spell.id();
    let is_of_it = |held: &Condition| held.id == id && held.source == Some(by);
    let roster = &cx.campaign.roster;
    for bearer in roster.ids(|it| it.conditions.iter().any(is_of_it)) {
        end_where(cx, bearer, is_of_it)?;
    }
    Ok(())
}

/// Gets all that the spell waits for, before any of its dice.
fn prepare(cx: &mut Cx, by: CreatureId, spell: &mut Spell, call: &Call) -> Flow {
    let name = spell.name.clone();
    // What is said at the casting holds for its later uses too, which may say more of their own.
    spell.keep_facts(&call.blow.said);
    spell.grant_its_action();
    settle_words(&mut spell.steps, &call.blow.said);
    figures::take_amount(&mut spell.steps, &name, call)?;
    figures::complete(cx, by, &name, spell, call)?;
    forms::fill_in(&mut spell.steps, &name, call)
}

fn pay(cx: &mut Cx, caster: &InEffect, spell: &Spell, way: &Way, targets: &[CreatureId]) -> Flow {
    let by = caster.creature.id;
    let mut notes = features::take_from_pools(cx, by, way.costs.iter().cloned())?;
    if let Some(feature) = &way.through {
        notes.insert(0, feature.to_string());
    }
    if let Some(condition) = caster.states.cannot_cast.filter(|_| !spell.is_feature) {
        notes.push(format!("though {condition} allows no spells"));
    }
    if way.slot.is_some() && cx.table().edition == Edition::Of2024 {
        if once_a_turn::is_done(cx, by, A_SLOT, by) {
            notes.push("though this is its second slot in one turn".into());
        }
        once_a_turn::note(cx, by, A_SLOT, by);
    }
    if spell.takes_long() && cx.campaign.fight.is_on() {
        notes.push("though it takes longer than a turn to cast".into());
    }
    if spell.time == CastingTime::Bonus {
        once_a_turn::note(cx, by, BONUS_ACTION, by);
    }
    let verb = if spell.is_feature { "uses" } else { "casts" };
    let level = match way.level > spell.level {
        true => format!(" at level {}", way.level),
        false => String::new(),
    };
    let on = match &without_repeats(targets.to_vec())[..] {
        [one] if *one != by => format!(" on {}", cx.name(*one)),
        [] | [_] => String::new(),
        several => format!(" on {}", counted(several.len(), "creature")),
    };
    let name = &caster.creature.name;
    let notes = features::in_brackets(&notes);
    cx.say(format_args!(
        "{name} {verb} {}{level}{on}{notes}",
        spell.name
    ));
    let note = &way.known.variation.note;
    if !note.is_empty() {
        cx.say(format_args!("{name}'s {}: {note}", spell.name));
    }
    let through = way
        .through
        .as_ref()
        .and_then(|name| features::find(caster, name).ok());
    if let Some(feature) = through.filter(|feature| !feature.manual.is_empty()) {
        cx.say(format_args!(
            "{} leaves to you: {}",
            feature.name, feature.manual
        ));
    }
    Ok(())
}

fn take_effect(
    cx: &mut Cx,
    by: CreatureId,
    spell: &mut Spell,
    level: u8,
    targets: &[CreatureId],
    call: &Call,
) -> Flow {
    let on_caster = what_lasts(spell, level, targets);
    let has_steps_of_caster = on_caster.is_some();
    spell.steps.splice(..0, on_caster);
    spell.stamp_conditions(level);
    if spell.keeps.features.iter().any(|it| it.each_once_a_turn) {
        for &target in targets {
            once_a_turn::note(cx, by, &spell.name, target);
        }
    }

    let mut touched = targets.to_vec();
    touched.push(by);
    let tie = match spell.needs_concentration_at(level) {
        true => Some(concentration::begin_spell(cx, by, &spell.name, &touched)?),
        false => None,
    };
    let mut call = Call {
        blow: Blow {
            by: Some(by),
            name: spell.name.clone(),
            magical: true,
            is_spell: true,
            reaction: spell.time == CastingTime::Reaction,
            tie,
            ..call.blow.clone()
        },
        form: None,
        ..call.clone()
    };
    call.blow.weaponry.push(Weaponry::Magical);
    match targets {
        [] if spell.needs_nobody() => steps::queue(cx, &[by], &spell.steps, &call)?,
        [] => steps::queue(cx, &[by], &spell.steps[..has_steps_of_caster.into()], &call)?,
        _ => steps::queue(cx, targets, &spell.steps, &call)?,
    }
    if let Some(tie) = tie {
        concentration::queue_landings(cx, tie, &touched);
    }
    Ok(())
}

/// The step that gives the caster what it keeps, or else a bare condition that counts the spell's
/// time. `None` if the spell's own conditions are all that lasts.
fn what_lasts(spell: &Spell, level: u8, targets: &[CreatureId]) -> Option<Step> {
    let id = spell.id();
    let within = Step::all_within(&spell.steps);
    let leaves_something = within.iter().any(|step| match step {
        Step::Give(give) => give.lasts.is_none() || give.is_named_for(&id),
        Step::Summons(summons) => !summons.stays,
        _ => false,
    });
    let keeps_nothing = spell.keeps.is_instant() && spell.keeps.steps.is_empty();
    let is_over = spell.lasts_at(level) == Span::Instant;
    if keeps_nothing && (is_over || leaves_something) {
        return None;
    }
    let is_on_targets = spell.steps.is_empty() && matches!(spell.targets, Aim::UpTo(_));
    // The dead bear no conditions.
    if keeps_nothing && is_on_targets && !targets.is_empty() && !spell.reaches_the_dead() {
        return Some(Step::Give(Give::new(id)));
    }

    let shares_its_name = |step: &&Step| matches!(step, Step::Give(it) if it.is_named_for(&id));
    let later = spell
        .keeps
        .features
        .iter()
        .flat_map(|it| Step::all_within(&it.steps));
    let mut on_others = later.chain(within).filter(|_| spell.targets != Aim::Itself);
    let mut kept = match on_others.any(|step| shares_its_name(&step)) {
        true => Give::new(format!("{id}-caster")),
        false => Give::new(&id),
    };
    kept.effects = spell.keeps.clone();
    kept.effects.endings.push(Ending::EndsSpell);
    kept.effects.record.aimed_at = targets.to_vec();
    kept.effects.record.is_past_dispelling = !spell.is_on_its_caster();
    Some(Step::OnItself(vec![Step::Give(kept)]))
}
