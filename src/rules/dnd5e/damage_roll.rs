//! Rolling the damage in some steps, once for all their targets.

use std::sync::Arc;

use smallvec::SmallVec;

use super::predicates::Situation;
use super::roll_modifiers::RollModifiers;
use super::{Cx, defences, margins, resolve, steps};
use crate::dice::{Dice, Mode, Rolled};
use crate::limits;
use crate::model::CreatureId;
use crate::model::dnd5e::{
    Amount, Blow, Creature, Damage, DamageType, Harm, Kind, Protection, Question, Roll, Save,
    Shape, Step,
};
use crate::rules::Flow;
use crate::rules::context::{at_least_zero, unless_skipped};
use crate::words::Word;

/// Returns the steps with a number in the place of each damage roll.
pub(super) fn roll(
    cx: &mut Cx,
    targets: &[CreatureId],
    steps: &[Step],
    blow: &Blow,
) -> Flow<Vec<Step>> {
    let mut steps = with_shared_branches(cx, targets, steps, blow);
    let mut parts = Parts::new();
    damage_within(&mut steps, false, &mut parts);
    let Some(&first_target) = targets.first().filter(|_| !parts.is_empty()) else {
        drop(parts);
        return Ok(steps);
    };
    // In a trigger nobody has just forgotten the type: a bleeding wound has none.
    let is_untyped = parts.iter().all(|part| part.damage.1.is_none());
    if is_untyped && blow.cause.is_none() && cx.keeps_log {
        for &who in targets {
            warn_of_defences(cx, who)?;
        }
    }
    let dealer = blow.by.and_then(|by| cx.get(by).ok());
    let target = cx.get(first_target)?;
    // A dealer's own dice join the first part of damage that it rolls, but not of a trigger's.
    let is_wielded = blow.attack.is_some_and(|attack| attack.wielding.is_some());
    let is_rolled = parts.iter().any(|part| part.damage.0.has_dice());
    let is_aimed = blow.cause.is_none() || blow.attack.is_some();
    let adds_its_own = is_aimed && (is_rolled || is_wielded);
    let mut own = dealer.as_ref().filter(|_| adds_its_own).map(|dealer| {
        let situation = Situation::of(blow, Some(&target));
        cx.in_effect(dealer)
            .with(&blow.name, &blow.modifiers)
            .in_situation(situation)
            .on(Roll::Damage)
    });
    let is_whole_hit = targets.len() == 1
        && matches!(
            parts[..],
            [Part {
                is_of_save: false,
                ..
            }]
        );
    let roller = Roller {
        dealer: dealer.as_ref(),
        target: &target,
        blow,
        is_whole_hit,
    };
    let mut has_sure_damage = false;
    for part in parts {
        let rolled = roller.roll(cx, &part, own.take().unwrap_or_default());
        // Skipping the poison of a bite leaves the bite.
        let amount = match part.is_of_save && has_sure_damage {
            true => unless_skipped(rolled)?.unwrap_or(0),
            false => rolled?,
        };
        has_sure_damage |= !part.is_of_save;
        part.damage.0 = Amount::flat(amount.min(limits::AMOUNT).into());
    }
    Ok(steps)
}

/// Puts its branch in the place of each `If` that decides damage in the same way for all the
/// targets, so that the other branch is not rolled.
fn with_shared_branches(cx: &Cx, targets: &[CreatureId], steps: &[Step], blow: &Blow) -> Vec<Step> {
    let within = |steps: &[Step]| with_shared_branches(cx, targets, steps, blow);
    let mut chosen = Vec::with_capacity(steps.len());
    for step in steps {
        match step {
            // How badly a save fails is not known yet.
            Step::If(..) if margins::at_stake(step).is_some() => chosen.push(step.clone()),
            Step::If(when, then, otherwise) if step.does_damage() => {
                let holds = |&who: &CreatureId| steps::holds_for(cx, who, when, blow);
                match targets.iter().filter(|who| holds(who)).count() {
                    0 => chosen.extend(within(otherwise)),
                    count if count == targets.len() => chosen.extend(within(then)),
                    _ => chosen.push(Step::If(when.clone(), within(then), within(otherwise))),
                }
            }
            Step::Save(save) => chosen.push(Step::Save(Save {
                fail: within(&save.fail),
                pass: within(&save.pass),
                modifiers: save.modifiers.clone(),
                ..*save
            })),
            _ => chosen.push(step.clone()),
        }
    }
    chosen
}

struct Part<'a> {
    damage: &'a mut Damage,
    is_of_save: bool,
}

type Parts<'a> = SmallVec<[Part<'a>; 4]>;

fn damage_within<'a>(steps: &'a mut [Step], is_of_save: bool, parts: &mut Parts<'a>) {
    for step in steps {
        match step {
            Step::Damage(damage) => parts.push(Part { damage, is_of_save }),
            Step::If(_, then, otherwise) => {
                damage_within(then, is_of_save, parts);
                damage_within(otherwise, is_of_save, parts);
            }
            Step::Save(save) => {
                damage_within(&mut save.fail, true, parts);
                damage_within(&mut save.pass, true, parts);
            }
            _ => {}
        }
    }
}

/// What all the parts of one damage roll share.
struct Roller<'a> {
    dealer: Option<&'a Arc<Creature>>,
    target: &'a Creature,
    blow: &'a Blow,
    /// One part and one target, so the question can say where the roll may leave it.
    is_whole_hit: bool,
}

impl Roller<'_> {
    fn roll(&self, cx: &mut Cx, part: &Part, own: RollModifiers) -> Flow<u32> {
        let Damage(dice, kind) = &*part.damage;
        let mut dice = own.added_to(dice);
        if self.blow.critical && self.blow.attack.is_some() && !part.is_of_save {
            dice = own.on_a_critical_hit(&dice);
        }
        if !dice.has_dice() {
            return Ok(at_least_zero(dice.bonus()));
        }
        let whose = match self.dealer {
            _ if self.blow.cause.is_some() => cx.words(&self.blow.name),
            Some(dealer) => cx.words(format_args!("{}'s damage", dealer.name)),
            None => "Damage".into(),
        };
        if let Some(condition) = own.fails() {
            cx.say(format_args!("{whose}: none, being {condition}"));
            return Ok(0);
        }
        let damage = Damage(dice.into(), *kind);
        let roller = self.dealer.map_or(self.target.id, |dealer| dealer.id);
        let title = cx.words(format_args!("{whose}: {damage}"));
        let mut question = Question::new(
            Kind::Damage,
            roller,
            title,
            Shape::Total(Dice::clone(&damage.0)),
        );
        let of_kind = kind.map_or("", |kind| kind.word());
        question.topic = match self.blow.cause {
            Some(_) => cx.words(format_args!("{}: {of_kind}", self.blow.name)),
            None => cx.words(of_kind),
        };
        if self.is_whole_hit && cx.keeps_log {
            question = question.noting(forecast(cx, self.target, &damage, self.blow));
        }
        let mut total = || cx.total(&question, &damage.0, self.dealer.is_some());
        let rolled = match own.mode() {
            Mode::Plain => total()?,
            mode => one_of_two(mode, total()?, total()?),
        };
        let amount = at_least_zero(rolled.total);
        if !cx.keeps_log {
            return Ok(amount);
        }
        let reasons: String = own
            .reasons()
            .iter()
            .map(|reason| format!(" ({reason})"))
            .collect();
        let dealt = Harm(amount, *kind);
        cx.show_working(format_args!(
            "{whose}: {} = {dealt}{reasons}",
            rolled.working
        ));
        Ok(amount)
    }
}

fn one_of_two(mode: Mode, first: Rolled, second: Rolled) -> Rolled {
    let keeps_first = (first.total >= second.total) == (mode == Mode::Advantage);
    let (kept, dropped) = if keeps_first {
        (first, second)
    } else {
        (second, first)
    };
    Rolled {
        total: kept.total,
        working: format!("{} (not {})", kept.working, dropped.total),
    }
}

fn warn_of_defences(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    let has_defence = |kind| {
        Protection::ALL
            .iter()
            .any(|&how| in_effect.is(how, Some(kind), &[]))
    };
    let passed = DamageType::ALL.iter().filter(|&&kind| has_defence(kind));
    let passed: Vec<_> = passed.map(|kind| kind.word()).collect();
    if !passed.is_empty() && !in_effect.is(Protection::Resistant, None, &[]) {
        cx.show_working(format_args!(
            "With no type, this passes {}'s resistances and other defences ({})",
            creature.name,
            passed.join(", ")
        ));
    }
    Ok(())
}

/// Where one roll may leave its one target.
fn forecast(cx: &Cx, target: &Creature, Damage(dice, kind): &Damage, blow: &Blow) -> String {
    let in_effect = cx.in_effect(target).in_situation(Situation::of(blow, None));
    let sheet = &target.sheet;
    let taken = |total| {
        let harm = Harm(at_least_zero(total), *kind);
        defences::after_defences(&in_effect, harm, blow).harm.0
    };
    let least = taken(dice.min());
    let most = taken(dice.max());
    let left = |taken: u32| sheet.hp.saturating_sub(taken.saturating_sub(sheet.temp_hp));
    let massive = match resolve::massive_at(&cx.campaign, &in_effect) {
        Some(massive) if least >= massive => ", massive damage".into(),
        Some(massive) if most >= massive => format!(", massive from {massive}"),
        _ => String::new(),
    };
    let range = match (left(most), left(least)) {
        (lowest, highest) if lowest == highest => lowest.to_string(),
        (lowest, highest) => format!("{lowest} to {highest}"),
    };
    format!("{}: {} → {range}{massive}", target.name, sheet.hp)
}
