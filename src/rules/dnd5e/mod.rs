//! The rules of 5e combat, and Resolve.

mod attack;
mod conditions;
mod d20;
mod damage;
mod life;
mod resolve;
mod rest;
mod save;
mod standing;

pub use life::makes_death_saves;
pub use resolve::{has_last_stand, massive_at};
pub use standing::Standing;

use super::{Flow, Rules};
use crate::content::dnd5e::Content;
use crate::model::dnd5e::{Action, Condition, Creature, Dnd5e, Life};
use crate::model::{Campaign, CreatureId, Duration, Rest, Tone};
use crate::words::{Refusal, Slug};

type Cx<'a> = super::Cx<'a, Dnd5e>;

impl Rules for Dnd5e {
    type Content = Content;

    const OVERRULES_DEATH: &str = "`revive`, `set` or `undo`";

    fn content(_: &Campaign<Self>) -> Result<Content, Refusal> {
        Content::load()
    }

    fn run(cx: &mut Cx, action: &Action) -> Flow {
        match action {
            Action::Attack { by, target, attack, call } => attack::attack(cx, *by, *target, attack, call),
            Action::Damage { targets, damage, save, blow } => damage::deal(cx, targets, damage, save.as_ref(), blow),
            Action::Save { who, save, harm, blow } => save::against_effect(cx, *who, save, harm, blow),
            Action::Hit { who, harm, blow } => damage::hit(cx, *who, harm, blow),
            Action::Fall { who, taken, left_over } => damage::fall(cx, *who, *taken, *left_over),
            Action::ResolveSave { who, taken } => resolve::save(cx, *who, *taken),
            Action::ResolveRoll { who, group } => resolve::roll(cx, *who, *group),
            Action::Calm(who) => resolve::calm(cx, *who),
            Action::DeathSave(who) => life::death_save(cx, *who),
            Action::Check { who, ability, dc } => save::check(cx, *who, *ability, *dc),
            Action::Heal { targets, amount } => life::heal(cx, targets, amount),
            Action::Temp { targets, amount } => life::grant_temp(cx, targets, amount),
            Action::Stabilize(who) => life::stabilize(cx, *who),
            Action::Revive(who) => life::revive(cx, *who),
        }
    }

    fn involves(action: &Action) -> Vec<CreatureId> {
        match action {
            Action::Attack { by, target, .. } => vec![*by, *target],
            Action::Damage { targets, blow, .. } => targets.iter().copied().chain(blow.by).collect(),
            Action::Heal { targets, .. } | Action::Temp { targets, .. } => targets.clone(),
            Action::Save { who, .. }
            | Action::Hit { who, .. }
            | Action::Fall { who, .. }
            | Action::ResolveSave { who, .. }
            | Action::ResolveRoll { who, .. }
            | Action::Check { who, .. }
            | Action::Calm(who)
            | Action::DeathSave(who)
            | Action::Stabilize(who)
            | Action::Revive(who) => vec![*who],
        }
    }

    fn settle(cx: &mut Cx, who: CreatureId, _: Option<&Creature>) -> Flow {
        life::settle(cx, who)
    }

    fn is_dead(creature: &Creature) -> bool {
        creature.sheet.is_dead()
    }

    fn takes_turns(creature: &Creature) -> bool {
        !creature.sheet.is_dead()
    }

    fn shares_initiative(creature: &Creature) -> bool {
        !creature.is_pc()
    }

    fn initiative(cx: &mut Cx, first: CreatureId, group: &[CreatureId]) -> Flow<i32> {
        save::initiative(cx, first, group.len())
    }

    fn tiebreak(creature: &Creature) -> [i16; 2] {
        [0, creature.sheet.initiative_modifier()]
    }

    fn turn_starts(cx: &mut Cx, who: CreatureId) -> Flow {
        cx.then(Action::DeathSave(who));
        Ok(())
    }

    fn turn_ends(_: &mut Cx, _: CreatureId) -> Flow {
        Ok(())
    }

    fn fight_ends(cx: &mut Cx) -> Flow {
        for who in cx.campaign.roster.ids(|creature| matches!(creature.sheet.life, Life::Dying { .. })) {
            cx.tell(Tone::Bad, format!("{} is still dying", cx.name(who)));
        }
        Ok(())
    }

    fn rest(cx: &mut Cx, who: CreatureId, length: Rest) -> Flow {
        rest::rest(cx, who, length)
    }

    fn impose(cx: &mut Cx, who: CreatureId, condition: &Condition, lasts: Option<Duration>) -> Flow {
        conditions::impose(cx, who, condition, lasts)
    }

    fn clear(cx: &mut Cx, who: CreatureId, condition: &Slug) -> Flow {
        conditions::clear(cx, who, condition)
    }

    fn condition_name(content: &Content, id: &Slug) -> Option<String> {
        content.condition(id).map(|rule| rule.name.to_string())
    }
}
