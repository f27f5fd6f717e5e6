//! Critical strikes: the resist, then the table.

use super::conditions::{afflict, reward_kill, start_dying, use_up};
use super::in_effect::{Changes, explained, sum};
use super::technique::{Blow, triggers};
use super::{Cx, InEffect, check, damage, duel};
use crate::model::l5r::{
    Action, Band, Check, Condition, Creature, Critical, Effect, Injury, Kind, L5r, Purpose, Ring,
};
use crate::model::l5r::{RolledCheck, Severity, Skill, Wound};
use crate::model::{Card, Choice, CreatureId, Deed, Outward, Tone, TurningPoint};
use crate::rules::conditions::{attach, end_where};
use crate::rules::context::unless_skipped;
use crate::rules::{Flow, Rules};
use crate::words::{Slug, Text, capitalised};

/// Conditions change the severity. Then a minion takes it as fatigue, and anyone else makes a
/// Fitness check.
pub(super) fn resist(cx: &mut Cx, who: CreatureId, critical: Critical) -> Flow {
    if critical.from_technique && cx.get(who)?.sheet.dead {
        return Ok(());
    }
    let creature = cx.living(who)?;
    let attacker = critical
        .by
        .filter(|&by| by != who)
        .and_then(|by| cx.get(by).ok());
    let changes = severity_changes(cx, &creature, attacker.as_deref());
    let severity = critical.severity.changed(sum(&changes));
    let reasons = explained(critical.severity, &changes);
    let line = format!(
        "Critical strike on {}, severity {severity}{reasons}",
        creature.name
    );

    if creature.sheet.minion {
        cx.tell(
            Tone::Bad,
            format_args!("{line}: a minion takes that as fatigue"),
        );
        cx.in_brief(who, format_args!("critical strike {severity}"));
        let (severity, taken) = triggers::on_critical(
            cx,
            who,
            None,
            Critical {
                severity,
                ..critical
            },
        )?;
        let hurt = Deed::Hurt {
            by: attacker.map(|attacker| cx.campaign.who(attacker.as_ref())),
            dealt: severity.0.into(),
            taken: severity.0.into(),
        };
        cx.record(who, hurt);
        cx.record(who, Deed::Turned(TurningPoint::Struck));
        use_up_severity_changes(cx, who)?;
        duel::note_critical(cx, who, critical.by, severity)?;
        damage::add_fatigue(cx, who, severity.0, severity.0, critical.by)?;
        return after_injury(cx, who, critical, taken);
    }

    cx.tell(Tone::Bad, line);
    cx.in_brief(who, format_args!("critical strike {severity}"));
    use_up_severity_changes(cx, who)?;
    let title = format!("{} resists", creature.name);
    let purpose = Purpose::Resist(Critical {
        severity,
        ..critical
    });
    let check = Check::new(who, title, Skill::Fitness, 1, purpose);
    check::make(cx, check)?;
    Ok(())
}

fn severity_changes(cx: &Cx, target: &Creature, attacker: Option<&Creature>) -> Changes {
    let mut changes = InEffect::of(cx.content, target).changes(Effect::severity_taken);
    if let Some(attacker) = attacker {
        let given = InEffect::of(cx.content, attacker).changes(Effect::severity_given);
        for (reason, change) in given {
            changes.push((format!("attacker {reason}"), change));
        }
    }
    changes
}

fn use_up_severity_changes(cx: &mut Cx, who: CreatureId) -> Flow {
    use_up(cx, who, |effect| effect.severity_taken().is_some())
}

pub(super) fn after_resist(
    cx: &mut Cx,
    rolled: &RolledCheck,
    critical: Critical,
    bought: &Blow,
) -> Flow {
    let severity = critical
        .severity
        .resisted(rolled.bonus())
        .changed(sum(&bought.severity));
    if severity != critical.severity {
        cx.say(format_args!("Severity {} → {severity}", critical.severity));
        cx.in_brief(rolled.check.who, format_args!("severity now {severity}"));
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

/// Applies the table's result. Its wounds and scars go on `ring`, the one that resisted.
pub(super) fn injure(cx: &mut Cx, who: CreatureId, ring: Ring, critical: Critical) -> Flow {
    let creature = cx.living(who)?;
    let (severity, taken) = triggers::on_critical(cx, who, Some(ring), critical)?;
    let critical = Critical {
        severity,
        ..critical
    };
    let band = cx.content.band(critical.severity)?;
    duel::note_critical(cx, who, critical.by, critical.severity)?;

    let mut injuries = Injuries::new(who, ring, critical.razor_edged);
    injuries.apply(cx, band)?;
    let injured = cx.get(who)?;
    if injured.sheet.is_incapacitated() && !injured.sheet.dead {
        injuries.gain(cx, &Slug::new("unconscious"))?;
    }

    let line = format!("{}: {}, {}", creature.name, band.name, injuries.in_words());
    let mut card = injuries.card(band, critical.severity);
    card.claims.retain(|id| injured.holds(id));
    if injured.sheet.dying.is_some() && !injured.sheet.dead && !band.is_mortal() {
        // A lesser result speaks of a life that goes on.
        let mut bands = cx.content.critical.bands.iter();
        card.line = bands
            .find(|band| band.is_mortal())
            .unwrap_or(band)
            .line
            .clone();
    }
    let is_wounded = injured.sheet.dead || !injuries.seen.is_empty();
    let tone = if is_wounded { Tone::Bad } else { Tone::Plain };
    cx.announce(who, tone, line, card);
    if injured.sheet.dead {
        cx.record(who, Deed::Turned(TurningPoint::Dies));
        reward_kill(cx, critical.by)?;
    }
    after_injury(cx, who, critical, taken)
}

fn after_injury(
    cx: &mut Cx,
    who: CreatureId,
    critical: Critical,
    taken: Vec<triggers::Trigger>,
) -> Flow {
    if critical.unholy && cx.living(who).is_ok() {
        afflict(cx, who)?;
    }
    triggers::follow(cx, taken)
}

pub(super) fn wound_alone(cx: &mut Cx, who: CreatureId, ring: Ring, wound: Wound) -> Flow {
    let name = cx.living(who)?.name.clone();
    let mut injuries = Injuries::new(who, ring, false);
    injuries.wound(cx, wound)?;
    cx.tell(
        Tone::Bad,
        format_args!("{name}: {}", injuries.suffered.join("; ")),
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
    gained: Vec<Slug>,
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
            gained: Vec::new(),
            escalated: false,
        }
    }

    fn in_words(&self) -> String {
        joined_or(&self.suffered, "no harm done")
    }

    fn card(&self, band: &Band, severity: Severity) -> Card {
        let seen = joined_or(&self.seen, "no wound");
        Card {
            heading: format!("Critical strike, severity {severity}").into(),
            name: band.name.clone(),
            effect: capitalised(&self.in_words()).into(),
            line: band.line.clone(),
            claims: self.gained.clone(),
            outward: Some(Outward {
                heading: "Critical strike".into(),
                effect: Text::new(capitalised(&seen)),
            }),
        }
    }

    fn apply(&mut self, cx: &mut Cx, band: &Band) -> Flow {
        for injury in &band.effects {
            match injury {
                Injury::DamagesArmor => {
                    if let Some(armor) = &mut cx.sheet(self.who)?.armor
                        && armor.is_usable()
                    {
                        let outcome = armor.take_damage();
                        self.suffered.push(outcome);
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
                    let dying = start_dying(cx, self.who, *count)?;
                    self.suffered.push(dying);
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
            self.gained.push(id.clone());
            self.seen.push(name.clone());
            self.suffered.push(name);
        }
        Ok(())
    }

    /// Two light wounds on a ring make a severe one.
    fn wound(&mut self, cx: &mut Cx, wound: Wound) -> Flow {
        let creature = cx.get(self.who)?;
        let light = Wound::Light.on(self.ring);
        let severe = Wound::Severe.on(self.ring);
        if creature.holds(&severe) {
            return self.escalate(cx);
        }
        let is_severe = wound == Wound::Severe || creature.holds(&light);
        end_where(cx, self.who, |held| held.id == light)?;
        self.gain(cx, if is_severe { &severe } else { &light })
    }

    /// A wound on a ring that is already Severely Wounded brings another result of the table.
    fn escalate(&mut self, cx: &mut Cx) -> Flow {
        if self.escalated {
            return Ok(());
        }
        self.escalated = true;
        let band = cx.content.band(cx.content.critical.wound_on_severe)?;
        let why = format!(
            "{} is already Severely Wounded, so {}",
            self.ring, band.name
        );
        self.suffered.push(why);
        self.apply(cx, band)
    }
}

fn joined_or(harms: &[String], if_none: &str) -> String {
    if harms.is_empty() {
        if_none.into()
    } else {
        harms.join("; ")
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
    let Some(scar) = pick_scar(cx, &creature, scars, cause)? else {
        return Ok(None);
    };
    let scar_name = scar.title();
    if creature.sheet.scars.contains(&scar) {
        let count = cx.content.critical.mortal_blow;
        let title = format!(
            "{} already has {scar_name}: is this a mortal blow?",
            creature.name
        );
        let stakes = format!("Yes: Dying ({count}) in place of the scar. No: the scar again.");
        let Some(is_mortal) = cx.decide(Kind::MortalBlow, who, title, stakes)? else {
            return Ok(None);
        };
        if is_mortal {
            let dying = start_dying(cx, who, count)?;
            return Ok(Some(Scarring {
                words: format!("a mortal blow, {dying}"),
                outward: "a mortal blow".into(),
                is_mortal: true,
            }));
        }
    }
    cx.sheet(who)?.scars.push(scar);
    cx.tell(
        Tone::Bad,
        format_args!("{} is scarred: {scar_name}", creature.name),
    );
    cx.in_brief(who, "scarred");
    let words = format!("scar: {scar_name}");
    cx.record(who, Deed::Scarred(scar_name.into()));
    Ok(Some(Scarring {
        outward: words.clone(),
        words,
        is_mortal: false,
    }))
}

/// New scars are listed first. `None` if the question was skipped.
fn pick_scar(cx: &mut Cx, creature: &Creature, scars: &[Slug], cause: &str) -> Flow<Option<Slug>> {
    let has = |scar: &Slug| creature.sheet.scars.contains(scar);
    let mut choices: Vec<_> = scars
        .iter()
        .map(|scar| Choice::new(scar, if has(scar) { "already has it" } else { "" }))
        .collect();
    choices.sort_by_key(|choice| has(&choice.id));
    let title = format!("{}: which scar from {cause}?", creature.name);
    let picked = unless_skipped(cx.pick(Kind::Scar, creature.id, title, choices, 1))?;
    Ok(picked.unwrap_or_default().pop())
}
