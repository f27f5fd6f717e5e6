//! The dice of a check, and all that its question shows.

use super::check::{can_adapt, can_seize};
use super::circumstances::{hazards, is_against_earth, is_sure_footed, kinds, tn_changes};
use super::in_effect::{explained, sum};
use super::technique::casting;
use super::{Cx, InEffect, ground, parry};
use crate::content::l5r::Content;
use crate::dice::odds::Scoring;
use crate::dice::symbols::{Face, Symbols};
use crate::model::l5r::{
    Aim, Check, CheckShape, Checks, Condition, Creature, DicePool, Effect, Figure, Injury, Kind,
    L5r, Peculiarity, PeculiarityKind, Purpose, Question, Ring, Shape, Skill, TableResult, Wound,
};
use crate::rules::{Flow, Rules};
use crate::words::{Refusal, listed, refuse};

fn aim(cx: &Cx, check: &Check) -> Aim {
    match &check.purpose {
        _ if check.is_plain_strike() && !is_against_earth(cx, check) => Aim::Critical,
        Purpose::Technique {
            technique,
            finishing: false,
            ..
        } => {
            let has_a_burst = technique
                .attempt()
                .is_some_and(|attempt| attempt.burst.is_some());
            let results = &technique.results;
            let bonus_counts =
                has_a_burst || results.rests_on(Figure::Bonus) || results.rests_on(Figure::Pairs);
            // What is only said may rest on anything.
            if bonus_counts || !results.has_effect() {
                Aim::Bonus
            } else {
                Aim::Result
            }
        }
        Purpose::Resist(_)
        | Purpose::Withstand(_)
        | Purpose::Treat { .. }
        | Purpose::TreatWound { .. }
        | Purpose::BedRest(_)
        | Purpose::Repair { .. } => Aim::Result,
        _ => Aim::Bonus,
    }
}

/// Dice from an earlier action that are held for this sort of check.
fn held_for(in_effect: &InEffect, checks: Checks) -> Vec<Face> {
    let held = in_effect.effects().filter_map(|effect| match effect {
        Effect::Holds(kind, faces) if *kind == checks => Some(faces),
        _ => None,
    });
    held.flatten().copied().collect()
}

/// Its own, and its scars, each of which is an adversity of its ring.
pub fn peculiarities(content: &Content, creature: &Creature) -> Vec<Peculiarity> {
    let mut all = creature.sheet.peculiarities.clone();
    for scar in &creature.sheet.scars {
        if all.iter().all(|each| each.name != *scar) {
            all.push(Peculiarity {
                name: scar.clone(),
                kind: PeculiarityKind::Adversity,
                ring: content.critical.ring_of(scar),
            });
        }
    }
    all
}

/// The skill dice of Center, any of which may be held.
pub(super) fn to_center(cx: &Cx, creature: &Creature, skill: Skill) -> Flow<(DicePool, Question)> {
    let ranks = creature.sheet.ranks(skill);
    let title = format!("{} centers · {skill} {ranks}", creature.name);
    let check = Check::new(
        creature.id,
        title.clone(),
        skill,
        1,
        Purpose::Other { is_action: true },
    );
    let (of_a_check, _) = prepare(cx, &check, Ring::Void)?;
    let pool = DicePool {
        scoring: Scoring {
            tn: 1,
            fire: false,
            compromised: false,
        },
        ring_dice: 0,
        skill_dice: ranks,
        keep: ranks,
        added: Symbols::default(),
        aim: Aim::Hold,
        peculiarities: Vec::new(),
        ..of_a_check
    };
    let shape = Shape::Game(CheckShape::DicePool(pool.clone()));
    Ok((pool, Question::new(Kind::Center, creature.id, title, shape)))
}

/// The dice of a check, and the question that asks for them.
pub(super) fn prepare(cx: &Cx, check: &Check, ring: Ring) -> Flow<(DicePool, Question)> {
    let approach = &check.approach;
    let creature = cx.get(check.who)?;
    let sheet = &creature.sheet;
    let in_effect = InEffect::of(cx.content, &creature);
    let kinds = kinds(cx, check, ring);
    let mut changes = tn_changes(cx, check, &in_effect, &kinds);
    if is_sure_footed(check, &in_effect) {
        ground::ignore_a_terrain(cx, &mut changes);
    }
    let base_tn = check.tn_with(ring);
    let tn = (i32::from(base_tn) + sum(&changes)).clamp(1, 999) as u16;

    let ring_ranks = sheet.rings.get(ring);
    let (skill_name, skill_ranks) = match &approach.other_skill {
        Some((name, ranks)) => (cx.words(name), *ranks),
        None => (cx.words(check.skill), sheet.ranks(check.skill)),
    };
    let ring_dice = ring_ranks
        .saturating_add(approach.seize.into())
        .saturating_add(approach.unskilled_help);
    let ignores_strife = in_effect.has(&Effect::IgnoresStrife);
    let stance = check
        .last_stance
        .or(sheet.stance)
        .filter(|&stance| stance == ring);
    let hazards = hazards(cx, check, ring)?;
    let gains_strife = stance != Some(Ring::Void) && !ignores_strife;
    let pool = DicePool {
        ring,
        skill: check.skill,
        scoring: Scoring {
            tn,
            fire: stance == Some(Ring::Fire) && !ignores_strife,
            compromised: in_effect.is_compromised(),
        },
        ring_dice,
        skill_dice: skill_ranks.saturating_add(approach.skilled_help),
        keep: ring_dice.saturating_add(approach.skilled_help),
        added: added_symbols(&in_effect, &kinds),
        aim: aim(cx, check),
        gains_strife,
        strife_to_spare: strife_to_spare(&in_effect).filter(|_| gains_strife),
        hurt_by: hazards.bleeding.or(hazards.ground),
        backlash_at: casting::backlash_at(check).filter(|_| !ignores_strife),
        channelled: match casting::is_cast(check) {
            true => held_for(&in_effect, Checks::Casting(ring)),
            false => Vec::new(),
        },
        centered: check.known_skill().map_or(Vec::new(), |skill| {
            held_for(&in_effect, Checks::WithSkill(skill))
        }),
        rings: check.open_rings(),
        peculiarities: peculiarities(cx.content, &creature),
        channel: casting::can_channel(check, &in_effect),
        may_falter: sheet.duel_in_hand().is_some_and(|duel| !duel.faltered),
        severity: check.severity(),
        table: match check.resisted() {
            Some(critical) => table_for(cx, &creature, ring, critical.razor_edged),
            None => Vec::new(),
        },
        approach: approach.clone(),
        seize: only_once(approach.seize, "Seize the Moment").and_then(|()| can_seize(&creature)),
        adapt: only_once(approach.adapted, "Adapted").and_then(|()| can_adapt(&creature)),
        parry: parry::weapons_and_limbs(cx, &creature, check.kind()),
    };

    let shape = Shape::Game(CheckShape::DicePool(pool.clone()));
    let mut question = Question::new(check.kind(), check.who, String::new(), shape);
    if cx.keeps_log {
        let title = &mut question.title;
        *title += &check.title;
        if let Some(severity) = check.severity() {
            *title += &format!(" · severity {severity}");
        }
        *title += &format!(" · {ring} {ring_ranks}, {skill_name} {skill_ranks}");
        *title += &format!(" · TN {tn}{}", explained(base_tn, &changes));
        question.topic = topic(cx, check);
    }
    question.targets = check.targets().to_vec();
    Ok((pool, question))
}

/// What a check is for, in words that its player may hear.
pub(super) fn topic(cx: &Cx, check: &Check) -> String {
    let weapon = check
        .weapon()
        .map(|weapon| format!(" with {}", weapon.name));
    let weapon = weapon.unwrap_or_default();
    match (check.technique(), &check.approach.other_skill) {
        _ if check.is_finishing_blow() => cx.words(format_args!("Finishing blow{weapon}")),
        (Some(technique), _) => cx.words(format_args!("{}{weapon}", technique.name.title())),
        _ if check.purpose == Purpose::Initiative => cx.words("Initiative"),
        _ if check.resisted().is_some() => cx.words("Resist a critical strike"),
        (None, Some((skill, _))) => cx.words(format_args!("{skill} check")),
        (None, None) => cx.words(format_args!("{} check", check.skill)),
    }
}

fn only_once(has_it: bool, what: &str) -> Result<(), Refusal> {
    if has_it {
        refuse!("this check already has {what}");
    }
    Ok(())
}

/// What conditions keep on top of the dice. The Compromised keep nothing that shows strife.
fn added_symbols(in_effect: &InEffect, kinds: &[Checks]) -> Symbols {
    let mut added = Symbols::default();
    for effect in in_effect.effects() {
        if let Effect::Keeps(checks, symbols) = effect
            && checks.covers(kinds)
            && (symbols.strife == 0 || !in_effect.is_compromised())
        {
            added = added + *symbols;
        }
    }
    added
}

/// `None` if the creature is Compromised already, or never can be.
fn strife_to_spare(in_effect: &InEffect) -> Option<u16> {
    let sheet = &in_effect.creature.sheet;
    let spare = sheet.composure().limit()?.checked_sub(sheet.strife)?;
    let is_doubled = in_effect.has(&Effect::DoublesStrife);
    Some(if is_doubled { spare / 2 } else { spare })
}

/// What each result of the table would do to this creature.
fn table_for(cx: &Cx, creature: &Creature, ring: Ring, razor_edged: bool) -> Vec<TableResult> {
    let name = |id: &str| L5r::name_of(cx.content, &Condition::new(id));
    let light = Wound::Light.on(ring);
    let severe = Wound::Severe.on(ring);
    let words = |injury: &Injury| match injury {
        Injury::DamagesArmor if creature.sheet.armor.is_some() => Some("damaged armor".into()),
        Injury::DamagesArmor => Some("no harm".into()),
        Injury::Wound(_) if creature.holds(&severe) => {
            Some("a scar, for the ring is already Severely Wounded".into())
        }
        Injury::Wound(_) if creature.holds(&light) => Some(name(&severe)),
        Injury::Wound(wound) => Some(name(&wound.on(ring))),
        Injury::Condition(id) => Some(name(id)),
        Injury::IfRazorEdged(id) => razor_edged.then(|| name(id)),
        Injury::Scar(_) => Some("a scar".into()),
        Injury::Dying(count) => Some(format!("Dying ({count})")),
        Injury::Death => Some("death".into()),
    };
    let bands = cx.content.critical.bands.iter();
    bands
        .map(|band| TableResult {
            from: band.from,
            name: band.name.clone(),
            effect: match cx.keeps_log {
                true => listed(band.effects.iter().filter_map(words), "and"),
                false => String::new(),
            },
        })
        .collect()
}
