//! What GMs forget, for the line that opens a turn.

use super::{features, in_effect};
use crate::command::Context;
use crate::dice::Mode;
use crate::model::dnd5e::{Creature, Dnd5e, Does, Effect, Limit, Roll, Slot};
use crate::view::name_and_timer;
use crate::words::{Word, counted, listed};

pub(super) fn for_turn(context: Context<Dnd5e>, acting: &Creature) -> Vec<String> {
    let mut notes = match acting
        .sheet
        .lair_of
        .and_then(|owner| context.campaign.roster.get(owner))
    {
        Some(owner) => {
            let options = owner
                .sheet
                .block
                .features
                .iter()
                .filter(|feature| feature.slot == Slot::Lair);
            vec![format!(
                "a lair action for {} {}",
                owner.name,
                listed(options.map(|feature| &feature.name), "or")
            )]
        }
        None => own(context, acting),
    };
    for other in context
        .campaign
        .roster
        .iter()
        .filter(|other| other.id != acting.id && other.sheet.legendary_actions_left() > 0)
    {
        if !other.sheet.is_dead() && !in_effect(context, other).has(&Effect::NoActions) {
            notes.push(format!(
                "after the turn {} may use {} (t)",
                other.name,
                counted(other.sheet.legendary_actions_left(), "legendary action")
            ));
        }
    }
    notes
}

fn own(context: Context<Dnd5e>, acting: &Creature) -> Vec<String> {
    let (in_effect, sheet) = (in_effect(context, acting), &acting.sheet);
    if in_effect.has(&Effect::NoActions) {
        return vec![if sheet.life.is_down() {
            format!("{}, and unconscious", sheet.life.word())
        } else {
            "can take no actions".into()
        }];
    }
    let (attacks, damage) = (in_effect.on(Roll::Attacks), in_effect.on(Roll::Damage));
    let added = [(damage.added(), "damage"), (attacks.added(), "to hit")]
        .into_iter()
        .filter(|(dice, _)| *dice != Default::default());
    let mut notes: Vec<String> = added
        .map(|(dice, what)| format!("{} {what}", dice.signed()))
        .collect();
    notes.extend(
        (attacks.mode() != Mode::Plain).then(|| format!("{} on attacks", attacks.mode().word())),
    );
    notes.extend(
        (in_effect.speed() != i64::from(sheet.speed))
            .then(|| format!("Speed {}", in_effect.speed())),
    );
    let is_told = |effect: &&Effect| {
        matches!(
            effect,
            Effect::Reminder(_)
                | Effect::Unwilling
                | Effect::SparesSource
                | Effect::LosesTurn
                | Effect::Escape(_)
        )
    };
    notes.extend(Effect::phrases(in_effect.effects().filter(is_told)));
    let named = acting
        .conditions
        .iter()
        .filter(|held| held.id == *"prone" || context.content.condition(&held.id).is_none());
    notes.extend(named.map(|held| name_and_timer(context, acting, &held.id).0));
    notes.extend(
        sheet
            .concentration
            .iter()
            .map(|spell| format!("concentrating on {spell}")),
    );
    notes.extend(sheet.block.features.iter().filter_map(|feature| {
        match (&feature.does, feature.limit) {
            (Some(Does::Routine(steps)), _) if feature.slot == Slot::Action => Some(format!(
                "{}: {} (t)",
                feature.name,
                features::routine(steps)
            )),
            (_, Some(Limit::Recharge(_))) if sheet.uses_left(feature) > Some(0) => {
                Some(format!("{} ready (t)", feature.name))
            }
            _ => None,
        }
    }));
    notes
}
