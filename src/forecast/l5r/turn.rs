//! What a creature does with its turn: a stance, and the action that it expects the most from.

use std::sync::Arc;

use super::worth::{self, Roll};
use crate::forecast::{Bout, Played, Player};
use crate::model::l5r::{
    Action, Attempt, Checks, Creature, Effect, L5r, Recipient, Ring, Technique, TechniqueUse,
    Weapon,
};
use crate::model::{self, Campaign, CreatureId};
use crate::rules::l5r::{Figures, InEffect, has_fallen, is_open_with, sum, weapon_for};
use crate::words::{Slug, Word};

/// An action with all that it needs.
struct Choice {
    stance: Ring,
    using: TechniqueUse,
    deadliness: Option<u8>,
    worth: f64,
}

pub(super) fn take(bout: &mut Bout<L5r>, who: CreatureId) -> Played {
    let (player, campaign) = bout.player();
    let Some(creature) = campaign.roster.get(who).cloned() else {
        return Ok(());
    };
    let sheet = &creature.sheet;
    if sheet.is_out() || InEffect::of(player.content, &creature).has(&Effect::Senseless) {
        return Ok(());
    }
    if has_fallen(&creature) {
        return act(bout, Action::Breathe(who));
    }
    // In a duel it would lay itself open to a finishing blow.
    if sheet.is_compromised() && !sheet.unmasked && !sheet.minion && sheet.duel.is_none() {
        act(bout, Action::Unmask(who))?;
    }
    let is_armed = sheet.weapons.iter().any(Weapon::is_in_hand);
    let to_ready = sheet.weapons.iter().find(|weapon| weapon.is_usable());
    let to_ready = to_ready.filter(|_| !is_armed).map(Weapon::id);

    let (player, campaign) = bout.player();
    let choice = best_action(player, campaign, who);
    let is_a_punch = choice
        .as_ref()
        .is_none_or(|it| it.using.technique == *TechniqueUse::STRIKE);
    match choice {
        _ if to_ready.is_some() && is_a_punch => act(
            bout,
            Action::Prepare {
                who,
                weapon: to_ready,
            },
        ),
        None => act(bout, Action::Breathe(who)),
        Some(choice) => {
            player.memory.deadliness = choice.deadliness;
            let name = choice.using.technique.title().into();
            let ring = choice.stance;
            if sheet.stance != Some(ring) {
                act(bout, Action::Stance { who, ring })?;
            }
            let command = model::Action::Game(Action::Use(choice.using));
            bout.use_abilities(who, [&name], command).map(drop)
        }
    }
}

fn act(bout: &mut Bout<L5r>, action: Action) -> Played {
    bout.act(model::Action::Game(action)).map(drop)
}

fn best_action(
    player: &mut Player<L5r>,
    campaign: &Campaign<L5r>,
    who: CreatureId,
) -> Option<Choice> {
    let user = campaign.roster.get(who)?;
    let mut enemies = player.targets(campaign, user);
    if let Some(duel) = user.sheet.duel_in_hand()
        && enemies.iter().any(|enemy| enemy.id == duel.opponent)
    {
        enemies.retain(|enemy| enemy.id == duel.opponent);
    }
    let chooser = Chooser {
        player,
        campaign,
        user,
        in_effect: InEffect::of(player.content, user),
        enemies: &enemies,
    };
    let strike = player
        .content
        .basic_action(&Slug::new(TechniqueUse::STRIKE));
    let mut best: Option<Choice> = None;
    for technique in strike.into_iter().chain(&user.sheet.techniques) {
        chooser.try_technique(technique, &mut best);
    }
    best
}

struct Chooser<'a> {
    player: &'a Player<'a, L5r>,
    campaign: &'a Campaign<L5r>,
    user: &'a Arc<Creature>,
    in_effect: InEffect<'a>,
    /// Those who stand, the preferred one first.
    enemies: &'a [&'a Creature],
}

impl Chooser<'_> {
    /// Its present stance comes first, and so is kept unless another is better.
    fn stances(&self) -> impl Iterator<Item = Ring> {
        let present = self.user.sheet.stance;
        let is_fixed = present.is_some() && self.in_effect.has(&Effect::FixedStance);
        let others = Ring::ALL.iter().copied();
        let others = others.filter(move |&ring| !is_fixed && Some(ring) != present);
        present.into_iter().chain(others)
    }

    /// Puts the best way to use it in the place of `best`, if that is better.
    fn try_technique(&self, technique: &Technique, best: &mut Option<Choice>) {
        let content = self.player.content;
        let Some(attempt) = technique.attempt() else {
            return;
        };
        let Ok(weapon) = weapon_for(content, self.user, technique, None) else {
            return;
        };
        let first_enemy = self.enemies.get(..1).unwrap_or_default();
        let mut figures = Figures::before_a_check(content, self.user, attempt, weapon, first_enemy);
        for stance in self.stances() {
            if !is_open_with(&self.in_effect, technique, stance) {
                continue;
            }
            figures.ring = Some(stance);
            figures.bonus = 0;
            let most = attempt.targets.as_ref();
            let most = most.map_or(1, |most| figures.count(most).max(1));
            let prospect = self
                .player
                .plans
                .prospects
                .of(self.roll(attempt, &figures, stance));
            figures.bonus = prospect.bonus.round() as u16;
            let (targets, on_a_pass) = self.aim(technique, attempt, &figures, most.into());
            let worth = prospect.chance * on_a_pass;
            if worth > best.as_ref().map_or(0.0, |it| it.worth) {
                let weapon = figures.weapon.as_ref().filter(|_| attempt.is_strike);
                *best = Some(Choice {
                    stance,
                    deadliness: weapon.map(|weapon| weapon.deadliness),
                    using: TechniqueUse::new(self.user.id, &technique.name, targets),
                    worth,
                });
            }
        }
    }

    fn roll(&self, attempt: &Attempt, figures: &Figures, stance: Ring) -> Roll {
        let sheet = &self.user.sheet;
        let hindrance = sum(&self.in_effect.tn_changes(&[Checks::With(stance)]));
        let tn = i32::from(figures.tn(&attempt.tn)) + hindrance;
        Roll {
            ring: sheet.rings.get(stance),
            ranks: figures.skill.map_or(0, |skill| sheet.ranks(skill)),
            tn: tn.clamp(1, u8::MAX.into()) as u16,
            is_fire: stance == Ring::Fire,
            is_compromised: self.in_effect.is_compromised(),
        }
    }

    /// Its targets, and what a pass would be worth on them all.
    fn aim(
        &self,
        technique: &Technique,
        attempt: &Attempt,
        figures: &Figures,
        most: usize,
    ) -> (Vec<CreatureId>, f64) {
        let mut gains: Vec<(CreatureId, f64)> = Vec::new();
        if attempt.is_hostile() || technique.results.wounds() {
            for enemy in self.enemies.iter().take(most) {
                let worth = worth::on_enemy(self.player.content, technique, figures, enemy);
                gains.push((enemy.id, worth));
            }
        } else {
            let is_for_itself = technique.results.to == Some(Recipient::User);
            let is_ally = |other: &&Creature| match is_for_itself {
                true => other.id == self.user.id,
                false => !other.opposes(self.user) && !other.sheet.is_out(),
            };
            for ally in self.campaign.roster.iter().filter(is_ally) {
                gains.push((ally.id, worth::on_ally(technique, figures, ally)));
            }
            gains.retain(|&(_, gain)| gain > 0.0);
            gains.sort_by(|(_, one), (_, other)| other.total_cmp(one));
            gains.truncate(most);
        }
        let worth = gains.iter().map(|&(_, gain)| gain).sum();
        (gains.into_iter().map(|(who, _)| who).collect(), worth)
    }
}
