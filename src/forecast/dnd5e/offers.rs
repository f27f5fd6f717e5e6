//! Which offers are taken: all that help their owner.

use super::moves::{Move, Time};
use super::sits_out;
use super::turn::aimer;
use crate::forecast::Player;
use crate::model::dnd5e::{CastingTime, Creature, Dnd5e, Edition, Event, FeatureKind, Step};
use crate::model::{Campaign, CreatureId, Offer, Taking};
use crate::rules::dnd5e::{InEffect, may_harm};

pub(super) fn take(
    player: &mut Player<Dnd5e>,
    campaign: &Campaign<Dnd5e>,
    offer: &Offer,
) -> Option<Taking> {
    let owner = campaign.roster.get(offer.who)?;
    let user = InEffect::of(campaign, player.content, owner);
    let plan = player.plan_of(campaign, owner);
    let own_move = plan.moves.iter().find(|it| it.name == offer.name);
    if !plan.can_use(&offer.name) || sits_out(campaign, &user) {
        return None;
    }
    let mut targets = Vec::new();
    if offer.needs_targets {
        targets = aim(player, campaign, &user, offer, own_move?)?;
    } else if let Some(other) = offer.tells_of.and_then(|it| campaign.roster.get(it))
        && (is_wasted_on(player, campaign, &user, offer, other)
            || would_do_nothing(player, campaign, &user, offer, own_move, other))
    {
        return None;
    }
    let is_its_turn = campaign.fight.turn == Some(offer.who);
    if is_its_turn && !fits_in_its_turn(player, campaign, &user, offer, own_move) {
        return None;
    }
    Some(Taking {
        targets,
        ..Taking::default()
    })
}

fn aim(
    player: &mut Player<Dnd5e>,
    campaign: &Campaign<Dnd5e>,
    user: &InEffect,
    offer: &Offer,
    offered: &Move,
) -> Option<Vec<CreatureId>> {
    let mut enemies = player.targets(campaign, user.creature);
    let is_the_other = |enemy: &Creature| Some(enemy.id) == offer.tells_of;
    let feature = user.feature_called(&offer.name);
    match feature.is_some_and(|it| it.has_trigger_on(Event::Hits)) {
        // What a hit lets it aim anew is for a second creature.
        true => enemies.retain(|enemy| !is_the_other(enemy)),
        false => enemies.sort_by_key(|enemy| !is_the_other(enemy)),
    }
    let aimed = aimer(player, campaign, user, &enemies).aim(offered)?;
    Some(aimed.targets.to_vec())
}

/// An aura or an area is offered against anyone. Nobody harms their own side, or strikes the fallen.
fn is_wasted_on(
    player: &Player<Dnd5e>,
    campaign: &Campaign<Dnd5e>,
    user: &InEffect,
    offer: &Offer,
    other: &Creature,
) -> bool {
    let is_enemy = other.opposes(user.creature);
    let aimed = user.feature_called(&offer.name);
    match aimed.filter(|_| offer.can_be_aimed) {
        Some(feature) if !may_harm(player.content, &feature.steps) => is_enemy,
        Some(_) => !is_enemy || !player.is_standing(campaign, other),
        None => false,
    }
}

/// Whether it would spend a slot or a point on harm that `other` is immune to, or has already.
fn would_do_nothing(
    player: &Player<Dnd5e>,
    campaign: &Campaign<Dnd5e>,
    user: &InEffect,
    offer: &Offer,
    own_move: Option<&Move>,
    other: &Creature,
) -> bool {
    let feature = user.feature_called(&offer.name).filter(|it| !it.is_free());
    let steps = match (feature.map(|it| &it.triggers[..]), own_move) {
        (Some([trigger]), _) if trigger.change.is_none() => match &trigger.steps[..] {
            [Step::OnOther(steps)] => steps,
            _ => return false,
        },
        (None, Some(spell)) if offer.is_spell => &spell.steps,
        _ => return false,
    };
    let is_weighed = |step: &&Step| matches!(step, Step::Damage(_) | Step::Give(_));
    let target = InEffect::of(campaign, player.content, other);
    let appraiser = aimer(player, campaign, user, &[]).appraiser;
    let expected = appraiser.expect(steps, &target);
    let does_harm = expected.damage > 0.0 || expected.benefit < 0.0;
    other.opposes(user.creature) && !does_harm && Step::all_within(steps).iter().any(is_weighed)
}

/// A smite or a Rampage takes its Bonus Action, which this then counts as spent.
fn fits_in_its_turn(
    player: &mut Player<Dnd5e>,
    campaign: &Campaign<Dnd5e>,
    user: &InEffect,
    offer: &Offer,
    own_move: Option<&Move>,
) -> bool {
    let casting = own_move.filter(|it| it.time == Time::Never && offer.is_spell);
    let casting = casting.and_then(|it| it.casting.as_ref());
    let takes_bonus_action = match casting {
        Some(casting) => casting.spell.time == CastingTime::Bonus,
        None => {
            let feature = user.feature_called(&offer.name);
            feature.is_some_and(|it| it.kind == FeatureKind::Bonus)
        }
    };
    let has_one_slot = campaign.options.game.edition == Edition::Of2024;
    let takes_its_slot = has_one_slot && casting.is_some_and(|it| it.takes_a_slot);

    let spent = &mut player.memory.spent;
    if (takes_bonus_action && spent.bonus_action) || (takes_its_slot && spent.slot) {
        return false;
    }
    spent.bonus_action |= takes_bonus_action;
    spent.slot |= takes_its_slot;
    true
}
