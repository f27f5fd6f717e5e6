//! One hit, in order: defences, temporary HP, the fall to 0, and what a survivor must then face.

use smallvec::SmallVec;

use super::applying::apply_later;
use super::defences::{Share, after_defences};
use super::life::{self, makes_death_saves};
use super::predicates::Situation;
use super::resolve::Fate;
use super::{
    Cx, InEffect, aftermath, firing, forms, healing, parrying, resolve, shared_damage, swallowing,
    triggers, turn_damage,
};
use crate::dice::Dice;
use crate::model::dnd5e::{
    Action, Blow, Change, Creature, DamageType, Event, Harm, Kind, Life, Predicate, Question,
    Shape, Step, wording,
};
use crate::model::{CreatureId, TurningPoint};
use crate::rules::Flow;
use crate::rules::context::at_least_zero;

/// Most hits have few parts, and then need no allocation.
type Harms = SmallVec<[Harm; 4]>;

pub(super) fn summed_by_type(harm: &[Harm]) -> Harms {
    let mut by_type = Harms::new();
    for &Harm(amount, kind) in harm {
        match by_type.iter_mut().find(|Harm(_, each)| *each == kind) {
            Some(Harm(sum, _)) => *sum = sum.saturating_add(amount),
            None => by_type.push(Harm(amount, kind)),
        }
    }
    by_type
}

pub(super) fn total(harm: impl IntoIterator<Item = Harm>) -> u32 {
    harm.into_iter()
        .fold(0, |sum, Harm(amount, _)| sum.saturating_add(amount))
}

pub(super) fn hit(cx: &mut Cx, who: CreatureId, harm: &[Harm], blow: &Blow) -> Flow {
    let taken = land(cx, who, harm, blow)?;
    aftermath::follow(cx, who, &taken, blow)
}

/// Returns the damage that was taken.
fn land(cx: &mut Cx, who: CreatureId, harm: &[Harm], blow: &Blow) -> Flow<Harms> {
    let creature = cx.living(who)?;
    let dealer = blow.by.or(blow.during).filter(|&dealer| dealer != who);
    let dealer = dealer.and_then(|dealer| cx.get(dealer).ok());
    let incoming = Situation {
        harm,
        ..Situation::of(blow, dealer.as_deref())
    };
    let target = cx.in_effect(&creature).in_situation(incoming);
    let dealt = total(
        harm.iter()
            .map(|&part| if blow.half { part.halved() } else { part }),
    );

    let by_type = lessened(cx, &target, summed_by_type(harm), blow, incoming)?;
    let shares = by_type
        .iter()
        .map(|&part| after_defences(&target, part, blow));
    let mut shares: SmallVec<[Share; 2]> = shares.collect();
    shared_damage::share(cx, &target, &mut shares, blow);
    let harm: Harms = shares.iter().map(|share| share.harm).collect();
    let taken = total(harm.iter().copied());
    let absorbed = taken.min(creature.sheet.temp_hp);
    let mut to_hp = taken - absorbed;
    let mut hp = creature.sheet.hp;
    tell_of_hit(cx, &creature, &shares, [dealt, taken], blow);
    swallowing::remind_of_cover(cx, target.creature, blow);
    healing::absorb(cx, &target, &by_type, to_hp.saturating_sub(hp), blow);
    if taken == 0 {
        triggers::set_off(cx, &target, Event::IsSubjectedToDamage, incoming)?;
        return Ok(harm);
    }
    if let Some(dealer) = &dealer {
        swallowing::note_damage(cx, dealer, who, taken)?;
    }

    let sheet = cx.sheet(who)?;
    sheet.temp_hp -= absorbed;
    sheet.hp = hp.saturating_sub(to_hp);
    for &Harm(amount, kind) in &harm {
        let is_new = |kind: &DamageType| amount > 0 && !sheet.recently_took.contains(kind);
        let new_type = kind.filter(is_new);
        sheet.recently_took.extend(new_type);
    }
    if to_hp >= hp && creature.sheet.has_lent_hp() {
        to_hp -= hp;
        hp = fall_out_of_form(cx, who, to_hp)?;
    }
    let hurt = cx.get(who)?;
    let hurt = cx.in_effect(&hurt);
    let landed = Situation {
        harm: &harm,
        hp_before: Some(hp),
        ..incoming
    };
    let subjected = Situation {
        hp_before: Some(hp),
        ..incoming
    };
    triggers::set_off(cx, &hurt, Event::TakesDamage, landed)?;
    if triggers::is_on_sheet(hurt.creature, Event::IsSubjectedToDamage) {
        triggers::set_off(cx, &hurt, Event::IsSubjectedToDamage, subjected)?;
    }
    turn_damage::note(cx, hurt.creature, &harm, blow)?;
    // What the dealer does next, such as a Rampage, meets a target that has fallen or stayed up.
    let ((), of_dealer) = cx.holding_back(|cx| follow_dealing(cx, hurt.creature, landed, blow))?;

    if hp == 0 {
        hit_at_zero(cx, &target, taken, to_hp, blow)?;
    } else if to_hp < hp {
        survive(cx, who, taken, false)?;
    } else if blow.knockout {
        life::knock_out(cx, who)?;
    } else {
        drop_to_zero(cx, &hurt, to_hp - hp, landed, blow)?;
    }
    of_dealer.into_iter().for_each(|action| cx.queue(action));
    Ok(harm)
}

/// For a loss of HP that is no damage. Whatever can keep its victim up still has its moment.
pub(super) fn lose_last_hp(cx: &mut Cx, who: CreatureId, lost: u32, blow: &Blow) -> Flow {
    let sheet = cx.sheet(who)?;
    let left_over = lost.saturating_sub(std::mem::take(&mut sheet.hp));
    if sheet.has_lent_hp() && fall_out_of_form(cx, who, left_over)? > left_over {
        return Ok(());
    }
    let victim = cx.get(who)?;
    let victim = cx.in_effect(&victim);
    let mut due = victim.all_due(Event::DropsToZero, Situation::of(blow, None));
    // Such as Undead Fortitude.
    due.retain(|it| !it.owned.trigger.when.iter().any(Predicate::is_about_damage));
    firing::take_all(cx, due)?;
    cx.then(Action::Fall {
        who,
        taken: 0,
        left_over: 0,
        felling: Vec::new(),
        blow: Box::new(blow.clone()),
    });
    Ok(())
}

fn drop_to_zero(
    cx: &mut Cx,
    hurt: &InEffect,
    left_over: u32,
    landed: Situation,
    blow: &Blow,
) -> Flow {
    let felling = Blow {
        is_overkill: left_over >= hurt.max_hp(),
        ..blow.clone()
    };
    let felled = Situation {
        blow: Some(&felling),
        ..landed
    };
    triggers::set_off(cx, hurt, Event::DropsToZero, felled)?;
    cx.then(Action::Fall {
        who: hurt.creature.id,
        taken: total(landed.harm.iter().copied()),
        left_over,
        felling: aftermath::felling(blow, landed.harm, left_over),
        blow: Box::new(aftermath::once_landed(blow)),
    });
    Ok(())
}

/// Takes what a form's HP could not from its own. Returns what those were.
fn fall_out_of_form(cx: &mut Cx, who: CreatureId, left_over: u32) -> Flow<u32> {
    forms::end(cx, who)?;
    let sheet = cx.sheet(who)?;
    let own = sheet.hp;
    let left = own.saturating_sub(left_over);
    sheet.hp = left;
    if left_over > 0 {
        cx.say(format_args!(
            "{} takes the other {left_over}: {own} → {left}",
            cx.name(who)
        ));
    }
    Ok(own)
}

/// What follows on the dealer's side, once its blow has done damage.
fn follow_dealing(cx: &mut Cx, target: &Creature, landed: Situation, blow: &Blow) -> Flow {
    let dealer = blow.by.and_then(|by| cx.campaign.roster.get(by));
    let dealer = dealer.filter(|it| triggers::might_have(it, Event::DealsDamage));
    if let Some(dealer) = dealer.cloned() {
        let dealt = Situation {
            other: Some(target),
            ..landed
        };
        triggers::set_off(cx, &cx.in_effect(&dealer), Event::DealsDamage, dealt)?;
    }
    Ok(())
}

/// The damage, after the target's triggers that lessen it.
fn lessened(
    cx: &mut Cx,
    target: &InEffect,
    mut harm: Harms,
    blow: &Blow,
    situation: Situation,
) -> Flow<Harms> {
    let taken = |harm: &[Harm]| {
        total(
            harm.iter()
                .map(|&part| after_defences(target, part, blow).harm),
        )
    };
    let halved = |harm: &[Harm]| harm.iter().map(|part| part.halved()).collect::<Harms>();
    for (due, change) in target.changes(Event::WouldTakeDamage, situation) {
        let before = taken(&harm);
        let outcome = match change {
            _ if before == 0 => break,
            Change::HalfDamage => format!("{} damage, not {before}", taken(&halved(&harm))),
            _ => wording::change(&change),
        };
        harm = match triggers::take_change(cx, &due, &outcome)? {
            Some(Change::HalfDamage) => halved(&harm),
            Some(Change::NoDamage) => less(harm, u32::MAX),
            Some(Change::LessDamage(dice)) => less(
                harm,
                roll_reduction(cx, target.creature, due.owned.name, &dice)?,
            ),
            Some(Change::Deflects(dice, answer)) => {
                let reduction = roll_reduction(cx, target.creature, due.owned.name, &dice)?;
                let left = less(harm, reduction);
                if taken(&left) == 0 {
                    apply_later(
                        cx,
                        target.creature.id,
                        vec![Step::Offers(answer)],
                        &due.blow(cx),
                    );
                }
                left
            }
            Some(Change::Catches(ability, dc, kind)) => {
                if parrying::catches(cx, target.creature.id, ability, dc, kind)? {
                    harm.iter_mut()
                        .filter(|it| it.1 == Some(kind))
                        .for_each(|it| it.0 = 0);
                }
                harm
            }
            _ => harm,
        };
    }
    triggers::set_off(cx, target, Event::WouldTakeDamage, situation)?;
    Ok(harm)
}

/// The first parts lose it first.
pub(super) fn less(mut harm: Harms, mut reduction: u32) -> Harms {
    for Harm(amount, _) in &mut harm {
        let lost = reduction.min(*amount);
        *amount -= lost;
        reduction -= lost;
    }
    harm
}

fn roll_reduction(cx: &mut Cx, roller: &Creature, name: &str, dice: &Dice) -> Flow<u32> {
    let title = format!("{}: {name}, {dice}", roller.name);
    let question =
        Question::new(Kind::Die, roller.id, title, Shape::Total(dice.clone())).about(name);
    let rolled = cx.total(&question, dice, true)?;
    cx.say(format_args!(
        "{name}: {} = {} less",
        rolled.working, rolled.total
    ));
    Ok(at_least_zero(rolled.total))
}

/// ` from Ogre`, ` from Azer's Fire Aura` or ` from being Swallowed by Giant Frog`.
fn origin_in_words(cx: &Cx, target: CreatureId, dealer: Option<CreatureId>, blow: &Blow) -> String {
    let dealer = dealer.map(|dealer| cx.name(dealer));
    let Some(cause) = blow.cause else {
        return dealer.map_or_else(String::new, |dealer| format!(" from {dealer}"));
    };
    let name = &blow.name;
    // A condition is named either for a thing, as an Infernal Wound is, or for its bearer's state.
    let is_one_word = !name.contains(' ');
    let is_its_own = blow.condition.is_some() && cause.owner == target;
    let is_a_state = |ending| is_its_own && is_one_word && name.ends_with(ending);
    match dealer {
        Some(dealer) if is_a_state("ed") => format!(" from being {name} by {dealer}"),
        None if is_a_state("ed") => format!(" from being {name}"),
        Some(dealer) if is_a_state("ing") => format!(" from {name}, caused by {dealer}"),
        Some(dealer) => format!(" from {dealer}'s {name}"),
        None => format!(" from {name}"),
    }
}

fn tell_of_hit(cx: &mut Cx, target: &Creature, shares: &[Share], amounts: [u32; 2], blow: &Blow) {
    if !cx.keeps_log {
        return;
    }
    let [_, taken] = amounts;
    let hp = target.sheet.hp;
    let absorbed = taken.min(target.sheet.temp_hp);
    let dealer = blow
        .by
        .or(blow.during)
        .filter(|&dealer| dealer != target.id);
    let from = origin_in_words(cx, target.id, dealer, blow);
    let temp = match absorbed {
        0 => String::new(),
        _ => format!(", {absorbed} of it to temporary HP"),
    };
    let in_full: Vec<_> = shares.iter().map(Share::to_string).collect();
    let in_full = in_full.join(" + ");
    let left = hp.saturating_sub(taken - absorbed);
    let line = format!("{} takes {in_full}{from}{temp}: {hp} → {left}", target.name);
    cx.hurt(target.id, dealer, amounts, line);

    let in_brief: Vec<_> = shares.iter().map(Share::in_brief).collect();
    // Whatever else deals damage has just been named, in this row or the one above.
    let from = if blow.cause.is_some() { &*from } else { "" };
    let temp = match absorbed {
        0 => String::new(),
        _ => format!(", {absorbed} to temporary HP"),
    };
    let in_brief = in_brief.join(" + ");
    cx.in_brief(target.id, format_args!("{in_brief}{from}{temp} → {left}"));
}

fn hit_at_zero(cx: &mut Cx, target: &InEffect, taken: u32, to_hp: u32, blow: &Blow) -> Flow {
    let who = target.creature.id;
    if to_hp >= target.max_hp() || target.dies_at_zero() {
        return life::die(cx, who, "struck at 0 HP");
    }
    match makes_death_saves(target.creature) {
        _ if life::is_awake_at_zero(target.creature) => {}
        true => life::fail_death_saves(cx, who, if blow.critical { 2 } else { 1 })?,
        false => life::fall_unconscious(cx, who)?,
    }
    survive(cx, who, taken, false)
}

/// The steps of `felling` are done unless something keeps it up, as a last stand does.
pub(super) fn fall(
    cx: &mut Cx,
    who: CreatureId,
    taken: u32,
    left_over: u32,
    felling: &[Step],
    blow: &Blow,
) -> Flow {
    let creature = cx.living(who)?;
    // A trigger may have kept it up, or it may have been healed while a question waited.
    if creature.sheet.hp > 0 {
        return survive(cx, who, taken, false);
    }
    let in_effect = cx.in_effect(&creature);
    let is_overkill = left_over >= in_effect.max_hp();
    let is_killed = felling.contains(&Step::Dies);
    let is_spared = felling.contains(&Step::Stabilizes) && !is_overkill;
    let fate = match (is_killed, is_spared) {
        (true, _) => Fate::Dead,
        (false, true) => Fate::Stable,
        (false, false) => Fate::Dying,
    };
    if in_effect.dies_at_zero() && !is_spared {
        life::die(cx, who, "")?;
    } else if is_overkill {
        let cause = cx.words(format_args!(
            "the {left_over} left over is its HP maximum or more"
        ));
        life::die(cx, who, &cause)?;
    } else if life::is_awake_at_zero(&creature) && !is_killed {
        life::linger(cx, who)?;
    } else if resolve::ask_last_stand(cx, who, fate, taken)? {
        return survive(cx, who, taken, true);
    } else if is_killed {
        life::die(cx, who, &blow.name)?;
    } else if is_spared || !creature.sheet.life.is_down() {
        cx.sheet(who)?.life = if is_spared {
            Life::Stable
        } else {
            Life::FALLEN
        };
        let line = format_args!(
            "{} falls Unconscious, and is {}",
            creature.name,
            fate.word()
        );
        cx.turn(who, TurningPoint::Falls, line);
        cx.in_brief(who, fate.word());
    }
    let mut rest = felling.to_vec();
    rest.retain(|step| !matches!(step, Step::Dies | Step::Stabilizes));
    apply_later(cx, who, rest, blow);
    survive(cx, who, taken, false)
}

/// One hit never causes two rolls on the Resolve table.
fn survive(cx: &mut Cx, who: CreatureId, taken: u32, last_stand: bool) -> Flow {
    if cx.peek(who)?.sheet.is_dead() {
        return Ok(());
    }
    let creature = cx.get(who)?;
    if let Some(casting) = creature.sheet.concentration.as_ref().filter(|_| taken > 0) {
        let casting = casting.serial;
        cx.then(Action::KeepConcentration {
            who,
            casting,
            taken,
        });
    }
    if last_stand {
        cx.then(Action::ResolveRoll { who, group: None });
        return Ok(());
    }
    let in_effect = cx.in_effect(&creature);
    if let Some(massive) = resolve::massive_at(&cx.campaign, &in_effect)
        && taken >= massive
    {
        let max_hp = in_effect.max_hp();
        cx.show_working(format_args!(
            "Massive damage: {taken} is at least {massive}, half of {max_hp}"
        ));
        cx.then(Action::ResolveSave { who, taken });
    }
    Ok(())
}
