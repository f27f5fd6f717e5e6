//! A check, from the choice of ring to the last opportunity.

use std::cmp::Reverse;

use super::standing::{Changes, explained, sum};
use super::{Cx, Standing, damage, keep, parry, scene, spend, strife};
use crate::dice::symbols::{Die, Face, Symbols, shown};
use crate::model::l5r::{Adjustment, Approach, Checks, Creature, Effect, Pool, Ring, Severity, Skill};
use crate::model::{Answer, CreatureId, Form, Kind, Offer, Question, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::{Refusal, Word, counted, refuse};

pub(super) const ADAPTED: &str = "adapted";

/// A check that some rule calls for.
pub(super) struct Check {
    pub who: CreatureId,
    pub kind: Kind,
    /// `Akio resists a critical strike`.
    pub title: String,
    pub skill: Skill,
    pub tn: u8,
    pub approach: Approach,
    /// Of the critical strike that it resists.
    pub severity: Option<Severity>,
}

pub(super) struct Outcome {
    pub ring: Ring,
    /// The bonus successes, if it passed.
    pub bonus: Option<u16>,
}

pub(super) fn plain(cx: &mut Cx, who: CreatureId, skill: Skill, tn: u8, approach: &Approach) -> Flow {
    let title = format!("{} makes a check", cx.living(who)?.name);
    make(cx, &mut Check { who, kind: Kind::Check, title, skill, tn, approach: approach.clone(), severity: None })
        .map(drop)
}

/// Makes the check. The GM may adjust it before the dice, and those changes are left in `check`.
pub(super) fn make(cx: &mut Cx, check: &mut Check) -> Flow<Outcome> {
    let who = check.who;
    if check.approach.seize {
        seize(cx, who)?;
    }
    if check.approach.adapted {
        can_adapt(&*cx.get(who)?)?;
    }
    if let Some(target) = check.approach.against_adapted {
        can_adapt(&*cx.get(target)?)?;
    }
    let mut ring = match cx.get(who)?.sheet.stance {
        Some(stance) => stance,
        None => choose_ring(cx, who, &check.title)?,
    };
    let (pool, kept) = loop {
        let (pool, question) = prepare(cx, check, ring)?;
        let answer = match cx.ask(&question)? {
            answer @ (Answer::Default | Answer::Faces { .. }) => {
                let faces = roll(cx, &question, &pool, answer)?;
                keep::keep(cx, &question, &pool, &faces)?
            }
            Answer::Kept(kept) => {
                let beyond = kept.opportunities.max(kept.strife) > u16::from(pool.keep) + kept.successes;
                let remark = match kept.successes.saturating_sub(pool.keep.into()) {
                    _ if beyond => format!("; more than {} kept can show", pool.keep),
                    0 => String::new(),
                    extra => format!("; that takes {}", counted(extra, "explosion")),
                };
                cx.say(format!("{}: called at the table{remark}", question.title));
                Answer::Kept(kept)
            }
            answer => answer,
        };
        match answer {
            Answer::Kept(kept) => break (pool, kept),
            Answer::Adjust(adjustment) => adjust(cx, check, &mut ring, adjustment)?,
            Answer::Parry(with) => parry::parry(cx, who, with)?,
            _ => refuse!("that does not answer a check"),
        }
    };
    conclude(cx, check, &pool, kept)
}

pub(super) fn choose_ring(cx: &mut Cx, who: CreatureId, title: &str) -> Flow<Ring> {
    let creature = cx.get(who)?;
    let standing = Standing::of(cx.content, &creature);
    let figures = |ring| (creature.sheet.rings.get(ring), sum(&standing.tn_changes(&[Checks::With(ring)])));
    let mut rings = Ring::ALL.to_vec();
    rings.sort_by_key(|&ring| Reverse(i32::from(figures(ring).0) - 2 * figures(ring).1));
    let offer = |&ring: &Ring| match figures(ring) {
        (ranks, 0) => Offer::new(ring.word(), ranks.to_string()),
        (ranks, harder) => Offer::new(ring.word(), format!("{ranks}, TN {harder:+}")),
    };
    let picked = cx.pick(Kind::Ring, who, format!("{title}: which ring?"), rings.iter().map(offer).collect(), 1)?;
    Ok(Ring::parse(picked.first().map_or("", |ring| ring))?)
}

fn can_seize(creature: &Creature) -> Result<(), Refusal> {
    if creature.sheet.void_points == 0 {
        refuse!("Seize the Moment costs a Void point, and {} has none; `set` overrules that", creature.name);
    }
    Ok(())
}

fn seize(cx: &mut Cx, who: CreatureId) -> Flow {
    can_seize(&*cx.get(who)?)?;
    cx.sheet(who)?.void_points -= 1;
    cx.say(format!("{} spends a Void point to Seize the Moment", cx.name(who)));
    Ok(())
}

fn can_adapt(creature: &Creature) -> Result<(), Refusal> {
    if !creature.holds(ADAPTED) {
        refuse!("{} is not Adapted; the Water opportunity `adapt` gives that", creature.name);
    }
    Ok(())
}

fn adjust(cx: &mut Cx, check: &mut Check, ring: &mut Ring, adjustment: Adjustment) -> Flow {
    let approach = &mut check.approach;
    match adjustment {
        Adjustment::Seize => {
            approach.seize = true;
            seize(cx, check.who)?;
        }
        Adjustment::Distinction => approach.distinction = true,
        Adjustment::Adversity => approach.adversity = true,
        Adjustment::Adapted => approach.adapted = true,
        Adjustment::Tn(change) => approach.tn = approach.tn.saturating_add(change),
        Adjustment::Severity(severity) => check.severity = Some(severity),
        Adjustment::Ring(corrected) => {
            *ring = corrected;
            if cx.get(check.who)?.sheet.stance.is_some() {
                scene::set_stance(cx, check.who, corrected)?;
            }
        }
    }
    Ok(())
}

fn prepare(cx: &Cx, check: &Check, ring: Ring) -> Flow<(Pool, Question)> {
    let Check { who, skill, approach, severity, .. } = check;
    let creature = cx.get(*who)?;
    let standing = Standing::of(cx.content, &creature);
    let mut changes: Changes = standing.tn_changes(&[Checks::With(ring)]);
    let called = [
        ("Adapted", -i32::from(approach.adapted)),
        ("target Adapted", i32::from(approach.against_adapted.is_some())),
        ("GM", approach.tn.into()),
    ];
    changes
        .extend(called.into_iter().filter(|&(_, change)| change != 0).map(|(reason, change)| (reason.into(), change)));

    let (ranks, skill_ranks) = (creature.sheet.rings.get(ring), creature.sheet.ranks(*skill));
    let ring_dice = ranks.saturating_add(approach.seize.into()).saturating_add(approach.unskilled_help);
    let once = |done: bool, what: &str| {
        if done { Err(Refusal::new(format!("this check already has {what}"))) } else { Ok(()) }
    };
    let pool = Pool {
        ring,
        skill: *skill,
        tn: (i32::from(check.tn) + sum(&changes)).clamp(1, u16::MAX.into()) as u16,
        ring_dice,
        skill_dice: skill_ranks.saturating_add(approach.skilled_help),
        keep: ring_dice.saturating_add(approach.skilled_help),
        compromised: creature.sheet.is_compromised(),
        severity: *severity,
        approach: approach.clone(),
        seize: once(approach.seize, "Seize the Moment").and_then(|()| can_seize(&creature)),
        adapt: once(approach.adapted, "Adapted").and_then(|()| can_adapt(&creature)),
        parry: parry::means(cx, &creature, check.kind),
    };
    let against = severity.map(|severity| format!(" · severity {severity}")).unwrap_or_default();
    let tn = format!("TN {}{}", pool.tn, explained(check.tn, &changes));
    let title = format!("{}{against} · {ring} {ranks}, {skill} {skill_ranks} · {tn}", check.title);
    Ok((pool.clone(), Question::new(check.kind, *who, title, Form::Pool(pool))))
}

/// The faces from the table, or a roll of the pool with its rerolls made.
fn roll(cx: &mut Cx, question: &Question, pool: &Pool, answer: Answer) -> Flow<Vec<Face>> {
    if let Answer::Faces { ring, skill } = answer {
        let of = |die| move |number| Face { die, number };
        let faces: Vec<_> = ring.into_iter().map(of(Die::Ring)).chain(skill.into_iter().map(of(Die::Skill))).collect();
        cx.say(format!("{}: {} (typed)", question.title, shown(&faces)));
        return Ok(faces);
    }
    let throw =
        |cx: &mut Cx, die: Die| cx.die(question.who, question.kind, die.sides()).map(|number| Face { die, number });
    let dice = (0..pool.ring_dice).map(|_| Die::Ring).chain((0..pool.skill_dice).map(|_| Die::Skill));
    let mut faces = dice.map(|die| throw(cx, die)).collect::<Flow<Vec<_>>>()?;
    cx.say(format!("{}: {}", question.title, shown(&faces)));
    for (name, applies, successes) in
        [("Adversity", pool.approach.adversity, true), ("Distinction", pool.approach.distinction, false)]
    {
        let places = keep::to_reroll(pool, &faces, successes);
        if applies && !places.is_empty() {
            for &place in &places {
                faces[place] = throw(cx, faces[place].die)?;
            }
            cx.say(format!("{name} rerolls {}: {}", places.len(), shown(&faces)));
        }
    }
    Ok(faces)
}

/// Strife and Bleeding land, then opportunities are spent, pass or fail.
fn conclude(cx: &mut Cx, check: &Check, pool: &Pool, kept: Symbols) -> Flow<Outcome> {
    let (who, creature) = (check.who, cx.get(check.who)?);
    let stance = creature.sheet.stance;
    let fire = if stance == Some(Ring::Fire) { kept.strife } else { 0 };
    let bonus = kept.successes.checked_sub(pool.tn).map(|bonus| bonus.saturating_add(fire));
    let (tone, verdict) = match bonus {
        None => (Tone::Bad, "failed".into()),
        Some(0) => (Tone::Good, "passed".into()),
        Some(bonus) if fire > 0 => (Tone::Good, format!("passed with {bonus} bonus, {fire} from Fire stance")),
        Some(bonus) => (Tone::Good, format!("passed with {bonus} bonus")),
    };
    cx.tell(tone, format!("{} keeps {kept}: {verdict}", creature.name));

    for spender in check.approach.against_adapted.into_iter().chain(check.approach.adapted.then_some(who)) {
        end_where(cx, spender, |held| held.id == *ADAPTED)?;
    }
    if bonus.is_none() && check.approach.adversity && creature.sheet.void_points < creature.sheet.most_void_points() {
        cx.sheet(who)?.void_points += 1;
        cx.say(format!("{} gains a Void point from the adversity", creature.name));
    }
    let strife = if stance == Some(Ring::Void) { 0 } else { kept.strife };
    strife::gain(cx, who, strife)?;
    if kept.strife > 0 && Standing::of(cx.content, &creature).has(&Effect::Bleeds) {
        damage::bleed(cx, who, kept.strife)?;
    }
    spend::spend(cx, who, pool.ring, kept.opportunities, strife)?;
    Ok(Outcome { ring: pool.ring, bonus })
}
