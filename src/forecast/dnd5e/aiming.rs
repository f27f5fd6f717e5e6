//! Whom a move would be aimed at, and what it would then be worth.

use smallvec::SmallVec;

use super::boons::{self, ROUNDS_TO_COME};
use super::moves::{Move, Reach, Time};
use super::risers;
use super::worth::{Appraiser, Expected};
use crate::forecast::Tactics;
use crate::model::dnd5e::{Creature, Dnd5e, FeatureKind, Step};
use crate::model::{Campaign, CreatureId, Ids};
use crate::rules::dnd5e::InEffect;

/// An area covers one in so many of the other side, rounded up.
const AREA_SHARE: usize = 2;
/// What damage is worth beyond that which fells its target.
const SURPLUS: f64 = 0.1;
/// In hit points, for any limited use and for each level of a slot. So neither goes on a trifle.
const PRICE: f64 = 1.0;
/// Whatever its price, an action that does harm is better than standing idle.
const LAST_RESORT: f64 = 0.001;

/// A move with its targets.
pub struct Aimed {
    pub targets: Ids,
    pub worth: f64,
}

/// A creature that looks for targets.
#[derive(Clone, Copy)]
pub struct Aimer<'a> {
    pub appraiser: Appraiser<'a>,
    pub campaign: &'a Campaign<Dnd5e>,
    /// Those of the other side who stand, the preferred one first.
    pub enemies: &'a [&'a Creature],
}

impl<'a> Aimer<'a> {
    /// `None` if it would do no good.
    pub fn aim(self, chosen: &Move) -> Option<Aimed> {
        let mut aimed = match (chosen.reach, chosen.is_hostile) {
            (Reach::Itself, _) => self.at_itself(chosen),
            (_, true) => self.at_enemies(chosen),
            (_, false) => self.at_allies(chosen),
        };
        let slot = chosen.casting.as_ref().filter(|it| it.takes_a_slot);
        let levels = slot.map_or(0, |casting| casting.spell.level);
        let price = PRICE * f64::from(levels + u8::from(chosen.is_limited));
        let is_lost_unless_used = matches!(chosen.time, Time::Action | Time::Legendary);
        aimed.worth = match chosen.is_hostile && is_lost_unless_used {
            true => (aimed.worth - price).max(aimed.worth.min(LAST_RESORT)),
            false => aimed.worth - price,
        };
        if let Some(kept) = chosen.kept().filter(|it| !it.is_instant()) {
            aimed.worth += boons::of_keeping(self.appraiser, kept);
        }
        let has_target = !aimed.targets.is_empty();
        (has_target && aimed.worth > 0.0).then_some(aimed)
    }

    pub(super) fn in_effect(self, creature: &'a Creature) -> InEffect<'a> {
        InEffect::of(self.campaign, self.appraiser.content, creature)
    }

    pub fn can_affect(self, chosen: &Move, target: &Creature) -> bool {
        let user = self.appraiser.user;
        let roster = &self.campaign.roster;
        if chosen.is_hostile && user.cannot_harm(target.id) {
            return false;
        }
        match &chosen.casting {
            Some(casting) => user.spell_can_affect(roster, &casting.spell, target.id),
            None => user.feature_can_affect(roster, &chosen.name, target.id),
        }
    }

    fn at_itself(self, chosen: &Move) -> Aimed {
        let user = self.appraiser.user;
        let expected = self.appraiser.expect(&chosen.steps, user);
        let gain = expected.benefit + expected.own_benefit + self.worth_of_granted_attack(chosen);
        Aimed {
            targets: user.creature.id.alone(),
            worth: gain - expected.damage,
        }
    }

    fn at_enemies(self, chosen: &Move) -> Aimed {
        let most = match chosen.reach {
            Reach::UpTo(most) => most,
            Reach::Area => self.enemies.len().div_ceil(AREA_SHARE),
            _ => 1,
        };
        let mut aimed = Aimed {
            targets: Ids::new(),
            worth: 0.0,
        };
        for riser in self.to_keep_down(chosen).take(most.max(1)) {
            aimed.targets.push(riser.id);
            aimed.worth += self.appraiser.plans.threat_of(riser) * ROUNDS_TO_COME;
        }
        let mut own_benefit = 0.0;
        for &enemy in self.enemies {
            if aimed.targets.len() >= most {
                break;
            }
            let expected = self.appraiser.expect(&chosen.steps, &self.in_effect(enemy));
            let worth = self.worth_on_enemy(chosen, expected, enemy);
            if worth > 0.0 && self.can_affect(chosen, enemy) {
                aimed.targets.push(enemy.id);
                aimed.worth += worth;
                own_benefit = expected.own_benefit;
            }
        }
        if aimed.targets.is_empty() {
            return self.for_want_of_better(chosen);
        }
        aimed.worth = aimed.worth * times_it_strikes(chosen) + own_benefit;
        aimed
    }

    fn to_keep_down(self, chosen: &Move) -> impl Iterator<Item = &'a Creature> {
        let risers = self.appraiser.plans.risers.iter();
        let risers = risers.filter_map(|&who| self.campaign.roster.get(who));
        risers.map(AsRef::as_ref).filter(move |it: &&Creature| {
            let has_fallen = it.sheet.hp == 0 && !it.sheet.is_dead();
            has_fallen
                && it.opposes(self.appraiser.user.creature)
                && risers::would_keep_down(chosen, &self.in_effect(it))
                && self.can_affect(chosen, it)
        })
    }

    /// An attack that seems useless may yet get through, by a trait or with a smite.
    fn for_want_of_better(self, chosen: &Move) -> Aimed {
        let is_an_attack = matches!(chosen.steps.first(), Some(Step::Attack(_)));
        let target = match is_an_attack && !chosen.is_limited {
            true => self.enemies.iter().find(|it| self.can_affect(chosen, it)),
            false => None,
        };
        Aimed {
            targets: target.map(|it| it.id).into_iter().collect(),
            worth: LAST_RESORT / 2.0,
        }
    }

    fn worth_on_enemy(self, chosen: &Move, expected: Expected, enemy: &Creature) -> f64 {
        let can_move_on = matches!(chosen.reach, Reach::Attacks(2..)) && self.enemies.len() > 1;
        let of_use = match can_move_on {
            true => expected.damage,
            false => expected.damage.min(Dnd5e::staying_power(enemy).into()),
        };
        let surplus = expected.damage - of_use;
        of_use + SURPLUS * surplus - expected.benefit + self.worth_of_marking(chosen)
    }

    /// A mark is put on another only once its bearer has fallen.
    fn worth_of_marking(self, chosen: &Move) -> f64 {
        let Some(Step::Give(mark)) = chosen.steps.first() else {
            return 0.0;
        };
        let user = self.appraiser.user;
        let is_marked = |enemy: &&Creature| {
            let mut conditions = enemy.conditions.iter();
            conditions.any(|it| it.id == mark.condition && it.source == Some(user.creature.id))
        };
        if !mark.moves || self.enemies.iter().any(is_marked) {
            return 0.0;
        }
        let triggers = match &chosen.casting {
            Some(casting) => casting.spell.again.as_ref().map(|again| &again.triggers),
            None => user.feature_called(&chosen.name).map(|it| &it.triggers),
        };
        triggers.map_or(0.0, |it| boons::extra_damage(it) * ROUNDS_TO_COME)
    }

    /// Those who gain the most.
    fn at_allies(self, chosen: &Move) -> Aimed {
        let user = self.appraiser.user.creature;
        let is_ally =
            |it: &&Creature| !it.opposes(user) && !it.sheet.is_dead() && it.sheet.lair_of.is_none();
        let mut allies = 0;
        let mut gains: SmallVec<[(CreatureId, f64); 8]> = SmallVec::new();
        for ally in self.campaign.roster.iter().filter(is_ally) {
            allies += 1;
            let expected = self.appraiser.expect(&chosen.steps, &self.in_effect(ally));
            if expected.benefit > 0.0 && self.can_affect(chosen, ally) {
                gains.push((ally.id, expected.benefit));
            }
        }
        gains.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        gains.truncate(match chosen.reach {
            Reach::UpTo(most) => most,
            _ => usize::div_ceil(allies, AREA_SHARE),
        });
        Aimed {
            targets: gains.iter().map(|&(ally, _)| ally).collect(),
            worth: gains.iter().map(|&(_, gain)| gain).sum(),
        }
    }

    /// Darts go to the next target once they should have felled the first.
    pub fn share_darts(self, chosen: &Move, count: usize) -> Vec<CreatureId> {
        let mut targets = Vec::new();
        for &enemy in self.enemies.iter().filter(|it| self.can_affect(chosen, it)) {
            let of_all = self.appraiser.expect(&chosen.steps, &self.in_effect(enemy));
            if of_all.damage > 0.0 {
                let each = of_all.damage / count as f64;
                let needed = (f64::from(Dnd5e::staying_power(enemy)) / each).ceil() as usize;
                let left = count - targets.len();
                targets.extend(std::iter::repeat_n(enemy.id, needed.min(left)));
            }
        }
        targets
    }
}

/// A spell that strikes again without taking an action does so for some rounds.
fn times_it_strikes(chosen: &Move) -> f64 {
    let again = chosen
        .casting
        .as_ref()
        .and_then(|it| it.spell.again.as_ref());
    let is_a_mark = matches!(chosen.steps.first(), Some(Step::Give(give)) if give.moves);
    match again {
        Some(again) if again.kind != Some(FeatureKind::Action) && !is_a_mark => ROUNDS_TO_COME,
        _ => 1.0,
    }
}
