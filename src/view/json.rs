//! The state as `fray show --json` prints it. Scripts rest on these names.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::Describe;
use crate::command::{Context, offers};
use crate::model::{Creature, Offer, Question, Roster, Shape};
use crate::play::Position;
use crate::rules::pools_of;
use crate::words::Word;

pub fn state<G: Describe>(
    &Position {
        context,
        asks,
        queue,
    }: &Position<G>,
) -> Value {
    let campaign = context.campaign;
    let roster = &context.campaign.roster;
    let mut listed = HashSet::new();
    let waiters = queue
        .waiting
        .iter()
        .map(|put_off| put_off.who)
        .filter(|&who| listed.insert(who));
    let names: Vec<&str> = waiters.map(|who| roster.name(who)).collect();
    let shared = json!({
        "system": G::SYSTEM.word(),
        "round": campaign.fight.round,
        "turn": campaign.acting().map(|acting| &acting.name),
        "waiting": names,
        "ask": asks.first().map(|ask| question(&ask.question, roster.name(ask.question.who))),
        "offers": context.offers.iter().map(|each| offer(roster, each)).collect::<Vec<_>>(),
        "creatures": roster.iter().map(|each| creature(context, each)).collect::<Vec<_>>(),
    });
    merged([shared, G::table_json(context)])
}

pub fn creature<G: Describe>(context: Context<G>, creature: &Creature<G>) -> Value {
    let Creature {
        tag,
        name,
        side,
        initiative,
        hidden,
        note,
        counters,
        ..
    } = creature;
    let counters = counters
        .iter()
        .map(|counter| json!({"name": counter.name, "count": counter.count, "max": counter.max}));
    let pools = pools_of(context.campaign, context.content, creature);
    let pools = pools
        .iter()
        .map(|pool| json!({"name": pool.id(), "count": pool.count, "max": pool.max}));
    merged([
        json!({"tag": tag, "name": name, "side": side.word(), "initiative": initiative}),
        G::json(context, creature),
        json!({
            "hidden": hidden,
            "note": Some(note).filter(|note| !note.is_empty()),
            "counters": counters.collect::<Vec<_>>(),
            "pools": pools.collect::<Vec<_>>(),
        }),
    ])
}

/// The fields of several objects, as one.
pub fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = objects.into_iter().filter_map(|object| {
        if let Value::Object(fields) = object {
            Some(fields)
        } else {
            None
        }
    });
    Value::Object(fields.flatten().collect())
}

fn offer<G: Describe>(roster: &Roster<G>, offer: &Offer) -> Value {
    json!({
        "who": roster.name(offer.who),
        "name": offer.slug(),
        "command": offers::command_for(roster, offer),
    })
}

fn question<G: Describe>(question: &Question<G>, who: &str) -> Value {
    let particulars = match &question.shape {
        Shape::Game(shape) => G::question_json(question.kind, shape),
        Shape::Total(dice) => json!({"dice": dice, "min": dice.min(), "max": dice.max()}),
        Shape::Die { sides } => json!({"min": 1, "max": sides}),
        Shape::Pick { choices, count } => {
            let options: Vec<_> = choices.iter().map(|choice| &choice.id).collect();
            json!({"options": options, "count": count})
        }
        Shape::Number { most, .. } => json!({"min": 0, "max": most}),
        Shape::YesNo { .. } => json!({}),
    };
    merged([
        json!({"kind": question.kind.word(), "who": who, "roll": question.is_roll()}),
        particulars,
    ])
}
