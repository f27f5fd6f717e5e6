//! Critical strikes: the resist, then the table.

use super::check::{self, Check};
use super::conditions::{start_dying, use_up};
use super::standing::{explained, sum};
use super::{Cx, Standing, damage, duel};
use crate::model::l5r::{Action, Approach, Band, Condition, Critical, Effect, Injury, L5r, Ring, Skill, Wear, Wound};
use crate::model::{Card, CreatureId, Deed, Kind, Offer, Tone, Turn};
use crate::rules::conditions::attach;
use crate::rules::context::unless_skipped;
use crate::rules::{Flow, Rules};
use crate::words::{Slug, capitalised};

pub(super) fn resist(cx: &mut Cx, who: CreatureId, critical: Critical) -> Flow {
    let creature = cx.living(who)?;
    let taken = |effect: &Effect| if let Effect::SeverityTaken(change) = effect { Some(*change) } else { None };
    let mut changes = Standing::of(cx.content, &creature).changes(taken);
    if let Some(attacker) = critical.by.and_then(|by| cx.get(by).ok()) {
        let given = |effect: &Effect| if let Effect::SeverityGiven(change) = effect { Some(*change) } else { None };
        let own = Standing::of(cx.content, &attacker).changes(given);
        changes.extend(own.into_iter().map(|(reason, change)| (format!("attacker {reason}"), change)));
    }
    let severity = critical.severity.changed(sum(&changes));
    let opening =
        format!("Critical strike on {}, severity {severity}{}", creature.name, explained(critical.severity, &changes));
    use_up(cx, who, |effect| taken(effect).is_some())?;
    if creature.sheet.minion {
        duel::note_critical(cx, who, critical.by, severity)?;
        cx.tell(Tone::Bad, format!("{opening}: a minion takes that as fatigue"));
        let (by, taken) = (critical.by.and_then(|by| cx.get(by).ok()).map(|by| by.who()), severity.0.into());
        cx.record(who, Deed::Hurt { by, dealt: taken, taken });
        cx.record(who, Deed::Turned(Turn::Struck));
        return damage::tire(cx, who, severity.0, severity.0);
    }
    cx.tell(Tone::Bad, opening);

    let mut resist = Check {
        severity: Some(severity),
        razor_edged: critical.razor_edged,
        ..Check::new(who, Kind::Resist, format!("{} resists", creature.name), Skill::Fitness, 1, &Approach::default())
    };
    let outcome = check::make(cx, &mut resist)?;
    let before = resist.severity.unwrap_or(severity);
    let severity = before.resisted(outcome.bonus);
    if severity != before {
        cx.say(format!("Severity {before} → {severity}"));
    }
    cx.then(Action::Injure { who, ring: outcome.ring, critical: Critical { severity, ..critical } });
    Ok(())
}

pub(super) fn injure(
    cx: &mut Cx,
    who: CreatureId,
    ring: Ring,
    Critical { severity, razor_edged, by }: Critical,
) -> Flow {
    let creature = cx.living(who)?;
    let band = cx.content.band(severity)?;
    duel::note_critical(cx, who, by, severity)?;
    let mut injuries = Injuries { who, ring, razor_edged, suffered: Vec::new(), escalated: false };
    injuries.apply(cx, band)?;
    let sheet = &cx.get(who)?.sheet;
    if sheet.is_incapacitated() && !sheet.dead {
        injuries.gain(cx, &Slug::new("unconscious"))?;
    }

    let effect = if injuries.suffered.is_empty() { "no harm done".into() } else { injuries.suffered.join("; ") };
    let card = Card {
        heading: format!("Critical strike, severity {severity}").into(),
        name: band.name.clone(),
        effect: capitalised(&effect).into(),
        line: band.line.clone(),
    };
    cx.announce(&creature, Tone::Bad, format!("{}: {}, {effect}", creature.name, band.name), card);
    if cx.get(who)?.sheet.dead {
        cx.record(who, Deed::Turned(Turn::Dies));
    }
    Ok(())
}

pub(super) fn wound_alone(cx: &mut Cx, who: CreatureId, ring: Ring, wound: Wound) -> Flow {
    let name = cx.living(who)?.name.clone();
    let mut injuries = Injuries { who, ring, razor_edged: false, suffered: Vec::new(), escalated: false };
    injuries.wound(cx, wound)?;
    cx.tell(Tone::Bad, format!("{name}: {}", injuries.suffered.join("; ")));
    Ok(())
}

/// One result of the table as it is applied, and the words for what it did.
struct Injuries {
    who: CreatureId,
    ring: Ring,
    razor_edged: bool,
    suffered: Vec<String>,
    /// A wound has already brought a second result, which must not bring a third.
    escalated: bool,
}

impl Injuries {
    fn apply(&mut self, cx: &mut Cx, band: &Band) -> Flow {
        for injury in &band.effects {
            match injury {
                Injury::DamagesArmor => {
                    if let Some(armor) =
                        cx.sheet(self.who)?.armor.as_mut().filter(|armor| armor.wear != Wear::Destroyed)
                    {
                        self.suffered.push(format!("{} {}", armor.name, armor.wear.worsen(&mut armor.qualities)));
                    }
                }
                Injury::Wound(wound) => self.wound(cx, *wound)?,
                Injury::IfRazorEdged(_) if !self.razor_edged => {}
                Injury::Condition(id) | Injury::IfRazorEdged(id) => self.gain(cx, id)?,
                Injury::Scar(scars) => self.suffered.extend(scar(cx, self.who, scars.of(self.ring), &band.name)?),
                Injury::Dying(count) => self.suffered.push(start_dying(cx, self.who, *count)?),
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
            self.suffered.push(name);
        }
        Ok(())
    }

    fn wound(&mut self, cx: &mut Cx, wound: Wound) -> Flow {
        let creature = cx.get(self.who)?;
        let (light, severe) = (Wound::Light.on(self.ring), Wound::Severe.on(self.ring));
        if !creature.holds(&severe) {
            cx.edit(self.who)?.lose(&light);
            return self.gain(cx, if wound == Wound::Severe || creature.holds(&light) { &severe } else { &light });
        }
        if std::mem::replace(&mut self.escalated, true) {
            return Ok(());
        }
        let band = cx.content.band(cx.content.critical.wound_on_severe)?;
        self.suffered.push(format!("{} is already Severely Wounded, so {}", self.ring, band.name));
        self.apply(cx, band)
    }
}

/// The creature picks one of `scars`. One that it already has may be a mortal blow instead.
pub(super) fn scar(cx: &mut Cx, who: CreatureId, scars: &[Slug], cause: &str) -> Flow<Option<String>> {
    let creature = cx.get(who)?;
    let has = |scar: &Slug| creature.sheet.scars.contains(scar);
    let mut offers: Vec<_> =
        scars.iter().map(|scar| Offer::new(scar, if has(scar) { "already has it" } else { "" })).collect();
    offers.sort_by_key(|offer| has(&offer.id));
    let title = format!("{}: which scar from {cause}?", creature.name);
    let Some(scar) = unless_skipped(cx.pick(Kind::Scar, who, title, offers, 1))?.and_then(|mut picked| picked.pop())
    else {
        return Ok(None);
    };
    if has(&scar) {
        let count = cx.content.critical.mortal_blow;
        let title = format!("{} already has {}: is this a mortal blow?", creature.name, scar.title());
        match cx.decide(
            Kind::MortalBlow,
            who,
            title,
            format!("Yes: Dying ({count}) in place of the scar. No: the scar again."),
        )? {
            Some(true) => return Ok(Some(format!("a mortal blow, {}", start_dying(cx, who, count)?))),
            Some(false) => {}
            None => return Ok(None),
        }
    }
    cx.sheet(who)?.scars.push(scar.clone());
    cx.tell(Tone::Bad, format!("{} is scarred: {}", creature.name, scar.title()));
    cx.record(who, Deed::Scarred(scar.title().into()));
    Ok(Some(format!("scar: {}", scar.title())))
}
