//! Counting the damage that a creature takes in one turn, for the few traits that ask.

use super::damage::{summed_by_type, total};
use super::predicates::Situation;
use super::{Cx, heads, triggers};
use crate::model::CreatureId;
use crate::model::dnd5e::{Blow, Creature, Event, Feature, Harm};
use crate::rules::Flow;

/// Outside a fight there are no turns, so each hit stands alone.
pub(super) fn note(cx: &mut Cx, hurt: &Creature, harm: &[Harm], blow: &Blow) -> Flow {
    let heads = hurt.sheet.block.features.iter().find_map(Feature::heads);
    if heads.is_none() && !triggers::is_on_sheet(hurt, Event::TurnOfDamageEnds) {
        return Ok(());
    }
    let earlier = &hurt.sheet.taken_this_turn;
    let all = summed_by_type(&[earlier, harm].concat());
    let (before, after) = (total(earlier.iter().copied()), total(all.iter().copied()));
    if cx.campaign.fight.is_on() {
        cx.sheet(hurt.id)?.taken_this_turn = all.to_vec().into();
    }
    match heads.map(|(_, damage)| u32::from(damage)) {
        Some(enough) if before < enough && after >= enough => {
            heads::lose_one(cx, hurt, after, blow)
        }
        _ => Ok(()),
    }
}

fn those_hurt(cx: &Cx) -> Vec<CreatureId> {
    let roster = &cx.campaign.roster;
    roster.ids(|each| !each.sheet.taken_this_turn.is_empty())
}

pub(super) fn turn_ends(cx: &mut Cx) -> Flow {
    for who in those_hurt(cx) {
        let hurt = cx.get(who)?;
        let situation = Situation {
            harm: &hurt.sheet.taken_this_turn,
            ..Situation::default()
        };
        triggers::set_off(cx, &cx.in_effect(&hurt), Event::TurnOfDamageEnds, situation)?;
    }
    Ok(())
}

pub(super) fn forget(cx: &mut Cx) -> Flow {
    for who in those_hurt(cx) {
        cx.sheet(who)?.taken_this_turn.clear();
    }
    Ok(())
}
