//! Looking a condition up in the rules that this table plays by.

use crate::content::dnd5e::Content;
use crate::model::dnd5e::{Condition, Dnd5e, Edition, Effects, Modifier};
use crate::model::{Campaign, CreatureId};
use crate::words::Slug;

/// What a creature's figures depend on, besides the creature. The roster keeps figures between
/// frames, so whatever is added here must be in its `Moment` too.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub content: &'a Content,
    pub edition: Edition,
    pub is_fight_on: bool,
    pub round: u32,
    pub turn: Option<CreatureId>,
}

/// A condition's effects, with the instance that they come from, if that is known.
#[derive(Clone, Copy)]
pub(super) struct Giver<'a> {
    pub name: &'a str,
    pub effects: &'a Effects,
    pub held: Option<&'a Condition>,
}

impl<'a> Table<'a> {
    pub fn of(campaign: &Campaign<Dnd5e>, content: &'a Content) -> Self {
        Self {
            content,
            edition: campaign.options.game.edition,
            round: campaign.fight.round,
            is_fight_on: campaign.fight.is_on(),
            turn: campaign.fight.turn,
        }
    }

    pub fn name_of(self, held: &'a Condition) -> &'a str {
        match (self.content.condition(&held.id), &held.label) {
            (Some(rule), _) => &rule.name,
            (None, Some(label)) => label,
            (None, None) => &held.id,
        }
    }

    /// What a condition does by its rule, and then as this instance.
    pub fn effects_of(self, held: &'a Condition) -> impl Iterator<Item = &'a Effects> {
        let rule = self.content.condition(&held.id);
        let by_rule = rule.map(|rule| rule.effects_in(self.edition));
        by_rule.into_iter().chain([&held.effects])
    }

    /// An instance's effects, and those of each condition that it brings, which has the same
    /// source.
    pub fn with_brought(self, held: &'a Condition) -> Vec<(&'a Slug, Giver<'a>)> {
        let giver = |name, effects| Giver {
            name,
            effects,
            held: Some(held),
        };
        let own = self.effects_of(held);
        let mut all: Vec<_> = own
            .map(|effects| (&held.id, giver(self.name_of(held), effects)))
            .collect();
        let mut searched = 0;
        while let Some(&(_, bringer)) = all.get(searched) {
            searched += 1;
            for modifier in &bringer.effects.modifiers {
                if let Modifier::Brings(id) = modifier
                    && all.iter().all(|(known, _)| *known != id)
                    && let Some(rule) = self.content.condition(id)
                {
                    all.push((id, giver(&rule.name, rule.effects_in(self.edition))));
                }
            }
        }
        all
    }
}
