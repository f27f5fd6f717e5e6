//! L5R's creatures as the players see them.

mod dice;
mod meanings;
mod seat;
mod spending;

use std::cmp::Reverse;

use super::health::{names, state};
use super::{Health, Meanings, Meter, Watched};
use crate::command::Context;
use crate::model::l5r::{self, Effect, L5r};
use crate::model::{Campaign, Side};
use crate::play::Position;
use crate::rules::{self, Rules};
use crate::words::Word;

impl Watched for L5r {
    /// Bids are made at one moment. Until the last is in, none shows in the strife or the order.
    fn withhold(position: &Position<Self>, campaign: &mut Campaign<Self>) {
        let duelists = campaign
            .roster
            .ids(|creature| creature.sheet.duel.is_some());
        if duelists.is_empty()
            || position
                .questions()
                .all(|question| question.kind != l5r::Kind::Bid)
        {
            return;
        }
        for who in duelists {
            let Some(duelist) = campaign.roster.get_mut(who) else {
                continue;
            };
            let bid = duelist.sheet.duel.map_or(0, |duel| duel.bid);
            let is_doubled = rules::l5r::InEffect::of(position.context.content, duelist)
                .has(&Effect::DoublesStrife);
            let strife = if is_doubled {
                bid.saturating_mul(2)
            } else {
                bid
            };
            duelist.sheet.strife = duelist.sheet.strife.saturating_sub(strife);
            duelist.initiative = duelist
                .initiative
                .map(|value| value.saturating_sub(bid.into()));
        }
        campaign
            .roster
            .sort_by_key(|each| (Reverse((each.initiative, Self::tiebreak(each))), each.id));
    }

    fn party_health(
        context: Context<Self>,
        creature: &l5r::Creature,
        meanings: &mut Meanings,
    ) -> Health {
        let sheet = &creature.sheet;
        let mut health = health_in_l5r(context, creature, meanings);
        let meter = |name, value: u16, max: Option<u16>| Meter {
            name,
            value: value.into(),
            max: max.map(u32::from),
            temporary: 0,
        };
        health.meters = vec![
            meter("fatigue", sheet.fatigue, Some(sheet.endurance())),
            meter("strife", sheet.strife, sheet.composure().limit()),
        ];
        match (sheet.dead, sheet.dying, health.conditions.first_mut()) {
            (true, ..) => health.state = "dead",
            (_, Some(rounds), Some(dying)) => {
                (health.state, *dying) = ("dying", format!("{dying} ({rounds})"));
                meanings.explain(dying, || meanings::of_dying(rounds));
            }
            _ => {}
        }
        for scar in &sheet.scars {
            let name = format!("Scar: {}", scar.title());
            meanings.explain(&name, || meanings::of_scar(context, scar));
            health.conditions.push(name);
        }
        health
    }

    /// One that is down shows nothing more, so the Incapacitated look as dead as the dead.
    fn outward_health(
        context: Context<Self>,
        creature: &l5r::Creature,
        meanings: &mut Meanings,
    ) -> Health {
        if L5r::is_down(creature) {
            Health {
                state: "down",
                ..Health::default()
            }
        } else {
            health_in_l5r(context, creature, meanings)
        }
    }
}

fn health_in_l5r(
    context: Context<L5r>,
    creature: &l5r::Creature,
    meanings: &mut Meanings,
) -> Health {
    let sheet = &creature.sheet;
    if sheet.is_out() {
        return Health {
            state: "down",
            ..Health::default()
        };
    }
    let mut ids = rules::l5r::InEffect::of(context.content, creature).conditions;
    ids.retain(|id| {
        !creature
            .conditions
            .iter()
            .any(|held| held.id == *id && is_secret(context, creature, held))
    });
    let has = |starts: &[&str]| {
        ids.iter()
            .any(|id| starts.iter().any(|start| id.starts_with(start)))
    };
    // It stands until its fatigue is past its endurance.
    let whole = u32::from(sheet.endurance()) + 1;
    let state = match state(whole.saturating_sub(sheet.fatigue.into()), whole) {
        "unhurt" | "hurt" if has(&["dying", "bleeding", "severely-wounded"]) => "bloodied",
        "unhurt" if has(&["lightly-wounded"]) => "hurt",
        state => state,
    };
    let conditions = names(context, creature, &ids, meanings, meanings::of_condition);
    Health {
        state,
        conditions,
        stance: sheet.stance.map(Word::word),
        ..Health::default()
    }
}

/// A prediction; or the name of a technique that a foe has used on its own side.
fn is_secret(context: Context<L5r>, bearer: &l5r::Creature, held: &l5r::Condition) -> bool {
    let is_a_prediction = held
        .effects
        .iter()
        .any(|effect| matches!(effect, Effect::Predicts(_)));
    let giver = held
        .source
        .and_then(|source| context.campaign.roster.get(source));
    let is_plain_to_see = ["guarded", "assisted"].contains(&&*held.id)
        || context.content.condition(&held.id).is_some();
    let is_among_foes = bearer.side == Side::Foe
        && held.source.is_some()
        && giver.is_none_or(|giver| giver.side == Side::Foe);
    is_a_prediction || (is_among_foes && !is_plain_to_see)
}
