//! One attack roll, and what can come between it and its damage.

use super::d20::{self, D20Result};
use super::endings::Moment;
use super::extra_damage::{dealing, with_extra_damage};
use super::predicates::Situation;
use super::roll_modifiers::RollChange;
use super::second_chances::Attempt;
use super::wards::{self, Duplicates};
use super::{
    Cx, InEffect, corrosion, endings, parrying, routine, spell_defences, steps, swallowing,
    triggers,
};
use crate::dice::Mode;
use crate::model::dnd5e::{
    Ability, Attack, AttackMade, Blow, Call, Change, D20Test, Event, Kind, Question, Roll, Sheet,
    Step, Weaponry,
};
use crate::model::{CreatureId, SharedList, Tone};
use crate::rules::Flow;
use crate::words::{Refusal, refuse};

pub(super) fn must_be_free_to_harm(
    cx: &Cx,
    in_effect: &InEffect,
    targets: &[CreatureId],
) -> Result<(), Refusal> {
    if let Some(&charmer) = targets
        .iter()
        .find(|&&target| in_effect.cannot_harm(target))
    {
        let name = &in_effect.creature.name;
        refuse!(
            "{name} is Charmed by {} and cannot harm it; `clear` overrules that",
            cx.name(charmer)
        );
    }
    Ok(())
}

/// The target of an attack that was to be made only until its own fell. Unless the decider has
/// another, the attacks of this name are then refused.
pub(super) fn still_up(
    cx: &mut Cx,
    by: CreatureId,
    target: CreatureId,
    name: &str,
) -> Flow<CreatureId> {
    if cx.peek(target)?.sheet.hp > 0 {
        return Ok(target);
    }
    if let Some(another) = cx.aim_again(by) {
        return Ok(another);
    }
    let attacks = format!("{name} attacks");
    refuse!(
        "{} is down, so the remaining {} on it are yours to aim",
        cx.name(target),
        attacks.trim_start()
    )
}

pub(super) fn attack(
    cx: &mut Cx,
    by: CreatureId,
    target: CreatureId,
    attack: &Attack,
    call: &Call,
) -> Flow {
    let target = match call.while_up {
        true => still_up(cx, by, target, &call.blow.name)?,
        false => target,
    };
    let attacker = cx.living(by)?;
    let defender = cx.living(target)?;
    let mut made = how_it_is_made(&attacker.sheet, attack, call);
    let mut blow = call.blow.clone();
    blow.by = Some(by);
    blow.attack = Some(made);
    blow.critical = false;
    blow.modifiers = attack.modifiers.clone();
    if attack.magical {
        blow.weaponry.push(Weaponry::Magical);
    }
    let attacking = cx
        .in_effect(&attacker)
        .with(&call.blow.name, &attack.modifiers)
        .in_situation(Situation {
            roster: Some(&cx.campaign.roster),
            ..Situation::of(&blow, Some(&defender))
        });
    let defending = cx
        .in_effect(&defender)
        .in_situation(Situation::of(&blow, Some(&attacker)));
    attacking.must_be_able_to_act(blow.reaction)?;
    must_be_free_to_harm(cx, &attacking, &[target])?;
    if let Some(why) = swallowing::why_covered(&cx.campaign.roster, cx.table(), &attacker, target)
        .filter(|_| !call.anyway)
    {
        refuse!("{why}; `anyway` overrules that");
    }
    if corrosion::is_destroyed(&attacker, &blow) && !call.anyway {
        let (who, weapon) = (&attacker.name, &blow.name);
        refuse!("{who}'s {weapon} is destroyed; `anyway` overrules that");
    }

    if wards::is_warded(cx, &defending, &attacker)? {
        return Ok(());
    }
    // A casting has dropped such a target already, but a typed attack or a later use has not.
    let is_a_missile = blow.is_spell && !made.melee && made.wielding.is_none() && target != by;
    if let Some(name) = defending.states.reflects_spells.filter(|_| is_a_missile) {
        return match spell_defences::is_reflected(cx, &defender, name)? {
            true => self::attack(cx, by, by, attack, call),
            false => Ok(()),
        };
    }
    if let Some(ally) = parrying::stand_in(cx, &defending, &attacker, &blow)? {
        return self::attack(cx, by, ally, attack, call);
    }

    let title = match blow.name.is_empty() {
        true => cx.words(format_args!("{} attacks {}", attacker.name, defender.name)),
        false => cx.words(format_args!(
            "{} attacks {}, {}",
            attacker.name, defender.name, blow.name
        )),
    };
    let sure_critical = why_hits_are_critical(&attacking, &defending, made);
    if attacking.states.always_hits.is_some() {
        match &sure_critical {
            Some(why) => cx.say(format_args!("{title}: a critical hit {why}, with no roll")),
            None => cx.say(format_args!("{title}: a hit, with no roll")),
        }
        let critical = if sure_critical.is_some() {
            "critical "
        } else {
            ""
        };
        cx.opening_in_brief(format_args!("{title}: a {critical}hit, with no roll"));
        end_what_an_attack_ends(cx, by, target, made)?;
        add_what_its_dealer_brings(&attacking, &mut blow);
        blow.critical = sure_critical.is_some();
        return land(cx, &attacking, &defending, attack, &blow, call);
    }
    if call.mode.is_none() && cx.keeps_log {
        remind_of_senses(cx, &attacking, &defending);
        remind_of_senses(cx, &defending, &attacking);
    }
    let duplicates = Duplicates::facing(&defending, &attacking);
    let decoy_ac = duplicates
        .map(|it| it.draw_the_attack(cx))
        .transpose()?
        .flatten();
    let mut test = test(&attacking, &defending, attack, made, call.mode);
    test.target = decoy_ac.or(test.target);
    made.had_advantage = test.mode == Mode::Advantage;
    made.had_disadvantage = test.mode == Mode::Disadvantage;
    let mut attempt = roll(cx, by, &title, test, sure_critical.as_deref())?;
    attempt.improve(cx, Event::Misses, Situation::of(&blow, Some(&defender)))?;
    let Attempt {
        mut test,
        mut result,
        ..
    } = attempt;
    end_what_an_attack_ends(cx, by, target, made)?;

    add_what_its_dealer_brings(&attacking, &mut blow);
    blow.attack = Some(made);
    blow.critical = result.passed && (result.natural == Some(20) || sure_critical.is_some());
    let of_attacker = Situation::of(&blow, Some(&defender));
    let of_defender = Situation::of(&blow, Some(&attacker));
    if let Some(duplicates) = duplicates.filter(|_| result.passed)
        && (decoy_ac.is_some() || duplicates.take_the_hit(cx)?)
    {
        return duplicates.lose_one(cx);
    }
    let mut raise_ac = |cx: &mut Cx, owner: &InEffect, event, situation| -> Flow {
        for (due, change) in owner.changes(event, situation) {
            let Some(bonus) = parrying::ac_bonus(&change, owner.creature) else {
                continue;
            };
            let ac = test.target.unwrap_or(0) + bonus;
            if let Some(outcome) = outcome_of_higher_ac(&result, ac)
                && triggers::take(cx, &due, &outcome)?
            {
                // A feature's own line says this, and a hit with no total is called again.
                if due.owned.spell.is_some() && result.total.is_some() {
                    let (who, spell) = (&owner.creature.name, due.owned.name);
                    cx.tell(Tone::Good, format_args!("{who}'s {spell}: {outcome}"));
                }
                test.target = Some(ac);
                result = against_higher_ac(cx, by, &title, &test, result.clone())?;
                if let (Change::Ripostes(_, answer), false) = (&change, result.passed) {
                    parrying::riposte(cx, &due, answer, by);
                }
            }
        }
        Ok(())
    };
    raise_ac(cx, &defending, Event::IsHit, of_defender)?;
    for guardian in parrying::guardians(cx, &defender) {
        let guardian = cx.get(guardian)?;
        raise_ac(cx, &cx.in_effect(&guardian), Event::WardIsHit, of_attacker)?;
    }

    if result.passed {
        return land(cx, &attacking, &defending, attack, &blow, call);
    }
    if decoy_ac.is_none() {
        miss(cx, target, attack, &blow)?;
        triggers::set_off(cx, &attacking, Event::Misses, of_attacker)?;
    }
    triggers::set_off(cx, &defending, Event::IsAttacked, of_defender)
}

/// Only a map could tell whether such a sense reaches.
fn remind_of_senses(cx: &mut Cx, seer: &InEffect, other: &InEffect) {
    let block = &seer.creature.sheet.block;
    let (unseen, sense) = match (seer.has("blinded"), other.has("invisible")) {
        (true, true) => ("Blinded and Invisible", block.sense("blindsight")),
        (true, false) => ("Blinded", block.sense("blindsight")),
        (false, true) => (
            "Invisible",
            block.sense("truesight").or(block.sense("blindsight")),
        ),
        (false, false) => return,
    };
    if let Some(sense) = sense {
        cx.say(format_args!(
            "{} may see {} all the same, by its {sense}; if so, leave {unseen} out of this roll",
            seer.creature.name, other.creature.name
        ));
    }
}

fn end_what_an_attack_ends(
    cx: &mut Cx,
    by: CreatureId,
    target: CreatureId,
    made: AttackMade,
) -> Flow {
    endings::end_at(cx, by, Moment::Rolled(Roll::Attacks))?;
    endings::end_at(cx, target, Moment::Attacked(by, roll_on_target(made)))
}

fn add_what_its_dealer_brings(attacking: &InEffect, blow: &mut Blow) {
    if attacking.states.has_magic_weapons.is_some() {
        blow.weaponry.push(Weaponry::Magical);
    }
    blow.half |= attacking.states.deals_half.is_some();
}

/// An attack that has hit, and all that it sets off.
fn land(
    cx: &mut Cx,
    attacking: &InEffect,
    defending: &InEffect,
    attack: &Attack,
    blow: &Blow,
    call: &Call,
) -> Flow {
    let target = defending.creature.id;
    if call.counts_hits {
        routine::hits::note(cx, attacking.creature.id, &blow.name, target);
    }
    let of_attacker = Situation::of(blow, Some(defending.creature));
    let of_defender = Situation::of(blow, Some(attacking.creature));
    hit(cx, attacking, target, &attack.hit, of_attacker, blow)?;
    triggers::set_off(cx, attacking, Event::Hits, of_attacker)?;
    triggers::set_off(cx, defending, Event::IsHit, of_defender)?;
    corrosion::offer(cx, defending, attacking.creature, attack, blow)?;
    triggers::set_off(cx, defending, Event::IsAttacked, of_defender)
}

fn roll(
    cx: &mut Cx,
    by: CreatureId,
    title: &str,
    test: D20Test,
    sure_critical: Option<&str>,
) -> Flow<Attempt> {
    let question = question(cx, by, title, &test);
    let result = d20::roll(cx, &question, &test)?;
    let verdict = verdict(&result, sure_critical);
    cx.say(format_args!(
        "{title}: {} against AC {}, {verdict}",
        result.working,
        test.target.unwrap_or(0)
    ));
    match result.total {
        Some(total) => cx.opening_in_brief(format_args!("{title}: {total}, {verdict}")),
        None => cx.opening_in_brief(format_args!("{title}: {verdict}")),
    }
    Ok(Attempt {
        question,
        test,
        result,
    })
}

fn roll_on_target(made: AttackMade) -> Roll {
    match made.far {
        true => Roll::FarAttacksOnIt,
        false => Roll::NearAttacksOnIt,
    }
}

/// A stat block does not name it, but its bonus tells STR from DEX. Where that fits both or
/// neither, what is made by hand takes STR.
fn ability_behind(sheet: &Sheet, attack: &Attack, is_by_hand: bool) -> Option<Ability> {
    if sheet.block.cr.is_none() {
        return is_by_hand.then_some(Ability::Str);
    }
    let fits = |ability| {
        let bonus = sheet.scores.modifier(ability) + sheet.proficiency();
        attack.bonus.bonus() == i64::from(bonus)
    };
    match (fits(Ability::Str), fits(Ability::Dex)) {
        (true, false) => Some(Ability::Str),
        (false, true) => Some(Ability::Dex),
        _ => is_by_hand.then_some(Ability::Str),
    }
}

fn how_it_is_made(sheet: &Sheet, attack: &Attack, call: &Call) -> AttackMade {
    let is_only_ranged = attack.range.is_some() && attack.reach.is_none();
    let is_only_melee = attack.reach.is_some() && attack.range.is_none();
    let far = call.far.unwrap_or(is_only_ranged);
    let melee = is_only_melee || (!is_only_ranged && !far);
    let thrown = far && attack.reach.is_some() && attack.range.is_some();
    AttackMade {
        melee,
        far,
        thrown,
        ability: ability_behind(sheet, attack, melee || thrown),
        wielding: attack.wielding,
        ..AttackMade::default()
    }
}

fn test(
    attacking: &InEffect,
    defending: &InEffect,
    attack: &Attack,
    made: AttackMade,
    called: Option<Mode>,
) -> D20Test {
    let own_roll = match endings::is_held_by(attacking, defending.creature.id) {
        true => Roll::Attacks,
        false => Roll::AttacksOnOthers,
    };
    let mut modifiers = attacking.on(own_roll);
    modifiers.add_targets(defending.on(roll_on_target(made)));
    if let Some(mode) = called {
        modifiers.add("GM", RollChange::Mode(mode));
    }
    D20Test {
        naturals: true,
        ..modifiers.test(None, &attack.bonus, Some(defending.ac()))
    }
}

fn question(cx: &Cx, by: CreatureId, title: &str, test: &D20Test) -> Question {
    let title = cx.words(format_args!("{title}, AC {}", test.target.unwrap_or(0)));
    d20::question(Kind::Attack, by, title, test)
}

fn verdict(result: &D20Result, sure_critical: Option<&str>) -> std::borrow::Cow<'static, str> {
    match (result.passed, result.natural, sure_critical) {
        (false, Some(1), _) => "a natural 1, a miss".into(),
        (false, ..) => "a miss".into(),
        (true, Some(20), _) => "a critical hit".into(),
        (true, _, Some(why)) => format!("a critical hit {why}").into(),
        (true, _, None) => "a hit".into(),
    }
}

/// The words that follow "a critical hit", if any hit would be one.
fn why_hits_are_critical(
    attacking: &InEffect,
    defending: &InEffect,
    made: AttackMade,
) -> Option<String> {
    let helpless = defending.states.helpless.filter(|_| !made.far);
    let by_trait = attacking.states.hits_are_critical;
    helpless
        .map(|condition| format!("on the {condition}"))
        .or(by_trait.map(|name| format!("by {name}")))
}

/// `None` if the higher AC would change nothing.
fn outcome_of_higher_ac(result: &D20Result, ac: i64) -> Option<String> {
    if !result.passed || result.natural == Some(20) {
        return None;
    }
    match result.total {
        Some(total) => (total < ac).then(|| format!("AC {ac}, a miss")),
        None => Some(format!("AC {ac}")),
    }
}

/// A hit that was only called at the table has no total to compare, so it is called again.
fn against_higher_ac(
    cx: &mut Cx,
    by: CreatureId,
    title: &str,
    test: &D20Test,
    hit: D20Result,
) -> Flow<D20Result> {
    if hit.total.is_some() {
        return Ok(D20Result {
            passed: false,
            ..hit
        });
    }
    Ok(roll(cx, by, title, test.clone(), None)?.result)
}

fn hit(
    cx: &mut Cx,
    attacking: &InEffect,
    target: CreatureId,
    on_hit: &SharedList<Step>,
    situation: Situation,
    blow: &Blow,
) -> Flow {
    if !blow.manual.is_empty() {
        cx.tell(
            Tone::Bad,
            format_args!("{} leaves to you: {}", blow.name, blow.manual),
        );
    }
    let retyped = attacking.deals_as.map(|kind| dealing(kind, on_hit).into());
    let on_hit = retyped.as_ref().unwrap_or(on_hit);
    let extras = attacking.changes(Event::Hits, situation);
    if extras.is_empty() {
        return steps::queue_of_blow(cx, &[target], on_hit.clone(), blow);
    }
    // What a smite does besides its damage follows the hit.
    let (steps, riders) =
        cx.holding_back(|cx| with_extra_damage(cx, attacking, target, extras, on_hit, blow))?;
    steps::queue_of_blow(cx, &[target], steps.into(), blow)?;
    riders.into_iter().for_each(|rider| cx.queue(rider));
    Ok(())
}

fn miss(cx: &mut Cx, target: CreatureId, attack: &Attack, blow: &Blow) -> Flow {
    if !attack.half {
        return Ok(());
    }
    let damage = Step::usual_damage(&attack.hit).into_iter().cloned();
    let damage: Vec<Step> = damage.map(Step::Damage).collect();
    let halved = Blow {
        half: true,
        critical: false,
        ..blow.clone()
    };
    steps::queue(cx, &[target], &damage, &steps::call_of(&halved))
}
