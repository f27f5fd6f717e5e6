//! The tactics of 5e. They read the vocabulary, and name no spell or monster.

mod aiming;
mod boons;
mod granting;
mod keeping;
mod moves;
mod offers;
mod plans;
mod risers;
mod turn;
mod worth;

use super::{Ability, Bout, Lack, Played, Player, Tactics};
use crate::content::dnd5e::Content;
use crate::model::dnd5e::{Answer, Creature, Dnd5e, Life, Question, ResolveFor, Shape};
use crate::model::{Campaign, CreatureId, Deed, Offer, Options, Taking};
use crate::rules::dnd5e::InEffect;
use plans::{Plans, Replanned};
use turn::Spent;

#[derive(Default)]
pub struct Memory {
    replanned: Replanned,
    /// In the present turn.
    spent: Spent,
}

impl Tactics for Dnd5e {
    type Plans = Plans;
    type Memory = Memory;

    const MARK: &str = "Resolve result";

    fn plans(campaign: &Campaign<Self>, content: &Content) -> Plans {
        Plans::new(campaign, content)
    }

    fn lack(plans: &Plans, creature: &Creature) -> Option<Lack> {
        plans.of(creature.id)?.lack(creature)
    }

    fn abilities(plans: &Plans, creature: &Creature) -> Vec<Ability> {
        let plan = plans.of(creature.id);
        plan.map_or_else(Vec::new, |plan| plan.abilities(creature))
    }

    fn is_standing(campaign: &Campaign<Self>, content: &Content, creature: &Creature) -> bool {
        is_up_unless(campaign, content, creature, is_senseless)
    }

    fn can_be_attacked(campaign: &Campaign<Self>, content: &Content, creature: &Creature) -> bool {
        let is_out = |it: &InEffect| is_senseless(it) || it.states.away.is_some();
        is_up_unless(campaign, content, creature, is_out)
    }

    fn is_best_left_alone(campaign: &Campaign<Self>, creature: &Creature) -> bool {
        keeping::would_be_freed_by_damage(campaign, creature)
    }

    fn is_dead(creature: &Creature) -> bool {
        creature.sheet.is_dead()
    }

    fn staying_power(creature: &Creature) -> u32 {
        creature.sheet.hp.saturating_add(creature.sheet.temp_hp)
    }

    /// Only the Resolve table has cards.
    fn is_mark(deed: &Deed) -> bool {
        matches!(deed, Deed::Card(_))
    }

    fn without_resolve(options: &Options<Self>) -> Option<Options<Self>> {
        let mut off = options.clone();
        off.game.resolve = ResolveFor::Off;
        (off != *options).then_some(off)
    }

    fn take_turn(bout: &mut Bout<Self>, who: CreatureId) -> Played {
        turn::take(bout, who)
    }

    fn after_turn(bout: &mut Bout<Self>, who: CreatureId) -> Played {
        turn::take_legendary_actions(bout, who)
    }

    /// Each yes or no is a last stand or a Legendary Resistance. No figure is made up.
    fn answer(_: &mut Player<Self>, _: &Campaign<Self>, question: &Question) -> Answer {
        match question.shape {
            Shape::YesNo { .. } => Answer::Yes,
            Shape::Number { default: None, .. } => Answer::Skip,
            _ => Answer::Default,
        }
    }

    fn take_offer(
        player: &mut Player<Self>,
        campaign: &Campaign<Self>,
        offer: &Offer,
    ) -> Option<Taking> {
        offers::take(player, campaign, offer)
    }
}

/// Whether it makes no move and takes no offer just now, though the rules would let it. One that
/// does not fight loses only its own turns, unless it is Charmed too.
fn sits_out(campaign: &Campaign<Dnd5e>, user: &InEffect) -> bool {
    let is_its_turn = campaign.fight.turn == Some(user.creature.id);
    let is_held_back = user.states.does_not_fight.is_some() && (is_its_turn || user.has("charmed"));
    is_held_back || user.states.away.is_some()
}

fn is_senseless(creature: &InEffect) -> bool {
    creature.has("unconscious") || creature.has("petrified")
}

/// `is_out` is asked only of a creature that has conditions.
fn is_up_unless(
    campaign: &Campaign<Dnd5e>,
    content: &Content,
    creature: &Creature,
    is_out: impl Fn(&InEffect) -> bool,
) -> bool {
    let sheet = &creature.sheet;
    sheet.life == Life::Up
        && sheet.lair_of.is_none()
        && (creature.conditions.is_empty() || !is_out(&InEffect::of(campaign, content, creature)))
}
