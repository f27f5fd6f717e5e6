//! Spells that do no harm themselves, but give their caster a new attack.

use super::aiming::Aimer;
use super::boons::ROUNDS_TO_COME;
use super::moves::Move;
use crate::model::dnd5e::{FeatureKind, Step};

impl Move {
    /// The steps of the action that it gives its caster, if that is all that it does.
    pub fn granted_attack(&self) -> Option<&[Step]> {
        let spell = &self.casting.as_ref()?.spell;
        let steps = match (&self.steps[..], &spell.again) {
            ([], Some(again)) if again.kind == Some(FeatureKind::Action) => &again.steps,
            ([Step::Give(give)], None) => &give.effects.features.first()?.steps,
            _ => return None,
        };
        matches!(steps.first(), Some(Step::Attack(_))).then_some(steps)
    }
}

impl Aimer<'_> {
    /// What its new attack would deal in the rounds to come, beyond what it deals already.
    pub(super) fn worth_of_granted_attack(self, chosen: &Move) -> f64 {
        let Some(attack) = chosen.granted_attack() else {
            return 0.0;
        };
        let appraiser = self.appraiser;
        let mut enemies = self.enemies.iter().map(|enemy| self.in_effect(enemy));
        let Some(target) = enemies.find(|it| appraiser.expect(attack, it).damage > 0.0) else {
            return 0.0;
        };
        let damage = |steps: &[Step]| appraiser.expect(steps, &target).damage;

        let plan = appraiser.plans.of(appraiser.user.creature.id);
        let own = plan.into_iter().flat_map(|plan| &plan.moves);
        let at_will = own.filter(|it| !it.is_limited).map(|it| &it.steps);
        let granted = appraiser.user.granted_features().map(|it| &it.steps);
        let best_so_far = at_will
            .chain(granted)
            .map(|it| damage(it))
            .fold(0.0, f64::max);
        (damage(attack) - best_so_far).max(0.0) * ROUNDS_TO_COME
    }
}
