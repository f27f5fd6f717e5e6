//! Spells that last: which are still worth keeping up, and which a blow would undo.

use super::aiming::Aimer;
use super::moves::Move;
use crate::forecast::Tactics;
use crate::model::dnd5e::{
    Condition, Creature, Dnd5e, Effects, Ending, Event, FeatureKind, Predicate, Step,
};
use crate::model::{Campaign, CreatureId};

impl Aimer<'_> {
    /// It keeps up its concentration, and does not cast again what it still has. An area that has
    /// nobody left in it is given up.
    pub(super) fn would_lose_nothing(self, chosen: &Move) -> bool {
        let user = self.appraiser.user;
        let held = || user.creature.conditions.iter();
        if chosen.needs_concentration {
            let is_free = user.creature.sheet.concentration.is_none()
                || held().any(|it| it.is_tied_to(user.creature.id) && self.is_empty_area(it));
            if !is_free || user.states.cannot_concentrate.is_some() {
                return false;
            }
        }
        let Some(casting) = &chosen.casting else {
            return true;
        };
        let spell = &casting.spell;
        let lasts_on_it = spell.again.is_some() || !spell.keeps.is_instant();
        let is_kept_up = |it: &Condition| it.id.is_of(&spell.name) && !self.is_empty_area(it);
        user.can_cast() && !(lasts_on_it && held().any(is_kept_up))
    }

    /// Whether it strikes only those that it was cast on, and they have all fallen.
    fn is_empty_area(self, held: &Condition) -> bool {
        let has_fallen = |&who: &CreatureId| {
            let creature = self.campaign.roster.get(who);
            creature.is_none_or(|it| !Dnd5e::is_standing(self.campaign, self.appraiser.content, it))
        };
        let cannot_be_aimed_again =
            matches!(&held.effects.features[..], [strike] if strike.kind == FeatureKind::Trait);
        let aimed_at = &held.effects.record.aimed_at;
        cannot_be_aimed_again && !aimed_at.is_empty() && aimed_at.iter().all(has_fallen)
    }
}

/// Whether damage could end something that the other side has put on it.
pub fn would_be_freed_by_damage(campaign: &Campaign<Dnd5e>, creature: &Creature) -> bool {
    let is_from_an_enemy = |held: &Condition| {
        let source = held.source.and_then(|it| campaign.roster.get(it));
        source.is_some_and(|it| it.opposes(creature))
    };
    let is_brittle = |effects: &Effects| {
        let ends_with_its_temporary_hp = Ending::EndsIf(Predicate::NoTempHp);
        is_ended_by(effects, Event::TakesDamage)
            || effects.endings.contains(&ends_with_its_temporary_hp)
    };
    let mut conditions = creature.conditions.iter();
    conditions.any(|held| is_brittle(&held.effects) && is_from_an_enemy(held))
}

/// Whether the event can end a condition, at once or by a save.
pub fn is_ended_by(effects: &Effects, event: Event) -> bool {
    let mut triggers = effects.triggers.iter().filter(|it| it.on == event);
    triggers.any(|it| Step::all_within(&it.steps).contains(&&Step::EndsItself))
}
