//! What a technique does. Actions, purchases and triggers all end here.

use super::Blow;
use super::figures::Figures;
use super::recipients::Part;
use crate::model::l5r::{
    Action, Change, Check, Condition, Critical, Damage, Discipline, Effect, Ending, Harm, Lasting,
    Purpose, Quality, Resistance, Severity, Technique, Usage,
};
use crate::model::{CreatureId, Duration, Timer};
use crate::rules::Flow;
use crate::rules::conditions::gain;
use crate::rules::l5r::in_effect::{explained, sum};
use crate::rules::l5r::{Cx, InEffect, conditions, damage, strife, weapons};
use crate::words::{Slug, Word, without_repeats};

/// One use of a technique.
pub(super) struct Use<'a> {
    pub technique: &'a Technique,
    pub figures: Figures,
    /// Its targets, or for a trigger the other side of the blow.
    pub others: Vec<CreatureId>,
    /// Those of them whose Earth stance keeps off conditions and critical strikes.
    pub steadfast: Vec<CreatureId>,
    pub blow: Blow,
    pub deadliness: Option<Severity>,
    pub pierces: u16,
    /// The changes that went into one blow, and so do not last.
    pub of_one_blow: Vec<Change>,
    pub has_weapon: bool,
    pub is_an_action: bool,
    /// It was bought on an Attack or a Scheme.
    pub is_hostile: bool,
    pub deals_damage: bool,
    /// Those on whom a Strike's critical strike was bought.
    pub struck_critically: Vec<CreatureId>,
}

impl<'a> Use<'a> {
    pub fn new(technique: &'a Technique, figures: Figures, others: &[CreatureId]) -> Self {
        let own_deadliness = technique.results.deadliness.as_ref();
        Self {
            technique,
            deadliness: own_deadliness.map(|own| Severity(figures.count(own))),
            figures,
            others: others.to_vec(),
            steadfast: Vec::new(),
            blow: Blow::default(),
            pierces: 0,
            of_one_blow: Vec::new(),
            has_weapon: false,
            is_an_action: false,
            is_hostile: false,
            deals_damage: true,
            struck_critically: Vec::new(),
        }
    }

    pub(super) fn user(&self) -> CreatureId {
        self.figures.user.id
    }

    fn is_a_trigger(&self) -> bool {
        matches!(self.technique.usage, Usage::Trigger(_))
    }

    fn weapon_has(&self, quality: Quality) -> bool {
        let weapon = self.figures.weapon.as_ref();
        self.has_weapon && weapon.is_some_and(|weapon| weapon.has(quality))
    }

    /// For a purchase or a trigger.
    pub fn apply(&self, cx: &mut Cx) -> Flow {
        self.apply_changes(cx)?;
        self.apply_instants(cx)?;
        self.say(cx);
        Ok(())
    }

    pub fn say(&self, cx: &mut Cx) {
        let words = &self.technique.results.say;
        if !words.is_empty() {
            cx.say(format_args!("{}: {words}", self.technique.name.title()));
        }
    }

    fn show_working(&self, cx: &mut Cx, sums: &[String]) {
        if !sums.is_empty() {
            cx.show_working(format_args!(
                "{}: {}",
                self.technique.name.title(),
                sums.join("; ")
            ));
        }
    }

    /// Each bearer gets one condition, in place of any that this user's technique gave it before.
    pub fn apply_changes(&self, cx: &mut Cx) -> Flow {
        let results = &self.technique.results;
        let mut sums = Vec::new();
        let mut given: Vec<(CreatureId, Effect)> = Vec::new();
        let mut lasting = Lasting::Turn;
        for (change, amount) in results
            .changes
            .iter()
            .filter(|(change, _)| !self.of_one_blow.contains(change))
        {
            let by = self.figures.total(amount);
            let effect = change.effect(
                by.clamp(i8::MIN.into(), i8::MAX.into()) as i8,
                results.against,
            );
            let bearers = self.recipients(cx, Part::Change(*change, by));
            given.extend(bearers.into_iter().map(|bearer| (bearer, effect.clone())));
            sums.push(self.figures.worked_out(change.word(), amount));
            lasting = self.technique.lasting(*change).unwrap_or(lasting);
        }
        self.show_working(cx, &sums);
        let bearers = without_repeats(given.iter().map(|(bearer, _)| *bearer).collect());
        for bearer in bearers {
            let own = given.iter().filter(|(each, _)| *each == bearer);
            self.give_changes(
                cx,
                bearer,
                own.map(|(_, effect)| effect.clone()).collect(),
                lasting,
            )?;
        }
        Ok(())
    }

    fn give_changes(
        &self,
        cx: &mut Cx,
        bearer: CreatureId,
        mut effects: Vec<Effect>,
        lasting: Lasting,
    ) -> Flow {
        let user = self.user();
        let id: &Slug = self
            .technique
            .results
            .called
            .as_ref()
            .unwrap_or(&self.technique.name);
        let is_earlier = |held: &Condition| {
            let giver = held.source.or(held.timer.and_then(Timer::anchor));
            held.id == *id && giver == Some(user)
        };
        cx.edit(bearer)?.conditions.retain(|held| !is_earlier(held));
        if self.technique.discipline() == Some(Discipline::Kiho) {
            effects.push(Effect::Enhancement);
        }
        if lasting == Lasting::Scene {
            effects.push(Effect::Ends(Ending::Scene));
        }
        let condition = Condition {
            source: Some(user),
            effects,
            ..Condition::new(id)
        };
        let lasts = (lasting == Lasting::Turn).then_some(Duration::UntilStart(user));
        gain(cx, bearer, &condition, lasts)
    }

    /// A critical strike lands before the damage, unless its target may resist it.
    pub fn apply_instants(&self, cx: &mut Cx) -> Flow {
        let results = &self.technique.results;
        let damage = results.damage.as_ref().filter(|_| self.deals_damage);
        let amounts = [
            ("damage", damage),
            ("severity", results.critical.as_ref()),
            ("healing", results.heal.as_ref()),
            ("strife", results.strife.as_ref()),
        ];
        let sums: Vec<String> = amounts
            .into_iter()
            .filter_map(|(what, amount)| {
                Some((what, amount.filter(|amount| amount.fixed().is_none())?))
            })
            .map(|(what, amount)| self.figures.worked_out(what, amount))
            .collect();
        self.show_working(cx, &sums);
        self.heal_and_trouble(cx)?;

        let own_severity = results
            .critical
            .as_ref()
            .map(|amount| Severity(self.figures.count(amount)));
        let own_critical = own_severity.map(|severity| self.critical(cx, severity));
        self.strike_as_bought(cx);
        let amount = damage.map(|amount| self.damage_amount(cx, self.figures.count(amount)));
        let unresisted = own_critical.filter(|_| results.resist.is_none());

        let wounded = self.recipients(cx, Part::Wound);
        for &who in &wounded {
            let own = unresisted.filter(|_| !self.steadfast.contains(&who));
            if let Some(critical) = own {
                cx.then(Action::Critical { who, critical });
            }
            let follows_critical = own.is_some() || self.struck_critically.contains(&who);
            if let Some(amount) = amount {
                let damage = self.damage_to(cx, who, follows_critical)?;
                cx.then(Action::Hit {
                    who,
                    amount,
                    damage,
                });
            }
        }
        let harmed = self.recipients(cx, Part::Harm);
        for who in without_repeats([&harmed[..], &wounded].concat()) {
            let harm = Harm {
                conditions: if harmed.contains(&who) {
                    results.gives.clone()
                } else {
                    Vec::new()
                },
                lasts: (results.until == Some(Lasting::Turn))
                    .then_some(Duration::UntilStart(self.user())),
                ends_with_scene: results.until == Some(Lasting::Scene),
                critical: own_critical
                    .filter(|_| results.resist.is_some() && wounded.contains(&who)),
            };
            match &results.resist {
                _ if self.steadfast.contains(&who) => {}
                Some(resist) => {
                    cx.then(Action::Resist(Box::new(self.resist(cx, who, resist, harm))))
                }
                None if harm.conditions.is_empty() => {}
                None => cx.then(Action::Suffer { who, harm }),
            }
        }
        Ok(())
    }

    pub fn strike_as_bought(&self, cx: &mut Cx) {
        let Some(severity) = self
            .deadliness
            .filter(|_| !self.struck_critically.is_empty())
        else {
            return;
        };
        let critical = self.critical(cx, severity);
        for &who in &self.struck_critically {
            cx.then(Action::Critical { who, critical });
        }
    }

    fn heal_and_trouble(&self, cx: &mut Cx) -> Flow {
        let results = &self.technique.results;
        if let Some(amount) = &results.heal {
            for who in self.recipients(cx, Part::Relief) {
                damage::remove_fatigue(cx, who, self.figures.count(amount))?;
            }
        }
        let change = results
            .strife
            .as_ref()
            .map_or(0, |amount| self.figures.total(amount));
        let amount = change.unsigned_abs().try_into().unwrap_or(u16::MAX);
        if change < 0 {
            for who in self.recipients(cx, Part::Relief) {
                strife::remove(cx, who, amount)?;
            }
        } else if change > 0 {
            let giver = Some(self.user()).filter(|_| self.is_an_action);
            for who in self.recipients(cx, Part::Harm) {
                strife::give(cx, giver, who, amount)?;
            }
        }
        Ok(())
    }

    fn damage_amount(&self, cx: &mut Cx, base: u16) -> u16 {
        damage::changed(cx, base, &self.blow.damage)
    }

    pub fn critical(&self, cx: &mut Cx, base: Severity) -> Critical {
        let changes = &self.blow.severity;
        let severity = base.changed(sum(changes));
        if !changes.is_empty() {
            cx.say(format_args!(
                "Severity {severity}{}",
                explained(base, changes)
            ));
        }
        Critical {
            severity,
            razor_edged: self.weapon_has(Quality::RazorEdged),
            by: Some(self.user()),
            unholy: self.weapon_has(Quality::Unholy),
            from_technique: true,
            from_trigger: self.is_a_trigger(),
        }
    }

    fn damage_to(&self, cx: &mut Cx, who: CreatureId, follows_critical: bool) -> Flow<Damage> {
        let results = &self.technique.results;
        let target = cx.get(who)?;
        let weapon = self.figures.weapon.as_ref().filter(|_| self.has_weapon);
        let supernatural = results.supernatural || self.weapon_has(Quality::Supernatural);
        let passing_quality = weapon.and_then(|weapon| weapons::passes_resistance(weapon, &target));
        if let Some(quality) = passing_quality {
            cx.say(format_args!(
                "The weapon is {}, and ignores {}'s resistance",
                quality.word(),
                target.name
            ));
        }
        let armor_change = if supernatural {
            0
        } else {
            sum(&self.blow.armor)
        };
        let resistance = InEffect::of(cx.content, &target).resistance(supernatural);
        let resistance = (i32::from(resistance) + armor_change).clamp(0, u8::MAX.into()) as u8;
        Ok(Damage {
            by: Some(self.user()),
            deadliness: self
                .deadliness
                .map(|base| base.changed(sum(&self.blow.severity))),
            razor_edged: self.weapon_has(Quality::RazorEdged),
            supernatural,
            direct: results.direct || passing_quality.is_some(),
            weapon: weapon.map(|weapon| weapon.id()),
            pierces: if supernatural { 0 } else { self.pierces },
            // A critical strike may damage the armor, but the hit meets that as it was.
            resistance: (follows_critical || armor_change != 0).then_some(resistance),
            unholy: self.weapon_has(Quality::Unholy),
            from_technique: true,
            from_trigger: self.is_a_trigger(),
            ..Damage::default()
        })
    }

    fn resist(&self, cx: &Cx, who: CreatureId, resist: &Resistance, harm: Harm) -> Check {
        let title = format!("{} resists {}", cx.name(who), self.technique.name.title());
        let tn = self.figures.tn(&resist.tn);
        let mut check = Check::new(who, title, resist.skill, tn, Purpose::Withstand(harm));
        let by_ring = resist.tn_by_ring.iter();
        check.tn_by_ring = by_ring
            .map(|(ring, tn)| (*ring, self.figures.tn(tn)))
            .collect();
        check
    }
}

/// A target that has died since is passed over.
pub fn suffer(cx: &mut Cx, who: CreatureId, harm: &Harm) -> Flow {
    if cx.living(who).is_err() {
        return Ok(());
    }
    for id in &harm.conditions {
        let mut condition = Condition::new(id);
        condition
            .effects
            .extend(harm.ends_with_scene.then_some(Effect::Ends(Ending::Scene)));
        conditions::impose(cx, who, &condition, harm.lasts)?;
    }
    if let Some(critical) = harm.critical {
        cx.then(Action::Critical { who, critical });
    }
    Ok(())
}
