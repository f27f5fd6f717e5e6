//! Critical strikes: the resist, then the table.

use super::conditions::{reward_kill, start_dying, use_up};
use super::in_effect::{explained, sum};
use super::{Cx, InEffect, check, damage, duel};
use crate::model::l5r::{
    Action, Approach, Band, Check, Condition, Critical, Effect, Injury, Kind, L5r, Purpose, Ring,
};
use crate::model::l5r::{Rolled, Skill, Wear, Wound};
use crate::model::{Card, Choice, CreatureId, Deed, Outward, Tone, TurningPoint};
use crate::rules::conditions::{attach, end_where};
use crate::rules::context::unless_skipped;
use crate::rules::{Flow, Rules};
use crate::words::{Slug, Text, capitalised};

pub(super) fn resist(cx: &mut Cx, who: CreatureId, critical: Critical) -> Flow {
    let creature = cx.living(who)?;
    let taken = |effect: &Effect| {
        if let Effect::SeverityTaken(change) = effect {
            Some(*change)
        } else {
            None
        }
    };
    let mut changes = InEffect::of(cx.content, &creature).changes(taken);
    if let Some(attacker) = critical.by.and_then(|by| cx.get(by).ok()) {
        let given = |effect: &Effect| {
            if let Effect::SeverityGiven(change) = effect {
                Some(*change)
            } else {
                None
            }
        };
        let own = InEffect::of(cx.content, &attacker).changes(given);
        changes.extend(
            own.into_iter()
                .map(|(reason, change)| (format!("attacker {reason}"), change)),
        );
    }
    let severity = critical.severity.changed(sum(&changes));
    let opening = format!(
        "Critical strike on {}, severity {severity}{}",
        creature.name,
        explained(critical.severity, &changes)
    );
    if creature.sheet.minion {
        cx.tell(
            Tone::Bad,
            format!("{opening}: a minion takes that as fatigue"),
        );
        let (by, taken) = (
            critical
                .by
                .and_then(|by| cx.get(by).ok())
                .map(|by| by.who()),
            severity.0.into(),
        );
        cx.record(
            who,
            Deed::Hurt {
                by,
                dealt: taken,
                taken,
            },
        );
        cx.record(who, Deed::Turned(TurningPoint::Struck));
    } else {
        cx.tell(Tone::Bad, opening);
    }
    use_up(cx, who, |effect| taken(effect).is_some())?;
    if creature.sheet.minion {
        duel::note_critical(cx, who, critical.by, severity)?;
        return damage::tire(cx, who, severity.0, severity.0, critical.by);
    }
    let title = format!("{} resists", creature.name).into();
    let purpose = Purpose::Resist(Critical {
        severity,
        ..critical
    });
    check::make(
        cx,
        Check {
            who,
            title,
            skill: Skill::Fitness,
            tn: 1,
            approach: Approach::default(),
            purpose,
        },
    )
    .map(drop)
}

pub(super) fn after_resist(cx: &mut Cx, rolled: &Rolled, critical: Critical) -> Flow {
    let severity = critical.severity.resisted(rolled.bonus());
    if severity != critical.severity {
        cx.say(format!("Severity {} → {severity}", critical.severity));
    }
    cx.then(Action::Injure {
        who: rolled.check.who,
        ring: rolled.ring,
        critical: Critical {
            severity,
            ..critical
        },
    });
    Ok(())
}

pub(super) fn injure(
    cx: &mut Cx,
    who: CreatureId,
    ring: Ring,
    Critical {
        severity,
        razor_edged,
        by,
    }: Critical,
) -> Flow {
    let creature = cx.living(who)?;
    let band = cx.content.band(severity)?;
    duel::note_critical(cx, who, by, severity)?;
    let mut injuries = Injuries::new(who, ring, razor_edged);
    injuries.apply(cx, band)?;
    let sheet = &cx.get(who)?.sheet;
    if sheet.is_incapacitated() && !sheet.dead {
        injuries.gain(cx, &Slug::new("unconscious"))?;
    }

    let in_words = |harms: &[String], none: &str| {
        if harms.is_empty() {
            none.into()
        } else {
            harms.join("; ")
        }
    };
    let effect = in_words(&injuries.suffered, "no harm done");
    let outward_effect = Text::new(capitalised(&in_words(&injuries.seen, "no wound")));
    let card = Card {
        heading: format!("Critical strike, severity {severity}").into(),
        name: band.name.clone(),
        effect: capitalised(&effect).into(),
        line: band.line.clone(),
        outward: Some(Outward {
            heading: "Critical strike".into(),
            effect: outward_effect,
        }),
    };
    cx.announce(
        who,
        Tone::Bad,
        format!("{}: {}, {effect}", creature.name, band.name),
        card,
    );
    if cx.get(who)?.sheet.dead {
        cx.record(who, Deed::Turned(TurningPoint::Dies));
        reward_kill(cx, by)?;
    }
    Ok(())
}

pub(super) fn wound_alone(cx: &mut Cx, who: CreatureId, ring: Ring, wound: Wound) -> Flow {
    let name = cx.living(who)?.name.clone();
    let mut injuries = Injuries::new(who, ring, false);
    injuries.wound(cx, wound)?;
    cx.tell(
        Tone::Bad,
        format!("{name}: {}", injuries.suffered.join("; ")),
    );
    Ok(())
}

/// One result of the table as it is applied, and the words for what it did.
struct Injuries {
    who: CreatureId,
    ring: Ring,
    razor_edged: bool,
    suffered: Vec<String>,
    /// The part of that which anyone can see: no armor, and no count of rounds.
    seen: Vec<String>,
    /// A wound has already brought a second result, which must not bring a third.
    escalated: bool,
}

impl Injuries {
    fn new(who: CreatureId, ring: Ring, razor_edged: bool) -> Self {
        Self {
            who,
            ring,
            razor_edged,
            suffered: Vec::new(),
            seen: Vec::new(),
            escalated: false,
        }
    }

    fn apply(&mut self, cx: &mut Cx, band: &Band) -> Flow {
        for injury in &band.effects {
            match injury {
                Injury::DamagesArmor => {
                    if let Some(armor) = cx
                        .sheet(self.who)?
                        .armor
                        .as_mut()
                        .filter(|armor| armor.wear != Wear::Destroyed)
                    {
                        self.suffered.push(format!(
                            "{} {}",
                            armor.name,
                            armor.wear.worsen(&mut armor.qualities)
                        ));
                    }
                }
                Injury::Wound(wound) => self.wound(cx, *wound)?,
                Injury::IfRazorEdged(_) if !self.razor_edged => {}
                Injury::Condition(id) | Injury::IfRazorEdged(id) => self.gain(cx, id)?,
                Injury::Scar(scars) => {
                    if let Some(scarring) = scar(cx, self.who, scars.of(self.ring), &band.name)? {
                        self.suffered.push(scarring.words);
                        self.seen.push(scarring.outward);
                    }
                }
                Injury::Dying(count) => {
                    self.suffered.push(start_dying(cx, self.who, *count)?);
                    self.seen.push("Dying".into());
                }
                Injury::Death => {
                    cx.sheet(self.who)?.dead = true;
                    self.suffered.push("dead".into());
                }
            }
        }
        Ok(())
    }

    fn gain(&mut self, cx: &mut Cx, id: &Slug) -> Flow {
        let condition = Condition::new(id);
        attach(cx, self.who, &condition, None)?;
        let name = L5r::name_of(cx.content, &condition);
        if !self.suffered.contains(&name) {
            self.seen.push(name.clone());
            self.suffered.push(name);
        }
        Ok(())
    }

    fn wound(&mut self, cx: &mut Cx, wound: Wound) -> Flow {
        let creature = cx.get(self.who)?;
        let (light, severe) = (Wound::Light.on(self.ring), Wound::Severe.on(self.ring));
        if !creature.holds(&severe) {
            end_where(cx, self.who, |held| held.id == light)?;
            return self.gain(
                cx,
                if wound == Wound::Severe || creature.holds(&light) {
                    &severe
                } else {
                    &light
                },
            );
        }
        if std::mem::replace(&mut self.escalated, true) {
            return Ok(());
        }
        let band = cx.content.band(cx.content.critical.wound_on_severe)?;
        self.suffered.push(format!(
            "{} is already Severely Wounded, so {}",
            self.ring, band.name
        ));
        self.apply(cx, band)
    }
}

/// What came of a scar, for the log and as anyone can see it.
pub(super) struct Scarring {
    pub words: String,
    outward: String,
    pub is_mortal: bool,
}

/// The creature picks one of `scars`. One that it already has may be a mortal blow instead.
pub(super) fn scar(
    cx: &mut Cx,
    who: CreatureId,
    scars: &[Slug],
    cause: &str,
) -> Flow<Option<Scarring>> {
    let creature = cx.get(who)?;
    let has = |scar: &Slug| creature.sheet.scars.contains(scar);
    let mut choices: Vec<_> = scars
        .iter()
        .map(|scar| Choice::new(scar, if has(scar) { "already has it" } else { "" }))
        .collect();
    choices.sort_by_key(|choice| has(&choice.id));
    let title = format!("{}: which scar from {cause}?", creature.name);
    let Some(scar) = unless_skipped(cx.pick(Kind::Scar, who, title, choices, 1))?
        .and_then(|mut picked| picked.pop())
    else {
        return Ok(None);
    };
    if has(&scar) {
        let count = cx.content.critical.mortal_blow;
        let title = format!(
            "{} already has {}: is this a mortal blow?",
            creature.name,
            scar.title()
        );
        match cx.decide(
            Kind::MortalBlow,
            who,
            title,
            format!("Yes: Dying ({count}) in place of the scar. No: the scar again."),
        )? {
            Some(true) => {
                let words = format!("a mortal blow, {}", start_dying(cx, who, count)?);
                return Ok(Some(Scarring {
                    words,
                    outward: "a mortal blow".into(),
                    is_mortal: true,
                }));
            }
            Some(false) => {}
            None => return Ok(None),
        }
    }
    cx.sheet(who)?.scars.push(scar.clone());
    cx.tell(
        Tone::Bad,
        format!("{} is scarred: {}", creature.name, scar.title()),
    );
    cx.record(who, Deed::Scarred(scar.title().into()));
    let words = format!("scar: {}", scar.title());
    Ok(Some(Scarring {
        outward: words.clone(),
        words,
        is_mortal: false,
    }))
}
